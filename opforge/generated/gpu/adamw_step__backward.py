# Written by `opforge generate`, format 1. Do not edit.
# adamw_step__backward(float32, float32, float32, int64 number, float64 number, float64 number, float64 number, float64 number, float64 number, float32, float32, float32) -> float32, float32, float32, float32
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def negate64(x):
    return (x.to(tl.int64, bitcast=True) ^ (-1 << 63)).to(tl.float64, bitcast=True)


@triton.jit
def element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11):
    t0 = x3.to(tl.float64)
    t1 = tl.full((), 2.2250738585072014e-308, tl.float64) <= x5
    t2 = t1 & (x5 < tl.full((), float("inf"), tl.float64))
    t3 = x5 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t4 = x5 * 1.152921504606847e+18
    t5 = (as_uint64(t4) + 0x8000000000000) >> 52
    t6 = as_float64(t5 | 0x4330000000000000) - 4503599627371519.0
    t7 = t6 - 60.0
    t8 = as_int64(t4) - ((t5 - 1023) << 52).to(tl.int64)
    t9 = as_float64(t8) - 1.0
    t10 = t9 / (t9 + 2.0)
    t11 = t10 * t10
    t12 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t11, tl.full((), 0.15250190403939842, tl.float64))
    t13 = tl.fma(t12, t11, tl.full((), 0.18186355970313647, tl.float64))
    t14 = tl.fma(t13, t11, tl.full((), 0.22222138504244715, tl.float64))
    t15 = tl.fma(t14, t11, tl.full((), 0.2857142939525225, tl.float64))
    t16 = tl.fma(t15, t11, tl.full((), 0.3999999999616193, tl.float64))
    t17 = tl.fma(t16, t11, tl.full((), 0.6666666666667271, tl.float64))
    t18 = tl.fma(t10, tl.fma(t11, t17, negate64(t9)), t7 * 2.3190468138462996e-17)
    t19 = tl.fma(t7, tl.full((), 0.6931471805599453, tl.float64), t9 + t18)
    t20 = tl.where(x5 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), x5)
    t21 = tl.where(x5 == tl.full((), 0.0, tl.float64), float("-inf"), t20)
    t22 = tl.where((tl.full((), 0.0, tl.float64) < x5) & t3, t19, t21)
    t23 = (as_uint64(x5) + 0x8000000000000) >> 52
    t24 = as_float64(t23 | 0x4330000000000000) - 4503599627371519.0
    t25 = as_int64(x5) - ((t23 - 1023) << 52).to(tl.int64)
    t26 = as_float64(t25) - 1.0
    t27 = t26 / (t26 + 2.0)
    t28 = t27 * t27
    t29 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t28, tl.full((), 0.15250190403939842, tl.float64))
    t30 = tl.fma(t29, t28, tl.full((), 0.18186355970313647, tl.float64))
    t31 = tl.fma(t30, t28, tl.full((), 0.22222138504244715, tl.float64))
    t32 = tl.fma(t31, t28, tl.full((), 0.2857142939525225, tl.float64))
    t33 = tl.fma(t32, t28, tl.full((), 0.3999999999616193, tl.float64))
    t34 = tl.fma(t33, t28, tl.full((), 0.6666666666667271, tl.float64))
    t35 = tl.fma(t27, tl.fma(t28, t34, negate64(t26)), t24 * 2.3190468138462996e-17)
    t36 = tl.fma(t24, tl.full((), 0.6931471805599453, tl.float64), t26 + t35)
    t37 = t0 * tl.where(~t2, t22, t36)
    t38 = tl.where(t37 < tl.full((), -770.0, tl.float64), -770.0, t37)
    t39 = tl.where(tl.full((), 770.0, tl.float64) < t38, 770.0, t38)
    t40 = tl.fma(t39, tl.full((), 1.4426950408889634, tl.float64), tl.full((), 6755399441057790.0, tl.float64))
    t41 = t40 - 6755399441057790.0
    t42 = tl.fma(t41, tl.full((), -0.6931471805599453, tl.float64), t39)
    t43 = tl.fma(t41, tl.full((), -2.3190468138462996e-17, tl.float64), t42)
    t44 = t43 * t43
    t45 = tl.fma(tl.full((), 2.505381793221575e-08, tl.float64), t43, tl.full((), 2.762611299320547e-07, tl.float64))
    t46 = tl.fma(tl.full((), 2.7557407608861415e-06, tl.float64), t43, tl.full((), 2.4801505094432532e-05, tl.float64))
    t47 = tl.fma(tl.full((), 0.0001984126971873952, tl.float64), t43, tl.full((), 0.0013888888931705104, tl.float64))
    t48 = tl.fma(tl.full((), 0.008333333333389745, tl.float64), t43, tl.full((), 0.04166666666657636, tl.float64))
    t49 = tl.fma(tl.fma(tl.fma(t45, t44, t46), t44, t47), t44, t48)
    t50 = tl.fma(tl.full((), 0.16666666666666588, tl.float64), t43, tl.full((), 0.5000000000000006, tl.float64))
    t51 = as_uint64(t40)
    t52 = t51 >> 1
    t53 = as_float64(t52 << 52)
    t54 = tl.fma(tl.fma(t44, tl.fma(t49, t44, t50), t43), t53, t53)
    t55 = tl.where(t37 < tl.full((), -40.0, tl.float64), -40.0, t37)
    t56 = tl.fma(t55, tl.full((), 1.4426950408889634, tl.float64), tl.full((), 6755399441056767.0, tl.float64))
    t57 = as_float64(as_uint64(t56) << 52)
    t58 = t56 - 6755399441056767.0
    t59 = tl.fma(t58, tl.full((), -0.6931471805599453, tl.float64), t55)
    t60 = t58 * -2.3190468138462996e-17
    t61 = t59 + t60
    t62 = t61 * t61
    t63 = tl.fma(tl.full((), 2.505381793221575e-08, tl.float64), t61, tl.full((), 2.762611299320547e-07, tl.float64))
    t64 = tl.fma(tl.full((), 2.7557407608861415e-06, tl.float64), t61, tl.full((), 2.4801505094432532e-05, tl.float64))
    t65 = tl.fma(tl.full((), 0.0001984126971873952, tl.float64), t61, tl.full((), 0.0013888888931705104, tl.float64))
    t66 = tl.fma(tl.full((), 0.008333333333389745, tl.float64), t61, tl.full((), 0.04166666666657636, tl.float64))
    t67 = tl.fma(tl.fma(tl.fma(t63, t62, t64), t62, t65), t62, t66)
    t68 = tl.fma(tl.full((), 0.16666666666666588, tl.float64), t61, tl.full((), 0.5000000000000006, tl.float64))
    t69 = tl.fma(t57, tl.fma(t62, tl.fma(t67, t62, t68), t60), tl.fma(t57, t59, t57 - 1.0))
    t70 = (as_int64(t69) & 0x7fffffffffffffff) | (as_int64(t37) & -0x8000000000000000)
    t71 = tl.where(tl.full((), 708.0, tl.float64) < t37, t54 * as_float64((t51 - t52) << 52), as_float64(t70))
    t72 = (x4 / negate64(t71)).to(tl.float32)
    t73 = (1.0 - x5).to(tl.float32)
    t74 = x6.to(tl.float32)
    t75 = (1.0 - x6).to(tl.float32)
    t76 = tl.full((), 2.2250738585072014e-308, tl.float64) <= x6
    t77 = t76 & (x6 < tl.full((), float("inf"), tl.float64))
    t78 = x6 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t79 = x6 * 1.152921504606847e+18
    t80 = (as_uint64(t79) + 0x8000000000000) >> 52
    t81 = as_float64(t80 | 0x4330000000000000) - 4503599627371519.0
    t82 = t81 - 60.0
    t83 = as_int64(t79) - ((t80 - 1023) << 52).to(tl.int64)
    t84 = as_float64(t83) - 1.0
    t85 = t84 / (t84 + 2.0)
    t86 = t85 * t85
    t87 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t86, tl.full((), 0.15250190403939842, tl.float64))
    t88 = tl.fma(t87, t86, tl.full((), 0.18186355970313647, tl.float64))
    t89 = tl.fma(t88, t86, tl.full((), 0.22222138504244715, tl.float64))
    t90 = tl.fma(t89, t86, tl.full((), 0.2857142939525225, tl.float64))
    t91 = tl.fma(t90, t86, tl.full((), 0.3999999999616193, tl.float64))
    t92 = tl.fma(t91, t86, tl.full((), 0.6666666666667271, tl.float64))
    t93 = tl.fma(t85, tl.fma(t86, t92, negate64(t84)), t82 * 2.3190468138462996e-17)
    t94 = tl.fma(t82, tl.full((), 0.6931471805599453, tl.float64), t84 + t93)
    t95 = tl.where(x6 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), x6)
    t96 = tl.where(x6 == tl.full((), 0.0, tl.float64), float("-inf"), t95)
    t97 = tl.where((tl.full((), 0.0, tl.float64) < x6) & t78, t94, t96)
    t98 = (as_uint64(x6) + 0x8000000000000) >> 52
    t99 = as_float64(t98 | 0x4330000000000000) - 4503599627371519.0
    t100 = as_int64(x6) - ((t98 - 1023) << 52).to(tl.int64)
    t101 = as_float64(t100) - 1.0
    t102 = t101 / (t101 + 2.0)
    t103 = t102 * t102
    t104 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t103, tl.full((), 0.15250190403939842, tl.float64))
    t105 = tl.fma(t104, t103, tl.full((), 0.18186355970313647, tl.float64))
    t106 = tl.fma(t105, t103, tl.full((), 0.22222138504244715, tl.float64))
    t107 = tl.fma(t106, t103, tl.full((), 0.2857142939525225, tl.float64))
    t108 = tl.fma(t107, t103, tl.full((), 0.3999999999616193, tl.float64))
    t109 = tl.fma(t108, t103, tl.full((), 0.6666666666667271, tl.float64))
    t110 = tl.fma(t102, tl.fma(t103, t109, negate64(t101)), t99 * 2.3190468138462996e-17)
    t111 = tl.fma(t99, tl.full((), 0.6931471805599453, tl.float64), t101 + t110)
    t112 = t0 * tl.where(~t77, t97, t111)
    t113 = tl.where(t112 < tl.full((), -770.0, tl.float64), -770.0, t112)
    t114 = tl.where(tl.full((), 770.0, tl.float64) < t113, 770.0, t113)
    t115 = tl.fma(t114, tl.full((), 1.4426950408889634, tl.float64), tl.full((), 6755399441057790.0, tl.float64))
    t116 = t115 - 6755399441057790.0
    t117 = tl.fma(t116, tl.full((), -0.6931471805599453, tl.float64), t114)
    t118 = tl.fma(t116, tl.full((), -2.3190468138462996e-17, tl.float64), t117)
    t119 = t118 * t118
    t120 = tl.fma(tl.full((), 2.505381793221575e-08, tl.float64), t118, tl.full((), 2.762611299320547e-07, tl.float64))
    t121 = tl.fma(tl.full((), 2.7557407608861415e-06, tl.float64), t118, tl.full((), 2.4801505094432532e-05, tl.float64))
    t122 = tl.fma(tl.full((), 0.0001984126971873952, tl.float64), t118, tl.full((), 0.0013888888931705104, tl.float64))
    t123 = tl.fma(tl.full((), 0.008333333333389745, tl.float64), t118, tl.full((), 0.04166666666657636, tl.float64))
    t124 = tl.fma(tl.fma(tl.fma(t120, t119, t121), t119, t122), t119, t123)
    t125 = tl.fma(tl.full((), 0.16666666666666588, tl.float64), t118, tl.full((), 0.5000000000000006, tl.float64))
    t126 = as_uint64(t115)
    t127 = t126 >> 1
    t128 = as_float64(t127 << 52)
    t129 = tl.fma(tl.fma(t119, tl.fma(t124, t119, t125), t118), t128, t128)
    t130 = tl.where(t112 < tl.full((), -40.0, tl.float64), -40.0, t112)
    t131 = tl.fma(t130, tl.full((), 1.4426950408889634, tl.float64), tl.full((), 6755399441056767.0, tl.float64))
    t132 = as_float64(as_uint64(t131) << 52)
    t133 = t131 - 6755399441056767.0
    t134 = tl.fma(t133, tl.full((), -0.6931471805599453, tl.float64), t130)
    t135 = t133 * -2.3190468138462996e-17
    t136 = t134 + t135
    t137 = t136 * t136
    t138 = tl.fma(tl.full((), 2.505381793221575e-08, tl.float64), t136, tl.full((), 2.762611299320547e-07, tl.float64))
    t139 = tl.fma(tl.full((), 2.7557407608861415e-06, tl.float64), t136, tl.full((), 2.4801505094432532e-05, tl.float64))
    t140 = tl.fma(tl.full((), 0.0001984126971873952, tl.float64), t136, tl.full((), 0.0013888888931705104, tl.float64))
    t141 = tl.fma(tl.full((), 0.008333333333389745, tl.float64), t136, tl.full((), 0.04166666666657636, tl.float64))
    t142 = tl.fma(tl.fma(tl.fma(t138, t137, t139), t137, t140), t137, t141)
    t143 = tl.fma(tl.full((), 0.16666666666666588, tl.float64), t136, tl.full((), 0.5000000000000006, tl.float64))
    t144 = tl.fma(t132, tl.fma(t137, tl.fma(t142, t137, t143), t135), tl.fma(t132, t134, t132 - 1.0))
    t145 = (as_int64(t144) & 0x7fffffffffffffff) | (as_int64(t112) & -0x8000000000000000)
    t146 = tl.where(tl.full((), 708.0, tl.float64) < t112, t129 * as_float64((t126 - t127) << 52), as_float64(t145))
    t147 = (1.0 / tl.sqrt(negate64(t146))).to(tl.float32)
    t148 = (1.0 - (x4 * x8)).to(tl.float32)
    t149 = x7.to(tl.float32)
    t150 = t75 * x0
    t151 = tl.sqrt_rn((x2 * t74) + (t150 * x0))
    t152 = (t151 * t147) + t149
    t153 = tl.div_rn(tl.div_rn(t72 * (x1 + (t73 * (x0 - x1))), t152), t152)
    t154 = x11 + tl.div_rn((x9 * t153) * t147, 2.0 * t151)
    t155 = x10 + (tl.div_rn(negate32(x9), t152) * t72)
    t156 = t155 * t73
    return x9 * t148, ((t154 * t150) + ((t154 * x0) * t75)) + t156, t155 + negate32(t156), t154 * t74


@triton.jit
def adamw_step__backward_kernel(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, x3, x4, x5, x6, x7, x8, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
        x9 = tl.load(p3 + start + i)
        x10 = tl.load(p4 + start + i)
        x11 = tl.load(p5 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
        x9 = tl.load(p3 + start + i, inside)
        x10 = tl.load(p4 + start + i, inside)
        x11 = tl.load(p5 + start + i, inside)
    y0, y1, y2, y3 = element(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11)
    if left == BLOCK:
        tl.store(p6 + start + i, y0)
        tl.store(p7 + start + i, y1)
        tl.store(p8 + start + i, y2)
        tl.store(p9 + start + i, y3)
    else:
        tl.store(p6 + start + i, y0, inside)
        tl.store(p7 + start + i, y1, inside)
        tl.store(p8 + start + i, y2, inside)
        tl.store(p9 + start + i, y3, inside)
