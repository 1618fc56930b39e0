# Written by `opforge generate`, format 1. Do not edit.
# fma(float32, float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1, x2):
    return tl.fma(x0, x1, x2)


@triton.jit
def fma_kernel(p0, p1, p2, p3, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        y0 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        y0 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0, inside)
