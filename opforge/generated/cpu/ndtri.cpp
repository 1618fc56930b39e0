// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_ndtri
// ndtri(float32) -> float32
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
        const auto t0 = splat<N>(2.0f) * lesser((splat<N>(1.0f) - x0), x0);
        const auto t1 = t0 * (splat<N>(2.0f) - t0);
        const auto t2 = t1 < splat<N>(0.01831564f);
        const auto t3 = select(t2, t0, t1);
        const auto t4 = bitcast<i32>(t3);
        const auto t5 = (t4 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t6 = (t4 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t7 = convert<f32>(t6);
        const auto t8 = bitcast<f32>((t4 - (t6 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t9 = t8 / (t8 + splat<N>(2.0f));
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.30360553f), t10, splat<N>(0.39957827f));
        const auto t12 = fma(t10, fma(t11, t10, splat<N>(0.6666695f)), (-t8));
        const auto t13 = t8 + fma(t9, t12, (t7 * splat<N>(-1.9046542e-09f)));
        auto t27 = fma(t7, splat<N>(0.6931472f), t13);
        if (any(t5)) [[unlikely]] {
          const auto t14 = both((splat<N>(0.0f) < t3), (t3 < splat<N>(1.1754944e-38f)));
          const auto t15 = bitcast<i32>((t3 * splat<N>(1.1529215e+18f)));
          const auto t16 = (t15 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t17 = convert<f32>(t16) - splat<N>(60.0f);
          const auto t18 = bitcast<f32>((t15 - (t16 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t19 = t18 / (t18 + splat<N>(2.0f));
          const auto t20 = t19 * t19;
          const auto t21 = fma(splat<N>(0.30360553f), t20, splat<N>(0.39957827f));
          const auto t22 = fma(t20, fma(t21, t20, splat<N>(0.6666695f)), (-t18));
          const auto t23 = t18 + fma(t19, t22, (t17 * splat<N>(-1.9046542e-09f)));
          const auto t24 = select((t3 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t3);
          const auto t25 = select((t3 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t24);
          const auto t26 = select(t14, fma(t17, splat<N>(0.6931472f), t23), t25);
          t27 = select(t5, t26, t27);
        }
        const auto t28 = -t27;
        const auto t29 = sqrt(t28);
        const auto t30 = bitcast<i32>(fma(x0, splat<N>(2.0f), splat<N>(-1.0f)));
        const auto t31 = bitcast<f32>((t30 & splat<N>(i32(0x7fffffffu))));
        const auto t32 = t28 - splat<N>(2.0f);
        const auto t33 = fma(splat<N>(6.8496576e-08f), t32, splat<N>(2.1623845e-07f));
        const auto t34 = fma(fma(t33, t32, splat<N>(-4.885368e-06f)), t32, splat<N>(7.86769e-06f));
        const auto t35 = fma(fma(t34, t32, splat<N>(0.00021597928f)), t32, splat<N>(-0.001692456f));
        const auto t36 = fma(fma(t35, t32, splat<N>(-0.0019681826f)), t32, splat<N>(0.24976815f));
        const auto t37 = fma(t36, t32, splat<N>(1.3772153f));
        const auto t38 = t31 * t37;
        const auto t39 = select(t2, t29, t38);
        const auto t40 = bitcast<f32>((bitcast<i32>(t39) & splat<N>(i32(0x7fffffffu))));
        const auto t41 = t40 < bitcast<f32>(splat<N>(i32(0x7f800000)));
        const auto t42 = sqrt(((splat<N>(0.125f) / t28) * t29)) - splat<N>(0.25f);
        const auto t43 = fma(splat<N>(-1485.1178f), t42, splat<N>(-557.5408f));
        const auto t44 = fma(fma(t43, t42, splat<N>(-58.949066f)), t42, splat<N>(36.21344f));
        const auto t45 = fma(fma(t44, t42, splat<N>(-1.3878323f)), t42, splat<N>(-4.991221f));
        const auto t46 = fma(fma(t45, t42, splat<N>(0.792786f)), t42, splat<N>(0.33181143f));
        const auto t47 = select(t41, select(t2, (-t46), fma(t31, t37, (-t38))), splat<N>(0.0f));
        const auto t48 = fma(t39, splat<N>(2.4203235e-08f), (t47 * splat<N>(1.4142135f)));
        const auto t49 = select(t41, fma(t39, splat<N>(1.4142135f), t48), t39);
        const auto t50 = (bitcast<i32>(t49) & splat<N>(i32(0x7fffffffu))) | (t30 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t50), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_ndtri_backward
// ndtri_backward(float32, float32) -> float32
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
        const auto t0 = either((x0 == splat<N>(0.0f)), (x0 == splat<N>(1.0f)));
        const auto t1 = x0 < splat<N>(0.5f);
        const auto t2 = splat<N>(1.0f) - x0;
        const auto t3 = splat<N>(2.0f) * lesser(t2, x0);
        const auto t4 = t3 * (splat<N>(2.0f) - t3);
        const auto t5 = t4 < splat<N>(0.01831564f);
        const auto t6 = select(t5, t3, t4);
        const auto t7 = bitcast<i32>(t6);
        const auto t8 = (t7 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t9 = (t7 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t10 = convert<f32>(t9);
        const auto t11 = bitcast<f32>((t7 - (t9 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t12 = t11 / (t11 + splat<N>(2.0f));
        const auto t13 = t12 * t12;
        const auto t14 = fma(splat<N>(0.30360553f), t13, splat<N>(0.39957827f));
        const auto t15 = fma(t13, fma(t14, t13, splat<N>(0.6666695f)), (-t11));
        const auto t16 = t11 + fma(t12, t15, (t10 * splat<N>(-1.9046542e-09f)));
        auto t30 = fma(t10, splat<N>(0.6931472f), t16);
        if (any(t8)) [[unlikely]] {
          const auto t17 = both((splat<N>(0.0f) < t6), (t6 < splat<N>(1.1754944e-38f)));
          const auto t18 = bitcast<i32>((t6 * splat<N>(1.1529215e+18f)));
          const auto t19 = (t18 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t20 = convert<f32>(t19) - splat<N>(60.0f);
          const auto t21 = bitcast<f32>((t18 - (t19 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t22 = t21 / (t21 + splat<N>(2.0f));
          const auto t23 = t22 * t22;
          const auto t24 = fma(splat<N>(0.30360553f), t23, splat<N>(0.39957827f));
          const auto t25 = fma(t23, fma(t24, t23, splat<N>(0.6666695f)), (-t21));
          const auto t26 = t21 + fma(t22, t25, (t20 * splat<N>(-1.9046542e-09f)));
          const auto t27 = select((t6 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t6);
          const auto t28 = select((t6 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t27);
          const auto t29 = select(t17, fma(t20, splat<N>(0.6931472f), t26), t28);
          t30 = select(t8, t29, t30);
        }
        const auto t31 = -t30;
        const auto t32 = sqrt(t31);
        const auto t33 = bitcast<i32>(fma(x0, splat<N>(2.0f), splat<N>(-1.0f)));
        const auto t34 = bitcast<f32>((t33 & splat<N>(i32(0x7fffffffu))));
        const auto t35 = t31 - splat<N>(2.0f);
        const auto t36 = fma(splat<N>(6.8496576e-08f), t35, splat<N>(2.1623845e-07f));
        const auto t37 = fma(fma(t36, t35, splat<N>(-4.885368e-06f)), t35, splat<N>(7.86769e-06f));
        const auto t38 = fma(fma(t37, t35, splat<N>(0.00021597928f)), t35, splat<N>(-0.001692456f));
        const auto t39 = fma(fma(t38, t35, splat<N>(-0.0019681826f)), t35, splat<N>(0.24976815f));
        const auto t40 = fma(t39, t35, splat<N>(1.3772153f));
        const auto t41 = t34 * t40;
        const auto t42 = select(t5, t32, t41);
        const auto t43 = bitcast<f32>((bitcast<i32>(t42) & splat<N>(i32(0x7fffffffu))));
        const auto t44 = t43 < bitcast<f32>(splat<N>(i32(0x7f800000)));
        const auto t45 = sqrt(((splat<N>(0.125f) / t31) * t32)) - splat<N>(0.25f);
        const auto t46 = fma(splat<N>(-1485.1178f), t45, splat<N>(-557.5408f));
        const auto t47 = fma(fma(t46, t45, splat<N>(-58.949066f)), t45, splat<N>(36.21344f));
        const auto t48 = fma(fma(t47, t45, splat<N>(-1.3878323f)), t45, splat<N>(-4.991221f));
        const auto t49 = fma(fma(t48, t45, splat<N>(0.792786f)), t45, splat<N>(0.33181143f));
        const auto t50 = select(t44, select(t5, (-t49), fma(t34, t40, (-t41))), splat<N>(0.0f));
        const auto t51 = fma(t42, splat<N>(2.4203235e-08f), (t50 * splat<N>(1.4142135f)));
        const auto t52 = select(t44, fma(t42, splat<N>(1.4142135f), t51), t42);
        const auto t53 = (bitcast<i32>(t52) & splat<N>(i32(0x7fffffffu))) | (t33 & splat<N>(i32(0x80000000u)));
        const auto t54 = bitcast<f32>(t53);
        const auto t55 = select(t1, t54, (-t54));
        const auto t56 = t55 < splat<N>(0.0f);
        const auto t57 = t55 * splat<N>(-0.5f);
        const auto t58 = t57 * t55;
        const auto t59 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t58));
        const auto t60 = rint((t59 * splat<N>(1.442695f)));
        const auto t61 = fma(t60, splat<N>(-0.6931472f), t59);
        const auto t62 = bitcast<f32>((bitcast<i32>(t58) & splat<N>(i32(0x7fffffffu))));
        const auto t63 = select((t62 < splat<N>(170.18f)), fma(t57, t55, (-t58)), splat<N>(0.0f));
        const auto t64 = fma(t60, splat<N>(1.9046542e-09f), t63);
        const auto t65 = t61 + t64;
        const auto t66 = splat<N>(1.0f) + t65;
        const auto t67 = fma(splat<N>(0.00019857919f), t65, splat<N>(0.0013933837f));
        const auto t68 = fma(fma(t67, t65, splat<N>(0.008333361f)), t65, splat<N>(0.041666463f));
        const auto t69 = fma(fma(t68, t65, splat<N>(0.16666667f)), t65, splat<N>(0.5f));
        const auto t70 = fma((t64 - (t65 - t61)), t66, (t65 - (t66 - splat<N>(1.0f))));
        const auto t71 = floor((t60 * splat<N>(0.5f)));
        const auto t72 = bitcast<i32>((t71 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t73 = (t66 + fma((t65 * t65), t69, t70)) * bitcast<f32>(t72);
        const auto t74 = bitcast<i32>(((t60 - t71) + splat<N>(8.388735e+06f)));
        const auto t75 = t73 * bitcast<f32>((t74 << splat<N>(i32(23))));
        const auto t76 = select(t56, splat<N>(0.3989423f), (splat<N>(0.3989423f) * t75));
        const auto t77 = bitcast<f32>((bitcast<i32>(t55) & splat<N>(i32(0x7fffffffu))));
        const auto t78 = t77 * splat<N>(0.70710677f);
        const auto t79 = lesser(splat<N>(1.8446744e+19f), t78);
        const auto t80 = fma((t79 / (t79 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t81 = fma(splat<N>(5.629158e-05f), t80, splat<N>(-0.00012396365f));
        const auto t82 = fma(fma(t81, t80, splat<N>(-0.00035219605f)), t80, splat<N>(0.0025404522f));
        const auto t83 = fma(fma(t82, t80, splat<N>(-0.0081177745f)), t80, splat<N>(0.01857089f));
        const auto t84 = fma(fma(t83, t80, splat<N>(-0.03315824f)), t80, splat<N>(0.046869826f));
        const auto t85 = fma(fma(t84, t80, splat<N>(-0.050520755f)), t80, splat<N>(0.034048136f));
        const auto t86 = fma(fma(t85, t80, splat<N>(0.007689907f)), t80, splat<N>(-0.06981055f));
        const auto t87 = fma(t86, t80, splat<N>(0.11649756f));
        const auto t88 = t78 + splat<N>(0.5f);
        const auto t89 = splat<N>(1.0f) / t88;
        const auto t90 = (t87 + splat<N>(0.5f)) * t89;
        const auto t91 = -t90;
        const auto t92 = t88 - t78;
        const auto t93 = fma(t91, ((t78 - (t88 - t92)) + (splat<N>(0.5f) - t92)), (fma(t91, t88, splat<N>(0.5f)) + t87));
        const auto t94 = select((splat<N>(1.8446744e+19f) < t78), (splat<N>(0.5641896f) / t78), fma(t93, t89, t90));
        const auto t95 = splat<N>(0.5f) * t94;
        const auto t96 = select(t56, t95, fma((-t95), t75, splat<N>(1.0f)));
        const auto t97 = (splat<N>(1.0f) / (t76 / t96)) / select(t1, x0, t2);
        const auto t98 = select(t0, bitcast<f32>(splat<N>(i32(0x7f800000))), t97);
        store(y0_row.at, i, (x1 * t98), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
