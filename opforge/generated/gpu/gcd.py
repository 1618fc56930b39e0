# Written by `opforge generate`, format 1. Do not edit.
# gcd(int32, int32) -> int32
import triton
import triton.language as tl


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def common_divisor(x, y):
    a, b = x | y & 0, y | x & 0  # each in the shape of both
    while anywhere(b != 0):
        rest = a % tl.where(b == 0, 1, b)
        a = tl.where(b == 0, a, b)
        b = rest
    return a


@triton.jit
def element(x0, x1):
    t0 = common_divisor(tl.where(x0 < 0, -x0, x0).to(tl.uint32), tl.where(x1 < 0, -x1, x1).to(tl.uint32))
    return t0.to(tl.int32)


@triton.jit
def gcd_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
