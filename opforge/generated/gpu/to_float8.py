# Written by `opforge generate`, format 1. Do not edit.
# to_float8(float32, float64 number) -> float8_e4m3fn
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = x1.to(tl.float32)
    t1 = tl.div_rn(x0, t0)
    t2 = tl.where(t1 < -448.0, -448.0, t1)
    t3 = tl.where(448.0 < t2, 448.0, t2)
    t4 = as_int32(t3)
    t5 = as_float32(t4 & 0x7fffffff)
    t6 = tl.where(t5 < 448.0, t5, 448.0)
    t7 = as_int32(t6)
    t8 = (((t7 + ((t7 >> 20) & 1)) + 0x7ffff) >> 20) - 960
    t9 = tl.where(t6 < 0.015625, as_int32(t6 + 16384.0) - 0x46800000, t8)
    t10 = tl.where(t3 != t3, 127, t9) | ((t4 >> 24) & 128)
    return t10.to(tl.uint8)


@triton.jit
def to_float8_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
