# Written by `opforge generate`, format 1. Do not edit.
# group_norm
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
def kernel0(p0, p1, p2, n0, n1, n2, n3, n4, n5, n6):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (n0)) * 1
    t1 = (zero + tl.program_id(0)) // (n0)
    t2 = (zero + t1 % (n1)) * 1
    t3 = t1 // (n1)
    share = t3
    t4 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t5 = tl.full((), float("-inf"), tl.float32)
    t6 = zero + (((n2) + 3) // 4) * (((n3 * n4) + 255) // 256)
    t7 = zero
    t14 = t2.to(tl.int64)
    t15 = t0.to(tl.int64)
    t17 = n2.to(tl.int32)
    t18 = t17 + -1
    t19 = 0 <= t18
    t20 = n3.to(tl.int32)
    t21 = t20 + -1
    t22 = 0 <= t21
    t23 = t19 & t22
    t24 = n4.to(tl.int32)
    t25 = t24 + -1
    t26 = 0 <= t25
    t27 = t23 & t26
    t28 = tl.load(p0 + (t14 * n3 * n2 * n4 + n3 * t15 * n2 * n1 * n4), t27, 0)
    t29 = t28 * -2.3283064e-10
    for t7_turn in range(share, t6, (n5)):
        t8 = (zero + (zero + t7_turn) % (((n3 * n4) + 255) // 256)) * 256
        t9 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t8, 256).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3 * n4) + 255) // 256)
        t11 = (zero + t10 % (((n2) + 3) // 4)) * 4
        t12 = tl.arange(0, 4) < tl.minimum((n2) - t11, 4).to(tl.int32)
        t13 = t10 // (((n2) + 3) // 4)
        t16 = tl.load(p0 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t30 = tl.fma(t16, 2.3283064e-10, t29)
        t31 = tl.where(t12[:, None] & t9[None, :], t30, as_float32(tl.full((), -0x80000000, tl.int32)))
        t32 = tl.sum(t31, 1)
        t33 = tl.sum(t32, 0)
        t4 += t33.to(tl.float64)
        t34 = as_int32(t30)
        t35 = t34 & 0x7fffffff
        t36 = as_float32(t35)
        t37 = tl.where(t12[:, None] & t9[None, :], t36, tl.full((), float("-inf"), tl.float32))
        t38 = tl.where(t37 == t37, t37, float("-inf"))
        t39 = tl.max(t38, 1)
        t40 = tl.max(t39, 0)
        t5 = tl.where(t40 > t5, t40, t5)
    tl.store(p1 + share * (n6) + (t14 + t15 * n1), t4.to(tl.float64))
    tl.store(p2 + share * (n6) + (t14 + t15 * n1), t5.to(tl.float64))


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
    t8 = tl.full((), float("-inf"), tl.float64)
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t5 + t6 * n1))
        t8 = tl.where(t9 > t8, t9, t8)
    tl.store(p3 + (t5 + t6 * n1), t8.to(tl.float32))


@triton.jit
def kernel1(p0, p1, p2, p3, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (((n1) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n1) - t3, 4).to(tl.int32)
    t5 = t2 // (((n1) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p1 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t6, t4[:, None] & t1[None, :])
    t7 = tl.load(p2 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p3 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t7, t4[:, None] & t1[None, :])


@triton.jit
def kernel2(p0, p1, p2, p3, p4, x0, n0, n1, n2, n3, n4, n5, n6):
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
    t17 = as_int64(x0)
    t18 = t17 & 0x7fffffffffffffff
    t19 = as_float64(t18)
    t20 = tl.sqrt(t19)
    t21 = t20.to(tl.float32)
    t22 = t21 != t21
    t23 = tl.load(p1 + (t14 + t15 * n1))
    t24 = n3 * n2
    t25 = t24 * n4
    t26 = t25.to(tl.float32)
    t27 = tl.div_rn(t23, t26)
    t28 = n2.to(tl.int32)
    t29 = t28 + -1
    t30 = 0 <= t29
    t31 = n3.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = t30 & t33
    t35 = n4.to(tl.int32)
    t36 = t35 + -1
    t37 = 0 <= t36
    t38 = t34 & t37
    t39 = tl.load(p0 + (t14 * n3 * n2 * n4 + n3 * t15 * n2 * n1 * n4), t38, 0)
    t40 = t39 * 2.3283064e-10
    t41 = t27 + t40
    t42 = tl.div_rn(t41, 2.3283064e-10)
    t43 = as_int32(t42)
    t44 = t43 & 0x7fffffff
    t45 = as_float32(t44)
    t46 = t45 * 7.888609e-31
    t47 = t46 != t46
    t48 = tl.load(p2 + (t14 + t15 * n1))
    t49 = tl.div_rn(t48, 2.3283064e-10)
    t50 = tl.where(t47, t49, t46)
    t51 = t49 != t49
    t52 = tl.where(t51, t46, t49)
    t53 = t50 < t52
    t54 = tl.where(t53, t52, t50)
    t55 = as_int32(t54)
    t56 = t52 < t50
    t57 = tl.where(t56, t50, t52)
    t58 = as_int32(t57)
    t59 = t55 | t58
    t60 = t59 & 0x7fffffff
    t61 = t55 & t58
    t62 = t61 & -0x80000000
    t63 = t60 | t62
    t64 = as_float32(t63)
    t65 = tl.where(t22, t64, t21)
    t66 = t64 != t64
    t67 = tl.where(t66, t21, t64)
    t68 = t65 < t67
    t69 = tl.where(t68, t67, t65)
    t70 = as_int32(t69)
    t71 = t67 < t65
    t72 = tl.where(t71, t65, t67)
    t73 = as_int32(t72)
    t74 = t70 | t73
    t75 = t74 & 0x7fffffff
    t76 = t70 & t73
    t77 = t76 & -0x80000000
    t78 = t75 | t77
    t79 = t78 & 0x7fffffff
    t80 = t79 >> 23
    t81 = 254 - t80
    t82 = 1 < t81
    t83 = tl.where(t82, t81, 1)
    t84 = t83 < 253
    t85 = tl.where(t84, t83, 253)
    t86 = t85 << 23
    t87 = as_float32(t86)
    t88 = negate32(t42)
    t89 = t88 * t87
    for t7_turn in range(share, t6, (n5)):
        t8 = (zero + (zero + t7_turn) % (((n3 * n4) + 255) // 256)) * 256
        t9 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t8, 256).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3 * n4) + 255) // 256)
        t11 = (zero + t10 % (((n2) + 3) // 4)) * 4
        t12 = tl.arange(0, 4) < tl.minimum((n2) - t11, 4).to(tl.int32)
        t13 = t10 // (((n2) + 3) // 4)
        t16 = tl.load(p0 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t90 = tl.fma(t16, t87, t89)
        t91 = t90 * t90
        t92 = tl.where(t12[:, None] & t9[None, :], t91, as_float32(tl.full((), -0x80000000, tl.int32)))
        t93 = tl.sum(t92, 1)
        t94 = tl.sum(t93, 0)
        t4 += t94.to(tl.float64)
        t95 = tl.where(t12[:, None] & t9[None, :], t90, as_float32(tl.full((), -0x80000000, tl.int32)))
        t96 = tl.sum(t95, 1)
        t97 = tl.sum(t96, 0)
        t5 += t97.to(tl.float64)
    tl.store(p3 + share * (n6) + (t14 + t15 * n1), t4.to(tl.float64))
    tl.store(p4 + share * (n6) + (t14 + t15 * n1), t5.to(tl.float64))


@triton.jit
def kernel2_finish(p0, p1, p2, p3, n0, n1, n2, n3):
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
def kernel3(p0, p1, p2, p3, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (((n1) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n1) - t3, 4).to(tl.int32)
    t5 = t2 // (((n1) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p1 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t6, t4[:, None] & t1[None, :])
    t7 = tl.load(p2 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p3 + (t0 + t3 * n0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t7, t4[:, None] & t1[None, :])


@triton.jit
def kernel4(p0, p1, p2, p3, p4, p5, p6, p7, x0, n0, n1, n2, n3, n4):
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
    t13 = as_int64(x0)
    t14 = t13 & 0x7fffffffffffffff
    t15 = as_float64(t14)
    t16 = tl.sqrt(t15)
    t17 = t16.to(tl.float32)
    t18 = t17 != t17
    t19 = tl.load(p1 + (t10 + t11 * n4))
    t20 = n0 * n2
    t21 = t20 * n1
    t22 = t21.to(tl.float32)
    t23 = tl.div_rn(t19, t22)
    t24 = n2.to(tl.int32)
    t25 = t24 + -1
    t26 = 0 <= t25
    t27 = n0.to(tl.int32)
    t28 = t27 + -1
    t29 = 0 <= t28
    t30 = t26 & t29
    t31 = n1.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = t30 & t33
    t35 = tl.load(p0 + (t10 * n0 * n2 * n1 + n0 * t11 * n2 * n4 * n1), t34, 0)
    t36 = t35 * 2.3283064e-10
    t37 = t23 + t36
    t38 = tl.div_rn(t37, 2.3283064e-10)
    t39 = as_int32(t38)
    t40 = t39 & 0x7fffffff
    t41 = as_float32(t40)
    t42 = t41 * 7.888609e-31
    t43 = t42 != t42
    t44 = tl.load(p2 + (t10 + t11 * n4))
    t45 = tl.div_rn(t44, 2.3283064e-10)
    t46 = tl.where(t43, t45, t42)
    t47 = t45 != t45
    t48 = tl.where(t47, t42, t45)
    t49 = t46 < t48
    t50 = tl.where(t49, t48, t46)
    t51 = as_int32(t50)
    t52 = t48 < t46
    t53 = tl.where(t52, t46, t48)
    t54 = as_int32(t53)
    t55 = t51 | t54
    t56 = t55 & 0x7fffffff
    t57 = t51 & t54
    t58 = t57 & -0x80000000
    t59 = t56 | t58
    t60 = as_float32(t59)
    t61 = tl.where(t18, t60, t17)
    t62 = t60 != t60
    t63 = tl.where(t62, t17, t60)
    t64 = t61 < t63
    t65 = tl.where(t64, t63, t61)
    t66 = as_int32(t65)
    t67 = t63 < t61
    t68 = tl.where(t67, t61, t63)
    t69 = as_int32(t68)
    t70 = t66 | t69
    t71 = t70 & 0x7fffffff
    t72 = t66 & t69
    t73 = t72 & -0x80000000
    t74 = t71 | t73
    t75 = t74 & 0x7fffffff
    t76 = t75 >> 23
    t77 = 254 - t76
    t78 = 1 < t77
    t79 = tl.where(t78, t77, 1)
    t80 = t79 < 253
    t81 = tl.where(t80, t79, 253)
    t82 = t81 << 23
    t83 = as_float32(t82)
    t84 = negate32(t38)
    t85 = t84 * t83
    t86 = tl.fma(t12, t83, t85)
    t87 = tl.load(p3 + (t10 + t11 * n4))
    t88 = tl.load(p4 + (t10 + t11 * n4))
    t89 = tl.div_rn(t88, t22)
    t90 = t88 * t89
    t91 = t87 - t90
    t92 = t91 < 0.0
    t93 = tl.where(t92, 0.0, t91)
    t94 = tl.div_rn(t93, t22)
    t95 = x0.to(tl.float32)
    t96 = t95 * t83
    t97 = t96 * t83
    t98 = t94 + t97
    t99 = tl.sqrt_rn(t98)
    t100 = tl.div_rn(1.0, t99)
    t101 = negate32(t89)
    t102 = t101 * t100
    t103 = tl.fma(t86, t100, t102)
    t104 = tl.load(p5 + (t10 * n2 + t3) + tl.arange(0, 4), t4, 0)
    t105 = tl.load(p6 + (t10 * n2 + t3) + tl.arange(0, 4), t4, 0)
    t106 = tl.fma(t103, t104[:, None], t105[:, None])
    tl.store(p7 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t106, t4[:, None] & t1[None, :])
