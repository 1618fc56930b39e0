# Written by `opforge generate`, format 1. Do not edit.
# to_float8_backward(float32, float8_e4m3fn, float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float16(x):
    return x.to(tl.float16, bitcast=True)


@triton.jit
def element(x0, x1, x2):
    t0 = tl.div_rn(x0, x2)
    t1 = x1.to(tl.uint16)
    t2 = t1 & 127
    t3 = tl.where(t2 == tl.full((), 127, tl.uint16), 32256, t2 << 7)
    t4 = as_float16(t3 | ((t1 & 128) << 8)).to(tl.float32)
    t5 = tl.where((-448.0 <= t0) & (t0 <= 448.0), t4 * 256.0, 0.0)
    return tl.div_rn(t5, x2)


@triton.jit
def to_float8_backward_kernel(p0, p1, p2, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1, x2)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1, x2)
        tl.store(p2 + start + i, y0, inside)
