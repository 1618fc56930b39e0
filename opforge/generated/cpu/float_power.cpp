// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_float_power
// float_power(float32, float32) -> float64
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 8);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = convert<f64>(x0);
        const auto t1 = t0 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t2 = convert<f64>(x1);
        const auto t3 = bitcast<i64>(t2) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t4 = bitcast<f64>(t3);
        const auto t5 = t4 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t6 = bitcast<i64>(t0);
        const auto t7 = bitcast<f64>((t6 & splat<N>(i64(0x7fffffffffffffffu))));
        const auto t8 = t7 < splat<N>(2.2250738585072014e-308);
        const auto t9 = select(t8, (t7 * splat<N>(4503599627370496.0)), t7);
        const auto t10 = bitcast<i64>(t9);
        const auto t11 = (t10 - splat<N>(i64(0x3fe6a09e667f3c00u))) >> splat<N>(i64(52));
        const auto t12 = convert<f64>(convert<i32>(t11));
        const auto t13 = select(t8, (t12 - splat<N>(52.0)), t12);
        const auto t14 = t13 * splat<N>(0.6931471805599453);
        const auto t15 = bitcast<f64>((t10 - (t11 << splat<N>(i64(52))))) - splat<N>(1.0);
        const auto t16 = splat<N>(2.0) + t15;
        const auto t17 = splat<N>(1.0) / t16;
        const auto t18 = t15 * t17;
        const auto t19 = t18 + t18;
        const auto t20 = t14 + t19;
        const auto t21 = t18 * t18;
        const auto t22 = t21 * t18;
        const auto t23 = fma(splat<N>(0.13199487831170137), t21, splat<N>(0.1325648688908874));
        const auto t24 = fma(fma(t23, t21, splat<N>(0.15386771101628635)), t21, splat<N>(0.18181784078424468));
        const auto t25 = fma(fma(t24, t21, splat<N>(0.22222222523095886)), t21, splat<N>(0.2857142857008257));
        const auto t26 = fma(fma(t25, t21, splat<N>(0.4000000000000229)), t21, splat<N>(3.700743415417188e-17));
        const auto t27 = splat<N>(0.6666666666666666) + t26;
        const auto t28 = t22 * t27;
        const auto t29 = t20 + t28;
        const auto t30 = fma(t13, splat<N>(2.3190468138462996e-17), fma(t13, splat<N>(0.6931471805599453), (-t14)));
        const auto t31 = -t18;
        const auto t32 = fma(t31, (t15 - (t16 - splat<N>(2.0))), fma(t31, t16, t15));
        const auto t33 = t32 * t17;
        const auto t34 = fma(fma(t18, t18, (-t21)), t18, fma(t21, t18, (-t22)));
        const auto t35 = fma(fma((splat<N>(3.0) * t21), t33, t34), t27, fma(t22, t27, (-t28)));
        const auto t36 = fma(t22, (t26 - (t27 - splat<N>(0.6666666666666666))), t35);
        const auto t37 = (t30 + fma(t33, splat<N>(2.0), t36)) + ((t19 - (t20 - t14)) + (t28 - (t29 - t20)));
        const auto t38 = t29 + t37;
        const auto t39 = t38 * t2;
        const auto t40 = lesser(splat<N>(1370.8200000000002), greater(splat<N>(-1370.8200000000002), t39));
        const auto t41 = rint((t40 * splat<N>(1.4426950408889634)));
        const auto t42 = fma(t41, splat<N>(-0.6931471805599453), t40);
        const auto t43 = bitcast<i64>(t39) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t44 = bitcast<f64>(t43) < splat<N>(1370.8200000000002);
        const auto t45 = fma((t37 - (t38 - t29)), t2, fma(t38, t2, (-t39)));
        const auto t46 = fma(t41, splat<N>(-2.3190468138462996e-17), select(t44, t45, splat<N>(0.0)));
        const auto t47 = t42 + t46;
        const auto t48 = splat<N>(1.0) + t47;
        const auto t49 = fma(splat<N>(2.0889461562713884e-09), t47, splat<N>(2.5105457056131347e-08));
        const auto t50 = fma(fma(t49, t47, splat<N>(2.755734989653533e-07)), t47, splat<N>(2.755725483214021e-06));
        const auto t51 = fma(fma(t50, t47, splat<N>(2.480158724487664e-05)), t47, splat<N>(0.00019841269875259333));
        const auto t52 = fma(fma(t51, t47, splat<N>(0.001388888888891858)), t47, splat<N>(0.008333333333326013));
        const auto t53 = fma(fma(t52, t47, splat<N>(0.041666666666666616)), t47, splat<N>(0.1666666666666667));
        const auto t54 = fma((t46 - (t47 - t42)), t48, (t47 - (t48 - splat<N>(1.0))));
        const auto t55 = fma((t47 * t47), fma(t53, t47, splat<N>(0.5)), t54);
        const auto t56 = floor((t41 * splat<N>(0.5)));
        const auto t57 = bitcast<i64>((t56 + splat<N>(4503599627371519.0)));
        const auto t58 = (t48 + t55) * bitcast<f64>((t57 << splat<N>(i64(52))));
        const auto t59 = bitcast<i64>(((t41 - t56) + splat<N>(4503599627371519.0)));
        const auto t60 = t58 * bitcast<f64>((t59 << splat<N>(i64(52))));
        const auto t61 = ~both(both((splat<N>(0.0) < t0), t1), t5);
        auto t77 = t60;
        if (any(t61)) [[unlikely]] {
          const auto t62 = either((t2 == splat<N>(0.0)), (t0 == splat<N>(1.0)));
          const auto t63 = bitcast<f64>(splat<N>(i64(-0x10000000000000))) < t0;
          const auto t64 = trunc(t2) == t2;
          const auto t65 = either(either((t0 != t0), (t2 != t2)), both(both((t0 < splat<N>(0.0)), t63), (~t64)));
          const auto t66 = t2 * splat<N>(0.5);
          const auto t67 = t7 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t68 = t4 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t69 = differ((splat<N>(1.0) < t7), (t2 < splat<N>(0.0)));
          const auto t70 = select(t69, bitcast<f64>(splat<N>(i64(0x7ff0000000000000))), splat<N>(0.0));
          const auto t71 = select(either(either((t7 == splat<N>(0.0)), t67), t68), t70, t60);
          const auto t72 = select((t7 == splat<N>(1.0)), splat<N>(1.0), t71);
          const auto t73 = bitcast<i64>(t72) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t74 = t73 | (t6 & splat<N>(i64(0x8000000000000000u)));
          const auto t75 = select(both(t64, (trunc(t66) != t66)), bitcast<f64>(t74), t72);
          const auto t76 = select(t65, bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t75);
          t77 = select(t61, select(t62, splat<N>(1.0), t76), t77);
        }
        store(y0_row.at, i, t77, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_float_power_backward
// float_power_backward(float32, float32, float64) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x2_row = block.row(2, row, kGranule * 8);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f64, N>(x2_row.at, i);
        const auto t0 = convert<f64>(x1);
        const auto t1 = t0 == splat<N>(0.0);
        const auto t2 = convert<f64>(x0);
        const auto t3 = splat<N>(0.0) < t2;
        const auto t4 = t2 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t5 = both(t3, t4);
        const auto t6 = t0 + splat<N>(-1.0);
        const auto t7 = bitcast<i64>(t6) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t8 = bitcast<f64>(t7);
        const auto t9 = t8 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t10 = bitcast<i64>(t2);
        const auto t11 = bitcast<f64>((t10 & splat<N>(i64(0x7fffffffffffffffu))));
        const auto t12 = t11 < splat<N>(2.2250738585072014e-308);
        const auto t13 = select(t12, (t11 * splat<N>(4503599627370496.0)), t11);
        const auto t14 = bitcast<i64>(t13);
        const auto t15 = (t14 - splat<N>(i64(0x3fe6a09e667f3c00u))) >> splat<N>(i64(52));
        const auto t16 = convert<f64>(convert<i32>(t15));
        const auto t17 = select(t12, (t16 - splat<N>(52.0)), t16);
        const auto t18 = t17 * splat<N>(0.6931471805599453);
        const auto t19 = bitcast<f64>((t14 - (t15 << splat<N>(i64(52))))) - splat<N>(1.0);
        const auto t20 = splat<N>(2.0) + t19;
        const auto t21 = splat<N>(1.0) / t20;
        const auto t22 = t19 * t21;
        const auto t23 = t22 + t22;
        const auto t24 = t18 + t23;
        const auto t25 = t22 * t22;
        const auto t26 = t25 * t22;
        const auto t27 = fma(splat<N>(0.13199487831170137), t25, splat<N>(0.1325648688908874));
        const auto t28 = fma(fma(t27, t25, splat<N>(0.15386771101628635)), t25, splat<N>(0.18181784078424468));
        const auto t29 = fma(fma(t28, t25, splat<N>(0.22222222523095886)), t25, splat<N>(0.2857142857008257));
        const auto t30 = fma(fma(t29, t25, splat<N>(0.4000000000000229)), t25, splat<N>(3.700743415417188e-17));
        const auto t31 = splat<N>(0.6666666666666666) + t30;
        const auto t32 = t26 * t31;
        const auto t33 = t24 + t32;
        const auto t34 = fma(t17, splat<N>(2.3190468138462996e-17), fma(t17, splat<N>(0.6931471805599453), (-t18)));
        const auto t35 = -t22;
        const auto t36 = fma(t35, (t19 - (t20 - splat<N>(2.0))), fma(t35, t20, t19));
        const auto t37 = t36 * t21;
        const auto t38 = fma(fma(t22, t22, (-t25)), t22, fma(t25, t22, (-t26)));
        const auto t39 = fma(fma((splat<N>(3.0) * t25), t37, t38), t31, fma(t26, t31, (-t32)));
        const auto t40 = fma(t26, (t30 - (t31 - splat<N>(0.6666666666666666))), t39);
        const auto t41 = (t34 + fma(t37, splat<N>(2.0), t40)) + ((t23 - (t24 - t18)) + (t32 - (t33 - t24)));
        const auto t42 = t33 + t41;
        const auto t43 = t42 * t6;
        const auto t44 = lesser(splat<N>(1370.8200000000002), greater(splat<N>(-1370.8200000000002), t43));
        const auto t45 = rint((t44 * splat<N>(1.4426950408889634)));
        const auto t46 = fma(t45, splat<N>(-0.6931471805599453), t44);
        const auto t47 = bitcast<i64>(t43) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t48 = bitcast<f64>(t47) < splat<N>(1370.8200000000002);
        const auto t49 = t6 - t0;
        const auto t50 = (t0 - (t6 - t49)) + (splat<N>(-1.0) - t49);
        const auto t51 = t41 - (t42 - t33);
        const auto t52 = fma(t42, t50, fma(t51, t6, fma(t42, t6, (-t43))));
        const auto t53 = fma(t45, splat<N>(-2.3190468138462996e-17), select(t48, t52, splat<N>(0.0)));
        const auto t54 = t46 + t53;
        const auto t55 = splat<N>(1.0) + t54;
        const auto t56 = fma(splat<N>(2.0889461562713884e-09), t54, splat<N>(2.5105457056131347e-08));
        const auto t57 = fma(fma(t56, t54, splat<N>(2.755734989653533e-07)), t54, splat<N>(2.755725483214021e-06));
        const auto t58 = fma(fma(t57, t54, splat<N>(2.480158724487664e-05)), t54, splat<N>(0.00019841269875259333));
        const auto t59 = fma(fma(t58, t54, splat<N>(0.001388888888891858)), t54, splat<N>(0.008333333333326013));
        const auto t60 = fma(fma(t59, t54, splat<N>(0.041666666666666616)), t54, splat<N>(0.1666666666666667));
        const auto t61 = fma((t53 - (t54 - t46)), t55, (t54 - (t55 - splat<N>(1.0))));
        const auto t62 = fma((t54 * t54), fma(t60, t54, splat<N>(0.5)), t61);
        const auto t63 = floor((t45 * splat<N>(0.5)));
        const auto t64 = bitcast<i64>((t63 + splat<N>(4503599627371519.0)));
        const auto t65 = (t55 + t62) * bitcast<f64>((t64 << splat<N>(i64(52))));
        const auto t66 = bitcast<i64>(((t45 - t63) + splat<N>(4503599627371519.0)));
        const auto t67 = t65 * bitcast<f64>((t66 << splat<N>(i64(52))));
        const auto t68 = ~both(t5, t9);
        auto t91 = t67;
        if (any(t68)) [[unlikely]] {
          const auto t69 = t2 == splat<N>(1.0);
          const auto t70 = t2 != t2;
          const auto t71 = t2 < splat<N>(0.0);
          const auto t72 = bitcast<f64>(splat<N>(i64(-0x10000000000000))) < t2;
          const auto t73 = both(t71, t72);
          const auto t74 = t8 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t75 = both((trunc(t6) == t6), either((trunc(t50) == t50), t74));
          const auto t76 = either(either(t70, (t6 != t6)), both(t73, (~t75)));
          const auto t77 = t6 * splat<N>(0.5);
          const auto t78 = t50 * splat<N>(0.5);
          const auto t79 = differ((trunc(t77) != t77), both((trunc(t78) != t78), (~t74)));
          const auto t80 = t11 == splat<N>(1.0);
          const auto t81 = t11 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t82 = either((t11 == splat<N>(0.0)), t81);
          const auto t83 = splat<N>(1.0) < t11;
          const auto t84 = select(differ(t83, (t6 < splat<N>(0.0))), bitcast<f64>(splat<N>(i64(0x7ff0000000000000))), splat<N>(0.0));
          const auto t85 = select(t80, splat<N>(1.0), select(either(t82, t74), t84, t67));
          const auto t86 = bitcast<i64>(t85) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t87 = t10 & splat<N>(i64(0x8000000000000000u));
          const auto t88 = select(both(t75, t79), bitcast<f64>((t86 | t87)), t85);
          const auto t89 = select(t76, bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t88);
          const auto t90 = select(either((t6 == splat<N>(0.0)), t69), splat<N>(1.0), t89);
          t91 = select(t68, t90, t91);
        }
        const auto t92 = bitcast<i64>(t91) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t93 = bitcast<f64>(t92);
        const auto t94 = t93 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t95 = t93 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t96 = t11 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t97 = both(both(t95, (t2 != splat<N>(0.0))), t96);
        auto t143 = (t0 * t91);
        if (any(t97)) [[unlikely]] {
          const auto t98 = bitcast<i64>(t0) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t99 = bitcast<f64>(t98);
          const auto t100 = t99 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t101 = t2 == splat<N>(1.0);
          const auto t102 = t2 != t2;
          const auto t103 = t2 < splat<N>(0.0);
          const auto t104 = bitcast<f64>(splat<N>(i64(-0x10000000000000))) < t2;
          const auto t105 = both(t103, t104);
          const auto t106 = trunc(t0) == t0;
          const auto t107 = either(either(t102, (t0 != t0)), both(t105, (~t106)));
          const auto t108 = t0 * splat<N>(0.5);
          const auto t109 = t11 == splat<N>(1.0);
          const auto t110 = t11 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t111 = either((t11 == splat<N>(0.0)), t110);
          const auto t112 = t99 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t113 = splat<N>(1.0) < t11;
          const auto t114 = select(differ(t113, (t0 < splat<N>(0.0))), bitcast<f64>(splat<N>(i64(0x7ff0000000000000))), splat<N>(0.0));
          const auto t115 = t42 * t0;
          const auto t116 = lesser(splat<N>(1370.8200000000002), greater(splat<N>(-1370.8200000000002), t115));
          const auto t117 = rint((t116 * splat<N>(1.4426950408889634)));
          const auto t118 = fma(t117, splat<N>(-0.6931471805599453), t116);
          const auto t119 = bitcast<i64>(t115) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t120 = bitcast<f64>(t119) < splat<N>(1370.8200000000002);
          const auto t121 = select(t120, fma(t51, t0, fma(t42, t0, (-t115))), splat<N>(0.0));
          const auto t122 = fma(t117, splat<N>(-2.3190468138462996e-17), t121);
          const auto t123 = t118 + t122;
          const auto t124 = splat<N>(1.0) + t123;
          const auto t125 = fma(splat<N>(2.0889461562713884e-09), t123, splat<N>(2.5105457056131347e-08));
          const auto t126 = fma(fma(t125, t123, splat<N>(2.755734989653533e-07)), t123, splat<N>(2.755725483214021e-06));
          const auto t127 = fma(fma(t126, t123, splat<N>(2.480158724487664e-05)), t123, splat<N>(0.00019841269875259333));
          const auto t128 = fma(fma(t127, t123, splat<N>(0.001388888888891858)), t123, splat<N>(0.008333333333326013));
          const auto t129 = fma(fma(t128, t123, splat<N>(0.041666666666666616)), t123, splat<N>(0.1666666666666667));
          const auto t130 = fma((t122 - (t123 - t118)), t124, (t123 - (t124 - splat<N>(1.0))));
          const auto t131 = fma((t123 * t123), fma(t129, t123, splat<N>(0.5)), t130);
          const auto t132 = floor((t117 * splat<N>(0.5)));
          const auto t133 = bitcast<i64>((t132 + splat<N>(4503599627371519.0)));
          const auto t134 = (t124 + t131) * bitcast<f64>((t133 << splat<N>(i64(52))));
          const auto t135 = bitcast<i64>(((t117 - t132) + splat<N>(4503599627371519.0)));
          const auto t136 = t134 * bitcast<f64>((t135 << splat<N>(i64(52))));
          const auto t137 = select(t109, splat<N>(1.0), select(either(t111, t112), t114, t136));
          const auto t138 = bitcast<i64>(t137) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t139 = t10 & splat<N>(i64(0x8000000000000000u));
          const auto t140 = select(both(t106, (trunc(t108) != t108)), bitcast<f64>((t138 | t139)), t137);
          const auto t141 = select(t107, bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t140);
          const auto t142 = select((~both(t5, t100)), select(either(t1, t101), splat<N>(1.0), t141), t136);
          t143 = select(t97, ((t0 * t142) / t2), t143);
        }
        const auto t144 = select(t1, select(t94, t143, splat<N>(0.0)), t143);
        const auto t145 = t2 == splat<N>(0.0);
        const auto t146 = bitcast<i64>(t0) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t147 = bitcast<f64>(t146);
        const auto t148 = t147 < bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
        const auto t149 = t42 * t0;
        const auto t150 = lesser(splat<N>(1370.8200000000002), greater(splat<N>(-1370.8200000000002), t149));
        const auto t151 = rint((t150 * splat<N>(1.4426950408889634)));
        const auto t152 = fma(t151, splat<N>(-0.6931471805599453), t150);
        const auto t153 = bitcast<i64>(t149) & splat<N>(i64(0x7fffffffffffffffu));
        const auto t154 = bitcast<f64>(t153) < splat<N>(1370.8200000000002);
        const auto t155 = select(t154, fma(t51, t0, fma(t42, t0, (-t149))), splat<N>(0.0));
        const auto t156 = fma(t151, splat<N>(-2.3190468138462996e-17), t155);
        const auto t157 = t152 + t156;
        const auto t158 = splat<N>(1.0) + t157;
        const auto t159 = fma(splat<N>(2.0889461562713884e-09), t157, splat<N>(2.5105457056131347e-08));
        const auto t160 = fma(fma(t159, t157, splat<N>(2.755734989653533e-07)), t157, splat<N>(2.755725483214021e-06));
        const auto t161 = fma(fma(t160, t157, splat<N>(2.480158724487664e-05)), t157, splat<N>(0.00019841269875259333));
        const auto t162 = fma(fma(t161, t157, splat<N>(0.001388888888891858)), t157, splat<N>(0.008333333333326013));
        const auto t163 = fma(fma(t162, t157, splat<N>(0.041666666666666616)), t157, splat<N>(0.1666666666666667));
        const auto t164 = fma((t156 - (t157 - t152)), t158, (t157 - (t158 - splat<N>(1.0))));
        const auto t165 = fma((t157 * t157), fma(t163, t157, splat<N>(0.5)), t164);
        const auto t166 = floor((t151 * splat<N>(0.5)));
        const auto t167 = bitcast<i64>((t166 + splat<N>(4503599627371519.0)));
        const auto t168 = (t158 + t165) * bitcast<f64>((t167 << splat<N>(i64(52))));
        const auto t169 = bitcast<i64>(((t151 - t166) + splat<N>(4503599627371519.0)));
        const auto t170 = t168 * bitcast<f64>((t169 << splat<N>(i64(52))));
        const auto t171 = ~both(t5, t148);
        auto t191 = t170;
        if (any(t171)) [[unlikely]] {
          const auto t172 = t2 == splat<N>(1.0);
          const auto t173 = t2 != t2;
          const auto t174 = t2 < splat<N>(0.0);
          const auto t175 = bitcast<f64>(splat<N>(i64(-0x10000000000000))) < t2;
          const auto t176 = both(t174, t175);
          const auto t177 = trunc(t0) == t0;
          const auto t178 = either(either(t173, (t0 != t0)), both(t176, (~t177)));
          const auto t179 = t0 * splat<N>(0.5);
          const auto t180 = t11 == splat<N>(1.0);
          const auto t181 = t11 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t182 = either((t11 == splat<N>(0.0)), t181);
          const auto t183 = t147 == bitcast<f64>(splat<N>(i64(0x7ff0000000000000)));
          const auto t184 = splat<N>(1.0) < t11;
          const auto t185 = select(differ(t184, (t0 < splat<N>(0.0))), bitcast<f64>(splat<N>(i64(0x7ff0000000000000))), splat<N>(0.0));
          const auto t186 = select(t180, splat<N>(1.0), select(either(t182, t183), t185, t170));
          const auto t187 = bitcast<i64>(t186) & splat<N>(i64(0x7fffffffffffffffu));
          const auto t188 = t10 & splat<N>(i64(0x8000000000000000u));
          const auto t189 = select(both(t177, (trunc(t179) != t179)), bitcast<f64>((t187 | t188)), t186);
          const auto t190 = select(t178, bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t189);
          t191 = select(t171, select(either(t1, t172), splat<N>(1.0), t190), t191);
        }
        const auto t192 = both((splat<N>(2.2250738585072014e-308) <= t2), t4);
        const auto t193 = bitcast<u64>(t2) + splat<N>(u64(0x8000000000000u));
        const auto t194 = t193 >> splat<N>(u64(52));
        const auto t195 = bitcast<f64>((t194 | splat<N>(u64(0x4330000000000000u))));
        const auto t196 = t195 - splat<N>(4503599627371519.0);
        const auto t197 = (t194 - splat<N>(u64(1023))) << splat<N>(u64(52));
        const auto t198 = bitcast<f64>((t10 - bitcast<i64>(t197))) - splat<N>(1.0);
        const auto t199 = t198 / (t198 + splat<N>(2.0));
        const auto t200 = t199 * t199;
        const auto t201 = fma(splat<N>(0.15368177737115032), t200, splat<N>(0.15250190403939842));
        const auto t202 = fma(fma(t201, t200, splat<N>(0.18186355970313647)), t200, splat<N>(0.22222138504244715));
        const auto t203 = fma(fma(t202, t200, splat<N>(0.2857142939525225)), t200, splat<N>(0.3999999999616193));
        const auto t204 = fma(t200, fma(t203, t200, splat<N>(0.6666666666667271)), (-t198));
        const auto t205 = fma(t199, t204, (t196 * splat<N>(2.3190468138462996e-17)));
        const auto t206 = fma(t196, splat<N>(0.6931471805599453), (t198 + t205));
        const auto t207 = ~t192;
        auto t228 = t206;
        if (any(t207)) [[unlikely]] {
          const auto t208 = both(t3, (t2 < splat<N>(2.2250738585072014e-308)));
          const auto t209 = t2 * splat<N>(1.152921504606847e+18);
          const auto t210 = bitcast<u64>(t209) + splat<N>(u64(0x8000000000000u));
          const auto t211 = t210 >> splat<N>(u64(52));
          const auto t212 = bitcast<f64>((t211 | splat<N>(u64(0x4330000000000000u))));
          const auto t213 = (t212 - splat<N>(4503599627371519.0)) - splat<N>(60.0);
          const auto t214 = (t211 - splat<N>(u64(1023))) << splat<N>(u64(52));
          const auto t215 = bitcast<f64>((bitcast<i64>(t209) - bitcast<i64>(t214)));
          const auto t216 = t215 - splat<N>(1.0);
          const auto t217 = t216 / (t216 + splat<N>(2.0));
          const auto t218 = t217 * t217;
          const auto t219 = fma(splat<N>(0.15368177737115032), t218, splat<N>(0.15250190403939842));
          const auto t220 = fma(fma(t219, t218, splat<N>(0.18186355970313647)), t218, splat<N>(0.22222138504244715));
          const auto t221 = fma(fma(t220, t218, splat<N>(0.2857142939525225)), t218, splat<N>(0.3999999999616193));
          const auto t222 = fma(t218, fma(t221, t218, splat<N>(0.6666666666667271)), (-t216));
          const auto t223 = fma(t217, t222, (t213 * splat<N>(2.3190468138462996e-17)));
          const auto t224 = fma(t213, splat<N>(0.6931471805599453), (t216 + t223));
          const auto t225 = t2 < splat<N>(0.0);
          const auto t226 = select(t225, bitcast<f64>(splat<N>(i64(0x7ff8000000000000))), t2);
          const auto t227 = select(t145, bitcast<f64>(splat<N>(i64(-0x10000000000000))), t226);
          t228 = select(t207, select(t208, t224, t227), t228);
        }
        const auto t229 = select(both(t145, (splat<N>(0.0) <= t0)), splat<N>(0.0), (t191 * t228));
        store(y0_row.at, i, convert<f32>((x2 * t144)), block.stream);
        store(y1_row.at, i, convert<f32>((x2 * t229)), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
