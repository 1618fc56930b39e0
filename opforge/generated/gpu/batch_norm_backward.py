# Written by `opforge generate`, format 1. Do not edit.
# batch_norm_backward
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_int64(x):
    return x.to(tl.int64, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def kernel0(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t6 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t7 = zero + (((n3) + 3) // 4)
    t8 = zero
    t12 = n0 * n2
    t13 = t12 == tl.full((), 0, tl.int64)
    t14 = t12 == tl.full((), -1, tl.int64)
    t15 = t13 | t14
    t16 = t0.to(tl.int64) + tl.arange(0, 256)
    t17 = t16 * t12
    t18 = tl.where(t15, 1, t12)
    t19 = t16 // t18
    t20 = tl.where(t15, t17, t19)
    t21 = tl.load(p1 + (t20), t1, 0)
    t24 = tl.load(p3 + (t20), t1, 0)
    t25 = t24 * 4.2949673e+09
    t26 = tl.load(p4 + (t20), t1, 0)
    t27 = t12 * n3
    t28 = t27.to(tl.float32)
    t29 = tl.div_rn(t26, t28)
    t30 = n3.to(tl.int32)
    t31 = t30 + -1
    t32 = 0 <= t31
    t33 = n0.to(tl.int32)
    t34 = t33 + -1
    t35 = 0 <= t34
    t36 = t32 & t35
    t37 = n2.to(tl.int32)
    t38 = t37 + -1
    t39 = 0 <= t38
    t40 = t36 & t39
    t41 = tl.load(p2 + (n0 * n2 * t20), t1 & t40, 0)
    t42 = t41 * 2.3283064e-10
    t43 = t29 + t42
    t44 = t43 * 4.2949673e+09
    t45 = as_int32(t44)
    t46 = t45 & 0x7fffffff
    t47 = as_float32(t46)
    t48 = t47 * 7.888609e-31
    t49 = t25 < t48
    t50 = tl.where(t49, t48, t25)
    t51 = as_int64(x0)
    t52 = t51 & 0x7fffffffffffffff
    t53 = as_float64(t52)
    t54 = tl.sqrt(t53)
    t55 = t54.to(tl.float32)
    t56 = t50 < t55
    t57 = tl.where(t56, t55, t50)
    t58 = as_int32(t57)
    t59 = t58 & 0x7fffffff
    t60 = t59 >> 23
    t61 = 254 - t60
    t62 = 1 < t61
    t63 = tl.where(t62, t61, 1)
    t64 = t63 < 253
    t65 = tl.where(t64, t63, 253)
    t66 = t65 << 23
    t67 = as_float32(t66)
    t68 = negate32(t44)
    t69 = t68 * t67
    t76 = tl.load(p5 + (t20), t1, 0)
    t77 = tl.load(p6 + (t20), t1, 0)
    t78 = tl.div_rn(t77, t28)
    t79 = t77 * t78
    t80 = t76 - t79
    t81 = t80 < 0.0
    t82 = tl.where(t81, 0.0, t80)
    t83 = tl.div_rn(t82, t28)
    t84 = x0.to(tl.float32)
    t85 = t84 * t67
    t86 = t85 * t67
    t87 = t83 + t86
    t88 = tl.sqrt_rn(t87)
    t89 = tl.div_rn(1.0, t88)
    t90 = negate32(t78)
    t91 = t90 * t89
    for t8_turn in range(share, t7, (n4)):
        t9 = (zero + (zero + t8_turn)) * 4
        t10 = tl.arange(0, 4) < tl.minimum((n3) - t9, 4).to(tl.int32)
        t11 = tl.load(p0 + (n0 * n1 * t9 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t10[:, None] & t1[None, :], 0)
        t22 = t11 * t21[None, :]
        t23 = tl.load(p2 + (n0 * n1 * t9 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t10[:, None] & t1[None, :], 0)
        t70 = tl.fma(t23, t67[None, :], t69[None, :])
        t71 = t22 * t70
        t72 = tl.where(t10[:, None], t71, as_float32(tl.full((), -0x80000000, tl.int32)))
        t73 = tl.sum(t72, 0)
        t3 += t73.to(tl.float64)
        t74 = tl.where(t10[:, None], t22, as_float32(tl.full((), -0x80000000, tl.int32)))
        t75 = tl.sum(t74, 0)
        t4 += t75.to(tl.float64)
        t92 = tl.fma(t70, t89[None, :], t91[None, :])
        t93 = t11 * t92
        t94 = tl.where(t10[:, None], t93, as_float32(tl.full((), -0x80000000, tl.int32)))
        t95 = tl.sum(t94, 0)
        t5 += t95.to(tl.float64)
        t96 = tl.where(t10[:, None], t11, as_float32(tl.full((), -0x80000000, tl.int32)))
        t97 = tl.sum(t96, 0)
        t6 += t97.to(tl.float64)
    tl.store(p7 + share * (n5) + (t0) + tl.arange(0, 256), t3.to(tl.float64), t1)
    tl.store(p8 + share * (n5) + (t0) + tl.arange(0, 256), t4.to(tl.float64), t1)
    tl.store(p9 + share * (n5) + (t0) + tl.arange(0, 256), t5.to(tl.float64), t1)
    tl.store(p10 + share * (n5) + (t0) + tl.arange(0, 256), t6.to(tl.float64), t1)


@triton.jit
def kernel0_finish(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    for part in range(zero, (n4)):
        t4 = tl.load(p0 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t3 += t4
    tl.store(p1 + (t0) + tl.arange(0, 256), t3.to(tl.float32), t1)
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    for part in range(zero, (n4)):
        t6 = tl.load(p2 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t5 += t6
    tl.store(p3 + (t0) + tl.arange(0, 256), t5.to(tl.float32), t1)
    t7 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    for part in range(zero, (n4)):
        t8 = tl.load(p4 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t7 += t8
    tl.store(p5 + (t0) + tl.arange(0, 256), t7.to(tl.float32), t1)
    t9 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    for part in range(zero, (n4)):
        t10 = tl.load(p6 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t9 += t10
    tl.store(p7 + (t0) + tl.arange(0, 256), t9.to(tl.float32), t1)


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t6 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t7 = zero + (((n1 * n2) + 63) // 64)
    t8 = zero
    for t8_turn in range(share, t7, (n3)):
        t9 = (zero + (zero + t8_turn)) * 64
        t10 = tl.arange(0, 64) < tl.minimum((n1 * n2) - t9, 64).to(tl.int32)
        t11 = tl.load(p0 + (n1 * t0 * n2 + t9) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t10[None, :], 0)
        t12 = tl.where(t10[None, :], t11, as_float32(tl.full((), -0x80000000, tl.int32)))
        t13 = tl.sum(t12, 1)
        t3 += t13.to(tl.float64)
        t14 = tl.load(p1 + (n1 * t0 * n2 + t9) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t10[None, :], 0)
        t15 = tl.where(t10[None, :], t14, as_float32(tl.full((), -0x80000000, tl.int32)))
        t16 = tl.sum(t15, 1)
        t4 += t16.to(tl.float64)
        t17 = tl.load(p2 + (n1 * t0 * n2 + t9) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t10[None, :], 0)
        t18 = tl.where(t10[None, :], t17, as_float32(tl.full((), -0x80000000, tl.int32)))
        t19 = tl.sum(t18, 1)
        t5 += t19.to(tl.float64)
        t20 = tl.load(p3 + (n1 * t0 * n2 + t9) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t10[None, :], 0)
        t21 = tl.where(t10[None, :], t20, as_float32(tl.full((), -0x80000000, tl.int32)))
        t22 = tl.sum(t21, 1)
        t6 += t22.to(tl.float64)
    tl.store(p4 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)
    tl.store(p5 + share * (n4) + (t0) + tl.arange(0, 8), t4.to(tl.float64), t1)
    tl.store(p6 + share * (n4) + (t0) + tl.arange(0, 8), t5.to(tl.float64), t1)
    tl.store(p7 + share * (n4) + (t0) + tl.arange(0, 8), t6.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t4 = tl.load(p0 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t3 += t4
    tl.store(p1 + (t0) + tl.arange(0, 8), t3.to(tl.float32), t1)
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t6 = tl.load(p2 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t5 += t6
    tl.store(p3 + (t0) + tl.arange(0, 8), t5.to(tl.float32), t1)
    t7 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t8 = tl.load(p4 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t7 += t8
    tl.store(p5 + (t0) + tl.arange(0, 8), t7.to(tl.float32), t1)
    t9 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t10 = tl.load(p6 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t9 += t10
    tl.store(p7 + (t0) + tl.arange(0, 8), t9.to(tl.float32), t1)


@triton.jit
def kernel2(p0, p1, p2, p3, n0):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.load(p0 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (t0) + tl.arange(0, 8), t3, t1)
    t4 = tl.load(p2 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p3 + (t0) + tl.arange(0, 8), t4, t1)


@triton.jit
def kernel3(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, x0, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    t3 = (zero + t2 % (((n3) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n3) - t3, 4).to(tl.int32)
    t5 = t2 // (((n3) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t7 = n0 * n2
    t8 = t7 == tl.full((), 0, tl.int64)
    t9 = t7 == tl.full((), -1, tl.int64)
    t10 = t8 | t9
    t11 = t0.to(tl.int64) + tl.arange(0, 256)
    t12 = t11 * t7
    t13 = tl.where(t10, 1, t7)
    t14 = t11 // t13
    t15 = tl.where(t10, t12, t14)
    t16 = tl.load(p1 + (t15), t1, 0)
    t17 = t6 * t16[None, :]
    t18 = tl.load(p2 + (t15), t1, 0)
    t19 = tl.load(p3 + (t15), t1, 0)
    t20 = t7 * n3
    t21 = t20.to(tl.float32)
    t22 = tl.div_rn(t19, t21)
    t23 = t19 * t22
    t24 = t18 - t23
    t25 = t24 < 0.0
    t26 = tl.where(t25, 0.0, t24)
    t27 = tl.div_rn(t26, t21)
    t28 = x0.to(tl.float32)
    t29 = tl.load(p4 + (t15), t1, 0)
    t30 = t29 * 4.2949673e+09
    t31 = tl.load(p5 + (t15), t1, 0)
    t32 = tl.div_rn(t31, t21)
    t33 = n3.to(tl.int32)
    t34 = t33 + -1
    t35 = 0 <= t34
    t36 = n0.to(tl.int32)
    t37 = t36 + -1
    t38 = 0 <= t37
    t39 = t35 & t38
    t40 = n2.to(tl.int32)
    t41 = t40 + -1
    t42 = 0 <= t41
    t43 = t39 & t42
    t44 = tl.load(p6 + (n0 * n2 * t15), t1 & t43, 0)
    t45 = t44 * 2.3283064e-10
    t46 = t32 + t45
    t47 = t46 * 4.2949673e+09
    t48 = as_int32(t47)
    t49 = t48 & 0x7fffffff
    t50 = as_float32(t49)
    t51 = t50 * 7.888609e-31
    t52 = t30 < t51
    t53 = tl.where(t52, t51, t30)
    t54 = as_int64(x0)
    t55 = t54 & 0x7fffffffffffffff
    t56 = as_float64(t55)
    t57 = tl.sqrt(t56)
    t58 = t57.to(tl.float32)
    t59 = t53 < t58
    t60 = tl.where(t59, t58, t53)
    t61 = as_int32(t60)
    t62 = t61 & 0x7fffffff
    t63 = t62 >> 23
    t64 = 254 - t63
    t65 = 1 < t64
    t66 = tl.where(t65, t64, 1)
    t67 = t66 < 253
    t68 = tl.where(t67, t66, 253)
    t69 = t68 << 23
    t70 = as_float32(t69)
    t71 = t28 * t70
    t72 = t71 * t70
    t73 = t27 + t72
    t74 = tl.sqrt_rn(t73)
    t75 = tl.div_rn(1.0, t74)
    t76 = t17 * t75[None, :]
    t77 = ~t25
    t78 = tl.full((), 0, tl.int64) <= t15
    t79 = t15 * -1
    t80 = n1 + t79
    t81 = t80 + -1
    t82 = tl.full((), 0, tl.int64) <= t81
    t83 = t78 & t82
    t84 = tl.load(p7 + (t15), t1 & t83, 0)
    t85 = tl.load(p8 + (t15), t1 & t83, 0)
    t86 = negate32(t22)
    t87 = t85 * t86
    t88 = t84 + t87
    t89 = -0.5 * t75
    t90 = tl.div_rn(t89, t73)
    t91 = t88 * t90
    t92 = tl.div_rn(t91, t21)
    t93 = negate32(t92)
    t94 = t93 * t22
    t95 = tl.where(t77, t94, 0.0)
    t96 = t85 * t75
    t97 = negate32(t96)
    t98 = t93 * t19
    t99 = tl.where(t77, t98, 0.0)
    t100 = t97 + t99
    t101 = tl.div_rn(t100, t21)
    t102 = t95 + t101
    t103 = t76 + t102[None, :]
    t104 = tl.load(p6 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t105 = negate32(t47)
    t106 = t105 * t70
    t107 = tl.fma(t104, t70[None, :], t106[None, :])
    t108 = t92[None, :] * t107
    t109 = t108 + t108
    t110 = tl.where(t77[None, :], t109, 0.0)
    t111 = t103 + t110
    t112 = t111 * t70[None, :]
    tl.store(p9 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t112, t4[:, None] & t1[None, :])
