# Written by `opforge generate`, format 1. Do not edit.
# sign(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0):
    t0 = tl.where(x0 < 0.0, tl.full((), -1.0, tl.float32), tl.full((), 0.0, tl.float32))
    return tl.where(0.0 < x0, 1.0, t0)


@triton.jit
def sign_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
