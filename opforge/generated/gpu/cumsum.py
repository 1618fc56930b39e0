# Written by `opforge generate`, format 1. Do not edit.
# cumsum
import triton
import triton.language as tl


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
def add_to_pair(high, low, x):
    rounded = high + x
    from_x = rounded - high
    lost = (high - (rounded - from_x)) + (x - from_x) + low
    high = tl.where(tl.abs(lost) > 0, rounded + lost, rounded)
    return high, lost - (high - rounded)


@triton.jit
def either(a, b):
    return a | b


@triton.jit
def neighbours(x, is_earlier):
    twos = in_twos(x, 2).to(tl.int32 if x.dtype == tl.float32 else tl.int64, bitcast=True)
    earlier = tl.reduce(tl.where(is_earlier, twos, 0), 2, either)
    later = tl.reduce(tl.where(is_earlier, 0, twos), 2, either)
    return earlier.to(x.dtype, bitcast=True), later.to(x.dtype, bitcast=True)


@triton.jit
def interleaved(earlier, later, is_earlier):
    twos = tl.where(is_earlier, earlier[:, :, None], later[:, :, None])
    return tl.reshape(twos, [twos.shape[0], 2 * twos.shape[1]])


@triton.jit
def sums_before(x, start, REVERSE: tl.constexpr):
    if x.shape[1] == 1:
        return start, x
    else:
        is_earlier = tl.arange(0, 2)[None, None, :] == REVERSE
        x0, x1 = neighbours(x, is_earlier)
        before, total = sums_before(x0 + x1, start, REVERSE)
        return interleaved(before, before + x0, is_earlier), total


@triton.jit
def running_sum(x, high, low, REVERSE: tl.constexpr):
    before, total = sums_before(x, tl.where(low == low, low, 0), REVERSE)
    after, low = add_to_pair(high, low, settled(total))
    return high + before, after, low


@triton.jit
def stage0h0_0(x0):
    return x0


@triton.jit
def stage0(x0, x1):
    return x1 + x0


@triton.jit
def cumsum_kernel(p0, p1, m, n0, c0, s0_0, s1_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
    program = tl.program_id(0)
    rows = tl.arange(0, ROWS)[:, None]
    cols0 = tl.arange(0, COLS0)[None, :]
    left0 = n0.to(tl.int32)
    inside0 = cols0 < n0.to(tl.int32)
    starts0 = tl.arange(0, COLS0 // (SPAN0 // LANES0))[None, :] * (SPAN0 // LANES0)
    i0 = program.to(tl.int64)
    first = i0 * ROWS
    live = (rows < tl.minimum(m - first, ROWS).to(tl.int32)) | (ROWS == 1)
    v0 = tl.load(p0 + (first * s0_0) + (rows * s0_0.to(tl.int32) + cols0), live & inside0)
    h0_0_high = tl.full([ROWS, 1], 0, tl.float32)
    h0_0_low = h0_0_high
    h0_0_term = stage0h0_0(tl.broadcast_to(v0, [ROWS, COLS0]))
    h0_0_term = tl.where(inside0, tl.broadcast_to(h0_0_term, [ROWS, COLS0]), 0)
    h0_0, h0_0_high, h0_0_low = running_sum(h0_0_term, h0_0_high, h0_0_low, 0)
    y1 = stage0(tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(h0_0, [ROWS, COLS0]))
    tl.store(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + cols0), tl.broadcast_to(y1, [ROWS, COLS0]), live & inside0)
