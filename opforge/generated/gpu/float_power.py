# Written by `opforge generate`, format 1. Do not edit.
# float_power(float32, float32) -> float64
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
    t1 = (tl.full((), 0.0, tl.float64) < t0) & (t0 < tl.full((), float("inf"), tl.float64))
    t2 = x1.to(tl.float64)
    t3 = as_int64(t2)
    t4 = as_float64(t3 & 0x7fffffffffffffff)
    t5 = t1 & (t4 < tl.full((), float("inf"), tl.float64))
    t6 = as_int64(t0)
    t7 = as_float64(t6 & 0x7fffffffffffffff)
    t8 = t7 < tl.full((), 2.2250738585072014e-308, tl.float64)
    t9 = as_int64(tl.where(t8, t7 * 4503599627370496.0, t7))
    t10 = (t9 - 0x3fe6a09e667f3c00) >> 52
    t11 = t10.to(tl.int32).to(tl.float64)
    t12 = tl.where(t8, t11 - 52.0, t11)
    t13 = t12 * 0.6931471805599453
    t14 = as_float64(t9 - (t10 << 52)) - 1.0
    t15 = 2.0 + t14
    t16 = 1.0 / t15
    t17 = t14 * t16
    t18 = t17 + t17
    t19 = t13 + t18
    t20 = t17 * t17
    t21 = t20 * t17
    t22 = tl.fma(tl.full((), 0.13199487831170137, tl.float64), t20, tl.full((), 0.1325648688908874, tl.float64))
    t23 = tl.fma(t22, t20, tl.full((), 0.15386771101628635, tl.float64))
    t24 = tl.fma(t23, t20, tl.full((), 0.18181784078424468, tl.float64))
    t25 = tl.fma(t24, t20, tl.full((), 0.22222222523095886, tl.float64))
    t26 = tl.fma(t25, t20, tl.full((), 0.2857142857008257, tl.float64))
    t27 = tl.fma(t26, t20, tl.full((), 0.4000000000000229, tl.float64))
    t28 = tl.fma(t27, t20, tl.full((), 3.700743415417188e-17, tl.float64))
    t29 = 0.6666666666666666 + t28
    t30 = t21 * t29
    t31 = t19 + t30
    t32 = tl.fma(t12, tl.full((), 0.6931471805599453, tl.float64), negate64(t13))
    t33 = tl.fma(t12, tl.full((), 2.3190468138462996e-17, tl.float64), t32)
    t34 = negate64(t17)
    t35 = tl.fma(t34, t14 - (t15 - 2.0), tl.fma(t34, t15, t14))
    t36 = t35 * t16
    t37 = tl.fma(tl.fma(t17, t17, negate64(t20)), t17, tl.fma(t20, t17, negate64(t21)))
    t38 = tl.fma(tl.fma(3.0 * t20, t36, t37), t29, tl.fma(t21, t29, negate64(t30)))
    t39 = tl.fma(t21, t28 - (t29 - 0.6666666666666666), t38)
    t40 = t33 + tl.fma(t36, tl.full((), 2.0, tl.float64), t39)
    t41 = t40 + ((t18 - (t19 - t13)) + (t30 - (t31 - t19)))
    t42 = t31 + t41
    t43 = t42 * t2
    t44 = t43 < tl.full((), -1370.8200000000002, tl.float64)
    t45 = tl.where(t44, -1370.8200000000002, t43)
    t46 = tl.full((), 1370.8200000000002, tl.float64) < t45
    t47 = tl.where(t46, 1370.8200000000002, t45)
    t48 = as_int64(t47 * 1.4426950408889634)
    t49 = as_float64(t48 & 0x7fffffffffffffff)
    t50 = t49 < tl.full((), 4503599627370496.0, tl.float64)
    t51 = (t49 + 4503599627370496.0) - 4503599627370496.0
    t52 = as_int64(tl.where(t50, t51, t49)) | (t48 & -0x8000000000000000)
    t53 = as_float64(t52)
    t54 = tl.fma(t53, tl.full((), -0.6931471805599453, tl.float64), t47)
    t55 = as_float64(as_int64(t43) & 0x7fffffffffffffff) < tl.full((), 1370.8200000000002, tl.float64)
    t56 = tl.fma(t41 - (t42 - t31), t2, tl.fma(t42, t2, negate64(t43)))
    t57 = tl.fma(t53, tl.full((), -2.3190468138462996e-17, tl.float64), tl.where(t55, t56, 0.0))
    t58 = t54 + t57
    t59 = 1.0 + t58
    t60 = tl.fma(tl.full((), 2.0889461562713884e-09, tl.float64), t58, tl.full((), 2.5105457056131347e-08, tl.float64))
    t61 = tl.fma(t60, t58, tl.full((), 2.755734989653533e-07, tl.float64))
    t62 = tl.fma(t61, t58, tl.full((), 2.755725483214021e-06, tl.float64))
    t63 = tl.fma(t62, t58, tl.full((), 2.480158724487664e-05, tl.float64))
    t64 = tl.fma(t63, t58, tl.full((), 0.00019841269875259333, tl.float64))
    t65 = tl.fma(t64, t58, tl.full((), 0.001388888888891858, tl.float64))
    t66 = tl.fma(t65, t58, tl.full((), 0.008333333333326013, tl.float64))
    t67 = tl.fma(t66, t58, tl.full((), 0.041666666666666616, tl.float64))
    t68 = tl.fma(t67, t58, tl.full((), 0.1666666666666667, tl.float64))
    t69 = tl.fma(t57 - (t58 - t54), t59, t58 - (t59 - 1.0))
    t70 = tl.fma(t58 * t58, tl.fma(t68, t58, tl.full((), 0.5, tl.float64)), t69)
    t71 = tl.floor(t53 * 0.5)
    t72 = as_float64(as_int64(t71 + 4503599627371519.0) << 52)
    t73 = as_int64((t53 - t71) + 4503599627371519.0) << 52
    t74 = ((t59 + t70) * t72) * as_float64(t73)
    t75 = ~t5
    t91 = t74
    if anywhere(t75):
        t76 = (t2 == tl.full((), 0.0, tl.float64)) | (t0 == tl.full((), 1.0, tl.float64))
        t77 = (t0 < tl.full((), 0.0, tl.float64)) & (tl.full((), float("-inf"), tl.float64) < t0)
        t78 = as_int64(tl.floor(t4)) | (t3 & -0x8000000000000000)
        t79 = as_float64(t78) == t2
        t80 = t2 * 0.5
        t81 = as_int64(t80)
        t82 = as_int64(tl.floor(as_float64(t81 & 0x7fffffffffffffff)))
        t83 = as_float64(t82 | (t81 & -0x8000000000000000)) != t80
        t84 = (t7 == tl.full((), 0.0, tl.float64)) | (t7 == tl.full((), float("inf"), tl.float64))
        t85 = t84 | (t4 == tl.full((), float("inf"), tl.float64))
        t86 = (tl.full((), 1.0, tl.float64) < t7) ^ (t2 < tl.full((), 0.0, tl.float64))
        t87 = tl.where(t86, tl.full((), float("inf"), tl.float64), tl.full((), 0.0, tl.float64))
        t88 = tl.where(t7 == tl.full((), 1.0, tl.float64), 1.0, tl.where(t85, t87, t74))
        t89 = (as_int64(t88) & 0x7fffffffffffffff) | (t6 & -0x8000000000000000)
        t90 = tl.where(((t0 != t0) | (t2 != t2)) | (t77 & (~t79)), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), tl.where(t79 & t83, as_float64(t89), t88))
        t91 = tl.where(t75, tl.where(t76, 1.0, t90), t91)
    return t91


@triton.jit
def float_power_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
