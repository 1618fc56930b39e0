# Written by `opforge generate`, format 1. Do not edit.
# ldexp(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x1)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = as_float32(as_int32(tl.floor(t1)) | (t0 & -0x80000000))
    t3 = tl.where(-4096.0 < t2, t2, -4096.0)
    t4 = tl.where(t3 < 4096.0, t3, 4096.0).to(tl.int32)
    t5 = tl.where(t4 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t6 = tl.where(127 < t4, 127, t5)
    t7 = t4 - t6
    t8 = tl.where(t7 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t9 = tl.where(127 < t7, 127, t8)
    t10 = (x0 * as_float32((t6 + 127) << 23)) * as_float32((t9 + 127) << 23)
    t11 = t7 - t9
    t12 = tl.where(-126 < t11, t11, -126)
    t13 = as_float32((tl.where(t12 < 127, t12, 127) + 127) << 23)
    t14 = at_least(-160.0, tl.where(t1 < float("inf"), x1 - t2, x1))
    t15 = at_most(160.0, t14)
    t16 = tl.fma(t15, 1.0, 1.2583166e+07)
    t17 = (t15 - (t16 - 1.2583166e+07)) * 0.6931472
    t18 = t17 * t17
    t19 = tl.fma(0.0013882524, t18, tl.fma(0.008366557, t17, 0.0416672))
    t20 = tl.fma(t19, t18, tl.fma(0.16666543, t17, 0.49999997))
    t21 = as_uint32(t16)
    t22 = t21 >> 1
    t23 = as_float32(t22 << 23)
    t24 = tl.fma(tl.fma(t18, t20, t17), t23, t23) * as_float32((t21 - t22) << 23)
    return (t10 * t13) * t24


@triton.jit
def ldexp_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
