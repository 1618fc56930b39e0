# Written by `opforge generate`, format 1. Do not edit.
# pow_backward(float32, float32, float32) -> float32, float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_most(bound, x):
    if ON_NVIDIA:
        x = tl.minimum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound < x, bound, x)
    return x


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


@triton.jit
def moderate_reciprocal(b):
    if ON_NVIDIA:
        r = tl.inline_asm_elementwise("rcp.approx.ftz.f32 $0, $1;", "=f,f", [b], tl.float32, True, 1)
        r = tl.fma(r, tl.fma(b * -1.0, r, 1.0), r)
    else:
        r = tl.div_rn(1.0, b)
    return r


@triton.jit
def moderate_division(a, b):
    if ON_NVIDIA:
        r = moderate_reciprocal(b)
        q = tl.fma(r * -1.0, tl.fma(b, a * r, a * -1.0), a * r)
    else:
        q = tl.div_rn(a, b)
    return q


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
    t1 = 0.0 < x0
    t2 = t1 & (x0 < float("inf"))
    t3 = x1 + -1.0
    t4 = as_int32(t3)
    t5 = as_float32(t4 & 0x7fffffff)
    t6 = as_int32(x0)
    t7 = as_float32(t6 & 0x7fffffff)
    t8 = t7 < 1.1754943508222875e-38
    t9 = as_int32(tl.where(t8, t7 * 8.388608e+06, t7))
    t10 = (t9 - 0x3f3504f3) >> 23
    t11 = t10.to(tl.float32)
    t12 = tl.where(t8, t11 - 23.0, t11)
    t13 = t12 * 0.6931472
    t14 = as_float32(t9 - (t10 << 23)) - 1.0
    t15 = 2.0 + t14
    t16 = tl.div_rn(1.0, t15)
    t17 = t14 * t16
    t18 = t17 + t17
    t19 = t13 + t18
    t20 = t17 * t17
    t21 = t20 * t17
    t22 = tl.fma(tl.fma(0.23421216, t20, 0.28547028), t20, 0.40000153)
    t23 = tl.fma(t22, t20, -1.9868216e-08)
    t24 = 0.6666667 + t23
    t25 = t21 * t24
    t26 = t19 + t25
    t27 = tl.fma(t12, -1.9046542e-09, tl.fma(t12, 0.6931472, negate32(t13)))
    t28 = negate32(t17)
    t29 = tl.fma(t28, t14 - (t15 - 2.0), tl.fma(t28, t15, t14))
    t30 = t29 * t16
    t31 = tl.fma(tl.fma(t17, t17, negate32(t20)), t17, tl.fma(t20, t17, negate32(t21)))
    t32 = tl.fma(tl.fma(3.0 * t20, t30, t31), t24, tl.fma(t21, t24, negate32(t25)))
    t33 = tl.fma(t30, 2.0, tl.fma(t21, t23 - (t24 - 0.6666667), t32))
    t34 = (t27 + t33) + ((t18 - (t19 - t13)) + (t25 - (t26 - t19)))
    t35 = t26 + t34
    t36 = t35 * t3
    t37 = at_most(170.18, at_least(-170.18, t36))
    t38 = as_int32(t37 * 1.442695)
    t39 = as_float32(t38 & 0x7fffffff)
    t40 = tl.where(t39 < 8.388608e+06, (t39 + 8.388608e+06) - 8.388608e+06, t39)
    t41 = as_float32(as_int32(t40) | (t38 & -0x80000000))
    t42 = tl.fma(t41, -0.6931472, t37)
    t43 = as_float32(as_int32(t36) & 0x7fffffff) < 170.18
    t44 = t3 - x1
    t45 = (x1 - (t3 - t44)) + (-1.0 - t44)
    t46 = t34 - (t35 - t26)
    t47 = tl.fma(t35, t45, tl.fma(t46, t3, tl.fma(t35, t3, negate32(t36))))
    t48 = tl.fma(t41, 1.9046542e-09, tl.where(t43, t47, 0.0))
    t49 = t42 + t48
    t50 = 1.0 + t49
    t51 = tl.fma(tl.fma(0.00019857919, t49, 0.0013933837), t49, 0.008333361)
    t52 = tl.fma(tl.fma(t51, t49, 0.041666463), t49, 0.16666667)
    t53 = tl.fma(t48 - (t49 - t42), t50, t49 - (t50 - 1.0))
    t54 = t50 + tl.fma(t49 * t49, tl.fma(t52, t49, 0.5), t53)
    t55 = tl.floor(t41 * 0.5)
    t56 = t54 * as_float32(as_int32(t55 + 8.388735e+06) << 23)
    t57 = as_float32(as_int32((t41 - t55) + 8.388735e+06) << 23)
    t58 = t56 * t57
    t59 = ~(t2 & (t5 < float("inf")))
    t84 = t58
    if anywhere(t59):
        t60 = x0 == 1.0
        t61 = x0 != x0
        t62 = x0 < 0.0
        t63 = t62 & (float("-inf") < x0)
        t64 = as_float32(as_int32(tl.floor(t5)) | (t4 & -0x80000000))
        t65 = as_int32(t45)
        t66 = as_int32(tl.floor(as_float32(t65 & 0x7fffffff))) | (t65 & -0x80000000)
        t67 = t5 == float("inf")
        t68 = (t64 == t3) & ((as_float32(t66) == t45) | t67)
        t69 = t3 * 0.5
        t70 = as_int32(t69)
        t71 = as_int32(tl.floor(as_float32(t70 & 0x7fffffff))) | (t70 & -0x80000000)
        t72 = t45 * 0.5
        t73 = as_int32(t72)
        t74 = as_int32(tl.floor(as_float32(t73 & 0x7fffffff))) | (t73 & -0x80000000)
        t75 = (as_float32(t71) != t69) ^ ((as_float32(t74) != t72) & (~t67))
        t76 = t7 == 1.0
        t77 = (t7 == 0.0) | (t7 == float("inf"))
        t78 = 1.0 < t7
        t79 = tl.where(t78 ^ (t3 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t80 = tl.where(t76, 1.0, tl.where(t77 | t67, t79, t58))
        t81 = t6 & -0x80000000
        t82 = tl.where(t68 & t75, as_float32((as_int32(t80) & 0x7fffffff) | t81), t80)
        t83 = tl.where((t61 | (t3 != t3)) | (t63 & (~t68)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t82)
        t84 = tl.where(t59, tl.where((t3 == 0.0) | t60, 1.0, t83), t84)
    t85 = as_float32(as_int32(t84) & 0x7fffffff)
    t86 = ((t85 == float("inf")) & (x0 != 0.0)) & (t7 < float("inf"))
    t128 = x1 * t84
    if anywhere(t86):
        t87 = as_int32(x1)
        t88 = as_float32(t87 & 0x7fffffff)
        t89 = x0 == 1.0
        t90 = x0 != x0
        t91 = x0 < 0.0
        t92 = t91 & (float("-inf") < x0)
        t93 = as_float32(as_int32(tl.floor(t88)) | (t87 & -0x80000000))
        t94 = t93 == x1
        t95 = x1 * 0.5
        t96 = as_int32(t95)
        t97 = as_int32(tl.floor(as_float32(t96 & 0x7fffffff))) | (t96 & -0x80000000)
        t98 = t7 == 1.0
        t99 = (t7 == 0.0) | (t7 == float("inf"))
        t100 = 1.0 < t7
        t101 = tl.where(t100 ^ (x1 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t102 = t35 * x1
        t103 = at_most(170.18, at_least(-170.18, t102))
        t104 = as_int32(t103 * 1.442695)
        t105 = as_float32(t104 & 0x7fffffff)
        t106 = tl.where(t105 < 8.388608e+06, (t105 + 8.388608e+06) - 8.388608e+06, t105)
        t107 = as_float32(as_int32(t106) | (t104 & -0x80000000))
        t108 = tl.fma(t107, -0.6931472, t103)
        t109 = as_float32(as_int32(t102) & 0x7fffffff) < 170.18
        t110 = tl.where(t109, tl.fma(t46, x1, tl.fma(t35, x1, negate32(t102))), 0.0)
        t111 = tl.fma(t107, 1.9046542e-09, t110)
        t112 = t108 + t111
        t113 = 1.0 + t112
        t114 = tl.fma(tl.fma(0.00019857919, t112, 0.0013933837), t112, 0.008333361)
        t115 = tl.fma(tl.fma(t114, t112, 0.041666463), t112, 0.16666667)
        t116 = tl.fma(t111 - (t112 - t108), t113, t112 - (t113 - 1.0))
        t117 = tl.fma(t112 * t112, tl.fma(t115, t112, 0.5), t116)
        t118 = tl.floor(t107 * 0.5)
        t119 = (t113 + t117) * as_float32(as_int32(t118 + 8.388735e+06) << 23)
        t120 = as_float32(as_int32((t107 - t118) + 8.388735e+06) << 23)
        t121 = t119 * t120
        t122 = tl.where(t99 | (t88 == float("inf")), t101, t121)
        t123 = tl.where(t98, 1.0, t122)
        t124 = t6 & -0x80000000
        t125 = tl.where(t94 & (as_float32(t97) != t95), as_float32((as_int32(t123) & 0x7fffffff) | t124), t123)
        t126 = tl.where((t90 | (x1 != x1)) | (t92 & (~t94)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t125)
        t127 = tl.where(~(t2 & (t88 < float("inf"))), tl.where(t0 | t89, 1.0, t126), t121)
        t128 = tl.where(t86, tl.div_rn(x1 * t127, x0), t128)
    t129 = tl.where(t0, tl.where(t85 < float("inf"), t128, 0.0), t128)
    t130 = x0 == 0.0
    t131 = as_int32(x1)
    t132 = as_float32(t131 & 0x7fffffff)
    t133 = t35 * x1
    t134 = at_most(170.18, at_least(-170.18, t133))
    t135 = as_int32(t134 * 1.442695)
    t136 = as_float32(t135 & 0x7fffffff)
    t137 = tl.where(t136 < 8.388608e+06, (t136 + 8.388608e+06) - 8.388608e+06, t136)
    t138 = as_float32(as_int32(t137) | (t135 & -0x80000000))
    t139 = tl.fma(t138, -0.6931472, t134)
    t140 = as_float32(as_int32(t133) & 0x7fffffff) < 170.18
    t141 = tl.where(t140, tl.fma(t46, x1, tl.fma(t35, x1, negate32(t133))), 0.0)
    t142 = tl.fma(t138, 1.9046542e-09, t141)
    t143 = t139 + t142
    t144 = 1.0 + t143
    t145 = tl.fma(tl.fma(0.00019857919, t143, 0.0013933837), t143, 0.008333361)
    t146 = tl.fma(tl.fma(t145, t143, 0.041666463), t143, 0.16666667)
    t147 = tl.fma(t142 - (t143 - t139), t144, t143 - (t144 - 1.0))
    t148 = tl.fma(t143 * t143, tl.fma(t146, t143, 0.5), t147)
    t149 = tl.floor(t138 * 0.5)
    t150 = (t144 + t148) * as_float32(as_int32(t149 + 8.388735e+06) << 23)
    t151 = as_float32(as_int32((t138 - t149) + 8.388735e+06) << 23)
    t152 = t150 * t151
    t153 = ~(t2 & (t132 < float("inf")))
    t173 = t152
    if anywhere(t153):
        t154 = x0 == 1.0
        t155 = x0 != x0
        t156 = x0 < 0.0
        t157 = t156 & (float("-inf") < x0)
        t158 = as_int32(tl.floor(t132)) | (t131 & -0x80000000)
        t159 = as_float32(t158) == x1
        t160 = x1 * 0.5
        t161 = as_int32(t160)
        t162 = as_int32(tl.floor(as_float32(t161 & 0x7fffffff)))
        t163 = as_float32(t162 | (t161 & -0x80000000)) != t160
        t164 = t7 == 1.0
        t165 = (t7 == 0.0) | (t7 == float("inf"))
        t166 = 1.0 < t7
        t167 = tl.where(t166 ^ (x1 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t168 = tl.where(t165 | (t132 == float("inf")), t167, t152)
        t169 = tl.where(t164, 1.0, t168)
        t170 = t6 & -0x80000000
        t171 = tl.where(t159 & t163, as_float32((as_int32(t169) & 0x7fffffff) | t170), t169)
        t172 = tl.where((t155 | (x1 != x1)) | (t157 & (~t159)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t171)
        t173 = tl.where(t153, tl.where(t0 | t154, 1.0, t172), t173)
    t174 = (t6 - 0x3f400000) >> 23
    t175 = t174.to(tl.float32)
    t176 = as_float32(t6 - (t174 << 23)) - 1.0
    t177 = moderate_division(t176, t176 + 2.0)
    t178 = t177 * t177
    t179 = tl.fma(tl.fma(0.30360553, t178, 0.39957827), t178, 0.6666695)
    t180 = tl.fma(t177, tl.fma(t178, t179, negate32(t176)), t175 * -1.9046542e-09)
    t181 = (t6 + 0x800000) < 0x1000000
    t193 = tl.fma(t175, 0.6931472, t176 + t180)
    if anywhere(t181):
        t182 = as_int32(x0 * 1.1529215e+18)
        t183 = (t182 - 0x3f400000) >> 23
        t184 = t183.to(tl.float32) - 60.0
        t185 = as_float32(t182 - (t183 << 23)) - 1.0
        t186 = moderate_division(t185, t185 + 2.0)
        t187 = t186 * t186
        t188 = tl.fma(tl.fma(0.30360553, t187, 0.39957827), t187, 0.6666695)
        t189 = tl.fma(t186, tl.fma(t187, t188, negate32(t185)), t184 * -1.9046542e-09)
        t190 = x0 < 0.0
        t191 = tl.where(t190, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t192 = tl.where(t1 & (x0 < 1.1754943508222875e-38), tl.fma(t184, 0.6931472, t185 + t189), tl.where(t130, float("-inf"), t191))
        t193 = tl.where(t181, t192, t193)
    t194 = x2 * tl.where(t130 & (0.0 <= x1), 0.0, t173 * t193)
    return x2 * t129, t194


@triton.jit
def pow_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
