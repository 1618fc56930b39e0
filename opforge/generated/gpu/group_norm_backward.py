# Written by `opforge generate`, format 1. Do not edit.
# group_norm_backward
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
def kernel0(p0, p1, p2, p3, p4, p5, p6, x0, n0, n1, n2, n3, n4, n5, n6):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (n0)) * 1
    t1 = (zero + tl.program_id(0)) // (n0)
    t2 = (zero + t1 % (n1)) * 1
    t3 = t1 // (n1)
    share = t3
    t4 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t5 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t6 = zero + (((n2) + 3) // 4) * (((n3 * n4) + 255) // 256)
    t7 = zero
    t14 = t2.to(tl.int64)
    t15 = t0.to(tl.int64)
    t20 = tl.load(p3 + (t14 + t15 * n1))
    t21 = t20 * 4.2949673e+09
    t22 = tl.load(p4 + (t14 + t15 * n1))
    t23 = n3 * n2
    t24 = t23 * n4
    t25 = t24.to(tl.float32)
    t26 = tl.div_rn(t22, t25)
    t27 = n2.to(tl.int32)
    t28 = t27 + -1
    t29 = 0 <= t28
    t30 = n3.to(tl.int32)
    t31 = t30 + -1
    t32 = 0 <= t31
    t33 = t29 & t32
    t34 = n4.to(tl.int32)
    t35 = t34 + -1
    t36 = 0 <= t35
    t37 = t33 & t36
    t38 = tl.load(p2 + (t14 * n3 * n2 * n4 + n3 * t15 * n2 * n1 * n4), t37, 0)
    t39 = t38 * 2.3283064e-10
    t40 = t26 + t39
    t41 = t40 * 4.2949673e+09
    t42 = as_int32(t41)
    t43 = t42 & 0x7fffffff
    t44 = as_float32(t43)
    t45 = t44 * 7.888609e-31
    t46 = t21 < t45
    t47 = tl.where(t46, t45, t21)
    t48 = as_int64(x0)
    t49 = t48 & 0x7fffffffffffffff
    t50 = as_float64(t49)
    t51 = tl.sqrt(t50)
    t52 = t51.to(tl.float32)
    t53 = t47 < t52
    t54 = tl.where(t53, t52, t47)
    t55 = as_int32(t54)
    t56 = t55 & 0x7fffffff
    t57 = t56 >> 23
    t58 = 254 - t57
    t59 = 1 < t58
    t60 = tl.where(t59, t58, 1)
    t61 = t60 < 253
    t62 = tl.where(t61, t60, 253)
    t63 = t62 << 23
    t64 = as_float32(t63)
    t65 = negate32(t41)
    t66 = t65 * t64
    for t7_turn in range(share, t6, (n5)):
        t8 = (zero + (zero + t7_turn) % (((n3 * n4) + 255) // 256)) * 256
        t9 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t8, 256).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3 * n4) + 255) // 256)
        t11 = (zero + t10 % (((n2) + 3) // 4)) * 4
        t12 = tl.arange(0, 4) < tl.minimum((n2) - t11, 4).to(tl.int32)
        t13 = t10 // (((n2) + 3) // 4)
        t16 = tl.load(p0 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t17 = tl.load(p1 + (t14 * n2 + t11) + tl.arange(0, 4), t12, 0)
        t18 = t16 * t17[:, None]
        t19 = tl.load(p2 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t67 = tl.fma(t19, t64, t66)
        t68 = t18 * t67
        t69 = tl.where(t12[:, None] & t9[None, :], t68, as_float32(tl.full((), -0x80000000, tl.int32)))
        t70 = tl.sum(t69, 1)
        t71 = tl.sum(t70, 0)
        t4 += t71.to(tl.float64)
        t72 = tl.where(t12[:, None] & t9[None, :], t18, as_float32(tl.full((), -0x80000000, tl.int32)))
        t73 = tl.sum(t72, 1)
        t74 = tl.sum(t73, 0)
        t5 += t74.to(tl.float64)
    tl.store(p5 + share * (n6) + (t14 + t15 * n1), t4.to(tl.float64))
    tl.store(p6 + share * (n6) + (t14 + t15 * n1), t5.to(tl.float64))


@triton.jit
def kernel0_finish(p0, p1, p2, p3, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (n0)) * 1
    t1 = (zero + tl.program_id(0)) // (n0)
    t2 = (zero + t1 % (n1)) * 1
    t3 = t1 // (n1)
    share = t3
    t4 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t5 = t2.to(tl.int64)
    t6 = t0.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t5 + t6 * n1))
        t4 += t7
    tl.store(p1 + (t5 + t6 * n1), t4.to(tl.float32))
    t8 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t5 + t6 * n1))
        t8 += t9
    tl.store(p3 + (t5 + t6 * n1), t8.to(tl.float32))


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, p7, x0, n0, n1, n2, n3, n4, n5, n6):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t6 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t7 = zero + (n2) * (((n3 * n4) + 255) // 256)
    t8 = zero
    t14 = t3.to(tl.int64)
    t21 = n3 * n0
    t22 = t21 * n4
    t23 = t22.to(tl.float32)
    t25 = n0.to(tl.int32)
    t26 = t25 + -1
    t27 = 0 <= t26
    t28 = n3.to(tl.int32)
    t29 = t28 + -1
    t30 = 0 <= t29
    t31 = t27 & t30
    t32 = n4.to(tl.int32)
    t33 = t32 + -1
    t34 = 0 <= t33
    t35 = t31 & t34
    t46 = as_int64(x0)
    t47 = t46 & 0x7fffffffffffffff
    t48 = as_float64(t47)
    t49 = tl.sqrt(t48)
    t50 = t49.to(tl.float32)
    t74 = x0.to(tl.float32)
    for t8_turn in range(share, t7, (n5)):
        t9 = (zero + (zero + t8_turn) % (((n3 * n4) + 255) // 256)) * 256
        t10 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t9, 256).to(tl.int32)
        t11 = (zero + t8_turn) // (((n3 * n4) + 255) // 256)
        t12 = (zero + t11 % (n2)) * 1
        t13 = t11 // (n2)
        t15 = t12.to(tl.int64)
        t16 = tl.load(p0 + (t14 * n3 * n0 * n4 + t0 * n3 * n4 + n3 * t15 * n0 * n1 * n4 + t9) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t1[:, None] & t10[None, :], 0)
        t17 = tl.load(p1 + (t14 * n3 * n0 * n4 + t0 * n3 * n4 + n3 * t15 * n0 * n1 * n4 + t9) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t1[:, None] & t10[None, :], 0)
        t18 = tl.load(p2 + (t14 + t15 * n1))
        t19 = t18 * 4.2949673e+09
        t20 = tl.load(p3 + (t14 + t15 * n1))
        t24 = tl.div_rn(t20, t23)
        t36 = tl.load(p1 + (t14 * n3 * n0 * n4 + n3 * t15 * n0 * n1 * n4), t35, 0)
        t37 = t36 * 2.3283064e-10
        t38 = t24 + t37
        t39 = t38 * 4.2949673e+09
        t40 = as_int32(t39)
        t41 = t40 & 0x7fffffff
        t42 = as_float32(t41)
        t43 = t42 * 7.888609e-31
        t44 = t19 < t43
        t45 = tl.where(t44, t43, t19)
        t51 = t45 < t50
        t52 = tl.where(t51, t50, t45)
        t53 = as_int32(t52)
        t54 = t53 & 0x7fffffff
        t55 = t54 >> 23
        t56 = 254 - t55
        t57 = 1 < t56
        t58 = tl.where(t57, t56, 1)
        t59 = t58 < 253
        t60 = tl.where(t59, t58, 253)
        t61 = t60 << 23
        t62 = as_float32(t61)
        t63 = negate32(t39)
        t64 = t63 * t62
        t65 = tl.fma(t17, t62, t64)
        t66 = tl.load(p4 + (t14 + t15 * n1))
        t67 = tl.load(p5 + (t14 + t15 * n1))
        t68 = tl.div_rn(t67, t23)
        t69 = t67 * t68
        t70 = t66 - t69
        t71 = t70 < 0.0
        t72 = tl.where(t71, 0.0, t70)
        t73 = tl.div_rn(t72, t23)
        t75 = t74 * t62
        t76 = t75 * t62
        t77 = t73 + t76
        t78 = tl.sqrt_rn(t77)
        t79 = tl.div_rn(1.0, t78)
        t80 = negate32(t68)
        t81 = t80 * t79
        t82 = tl.fma(t65, t79, t81)
        t83 = t16 * t82
        t84 = tl.where(t10[None, :], t83, as_float32(tl.full((), -0x80000000, tl.int32)))
        t85 = tl.sum(t84, 1)
        t5 += t85.to(tl.float64)
        t86 = tl.where(t10[None, :], t16, as_float32(tl.full((), -0x80000000, tl.int32)))
        t87 = tl.sum(t86, 1)
        t6 += t87.to(tl.float64)
    tl.store(p6 + share * (n6) + (t14 * n0 + t0) + tl.arange(0, 4), t5.to(tl.float64), t1)
    tl.store(p7 + share * (n6) + (t14 * n0 + t0) + tl.arange(0, 4), t6.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t6 = t3.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t6 * n0 + t0) + tl.arange(0, 4), t1, 0)
        t5 += t7
    tl.store(p1 + (t6 * n0 + t0) + tl.arange(0, 4), t5.to(tl.float32), t1)
    t8 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t6 * n0 + t0) + tl.arange(0, 4), t1, 0)
        t8 += t9
    tl.store(p3 + (t6 * n0 + t0) + tl.arange(0, 4), t8.to(tl.float32), t1)


