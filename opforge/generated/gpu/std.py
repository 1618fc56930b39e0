# Written by `opforge generate`, format 1. Do not edit.
# std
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
    return x0 * -2.3283064e-10


@triton.jit
def stage1(x0, x1):
    t0 = tl.fma(x0, 2.3283064e-10, x1)
    return as_float32(as_int32(t0) & 0x7fffffff), t0


@triton.jit
def stage2(x0, x1, x2, x3):
    t0 = x1 * 4.2949673e+09
    t1 = (tl.div_rn(x2, x0) + (x3 * 2.3283064e-10)) * 4.2949673e+09
    t2 = as_float32(as_int32(t1) & 0x7fffffff) * 7.888609e-31
    t3 = tl.where(t0 < t2, t2, t0)
    t4 = as_int32(tl.where(t3 < 0.0, 0.0, t3)) & 0x7fffffff
    t5 = 254 - (t4 >> 23)
    t6 = tl.where(1 < t5, t5, 1)
    t7 = as_float32(tl.where(t6 < 253, t6, 253) << 23)
    return t7, negate32(t1) * t7


@triton.jit
def stage3(x0, x1, x2):
    t0 = tl.fma(x0, x1, x2)
    return t0 * t0, t0


@triton.jit
def stage4(x0, x1, x2, x3, x4):
    t0 = x2 - (x3 * tl.div_rn(x3, x0))
    t1 = tl.div_rn(tl.where(t0 < 0.0, 0.0, t0), x1)
    t2 = tl.div_rn(tl.where(t1 == 0.0, 0.0, tl.sqrt_rn(t1)), x4)
    return t2


@triton.jit
def std_kernel(p0, p1, p2, x2, x3, m, n0, c0, s0_0, s1_0, s2_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v1 = tl.load(p1 + (first * s1_0) + rows * s1_0.to(tl.int32), live)
    y3 = stage0(tl.broadcast_to(v1, [ROWS, 1]))
    v3 = tl.broadcast_to(y3, [ROWS, 1])
    y4, y5 = stage1(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]))
    y4 = max_down_to(tl.broadcast_to(y4, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y4 = tl.where(starts0 < left0, y4, tl.full((), float("-inf"), tl.float32))
    y5 = sum_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y5 = tl.where(starts0 < left0, y5, minus_zero(tl.float32))
    v4 = tl.maximum((tl.max(y4, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
    v5 = settled(sum_down_to(y5, LANES0, 1))
    y6, y7 = stage2(x2, tl.broadcast_to(v4, [ROWS, 1]), tl.broadcast_to(v5, [ROWS, 1]), tl.broadcast_to(v1, [ROWS, 1]))
    v6 = tl.broadcast_to(y6, [ROWS, 1])
    v7 = tl.broadcast_to(y7, [ROWS, 1])
    y8, y9 = stage3(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]))
    y8 = sum_down_to(tl.broadcast_to(y8, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y8 = tl.where(starts0 < left0, y8, minus_zero(tl.float32))
    y9 = sum_down_to(tl.broadcast_to(y9, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
    y9 = tl.where(starts0 < left0, y9, minus_zero(tl.float32))
    v8 = settled(sum_down_to(y8, LANES0, 1))
    v9 = settled(sum_down_to(y9, LANES0, 1))
    y2 = stage4(x2, x3, tl.broadcast_to(v8, [ROWS, 1]), tl.broadcast_to(v9, [ROWS, 1]), tl.broadcast_to(v6, [ROWS, 1]))
    tl.store(p2 + (first * s2_0) + rows * s2_0.to(tl.int32), tl.broadcast_to(y2, [ROWS, 1]), live)
