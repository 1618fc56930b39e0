# Written by `opforge generate`, format 1. Do not edit.
# rms_norm_backward
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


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
def add_to_pair(high, low, x):
    rounded = high + x
    from_x = rounded - high
    lost = (high - (rounded - from_x)) + (x - from_x) + low
    high = tl.where(tl.abs(lost) > 0, rounded + lost, rounded)
    return high, lost - (high - rounded)


@triton.jit
def add_to_share(share, far, terms, inside, is_first, is_last):
    high = tl.sum(terms, 0, keep_dims=True)
    low = tl.full(high.shape, 0, high.dtype)
    if not is_first:
        tl.debug_barrier()
        high, low = add_to_pair(tl.load(share, inside), tl.load(share + far, inside), high)
    tl.store(share, high, inside)
    if not is_last:
        tl.store(share + far, low, inside)


@triton.jit
def stage0(x0):
    return as_float32(as_int32(x0) & 0x7fffffff)


@triton.jit
def stage1(x0):
    t0 = as_int32(tl.where(x0 < 0.00034526698, 0.00034526698, x0))
    t1 = 254 - ((t0 & 0x7fffffff) >> 23)
    t2 = tl.where(1 < t1, t1, 1)
    return as_float32(tl.where(t2 < 253, t2, 253) << 23)


@triton.jit
def stage2(x0, x1, x2, x3):
    t0 = x0 * x1
    return t0 * t0, (x2 * x3) * t0


@triton.jit
def stage3(x0, x1, x2, x3):
    t0 = tl.div_rn(x1, x0) + ((1.1920929e-07 * x2) * x2)
    t1 = tl.div_rn(1.0, tl.sqrt_rn(t0))
    return t1, tl.div_rn(x3 * tl.div_rn(-0.5 * t1, t0), x0)


@triton.jit
def stage4(x0, x1, x2, x3, x4, x5):
    t0 = x4 * x5
    t1 = x3 * t0
    return ((((x0 * x1) * x2) + t1) + t1) * x5, x0 * (t0 * x2)


@triton.jit
def rms_norm_backward_kernel(p0, p1, p2, p3, p4, x3, m, n0, c0, s0_0, s1_0, s2_0, s3_0, steps, each, shares, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr, RUN: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    left0 = n0.to(tl.int32)
    inside0 = cols0 < n0.to(tl.int32)
    starts0 = tl.arange(0, COLS0 // (SPAN0 // LANES0))[None, :] * (SPAN0 // LANES0)
    stacked = tl.arange(0, COLS0 // SPAN0 * ROWS)[:, None]
    part_rows = stacked & (ROWS - 1)
    part_cols = stacked // ROWS * SPAN0 + tl.arange(0, SPAN0)[None, :]
    all_shares = tl.num_programs(0).to(tl.int64)
    begin = program % shares.to(tl.int32) * each
    end = tl.minimum(begin + each, steps)
    for run in range(begin, end, RUN):
        total4 = tl.full([ROWS, COLS0], 0, tl.float32)
        for step in range(run, tl.minimum(run + RUN, end)):
            rest = tl.full((), step, tl.int64)
            i0 = rest.to(tl.int64)
            first = i0 * ROWS
            live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
            part_live = ((part_rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)) & (part_cols < n0.to(tl.int32))
            v0 = from_parts(tl.load(p0 + (first * s0_0) + (part_rows * s0_0.to(tl.int32) + part_cols), part_live), ROWS)
            v1 = from_parts(tl.load(p1 + (first * s1_0) + (part_rows * s1_0.to(tl.int32) + part_cols), part_live), ROWS)
            v2 = from_parts(tl.load(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), part_live), ROWS)
            y5 = stage0(tl.broadcast_to(v0, [ROWS, COLS0]))
            y5 = max_down_to(tl.broadcast_to(y5, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y5 = tl.where(starts0 < left0, y5, tl.full((), float("-inf"), tl.float32))
            v5 = tl.maximum((tl.max(y5, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
            y6 = stage1(tl.broadcast_to(v5, [ROWS, 1]))
            v6 = tl.broadcast_to(y6, [ROWS, 1])
            y7, y8 = stage2(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]))
            y7 = sum_down_to(tl.broadcast_to(y7, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y7 = tl.where(starts0 < left0, y7, minus_zero(tl.float32))
            y8 = sum_down_to(tl.broadcast_to(y8, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y8 = tl.where(starts0 < left0, y8, minus_zero(tl.float32))
            v7 = settled(sum_down_to(y7, LANES0, 1))
            v8 = settled(sum_down_to(y8, LANES0, 1))
            y9, y10 = stage3(x3, tl.broadcast_to(v7, [ROWS, 1]), tl.broadcast_to(v6, [ROWS, 1]), tl.broadcast_to(v8, [ROWS, 1]))
            v9 = tl.broadcast_to(y9, [ROWS, 1])
            v10 = tl.broadcast_to(y10, [ROWS, 1])
            y3, y4 = stage4(tl.broadcast_to(v2, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(v9, [ROWS, COLS0]), tl.broadcast_to(v10, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v6, [ROWS, COLS0]))
            tl.store(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y3, [ROWS, COLS0]), SPAN0), part_live)
            total4 += tl.where(live, tl.broadcast_to(y4, [ROWS, COLS0]), 0)
        add_to_share(p4 + program * n0 + cols0, all_shares * n0, total4, inside0, run == begin, run + RUN >= end)


@triton.jit
def launch1_element(x0):
    return x0


@triton.jit
def launch1_finish0(x0, x1):
    return (x0 / x1).to(tl.float32)


@triton.jit
def shares_1_kernel(p0, p1, n0, n1, c0, c1, s1_1, steps, splits, totals, divisor, ROWS: tl.constexpr, COLS: tl.constexpr, SPLIT: tl.constexpr):
    program = tl.program_id(0).to(tl.int32)
    i0 = program % c0
    program = program // c0
    cols = i0 * COLS + tl.arange(0, COLS)[None, :]
    i1 = program % c1
    program = program // c1
    rows = i1 * ROWS + tl.arange(0, ROWS)[:, None]
    total0 = tl.full([ROWS, COLS], 0, tl.float64)
    for step in range(program, steps, splits):
        rest = tl.full((), step, tl.int32)
        x0 = tl.load(p0 + cols + tl.full([ROWS, 1], 0, tl.int32), cols < n0)
        y0 = launch1_element(x0)
        inside = (rows < n1) & (cols < n0)
        total0 += tl.where(inside, y0, 0).to(tl.float64)
    if SPLIT:
        tl.store(p1 + program * totals + rows * s1_1 + cols, total0, (rows < n1) & (cols < n0))
    else:
        y0 = launch1_finish0(total0, divisor)
        tl.store(p1 + rows * s1_1 + cols, y0, (rows < n1) & (cols < n0))
