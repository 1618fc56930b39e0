// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_digamma
// digamma(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = convert<f64>(x0);
        const auto t1 = t0 < splat<N>(0.0);
        const auto t2 = select(t1, (splat<N>(1.0) - t0), t0);
        const auto t3 = splat<N>(1.0) / t2;
        const auto t4 = -t3;
        const auto t5 = t3 * t3;
        const auto t6 = fma(splat<N>(-0.01727067749248281), t5, splat<N>(0.0074995306290153935));
        const auto t7 = fma(fma(t6, t5, splat<N>(-0.004165897917215088)), t5, splat<N>(0.003968250006364002));
        const auto t8 = fma(fma(t7, t5, splat<N>(-0.008333333323899518)), t5, splat<N>(0.08333333333332583));
        const auto t9 = t2 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t10 = both((splat<N>(2.2250738585072014e-308) <= t2), t9);
        const auto t11 = bitcast<u64>(t2) + splat<N>(u64(0x8000000000000u));
        const auto t12 = t11 >> splat<N>(u64(52));
        const auto t13 = bitcast<f64>((t12 | splat<N>(u64(0x4330000000000000u))));
        const auto t14 = t13 - splat<N>(4503599627371519.0);
        const auto t15 = (t12 - splat<N>(u64(1023))) << splat<N>(u64(52));
        const auto t16 = bitcast<f64>((bitcast<i64>(t2) - bitcast<i64>(t15)));
        const auto t17 = t16 - splat<N>(1.0);
        const auto t18 = t17 / (t17 + splat<N>(2.0));
        const auto t19 = t18 * t18;
        const auto t20 = fma(splat<N>(0.15368177737115032), t19, splat<N>(0.15250190403939842));
        const auto t21 = fma(fma(t20, t19, splat<N>(0.18186355970313647)), t19, splat<N>(0.22222138504244715));
        const auto t22 = fma(fma(t21, t19, splat<N>(0.2857142939525225)), t19, splat<N>(0.3999999999616193));
        const auto t23 = fma(t19, fma(t22, t19, splat<N>(0.6666666666667271)), (-t17));
        const auto t24 = fma(t18, t23, (t14 * splat<N>(2.3190468138462996e-17)));
        const auto t25 = fma(t14, splat<N>(0.6931471805599453), (t17 + t24));
        const auto t26 = ~t10;
        auto t46 = t25;
        if (any(t26)) [[unlikely]] {
          const auto t27 = both((splat<N>(0.0) < t2), (t2 < splat<N>(2.2250738585072014e-308)));
          const auto t28 = t2 * splat<N>(1.152921504606847e+18);
          const auto t29 = bitcast<u64>(t28) + splat<N>(u64(0x8000000000000u));
          const auto t30 = t29 >> splat<N>(u64(52));
          const auto t31 = bitcast<f64>((t30 | splat<N>(u64(0x4330000000000000u))));
          const auto t32 = (t31 - splat<N>(4503599627371519.0)) - splat<N>(60.0);
          const auto t33 = (t30 - splat<N>(u64(1023))) << splat<N>(u64(52));
          const auto t34 = bitcast<f64>((bitcast<i64>(t28) - bitcast<i64>(t33)));
          const auto t35 = t34 - splat<N>(1.0);
          const auto t36 = t35 / (t35 + splat<N>(2.0));
          const auto t37 = t36 * t36;
          const auto t38 = fma(splat<N>(0.15368177737115032), t37, splat<N>(0.15250190403939842));
          const auto t39 = fma(fma(t38, t37, splat<N>(0.18186355970313647)), t37, splat<N>(0.22222138504244715));
          const auto t40 = fma(fma(t39, t37, splat<N>(0.2857142939525225)), t37, splat<N>(0.3999999999616193));
          const auto t41 = fma(t37, fma(t40, t37, splat<N>(0.6666666666667271)), (-t35));
          const auto t42 = fma(t36, t41, (t32 * splat<N>(2.3190468138462996e-17)));
          const auto t43 = fma(t32, splat<N>(0.6931471805599453), (t35 + t42));
          const auto t44 = select((t2 < splat<N>(0.0)), bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t2);
          const auto t45 = select((t2 == splat<N>(0.0)), bitcast<f64>(splat<N>(i64(-0x10000000000000))), t44);
          t46 = select(t26, select(t27, t43, t45), t46);
        }
        const auto t47 = floor(t2);
        const auto t48 = t2 - t47;
        const auto t49 = (t48 - splat<N>(0.46163214496836236)) - splat<N>(-1.5522348162858677e-17);
        const auto t50 = t48 - splat<N>(0.5);
        const auto t51 = fma(splat<N>(0.00012117401885317255), t50, splat<N>(-0.00017833272270159376));
        const auto t52 = fma(fma(t51, t50, splat<N>(9.329417180104283e-05)), t50, splat<N>(-0.00014465712319047423));
        const auto t53 = fma(fma(t52, t50, splat<N>(0.00032588127549081644)), t50, splat<N>(-0.0004860342892284983));
        const auto t54 = fma(fma(t53, t50, splat<N>(0.0006902819742404243)), t50, splat<N>(-0.0010364321021703628));
        const auto t55 = fma(fma(t54, t50, splat<N>(0.001563503432838609)), t50, splat<N>(-0.002345499824138933));
        const auto t56 = fma(fma(t55, t50, splat<N>(0.0035180887001809314)), t50, splat<N>(-0.0052799366369050945));
        const auto t57 = fma(fma(t56, t50, splat<N>(0.00792702332795765)), t50, splat<N>(-0.0119082201531218));
        const auto t58 = fma(fma(t57, t50, splat<N>(0.017907248235536185)), t50, splat<N>(-0.026975796657626755));
        const auto t59 = fma(fma(t58, t50, splat<N>(0.04076083394339294)), t50, splat<N>(-0.06192213327554267));
        const auto t60 = fma(fma(t59, t50, splat<N>(0.09498872445284973)), t50, splat<N>(-0.14840492305388028));
        const auto t61 = fma(fma(t60, t50, splat<N>(0.24054248424078722)), t50, splat<N>(-0.4236274212814606));
        const auto t62 = t49 * fma(t61, t50, splat<N>(0.9510558760318328));
        const auto t63 = select((splat<N>(6.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(6.0))), splat<N>(0.0));
        const auto t64 = select((t47 < splat<N>(1.0)), t4, splat<N>(0.0)) + t63;
        const auto t65 = select((splat<N>(5.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(5.0))), splat<N>(0.0));
        const auto t66 = select((splat<N>(4.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(4.0))), splat<N>(0.0));
        const auto t67 = select((splat<N>(3.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(3.0))), splat<N>(0.0));
        const auto t68 = select((splat<N>(2.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(2.0))), splat<N>(0.0));
        const auto t69 = select((splat<N>(1.0) < t47), (splat<N>(1.0) / (t48 + splat<N>(1.0))), splat<N>(0.0));
        const auto t70 = t62 + (((((t64 + t65) + t66) + t67) + t68) + t69);
        const auto t71 = select((splat<N>(8.0) <= t2), fma(t4, fma(t3, t8, splat<N>(0.5)), t46), t70);
        auto t97 = t71;
        if (any(t1)) [[unlikely]] {
          const auto t72 = bitcast<i64>(t0);
          const auto t73 = bitcast<f64>((t72 & splat<N>(i64(0x7fffffffffffffffu))));
          const auto t74 = fma(floor((t73 * splat<N>(0.5))), splat<N>(-2.0), t73);
          const auto t75 = fma(t74, splat<N>(2.0), splat<N>(6755399441055744.0));
          const auto t76 = bitcast<i64>(t75);
          const auto t77 = (t76 & splat<N>(i64(1))) != splat<N>(i64(0));
          const auto t78 = fma((t75 - splat<N>(6755399441055744.0)), splat<N>(-0.5), t74);
          const auto t79 = t78 * splat<N>(3.141592653589793);
          const auto t80 = fma(t78, splat<N>(1.2246467991473532e-16), fma(t78, splat<N>(3.141592653589793), (-t79)));
          const auto t81 = fma(t79, t79, (t79 * (t80 + t80)));
          const auto t82 = fma(splat<N>(-1.1355521999141661e-11), t81, splat<N>(2.087564494368078e-09));
          const auto t83 = fma(fma(t82, t81, splat<N>(-2.755731378778835e-07)), t81, splat<N>(2.480158728757563e-05));
          const auto t84 = fma(fma(t83, t81, splat<N>(-0.001388888888887116)), t81, splat<N>(0.04166666666666658));
          const auto t85 = fma(t81, fma(t84, t81, splat<N>(-0.5)), splat<N>(1.0));
          const auto t86 = fma(splat<N>(1.5890771476277585e-10), t81, splat<N>(-2.505065581246146e-08));
          const auto t87 = fma(fma(t86, t81, splat<N>(2.755731305091133e-06)), t81, splat<N>(-0.00019841269828002722));
          const auto t88 = fma(fma(t87, t81, splat<N>(0.008333333333320222)), t81, splat<N>(-0.16666666666666624));
          const auto t89 = fma((t79 * t81), t88, fma((t80 * t81), splat<N>(-0.125), t80));
          const auto t90 = t79 + t89;
          const auto t91 = ((t76 << splat<N>(i64(62))) ^ t72) & splat<N>(i64(0x8000000000000000u));
          const auto t92 = bitcast<f64>((bitcast<i64>(select(t77, t85, t90)) ^ t91));
          const auto t93 = ((t76 + splat<N>(i64(1))) << splat<N>(i64(62))) & splat<N>(i64(0x8000000000000000u));
          const auto t94 = bitcast<f64>((bitcast<i64>(select(t77, t90, t85)) ^ t93));
          const auto t95 = fma((t94 / t92), splat<N>(-3.141592653589793), t71);
          const auto t96 = select((t92 == splat<N>(0.0)), bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t95);
          t97 = select(t1, t96, t97);
        }
        store(y0_row.at, i, convert<f32>(t97), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_digamma_backward
// digamma_backward(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = convert<f64>(x0);
        const auto t1 = t0 < splat<N>(0.0);
        const auto t2 = select(t1, (splat<N>(1.0) - t0), t0);
        const auto t3 = splat<N>(1.0) / (t2 + splat<N>(10.0));
        const auto t4 = t3 * t3;
        const auto t5 = fma(splat<N>(-529.1242424242424), t4, splat<N>(54.971177944862156));
        const auto t6 = fma(fma(t5, t4, splat<N>(-7.092156862745098)), t4, splat<N>(1.1666666666666667));
        const auto t7 = fma(fma(t6, t4, splat<N>(-0.2531135531135531)), t4, splat<N>(0.07575757575757576));
        const auto t8 = fma(fma(t7, t4, splat<N>(-0.03333333333333333)), t4, splat<N>(0.023809523809523808));
        const auto t9 = fma(fma(t8, t4, splat<N>(-0.03333333333333333)), t4, splat<N>(0.16666666666666666));
        const auto t10 = fma(fma(t9, t3, splat<N>(0.5)), t3, splat<N>(1.0));
        const auto t11 = t2 + splat<N>(9.0);
        const auto t12 = t2 + splat<N>(8.0);
        const auto t13 = ((t10 * t3) + (splat<N>(1.0) / (t11 * t11))) + (splat<N>(1.0) / (t12 * t12));
        const auto t14 = t2 + splat<N>(7.0);
        const auto t15 = t2 + splat<N>(6.0);
        const auto t16 = (t13 + (splat<N>(1.0) / (t14 * t14))) + (splat<N>(1.0) / (t15 * t15));
        const auto t17 = t2 + splat<N>(5.0);
        const auto t18 = t2 + splat<N>(4.0);
        const auto t19 = (t16 + (splat<N>(1.0) / (t17 * t17))) + (splat<N>(1.0) / (t18 * t18));
        const auto t20 = t2 + splat<N>(3.0);
        const auto t21 = t2 + splat<N>(2.0);
        const auto t22 = (t19 + (splat<N>(1.0) / (t20 * t20))) + (splat<N>(1.0) / (t21 * t21));
        const auto t23 = t2 + splat<N>(1.0);
        const auto t24 = t2 + splat<N>(0.0);
        const auto t25 = (t22 + (splat<N>(1.0) / (t23 * t23))) + (splat<N>(1.0) / (t24 * t24));
        const auto t26 = t25 * splat<N>(1.0);
        auto t52 = t26;
        if (any(t1)) [[unlikely]] {
          const auto t27 = bitcast<i64>(t0);
          const auto t28 = bitcast<f64>((t27 & splat<N>(i64(0x7fffffffffffffffu))));
          const auto t29 = fma(floor((t28 * splat<N>(0.5))), splat<N>(-2.0), t28);
          const auto t30 = fma(t29, splat<N>(2.0), splat<N>(6755399441055744.0));
          const auto t31 = bitcast<i64>(t30);
          const auto t32 = (t31 & splat<N>(i64(1))) != splat<N>(i64(0));
          const auto t33 = fma((t30 - splat<N>(6755399441055744.0)), splat<N>(-0.5), t29);
          const auto t34 = t33 * splat<N>(3.141592653589793);
          const auto t35 = fma(t33, splat<N>(1.2246467991473532e-16), fma(t33, splat<N>(3.141592653589793), (-t34)));
          const auto t36 = fma(t34, t34, (t34 * (t35 + t35)));
          const auto t37 = fma(splat<N>(1.5890771476277585e-10), t36, splat<N>(-2.505065581246146e-08));
          const auto t38 = fma(fma(t37, t36, splat<N>(2.755731305091133e-06)), t36, splat<N>(-0.00019841269828002722));
          const auto t39 = fma(fma(t38, t36, splat<N>(0.008333333333320222)), t36, splat<N>(-0.16666666666666624));
          const auto t40 = fma((t34 * t36), t39, fma((t35 * t36), splat<N>(-0.125), t35));
          const auto t41 = t34 + t40;
          const auto t42 = fma(splat<N>(-1.1355521999141661e-11), t36, splat<N>(2.087564494368078e-09));
          const auto t43 = fma(fma(t42, t36, splat<N>(-2.755731378778835e-07)), t36, splat<N>(2.480158728757563e-05));
          const auto t44 = fma(fma(t43, t36, splat<N>(-0.001388888888887116)), t36, splat<N>(0.04166666666666658));
          const auto t45 = fma(t36, fma(t44, t36, splat<N>(-0.5)), splat<N>(1.0));
          const auto t46 = ((t31 + splat<N>(i64(1))) << splat<N>(i64(62))) & splat<N>(i64(0x8000000000000000u));
          const auto t47 = bitcast<f64>((bitcast<i64>(select(t32, t41, t45)) ^ t46));
          const auto t48 = ((t31 << splat<N>(i64(62))) ^ t27) & splat<N>(i64(0x8000000000000000u));
          const auto t49 = bitcast<f64>((bitcast<i64>(select(t32, t45, t41)) ^ t48));
          const auto t50 = t47 / t49;
          const auto t51 = fma(splat<N>(9.869604401089358), (t50 * t50), splat<N>(9.869604401089358));
          t52 = select(t1, (t51 - t26), t52);
        }
        store(y0_row.at, i, (x1 * convert<f32>(t52)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
