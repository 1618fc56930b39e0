# Written by `opforge generate`, format 1. Do not edit.
# sin(float32) -> float32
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
    t37 = t4 - 1.2582912e+07
    t38 = tl.fma(t37, -1.5707964, t2)
    t39 = t37 * 4.371139e-08
    t40 = t38 + t39
    t83 = t40
    if anywhere(t3):
        t41 = (t1 & 0x7fffff) | 0x800000
        t42 = (t1 >> 23) - 143
        t43 = (t42 & 32) != 0
        t44 = (t42 & 64) != 0
        t45 = tl.where(t44, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t46 = tl.where(t44, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t47 = tl.where(t43, t45, t46)
        t48 = t42 & 31
        t49 = tl.where(t44, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t50 = tl.where(t43, t49, t45)
        t51 = 31 - t48
        t52 = (t47 << t48) | (((t50 >> 1) & 0x7fffffff) >> t51)
        t53 = t41 * t52
        t54 = t41 >> 16
        t55 = tl.where(t44, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t56 = ((tl.where(t43, t55, t49) >> 1) & 0x7fffffff) >> t51
        t57 = (t50 << t48) | t56
        t58 = (t57 >> 16) & 65535
        t59 = t57 & 65535
        t60 = t41 & 65535
        t61 = (t54 * t59) + (((t60 * t59) >> 16) & 65535)
        t62 = ((t54 * t58) + (t61 >> 16)) + ((((t60 * t58) + (t61 & 65535)) >> 16) & 65535)
        t63 = t53 + t62
        t64 = tl.where(t44, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t65 = (tl.where(t43, t46, t64) << t48) | (((t47 >> 1) & 0x7fffffff) >> t51)
        t66 = (t52 >> 16) & 65535
        t67 = t52 & 65535
        t68 = (t54 * t67) + (((t60 * t67) >> 16) & 65535)
        t69 = ((t54 * t66) + (t68 >> 16)) + ((((t60 * t66) + (t68 & 65535)) >> 16) & 65535)
        t70 = (t41 * t65) + t69
        t71 = tl.where((t63 ^ -0x80000000) < (t53 ^ -0x80000000), t70 + 1, t70)
        t72 = (t71 << 2) | ((t63 >> 30) & 3)
        t73 = (t72 >> 10).to(tl.float32) * 2.3841858e-07
        t74 = t63 << 2
        t75 = (((t72 & 1023) << 11) | ((t74 >> 21) & 2047)).to(tl.float32)
        t76 = t75 * 1.1368684e-13
        t77 = t73 + t76
        t78 = t77 - t73
        t79 = ((t73 - (t77 - t78)) + (t76 - t78)) + ((t74 & 0x1fffff).to(tl.float32) * 5.421011e-20)
        t80 = t77 + t79
        t81 = t80 * 1.5707964
        t82 = tl.where(t2 < float("inf"), t81, as_float32(tl.full((), 0x7fc00000, tl.int32)))
        t83 = tl.where(t3, t82, t83)
    t84 = (t39 - (t40 - t38)) + tl.fma(t37, 4.371139e-08, negate32(t39))
    t128 = tl.fma(t37, 1.7151245e-15, t84)
    if anywhere(t3):
        t85 = (t1 & 0x7fffff) | 0x800000
        t86 = (t1 >> 23) - 143
        t87 = (t86 & 32) != 0
        t88 = (t86 & 64) != 0
        t89 = tl.where(t88, tl.full((), -0x1f924eb6, tl.int32), tl.full((), -0x6b01ec55, tl.int32))
        t90 = tl.where(t88, tl.full((), -0x17056592, tl.int32), tl.full((), -0x48d8ddf6, tl.int32))
        t91 = tl.where(t87, t89, t90)
        t92 = t86 & 31
        t93 = tl.where(t88, tl.full((), -0x3361de38, tl.int32), tl.full((), -0x17056592, tl.int32))
        t94 = tl.where(t87, t93, t89)
        t95 = 31 - t92
        t96 = (t91 << t92) | (((t94 >> 1) & 0x7fffffff) >> t95)
        t97 = t85 * t96
        t98 = t85 >> 16
        t99 = tl.where(t88, tl.full((), 0x20ff28b1, tl.int32), tl.full((), -0x1f924eb6, tl.int32))
        t100 = ((tl.where(t87, t99, t93) >> 1) & 0x7fffffff) >> t95
        t101 = (t94 << t92) | t100
        t102 = (t101 >> 16) & 65535
        t103 = t101 & 65535
        t104 = t85 & 65535
        t105 = (t98 * t103) + (((t104 * t103) >> 16) & 65535)
        t106 = (((t104 * t102) + (t105 & 65535)) >> 16) & 65535
        t107 = t97 + (((t98 * t102) + (t105 >> 16)) + t106)
        t108 = tl.where(t88, tl.full((), -0x6b01ec55, tl.int32), tl.full((), 0x517cc1, tl.int32))
        t109 = (tl.where(t87, t90, t108) << t92) | (((t91 >> 1) & 0x7fffffff) >> t95)
        t110 = (t96 >> 16) & 65535
        t111 = t96 & 65535
        t112 = (t98 * t111) + (((t104 * t111) >> 16) & 65535)
        t113 = (((t104 * t110) + (t112 & 65535)) >> 16) & 65535
        t114 = (t85 * t109) + (((t98 * t110) + (t112 >> 16)) + t113)
        t115 = tl.where((t107 ^ -0x80000000) < (t97 ^ -0x80000000), t114 + 1, t114)
        t116 = (t115 << 2) | ((t107 >> 30) & 3)
        t117 = (t116 >> 10).to(tl.float32) * 2.3841858e-07
        t118 = t107 << 2
        t119 = (((t116 & 1023) << 11) | ((t118 >> 21) & 2047)).to(tl.float32)
        t120 = t119 * 1.1368684e-13
        t121 = t117 + t120
        t122 = t121 - t117
        t123 = (t118 & 0x1fffff).to(tl.float32) * 5.421011e-20
        t124 = ((t117 - (t121 - t122)) + (t120 - t122)) + t123
        t125 = t121 + t124
        t126 = t125 * 1.5707964
        t127 = tl.fma(t124 - (t125 - t121), 1.5707964, tl.fma(t125, 1.5707964, negate32(t126)))
        t128 = tl.where(t3, tl.fma(t125, -4.371139e-08, t127), t128)
    t129 = tl.fma(t83, t83, t83 * (t128 + t128))
    t130 = tl.fma(tl.fma(2.4424922e-05, t129, -0.0013887251), t129, 0.041666646)
    t131 = tl.fma(tl.fma(-0.0001950524, t129, 0.00833209), t129, -0.16666654)
    t132 = tl.fma(t83 * t129, t131, tl.fma(t128 * t129, -0.125, t128))
    t133 = tl.where((t36 & 1) != 0, tl.fma(t129, tl.fma(t130, t129, -0.5), 1.0), t83 + t132)
    t134 = as_int32(t133) ^ (((t36 << 30) ^ t0) & -0x80000000)
    return as_float32(t134)


@triton.jit
def sin_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
