# Written by `opforge generate`, format 1. Do not edit.
# fill(float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0):
    return x0


@triton.jit
def fill_kernel(p0, x0, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p0 + start + i, y0)
    else:
        tl.store(p0 + start + i, y0, inside)
