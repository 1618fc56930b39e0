# Written by `opforge generate`, format 1. Do not edit.
# masked_fill(float32, bool, float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1, x2):
    return tl.where(x1 != tl.full((), 0, tl.uint8), x2, x0)


@triton.jit
def masked_fill_kernel(p0, p1, p2, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1, x2)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1, x2)
        tl.store(p2 + start + i, y0, inside)
