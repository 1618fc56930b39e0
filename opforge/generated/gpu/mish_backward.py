# Written by `opforge generate`, format 1. Do not edit.
# mish_backward(float32, float32) -> float32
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
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = 0.0 < x0
    t1 = at_least(-112.0, as_float32(as_int32(x0) | -0x80000000))
    t2 = tl.fma(t1, 1.442695, 1.2583079e+07)
    t3 = t2 - 1.2583079e+07
    t4 = tl.fma(t3, 1.9046542e-09, tl.fma(t3, -0.6931472, t1))
    t5 = t4 * t4
    t6 = tl.fma(0.0013882524, t5, tl.fma(0.008366557, t4, 0.0416672))
    t7 = tl.fma(t6, t5, tl.fma(0.16666543, t4, 0.49999997))
    t8 = as_float32(as_uint32(t2) << 23)
    t9 = tl.fma(tl.fma(t5, t7, t4), t8, t8)
    t10 = t9 * 9.094947e-13
    t11 = tl.where(t0, t10 + t10, t10 + 2.0)
    t12 = (t1 * tl.fma(t10, 4.0, 4.0)) * tl.where(t0, t10, 1.0)
    t13 = tl.where(t0, tl.fma(t11, t10 + 1.0, 1.0), tl.fma(t11, t10, 2.0))
    t14 = tl.div_rn(t9 * (t11 + tl.div_rn(t12, t13)), t13 * 1.0995116e+12)
    return x1 * tl.where(t0, 1.0 - t14, t14)


@triton.jit
def mish_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0, inside)
