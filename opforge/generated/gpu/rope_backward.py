# Written by `opforge generate`, format 1. Do not edit.
# rope_backward
import triton
import triton.language as tl


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def from_parts(x, ROWS: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0] // ROWS, ROWS, x.shape[1]])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [ROWS, x.numel // ROWS])


@triton.jit
def in_parts(x, SPAN: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0], x.shape[1] // SPAN, SPAN])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [x.numel // SPAN, SPAN])


@triton.jit
def stage0(x0, x1, x2, x3, x4, x5, x6, x7):
    return (x0 * x1) + (x2 * x3), x2 * x4, (x0 * x5) + negate32(x2 * x6), x2 * negate32(x7), x0 * x7, x0 * x4


@triton.jit
def rope_backward_kernel(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, m, n0, c0, s0_0, s1_0, s2_0, s3_0, s4_0, s5_0, s6_0, s7_0, s8_0, s9_0, s10_0, s11_0, s12_0, s13_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v2 = from_parts(tl.load(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), part_live), ROWS)
    v3 = from_parts(tl.load(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), part_live), ROWS)
    v4 = from_parts(tl.load(p4 + (first * s4_0) + (part_rows * s4_0.to(tl.int32) + part_cols), part_live), ROWS)
    v5 = from_parts(tl.load(p5 + (first * s5_0) + (part_rows * s5_0.to(tl.int32) + part_cols), part_live), ROWS)
    v6 = from_parts(tl.load(p6 + (first * s6_0) + (part_rows * s6_0.to(tl.int32) + part_cols), part_live), ROWS)
    v7 = from_parts(tl.load(p7 + (first * s7_0) + (part_rows * s7_0.to(tl.int32) + part_cols), part_live), ROWS)
    y8, y9, y10, y11, y12, y13 = stage0(tl.broadcast_to(v7, [ROWS, COLS0]), tl.broadcast_to(v5, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]))
    tl.store(p8 + (first * s8_0) + (part_rows * s8_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y8, [ROWS, COLS0]), SPAN0), part_live)
    tl.store(p9 + (first * s9_0) + (part_rows * s9_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y9, [ROWS, COLS0]), SPAN0), part_live)
    tl.store(p10 + (first * s10_0) + (part_rows * s10_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y10, [ROWS, COLS0]), SPAN0), part_live)
    tl.store(p11 + (first * s11_0) + (part_rows * s11_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y11, [ROWS, COLS0]), SPAN0), part_live)
    tl.store(p12 + (first * s12_0) + (part_rows * s12_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y12, [ROWS, COLS0]), SPAN0), part_live)
    tl.store(p13 + (first * s13_0) + (part_rows * s13_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y13, [ROWS, COLS0]), SPAN0), part_live)
