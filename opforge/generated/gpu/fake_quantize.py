# Written by `opforge generate`, format 1. Do not edit.
# fake_quantize(float32, float32, int64 number, int64 number, int64 number) -> float32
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
    t0 = (x3 - x2).to(tl.float32)
    t1 = (x4 - x2).to(tl.float32)
    t2 = as_int32(tl.div_rn(x0, x1))
    t3 = as_float32(t2 & 0x7fffffff)
    t4 = tl.where(t3 < 8.388608e+06, (t3 + 8.388608e+06) - 8.388608e+06, t3)
    t5 = as_float32(as_int32(t4) | (t2 & -0x80000000))
    t6 = as_int32(tl.where(t0 < t5, t5, t0))
    t7 = as_int32(tl.where(t5 < t0, t0, t5))
    t8 = ((t6 | t7) & 0x7fffffff) | ((t6 & t7) & -0x80000000)
    t9 = as_float32(t8)
    t10 = as_int32(tl.where(t9 < t1, t9, t1)) | as_int32(tl.where(t1 < t9, t1, t9))
    return as_float32(t10) * x1


@triton.jit
def fake_quantize_kernel(p0, p1, p2, x2, x3, x4, n, BLOCK: tl.constexpr):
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
    y0 = element(x0, x1, x2, x3, x4)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
