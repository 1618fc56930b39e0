# Written by `opforge generate`, format 1. Do not edit.
# erfc(float32) -> float32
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_float32(as_int32(x0) | -0x80000000)
    t1 = tl.where(t0 < -10.3, -10.3, t0)
    t2 = negate32(t1)
    t3 = tl.fma(t1 * 1.442695, t2, 1.2583079e+07)
    t4 = t3 - 1.2583079e+07
    t5 = tl.fma(t4, -1.4286068e-06, tl.fma(t1, t2, t4 * -0.69314575))
    t6 = t5 * t5
    t7 = tl.fma(0.0013882524, t6, tl.fma(0.008366557, t5, 0.0416672))
    t8 = tl.fma(t7, t6, tl.fma(0.16666543, t5, 0.49999997))
    t9 = as_float32(as_uint32(t3) << 23)
    t10 = tl.fma(tl.fma(t6, t8, t5), t9, t9)
    t11 = tl.fma(tl.fma(5.131336e-13, t1, -3.5862851e-12), t1, 1.1446292e-11)
    t12 = tl.fma(tl.fma(t11, t1, -1.9375297e-11), t1, 1.5645067e-11)
    t13 = tl.fma(tl.fma(6.989527 - t1, t1, -22.79951), t1, 41.3237)
    t14 = tl.fma(tl.fma(t13, t1, -40.713676), t1, 17.201933)
    t15 = tl.div_rn(t12, t14)
    t16 = tl.where(x0 < 0.0, tl.fma(negate32(t10), t15, 2.0), t10 * t15)
    return t16


@triton.jit
def erfc_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
