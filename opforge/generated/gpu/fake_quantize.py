# Written by `opforge generate`, format 1. Do not edit.
# fake_quantize(float32, float32, float32 number, float32 number) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3):
    t0 = as_int32(tl.div_rn(x0, x1))
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = tl.where(t1 < 8.388608e+06, (t1 + 8.388608e+06) - 8.388608e+06, t1)
    t3 = as_float32(as_int32(t2) | (t0 & -0x80000000))
    t4 = as_int32(tl.where(x2 < t3, t3, x2))
    t5 = as_int32(tl.where(t3 < x2, x2, t3))
    t6 = ((t4 | t5) & 0x7fffffff) | ((t4 & t5) & -0x80000000)
    t7 = as_float32(t6)
    t8 = as_int32(tl.where(t7 < x3, t7, x3)) | as_int32(tl.where(x3 < t7, x3, t7))
    return as_float32(t8) * x1


@triton.jit
def fake_quantize_kernel(p0, p1, p2, x2, x3, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1, x2, x3)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1, x2, x3)
        tl.store(p2 + start + i, y0, inside)
