# Written by `opforge generate`, format 1. Do not edit.
# mvlgamma(float32) -> float32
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
    t183 = t0 - 0.5
    t184 = as_int64(t183)
    t185 = as_float64(t184 & 0x7fffffffffffffff)
    t186 = (tl.full((), 0.0, tl.float64) < t183) & (t185 < tl.full((), float("inf"), tl.float64))
    t187 = t183 <= tl.full((), -0.65, tl.float64)
    t188 = tl.where(t187, negate64(t183), t183)
    t189 = tl.full((), 8.0, tl.float64) <= t188
    t190 = tl.floor(t188 + 0.65)
    t191 = t190 < tl.full((), 2.0, tl.float64)
    t192 = as_int64(tl.fma(t188, t188, t188)) & 0x7fffffffffffffff
    t193 = tl.where(t190 < tl.full((), 1.0, tl.float64), as_float64(t192), t188)
    t194 = tl.full((), 8.0, tl.float64) < t190
    t195 = tl.full((), 7.0, tl.float64) < t190
    t196 = tl.full((), 6.0, tl.float64) < t190
    t197 = tl.full((), 5.0, tl.float64) < t190
    t198 = tl.full((), 4.0, tl.float64) < t190
    t199 = tl.full((), 3.0, tl.float64) < t190
    t200 = t188 - t190
    t201 = tl.where(tl.full((), 2.0, tl.float64) < t190, t200 + 2.0, 1.0)
    t202 = t200 + 3.0
    t203 = t201 * t202
    t204 = tl.where(t199, t203, t201)
    t205 = t200 + 4.0
    t206 = t204 * t205
    t207 = tl.where(t198, t206, t204)
    t208 = t200 + 5.0
    t209 = t207 * t208
    t210 = tl.where(t197, t209, t207)
    t211 = t200 + 6.0
    t212 = t210 * t211
    t213 = tl.where(t196, t212, t210)
    t214 = t200 + 7.0
    t215 = t213 * t214
    t216 = tl.where(t195, t215, t213)
    t217 = t200 + 8.0
    t218 = t216 * t217
    t219 = tl.where(t194, t218, t216)
    t220 = tl.where(t189 | t191, t193, t219)
    t221 = t220 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t222 = as_int64(tl.where(t221, t220 * 4503599627370496.0, t220))
    t223 = (t222 - 0x3fe6a09e667f3c00) >> 52
    t224 = t223.to(tl.int32).to(tl.float64)
    t225 = tl.where(t221, t224 - 52.0, t224)
    t226 = t225 * 0.6931471805599453
    t227 = as_float64(t222 - (t223 << 52)) - 1.0
    t228 = 2.0 + t227
    t229 = 1.0 / t228
    t230 = t227 * t229
    t231 = t230 + t230
    t232 = t226 + t231
    t233 = t230 * t230
    t234 = t233 * t230
    t235 = tl.fma(tl.full((), 0.13199487831170137, tl.float64), t233, tl.full((), 0.1325648688908874, tl.float64))
    t236 = tl.fma(t235, t233, tl.full((), 0.15386771101628635, tl.float64))
    t237 = tl.fma(t236, t233, tl.full((), 0.18181784078424468, tl.float64))
    t238 = tl.fma(t237, t233, tl.full((), 0.22222222523095886, tl.float64))
    t239 = tl.fma(t238, t233, tl.full((), 0.2857142857008257, tl.float64))
    t240 = tl.fma(t239, t233, tl.full((), 0.4000000000000229, tl.float64))
    t241 = tl.fma(t240, t233, tl.full((), 3.700743415417188e-17, tl.float64))
    t242 = 0.6666666666666666 + t241
    t243 = t234 * t242
    t244 = t232 + t243
    t245 = tl.fma(t225, tl.full((), 0.6931471805599453, tl.float64), negate64(t226))
    t246 = tl.fma(t225, tl.full((), 2.3190468138462996e-17, tl.float64), t245)
    t247 = negate64(t230)
    t248 = tl.fma(t247, t227 - (t228 - 2.0), tl.fma(t247, t228, t227))
    t249 = t248 * t229
    t250 = tl.fma(tl.fma(t230, t230, negate64(t233)), t230, tl.fma(t233, t230, negate64(t234)))
    t251 = tl.fma(tl.fma(3.0 * t233, t249, t250), t242, tl.fma(t234, t242, negate64(t243)))
    t252 = tl.fma(t234, t241 - (t242 - 0.6666666666666666), t251)
    t253 = t246 + tl.fma(t249, tl.full((), 2.0, tl.float64), t252)
    t254 = (t231 - (t232 - t226)) + (t243 - (t244 - t232))
    t255 = t253 + t254
    t256 = t244 + t255
    t257 = t255 - (t256 - t244)
    t258 = 1.0 / t188
    t259 = t258 * t258
    t260 = tl.fma(tl.full((), -0.0016334362070194838, tl.float64), t259, tl.full((), 0.0008364587722004856, tl.float64))
    t261 = tl.fma(t260, t259, tl.full((), -0.0005951896857587587, tl.float64))
    t262 = tl.fma(t261, t259, tl.full((), 0.0007936505764907141, tl.float64))
    t263 = tl.fma(t262, t259, tl.full((), -0.0027777777773586444, tl.float64))
    t264 = tl.fma(t263, t259, tl.full((), 0.0833333333333331, tl.float64))
    t265 = tl.fma(t188, t257, (t258 * t264) + 0.41893853320467267)
    t266 = tl.where(t191, tl.full((), -1.0, tl.float64), tl.full((), 1.0, tl.float64))
    t267 = tl.fma(tl.full((), 3.2945135897529304e-07, tl.float64), t200, tl.full((), 3.63296399947213e-07, tl.float64))
    t268 = tl.fma(t267, t200, tl.full((), 4.2631370324577317e-07, tl.float64))
    t269 = tl.fma(t268, t200, tl.full((), -5.625622338583108e-07, tl.float64))
    t270 = tl.fma(t269, t200, tl.full((), 8.217749986881688e-07, tl.float64))
    t271 = tl.fma(t270, t200, tl.full((), -2.0522258864192454e-06, tl.float64))
    t272 = tl.fma(t271, t200, tl.full((), 4.400541111075701e-06, tl.float64))
    t273 = tl.fma(t272, t200, tl.full((), -9.432084901150789e-06, tl.float64))
    t274 = tl.fma(t273, t200, tl.full((), 2.050498392607145e-05, tl.float64))
    t275 = tl.fma(t274, t200, tl.full((), -4.4927284074562984e-05, tl.float64))
    t276 = tl.fma(t275, t200, tl.full((), 9.945759227286495e-05, tl.float64))
    t277 = tl.fma(t276, t200, tl.full((), -0.0002231546863769385, tl.float64))
    t278 = tl.fma(t277, t200, tl.full((), 0.0005096695250449604, tl.float64))
    t279 = tl.fma(t278, t200, tl.full((), -0.0011927539143002106, tl.float64))
    t280 = tl.fma(t279, t200, tl.full((), 0.0028905103306528083, tl.float64))
    t281 = tl.fma(t280, t200, tl.full((), -0.007385551028628114, tl.float64))
    t282 = tl.fma(t281, t200, tl.full((), 0.02058080842778626, tl.float64))
    t283 = tl.fma(t282, t200, tl.full((), -0.06735230105319841, tl.float64))
    t284 = tl.fma(t283, t200, tl.full((), 0.3224670334241132, tl.float64))
    t285 = tl.fma(t284, t200, tl.full((), 0.42278433509846713, tl.float64))
    t286 = t200 * t285
    t287 = tl.fma(tl.full((), 0.0, tl.float64), t202, tl.fma(t201, t202, negate64(t203)))
    t288 = tl.where(t199, tl.fma(t201, tl.full((), 0.0, tl.float64), t287), 0.0)
    t289 = tl.fma(t288, t205, tl.fma(t204, t205, negate64(t206)))
    t290 = tl.where(t198, tl.fma(t204, tl.full((), 0.0, tl.float64), t289), t288)
    t291 = tl.fma(t290, t208, tl.fma(t207, t208, negate64(t209)))
    t292 = tl.where(t197, tl.fma(t207, tl.full((), 0.0, tl.float64), t291), t290)
    t293 = tl.fma(t292, t211, tl.fma(t210, t211, negate64(t212)))
    t294 = tl.where(t196, tl.fma(t210, tl.full((), 0.0, tl.float64), t293), t292)
    t295 = tl.fma(t294, t214, tl.fma(t213, t214, negate64(t215)))
    t296 = tl.where(t195, tl.fma(t213, tl.full((), 0.0, tl.float64), t295), t294)
    t297 = tl.fma(t296, t217, tl.fma(t216, t217, negate64(t218)))
    t298 = tl.where(t194, tl.fma(t216, tl.full((), 0.0, tl.float64), t297), t296)
    t299 = tl.fma(t200, t285, negate64(t286)) + (t298 / t219)
    t300 = tl.fma(t266, t256, t286) + tl.fma(t266, t257, t299)
    t301 = tl.where(t189, tl.fma(t188 - 0.5, t256 - 1.0, t265), t300)
    t302 = ~t186
    t366 = t301
    if anywhere(t302):
        t303 = (t183 <= tl.full((), 0.0, tl.float64)) & (tl.floor(t183) == t183)
        t304 = t303 | (t185 == tl.full((), float("inf"), tl.float64))
        t305 = tl.fma(tl.floor(t185 * 0.5), tl.full((), -2.0, tl.float64), t185)
        t306 = tl.fma(t305, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t307 = as_int64(t306)
        t308 = tl.fma(t306 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t305)
        t309 = t308 * 3.141592653589793
        t310 = tl.fma(t308, tl.full((), 3.141592653589793, tl.float64), negate64(t309))
        t311 = tl.fma(t308, tl.full((), 1.2246467991473532e-16, tl.float64), t310)
        t312 = tl.fma(t309, t309, t309 * (t311 + t311))
        t313 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t312, tl.full((), 2.087564494368078e-09, tl.float64))
        t314 = tl.fma(t313, t312, tl.full((), -2.755731378778835e-07, tl.float64))
        t315 = tl.fma(t314, t312, tl.full((), 2.480158728757563e-05, tl.float64))
        t316 = tl.fma(t315, t312, tl.full((), -0.001388888888887116, tl.float64))
        t317 = tl.fma(t316, t312, tl.full((), 0.04166666666666658, tl.float64))
        t318 = tl.fma(t317, t312, tl.full((), -0.5, tl.float64))
        t319 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t312, tl.full((), -2.505065581246146e-08, tl.float64))
        t320 = tl.fma(t319, t312, tl.full((), 2.755731305091133e-06, tl.float64))
        t321 = tl.fma(t320, t312, tl.full((), -0.00019841269828002722, tl.float64))
        t322 = tl.fma(t321, t312, tl.full((), 0.008333333333320222, tl.float64))
        t323 = tl.fma(t322, t312, tl.full((), -0.16666666666666624, tl.float64))
        t324 = tl.fma(t311 * t312, tl.full((), -0.125, tl.float64), t311)
        t325 = tl.where((t307 & 1) != tl.full((), 0, tl.int64), tl.fma(t312, t318, tl.full((), 1.0, tl.float64)), t309 + tl.fma(t309 * t312, t323, t324))
        t326 = as_int64(t325) ^ (((t307 << 62) ^ t184) & -0x8000000000000000)
        t327 = as_int64(t183 * as_float64(t326)) & 0x7fffffffffffffff
        t328 = as_float64(t327) * 0.3183098861837907
        t329 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t328
        t330 = t329 & (t328 < tl.full((), float("inf"), tl.float64))
        t331 = t328 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t332 = t328 * 1.152921504606847e+18
        t333 = (as_uint64(t332) + 0x8000000000000) >> 52
        t334 = as_float64(t333 | 0x4330000000000000) - 4503599627371519.0
        t335 = t334 - 60.0
        t336 = as_int64(t332) - ((t333 - 1023) << 52).to(tl.int64)
        t337 = as_float64(t336) - 1.0
        t338 = t337 / (t337 + 2.0)
        t339 = t338 * t338
        t340 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t339, tl.full((), 0.15250190403939842, tl.float64))
        t341 = tl.fma(t340, t339, tl.full((), 0.18186355970313647, tl.float64))
        t342 = tl.fma(t341, t339, tl.full((), 0.22222138504244715, tl.float64))
        t343 = tl.fma(t342, t339, tl.full((), 0.2857142939525225, tl.float64))
        t344 = tl.fma(t343, t339, tl.full((), 0.3999999999616193, tl.float64))
        t345 = tl.fma(t344, t339, tl.full((), 0.6666666666667271, tl.float64))
        t346 = tl.fma(t338, tl.fma(t339, t345, negate64(t337)), t335 * 2.3190468138462996e-17)
        t347 = tl.fma(t335, tl.full((), 0.6931471805599453, tl.float64), t337 + t346)
        t348 = tl.where(t328 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t328)
        t349 = tl.where(t328 == tl.full((), 0.0, tl.float64), float("-inf"), t348)
        t350 = tl.where((tl.full((), 0.0, tl.float64) < t328) & t331, t347, t349)
        t351 = (as_uint64(t328) + 0x8000000000000) >> 52
        t352 = as_float64(t351 | 0x4330000000000000) - 4503599627371519.0
        t353 = as_int64(t328) - ((t351 - 1023) << 52).to(tl.int64)
        t354 = as_float64(t353) - 1.0
        t355 = t354 / (t354 + 2.0)
        t356 = t355 * t355
        t357 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t356, tl.full((), 0.15250190403939842, tl.float64))
        t358 = tl.fma(t357, t356, tl.full((), 0.18186355970313647, tl.float64))
        t359 = tl.fma(t358, t356, tl.full((), 0.22222138504244715, tl.float64))
        t360 = tl.fma(t359, t356, tl.full((), 0.2857142939525225, tl.float64))
        t361 = tl.fma(t360, t356, tl.full((), 0.3999999999616193, tl.float64))
        t362 = tl.fma(t361, t356, tl.full((), 0.6666666666667271, tl.float64))
        t363 = tl.fma(t355, tl.fma(t356, t362, negate64(t354)), t352 * 2.3190468138462996e-17)
        t364 = tl.fma(t352, tl.full((), 0.6931471805599453, tl.float64), t354 + t363)
        t365 = tl.where(t187, negate64(tl.where(~t330, t350, t364)) - t301, t301)
        t366 = tl.where(t302, tl.where(t304, float("inf"), t365), t366)
    t367 = ((t182 + t366) + 0.5723649429247001).to(tl.float32)
    return t367


@triton.jit
def mvlgamma_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
