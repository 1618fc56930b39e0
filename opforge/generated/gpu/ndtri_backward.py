# Written by `opforge generate`, format 1. Do not edit.
# ndtri_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = x0 < 0.5
    t1 = 1.0 - x0
    t2 = 2.0 * tl.where(t1 < x0, t1, x0)
    t3 = t2 * (2.0 - t2)
    t4 = t3 < 0.01831564
    t5 = tl.where(t4, t2, t3)
    t6 = as_int32(t5)
    t7 = (t6 - 0x3f400000) >> 23
    t8 = t7.to(tl.float32)
    t9 = as_float32(t6 - (t7 << 23)) - 1.0
    t10 = moderate_division(t9, t9 + 2.0)
    t11 = t10 * t10
    t12 = tl.fma(tl.fma(0.30360553, t11, 0.39957827), t11, 0.6666695)
    t13 = tl.fma(t10, tl.fma(t11, t12, negate32(t9)), t8 * -1.9046542e-09)
    t14 = (t6 + 0x800000) < 0x1000000
    t25 = tl.fma(t8, 0.6931472, t9 + t13)
    if anywhere(t14):
        t15 = as_int32(t5 * 1.1529215e+18)
        t16 = (t15 - 0x3f400000) >> 23
        t17 = t16.to(tl.float32) - 60.0
        t18 = as_float32(t15 - (t16 << 23)) - 1.0
        t19 = moderate_division(t18, t18 + 2.0)
        t20 = t19 * t19
        t21 = tl.fma(tl.fma(0.30360553, t20, 0.39957827), t20, 0.6666695)
        t22 = tl.fma(t19, tl.fma(t20, t21, negate32(t18)), t17 * -1.9046542e-09)
        t23 = tl.where(t5 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t5)
        t24 = tl.where((0.0 < t5) & (t5 < 1.1754943508222875e-38), tl.fma(t17, 0.6931472, t18 + t22), tl.where(t5 == 0.0, float("-inf"), t23))
        t25 = tl.where(t14, t24, t25)
    t26 = negate32(t25)
    t27 = tl.sqrt_rn(t26)
    t28 = as_int32(tl.fma(x0, 2.0, -1.0))
    t29 = as_float32(t28 & 0x7fffffff)
    t30 = t26 - 2.0
    t31 = tl.fma(tl.fma(6.8496576e-08, t30, 2.1623845e-07), t30, -4.885368e-06)
    t32 = tl.fma(tl.fma(t31, t30, 7.86769e-06), t30, 0.00021597928)
    t33 = tl.fma(tl.fma(t32, t30, -0.001692456), t30, -0.0019681826)
    t34 = tl.fma(tl.fma(t33, t30, 0.24976815), t30, 1.3772153)
    t35 = t29 * t34
    t36 = tl.where(t4, t27, t35)
    t37 = as_float32(as_int32(t36) & 0x7fffffff) < float("inf")
    t38 = tl.sqrt_rn(tl.div_rn(0.125, t26) * t27) - 0.25
    t39 = tl.fma(tl.fma(-1485.1178, t38, -557.5408), t38, -58.949066)
    t40 = tl.fma(tl.fma(t39, t38, 36.21344), t38, -1.3878323)
    t41 = tl.fma(tl.fma(t40, t38, -4.991221), t38, 0.792786)
    t42 = tl.where(t4, negate32(tl.fma(t41, t38, 0.33181143)), tl.fma(t29, t34, negate32(t35)))
    t43 = tl.fma(t36, 2.4203235e-08, tl.where(t37, t42, 0.0) * 1.4142135)
    t44 = as_int32(tl.where(t37, tl.fma(t36, 1.4142135, t43), t36))
    t45 = as_float32((t44 & 0x7fffffff) | (t28 & -0x80000000))
    t46 = tl.where(t0, t45, negate32(t45))
    t47 = t46 < 0.0
    t48 = t46 * -0.5
    t49 = t48 * t46
    t50 = at_most(170.18, at_least(-170.18, t49))
    t51 = as_int32(t50 * 1.442695)
    t52 = as_float32(t51 & 0x7fffffff)
    t53 = tl.where(t52 < 8.388608e+06, (t52 + 8.388608e+06) - 8.388608e+06, t52)
    t54 = as_float32(as_int32(t53) | (t51 & -0x80000000))
    t55 = tl.fma(t54, -0.6931472, t50)
    t56 = as_float32(as_int32(t49) & 0x7fffffff) < 170.18
    t57 = tl.where(t56, tl.fma(t48, t46, negate32(t49)), 0.0)
    t58 = tl.fma(t54, 1.9046542e-09, t57)
    t59 = t55 + t58
    t60 = 1.0 + t59
    t61 = tl.fma(tl.fma(0.00019857919, t59, 0.0013933837), t59, 0.008333361)
    t62 = tl.fma(tl.fma(t61, t59, 0.041666463), t59, 0.16666667)
    t63 = tl.fma(t58 - (t59 - t55), t60, t59 - (t60 - 1.0))
    t64 = t60 + tl.fma(t59 * t59, tl.fma(t62, t59, 0.5), t63)
    t65 = tl.floor(t54 * 0.5)
    t66 = t64 * as_float32(as_int32(t65 + 8.388735e+06) << 23)
    t67 = as_float32(as_int32((t54 - t65) + 8.388735e+06) << 23)
    t68 = t66 * t67
    t69 = as_float32(as_int32(t46) & 0x7fffffff) * 0.70710677
    t70 = at_most(1.8446744e+19, t69)
    t71 = tl.fma(tl.div_rn(t70, t70 + 4.0), 2.0, -1.0)
    t72 = tl.fma(tl.fma(5.629158e-05, t71, -0.00012396365), t71, -0.00035219605)
    t73 = tl.fma(tl.fma(t72, t71, 0.0025404522), t71, -0.0081177745)
    t74 = tl.fma(tl.fma(t73, t71, 0.01857089), t71, -0.03315824)
    t75 = tl.fma(tl.fma(t74, t71, 0.046869826), t71, -0.050520755)
    t76 = tl.fma(tl.fma(t75, t71, 0.034048136), t71, 0.007689907)
    t77 = tl.fma(tl.fma(t76, t71, -0.06981055), t71, 0.11649756)
    t78 = t69 + 0.5
    t79 = tl.div_rn(1.0, t78)
    t80 = (t77 + 0.5) * t79
    t81 = negate32(t80)
    t82 = t78 - t69
    t83 = tl.fma(t81, (t69 - (t78 - t82)) + (0.5 - t82), tl.fma(t81, t78, 0.5) + t77)
    t84 = tl.where(1.8446744e+19 < t69, tl.div_rn(0.5641896, t69), tl.fma(t83, t79, t80))
    t85 = 0.5 * t84
    t86 = tl.where(t47, t85, tl.fma(negate32(t85), t68, 1.0))
    t87 = tl.div_rn(tl.where(t47, 0.3989423, 0.3989423 * t68), t86)
    t88 = tl.div_rn(tl.div_rn(1.0, t87), tl.where(t0, x0, t1))
    t89 = tl.where((x0 == 0.0) | (x0 == 1.0), float("inf"), t88)
    return x1 * t89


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
