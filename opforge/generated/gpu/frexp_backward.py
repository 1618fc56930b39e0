# Written by `opforge generate`, format 1. Do not edit.
# frexp_backward(float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = t0 < 1.1754943508222875e-38
    t2 = as_int32(tl.where(t1, x0 * 8.388608e+06, x0)) & 0x7f800000
    t3 = (t2 >> 23) - 126
    t4 = tl.where((0.0 < t0) & (t0 < float("inf")), tl.where(t1, t3 - 23, t3), 0)
    t5 = as_int32((-t4).to(tl.float32))
    t6 = as_int32(tl.floor(as_float32(t5 & 0x7fffffff))) | (t5 & -0x80000000)
    t7 = as_float32(t6)
    t8 = tl.where(-4096.0 < t7, t7, -4096.0)
    t9 = tl.where(t8 < 4096.0, t8, 4096.0).to(tl.int32)
    t10 = tl.where(t9 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t11 = tl.where(127 < t9, 127, t10)
    t12 = t9 - t11
    t13 = tl.where(t12 < -126, tl.full((), -102, tl.int32), tl.full((), 0, tl.int32))
    t14 = tl.where(127 < t12, 127, t13)
    t15 = (x1 * as_float32((t11 + 127) << 23)) * as_float32((t14 + 127) << 23)
    t16 = t12 - t14
    t17 = tl.where(-126 < t16, t16, -126)
    t18 = as_float32((tl.where(t17 < 127, t17, 127) + 127) << 23)
    return t15 * t18


@triton.jit
def frexp_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
