# Written by `opforge generate`, format 1. Do not edit.
# sum(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def element(x0):
    return x0


@triton.jit
def finish0(x0, x1):
    return (x0 / x1).to(tl.float32)


@triton.jit
def sum_kernel(p0, p1, n, divisor, BLOCK: tl.constexpr, SPLIT: tl.constexpr):
    i = tl.arange(0, BLOCK)
    total0 = tl.full([BLOCK], 0, tl.float64)
    for step in range(tl.program_id(0), (n + BLOCK - 1) // BLOCK, tl.num_programs(0)):
        start = tl.full((), step, tl.int64) * BLOCK
        left = tl.minimum(n - start, BLOCK).to(tl.int32)
        inside = i < left
        if left == BLOCK:
            x0 = tl.load(p0 + start + i)
        else:
            x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0)
        total0 += tl.where(inside, y0, 0).to(tl.float64)
    total0 = tl.sum(total0, 0, keep_dims=True)
    if SPLIT:
        tl.store(p1 + tl.program_id(0) + tl.arange(0, 1), total0)
    else:
        y0 = finish0(total0, divisor)
        tl.store(p1 + tl.arange(0, 1), y0)
