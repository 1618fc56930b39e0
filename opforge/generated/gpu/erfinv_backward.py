# Written by `opforge generate`, format 1. Do not edit.
# erfinv_backward(float32, float32) -> float32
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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = x0 < 0.0
    t3 = tl.fma(negate32(x0), x0, 1.0)
    t4 = t3 < 0.01831564
    t5 = tl.where(t4, 1.0 - t1, t3)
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
    t28 = t26 - 2.0
    t29 = tl.fma(tl.fma(6.8496576e-08, t28, 2.1623845e-07), t28, -4.885368e-06)
    t30 = tl.fma(tl.fma(t29, t28, 7.86769e-06), t28, 0.00021597928)
    t31 = tl.fma(tl.fma(t30, t28, -0.001692456), t28, -0.0019681826)
    t32 = tl.fma(tl.fma(t31, t28, 0.24976815), t28, 1.3772153)
    t33 = t1 * t32
    t34 = tl.where(t4, t27, t33)
    t35 = as_float32(as_int32(t34) & 0x7fffffff) < float("inf")
    t36 = tl.sqrt_rn(tl.div_rn(0.125, t26) * t27) - 0.25
    t37 = tl.fma(tl.fma(-1485.1178, t36, -557.5408), t36, -58.949066)
    t38 = tl.fma(tl.fma(t37, t36, 36.21344), t36, -1.3878323)
    t39 = tl.fma(tl.fma(t38, t36, -4.991221), t36, 0.792786)
    t40 = tl.where(t4, negate32(tl.fma(t39, t36, 0.33181143)), tl.fma(t1, t32, negate32(t33)))
    t41 = as_int32(t34 + tl.where(t35, t40, 0.0)) & 0x7fffffff
    t42 = as_float32(t41 | (t0 & -0x80000000))
    t43 = tl.where(t2, negate32(t42), t42)
    t44 = t43 * t43
    t45 = at_most(170.18, at_least(-170.18, t44))
    t46 = as_int32(t45 * 1.442695)
    t47 = as_float32(t46 & 0x7fffffff)
    t48 = tl.where(t47 < 8.388608e+06, (t47 + 8.388608e+06) - 8.388608e+06, t47)
    t49 = as_float32(as_int32(t48) | (t46 & -0x80000000))
    t50 = tl.fma(t49, -0.6931472, t45)
    t51 = as_float32(as_int32(t44) & 0x7fffffff) < 170.18
    t52 = tl.where(t51, tl.fma(t43, t43, negate32(t44)), 0.0)
    t53 = tl.fma(t49, 1.9046542e-09, t52)
    t54 = t50 + t53
    t55 = 1.0 + t54
    t56 = tl.fma(tl.fma(0.00019857919, t54, 0.0013933837), t54, 0.008333361)
    t57 = tl.fma(tl.fma(t56, t54, 0.041666463), t54, 0.16666667)
    t58 = tl.fma(t53 - (t54 - t50), t55, t54 - (t55 - 1.0))
    t59 = t55 + tl.fma(t54 * t54, tl.fma(t57, t54, 0.5), t58)
    t60 = tl.floor(t49 * 0.5)
    t61 = t59 * as_float32(as_int32(t60 + 8.388735e+06) << 23)
    t62 = as_float32(as_int32((t49 - t60) + 8.388735e+06) << 23)
    t63 = as_float32(as_int32(t43) & 0x7fffffff)
    t64 = at_most(1.8446744e+19, t63)
    t65 = tl.fma(tl.div_rn(t64, t64 + 4.0), 2.0, -1.0)
    t66 = tl.fma(tl.fma(5.629158e-05, t65, -0.00012396365), t65, -0.00035219605)
    t67 = tl.fma(tl.fma(t66, t65, 0.0025404522), t65, -0.0081177745)
    t68 = tl.fma(tl.fma(t67, t65, 0.01857089), t65, -0.03315824)
    t69 = tl.fma(tl.fma(t68, t65, 0.046869826), t65, -0.050520755)
    t70 = tl.fma(tl.fma(t69, t65, 0.034048136), t65, 0.007689907)
    t71 = tl.fma(tl.fma(t70, t65, -0.06981055), t65, 0.11649756)
    t72 = t63 + 0.5
    t73 = tl.div_rn(1.0, t72)
    t74 = (t71 + 0.5) * t73
    t75 = negate32(t74)
    t76 = t72 - t63
    t77 = tl.fma(t75, (t63 - (t72 - t76)) + (0.5 - t76), tl.fma(t75, t72, 0.5) + t71)
    t78 = tl.where(1.8446744e+19 < t63, tl.div_rn(0.5641896, t63), tl.fma(t77, t73, t74))
    t79 = tl.where(t43 < 0.0, tl.fma(t61 * t62, 2.0, negate32(t78)), t78)
    t80 = tl.div_rn(0.88622695 * t79, tl.where(t2, 1.0 + x0, 1.0 - x0))
    return x1 * tl.where(t1 == 1.0, float("inf"), t80)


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
