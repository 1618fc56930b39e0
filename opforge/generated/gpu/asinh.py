# Written by `opforge generate`, format 1. Do not edit.
# asinh(float32) -> float32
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
    t3 = 3.3554432e+07 < t2
    t4 = tl.div_rn(t2, 1.0 + tl.sqrt_rn(tl.fma(t2, t2, 1.0)))
    t5 = tl.where(t3, t2, tl.fma(t2, t4, t2))
    t6 = (as_int32(t5 + 1.0) - 0x3f400000) >> 23
    t7 = t6.to(tl.float32)
    t8 = as_float32(t0 - (t6 << 23))
    t9 = tl.fma(t5, t8, t8 - 1.0)
    t10 = moderate_division(t9, t9 + 2.0)
    t11 = t10 * t10
    t12 = tl.fma(tl.fma(0.30360553, t11, 0.39957827), t11, 0.6666695)
    t13 = tl.fma(t10, tl.fma(t11, t12, negate32(t9)), t7 * -1.9046542e-09)
    t14 = as_int32(tl.fma(t7, 0.6931472, t9 + t13)) & 0x7fffffff
    t15 = as_int32(t5)
    t16 = ~((-1.0 < t5) & (t5 < 1.2676506e+30))
    t26 = as_float32(t14 | (t15 & -0x80000000))
    if anywhere(t16):
        t17 = (t15 - 0x3f400000) >> 23
        t18 = t17.to(tl.float32)
        t19 = as_float32(t15 - (t17 << 23)) - 1.0
        t20 = moderate_division(t19, t19 + 2.0)
        t21 = t20 * t20
        t22 = tl.fma(tl.fma(0.30360553, t21, 0.39957827), t21, 0.6666695)
        t23 = tl.fma(t20, tl.fma(t21, t22, negate32(t19)), t18 * -1.9046542e-09)
        t24 = tl.where(t5 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t5)
        t25 = tl.where((0.0 < t5) & (t5 < float("inf")), tl.fma(t18, 0.6931472, t19 + t23), tl.where(t5 == -1.0, float("-inf"), t24))
        t26 = tl.where(t16, t25, t26)
    t27 = as_int32(tl.where(t3, t26 + 0.6931472, t26)) & 0x7fffffff
    return as_float32(t27 | (t1 & -0x80000000))


@triton.jit
def asinh_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
