# Written by `opforge generate`, format 1. Do not edit.
# erfinv_backward(float32, float32) -> float32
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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = x0 < 0.0
    t3 = tl.fma(negate32(x0), x0, 1.0)
    t4 = t3 < 0.01831564
    t5 = tl.where(t4, 1.0 - t1, t3)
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
    t29 = t27 - 2.0
    t30 = tl.fma(tl.fma(6.8496576e-08, t29, 2.1623845e-07), t29, -4.885368e-06)
    t31 = tl.fma(tl.fma(t30, t29, 7.86769e-06), t29, 0.00021597928)
    t32 = tl.fma(tl.fma(t31, t29, -0.001692456), t29, -0.0019681826)
    t33 = tl.fma(tl.fma(t32, t29, 0.24976815), t29, 1.3772153)
    t34 = t1 * t33
    t35 = tl.where(t4, t28, t34)
    t36 = as_float32(as_int32(t35) & 0x7fffffff) < float("inf")
    t37 = tl.sqrt_rn(tl.div_rn(0.125, t27) * t28) - 0.25
    t38 = tl.fma(tl.fma(-1485.1178, t37, -557.5408), t37, -58.949066)
    t39 = tl.fma(tl.fma(t38, t37, 36.21344), t37, -1.3878323)
    t40 = tl.fma(tl.fma(t39, t37, -4.991221), t37, 0.792786)
    t41 = tl.where(t4, negate32(tl.fma(t40, t37, 0.33181143)), tl.fma(t1, t33, negate32(t34)))
    t42 = as_int32(t35 + tl.where(t36, t41, 0.0)) & 0x7fffffff
    t43 = as_float32(t42 | (t0 & -0x80000000))
    t44 = tl.where(t2, negate32(t43), t43)
    t45 = t44 * t44
    t46 = tl.where(t45 < -170.18, -170.18, t45)
    t47 = tl.where(170.18 < t46, 170.18, t46)
    t48 = as_int32(t47 * 1.442695)
    t49 = as_float32(t48 & 0x7fffffff)
    t50 = tl.where(t49 < 8.388608e+06, (t49 + 8.388608e+06) - 8.388608e+06, t49)
    t51 = as_float32(as_int32(t50) | (t48 & -0x80000000))
    t52 = tl.fma(t51, -0.6931472, t47)
    t53 = as_float32(as_int32(t45) & 0x7fffffff) < 170.18
    t54 = tl.where(t53, tl.fma(t44, t44, negate32(t45)), 0.0)
    t55 = tl.fma(t51, 1.9046542e-09, t54)
    t56 = t52 + t55
    t57 = 1.0 + t56
    t58 = tl.fma(tl.fma(0.00019857919, t56, 0.0013933837), t56, 0.008333361)
    t59 = tl.fma(tl.fma(t58, t56, 0.041666463), t56, 0.16666667)
    t60 = tl.fma(t55 - (t56 - t52), t57, t56 - (t57 - 1.0))
    t61 = t57 + tl.fma(t56 * t56, tl.fma(t59, t56, 0.5), t60)
    t62 = tl.floor(t51 * 0.5)
    t63 = t61 * as_float32(as_int32(t62 + 8.388735e+06) << 23)
    t64 = as_float32(as_int32((t51 - t62) + 8.388735e+06) << 23)
    t65 = as_float32(as_int32(t44) & 0x7fffffff)
    t66 = 1.8446744e+19 < t65
    t67 = tl.where(t66, 1.8446744e+19, t65)
    t68 = tl.fma(tl.div_rn(t67, t67 + 4.0), 2.0, -1.0)
    t69 = tl.fma(tl.fma(5.629158e-05, t68, -0.00012396365), t68, -0.00035219605)
    t70 = tl.fma(tl.fma(t69, t68, 0.0025404522), t68, -0.0081177745)
    t71 = tl.fma(tl.fma(t70, t68, 0.01857089), t68, -0.03315824)
    t72 = tl.fma(tl.fma(t71, t68, 0.046869826), t68, -0.050520755)
    t73 = tl.fma(tl.fma(t72, t68, 0.034048136), t68, 0.007689907)
    t74 = tl.fma(tl.fma(t73, t68, -0.06981055), t68, 0.11649756)
    t75 = t65 + 0.5
    t76 = tl.div_rn(1.0, t75)
    t77 = (t74 + 0.5) * t76
    t78 = negate32(t77)
    t79 = t75 - t65
    t80 = tl.fma(t78, (t65 - (t75 - t79)) + (0.5 - t79), tl.fma(t78, t75, 0.5) + t74)
    t81 = tl.where(t66, tl.div_rn(0.5641896, t65), tl.fma(t80, t76, t77))
    t82 = tl.where(t44 < 0.0, tl.fma(t63 * t64, 2.0, negate32(t81)), t81)
    t83 = tl.div_rn(0.88622695 * t82, tl.where(t2, 1.0 + x0, 1.0 - x0))
    return x1 * tl.where(t1 == 1.0, float("inf"), t83)


@triton.jit
def erfinv_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
