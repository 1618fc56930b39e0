# Written by `opforge generate`, format 1. Do not edit.
# erf(float32) -> float32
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
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = x0 * x0
    t3 = tl.fma(tl.fma(7.889132e-05, t2, -0.0008020844), t2, 0.0051895357)
    t4 = tl.fma(tl.fma(t3, t2, -0.026854444), t2, 0.112836)
    t5 = tl.fma(tl.fma(t4, t2, -0.37612626), t2, 0.12837917)
    t6 = at_most(3.0, t1 - 1.0)
    t7 = t6 * t6
    t8 = tl.fma(tl.fma(-2.2054057e-05, t6, -1.6758527e-06), t7, tl.fma(0.0014018996, t6, -0.0056094253))
    t9 = tl.fma(t8, t7, tl.fma(-0.0036280297, t6, 0.050763834))
    t10 = tl.fma(t9, t7, tl.fma(0.0043345806, t6, -0.41548634))
    t11 = tl.fma(t6, t10, 0.6297695)
    t12 = t11 * t11
    t13 = tl.where(t1 < 1.0, tl.fma(t1, t5, t1), tl.fma(negate32(t12), t12, 1.0))
    return as_float32(as_int32(t13) | (t0 & -0x80000000))


@triton.jit
def erf_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
