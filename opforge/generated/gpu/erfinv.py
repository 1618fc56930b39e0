# Written by `opforge generate`, format 1. Do not edit.
# erfinv(float32) -> float32
import triton
import triton.language as tl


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
    t5 = (1.1754943508222875e-38 <= t4) & (t4 < float("inf"))
    t6 = as_int32(t4)
    t7 = (t6 - 0x3f400000) >> 23
    t8 = t7.to(tl.float32)
    t9 = as_float32(t6 - (t7 << 23)) - 1.0
    t10 = tl.div_rn(t9, t9 + 2.0)
    t11 = t10 * t10
    t12 = tl.fma(tl.fma(0.30360553, t11, 0.39957827), t11, 0.6666695)
    t13 = tl.fma(t10, tl.fma(t11, t12, negate32(t9)), t8 * -1.9046542e-09)
    t14 = ~t5
    t25 = tl.fma(t8, 0.6931472, t9 + t13)
    if anywhere(t14):
        t15 = as_int32(t4 * 1.1529215e+18)
        t16 = (t15 - 0x3f400000) >> 23
        t17 = t16.to(tl.float32) - 60.0
        t18 = as_float32(t15 - (t16 << 23)) - 1.0
        t19 = tl.div_rn(t18, t18 + 2.0)
        t20 = t19 * t19
        t21 = tl.fma(tl.fma(0.30360553, t20, 0.39957827), t20, 0.6666695)
        t22 = tl.fma(t19, tl.fma(t20, t21, negate32(t18)), t17 * -1.9046542e-09)
        t23 = tl.where(t4 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t4)
        t24 = tl.where((0.0 < t4) & (t4 < 1.1754943508222875e-38), tl.fma(t17, 0.6931472, t18 + t22), tl.where(t4 == 0.0, float("-inf"), t23))
        t25 = tl.where(t14, t24, t25)
    t26 = negate32(t25)
    t27 = tl.sqrt_rn(t26)
    t28 = t26 - 2.0
    t29 = tl.fma(tl.fma(6.8496576e-08, t28, 2.1623845e-07), t28, -4.885368e-06)
    t30 = tl.fma(tl.fma(t29, t28, 7.86769e-06), t28, 0.00021597928)
    t31 = tl.fma(tl.fma(t30, t28, -0.001692456), t28, -0.0019681826)
    t32 = tl.fma(tl.fma(t31, t28, 0.24976815), t28, 1.3772153)
    t33 = t3 * t32
    t34 = tl.where(t1, t27, t33)
    t35 = as_float32(as_int32(t34) & 0x7fffffff) < float("inf")
    t36 = tl.sqrt_rn(tl.div_rn(0.125, t26) * t27) - 0.25
    t37 = tl.fma(tl.fma(-1485.1178, t36, -557.5408), t36, -58.949066)
    t38 = tl.fma(tl.fma(t37, t36, 36.21344), t36, -1.3878323)
    t39 = tl.fma(tl.fma(t38, t36, -4.991221), t36, 0.792786)
    t40 = tl.where(t1, negate32(tl.fma(t39, t36, 0.33181143)), tl.fma(t3, t32, negate32(t33)))
    t41 = as_int32(t34 + tl.where(t35, t40, 0.0)) & 0x7fffffff
    return as_float32(t41 | (t2 & -0x80000000))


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
