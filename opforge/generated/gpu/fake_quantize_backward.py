# Written by `opforge generate`, format 1. Do not edit.
# fake_quantize_backward(float32, float32, int64 number, int64 number, int64 number, float32) -> float32, float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3, x4, x5):
    t0 = (x3 - x2).to(tl.float32)
    t1 = (x4 - x2).to(tl.float32)
    t2 = tl.div_rn(x0, x1)
    t3 = as_int32(t2)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = tl.where(t4 < 8.388608e+06, (t4 + 8.388608e+06) - 8.388608e+06, t4)
    t6 = as_float32(as_int32(t5) | (t3 & -0x80000000))
    t7 = as_int32(tl.where(t0 < t6, t6, t0))
    t8 = as_int32(tl.where(t6 < t0, t0, t6))
    t9 = ((t7 | t8) & 0x7fffffff) | ((t7 & t8) & -0x80000000)
    t10 = as_float32(t9)
    t11 = as_int32(tl.where(t10 < t1, t10, t1)) | as_int32(tl.where(t1 < t10, t1, t10))
    t12 = as_float32(t11)
    t13 = t6 == t12
    return tl.where(t13, x5, 0.0), x5 * tl.where(t13, t12 - t2, t12)


@triton.jit
def fake_quantize_backward_kernel(p0, p1, p2, p3, p4, x2, x3, x4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x5 = tl.load(p2 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x5 = tl.load(p2 + start + i, inside)
    y0, y1 = element(x0, x1, x2, x3, x4, x5)
    if left == BLOCK:
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
