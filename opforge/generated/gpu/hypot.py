# Written by `opforge generate`, format 1. Do not edit.
# hypot(float32, float32) -> float32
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
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = as_float32(as_int32(x1) & 0x7fffffff)
    t2 = t1 < t0
    t3 = tl.where(t2, t0, t1)
    t4 = 1.0995116e+12 < t3
    t5 = t3 < 9.094947e-13
    t6 = tl.where(t5, tl.full((), 1.2676506e+30, tl.float32), tl.full((), 1.0, tl.float32))
    t7 = tl.where(t4, 8.271806e-25, t6)
    t8 = t3 * t7
    t9 = tl.where(t2, t1, t0) * t7
    t10 = tl.sqrt_rn(tl.fma(t8, t8, t9 * t9))
    t11 = t10 * t10
    t12 = t8 * t8
    t13 = tl.fma(t10, t10, negate32(t11)) - tl.fma(t8, t8, negate32(t12))
    t14 = tl.div_rn(tl.fma(negate32(t9), t9, t11 - t12) + t13, t10 + t10)
    t15 = tl.where(t5, tl.full((), 7.888609e-31, tl.float32), tl.full((), 1.0, tl.float32))
    t16 = tl.where(0.0 < t10, t10 - t14, t10) * tl.where(t4, 1.2089258e+24, t15)
    t17 = tl.where((t0 == float("inf")) | (t1 == float("inf")), float("inf"), t16)
    return t17


@triton.jit
def hypot_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
