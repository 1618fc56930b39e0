# Written by `opforge generate`, format 1. Do not edit.
# digamma_backward(float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_int64(x):
    return x.to(tl.int64, bitcast=True)


@triton.jit
def negate64(x):
    return (x.to(tl.int64, bitcast=True) ^ (-1 << 63)).to(tl.float64, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0, x1):
    t0 = x0.to(tl.float64)
    t1 = t0 < tl.full((), 0.0, tl.float64)
    t2 = tl.where(t1, 1.0 - t0, t0)
    t3 = 1.0 / (t2 + 10.0)
    t4 = t3 * t3
    t5 = tl.fma(tl.full((), -529.1242424242424, tl.float64), t4, tl.full((), 54.971177944862156, tl.float64))
    t6 = tl.fma(t5, t4, tl.full((), -7.092156862745098, tl.float64))
    t7 = tl.fma(t6, t4, tl.full((), 1.1666666666666667, tl.float64))
    t8 = tl.fma(t7, t4, tl.full((), -0.2531135531135531, tl.float64))
    t9 = tl.fma(t8, t4, tl.full((), 0.07575757575757576, tl.float64))
    t10 = tl.fma(t9, t4, tl.full((), -0.03333333333333333, tl.float64))
    t11 = tl.fma(t10, t4, tl.full((), 0.023809523809523808, tl.float64))
    t12 = tl.fma(t11, t4, tl.full((), -0.03333333333333333, tl.float64))
    t13 = tl.fma(t12, t4, tl.full((), 0.16666666666666666, tl.float64))
    t14 = tl.fma(tl.fma(t13, t3, tl.full((), 0.5, tl.float64)), t3, tl.full((), 1.0, tl.float64))
    t15 = t2 + 9.0
    t16 = t2 + 8.0
    t17 = ((t14 * t3) + (1.0 / (t15 * t15))) + (1.0 / (t16 * t16))
    t18 = t2 + 7.0
    t19 = t2 + 6.0
    t20 = (t17 + (1.0 / (t18 * t18))) + (1.0 / (t19 * t19))
    t21 = t2 + 5.0
    t22 = t2 + 4.0
    t23 = (t20 + (1.0 / (t21 * t21))) + (1.0 / (t22 * t22))
    t24 = t2 + 3.0
    t25 = t2 + 2.0
    t26 = (t23 + (1.0 / (t24 * t24))) + (1.0 / (t25 * t25))
    t27 = t2 + 1.0
    t28 = t2 + 0.0
    t29 = (t26 + (1.0 / (t27 * t27))) + (1.0 / (t28 * t28))
    t30 = t29 * 1.0
    t59 = t30
    if anywhere(t1):
        t31 = as_int64(t0)
        t32 = as_float64(t31 & 0x7fffffffffffffff)
        t33 = tl.fma(tl.floor(t32 * 0.5), tl.full((), -2.0, tl.float64), t32)
        t34 = tl.fma(t33, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t35 = as_int64(t34)
        t36 = (t35 & 1) != tl.full((), 0, tl.int64)
        t37 = tl.fma(t34 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t33)
        t38 = t37 * 3.141592653589793
        t39 = tl.fma(t37, tl.full((), 3.141592653589793, tl.float64), negate64(t38))
        t40 = tl.fma(t37, tl.full((), 1.2246467991473532e-16, tl.float64), t39)
        t41 = tl.fma(t38, t38, t38 * (t40 + t40))
        t42 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t41, tl.full((), -2.505065581246146e-08, tl.float64))
        t43 = tl.fma(t42, t41, tl.full((), 2.755731305091133e-06, tl.float64))
        t44 = tl.fma(t43, t41, tl.full((), -0.00019841269828002722, tl.float64))
        t45 = tl.fma(t44, t41, tl.full((), 0.008333333333320222, tl.float64))
        t46 = tl.fma(t45, t41, tl.full((), -0.16666666666666624, tl.float64))
        t47 = tl.fma(t40 * t41, tl.full((), -0.125, tl.float64), t40)
        t48 = t38 + tl.fma(t38 * t41, t46, t47)
        t49 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t41, tl.full((), 2.087564494368078e-09, tl.float64))
        t50 = tl.fma(t49, t41, tl.full((), -2.755731378778835e-07, tl.float64))
        t51 = tl.fma(t50, t41, tl.full((), 2.480158728757563e-05, tl.float64))
        t52 = tl.fma(t51, t41, tl.full((), -0.001388888888887116, tl.float64))
        t53 = tl.fma(t52, t41, tl.full((), 0.04166666666666658, tl.float64))
        t54 = tl.fma(t41, tl.fma(t53, t41, tl.full((), -0.5, tl.float64)), tl.full((), 1.0, tl.float64))
        t55 = as_int64(tl.where(t36, t48, t54)) ^ (((t35 + 1) << 62) & -0x8000000000000000)
        t56 = as_int64(tl.where(t36, t54, t48)) ^ (((t35 << 62) ^ t31) & -0x8000000000000000)
        t57 = as_float64(t55) / as_float64(t56)
        t58 = tl.fma(tl.full((), 9.869604401089358, tl.float64), t57 * t57, tl.full((), 9.869604401089358, tl.float64))
        t59 = tl.where(t1, t58 - t30, t59)
    return x1 * t59.to(tl.float32)


@triton.jit
def digamma_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
