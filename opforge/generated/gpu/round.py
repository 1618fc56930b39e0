# Written by `opforge generate`, format 1. Do not edit.
# round(float32) -> float32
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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = tl.where(t1 < 8.388608e+06, (t1 + 8.388608e+06) - 8.388608e+06, t1)
    return as_float32(as_int32(t2) | (t0 & -0x80000000))


@triton.jit
def round_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
