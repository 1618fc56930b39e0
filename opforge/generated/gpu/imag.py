# Written by `opforge generate`, format 1. Do not edit.
# imag() -> float32
import triton
import triton.language as tl


@triton.jit
def element():
    return tl.full((), 0.0, tl.float32)


@triton.jit
def imag_kernel(p0, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    y0 = element()
    if left == BLOCK:
        tl.store(p0 + start + i, y0)
    else:
        tl.store(p0 + start + i, y0, inside)
