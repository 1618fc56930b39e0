# Written by `opforge generate`, format 1. Do not edit.
# logaddexp2_backward(float32, float32, float32) -> float32, float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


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
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0, x1, x2):
    t0 = as_float32(as_int32(x0) & 0x7fffffff) == float("inf")
    t1 = tl.where((x0 == x1) & t0, 0.0, x0 - x1) * 0.6931472
    t2 = at_least(-112.0, as_float32(as_int32(t1) | -0x80000000))
    t3 = tl.fma(t2, 1.442695, 1.2583079e+07)
    t4 = t3 - 1.2583079e+07
    t5 = tl.fma(t4, 1.9046542e-09, tl.fma(t4, -0.6931472, t2))
    t6 = t5 * t5
    t7 = tl.fma(0.0013882524, t6, tl.fma(0.008366557, t5, 0.0416672))
    t8 = tl.fma(t7, t6, tl.fma(0.16666543, t5, 0.49999997))
    t9 = tl.fma(t6, t8, t5)
    t10 = as_float32(as_uint32(t3) << 23)
    t11 = tl.fma(t9, t10, t10)
    t12 = tl.fma(t9, t10, t10 + 1.0995116e+12)
    t13 = moderate_division(tl.where(0.0 < t1, 1.0995116e+12, t11), t12)
    t14 = moderate_division(tl.where(0.0 < negate32(t1), 1.0995116e+12, t11), t12)
    return x2 * t13, x2 * t14


@triton.jit
def logaddexp2_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
