# Written by `opforge generate`, format 1. Do not edit.
# normalize_backward
import triton
import triton.language as tl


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
    return as_float32(as_int32(x0) & 0x7fffffff)


@triton.jit
def stage1(x0):
    t0 = 254 - ((as_int32(x0) & 0x7fffffff) >> 23)
    t1 = tl.where(1 < t0, t0, 1)
    return as_float32(tl.where(t1 < 253, t1, 253) << 23)


@triton.jit
def stage2(x0, x1):
    t0 = x0 * x1
    return t0 * t0


@triton.jit
def stage3(x0, x1, x2):
    t0 = tl.where(x1 == 0.0, 0.0, tl.sqrt_rn(x1))
    t1 = tl.div_rn(t0, x2) < x0
    return tl.where(t1, 1.0, x2), tl.where(t1, x0, t0)


@triton.jit
def stage4(x0, x1, x2, x3):
    t0 = negate32(x0) * tl.div_rn(tl.div_rn(x1 * x2, x3), x3)
    return t0


@triton.jit
def stage5(x0, x1, x2, x3):
    t0 = x1 == 0.0
    t1 = tl.sqrt_rn(x1)
    t2 = (~(tl.div_rn(tl.where(t0, 0.0, t1), x2) < x0)) & (~t0)
    t3 = tl.where(t2, tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return t3, tl.div_rn(x3, 2.0 * t1)


@triton.jit
def stage6(x0, x1, x2, x3, x4, x5, x6):
    t0 = tl.where(x3 != tl.full((), 0, tl.uint8), (x4 * (2.0 * (x5 * x6))) * x6, 0.0)
    return (tl.div_rn(x0, x1) * x2) + t0


@triton.jit
def normalize_backward_kernel(p0, p1, p2, x2, m, n0, c0, s0_0, s1_0, s2_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v1 = from_parts(tl.load(p1 + (first * s1_0) + (part_rows * s1_0.to(tl.int32) + part_cols), part_live), ROWS)
    y3 = stage0(tl.broadcast_to(v0, [ROWS, COLS0]))
    y3 = max_down_to(tl.broadcast_to(y3, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y3 = tl.where(starts0 < left0, y3, tl.full((), float("-inf"), tl.float32))
    v3 = tl.maximum((tl.max(y3, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    y4 = stage1(tl.broadcast_to(v3, [ROWS, 1]))
    v4 = tl.broadcast_to(y4, [ROWS, 1])
    y5 = stage2(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]))
    y5 = sum_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y5 = tl.where(starts0 < left0, y5, minus_zero(tl.float32))
    v5 = settled(sum_down_to(y5, LANES0, 1))
    y6, y7 = stage3(x2, tl.broadcast_to(v5, [ROWS, 1]), tl.broadcast_to(v4, [ROWS, 1]))
    v6 = tl.broadcast_to(y6, [ROWS, 1])
    v7 = tl.broadcast_to(y7, [ROWS, 1])
    y8 = stage4(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]))
    y8 = sum_down_to(tl.broadcast_to(y8, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y8 = tl.where(starts0 < left0, y8, minus_zero(tl.float32))
    v8 = settled(sum_down_to(y8, LANES0, 1))
    y9, y10 = stage5(x2, tl.broadcast_to(v5, [ROWS, 1]), tl.broadcast_to(v4, [ROWS, 1]), tl.broadcast_to(v8, [ROWS, 1]))
    v9 = tl.broadcast_to(y9, [ROWS, 1])
    v10 = tl.broadcast_to(y10, [ROWS, 1])
    y2 = stage6(tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v9, [ROWS, COLS0]), tl.broadcast_to(v10, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]))
    tl.store(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y2, [ROWS, COLS0]), SPAN0), part_live)
