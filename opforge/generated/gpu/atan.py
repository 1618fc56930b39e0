# Written by `opforge generate`, format 1. Do not edit.
# atan(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = 1.0 < t1
    t3 = tl.where(t2, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
    t4 = t3 * 1.5707964
    t5 = tl.where(t2, tl.div_rn(1.0, t1), t1)
    t6 = tl.where(t2, tl.full((), -1.0, tl.float32), tl.full((), 1.0, tl.float32))
    t7 = t5 * t6
    t8 = t4 + t7
    t9 = t5 * t5
    t10 = tl.fma(tl.fma(-0.0018271798, t9, 0.011064302), t9, -0.03145547)
    t11 = tl.fma(tl.fma(t10, t9, 0.058234356), t9, -0.08419451)
    t12 = tl.fma(tl.fma(t11, t9, 0.10957575), t9, -0.14265245)
    t13 = tl.fma(tl.fma(t12, t9, 0.19998638), t9, -0.33333302)
    t14 = tl.fma(t3, -4.371139e-08, (t7 - (t8 - t4)) + ((t7 * t9) * t13))
    t15 = (as_int32(t8 + t14) & 0x7fffffff) | (t0 & -0x80000000)
    return as_float32(t15)


@triton.jit
def atan_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0)
        tl.store(p1 + start + i, y0, inside)
