# Written by `opforge generate`, format 1. Do not edit.
# ndtr_backward(float32, float32) -> float32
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
    t0 = at_least(-14.7, as_float32(as_int32(x0) | -0x80000000))
    t1 = t0 * -0.5
    t2 = tl.fma(t0 * 1.442695, t1, 1.2583079e+07)
    t3 = t2 - 1.2583079e+07
    t4 = tl.fma(t3, -1.4286068e-06, tl.fma(t0, t1, t3 * -0.69314575))
    t5 = t4 * t4
    t6 = tl.fma(0.0013882524, t5, tl.fma(0.008366557, t4, 0.0416672))
    t7 = tl.fma(t6, t5, tl.fma(0.16666543, t4, 0.49999997))
    t8 = as_float32(as_uint32(t2) << 23)
    t9 = tl.fma(tl.fma(t5, t7, t4), t8, t8) * 3.628359e-13
    return x1 * t9


@triton.jit
def ndtr_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
