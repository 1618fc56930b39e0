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
    t24 = as_int64(x0)
    t25 = t24 & 0x7fffffffffffffff
    t26 = as_float64(t25)
    t27 = tl.sqrt(t26)
    t28 = t27.to(tl.float32)
    t29 = t28 != t28
    t30 = tl.load(p3 + (t20), t1, 0)
    t31 = t12 * n3
    t32 = t31.to(tl.float32)
    t33 = tl.div_rn(t30, t32)
    t34 = n3.to(tl.int32)
    t35 = t34 + -1
    t36 = 0 <= t35
    t37 = n0.to(tl.int32)
    t38 = t37 + -1
    t39 = 0 <= t38
    t40 = t36 & t39
    t41 = n2.to(tl.int32)
    t42 = t41 + -1
    t43 = 0 <= t42
    t44 = t40 & t43
    t45 = tl.load(p2 + (n0 * n2 * t20), t1 & t44, 0)
    t46 = t45 * 2.3283064e-10
    t47 = t33 + t46
    t48 = tl.div_rn(t47, 2.3283064e-10)
    t49 = as_int32(t48)
    t50 = t49 & 0x7fffffff
    t51 = as_float32(t50)
    t52 = t51 * 7.888609e-31
    t53 = t52 != t52
    t54 = tl.load(p4 + (t20), t1, 0)
    t55 = tl.div_rn(t54, 2.3283064e-10)
    t56 = tl.where(t53, t55, t52)
    t57 = t55 != t55
    t58 = tl.where(t57, t52, t55)
    t59 = t56 < t58
    t60 = tl.where(t59, t58, t56)
    t61 = as_int32(t60)
    t62 = t58 < t56
    t63 = tl.where(t62, t56, t58)
    t64 = as_int32(t63)
    t65 = t61 | t64
    t66 = t65 & 0x7fffffff
    t67 = t61 & t64
    t68 = t67 & -0x80000000
    t69 = t66 | t68
    t70 = as_float32(t69)
    t71 = tl.where(t29, t70, t28)
    t72 = t70 != t70
    t73 = tl.where(t72, t28, t70)
    t74 = t71 < t73
    t75 = tl.where(t74, t73, t71)
    t76 = as_int32(t75)
    t77 = t73 < t71
    t78 = tl.where(t77, t71, t73)
    t79 = as_int32(t78)
    t80 = t76 | t79
    t81 = t80 & 0x7fffffff
    t82 = t76 & t79
    t83 = t82 & -0x80000000
    t84 = t81 | t83
    t85 = t84 & 0x7fffffff
    t86 = t85 >> 23
    t87 = 254 - t86
    t88 = 1 < t87
    t89 = tl.where(t88, t87, 1)
    t90 = t89 < 253
    t91 = tl.where(t90, t89, 253)
    t92 = t91 << 23
    t93 = as_float32(t92)
    t94 = negate32(t48)
    t95 = t94 * t93
    t102 = tl.load(p5 + (t20), t1, 0)
    t103 = tl.load(p6 + (t20), t1, 0)
    t104 = tl.div_rn(t103, t32)
    t105 = t103 * t104
    t106 = t102 - t105
    t107 = t106 < 0.0
    t108 = tl.where(t107, 0.0, t106)
    t109 = tl.div_rn(t108, t32)
    t110 = x0.to(tl.float32)
    t111 = t110 * t93
    t112 = t111 * t93
    t113 = t109 + t112
    t114 = tl.sqrt_rn(t113)
    t115 = tl.div_rn(1.0, t114)
    t116 = negate32(t104)
    t117 = t116 * t115
    for t8_turn in range(share, t7, (n4)):
        t9 = (zero + (zero + t8_turn)) * 4
        t10 = tl.arange(0, 4) < tl.minimum((n3) - t9, 4).to(tl.int32)
        t11 = tl.load(p0 + (n0 * n1 * t9 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t10[:, None] & t1[None, :], 0)
        t22 = t11 * t21[None, :]
        t23 = tl.load(p2 + (n0 * n1 * t9 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t10[:, None] & t1[None, :], 0)
        t96 = tl.fma(t23, t93[None, :], t95[None, :])
        t97 = t22 * t96
        t98 = tl.where(t10[:, None], t97, as_float32(tl.full((), -0x80000000, tl.int32)))
        t99 = tl.sum(t98, 0)
        t3 += t99.to(tl.float64)
        t100 = tl.where(t10[:, None], t22, as_float32(tl.full((), -0x80000000, tl.int32)))
        t101 = tl.sum(t100, 0)
        t4 += t101.to(tl.float64)
        t118 = tl.fma(t96, t115[None, :], t117[None, :])
        t119 = t11 * t118
        t120 = tl.where(t10[:, None], t119, as_float32(tl.full((), -0x80000000, tl.int32)))
        t121 = tl.sum(t120, 0)
        t5 += t121.to(tl.float64)
        t122 = tl.where(t10[:, None], t11, as_float32(tl.full((), -0x80000000, tl.int32)))
        t123 = tl.sum(t122, 0)
        t6 += t123.to(tl.float64)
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
    t3 = (zero + t2 % (((n3) + 1) // 2)) * 2
    t4 = tl.arange(0, 2) < tl.minimum((n3) - t3, 2).to(tl.int32)
    t5 = t2 // (((n3) + 1) // 2)
    share = t5
    t6 = tl.load(p0 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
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
    t29 = as_int64(x0)
    t30 = t29 & 0x7fffffffffffffff
    t31 = as_float64(t30)
    t32 = tl.sqrt(t31)
    t33 = t32.to(tl.float32)
    t34 = t33 != t33
    t35 = tl.load(p4 + (t15), t1, 0)
    t36 = tl.div_rn(t35, t21)
    t37 = n3.to(tl.int32)
    t38 = t37 + -1
    t39 = 0 <= t38
    t40 = n0.to(tl.int32)
    t41 = t40 + -1
    t42 = 0 <= t41
    t43 = t39 & t42
    t44 = n2.to(tl.int32)
    t45 = t44 + -1
    t46 = 0 <= t45
    t47 = t43 & t46
    t48 = tl.load(p5 + (n0 * n2 * t15), t1 & t47, 0)
    t49 = t48 * 2.3283064e-10
    t50 = t36 + t49
    t51 = tl.div_rn(t50, 2.3283064e-10)
    t52 = as_int32(t51)
    t53 = t52 & 0x7fffffff
    t54 = as_float32(t53)
    t55 = t54 * 7.888609e-31
    t56 = t55 != t55
    t57 = tl.load(p6 + (t15), t1, 0)
    t58 = tl.div_rn(t57, 2.3283064e-10)
    t59 = tl.where(t56, t58, t55)
    t60 = t58 != t58
    t61 = tl.where(t60, t55, t58)
    t62 = t59 < t61
    t63 = tl.where(t62, t61, t59)
    t64 = as_int32(t63)
    t65 = t61 < t59
    t66 = tl.where(t65, t59, t61)
    t67 = as_int32(t66)
    t68 = t64 | t67
    t69 = t68 & 0x7fffffff
    t70 = t64 & t67
    t71 = t70 & -0x80000000
    t72 = t69 | t71
    t73 = as_float32(t72)
    t74 = tl.where(t34, t73, t33)
    t75 = t73 != t73
    t76 = tl.where(t75, t33, t73)
    t77 = t74 < t76
    t78 = tl.where(t77, t76, t74)
    t79 = as_int32(t78)
    t80 = t76 < t74
    t81 = tl.where(t80, t74, t76)
    t82 = as_int32(t81)
    t83 = t79 | t82
    t84 = t83 & 0x7fffffff
    t85 = t79 & t82
    t86 = t85 & -0x80000000
    t87 = t84 | t86
    t88 = t87 & 0x7fffffff
    t89 = t88 >> 23
    t90 = 254 - t89
    t91 = 1 < t90
    t92 = tl.where(t91, t90, 1)
    t93 = t92 < 253
    t94 = tl.where(t93, t92, 253)
    t95 = t94 << 23
    t96 = as_float32(t95)
    t97 = t28 * t96
    t98 = t97 * t96
    t99 = t27 + t98
    t100 = tl.sqrt_rn(t99)
    t101 = tl.div_rn(1.0, t100)
    t102 = t17 * t101[None, :]
    t103 = ~t25
    t104 = tl.full((), 0, tl.int64) <= t15
    t105 = t15 * -1
    t106 = n1 + t105
    t107 = t106 + -1
    t108 = tl.full((), 0, tl.int64) <= t107
    t109 = t104 & t108
    t110 = tl.load(p7 + (t15), t1 & t109, 0)
    t111 = tl.load(p8 + (t15), t1 & t109, 0)
    t112 = negate32(t22)
    t113 = t111 * t112
    t114 = t110 + t113
    t115 = -0.5 * t101
    t116 = tl.div_rn(t115, t99)
    t117 = t114 * t116
    t118 = tl.div_rn(t117, t21)
    t119 = negate32(t118)
    t120 = t119 * t22
    t121 = tl.where(t103, t120, 0.0)
    t122 = t111 * t101
    t123 = negate32(t122)
    t124 = t119 * t19
    t125 = tl.where(t103, t124, 0.0)
    t126 = t123 + t125
    t127 = tl.div_rn(t126, t21)
    t128 = t121 + t127
    t129 = t102 + t128[None, :]
    t130 = tl.load(p5 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t131 = negate32(t51)
    t132 = t131 * t96
    t133 = tl.fma(t130, t96[None, :], t132[None, :])
    t134 = t118[None, :] * t133
    t135 = t134 + t134
    t136 = tl.where(t103[None, :], t135, 0.0)
    t137 = t129 + t136
    t138 = t137 * t96[None, :]
    tl.store(p9 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t138, t4[:, None] & t1[None, :])
