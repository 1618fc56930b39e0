# Written by `opforge generate`, format 1. Do not edit.
# softsign(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0):
    t0 = tl.where(x0 < -1.1529215e+18, -1.1529215e+18, x0)
    t1 = tl.where(1.1529215e+18 < t0, 1.1529215e+18, t0)
    t2 = tl.div_rn(t1, as_float32(as_int32(t1) & 0x7fffffff) + 1.0)
    return t2


@triton.jit
def softsign_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
