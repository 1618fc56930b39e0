# Written by `opforge generate`, format 1. Do not edit.
# softcap(float32, float64 number) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = x1.to(tl.float32)
    t1 = as_int32(tl.div_rn(x0, t0))
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = t2 * t2
    t4 = t3 * t3
    t5 = tl.fma(-0.005717064, t4, tl.fma(0.020650605, t3, -0.053743504))
    t6 = tl.fma(t5, t4, tl.fma(0.13331491, t3, -0.33333284))
    t7 = t2 + t2
    t8 = tl.where(40.0 < t7, 40.0, t7)
    t9 = tl.fma(t8, 1.442695, 1.2583039e+07)
    t10 = tl.fma(t9 - 1.2583039e+07, -0.6931472, t8)
    t11 = t10 * t10
    t12 = tl.fma(0.0013882524, t11, tl.fma(0.008366557, t10, 0.0416672))
    t13 = tl.fma(t12, t11, tl.fma(0.16666543, t10, 0.49999997))
    t14 = as_float32(as_uint32(t9) << 23)
    t15 = tl.div_rn(2.0, tl.fma(tl.fma(t11, t13, t10), t14, t14 + 1.0))
    t16 = tl.where(t2 < 0.625, tl.fma(t2 * t3, t6, t2), 1.0 - t15)
    t17 = t0 * as_float32(as_int32(t16) | (t1 & -0x80000000))
    return t17


@triton.jit
def softcap_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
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
