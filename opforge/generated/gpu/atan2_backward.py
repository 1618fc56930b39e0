# Written by `opforge generate`, format 1. Do not edit.
# atan2_backward(float32, float32, float32) -> float32, float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0, x1, x2):
    t0 = as_float32(as_int32(x1) & 0x7fffffff)
    t1 = as_float32(as_int32(x0) & 0x7fffffff)
    t2 = tl.where(t0 < t1, t1, t0)
    t3 = tl.where(t2 < 9.094947e-13, tl.full((), 1.2676506e+30, tl.float32), tl.full((), 1.0, tl.float32))
    t4 = tl.where(1.0995116e+12 < t2, 8.271806e-25, t3)
    t5 = x0 * t4
    t6 = x1 * t4
    t7 = tl.fma(t5, t5, t6 * t6)
    t8 = t7 == 0.0
    t9 = tl.where(t8, 0.0, x2 * (tl.div_rn(negate32(t5), t7) * t4))
    return tl.where(t8, 0.0, x2 * (tl.div_rn(t6, t7) * t4)), t9


@triton.jit
def atan2_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
