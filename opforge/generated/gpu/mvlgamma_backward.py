# Written by `opforge generate`, format 1. Do not edit.
# mvlgamma_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = x1.to(tl.float64)
    t1 = x0.to(tl.float64)
    t2 = t1 - 0.5
    t3 = t2 < tl.full((), 0.0, tl.float64)
    t4 = tl.where(t3, 1.0 - t2, t2)
    t5 = 1.0 / t4
    t6 = negate64(t5)
    t7 = t5 * t5
    t8 = tl.fma(tl.full((), -0.01727067749248281, tl.float64), t7, tl.full((), 0.0074995306290153935, tl.float64))
    t9 = tl.fma(t8, t7, tl.full((), -0.004165897917215088, tl.float64))
    t10 = tl.fma(t9, t7, tl.full((), 0.003968250006364002, tl.float64))
    t11 = tl.fma(t10, t7, tl.full((), -0.008333333323899518, tl.float64))
    t12 = tl.fma(t11, t7, tl.full((), 0.08333333333332583, tl.float64))
    t13 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t4
    t14 = t13 & (t4 < tl.full((), float("inf"), tl.float64))
    t15 = (as_uint64(t4) + 0x8000000000000) >> 52
    t16 = as_float64(t15 | 0x4330000000000000) - 4503599627371519.0
    t17 = as_int64(t4) - ((t15 - 1023) << 52).to(tl.int64)
    t18 = as_float64(t17) - 1.0
    t19 = t18 / (t18 + 2.0)
    t20 = t19 * t19
    t21 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t20, tl.full((), 0.15250190403939842, tl.float64))
    t22 = tl.fma(t21, t20, tl.full((), 0.18186355970313647, tl.float64))
    t23 = tl.fma(t22, t20, tl.full((), 0.22222138504244715, tl.float64))
    t24 = tl.fma(t23, t20, tl.full((), 0.2857142939525225, tl.float64))
    t25 = tl.fma(t24, t20, tl.full((), 0.3999999999616193, tl.float64))
    t26 = tl.fma(t25, t20, tl.full((), 0.6666666666667271, tl.float64))
    t27 = tl.fma(t19, tl.fma(t20, t26, negate64(t18)), t16 * 2.3190468138462996e-17)
    t28 = tl.fma(t16, tl.full((), 0.6931471805599453, tl.float64), t18 + t27)
    t29 = ~t14
    t50 = t28
    if anywhere(t29):
        t30 = t4 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t31 = t4 * 1.152921504606847e+18
        t32 = (as_uint64(t31) + 0x8000000000000) >> 52
        t33 = as_float64(t32 | 0x4330000000000000) - 4503599627371519.0
        t34 = t33 - 60.0
        t35 = as_int64(t31) - ((t32 - 1023) << 52).to(tl.int64)
        t36 = as_float64(t35) - 1.0
        t37 = t36 / (t36 + 2.0)
        t38 = t37 * t37
        t39 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t38, tl.full((), 0.15250190403939842, tl.float64))
        t40 = tl.fma(t39, t38, tl.full((), 0.18186355970313647, tl.float64))
        t41 = tl.fma(t40, t38, tl.full((), 0.22222138504244715, tl.float64))
        t42 = tl.fma(t41, t38, tl.full((), 0.2857142939525225, tl.float64))
        t43 = tl.fma(t42, t38, tl.full((), 0.3999999999616193, tl.float64))
        t44 = tl.fma(t43, t38, tl.full((), 0.6666666666667271, tl.float64))
        t45 = tl.fma(t37, tl.fma(t38, t44, negate64(t36)), t34 * 2.3190468138462996e-17)
        t46 = tl.fma(t34, tl.full((), 0.6931471805599453, tl.float64), t36 + t45)
        t47 = tl.where(t4 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t4)
        t48 = tl.where(t4 == tl.full((), 0.0, tl.float64), float("-inf"), t47)
        t49 = tl.where((tl.full((), 0.0, tl.float64) < t4) & t30, t46, t48)
        t50 = tl.where(t29, t49, t50)
    t51 = tl.fma(t6, tl.fma(t5, t12, tl.full((), 0.5, tl.float64)), t50)
    t52 = tl.floor(t4)
    t53 = t4 - t52
    t54 = (t53 - 0.46163214496836236) - -1.5522348162858677e-17
    t55 = t53 - 0.5
    t56 = tl.fma(tl.full((), 0.00012117401885317255, tl.float64), t55, tl.full((), -0.00017833272270159376, tl.float64))
    t57 = tl.fma(t56, t55, tl.full((), 9.329417180104283e-05, tl.float64))
    t58 = tl.fma(t57, t55, tl.full((), -0.00014465712319047423, tl.float64))
    t59 = tl.fma(t58, t55, tl.full((), 0.00032588127549081644, tl.float64))
    t60 = tl.fma(t59, t55, tl.full((), -0.0004860342892284983, tl.float64))
    t61 = tl.fma(t60, t55, tl.full((), 0.0006902819742404243, tl.float64))
    t62 = tl.fma(t61, t55, tl.full((), -0.0010364321021703628, tl.float64))
    t63 = tl.fma(t62, t55, tl.full((), 0.001563503432838609, tl.float64))
    t64 = tl.fma(t63, t55, tl.full((), -0.002345499824138933, tl.float64))
    t65 = tl.fma(t64, t55, tl.full((), 0.0035180887001809314, tl.float64))
    t66 = tl.fma(t65, t55, tl.full((), -0.0052799366369050945, tl.float64))
    t67 = tl.fma(t66, t55, tl.full((), 0.00792702332795765, tl.float64))
    t68 = tl.fma(t67, t55, tl.full((), -0.0119082201531218, tl.float64))
    t69 = tl.fma(t68, t55, tl.full((), 0.017907248235536185, tl.float64))
    t70 = tl.fma(t69, t55, tl.full((), -0.026975796657626755, tl.float64))
    t71 = tl.fma(t70, t55, tl.full((), 0.04076083394339294, tl.float64))
    t72 = tl.fma(t71, t55, tl.full((), -0.06192213327554267, tl.float64))
    t73 = tl.fma(t72, t55, tl.full((), 0.09498872445284973, tl.float64))
    t74 = tl.fma(t73, t55, tl.full((), -0.14840492305388028, tl.float64))
    t75 = tl.fma(t74, t55, tl.full((), 0.24054248424078722, tl.float64))
    t76 = tl.fma(t75, t55, tl.full((), -0.4236274212814606, tl.float64))
    t77 = tl.fma(t76, t55, tl.full((), 0.9510558760318328, tl.float64))
    t78 = tl.where(t52 < tl.full((), 1.0, tl.float64), t6, 0.0)
    t79 = tl.where(tl.full((), 6.0, tl.float64) < t52, 1.0 / (t53 + 6.0), 0.0)
    t80 = tl.where(tl.full((), 5.0, tl.float64) < t52, 1.0 / (t53 + 5.0), 0.0)
    t81 = tl.where(tl.full((), 4.0, tl.float64) < t52, 1.0 / (t53 + 4.0), 0.0)
    t82 = tl.where(tl.full((), 3.0, tl.float64) < t52, 1.0 / (t53 + 3.0), 0.0)
    t83 = tl.where(tl.full((), 2.0, tl.float64) < t52, 1.0 / (t53 + 2.0), 0.0)
    t84 = tl.where(tl.full((), 1.0, tl.float64) < t52, 1.0 / (t53 + 1.0), 0.0)
    t85 = (((((t78 + t79) + t80) + t81) + t82) + t83) + t84
    t86 = tl.where(tl.full((), 8.0, tl.float64) <= t4, t51, (t54 * t77) + t85)
    t116 = t86
    if anywhere(t3):
        t87 = as_int64(t2)
        t88 = as_float64(t87 & 0x7fffffffffffffff)
        t89 = tl.fma(tl.floor(t88 * 0.5), tl.full((), -2.0, tl.float64), t88)
        t90 = tl.fma(t89, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t91 = as_int64(t90)
        t92 = (t91 & 1) != tl.full((), 0, tl.int64)
        t93 = tl.fma(t90 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t89)
        t94 = t93 * 3.141592653589793
        t95 = tl.fma(t93, tl.full((), 3.141592653589793, tl.float64), negate64(t94))
        t96 = tl.fma(t93, tl.full((), 1.2246467991473532e-16, tl.float64), t95)
        t97 = tl.fma(t94, t94, t94 * (t96 + t96))
        t98 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t97, tl.full((), 2.087564494368078e-09, tl.float64))
        t99 = tl.fma(t98, t97, tl.full((), -2.755731378778835e-07, tl.float64))
        t100 = tl.fma(t99, t97, tl.full((), 2.480158728757563e-05, tl.float64))
        t101 = tl.fma(t100, t97, tl.full((), -0.001388888888887116, tl.float64))
        t102 = tl.fma(t101, t97, tl.full((), 0.04166666666666658, tl.float64))
        t103 = tl.fma(t97, tl.fma(t102, t97, tl.full((), -0.5, tl.float64)), tl.full((), 1.0, tl.float64))
        t104 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t97, tl.full((), -2.505065581246146e-08, tl.float64))
        t105 = tl.fma(t104, t97, tl.full((), 2.755731305091133e-06, tl.float64))
        t106 = tl.fma(t105, t97, tl.full((), -0.00019841269828002722, tl.float64))
        t107 = tl.fma(t106, t97, tl.full((), 0.008333333333320222, tl.float64))
        t108 = tl.fma(t107, t97, tl.full((), -0.16666666666666624, tl.float64))
        t109 = tl.fma(t96 * t97, tl.full((), -0.125, tl.float64), t96)
        t110 = t94 + tl.fma(t94 * t97, t108, t109)
        t111 = as_int64(tl.where(t92, t103, t110)) ^ (((t91 << 62) ^ t87) & -0x8000000000000000)
        t112 = as_float64(t111)
        t113 = as_int64(tl.where(t92, t110, t103)) ^ (((t91 + 1) << 62) & -0x8000000000000000)
        t114 = tl.fma(as_float64(t113) / t112, tl.full((), -3.141592653589793, tl.float64), t86)
        t115 = tl.where(t112 == tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t114)
        t116 = tl.where(t3, t115, t116)
    t117 = t1 < tl.full((), 0.0, tl.float64)
    t118 = tl.where(t117, 1.0 - t1, t1)
    t119 = 1.0 / t118
    t120 = negate64(t119)
    t121 = t119 * t119
    t122 = tl.fma(tl.full((), -0.01727067749248281, tl.float64), t121, tl.full((), 0.0074995306290153935, tl.float64))
    t123 = tl.fma(t122, t121, tl.full((), -0.004165897917215088, tl.float64))
    t124 = tl.fma(t123, t121, tl.full((), 0.003968250006364002, tl.float64))
    t125 = tl.fma(t124, t121, tl.full((), -0.008333333323899518, tl.float64))
    t126 = tl.fma(t125, t121, tl.full((), 0.08333333333332583, tl.float64))
    t127 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t118
    t128 = t127 & (t118 < tl.full((), float("inf"), tl.float64))
    t129 = (as_uint64(t118) + 0x8000000000000) >> 52
    t130 = as_float64(t129 | 0x4330000000000000) - 4503599627371519.0
    t131 = as_int64(t118) - ((t129 - 1023) << 52).to(tl.int64)
    t132 = as_float64(t131) - 1.0
    t133 = t132 / (t132 + 2.0)
    t134 = t133 * t133
    t135 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t134, tl.full((), 0.15250190403939842, tl.float64))
    t136 = tl.fma(t135, t134, tl.full((), 0.18186355970313647, tl.float64))
    t137 = tl.fma(t136, t134, tl.full((), 0.22222138504244715, tl.float64))
    t138 = tl.fma(t137, t134, tl.full((), 0.2857142939525225, tl.float64))
    t139 = tl.fma(t138, t134, tl.full((), 0.3999999999616193, tl.float64))
    t140 = tl.fma(t139, t134, tl.full((), 0.6666666666667271, tl.float64))
    t141 = tl.fma(t133, tl.fma(t134, t140, negate64(t132)), t130 * 2.3190468138462996e-17)
    t142 = tl.fma(t130, tl.full((), 0.6931471805599453, tl.float64), t132 + t141)
    t143 = ~t128
    t164 = t142
    if anywhere(t143):
        t144 = t118 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t145 = t118 * 1.152921504606847e+18
        t146 = (as_uint64(t145) + 0x8000000000000) >> 52
        t147 = as_float64(t146 | 0x4330000000000000) - 4503599627371519.0
        t148 = t147 - 60.0
        t149 = as_int64(t145) - ((t146 - 1023) << 52).to(tl.int64)
        t150 = as_float64(t149) - 1.0
        t151 = t150 / (t150 + 2.0)
        t152 = t151 * t151
        t153 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t152, tl.full((), 0.15250190403939842, tl.float64))
        t154 = tl.fma(t153, t152, tl.full((), 0.18186355970313647, tl.float64))
        t155 = tl.fma(t154, t152, tl.full((), 0.22222138504244715, tl.float64))
        t156 = tl.fma(t155, t152, tl.full((), 0.2857142939525225, tl.float64))
        t157 = tl.fma(t156, t152, tl.full((), 0.3999999999616193, tl.float64))
        t158 = tl.fma(t157, t152, tl.full((), 0.6666666666667271, tl.float64))
        t159 = tl.fma(t151, tl.fma(t152, t158, negate64(t150)), t148 * 2.3190468138462996e-17)
        t160 = tl.fma(t148, tl.full((), 0.6931471805599453, tl.float64), t150 + t159)
        t161 = tl.where(t118 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t118)
        t162 = tl.where(t118 == tl.full((), 0.0, tl.float64), float("-inf"), t161)
        t163 = tl.where((tl.full((), 0.0, tl.float64) < t118) & t144, t160, t162)
        t164 = tl.where(t143, t163, t164)
    t165 = tl.fma(t120, tl.fma(t119, t126, tl.full((), 0.5, tl.float64)), t164)
    t166 = tl.floor(t118)
    t167 = t118 - t166
    t168 = (t167 - 0.46163214496836236) - -1.5522348162858677e-17
    t169 = t167 - 0.5
    t170 = tl.fma(tl.full((), 0.00012117401885317255, tl.float64), t169, tl.full((), -0.00017833272270159376, tl.float64))
    t171 = tl.fma(t170, t169, tl.full((), 9.329417180104283e-05, tl.float64))
    t172 = tl.fma(t171, t169, tl.full((), -0.00014465712319047423, tl.float64))
    t173 = tl.fma(t172, t169, tl.full((), 0.00032588127549081644, tl.float64))
    t174 = tl.fma(t173, t169, tl.full((), -0.0004860342892284983, tl.float64))
    t175 = tl.fma(t174, t169, tl.full((), 0.0006902819742404243, tl.float64))
    t176 = tl.fma(t175, t169, tl.full((), -0.0010364321021703628, tl.float64))
    t177 = tl.fma(t176, t169, tl.full((), 0.001563503432838609, tl.float64))
    t178 = tl.fma(t177, t169, tl.full((), -0.002345499824138933, tl.float64))
    t179 = tl.fma(t178, t169, tl.full((), 0.0035180887001809314, tl.float64))
    t180 = tl.fma(t179, t169, tl.full((), -0.0052799366369050945, tl.float64))
    t181 = tl.fma(t180, t169, tl.full((), 0.00792702332795765, tl.float64))
    t182 = tl.fma(t181, t169, tl.full((), -0.0119082201531218, tl.float64))
    t183 = tl.fma(t182, t169, tl.full((), 0.017907248235536185, tl.float64))
    t184 = tl.fma(t183, t169, tl.full((), -0.026975796657626755, tl.float64))
    t185 = tl.fma(t184, t169, tl.full((), 0.04076083394339294, tl.float64))
    t186 = tl.fma(t185, t169, tl.full((), -0.06192213327554267, tl.float64))
    t187 = tl.fma(t186, t169, tl.full((), 0.09498872445284973, tl.float64))
    t188 = tl.fma(t187, t169, tl.full((), -0.14840492305388028, tl.float64))
    t189 = tl.fma(t188, t169, tl.full((), 0.24054248424078722, tl.float64))
    t190 = tl.fma(t189, t169, tl.full((), -0.4236274212814606, tl.float64))
    t191 = tl.fma(t190, t169, tl.full((), 0.9510558760318328, tl.float64))
    t192 = tl.where(t166 < tl.full((), 1.0, tl.float64), t120, 0.0)
    t193 = tl.where(tl.full((), 6.0, tl.float64) < t166, 1.0 / (t167 + 6.0), 0.0)
    t194 = tl.where(tl.full((), 5.0, tl.float64) < t166, 1.0 / (t167 + 5.0), 0.0)
    t195 = tl.where(tl.full((), 4.0, tl.float64) < t166, 1.0 / (t167 + 4.0), 0.0)
    t196 = tl.where(tl.full((), 3.0, tl.float64) < t166, 1.0 / (t167 + 3.0), 0.0)
    t197 = tl.where(tl.full((), 2.0, tl.float64) < t166, 1.0 / (t167 + 2.0), 0.0)
    t198 = ((((t192 + t193) + t194) + t195) + t196) + t197
    t199 = tl.where(tl.full((), 1.0, tl.float64) < t166, 1.0 / (t167 + 1.0), 0.0)
    t200 = tl.where(tl.full((), 8.0, tl.float64) <= t118, t165, (t168 * t191) + (t198 + t199))
    t231 = t200
    if anywhere(t117):
        t201 = as_int64(t1)
        t202 = as_float64(t201 & 0x7fffffffffffffff)
        t203 = tl.fma(tl.floor(t202 * 0.5), tl.full((), -2.0, tl.float64), t202)
        t204 = tl.fma(t203, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t205 = as_int64(t204)
        t206 = (t205 & 1) != tl.full((), 0, tl.int64)
        t207 = tl.fma(t204 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t203)
        t208 = t207 * 3.141592653589793
        t209 = tl.fma(t207, tl.full((), 3.141592653589793, tl.float64), negate64(t208))
        t210 = tl.fma(t207, tl.full((), 1.2246467991473532e-16, tl.float64), t209)
        t211 = tl.fma(t208, t208, t208 * (t210 + t210))
        t212 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t211, tl.full((), 2.087564494368078e-09, tl.float64))
        t213 = tl.fma(t212, t211, tl.full((), -2.755731378778835e-07, tl.float64))
        t214 = tl.fma(t213, t211, tl.full((), 2.480158728757563e-05, tl.float64))
        t215 = tl.fma(t214, t211, tl.full((), -0.001388888888887116, tl.float64))
        t216 = tl.fma(t215, t211, tl.full((), 0.04166666666666658, tl.float64))
        t217 = tl.fma(t216, t211, tl.full((), -0.5, tl.float64))
        t218 = tl.fma(t211, t217, tl.full((), 1.0, tl.float64))
        t219 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t211, tl.full((), -2.505065581246146e-08, tl.float64))
        t220 = tl.fma(t219, t211, tl.full((), 2.755731305091133e-06, tl.float64))
        t221 = tl.fma(t220, t211, tl.full((), -0.00019841269828002722, tl.float64))
        t222 = tl.fma(t221, t211, tl.full((), 0.008333333333320222, tl.float64))
        t223 = tl.fma(t222, t211, tl.full((), -0.16666666666666624, tl.float64))
        t224 = tl.fma(t210 * t211, tl.full((), -0.125, tl.float64), t210)
        t225 = t208 + tl.fma(t208 * t211, t223, t224)
        t226 = as_int64(tl.where(t206, t218, t225)) ^ (((t205 << 62) ^ t201) & -0x8000000000000000)
        t227 = as_float64(t226)
        t228 = as_int64(tl.where(t206, t225, t218)) ^ (((t205 + 1) << 62) & -0x8000000000000000)
        t229 = tl.fma(as_float64(t228) / t227, tl.full((), -3.141592653589793, tl.float64), t200)
        t230 = tl.where(t227 == tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t229)
        t231 = tl.where(t117, t230, t231)
    return ((t0 * t116) + (t0 * t231)).to(tl.float32)


@triton.jit
def mvlgamma_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
