# Written by `opforge generate`, format 1. Do not edit.
# asinh_backward(float32, float32) -> float32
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
    t1 = as_float32(t0)
    t2 = t1 == float("inf")
    t3 = as_float32(as_int32(x0) & 0x7fffffff)
    t4 = t1 < t3
    t5 = tl.where(t4, t3, t1)
    t6 = 1.0995116e+12 < t5
    t7 = t5 < 9.094947e-13
    t8 = tl.where(t7, tl.full((), 1.2676506e+30, tl.float32), tl.full((), 1.0, tl.float32))
    t9 = tl.where(t6, 8.271806e-25, t8)
    t10 = t5 * t9
    t11 = tl.where(t4, t1, t3) * t9
    t12 = tl.sqrt_rn(tl.fma(t10, t10, t11 * t11))
    t13 = t12 * t12
    t14 = t10 * t10
    t15 = tl.fma(t12, t12, negate32(t13)) - tl.fma(t10, t10, negate32(t14))
    t16 = tl.div_rn(tl.fma(negate32(t11), t11, t13 - t14) + t15, t12 + t12)
    t17 = tl.where(t7, tl.full((), 7.888609e-31, tl.float32), tl.full((), 1.0, tl.float32))
    t18 = tl.where(0.0 < t12, t12 - t16, t12) * tl.where(t6, 1.2089258e+24, t17)
    t19 = tl.where((t3 == float("inf")) | t2, float("inf"), t18)
    return tl.div_rn(x1, t19)


@triton.jit
def asinh_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
