# Written by `opforge generate`, format 1. Do not edit.
# group_norm_backward
import triton
import triton.language as tl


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
def as_int64(x):
    return x.to(tl.int64, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def kernel0(p0, p1, p2, p3, p4, p5, p6, x0, n0, n1, n2, n3, n4, n5, n6):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (n0)) * 1
    t1 = (zero + tl.program_id(0)) // (n0)
    t2 = (zero + t1 % (n1)) * 1
    t3 = t1 // (n1)
    share = t3
    t4 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t5 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t6 = zero + (((n2) + 3) // 4) * (((n3 * n4) + 255) // 256)
    t7 = zero
    t14 = t2.to(tl.int64)
    t15 = t0.to(tl.int64)
    t20 = as_int64(x0)
    t21 = t20 & 0x7fffffffffffffff
    t22 = as_float64(t21)
    t23 = tl.sqrt(t22)
    t24 = t23.to(tl.float32)
    t25 = t24 != t24
    t26 = tl.load(p3 + (t14 + t15 * n1))
    t27 = n3 * n2
    t28 = t27 * n4
    t29 = t28.to(tl.float32)
    t30 = tl.div_rn(t26, t29)
    t31 = n2.to(tl.int32)
    t32 = t31 + -1
    t33 = 0 <= t32
    t34 = n3.to(tl.int32)
    t35 = t34 + -1
    t36 = 0 <= t35
    t37 = t33 & t36
    t38 = n4.to(tl.int32)
    t39 = t38 + -1
    t40 = 0 <= t39
    t41 = t37 & t40
    t42 = tl.load(p2 + (t14 * n3 * n2 * n4 + n3 * t15 * n2 * n1 * n4), t41, 0)
    t43 = t42 * 2.3283064e-10
    t44 = t30 + t43
    t45 = tl.div_rn(t44, 2.3283064e-10)
    t46 = as_int32(t45)
    t47 = t46 & 0x7fffffff
    t48 = as_float32(t47)
    t49 = t48 * 7.888609e-31
    t50 = t49 != t49
    t51 = tl.load(p4 + (t14 + t15 * n1))
    t52 = tl.div_rn(t51, 2.3283064e-10)
    t53 = tl.where(t50, t52, t49)
    t54 = t52 != t52
    t55 = tl.where(t54, t49, t52)
    t56 = t53 < t55
    t57 = tl.where(t56, t55, t53)
    t58 = as_int32(t57)
    t59 = t55 < t53
    t60 = tl.where(t59, t53, t55)
    t61 = as_int32(t60)
    t62 = t58 | t61
    t63 = t62 & 0x7fffffff
    t64 = t58 & t61
    t65 = t64 & -0x80000000
    t66 = t63 | t65
    t67 = as_float32(t66)
    t68 = tl.where(t25, t67, t24)
    t69 = t67 != t67
    t70 = tl.where(t69, t24, t67)
    t71 = t68 < t70
    t72 = tl.where(t71, t70, t68)
    t73 = as_int32(t72)
    t74 = t70 < t68
    t75 = tl.where(t74, t68, t70)
    t76 = as_int32(t75)
    t77 = t73 | t76
    t78 = t77 & 0x7fffffff
    t79 = t73 & t76
    t80 = t79 & -0x80000000
    t81 = t78 | t80
    t82 = t81 & 0x7fffffff
    t83 = t82 >> 23
    t84 = 254 - t83
    t85 = 1 < t84
    t86 = tl.where(t85, t84, 1)
    t87 = t86 < 253
    t88 = tl.where(t87, t86, 253)
    t89 = t88 << 23
    t90 = as_float32(t89)
    t91 = negate32(t45)
    t92 = t91 * t90
    for t7_turn in range(share, t6, (n5)):
        t8 = (zero + (zero + t7_turn) % (((n3 * n4) + 255) // 256)) * 256
        t9 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t8, 256).to(tl.int32)
        t10 = (zero + t7_turn) // (((n3 * n4) + 255) // 256)
        t11 = (zero + t10 % (((n2) + 3) // 4)) * 4
        t12 = tl.arange(0, 4) < tl.minimum((n2) - t11, 4).to(tl.int32)
        t13 = t10 // (((n2) + 3) // 4)
        t16 = tl.load(p0 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t17 = tl.load(p1 + (t14 * n2 + t11) + tl.arange(0, 4), t12, 0)
        t18 = t16 * t17[:, None]
        t19 = tl.load(p2 + (t14 * n3 * n2 * n4 + t11 * n3 * n4 + n3 * t15 * n2 * n1 * n4 + t8) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t12[:, None] & t9[None, :], 0)
        t93 = tl.fma(t19, t90, t92)
        t94 = t18 * t93
        t95 = tl.where(t12[:, None] & t9[None, :], t94, as_float32(tl.full((), -0x80000000, tl.int32)))
        t96 = tl.sum(t95, 1)
        t97 = tl.sum(t96, 0)
        t4 += t97.to(tl.float64)
        t98 = tl.where(t12[:, None] & t9[None, :], t18, as_float32(tl.full((), -0x80000000, tl.int32)))
        t99 = tl.sum(t98, 1)
        t100 = tl.sum(t99, 0)
        t5 += t100.to(tl.float64)
    tl.store(p5 + share * (n6) + (t14 + t15 * n1), t4.to(tl.float64))
    tl.store(p6 + share * (n6) + (t14 + t15 * n1), t5.to(tl.float64))


@triton.jit
def kernel0_finish(p0, p1, p2, p3, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (n0)) * 1
    t1 = (zero + tl.program_id(0)) // (n0)
    t2 = (zero + t1 % (n1)) * 1
    t3 = t1 // (n1)
    share = t3
    t4 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    t5 = t2.to(tl.int64)
    t6 = t0.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t5 + t6 * n1))
        t4 += t7
    tl.store(p1 + (t5 + t6 * n1), t4.to(tl.float32))
    t8 = as_float64(tl.full((), -0x8000000000000000, tl.int64))
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t5 + t6 * n1))
        t8 += t9
    tl.store(p3 + (t5 + t6 * n1), t8.to(tl.float32))


@triton.jit
def kernel1(p0, p1, p2, p3, p4, p5, p6, p7, x0, n0, n1, n2, n3, n4, n5, n6):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t6 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t7 = zero + (n2) * (((n3 * n4) + 255) // 256)
    t8 = zero
    t14 = t3.to(tl.int64)
    t18 = as_int64(x0)
    t19 = t18 & 0x7fffffffffffffff
    t20 = as_float64(t19)
    t21 = tl.sqrt(t20)
    t22 = t21.to(tl.float32)
    t23 = t22 != t22
    t25 = n3 * n0
    t26 = t25 * n4
    t27 = t26.to(tl.float32)
    t29 = n0.to(tl.int32)
    t30 = t29 + -1
    t31 = 0 <= t30
    t32 = n3.to(tl.int32)
    t33 = t32 + -1
    t34 = 0 <= t33
    t35 = t31 & t34
    t36 = n4.to(tl.int32)
    t37 = t36 + -1
    t38 = 0 <= t37
    t39 = t35 & t38
    t100 = x0.to(tl.float32)
    for t8_turn in range(share, t7, (n5)):
        t9 = (zero + (zero + t8_turn) % (((n3 * n4) + 255) // 256)) * 256
        t10 = tl.arange(0, 256) < tl.minimum((n3 * n4) - t9, 256).to(tl.int32)
        t11 = (zero + t8_turn) // (((n3 * n4) + 255) // 256)
        t12 = (zero + t11 % (n2)) * 1
        t13 = t11 // (n2)
        t15 = t12.to(tl.int64)
        t16 = tl.load(p0 + (t14 * n3 * n0 * n4 + t0 * n3 * n4 + n3 * t15 * n0 * n1 * n4 + t9) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t1[:, None] & t10[None, :], 0)
        t17 = tl.load(p1 + (t14 * n3 * n0 * n4 + t0 * n3 * n4 + n3 * t15 * n0 * n1 * n4 + t9) + tl.arange(0, 4)[:, None] * (n3 * n4).to(tl.int32) + tl.arange(0, 256)[None, :], t1[:, None] & t10[None, :], 0)
        t24 = tl.load(p2 + (t14 + t15 * n1))
        t28 = tl.div_rn(t24, t27)
        t40 = tl.load(p1 + (t14 * n3 * n0 * n4 + n3 * t15 * n0 * n1 * n4), t39, 0)
        t41 = t40 * 2.3283064e-10
        t42 = t28 + t41
        t43 = tl.div_rn(t42, 2.3283064e-10)
        t44 = as_int32(t43)
        t45 = t44 & 0x7fffffff
        t46 = as_float32(t45)
        t47 = t46 * 7.888609e-31
        t48 = t47 != t47
        t49 = tl.load(p3 + (t14 + t15 * n1))
        t50 = tl.div_rn(t49, 2.3283064e-10)
        t51 = tl.where(t48, t50, t47)
        t52 = t50 != t50
        t53 = tl.where(t52, t47, t50)
        t54 = t51 < t53
        t55 = tl.where(t54, t53, t51)
        t56 = as_int32(t55)
        t57 = t53 < t51
        t58 = tl.where(t57, t51, t53)
        t59 = as_int32(t58)
        t60 = t56 | t59
        t61 = t60 & 0x7fffffff
        t62 = t56 & t59
        t63 = t62 & -0x80000000
        t64 = t61 | t63
        t65 = as_float32(t64)
        t66 = tl.where(t23, t65, t22)
        t67 = t65 != t65
        t68 = tl.where(t67, t22, t65)
        t69 = t66 < t68
        t70 = tl.where(t69, t68, t66)
        t71 = as_int32(t70)
        t72 = t68 < t66
        t73 = tl.where(t72, t66, t68)
        t74 = as_int32(t73)
        t75 = t71 | t74
        t76 = t75 & 0x7fffffff
        t77 = t71 & t74
        t78 = t77 & -0x80000000
        t79 = t76 | t78
        t80 = t79 & 0x7fffffff
        t81 = t80 >> 23
        t82 = 254 - t81
        t83 = 1 < t82
        t84 = tl.where(t83, t82, 1)
        t85 = t84 < 253
        t86 = tl.where(t85, t84, 253)
        t87 = t86 << 23
        t88 = as_float32(t87)
        t89 = negate32(t43)
        t90 = t89 * t88
        t91 = tl.fma(t17, t88, t90)
        t92 = tl.load(p4 + (t14 + t15 * n1))
        t93 = tl.load(p5 + (t14 + t15 * n1))
        t94 = tl.div_rn(t93, t27)
        t95 = t93 * t94
        t96 = t92 - t95
        t97 = t96 < 0.0
        t98 = tl.where(t97, 0.0, t96)
        t99 = tl.div_rn(t98, t27)
        t101 = t100 * t88
        t102 = t101 * t88
        t103 = t99 + t102
        t104 = tl.sqrt_rn(t103)
        t105 = tl.div_rn(1.0, t104)
        t106 = negate32(t94)
        t107 = t106 * t105
        t108 = tl.fma(t91, t105, t107)
        t109 = t16 * t108
        t110 = tl.where(t10[None, :], t109, as_float32(tl.full((), -0x80000000, tl.int32)))
        t111 = tl.sum(t110, 1)
        t5 += t111.to(tl.float64)
        t112 = tl.where(t10[None, :], t16, as_float32(tl.full((), -0x80000000, tl.int32)))
        t113 = tl.sum(t112, 1)
        t6 += t113.to(tl.float64)
    tl.store(p6 + share * (n6) + (t14 * n0 + t0) + tl.arange(0, 4), t5.to(tl.float64), t1)
    tl.store(p7 + share * (n6) + (t14 * n0 + t0) + tl.arange(0, 4), t6.to(tl.float64), t1)


@triton.jit
def kernel1_finish(p0, p1, p2, p3, n0, n1, n2, n3):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (n1)) * 1
    t4 = t2 // (n1)
    share = t4
    t5 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    t6 = t3.to(tl.int64)
    for part in range(zero, (n3)):
        t7 = tl.load(p0 + part * (n2) + (t6 * n0 + t0) + tl.arange(0, 4), t1, 0)
        t5 += t7
    tl.store(p1 + (t6 * n0 + t0) + tl.arange(0, 4), t5.to(tl.float32), t1)
    t8 = tl.broadcast_to(as_float64(tl.full((), -0x8000000000000000, tl.int64)), [4])
    for part in range(zero, (n3)):
        t9 = tl.load(p2 + part * (n2) + (t6 * n0 + t0) + tl.arange(0, 4), t1, 0)
        t8 += t9
    tl.store(p3 + (t6 * n0 + t0) + tl.arange(0, 4), t8.to(tl.float32), t1)


@triton.jit
def kernel2(p0, p1, p2, p3, n0, n1):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0) + 3) // 4)) * 4
    t1 = tl.arange(0, 4) < tl.minimum((n0) - t0, 4).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0) + 3) // 4)
    t3 = (zero + t2 % (((n1) + 3) // 4)) * 4
    t4 = tl.arange(0, 4) < tl.minimum((n1) - t3, 4).to(tl.int32)
    t5 = t2 // (((n1) + 3) // 4)
    share = t5
    t6 = tl.load(p0 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p1 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t6, t4[:, None] & t1[None, :])
    t7 = tl.load(p2 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t4[:, None] & t1[None, :], 0)
    tl.store(p3 + (t3 * n0 + t0) + tl.arange(0, 4)[:, None] * (n0).to(tl.int32) + tl.arange(0, 4)[None, :], t7, t4[:, None] & t1[None, :])


@triton.jit
def kernel3(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, x0, n0, n1, n2, n3, n4):
    zero = tl.full((), 0, tl.int64)
    t0 = (zero + (zero + tl.program_id(0)) % (((n0 * n1) + 255) // 256)) * 256
    t1 = tl.arange(0, 256) < tl.minimum((n0 * n1) - t0, 256).to(tl.int32)
    t2 = (zero + tl.program_id(0)) // (((n0 * n1) + 255) // 256)
    t3 = (zero + t2 % (((n2) + 1) // 2)) * 2
    t4 = tl.arange(0, 2) < tl.minimum((n2) - t3, 2).to(tl.int32)
    t5 = t2 // (((n2) + 1) // 2)
    t6 = (zero + t5 % (n3)) * 1
    t7 = t5 // (n3)
    t8 = (zero + t7 % (n4)) * 1
    t9 = t7 // (n4)
    share = t9
    t10 = t8.to(tl.int64)
    t11 = t6.to(tl.int64)
    t12 = tl.load(p0 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t13 = tl.load(p1 + (t10 * n2 + t3) + tl.arange(0, 2), t4, 0)
    t14 = t12 * t13[:, None]
    t15 = tl.load(p2 + (t10 + t11 * n4))
    t16 = tl.load(p3 + (t10 + t11 * n4))
    t17 = n0 * n2
    t18 = t17 * n1
    t19 = t18.to(tl.float32)
    t20 = tl.div_rn(t16, t19)
    t21 = t16 * t20
    t22 = t15 - t21
    t23 = t22 < 0.0
    t24 = tl.where(t23, 0.0, t22)
    t25 = tl.div_rn(t24, t19)
    t26 = x0.to(tl.float32)
    t27 = as_int64(x0)
    t28 = t27 & 0x7fffffffffffffff
    t29 = as_float64(t28)
    t30 = tl.sqrt(t29)
    t31 = t30.to(tl.float32)
    t32 = t31 != t31
    t33 = tl.load(p4 + (t10 + t11 * n4))
    t34 = tl.div_rn(t33, t19)
    t35 = n2.to(tl.int32)
    t36 = t35 + -1
    t37 = 0 <= t36
    t38 = n0.to(tl.int32)
    t39 = t38 + -1
    t40 = 0 <= t39
    t41 = t37 & t40
    t42 = n1.to(tl.int32)
    t43 = t42 + -1
    t44 = 0 <= t43
    t45 = t41 & t44
    t46 = tl.load(p5 + (t10 * n0 * n2 * n1 + n0 * t11 * n2 * n4 * n1), t45, 0)
    t47 = t46 * 2.3283064e-10
    t48 = t34 + t47
    t49 = tl.div_rn(t48, 2.3283064e-10)
    t50 = as_int32(t49)
    t51 = t50 & 0x7fffffff
    t52 = as_float32(t51)
    t53 = t52 * 7.888609e-31
    t54 = t53 != t53
    t55 = tl.load(p6 + (t10 + t11 * n4))
    t56 = tl.div_rn(t55, 2.3283064e-10)
    t57 = tl.where(t54, t56, t53)
    t58 = t56 != t56
    t59 = tl.where(t58, t53, t56)
    t60 = t57 < t59
    t61 = tl.where(t60, t59, t57)
    t62 = as_int32(t61)
    t63 = t59 < t57
    t64 = tl.where(t63, t57, t59)
    t65 = as_int32(t64)
    t66 = t62 | t65
    t67 = t66 & 0x7fffffff
    t68 = t62 & t65
    t69 = t68 & -0x80000000
    t70 = t67 | t69
    t71 = as_float32(t70)
    t72 = tl.where(t32, t71, t31)
    t73 = t71 != t71
    t74 = tl.where(t73, t31, t71)
    t75 = t72 < t74
    t76 = tl.where(t75, t74, t72)
    t77 = as_int32(t76)
    t78 = t74 < t72
    t79 = tl.where(t78, t72, t74)
    t80 = as_int32(t79)
    t81 = t77 | t80
    t82 = t81 & 0x7fffffff
    t83 = t77 & t80
    t84 = t83 & -0x80000000
    t85 = t82 | t84
    t86 = t85 & 0x7fffffff
    t87 = t86 >> 23
    t88 = 254 - t87
    t89 = 1 < t88
    t90 = tl.where(t89, t88, 1)
    t91 = t90 < 253
    t92 = tl.where(t91, t90, 253)
    t93 = t92 << 23
    t94 = as_float32(t93)
    t95 = t26 * t94
    t96 = t95 * t94
    t97 = t25 + t96
    t98 = tl.sqrt_rn(t97)
    t99 = tl.div_rn(1.0, t98)
    t100 = t14 * t99
    t101 = ~t23
    t102 = tl.load(p7 + (t10 + t11 * n4))
    t103 = tl.load(p8 + (t10 + t11 * n4))
    t104 = negate32(t20)
    t105 = t103 * t104
    t106 = t102 + t105
    t107 = -0.5 * t99
    t108 = tl.div_rn(t107, t97)
    t109 = t106 * t108
    t110 = tl.div_rn(t109, t19)
    t111 = negate32(t110)
    t112 = t111 * t20
    t113 = tl.where(t101, t112, 0.0)
    t114 = t103 * t99
    t115 = negate32(t114)
    t116 = t111 * t16
    t117 = tl.where(t101, t116, 0.0)
    t118 = t115 + t117
    t119 = tl.div_rn(t118, t19)
    t120 = t113 + t119
    t121 = t100 + t120
    t122 = tl.load(p5 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t4[:, None] & t1[None, :], 0)
    t123 = negate32(t49)
    t124 = t123 * t94
    t125 = tl.fma(t122, t94, t124)
    t126 = t110 * t125
    t127 = t126 + t126
    t128 = tl.where(t101, t127, 0.0)
    t129 = t121 + t128
    t130 = t129 * t94
    tl.store(p9 + (t10 * n0 * n2 * n1 + t3 * n0 * n1 + n0 * t11 * n2 * n4 * n1 + t0) + tl.arange(0, 2)[:, None] * (n0 * n1).to(tl.int32) + tl.arange(0, 256)[None, :], t130, t4[:, None] & t1[None, :])
