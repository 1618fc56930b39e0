# Written by `opforge generate`, format 1. Do not edit.
# tan_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = t0 & 0x7fffffff
    t2 = as_float32(t1)
    t3 = 65536.0 <= t2
    t4 = tl.fma(t2, 0.63661975, 1.2582912e+07)
    t36 = as_int32(t4)
    if anywhere(t3):
        t5 = (t1 & 0x7fffff) | 0x800000
        t6 = (t1 >> 23) - 143
        t7 = (t6 & 32) != 0
        t8 = (t6 & 64) != 0
        t9 = tl.where(t8, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t10 = tl.where(t8, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t11 = tl.where(t7, t9, t10)
        t12 = t6 & 31
        t13 = tl.where(t8, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t14 = tl.where(t7, t13, t9)
        t15 = 31 - t12
        t16 = (t11 << t12) | (((t14 >> 1) & 0x7fffffff) >> t15)
        t17 = t5 * t16
        t18 = t5 >> 16
        t19 = tl.where(t8, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t20 = ((tl.where(t7, t19, t13) >> 1) & 0x7fffffff) >> t15
        t21 = (t14 << t12) | t20
        t22 = (t21 >> 16) & 65535
        t23 = t21 & 65535
        t24 = t5 & 65535
        t25 = (t18 * t23) + (((t24 * t23) >> 16) & 65535)
        t26 = ((t18 * t22) + (t25 >> 16)) + ((((t24 * t22) + (t25 & 65535)) >> 16) & 65535)
        t27 = t17 + t26
        t28 = tl.where(t8, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t29 = (tl.where(t7, t10, t28) << t12) | (((t11 >> 1) & 0x7fffffff) >> t15)
        t30 = (t16 >> 16) & 65535
        t31 = t16 & 65535
        t32 = (t18 * t31) + (((t24 * t31) >> 16) & 65535)
        t33 = ((t18 * t30) + (t32 >> 16)) + ((((t24 * t30) + (t32 & 65535)) >> 16) & 65535)
        t34 = (t5 * t29) + t33
        t35 = tl.where((t27 ^ -0x80000000) < (t17 ^ -0x80000000), t34 + 1, t34)
        t36 = tl.where(t3, (t35 + 0x20000000) >> 30, t36)
    t37 = (t36 & 1) != 0
    t38 = t4 - 1.2582912e+07
    t39 = tl.fma(t38, -1.5707964, t2)
    t40 = t38 * 4.371139e-08
    t41 = t39 + t40
    t84 = t41
    if anywhere(t3):
        t42 = (t1 & 0x7fffff) | 0x800000
        t43 = (t1 >> 23) - 143
        t44 = (t43 & 32) != 0
        t45 = (t43 & 64) != 0
        t46 = tl.where(t45, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t47 = tl.where(t45, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t48 = tl.where(t44, t46, t47)
        t49 = t43 & 31
        t50 = tl.where(t45, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t51 = tl.where(t44, t50, t46)
        t52 = 31 - t49
        t53 = (t48 << t49) | (((t51 >> 1) & 0x7fffffff) >> t52)
        t54 = t42 * t53
        t55 = t42 >> 16
        t56 = tl.where(t45, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t57 = ((tl.where(t44, t56, t50) >> 1) & 0x7fffffff) >> t52
        t58 = (t51 << t49) | t57
        t59 = (t58 >> 16) & 65535
        t60 = t58 & 65535
        t61 = t42 & 65535
        t62 = (t55 * t60) + (((t61 * t60) >> 16) & 65535)
        t63 = ((t55 * t59) + (t62 >> 16)) + ((((t61 * t59) + (t62 & 65535)) >> 16) & 65535)
        t64 = t54 + t63
        t65 = tl.where(t45, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t66 = (tl.where(t44, t47, t65) << t49) | (((t48 >> 1) & 0x7fffffff) >> t52)
        t67 = (t53 >> 16) & 65535
        t68 = t53 & 65535
        t69 = (t55 * t68) + (((t61 * t68) >> 16) & 65535)
        t70 = ((t55 * t67) + (t69 >> 16)) + ((((t61 * t67) + (t69 & 65535)) >> 16) & 65535)
        t71 = (t42 * t66) + t70
        t72 = tl.where((t64 ^ -0x80000000) < (t54 ^ -0x80000000), t71 + 1, t71)
        t73 = (t72 << 2) | ((t64 >> 30) & 3)
        t74 = (t73 >> 10).to(tl.float32) * 2.3841858e-07
        t75 = t64 << 2
        t76 = (((t73 & 1023) << 11) | ((t75 >> 21) & 2047)).to(tl.float32)
        t77 = t76 * 1.1368684e-13
        t78 = t74 + t77
        t79 = t78 - t74
        t80 = ((t74 - (t78 - t79)) + (t77 - t79)) + ((t75 & 0x1fffff).to(tl.float32) * 5.421011e-20)
        t81 = t78 + t80
        t82 = t81 * 1.5707964
        t83 = tl.where(t2 < float("inf"), t82, as_float32(tl.full((), 0x7fc00000, tl.int32)))
        t84 = tl.where(t3, t83, t84)
    t85 = (t40 - (t41 - t39)) + tl.fma(t38, 4.371139e-08, negate32(t40))
    t129 = tl.fma(t38, 1.7151245e-15, t85)
    if anywhere(t3):
        t86 = (t1 & 0x7fffff) | 0x800000
        t87 = (t1 >> 23) - 143
        t88 = (t87 & 32) != 0
        t89 = (t87 & 64) != 0
        t90 = tl.where(t89, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t91 = tl.where(t89, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t92 = tl.where(t88, t90, t91)
        t93 = t87 & 31
        t94 = tl.where(t89, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t95 = tl.where(t88, t94, t90)
        t96 = 31 - t93
        t97 = (t92 << t93) | (((t95 >> 1) & 0x7fffffff) >> t96)
        t98 = t86 * t97
        t99 = t86 >> 16
        t100 = tl.where(t89, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t101 = ((tl.where(t88, t100, t94) >> 1) & 0x7fffffff) >> t96
        t102 = (t95 << t93) | t101
        t103 = (t102 >> 16) & 65535
        t104 = t102 & 65535
        t105 = t86 & 65535
        t106 = (t99 * t104) + (((t105 * t104) >> 16) & 65535)
        t107 = (((t105 * t103) + (t106 & 65535)) >> 16) & 65535
        t108 = t98 + (((t99 * t103) + (t106 >> 16)) + t107)
        t109 = tl.where(t89, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t110 = (tl.where(t88, t91, t109) << t93) | (((t92 >> 1) & 0x7fffffff) >> t96)
        t111 = (t97 >> 16) & 65535
        t112 = t97 & 65535
        t113 = (t99 * t112) + (((t105 * t112) >> 16) & 65535)
        t114 = (((t105 * t111) + (t113 & 65535)) >> 16) & 65535
        t115 = (t86 * t110) + (((t99 * t111) + (t113 >> 16)) + t114)
        t116 = tl.where((t108 ^ -0x80000000) < (t98 ^ -0x80000000), t115 + 1, t115)
        t117 = (t116 << 2) | ((t108 >> 30) & 3)
        t118 = (t117 >> 10).to(tl.float32) * 2.3841858e-07
        t119 = t108 << 2
        t120 = (((t117 & 1023) << 11) | ((t119 >> 21) & 2047)).to(tl.float32)
        t121 = t120 * 1.1368684e-13
        t122 = t118 + t121
        t123 = t122 - t118
        t124 = (t119 & 0x1fffff).to(tl.float32) * 5.421011e-20
        t125 = ((t118 - (t122 - t123)) + (t121 - t123)) + t124
        t126 = t122 + t125
        t127 = t126 * 1.5707964
        t128 = tl.fma(t125 - (t126 - t122), 1.5707964, tl.fma(t126, 1.5707964, negate32(t127)))
        t129 = tl.where(t3, tl.fma(t126, -4.371139e-08, t128), t129)
    t130 = tl.fma(t84, t84, t84 * (t129 + t129))
    t131 = tl.fma(tl.fma(2.4424922e-05, t130, -0.0013887251), t130, 0.041666646)
    t132 = tl.fma(t131, t130, -0.5)
    t133 = tl.fma(t130, t132, 1.0)
    t134 = tl.fma(tl.fma(-0.0001950524, t130, 0.00833209), t130, -0.16666654)
    t135 = tl.fma(t84 * t130, t134, tl.fma(t129 * t130, -0.125, t129))
    t136 = t84 + t135
    t137 = tl.where(t37, t133, t136)
    t138 = tl.where(t37, t136, t133)
    t139 = tl.div_rn(1.0, t138)
    t140 = t137 * t139
    t141 = negate32(t140)
    t142 = t135 - (t136 - t84)
    t143 = tl.fma(t130, t132, 1.0 - t133)
    t144 = tl.fma(t141, t138, t137) + tl.where(t37, t143, t142)
    t145 = tl.fma(tl.fma(t141, tl.where(t37, t142, t143), t144), t139, t140)
    t146 = as_int32(t145) ^ (((t36 << 31) ^ t0) & -0x80000000)
    t147 = as_float32(t146)
    return x1 * tl.fma(t147, t147, 1.0)


@triton.jit
def tan_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
