# Written by `opforge generate`, format 1. Do not edit.
# isclose(float32, float32, float64 number, float64 number) -> bool
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3):
    t0 = x2.to(tl.float32)
    t1 = x3.to(tl.float32)
    t2 = as_float32(as_int32(x0 - x1) & 0x7fffffff)
    t3 = t1 + as_float32(as_int32(t0 * x1) & 0x7fffffff)
    t4 = (x0 == x1) | ((t2 < float("inf")) & (t2 <= t3))
    t5 = tl.where(t4, tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return t5


@triton.jit
def isclose_kernel(p0, p1, p2, x2, x3, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1, x2, x3)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
