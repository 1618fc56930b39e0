# Written by `opforge generate`, format 1. Do not edit.
# bias_gelu(float32, float32) -> float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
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
def moderate_division(a, b):
    if ON_NVIDIA:
        r = moderate_reciprocal(b)
        q = tl.fma(r * -1.0, tl.fma(b, a * r, a * -1.0), a * r)
    else:
        q = tl.div_rn(a, b)
    return q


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
    t1 = at_least(-14.7, as_float32(as_int32(t0) | -0x80000000))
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
    t14 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t0)
    t15 = tl.fma(t1 * tl.fma(tl.fma(t6, t8, t5), t9, t9), moderate_division(t11, t13), t14)
    return t15


@triton.jit
def bias_gelu_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
