// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_pow
// pow(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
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
        const auto t0 = both((splat<N>(0.0f) < x0), (x0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t1 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t2 = both(t0, (t1 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t3 = bitcast<i32>(x0);
        const auto t4 = bitcast<f32>((t3 & splat<N>(i32(0x7fffffffu))));
        const auto t5 = t4 < splat<N>(1.1754944e-38f);
        const auto t6 = bitcast<i32>(select(t5, (t4 * splat<N>(8.388608e+06f)), t4));
        const auto t7 = (t6 - splat<N>(i32(0x3f3504f3u))) >> splat<N>(i32(23));
        const auto t8 = convert<f32>(t7);
        const auto t9 = select(t5, (t8 - splat<N>(23.0f)), t8);
        const auto t10 = t9 * splat<N>(0.6931472f);
        const auto t11 = bitcast<f32>((t6 - (t7 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t12 = splat<N>(2.0f) + t11;
        const auto t13 = splat<N>(1.0f) / t12;
        const auto t14 = t11 * t13;
        const auto t15 = t14 + t14;
        const auto t16 = t10 + t15;
        const auto t17 = t14 * t14;
        const auto t18 = t17 * t14;
        const auto t19 = fma(splat<N>(0.23421216f), t17, splat<N>(0.28547028f));
        const auto t20 = fma(fma(t19, t17, splat<N>(0.40000153f)), t17, splat<N>(-1.9868216e-08f));
        const auto t21 = splat<N>(0.6666667f) + t20;
        const auto t22 = t18 * t21;
        const auto t23 = t16 + t22;
        const auto t24 = fma(t9, splat<N>(-1.9046542e-09f), fma(t9, splat<N>(0.6931472f), (-t10)));
        const auto t25 = -t14;
        const auto t26 = fma(t25, (t11 - (t12 - splat<N>(2.0f))), fma(t25, t12, t11));
        const auto t27 = t26 * t13;
        const auto t28 = fma(fma(t14, t14, (-t17)), t14, fma(t17, t14, (-t18)));
        const auto t29 = fma(fma((splat<N>(3.0f) * t17), t27, t28), t21, fma(t18, t21, (-t22)));
        const auto t30 = fma(t18, (t20 - (t21 - splat<N>(0.6666667f))), t29);
        const auto t31 = (t24 + fma(t27, splat<N>(2.0f), t30)) + ((t15 - (t16 - t10)) + (t22 - (t23 - t16)));
        const auto t32 = t23 + t31;
        const auto t33 = t32 * x1;
        const auto t34 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t33));
        const auto t35 = rint((t34 * splat<N>(1.442695f)));
        const auto t36 = fma(t35, splat<N>(-0.6931472f), t34);
        const auto t37 = bitcast<f32>((bitcast<i32>(t33) & splat<N>(i32(0x7fffffffu))));
        const auto t38 = fma((t31 - (t32 - t23)), x1, fma(t32, x1, (-t33)));
        const auto t39 = select((t37 < splat<N>(170.18f)), t38, splat<N>(0.0f));
        const auto t40 = fma(t35, splat<N>(1.9046542e-09f), t39);
        const auto t41 = t36 + t40;
        const auto t42 = splat<N>(1.0f) + t41;
        const auto t43 = fma(splat<N>(0.00019857919f), t41, splat<N>(0.0013933837f));
        const auto t44 = fma(fma(t43, t41, splat<N>(0.008333361f)), t41, splat<N>(0.041666463f));
        const auto t45 = fma(fma(t44, t41, splat<N>(0.16666667f)), t41, splat<N>(0.5f));
        const auto t46 = fma((t40 - (t41 - t36)), t42, (t41 - (t42 - splat<N>(1.0f))));
        const auto t47 = floor((t35 * splat<N>(0.5f)));
        const auto t48 = bitcast<i32>((t47 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t49 = (t42 + fma((t41 * t41), t45, t46)) * bitcast<f32>(t48);
        const auto t50 = bitcast<i32>(((t35 - t47) + splat<N>(8.388735e+06f)));
        const auto t51 = t49 * bitcast<f32>((t50 << splat<N>(i32(23))));
        const auto t52 = ~t2;
        auto t66 = t51;
        if (any(t52)) [[unlikely]] {
          const auto t53 = either((x1 == splat<N>(0.0f)), (x0 == splat<N>(1.0f)));
          const auto t54 = both((x0 < splat<N>(0.0f)), (bitcast<f32>(splat<N>(i32(-0x800000))) < x0));
          const auto t55 = trunc(x1) == x1;
          const auto t56 = either(either((x0 != x0), (x1 != x1)), both(t54, (~t55)));
          const auto t57 = x1 * splat<N>(0.5f);
          const auto t58 = either((t4 == splat<N>(0.0f)), (t4 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t59 = either(t58, (t1 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t60 = differ((splat<N>(1.0f) < t4), (x1 < splat<N>(0.0f)));
          const auto t61 = select(t60, bitcast<f32>(splat<N>(i32(0x7f800000))), splat<N>(0.0f));
          const auto t62 = select((t4 == splat<N>(1.0f)), splat<N>(1.0f), select(t59, t61, t51));
          const auto t63 = (bitcast<i32>(t62) & splat<N>(i32(0x7fffffffu))) | (t3 & splat<N>(i32(0x80000000u)));
          const auto t64 = select(both(t55, (trunc(t57) != t57)), bitcast<f32>(t63), t62);
          const auto t65 = select(t56, bitcast<f32>(splat<N>(i32(0x7fc00000))), t64);
          t66 = select(t52, select(t53, splat<N>(1.0f), t65), t66);
        }
        store(y0_row.at, i, t66, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_pow_backward
// pow_backward(float32, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x2_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = x1 == splat<N>(0.0f);
        const auto t1 = splat<N>(0.0f) < x0;
        const auto t2 = both(t1, (x0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t3 = x1 + splat<N>(-1.0f);
        const auto t4 = bitcast<f32>((bitcast<i32>(t3) & splat<N>(i32(0x7fffffffu))));
        const auto t5 = both(t2, (t4 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t6 = bitcast<i32>(x0);
        const auto t7 = bitcast<f32>((t6 & splat<N>(i32(0x7fffffffu))));
        const auto t8 = t7 < splat<N>(1.1754944e-38f);
        const auto t9 = bitcast<i32>(select(t8, (t7 * splat<N>(8.388608e+06f)), t7));
        const auto t10 = (t9 - splat<N>(i32(0x3f3504f3u))) >> splat<N>(i32(23));
        const auto t11 = convert<f32>(t10);
        const auto t12 = select(t8, (t11 - splat<N>(23.0f)), t11);
        const auto t13 = t12 * splat<N>(0.6931472f);
        const auto t14 = bitcast<f32>((t9 - (t10 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t15 = splat<N>(2.0f) + t14;
        const auto t16 = splat<N>(1.0f) / t15;
        const auto t17 = t14 * t16;
        const auto t18 = t17 + t17;
        const auto t19 = t13 + t18;
        const auto t20 = t17 * t17;
        const auto t21 = t20 * t17;
        const auto t22 = fma(splat<N>(0.23421216f), t20, splat<N>(0.28547028f));
        const auto t23 = fma(fma(t22, t20, splat<N>(0.40000153f)), t20, splat<N>(-1.9868216e-08f));
        const auto t24 = splat<N>(0.6666667f) + t23;
        const auto t25 = t21 * t24;
        const auto t26 = t19 + t25;
        const auto t27 = fma(t12, splat<N>(-1.9046542e-09f), fma(t12, splat<N>(0.6931472f), (-t13)));
        const auto t28 = -t17;
        const auto t29 = fma(t28, (t14 - (t15 - splat<N>(2.0f))), fma(t28, t15, t14));
        const auto t30 = t29 * t16;
        const auto t31 = fma(fma(t17, t17, (-t20)), t17, fma(t20, t17, (-t21)));
        const auto t32 = fma(fma((splat<N>(3.0f) * t20), t30, t31), t24, fma(t21, t24, (-t25)));
        const auto t33 = fma(t21, (t23 - (t24 - splat<N>(0.6666667f))), t32);
        const auto t34 = (t27 + fma(t30, splat<N>(2.0f), t33)) + ((t18 - (t19 - t13)) + (t25 - (t26 - t19)));
        const auto t35 = t26 + t34;
        const auto t36 = t35 * t3;
        const auto t37 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t36));
        const auto t38 = rint((t37 * splat<N>(1.442695f)));
        const auto t39 = fma(t38, splat<N>(-0.6931472f), t37);
        const auto t40 = bitcast<f32>((bitcast<i32>(t36) & splat<N>(i32(0x7fffffffu))));
        const auto t41 = t3 - x1;
        const auto t42 = (x1 - (t3 - t41)) + (splat<N>(-1.0f) - t41);
        const auto t43 = t34 - (t35 - t26);
        const auto t44 = fma(t35, t42, fma(t43, t3, fma(t35, t3, (-t36))));
        const auto t45 = select((t40 < splat<N>(170.18f)), t44, splat<N>(0.0f));
        const auto t46 = fma(t38, splat<N>(1.9046542e-09f), t45);
        const auto t47 = t39 + t46;
        const auto t48 = splat<N>(1.0f) + t47;
        const auto t49 = fma(splat<N>(0.00019857919f), t47, splat<N>(0.0013933837f));
        const auto t50 = fma(fma(t49, t47, splat<N>(0.008333361f)), t47, splat<N>(0.041666463f));
        const auto t51 = fma(fma(t50, t47, splat<N>(0.16666667f)), t47, splat<N>(0.5f));
        const auto t52 = fma((t46 - (t47 - t39)), t48, (t47 - (t48 - splat<N>(1.0f))));
        const auto t53 = floor((t38 * splat<N>(0.5f)));
        const auto t54 = bitcast<i32>((t53 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t55 = (t48 + fma((t47 * t47), t51, t52)) * bitcast<f32>(t54);
        const auto t56 = bitcast<i32>(((t38 - t53) + splat<N>(8.388735e+06f)));
        const auto t57 = t55 * bitcast<f32>((t56 << splat<N>(i32(23))));
        const auto t58 = ~t5;
        auto t78 = t57;
        if (any(t58)) [[unlikely]] {
          const auto t59 = x0 == splat<N>(1.0f);
          const auto t60 = x0 != x0;
          const auto t61 = x0 < splat<N>(0.0f);
          const auto t62 = both(t61, (bitcast<f32>(splat<N>(i32(-0x800000))) < x0));
          const auto t63 = t4 == bitcast<f32>(splat<N>(i32(0x7f800000)));
          const auto t64 = both((trunc(t3) == t3), either((trunc(t42) == t42), t63));
          const auto t65 = either(either(t60, (t3 != t3)), both(t62, (~t64)));
          const auto t66 = t3 * splat<N>(0.5f);
          const auto t67 = t42 * splat<N>(0.5f);
          const auto t68 = differ((trunc(t66) != t66), both((trunc(t67) != t67), (~t63)));
          const auto t69 = t7 == splat<N>(1.0f);
          const auto t70 = either((t7 == splat<N>(0.0f)), (t7 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t71 = splat<N>(1.0f) < t7;
          const auto t72 = select(differ(t71, (t3 < splat<N>(0.0f))), bitcast<f32>(splat<N>(i32(0x7f800000))), splat<N>(0.0f));
          const auto t73 = select(t69, splat<N>(1.0f), select(either(t70, t63), t72, t57));
          const auto t74 = t6 & splat<N>(i32(0x80000000u));
          const auto t75 = (bitcast<i32>(t73) & splat<N>(i32(0x7fffffffu))) | t74;
          const auto t76 = select(t65, bitcast<f32>(splat<N>(i32(0x7fc00000))), select(both(t64, t68), bitcast<f32>(t75), t73));
          const auto t77 = select(either((t3 == splat<N>(0.0f)), t59), splat<N>(1.0f), t76);
          t78 = select(t58, t77, t78);
        }
        const auto t79 = bitcast<f32>((bitcast<i32>(t78) & splat<N>(i32(0x7fffffffu))));
        const auto t80 = both((t79 == bitcast<f32>(splat<N>(i32(0x7f800000)))), (x0 != splat<N>(0.0f)));
        const auto t81 = both(t80, (t7 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        auto t120 = (x1 * t78);
        if (any(t81)) [[unlikely]] {
          const auto t82 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
          const auto t83 = both(t2, (t82 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t84 = x0 == splat<N>(1.0f);
          const auto t85 = x0 != x0;
          const auto t86 = x0 < splat<N>(0.0f);
          const auto t87 = both(t86, (bitcast<f32>(splat<N>(i32(-0x800000))) < x0));
          const auto t88 = trunc(x1) == x1;
          const auto t89 = either(either(t85, (x1 != x1)), both(t87, (~t88)));
          const auto t90 = x1 * splat<N>(0.5f);
          const auto t91 = t7 == splat<N>(1.0f);
          const auto t92 = either((t7 == splat<N>(0.0f)), (t7 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t93 = either(t92, (t82 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t94 = splat<N>(1.0f) < t7;
          const auto t95 = select(differ(t94, (x1 < splat<N>(0.0f))), bitcast<f32>(splat<N>(i32(0x7f800000))), splat<N>(0.0f));
          const auto t96 = t35 * x1;
          const auto t97 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t96));
          const auto t98 = rint((t97 * splat<N>(1.442695f)));
          const auto t99 = fma(t98, splat<N>(-0.6931472f), t97);
          const auto t100 = bitcast<f32>((bitcast<i32>(t96) & splat<N>(i32(0x7fffffffu))));
          const auto t101 = select((t100 < splat<N>(170.18f)), fma(t43, x1, fma(t35, x1, (-t96))), splat<N>(0.0f));
          const auto t102 = fma(t98, splat<N>(1.9046542e-09f), t101);
          const auto t103 = t99 + t102;
          const auto t104 = splat<N>(1.0f) + t103;
          const auto t105 = fma(splat<N>(0.00019857919f), t103, splat<N>(0.0013933837f));
          const auto t106 = fma(fma(t105, t103, splat<N>(0.008333361f)), t103, splat<N>(0.041666463f));
          const auto t107 = fma(fma(t106, t103, splat<N>(0.16666667f)), t103, splat<N>(0.5f));
          const auto t108 = fma((t102 - (t103 - t99)), t104, (t103 - (t104 - splat<N>(1.0f))));
          const auto t109 = floor((t98 * splat<N>(0.5f)));
          const auto t110 = bitcast<i32>((t109 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
          const auto t111 = (t104 + fma((t103 * t103), t107, t108)) * bitcast<f32>(t110);
          const auto t112 = bitcast<i32>(((t98 - t109) + splat<N>(8.388735e+06f)));
          const auto t113 = t111 * bitcast<f32>((t112 << splat<N>(i32(23))));
          const auto t114 = select(t91, splat<N>(1.0f), select(t93, t95, t113));
          const auto t115 = bitcast<i32>(t114) & splat<N>(i32(0x7fffffffu));
          const auto t116 = t6 & splat<N>(i32(0x80000000u));
          const auto t117 = select(both(t88, (trunc(t90) != t90)), bitcast<f32>((t115 | t116)), t114);
          const auto t118 = select(t89, bitcast<f32>(splat<N>(i32(0x7fc00000))), t117);
          const auto t119 = select((~t83), select(either(t0, t84), splat<N>(1.0f), t118), t113);
          t120 = select(t81, ((x1 * t119) / x0), t120);
        }
        const auto t121 = select((t79 < bitcast<f32>(splat<N>(i32(0x7f800000)))), t120, splat<N>(0.0f));
        const auto t122 = x0 == splat<N>(0.0f);
        const auto t123 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t124 = both(t2, (t123 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t125 = t35 * x1;
        const auto t126 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t125));
        const auto t127 = rint((t126 * splat<N>(1.442695f)));
        const auto t128 = fma(t127, splat<N>(-0.6931472f), t126);
        const auto t129 = bitcast<i32>(t125) & splat<N>(i32(0x7fffffffu));
        const auto t130 = select((bitcast<f32>(t129) < splat<N>(170.18f)), fma(t43, x1, fma(t35, x1, (-t125))), splat<N>(0.0f));
        const auto t131 = fma(t127, splat<N>(1.9046542e-09f), t130);
        const auto t132 = t128 + t131;
        const auto t133 = splat<N>(1.0f) + t132;
        const auto t134 = fma(splat<N>(0.00019857919f), t132, splat<N>(0.0013933837f));
        const auto t135 = fma(fma(t134, t132, splat<N>(0.008333361f)), t132, splat<N>(0.041666463f));
        const auto t136 = fma(fma(t135, t132, splat<N>(0.16666667f)), t132, splat<N>(0.5f));
        const auto t137 = fma((t131 - (t132 - t128)), t133, (t132 - (t133 - splat<N>(1.0f))));
        const auto t138 = floor((t127 * splat<N>(0.5f)));
        const auto t139 = bitcast<i32>((t138 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t140 = (t133 + fma((t132 * t132), t136, t137)) * bitcast<f32>(t139);
        const auto t141 = bitcast<i32>(((t127 - t138) + splat<N>(8.388735e+06f)));
        const auto t142 = t140 * bitcast<f32>((t141 << splat<N>(i32(23))));
        const auto t143 = ~t124;
        auto t161 = t142;
        if (any(t143)) [[unlikely]] {
          const auto t144 = x0 == splat<N>(1.0f);
          const auto t145 = x0 != x0;
          const auto t146 = x0 < splat<N>(0.0f);
          const auto t147 = both(t146, (bitcast<f32>(splat<N>(i32(-0x800000))) < x0));
          const auto t148 = trunc(x1) == x1;
          const auto t149 = either(either(t145, (x1 != x1)), both(t147, (~t148)));
          const auto t150 = x1 * splat<N>(0.5f);
          const auto t151 = t7 == splat<N>(1.0f);
          const auto t152 = either((t7 == splat<N>(0.0f)), (t7 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t153 = t123 == bitcast<f32>(splat<N>(i32(0x7f800000)));
          const auto t154 = splat<N>(1.0f) < t7;
          const auto t155 = select(differ(t154, (x1 < splat<N>(0.0f))), bitcast<f32>(splat<N>(i32(0x7f800000))), splat<N>(0.0f));
          const auto t156 = select(t151, splat<N>(1.0f), select(either(t152, t153), t155, t142));
          const auto t157 = bitcast<i32>(t156) & splat<N>(i32(0x7fffffffu));
          const auto t158 = t6 & splat<N>(i32(0x80000000u));
          const auto t159 = select(both(t148, (trunc(t150) != t150)), bitcast<f32>((t157 | t158)), t156);
          const auto t160 = select(t149, bitcast<f32>(splat<N>(i32(0x7fc00000))), t159);
          t161 = select(t143, select(either(t0, t144), splat<N>(1.0f), t160), t161);
        }
        const auto t162 = (t6 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t163 = (t6 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t164 = convert<f32>(t163);
        const auto t165 = bitcast<f32>((t6 - (t163 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t166 = t165 / (t165 + splat<N>(2.0f));
        const auto t167 = t166 * t166;
        const auto t168 = fma(splat<N>(0.30360553f), t167, splat<N>(0.39957827f));
        const auto t169 = fma(t167, fma(t168, t167, splat<N>(0.6666695f)), (-t165));
        const auto t170 = fma(t166, t169, (t164 * splat<N>(-1.9046542e-09f)));
        auto t185 = fma(t164, splat<N>(0.6931472f), (t165 + t170));
        if (any(t162)) [[unlikely]] {
          const auto t171 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t172 = (t171 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t173 = convert<f32>(t172) - splat<N>(60.0f);
          const auto t174 = bitcast<f32>((t171 - (t172 << splat<N>(i32(23)))));
          const auto t175 = t174 - splat<N>(1.0f);
          const auto t176 = t175 / (t175 + splat<N>(2.0f));
          const auto t177 = t176 * t176;
          const auto t178 = fma(splat<N>(0.30360553f), t177, splat<N>(0.39957827f));
          const auto t179 = fma(t177, fma(t178, t177, splat<N>(0.6666695f)), (-t175));
          const auto t180 = fma(t176, t179, (t173 * splat<N>(-1.9046542e-09f)));
          const auto t181 = x0 < splat<N>(0.0f);
          const auto t182 = select(t181, bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t183 = select(t122, bitcast<f32>(splat<N>(i32(-0x800000))), t182);
          const auto t184 = select(both(t1, (x0 < splat<N>(1.1754944e-38f))), fma(t173, splat<N>(0.6931472f), (t175 + t180)), t183);
          t185 = select(t162, t184, t185);
        }
        const auto t186 = select(both(t122, (splat<N>(0.0f) <= x1)), splat<N>(0.0f), (t161 * t185));
        store(y0_row.at, i, (x2 * select(t0, t121, t120)), block.stream);
        store(y1_row.at, i, (x2 * t186), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
