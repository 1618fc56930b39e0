# Written by `opforge generate`, format 1. Do not edit.
# stochastic_round_backward
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def stage0(x0):
    return as_float32(x0.to(tl.uint32) << 16)


@triton.jit
def stochastic_round_backward_kernel(p0, p1, m, n0, c0, s0_0, s1_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    inside0 = cols0 < n0.to(tl.int32)
    i0 = program.to(tl.int64)
    first = i0 * ROWS
    live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
    v0 = tl.load(p0 + (first * s0_0) + (rows * s0_0.to(tl.int32) + cols0), live & inside0)
    y1 = stage0(tl.broadcast_to(v0, [ROWS, COLS0]))
    tl.store(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + cols0), tl.broadcast_to(y1, [ROWS, COLS0]), live & inside0)
