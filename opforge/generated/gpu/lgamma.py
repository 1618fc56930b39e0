# Written by `opforge generate`, format 1. Do not edit.
# lgamma(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_int64(x):
    return x.to(tl.int64, bitcast=True)


@triton.jit
def as_uint64(x):
    return x.to(tl.uint64, bitcast=True)


@triton.jit
def negate64(x):
    return (x.to(tl.int64, bitcast=True) ^ (-1 << 63)).to(tl.float64, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0):
    t0 = x0.to(tl.float64)
    t1 = as_int64(t0)
    t2 = as_float64(t1 & 0x7fffffffffffffff)
    t3 = (tl.full((), 0.0, tl.float64) < t0) & (t2 < tl.full((), float("inf"), tl.float64))
    t4 = t0 <= tl.full((), -0.65, tl.float64)
    t5 = tl.where(t4, negate64(t0), t0)
    t6 = tl.full((), 8.0, tl.float64) <= t5
    t7 = tl.floor(t5 + 0.65)
    t8 = t7 < tl.full((), 2.0, tl.float64)
    t9 = as_int64(tl.fma(t5, t5, t5)) & 0x7fffffffffffffff
    t10 = tl.where(t7 < tl.full((), 1.0, tl.float64), as_float64(t9), t5)
    t11 = tl.full((), 8.0, tl.float64) < t7
    t12 = tl.full((), 7.0, tl.float64) < t7
    t13 = tl.full((), 6.0, tl.float64) < t7
    t14 = tl.full((), 5.0, tl.float64) < t7
    t15 = tl.full((), 4.0, tl.float64) < t7
    t16 = tl.full((), 3.0, tl.float64) < t7
    t17 = t5 - t7
    t18 = tl.where(tl.full((), 2.0, tl.float64) < t7, t17 + 2.0, 1.0)
    t19 = t17 + 3.0
    t20 = t18 * t19
    t21 = tl.where(t16, t20, t18)
    t22 = t17 + 4.0
    t23 = t21 * t22
    t24 = tl.where(t15, t23, t21)
    t25 = t17 + 5.0
    t26 = t24 * t25
    t27 = tl.where(t14, t26, t24)
    t28 = t17 + 6.0
    t29 = t27 * t28
    t30 = tl.where(t13, t29, t27)
    t31 = t17 + 7.0
    t32 = t30 * t31
    t33 = tl.where(t12, t32, t30)
    t34 = t17 + 8.0
    t35 = t33 * t34
    t36 = tl.where(t11, t35, t33)
    t37 = tl.where(t6 | t8, t10, t36)
    t38 = t37 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t39 = as_int64(tl.where(t38, t37 * 4503599627370496.0, t37))
    t40 = (t39 - 0x3fe6a09e667f3c00) >> 52
    t41 = t40.to(tl.int32).to(tl.float64)
    t42 = tl.where(t38, t41 - 52.0, t41)
    t43 = t42 * 0.6931471805599453
    t44 = as_float64(t39 - (t40 << 52)) - 1.0
    t45 = 2.0 + t44
    t46 = 1.0 / t45
    t47 = t44 * t46
    t48 = t47 + t47
    t49 = t43 + t48
    t50 = t47 * t47
    t51 = t50 * t47
    t52 = tl.fma(tl.full((), 0.13199487831170137, tl.float64), t50, tl.full((), 0.1325648688908874, tl.float64))
    t53 = tl.fma(t52, t50, tl.full((), 0.15386771101628635, tl.float64))
    t54 = tl.fma(t53, t50, tl.full((), 0.18181784078424468, tl.float64))
    t55 = tl.fma(t54, t50, tl.full((), 0.22222222523095886, tl.float64))
    t56 = tl.fma(t55, t50, tl.full((), 0.2857142857008257, tl.float64))
    t57 = tl.fma(t56, t50, tl.full((), 0.4000000000000229, tl.float64))
    t58 = tl.fma(t57, t50, tl.full((), 3.700743415417188e-17, tl.float64))
    t59 = 0.6666666666666666 + t58
    t60 = t51 * t59
    t61 = t49 + t60
    t62 = tl.fma(t42, tl.full((), 0.6931471805599453, tl.float64), negate64(t43))
    t63 = tl.fma(t42, tl.full((), 2.3190468138462996e-17, tl.float64), t62)
    t64 = negate64(t47)
    t65 = tl.fma(t64, t44 - (t45 - 2.0), tl.fma(t64, t45, t44))
    t66 = t65 * t46
    t67 = tl.fma(tl.fma(t47, t47, negate64(t50)), t47, tl.fma(t50, t47, negate64(t51)))
    t68 = tl.fma(tl.fma(3.0 * t50, t66, t67), t59, tl.fma(t51, t59, negate64(t60)))
    t69 = tl.fma(t51, t58 - (t59 - 0.6666666666666666), t68)
    t70 = t63 + tl.fma(t66, tl.full((), 2.0, tl.float64), t69)
    t71 = t70 + ((t48 - (t49 - t43)) + (t60 - (t61 - t49)))
    t72 = t61 + t71
    t73 = t71 - (t72 - t61)
    t74 = 1.0 / t5
    t75 = t74 * t74
    t76 = tl.fma(tl.full((), -0.0016334362070194838, tl.float64), t75, tl.full((), 0.0008364587722004856, tl.float64))
    t77 = tl.fma(t76, t75, tl.full((), -0.0005951896857587587, tl.float64))
    t78 = tl.fma(t77, t75, tl.full((), 0.0007936505764907141, tl.float64))
    t79 = tl.fma(t78, t75, tl.full((), -0.0027777777773586444, tl.float64))
    t80 = tl.fma(t79, t75, tl.full((), 0.0833333333333331, tl.float64))
    t81 = tl.fma(t5, t73, (t74 * t80) + 0.41893853320467267)
    t82 = tl.where(t8, tl.full((), -1.0, tl.float64), tl.full((), 1.0, tl.float64))
    t83 = tl.fma(tl.full((), 3.2945135897529304e-07, tl.float64), t17, tl.full((), 3.63296399947213e-07, tl.float64))
    t84 = tl.fma(t83, t17, tl.full((), 4.2631370324577317e-07, tl.float64))
    t85 = tl.fma(t84, t17, tl.full((), -5.625622338583108e-07, tl.float64))
    t86 = tl.fma(t85, t17, tl.full((), 8.217749986881688e-07, tl.float64))
    t87 = tl.fma(t86, t17, tl.full((), -2.0522258864192454e-06, tl.float64))
    t88 = tl.fma(t87, t17, tl.full((), 4.400541111075701e-06, tl.float64))
    t89 = tl.fma(t88, t17, tl.full((), -9.432084901150789e-06, tl.float64))
    t90 = tl.fma(t89, t17, tl.full((), 2.050498392607145e-05, tl.float64))
    t91 = tl.fma(t90, t17, tl.full((), -4.4927284074562984e-05, tl.float64))
    t92 = tl.fma(t91, t17, tl.full((), 9.945759227286495e-05, tl.float64))
    t93 = tl.fma(t92, t17, tl.full((), -0.0002231546863769385, tl.float64))
    t94 = tl.fma(t93, t17, tl.full((), 0.0005096695250449604, tl.float64))
    t95 = tl.fma(t94, t17, tl.full((), -0.0011927539143002106, tl.float64))
    t96 = tl.fma(t95, t17, tl.full((), 0.0028905103306528083, tl.float64))
    t97 = tl.fma(t96, t17, tl.full((), -0.007385551028628114, tl.float64))
    t98 = tl.fma(t97, t17, tl.full((), 0.02058080842778626, tl.float64))
    t99 = tl.fma(t98, t17, tl.full((), -0.06735230105319841, tl.float64))
    t100 = tl.fma(t99, t17, tl.full((), 0.3224670334241132, tl.float64))
    t101 = tl.fma(t100, t17, tl.full((), 0.42278433509846713, tl.float64))
    t102 = t17 * t101
    t103 = tl.fma(tl.full((), 0.0, tl.float64), t19, tl.fma(t18, t19, negate64(t20)))
    t104 = tl.where(t16, tl.fma(t18, tl.full((), 0.0, tl.float64), t103), 0.0)
    t105 = tl.fma(t104, t22, tl.fma(t21, t22, negate64(t23)))
    t106 = tl.where(t15, tl.fma(t21, tl.full((), 0.0, tl.float64), t105), t104)
    t107 = tl.fma(t106, t25, tl.fma(t24, t25, negate64(t26)))
    t108 = tl.where(t14, tl.fma(t24, tl.full((), 0.0, tl.float64), t107), t106)
    t109 = tl.fma(t108, t28, tl.fma(t27, t28, negate64(t29)))
    t110 = tl.where(t13, tl.fma(t27, tl.full((), 0.0, tl.float64), t109), t108)
    t111 = tl.fma(t110, t31, tl.fma(t30, t31, negate64(t32)))
    t112 = tl.where(t12, tl.fma(t30, tl.full((), 0.0, tl.float64), t111), t110)
    t113 = tl.fma(t112, t34, tl.fma(t33, t34, negate64(t35)))
    t114 = tl.where(t11, tl.fma(t33, tl.full((), 0.0, tl.float64), t113), t112)
    t115 = tl.fma(t17, t101, negate64(t102)) + (t114 / t36)
    t116 = tl.fma(t82, t72, t102) + tl.fma(t82, t73, t115)
    t117 = tl.where(t6, tl.fma(t5 - 0.5, t72 - 1.0, t81), t116)
    t118 = ~t3
    t182 = t117
    if anywhere(t118):
        t119 = (t0 <= tl.full((), 0.0, tl.float64)) & (tl.floor(t0) == t0)
        t120 = t119 | (t2 == tl.full((), float("inf"), tl.float64))
        t121 = tl.fma(tl.floor(t2 * 0.5), tl.full((), -2.0, tl.float64), t2)
        t122 = tl.fma(t121, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t123 = as_int64(t122)
        t124 = tl.fma(t122 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t121)
        t125 = t124 * 3.141592653589793
        t126 = tl.fma(t124, tl.full((), 3.141592653589793, tl.float64), negate64(t125))
        t127 = tl.fma(t124, tl.full((), 1.2246467991473532e-16, tl.float64), t126)
        t128 = tl.fma(t125, t125, t125 * (t127 + t127))
        t129 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t128, tl.full((), 2.087564494368078e-09, tl.float64))
        t130 = tl.fma(t129, t128, tl.full((), -2.755731378778835e-07, tl.float64))
        t131 = tl.fma(t130, t128, tl.full((), 2.480158728757563e-05, tl.float64))
        t132 = tl.fma(t131, t128, tl.full((), -0.001388888888887116, tl.float64))
        t133 = tl.fma(t132, t128, tl.full((), 0.04166666666666658, tl.float64))
        t134 = tl.fma(t133, t128, tl.full((), -0.5, tl.float64))
        t135 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t128, tl.full((), -2.505065581246146e-08, tl.float64))
        t136 = tl.fma(t135, t128, tl.full((), 2.755731305091133e-06, tl.float64))
        t137 = tl.fma(t136, t128, tl.full((), -0.00019841269828002722, tl.float64))
        t138 = tl.fma(t137, t128, tl.full((), 0.008333333333320222, tl.float64))
        t139 = tl.fma(t138, t128, tl.full((), -0.16666666666666624, tl.float64))
        t140 = tl.fma(t127 * t128, tl.full((), -0.125, tl.float64), t127)
        t141 = tl.where((t123 & 1) != tl.full((), 0, tl.int64), tl.fma(t128, t134, tl.full((), 1.0, tl.float64)), t125 + tl.fma(t125 * t128, t139, t140))
        t142 = as_int64(t141) ^ (((t123 << 62) ^ t1) & -0x8000000000000000)
        t143 = as_int64(t0 * as_float64(t142)) & 0x7fffffffffffffff
        t144 = as_float64(t143) * 0.3183098861837907
        t145 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t144
        t146 = t145 & (t144 < tl.full((), float("inf"), tl.float64))
        t147 = t144 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t148 = t144 * 1.152921504606847e+18
        t149 = (as_uint64(t148) + 0x8000000000000) >> 52
        t150 = as_float64(t149 | 0x4330000000000000) - 4503599627371519.0
        t151 = t150 - 60.0
        t152 = as_int64(t148) - ((t149 - 1023) << 52).to(tl.int64)
        t153 = as_float64(t152) - 1.0
        t154 = t153 / (t153 + 2.0)
        t155 = t154 * t154
        t156 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t155, tl.full((), 0.15250190403939842, tl.float64))
        t157 = tl.fma(t156, t155, tl.full((), 0.18186355970313647, tl.float64))
        t158 = tl.fma(t157, t155, tl.full((), 0.22222138504244715, tl.float64))
        t159 = tl.fma(t158, t155, tl.full((), 0.2857142939525225, tl.float64))
        t160 = tl.fma(t159, t155, tl.full((), 0.3999999999616193, tl.float64))
        t161 = tl.fma(t160, t155, tl.full((), 0.6666666666667271, tl.float64))
        t162 = tl.fma(t154, tl.fma(t155, t161, negate64(t153)), t151 * 2.3190468138462996e-17)
        t163 = tl.fma(t151, tl.full((), 0.6931471805599453, tl.float64), t153 + t162)
        t164 = tl.where(t144 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t144)
        t165 = tl.where(t144 == tl.full((), 0.0, tl.float64), float("-inf"), t164)
        t166 = tl.where((tl.full((), 0.0, tl.float64) < t144) & t147, t163, t165)
        t167 = (as_uint64(t144) + 0x8000000000000) >> 52
        t168 = as_float64(t167 | 0x4330000000000000) - 4503599627371519.0
        t169 = as_int64(t144) - ((t167 - 1023) << 52).to(tl.int64)
        t170 = as_float64(t169) - 1.0
        t171 = t170 / (t170 + 2.0)
        t172 = t171 * t171
        t173 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t172, tl.full((), 0.15250190403939842, tl.float64))
        t174 = tl.fma(t173, t172, tl.full((), 0.18186355970313647, tl.float64))
        t175 = tl.fma(t174, t172, tl.full((), 0.22222138504244715, tl.float64))
        t176 = tl.fma(t175, t172, tl.full((), 0.2857142939525225, tl.float64))
        t177 = tl.fma(t176, t172, tl.full((), 0.3999999999616193, tl.float64))
        t178 = tl.fma(t177, t172, tl.full((), 0.6666666666667271, tl.float64))
        t179 = tl.fma(t171, tl.fma(t172, t178, negate64(t170)), t168 * 2.3190468138462996e-17)
        t180 = tl.fma(t168, tl.full((), 0.6931471805599453, tl.float64), t170 + t179)
        t181 = tl.where(t4, negate64(tl.where(~t146, t166, t180)) - t117, t117)
        t182 = tl.where(t118, tl.where(t120, float("inf"), t181), t182)
    return t182.to(tl.float32)


@triton.jit
def lgamma_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
