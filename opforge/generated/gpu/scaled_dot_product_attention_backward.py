# Written by `opforge generate`, format 1. Do not edit.
# scaled_dot_product_attention_backward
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def kernel0(p0, p1, p2, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 63) // 64)) * 64
    t1 = tl.arange(0, 64) < tl.minimum((n0) - t0, 64).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 63) // 64)
    t3 = (zero + t2 % (n1 * n2)) * 1
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [64])
    t6 = zero + (((n3) + 15) // 16)
    t7 = zero
    t10 = t3.to(tl.int64)
    for t7_turn in range(share, t6, (n4)):
        t8 = (zero + (zero + t7_turn)) * 16
        t9 = tl.arange(0, 16) < tl.minimum((n3) - t8, 16).to(tl.int32)
        t11 = tl.load(p0 + (t0 * n3 + n0 * n3 * t10 + t8) + tl.arange(0, 64)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t9[None, :], 0)
        t12 = tl.load(p1 + (t0 * n3 + n0 * n3 * t10 + t8) + tl.arange(0, 64)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t9[None, :], 0)
        t13 = t11 * t12
        t14 = tl.where(t9[None, :], t13, as_float32(tl.full((), -0x80000000, tl.int32)))
        t15 = tl.sum(t14, 1)
        t5 += t15.to(tl.float64)
    tl.store(p2 + share * (n5) + (t0 + n0 * t10) + tl.arange(0, 64), t5.to(tl.float64), t1)


@triton.jit
def kernel0_finish(p0, p1, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 63) // 64)) * 64
    t1 = tl.arange(0, 64) < tl.minimum((n0) - t0, 64).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 63) // 64)
    t3 = (zero + t2 % (n1 * n2)) * 1
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [64])
    t6 = t3.to(tl.int64)
    for part in range(zero, (n4)):
        t7 = tl.load(p0 + part * (n3) + (t0 + n0 * t6) + tl.arange(0, 64), t1, 0)
        t5 += t7
    tl.store(p1 + (t0 + n0 * t6) + tl.arange(0, 64), t5.to(tl.float32), t1)


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, p7, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 31) // 32)) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    t3 = (zero + t2 % (n1 * n2)) * 1
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.arange(0, 16) < tl.minimum((n3) - zero, 16).to(tl.int32)
    t6 = tl.arange(0, 16) < tl.minimum((n4) - zero, 16).to(tl.int32)
    t7 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t8 = tl.maximum(tl.minimum(zero // 16, (((n5) + 15) // 16) - 1), 0)
    t9 = tl.minimum(tl.maximum((tl.minimum(zero + (n5), (1 * t0 + (31)) + 1) + 15) // 16 - t8, 1), (((n5) + 15) // 16))
    t10 = zero + t9
    t11 = zero
    t14 = t0.to(tl.int32) + tl.arange(0, 32)
    t19 = t3.to(tl.int64)
    t20 = tl.load(p0 + (t0 + n0 * t19) + tl.arange(0, 32), t1, 0)
    t21 = t20 == 0.0
    t22 = ~t21
    t23 = tl.load(p1 + (t0 + n0 * t19) + tl.arange(0, 32), t1, 0)
    t24 = negate32(t23)
    t25 = tl.where(t21, 1.0, t20)
    t26 = tl.div_rn(1.0, t25)
    t27 = tl.div_rn(t26, t25)
    t28 = t24 * t27
    t29 = tl.where(t22, t28, 0.0)
    t31 = tl.load(p2 + (t0 * n3 + n0 * n3 * t19 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t5[None, :], 0)
    t32 = t31 * t26[:, None]
    t38 = tl.load(p4 + (t0 * n4 + n0 * t19 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t6[None, :], 0)
    t42 = x0.to(tl.float32)
    t45 = tl.load(p6 + (t0 + n0 * t19) + tl.arange(0, 32), t1, 0)
    t46 = t45 == float("-inf")
    t47 = tl.where(t46, 0.0, t45)
    for t11_turn in range(zero, t10):
        t12 = (t8 + (zero + t11_turn)) * 16
        t13 = tl.arange(0, 16) < tl.minimum((n5) - t12, 16).to(tl.int32)
        if t12 < (n5):
            t15 = t12.to(tl.int32) + tl.arange(0, 16)
            t16 = t15 * -1
            t17 = t14[:, None] + t16[None, :]
            t18 = 0 <= t17
            t30 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t33 = tl.where(t5[None, :], t32, tl.full((), 0.0, tl.float32))
            t34 = tl.load(p3 + (n3 * t19 * n5 + n3 * t12 + zero) + tl.arange(0, 16)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t13[:, None] & t5[None, :], 0)
            t35 = tl.where(t5[None, :], t34, tl.full((), 0.0, tl.float32))
            t30 = tl.dot(t33, tl.trans(t35), t30, input_precision="ieee", out_dtype=tl.float32)
            t36 = t29[:, None] + t30
            t37 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t39 = tl.where(t6[None, :], t38, tl.full((), 0.0, tl.float32))
            t40 = tl.load(p5 + (t19 * n4 * n5 + t12 * n4 + zero) + tl.arange(0, 16)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t13[:, None] & t6[None, :], 0)
            t41 = tl.where(t6[None, :], t40, tl.full((), 0.0, tl.float32))
            t37 = tl.dot(t39, tl.trans(t41), t37, input_precision="ieee", out_dtype=tl.float32)
            t43 = t37 * t42
            t44 = tl.where(t18, t43, float("-inf"))
            t48 = t44 - t47[:, None]
            t49 = at_least(-110.0, t48)
            t50 = tl.fma(t49, 1.442695, 1.2583079e+07)
            t51 = t50 - 1.2583079e+07
            t52 = tl.fma(t51, -0.6931472, t49)
            t53 = tl.fma(1.2626082e-15, t52, 7.609339e-15)
            t54 = tl.fma(t53, t52, 3.7896098e-14)
            t55 = tl.fma(t54, t52, 1.5158133e-13)
            t56 = tl.fma(t55, t52, 4.5474732e-13)
            t57 = tl.fma(t56, t52, 9.094947e-13)
            t58 = tl.fma(t57, t52, 9.094947e-13)
            t59 = as_uint32(t50)
            t60 = t59 << 23
            t61 = as_float32(t60)
            t62 = t58 * t61
            t63 = t36 * t62
            t64 = t63 * t42
            t65 = tl.where(t18, t64, 0.0)
            t66 = tl.where(t13[None, :], t65, tl.full((), 0.0, tl.float32))
            t67 = tl.where(t13[:, None], t40, tl.full((), 0.0, tl.float32))
            t7 = tl.dot(t66, t67, t7, input_precision="ieee", out_dtype=tl.float32)
    tl.store(p7 + (t0 * n4 + n0 * t19 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t7, t1[:, None] & t6[None, :])


@triton.jit
def kernel2(p0, p1, p2, p3, p4, p5, p6, p7, p8, x0, n0, n1, n2, n3, n4, n5):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 31) // 32)) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    t3 = (zero + t2 % (n1 * n2)) * 1
    t4 = t2 // (n1 * n2)
    share = t4
    t5 = tl.arange(0, 16) < tl.minimum((n3) - zero, 16).to(tl.int32)
    t6 = tl.arange(0, 16) < tl.minimum((n4) - zero, 16).to(tl.int32)
    t7 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t8 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t9 = tl.maximum(tl.minimum(tl.maximum(zero, -(-1 * t0 + (0))) // 16, (((n5) + 15) // 16) - 1), 0)
    t10 = tl.minimum(tl.maximum((zero + (n5) + 15) // 16 - t9, 1), (((n5) + 15) // 16))
    t11 = zero + t10
    t12 = zero
    t16 = t0.to(tl.int32) + tl.arange(0, 32)
    t17 = t16 * -1
    t20 = t3.to(tl.int64)
    t32 = tl.load(p2 + (n3 * t20 * n0 + n3 * t0 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t5[None, :], 0)
    t39 = tl.load(p4 + (t20 * n4 * n0 + t0 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t6[None, :], 0)
    t43 = x0.to(tl.float32)
    for t12_turn in range(zero, t11):
        t13 = (t9 + (zero + t12_turn)) * 16
        t14 = tl.arange(0, 16) < tl.minimum((n5) - t13, 16).to(tl.int32)
        if t13 < (n5):
            t15 = t13.to(tl.int32) + tl.arange(0, 16)
            t18 = t15[None, :] + t17[:, None]
            t19 = 0 <= t18
            t21 = tl.load(p0 + (t13 + n5 * t20) + tl.arange(0, 16), t14, 0)
            t22 = t21 == 0.0
            t23 = ~t22
            t24 = tl.load(p1 + (t13 + n5 * t20) + tl.arange(0, 16), t14, 0)
            t25 = negate32(t24)
            t26 = tl.where(t22, 1.0, t21)
            t27 = tl.div_rn(1.0, t26)
            t28 = tl.div_rn(t27, t26)
            t29 = t25 * t28
            t30 = tl.where(t23, t29, 0.0)
            t31 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t33 = tl.where(t5[None, :], t32, tl.full((), 0.0, tl.float32))
            t34 = tl.load(p3 + (t13 * n3 + n5 * n3 * t20 + zero) + tl.arange(0, 16)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t14[:, None] & t5[None, :], 0)
            t35 = t34 * t27[:, None]
            t36 = tl.where(t5[None, :], t35, tl.full((), 0.0, tl.float32))
            t31 = tl.dot(t33, tl.trans(t36), t31, input_precision="ieee", out_dtype=tl.float32)
            t37 = t30[None, :] + t31
            t38 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t40 = tl.where(t6[None, :], t39, tl.full((), 0.0, tl.float32))
            t41 = tl.load(p5 + (t13 * n4 + n5 * t20 * n4 + zero) + tl.arange(0, 16)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t14[:, None] & t6[None, :], 0)
            t42 = tl.where(t6[None, :], t41, tl.full((), 0.0, tl.float32))
            t38 = tl.dot(t40, tl.trans(t42), t38, input_precision="ieee", out_dtype=tl.float32)
            t44 = t38 * t43
            t45 = tl.where(t19, t44, float("-inf"))
            t46 = tl.load(p6 + (t13 + n5 * t20) + tl.arange(0, 16), t14, 0)
            t47 = t46 == float("-inf")
            t48 = tl.where(t47, 0.0, t46)
            t49 = t45 - t48[None, :]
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
            t64 = t37 * t63
            t65 = t64 * t43
            t66 = tl.where(t19, t65, 0.0)
            t67 = tl.where(t14[None, :], t66, tl.full((), 0.0, tl.float32))
            t68 = tl.where(t14[:, None], t41, tl.full((), 0.0, tl.float32))
            t7 = tl.dot(t67, t68, t7, input_precision="ieee", out_dtype=tl.float32)
            t69 = tl.where(t14[None, :], t63, tl.full((), 0.0, tl.float32))
            t70 = tl.where(t14[:, None], t35, tl.full((), 0.0, tl.float32))
            t8 = tl.dot(t69, t70, t8, input_precision="ieee", out_dtype=tl.float32)
    tl.store(p7 + (t20 * n4 * n0 + t0 * n4 + zero) + tl.arange(0, 32)[:, None] * (n4).to(tl.int32) + tl.arange(0, 16)[None, :], t7, t1[:, None] & t6[None, :])
    tl.store(p8 + (n3 * t20 * n0 + n3 * t0 + zero) + tl.arange(0, 32)[:, None] * (n3).to(tl.int32) + tl.arange(0, 16)[None, :], t8, t1[:, None] & t5[None, :])
