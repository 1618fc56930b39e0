# Written by `opforge generate`, format 1. Do not edit.
# log1p(float32) -> float32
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
    t1 = (as_int32(x0 + 1.0) - 0x3f400000) >> 23
    t2 = t1.to(tl.float32)
    t3 = as_float32(t0 - (t1 << 23))
    t4 = tl.fma(x0, t3, t3 - 1.0)
    t5 = moderate_division(t4, t4 + 2.0)
    t6 = t5 * t5
    t7 = tl.fma(tl.fma(0.30360553, t6, 0.39957827), t6, 0.6666695)
    t8 = tl.fma(t5, tl.fma(t6, t7, negate32(t4)), t2 * -1.9046542e-09)
    t9 = as_int32(tl.fma(t2, 0.6931472, t4 + t8)) & 0x7fffffff
    t10 = as_int32(x0)
    t11 = ~((-1.0 < x0) & (x0 < 1.2676506e+30))
    t21 = as_float32(t9 | (t10 & -0x80000000))
    if anywhere(t11):
        t12 = (t10 - 0x3f400000) >> 23
        t13 = t12.to(tl.float32)
        t14 = as_float32(t10 - (t12 << 23)) - 1.0
        t15 = moderate_division(t14, t14 + 2.0)
        t16 = t15 * t15
        t17 = tl.fma(tl.fma(0.30360553, t16, 0.39957827), t16, 0.6666695)
        t18 = tl.fma(t15, tl.fma(t16, t17, negate32(t14)), t13 * -1.9046542e-09)
        t19 = tl.where(x0 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t20 = tl.where((0.0 < x0) & (x0 < float("inf")), tl.fma(t13, 0.6931472, t14 + t18), tl.where(x0 == -1.0, float("-inf"), t19))
        t21 = tl.where(t11, t20, t21)
    return t21


@triton.jit
def log1p_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0)
        tl.store(p1 + start + i, y0, inside)
