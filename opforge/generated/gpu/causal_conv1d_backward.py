# Written by `opforge generate`, format 1. Do not edit.
# causal_conv1d_backward
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


@triton.jit
def moderate_reciprocal(b):
    if ON_NVIDIA:
        r = tl.inline_asm_elementwise("rcp.approx.ftz.f32 $0, $1;", "=f,f", [b], tl.float32, True, 1)
        r = tl.fma(r, tl.fma(b * -1.0, r, 1.0), r)
    else:
        r = tl.div_rn(1.0, b)
    return r


@triton.jit
def moderate_division(a, b):
    if ON_NVIDIA:
        r = moderate_reciprocal(b)
        q = tl.fma(r * -1.0, tl.fma(b, a * r, a * -1.0), a * r)
    else:
        q = tl.div_rn(a, b)
    return q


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
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def kernel0(p0, p1, p2, p3, p4, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (((n1) + 7) // 8)) * 8
    t4 = tl.arange(0, 8) < tl.minimum((n1) - t3, 8).to(tl.int32)
    t5 = t2 // (((n1) + 7) // 8)
    t6 = (zero + t5 % (n2)) * 1
    t7 = t5 // (n2)
    share = t7
    t8 = t6.to(tl.int64)
    t9 = tl.load(p0 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t10 = tl.load(p1 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t11 = tl.load(p2 + (3 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t12 = t0.to(tl.int32) + tl.arange(0, 128)
    t13 = t12 + -1
    t14 = 0 <= t13
    t15 = tl.load(p1 + (-1 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t14[None, :], 0)
    t16 = tl.where(t14[None, :], t15, 0.0)
    t17 = tl.load(p2 + (2 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t18 = t12 + -2
    t19 = 0 <= t18
    t20 = tl.load(p1 + (-2 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t19[None, :], 0)
    t21 = tl.where(t19[None, :], t20, 0.0)
    t22 = tl.load(p2 + (1 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t23 = t12 + -3
    t24 = 0 <= t23
    t25 = tl.load(p1 + (-3 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t24[None, :], 0)
    t26 = tl.where(t24[None, :], t25, 0.0)
    t27 = tl.load(p2 + (t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t28 = t26 * t27[:, None]
    t29 = tl.fma(t21, t22[:, None], t28)
    t30 = tl.fma(t16, t17[:, None], t29)
    t31 = tl.fma(t10, t11[:, None], t30)
    t32 = t31 + 0.0
    t33 = tl.load(p3 + (t3) + tl.arange(0, 8), t4, 0)
    t34 = t32 + t33[:, None]
    t35 = 0.0 < t34
    t36 = as_int32(t34)
    t37 = t36 | -0x80000000
    t38 = as_float32(t37)
    t39 = at_least(-112.0, t38)
    t40 = tl.fma(t39, 1.442695, 1.2583079e+07)
    t41 = t40 - 1.2583079e+07
    t42 = tl.fma(t41, -0.6931472, t39)
    t43 = tl.fma(t41, 1.9046542e-09, t42)
    t44 = t43 * t43
    t45 = tl.fma(0.008366557, t43, 0.0416672)
    t46 = tl.fma(0.0013882524, t44, t45)
    t47 = tl.fma(0.16666543, t43, 0.49999997)
    t48 = tl.fma(t46, t44, t47)
    t49 = tl.fma(t44, t48, t43)
    t50 = as_uint32(t40)
    t51 = t50 << 23
    t52 = as_float32(t51)
    t53 = tl.fma(t49, t52, t52)
    t54 = t39 + 1.0
    t55 = tl.fma(t54, 1.0995116e+12, t53)
    t56 = t53 * t55
    t57 = t52 + 1.0995116e+12
    t58 = tl.fma(t49, t52, t57)
    t59 = t58 * t58
    t60 = moderate_division(t56, t59)
    t61 = 1.0 - t60
    t62 = tl.where(t35, t61, t60)
    t63 = t9 * t62
    tl.store(p4 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t63, t4[:, None] & t1[None, :])


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t4 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t6 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t7 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t8 = zero + (n1) * (((n2) + 127) // 128)
    t9 = zero
    for t9_turn in range(share, t8, (n3)):
        t10 = (zero + (zero + t9_turn) % (((n2) + 127) // 128)) * 128
        t11 = tl.arange(0, 128) < tl.minimum((n2) - t10, 128).to(tl.int32)
        t12 = (zero + t9_turn) // (((n2) + 127) // 128)
        t13 = (zero + t12 % (n1)) * 1
        t14 = t12 // (n1)
        t15 = t13.to(tl.int64)
        t16 = tl.load(p0 + (t10 + n2 * n0 * t15 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t11[None, :], 0)
        t17 = t10.to(tl.int32) + tl.arange(0, 128)
        t18 = t17 + -3
        t19 = 0 <= t18
        t20 = tl.load(p1 + (-3 + t10 + n2 * n0 * t15 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t11[None, :] & t19[None, :], 0)
        t21 = tl.where(t19[None, :], t20, 0.0)
        t22 = t16 * t21
        t23 = tl.where(t11[None, :], t22, as_float32(tl.full((), -0x80000000, tl.int32)))
        t24 = tl.sum(t23, 1)
        t3 += t24.to(tl.float64)
        t25 = t17 + -2
        t26 = 0 <= t25
        t27 = tl.load(p1 + (-2 + t10 + n2 * n0 * t15 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t11[None, :] & t26[None, :], 0)
        t28 = tl.where(t26[None, :], t27, 0.0)
        t29 = t16 * t28
        t30 = tl.where(t11[None, :], t29, as_float32(tl.full((), -0x80000000, tl.int32)))
        t31 = tl.sum(t30, 1)
        t4 += t31.to(tl.float64)
        t32 = t17 + -1
        t33 = 0 <= t32
        t34 = tl.load(p1 + (-1 + t10 + n2 * n0 * t15 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t11[None, :] & t33[None, :], 0)
        t35 = tl.where(t33[None, :], t34, 0.0)
        t36 = t16 * t35
        t37 = tl.where(t11[None, :], t36, as_float32(tl.full((), -0x80000000, tl.int32)))
        t38 = tl.sum(t37, 1)
        t5 += t38.to(tl.float64)
        t39 = tl.load(p1 + (t10 + n2 * n0 * t15 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t11[None, :], 0)
        t40 = t16 * t39
        t41 = tl.where(t11[None, :], t40, as_float32(tl.full((), -0x80000000, tl.int32)))
        t42 = tl.sum(t41, 1)
        t6 += t42.to(tl.float64)
        t43 = tl.where(t11[None, :], t16, as_float32(tl.full((), -0x80000000, tl.int32)))
        t44 = tl.sum(t43, 1)
        t7 += t44.to(tl.float64)
    tl.store(p2 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)
    tl.store(p3 + share * (n4) + (t0) + tl.arange(0, 8), t4.to(tl.float64), t1)
    tl.store(p4 + share * (n4) + (t0) + tl.arange(0, 8), t5.to(tl.float64), t1)
    tl.store(p5 + share * (n4) + (t0) + tl.arange(0, 8), t6.to(tl.float64), t1)
    tl.store(p6 + share * (n4) + (t0) + tl.arange(0, 8), t7.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, n0, n1, n2):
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
    t11 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t12 = tl.load(p8 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t11 += t12
    tl.store(p9 + (t0) + tl.arange(0, 8), t11.to(tl.float32), t1)


@triton.jit
def kernel2(p0, p1, p2, p3, p4, p5, p6, n0):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.load(p0 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (t0 * 4) + tl.arange(0, 8) * (4), t3, t1)
    t4 = tl.load(p2 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (1 + t0 * 4) + tl.arange(0, 8) * (4), t4, t1)
    t5 = tl.load(p3 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (2 + t0 * 4) + tl.arange(0, 8) * (4), t5, t1)
    t6 = tl.load(p4 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (3 + t0 * 4) + tl.arange(0, 8) * (4), t6, t1)
    t7 = tl.load(p5 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p6 + (t0) + tl.arange(0, 8), t7, t1)


@triton.jit
def kernel3(p0, p1, p2, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (((n1) + 7) // 8)) * 8
    t4 = tl.arange(0, 8) < tl.minimum((n1) - t3, 8).to(tl.int32)
    t5 = t2 // (((n1) + 7) // 8)
    t6 = (zero + t5 % (n2)) * 1
    t7 = t5 // (n2)
    share = t7
    t8 = t0.to(tl.int32) + tl.arange(0, 128)
    t9 = t8 * -1
    t10 = n0.to(tl.int32)
    t11 = t9 + t10
    t12 = t11 + -4
    t13 = 0 <= t12
    t14 = t6.to(tl.int64)
    t15 = tl.load(p0 + (3 + t0 + n0 * n1 * t14 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t13[None, :], 0)
    t16 = tl.load(p1 + (t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t17 = t15 * t16[:, None]
    t18 = tl.where(t13[None, :], t17, 0.0)
    t19 = t11 + -3
    t20 = 0 <= t19
    t21 = tl.load(p0 + (2 + t0 + n0 * n1 * t14 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t20[None, :], 0)
    t22 = tl.load(p1 + (1 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t23 = t21 * t22[:, None]
    t24 = tl.where(t20[None, :], t23, 0.0)
    t25 = t18 + t24
    t26 = t11 + -2
    t27 = 0 <= t26
    t28 = tl.load(p0 + (1 + t0 + n0 * n1 * t14 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t27[None, :], 0)
    t29 = tl.load(p1 + (2 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t30 = t28 * t29[:, None]
    t31 = tl.where(t27[None, :], t30, 0.0)
    t32 = t25 + t31
    t33 = tl.load(p0 + (t0 + n0 * n1 * t14 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t34 = tl.load(p1 + (3 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t35 = t33 * t34[:, None]
    t36 = t32 + t35
    tl.store(p2 + (t0 + n0 * n1 * t14 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t36, t4[:, None] & t1[None, :])
