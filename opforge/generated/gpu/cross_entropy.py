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
def from_parts(x, ROWS: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0] // ROWS, ROWS, x.shape[1]])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [ROWS, x.numel // ROWS])


@triton.jit
def is_at(cols, position, moving):
    return (cols & ~moving) == (position ^ (cols & moving))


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
        return tl.gather(tl.reshape(x, [x.shape[0]]), tl.arange(0, x.shape[0]), 0)[:, None]


@triton.jit
def sum_down_to(x, SPAN: tl.constexpr, LEFT: tl.constexpr):
    if x.shape[1] > LEFT:
        AXIS: tl.constexpr = 1 + (x.shape[1] <= SPAN)
        return sum_down_to(tl.sum(in_twos(x, AXIS), AXIS), SPAN, LEFT)
    else:
        return x


@triton.jit
def max_down_to(x, SPAN: tl.constexpr, LEFT: tl.constexpr):
    if x.shape[1] > LEFT:
        AXIS: tl.constexpr = 1 + (x.shape[1] <= SPAN)
        return max_down_to(tl.max(in_twos(x, AXIS), AXIS), SPAN, LEFT)
    else:
        return x


@triton.jit
def stage0(x0):
    return x0.to(tl.int32)


@triton.jit
def stage1(x0, x1):
    t0 = tl.where(x1 != tl.full((), 0, tl.uint8), x0, as_float32(tl.full((), -0x80000000, tl.int32)))
    return t0


@triton.jit
def stage2(x0):
    return x0


@triton.jit
def stage3(x0, x1, x2):
    t0 = at_least(-110.0, x0 - x1)
    t1 = tl.fma(t0, 1.442695, 1.2583079e+07)
    t2 = tl.fma(t1 - 1.2583079e+07, -0.6931472, t0)
    t3 = tl.fma(tl.fma(1.2626082e-15, t2, 7.609339e-15), t2, 3.7896098e-14)
    t4 = tl.fma(tl.fma(t3, t2, 1.5158133e-13), t2, 4.5474732e-13)
    t5 = tl.fma(tl.fma(t4, t2, 9.094947e-13), t2, 9.094947e-13)
    t6 = tl.where(x2 != tl.full((), 0, tl.uint8), as_float32(tl.full((), -0x80000000, tl.int32)), t5 * as_float32(as_uint32(t1) << 23))
    return t6


