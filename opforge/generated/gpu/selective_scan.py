# Written by `opforge generate`, format 1. Do not edit.
# selective_scan
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_most(bound, x):
    if ON_NVIDIA:
        x = tl.minimum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound < x, bound, x)
    return x


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


@triton.jit
def moderate_reciprocal(b):
    if ON_NVIDIA:
        r = tl.inline_asm_elementwise("rcp.approx.ftz.f32 $0, $1;", "=f,f", [b], tl.float32, True, 1)
        r = tl.fma(r, tl.fma(b * -1.0, r, 1.0), r)
    else:
        r = tl.div_rn(1.0, b)
    return r


@triton.jit
def moderate_division(a, b):
    if ON_NVIDIA:
        r = moderate_reciprocal(b)
        q = tl.fma(r * -1.0, tl.fma(b, a * r, a * -1.0), a * r)
    else:
        q = tl.div_rn(a, b)
    return q


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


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
def kernel0(p0, p1, p2, p3, p4, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    t5 = (zero + t4 % (n2)) * 1
    t6 = t4 // (n2)
    share = t6
    t7 = tl.full([8, 1], 0, tl.float32)
    t8 = tl.full([8, 1], 0, tl.float32)
    t9 = zero + (((n3) + 127) // 128)
    t10 = zero
    t15 = t3.to(tl.int64)
    t16 = t5.to(tl.int64)
    t18 = tl.load(p1 + (t16 * n0 + t0) + tl.arange(0, 8), t1, 0)
    for t10_turn in range(zero, t9):
        t11 = (zero + (zero + t10_turn)) * 128
        t12 = tl.arange(0, 128) < tl.minimum((n3) - t11, 128).to(tl.int32)
        t13 = t11.to(tl.int32) + tl.arange(0, 128)
        t14 = t13 == 0
        t17 = tl.load(p0 + (t11 + n3 * n2 * t15 + n3 * t16) + tl.arange(0, 128), t12, 0)
        t19 = t17[None, :] * t18[:, None]
        t20 = at_least(-120.0, t19)
        t21 = at_most(120.0, t20)
        t22 = tl.fma(t21, 1.442695, 1.2583166e+07)
        t23 = t22 - 1.2583166e+07
        t24 = tl.fma(t23, -0.6931472, t21)
        t25 = tl.fma(t23, 1.9046542e-09, t24)
        t26 = t25 * t25
        t27 = tl.fma(0.008366557, t25, 0.0416672)
        t28 = tl.fma(0.0013882524, t26, t27)
        t29 = tl.fma(0.16666543, t25, 0.49999997)
        t30 = tl.fma(t28, t26, t29)
        t31 = tl.fma(t26, t30, t25)
        t32 = as_uint32(t22)
        t33 = t32 >> 1
        t34 = t33 << 23
        t35 = as_float32(t34)
        t36 = tl.fma(t31, t35, t35)
        t37 = t32 - t33
        t38 = t37 << 23
        t39 = as_float32(t38)
        t40 = t36 * t39
        t41 = tl.where(t14[None, :], 0.0, t40)
        t42 = tl.load(p2 + (t11 + n3 * n2 * t15 + n3 * t16) + tl.arange(0, 128), t12, 0)
        t43 = t17 * t42
        t44 = tl.load(p3 + (t11 + n3 * n0 * t15 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t12[None, :], 0)
        t45 = t43[None, :] * t44
        t46 = tl.reshape(tl.where(t1[:, None] & t12[None, :], t41, 1), [8, 128])
        t47 = tl.reshape(tl.where(t1[:, None] & t12[None, :], t45, 0), [8, 128])
        before, t7 = recurrence(t46, t47, t7, tl.full([8, 1], 1, tl.int1), 0)
        tl.store(p4 + (t11 + n3 * n2 * n0 * t15 + n3 * t16 * n0 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], tl.reshape(before, [8, 128]), t1[:, None] & t12[None, :])


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    t5 = (zero + t4 % (n2)) * 1
    t6 = t4 // (n2)
    share = t6
    t7 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [128])
    t8 = zero + (((n3) + 7) // 8)
    t9 = zero
    t12 = t0.to(tl.int32) + tl.arange(0, 128)
    t13 = t12 == 0
    t14 = t3.to(tl.int64)
    t15 = t5.to(tl.int64)
    t16 = tl.load(p0 + (t0 + n0 * n2 * t14 + n0 * t15) + tl.arange(0, 128), t1, 0)
    t42 = tl.load(p3 + (t0 + n0 * n2 * t14 + n0 * t15) + tl.arange(0, 128), t1, 0)
    t43 = t16 * t42
    for t9_turn in range(zero, t8):
        t10 = (zero + (zero + t9_turn)) * 8
        t11 = tl.arange(0, 8) < tl.minimum((n3) - t10, 8).to(tl.int32)
        t17 = tl.load(p1 + (t15 * n3 + t10) + tl.arange(0, 8), t11, 0)
        t18 = t16[None, :] * t17[:, None]
        t19 = at_least(-120.0, t18)
        t20 = at_most(120.0, t19)
        t21 = tl.fma(t20, 1.442695, 1.2583166e+07)
        t22 = t21 - 1.2583166e+07
        t23 = tl.fma(t22, -0.6931472, t20)
        t24 = tl.fma(t22, 1.9046542e-09, t23)
        t25 = t24 * t24
        t26 = tl.fma(0.008366557, t24, 0.0416672)
        t27 = tl.fma(0.0013882524, t25, t26)
        t28 = tl.fma(0.16666543, t24, 0.49999997)
        t29 = tl.fma(t27, t25, t28)
        t30 = tl.fma(t25, t29, t24)
        t31 = as_uint32(t21)
        t32 = t31 >> 1
        t33 = t32 << 23
        t34 = as_float32(t33)
        t35 = tl.fma(t30, t34, t34)
        t36 = t31 - t32
        t37 = t36 << 23
        t38 = as_float32(t37)
        t39 = t35 * t38
        t40 = tl.where(t13[None, :], 0.0, t39)
        t41 = tl.load(p2 + (t0 + n0 * n2 * n3 * t14 + n0 * t15 * n3 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t44 = tl.load(p4 + (t0 + n0 * n3 * t14 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t45 = t43[None, :] * t44
        t46 = tl.fma(t40, t41, t45)
        t47 = tl.load(p5 + (t0 + n0 * n3 * t14 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t48 = t46 * t47
        t49 = tl.where(t11[:, None], t48, as_float32(tl.full((), -0x80000000, tl.int32)))
        t50 = tl.sum(t49, 0)
        t7 += t50.to(tl.float64)
    t51 = t7.to(tl.float32)
    t52 = t51 + 0.0
    t53 = tl.load(p6 + (t15))
    t54 = t53 * t42
    t55 = t52 + t54
    t56 = tl.load(p7 + (t0 + n0 * n2 * t14 + n0 * t15) + tl.arange(0, 128), t1, 0)
    t57 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t56)
    t58 = as_int32(t56)
    t59 = t58 | -0x80000000
    t60 = as_float32(t59)
    t61 = at_least(-112.0, t60)
    t62 = tl.fma(t61, 1.442695, 1.2583079e+07)
    t63 = t62 - 1.2583079e+07
    t64 = tl.fma(t63, -0.6931472, t61)
    t65 = tl.fma(t63, 1.9046542e-09, t64)
    t66 = t65 * t65
    t67 = tl.fma(0.008366557, t65, 0.0416672)
    t68 = tl.fma(0.0013882524, t66, t67)
    t69 = tl.fma(0.16666543, t65, 0.49999997)
    t70 = tl.fma(t68, t66, t69)
    t71 = tl.fma(t66, t70, t65)
    t72 = as_uint32(t62)
    t73 = t72 << 23
    t74 = as_float32(t73)
    t75 = t61 * t74
    t76 = tl.fma(t71, t75, t75)
    t77 = t74 + 1.0995116e+12
    t78 = tl.fma(t71, t74, t77)
    t79 = moderate_division(t76, t78)
    t80 = t57 + t79
    t81 = t55 * t80
    tl.store(p8 + (t0 + n0 * n2 * t14 + n0 * t15) + tl.arange(0, 128), t81, t1)
    tl.store(p9 + (t0 + n0 * n2 * t14 + n0 * t15) + tl.arange(0, 128), t51, t1)
