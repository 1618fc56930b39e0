# Written by `opforge generate`, format 1. Do not edit.
# hardtanh(float32, float32 number, float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1, x2):
    t0 = tl.where(x1 <= x0, x1, tl.where(x0 <= x2, x2, x0))
    return t0


@triton.jit
def hardtanh_kernel(p0, p1, x1, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0, x1, x2)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0, x1, x2)
        tl.store(p1 + start + i, y0, inside)
