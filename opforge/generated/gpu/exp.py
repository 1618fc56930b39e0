# Written by `opforge generate`, format 1. Do not edit.
# exp(float32) -> float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_most(bound, x):
    if ON_NVIDIA:
        x = tl.minimum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound < x, bound, x)
    return x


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
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0):
    t0 = at_most(120.0, at_least(-120.0, x0))
    t1 = tl.fma(t0, 1.442695, 1.2583166e+07)
    t2 = t1 - 1.2583166e+07
    t3 = tl.fma(t2, 1.9046542e-09, tl.fma(t2, -0.6931472, t0))
    t4 = t3 * t3
    t5 = tl.fma(0.0013882524, t4, tl.fma(0.008366557, t3, 0.0416672))
    t6 = tl.fma(t5, t4, tl.fma(0.16666543, t3, 0.49999997))
    t7 = as_uint32(t1)
    t8 = t7 >> 1
    t9 = as_float32(t8 << 23)
    t10 = tl.fma(tl.fma(t4, t6, t3), t9, t9) * as_float32((t7 - t8) << 23)
    return t10


@triton.jit
def exp_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
