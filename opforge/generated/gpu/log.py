# Written by `opforge generate`, format 1. Do not edit.
# log(float32) -> float32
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
    t0 = as_int32(x0)
    t1 = (t0 - 0x3f400000) >> 23
    t2 = t1.to(tl.float32)
    t3 = as_float32(t0 - (t1 << 23)) - 1.0
    t4 = moderate_division(t3, t3 + 2.0)
    t5 = t4 * t4
    t6 = tl.fma(tl.fma(0.30360553, t5, 0.39957827), t5, 0.6666695)
    t7 = tl.fma(t4, tl.fma(t5, t6, negate32(t3)), t2 * -1.9046542e-09)
    t8 = (t0 + 0x800000) < 0x1000000
    t19 = tl.fma(t2, 0.6931472, t3 + t7)
    if anywhere(t8):
        t9 = as_int32(x0 * 1.1529215e+18)
        t10 = (t9 - 0x3f400000) >> 23
        t11 = t10.to(tl.float32) - 60.0
        t12 = as_float32(t9 - (t10 << 23)) - 1.0
        t13 = moderate_division(t12, t12 + 2.0)
        t14 = t13 * t13
        t15 = tl.fma(tl.fma(0.30360553, t14, 0.39957827), t14, 0.6666695)
        t16 = tl.fma(t13, tl.fma(t14, t15, negate32(t12)), t11 * -1.9046542e-09)
        t17 = tl.where(x0 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t18 = tl.where((0.0 < x0) & (x0 < 1.1754943508222875e-38), tl.fma(t11, 0.6931472, t12 + t16), tl.where(x0 == 0.0, float("-inf"), t17))
        t19 = tl.where(t8, t18, t19)
    return t19


@triton.jit
def log_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
