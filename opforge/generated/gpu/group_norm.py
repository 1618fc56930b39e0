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
    t4 = tl.full((), float("-inf"), tl.float32)
    t5 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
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
        t31 = as_int32(t30)
        t32 = t31 & 0x7fffffff
        t33 = as_float32(t32)
        t34 = tl.where(t12[:, None] & t9[None, :], t33, tl.full((), float("-inf"), tl.float32))
        t35 = tl.where(t34 == t34, t34, float("-inf"))
        t36 = tl.max(t35, 1)
        t37 = tl.max(t36, 0)
        t4 = tl.where(t37 > t4, t37, t4)
        t38 = tl.where(t12[:, None] & t9[None, :], t30, as_float32(tl.full((), -0x80000000, tl.int32)))
        t39 = tl.sum(t38, 1)
        t40 = tl.sum(t39, 0)
        t5 += t40.to(tl.float64)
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
    t4 = tl.full((), float("-inf"), tl.float64)
    t5 = t2.to(tl.int64)
    t6 = t0.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t5 + t6 * n1))
        t4 = tl.where(t7 > t4, t7, t4)
    tl.store(p1 + (t5 + t6 * n1), t4.to(tl.float32))
    t8 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t5 + t6 * n1))
        t8 += t9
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
    t17 = tl.load(p1 + (t14 + t15 * n1))
    t18 = t17 * 4.2949673e+09
    t19 = tl.load(p2 + (t14 + t15 * n1))
    t20 = n3 * n2
    t21 = t20 * n4
    t22 = t21.to(tl.float32)
    t23 = tl.div_rn(t19, t22)
    t24 = n2.to(tl.int32)
    t25 = t24 + -1
    t26 = 0 <= t25
    t27 = n3.to(tl.int32)
    t28 = t27 + -1
    t29 = 0 <= t28
    t30 = t26 & t29
    t31 = n4.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = t30 & t33
    t35 = tl.load(p0 + (t14 * n3 * n2 * n4 + n3 * t15 * n2 * n1 * n4), t34, 0)
    t36 = t35 * 2.3283064e-10
    t37 = t23 + t36
    t38 = t37 * 4.2949673e+09
    t39 = as_int32(t38)
    t40 = t39 & 0x7fffffff
    t41 = as_float32(t40)
    t42 = t41 * 7.888609e-31
    t43 = t18 < t42
    t44 = tl.where(t43, t42, t18)
    t45 = as_int64(x0)
    t46 = t45 & 0x7fffffffffffffff
    t47 = as_float64(t46)
    t48 = tl.sqrt(t47)
    t49 = t48.to(tl.float32)
    t50 = t44 < t49
    t51 = tl.where(t50, t49, t44)
    t52 = as_int32(t51)
    t53 = t52 & 0x7fffffff
    t54 = t53 >> 23
    t55 = 254 - t54
    t56 = 1 < t55
    t57 = tl.where(t56, t55, 1)
    t58 = t57 < 253
    t59 = tl.where(t58, t57, 253)
    t60 = t59 << 23
    t61 = as_float32(t60)
    t62 = negate32(t38)
    t63 = t62 * t61
    for t7_turn in range(share, t6, (n5)):
        t8 = (zero + (zero + t7_turn) % (((n3 * n4) + 255) // 256)) * 256
        t9 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t8, 256).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3 * n4) + 255) // 256)
        t11 = (zero + t10 % (((n2) + 3) // 4)) * 4
        t12 = tl.arange(0, 4) < tl.minimum((n2) - t11, 4).to(tl.int32)
        t13 = t10 // (((n2) + 3) // 4)
        t16 = tl.load(p0 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t64 = tl.fma(t16, t61, t63)
        t65 = t64 * t64
        t66 = tl.where(t12[:, None] & t9[None, :], t65, as_float32(tl.full((), -0x80000000, tl.int32)))
        t67 = tl.sum(t66, 1)
        t68 = tl.sum(t67, 0)
        t4 += t68.to(tl.float64)
        t69 = tl.where(t12[:, None] & t9[None, :], t64, as_float32(tl.full((), -0x80000000, tl.int32)))
        t70 = tl.sum(t69, 1)
        t71 = tl.sum(t70, 0)
        t5 += t71.to(tl.float64)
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
    t13 = tl.load(p1 + (t10 + t11 * n4))
    t14 = t13 * 4.2949673e+09
    t15 = tl.load(p2 + (t10 + t11 * n4))
    t16 = n0 * n2
    t17 = t16 * n1
    t18 = t17.to(tl.float32)
    t19 = tl.div_rn(t15, t18)
    t20 = n2.to(tl.int32)
    t21 = t20 + -1
    t22 = 0 <= t21
    t23 = n0.to(tl.int32)
    t24 = t23 + -1
    t25 = 0 <= t24
    t26 = t22 & t25
    t27 = n1.to(tl.int32)
    t28 = t27 + -1
    t29 = 0 <= t28
    t30 = t26 & t29
    t31 = tl.load(p0 + (t10 * n0 * n2 * n1 + n0 * t11 * n2 * n4 * n1), t30, 0)
    t32 = t31 * 2.3283064e-10
    t33 = t19 + t32
    t34 = t33 * 4.2949673e+09
    t35 = as_int32(t34)
    t36 = t35 & 0x7fffffff
    t37 = as_float32(t36)
    t38 = t37 * 7.888609e-31
    t39 = t14 < t38
    t40 = tl.where(t39, t38, t14)
    t41 = as_int64(x0)
    t42 = t41 & 0x7fffffffffffffff
    t43 = as_float64(t42)
    t44 = tl.sqrt(t43)
    t45 = t44.to(tl.float32)
    t46 = t40 < t45
    t47 = tl.where(t46, t45, t40)
    t48 = as_int32(t47)
    t49 = t48 & 0x7fffffff
    t50 = t49 >> 23
    t51 = 254 - t50
    t52 = 1 < t51
    t53 = tl.where(t52, t51, 1)
    t54 = t53 < 253
    t55 = tl.where(t54, t53, 253)
    t56 = t55 << 23
    t57 = as_float32(t56)
    t58 = negate32(t34)
    t59 = t58 * t57
    t60 = tl.fma(t12, t57, t59)
    t61 = tl.load(p3 + (t10 + t11 * n4))
    t62 = tl.load(p4 + (t10 + t11 * n4))
    t63 = tl.div_rn(t62, t18)
    t64 = t62 * t63
    t65 = t61 - t64
    t66 = t65 < 0.0
    t67 = tl.where(t66, 0.0, t65)
    t68 = tl.div_rn(t67, t18)
    t69 = x0.to(tl.float32)
    t70 = t69 * t57
    t71 = t70 * t57
    t72 = t68 + t71
    t73 = tl.sqrt_rn(t72)
    t74 = tl.div_rn(1.0, t73)
    t75 = negate32(t63)
    t76 = t75 * t74
    t77 = tl.fma(t60, t74, t76)
    t78 = tl.load(p5 + (t10 * n2 + t3) + tl.arange(0, 4), t4, 0)
    t79 = tl.load(p6 + (t10 * n2 + t3) + tl.arange(0, 4), t4, 0)
    t80 = tl.fma(t77, t78[:, None], t79[:, None])
    tl.store(p7 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 4)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t80, t4[:, None] & t1[None, :])
