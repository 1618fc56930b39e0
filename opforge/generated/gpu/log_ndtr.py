# Written by `opforge generate`, format 1. Do not edit.
# log_ndtr(float32) -> float32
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
def element(x0):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 * -0.5
    t2 = as_float32(as_int32(x0) & 0x7fffffff) * 0.70710677
    t3 = 1.8446744e+19 < t2
    t4 = tl.where(t3, 1.8446744e+19, t2)
    t5 = tl.fma(tl.div_rn(t4, t4 + 4.0), 2.0, -1.0)
    t6 = tl.fma(tl.fma(5.629158e-05, t5, -0.00012396365), t5, -0.00035219605)
    t7 = tl.fma(tl.fma(t6, t5, 0.0025404522), t5, -0.0081177745)
    t8 = tl.fma(tl.fma(t7, t5, 0.01857089), t5, -0.03315824)
    t9 = tl.fma(tl.fma(t8, t5, 0.046869826), t5, -0.050520755)
    t10 = tl.fma(tl.fma(t9, t5, 0.034048136), t5, 0.007689907)
    t11 = tl.fma(tl.fma(t10, t5, -0.06981055), t5, 0.11649756)
    t12 = t2 + 0.5
    t13 = tl.div_rn(1.0, t12)
    t14 = (t11 + 0.5) * t13
    t15 = negate32(t14)
    t16 = t12 - t2
    t17 = tl.fma(t15, (t2 - (t12 - t16)) + (0.5 - t16), tl.fma(t15, t12, 0.5) + t11)
    t18 = tl.where(t3, tl.div_rn(0.5641896, t2), tl.fma(t17, t13, t14))
    t19 = 0.5 * t18
    t20 = (1.1754943508222875e-38 <= t19) & (t19 < float("inf"))
    t21 = as_int32(t19)
    t22 = (t21 - 0x3f400000) >> 23
    t23 = t22.to(tl.float32)
    t24 = as_float32(t21 - (t22 << 23)) - 1.0
    t25 = tl.div_rn(t24, t24 + 2.0)
    t26 = t25 * t25
    t27 = tl.fma(tl.fma(0.30360553, t26, 0.39957827), t26, 0.6666695)
    t28 = tl.fma(t25, tl.fma(t26, t27, negate32(t24)), t23 * -1.9046542e-09)
    t29 = ~t20
    t40 = tl.fma(t23, 0.6931472, t24 + t28)
    if anywhere(t29):
        t30 = as_int32(t19 * 1.1529215e+18)
        t31 = (t30 - 0x3f400000) >> 23
        t32 = t31.to(tl.float32) - 60.0
        t33 = as_float32(t30 - (t31 << 23)) - 1.0
        t34 = tl.div_rn(t33, t33 + 2.0)
        t35 = t34 * t34
        t36 = tl.fma(tl.fma(0.30360553, t35, 0.39957827), t35, 0.6666695)
        t37 = tl.fma(t34, tl.fma(t35, t36, negate32(t33)), t32 * -1.9046542e-09)
        t38 = tl.where(t19 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t19)
        t39 = tl.where((0.0 < t19) & (t19 < 1.1754943508222875e-38), tl.fma(t32, 0.6931472, t33 + t37), tl.where(t19 == 0.0, float("-inf"), t38))
        t40 = tl.where(t29, t39, t40)
    t41 = t1 * x0
    t42 = tl.where(t41 < -170.18, -170.18, t41)
    t43 = tl.where(170.18 < t42, 170.18, t42)
    t44 = as_int32(t43 * 1.442695)
    t45 = as_float32(t44 & 0x7fffffff)
    t46 = tl.where(t45 < 8.388608e+06, (t45 + 8.388608e+06) - 8.388608e+06, t45)
    t47 = as_float32(as_int32(t46) | (t44 & -0x80000000))
    t48 = tl.fma(t47, -0.6931472, t43)
    t49 = as_float32(as_int32(t41) & 0x7fffffff) < 170.18
    t50 = tl.where(t49, tl.fma(t1, x0, negate32(t41)), 0.0)
    t51 = tl.fma(t47, 1.9046542e-09, t50)
    t52 = t48 + t51
    t53 = 1.0 + t52
    t54 = tl.fma(tl.fma(0.00019857919, t52, 0.0013933837), t52, 0.008333361)
    t55 = tl.fma(tl.fma(t54, t52, 0.041666463), t52, 0.16666667)
    t56 = tl.fma(t51 - (t52 - t48), t53, t52 - (t53 - 1.0))
    t57 = t53 + tl.fma(t52 * t52, tl.fma(t55, t52, 0.5), t56)
    t58 = tl.floor(t47 * 0.5)
    t59 = (t57 * t19) * as_float32(as_int32(t58 + 8.388735e+06) << 23)
    t60 = as_float32(as_int32((t47 - t58) + 8.388735e+06) << 23)
    t61 = negate32(t59 * t60)
    t62 = (as_int32(t61 + 1.0) - 0x3f400000) >> 23
    t63 = t62.to(tl.float32)
    t64 = as_float32(t0 - (t62 << 23))
    t65 = tl.fma(t61, t64, t64 - 1.0)
    t66 = tl.div_rn(t65, t65 + 2.0)
    t67 = t66 * t66
    t68 = tl.fma(tl.fma(0.30360553, t67, 0.39957827), t67, 0.6666695)
    t69 = tl.fma(t66, tl.fma(t67, t68, negate32(t65)), t63 * -1.9046542e-09)
    t70 = as_int32(tl.fma(t63, 0.6931472, t65 + t69)) & 0x7fffffff
    t71 = as_int32(t61)
    t72 = ~((-1.0 < t61) & (t61 < 1.2676506e+30))
    t82 = as_float32(t70 | (t71 & -0x80000000))
    if anywhere(t72):
        t73 = (t71 - 0x3f400000) >> 23
        t74 = t73.to(tl.float32)
        t75 = as_float32(t71 - (t73 << 23)) - 1.0
        t76 = tl.div_rn(t75, t75 + 2.0)
        t77 = t76 * t76
        t78 = tl.fma(tl.fma(0.30360553, t77, 0.39957827), t77, 0.6666695)
        t79 = tl.fma(t76, tl.fma(t77, t78, negate32(t75)), t74 * -1.9046542e-09)
        t80 = tl.where(t61 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t61)
        t81 = tl.where((0.0 < t61) & (t61 < float("inf")), tl.fma(t74, 0.6931472, t75 + t79), tl.where(t61 == -1.0, float("-inf"), t80))
        t82 = tl.where(t72, t81, t82)
    return tl.where(x0 < 0.0, tl.fma(t1, x0, t40), t82)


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
