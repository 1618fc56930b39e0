# Written by `opforge generate`, format 1. Do not edit.
# frexp(float32) -> float32, int32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = (0.0 < t0) & (t0 < float("inf"))
    t2 = t0 < 1.1754943508222875e-38
    t3 = as_int32(tl.where(t2, x0 * 8.388608e+06, x0))
    t4 = tl.where(t1, as_float32((t3 & -0x7f800001) | 0x3f000000), x0)
    t5 = ((t3 & 0x7f800000) >> 23) - 126
    return t4, tl.where(t1, tl.where(t2, t5 - 23, t5), 0)


@triton.jit
def frexp_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0, y1 = element(x0)
        tl.store(p1 + start + i, y0)
        tl.store(p2 + start + i, y1)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0, y1 = element(x0)
        tl.store(p1 + start + i, y0, inside)
        tl.store(p2 + start + i, y1, inside)