@triton.jit
def stage4(x0, x1, x2, x3, x4, x5):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x2 != x0
    t2 = ((x2 < tl.full((), 0, tl.int64)) | (x1 <= x2)) & t1
    t3 = x4 - x5
    t4 = at_least(-110.0, t3)
    t5 = tl.fma(t4, 1.442695, 1.2583079e+07)
    t6 = tl.fma(t5 - 1.2583079e+07, -0.6931472, t4)
    t7 = tl.fma(tl.fma(1.2626082e-15, t6, 7.609339e-15), t6, 3.7896098e-14)
    t8 = tl.fma(tl.fma(t7, t6, 1.5158133e-13), t6, 4.5474732e-13)
    t9 = tl.fma(tl.fma(t8, t6, 9.094947e-13), t6, 9.094947e-13)
    t10 = x3 + ((t9 * as_float32(as_uint32(t5) << 23)) - 1.0)
    t11 = (as_int32(t10 + 1.0) - 0x3f400000) >> 23
    t12 = t11.to(tl.float32)
    t13 = as_float32(t0 - (t11 << 23))
    t14 = tl.fma(t10, t13, t13 - 1.0)
    t15 = moderate_division(t14, t14 + 2.0)
    t16 = t15 * t15
    t17 = tl.fma(tl.fma(0.30360553, t16, 0.39957827), t16, 0.6666695)
    t18 = tl.fma(t15, tl.fma(t16, t17, negate32(t14)), t12 * -1.9046542e-09)
    t19 = as_int32(tl.fma(t12, 0.6931472, t14 + t18)) & 0x7fffffff
    t20 = as_int32(t10)
    t21 = ~((-1.0 < t10) & (t10 < 1.2676506e+30))
    t31 = as_float32(t19 | (t20 & -0x80000000))
    if anywhere(t21):
        t22 = (t20 - 0x3f400000) >> 23
        t23 = t22.to(tl.float32)
        t24 = as_float32(t20 - (t22 << 23)) - 1.0
        t25 = moderate_division(t24, t24 + 2.0)
        t26 = t25 * t25
        t27 = tl.fma(tl.fma(0.30360553, t26, 0.39957827), t26, 0.6666695)
        t28 = tl.fma(t25, tl.fma(t26, t27, negate32(t24)), t23 * -1.9046542e-09)
        t29 = tl.where(t10 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t10)
        t30 = tl.where((0.0 < t10) & (t10 < float("inf")), tl.fma(t23, 0.6931472, t24 + t28), tl.where(t10 == -1.0, float("-inf"), t29))
        t31 = tl.where(t21, t30, t31)
    t32 = tl.where(t2, as_float32(tl.full((), 0x7fc00000, tl.int32)), (t31 - t3) * 1.0)
    t33 = tl.where((t1 & t2) | ((~t1) & tl.full((), 0, tl.int1)), tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return tl.where(t1, t32, 0.0), t33


@triton.jit
def cross_entropy_kernel(p0, p1, p2, p3, x2, x3, m, n0, c0, s0_0, s1_0, s2_0, s3_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    left0 = n0.to(tl.int32)
    inside0 = cols0 < n0.to(tl.int32)
    starts0 = tl.arange(0, COLS0 // (SPAN0 // LANES0))[None, :] * (SPAN0 // LANES0)
    stacked = tl.arange(0, COLS0 // SPAN0 * ROWS)[:, None]
    part_rows = stacked & (ROWS - 1)
    part_cols = stacked // ROWS * SPAN0 + tl.arange(0, SPAN0)[None, :]
    i0 = program.to(tl.int64)
    first = i0 * ROWS
    live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
    part_live = ((part_rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)) & (part_cols < n0.to(tl.int32))
    v0 = tl.load(p0 + (first * s0_0) + rows * s0_0.to(tl.int32), live)
    v1 = from_parts(tl.load(p1 + (first * s1_0) + (part_rows * s1_0.to(tl.int32) + part_cols), part_live), ROWS)
    y4 = stage0(tl.broadcast_to(v0, [ROWS, 1]))
    v4 = tl.broadcast_to(y4, [ROWS, 1])
    exists = (v4 >= 0) & (v4 < n0.to(tl.int32))
    u1 = tl.load(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + v4), live & exists)
    at4_1 = v4 == v4
    y6 = stage1(tl.broadcast_to(u1, [ROWS, 1]), tl.broadcast_to(at4_1, [ROWS, 1]))
    v6 = tl.where(exists, tl.broadcast_to(y6, [ROWS, 1]), minus_zero(tl.float32))
    y5 = stage2(tl.broadcast_to(v1, [ROWS, COLS0]))
    y5 = max_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y5 = tl.where(starts0 < left0, y5, tl.full((), float("-inf"), tl.float32))
    v5 = tl.maximum((tl.max(y5, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    at4_3 = is_at(tl.arange(0, COLS0)[None, :], v4, SPAN0 - SPAN0 // LANES0)
    y7 = stage3(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v5, [ROWS, COLS0]), tl.broadcast_to(at4_3, [ROWS, COLS0]))
    y7 = sum_down_to(tl.broadcast_to(y7, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y7 = tl.where(starts0 < left0, y7, minus_zero(tl.float32))
    v7 = settled(sum_down_to(y7, LANES0, 1))
    y2, y3 = stage4(x2, x3, tl.broadcast_to(v0, [ROWS, 1]), tl.broadcast_to(v7, [ROWS, 1]), tl.broadcast_to(v6, [ROWS, 1]), tl.broadcast_to(v5, [ROWS, 1]))
    tl.store(p2 + (first * s2_0) + rows * s2_0.to(tl.int32), tl.broadcast_to(y2, [ROWS, 1]), live)
    tl.store(p3 + (first * s3_0) + rows * s3_0.to(tl.int32), tl.broadcast_to(y3, [ROWS, 1]), live)
