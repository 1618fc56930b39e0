# Written by `opforge generate`, format 1. Do not edit.
# layer_norm_backward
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
    return x0 * -2.3283064e-10


@triton.jit
def stage1(x0, x1, x2, x3):
    t0 = tl.fma(x0, 2.3283064e-10, x1)
    return as_float32(as_int32(t0) & 0x7fffffff), t0, x2 * x3


@triton.jit
def stage2(x0, x1, x2, x3, x4):
    t0 = x2 * 4.2949673e+09
    t1 = (tl.div_rn(x3, x0) + (x4 * 2.3283064e-10)) * 4.2949673e+09
    t2 = as_float32(as_int32(t1) & 0x7fffffff) * 7.888609e-31
    t3 = tl.where(t0 < t2, t2, t0)
    t4 = as_int32(tl.where(t3 < x1, x1, t3)) & 0x7fffffff
    t5 = 254 - (t4 >> 23)
    t6 = tl.where(1 < t5, t5, 1)
    t7 = as_float32(tl.where(t6 < 253, t6, 253) << 23)
    return t7, negate32(t1) * t7


@triton.jit
def stage3(x0, x1, x2, x3, x4):
    t0 = tl.fma(x0, x1, x2)
    return t0 * t0, t0, (x3 * x4) * t0


