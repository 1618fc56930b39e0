# Written by `opforge generate`, format 1. Do not edit.
# xlog1py_backward(float32, float32, float32) -> float32, float32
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
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 == 0.0
    t2 = x1 + 1.0
    t3 = (as_int32(t2) - 0x3f400000) >> 23
    t4 = t3.to(tl.float32)
    t5 = as_float32(t0 - (t3 << 23))
    t6 = tl.fma(x1, t5, t5 - 1.0)
    t7 = moderate_division(t6, t6 + 2.0)
    t8 = t7 * t7
    t9 = tl.fma(tl.fma(0.30360553, t8, 0.39957827), t8, 0.6666695)
    t10 = tl.fma(t7, tl.fma(t8, t9, negate32(t6)), t4 * -1.9046542e-09)
    t11 = as_int32(tl.fma(t4, 0.6931472, t6 + t10)) & 0x7fffffff
    t12 = as_int32(x1)
    t13 = ~((-1.0 < x1) & (x1 < 1.2676506e+30))
    t23 = as_float32(t11 | (t12 & -0x80000000))
    if anywhere(t13):
        t14 = (t12 - 0x3f400000) >> 23
        t15 = t14.to(tl.float32)
        t16 = as_float32(t12 - (t14 << 23)) - 1.0
        t17 = moderate_division(t16, t16 + 2.0)
        t18 = t17 * t17
        t19 = tl.fma(tl.fma(0.30360553, t18, 0.39957827), t18, 0.6666695)
        t20 = tl.fma(t17, tl.fma(t18, t19, negate32(t16)), t15 * -1.9046542e-09)
        t21 = tl.where(x1 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x1)
        t22 = tl.where((0.0 < x1) & (x1 < float("inf")), tl.fma(t15, 0.6931472, t16 + t20), tl.where(x1 == -1.0, float("-inf"), t21))
        t23 = tl.where(t13, t22, t23)
    t24 = tl.where((x2 == 0.0) & (x1 == x1), 0.0, x2 * t23)
    t25 = tl.where(t1 & (t2 == 0.0), 0.0, tl.div_rn(x0, t2))
    return tl.where(t1 & (x1 <= -1.0), 0.0, t24), x2 * t25


@triton.jit
def xlog1py_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
