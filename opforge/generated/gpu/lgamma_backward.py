# Written by `opforge generate`, format 1. Do not edit.
# lgamma_backward(float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float64(x):
    return x.to(tl.float64, bitcast=True)


@triton.jit
def as_int64(x):
    return x.to(tl.int64, bitcast=True)


@triton.jit
def as_uint64(x):
    return x.to(tl.uint64, bitcast=True)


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
    t3 = 1.0 / t2
    t4 = negate64(t3)
    t5 = t3 * t3
    t6 = tl.fma(tl.full((), -0.01727067749248281, tl.float64), t5, tl.full((), 0.0074995306290153935, tl.float64))
    t7 = tl.fma(t6, t5, tl.full((), -0.004165897917215088, tl.float64))
    t8 = tl.fma(t7, t5, tl.full((), 0.003968250006364002, tl.float64))
    t9 = tl.fma(t8, t5, tl.full((), -0.008333333323899518, tl.float64))
    t10 = tl.fma(t9, t5, tl.full((), 0.08333333333332583, tl.float64))
    t11 = tl.full((), 2.2250738585072014e-308, tl.float64) <= t2
    t12 = t11 & (t2 < tl.full((), float("inf"), tl.float64))
    t13 = (as_uint64(t2) + 0x8000000000000) >> 52
    t14 = as_float64(t13 | 0x4330000000000000) - 4503599627371519.0
    t15 = as_int64(t2) - ((t13 - 1023) << 52).to(tl.int64)
    t16 = as_float64(t15) - 1.0
    t17 = t16 / (t16 + 2.0)
    t18 = t17 * t17
    t19 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t18, tl.full((), 0.15250190403939842, tl.float64))
    t20 = tl.fma(t19, t18, tl.full((), 0.18186355970313647, tl.float64))
    t21 = tl.fma(t20, t18, tl.full((), 0.22222138504244715, tl.float64))
    t22 = tl.fma(t21, t18, tl.full((), 0.2857142939525225, tl.float64))
    t23 = tl.fma(t22, t18, tl.full((), 0.3999999999616193, tl.float64))
    t24 = tl.fma(t23, t18, tl.full((), 0.6666666666667271, tl.float64))
    t25 = tl.fma(t17, tl.fma(t18, t24, negate64(t16)), t14 * 2.3190468138462996e-17)
    t26 = tl.fma(t14, tl.full((), 0.6931471805599453, tl.float64), t16 + t25)
    t27 = ~t12
    t48 = t26
    if anywhere(t27):
        t28 = t2 < tl.full((), 2.2250738585072014e-308, tl.float64)
        t29 = t2 * 1.152921504606847e+18
        t30 = (as_uint64(t29) + 0x8000000000000) >> 52
        t31 = as_float64(t30 | 0x4330000000000000) - 4503599627371519.0
        t32 = t31 - 60.0
        t33 = as_int64(t29) - ((t30 - 1023) << 52).to(tl.int64)
        t34 = as_float64(t33) - 1.0
        t35 = t34 / (t34 + 2.0)
        t36 = t35 * t35
        t37 = tl.fma(tl.full((), 0.15368177737115032, tl.float64), t36, tl.full((), 0.15250190403939842, tl.float64))
        t38 = tl.fma(t37, t36, tl.full((), 0.18186355970313647, tl.float64))
        t39 = tl.fma(t38, t36, tl.full((), 0.22222138504244715, tl.float64))
        t40 = tl.fma(t39, t36, tl.full((), 0.2857142939525225, tl.float64))
        t41 = tl.fma(t40, t36, tl.full((), 0.3999999999616193, tl.float64))
        t42 = tl.fma(t41, t36, tl.full((), 0.6666666666667271, tl.float64))
        t43 = tl.fma(t35, tl.fma(t36, t42, negate64(t34)), t32 * 2.3190468138462996e-17)
        t44 = tl.fma(t32, tl.full((), 0.6931471805599453, tl.float64), t34 + t43)
        t45 = tl.where(t2 < tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t2)
        t46 = tl.where(t2 == tl.full((), 0.0, tl.float64), float("-inf"), t45)
        t47 = tl.where((tl.full((), 0.0, tl.float64) < t2) & t28, t44, t46)
        t48 = tl.where(t27, t47, t48)
    t49 = tl.fma(t4, tl.fma(t3, t10, tl.full((), 0.5, tl.float64)), t48)
    t50 = tl.floor(t2)
    t51 = t2 - t50
    t52 = (t51 - 0.46163214496836236) - -1.5522348162858677e-17
    t53 = t51 - 0.5
    t54 = tl.fma(tl.full((), 0.00012117401885317255, tl.float64), t53, tl.full((), -0.00017833272270159376, tl.float64))
    t55 = tl.fma(t54, t53, tl.full((), 9.329417180104283e-05, tl.float64))
    t56 = tl.fma(t55, t53, tl.full((), -0.00014465712319047423, tl.float64))
    t57 = tl.fma(t56, t53, tl.full((), 0.00032588127549081644, tl.float64))
    t58 = tl.fma(t57, t53, tl.full((), -0.0004860342892284983, tl.float64))
    t59 = tl.fma(t58, t53, tl.full((), 0.0006902819742404243, tl.float64))
    t60 = tl.fma(t59, t53, tl.full((), -0.0010364321021703628, tl.float64))
    t61 = tl.fma(t60, t53, tl.full((), 0.001563503432838609, tl.float64))
    t62 = tl.fma(t61, t53, tl.full((), -0.002345499824138933, tl.float64))
    t63 = tl.fma(t62, t53, tl.full((), 0.0035180887001809314, tl.float64))
    t64 = tl.fma(t63, t53, tl.full((), -0.0052799366369050945, tl.float64))
    t65 = tl.fma(t64, t53, tl.full((), 0.00792702332795765, tl.float64))
    t66 = tl.fma(t65, t53, tl.full((), -0.0119082201531218, tl.float64))
    t67 = tl.fma(t66, t53, tl.full((), 0.017907248235536185, tl.float64))
    t68 = tl.fma(t67, t53, tl.full((), -0.026975796657626755, tl.float64))
    t69 = tl.fma(t68, t53, tl.full((), 0.04076083394339294, tl.float64))
    t70 = tl.fma(t69, t53, tl.full((), -0.06192213327554267, tl.float64))
    t71 = tl.fma(t70, t53, tl.full((), 0.09498872445284973, tl.float64))
    t72 = tl.fma(t71, t53, tl.full((), -0.14840492305388028, tl.float64))
    t73 = tl.fma(t72, t53, tl.full((), 0.24054248424078722, tl.float64))
    t74 = tl.fma(t73, t53, tl.full((), -0.4236274212814606, tl.float64))
    t75 = tl.fma(t74, t53, tl.full((), 0.9510558760318328, tl.float64))
    t76 = tl.where(t50 < tl.full((), 1.0, tl.float64), t4, 0.0)
    t77 = tl.where(tl.full((), 6.0, tl.float64) < t50, 1.0 / (t51 + 6.0), 0.0)
    t78 = tl.where(tl.full((), 5.0, tl.float64) < t50, 1.0 / (t51 + 5.0), 0.0)
    t79 = tl.where(tl.full((), 4.0, tl.float64) < t50, 1.0 / (t51 + 4.0), 0.0)
    t80 = tl.where(tl.full((), 3.0, tl.float64) < t50, 1.0 / (t51 + 3.0), 0.0)
    t81 = tl.where(tl.full((), 2.0, tl.float64) < t50, 1.0 / (t51 + 2.0), 0.0)
    t82 = tl.where(tl.full((), 1.0, tl.float64) < t50, 1.0 / (t51 + 1.0), 0.0)
    t83 = (((((t76 + t77) + t78) + t79) + t80) + t81) + t82
    t84 = tl.where(tl.full((), 8.0, tl.float64) <= t2, t49, (t52 * t75) + t83)
    t114 = t84
    if anywhere(t1):
        t85 = as_int64(t0)
        t86 = as_float64(t85 & 0x7fffffffffffffff)
        t87 = tl.fma(tl.floor(t86 * 0.5), tl.full((), -2.0, tl.float64), t86)
        t88 = tl.fma(t87, tl.full((), 2.0, tl.float64), tl.full((), 6755399441055744.0, tl.float64))
        t89 = as_int64(t88)
        t90 = (t89 & 1) != tl.full((), 0, tl.int64)
        t91 = tl.fma(t88 - 6755399441055744.0, tl.full((), -0.5, tl.float64), t87)
        t92 = t91 * 3.141592653589793
        t93 = tl.fma(t91, tl.full((), 3.141592653589793, tl.float64), negate64(t92))
        t94 = tl.fma(t91, tl.full((), 1.2246467991473532e-16, tl.float64), t93)
        t95 = tl.fma(t92, t92, t92 * (t94 + t94))
        t96 = tl.fma(tl.full((), -1.1355521999141661e-11, tl.float64), t95, tl.full((), 2.087564494368078e-09, tl.float64))
        t97 = tl.fma(t96, t95, tl.full((), -2.755731378778835e-07, tl.float64))
        t98 = tl.fma(t97, t95, tl.full((), 2.480158728757563e-05, tl.float64))
        t99 = tl.fma(t98, t95, tl.full((), -0.001388888888887116, tl.float64))
        t100 = tl.fma(t99, t95, tl.full((), 0.04166666666666658, tl.float64))
        t101 = tl.fma(t95, tl.fma(t100, t95, tl.full((), -0.5, tl.float64)), tl.full((), 1.0, tl.float64))
        t102 = tl.fma(tl.full((), 1.5890771476277585e-10, tl.float64), t95, tl.full((), -2.505065581246146e-08, tl.float64))
        t103 = tl.fma(t102, t95, tl.full((), 2.755731305091133e-06, tl.float64))
        t104 = tl.fma(t103, t95, tl.full((), -0.00019841269828002722, tl.float64))
        t105 = tl.fma(t104, t95, tl.full((), 0.008333333333320222, tl.float64))
        t106 = tl.fma(t105, t95, tl.full((), -0.16666666666666624, tl.float64))
        t107 = tl.fma(t94 * t95, tl.full((), -0.125, tl.float64), t94)
        t108 = t92 + tl.fma(t92 * t95, t106, t107)
        t109 = as_int64(tl.where(t90, t101, t108)) ^ (((t89 << 62) ^ t85) & -0x8000000000000000)
        t110 = as_float64(t109)
        t111 = as_int64(tl.where(t90, t108, t101)) ^ (((t89 + 1) << 62) & -0x8000000000000000)
        t112 = tl.fma(as_float64(t111) / t110, tl.full((), -3.141592653589793, tl.float64), t84)
        t113 = tl.where(t110 == tl.full((), 0.0, tl.float64), as_float64(tl.full((), 0x7ff8000000000000, tl.int64)), t112)
        t114 = tl.where(t1, t113, t114)
    return x1 * t114.to(tl.float32)


@triton.jit
def lgamma_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
