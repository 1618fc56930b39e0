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
    t3 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [256])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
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
        t33 = as_int32(t32)
        t34 = t33 & 0x7fffffff
        t35 = as_float32(t34)
        t36 = tl.where(t8[:, None], t35, tl.full((), float("-inf"), tl.float32))
        t37 = tl.where(t36 == t36, t36, float("-inf"))
        t38 = tl.max(t37, 0)
        t3 = tl.where(t38 > t3, t38, t3)
        t39 = tl.where(t8[:, None], t32, as_float32(tl.full((), -0x80000000, tl.int32)))
        t40 = tl.sum(t39, 0)
        t4 += t40.to(tl.float64)
    tl.store(p1 + share * (n5) + (t0) + tl.arange(0, 256), t3.to(tl.float64), t1)
    tl.store(p2 + share * (n5) + (t0) + tl.arange(0, 256), t4.to(tl.float64), t1)


@triton.jit
def kernel0_finish(p0, p1, p2, p3, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1 * n2) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1 * n2) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1 * n2) + 255) // 256)
    share = t2
    t3 = tl.broadcast_to(tl.full((), float("-inf"), tl.float64), [256])
    for part in range(zero, (n4)):
        t4 = tl.load(p0 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t3 = tl.where(t4 > t3, t4, t3)
    tl.store(p1 + (t0) + tl.arange(0, 256), t3.to(tl.float32), t1)
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [256])
    for part in range(zero, (n4)):
        t6 = tl.load(p2 + part * (n3) + (t0) + tl.arange(0, 256), t1, 0)
        t5 += t6
    tl.store(p3 + (t0) + tl.arange(0, 256), t5.to(tl.float32), t1)


