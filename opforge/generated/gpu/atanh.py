# Written by `opforge generate`, format 1. Do not edit.
# atanh(float32) -> float32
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
    t1 = as_int32(x0)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = t2 + t2
    t4 = tl.fma(t3, tl.div_rn(t2, 1.0 - t2), t3)
    t5 = (as_int32(t4 + 1.0) - 0x3f400000) >> 23
    t6 = t5.to(tl.float32)
    t7 = as_float32(t0 - (t5 << 23))
    t8 = tl.fma(t4, t7, t7 - 1.0)
    t9 = moderate_division(t8, t8 + 2.0)
    t10 = t9 * t9
    t11 = tl.fma(tl.fma(0.30360553, t10, 0.39957827), t10, 0.6666695)
    t12 = tl.fma(t9, tl.fma(t10, t11, negate32(t8)), t6 * -1.9046542e-09)
    t13 = as_int32(tl.fma(t6, 0.6931472, t8 + t12)) & 0x7fffffff
    t14 = as_int32(t4)
    t15 = ~((-1.0 < t4) & (t4 < 1.2676506e+30))
    t25 = as_float32(t13 | (t14 & -0x80000000))
    if anywhere(t15):
        t16 = (t14 - 0x3f400000) >> 23
        t17 = t16.to(tl.float32)
        t18 = as_float32(t14 - (t16 << 23)) - 1.0
        t19 = moderate_division(t18, t18 + 2.0)
        t20 = t19 * t19
        t21 = tl.fma(tl.fma(0.30360553, t20, 0.39957827), t20, 0.6666695)
        t22 = tl.fma(t19, tl.fma(t20, t21, negate32(t18)), t17 * -1.9046542e-09)
        t23 = tl.where(t4 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t4)
        t24 = tl.where((0.0 < t4) & (t4 < float("inf")), tl.fma(t17, 0.6931472, t18 + t22), tl.where(t4 == -1.0, float("-inf"), t23))
        t25 = tl.where(t15, t24, t25)
    t26 = tl.where(1.0 < t2, as_float32(tl.full((), 0x7fc00000, tl.int32)), 0.5 * t25)
    t27 = (as_int32(t26) & 0x7fffffff) | (t1 & -0x80000000)
    return as_float32(t27)


@triton.jit
def atanh_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
