# Written by `opforge generate`, format 1. Do not edit.
# bias_gelu(float32, float32) -> float32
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
    t0 = x0 + x1
    t1 = as_float32(as_int32(t0) | -0x80000000)
    t2 = tl.where(t1 < -14.7, -14.7, t1)
    t3 = t2 * -0.5
    t4 = tl.fma(t2 * 1.442695, t3, 1.2583079e+07)
    t5 = t4 - 1.2583079e+07
    t6 = tl.fma(t5, -1.4286068e-06, tl.fma(t2, t3, t5 * -0.69314575))
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = as_float32(as_uint32(t4) << 23)
    t11 = tl.fma(tl.fma(3.6283997e-13, t2, -3.5775551e-12), t2, 1.6119295e-11)
    t12 = tl.fma(tl.fma(t11, t2, -3.852974e-11), t2, 4.3913918e-11)
    t13 = tl.fma(tl.fma(9.860591 - t2, t2, -45.411625), t2, 116.242325)
    t14 = tl.fma(tl.fma(t13, t2, -161.77773), t2, 96.567726)
    t15 = t0 < as_float32(tl.full((), -0x80000000, tl.int32))
    t16 = tl.where(t15, as_float32(tl.full((), -0x80000000, tl.int32)), t0)
    t17 = tl.fma(t2 * tl.fma(tl.fma(t7, t9, t6), t10, t10), tl.div_rn(t12, t14), t16)
    return t17


@triton.jit
def bias_gelu_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
