# Written by `opforge generate`, format 1. Do not edit.
# threshold(float32, int64 number, int64 number) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1, x2):
    t0 = x1.to(tl.float32)
    t1 = x2.to(tl.float32)
    return tl.where(x0 <= t0, t1, x0)


@triton.jit
def threshold_kernel(p0, p1, x1, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
