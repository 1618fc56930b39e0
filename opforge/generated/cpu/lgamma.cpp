// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_lgamma
// lgamma(float32) -> float32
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
        const auto t1 = bitcast<i64>(t0);
        const auto t2 = bitcast<f64>((t1 & splat<N>(i64(0x7fffffffffffffffu))));
        const auto t3 = t2 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t4 = t0 <= splat<N>(-0.65);
        const auto t5 = select(t4, (-t0), t0);
        const auto t6 = splat<N>(8.0) <= t5;
        const auto t7 = floor((t5 + splat<N>(0.65)));
        const auto t8 = t7 < splat<N>(2.0);
        const auto t9 = bitcast<i64>(fma(t5, t5, t5)) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t10 = select((t7 < splat<N>(1.0)), bitcast<f64>(t9), t5);
        const auto t11 = splat<N>(8.0) < t7;
        const auto t12 = splat<N>(7.0) < t7;
        const auto t13 = splat<N>(6.0) < t7;
        const auto t14 = splat<N>(5.0) < t7;
        const auto t15 = splat<N>(4.0) < t7;
        const auto t16 = splat<N>(3.0) < t7;
        const auto t17 = t5 - t7;
        const auto t18 = select((splat<N>(2.0) < t7), (t17 + splat<N>(2.0)), splat<N>(1.0));
        const auto t19 = t17 + splat<N>(3.0);
        const auto t20 = t18 * t19;
        const auto t21 = select(t16, t20, t18);
        const auto t22 = t17 + splat<N>(4.0);
        const auto t23 = t21 * t22;
        const auto t24 = select(t15, t23, t21);
        const auto t25 = t17 + splat<N>(5.0);
        const auto t26 = t24 * t25;
        const auto t27 = select(t14, t26, t24);
        const auto t28 = t17 + splat<N>(6.0);
        const auto t29 = t27 * t28;
        const auto t30 = select(t13, t29, t27);
        const auto t31 = t17 + splat<N>(7.0);
        const auto t32 = t30 * t31;
        const auto t33 = select(t12, t32, t30);
        const auto t34 = t17 + splat<N>(8.0);
        const auto t35 = t33 * t34;
        const auto t36 = select(t11, t35, t33);
        const auto t37 = select(either(t6, t8), t10, t36);
        const auto t38 = t37 < splat<N>(2.2250738585072014e-308);
        const auto t39 = select(t38, (t37 * splat<N>(4503599627370496.0)), t37);
        const auto t40 = bitcast<i64>(t39);
        const auto t41 = (t40 - splat<N>(i64(0x3fe6a09e667f3c00u))) >> splat<N>(i64(52));
        const auto t42 = convert<f64>(convert<i32>(t41));
        const auto t43 = select(t38, (t42 - splat<N>(52.0)), t42);
        const auto t44 = t43 * splat<N>(0.6931471805599453);
        const auto t45 = bitcast<f64>((t40 - (t41 << splat<N>(i64(52))))) - splat<N>(1.0);
        const auto t46 = splat<N>(2.0) + t45;
        const auto t47 = splat<N>(1.0) / t46;
        const auto t48 = t45 * t47;
        const auto t49 = t48 + t48;
        const auto t50 = t44 + t49;
        const auto t51 = t48 * t48;
        const auto t52 = t51 * t48;
        const auto t53 = fma(splat<N>(0.13199487831170137), t51, splat<N>(0.1325648688908874));
        const auto t54 = fma(fma(t53, t51, splat<N>(0.15386771101628635)), t51, splat<N>(0.18181784078424468));
        const auto t55 = fma(fma(t54, t51, splat<N>(0.22222222523095886)), t51, splat<N>(0.2857142857008257));
        const auto t56 = fma(fma(t55, t51, splat<N>(0.4000000000000229)), t51, splat<N>(3.700743415417188e-17));
        const auto t57 = splat<N>(0.6666666666666666) + t56;
        const auto t58 = t52 * t57;
        const auto t59 = t50 + t58;
        const auto t60 = fma(t43, splat<N>(2.3190468138462996e-17), fma(t43, splat<N>(0.6931471805599453), (-t44)));
        const auto t61 = -t48;
        const auto t62 = fma(t61, (t45 - (t46 - splat<N>(2.0))), fma(t61, t46, t45));
        const auto t63 = t62 * t47;
        const auto t64 = fma(fma(t48, t48, (-t51)), t48, fma(t51, t48, (-t52)));
        const auto t65 = fma(fma((splat<N>(3.0) * t51), t63, t64), t57, fma(t52, t57, (-t58)));
        const auto t66 = fma(t52, (t56 - (t57 - splat<N>(0.6666666666666666))), t65);
        const auto t67 = (t60 + fma(t63, splat<N>(2.0), t66)) + ((t49 - (t50 - t44)) + (t58 - (t59 - t50)));
        const auto t68 = t59 + t67;
        const auto t69 = t67 - (t68 - t59);
        const auto t70 = splat<N>(1.0) / t5;
        const auto t71 = t70 * t70;
        const auto t72 = fma(splat<N>(-0.0016334362070194838), t71, splat<N>(0.0008364587722004856));
        const auto t73 = fma(fma(t72, t71, splat<N>(-0.0005951896857587587)), t71, splat<N>(0.0007936505764907141));
        const auto t74 = fma(fma(t73, t71, splat<N>(-0.0027777777773586444)), t71, splat<N>(0.0833333333333331));
        const auto t75 = fma(t5, t69, ((t70 * t74) + splat<N>(0.41893853320467267)));
        const auto t76 = fma((t5 - splat<N>(0.5)), (t68 - splat<N>(1.0)), t75);
        const auto t77 = select(t8, splat<N>(-1.0), splat<N>(1.0));
        const auto t78 = fma(splat<N>(3.2945135897529304e-07), t17, splat<N>(3.63296399947213e-07));
        const auto t79 = fma(fma(t78, t17, splat<N>(4.2631370324577317e-07)), t17, splat<N>(-5.625622338583108e-07));
        const auto t80 = fma(fma(t79, t17, splat<N>(8.217749986881688e-07)), t17, splat<N>(-2.0522258864192454e-06));
        const auto t81 = fma(fma(t80, t17, splat<N>(4.400541111075701e-06)), t17, splat<N>(-9.432084901150789e-06));
        const auto t82 = fma(fma(t81, t17, splat<N>(2.050498392607145e-05)), t17, splat<N>(-4.4927284074562984e-05));
        const auto t83 = fma(fma(t82, t17, splat<N>(9.945759227286495e-05)), t17, splat<N>(-0.0002231546863769385));
        const auto t84 = fma(fma(t83, t17, splat<N>(0.0005096695250449604)), t17, splat<N>(-0.0011927539143002106));
        const auto t85 = fma(fma(t84, t17, splat<N>(0.0028905103306528083)), t17, splat<N>(-0.007385551028628114));
        const auto t86 = fma(fma(t85, t17, splat<N>(0.02058080842778626)), t17, splat<N>(-0.06735230105319841));
        const auto t87 = fma(fma(t86, t17, splat<N>(0.3224670334241132)), t17, splat<N>(0.42278433509846713));
        const auto t88 = t17 * t87;
        const auto t89 = fma(t18, splat<N>(0.0), fma(splat<N>(0.0), t19, fma(t18, t19, (-t20))));
        const auto t90 = select(t16, t89, splat<N>(0.0));
        const auto t91 = fma(t21, splat<N>(0.0), fma(t90, t22, fma(t21, t22, (-t23))));
        const auto t92 = select(t15, t91, t90);
        const auto t93 = fma(t24, splat<N>(0.0), fma(t92, t25, fma(t24, t25, (-t26))));
        const auto t94 = select(t14, t93, t92);
        const auto t95 = fma(t27, splat<N>(0.0), fma(t94, t28, fma(t27, t28, (-t29))));
        const auto t96 = select(t13, t95, t94);
        const auto t97 = fma(t30, splat<N>(0.0), fma(t96, t31, fma(t30, t31, (-t32))));
        const auto t98 = select(t12, t97, t96);
        const auto t99 = fma(t33, splat<N>(0.0), fma(t98, t34, fma(t33, t34, (-t35))));
        const auto t100 = fma(t17, t87, (-t88)) + (select(t11, t99, t98) / t36);
        const auto t101 = select(t6, t76, (fma(t77, t68, t88) + fma(t77, t69, t100)));
        const auto t102 = ~both((splat<N>(0.0) < t0), t3);
        auto t163 = t101;
        if (any(t102)) [[unlikely]] {
          const auto t103 = t2 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t104 = either(both((t0 <= splat<N>(0.0)), (floor(t0) == t0)), t103);
          const auto t105 = fma(floor((t2 * splat<N>(0.5))), splat<N>(-2.0), t2);
          const auto t106 = fma(t105, splat<N>(2.0), splat<N>(6755399441055744.0));
          const auto t107 = bitcast<i64>(t106);
          const auto t108 = fma((t106 - splat<N>(6755399441055744.0)), splat<N>(-0.5), t105);
          const auto t109 = t108 * splat<N>(3.141592653589793);
          const auto t110 = fma(t108, splat<N>(1.2246467991473532e-16), fma(t108, splat<N>(3.141592653589793), (-t109)));
          const auto t111 = fma(t109, t109, (t109 * (t110 + t110)));
          const auto t112 = fma(splat<N>(-1.1355521999141661e-11), t111, splat<N>(2.087564494368078e-09));
          const auto t113 = fma(t112, t111, splat<N>(-2.755731378778835e-07));
          const auto t114 = fma(fma(t113, t111, splat<N>(2.480158728757563e-05)), t111, splat<N>(-0.001388888888887116));
          const auto t115 = fma(fma(t114, t111, splat<N>(0.04166666666666658)), t111, splat<N>(-0.5));
          const auto t116 = fma(splat<N>(1.5890771476277585e-10), t111, splat<N>(-2.505065581246146e-08));
          const auto t117 = fma(fma(t116, t111, splat<N>(2.755731305091133e-06)), t111, splat<N>(-0.00019841269828002722));
          const auto t118 = fma(fma(t117, t111, splat<N>(0.008333333333320222)), t111, splat<N>(-0.16666666666666624));
          const auto t119 = fma((t109 * t111), t118, fma((t110 * t111), splat<N>(-0.125), t110));
          const auto t120 = select(((t107 & splat<N>(i64(1))) != splat<N>(i64(0))), fma(t111, t115, splat<N>(1.0)), (t109 + t119));
          const auto t121 = ((t107 << splat<N>(i64(62))) ^ t1) & splat<N>(i64(0x8000000000000000u));
          const auto t122 = bitcast<i64>((t0 * bitcast<f64>((bitcast<i64>(t120) ^ t121))));
          const auto t123 = bitcast<f64>((t122 & splat<N>(i64(0x7fffffffffffffffu))));
          const auto t124 = t123 * splat<N>(0.3183098861837907);
          const auto t125 = t124 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t126 = both((splat<N>(2.2250738585072014e-308) <= t124), t125);
          const auto t127 = both((splat<N>(0.0) < t124), (t124 < splat<N>(2.2250738585072014e-308)));
          const auto t128 = t124 * splat<N>(1.152921504606847e+18);
          const auto t129 = bitcast<u64>(t128) + splat<N>(u64(0x8000000000000u));
          const auto t130 = t129 >> splat<N>(u64(52));
          const auto t131 = bitcast<f64>((t130 | splat<N>(u64(0x4330000000000000u))));
          const auto t132 = (t131 - splat<N>(4503599627371519.0)) - splat<N>(60.0);
          const auto t133 = (t130 - splat<N>(u64(1023))) << splat<N>(u64(52));
          const auto t134 = bitcast<f64>((bitcast<i64>(t128) - bitcast<i64>(t133)));
          const auto t135 = t134 - splat<N>(1.0);
          const auto t136 = t135 / (t135 + splat<N>(2.0));
          const auto t137 = t136 * t136;
          const auto t138 = fma(splat<N>(0.15368177737115032), t137, splat<N>(0.15250190403939842));
          const auto t139 = fma(fma(t138, t137, splat<N>(0.18186355970313647)), t137, splat<N>(0.22222138504244715));
          const auto t140 = fma(fma(t139, t137, splat<N>(0.2857142939525225)), t137, splat<N>(0.3999999999616193));
          const auto t141 = fma(t137, fma(t140, t137, splat<N>(0.6666666666667271)), (-t135));
          const auto t142 = fma(t136, t141, (t132 * splat<N>(2.3190468138462996e-17)));
          const auto t143 = fma(t132, splat<N>(0.6931471805599453), (t135 + t142));
          const auto t144 = select((t124 < splat<N>(0.0)), bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t124);
          const auto t145 = select((t124 == splat<N>(0.0)), bitcast<f64>(splat<N>(i64(-0x10000000000000))), t144);
          const auto t146 = bitcast<u64>(t124) + splat<N>(u64(0x8000000000000u));
          const auto t147 = t146 >> splat<N>(u64(52));
          const auto t148 = bitcast<f64>((t147 | splat<N>(u64(0x4330000000000000u))));
          const auto t149 = t148 - splat<N>(4503599627371519.0);
          const auto t150 = (t147 - splat<N>(u64(1023))) << splat<N>(u64(52));
          const auto t151 = bitcast<f64>((bitcast<i64>(t124) - bitcast<i64>(t150)));
          const auto t152 = t151 - splat<N>(1.0);
          const auto t153 = t152 / (t152 + splat<N>(2.0));
          const auto t154 = t153 * t153;
          const auto t155 = fma(splat<N>(0.15368177737115032), t154, splat<N>(0.15250190403939842));
          const auto t156 = fma(fma(t155, t154, splat<N>(0.18186355970313647)), t154, splat<N>(0.22222138504244715));
          const auto t157 = fma(fma(t156, t154, splat<N>(0.2857142939525225)), t154, splat<N>(0.3999999999616193));
          const auto t158 = fma(t154, fma(t157, t154, splat<N>(0.6666666666667271)), (-t152));
          const auto t159 = fma(t153, t158, (t149 * splat<N>(2.3190468138462996e-17)));
          const auto t160 = fma(t149, splat<N>(0.6931471805599453), (t152 + t159));
          const auto t161 = -select((~t126), select(t127, t143, t145), t160);
          const auto t162 = select(t104, bitcast<f64>(splat<N>(i64(0x7ff0000000000000))), select(t4, (t161 - t101), t101));
          t163 = select(t102, t162, t163);
        }
        store(y0_row.at, i, convert<f32>(t163), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_lgamma_backward
// lgamma_backward(float32, float32) -> float32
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
        store(y0_row.at, i, (x1 * convert<f32>(t97)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
