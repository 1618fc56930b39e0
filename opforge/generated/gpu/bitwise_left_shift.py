# Written by `opforge generate`, format 1. Do not edit.
# bitwise_left_shift(int32, int32) -> int32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1):
    t0 = tl.where((0 <= x1) & (x1 < 32), x0, 0) << (x1 & 31)
    return t0


@triton.jit
def bitwise_left_shift_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