@triton.jit
def stage4(x0, x1, x2, x3, x4, x5, x6):
    t0 = tl.div_rn(x3, x0)
    t1 = x2 - (x3 * t0)
    t2 = t1 < 0.0
    t3 = tl.div_rn(tl.where(t2, 0.0, t1), x0) + ((x1 * x4) * x4)
    t4 = tl.div_rn(1.0, tl.sqrt_rn(t3))
    t5 = ~t2
    t6 = negate32(t0)
    t7 = tl.div_rn(((x5 * t6) + x6) * tl.div_rn(-0.5 * t4, t3), x0)
    t8 = negate32(t7)
    t9 = tl.div_rn(negate32(x5 * t4) + tl.where(t5, t8 * x3, 0.0), x0)
    t10 = tl.where(t5, tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    return t4, tl.where(t5, t8 * t0, 0.0) + t9, t10, t7, t6 * t4


@triton.jit
def stage5(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9):
    t0 = tl.fma(x6, x7, x8)
    t1 = x5 * t0
    t2 = tl.where(x4 != tl.full((), 0, tl.uint8), t1 + t1, 0.0)
    return ((((x0 * x1) * x2) + x3) + t2) * x7, x0 * tl.fma(t0, x2, x9), x0


@triton.jit
def layer_norm_backward_kernel(p0, p1, p2, p3, p4, p5, p6, x4, x5, x6, m, n0, c0, s0_0, s1_0, s2_0, s3_0, s4_0, steps, each, shares, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr, RUN: tl.constexpr):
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
        total5 = tl.full([ROWS, COLS0], 0, tl.float32)
        total6 = tl.full([ROWS, COLS0], 0, tl.float32)
        for step in range(run, tl.minimum(run + RUN, end)):
            rest = tl.full((), step, tl.int64)
            i0 = rest.to(tl.int64)
            first = i0 * ROWS
            live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
            part_live = ((part_rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)) & (part_cols < n0.to(tl.int32))
            v0 = from_parts(tl.load(p0 + (first * s0_0) + (part_rows * s0_0.to(tl.int32) + part_cols), part_live), ROWS)
            v1 = tl.load(p1 + (first * s1_0) + rows * s1_0.to(tl.int32), live)
            v2 = from_parts(tl.load(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), part_live), ROWS)
            v3 = from_parts(tl.load(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), part_live), ROWS)
            y7 = stage0(tl.broadcast_to(v1, [ROWS, 1]))
            v7 = tl.broadcast_to(y7, [ROWS, 1])
            y8, y9, y10 = stage1(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v7, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]))
            y8 = max_down_to(tl.broadcast_to(y8, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y8 = tl.where(starts0 < left0, y8, tl.full((), float("-inf"), tl.float32))
            y9 = sum_down_to(tl.broadcast_to(y9, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y9 = tl.where(starts0 < left0, y9, minus_zero(tl.float32))
            y10 = sum_down_to(tl.broadcast_to(y10, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y10 = tl.where(starts0 < left0, y10, minus_zero(tl.float32))
            v8 = tl.maximum((tl.max(y8, 1, keep_dims=True)), tl.full((), float("-inf"), tl.float32))
            v9 = settled(sum_down_to(y9, LANES0, 1))
            v10 = settled(sum_down_to(y10, LANES0, 1))
            y11, y12 = stage2(x4, x5, tl.broadcast_to(v8, [ROWS, 1]), tl.broadcast_to(v9, [ROWS, 1]), tl.broadcast_to(v1, [ROWS, 1]))
            v11 = tl.broadcast_to(y11, [ROWS, 1])
            v12 = tl.broadcast_to(y12, [ROWS, 1])
            y13, y14, y15 = stage3(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v11, [ROWS, COLS0]), tl.broadcast_to(v12, [ROWS, COLS0]), tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]))
            y13 = sum_down_to(tl.broadcast_to(y13, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y13 = tl.where(starts0 < left0, y13, minus_zero(tl.float32))
            y14 = sum_down_to(tl.broadcast_to(y14, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y14 = tl.where(starts0 < left0, y14, minus_zero(tl.float32))
            y15 = sum_down_to(tl.broadcast_to(y15, [ROWS, COLS0]), COLS0, COLS0 // (SPAN0 // LANES0))
            y15 = tl.where(starts0 < left0, y15, minus_zero(tl.float32))
            v13 = settled(sum_down_to(y13, LANES0, 1))
            v14 = settled(sum_down_to(y14, LANES0, 1))
            v15 = settled(sum_down_to(y15, LANES0, 1))
            y16, y17, y18, y19, y20 = stage4(x4, x6, tl.broadcast_to(v13, [ROWS, 1]), tl.broadcast_to(v14, [ROWS, 1]), tl.broadcast_to(v11, [ROWS, 1]), tl.broadcast_to(v10, [ROWS, 1]), tl.broadcast_to(v15, [ROWS, 1]))
            v16 = tl.broadcast_to(y16, [ROWS, 1])
            v17 = tl.broadcast_to(y17, [ROWS, 1])
            v18 = tl.broadcast_to(y18, [ROWS, 1])
            v19 = tl.broadcast_to(y19, [ROWS, 1])
            v20 = tl.broadcast_to(y20, [ROWS, 1])
            if COLS0 >= 8192:
                v3 = from_parts(tl.load(p3 + (first * s3_0) + (part_rows * s3_0.to(tl.int32) + part_cols), part_live, eviction_policy="evict_first"), ROWS)
            if COLS0 >= 8192:
                v2 = from_parts(tl.load(p2 + (first * s2_0) + (part_rows * s2_0.to(tl.int32) + part_cols), part_live, eviction_policy="evict_first"), ROWS)
            if COLS0 >= 8192:
                v0 = from_parts(tl.load(p0 + (first * s0_0) + (part_rows * s0_0.to(tl.int32) + part_cols), part_live, eviction_policy="evict_first"), ROWS)
            y4, y5, y6 = stage5(tl.broadcast_to(v3, [ROWS, COLS0]), tl.broadcast_to(v2, [ROWS, COLS0]), tl.broadcast_to(v16, [ROWS, COLS0]), tl.broadcast_to(v17, [ROWS, COLS0]), tl.broadcast_to(v18, [ROWS, COLS0]), tl.broadcast_to(v19, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v11, [ROWS, COLS0]), tl.broadcast_to(v12, [ROWS, COLS0]), tl.broadcast_to(v20, [ROWS, COLS0]))
            tl.store(p4 + (first * s4_0) + (part_rows * s4_0.to(tl.int32) + part_cols), in_parts(tl.broadcast_to(y4, [ROWS, COLS0]), SPAN0), part_live)
            total5 += tl.where(live, tl.broadcast_to(y5, [ROWS, COLS0]), 0)
            total6 += tl.where(live, tl.broadcast_to(y6, [ROWS, COLS0]), 0)
        add_to_share(p5 + program * n0 + cols0, all_shares * n0, total5, inside0, run == begin, run + RUN >= end)
        add_to_share(p6 + program * n0 + cols0, all_shares * n0, total6, inside0, run == begin, run + RUN >= end)


@triton.jit
def launch1_element(x0, x1):
    return x0, x1


@triton.jit
def launch1_finish0(x0, x1):
    return (x0 / x1).to(tl.float32)


@triton.jit
def launch1_finish1(x0, x1):
    return (x0 / x1).to(tl.float32)


@triton.jit
def shares_1_kernel(p0, p1, p2, p3, n0, n1, c0, c1, s2_1, s3_1, steps, splits, totals, divisor, ROWS: tl.constexpr, COLS: tl.constexpr, SPLIT: tl.constexpr):
    program = tl.program_id(0).to(tl.int32)
    i0 = program % c0
    program = program // c0
    cols = i0 * COLS + tl.arange(0, COLS)[None, :]
    i1 = program % c1
    program = program // c1
    rows = i1 * ROWS + tl.arange(0, ROWS)[:, None]
    total0 = tl.full([ROWS, COLS], 0, tl.float64)
    total1 = tl.full([ROWS, COLS], 0, tl.float64)
    for step in range(program, steps, splits):
        rest = tl.full((), step, tl.int32)
        x0 = tl.load(p0 + cols + tl.full([ROWS, 1], 0, tl.int32), cols < n0)
        x1 = tl.load(p1 + cols + tl.full([ROWS, 1], 0, tl.int32), cols < n0)
        y0, y1 = launch1_element(x0, x1)
        inside = (rows < n1) & (cols < n0)
        total0 += tl.where(inside, y0, 0).to(tl.float64)
        total1 += tl.where(inside, y1, 0).to(tl.float64)
    if SPLIT:
        tl.store(p2 + program * totals + rows * s2_1 + cols, total0, (rows < n1) & (cols < n0))
    else:
        y0 = launch1_finish0(total0, divisor)
        tl.store(p2 + rows * s2_1 + cols, y0, (rows < n1) & (cols < n0))
    if SPLIT:
        tl.store(p3 + program * totals + rows * s3_1 + cols, total1, (rows < n1) & (cols < n0))
    else:
        y1 = launch1_finish1(total1, divisor)
        tl.store(p3 + rows * s3_1 + cols, y1, (rows < n1) & (cols < n0))
