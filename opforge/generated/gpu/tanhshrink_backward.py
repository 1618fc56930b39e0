# Written by `opforge generate`, format 1. Do not edit.
# tanhshrink_backward(float32, float32) -> float32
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
def moderate_reciprocal(b):
    if ON_NVIDIA:
        r = tl.inline_asm_elementwise("rcp.approx.ftz.f32 $0, $1;", "=f,f", [b], tl.float32, True, 1)
        r = tl.fma(r, tl.fma(b * -1.0, r, 1.0), r)
    else:
        r = tl.div_rn(1.0, b)
    return r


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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 * t1
    t3 = t2 * t2
    t4 = tl.fma(-0.005717064, t3, tl.fma(0.020650605, t2, -0.053743504))
    t5 = tl.fma(t4, t3, tl.fma(0.13331491, t2, -0.33333284))
    t6 = at_most(40.0, t1 + t1)
    t7 = tl.fma(t6, 1.442695, 1.2583039e+07)
    t8 = tl.fma(t7 - 1.2583039e+07, -0.6931472, t6)
    t9 = t8 * t8
    t10 = tl.fma(0.0013882524, t9, tl.fma(0.008366557, t8, 0.0416672))
    t11 = tl.fma(t10, t9, tl.fma(0.16666543, t8, 0.49999997))
    t12 = as_float32(as_uint32(t7) << 23)
    t13 = moderate_reciprocal(tl.fma(tl.fma(t9, t11, t8), t12, t12 + 1.0))
    t14 = tl.where(t1 < 0.625, tl.fma(t1 * t2, t5, t1), 1.0 - (t13 * 2.0))
    t15 = as_float32(as_int32(t14) | (t0 & -0x80000000))
    return x1 * (t15 * t15)


@triton.jit
def tanhshrink_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
