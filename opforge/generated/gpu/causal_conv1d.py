# Written by `opforge generate`, format 1. Do not edit.
# causal_conv1d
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
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def kernel0(p0, p1, p2, p3, n0, n1, n2):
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
    t10 = tl.load(p1 + (3 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t11 = t0.to(tl.int32) + tl.arange(0, 128)
    t12 = t11 + -1
    t13 = 0 <= t12
    t14 = tl.load(p0 + (-1 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t13[None, :], 0)
    t15 = tl.where(t13[None, :], t14, 0.0)
    t16 = tl.load(p1 + (2 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t17 = t11 + -2
    t18 = 0 <= t17
    t19 = tl.load(p0 + (-2 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t18[None, :], 0)
    t20 = tl.where(t18[None, :], t19, 0.0)
    t21 = tl.load(p1 + (1 + t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t22 = t11 + -3
    t23 = 0 <= t22
    t24 = tl.load(p0 + (-3 + t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :] & t23[None, :], 0)
    t25 = tl.where(t23[None, :], t24, 0.0)
    t26 = tl.load(p1 + (t3 * 4) + tl.arange(0, 8) * (4), t4, 0)
    t27 = t25 * t26[:, None]
    t28 = tl.fma(t20, t21[:, None], t27)
    t29 = tl.fma(t15, t16[:, None], t28)
    t30 = tl.fma(t9, t10[:, None], t29)
    t31 = t30 + 0.0
    t32 = tl.load(p2 + (t3) + tl.arange(0, 8), t4, 0)
    t33 = t31 + t32[:, None]
    t34 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t33)
    t35 = as_int32(t33)
    t36 = t35 | -0x80000000
    t37 = as_float32(t36)
    t38 = at_least(-112.0, t37)
    t39 = tl.fma(t38, 1.442695, 1.2583079e+07)
    t40 = t39 - 1.2583079e+07
    t41 = tl.fma(t40, -0.6931472, t38)
    t42 = tl.fma(t40, 1.9046542e-09, t41)
    t43 = t42 * t42
    t44 = tl.fma(0.008366557, t42, 0.0416672)
    t45 = tl.fma(0.0013882524, t43, t44)
    t46 = tl.fma(0.16666543, t42, 0.49999997)
    t47 = tl.fma(t45, t43, t46)
    t48 = tl.fma(t43, t47, t42)
    t49 = as_uint32(t39)
    t50 = t49 << 23
    t51 = as_float32(t50)
    t52 = t38 * t51
    t53 = tl.fma(t48, t52, t52)
    t54 = t51 + 1.0995116e+12
    t55 = tl.fma(t48, t51, t54)
    t56 = moderate_division(t53, t55)
    t57 = t34 + t56
    tl.store(p3 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t57, t4[:, None] & t1[None, :])
