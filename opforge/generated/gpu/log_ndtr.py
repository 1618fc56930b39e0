# Written by `opforge generate`, format 1. Do not edit.
# log_ndtr(float32) -> float32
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
def element(x0):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 * -0.5
    t2 = as_float32(as_int32(x0) & 0x7fffffff) * 0.70710677
    t3 = at_most(1.8446744e+19, t2)
    t4 = tl.fma(tl.div_rn(t3, t3 + 4.0), 2.0, -1.0)
    t5 = tl.fma(tl.fma(5.629158e-05, t4, -0.00012396365), t4, -0.00035219605)
    t6 = tl.fma(tl.fma(t5, t4, 0.0025404522), t4, -0.0081177745)
    t7 = tl.fma(tl.fma(t6, t4, 0.01857089), t4, -0.03315824)
    t8 = tl.fma(tl.fma(t7, t4, 0.046869826), t4, -0.050520755)
    t9 = tl.fma(tl.fma(t8, t4, 0.034048136), t4, 0.007689907)
    t10 = tl.fma(tl.fma(t9, t4, -0.06981055), t4, 0.11649756)
    t11 = t2 + 0.5
    t12 = tl.div_rn(1.0, t11)
    t13 = (t10 + 0.5) * t12
    t14 = negate32(t13)
    t15 = t11 - t2
    t16 = tl.fma(t14, (t2 - (t11 - t15)) + (0.5 - t15), tl.fma(t14, t11, 0.5) + t10)
    t17 = tl.where(1.8446744e+19 < t2, tl.div_rn(0.5641896, t2), tl.fma(t16, t12, t13))
    t18 = 0.5 * t17
    t19 = as_int32(t18)
    t20 = (t19 - 0x3f400000) >> 23
    t21 = t20.to(tl.float32)
    t22 = as_float32(t19 - (t20 << 23)) - 1.0
    t23 = moderate_division(t22, t22 + 2.0)
    t24 = t23 * t23
    t25 = tl.fma(tl.fma(0.30360553, t24, 0.39957827), t24, 0.6666695)
    t26 = tl.fma(t23, tl.fma(t24, t25, negate32(t22)), t21 * -1.9046542e-09)
    t27 = (t19 + 0x800000) < 0x1000000
    t38 = tl.fma(t21, 0.6931472, t22 + t26)
    if anywhere(t27):
        t28 = as_int32(t18 * 1.1529215e+18)
        t29 = (t28 - 0x3f400000) >> 23
        t30 = t29.to(tl.float32) - 60.0
        t31 = as_float32(t28 - (t29 << 23)) - 1.0
        t32 = moderate_division(t31, t31 + 2.0)
        t33 = t32 * t32
        t34 = tl.fma(tl.fma(0.30360553, t33, 0.39957827), t33, 0.6666695)
        t35 = tl.fma(t32, tl.fma(t33, t34, negate32(t31)), t30 * -1.9046542e-09)
        t36 = tl.where(t18 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t18)
        t37 = tl.where((0.0 < t18) & (t18 < 1.1754943508222875e-38), tl.fma(t30, 0.6931472, t31 + t35), tl.where(t18 == 0.0, float("-inf"), t36))
        t38 = tl.where(t27, t37, t38)
    t39 = t1 * x0
    t40 = at_most(170.18, at_least(-170.18, t39))
    t41 = as_int32(t40 * 1.442695)
    t42 = as_float32(t41 & 0x7fffffff)
    t43 = tl.where(t42 < 8.388608e+06, (t42 + 8.388608e+06) - 8.388608e+06, t42)
    t44 = as_float32(as_int32(t43) | (t41 & -0x80000000))
    t45 = tl.fma(t44, -0.6931472, t40)
    t46 = as_float32(as_int32(t39) & 0x7fffffff) < 170.18
    t47 = tl.where(t46, tl.fma(t1, x0, negate32(t39)), 0.0)
    t48 = tl.fma(t44, 1.9046542e-09, t47)
    t49 = t45 + t48
    t50 = 1.0 + t49
    t51 = tl.fma(tl.fma(0.00019857919, t49, 0.0013933837), t49, 0.008333361)
    t52 = tl.fma(tl.fma(t51, t49, 0.041666463), t49, 0.16666667)
    t53 = tl.fma(t48 - (t49 - t45), t50, t49 - (t50 - 1.0))
    t54 = t50 + tl.fma(t49 * t49, tl.fma(t52, t49, 0.5), t53)
    t55 = tl.floor(t44 * 0.5)
    t56 = (t54 * t18) * as_float32(as_int32(t55 + 8.388735e+06) << 23)
    t57 = as_float32(as_int32((t44 - t55) + 8.388735e+06) << 23)
    t58 = negate32(t56 * t57)
    t59 = (as_int32(t58 + 1.0) - 0x3f400000) >> 23
    t60 = t59.to(tl.float32)
    t61 = as_float32(t0 - (t59 << 23))
    t62 = tl.fma(t58, t61, t61 - 1.0)
    t63 = moderate_division(t62, t62 + 2.0)
    t64 = t63 * t63
    t65 = tl.fma(tl.fma(0.30360553, t64, 0.39957827), t64, 0.6666695)
    t66 = tl.fma(t63, tl.fma(t64, t65, negate32(t62)), t60 * -1.9046542e-09)
    t67 = as_int32(tl.fma(t60, 0.6931472, t62 + t66)) & 0x7fffffff
    t68 = as_int32(t58)
    t69 = ~((-1.0 < t58) & (t58 < 1.2676506e+30))
    t79 = as_float32(t67 | (t68 & -0x80000000))
    if anywhere(t69):
        t70 = (t68 - 0x3f400000) >> 23
        t71 = t70.to(tl.float32)
        t72 = as_float32(t68 - (t70 << 23)) - 1.0
        t73 = moderate_division(t72, t72 + 2.0)
        t74 = t73 * t73
        t75 = tl.fma(tl.fma(0.30360553, t74, 0.39957827), t74, 0.6666695)
        t76 = tl.fma(t73, tl.fma(t74, t75, negate32(t72)), t71 * -1.9046542e-09)
        t77 = tl.where(t58 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t58)
        t78 = tl.where((0.0 < t58) & (t58 < float("inf")), tl.fma(t71, 0.6931472, t72 + t76), tl.where(t58 == -1.0, float("-inf"), t77))
        t79 = tl.where(t69, t78, t79)
    return tl.where(x0 < 0.0, tl.fma(t1, x0, t38), t79)


@triton.jit
def log_ndtr_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
