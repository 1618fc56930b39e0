# Written by `opforge generate`, format 1. Do not edit.
# adamw_step__backward(float32, float32, float32, float32, float32, float32, float32 number, float32 number, float32 number, float32 number, float32 number, float32 number, float32 number) -> float32, float32, float32, float32
import triton
import triton.language as tl


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12):
    t0 = x10 * x0
    t1 = tl.sqrt_rn((x2 * x9) + (t0 * x0))
    t2 = (t1 * x11) + x12
    t3 = tl.div_rn(tl.div_rn(x7 * (x1 + (x8 * (x0 - x1))), t2), t2)
    t4 = x5 + tl.div_rn((x3 * t3) * x11, 2.0 * t1)
    t5 = x4 + (tl.div_rn(negate32(x3), t2) * x7)
    t6 = t5 * x8
    return x3 * x6, ((t4 * t0) + ((t4 * x0) * x10)) + t6, t5 + negate32(t6), t4 * x9


@triton.jit
def adamw_step__backward_kernel(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, x6, x7, x8, x9, x10, x11, x12, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        x3 = tl.load(p3 + start + i)
        x4 = tl.load(p4 + start + i)
        x5 = tl.load(p5 + start + i)
        y0, y1, y2, y3 = element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12)
        tl.store(p6 + start + i, y0)
        tl.store(p7 + start + i, y1)
        tl.store(p8 + start + i, y2)
        tl.store(p9 + start + i, y3)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        x3 = tl.load(p3 + start + i, inside)
        x4 = tl.load(p4 + start + i, inside)
        x5 = tl.load(p5 + start + i, inside)
        y0, y1, y2, y3 = element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12)
        tl.store(p6 + start + i, y0, inside)
        tl.store(p7 + start + i, y1, inside)
        tl.store(p8 + start + i, y2, inside)
        tl.store(p9 + start + i, y3, inside)
