# Written by `opforge generate`, format 1. Do not edit.
# selective_scan_backward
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
def kernel0(p0, p1, p2, p3, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t4 = zero + (n1) * (((n2) + 127) // 128)
    t5 = zero
    for t5_turn in range(share, t4, (n3)):
        t6 = (zero + (zero + t5_turn) % (((n2) + 127) // 128)) * 128
        t7 = tl.arange(0, 128) < tl.minimum((n2) - t6, 128).to(tl.int32)
        t8 = (zero + t5_turn) // (((n2) + 127) // 128)
        t9 = (zero + t8 % (n1)) * 1
        t10 = t8 // (n1)
        t11 = t9.to(tl.int64)
        t12 = tl.load(p0 + (t6 + n2 * n0 * t11 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t7[None, :], 0)
        t13 = tl.load(p1 + (t6 + n2 * n0 * t11 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t7[None, :], 0)
        t14 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t13)
        t15 = as_int32(t13)
        t16 = t15 | -0x80000000
        t17 = as_float32(t16)
        t18 = at_least(-112.0, t17)
        t19 = tl.fma(t18, 1.442695, 1.2583079e+07)
        t20 = t19 - 1.2583079e+07
        t21 = tl.fma(t20, -0.6931472, t18)
        t22 = tl.fma(t20, 1.9046542e-09, t21)
        t23 = t22 * t22
        t24 = tl.fma(0.008366557, t22, 0.0416672)
        t25 = tl.fma(0.0013882524, t23, t24)
        t26 = tl.fma(0.16666543, t22, 0.49999997)
        t27 = tl.fma(t25, t23, t26)
        t28 = tl.fma(t23, t27, t22)
        t29 = as_uint32(t19)
        t30 = t29 << 23
        t31 = as_float32(t30)
        t32 = t18 * t31
        t33 = tl.fma(t28, t32, t32)
        t34 = t31 + 1.0995116e+12
        t35 = tl.fma(t28, t31, t34)
        t36 = moderate_division(t33, t35)
        t37 = t14 + t36
        t38 = t12 * t37
        t39 = tl.load(p2 + (t6 + n2 * n0 * t11 + n2 * t0) + tl.arange(0, 8)[:, None] * (n2).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t7[None, :], 0)
        t40 = t38 * t39
        t41 = tl.where(t7[None, :], t40, as_float32(tl.full((), -0x80000000, tl.int32)))
        t42 = tl.sum(t41, 1)
        t3 += t42.to(tl.float64)
    tl.store(p3 + share * (n4) + (t0) + tl.arange(0, 8), t3.to(tl.float64), t1)


@triton.jit
def kernel0_finish(p0, p1, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    for part in range(zero, (n2)):
        t4 = tl.load(p0 + part * (n1) + (t0) + tl.arange(0, 8), t1, 0)
        t3 += t4
    tl.store(p1 + (t0) + tl.arange(0, 8), t3.to(tl.float32), t1)


@triton.jit
def kernel1(p0, p1, n0):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    share = t2
    t3 = tl.load(p0 + (t0) + tl.arange(0, 8), t1, 0)
    tl.store(p1 + (t0) + tl.arange(0, 8), t3, t1)


@triton.jit
def kernel2(p0, p1, p2, p3, p4, p5, n0, n1, n2):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (((n1) + 7) // 8)) * 8
    t4 = tl.arange(0, 8) < tl.minimum((n1) - t3, 8).to(tl.int32)
    t5 = t2 // (((n1) + 7) // 8)
    t6 = (zero + t5 % (n2)) * 1
    t7 = t5 // (n2)
    share = t7
    t8 = t6.to(tl.int64)
    t9 = tl.load(p0 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t10 = tl.load(p1 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t11 = t10 + 0.0
    t12 = tl.load(p2 + (t3) + tl.arange(0, 8), t4, 0)
    t13 = tl.load(p3 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t14 = t12[:, None] * t13
    t15 = t11 + t14
    t16 = t9 * t15
    t17 = tl.load(p4 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t18 = 0.0 < t17
    t19 = as_int32(t17)
    t20 = t19 | -0x80000000
    t21 = as_float32(t20)
    t22 = at_least(-112.0, t21)
    t23 = tl.fma(t22, 1.442695, 1.2583079e+07)
    t24 = t23 - 1.2583079e+07
    t25 = tl.fma(t24, -0.6931472, t22)
    t26 = tl.fma(t24, 1.9046542e-09, t25)
    t27 = t26 * t26
    t28 = tl.fma(0.008366557, t26, 0.0416672)
    t29 = tl.fma(0.0013882524, t27, t28)
    t30 = tl.fma(0.16666543, t26, 0.49999997)
    t31 = tl.fma(t29, t27, t30)
    t32 = tl.fma(t27, t31, t26)
    t33 = as_uint32(t23)
    t34 = t33 << 23
    t35 = as_float32(t34)
    t36 = tl.fma(t32, t35, t35)
    t37 = t22 + 1.0
    t38 = tl.fma(t37, 1.0995116e+12, t36)
    t39 = t36 * t38
    t40 = t35 + 1.0995116e+12
    t41 = tl.fma(t32, t35, t40)
    t42 = t41 * t41
    t43 = moderate_division(t39, t42)
    t44 = 1.0 - t43
    t45 = tl.where(t18, t44, t43)
    t46 = t16 * t45
    tl.store(p5 + (t0 + n0 * n1 * t8 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t46, t4[:, None] & t1[None, :])


@triton.jit
def kernel3(p0, p1, p2, p3, p4, p5, n0, n1, n2, n3):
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
        t11 = (zero + (t9 - 1 - t10_turn)) * 128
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
        t43 = tl.load(p3 + (t11 + n3 * n2 * t15 + n3 * t16) + tl.arange(0, 128), t12, 0)
        t44 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t43)
        t45 = as_int32(t43)
        t46 = t45 | -0x80000000
        t47 = as_float32(t46)
        t48 = at_least(-112.0, t47)
        t49 = tl.fma(t48, 1.442695, 1.2583079e+07)
        t50 = t49 - 1.2583079e+07
        t51 = tl.fma(t50, -0.6931472, t48)
        t52 = tl.fma(t50, 1.9046542e-09, t51)
        t53 = t52 * t52
        t54 = tl.fma(0.008366557, t52, 0.0416672)
        t55 = tl.fma(0.0013882524, t53, t54)
        t56 = tl.fma(0.16666543, t52, 0.49999997)
        t57 = tl.fma(t55, t53, t56)
        t58 = tl.fma(t53, t57, t52)
        t59 = as_uint32(t49)
        t60 = t59 << 23
        t61 = as_float32(t60)
        t62 = t48 * t61
        t63 = tl.fma(t58, t62, t62)
        t64 = t61 + 1.0995116e+12
        t65 = tl.fma(t58, t61, t64)
        t66 = moderate_division(t63, t65)
        t67 = t44 + t66
        t68 = t42 * t67
        t69 = tl.load(p4 + (t11 + n3 * n0 * t15 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t12[None, :], 0)
        t70 = t68[None, :] * t69
        t71 = t70 * t41
        t72 = tl.reshape(tl.where(t1[:, None] & t12[None, :], t41, 1), [8, 128])
        t73 = tl.reshape(tl.where(t1[:, None] & t12[None, :], t71, 0), [8, 128])
        before, t7 = recurrence(t72, t73, t7, tl.full([8, 1], 1, tl.int1), 1)
        tl.store(p5 + (t11 + n3 * n2 * n0 * t15 + n3 * t16 * n0 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], tl.reshape(before, [8, 128]), t1[:, None] & t12[None, :])


@triton.jit
def kernel4(p0, p1, p2, p3, p4, p5, p6, p7, p8, n0, n1, n2, n3):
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
    t12 = t3.to(tl.int64)
    t13 = t5.to(tl.int64)
    t14 = tl.load(p0 + (t0 + n0 * n2 * t12 + n0 * t13) + tl.arange(0, 128), t1, 0)
    t15 = tl.load(p1 + (t0 + n0 * n2 * t12 + n0 * t13) + tl.arange(0, 128), t1, 0)
    t16 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t15)
    t17 = as_int32(t15)
    t18 = t17 | -0x80000000
    t19 = as_float32(t18)
    t20 = at_least(-112.0, t19)
    t21 = tl.fma(t20, 1.442695, 1.2583079e+07)
    t22 = t21 - 1.2583079e+07
    t23 = tl.fma(t22, -0.6931472, t20)
    t24 = tl.fma(t22, 1.9046542e-09, t23)
    t25 = t24 * t24
    t26 = tl.fma(0.008366557, t24, 0.0416672)
    t27 = tl.fma(0.0013882524, t25, t26)
    t28 = tl.fma(0.16666543, t24, 0.49999997)
    t29 = tl.fma(t27, t25, t28)
    t30 = tl.fma(t25, t29, t24)
    t31 = as_uint32(t21)
    t32 = t31 << 23
    t33 = as_float32(t32)
    t34 = t20 * t33
    t35 = tl.fma(t30, t34, t34)
    t36 = t33 + 1.0995116e+12
    t37 = tl.fma(t30, t33, t36)
    t38 = moderate_division(t35, t37)
    t39 = t16 + t38
    t40 = t14 * t39
    for t9_turn in range(zero, t8):
        t10 = (zero + (zero + t9_turn)) * 8
        t11 = tl.arange(0, 8) < tl.minimum((n3) - t10, 8).to(tl.int32)
        t41 = tl.load(p2 + (t0 + n0 * n3 * t12 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t42 = t40[None, :] * t41
        t43 = tl.load(p3 + (t0 + n0 * n2 * n3 * t12 + n0 * t13 * n3 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t44 = t42 + t43
        t45 = tl.load(p4 + (t0 + n0 * n3 * t12 + n0 * t10) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t11[:, None] & t1[None, :], 0)
        t46 = t44 * t45
        t47 = tl.where(t11[:, None], t46, as_float32(tl.full((), -0x80000000, tl.int32)))
        t48 = tl.sum(t47, 0)
        t7 += t48.to(tl.float64)
    t49 = t7.to(tl.float32)
    tl.store(p5 + (t0 + n0 * n2 * t12 + n0 * t13) + tl.arange(0, 128), t49, t1)
    t50 = tl.load(p6 + (t13))
    t51 = t40 * t50
    t52 = tl.load(p7 + (t0 + n0 * n2 * t12 + n0 * t13) + tl.arange(0, 128), t1, 0)
    t53 = t49 * t52
    t54 = t51 + t53
    tl.store(p8 + (t0 + n0 * n2 * t12 + n0 * t13) + tl.arange(0, 128), t54, t1)


@triton.jit
def kernel5(p0, p1, p2, p3, p4, n0, n1, n2, n3):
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
def kernel6(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    t5 = (zero + t4 % (n2)) * 1
    t6 = t4 // (n2)
    share = t6
    t7 = t3.to(tl.int64)
    t8 = t5.to(tl.int64)
    t9 = tl.load(p0 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t1, 0)
    t10 = tl.load(p1 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t1, 0)
    t11 = t9 * t10
    t12 = t0.to(tl.int32) + tl.arange(0, 128)
    t13 = t12 == 0
    t14 = ~t13
    t15 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [128])
    t16 = zero + (((n3) + 7) // 8)
    t17 = zero
    t20 = tl.load(p2 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t1, 0)
    t21 = tl.load(p3 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t1, 0)
    t22 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t21)
    t23 = as_int32(t21)
    t24 = t23 | -0x80000000
    t25 = as_float32(t24)
    t26 = at_least(-112.0, t25)
    t27 = tl.fma(t26, 1.442695, 1.2583079e+07)
    t28 = t27 - 1.2583079e+07
    t29 = tl.fma(t28, -0.6931472, t26)
    t30 = tl.fma(t28, 1.9046542e-09, t29)
    t31 = t30 * t30
    t32 = tl.fma(0.008366557, t30, 0.0416672)
    t33 = tl.fma(0.0013882524, t31, t32)
    t34 = tl.fma(0.16666543, t30, 0.49999997)
    t35 = tl.fma(t33, t31, t34)
    t36 = tl.fma(t31, t35, t30)
    t37 = as_uint32(t27)
    t38 = t37 << 23
    t39 = as_float32(t38)
    t40 = t26 * t39
    t41 = tl.fma(t36, t40, t40)
    t42 = t39 + 1.0995116e+12
    t43 = tl.fma(t36, t39, t42)
    t44 = moderate_division(t41, t43)
    t45 = t22 + t44
    t46 = t20 * t45
    t54 = tl.load(p7 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t1, 0)
    for t17_turn in range(zero, t16):
        t18 = (zero + (zero + t17_turn)) * 8
        t19 = tl.arange(0, 8) < tl.minimum((n3) - t18, 8).to(tl.int32)
        t47 = tl.load(p4 + (t0 + n0 * n3 * t7 + n0 * t18) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t19[:, None] & t1[None, :], 0)
        t48 = t46[None, :] * t47
        t49 = tl.load(p5 + (t0 + n0 * n2 * n3 * t7 + n0 * t8 * n3 + n0 * t18) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t19[:, None] & t1[None, :], 0)
        t50 = t48 * t49
        t51 = tl.load(p6 + (t0 + n0 * n2 * n3 * t7 + n0 * t8 * n3 + n0 * t18) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t19[:, None] & t1[None, :], 0)
        t52 = t51 * t49
        t53 = t50 + t52
        t55 = tl.load(p8 + (t8 * n3 + t18) + tl.arange(0, 8), t19, 0)
        t56 = t54[None, :] * t55[:, None]
        t57 = at_least(-120.0, t56)
        t58 = at_most(120.0, t57)
        t59 = tl.fma(t58, 1.442695, 1.2583166e+07)
        t60 = t59 - 1.2583166e+07
        t61 = tl.fma(t60, -0.6931472, t58)
        t62 = tl.fma(t60, 1.9046542e-09, t61)
        t63 = t62 * t62
        t64 = tl.fma(0.008366557, t62, 0.0416672)
        t65 = tl.fma(0.0013882524, t63, t64)
        t66 = tl.fma(0.16666543, t62, 0.49999997)
        t67 = tl.fma(t65, t63, t66)
        t68 = tl.fma(t63, t67, t62)
        t69 = as_uint32(t59)
        t70 = t69 >> 1
        t71 = t70 << 23
        t72 = as_float32(t71)
        t73 = tl.fma(t68, t72, t72)
        t74 = t69 - t70
        t75 = t74 << 23
        t76 = as_float32(t75)
        t77 = t73 * t76
        t78 = t53 * t77
        t79 = t78 * t55[:, None]
        t80 = tl.where(t19[:, None], t79, as_float32(tl.full((), -0x80000000, tl.int32)))
        t81 = tl.sum(t80, 0)
        t15 += t81.to(tl.float64)
    t82 = t15.to(tl.float32)
    t83 = tl.where(t14, t82, 0.0)
    t84 = t11 + t83
    tl.store(p9 + (t0 + n0 * n2 * t7 + n0 * t8) + tl.arange(0, 128), t84, t1)


@triton.jit
def kernel7(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t6 = zero + (n2) * (((n3) + 127) // 128)
    t7 = zero
    t17 = t3.to(tl.int64)
    t53 = tl.load(p6 + (t17 * n0 + t0) + tl.arange(0, 8), t1, 0)
    for t7_turn in range(share, t6, (n4)):
        t8 = (zero + (zero + t7_turn) % (((n3) + 127) // 128)) * 128
        t9 = tl.arange(0, 128) < tl.minimum((n3) - t8, 128).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3) + 127) // 128)
        t11 = (zero + t10 % (n2)) * 1
        t12 = t10 // (n2)
        t13 = t8.to(tl.int32) + tl.arange(0, 128)
        t14 = t13 == 0
        t15 = ~t14
        t16 = t11.to(tl.int64)
        t18 = tl.load(p0 + (t8 + n3 * n1 * t16 + n3 * t17) + tl.arange(0, 128), t9, 0)
        t19 = tl.load(p1 + (t8 + n3 * n1 * t16 + n3 * t17) + tl.arange(0, 128), t9, 0)
        t20 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t19)
        t21 = as_int32(t19)
        t22 = t21 | -0x80000000
        t23 = as_float32(t22)
        t24 = at_least(-112.0, t23)
        t25 = tl.fma(t24, 1.442695, 1.2583079e+07)
        t26 = t25 - 1.2583079e+07
        t27 = tl.fma(t26, -0.6931472, t24)
        t28 = tl.fma(t26, 1.9046542e-09, t27)
        t29 = t28 * t28
        t30 = tl.fma(0.008366557, t28, 0.0416672)
        t31 = tl.fma(0.0013882524, t29, t30)
        t32 = tl.fma(0.16666543, t28, 0.49999997)
        t33 = tl.fma(t31, t29, t32)
        t34 = tl.fma(t29, t33, t28)
        t35 = as_uint32(t25)
        t36 = t35 << 23
        t37 = as_float32(t36)
        t38 = t24 * t37
        t39 = tl.fma(t34, t38, t38)
        t40 = t37 + 1.0995116e+12
        t41 = tl.fma(t34, t37, t40)
        t42 = moderate_division(t39, t41)
        t43 = t20 + t42
        t44 = t18 * t43
        t45 = tl.load(p2 + (t8 + n3 * n0 * t16 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t9[None, :], 0)
        t46 = t44[None, :] * t45
        t47 = tl.load(p3 + (t8 + n3 * n1 * n0 * t16 + n3 * t17 * n0 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t9[None, :], 0)
        t48 = t46 * t47
        t49 = tl.load(p4 + (t8 + n3 * n1 * n0 * t16 + n3 * t17 * n0 + n3 * t0) + tl.arange(0, 8)[:, None] * (n3).to(tl.int32) + tl.arange(0, 128)[None, :], t1[:, None] & t9[None, :], 0)
        t50 = t49 * t47
        t51 = t48 + t50
        t52 = tl.load(p5 + (t8 + n3 * n1 * t16 + n3 * t17) + tl.arange(0, 128), t9, 0)
        t54 = t52[None, :] * t53[:, None]
        t55 = at_least(-120.0, t54)
        t56 = at_most(120.0, t55)
        t57 = tl.fma(t56, 1.442695, 1.2583166e+07)
        t58 = t57 - 1.2583166e+07
        t59 = tl.fma(t58, -0.6931472, t56)
        t60 = tl.fma(t58, 1.9046542e-09, t59)
        t61 = t60 * t60
        t62 = tl.fma(0.008366557, t60, 0.0416672)
        t63 = tl.fma(0.0013882524, t61, t62)
        t64 = tl.fma(0.16666543, t60, 0.49999997)
        t65 = tl.fma(t63, t61, t64)
        t66 = tl.fma(t61, t65, t60)
        t67 = as_uint32(t57)
        t68 = t67 >> 1
        t69 = t68 << 23
        t70 = as_float32(t69)
        t71 = tl.fma(t66, t70, t70)
        t72 = t67 - t68
        t73 = t72 << 23
        t74 = as_float32(t73)
        t75 = t71 * t74
        t76 = t51 * t75
        t77 = t76 * t52[None, :]
        t78 = tl.where(t15[None, :], t77, 0.0)
        t79 = tl.where(t9[None, :], t78, as_float32(tl.full((), -0x80000000, tl.int32)))
        t80 = tl.sum(t79, 1)
        t5 += t80.to(tl.float64)
    tl.store(p7 + share * (n5) + (t17 * n0 + t0) + tl.arange(0, 8), t5.to(tl.float64), t1)


@triton.jit
def kernel7_finish(p0, p1, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 7) // 8)) * 8
    t1 = tl.arange(0, 8) < tl.minimum((n0) - t0, 8).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 7) // 8)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8])
    t6 = t3.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t6 * n0 + t0) + tl.arange(0, 8), t1, 0)
        t5 += t7
    tl.store(p1 + (t6 * n0 + t0) + tl.arange(0, 8), t5.to(tl.float32), t1)


@triton.jit
def kernel8(p0, p1, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 15) // 16)) * 16
    t1 = tl.arange(0, 16) < tl.minimum((n0) - t0, 16).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 15) // 16)
    t3 = (zero + t2 % (((n1) + 7) // 8)) * 8
    t4 = tl.arange(0, 8) < tl.minimum((n1) - t3, 8).to(tl.int32)
    t5 = t2 // (((n1) + 7) // 8)
    share = t5
    t6 = tl.load(p0 + (t3 * n0 + t0) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p1 + (t3 * n0 + t0) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 16)[None, :], t6, t4[:, None] & t1[None, :])


@triton.jit
def kernel9(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 127) // 128)) * 128
    t1 = tl.arange(0, 128) < tl.minimum((n0) - t0, 128).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 127) // 128)
    t3 = (zero + t2 % (((n1) + 7) // 8)) * 8
    t4 = tl.arange(0, 8) < tl.minimum((n1) - t3, 8).to(tl.int32)
    t5 = t2 // (((n1) + 7) // 8)
    t6 = (zero + t5 % (n2)) * 1
    t7 = t5 // (n2)
    share = t7
    t8 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8, 128])
    t9 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [8, 128])
    t10 = zero + (n3)
    t11 = zero
    t13 = t6.to(tl.int64)
    t42 = tl.load(p2 + (t0 + n0 * n1 * t13 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    t50 = t0.to(tl.int32) + tl.arange(0, 128)
    t51 = t50 == 0
    t77 = tl.load(p8 + (t0 + n0 * n1 * t13 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
    for t11_turn in range(zero, t10):
        t12 = (zero + (zero + t11_turn)) * 1
        t14 = t12.to(tl.int64)
        t15 = tl.load(p0 + (t0 + n0 * n3 * t13 + n0 * t14) + tl.arange(0, 128), t1, 0)
        t16 = tl.load(p1 + (t0 + n0 * n3 * t13 + n0 * t14) + tl.arange(0, 128), t1, 0)
        t17 = at_least(as_float32(tl.full((), -0x80000000, tl.int32)), t16)
        t18 = as_int32(t16)
        t19 = t18 | -0x80000000
        t20 = as_float32(t19)
        t21 = at_least(-112.0, t20)
        t22 = tl.fma(t21, 1.442695, 1.2583079e+07)
        t23 = t22 - 1.2583079e+07
        t24 = tl.fma(t23, -0.6931472, t21)
        t25 = tl.fma(t23, 1.9046542e-09, t24)
        t26 = t25 * t25
        t27 = tl.fma(0.008366557, t25, 0.0416672)
        t28 = tl.fma(0.0013882524, t26, t27)
        t29 = tl.fma(0.16666543, t25, 0.49999997)
        t30 = tl.fma(t28, t26, t29)
        t31 = tl.fma(t26, t30, t25)
        t32 = as_uint32(t22)
        t33 = t32 << 23
        t34 = as_float32(t33)
        t35 = t21 * t34
        t36 = tl.fma(t31, t35, t35)
        t37 = t34 + 1.0995116e+12
        t38 = tl.fma(t31, t34, t37)
        t39 = moderate_division(t36, t38)
        t40 = t17 + t39
        t41 = t15 * t40
        t43 = t41[None, :] * t42
        t44 = tl.load(p3 + (t0 + n0 * n3 * n1 * t13 + n0 * t14 * n1 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
        t45 = t43 + t44
        t46 = tl.load(p4 + (t0 + n0 * n3 * t13 + n0 * t14) + tl.arange(0, 128), t1, 0)
        t47 = tl.load(p5 + (t0 + n0 * n3 * t13 + n0 * t14) + tl.arange(0, 128), t1, 0)
        t48 = t46 * t47
        t49 = t45 * t48[None, :]
        t8 += t49.to(tl.float64)
        t52 = tl.load(p6 + (t14 * n1 + t3) + tl.arange(0, 8), t4, 0)
        t53 = t46[None, :] * t52[:, None]
        t54 = at_least(-120.0, t53)
        t55 = at_most(120.0, t54)
        t56 = tl.fma(t55, 1.442695, 1.2583166e+07)
        t57 = t56 - 1.2583166e+07
        t58 = tl.fma(t57, -0.6931472, t55)
        t59 = tl.fma(t57, 1.9046542e-09, t58)
        t60 = t59 * t59
        t61 = tl.fma(0.008366557, t59, 0.0416672)
        t62 = tl.fma(0.0013882524, t60, t61)
        t63 = tl.fma(0.16666543, t59, 0.49999997)
        t64 = tl.fma(t62, t60, t63)
        t65 = tl.fma(t60, t64, t59)
        t66 = as_uint32(t56)
        t67 = t66 >> 1
        t68 = t67 << 23
        t69 = as_float32(t68)
        t70 = tl.fma(t65, t69, t69)
        t71 = t66 - t67
        t72 = t71 << 23
        t73 = as_float32(t72)
        t74 = t70 * t73
        t75 = tl.where(t51[None, :], 0.0, t74)
        t76 = tl.load(p7 + (t0 + n0 * n3 * n1 * t13 + n0 * t14 * n1 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t4[:, None] & t1[None, :], 0)
        t78 = t48[None, :] * t77
        t79 = tl.fma(t75, t76, t78)
        t80 = t41[None, :] * t79
        t9 += t80.to(tl.float64)
    t81 = t8.to(tl.float32)
    t82 = t9.to(tl.float32)
    tl.store(p9 + (t0 + n0 * n1 * t13 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t81, t4[:, None] & t1[None, :])
    tl.store(p10 + (t0 + n0 * n1 * t13 + n0 * t3) + tl.arange(0, 8)[:, None] * (n0).to(tl.int32) + tl.arange(0, 128)[None, :], t82, t4[:, None] & t1[None, :])
