# Written by `opforge generate`, format 1. Do not edit.
# gelu(float32) -> float32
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
def element(x0):
    t0 = as_float32(as_int32(x0) | -0x80000000)
    t1 = tl.where(t0 < -14.7, -14.7, t0)
    t2 = t1 * -0.5
    t3 = tl.fma(t1 * 1.442695, t2, 1.2583079e+07)
    t4 = t3 - 1.2583079e+07
    t5 = tl.fma(t4, -1.4286068e-06, tl.fma(t1, t2, t4 * -0.69314575))
    t6 = t5 * t5
    t7 = tl.fma(0.0013882524, t6, tl.fma(0.008366557, t5, 0.0416672))
    t8 = tl.fma(t7, t6, tl.fma(0.16666543, t5, 0.49999997))
    t9 = as_float32(as_uint32(t3) << 23)
    t10 = tl.fma(tl.fma(3.6283997e-13, t1, -3.5775551e-12), t1, 1.6119295e-11)
    t11 = tl.fma(tl.fma(t10, t1, -3.852974e-11), t1, 4.3913918e-11)
    t12 = tl.fma(tl.fma(9.860591 - t1, t1, -45.411625), t1, 116.242325)
    t13 = tl.fma(tl.fma(t12, t1, -161.77773), t1, 96.567726)
    t14 = x0 < as_float32(tl.full((), -0x80000000, tl.int32))
    t15 = tl.where(t14, as_float32(tl.full((), -0x80000000, tl.int32)), x0)
    t16 = tl.fma(t1 * tl.fma(tl.fma(t6, t8, t5), t9, t9), tl.div_rn(t11, t13), t15)
    return t16


@triton.jit
def gelu_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
