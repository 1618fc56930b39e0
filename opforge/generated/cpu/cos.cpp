// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cos
// cos(float32) -> float32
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
        const auto t0 = bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu));
        const auto t1 = bitcast<f32>(t0);
        const auto t2 = splat<N>(65536.0f) <= t1;
        const auto t3 = fma(t1, splat<N>(0.63661975f), splat<N>(1.2582912e+07f));
        auto t43 = bitcast<i32>(t3);
        if (any(t2)) [[unlikely]] {
          const auto t4 = (t0 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t5 = (t0 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t6 = (t5 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t7 = (t5 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t8 = select(t7, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t9 = select(t7, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t10 = select(t6, t8, t9);
          const auto t11 = t5 & splat<N>(i32(31));
          const auto t12 = select(t7, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t13 = select(t6, t12, t8);
          const auto t14 = (t13 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t15 = splat<N>(i32(31)) - t11;
          const auto t16 = (t10 << t11) | (t14 >> t15);
          const auto t17 = t4 * t16;
          const auto t18 = t4 >> splat<N>(i32(16));
          const auto t19 = select(t7, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t20 = (select(t6, t19, t12) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t21 = (t13 << t11) | (t20 >> t15);
          const auto t22 = (t21 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t23 = t21 & splat<N>(i32(65535));
          const auto t24 = t4 & splat<N>(i32(65535));
          const auto t25 = ((t24 * t23) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t26 = (t18 * t23) + t25;
          const auto t27 = ((t24 * t22) + (t26 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t28 = ((t18 * t22) + (t26 >> splat<N>(i32(16)))) + (t27 & splat<N>(i32(65535)));
          const auto t29 = t17 + t28;
          const auto t30 = (t29 ^ splat<N>(i32(0x80000000u))) < (t17 ^ splat<N>(i32(0x80000000u)));
          const auto t31 = select(t7, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t32 = (t10 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t33 = t4 * ((select(t6, t9, t31) << t11) | (t32 >> t15));
          const auto t34 = (t16 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t35 = t16 & splat<N>(i32(65535));
          const auto t36 = ((t24 * t35) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t37 = (t18 * t35) + t36;
          const auto t38 = ((t24 * t34) + (t37 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t39 = ((t18 * t34) + (t37 >> splat<N>(i32(16)))) + (t38 & splat<N>(i32(65535)));
          const auto t40 = t33 + t39;
          const auto t41 = select(t30, (t40 + splat<N>(i32(1))), t40);
          const auto t42 = (t41 + splat<N>(i32(0x20000000u))) >> splat<N>(i32(30));
          t43 = select(t2, t42, t43);
        }
        const auto t44 = t3 - splat<N>(1.2582912e+07f);
        const auto t45 = fma(t44, splat<N>(-1.5707964f), t1);
        const auto t46 = t44 * splat<N>(4.371139e-08f);
        const auto t47 = t45 + t46;
        auto t99 = t47;
        if (any(t2)) [[unlikely]] {
          const auto t48 = (t0 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t49 = (t0 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t50 = (t49 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t51 = (t49 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t52 = select(t51, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t53 = select(t51, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t54 = select(t50, t52, t53);
          const auto t55 = t49 & splat<N>(i32(31));
          const auto t56 = select(t51, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t57 = select(t50, t56, t52);
          const auto t58 = (t57 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t59 = splat<N>(i32(31)) - t55;
          const auto t60 = (t54 << t55) | (t58 >> t59);
          const auto t61 = t48 * t60;
          const auto t62 = t48 >> splat<N>(i32(16));
          const auto t63 = select(t51, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t64 = (select(t50, t63, t56) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t65 = (t57 << t55) | (t64 >> t59);
          const auto t66 = (t65 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t67 = t65 & splat<N>(i32(65535));
          const auto t68 = t48 & splat<N>(i32(65535));
          const auto t69 = ((t68 * t67) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t70 = (t62 * t67) + t69;
          const auto t71 = ((t68 * t66) + (t70 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t72 = ((t62 * t66) + (t70 >> splat<N>(i32(16)))) + (t71 & splat<N>(i32(65535)));
          const auto t73 = t61 + t72;
          const auto t74 = (t73 ^ splat<N>(i32(0x80000000u))) < (t61 ^ splat<N>(i32(0x80000000u)));
          const auto t75 = select(t51, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t76 = (t54 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t77 = t48 * ((select(t50, t53, t75) << t55) | (t76 >> t59));
          const auto t78 = (t60 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t79 = t60 & splat<N>(i32(65535));
          const auto t80 = ((t68 * t79) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t81 = (t62 * t79) + t80;
          const auto t82 = ((t68 * t78) + (t81 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t83 = ((t62 * t78) + (t81 >> splat<N>(i32(16)))) + (t82 & splat<N>(i32(65535)));
          const auto t84 = t77 + t83;
          const auto t85 = select(t74, (t84 + splat<N>(i32(1))), t84);
          const auto t86 = (t85 << splat<N>(i32(2))) | ((t73 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t87 = convert<f32>((t86 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t88 = (t86 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t89 = t73 << splat<N>(i32(2));
          const auto t90 = (t89 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t91 = convert<f32>((t88 | t90)) * splat<N>(1.1368684e-13f);
          const auto t92 = t87 + t91;
          const auto t93 = t92 - t87;
          const auto t94 = convert<f32>((t89 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t95 = ((t87 - (t92 - t93)) + (t91 - t93)) + t94;
          const auto t96 = t92 + t95;
          const auto t97 = t96 * splat<N>(1.5707964f);
          const auto t98 = select((t1 < bitcast<f32>(splat<N>(i32(0x7f800000)))), t97, bitcast<f32>(splat<N>(i32(0x7fc00000))));
          t99 = select(t2, t98, t99);
        }
        const auto t100 = (t46 - (t47 - t45)) + fma(t44, splat<N>(4.371139e-08f), (-t46));
        auto t152 = fma(t44, splat<N>(1.7151245e-15f), t100);
        if (any(t2)) [[unlikely]] {
          const auto t101 = (t0 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t102 = (t0 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t103 = (t102 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t104 = (t102 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t105 = select(t104, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t106 = select(t104, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t107 = select(t103, t105, t106);
          const auto t108 = t102 & splat<N>(i32(31));
          const auto t109 = select(t104, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t110 = select(t103, t109, t105);
          const auto t111 = (t110 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t112 = splat<N>(i32(31)) - t108;
          const auto t113 = (t107 << t108) | (t111 >> t112);
          const auto t114 = t101 * t113;
          const auto t115 = t101 >> splat<N>(i32(16));
          const auto t116 = select(t104, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t117 = (select(t103, t116, t109) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t118 = (t110 << t108) | (t117 >> t112);
          const auto t119 = (t118 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t120 = t118 & splat<N>(i32(65535));
          const auto t121 = t101 & splat<N>(i32(65535));
          const auto t122 = ((t121 * t120) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t123 = (t115 * t120) + t122;
          const auto t124 = ((t121 * t119) + (t123 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t125 = ((t115 * t119) + (t123 >> splat<N>(i32(16)))) + (t124 & splat<N>(i32(65535)));
          const auto t126 = t114 + t125;
          const auto t127 = (t126 ^ splat<N>(i32(0x80000000u))) < (t114 ^ splat<N>(i32(0x80000000u)));
          const auto t128 = select(t104, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t129 = (t107 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t130 = (select(t103, t106, t128) << t108) | (t129 >> t112);
          const auto t131 = (t113 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t132 = t113 & splat<N>(i32(65535));
          const auto t133 = ((t121 * t132) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t134 = (t115 * t132) + t133;
          const auto t135 = ((t121 * t131) + (t134 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t136 = ((t115 * t131) + (t134 >> splat<N>(i32(16)))) + (t135 & splat<N>(i32(65535)));
          const auto t137 = (t101 * t130) + t136;
          const auto t138 = select(t127, (t137 + splat<N>(i32(1))), t137);
          const auto t139 = (t138 << splat<N>(i32(2))) | ((t126 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t140 = convert<f32>((t139 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t141 = (t139 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t142 = t126 << splat<N>(i32(2));
          const auto t143 = (t142 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t144 = convert<f32>((t141 | t143)) * splat<N>(1.1368684e-13f);
          const auto t145 = t140 + t144;
          const auto t146 = t145 - t140;
          const auto t147 = convert<f32>((t142 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t148 = ((t140 - (t145 - t146)) + (t144 - t146)) + t147;
          const auto t149 = t145 + t148;
          const auto t150 = t149 * splat<N>(1.5707964f);
          const auto t151 = fma((t148 - (t149 - t145)), splat<N>(1.5707964f), fma(t149, splat<N>(1.5707964f), (-t150)));
          t152 = select(t2, fma(t149, splat<N>(-4.371139e-08f), t151), t152);
        }
        const auto t153 = fma(t99, t99, (t99 * (t152 + t152)));
        const auto t154 = fma(splat<N>(-0.0001950524f), t153, splat<N>(0.00833209f));
        const auto t155 = fma((t99 * t153), fma(t154, t153, splat<N>(-0.16666654f)), fma((t152 * t153), splat<N>(-0.125f), t152));
        const auto t156 = fma(splat<N>(2.4424922e-05f), t153, splat<N>(-0.0013887251f));
        const auto t157 = fma(fma(t156, t153, splat<N>(0.041666646f)), t153, splat<N>(-0.5f));
        const auto t158 = select(((t43 & splat<N>(i32(1))) != splat<N>(i32(0))), (t99 + t155), fma(t153, t157, splat<N>(1.0f)));
        const auto t159 = ((t43 + splat<N>(i32(1))) << splat<N>(i32(30))) & splat<N>(i32(0x80000000u));
        store(y0_row.at, i, bitcast<f32>((bitcast<i32>(t158) ^ t159)), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cos_backward
// cos_backward(float32, float32) -> float32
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
        const auto t45 = t4 - splat<N>(1.2582912e+07f);
        const auto t46 = fma(t45, splat<N>(-1.5707964f), t2);
        const auto t47 = t45 * splat<N>(4.371139e-08f);
        const auto t48 = t46 + t47;
        auto t100 = t48;
        if (any(t3)) [[unlikely]] {
          const auto t49 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t50 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t51 = (t50 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t52 = (t50 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t53 = select(t52, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t54 = select(t52, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t55 = select(t51, t53, t54);
          const auto t56 = t50 & splat<N>(i32(31));
          const auto t57 = select(t52, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t58 = select(t51, t57, t53);
          const auto t59 = (t58 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t60 = splat<N>(i32(31)) - t56;
          const auto t61 = (t55 << t56) | (t59 >> t60);
          const auto t62 = t49 * t61;
          const auto t63 = t49 >> splat<N>(i32(16));
          const auto t64 = select(t52, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t65 = (select(t51, t64, t57) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t66 = (t58 << t56) | (t65 >> t60);
          const auto t67 = (t66 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t68 = t66 & splat<N>(i32(65535));
          const auto t69 = t49 & splat<N>(i32(65535));
          const auto t70 = ((t69 * t68) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t71 = (t63 * t68) + t70;
          const auto t72 = ((t69 * t67) + (t71 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t73 = ((t63 * t67) + (t71 >> splat<N>(i32(16)))) + (t72 & splat<N>(i32(65535)));
          const auto t74 = t62 + t73;
          const auto t75 = (t74 ^ splat<N>(i32(0x80000000u))) < (t62 ^ splat<N>(i32(0x80000000u)));
          const auto t76 = select(t52, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t77 = (t55 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t78 = t49 * ((select(t51, t54, t76) << t56) | (t77 >> t60));
          const auto t79 = (t61 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t80 = t61 & splat<N>(i32(65535));
          const auto t81 = ((t69 * t80) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t82 = (t63 * t80) + t81;
          const auto t83 = ((t69 * t79) + (t82 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t84 = ((t63 * t79) + (t82 >> splat<N>(i32(16)))) + (t83 & splat<N>(i32(65535)));
          const auto t85 = t78 + t84;
          const auto t86 = select(t75, (t85 + splat<N>(i32(1))), t85);
          const auto t87 = (t86 << splat<N>(i32(2))) | ((t74 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t88 = convert<f32>((t87 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t89 = (t87 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t90 = t74 << splat<N>(i32(2));
          const auto t91 = (t90 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t92 = convert<f32>((t89 | t91)) * splat<N>(1.1368684e-13f);
          const auto t93 = t88 + t92;
          const auto t94 = t93 - t88;
          const auto t95 = convert<f32>((t90 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t96 = ((t88 - (t93 - t94)) + (t92 - t94)) + t95;
          const auto t97 = t93 + t96;
          const auto t98 = t97 * splat<N>(1.5707964f);
          const auto t99 = select((t2 < bitcast<f32>(splat<N>(i32(0x7f800000)))), t98, bitcast<f32>(splat<N>(i32(0x7fc00000))));
          t100 = select(t3, t99, t100);
        }
        const auto t101 = (t47 - (t48 - t46)) + fma(t45, splat<N>(4.371139e-08f), (-t47));
        auto t153 = fma(t45, splat<N>(1.7151245e-15f), t101);
        if (any(t3)) [[unlikely]] {
          const auto t102 = (t1 & splat<N>(i32(0x7fffffu))) | splat<N>(i32(0x800000u));
          const auto t103 = (t1 >> splat<N>(i32(23))) - splat<N>(i32(143));
          const auto t104 = (t103 & splat<N>(i32(32))) != splat<N>(i32(0));
          const auto t105 = (t103 & splat<N>(i32(64))) != splat<N>(i32(0));
          const auto t106 = select(t105, splat<N>(i32(0xe06db14au)), splat<N>(i32(0x94fe13abu)));
          const auto t107 = select(t105, splat<N>(i32(0xe8fa9a6eu)), splat<N>(i32(0xb727220au)));
          const auto t108 = select(t104, t106, t107);
          const auto t109 = t103 & splat<N>(i32(31));
          const auto t110 = select(t105, splat<N>(i32(0xcc9e21c8u)), splat<N>(i32(0xe8fa9a6eu)));
          const auto t111 = select(t104, t110, t106);
          const auto t112 = (t111 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t113 = splat<N>(i32(31)) - t109;
          const auto t114 = (t108 << t109) | (t112 >> t113);
          const auto t115 = t102 * t114;
          const auto t116 = t102 >> splat<N>(i32(16));
          const auto t117 = select(t105, splat<N>(i32(0x20ff28b1u)), splat<N>(i32(0xe06db14au)));
          const auto t118 = (select(t104, t117, t110) >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t119 = (t111 << t109) | (t118 >> t113);
          const auto t120 = (t119 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t121 = t119 & splat<N>(i32(65535));
          const auto t122 = t102 & splat<N>(i32(65535));
          const auto t123 = ((t122 * t121) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t124 = (t116 * t121) + t123;
          const auto t125 = ((t122 * t120) + (t124 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t126 = ((t116 * t120) + (t124 >> splat<N>(i32(16)))) + (t125 & splat<N>(i32(65535)));
          const auto t127 = t115 + t126;
          const auto t128 = (t127 ^ splat<N>(i32(0x80000000u))) < (t115 ^ splat<N>(i32(0x80000000u)));
          const auto t129 = select(t105, splat<N>(i32(0x94fe13abu)), splat<N>(i32(0x517cc1u)));
          const auto t130 = (t108 >> splat<N>(i32(1))) & splat<N>(i32(0x7fffffffu));
          const auto t131 = (select(t104, t107, t129) << t109) | (t130 >> t113);
          const auto t132 = (t114 >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t133 = t114 & splat<N>(i32(65535));
          const auto t134 = ((t122 * t133) >> splat<N>(i32(16))) & splat<N>(i32(65535));
          const auto t135 = (t116 * t133) + t134;
          const auto t136 = ((t122 * t132) + (t135 & splat<N>(i32(65535)))) >> splat<N>(i32(16));
          const auto t137 = ((t116 * t132) + (t135 >> splat<N>(i32(16)))) + (t136 & splat<N>(i32(65535)));
          const auto t138 = (t102 * t131) + t137;
          const auto t139 = select(t128, (t138 + splat<N>(i32(1))), t138);
          const auto t140 = (t139 << splat<N>(i32(2))) | ((t127 >> splat<N>(i32(30))) & splat<N>(i32(3)));
          const auto t141 = convert<f32>((t140 >> splat<N>(i32(10)))) * splat<N>(2.3841858e-07f);
          const auto t142 = (t140 & splat<N>(i32(1023))) << splat<N>(i32(11));
          const auto t143 = t127 << splat<N>(i32(2));
          const auto t144 = (t143 >> splat<N>(i32(21))) & splat<N>(i32(2047));
          const auto t145 = convert<f32>((t142 | t144)) * splat<N>(1.1368684e-13f);
          const auto t146 = t141 + t145;
          const auto t147 = t146 - t141;
          const auto t148 = convert<f32>((t143 & splat<N>(i32(0x1fffffu)))) * splat<N>(5.421011e-20f);
          const auto t149 = ((t141 - (t146 - t147)) + (t145 - t147)) + t148;
          const auto t150 = t146 + t149;
          const auto t151 = t150 * splat<N>(1.5707964f);
          const auto t152 = fma((t149 - (t150 - t146)), splat<N>(1.5707964f), fma(t150, splat<N>(1.5707964f), (-t151)));
          t153 = select(t3, fma(t150, splat<N>(-4.371139e-08f), t152), t153);
        }
        const auto t154 = fma(t100, t100, (t100 * (t153 + t153)));
        const auto t155 = fma(splat<N>(2.4424922e-05f), t154, splat<N>(-0.0013887251f));
        const auto t156 = fma(fma(t155, t154, splat<N>(0.041666646f)), t154, splat<N>(-0.5f));
        const auto t157 = fma(splat<N>(-0.0001950524f), t154, splat<N>(0.00833209f));
        const auto t158 = fma((t100 * t154), fma(t157, t154, splat<N>(-0.16666654f)), fma((t153 * t154), splat<N>(-0.125f), t153));
        const auto t159 = select(((t44 & splat<N>(i32(1))) != splat<N>(i32(0))), fma(t154, t156, splat<N>(1.0f)), (t100 + t158));
        const auto t160 = ((t44 << splat<N>(i32(30))) ^ t0) & splat<N>(i32(0x80000000u));
        const auto t161 = (-x1) * bitcast<f32>((bitcast<i32>(t159) ^ t160));
        store(y0_row.at, i, t161, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
