# Written by `opforge generate`, format 1. Do not edit.
# ndtri(float32) -> float32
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
    t0 = 1.0 - x0
    t1 = 2.0 * tl.where(t0 < x0, t0, x0)
    t2 = t1 * (2.0 - t1)
    t3 = t2 < 0.01831564
    t4 = tl.where(t3, t1, t2)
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
    t28 = as_int32(tl.fma(x0, 2.0, -1.0))
    t29 = as_float32(t28 & 0x7fffffff)
    t30 = t26 - 2.0
    t31 = tl.fma(tl.fma(6.8496576e-08, t30, 2.1623845e-07), t30, -4.885368e-06)
    t32 = tl.fma(tl.fma(t31, t30, 7.86769e-06), t30, 0.00021597928)
    t33 = tl.fma(tl.fma(t32, t30, -0.001692456), t30, -0.0019681826)
    t34 = tl.fma(tl.fma(t33, t30, 0.24976815), t30, 1.3772153)
    t35 = t29 * t34
    t36 = tl.where(t3, t27, t35)
    t37 = as_float32(as_int32(t36) & 0x7fffffff) < float("inf")
    t38 = tl.sqrt_rn(tl.div_rn(0.125, t26) * t27) - 0.25
    t39 = tl.fma(tl.fma(-1485.1178, t38, -557.5408), t38, -58.949066)
    t40 = tl.fma(tl.fma(t39, t38, 36.21344), t38, -1.3878323)
    t41 = tl.fma(tl.fma(t40, t38, -4.991221), t38, 0.792786)
    t42 = tl.where(t3, negate32(tl.fma(t41, t38, 0.33181143)), tl.fma(t29, t34, negate32(t35)))
    t43 = tl.fma(t36, 2.4203235e-08, tl.where(t37, t42, 0.0) * 1.4142135)
    t44 = as_int32(tl.where(t37, tl.fma(t36, 1.4142135, t43), t36))
    t45 = as_float32((t44 & 0x7fffffff) | (t28 & -0x80000000))
    return t45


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
