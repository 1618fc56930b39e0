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
def kernel0(p0, p1, p2, p3, p4, p5, p6, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 31) // 32)) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    t3 = (zero + t2 % (n1 * n2)) * 1
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.arange(0, 16) < tl.minimum((n3) - zero, 16).to(tl.int32)
    t6 = tl.arange(0, 16) < tl.minimum((n4) - zero, 16).to(tl.int32)
    t7 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [32])
    t8 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t9 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [32])
    t10 = tl.maximum(tl.minimum(zero // 16, (((n5) + 15) // 16) - 1), 0)
    t11 = tl.minimum(tl.maximum((tl.minimum(zero + (n5), (1 * t0 + (31)) + 1) + 15) // 16 - t10, 1), (((n5) + 15) // 16))
    t12 = zero + t11
    t13 = zero
    t17 = t0.to(tl.int32) + tl.arange(0, 32)
    t23 = t3.to(tl.int64)
    t24 = tl.load(p0 + (t0 * n4 + n0 * t23 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t6[None, :], 0)
    t28 = x0.to(tl.float32)
    for t13_turn in range(zero, t12):
        t14 = (t10 + (zero + t13_turn)) * 16
        t15 = tl.arange(0, 16) < tl.minimum((n5) - t14, 16).to(tl.int32)
        if t14 < (n5):
            t16 = t7
            t18 = t14.to(tl.int32) + tl.arange(0, 16)
            t19 = t18 * -1
            t20 = t17[:, None] + t19[None, :]
            t21 = 0 <= t20
            t22 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t25 = tl.where(t6[None, :], t24, tl.full((), 0.0, tl.float32))
            t26 = tl.load(p1 + (t23 * n4 * n5 + t14 * n4 + zero) + tl.arange(0, 16)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t15[:, None] & t6[None, :], 0)
            t27 = tl.where(t6[None, :], t26, tl.full((), 0.0, tl.float32))
            t22 = tl.dot(t25, tl.trans(t27), t22, input_precision="ieee", out_dtype=tl.float32)
            t29 = t22 * t28
            t30 = tl.where(t21, t29, float("-inf"))
            t31 = tl.where(t15[None, :], t30, tl.full((), float("-inf"), tl.float32))
            t32 = tl.where(t31 == t31, t31, float("-inf"))
            t33 = tl.max(t32, 1)
            t7 = tl.where(t33 > t7, t33, t7)
            t34 = t7 == float("-inf")
            t35 = tl.where(t34, 0.0, t7)
            t36 = t16 - t35
            t37 = at_least(-110.0, t36)
            t38 = tl.fma(t37, 1.442695, 1.2583079e+07)
            t39 = t38 - 1.2583079e+07
            t40 = tl.fma(t39, -0.6931472, t37)
            t41 = tl.fma(1.2626082e-15, t40, 7.609339e-15)
            t42 = tl.fma(t41, t40, 3.7896098e-14)
            t43 = tl.fma(t42, t40, 1.5158133e-13)
            t44 = tl.fma(t43, t40, 4.5474732e-13)
            t45 = tl.fma(t44, t40, 9.094947e-13)
            t46 = tl.fma(t45, t40, 9.094947e-13)
            t47 = as_uint32(t38)
            t48 = t47 << 23
            t49 = as_float32(t48)
            t50 = t46 * t49
            t8 *= t50[:, None]
            t9 *= t50
            t51 = t30 - t35[:, None]
            t52 = at_least(-110.0, t51)
            t53 = tl.fma(t52, 1.442695, 1.2583079e+07)
            t54 = t53 - 1.2583079e+07
            t55 = tl.fma(t54, -0.6931472, t52)
            t56 = tl.fma(1.2626082e-15, t55, 7.609339e-15)
            t57 = tl.fma(t56, t55, 3.7896098e-14)
            t58 = tl.fma(t57, t55, 1.5158133e-13)
            t59 = tl.fma(t58, t55, 4.5474732e-13)
            t60 = tl.fma(t59, t55, 9.094947e-13)
            t61 = tl.fma(t60, t55, 9.094947e-13)
            t62 = as_uint32(t53)
            t63 = t62 << 23
            t64 = as_float32(t63)
            t65 = t61 * t64
            t66 = tl.where(t15[None, :], t65, tl.full((), 0.0, tl.float32))
            t67 = tl.load(p2 + (n3 * t23 * n5 + n3 * t14 + zero) + tl.arange(0, 16)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t15[:, None] & t5[None, :], 0)
            t68 = tl.where(t15[:, None], t67, tl.full((), 0.0, tl.float32))
            t8 = tl.dot(t66, t68, t8, input_precision="ieee", out_dtype=tl.float32)
            t69 = tl.where(t15[None, :], t65, as_float32(tl.full((), -0x80000000, tl.int32)))
            t70 = tl.sum(t69, 1)
            t9 += t70.to(tl.float64)
    t71 = t9.to(tl.float32)
    t72 = t71 == 0.0
    t73 = tl.where(t72, 1.0, t71)
    t74 = tl.div_rn(1.0, t73)
    t75 = t8 * t74[:, None]
    tl.store(p3 + (t0 * n3 + n0 * n3 * t23 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t75, t1[:, None] & t5[None, :])
    tl.store(p4 + (t0 + n0 * t23) + tl.arange(0, 32), t71, t1)
    tl.store(p5 + (t0 * n3 + n0 * n3 * t23 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t8, t1[:, None] & t5[None, :])
    tl.store(p6 + (t0 + n0 * t23) + tl.arange(0, 32), t7, t1)
