# Written by `opforge generate`, format 1. Do not edit.
# atan2(float32, float32) -> float32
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
    t0 = as_int32(tl.full((), 1.0, tl.float32)) & 0x7fffffff
    t1 = as_int32(x1)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = as_int32(x0)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = t2 < t4
    t6 = as_float32(t0 | (t1 & -0x80000000))
    t7 = tl.where(t5, 1.0, 1.0 - t6)
    t8 = t7 * 1.5707964
    t9 = (t4 == t2) & ((t4 == 0.0) | (t4 == float("inf")))
    t10 = tl.where(t2 == float("inf"), tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
    t11 = tl.div_rn(tl.where(t5, t2, t4), tl.where(t5, t4, t2))
    t12 = tl.where(t9, t10, t11)
    t13 = t12 * tl.where(t5, negate32(t6), t6)
    t14 = t8 + t13
    t15 = t12 * t12
    t16 = tl.fma(tl.fma(-0.0018271798, t15, 0.011064302), t15, -0.03145547)
    t17 = tl.fma(tl.fma(t16, t15, 0.058234356), t15, -0.08419451)
    t18 = tl.fma(tl.fma(t17, t15, 0.10957575), t15, -0.14265245)
    t19 = tl.fma(tl.fma(t18, t15, 0.19998638), t15, -0.33333302)
    t20 = tl.fma(t7, -4.371139e-08, (t13 - (t14 - t8)) + ((t13 * t15) * t19))
    t21 = (as_int32(t14 + t20) & 0x7fffffff) | (t3 & -0x80000000)
    return as_float32(t21)


@triton.jit
def atan2_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
