# Written by `opforge generate`, format 1. Do not edit.
# logit(float32) -> float32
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
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = as_int32(tl.fma(x0, 2.0, -1.0))
    t2 = 1.0 - x0
    t3 = tl.div_rn(as_float32(t1 & 0x7fffffff), tl.where(x0 < t2, x0, t2))
    t4 = (as_int32(t3 + 1.0) - 0x3f400000) >> 23
    t5 = t4.to(tl.float32)
    t6 = as_float32(t0 - (t4 << 23))
    t7 = tl.fma(t3, t6, t6 - 1.0)
    t8 = moderate_division(t7, t7 + 2.0)
    t9 = t8 * t8
    t10 = tl.fma(tl.fma(0.30360553, t9, 0.39957827), t9, 0.6666695)
    t11 = tl.fma(t8, tl.fma(t9, t10, negate32(t7)), t5 * -1.9046542e-09)
    t12 = as_int32(tl.fma(t5, 0.6931472, t7 + t11)) & 0x7fffffff
    t13 = as_int32(t3)
    t14 = ~((-1.0 < t3) & (t3 < 1.2676506e+30))
    t24 = as_float32(t12 | (t13 & -0x80000000))
    if anywhere(t14):
        t15 = (t13 - 0x3f400000) >> 23
        t16 = t15.to(tl.float32)
        t17 = as_float32(t13 - (t15 << 23)) - 1.0
        t18 = moderate_division(t17, t17 + 2.0)
        t19 = t18 * t18
        t20 = tl.fma(tl.fma(0.30360553, t19, 0.39957827), t19, 0.6666695)
        t21 = tl.fma(t18, tl.fma(t19, t20, negate32(t17)), t16 * -1.9046542e-09)
        t22 = tl.where(t3 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t3)
        t23 = tl.where((0.0 < t3) & (t3 < float("inf")), tl.fma(t16, 0.6931472, t17 + t21), tl.where(t3 == -1.0, float("-inf"), t22))
        t24 = tl.where(t14, t23, t24)
    t25 = (as_int32(t24) & 0x7fffffff) | (t1 & -0x80000000)
    t26 = (x0 < 8.6736174e-19) | (1.0 < x0)
    t47 = as_float32(t25)
    if anywhere(t26):
        t27 = tl.div_rn(x0, t2)
        t28 = as_int32(t27)
        t29 = as_int32(t27 * 1.1529215e+18)
        t30 = (t29 - 0x3f400000) >> 23
        t31 = t30.to(tl.float32) - 60.0
        t32 = as_float32(t29 - (t30 << 23)) - 1.0
        t33 = moderate_division(t32, t32 + 2.0)
        t34 = t33 * t33
        t35 = tl.fma(tl.fma(0.30360553, t34, 0.39957827), t34, 0.6666695)
        t36 = tl.fma(t33, tl.fma(t34, t35, negate32(t32)), t31 * -1.9046542e-09)
        t37 = tl.where(t27 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t27)
        t38 = tl.where((0.0 < t27) & (t27 < 1.1754943508222875e-38), tl.fma(t31, 0.6931472, t32 + t36), tl.where(t27 == 0.0, float("-inf"), t37))
        t39 = (t28 - 0x3f400000) >> 23
        t40 = t39.to(tl.float32)
        t41 = as_float32(t28 - (t39 << 23)) - 1.0
        t42 = moderate_division(t41, t41 + 2.0)
        t43 = t42 * t42
        t44 = tl.fma(tl.fma(0.30360553, t43, 0.39957827), t43, 0.6666695)
        t45 = tl.fma(t42, tl.fma(t43, t44, negate32(t41)), t40 * -1.9046542e-09)
        t46 = tl.where((t28 + 0x800000) < 0x1000000, t38, tl.fma(t40, 0.6931472, t41 + t45))
        t47 = tl.where(t26, t46, t47)
    return t47


@triton.jit
def logit_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
