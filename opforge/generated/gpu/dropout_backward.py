# Written by `opforge generate`, format 1. Do not edit.
# dropout_backward
import triton
import triton.language as tl


@triton.jit
def from_parts(x, ROWS: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0] // ROWS, ROWS, x.shape[1]])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [ROWS, x.numel // ROWS])


@triton.jit
def in_parts(x, SPAN: tl.constexpr):
    parts = tl.reshape(x, [x.shape[0], x.shape[1] // SPAN, SPAN])
    return tl.reshape(tl.permute(parts, (1, 0, 2)), [x.numel // SPAN, SPAN])


@triton.jit
def stage0(x0, x1):
    t0 = x1.to(tl.uint32)
    t1 = (x0 >> 32).to(tl.uint32)
    t2 = (x1 >> 32).to(tl.uint32)
    t3 = (t0 ^ t2) ^ 0x1bd11bda
    return x0.to(tl.uint32), t0, t1 + 1, t1, t2, t3 + 1, t3, t0 + 2, t2 + 3


@triton.jit
def stage1(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12):
    t0 = x3 + x4.to(tl.uint32)
    t1 = tl.where(t0 < x3, x6, x7) + x8
    t2 = (t0 + x5) + t1
    t3 = ((t1 << 13) | (t1 >> 19)) ^ t2
    t4 = t2 + t3
    t5 = ((t3 << 15) | (t3 >> 17)) ^ t4
    t6 = t4 + t5
    t7 = ((t5 << 26) | (t5 >> 6)) ^ t6
    t8 = t6 + t7
    t9 = (((t7 << 6) | (t7 >> 26)) ^ t8) + x9
    t10 = (t8 + x8) + t9
    t11 = ((t9 << 17) | (t9 >> 15)) ^ t10
    t12 = t10 + t11
    t13 = ((t11 << 29) | (t11 >> 3)) ^ t12
    t14 = t12 + t13
    t15 = ((t13 << 16) | (t13 >> 16)) ^ t14
    t16 = t14 + t15
    t17 = (((t15 << 24) | (t15 >> 8)) ^ t16) + x11
    t18 = (t16 + x10) + t17
    t19 = ((t17 << 13) | (t17 >> 19)) ^ t18
    t20 = t18 + t19
    t21 = ((t19 << 15) | (t19 >> 17)) ^ t20
    t22 = t20 + t21
    t23 = ((t21 << 26) | (t21 >> 6)) ^ t22
    t24 = t22 + t23
    t25 = (t24 + x5) + ((((t23 << 6) | (t23 >> 26)) ^ t24) + x12)
    return x2 * tl.where(t25 < x0, 0.0, x1)


@triton.jit
def dropout_backward_kernel(p0, p1, p2, p3, x3, x4, m, n0, c0, s0_0, s1_0, s2_0, s3_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v1 = tl.load(p1 + (first * s1_0) + rows * s1_0.to(tl.int32), live)
    v2 = from_parts(tl.load(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), part_live), ROWS)
    y4, y5, y6, y7, y8, y9, y10, y11, y12 = stage0(tl.broadcast_to(v0, [ROWS, 1]), tl.broadcast_to(v1, [ROWS, 1]))
    v4 = tl.broadcast_to(y4, [ROWS, 1])
    v5 = tl.broadcast_to(y5, [ROWS, 1])
    v6 = tl.broadcast_to(y6, [ROWS, 1])
    v7 = tl.broadcast_to(y7, [ROWS, 1])
    v8 = tl.broadcast_to(y8, [ROWS, 1])
    v9 = tl.broadcast_to(y9, [ROWS, 1])
    v10 = tl.broadcast_to(y10, [ROWS, 1])
    v11 = tl.broadcast_to(y11, [ROWS, 1])
    v12 = tl.broadcast_to(y12, [ROWS, 1])
    y3 = stage1(x3, x4, tl.broadcast_to(v2, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]), tl.broadcast_to(cols0, [ROWS, COLS0]), tl.broadcast_to(v5, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]), tl.broadcast_to(v8, [ROWS, COLS0]), tl.broadcast_to(v9, [ROWS, COLS0]), tl.broadcast_to(v10, [ROWS, COLS0]), tl.broadcast_to(v11, [ROWS, COLS0]), tl.broadcast_to(v12, [ROWS, COLS0]))
    tl.store(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y3, [ROWS, COLS0]), SPAN0), part_live)