@triton.jit
def kernel2(p0, p1, p2, p3, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (((n1) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n1) - t3, 4).to(tl.int32)
    t5 = t2 // (((n1) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p1 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t6, t4[:, None] & t1[None, :])
    t7 = tl.load(p2 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p3 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t7, t4[:, None] & t1[None, :])


@triton.jit
def kernel3(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, x0, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1) + 255) // 256)
    t3 = (zero + t2 % (((n2) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n2) - t3, 4).to(tl.int32)
    t5 = t2 // (((n2) + 3) // 4)
    t6 = (zero + t5 % (n3)) * 1
    t7 = t5 // (n3)
    t8 = (zero + t7 % (n4)) * 1
    t9 = t7 // (n4)
    share = t9
    t10 = t8.to(tl.int64)
    t11 = t6.to(tl.int64)
    t12 = tl.load(p0 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t13 = tl.load(p1 + (t10 * n2 + t3) + tl.arange(0, 4), t4, 0)
    t14 = t12 * t13[:, None]
    t15 = tl.load(p2 + (t10 + t11 * n4))
    t16 = tl.load(p3 + (t10 + t11 * n4))
    t17 = n0 * n2
    t18 = t17 * n1
    t19 = t18.to(tl.float32)
    t20 = tl.div_rn(t16, t19)
    t21 = t16 * t20
    t22 = t15 - t21
    t23 = t22 < 0.0
    t24 = tl.where(t23, 0.0, t22)
    t25 = tl.div_rn(t24, t19)
    t26 = x0.to(tl.float32)
    t27 = tl.load(p4 + (t10 + t11 * n4))
    t28 = t27 * 4.2949673e+09
    t29 = tl.load(p5 + (t10 + t11 * n4))
    t30 = tl.div_rn(t29, t19)
    t31 = n2.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = n0.to(tl.int32)
    t35 = t34 + -1
    t36 = 0 <= t35
    t37 = t33 & t36
    t38 = n1.to(tl.int32)
    t39 = t38 + -1
    t40 = 0 <= t39
    t41 = t37 & t40
    t42 = tl.load(p6 + (t10 * n0 * n2 * n1 + n0 * t11 * n2 * n4 * n1), t41, 0)
    t43 = t42 * 2.3283064e-10
    t44 = t30 + t43
    t45 = t44 * 4.2949673e+09
    t46 = as_int32(t45)
    t47 = t46 & 0x7fffffff
    t48 = as_float32(t47)
    t49 = t48 * 7.888609e-31
    t50 = t28 < t49
    t51 = tl.where(t50, t49, t28)
    t52 = as_int64(x0)
    t53 = t52 & 0x7fffffffffffffff
    t54 = as_float64(t53)
    t55 = tl.sqrt(t54)
    t56 = t55.to(tl.float32)
    t57 = t51 < t56
    t58 = tl.where(t57, t56, t51)
    t59 = as_int32(t58)
    t60 = t59 & 0x7fffffff
    t61 = t60 >> 23
    t62 = 254 - t61
    t63 = 1 < t62
    t64 = tl.where(t63, t62, 1)
    t65 = t64 < 253
    t66 = tl.where(t65, t64, 253)
    t67 = t66 << 23
    t68 = as_float32(t67)
    t69 = t26 * t68
    t70 = t69 * t68
    t71 = t25 + t70
    t72 = tl.sqrt_rn(t71)
    t73 = tl.div_rn(1.0, t72)
    t74 = t14 * t73
    t75 = ~t23
    t76 = tl.load(p7 + (t10 + t11 * n4))
    t77 = tl.load(p8 + (t10 + t11 * n4))
    t78 = negate32(t20)
    t79 = t77 * t78
    t80 = t76 + t79
    t81 = -0.5 * t73
    t82 = tl.div_rn(t81, t71)
    t83 = t80 * t82
    t84 = tl.div_rn(t83, t19)
    t85 = negate32(t84)
    t86 = t85 * t20
    t87 = tl.where(t75, t86, 0.0)
    t88 = t77 * t73
    t89 = negate32(t88)
    t90 = t85 * t16
    t91 = tl.where(t75, t90, 0.0)
    t92 = t89 + t91
    t93 = tl.div_rn(t92, t19)
    t94 = t87 + t93
    t95 = t74 + t94
    t96 = tl.load(p6 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t97 = negate32(t45)
    t98 = t97 * t68
    t99 = tl.fma(t96, t68, t98)
    t100 = t84 * t99
    t101 = t100 + t100
    t102 = tl.where(t75, t101, 0.0)
    t103 = t95 + t102
    t104 = t103 * t68
    tl.store(p9 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t104, t4[:, None] & t1[None, :])
