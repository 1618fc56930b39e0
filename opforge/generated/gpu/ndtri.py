# Written by `opforge generate`, format 1. Do not edit.
# ndtri(float32) -> float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0):
    t0 = 1.0 - x0
    t1 = 2.0 * tl.where(t0 < x0, t0, x0)
    t2 = t1 * (2.0 - t1)
    t3 = t2 < 0.01831564
    t4 = tl.where(t3, t1, t2)
    t5 = as_int32(t4)
    t6 = (t5 - 0x3f400000) >> 23
    t7 = t6.to(tl.float32)
    t8 = as_float32(t5 - (t6 << 23)) - 1.0
    t9 = moderate_division(t8, t8 + 2.0)
    t10 = t9 * t9
    t11 = tl.fma(tl.fma(0.30360553, t10, 0.39957827), t10, 0.6666695)
    t12 = tl.fma(t9, tl.fma(t10, t11, negate32(t8)), t7 * -1.9046542e-09)
    t13 = (t5 + 0x800000) < 0x1000000
    t24 = tl.fma(t7, 0.6931472, t8 + t12)
    if anywhere(t13):
        t14 = as_int32(t4 * 1.1529215e+18)
        t15 = (t14 - 0x3f400000) >> 23
        t16 = t15.to(tl.float32) - 60.0
        t17 = as_float32(t14 - (t15 << 23)) - 1.0
        t18 = moderate_division(t17, t17 + 2.0)
        t19 = t18 * t18
        t20 = tl.fma(tl.fma(0.30360553, t19, 0.39957827), t19, 0.6666695)
        t21 = tl.fma(t18, tl.fma(t19, t20, negate32(t17)), t16 * -1.9046542e-09)
        t22 = tl.where(t4 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t4)
        t23 = tl.where((0.0 < t4) & (t4 < 1.1754943508222875e-38), tl.fma(t16, 0.6931472, t17 + t21), tl.where(t4 == 0.0, float("-inf"), t22))
        t24 = tl.where(t13, t23, t24)
    t25 = negate32(t24)
    t26 = tl.sqrt_rn(t25)
    t27 = as_int32(tl.fma(x0, 2.0, -1.0))
    t28 = as_float32(t27 & 0x7fffffff)
    t29 = t25 - 2.0
    t30 = tl.fma(tl.fma(6.8496576e-08, t29, 2.1623845e-07), t29, -4.885368e-06)
    t31 = tl.fma(tl.fma(t30, t29, 7.86769e-06), t29, 0.00021597928)
    t32 = tl.fma(tl.fma(t31, t29, -0.001692456), t29, -0.0019681826)
    t33 = tl.fma(tl.fma(t32, t29, 0.24976815), t29, 1.3772153)
    t34 = t28 * t33
    t35 = tl.where(t3, t26, t34)
    t36 = as_float32(as_int32(t35) & 0x7fffffff) < float("inf")
    t37 = tl.sqrt_rn(tl.div_rn(0.125, t25) * t26) - 0.25
    t38 = tl.fma(tl.fma(-1485.1178, t37, -557.5408), t37, -58.949066)
    t39 = tl.fma(tl.fma(t38, t37, 36.21344), t37, -1.3878323)
    t40 = tl.fma(tl.fma(t39, t37, -4.991221), t37, 0.792786)
    t41 = tl.where(t3, negate32(tl.fma(t40, t37, 0.33181143)), tl.fma(t28, t33, negate32(t34)))
    t42 = tl.fma(t35, 2.4203235e-08, tl.where(t36, t41, 0.0) * 1.4142135)
    t43 = as_int32(tl.where(t36, tl.fma(t35, 1.4142135, t42), t35))
    t44 = as_float32((t43 & 0x7fffffff) | (t27 & -0x80000000))
    return t44


@triton.jit
def ndtri_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
