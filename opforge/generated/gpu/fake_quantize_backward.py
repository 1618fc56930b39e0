# Written by `opforge generate`, format 1. Do not edit.
# fake_quantize_backward(float32, float32, float32, float32 number, float32 number) -> float32, float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3, x4):
    t0 = tl.div_rn(x0, x1)
    t1 = as_int32(t0)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = tl.where(t2 < 8.388608e+06, (t2 + 8.388608e+06) - 8.388608e+06, t2)
    t4 = as_float32(as_int32(t3) | (t1 & -0x80000000))
    t5 = as_int32(tl.where(x3 < t4, t4, x3))
    t6 = as_int32(tl.where(t4 < x3, x3, t4))
    t7 = ((t5 | t6) & 0x7fffffff) | ((t5 & t6) & -0x80000000)
    t8 = as_float32(t7)
    t9 = as_int32(tl.where(t8 < x4, t8, x4)) | as_int32(tl.where(x4 < t8, x4, t8))
    t10 = as_float32(t9)
    t11 = t4 == t10
    return tl.where(t11, x2, 0.0), x2 * tl.where(t11, t10 - t0, t10)


@triton.jit
def fake_quantize_backward_kernel(p0, p1, p2, p3, p4, x3, x4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        y0, y1 = element(x0, x1, x2, x3, x4)
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        y0, y1 = element(x0, x1, x2, x3, x4)
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
