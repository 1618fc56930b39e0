// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_tan
// tan(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = t0 & splat<N>(i32(0x7fffffffu));
        const auto t2 = bitcast<f32>(t1);
        const auto t3 = splat<N>(65536.0f) <= t2;
        const auto t4 = fma(t2, splat<N>(0.63661975f), splat<N>(1.2582912e+07f));
        auto t44 = bitcast<i32>(t4);
        if (any(t3)) [[unlikely]] {
          const auto t5 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t6 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t7 = (t6 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t8 = (t6 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t9 = select(t8, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t10 = select(t8, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t11 = select(t7, t9, t10);
          const auto t12 = t6 & splat<N>(i32(31));
          const auto t13 = select(t8, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t14 = select(t7, t13, t9);
          const auto t15 = (t14 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t16 = splat<N>(i32(31)) - t12;
          const auto t17 = (t11 << t12) | (t15 >> t16);
          const auto t18 = t5 * t17;
          const auto t19 = t5 >> splat<N>(i32(16));
          const auto t20 = select(t8, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t21 = (select(t7, t20, t13) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t22 = (t14 << t12) | (t21 >> t16);
          const auto t23 = (t22 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t24 = t22 & splat<N>(i32(65535));
          const auto t25 = t5 & splat<N>(i32(65535));
          const auto t26 = ((t25 * t24) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t27 = (t19 * t24) + t26;
          const auto t28 = ((t25 * t23) + (t27 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t29 = ((t19 * t23) + (t27 >> splat<N>(i32(16)))) + (t28 & splat<N>(i32(65535)));
          const auto t30 = t18 + t29;
          const auto t31 = (t30 ^ splat<N>(i32(0x80000000u))) < (t18 ^ splat<N>(i32(0x80000000u)));
          const auto t32 = select(t8, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t33 = (t11 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t34 = t5 * ((select(t7, t10, t32) << t12) | (t33 >> t16));
          const auto t35 = (t17 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t36 = t17 & splat<N>(i32(65535));
          const auto t37 = ((t25 * t36) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t38 = (t19 * t36) + t37;
          const auto t39 = ((t25 * t35) + (t38 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t40 = ((t19 * t35) + (t38 >> splat<N>(i32(16)))) + (t39 & splat<N>(i32(65535)));
          const auto t41 = t34 + t40;
          const auto t42 = select(t31, (t41 + splat<N>(i32(1))), t41);
          const auto t43 = (t42 + splat<N>(i32(0x20000000u))) >> splat<N>(i32(30));
          t44 = select(t3, t43, t44);
        }
        const auto t45 = (t44 & splat<N>(i32(1))) != splat<N>(i32(0));
        const auto t46 = t4 - splat<N>(1.2582912e+07f);
        const auto t47 = fma(t46, splat<N>(-1.5707964f), t2);
        const auto t48 = t46 * splat<N>(4.371139e-08f);
        const auto t49 = t47 + t48;
        auto t101 = t49;
        if (any(t3)) [[unlikely]] {
          const auto t50 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t51 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t52 = (t51 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t53 = (t51 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t54 = select(t53, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t55 = select(t53, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t56 = select(t52, t54, t55);
          const auto t57 = t51 & splat<N>(i32(31));
          const auto t58 = select(t53, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t59 = select(t52, t58, t54);
          const auto t60 = (t59 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t61 = splat<N>(i32(31)) - t57;
          const auto t62 = (t56 << t57) | (t60 >> t61);
          const auto t63 = t50 * t62;
          const auto t64 = t50 >> splat<N>(i32(16));
          const auto t65 = select(t53, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t66 = (select(t52, t65, t58) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t67 = (t59 << t57) | (t66 >> t61);
          const auto t68 = (t67 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t69 = t67 & splat<N>(i32(65535));
          const auto t70 = t50 & splat<N>(i32(65535));
          const auto t71 = ((t70 * t69) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t72 = (t64 * t69) + t71;
          const auto t73 = ((t70 * t68) + (t72 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t74 = ((t64 * t68) + (t72 >> splat<N>(i32(16)))) + (t73 & splat<N>(i32(65535)));
          const auto t75 = t63 + t74;
          const auto t76 = (t75 ^ splat<N>(i32(0x80000000u))) < (t63 ^ splat<N>(i32(0x80000000u)));
          const auto t77 = select(t53, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t78 = (t56 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t79 = t50 * ((select(t52, t55, t77) << t57) | (t78 >> t61));
          const auto t80 = (t62 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t81 = t62 & splat<N>(i32(65535));
          const auto t82 = ((t70 * t81) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t83 = (t64 * t81) + t82;
          const auto t84 = ((t70 * t80) + (t83 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t85 = ((t64 * t80) + (t83 >> splat<N>(i32(16)))) + (t84 & splat<N>(i32(65535)));
          const auto t86 = t79 + t85;
          const auto t87 = select(t76, (t86 + splat<N>(i32(1))), t86);
          const auto t88 = (t87 << splat<N>(i32(2))) | ((t75 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t89 = convert<f32>((t88 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t90 = (t88 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t91 = t75 << splat<N>(i32(2));
          const auto t92 = (t91 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t93 = convert<f32>((t90 | t92)) * splat<N>(1.1368684e-13f);
          const auto t94 = t89 + t93;
          const auto t95 = t94 - t89;
          const auto t96 = convert<f32>((t91 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t97 = ((t89 - (t94 - t95)) + (t93 - t95)) + t96;
          const auto t98 = t94 + t97;
          const auto t99 = t98 * splat<N>(1.5707964f);
          const auto t100 = select((t2 < bitcast<f32>(splat<N>(i32(0x7f800000)))), t99, bitcast<f32>(splat<N>(i32(0x7fc00000))));
          t101 = select(t3, t100, t101);
        }
        const auto t102 = (t48 - (t49 - t47)) + fma(t46, splat<N>(4.371139e-08f), (-t48));
        auto t154 = fma(t46, splat<N>(1.7151245e-15f), t102);
        if (any(t3)) [[unlikely]] {
          const auto t103 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t104 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t105 = (t104 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t106 = (t104 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t107 = select(t106, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t108 = select(t106, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t109 = select(t105, t107, t108);
          const auto t110 = t104 & splat<N>(i32(31));
          const auto t111 = select(t106, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t112 = select(t105, t111, t107);
          const auto t113 = (t112 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t114 = splat<N>(i32(31)) - t110;
          const auto t115 = (t109 << t110) | (t113 >> t114);
          const auto t116 = t103 * t115;
          const auto t117 = t103 >> splat<N>(i32(16));
          const auto t118 = select(t106, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t119 = (select(t105, t118, t111) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t120 = (t112 << t110) | (t119 >> t114);
          const auto t121 = (t120 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t122 = t120 & splat<N>(i32(65535));
          const auto t123 = t103 & splat<N>(i32(65535));
          const auto t124 = ((t123 * t122) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t125 = (t117 * t122) + t124;
          const auto t126 = ((t123 * t121) + (t125 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t127 = ((t117 * t121) + (t125 >> splat<N>(i32(16)))) + (t126 & splat<N>(i32(65535)));
          const auto t128 = t116 + t127;
          const auto t129 = (t128 ^ splat<N>(i32(0x80000000u))) < (t116 ^ splat<N>(i32(0x80000000u)));
          const auto t130 = select(t106, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t131 = (t109 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t132 = (select(t105, t108, t130) << t110) | (t131 >> t114);
          const auto t133 = (t115 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t134 = t115 & splat<N>(i32(65535));
          const auto t135 = ((t123 * t134) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t136 = (t117 * t134) + t135;
          const auto t137 = ((t123 * t133) + (t136 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t138 = ((t117 * t133) + (t136 >> splat<N>(i32(16)))) + (t137 & splat<N>(i32(65535)));
          const auto t139 = (t103 * t132) + t138;
          const auto t140 = select(t129, (t139 + splat<N>(i32(1))), t139);
          const auto t141 = (t140 << splat<N>(i32(2))) | ((t128 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t142 = convert<f32>((t141 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t143 = (t141 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t144 = t128 << splat<N>(i32(2));
          const auto t145 = (t144 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t146 = convert<f32>((t143 | t145)) * splat<N>(1.1368684e-13f);
          const auto t147 = t142 + t146;
          const auto t148 = t147 - t142;
          const auto t149 = convert<f32>((t144 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t150 = ((t142 - (t147 - t148)) + (t146 - t148)) + t149;
          const auto t151 = t147 + t150;
          const auto t152 = t151 * splat<N>(1.5707964f);
          const auto t153 = fma((t150 - (t151 - t147)), splat<N>(1.5707964f), fma(t151, splat<N>(1.5707964f), (-t152)));
          t154 = select(t3, fma(t151, splat<N>(-4.371139e-08f), t153), t154);
        }
        const auto t155 = fma(t101, t101, (t101 * (t154 + t154)));
        const auto t156 = fma(splat<N>(2.4424922e-05f), t155, splat<N>(-0.0013887251f));
        const auto t157 = fma(fma(t156, t155, splat<N>(0.041666646f)), t155, splat<N>(-0.5f));
        const auto t158 = fma(t155, t157, splat<N>(1.0f));
        const auto t159 = fma(splat<N>(-0.0001950524f), t155, splat<N>(0.00833209f));
        const auto t160 = fma((t101 * t155), fma(t159, t155, splat<N>(-0.16666654f)), fma((t154 * t155), splat<N>(-0.125f), t154));
        const auto t161 = t101 + t160;
        const auto t162 = select(t45, t158, t161);
        const auto t163 = select(t45, t161, t158);
        const auto t164 = splat<N>(1.0f) / t163;
        const auto t165 = t162 * t164;
        const auto t166 = -t165;
        const auto t167 = t160 - (t161 - t101);
        const auto t168 = fma(t155, t157, (splat<N>(1.0f) - t158));
        const auto t169 = fma(t166, t163, t162) + select(t45, t168, t167);
        const auto t170 = fma(fma(t166, select(t45, t167, t168), t169), t164, t165);
        const auto t171 = ((t44 << splat<N>(i32(31))) ^ t0) & splat<N>(i32(0x80000000u));
        store(y0_row.at, i, bitcast<f32>((bitcast<i32>(t170) ^ t171)), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_tan_backward
// tan_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = t0 & splat<N>(i32(0x7fffffffu));
        const auto t2 = bitcast<f32>(t1);
        const auto t3 = splat<N>(65536.0f) <= t2;
        const auto t4 = fma(t2, splat<N>(0.63661975f), splat<N>(1.2582912e+07f));
        auto t44 = bitcast<i32>(t4);
        if (any(t3)) [[unlikely]] {
          const auto t5 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t6 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t7 = (t6 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t8 = (t6 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t9 = select(t8, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t10 = select(t8, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t11 = select(t7, t9, t10);
          const auto t12 = t6 & splat<N>(i32(31));
          const auto t13 = select(t8, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t14 = select(t7, t13, t9);
          const auto t15 = (t14 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t16 = splat<N>(i32(31)) - t12;
          const auto t17 = (t11 << t12) | (t15 >> t16);
          const auto t18 = t5 * t17;
          const auto t19 = t5 >> splat<N>(i32(16));
          const auto t20 = select(t8, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t21 = (select(t7, t20, t13) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t22 = (t14 << t12) | (t21 >> t16);
          const auto t23 = (t22 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t24 = t22 & splat<N>(i32(65535));
          const auto t25 = t5 & splat<N>(i32(65535));
          const auto t26 = ((t25 * t24) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t27 = (t19 * t24) + t26;
          const auto t28 = ((t25 * t23) + (t27 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t29 = ((t19 * t23) + (t27 >> splat<N>(i32(16)))) + (t28 & splat<N>(i32(65535)));
          const auto t30 = t18 + t29;
          const auto t31 = (t30 ^ splat<N>(i32(0x80000000u))) < (t18 ^ splat<N>(i32(0x80000000u)));
          const auto t32 = select(t8, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t33 = (t11 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t34 = t5 * ((select(t7, t10, t32) << t12) | (t33 >> t16));
          const auto t35 = (t17 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t36 = t17 & splat<N>(i32(65535));
          const auto t37 = ((t25 * t36) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t38 = (t19 * t36) + t37;
          const auto t39 = ((t25 * t35) + (t38 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t40 = ((t19 * t35) + (t38 >> splat<N>(i32(16)))) + (t39 & splat<N>(i32(65535)));
          const auto t41 = t34 + t40;
          const auto t42 = select(t31, (t41 + splat<N>(i32(1))), t41);
          const auto t43 = (t42 + splat<N>(i32(0x20000000u))) >> splat<N>(i32(30));
          t44 = select(t3, t43, t44);
        }
        const auto t45 = (t44 & splat<N>(i32(1))) != splat<N>(i32(0));
        const auto t46 = t4 - splat<N>(1.2582912e+07f);
        const auto t47 = fma(t46, splat<N>(-1.5707964f), t2);
        const auto t48 = t46 * splat<N>(4.371139e-08f);
        const auto t49 = t47 + t48;
        auto t101 = t49;
        if (any(t3)) [[unlikely]] {
          const auto t50 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t51 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t52 = (t51 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t53 = (t51 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t54 = select(t53, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t55 = select(t53, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t56 = select(t52, t54, t55);
          const auto t57 = t51 & splat<N>(i32(31));
          const auto t58 = select(t53, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t59 = select(t52, t58, t54);
          const auto t60 = (t59 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t61 = splat<N>(i32(31)) - t57;
          const auto t62 = (t56 << t57) | (t60 >> t61);
          const auto t63 = t50 * t62;
          const auto t64 = t50 >> splat<N>(i32(16));
          const auto t65 = select(t53, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t66 = (select(t52, t65, t58) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t67 = (t59 << t57) | (t66 >> t61);
          const auto t68 = (t67 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t69 = t67 & splat<N>(i32(65535));
          const auto t70 = t50 & splat<N>(i32(65535));
          const auto t71 = ((t70 * t69) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t72 = (t64 * t69) + t71;
          const auto t73 = ((t70 * t68) + (t72 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t74 = ((t64 * t68) + (t72 >> splat<N>(i32(16)))) + (t73 & splat<N>(i32(65535)));
          const auto t75 = t63 + t74;
          const auto t76 = (t75 ^ splat<N>(i32(0x80000000u))) < (t63 ^ splat<N>(i32(0x80000000u)));
          const auto t77 = select(t53, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t78 = (t56 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t79 = t50 * ((select(t52, t55, t77) << t57) | (t78 >> t61));
          const auto t80 = (t62 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t81 = t62 & splat<N>(i32(65535));
          const auto t82 = ((t70 * t81) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t83 = (t64 * t81) + t82;
          const auto t84 = ((t70 * t80) + (t83 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t85 = ((t64 * t80) + (t83 >> splat<N>(i32(16)))) + (t84 & splat<N>(i32(65535)));
          const auto t86 = t79 + t85;
          const auto t87 = select(t76, (t86 + splat<N>(i32(1))), t86);
          const auto t88 = (t87 << splat<N>(i32(2))) | ((t75 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t89 = convert<f32>((t88 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t90 = (t88 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t91 = t75 << splat<N>(i32(2));
          const auto t92 = (t91 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t93 = convert<f32>((t90 | t92)) * splat<N>(1.1368684e-13f);
          const auto t94 = t89 + t93;
          const auto t95 = t94 - t89;
          const auto t96 = convert<f32>((t91 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t97 = ((t89 - (t94 - t95)) + (t93 - t95)) + t96;
          const auto t98 = t94 + t97;
          const auto t99 = t98 * splat<N>(1.5707964f);
          const auto t100 = select((t2 < bitcast<f32>(splat<N>(i32(0x7f800000)))), t99, bitcast<f32>(splat<N>(i32(0x7fc00000))));
          t101 = select(t3, t100, t101);
        }
        const auto t102 = (t48 - (t49 - t47)) + fma(t46, splat<N>(4.371139e-08f), (-t48));
        auto t154 = fma(t46, splat<N>(1.7151245e-15f), t102);
        if (any(t3)) [[unlikely]] {
          const auto t103 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t104 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t105 = (t104 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t106 = (t104 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t107 = select(t106, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t108 = select(t106, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t109 = select(t105, t107, t108);
          const auto t110 = t104 & splat<N>(i32(31));
          const auto t111 = select(t106, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t112 = select(t105, t111, t107);
          const auto t113 = (t112 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t114 = splat<N>(i32(31)) - t110;
          const auto t115 = (t109 << t110) | (t113 >> t114);
          const auto t116 = t103 * t115;
          const auto t117 = t103 >> splat<N>(i32(16));
          const auto t118 = select(t106, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t119 = (select(t105, t118, t111) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t120 = (t112 << t110) | (t119 >> t114);
          const auto t121 = (t120 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t122 = t120 & splat<N>(i32(65535));
          const auto t123 = t103 & splat<N>(i32(65535));
          const auto t124 = ((t123 * t122) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t125 = (t117 * t122) + t124;
          const auto t126 = ((t123 * t121) + (t125 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t127 = ((t117 * t121) + (t125 >> splat<N>(i32(16)))) + (t126 & splat<N>(i32(65535)));
          const auto t128 = t116 + t127;
          const auto t129 = (t128 ^ splat<N>(i32(0x80000000u))) < (t116 ^ splat<N>(i32(0x80000000u)));
          const auto t130 = select(t106, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t131 = (t109 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t132 = (select(t105, t108, t130) << t110) | (t131 >> t114);
          const auto t133 = (t115 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t134 = t115 & splat<N>(i32(65535));
          const auto t135 = ((t123 * t134) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t136 = (t117 * t134) + t135;
          const auto t137 = ((t123 * t133) + (t136 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t138 = ((t117 * t133) + (t136 >> splat<N>(i32(16)))) + (t137 & splat<N>(i32(65535)));
          const auto t139 = (t103 * t132) + t138;
          const auto t140 = select(t129, (t139 + splat<N>(i32(1))), t139);
          const auto t141 = (t140 << splat<N>(i32(2))) | ((t128 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t142 = convert<f32>((t141 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t143 = (t141 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t144 = t128 << splat<N>(i32(2));
          const auto t145 = (t144 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t146 = convert<f32>((t143 | t145)) * splat<N>(1.1368684e-13f);
          const auto t147 = t142 + t146;
          const auto t148 = t147 - t142;
          const auto t149 = convert<f32>((t144 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t150 = ((t142 - (t147 - t148)) + (t146 - t148)) + t149;
          const auto t151 = t147 + t150;
          const auto t152 = t151 * splat<N>(1.5707964f);
          const auto t153 = fma((t150 - (t151 - t147)), splat<N>(1.5707964f), fma(t151, splat<N>(1.5707964f), (-t152)));
          t154 = select(t3, fma(t151, splat<N>(-4.371139e-08f), t153), t154);
        }
        const auto t155 = fma(t101, t101, (t101 * (t154 + t154)));
        const auto t156 = fma(splat<N>(2.4424922e-05f), t155, splat<N>(-0.0013887251f));
        const auto t157 = fma(fma(t156, t155, splat<N>(0.041666646f)), t155, splat<N>(-0.5f));
        const auto t158 = fma(t155, t157, splat<N>(1.0f));
        const auto t159 = fma(splat<N>(-0.0001950524f), t155, splat<N>(0.00833209f));
        const auto t160 = fma((t101 * t155), fma(t159, t155, splat<N>(-0.16666654f)), fma((t154 * t155), splat<N>(-0.125f), t154));
        const auto t161 = t101 + t160;
        const auto t162 = select(t45, t158, t161);
        const auto t163 = select(t45, t161, t158);
        const auto t164 = splat<N>(1.0f) / t163;
        const auto t165 = t162 * t164;
        const auto t166 = -t165;
        const auto t167 = t160 - (t161 - t101);
        const auto t168 = fma(t155, t157, (splat<N>(1.0f) - t158));
        const auto t169 = fma(t166, t163, t162) + select(t45, t168, t167);
        const auto t170 = fma(fma(t166, select(t45, t167, t168), t169), t164, t165);
        const auto t171 = ((t44 << splat<N>(i32(31))) ^ t0) & splat<N>(i32(0x80000000u));
        const auto t172 = bitcast<f32>((bitcast<i32>(t170) ^ t171));
        store(y0_row.at, i, (x1 * fma(t172, t172, splat<N>(1.0f))), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
