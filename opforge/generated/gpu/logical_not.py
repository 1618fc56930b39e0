# Written by `opforge generate`, format 1. Do not edit.
# logical_not(float32) -> bool
import triton
import triton.language as tl


@triton.jit
def element(x0):
    t0 = tl.where(~(x0 != 0.0), tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return t0


@triton.jit
def logical_not_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