@triton.jit
def kernel1(p0, p1, p2, p3, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [8])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t5 = zero + (((n1 * n2) + 63) // 64)
    t6 = zero
    for t6_turn in range(share, t5, (n3)):
        t7 = (zero + (zero + t6_turn)) * 64
        t8 = tl.arange(0, 64) < tl.minimum((n1 * n2) - t7, 64).to(tl.int32)
        t9 = tl.load(p0 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t10 = tl.where(t8[None, :], t9, tl.full((), float("-inf"), tl.float32))
        t11 = tl.where(t10 == t10, t10, float("-inf"))
        t12 = tl.max(t11, 1)
        t3 = tl.where(t12 > t3, t12, t3)
        t13 = tl.load(p1 + (n1 * t0 * n2 + t7) + tl.arange(0, 8)[:, None] * (n1 * n2).to(tl.int32) + tl.arange(0, 64)[None, :], t1[:, None] & t8[None, :], 0)
        t14 = tl.where(t8[None, :], t13, as_float32(tl.full((), -0x80000000, tl.int32)))
        t15 = tl.sum(t14, 1)
        t4 += t15.to(tl.float64)
    tl.store(p2 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)
    tl.store(p3 + share * (n4) + (t0) + tl.arange(0, 8), t4.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(tl.full((), float("-inf"), tl.float64), [8])
    for part in range(zero, (n2)):
        t4 = tl.load(p0 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t3 = tl.where(t4 > t3, t4, t3)
    tl.store(p1 + (t0) + tl.arange(0, 8), t3.to(tl.float32), t1)
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t6 = tl.load(p2 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t5 += t6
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
    t10 = n0 * n2
    t11 = t10 == tl.full((), 0, tl.int64)
    t12 = t10 == tl.full((), -1, tl.int64)
    t13 = t11 | t12
    t14 = t0.to(tl.int64) + tl.arange(0, 256)
    t15 = t14 * t10
    t16 = tl.where(t13, 1, t10)
    t17 = t14 // t16
    t18 = tl.where(t13, t15, t17)
    t19 = tl.full((), 0, tl.int64) <= t18
    t20 = t18 * -1
    t21 = n1 + t20
    t22 = t21 + -1
    t23 = tl.full((), 0, tl.int64) <= t22
    t24 = t19 & t23
    t25 = tl.load(p1 + (t18), t1 & t24, 0)
    t26 = t25 * 4.2949673e+09
    t27 = tl.load(p2 + (t18), t1 & t24, 0)
    t28 = t10 * n3
    t29 = t28.to(tl.float32)
    t30 = tl.div_rn(t27, t29)
    t31 = n3.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = n0.to(tl.int32)
    t35 = t34 + -1
    t36 = 0 <= t35
    t37 = t33 & t36
    t38 = n2.to(tl.int32)
    t39 = t38 + -1
    t40 = 0 <= t39
    t41 = t37 & t40
    t42 = tl.load(p0 + (n0 * n2 * t18), t1 & t41, 0)
    t43 = t42 * 2.3283064e-10
    t44 = t30 + t43
    t45 = t44 * 4.2949673e+09
    t46 = as_int32(t45)
    t47 = t46 & 0x7fffffff
    t48 = as_float32(t47)
    t49 = t48 * 7.888609e-31
    t50 = t26 < t49
    t51 = tl.where(t50, t49, t26)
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
    t69 = negate32(t45)
    t70 = t69 * t68
    for t6_turn in range(share, t5, (n4)):
        t7 = (zero + (zero + t6_turn)) * 4
        t8 = tl.arange(0, 4) < tl.minimum((n3) - t7, 4).to(tl.int32)
        t9 = tl.load(p0 + (n0 * n1 * t7 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t8[:, None] & t1[None, :], 0)
        t71 = tl.fma(t9, t68[None, :], t70[None, :])
        t72 = t71 * t71
        t73 = tl.where(t8[:, None], t72, as_float32(tl.full((), -0x80000000, tl.int32)))
        t74 = tl.sum(t73, 0)
        t3 += t74.to(tl.float64)
        t75 = tl.where(t8[:, None], t71, as_float32(tl.full((), -0x80000000, tl.int32)))
        t76 = tl.sum(t75, 0)
        t4 += t76.to(tl.float64)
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
    t22 = t21 * 4.2949673e+09
    t23 = tl.load(p2 + (t0) + tl.arange(0, 8), t1, 0)
    t24 = tl.div_rn(t23, t6)
    t25 = tl.load(p3 + (t0) + tl.arange(0, 8), t1, 0)
    t26 = t25 * 4.2949673e+09
    t27 = as_int32(t22)
    t28 = t27 & 0x7fffffff
    t29 = as_float32(t28)
    t30 = t29 * 7.888609e-31
    t31 = t26 < t30
    t32 = tl.where(t31, t30, t26)
    t33 = as_int64(x0)
    t34 = t33 & 0x7fffffffffffffff
    t35 = as_float64(t34)
    t36 = tl.sqrt(t35)
    t37 = t36.to(tl.float32)
    t38 = t32 < t37
    t39 = tl.where(t38, t37, t32)
    t40 = as_int32(t39)
    t41 = t40 & 0x7fffffff
    t42 = t41 >> 23
    t43 = 254 - t42
    t44 = 1 < t43
    t45 = tl.where(t44, t43, 1)
    t46 = t45 < 253
    t47 = tl.where(t46, t45, 253)
    t48 = t47 << 23
    t49 = as_float32(t48)
    t50 = tl.div_rn(t24, t49)
    t51 = t22 + t50
    tl.store(p4 + (t0) + tl.arange(0, 8), t51, t1)
    t52 = tl.load(p5 + (t0) + tl.arange(0, 8), t1, 0)
    t53 = t23 * t24
    t54 = t52 - t53
    t55 = t54 < 0.0
    t56 = tl.where(t55, 0.0, t54)
    t57 = tl.div_rn(t56, t49)
    t58 = tl.div_rn(t57, t49)
    t59 = t5 + -1
    t60 = t59.to(tl.float32)
    t61 = tl.div_rn(t58, t60)
    tl.store(p6 + (t0) + tl.arange(0, 8), t61, t1)
    tl.store(p7 + (t0) + tl.arange(0, 8), t52, t1)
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
    t7 = n0 * n2
    t8 = t7 == tl.full((), 0, tl.int64)
    t9 = t7 == tl.full((), -1, tl.int64)
    t10 = t8 | t9
    t11 = t0.to(tl.int64) + tl.arange(0, 256)
    t12 = t11 * t7
    t13 = tl.where(t10, 1, t7)
    t14 = t11 // t13
    t15 = tl.where(t10, t12, t14)
    t16 = tl.full((), 0, tl.int64) <= t15
    t17 = t15 * -1
    t18 = n1 + t17
    t19 = t18 + -1
    t20 = tl.full((), 0, tl.int64) <= t19
    t21 = t16 & t20
    t22 = tl.load(p1 + (t15), t1 & t21, 0)
    t23 = t22 * 4.2949673e+09
    t24 = tl.load(p2 + (t15), t1 & t21, 0)
    t25 = t7 * n3
    t26 = t25.to(tl.float32)
    t27 = tl.div_rn(t24, t26)
    t28 = n3.to(tl.int32)
    t29 = t28 + -1
    t30 = 0 <= t29
    t31 = n0.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = t30 & t33
    t35 = n2.to(tl.int32)
    t36 = t35 + -1
    t37 = 0 <= t36
    t38 = t34 & t37
    t39 = tl.load(p0 + (n0 * n2 * t15), t1 & t38, 0)
    t40 = t39 * 2.3283064e-10
    t41 = t27 + t40
    t42 = t41 * 4.2949673e+09
    t43 = as_int32(t42)
    t44 = t43 & 0x7fffffff
    t45 = as_float32(t44)
    t46 = t45 * 7.888609e-31
    t47 = t23 < t46
    t48 = tl.where(t47, t46, t23)
    t49 = as_int64(x0)
    t50 = t49 & 0x7fffffffffffffff
    t51 = as_float64(t50)
    t52 = tl.sqrt(t51)
    t53 = t52.to(tl.float32)
    t54 = t48 < t53
    t55 = tl.where(t54, t53, t48)
    t56 = as_int32(t55)
    t57 = t56 & 0x7fffffff
    t58 = t57 >> 23
    t59 = 254 - t58
    t60 = 1 < t59
    t61 = tl.where(t60, t59, 1)
    t62 = t61 < 253
    t63 = tl.where(t62, t61, 253)
    t64 = t63 << 23
    t65 = as_float32(t64)
    t66 = negate32(t42)
    t67 = t66 * t65
    t68 = tl.fma(t6, t65[None, :], t67[None, :])
    t69 = tl.load(p3 + (t15), t1 & t21, 0)
    t70 = tl.load(p4 + (t15), t1 & t21, 0)
    t71 = tl.div_rn(t70, t26)
    t72 = t70 * t71
    t73 = t69 - t72
    t74 = t73 < 0.0
    t75 = tl.where(t74, 0.0, t73)
    t76 = tl.div_rn(t75, t26)
    t77 = x0.to(tl.float32)
    t78 = t77 * t65
    t79 = t78 * t65
    t80 = t76 + t79
    t81 = tl.sqrt_rn(t80)
    t82 = tl.div_rn(1.0, t81)
    t83 = negate32(t71)
    t84 = t83 * t82
    t85 = tl.fma(t68, t82[None, :], t84[None, :])
    t86 = tl.load(p5 + (t15), t1, 0)
    t87 = tl.load(p6 + (t15), t1, 0)
    t88 = tl.fma(t85, t86[None, :], t87[None, :])
    tl.store(p7 + (n0 * n1 * t3 * n2 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1 * n2).to(tl.int32) + tl.arange(0, 256)[None, :], t88, t4[:, None] & t1[None, :])
