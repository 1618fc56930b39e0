# Written by `opforge generate`, format 1. Do not edit.
# ndtri_backward(float32, float32) -> float32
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
    t0 = x0 < 0.5
    t1 = 1.0 - x0
    t2 = 2.0 * tl.where(t1 < x0, t1, x0)
    t3 = t2 * (2.0 - t2)
    t4 = t3 < 0.01831564
    t5 = tl.where(t4, t2, t3)
    t6 = (1.1754943508222875e-38 <= t5) & (t5 < float("inf"))
    t7 = as_int32(t5)
    t8 = (t7 - 0x3f400000) >> 23
    t9 = t8.to(tl.float32)
    t10 = as_float32(t7 - (t8 << 23)) - 1.0
    t11 = tl.div_rn(t10, t10 + 2.0)
    t12 = t11 * t11
    t13 = tl.fma(tl.fma(0.30360553, t12, 0.39957827), t12, 0.6666695)
    t14 = tl.fma(t11, tl.fma(t12, t13, negate32(t10)), t9 * -1.9046542e-09)
    t15 = ~t6
    t26 = tl.fma(t9, 0.6931472, t10 + t14)
    if anywhere(t15):
        t16 = as_int32(t5 * 1.1529215e+18)
        t17 = (t16 - 0x3f400000) >> 23
        t18 = t17.to(tl.float32) - 60.0
        t19 = as_float32(t16 - (t17 << 23)) - 1.0
        t20 = tl.div_rn(t19, t19 + 2.0)
        t21 = t20 * t20
        t22 = tl.fma(tl.fma(0.30360553, t21, 0.39957827), t21, 0.6666695)
        t23 = tl.fma(t20, tl.fma(t21, t22, negate32(t19)), t18 * -1.9046542e-09)
        t24 = tl.where(t5 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t5)
        t25 = tl.where((0.0 < t5) & (t5 < 1.1754943508222875e-38), tl.fma(t18, 0.6931472, t19 + t23), tl.where(t5 == 0.0, float("-inf"), t24))
        t26 = tl.where(t15, t25, t26)
    t27 = negate32(t26)
    t28 = tl.sqrt_rn(t27)
    t29 = as_int32(tl.fma(x0, 2.0, -1.0))
    t30 = as_float32(t29 & 0x7fffffff)
    t31 = t27 - 2.0
    t32 = tl.fma(tl.fma(6.8496576e-08, t31, 2.1623845e-07), t31, -4.885368e-06)
    t33 = tl.fma(tl.fma(t32, t31, 7.86769e-06), t31, 0.00021597928)
    t34 = tl.fma(tl.fma(t33, t31, -0.001692456), t31, -0.0019681826)
    t35 = tl.fma(tl.fma(t34, t31, 0.24976815), t31, 1.3772153)
    t36 = t30 * t35
    t37 = tl.where(t4, t28, t36)
    t38 = as_float32(as_int32(t37) & 0x7fffffff) < float("inf")
    t39 = tl.sqrt_rn(tl.div_rn(0.125, t27) * t28) - 0.25
    t40 = tl.fma(tl.fma(-1485.1178, t39, -557.5408), t39, -58.949066)
    t41 = tl.fma(tl.fma(t40, t39, 36.21344), t39, -1.3878323)
    t42 = tl.fma(tl.fma(t41, t39, -4.991221), t39, 0.792786)
    t43 = tl.where(t4, negate32(tl.fma(t42, t39, 0.33181143)), tl.fma(t30, t35, negate32(t36)))
    t44 = tl.fma(t37, 2.4203235e-08, tl.where(t38, t43, 0.0) * 1.4142135)
    t45 = as_int32(tl.where(t38, tl.fma(t37, 1.4142135, t44), t37))
    t46 = as_float32((t45 & 0x7fffffff) | (t29 & -0x80000000))
    t47 = tl.where(t0, t46, negate32(t46))
    t48 = t47 < 0.0
    t49 = t47 * -0.5
    t50 = t49 * t47
    t51 = tl.where(t50 < -170.18, -170.18, t50)
    t52 = tl.where(170.18 < t51, 170.18, t51)
    t53 = as_int32(t52 * 1.442695)
    t54 = as_float32(t53 & 0x7fffffff)
    t55 = tl.where(t54 < 8.388608e+06, (t54 + 8.388608e+06) - 8.388608e+06, t54)
    t56 = as_float32(as_int32(t55) | (t53 & -0x80000000))
    t57 = tl.fma(t56, -0.6931472, t52)
    t58 = as_float32(as_int32(t50) & 0x7fffffff) < 170.18
    t59 = tl.where(t58, tl.fma(t49, t47, negate32(t50)), 0.0)
    t60 = tl.fma(t56, 1.9046542e-09, t59)
    t61 = t57 + t60
    t62 = 1.0 + t61
    t63 = tl.fma(tl.fma(0.00019857919, t61, 0.0013933837), t61, 0.008333361)
    t64 = tl.fma(tl.fma(t63, t61, 0.041666463), t61, 0.16666667)
    t65 = tl.fma(t60 - (t61 - t57), t62, t61 - (t62 - 1.0))
    t66 = t62 + tl.fma(t61 * t61, tl.fma(t64, t61, 0.5), t65)
    t67 = tl.floor(t56 * 0.5)
    t68 = t66 * as_float32(as_int32(t67 + 8.388735e+06) << 23)
    t69 = as_float32(as_int32((t56 - t67) + 8.388735e+06) << 23)
    t70 = t68 * t69
    t71 = as_float32(as_int32(t47) & 0x7fffffff) * 0.70710677
    t72 = 1.8446744e+19 < t71
    t73 = tl.where(t72, 1.8446744e+19, t71)
    t74 = tl.fma(tl.div_rn(t73, t73 + 4.0), 2.0, -1.0)
    t75 = tl.fma(tl.fma(5.629158e-05, t74, -0.00012396365), t74, -0.00035219605)
    t76 = tl.fma(tl.fma(t75, t74, 0.0025404522), t74, -0.0081177745)
    t77 = tl.fma(tl.fma(t76, t74, 0.01857089), t74, -0.03315824)
    t78 = tl.fma(tl.fma(t77, t74, 0.046869826), t74, -0.050520755)
    t79 = tl.fma(tl.fma(t78, t74, 0.034048136), t74, 0.007689907)
    t80 = tl.fma(tl.fma(t79, t74, -0.06981055), t74, 0.11649756)
    t81 = t71 + 0.5
    t82 = tl.div_rn(1.0, t81)
    t83 = (t80 + 0.5) * t82
    t84 = negate32(t83)
    t85 = t81 - t71
    t86 = tl.fma(t84, (t71 - (t81 - t85)) + (0.5 - t85), tl.fma(t84, t81, 0.5) + t80)
    t87 = tl.where(t72, tl.div_rn(0.5641896, t71), tl.fma(t86, t82, t83))
    t88 = 0.5 * t87
    t89 = tl.where(t48, t88, tl.fma(negate32(t88), t70, 1.0))
    t90 = tl.div_rn(tl.where(t48, 0.3989423, 0.3989423 * t70), t89)
    t91 = tl.div_rn(tl.div_rn(1.0, t90), tl.where(t0, x0, t1))
    t92 = tl.where((x0 == 0.0) | (x0 == 1.0), float("inf"), t91)
    return x1 * t92


@triton.jit
def ndtri_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
