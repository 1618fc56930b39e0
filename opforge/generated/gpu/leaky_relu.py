# Written by `opforge generate`, format 1. Do not edit.
# leaky_relu(float32, float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1):
    return tl.where(0.0 < x0, x0, x0 * x1)


@triton.jit
def leaky_relu_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0, inside)
