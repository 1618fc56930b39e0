# Written by `opforge generate`, format 1. Do not edit.
# fmax(float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = tl.where(x1 != x1, x0, x1)
    t1 = tl.where(x0 != x0, x1, x0)
    t2 = as_int32(tl.where(t0 < t1, t1, t0))
    t3 = as_int32(tl.where(t1 < t0, t0, t1))
    t4 = ((t2 | t3) & 0x7fffffff) | ((t2 & t3) & -0x80000000)
    return as_float32(t4)


@triton.jit
def fmax_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
