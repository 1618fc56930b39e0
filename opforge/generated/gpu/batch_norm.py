# Written by `opforge generate`, format 1. Do not edit.
# batch_norm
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
def kernel0(p0, p1, p2, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t4 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [256])
    t5 = zero + (((n3) + 3) // 4)
    t6 = zero
    t10 = n3.to(tl.int32)
    t11 = t10 + -1
    t12 = 0 <= t11
    t13 = n0.to(tl.int32)
    t14 = t13 + -1
    t15 = 0 <= t14
    t16 = t12 & t15
    t17 = n2.to(tl.int32)
    t18 = t17 + -1
    t19 = 0 <= t18
    t20 = t16 & t19
    t21 = n0 * n2
    t22 = t21 == tl.full((), 0, tl.int64)
    t23 = t21 == tl.full((), -1, tl.int64)
    t24 = t22 | t23
    t25 = t0.to(tl.int64) + tl.arange(0, 256)
    t26 = t25 * t21
    t27 = tl.where(t24, 1, t21)
    t28 = t25 // t27
    t29 = tl.where(t24, t26, t28)
    t30 = tl.load(p0 + (n0 * n2 * t29), t1 & t20, 0)
    t31 = t30 * -2.3283064e-10
    for t6_turn in range(share, t5, (n4)):
        t7 = (zero + (zero + t6_turn)) * 4
        t8 = tl.arange(0, 4) < tl.minimum((n3) - t7, 4).to(tl.int32)
        t9 = tl.load(p0 + (n0 * n1 * t7 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t8[:, None] & t1[None, :], 0)
        t32 = tl.fma(t9, 2.3283064e-10, t31[None, :])
        t33 = tl.where(t8[:, None], t32, as_float32(tl.full((), -0x80000000, tl.int32)))
        t34 = tl.sum(t33, 0)
        t3 += t34.to(tl.float64)
        t35 = as_int32(t32)
        t36 = t35 & 0x7fffffff
        t37 = as_float32(t36)
        t38 = tl.where(t8[:, None], t37, tl.full((), float("-inf"), tl.float32))
        t39 = tl.where(t38 == t38, t38, float("-inf"))
        t40 = tl.max(t39, 0)
        t4 = tl.where(t40 > t4, t40, t4)
    tl.store(p1 + share * (n5) + (t0) + tl.arange(0, 256), t3.to(tl.float64), t1)
    tl.store(p2 + share * (n5) + (t0) + tl.arange(0, 256), t4.to(tl.float64), t1)


@triton.jit
def kernel0_finish(p0, p1, p2, p3, n0, n1, n2, n3, n4):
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
    t5 = tl.broadcast_to(tl.full((), float("-inf"), tl.float64), [256])
    for part in range(zero, (n4)):
        t6 = tl.load(p2 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t5 = tl.where(t6 > t5, t6, t5)
    tl.store(p3 + (t0) + tl.arange(0, 256), t5.to(tl.float32), t1)


@triton.jit
def kernel1(p0, p1, p2, p3, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t4 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [8])
    t5 = zero + (((n1 * n2) + 63) // 64)
    t6 = zero
    for t6_turn in range(share, t5, (n3)):
        t7 = (zero + (zero + t6_turn)) * 64
        t8 = tl.arange(0, 64) < tl.minimum((n1 * n2) - t7, 64).to(tl.int32)
        t9 = tl.load(p0 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t10 = tl.where(t8[None, :], t9, as_float32(tl.full((), -0x80000000, tl.int32)))
        t11 = tl.sum(t10, 1)
        t3 += t11.to(tl.float64)
        t12 = tl.load(p1 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t13 = tl.where(t8[None, :], t12, tl.full((), float("-inf"), tl.float32))
        t14 = tl.where(t13 == t13, t13, float("-inf"))
        t15 = tl.max(t14, 1)
        t4 = tl.where(t15 > t4, t15, t4)
    tl.store(p2 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)
    tl.store(p3 + share * (n4) + (t0) + tl.arange(0, 8), t4.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, n0, n1, n2):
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
    t5 = tl.broadcast_to(tl.full((), float("-inf"), tl.float64), [8])
    for part in range(zero, (n2)):
        t6 = tl.load(p2 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t5 = tl.where(t6 > t5, t6, t5)
    tl.store(p3 + (t0) + tl.arange(0, 8), t5.to(tl.float32), t1)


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
def kernel3(p0, p1, p2, p3, p4, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    t5 = zero + (((n3) + 3) // 4)
    t6 = zero
    t10 = as_int64(x0)
    t11 = t10 & 0x7fffffffffffffff
    t12 = as_float64(t11)
    t13 = tl.sqrt(t12)
    t14 = t13.to(tl.float32)
    t15 = t14 != t14
    t16 = n0 * n2
    t17 = t16 == tl.full((), 0, tl.int64)
    t18 = t16 == tl.full((), -1, tl.int64)
    t19 = t17 | t18
    t20 = t0.to(tl.int64) + tl.arange(0, 256)
    t21 = t20 * t16
    t22 = tl.where(t19, 1, t16)
    t23 = t20 // t22
    t24 = tl.where(t19, t21, t23)
    t25 = tl.full((), 0, tl.int64) <= t24
    t26 = t24 * -1
    t27 = n1 + t26
    t28 = t27 + -1
    t29 = tl.full((), 0, tl.int64) <= t28
    t30 = t25 & t29
    t31 = tl.load(p1 + (t24), t1 & t30, 0)
    t32 = t16 * n3
    t33 = t32.to(tl.float32)
    t34 = tl.div_rn(t31, t33)
    t35 = n3.to(tl.int32)
    t36 = t35 + -1
    t37 = 0 <= t36
    t38 = n0.to(tl.int32)
    t39 = t38 + -1
    t40 = 0 <= t39
    t41 = t37 & t40
    t42 = n2.to(tl.int32)
    t43 = t42 + -1
    t44 = 0 <= t43
    t45 = t41 & t44
    t46 = tl.load(p0 + (n0 * n2 * t24), t1 & t45, 0)
    t47 = t46 * 2.3283064e-10
    t48 = t34 + t47
    t49 = tl.div_rn(t48, 2.3283064e-10)
    t50 = as_int32(t49)
    t51 = t50 & 0x7fffffff
    t52 = as_float32(t51)
    t53 = t52 * 7.888609e-31
    t54 = t53 != t53
    t55 = tl.load(p2 + (t24), t1 & t30, 0)
    t56 = tl.div_rn(t55, 2.3283064e-10)
    t57 = tl.where(t54, t56, t53)
    t58 = t56 != t56
    t59 = tl.where(t58, t53, t56)
    t60 = t57 < t59
    t61 = tl.where(t60, t59, t57)
    t62 = as_int32(t61)
    t63 = t59 < t57
    t64 = tl.where(t63, t57, t59)
    t65 = as_int32(t64)
    t66 = t62 | t65
    t67 = t66 & 0x7fffffff
    t68 = t62 & t65
    t69 = t68 & -0x80000000
    t70 = t67 | t69
    t71 = as_float32(t70)
    t72 = tl.where(t15, t71, t14)
    t73 = t71 != t71
    t74 = tl.where(t73, t14, t71)
    t75 = t72 < t74
    t76 = tl.where(t75, t74, t72)
    t77 = as_int32(t76)
    t78 = t74 < t72
    t79 = tl.where(t78, t72, t74)
    t80 = as_int32(t79)
    t81 = t77 | t80
    t82 = t81 & 0x7fffffff
    t83 = t77 & t80
    t84 = t83 & -0x80000000
    t85 = t82 | t84
    t86 = t85 & 0x7fffffff
    t87 = t86 >> 23
    t88 = 254 - t87
    t89 = 1 < t88
    t90 = tl.where(t89, t88, 1)
    t91 = t90 < 253
    t92 = tl.where(t91, t90, 253)
    t93 = t92 << 23
    t94 = as_float32(t93)
    t95 = negate32(t49)
    t96 = t95 * t94
    for t6_turn in range(share, t5, (n4)):
        t7 = (zero + (zero + t6_turn)) * 4
        t8 = tl.arange(0, 4) < tl.minimum((n3) - t7, 4).to(tl.int32)
        t9 = tl.load(p0 + (n0 * n1 * t7 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t8[:, None] & t1[None, :], 0)
        t97 = tl.fma(t9, t94[None, :], t96[None, :])
        t98 = t97 * t97
        t99 = tl.where(t8[:, None], t98, as_float32(tl.full((), -0x80000000, tl.int32)))
        t100 = tl.sum(t99, 0)
        t3 += t100.to(tl.float64)
        t101 = tl.where(t8[:, None], t97, as_float32(tl.full((), -0x80000000, tl.int32)))
        t102 = tl.sum(t101, 0)
        t4 += t102.to(tl.float64)
    tl.store(p3 + share * (n5) + (t0) + tl.arange(0, 256), t3.to(tl.float64), t1)
    tl.store(p4 + share * (n5) + (t0) + tl.arange(0, 256), t4.to(tl.float64), t1)


@triton.jit
def kernel3_finish(p0, p1, p2, p3, n0, n1, n2, n3, n4):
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


@triton.jit
def kernel4(p0, p1, p2, p3, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t5 = zero + (((n1 * n2) + 63) // 64)
    t6 = zero
    for t6_turn in range(share, t5, (n3)):
        t7 = (zero + (zero + t6_turn)) * 64
        t8 = tl.arange(0, 64) < tl.minimum((n1 * n2) - t7, 64).to(tl.int32)
        t9 = tl.load(p0 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t10 = tl.where(t8[None, :], t9, as_float32(tl.full((), -0x80000000, tl.int32)))
        t11 = tl.sum(t10, 1)
        t3 += t11.to(tl.float64)
        t12 = tl.load(p1 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t13 = tl.where(t8[None, :], t12, as_float32(tl.full((), -0x80000000, tl.int32)))
        t14 = tl.sum(t13, 1)
        t4 += t14.to(tl.float64)
    tl.store(p2 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)
    tl.store(p3 + share * (n4) + (t0) + tl.arange(0, 8), t4.to(tl.float64), t1)


@triton.jit
def kernel4_finish(p0, p1, p2, p3, n0, n1, n2):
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


@triton.jit
def kernel5(p0, p1, p2, p3, p4, p5, p6, p7, p8, x0, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.load(p0 + (t0) + tl.arange(0, 8), t1, 0)
    t4 = n1 * n2
    t5 = t4 * n3
    t6 = t5.to(tl.float32)
    t7 = tl.div_rn(t3, t6)
    t8 = n3.to(tl.int32)
    t9 = t8 + -1
    t10 = 0 <= t9
    t11 = n1.to(tl.int32)
    t12 = t11 + -1
    t13 = 0 <= t12
    t14 = t10 & t13
    t15 = n2.to(tl.int32)
    t16 = t15 + -1
    t17 = 0 <= t16
    t18 = t14 & t17
    t19 = tl.load(p1 + (n1 * t0 * n2) + tl.arange(0, 8) * (n1 * n2).to(tl.int32), t1 & t18, 0)
    t20 = t19 * 2.3283064e-10
    t21 = t7 + t20
    t22 = tl.div_rn(t21, 2.3283064e-10)
    t23 = tl.load(p2 + (t0) + tl.arange(0, 8), t1, 0)
    t24 = tl.div_rn(t23, t6)
    t25 = as_int64(x0)
    t26 = t25 & 0x7fffffffffffffff
    t27 = as_float64(t26)
    t28 = tl.sqrt(t27)
    t29 = t28.to(tl.float32)
    t30 = t29 != t29
    t31 = as_int32(t22)
    t32 = t31 & 0x7fffffff
    t33 = as_float32(t32)
    t34 = t33 * 7.888609e-31
    t35 = t34 != t34
    t36 = tl.load(p3 + (t0) + tl.arange(0, 8), t1, 0)
    t37 = tl.div_rn(t36, 2.3283064e-10)
    t38 = tl.where(t35, t37, t34)
    t39 = t37 != t37
    t40 = tl.where(t39, t34, t37)
    t41 = t38 < t40
    t42 = tl.where(t41, t40, t38)
    t43 = as_int32(t42)
    t44 = t40 < t38
    t45 = tl.where(t44, t38, t40)
    t46 = as_int32(t45)
    t47 = t43 | t46
    t48 = t47 & 0x7fffffff
    t49 = t43 & t46
    t50 = t49 & -0x80000000
    t51 = t48 | t50
    t52 = as_float32(t51)
    t53 = tl.where(t30, t52, t29)
    t54 = t52 != t52
    t55 = tl.where(t54, t29, t52)
    t56 = t53 < t55
    t57 = tl.where(t56, t55, t53)
    t58 = as_int32(t57)
    t59 = t55 < t53
    t60 = tl.where(t59, t53, t55)
    t61 = as_int32(t60)
    t62 = t58 | t61
    t63 = t62 & 0x7fffffff
    t64 = t58 & t61
    t65 = t64 & -0x80000000
    t66 = t63 | t65
    t67 = t66 & 0x7fffffff
    t68 = t67 >> 23
    t69 = 254 - t68
    t70 = 1 < t69
    t71 = tl.where(t70, t69, 1)
    t72 = t71 < 253
    t73 = tl.where(t72, t71, 253)
    t74 = t73 << 23
    t75 = as_float32(t74)
    t76 = tl.div_rn(t24, t75)
    t77 = t22 + t76
    tl.store(p4 + (t0) + tl.arange(0, 8), t77, t1)
    t78 = tl.load(p5 + (t0) + tl.arange(0, 8), t1, 0)
    t79 = t23 * t24
    t80 = t78 - t79
    t81 = t80 < 0.0
    t82 = tl.where(t81, 0.0, t80)
    t83 = tl.div_rn(t82, t75)
    t84 = tl.div_rn(t83, t75)
    t85 = t5 + -1
    t86 = t85.to(tl.float32)
    t87 = tl.div_rn(t84, t86)
    tl.store(p6 + (t0) + tl.arange(0, 8), t87, t1)
    tl.store(p7 + (t0) + tl.arange(0, 8), t78, t1)
    tl.store(p8 + (t0) + tl.arange(0, 8), t23, t1)


@triton.jit
def kernel6(p0, p1, p2, p3, p4, p5, p6, p7, x0, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    t3 = (zero + t2 % (((n3) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n3) - t3, 4).to(tl.int32)
    t5 = t2 // (((n3) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t7 = as_int64(x0)
    t8 = t7 & 0x7fffffffffffffff
    t9 = as_float64(t8)
    t10 = tl.sqrt(t9)
    t11 = t10.to(tl.float32)
    t12 = t11 != t11
    t13 = n0 * n2
    t14 = t13 == tl.full((), 0, tl.int64)
    t15 = t13 == tl.full((), -1, tl.int64)
    t16 = t14 | t15
    t17 = t0.to(tl.int64) + tl.arange(0, 256)
    t18 = t17 * t13
    t19 = tl.where(t16, 1, t13)
    t20 = t17 // t19
    t21 = tl.where(t16, t18, t20)
    t22 = tl.full((), 0, tl.int64) <= t21
    t23 = t21 * -1
    t24 = n1 + t23
    t25 = t24 + -1
    t26 = tl.full((), 0, tl.int64) <= t25
    t27 = t22 & t26
    t28 = tl.load(p1 + (t21), t1 & t27, 0)
    t29 = t13 * n3
    t30 = t29.to(tl.float32)
    t31 = tl.div_rn(t28, t30)
    t32 = n3.to(tl.int32)
    t33 = t32 + -1
    t34 = 0 <= t33
    t35 = n0.to(tl.int32)
    t36 = t35 + -1
    t37 = 0 <= t36
    t38 = t34 & t37
    t39 = n2.to(tl.int32)
    t40 = t39 + -1
    t41 = 0 <= t40
    t42 = t38 & t41
    t43 = tl.load(p0 + (n0 * n2 * t21), t1 & t42, 0)
    t44 = t43 * 2.3283064e-10
    t45 = t31 + t44
    t46 = tl.div_rn(t45, 2.3283064e-10)
    t47 = as_int32(t46)
    t48 = t47 & 0x7fffffff
    t49 = as_float32(t48)
    t50 = t49 * 7.888609e-31
    t51 = t50 != t50
    t52 = tl.load(p2 + (t21), t1 & t27, 0)
    t53 = tl.div_rn(t52, 2.3283064e-10)
    t54 = tl.where(t51, t53, t50)
    t55 = t53 != t53
    t56 = tl.where(t55, t50, t53)
    t57 = t54 < t56
    t58 = tl.where(t57, t56, t54)
    t59 = as_int32(t58)
    t60 = t56 < t54
    t61 = tl.where(t60, t54, t56)
    t62 = as_int32(t61)
    t63 = t59 | t62
    t64 = t63 & 0x7fffffff
    t65 = t59 & t62
    t66 = t65 & -0x80000000
    t67 = t64 | t66
    t68 = as_float32(t67)
    t69 = tl.where(t12, t68, t11)
    t70 = t68 != t68
    t71 = tl.where(t70, t11, t68)
    t72 = t69 < t71
    t73 = tl.where(t72, t71, t69)
    t74 = as_int32(t73)
    t75 = t71 < t69
    t76 = tl.where(t75, t69, t71)
    t77 = as_int32(t76)
    t78 = t74 | t77
    t79 = t78 & 0x7fffffff
    t80 = t74 & t77
    t81 = t80 & -0x80000000
    t82 = t79 | t81
    t83 = t82 & 0x7fffffff
    t84 = t83 >> 23
    t85 = 254 - t84
    t86 = 1 < t85
    t87 = tl.where(t86, t85, 1)
    t88 = t87 < 253
    t89 = tl.where(t88, t87, 253)
    t90 = t89 << 23
    t91 = as_float32(t90)
    t92 = negate32(t46)
    t93 = t92 * t91
    t94 = tl.fma(t6, t91[None, :], t93[None, :])
    t95 = tl.load(p3 + (t21), t1 & t27, 0)
    t96 = tl.load(p4 + (t21), t1 & t27, 0)
    t97 = tl.div_rn(t96, t30)
    t98 = t96 * t97
    t99 = t95 - t98
    t100 = t99 < 0.0
    t101 = tl.where(t100, 0.0, t99)
    t102 = tl.div_rn(t101, t30)
    t103 = x0.to(tl.float32)
    t104 = t103 * t91
    t105 = t104 * t91
    t106 = t102 + t105
    t107 = tl.sqrt_rn(t106)
    t108 = tl.div_rn(1.0, t107)
    t109 = negate32(t97)
    t110 = t109 * t108
    t111 = tl.fma(t94, t108[None, :], t110[None, :])
    t112 = tl.load(p5 + (t21), t1, 0)
    t113 = tl.load(p6 + (t21), t1, 0)
    t114 = tl.fma(t111, t112[None, :], t113[None, :])
    tl.store(p7 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t114, t4[:, None] & t1[None, :])
