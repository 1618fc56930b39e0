# Written by `opforge generate`, format 1. Do not edit.
# adamw_step_(float32, float32, float32, float32, float32 number, float32 number, float32 number, float32 number, float32 number, float32 number, float32 number) -> float32, float32, float32
import triton
import triton.language as tl


@triton.jit
def element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10):
    t0 = x2 + (x6 * (x1 - x2))
    t1 = (x3 * x7) + ((x8 * x1) * x1)
    t2 = (x0 * x4) - tl.div_rn(x5 * t0, (tl.sqrt_rn(t1) * x9) + x10)
    return t2, t0, t1


@triton.jit
def adamw_step__kernel(p0, p1, p2, p3, p4, p5, p6, x4, x5, x6, x7, x8, x9, x10, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        x3 = tl.load(p3 + start + i)
        y0, y1, y2 = element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10)
        tl.store(p4 + start + i, y0)
        tl.store(p5 + start + i, y1)
        tl.store(p6 + start + i, y2)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        x3 = tl.load(p3 + start + i, inside)
        y0, y1, y2 = element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10)
        tl.store(p4 + start + i, y0, inside)
        tl.store(p5 + start + i, y1, inside)
        tl.store(p6 + start + i, y2, inside)
