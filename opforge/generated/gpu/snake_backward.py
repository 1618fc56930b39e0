# Written by `opforge generate`, format 1. Do not edit.
# snake_backward(float32, float32, float32) -> float32, float32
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
def element(x0, x1, x2):
    t0 = x1 == 0.0
    t1 = as_int32(x1 * x0)
    t2 = t1 & 0x7fffffff
    t3 = as_float32(t2)
    t4 = 65536.0 <= t3
    t5 = tl.fma(t3, 0.63661975, 1.2582912e+07)
    t37 = as_int32(t5)
    if anywhere(t4):
        t6 = (t2 & 0x7fffff) | 0x800000
        t7 = (t2 >> 23) - 143
        t8 = (t7 & 32) != 0
        t9 = (t7 & 64) != 0
        t10 = tl.where(t9, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t11 = tl.where(t9, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t12 = tl.where(t8, t10, t11)
        t13 = t7 & 31
        t14 = tl.where(t9, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t15 = tl.where(t8, t14, t10)
        t16 = 31 - t13
        t17 = (t12 << t13) | (((t15 >> 1) & 0x7fffffff) >> t16)
        t18 = t6 * t17
        t19 = t6 >> 16
        t20 = tl.where(t9, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t21 = ((tl.where(t8, t20, t14) >> 1) & 0x7fffffff) >> t16
        t22 = (t15 << t13) | t21
        t23 = (t22 >> 16) & 65535
        t24 = t22 & 65535
        t25 = t6 & 65535
        t26 = (t19 * t24) + (((t25 * t24) >> 16) & 65535)
        t27 = ((t19 * t23) + (t26 >> 16)) + ((((t25 * t23) + (t26 & 65535)) >> 16) & 65535)
        t28 = t18 + t27
        t29 = tl.where(t9, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t30 = (tl.where(t8, t11, t29) << t13) | (((t12 >> 1) & 0x7fffffff) >> t16)
        t31 = (t17 >> 16) & 65535
        t32 = t17 & 65535
        t33 = (t19 * t32) + (((t25 * t32) >> 16) & 65535)
        t34 = ((t19 * t31) + (t33 >> 16)) + ((((t25 * t31) + (t33 & 65535)) >> 16) & 65535)
        t35 = (t6 * t30) + t34
        t36 = tl.where((t28 ^ -0x80000000) < (t18 ^ -0x80000000), t35 + 1, t35)
        t37 = tl.where(t4, (t36 + 0x20000000) >> 30, t37)
    t38 = (t37 & 1) != 0
    t39 = t5 - 1.2582912e+07
    t40 = tl.fma(t39, -1.5707964, t3)
    t41 = t39 * 4.371139e-08
    t42 = t40 + t41
    t85 = t42
    if anywhere(t4):
        t43 = (t2 & 0x7fffff) | 0x800000
        t44 = (t2 >> 23) - 143
        t45 = (t44 & 32) != 0
        t46 = (t44 & 64) != 0
        t47 = tl.where(t46, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t48 = tl.where(t46, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t49 = tl.where(t45, t47, t48)
        t50 = t44 & 31
        t51 = tl.where(t46, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t52 = tl.where(t45, t51, t47)
        t53 = 31 - t50
        t54 = (t49 << t50) | (((t52 >> 1) & 0x7fffffff) >> t53)
        t55 = t43 * t54
        t56 = t43 >> 16
        t57 = tl.where(t46, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t58 = ((tl.where(t45, t57, t51) >> 1) & 0x7fffffff) >> t53
        t59 = (t52 << t50) | t58
        t60 = (t59 >> 16) & 65535
        t61 = t59 & 65535
        t62 = t43 & 65535
        t63 = (t56 * t61) + (((t62 * t61) >> 16) & 65535)
        t64 = ((t56 * t60) + (t63 >> 16)) + ((((t62 * t60) + (t63 & 65535)) >> 16) & 65535)
        t65 = t55 + t64
        t66 = tl.where(t46, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t67 = (tl.where(t45, t48, t66) << t50) | (((t49 >> 1) & 0x7fffffff) >> t53)
        t68 = (t54 >> 16) & 65535
        t69 = t54 & 65535
        t70 = (t56 * t69) + (((t62 * t69) >> 16) & 65535)
        t71 = ((t56 * t68) + (t70 >> 16)) + ((((t62 * t68) + (t70 & 65535)) >> 16) & 65535)
        t72 = (t43 * t67) + t71
        t73 = tl.where((t65 ^ -0x80000000) < (t55 ^ -0x80000000), t72 + 1, t72)
        t74 = (t73 << 2) | ((t65 >> 30) & 3)
        t75 = (t74 >> 10).to(tl.float32) * 2.3841858e-07
        t76 = t65 << 2
        t77 = (((t74 & 1023) << 11) | ((t76 >> 21) & 2047)).to(tl.float32)
        t78 = t77 * 1.1368684e-13
        t79 = t75 + t78
        t80 = t79 - t75
        t81 = ((t75 - (t79 - t80)) + (t78 - t80)) + ((t76 & 0x1fffff).to(tl.float32) * 5.421011e-20)
        t82 = t79 + t81
        t83 = t82 * 1.5707964
        t84 = tl.where(t3 < float("inf"), t83, as_float32(tl.full((), 0x7fc00000, tl.int32)))
        t85 = tl.where(t4, t84, t85)
    t86 = (t41 - (t42 - t40)) + tl.fma(t39, 4.371139e-08, negate32(t41))
    t130 = tl.fma(t39, 1.7151245e-15, t86)
    if anywhere(t4):
        t87 = (t2 & 0x7fffff) | 0x800000
        t88 = (t2 >> 23) - 143
        t89 = (t88 & 32) != 0
        t90 = (t88 & 64) != 0
        t91 = tl.where(t90, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t92 = tl.where(t90, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t93 = tl.where(t89, t91, t92)
        t94 = t88 & 31
        t95 = tl.where(t90, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t96 = tl.where(t89, t95, t91)
        t97 = 31 - t94
        t98 = (t93 << t94) | (((t96 >> 1) & 0x7fffffff) >> t97)
        t99 = t87 * t98
        t100 = t87 >> 16
        t101 = tl.where(t90, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t102 = ((tl.where(t89, t101, t95) >> 1) & 0x7fffffff) >> t97
        t103 = (t96 << t94) | t102
        t104 = (t103 >> 16) & 65535
        t105 = t103 & 65535
        t106 = t87 & 65535
        t107 = (t100 * t105) + (((t106 * t105) >> 16) & 65535)
        t108 = (((t106 * t104) + (t107 & 65535)) >> 16) & 65535
        t109 = t99 + (((t100 * t104) + (t107 >> 16)) + t108)
        t110 = tl.where(t90, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t111 = (tl.where(t89, t92, t110) << t94) | (((t93 >> 1) & 0x7fffffff) >> t97)
        t112 = (t98 >> 16) & 65535
        t113 = t98 & 65535
        t114 = (t100 * t113) + (((t106 * t113) >> 16) & 65535)
        t115 = (((t106 * t112) + (t114 & 65535)) >> 16) & 65535
        t116 = (t87 * t111) + (((t100 * t112) + (t114 >> 16)) + t115)
        t117 = tl.where((t109 ^ -0x80000000) < (t99 ^ -0x80000000), t116 + 1, t116)
        t118 = (t117 << 2) | ((t109 >> 30) & 3)
        t119 = (t118 >> 10).to(tl.float32) * 2.3841858e-07
        t120 = t109 << 2
        t121 = (((t118 & 1023) << 11) | ((t120 >> 21) & 2047)).to(tl.float32)
        t122 = t121 * 1.1368684e-13
        t123 = t119 + t122
        t124 = t123 - t119
        t125 = (t120 & 0x1fffff).to(tl.float32) * 5.421011e-20
        t126 = ((t119 - (t123 - t124)) + (t122 - t124)) + t125
        t127 = t123 + t126
        t128 = t127 * 1.5707964
        t129 = tl.fma(t126 - (t127 - t123), 1.5707964, tl.fma(t127, 1.5707964, negate32(t128)))
        t130 = tl.where(t4, tl.fma(t127, -4.371139e-08, t129), t130)
    t131 = tl.fma(t85, t85, t85 * (t130 + t130))
    t132 = tl.fma(tl.fma(2.4424922e-05, t131, -0.0013887251), t131, 0.041666646)
    t133 = tl.fma(t131, tl.fma(t132, t131, -0.5), 1.0)
    t134 = tl.fma(tl.fma(-0.0001950524, t131, 0.00833209), t131, -0.16666654)
    t135 = tl.fma(t85 * t131, t134, tl.fma(t130 * t131, -0.125, t130))
    t136 = t85 + t135
    t137 = as_int32(tl.where(t38, t133, t136)) ^ (((t37 << 30) ^ t1) & -0x80000000)
    t138 = as_float32(t137)
    t139 = tl.div_rn(t138, x1)
    t140 = ~t0
    t141 = x2 * t138
    t142 = (x2 * tl.where(t0, x0, t139)) + tl.where(t140, tl.div_rn(t141, x1), 0.0)
    t143 = as_int32(tl.where(t38, t136, t133)) ^ (((t37 + 1) << 30) & -0x80000000)
    t144 = t142 * as_float32(t143)
    t145 = tl.where(t140, negate32(t141) * tl.div_rn(t139, x1), 0.0)
    return (x2 + (t144 * x1)) + tl.where(t0, t141, 0.0), t145 + (t144 * x0)


@triton.jit
def snake_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
    y0, y1 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
