# Written by `opforge generate`, format 1. Do not edit.
# cos(float32) -> float32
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
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0):
    t0 = as_int32(x0) & 0x7fffffff
    t1 = as_float32(t0)
    t2 = 65536.0 <= t1
    t3 = tl.fma(t1, 0.63661975, 1.2582912e+07)
    t35 = as_int32(t3)
    if anywhere(t2):
        t4 = (t0 & 0x7fffff) | 0x800000
        t5 = (t0 >> 23) - 143
        t6 = (t5 & 32) != 0
        t7 = (t5 & 64) != 0
        t8 = tl.where(t7, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t9 = tl.where(t7, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t10 = tl.where(t6, t8, t9)
        t11 = t5 & 31
        t12 = tl.where(t7, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t13 = tl.where(t6, t12, t8)
        t14 = 31 - t11
        t15 = (t10 << t11) | (((t13 >> 1) & 0x7fffffff) >> t14)
        t16 = t4 * t15
        t17 = t4 >> 16
        t18 = tl.where(t7, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t19 = ((tl.where(t6, t18, t12) >> 1) & 0x7fffffff) >> t14
        t20 = (t13 << t11) | t19
        t21 = (t20 >> 16) & 65535
        t22 = t20 & 65535
        t23 = t4 & 65535
        t24 = (t17 * t22) + (((t23 * t22) >> 16) & 65535)
        t25 = ((t17 * t21) + (t24 >> 16)) + ((((t23 * t21) + (t24 & 65535)) >> 16) & 65535)
        t26 = t16 + t25
        t27 = tl.where(t7, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t28 = (tl.where(t6, t9, t27) << t11) | (((t10 >> 1) & 0x7fffffff) >> t14)
        t29 = (t15 >> 16) & 65535
        t30 = t15 & 65535
        t31 = (t17 * t30) + (((t23 * t30) >> 16) & 65535)
        t32 = ((t17 * t29) + (t31 >> 16)) + ((((t23 * t29) + (t31 & 65535)) >> 16) & 65535)
        t33 = (t4 * t28) + t32
        t34 = tl.where((t26 ^ -0x80000000) < (t16 ^ -0x80000000), t33 + 1, t33)
        t35 = tl.where(t2, (t34 + 0x20000000) >> 30, t35)
    t36 = t3 - 1.2582912e+07
    t37 = tl.fma(t36, -1.5707964, t1)
    t38 = t36 * 4.371139e-08
    t39 = t37 + t38
    t82 = t39
    if anywhere(t2):
        t40 = (t0 & 0x7fffff) | 0x800000
        t41 = (t0 >> 23) - 143
        t42 = (t41 & 32) != 0
        t43 = (t41 & 64) != 0
        t44 = tl.where(t43, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t45 = tl.where(t43, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t46 = tl.where(t42, t44, t45)
        t47 = t41 & 31
        t48 = tl.where(t43, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t49 = tl.where(t42, t48, t44)
        t50 = 31 - t47
        t51 = (t46 << t47) | (((t49 >> 1) & 0x7fffffff) >> t50)
        t52 = t40 * t51
        t53 = t40 >> 16
        t54 = tl.where(t43, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t55 = ((tl.where(t42, t54, t48) >> 1) & 0x7fffffff) >> t50
        t56 = (t49 << t47) | t55
        t57 = (t56 >> 16) & 65535
        t58 = t56 & 65535
        t59 = t40 & 65535
        t60 = (t53 * t58) + (((t59 * t58) >> 16) & 65535)
        t61 = ((t53 * t57) + (t60 >> 16)) + ((((t59 * t57) + (t60 & 65535)) >> 16) & 65535)
        t62 = t52 + t61
        t63 = tl.where(t43, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t64 = (tl.where(t42, t45, t63) << t47) | (((t46 >> 1) & 0x7fffffff) >> t50)
        t65 = (t51 >> 16) & 65535
        t66 = t51 & 65535
        t67 = (t53 * t66) + (((t59 * t66) >> 16) & 65535)
        t68 = ((t53 * t65) + (t67 >> 16)) + ((((t59 * t65) + (t67 & 65535)) >> 16) & 65535)
        t69 = (t40 * t64) + t68
        t70 = tl.where((t62 ^ -0x80000000) < (t52 ^ -0x80000000), t69 + 1, t69)
        t71 = (t70 << 2) | ((t62 >> 30) & 3)
        t72 = (t71 >> 10).to(tl.float32) * 2.3841858e-07
        t73 = t62 << 2
        t74 = (((t71 & 1023) << 11) | ((t73 >> 21) & 2047)).to(tl.float32)
        t75 = t74 * 1.1368684e-13
        t76 = t72 + t75
        t77 = t76 - t72
        t78 = ((t72 - (t76 - t77)) + (t75 - t77)) + ((t73 & 0x1fffff).to(tl.float32) * 5.421011e-20)
        t79 = t76 + t78
        t80 = t79 * 1.5707964
        t81 = tl.where(t1 < float("inf"), t80, as_float32(tl.full((), 0x7fc00000, tl.int32)))
        t82 = tl.where(t2, t81, t82)
    t83 = (t38 - (t39 - t37)) + tl.fma(t36, 4.371139e-08, negate32(t38))
    t127 = tl.fma(t36, 1.7151245e-15, t83)
    if anywhere(t2):
        t84 = (t0 & 0x7fffff) | 0x800000
        t85 = (t0 >> 23) - 143
        t86 = (t85 & 32) != 0
        t87 = (t85 & 64) != 0
        t88 = tl.where(t87, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t89 = tl.where(t87, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t90 = tl.where(t86, t88, t89)
        t91 = t85 & 31
        t92 = tl.where(t87, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t93 = tl.where(t86, t92, t88)
        t94 = 31 - t91
        t95 = (t90 << t91) | (((t93 >> 1) & 0x7fffffff) >> t94)
        t96 = t84 * t95
        t97 = t84 >> 16
        t98 = tl.where(t87, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t99 = ((tl.where(t86, t98, t92) >> 1) & 0x7fffffff) >> t94
        t100 = (t93 << t91) | t99
        t101 = (t100 >> 16) & 65535
        t102 = t100 & 65535
        t103 = t84 & 65535
        t104 = (t97 * t102) + (((t103 * t102) >> 16) & 65535)
        t105 = (((t103 * t101) + (t104 & 65535)) >> 16) & 65535
        t106 = t96 + (((t97 * t101) + (t104 >> 16)) + t105)
        t107 = tl.where(t87, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t108 = (tl.where(t86, t89, t107) << t91) | (((t90 >> 1) & 0x7fffffff) >> t94)
        t109 = (t95 >> 16) & 65535
        t110 = t95 & 65535
        t111 = (t97 * t110) + (((t103 * t110) >> 16) & 65535)
        t112 = (((t103 * t109) + (t111 & 65535)) >> 16) & 65535
        t113 = (t84 * t108) + (((t97 * t109) + (t111 >> 16)) + t112)
        t114 = tl.where((t106 ^ -0x80000000) < (t96 ^ -0x80000000), t113 + 1, t113)
        t115 = (t114 << 2) | ((t106 >> 30) & 3)
        t116 = (t115 >> 10).to(tl.float32) * 2.3841858e-07
        t117 = t106 << 2
        t118 = (((t115 & 1023) << 11) | ((t117 >> 21) & 2047)).to(tl.float32)
        t119 = t118 * 1.1368684e-13
        t120 = t116 + t119
        t121 = t120 - t116
        t122 = (t117 & 0x1fffff).to(tl.float32) * 5.421011e-20
        t123 = ((t116 - (t120 - t121)) + (t119 - t121)) + t122
        t124 = t120 + t123
        t125 = t124 * 1.5707964
        t126 = tl.fma(t123 - (t124 - t120), 1.5707964, tl.fma(t124, 1.5707964, negate32(t125)))
        t127 = tl.where(t2, tl.fma(t124, -4.371139e-08, t126), t127)
    t128 = tl.fma(t82, t82, t82 * (t127 + t127))
    t129 = tl.fma(tl.fma(-0.0001950524, t128, 0.00833209), t128, -0.16666654)
    t130 = tl.fma(t82 * t128, t129, tl.fma(t127 * t128, -0.125, t127))
    t131 = tl.fma(tl.fma(2.4424922e-05, t128, -0.0013887251), t128, 0.041666646)
    t132 = tl.where((t35 & 1) != 0, t82 + t130, tl.fma(t128, tl.fma(t131, t128, -0.5), 1.0))
    t133 = as_int32(t132) ^ (((t35 + 1) << 30) & -0x80000000)
    return as_float32(t133)


@triton.jit
def cos_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
