# Written by `opforge generate`, format 1. Do not edit.
# ldexp_backward(float32, float32, float32) -> float32, float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_most(bound, x):
    if ON_NVIDIA:
        x = tl.minimum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound < x, bound, x)
    return x


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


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
def element(x0, x1, x2):
    t0 = as_int32(x1)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = as_float32(as_int32(tl.floor(t1)) | (t0 & -0x80000000))
    t3 = tl.where(-4096.0 < t2, t2, -4096.0)
    t4 = tl.where(t3 < 4096.0, t3, 4096.0).to(tl.int32)
    t5 = tl.where(t4 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t6 = tl.where(127 < t4, 127, t5)
    t7 = as_float32((t6 + 127) << 23)
    t8 = t4 - t6
    t9 = tl.where(t8 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t10 = tl.where(127 < t8, 127, t9)
    t11 = as_float32((t10 + 127) << 23)
    t12 = t8 - t10
    t13 = tl.where(-126 < t12, t12, -126)
    t14 = as_float32((tl.where(t13 < 127, t13, 127) + 127) << 23)
    t15 = at_least(-160.0, tl.where(t1 < float("inf"), x1 - t2, x1))
    t16 = at_most(160.0, t15)
    t17 = tl.fma(t16, 1.0, 1.2583166e+07)
    t18 = (t16 - (t17 - 1.2583166e+07)) * 0.6931472
    t19 = t18 * t18
    t20 = tl.fma(0.0013882524, t19, tl.fma(0.008366557, t18, 0.0416672))
    t21 = tl.fma(t20, t19, tl.fma(0.16666543, t18, 0.49999997))
    t22 = as_uint32(t17)
    t23 = t22 >> 1
    t24 = as_float32(t23 << 23)
    t25 = tl.fma(tl.fma(t19, t21, t18), t24, t24) * as_float32((t22 - t23) << 23)
    t26 = (x2 * ((((x0 * t7) * t11) * t14) * t25)) * 0.6931472
    return (((x2 * t7) * t11) * t14) * t25, t26


@triton.jit
def ldexp_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
