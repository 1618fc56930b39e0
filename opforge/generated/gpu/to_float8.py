# Written by `opforge generate`, format 1. Do not edit.
# to_float8(float32, float32 number) -> float8_e4m3fn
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
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = at_most(448.0, at_least(-448.0, tl.div_rn(x0, x1)))
    t1 = as_int32(t0)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = tl.where(t2 < 448.0, t2, 448.0)
    t4 = as_int32(t3)
    t5 = (((t4 + ((t4 >> 20) & 1)) + 0x7ffff) >> 20) - 960
    t6 = tl.where(t3 < 0.015625, as_int32(t3 + 16384.0) - 0x46800000, t5)
    t7 = tl.where(t0 != t0, 127, t6) | ((t1 >> 24) & 128)
    return t7.to(tl.uint8)


@triton.jit
def to_float8_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0, inside)
