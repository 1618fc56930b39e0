# Written by `opforge generate`, format 1. Do not edit.
# cross_entropy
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def minus_zero(dtype: tl.constexpr):
    return tl.full((), -(2**31), tl.int32).to(tl.float32, bitcast=True).to(dtype)


@triton.jit
def in_twos(x, AXIS: tl.constexpr):
    if AXIS == 1:
        return tl.reshape(x, [x.shape[0], 2, x.shape[1] // 2])
    else:
        return tl.reshape(x, [x.shape[0], x.shape[1] // 2, 2])


@triton.jit
def settled(x):
    if x.shape[0] == 1:
        return tl.broadcast_to(tl.sum(tl.sum(x, 1), 0), [1, 1])
    else:
        return tl.gather(x, tl.full(x.shape, 0, tl.int32), 1)


@triton.jit
def sum_down_to(x, SPAN: tl.constexpr, LEFT: tl.constexpr):
    if x.shape[1] > LEFT:
        AXIS: tl.constexpr = 1 + (x.shape[1] <= SPAN)
        return sum_down_to(tl.sum(in_twos(x, AXIS), AXIS), SPAN, LEFT)
    else:
        return x


@triton.jit
def stage0(x0):
    return x0.to(tl.int32)


@triton.jit
def stage1(x0, x1, x2):
    t0 = tl.where(x1 == x2, x0, as_float32(tl.full((), -0x80000000, tl.int32)))
    return x0, t0


@triton.jit
def stage2(x0):
    return tl.where(x0 == float("-inf"), 0.0, x0)


@triton.jit
def stage3(x0, x1):
    t0 = x0 - x1
    t1 = at_least(-110.0, t0)
    t2 = tl.fma(t1, 1.442695, 1.2583079e+07)
    t3 = tl.fma(t2 - 1.2583079e+07, -0.6931472, t1)
    t4 = tl.fma(tl.fma(1.2626082e-15, t3, 7.609339e-15), t3, 3.7896098e-14)
    t5 = tl.fma(tl.fma(t4, t3, 1.5158133e-13), t3, 4.5474732e-13)
    t6 = tl.fma(tl.fma(t5, t3, 9.094947e-13), t3, 9.094947e-13)
    t7 = tl.where(t0 == 0.0, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
    return (t6 * as_float32(as_uint32(t2) << 23)) - t7, t7


@triton.jit
def stage4(x0, x1, x2, x3, x4, x5, x6):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x2 != x0
    t2 = ((x2 < tl.full((), 0, tl.int64)) | (x1 <= x2)) & t1
    t3 = x5 + (x6 - 1.0)
    t4 = t3 == -1.0
    t5 = (as_int32(t3 + 1.0) - 0x3f400000) >> 23
    t6 = t5.to(tl.float32)
    t7 = as_float32(t0 - (t5 << 23))
    t8 = tl.fma(t3, t7, t7 - 1.0)
    t9 = moderate_division(t8, t8 + 2.0)
    t10 = t9 * t9
    t11 = tl.fma(tl.fma(0.30360553, t10, 0.39957827), t10, 0.6666695)
    t12 = tl.fma(t9, tl.fma(t10, t11, negate32(t8)), t6 * -1.9046542e-09)
    t13 = as_int32(tl.fma(t6, 0.6931472, t8 + t12)) & 0x7fffffff
    t14 = as_int32(t3)
    t15 = ~((-1.0 < t3) & (t3 < 1.2676506e+30))
    t25 = as_float32(t13 | (t14 & -0x80000000))
    if anywhere(t15):
        t16 = (t14 - 0x3f400000) >> 23
        t17 = t16.to(tl.float32)
        t18 = as_float32(t14 - (t16 << 23)) - 1.0
        t19 = moderate_division(t18, t18 + 2.0)
        t20 = t19 * t19
        t21 = tl.fma(tl.fma(0.30360553, t20, 0.39957827), t20, 0.6666695)
        t22 = tl.fma(t19, tl.fma(t20, t21, negate32(t18)), t17 * -1.9046542e-09)
        t23 = tl.where(t3 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t3)
        t24 = tl.where((0.0 < t3) & (t3 < float("inf")), tl.fma(t17, 0.6931472, t18 + t22), tl.where(t4, float("-inf"), t23))
        t25 = tl.where(t15, t24, t25)
    t26 = ((x3 - x4) + tl.where(t4, float("-inf"), t25)) * 1.0
    t27 = tl.where(t2, as_float32(tl.full((), 0x7fc00000, tl.int32)), t26)
    t28 = tl.where((t1 & t2) | ((~t1) & tl.full((), 0, tl.int1)), tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return tl.where(t1, t27, 0.0), t28


@triton.jit
def cross_entropy_kernel(p0, p1, p2, p3, x2, x3, m, n0, c0, s0_0, s1_0, s2_0, s3_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    inside0 = cols0 < n0.to(tl.int32)
    i0 = program.to(tl.int64)
    first = i0 * ROWS
    live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
    v0 = tl.load(p0 + (first * s0_0) + rows * s0_0.to(tl.int32), live)
    v1 = tl.load(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + cols0), live & inside0)
    y4 = stage0(tl.broadcast_to(v0, [ROWS, 1]))
    v4 = tl.broadcast_to(y4, [ROWS, 1])
    y5, y6 = stage1(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(cols0, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]))
    y5 = tl.where(inside0, tl.broadcast_to(y5, [ROWS, COLS0]), tl.full((), float("-inf"), tl.float32))
    y6 = tl.where(inside0, tl.broadcast_to(y6, [ROWS, COLS0]), minus_zero(tl.float32))
    v5 = tl.maximum((tl.max(y5, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    v6 = settled(sum_down_to(y6, SPAN0, 1))
    y7 = stage2(tl.broadcast_to(v5, [ROWS, 1]))
    v7 = tl.broadcast_to(y7, [ROWS, 1])
    y8, y9 = stage3(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]))
    y8 = tl.where(inside0, tl.broadcast_to(y8, [ROWS, COLS0]), minus_zero(tl.float32))
    y9 = tl.where(inside0, tl.broadcast_to(y9, [ROWS, COLS0]), minus_zero(tl.float32))
    v8 = settled(sum_down_to(y8, SPAN0, 1))
    v9 = settled(sum_down_to(y9, SPAN0, 1))
    y2, y3 = stage4(x2, x3, tl.broadcast_to(v0, [ROWS, 1]), tl.broadcast_to(v7, [ROWS, 1]), tl.broadcast_to(v6, [ROWS, 1]), tl.broadcast_to(v8, [ROWS, 1]), tl.broadcast_to(v9, [ROWS, 1]))
    tl.store(p2 + (first * s2_0) + rows * s2_0.to(tl.int32), tl.broadcast_to(y2, [ROWS, 1]), live)
    tl.store(p3 + (first * s3_0) + rows * s3_0.to(tl.int32), tl.broadcast_to(y3, [ROWS, 1]), live)
