# Written by `opforge generate`, format 1. Do not edit.
# linear_cross_entropy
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def kernel0(p0, p1, p2, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t1 = tl.full((), float("-inf"), tl.float32)
    t2 = zero + (((n0) + 127) // 128)
    t3 = zero
    t7 = n1 * -1
    for t3_turn in range(share, t2, (n3)):
        t4 = (zero + (zero + t3_turn)) * 128
        t5 = tl.arange(0, 128) < tl.minimum((n0) - t4, 128).to(tl.int32)
        t6 = tl.load(p0 + (t4) + tl.arange(0, 128), t5, 0)
        t8 = t6 != t7
        t9 = tl.where(t8, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
        t10 = tl.where(t5, t9, as_float32(tl.full((), -0x80000000, tl.int32)))
        t11 = tl.sum(t10, 0)
        t0 += t11.to(tl.float64)
        t12 = t6 < tl.full((), 0, tl.int64)
        t13 = n2 <= t6
        t14 = t12 | t13
        t15 = t14 & t8
        t16 = t8 & t15
        t17 = ~t8
        t18 = t17 & tl.full((), 0, tl.int1)
        t19 = t16 | t18
        t20 = tl.where(t19, tl.full((), 1.0, tl.float32), tl.full((), float("-inf"), tl.float32))
        t21 = tl.where(t5, t20, tl.full((), float("-inf"), tl.float32))
        t22 = tl.where(t21 == t21, t21, float("-inf"))
        t23 = tl.max(t22, 0)
        t1 = tl.where(t23 > t1, t23, t1)
    tl.store(p1 + share * (n4) + (0), t0.to(tl.float64))
    tl.store(p2 + share * (n4) + (0), t1.to(tl.float64))


@triton.jit
def kernel0_finish(p0, p1, p2, p3, n0, n1):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    for part in range(zero, (n1)):
        t1 = tl.load(p0 + part * (n0) + (0))
        t0 += t1
    tl.store(p1 + (0), t0.to(tl.float32))
    t2 = tl.full((), float("-inf"), tl.float64)
    for part in range(zero, (n1)):
        t3 = tl.load(p2 + part * (n0) + (0))
        t2 = tl.where(t3 > t2, t3, t2)
    tl.store(p3 + (0), t2.to(tl.float32))


@triton.jit
def kernel1(p0, p1):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = tl.load(p0 + (0))
    t1 = 0.0 < t0
    t2 = tl.where(t1, tl.full((), 1, tl.uint8), tl.full((), 0, tl.uint8))
    tl.store(p1 + (0), t2)


@triton.jit
def kernel2(p0, p1, p2, p3, p4, p5, p6, p7, p8, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 31) // 32)) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    share = t2
    t3 = tl.arange(0, 16) < tl.minimum((n1) - zero, 16).to(tl.int32)
    t4 = tl.broadcast_to(tl.full((), float("-inf"), tl.float32), [32])
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [32])
    t6 = zero + (((n2) + 15) // 16)
    t7 = zero
    t11 = tl.load(p0 + (n1 * t0 + zero) + tl.arange(0, 32)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t3[None, :], 0)
    t19 = tl.load(p2 + (t0) + tl.arange(0, 32), t1, 0)
    t20 = t19.to(tl.int32)
    for t7_turn in range(zero, t6):
        t8 = (zero + (zero + t7_turn)) * 16
        t9 = tl.arange(0, 16) < tl.minimum((n2) - t8, 16).to(tl.int32)
        if t8 < (n2):
            t10 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t12 = tl.where(t3[None, :], t11, tl.full((), 0.0, tl.float32))
            t13 = tl.load(p1 + (t8 * n1 + zero) + tl.arange(0, 16)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t9[:, None] & t3[None, :], 0)
            t14 = tl.where(t3[None, :], t13, tl.full((), 0.0, tl.float32))
            t10 = tl.dot(t12, tl.trans(t14), t10, input_precision="ieee", out_dtype=tl.float32)
            t15 = tl.where(t9[None, :], t10, tl.full((), float("-inf"), tl.float32))
            t16 = tl.where(t15 == t15, t15, float("-inf"))
            t17 = tl.max(t16, 1)
            t4 = tl.where(t17 > t4, t17, t4)
            t18 = t8.to(tl.int32) + tl.arange(0, 16)
            t21 = t18[None, :] == t20[:, None]
            t22 = tl.where(t21, t10, as_float32(tl.full((), -0x80000000, tl.int32)))
            t23 = tl.where(t9[None, :], t22, as_float32(tl.full((), -0x80000000, tl.int32)))
            t24 = tl.sum(t23, 1)
            t5 += t24.to(tl.float64)
    t25 = t5.to(tl.float32)
    tl.store(p3 + (t0) + tl.arange(0, 32), t4, t1)
    tl.store(p4 + (t0) + tl.arange(0, 32), t25, t1)
    t26 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [32])
    t27 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [32])
    t28 = zero + (((n2) + 15) // 16)
    t29 = zero
    t36 = t4 == float("-inf")
    t37 = tl.where(t36, 0.0, t4)
    for t29_turn in range(zero, t28):
        t30 = (zero + (zero + t29_turn)) * 16
        t31 = tl.arange(0, 16) < tl.minimum((n2) - t30, 16).to(tl.int32)
        if t30 < (n2):
            t32 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t33 = tl.where(t3[None, :], t11, tl.full((), 0.0, tl.float32))
            t34 = tl.load(p1 + (t30 * n1 + zero) + tl.arange(0, 16)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t31[:, None] & t3[None, :], 0)
            t35 = tl.where(t3[None, :], t34, tl.full((), 0.0, tl.float32))
            t32 = tl.dot(t33, tl.trans(t35), t32, input_precision="ieee", out_dtype=tl.float32)
            t38 = t32 - t37[:, None]
            t39 = at_least(-110.0, t38)
            t40 = tl.fma(t39, 1.442695, 1.2583079e+07)
            t41 = t40 - 1.2583079e+07
            t42 = tl.fma(t41, -0.6931472, t39)
            t43 = tl.fma(1.2626082e-15, t42, 7.609339e-15)
            t44 = tl.fma(t43, t42, 3.7896098e-14)
            t45 = tl.fma(t44, t42, 1.5158133e-13)
            t46 = tl.fma(t45, t42, 4.5474732e-13)
            t47 = tl.fma(t46, t42, 9.094947e-13)
            t48 = tl.fma(t47, t42, 9.094947e-13)
            t49 = as_uint32(t40)
            t50 = t49 << 23
            t51 = as_float32(t50)
            t52 = t48 * t51
            t53 = t38 == 0.0
            t54 = tl.where(t53, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
            t55 = t52 - t54
            t56 = tl.where(t31[None, :], t55, as_float32(tl.full((), -0x80000000, tl.int32)))
            t57 = tl.sum(t56, 1)
            t26 += t57.to(tl.float64)
            t58 = tl.where(t31[None, :], t54, as_float32(tl.full((), -0x80000000, tl.int32)))
            t59 = tl.sum(t58, 1)
            t27 += t59.to(tl.float64)
    t60 = t26.to(tl.float32)
    t61 = t27.to(tl.float32)
    tl.store(p5 + (t0) + tl.arange(0, 32), t60, t1)
    tl.store(p6 + (t0) + tl.arange(0, 32), t61, t1)
    t62 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t63 = zero + (((n2) + 15) // 16)
    t64 = zero
    t67 = n3 * -1
    t68 = t19 != t67
    t69 = t19 < tl.full((), 0, tl.int64)
    t70 = n2 <= t19
    t71 = t69 | t70
    t72 = t71 & t68
    t73 = ~t72
    t74 = t68 & t73
    t75 = t61 - 1.0
    t76 = t60 + t75
    t77 = t76 == -1.0
    t78 = ~t77
    t79 = t74 & t78
    t84 = tl.load(p7 + (0))
    t85 = t84 + 0.0
    t86 = tl.div_rn(1.0, t85)
    t87 = t86 * 1.0
    t88 = t76 + 1.0
    t89 = tl.div_rn(t87, t88)
    t111 = negate32(t87)
    for t64_turn in range(zero, t63):
        t65 = (zero + (zero + t64_turn)) * 16
        t66 = tl.arange(0, 16) < tl.minimum((n2) - t65, 16).to(tl.int32)
        if t65 < (n2):
            t80 = t65.to(tl.int32) + tl.arange(0, 16)
            t81 = t80[None, :] == t20[:, None]
            t82 = t74[:, None] & t81
            t83 = t79[:, None] | t82
            t90 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t91 = tl.where(t3[None, :], t11, tl.full((), 0.0, tl.float32))
            t92 = tl.load(p1 + (t65 * n1 + zero) + tl.arange(0, 16)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t66[:, None] & t3[None, :], 0)
            t93 = tl.where(t3[None, :], t92, tl.full((), 0.0, tl.float32))
            t90 = tl.dot(t91, tl.trans(t93), t90, input_precision="ieee", out_dtype=tl.float32)
            t94 = t90 - t37[:, None]
            t95 = at_least(-110.0, t94)
            t96 = tl.fma(t95, 1.442695, 1.2583079e+07)
            t97 = t96 - 1.2583079e+07
            t98 = tl.fma(t97, -0.6931472, t95)
            t99 = tl.fma(1.2626082e-15, t98, 7.609339e-15)
            t100 = tl.fma(t99, t98, 3.7896098e-14)
            t101 = tl.fma(t100, t98, 1.5158133e-13)
            t102 = tl.fma(t101, t98, 4.5474732e-13)
            t103 = tl.fma(t102, t98, 9.094947e-13)
            t104 = tl.fma(t103, t98, 9.094947e-13)
            t105 = as_uint32(t96)
            t106 = t105 << 23
            t107 = as_float32(t106)
            t108 = t104 * t107
            t109 = t89[:, None] * t108
            t110 = tl.where(t79[:, None], t109, 0.0)
            t112 = tl.where(t82, t111, 0.0)
            t113 = t110 + t112
            t114 = tl.where(t83, t113, 0.0)
            t115 = tl.where(t66[None, :], t114, tl.full((), 0.0, tl.float32))
            t116 = tl.where(t66[:, None], t92, tl.full((), 0.0, tl.float32))
            t62 = tl.dot(t115, t116, t62, input_precision="ieee", out_dtype=tl.float32)
    tl.store(p8 + (n1 * t0 + zero) + tl.arange(0, 32)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t62, t1[:, None] & t3[None, :])


@triton.jit
def kernel3(p0, p1, p2, p3, p4, p5, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t1 = zero + (((n0) + 127) // 128)
    t2 = zero
    t6 = n1 * -1
    t57 = as_int32(tl.full((), 1.0, tl.float32))
    for t2_turn in range(share, t1, (n3)):
        t3 = (zero + (zero + t2_turn)) * 128
        t4 = tl.arange(0, 128) < tl.minimum((n0) - t3, 128).to(tl.int32)
        t5 = tl.load(p0 + (t3) + tl.arange(0, 128), t4, 0)
        t7 = t5 != t6
        t8 = t5 < tl.full((), 0, tl.int64)
        t9 = n2 <= t5
        t10 = t8 | t9
        t11 = t10 & t7
        t12 = tl.load(p1 + (t3) + tl.arange(0, 128), t4, 0)
        t13 = t12 == float("-inf")
        t14 = tl.where(t13, 0.0, t12)
        t15 = tl.load(p2 + (t3) + tl.arange(0, 128), t4, 0)
        t16 = t14 - t15
        t17 = tl.load(p3 + (t3) + tl.arange(0, 128), t4, 0)
        t18 = tl.load(p4 + (t3) + tl.arange(0, 128), t4, 0)
        t19 = t18 - 1.0
        t20 = t17 + t19
        t21 = t20 == -1.0
        t22 = -1.0 < t20
        t23 = t20 < 1.2676506e+30
        t24 = t22 & t23
        t25 = ~t24
        t26 = 0.0 < t20
        t27 = t20 < float("inf")
        t28 = t26 & t27
        t29 = as_int32(t20)
        t30 = t29 - 0x3f400000
        t31 = t30 >> 23
        t32 = t31.to(tl.float32)
        t33 = t31 << 23
        t34 = t29 - t33
        t35 = as_float32(t34)
        t36 = t35 - 1.0
        t37 = t36 + 2.0
        t38 = moderate_division(t36, t37)
        t39 = t38 * t38
        t40 = tl.fma(0.30360553, t39, 0.39957827)
        t41 = tl.fma(t40, t39, 0.6666695)
        t42 = negate32(t36)
        t43 = tl.fma(t39, t41, t42)
        t44 = t32 * -1.9046542e-09
        t45 = tl.fma(t38, t43, t44)
        t46 = t36 + t45
        t47 = tl.fma(t32, 0.6931472, t46)
        t48 = t20 < -1.0
        t49 = tl.where(t48, as_float32(tl.full((), 0x7fc00000, tl.int32)), t20)
        t50 = tl.where(t21, float("-inf"), t49)
        t51 = tl.where(t28, t47, t50)
        t52 = t20 + 1.0
        t53 = as_int32(t52)
        t54 = t53 - 0x3f400000
        t55 = t54 >> 23
        t56 = t55.to(tl.float32)
        t58 = t55 << 23
        t59 = t57 - t58
        t60 = as_float32(t59)
        t61 = t60 - 1.0
        t62 = tl.fma(t20, t60, t61)
        t63 = t62 + 2.0
        t64 = moderate_division(t62, t63)
        t65 = t64 * t64
        t66 = tl.fma(0.30360553, t65, 0.39957827)
        t67 = tl.fma(t66, t65, 0.6666695)
        t68 = negate32(t62)
        t69 = tl.fma(t65, t67, t68)
        t70 = t56 * -1.9046542e-09
        t71 = tl.fma(t64, t69, t70)
        t72 = t62 + t71
        t73 = tl.fma(t56, 0.6931472, t72)
        t74 = as_int32(t73)
        t75 = t74 & 0x7fffffff
        t76 = t29 & -0x80000000
        t77 = t75 | t76
        t78 = as_float32(t77)
        t79 = tl.where(t25, t51, t78)
        t80 = tl.where(t21, float("-inf"), t79)
        t81 = t16 + t80
        t82 = t81 * 1.0
        t83 = tl.where(t11, as_float32(tl.full((), 0x7fc00000, tl.int32)), t82)
        t84 = tl.where(t7, t83, 0.0)
        t85 = tl.where(t4, t84, as_float32(tl.full((), -0x80000000, tl.int32)))
        t86 = tl.sum(t85, 0)
        t0 += t86.to(tl.float64)
    tl.store(p5 + share * (n4) + (0), t0.to(tl.float64))


@triton.jit
def kernel3_finish(p0, p1, n0, n1):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    for part in range(zero, (n1)):
        t1 = tl.load(p0 + part * (n0) + (0))
        t0 += t1
    tl.store(p1 + (0), t0.to(tl.float32))


@triton.jit
def kernel4(p0, p1, p2):
    zero = tl.full((), 0, tl.int64)
    share = (zero + tl.program_id(0))
    t0 = tl.load(p0 + (0))
    t1 = t0 + 0.0
    t2 = tl.load(p1 + (0))
    t3 = t2 + 0.0
    t4 = tl.div_rn(t1, t3)
    tl.store(p2 + (0), t4)


@triton.jit
def kernel5(p0, p1, p2, p3, p4, p5, p6, p7, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 31) // 32)) * 32
    t1 = tl.arange(0, 32) < tl.minimum((n0) - t0, 32).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 31) // 32)
    share = t2
    t3 = tl.arange(0, 16) < tl.minimum((n1) - zero, 16).to(tl.int32)
    t4 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
    t5 = zero + (((n2) + 15) // 16)
    t6 = zero
    t10 = n3 * -1
    t25 = t0.to(tl.int32) + tl.arange(0, 32)
    t31 = tl.load(p3 + (0))
    t32 = t31 + 0.0
    t33 = tl.div_rn(1.0, t32)
    t34 = t33 * 1.0
    t38 = tl.load(p4 + (t0 * n1 + zero) + tl.arange(0, 32)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t1[:, None] & t3[None, :], 0)
    t62 = negate32(t34)
    for t6_turn in range(zero, t5):
        t7 = (zero + (zero + t6_turn)) * 16
        t8 = tl.arange(0, 16) < tl.minimum((n2) - t7, 16).to(tl.int32)
        t9 = tl.load(p0 + (t7) + tl.arange(0, 16), t8, 0)
        t11 = t9 != t10
        t12 = t9 < tl.full((), 0, tl.int64)
        t13 = n0 <= t9
        t14 = t12 | t13
        t15 = t14 & t11
        t16 = ~t15
        t17 = t11 & t16
        t18 = tl.load(p1 + (t7) + tl.arange(0, 16), t8, 0)
        t19 = tl.load(p2 + (t7) + tl.arange(0, 16), t8, 0)
        t20 = t19 - 1.0
        t21 = t18 + t20
        t22 = t21 == -1.0
        t23 = ~t22
        t24 = t17 & t23
        t26 = t9.to(tl.int32)
        t27 = t25[:, None] == t26[None, :]
        t28 = t17[None, :] & t27
        t29 = t24[None, :] | t28
        t30 = anywhere(t29 & t1[:, None] & t8[None, :]) | (t6_turn == 0)
        if t30:
            t35 = t21 + 1.0
            t36 = tl.div_rn(t34, t35)
            t37 = tl.broadcast_to(tl.full((), 0.0, tl.float32), [32, 16])
            t39 = tl.where(t3[None, :], t38, tl.full((), 0.0, tl.float32))
            t40 = tl.load(p5 + (n1 * t7 + zero) + tl.arange(0, 16)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t8[:, None] & t3[None, :], 0)
            t41 = tl.where(t3[None, :], t40, tl.full((), 0.0, tl.float32))
            t37 = tl.dot(t39, tl.trans(t41), t37, input_precision="ieee", out_dtype=tl.float32)
            t42 = tl.load(p6 + (t7) + tl.arange(0, 16), t8, 0)
            t43 = t42 == float("-inf")
            t44 = tl.where(t43, 0.0, t42)
            t45 = t37 - t44[None, :]
            t46 = at_least(-110.0, t45)
            t47 = tl.fma(t46, 1.442695, 1.2583079e+07)
            t48 = t47 - 1.2583079e+07
            t49 = tl.fma(t48, -0.6931472, t46)
            t50 = tl.fma(1.2626082e-15, t49, 7.609339e-15)
            t51 = tl.fma(t50, t49, 3.7896098e-14)
            t52 = tl.fma(t51, t49, 1.5158133e-13)
            t53 = tl.fma(t52, t49, 4.5474732e-13)
            t54 = tl.fma(t53, t49, 9.094947e-13)
            t55 = tl.fma(t54, t49, 9.094947e-13)
            t56 = as_uint32(t47)
            t57 = t56 << 23
            t58 = as_float32(t57)
            t59 = t55 * t58
            t60 = t36[None, :] * t59
            t61 = tl.where(t24[None, :], t60, 0.0)
            t63 = tl.where(t28, t62, 0.0)
            t64 = t61 + t63
            t65 = tl.where(t29, t64, 0.0)
            t66 = tl.where(t8[None, :], t65, tl.full((), 0.0, tl.float32))
            t67 = tl.where(t8[:, None], t40, tl.full((), 0.0, tl.float32))
            t4 = tl.dot(t66, t67, t4, input_precision="ieee", out_dtype=tl.float32)
    tl.store(p7 + (t0 * n1 + zero) + tl.arange(0, 32)[:, None] * (n1).to(tl.int32) + tl.arange(0, 16)[None, :], t4, t1[:, None] & t3[None, :])
