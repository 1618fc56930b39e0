# Written by `opforge generate`, format 1. Do not edit.
# scan
import triton
import triton.language as tl


@triton.jit
def minus_zero(dtype: tl.constexpr):
    return tl.full((), -(2**31), tl.int32).to(tl.float32, bitcast=True).to(dtype)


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
def states_before(a, b, state, REVERSE: tl.constexpr):
    if a.shape[1] == 1:
        return state, tl.fma(a, state, b)
    else:
        is_earlier = tl.arange(0, 2)[None, None, :] == REVERSE
        a0, a1 = neighbours(a, is_earlier)
        b0, b1 = neighbours(b, is_earlier)
        before, after = states_before(a1 * a0, tl.fma(a1, b0, b1), state, REVERSE)
        return interleaved(before, tl.fma(a0, before, b0), is_earlier), after


@triton.jit
def not_finite(x):
    return ~(tl.abs(x) < float("inf"))


@triton.jit
def recurrence(a, b, state, live, REVERSE: tl.constexpr):
    before, after = states_before(a, b, state, REVERSE)
    after = settled(after)
    doubt = not_finite(before) | not_finite(after)
    if tl.max((doubt & live).to(tl.int32)) > 0:
        COLS: tl.constexpr = a.shape[1]
        order = tl.arange(0, COLS)[None, :] ^ (REVERSE * (COLS - 1))
        spoilt = (a != a) | (b != b) | (state != state)
        sound = -tl.max(tl.where(spoilt, -order, -COLS), 1, keep_dims=True)
        doubt = not_finite(before) & (order <= sound) & (state == state) | (sound == COLS) & doubt
        again = (tl.max(doubt.to(tl.int32), 1, keep_dims=True) > 0) & live
        for turn in range(tl.max(again.to(tl.int32)) * COLS):
            before = tl.where(again & (order == turn), state, before)
            stepped = tl.where(order == turn, tl.fma(a, state, b), minus_zero(a.dtype))
            state = tl.sum(stepped, 1, keep_dims=True)
        after = tl.where(again, state, after)
    return before, after


@triton.jit
def stage0h0_0(x0, x1, x2):
    return tl.where(x0 == 0, 0.0, x1), x2


@triton.jit
def stage0(x0, x1, x2, x3):
    return tl.fma(tl.where(x0 == 0, 0.0, x1), x3, x2)


@triton.jit
def scan_kernel(p0, p1, p2, m, n0, c0, s0_0, s1_0, s2_0, ROWS: tl.constexpr, COLS0: tl.constexpr, SPAN0: tl.constexpr, LANES0: tl.constexpr):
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
    v1 = tl.load(p1 + (first * s1_0) + (rows * s1_0.to(tl.int32) + cols0), live & inside0)
    h0_0_high = tl.full([ROWS, 1], 0, tl.float32)
    h0_0_factor, h0_0_term = stage0h0_0(tl.broadcast_to(cols0, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]))
    h0_0_term = tl.where(inside0, tl.broadcast_to(h0_0_term, [ROWS, COLS0]), 0)
    h0_0_factor = tl.where(inside0, tl.broadcast_to(h0_0_factor, [ROWS, COLS0]), 1)
    h0_0, h0_0_high = recurrence(h0_0_factor, h0_0_term, h0_0_high, live, 0)
    y2 = stage0(tl.broadcast_to(cols0, [ROWS, COLS0]), tl.broadcast_to(v0, [ROWS, COLS0]), tl.broadcast_to(v1, [ROWS, COLS0]), tl.broadcast_to(h0_0, [ROWS, COLS0]))
    tl.store(p2 + (first * s2_0) + (rows * s2_0.to(tl.int32) + cols0), tl.broadcast_to(y2, [ROWS, COLS0]), live & inside0)
