# Written by `opforge generate`, format 1. Do not edit.
# to_float8_backward(float32, float64 number, float8_e4m3fn) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float16(x):
    return x.to(tl.float16, bitcast=True)


@triton.jit
def element(x0, x1, x2):
    t0 = x1.to(tl.float32)
    t1 = tl.div_rn(x0, t0)
    t2 = x2.to(tl.uint16)
    t3 = t2 & 127
    t4 = tl.where(t3 == tl.full((), 127, tl.uint16), 32256, t3 << 7)
    t5 = as_float16(t4 | ((t2 & 128) << 8)).to(tl.float32)
    t6 = tl.where((-448.0 <= t1) & (t1 <= 448.0), t5 * 256.0, 0.0)
    return tl.div_rn(t6, t0)


@triton.jit
def to_float8_backward_kernel(p0, p1, p2, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x2 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x2 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
