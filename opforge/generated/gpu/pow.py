# Written by `opforge generate`, format 1. Do not edit.
# pow(float32, float32) -> float32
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
    t0 = as_int32(x1)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = ((0.0 < x0) & (x0 < float("inf"))) & (t1 < float("inf"))
    t3 = as_int32(x0)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = t4 < 1.1754943508222875e-38
    t6 = as_int32(tl.where(t5, t4 * 8.388608e+06, t4))
    t7 = (t6 - 0x3f3504f3) >> 23
    t8 = t7.to(tl.float32)
    t9 = tl.where(t5, t8 - 23.0, t8)
    t10 = t9 * 0.6931472
    t11 = as_float32(t6 - (t7 << 23)) - 1.0
    t12 = 2.0 + t11
    t13 = tl.div_rn(1.0, t12)
    t14 = t11 * t13
    t15 = t14 + t14
    t16 = t10 + t15
    t17 = t14 * t14
    t18 = t17 * t14
    t19 = tl.fma(tl.fma(0.23421216, t17, 0.28547028), t17, 0.40000153)
    t20 = tl.fma(t19, t17, -1.9868216e-08)
    t21 = 0.6666667 + t20
    t22 = t18 * t21
    t23 = t16 + t22
    t24 = tl.fma(t9, -1.9046542e-09, tl.fma(t9, 0.6931472, negate32(t10)))
    t25 = negate32(t14)
    t26 = tl.fma(t25, t11 - (t12 - 2.0), tl.fma(t25, t12, t11))
    t27 = t26 * t13
    t28 = tl.fma(tl.fma(t14, t14, negate32(t17)), t14, tl.fma(t17, t14, negate32(t18)))
    t29 = tl.fma(tl.fma(3.0 * t17, t27, t28), t21, tl.fma(t18, t21, negate32(t22)))
    t30 = tl.fma(t27, 2.0, tl.fma(t18, t20 - (t21 - 0.6666667), t29))
    t31 = (t24 + t30) + ((t15 - (t16 - t10)) + (t22 - (t23 - t16)))
    t32 = t23 + t31
    t33 = t32 * x1
    t34 = at_most(170.18, at_least(-170.18, t33))
    t35 = as_int32(t34 * 1.442695)
    t36 = as_float32(t35 & 0x7fffffff)
    t37 = tl.where(t36 < 8.388608e+06, (t36 + 8.388608e+06) - 8.388608e+06, t36)
    t38 = as_float32(as_int32(t37) | (t35 & -0x80000000))
    t39 = tl.fma(t38, -0.6931472, t34)
    t40 = as_float32(as_int32(t33) & 0x7fffffff) < 170.18
    t41 = tl.fma(t31 - (t32 - t23), x1, tl.fma(t32, x1, negate32(t33)))
    t42 = tl.fma(t38, 1.9046542e-09, tl.where(t40, t41, 0.0))
    t43 = t39 + t42
    t44 = 1.0 + t43
    t45 = tl.fma(tl.fma(0.00019857919, t43, 0.0013933837), t43, 0.008333361)
    t46 = tl.fma(tl.fma(t45, t43, 0.041666463), t43, 0.16666667)
    t47 = tl.fma(t42 - (t43 - t39), t44, t43 - (t44 - 1.0))
    t48 = t44 + tl.fma(t43 * t43, tl.fma(t46, t43, 0.5), t47)
    t49 = tl.floor(t38 * 0.5)
    t50 = t48 * as_float32(as_int32(t49 + 8.388735e+06) << 23)
    t51 = as_float32(as_int32((t38 - t49) + 8.388735e+06) << 23)
    t52 = t50 * t51
    t53 = ~t2
    t66 = t52
    if anywhere(t53):
        t54 = as_float32(as_int32(tl.floor(t1)) | (t0 & -0x80000000))
        t55 = t54 == x1
        t56 = ((x0 != x0) | (x1 != x1)) | (((x0 < 0.0) & (float("-inf") < x0)) & (~t55))
        t57 = x1 * 0.5
        t58 = as_int32(t57)
        t59 = as_int32(tl.floor(as_float32(t58 & 0x7fffffff))) | (t58 & -0x80000000)
        t60 = ((t4 == 0.0) | (t4 == float("inf"))) | (t1 == float("inf"))
        t61 = tl.where((1.0 < t4) ^ (x1 < 0.0), tl.full((), float("inf"), tl.float32), tl.full((), 0.0, tl.float32))
        t62 = tl.where(t4 == 1.0, 1.0, tl.where(t60, t61, t52))
        t63 = (as_int32(t62) & 0x7fffffff) | (t3 & -0x80000000)
        t64 = tl.where(t55 & (as_float32(t59) != t57), as_float32(t63), t62)
        t65 = tl.where(t56, as_float32(tl.full((), 0x7fc00000, tl.int32)), t64)
        t66 = tl.where(t53, tl.where((x1 == 0.0) | (x0 == 1.0), 1.0, t65), t66)
    return t66


@triton.jit
def pow_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
