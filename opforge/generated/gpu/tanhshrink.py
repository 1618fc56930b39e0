# Written by `opforge generate`, format 1. Do not edit.
# tanhshrink(float32) -> float32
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
def element(x0):
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = x0 * x0
    t2 = tl.fma(tl.fma(0.00032907, t1, 0.9242473), t1, 19.26604)
    t3 = tl.div_rn(t2, tl.fma(tl.fma(1.0, t1, 25.891987), t1, 57.79812))
    t4 = at_most(40.0, t0 + t0)
    t5 = tl.fma(t4, 1.442695, 1.2583039e+07)
    t6 = tl.fma(t5 - 1.2583039e+07, -0.6931472, t4)
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = as_float32(as_uint32(t5) << 23)
    t11 = moderate_reciprocal(tl.fma(tl.fma(t7, t9, t6), t10, t10 + 1.0))
    t12 = tl.where(t0 < 2.0, t0 * (t1 * t3), t0 - (1.0 - (t11 * 2.0)))
    t13 = as_int32(t12) | (as_int32(x0 + 0.0) & -0x80000000)
    return as_float32(t13)


@triton.jit
def tanhshrink_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
