# Written by `opforge generate`, format 1. Do not edit.
# log_softmax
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
def in_parts(x, SPAN: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0], x.shape[1] // SPAN, SPAN])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [x.numel // SPAN, SPAN])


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
    return x0


@triton.jit
def stage1(x0):
    return tl.where(x0 == float("-inf"), 0.0, x0)


@triton.jit
def stage2(x0, x1):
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
def stage3(x0, x1):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 + (x1 - 1.0)
    t2 = t1 == -1.0
    t3 = (as_int32(t1 + 1.0) - 0x3f400000) >> 23
    t4 = t3.to(tl.float32)
    t5 = as_float32(t0 - (t3 << 23))
    t6 = tl.fma(t1, t5, t5 - 1.0)
    t7 = moderate_division(t6, t6 + 2.0)
    t8 = t7 * t7
    t9 = tl.fma(tl.fma(0.30360553, t8, 0.39957827), t8, 0.6666695)
    t10 = tl.fma(t7, tl.fma(t8, t9, negate32(t6)), t4 * -1.9046542e-09)
    t11 = as_int32(tl.fma(t4, 0.6931472, t6 + t10)) & 0x7fffffff
    t12 = as_int32(t1)
    t13 = ~((-1.0 < t1) & (t1 < 1.2676506e+30))
    t23 = as_float32(t11 | (t12 & -0x80000000))
    if anywhere(t13):
        t14 = (t12 - 0x3f400000) >> 23
        t15 = t14.to(tl.float32)
        t16 = as_float32(t12 - (t14 << 23)) - 1.0
        t17 = moderate_division(t16, t16 + 2.0)
        t18 = t17 * t17
        t19 = tl.fma(tl.fma(0.30360553, t18, 0.39957827), t18, 0.6666695)
        t20 = tl.fma(t17, tl.fma(t18, t19, negate32(t16)), t15 * -1.9046542e-09)
        t21 = tl.where(t1 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t1)
        t22 = tl.where((0.0 < t1) & (t1 < float("inf")), tl.fma(t15, 0.6931472, t16 + t20), tl.where(t2, float("-inf"), t21))
        t23 = tl.where(t13, t22, t23)
    return tl.where(t2, float("-inf"), t23)


@triton.jit
def stage4(x0, x1, x2):
    return (x0 - x1) - x2


@triton.jit
def log_softmax_kernel(p0, p1, m, n0, c0, s0_0, s1_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v0 = from_parts(tl.load(p0 + (first * s0_0) + (part_rows * s0_0.to(tl.int32) + part_cols), part_live), ROWS)
    y2 = stage0(tl.broadcast_to(v0, [ROWS, COLS0]))
    y2 = max_down_to(tl.broadcast_to(y2, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y2 = tl.where(starts0 < left0, y2, tl.full((), float("-inf"), tl.float32))
    v2 = tl.maximum((tl.max(y2, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    y3 = stage1(tl.broadcast_to(v2, [ROWS, 1]))
    v3 = tl.broadcast_to(y3, [ROWS, 1])
    y4, y5 = stage2(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]))
    y4 = sum_down_to(tl.broadcast_to(y4, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y4 = tl.where(starts0 < left0, y4, minus_zero(tl.float32))
    y5 = sum_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y5 = tl.where(starts0 < left0, y5, minus_zero(tl.float32))
    v4 = settled(sum_down_to(y4, LANES0, 1))
    v5 = settled(sum_down_to(y5, LANES0, 1))
    y6 = stage3(tl.broadcast_to(v4, [ROWS, 1]), tl.broadcast_to(v5, [ROWS, 1]))
    v6 = tl.broadcast_to(y6, [ROWS, 1])
    y1 = stage4(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]))
    tl.store(p1 + (first * s1_0) + (part_rows * s1_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y1, [ROWS, COLS0]), SPAN0), part_live)
