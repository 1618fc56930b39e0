# Written by `opforge generate`, format 1. Do not edit.
# xlogy_backward(float32, float32, float32) -> float32, float32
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
def element(x0, x1, x2):
    t0 = x0 == 0.0
    t1 = as_int32(x1)
    t2 = (t1 - 0x3f400000) >> 23
    t3 = t2.to(tl.float32)
    t4 = as_float32(t1 - (t2 << 23)) - 1.0
    t5 = moderate_division(t4, t4 + 2.0)
    t6 = t5 * t5
    t7 = tl.fma(tl.fma(0.30360553, t6, 0.39957827), t6, 0.6666695)
    t8 = tl.fma(t5, tl.fma(t6, t7, negate32(t4)), t3 * -1.9046542e-09)
    t9 = (t1 + 0x800000) < 0x1000000
    t21 = tl.fma(t3, 0.6931472, t4 + t8)
    if anywhere(t9):
        t10 = as_int32(x1 * 1.1529215e+18)
        t11 = (t10 - 0x3f400000) >> 23
        t12 = t11.to(tl.float32) - 60.0
        t13 = as_float32(t10 - (t11 << 23)) - 1.0
        t14 = moderate_division(t13, t13 + 2.0)
        t15 = t14 * t14
        t16 = tl.fma(tl.fma(0.30360553, t15, 0.39957827), t15, 0.6666695)
        t17 = tl.fma(t14, tl.fma(t15, t16, negate32(t13)), t12 * -1.9046542e-09)
        t18 = x1 == 0.0
        t19 = tl.where(x1 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x1)
        t20 = tl.where((0.0 < x1) & (x1 < 1.1754943508222875e-38), tl.fma(t12, 0.6931472, t13 + t17), tl.where(t18, float("-inf"), t19))
        t21 = tl.where(t9, t20, t21)
    t22 = tl.where((x2 == 0.0) & (x1 == x1), 0.0, x2 * t21)
    t23 = x1 == 0.0
    t24 = x2 * tl.where(t0 & t23, 0.0, tl.div_rn(x0, x1))
    return tl.where(t0 & (x1 <= 0.0), 0.0, t22), t24


@triton.jit
def xlogy_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
