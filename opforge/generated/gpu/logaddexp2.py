# Written by `opforge generate`, format 1. Do not edit.
# logaddexp2(float32, float32) -> float32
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0, x1):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 < x1
    t2 = as_float32(as_int32(x0) & 0x7fffffff) == float("inf")
    t3 = tl.where((x0 == x1) & t2, 0.0, x0 - x1)
    t4 = at_most(160.0, at_least(-160.0, tl.where(t1, t3, negate32(t3))))
    t5 = tl.fma(t4, 1.0, 1.2583166e+07)
    t6 = (t4 - (t5 - 1.2583166e+07)) * 0.6931472
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = as_uint32(t5)
    t11 = t10 >> 1
    t12 = as_float32(t11 << 23)
    t13 = tl.fma(tl.fma(t7, t9, t6), t12, t12) * as_float32((t10 - t11) << 23)
    t14 = (as_int32(t13 + 1.0) - 0x3f400000) >> 23
    t15 = t14.to(tl.float32)
    t16 = as_float32(t0 - (t14 << 23))
    t17 = tl.fma(t13, t16, t16 - 1.0)
    t18 = moderate_division(t17, t17 + 2.0)
    t19 = t18 * t18
    t20 = tl.fma(tl.fma(0.30360553, t19, 0.39957827), t19, 0.6666695)
    t21 = tl.fma(t18, tl.fma(t19, t20, negate32(t17)), t15 * -1.9046542e-09)
    t22 = as_int32(tl.fma(t15, 0.6931472, t17 + t21)) & 0x7fffffff
    t23 = as_int32(t13)
    t24 = ~((-1.0 < t13) & (t13 < 1.2676506e+30))
    t34 = as_float32(t22 | (t23 & -0x80000000))
    if anywhere(t24):
        t25 = (t23 - 0x3f400000) >> 23
        t26 = t25.to(tl.float32)
        t27 = as_float32(t23 - (t25 << 23)) - 1.0
        t28 = moderate_division(t27, t27 + 2.0)
        t29 = t28 * t28
        t30 = tl.fma(tl.fma(0.30360553, t29, 0.39957827), t29, 0.6666695)
        t31 = tl.fma(t28, tl.fma(t29, t30, negate32(t27)), t26 * -1.9046542e-09)
        t32 = tl.where(t13 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t13)
        t33 = tl.where((0.0 < t13) & (t13 < float("inf")), tl.fma(t26, 0.6931472, t27 + t31), tl.where(t13 == -1.0, float("-inf"), t32))
        t34 = tl.where(t24, t33, t34)
    return tl.where(t1, x1, x0) + (t34 * 1.442695)


@triton.jit
def logaddexp2_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
