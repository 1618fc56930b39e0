# Written by `opforge generate`, format 1. Do not edit.
# scaled_dot_product_attention
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def kernel0(p0, p1, p2, p3, p4, p5, p6, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + tl.program_id(0)) % (((n0) + 31) // 32) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    t3 = t2 % (n1 * n2)
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.arange(0, 16) < tl.minimum((n3) - zero, 16).to(tl.int32)
    t6 = tl.arange(0, 16) < tl.minimum((n4) - zero, 16).to(tl.int32)
    t7 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t8 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [32])
    t9 = zero + 1 * (((n5) + 15) // 16)
    t10 = zero
    t13 = t0.to(tl.int32) + tl.arange(0, 32)
    t20 = t3.to(tl.int64)
    t21 = tl.load(p0 + (t0 * n4 + n0 * t20 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t6[None, :], 0)
    t25 = x0.to(tl.float32)
    t28 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [32])
    t29 = zero + 1 * (((n5) + 15) // 16)
    t30 = zero
    for t30_turn in range(zero, t29):
        t31 = (zero + t30_turn) * 16
        t32 = tl.arange(0, 16) < tl.minimum((n5) - t31, 16).to(tl.int32)
        t33 = t31.to(tl.int32) + tl.arange(0, 16)
        t34 = t33 * -1
        t35 = t13[:, None] + t34[None, :]
        t36 = 0 <= t35
        t37 = anywhere(t36 & t1[:, None] & t32[None, :]) | (t30_turn == 0)
        if t37:
            t38 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t39 = tl.where(t6[None, :], t21, tl.full((), 0.0, tl.float32))
            t40 = tl.load(p1 + (t20 * n4 * n5 + t31 * n4 + zero) + tl.arange(0, 16)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t32[:, None] & t6[None, :], 0)
            t41 = tl.where(t6[None, :], t40, tl.full((), 0.0, tl.float32))
            t38 = tl.dot(t39, tl.trans(t41), t38, input_precision="ieee", out_dtype=tl.float32)
            t42 = t38 * t25
            t43 = tl.where(t36, t42, float("-inf"))
            t44 = tl.where(t32[None, :], t43, tl.full((), float("-inf"), tl.float32))
            t45 = tl.where(t44 == t44, t44, float("-inf"))
            t46 = tl.max(t45, 1)
            t28 = tl.where(t46 > t28, t46, t28)
    t47 = t28 == float("-inf")
    t48 = tl.where(t47, 0.0, t28)
    for t10_turn in range(zero, t9):
        t11 = (zero + t10_turn) * 16
        t12 = tl.arange(0, 16) < tl.minimum((n5) - t11, 16).to(tl.int32)
        t14 = t11.to(tl.int32) + tl.arange(0, 16)
        t15 = t14 * -1
        t16 = t13[:, None] + t15[None, :]
        t17 = 0 <= t16
        t18 = anywhere(t17 & t1[:, None] & t12[None, :]) | (t10_turn == 0)
        if t18:
            t19 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t22 = tl.where(t6[None, :], t21, tl.full((), 0.0, tl.float32))
            t23 = tl.load(p1 + (t20 * n4 * n5 + t11 * n4 + zero) + tl.arange(0, 16)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t12[:, None] & t6[None, :], 0)
            t24 = tl.where(t6[None, :], t23, tl.full((), 0.0, tl.float32))
            t19 = tl.dot(t22, tl.trans(t24), t19, input_precision="ieee", out_dtype=tl.float32)
            t26 = t19 * t25
            t27 = tl.where(t17, t26, float("-inf"))
            t49 = t27 - t48[:, None]
            t50 = at_least(-110.0, t49)
            t51 = tl.fma(t50, 1.442695, 1.2583079e+07)
            t52 = t51 - 1.2583079e+07
            t53 = tl.fma(t52, -0.6931472, t50)
            t54 = tl.fma(1.2626082e-15, t53, 7.609339e-15)
            t55 = tl.fma(t54, t53, 3.7896098e-14)
            t56 = tl.fma(t55, t53, 1.5158133e-13)
            t57 = tl.fma(t56, t53, 4.5474732e-13)
            t58 = tl.fma(t57, t53, 9.094947e-13)
            t59 = tl.fma(t58, t53, 9.094947e-13)
            t60 = as_uint32(t51)
            t61 = t60 << 23
            t62 = as_float32(t61)
            t63 = t59 * t62
            t64 = tl.where(t12[None, :], t63, tl.full((), 0.0, tl.float32))
            t65 = tl.load(p2 + (n3 * t20 * n5 + n3 * t11 + zero) + tl.arange(0, 16)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t12[:, None] & t5[None, :], 0)
            t66 = tl.where(t12[:, None], t65, tl.full((), 0.0, tl.float32))
            t7 = tl.dot(t64, t66, t7, input_precision="ieee", out_dtype=tl.float32)
            t67 = tl.where(t12[None, :], t63, as_float32(tl.full((), -0x80000000, tl.int32)))
            t68 = tl.sum(t67, 1)
            t8 += t68.to(tl.float64)
    t69 = t8.to(tl.float32)
    t70 = t69 == 0.0
    t71 = tl.where(t70, 1.0, t69)
    t72 = tl.div_rn(1.0, t71)
    t73 = t7 * t72[:, None]
    tl.store(p3 + (t0 * n3 + n0 * n3 * t20 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t73, t1[:, None] & t5[None, :])
    tl.store(p4 + (t0 + n0 * t20) + tl.arange(0, 32), t69, t1)
    tl.store(p5 + (t0 * n3 + n0 * n3 * t20 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t7, t1[:, None] & t5[None, :])
    tl.store(p6 + (t0 + n0 * t20) + tl.arange(0, 32), t28, t1)
