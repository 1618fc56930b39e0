# Written by `opforge generate`, format 1. Do not edit.
# rope_backward
import triton
import triton.language as tl


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def stage0(x0, x1, x2, x3, x4, x5, x6, x7):
    return (x0 * x1) + (x2 * x3), x2 * x4, (x0 * x5) + negate32(x2 * x6), x2 * negate32(x7), x0 * x7, x0 * x4


@triton.jit
def rope_backward_kernel(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, m, n0, c0, s0_0, s1_0, s2_0, s3_0, s4_0, s5_0, s6_0, s7_0, s8_0, s9_0, s10_0, s11_0, s12_0, s13_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    inside0 = cols0 < n0.to(tl.int32)
    i0 = program.to(tl.int64)
    first = i0 * ROWS
    live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
    v0 = tl.load(p0 + (first * s0_0) + (rows * s0_0.to(tl.int32) + cols0), live & inside0)
    v1 = tl.load(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + cols0), live & inside0)
    v2 = tl.load(p2 + (first * s2_0) + (rows * s2_0.to(tl.int32) + cols0), live & inside0)
    v3 = tl.load(p3 + (first * s3_0) + (rows * s3_0.to(tl.int32) + cols0), live & inside0)
    v4 = tl.load(p4 + (first * s4_0) + (rows * s4_0.to(tl.int32) + cols0), live & inside0)
    v5 = tl.load(p5 + (first * s5_0) + (rows * s5_0.to(tl.int32) + cols0), live & inside0)
    v6 = tl.load(p6 + (first * s6_0) + (rows * s6_0.to(tl.int32) + cols0), live & inside0)
    v7 = tl.load(p7 + (first * s7_0) + (rows * s7_0.to(tl.int32) + cols0), live & inside0)
    y8, y9, y10, y11, y12, y13 = stage0(tl.broadcast_to(v7, [ROWS, COLS0]), tl.broadcast_to(v5, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v4, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]))
    tl.store(p8 + (first * s8_0) + (rows * s8_0.to(tl.int32) + cols0), tl.broadcast_to(y8, [ROWS, COLS0]), live & inside0)
    tl.store(p9 + (first * s9_0) + (rows * s9_0.to(tl.int32) + cols0), tl.broadcast_to(y9, [ROWS, COLS0]), live & inside0)
    tl.store(p10 + (first * s10_0) + (rows * s10_0.to(tl.int32) + cols0), tl.broadcast_to(y10, [ROWS, COLS0]), live & inside0)
    tl.store(p11 + (first * s11_0) + (rows * s11_0.to(tl.int32) + cols0), tl.broadcast_to(y11, [ROWS, COLS0]), live & inside0)
    tl.store(p12 + (first * s12_0) + (rows * s12_0.to(tl.int32) + cols0), tl.broadcast_to(y12, [ROWS, COLS0]), live & inside0)
    tl.store(p13 + (first * s13_0) + (rows * s13_0.to(tl.int32) + cols0), tl.broadcast_to(y13, [ROWS, COLS0]), live & inside0)
