# Written by `opforge generate`, format 1. Do not edit.
# cross_entropy_backward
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
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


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
    return x0


@triton.jit
def stage1(x0, x1):
    t0 = at_least(-110.0, x0 - x1)
    t1 = tl.fma(t0, 1.442695, 1.2583079e+07)
    t2 = tl.fma(t1 - 1.2583079e+07, -0.6931472, t0)
    t3 = tl.fma(tl.fma(1.2626082e-15, t2, 7.609339e-15), t2, 3.7896098e-14)
    t4 = tl.fma(tl.fma(t3, t2, 1.5158133e-13), t2, 4.5474732e-13)
    t5 = tl.fma(tl.fma(t4, t2, 9.094947e-13), t2, 9.094947e-13)
    return t5 * as_float32(as_uint32(t1) << 23)


@triton.jit
def stage2(x0, x1, x2, x3, x4):
    t0 = x2 != x0
    t1 = ((x2 < tl.full((), 0, tl.int64)) | (x1 <= x2)) & t0
    t2 = tl.where(t0 & (~t1), tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    t3 = x3 * 1.0
    return t2, x2.to(tl.int32), negate32(t3), tl.div_rn(t3, x4)


@triton.jit
def stage3(x0, x1, x2, x3, x4, x5):
    t0 = x0 != tl.full((), 0, tl.uint8)
    t1 = t0 & (x5 != tl.full((), 0, tl.uint8))
    t2 = at_least(-110.0, x3 - x4)
    t3 = tl.fma(t2, 1.442695, 1.2583079e+07)
    t4 = tl.fma(t3 - 1.2583079e+07, -0.6931472, t2)
    t5 = tl.fma(tl.fma(1.2626082e-15, t4, 7.609339e-15), t4, 3.7896098e-14)
    t6 = tl.fma(tl.fma(t5, t4, 1.5158133e-13), t4, 4.5474732e-13)
    t7 = tl.fma(tl.fma(t6, t4, 9.094947e-13), t4, 9.094947e-13)
    t8 = tl.where(t0, x2 * (t7 * as_float32(as_uint32(t3) << 23)), 0.0)
    t9 = tl.where(t1 | t0, tl.where(t1, x1, 0.0) + t8, 0.0)
    return t9


@triton.jit
def cross_entropy_backward_kernel(p0, p1, p2, p3, x3, x4, m, n0, c0, s0_0, s1_0, s2_0, s3_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v2 = tl.load(p2 + (first * s2_0) + rows * s2_0.to(tl.int32), live)
    y4 = stage0(tl.broadcast_to(v1, [ROWS, COLS0]))
    y4 = max_down_to(tl.broadcast_to(y4, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y4 = tl.where(starts0 < left0, y4, tl.full((), float("-inf"), tl.float32))
    v4 = tl.maximum((tl.max(y4, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    y5 = stage1(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]))
    y5 = sum_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y5 = tl.where(starts0 < left0, y5, minus_zero(tl.float32))
    v5 = settled(sum_down_to(y5, LANES0, 1))
    y6, y7, y8, y9 = stage2(x3, x4, tl.broadcast_to(v0, [ROWS, 1]), tl.broadcast_to(v2, [ROWS, 1]), tl.broadcast_to(v5, [ROWS, 1]))
    v6 = tl.broadcast_to(y6, [ROWS, 1])
    v7 = tl.broadcast_to(y7, [ROWS, 1])
    v8 = tl.broadcast_to(y8, [ROWS, 1])
    v9 = tl.broadcast_to(y9, [ROWS, 1])
    at7_3 = is_at(tl.arange(0, COLS0)[None, :], v7, SPAN0 - SPAN0 // LANES0)
    y3 = stage3(tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v8, [ROWS, COLS0]), tl.broadcast_to(v9, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]), tl.broadcast_to(at7_3, [ROWS, COLS0]))
    tl.store(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y3, [ROWS, COLS0]), SPAN0), part_live)
