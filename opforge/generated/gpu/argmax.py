# Written by `opforge generate`, format 1. Do not edit.
# argmax
import triton
import triton.language as tl


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def from_parts(x, ROWS: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0] // ROWS, ROWS, x.shape[1]])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [ROWS, x.numel // ROWS])


@triton.jit
def in_twos(x, AXIS: tl.constexpr):
    if AXIS == 1:
        return tl.reshape(x, [x.shape[0], 2, x.shape[1] // 2])
    else:
        return tl.reshape(x, [x.shape[0], x.shape[1] // 2, 2])


@triton.jit
def max_down_to(x, SPAN: tl.constexpr, LEFT: tl.constexpr):
    if x.shape[1] > LEFT:
        AXIS: tl.constexpr = 1 + (x.shape[1] <= SPAN)
        return max_down_to(tl.max(in_twos(x, AXIS), AXIS), SPAN, LEFT)
    else:
        return x


@triton.jit
def stage0(x0):
    t0 = as_int32(x0 + 0.0)
    t1 = tl.where(x0 != x0, 0x7fffffff, t0 ^ ((t0 >> 31) & 0x7fffffff))
    return t1


@triton.jit
def stage1(x0, x1, x2):
    t0 = as_int32(x0 + 0.0)
    t1 = tl.where(x0 != x0, 0x7fffffff, t0 ^ ((t0 >> 31) & 0x7fffffff))
    return tl.where(t1 == x1, x2 ^ -1, -0x80000000)


@triton.jit
def stage2(x0):
    return (x0 ^ -1).to(tl.int64)


@triton.jit
def argmax_kernel(p0, p1, m, n0, c0, s0_0, s1_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    y2 = tl.where(starts0 < left0, y2, tl.full((), -2147483648, tl.int32))
    v2 = tl.maximum((tl.max(y2, 1, keep_dims=True)), tl.full((), -2147483648, tl.int32))
    y3 = stage1(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]), tl.broadcast_to(cols0, [ROWS, COLS0]))
    y3 = max_down_to(tl.broadcast_to(y3, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y3 = tl.where(starts0 < left0, y3, tl.full((), -2147483648, tl.int32))
    v3 = tl.maximum((tl.max(y3, 1, keep_dims=True)), tl.full((), -2147483648, tl.int32))
    y1 = stage2(tl.broadcast_to(v3, [ROWS, 1]))
    tl.store(p1 + (first * s1_0) + rows * s1_0.to(tl.int32), tl.broadcast_to(y1, [ROWS, 1]), live)
