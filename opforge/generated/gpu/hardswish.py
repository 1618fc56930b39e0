# Written by `opforge generate`, format 1. Do not edit.
# hardswish(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def element(x0):
    t0 = tl.where(x0 <= -3.0, as_float32(tl.full((), -0x80000000, tl.int32)), x0 * tl.div_rn(x0 + 3.0, 6.0))
    return tl.where(3.0 <= x0, x0, t0)


@triton.jit
def hardswish_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
