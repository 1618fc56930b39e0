# Written by `opforge generate`, format 1. Do not edit.
# hypot_backward(float32, float32, float32) -> float32, float32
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
def element(x0, x1, x2):
    t0 = as_float32(as_int32(x1) & 0x7fffffff)
    t1 = as_float32(as_int32(x0) & 0x7fffffff)
    t2 = tl.where(t0 < t1, t1, t0)
    t3 = tl.where(t2 < 1.1754943508222875e-38, tl.full((), 8.388608e+06, tl.float32), tl.full((), 1.0, tl.float32))
    t4 = tl.where(1.7014117e+38 < t2, 0.5, t3)
    t5 = x0 * t4
    t6 = as_float32(as_int32(t5) & 0x7fffffff)
    t7 = x1 * t4
    t8 = as_float32(as_int32(t7) & 0x7fffffff)
    t9 = t8 < t6
    t10 = tl.where(t9, t6, t8)
    t11 = 1.0995116e+12 < t10
    t12 = t10 < 9.094947e-13
    t13 = tl.where(t12, tl.full((), 1.2676506e+30, tl.float32), tl.full((), 1.0, tl.float32))
    t14 = tl.where(t11, 8.271806e-25, t13)
    t15 = t10 * t14
    t16 = tl.where(t9, t8, t6) * t14
    t17 = tl.sqrt_rn(tl.fma(t15, t15, t16 * t16))
    t18 = t17 * t17
    t19 = t15 * t15
    t20 = tl.fma(t17, t17, negate32(t18)) - tl.fma(t15, t15, negate32(t19))
    t21 = tl.div_rn(tl.fma(negate32(t16), t16, t18 - t19) + t20, t17 + t17)
    t22 = tl.where(t12, tl.full((), 7.888609e-31, tl.float32), tl.full((), 1.0, tl.float32))
    t23 = tl.where(0.0 < t17, t17 - t21, t17) * tl.where(t11, 1.2089258e+24, t22)
    t24 = tl.where((t6 == float("inf")) | (t8 == float("inf")), float("inf"), t23)
    return x2 * tl.div_rn(t5, t24), x2 * tl.div_rn(t7, t24)


@triton.jit
def hypot_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        y0, y1 = element(x0, x1, x2)
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
