# Written by `opforge generate`, format 1. Do not edit.
# float_power_backward(float32, float32, float64) -> float32, float32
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
def element(x0, x1, x2):
    t0 = x1.to(tl.float64)
    t1 = t0 == tl.full((), 0.0, tl.float64)
    t2 = x0.to(tl.float64)
    t3 = tl.full((), 0.0, tl.float64) < t2
    t4 = t2 < tl.full((), float("inf"), tl.float64)
    t5 = t3 & t4
    t6 = t0 + -1.0
    t7 = as_int64(t6)
    t8 = as_float64(t7 & 0x7fffffffffffffff)
    t9 = t5 & (t8 < tl.full((), float("inf"), tl.float64))
    t10 = as_int64(t2)
    t11 = as_float64(t10 & 0x7fffffffffffffff)
    t12 = t11 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t13 = as_int64(tl.where(t12, t11 * 4503599627370496.0, t11))
    t14 = (t13 - 0x3fe6a09e667f3c00) >> 52
    t15 = t14.to(tl.int32).to(tl.float64)
    t16 = tl.where(t12, t15 - 52.0, t15)
    t17 = t16 * 0.6931471805599453
    t18 = as_float64(t13 - (t14 << 52)) - 1.0
    t19 = 2.0 + t18
    t20 = 1.0 / t19
    t21 = t18 * t20
    t22 = t21 + t21
    t23 = t17 + t22
    t24 = t21 * t21
    t25 = t24 * t21
    t26 = tl.fma(tl.full((), 0.13199487831170137, tl.float64), t24, tl.full((), 0.1325648688908874, tl.float64))
    t27 = tl.fma(t26, t24, tl.full((), 0.15386771101628635, tl.float64))
    t28 = tl.fma(t27, t24, tl.full((), 0.18181784078424468, tl.float64))
    t29 = tl.fma(t28, t24, tl.full((), 0.22222222523095886, tl.float64))
    t30 = tl.fma(t29, t24, tl.full((), 0.2857142857008257, tl.float64))
    t31 = tl.fma(t30, t24, tl.full((), 0.4000000000000229, tl.float64))
    t32 = tl.fma(t31, t24, tl.full((), 3.700743415417188e-17, tl.float64))
    t33 = 0.6666666666666666 + t32
    t34 = t25 * t33
    t35 = t23 + t34
    t36 = tl.fma(t16, tl.full((), 0.6931471805599453, tl.float64), negate64(t17))
    t37 = tl.fma(t16, tl.full((), 2.3190468138462996e-17, tl.float64), t36)
    t38 = negate64(t21)
    t39 = tl.fma(t38, t18 - (t19 - 2.0), tl.fma(t38, t19, t18))
    t40 = t39 * t20
    t41 = tl.fma(tl.fma(t21, t21, negate64(t24)), t21, tl.fma(t24, t21, negate64(t25)))
    t42 = tl.fma(tl.fma(3.0 * t24, t40, t41), t33, tl.fma(t25, t33, negate64(t34)))
    t43 = tl.fma(t25, t32 - (t33 - 0.6666666666666666), t42)
    t44 = t37 + tl.fma(t40, tl.full((), 2.0, tl.float64), t43)
    t45 = t44 + ((t22 - (t23 - t17)) + (t34 - (t35 - t23)))
    t46 = t35 + t45
    t47 = t46 * t6
    t48 = t47 < tl.full((), -1370.8200000000002, tl.float64)
    t49 = tl.where(t48, -1370.8200000000002, t47)
    t50 = tl.full((), 1370.8200000000002, tl.float64) < t49
    t51 = tl.where(t50, 1370.8200000000002, t49)
    t52 = as_int64(t51 * 1.4426950408889634)
    t53 = as_float64(t52 & 0x7fffffffffffffff)
    t54 = t53 < tl.full((), 4503599627370496.0, tl.float64)
    t55 = (t53 + 4503599627370496.0) - 4503599627370496.0
    t56 = as_int64(tl.where(t54, t55, t53)) | (t52 & -0x8000000000000000)
    t57 = as_float64(t56)
    t58 = tl.fma(t57, tl.full((), -0.6931471805599453, tl.float64), t51)
    t59 = as_float64(as_int64(t47) & 0x7fffffffffffffff) < tl.full((), 1370.8200000000002, tl.float64)
    t60 = t6 - t0
    t61 = (t0 - (t6 - t60)) + (-1.0 - t60)
    t62 = t45 - (t46 - t35)
    t63 = tl.fma(t46, t61, tl.fma(t62, t6, tl.fma(t46, t6, negate64(t47))))
    t64 = tl.fma(t57, tl.full((), -2.3190468138462996e-17, tl.float64), tl.where(t59, t63, 0.0))
    t65 = t58 + t64
    t66 = 1.0 + t65
    t67 = tl.fma(tl.full((), 2.0889461562713884e-09, tl.float64), t65, tl.full((), 2.5105457056131347e-08, tl.float64))
    t68 = tl.fma(t67, t65, tl.full((), 2.755734989653533e-07, tl.float64))
    t69 = tl.fma(t68, t65, tl.full((), 2.755725483214021e-06, tl.float64))
    t70 = tl.fma(t69, t65, tl.full((), 2.480158724487664e-05, tl.float64))
    t71 = tl.fma(t70, t65, tl.full((), 0.00019841269875259333, tl.float64))
    t72 = tl.fma(t71, t65, tl.full((), 0.001388888888891858, tl.float64))
    t73 = tl.fma(t72, t65, tl.full((), 0.008333333333326013, tl.float64))
    t74 = tl.fma(t73, t65, tl.full((), 0.041666666666666616, tl.float64))
    t75 = tl.fma(t74, t65, tl.full((), 0.1666666666666667, tl.float64))
    t76 = tl.fma(t64 - (t65 - t58), t66, t65 - (t66 - 1.0))
    t77 = tl.fma(t65 * t65, tl.fma(t75, t65, tl.full((), 0.5, tl.float64)), t76)
    t78 = tl.floor(t57 * 0.5)
    t79 = as_float64(as_int64(t78 + 4503599627371519.0) << 52)
    t80 = as_int64((t57 - t78) + 4503599627371519.0) << 52
    t81 = ((t66 + t77) * t79) * as_float64(t80)
    t82 = ~t9
    t111 = t81
    if anywhere(t82):
        t83 = t2 == tl.full((), 1.0, tl.float64)
        t84 = t2 != t2
        t85 = t2 < tl.full((), 0.0, tl.float64)
        t86 = t85 & (tl.full((), float("-inf"), tl.float64) < t2)
        t87 = as_int64(tl.floor(t8)) | (t7 & -0x8000000000000000)
        t88 = as_int64(t61)
        t89 = as_int64(tl.floor(as_float64(t88 & 0x7fffffffffffffff)))
        t90 = as_float64(t89 | (t88 & -0x8000000000000000)) == t61
        t91 = t8 == tl.full((), float("inf"), tl.float64)
        t92 = (as_float64(t87) == t6) & (t90 | t91)
        t93 = t6 * 0.5
        t94 = as_int64(t93)
        t95 = as_int64(tl.floor(as_float64(t94 & 0x7fffffffffffffff)))
        t96 = as_float64(t95 | (t94 & -0x8000000000000000)) != t93
        t97 = t61 * 0.5
        t98 = as_int64(t97)
        t99 = as_int64(tl.floor(as_float64(t98 & 0x7fffffffffffffff)))
        t100 = as_float64(t99 | (t98 & -0x8000000000000000)) != t97
        t101 = t11 == tl.full((), 1.0, tl.float64)
        t102 = (t11 == tl.full((), 0.0, tl.float64)) | (t11 == tl.full((), float("inf"), tl.float64))
        t103 = tl.full((), 1.0, tl.float64) < t11
        t104 = tl.where(t103 ^ (t6 < tl.full((), 0.0, tl.float64)), tl.full((), float("inf"), tl.float64), tl.full((), 0.0, tl.float64))
        t105 = tl.where(t101, 1.0, tl.where(t102 | t91, t104, t81))
        t106 = t10 & -0x8000000000000000
        t107 = as_float64((as_int64(t105) & 0x7fffffffffffffff) | t106)
        t108 = tl.where(t92 & (t96 ^ (t100 & (~t91))), t107, t105)
        t109 = tl.where((t84 | (t6 != t6)) | (t86 & (~t92)), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t108)
        t110 = tl.where((t6 == tl.full((), 0.0, tl.float64)) | t83, 1.0, t109)
        t111 = tl.where(t82, t110, t111)
    t112 = as_float64(as_int64(t111) & 0x7fffffffffffffff)
    t113 = (t112 == tl.full((), float("inf"), tl.float64)) & (t2 != tl.full((), 0.0, tl.float64))
    t114 = t113 & (t11 < tl.full((), float("inf"), tl.float64))
    t170 = t0 * t111
    if anywhere(t114):
        t115 = as_int64(t0)
        t116 = as_float64(t115 & 0x7fffffffffffffff)
        t117 = t5 & (t116 < tl.full((), float("inf"), tl.float64))
        t118 = t2 == tl.full((), 1.0, tl.float64)
        t119 = t2 != t2
        t120 = t2 < tl.full((), 0.0, tl.float64)
        t121 = t120 & (tl.full((), float("-inf"), tl.float64) < t2)
        t122 = as_int64(tl.floor(t116)) | (t115 & -0x8000000000000000)
        t123 = as_float64(t122) == t0
        t124 = t0 * 0.5
        t125 = as_int64(t124)
        t126 = as_int64(tl.floor(as_float64(t125 & 0x7fffffffffffffff)))
        t127 = as_float64(t126 | (t125 & -0x8000000000000000)) != t124
        t128 = t11 == tl.full((), 1.0, tl.float64)
        t129 = (t11 == tl.full((), 0.0, tl.float64)) | (t11 == tl.full((), float("inf"), tl.float64))
        t130 = t129 | (t116 == tl.full((), float("inf"), tl.float64))
        t131 = tl.full((), 1.0, tl.float64) < t11
        t132 = tl.where(t131 ^ (t0 < tl.full((), 0.0, tl.float64)), tl.full((), float("inf"), tl.float64), tl.full((), 0.0, tl.float64))
        t133 = t46 * t0
        t134 = t133 < tl.full((), -1370.8200000000002, tl.float64)
        t135 = tl.where(t134, -1370.8200000000002, t133)
        t136 = tl.full((), 1370.8200000000002, tl.float64) < t135
        t137 = tl.where(t136, 1370.8200000000002, t135)
        t138 = as_int64(t137 * 1.4426950408889634)
        t139 = as_float64(t138 & 0x7fffffffffffffff)
        t140 = t139 < tl.full((), 4503599627370496.0, tl.float64)
        t141 = (t139 + 4503599627370496.0) - 4503599627370496.0
        t142 = as_int64(tl.where(t140, t141, t139)) | (t138 & -0x8000000000000000)
        t143 = as_float64(t142)
        t144 = tl.fma(t143, tl.full((), -0.6931471805599453, tl.float64), t137)
        t145 = as_float64(as_int64(t133) & 0x7fffffffffffffff) < tl.full((), 1370.8200000000002, tl.float64)
        t146 = tl.where(t145, tl.fma(t62, t0, tl.fma(t46, t0, negate64(t133))), 0.0)
        t147 = tl.fma(t143, tl.full((), -2.3190468138462996e-17, tl.float64), t146)
        t148 = t144 + t147
        t149 = 1.0 + t148
        t150 = tl.fma(tl.full((), 2.0889461562713884e-09, tl.float64), t148, tl.full((), 2.5105457056131347e-08, tl.float64))
        t151 = tl.fma(t150, t148, tl.full((), 2.755734989653533e-07, tl.float64))
        t152 = tl.fma(t151, t148, tl.full((), 2.755725483214021e-06, tl.float64))
        t153 = tl.fma(t152, t148, tl.full((), 2.480158724487664e-05, tl.float64))
        t154 = tl.fma(t153, t148, tl.full((), 0.00019841269875259333, tl.float64))
        t155 = tl.fma(t154, t148, tl.full((), 0.001388888888891858, tl.float64))
        t156 = tl.fma(t155, t148, tl.full((), 0.008333333333326013, tl.float64))
        t157 = tl.fma(t156, t148, tl.full((), 0.041666666666666616, tl.float64))
        t158 = tl.fma(t157, t148, tl.full((), 0.1666666666666667, tl.float64))
        t159 = tl.fma(t147 - (t148 - t144), t149, t148 - (t149 - 1.0))
        t160 = tl.fma(t148 * t148, tl.fma(t158, t148, tl.full((), 0.5, tl.float64)), t159)
        t161 = tl.floor(t143 * 0.5)
        t162 = as_float64(as_int64(t161 + 4503599627371519.0) << 52)
        t163 = as_int64((t143 - t161) + 4503599627371519.0) << 52
        t164 = ((t149 + t160) * t162) * as_float64(t163)
        t165 = tl.where(t128, 1.0, tl.where(t130, t132, t164))
        t166 = t10 & -0x8000000000000000
        t167 = as_float64((as_int64(t165) & 0x7fffffffffffffff) | t166)
        t168 = tl.where((t119 | (t0 != t0)) | (t121 & (~t123)), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), tl.where(t123 & t127, t167, t165))
        t169 = tl.where(~t117, tl.where(t1 | t118, 1.0, t168), t164)
        t170 = tl.where(t114, (t0 * t169) / t2, t170)
    t171 = tl.where(t112 < tl.full((), float("inf"), tl.float64), t170, 0.0)
    t172 = t2 == tl.full((), 0.0, tl.float64)
    t173 = as_int64(t0)
    t174 = as_float64(t173 & 0x7fffffffffffffff)
    t175 = t5 & (t174 < tl.full((), float("inf"), tl.float64))
    t176 = t46 * t0
    t177 = t176 < tl.full((), -1370.8200000000002, tl.float64)
    t178 = tl.where(t177, -1370.8200000000002, t176)
    t179 = tl.full((), 1370.8200000000002, tl.float64) < t178
    t180 = tl.where(t179, 1370.8200000000002, t178)
    t181 = as_int64(t180 * 1.4426950408889634)
    t182 = as_float64(t181 & 0x7fffffffffffffff)
    t183 = t182 < tl.full((), 4503599627370496.0, tl.float64)
    t184 = (t182 + 4503599627370496.0) - 4503599627370496.0
    t185 = as_int64(tl.where(t183, t184, t182)) | (t181 & -0x8000000000000000)
    t186 = as_float64(t185)
    t187 = tl.fma(t186, tl.full((), -0.6931471805599453, tl.float64), t180)
    t188 = as_float64(as_int64(t176) & 0x7fffffffffffffff) < tl.full((), 1370.8200000000002, tl.float64)
    t189 = tl.where(t188, tl.fma(t62, t0, tl.fma(t46, t0, negate64(t176))), 0.0)
    t190 = tl.fma(t186, tl.full((), -2.3190468138462996e-17, tl.float64), t189)
    t191 = t187 + t190
    t192 = 1.0 + t191
    t193 = tl.fma(tl.full((), 2.0889461562713884e-09, tl.float64), t191, tl.full((), 2.5105457056131347e-08, tl.float64))
    t194 = tl.fma(t193, t191, tl.full((), 2.755734989653533e-07, tl.float64))
    t195 = tl.fma(t194, t191, tl.full((), 2.755725483214021e-06, tl.float64))
    t196 = tl.fma(t195, t191, tl.full((), 2.480158724487664e-05, tl.float64))
    t197 = tl.fma(t196, t191, tl.full((), 0.00019841269875259333, tl.float64))
    t198 = tl.fma(t197, t191, tl.full((), 0.001388888888891858, tl.float64))
    t199 = tl.fma(t198, t191, tl.full((), 0.008333333333326013, tl.float64))
    t200 = tl.fma(t199, t191, tl.full((), 0.041666666666666616, tl.float64))
    t201 = tl.fma(t200, t191, tl.full((), 0.1666666666666667, tl.float64))
    t202 = tl.fma(t190 - (t191 - t187), t192, t191 - (t192 - 1.0))
    t203 = tl.fma(t191 * t191, tl.fma(t201, t191, tl.full((), 0.5, tl.float64)), t202)
    t204 = tl.floor(t186 * 0.5)
    t205 = as_float64(as_int64(t204 + 4503599627371519.0) << 52)
    t206 = as_int64((t186 - t204) + 4503599627371519.0) << 52
    t207 = ((t192 + t203) * t205) * as_float64(t206)
    t208 = ~t175
    t228 = t207
    if anywhere(t208):
        t209 = t2 == tl.full((), 1.0, tl.float64)
        t210 = t2 != t2
        t211 = t2 < tl.full((), 0.0, tl.float64)
        t212 = t211 & (tl.full((), float("-inf"), tl.float64) < t2)
        t213 = as_int64(tl.floor(t174)) | (t173 & -0x8000000000000000)
        t214 = as_float64(t213) == t0
        t215 = t0 * 0.5
        t216 = as_int64(t215)
        t217 = as_int64(tl.floor(as_float64(t216 & 0x7fffffffffffffff)))
        t218 = as_float64(t217 | (t216 & -0x8000000000000000)) != t215
        t219 = t11 == tl.full((), 1.0, tl.float64)
        t220 = (t11 == tl.full((), 0.0, tl.float64)) | (t11 == tl.full((), float("inf"), tl.float64))
        t221 = t220 | (t174 == tl.full((), float("inf"), tl.float64))
        t222 = tl.full((), 1.0, tl.float64) < t11
        t223 = tl.where(t222 ^ (t0 < tl.full((), 0.0, tl.float64)), tl.full((), float("inf"), tl.float64), tl.full((), 0.0, tl.float64))
        t224 = tl.where(t219, 1.0, tl.where(t221, t223, t207))
        t225 = t10 & -0x8000000000000000
        t226 = as_float64((as_int64(t224) & 0x7fffffffffffffff) | t225)
        t227 = tl.where((t210 | (t0 != t0)) | (t212 & (~t214)), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), tl.where(t214 & t218, t226, t224))
        t228 = tl.where(t208, tl.where(t1 | t209, 1.0, t227), t228)
    t229 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t2
    t230 = (as_uint64(t2) + 0x8000000000000) >> 52
    t231 = as_float64(t230 | 0x4330000000000000) - 4503599627371519.0
    t232 = as_float64(t10 - ((t230 - 1023) << 52).to(tl.int64))
    t233 = t232 - 1.0
    t234 = t233 / (t233 + 2.0)
    t235 = t234 * t234
    t236 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t235, tl.full((), 0.15250190403939842, tl.float64))
    t237 = tl.fma(t236, t235, tl.full((), 0.18186355970313647, tl.float64))
    t238 = tl.fma(t237, t235, tl.full((), 0.22222138504244715, tl.float64))
    t239 = tl.fma(t238, t235, tl.full((), 0.2857142939525225, tl.float64))
    t240 = tl.fma(t239, t235, tl.full((), 0.3999999999616193, tl.float64))
    t241 = tl.fma(t240, t235, tl.full((), 0.6666666666667271, tl.float64))
    t242 = tl.fma(t234, tl.fma(t235, t241, negate64(t233)), t231 * 2.3190468138462996e-17)
    t243 = tl.fma(t231, tl.full((), 0.6931471805599453, tl.float64), t233 + t242)
    t244 = ~(t229 & t4)
    t265 = t243
    if anywhere(t244):
        t245 = t2 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t246 = t2 * 1.152921504606847e+18
        t247 = (as_uint64(t246) + 0x8000000000000) >> 52
        t248 = as_float64(t247 | 0x4330000000000000) - 4503599627371519.0
        t249 = t248 - 60.0
        t250 = as_int64(t246) - ((t247 - 1023) << 52).to(tl.int64)
        t251 = as_float64(t250) - 1.0
        t252 = t251 / (t251 + 2.0)
        t253 = t252 * t252
        t254 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t253, tl.full((), 0.15250190403939842, tl.float64))
        t255 = tl.fma(t254, t253, tl.full((), 0.18186355970313647, tl.float64))
        t256 = tl.fma(t255, t253, tl.full((), 0.22222138504244715, tl.float64))
        t257 = tl.fma(t256, t253, tl.full((), 0.2857142939525225, tl.float64))
        t258 = tl.fma(t257, t253, tl.full((), 0.3999999999616193, tl.float64))
        t259 = tl.fma(t258, t253, tl.full((), 0.6666666666667271, tl.float64))
        t260 = tl.fma(t252, tl.fma(t253, t259, negate64(t251)), t249 * 2.3190468138462996e-17)
        t261 = tl.fma(t249, tl.full((), 0.6931471805599453, tl.float64), t251 + t260)
        t262 = t2 < tl.full((), 0.0, tl.float64)
        t263 = tl.where(t262, as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t2)
        t264 = tl.where(t3 & t245, t261, tl.where(t172, float("-inf"), t263))
        t265 = tl.where(t244, t264, t265)
    t266 = tl.where(t172 & (tl.full((), 0.0, tl.float64) <= t0), 0.0, t228 * t265)
    return (x2 * tl.where(t1, t171, t170)).to(tl.float32), (x2 * t266).to(tl.float32)


@triton.jit
def float_power_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
