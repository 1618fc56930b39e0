# Written by `opforge generate`, format 1. Do not edit.
# pow_backward(float32, float32, float32) -> float32, float32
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
    t1 = 0.0 < x0
    t2 = x0 < float("inf")
    t3 = t1 & t2
    t4 = x1 + -1.0
    t5 = as_int32(t4)
    t6 = as_float32(t5 & 0x7fffffff)
    t7 = as_int32(x0)
    t8 = as_float32(t7 & 0x7fffffff)
    t9 = t8 < 1.1754943508222875e-38
    t10 = as_int32(tl.where(t9, t8 * 8.388608e+06, t8))
    t11 = (t10 - 0x3f3504f3) >> 23
    t12 = t11.to(tl.float32)
    t13 = tl.where(t9, t12 - 23.0, t12)
    t14 = t13 * 0.6931472
    t15 = as_float32(t10 - (t11 << 23)) - 1.0
    t16 = 2.0 + t15
    t17 = tl.div_rn(1.0, t16)
    t18 = t15 * t17
    t19 = t18 + t18
    t20 = t14 + t19
    t21 = t18 * t18
    t22 = t21 * t18
    t23 = tl.fma(tl.fma(0.23421216, t21, 0.28547028), t21, 0.40000153)
    t24 = tl.fma(t23, t21, -1.9868216e-08)
    t25 = 0.6666667 + t24
    t26 = t22 * t25
    t27 = t20 + t26
    t28 = tl.fma(t13, -1.9046542e-09, tl.fma(t13, 0.6931472, negate32(t14)))
    t29 = negate32(t18)
    t30 = tl.fma(t29, t15 - (t16 - 2.0), tl.fma(t29, t16, t15))
    t31 = t30 * t17
    t32 = tl.fma(tl.fma(t18, t18, negate32(t21)), t18, tl.fma(t21, t18, negate32(t22)))
    t33 = tl.fma(tl.fma(3.0 * t21, t31, t32), t25, tl.fma(t22, t25, negate32(t26)))
    t34 = tl.fma(t31, 2.0, tl.fma(t22, t24 - (t25 - 0.6666667), t33))
    t35 = (t28 + t34) + ((t19 - (t20 - t14)) + (t26 - (t27 - t20)))
    t36 = t27 + t35
    t37 = t36 * t4
    t38 = tl.where(t37 < -170.18, -170.18, t37)
    t39 = tl.where(170.18 < t38, 170.18, t38)
    t40 = as_int32(t39 * 1.442695)
    t41 = as_float32(t40 & 0x7fffffff)
    t42 = tl.where(t41 < 8.388608e+06, (t41 + 8.388608e+06) - 8.388608e+06, t41)
    t43 = as_float32(as_int32(t42) | (t40 & -0x80000000))
    t44 = tl.fma(t43, -0.6931472, t39)
    t45 = as_float32(as_int32(t37) & 0x7fffffff) < 170.18
    t46 = t4 - x1
    t47 = (x1 - (t4 - t46)) + (-1.0 - t46)
    t48 = t35 - (t36 - t27)
    t49 = tl.fma(t36, t47, tl.fma(t48, t4, tl.fma(t36, t4, negate32(t37))))
    t50 = tl.fma(t43, 1.9046542e-09, tl.where(t45, t49, 0.0))
    t51 = t44 + t50
    t52 = 1.0 + t51
    t53 = tl.fma(tl.fma(0.00019857919, t51, 0.0013933837), t51, 0.008333361)
    t54 = tl.fma(tl.fma(t53, t51, 0.041666463), t51, 0.16666667)
    t55 = tl.fma(t50 - (t51 - t44), t52, t51 - (t52 - 1.0))
    t56 = t52 + tl.fma(t51 * t51, tl.fma(t54, t51, 0.5), t55)
    t57 = tl.floor(t43 * 0.5)
    t58 = t56 * as_float32(as_int32(t57 + 8.388735e+06) << 23)
    t59 = as_float32(as_int32((t43 - t57) + 8.388735e+06) << 23)
    t60 = t58 * t59
    t61 = ~(t3 & (t6 < float("inf")))
    t86 = t60
    if anywhere(t61):
        t62 = x0 == 1.0
        t63 = x0 != x0
        t64 = x0 < 0.0
        t65 = t64 & (float("-inf") < x0)
        t66 = as_float32(as_int32(tl.floor(t6)) | (t5 & -0x80000000))
        t67 = as_int32(t47)
        t68 = as_int32(tl.floor(as_float32(t67 & 0x7fffffff))) | (t67 & -0x80000000)
        t69 = t6 == float("inf")
        t70 = (t66 == t4) & ((as_float32(t68) == t47) | t69)
        t71 = t4 * 0.5
        t72 = as_int32(t71)
        t73 = as_int32(tl.floor(as_float32(t72 & 0x7fffffff))) | (t72 & -0x80000000)
        t74 = t47 * 0.5
        t75 = as_int32(t74)
        t76 = as_int32(tl.floor(as_float32(t75 & 0x7fffffff))) | (t75 & -0x80000000)
        t77 = (as_float32(t73) != t71) ^ ((as_float32(t76) != t74) & (~t69))
        t78 = t8 == 1.0
        t79 = (t8 == 0.0) | (t8 == float("inf"))
        t80 = 1.0 < t8
        t81 = tl.where(t80 ^ (t4 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t82 = tl.where(t78, 1.0, tl.where(t79 | t69, t81, t60))
        t83 = t7 & -0x80000000
        t84 = tl.where(t70 & t77, as_float32((as_int32(t82) & 0x7fffffff) | t83), t82)
        t85 = tl.where((t63 | (t4 != t4)) | (t65 & (~t70)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t84)
        t86 = tl.where(t61, tl.where((t4 == 0.0) | t62, 1.0, t85), t86)
    t87 = as_float32(as_int32(t86) & 0x7fffffff)
    t88 = (t87 == float("inf")) & (x0 != 0.0)
    t131 = x1 * t86
    if anywhere(t88):
        t89 = as_int32(x1)
        t90 = as_float32(t89 & 0x7fffffff)
        t91 = x0 == 1.0
        t92 = x0 != x0
        t93 = x0 < 0.0
        t94 = t93 & (float("-inf") < x0)
        t95 = as_float32(as_int32(tl.floor(t90)) | (t89 & -0x80000000))
        t96 = t95 == x1
        t97 = x1 * 0.5
        t98 = as_int32(t97)
        t99 = as_int32(tl.floor(as_float32(t98 & 0x7fffffff))) | (t98 & -0x80000000)
        t100 = t8 == 1.0
        t101 = (t8 == 0.0) | (t8 == float("inf"))
        t102 = 1.0 < t8
        t103 = tl.where(t102 ^ (x1 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t104 = t36 * x1
        t105 = tl.where(t104 < -170.18, -170.18, t104)
        t106 = tl.where(170.18 < t105, 170.18, t105)
        t107 = as_int32(t106 * 1.442695)
        t108 = as_float32(t107 & 0x7fffffff)
        t109 = tl.where(t108 < 8.388608e+06, (t108 + 8.388608e+06) - 8.388608e+06, t108)
        t110 = as_float32(as_int32(t109) | (t107 & -0x80000000))
        t111 = tl.fma(t110, -0.6931472, t106)
        t112 = as_float32(as_int32(t104) & 0x7fffffff) < 170.18
        t113 = tl.where(t112, tl.fma(t48, x1, tl.fma(t36, x1, negate32(t104))), 0.0)
        t114 = tl.fma(t110, 1.9046542e-09, t113)
        t115 = t111 + t114
        t116 = 1.0 + t115
        t117 = tl.fma(tl.fma(0.00019857919, t115, 0.0013933837), t115, 0.008333361)
        t118 = tl.fma(tl.fma(t117, t115, 0.041666463), t115, 0.16666667)
        t119 = tl.fma(t114 - (t115 - t111), t116, t115 - (t116 - 1.0))
        t120 = tl.fma(t115 * t115, tl.fma(t118, t115, 0.5), t119)
        t121 = tl.floor(t110 * 0.5)
        t122 = (t116 + t120) * as_float32(as_int32(t121 + 8.388735e+06) << 23)
        t123 = as_float32(as_int32((t110 - t121) + 8.388735e+06) << 23)
        t124 = t122 * t123
        t125 = tl.where(t101 | (t90 == float("inf")), t103, t124)
        t126 = tl.where(t100, 1.0, t125)
        t127 = t7 & -0x80000000
        t128 = tl.where(t96 & (as_float32(t99) != t97), as_float32((as_int32(t126) & 0x7fffffff) | t127), t126)
        t129 = tl.where((t92 | (x1 != x1)) | (t94 & (~t96)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t128)
        t130 = tl.where(~(t3 & (t90 < float("inf"))), tl.where(t0 | t91, 1.0, t129), t124)
        t131 = tl.where(t88, tl.div_rn(x1 * t130, x0), t131)
    t132 = tl.where(t0, tl.where(t87 < float("inf"), t131, 0.0), t131)
    t133 = x0 == 0.0
    t134 = as_int32(x1)
    t135 = as_float32(t134 & 0x7fffffff)
    t136 = t36 * x1
    t137 = tl.where(t136 < -170.18, -170.18, t136)
    t138 = tl.where(170.18 < t137, 170.18, t137)
    t139 = as_int32(t138 * 1.442695)
    t140 = as_float32(t139 & 0x7fffffff)
    t141 = tl.where(t140 < 8.388608e+06, (t140 + 8.388608e+06) - 8.388608e+06, t140)
    t142 = as_float32(as_int32(t141) | (t139 & -0x80000000))
    t143 = tl.fma(t142, -0.6931472, t138)
    t144 = as_float32(as_int32(t136) & 0x7fffffff) < 170.18
    t145 = tl.where(t144, tl.fma(t48, x1, tl.fma(t36, x1, negate32(t136))), 0.0)
    t146 = tl.fma(t142, 1.9046542e-09, t145)
    t147 = t143 + t146
    t148 = 1.0 + t147
    t149 = tl.fma(tl.fma(0.00019857919, t147, 0.0013933837), t147, 0.008333361)
    t150 = tl.fma(tl.fma(t149, t147, 0.041666463), t147, 0.16666667)
    t151 = tl.fma(t146 - (t147 - t143), t148, t147 - (t148 - 1.0))
    t152 = tl.fma(t147 * t147, tl.fma(t150, t147, 0.5), t151)
    t153 = tl.floor(t142 * 0.5)
    t154 = (t148 + t152) * as_float32(as_int32(t153 + 8.388735e+06) << 23)
    t155 = as_float32(as_int32((t142 - t153) + 8.388735e+06) << 23)
    t156 = t154 * t155
    t157 = ~(t3 & (t135 < float("inf")))
    t177 = t156
    if anywhere(t157):
        t158 = x0 == 1.0
        t159 = x0 != x0
        t160 = x0 < 0.0
        t161 = t160 & (float("-inf") < x0)
        t162 = as_int32(tl.floor(t135)) | (t134 & -0x80000000)
        t163 = as_float32(t162) == x1
        t164 = x1 * 0.5
        t165 = as_int32(t164)
        t166 = as_int32(tl.floor(as_float32(t165 & 0x7fffffff)))
        t167 = as_float32(t166 | (t165 & -0x80000000)) != t164
        t168 = t8 == 1.0
        t169 = (t8 == 0.0) | (t8 == float("inf"))
        t170 = 1.0 < t8
        t171 = tl.where(t170 ^ (x1 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t172 = tl.where(t169 | (t135 == float("inf")), t171, t156)
        t173 = tl.where(t168, 1.0, t172)
        t174 = t7 & -0x80000000
        t175 = tl.where(t163 & t167, as_float32((as_int32(t173) & 0x7fffffff) | t174), t173)
        t176 = tl.where((t159 | (x1 != x1)) | (t161 & (~t163)), as_float32(tl.full((), 0x7fc00000, tl.int32)), t175)
        t177 = tl.where(t157, tl.where(t0 | t158, 1.0, t176), t177)
    t178 = (t7 - 0x3f400000) >> 23
    t179 = t178.to(tl.float32)
    t180 = as_float32(t7 - (t178 << 23)) - 1.0
    t181 = tl.div_rn(t180, t180 + 2.0)
    t182 = t181 * t181
    t183 = tl.fma(tl.fma(0.30360553, t182, 0.39957827), t182, 0.6666695)
    t184 = tl.fma(t181, tl.fma(t182, t183, negate32(t180)), t179 * -1.9046542e-09)
    t185 = ~((1.1754943508222875e-38 <= x0) & t2)
    t197 = tl.fma(t179, 0.6931472, t180 + t184)
    if anywhere(t185):
        t186 = as_int32(x0 * 1.1529215e+18)
        t187 = (t186 - 0x3f400000) >> 23
        t188 = t187.to(tl.float32) - 60.0
        t189 = as_float32(t186 - (t187 << 23)) - 1.0
        t190 = tl.div_rn(t189, t189 + 2.0)
        t191 = t190 * t190
        t192 = tl.fma(tl.fma(0.30360553, t191, 0.39957827), t191, 0.6666695)
        t193 = tl.fma(t190, tl.fma(t191, t192, negate32(t189)), t188 * -1.9046542e-09)
        t194 = x0 < 0.0
        t195 = tl.where(t194, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t196 = tl.where(t1 & (x0 < 1.1754943508222875e-38), tl.fma(t188, 0.6931472, t189 + t193), tl.where(t133, float("-inf"), t195))
        t197 = tl.where(t185, t196, t197)
    t198 = x2 * tl.where(t133 & (0.0 <= x1), 0.0, t177 * t197)
    return x2 * t132, t198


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
