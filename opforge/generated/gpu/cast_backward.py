# Written by `opforge generate`, format 1. Do not edit.
# cast_backward(bfloat16) -> float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def from_bfloat16(x):
    if ON_NVIDIA:
        y = x.to(tl.bfloat16, bitcast=True).to(tl.float32)
    else:
        y = (x.to(tl.uint32) << 16).to(tl.float32, bitcast=True)
    return y


@triton.jit
def element(x0):
    return from_bfloat16(x0)


@triton.jit
def cast_backward_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
