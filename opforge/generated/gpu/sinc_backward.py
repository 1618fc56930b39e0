# Written by `opforge generate`, format 1. Do not edit.
# sinc_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = x0 * x0
    t3 = tl.fma(tl.fma(0.0017811455, t2, -0.023460811), t2, 0.20918278)
    t4 = tl.fma(tl.fma(tl.fma(t3, t2, -1.144511), t2, 3.2469697), t2, -3.289868)
    t5 = tl.fma(tl.floor(t1 * 0.5), -2.0, t1)
    t6 = tl.fma(t5, 2.0, 1.2582912e+07)
    t7 = as_int32(t6)
    t8 = (t7 & 1) != 0
    t9 = tl.fma(t6 - 1.2582912e+07, -0.5, t5)
    t10 = t9 * 3.1415927
    t11 = tl.fma(t9, -8.742278e-08, tl.fma(t9, 3.1415927, negate32(t10)))
    t12 = tl.fma(t10, t10, t10 * (t11 + t11))
    t13 = tl.fma(tl.fma(-0.0001950524, t12, 0.00833209), t12, -0.16666654)
    t14 = tl.fma(t10 * t12, t13, tl.fma(t11 * t12, -0.125, t11))
    t15 = t10 + t14
    t16 = tl.fma(tl.fma(2.4424922e-05, t12, -0.0013887251), t12, 0.041666646)
    t17 = tl.fma(t12, tl.fma(t16, t12, -0.5), 1.0)
    t18 = as_int32(tl.where(t8, t15, t17)) ^ (((t7 + 1) << 30) & -0x80000000)
    t19 = tl.fma(tl.fma(0.026147848, t2, -0.19075182), t2, 0.8117424)
    t20 = as_float32(as_int32(tl.floor(t1)) | (t0 & -0x80000000))
    t21 = as_int32(tl.where(t8, t17, t15)) ^ (((t7 << 30) ^ t0) & -0x80000000)
    t22 = tl.div_rn(tl.div_rn(as_float32(t21), 3.1415927), x0)
    t23 = tl.where(t1 < 0.25, tl.fma(tl.fma(t19, t2, -1.644934), t2, 1.0), tl.where(t20 == x0, 0.0, t22))
    t24 = tl.where(t1 < 0.5, x0 * t4, tl.div_rn(as_float32(t18) - t23, x0))
    return x1 * t24


@triton.jit
def sinc_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0, inside)
