# Written by `opforge generate`, format 1. Do not edit.
# isreal() -> bool
import triton
import triton.language as tl


@triton.jit
def element():
    return tl.full((), 1, tl.uint8)


@triton.jit
def isreal_kernel(p0, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    y0 = element()
    if left == BLOCK:
        tl.store(p0 + start + i, y0)
    else:
        tl.store(p0 + start + i, y0, inside)
