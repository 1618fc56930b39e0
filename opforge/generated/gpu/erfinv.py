# Written by `opforge generate`, format 1. Do not edit.
# erfinv(float32) -> float32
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
    t0 = tl.fma(negate32(x0), x0, 1.0)
    t1 = t0 < 0.01831564
    t2 = as_int32(x0)
    t3 = as_float32(t2 & 0x7fffffff)
    t4 = tl.where(t1, 1.0 - t3, t0)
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
    t27 = t25 - 2.0
    t28 = tl.fma(tl.fma(6.8496576e-08, t27, 2.1623845e-07), t27, -4.885368e-06)
    t29 = tl.fma(tl.fma(t28, t27, 7.86769e-06), t27, 0.00021597928)
    t30 = tl.fma(tl.fma(t29, t27, -0.001692456), t27, -0.0019681826)
    t31 = tl.fma(tl.fma(t30, t27, 0.24976815), t27, 1.3772153)
    t32 = t3 * t31
    t33 = tl.where(t1, t26, t32)
    t34 = as_float32(as_int32(t33) & 0x7fffffff) < float("inf")
    t35 = tl.sqrt_rn(tl.div_rn(0.125, t25) * t26) - 0.25
    t36 = tl.fma(tl.fma(-1485.1178, t35, -557.5408), t35, -58.949066)
    t37 = tl.fma(tl.fma(t36, t35, 36.21344), t35, -1.3878323)
    t38 = tl.fma(tl.fma(t37, t35, -4.991221), t35, 0.792786)
    t39 = tl.where(t1, negate32(tl.fma(t38, t35, 0.33181143)), tl.fma(t3, t31, negate32(t32)))
    t40 = as_int32(t33 + tl.where(t34, t39, 0.0)) & 0x7fffffff
    return as_float32(t40 | (t2 & -0x80000000))


@triton.jit
def erfinv_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
