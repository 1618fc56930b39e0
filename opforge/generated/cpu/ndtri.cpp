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
        const auto t4 = both((splat<N>(1.1754944e-38f) <= t3), (t3 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t5 = bitcast<i32>(t3);
        const auto t6 = (t5 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t7 = convert<f32>(t6);
        const auto t8 = bitcast<f32>((t5 - (t6 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t9 = t8 / (t8 + splat<N>(2.0f));
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.30360553f), t10, splat<N>(0.39957827f));
        const auto t12 = fma(t10, fma(t11, t10, splat<N>(0.6666695f)), (-t8));
        const auto t13 = t8 + fma(t9, t12, (t7 * splat<N>(-1.9046542e-09f)));
        const auto t14 = ~t4;
        auto t28 = fma(t7, splat<N>(0.6931472f), t13);
        if (any(t14)) [[unlikely]] {
          const auto t15 = both((splat<N>(0.0f) < t3), (t3 < splat<N>(1.1754944e-38f)));
          const auto t16 = bitcast<i32>((t3 * splat<N>(1.1529215e+18f)));
          const auto t17 = (t16 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t18 = convert<f32>(t17) - splat<N>(60.0f);
          const auto t19 = bitcast<f32>((t16 - (t17 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t20 = t19 / (t19 + splat<N>(2.0f));
          const auto t21 = t20 * t20;
          const auto t22 = fma(splat<N>(0.30360553f), t21, splat<N>(0.39957827f));
          const auto t23 = fma(t21, fma(t22, t21, splat<N>(0.6666695f)), (-t19));
          const auto t24 = t19 + fma(t20, t23, (t18 * splat<N>(-1.9046542e-09f)));
          const auto t25 = select((t3 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t3);
          const auto t26 = select((t3 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t25);
          const auto t27 = select(t15, fma(t18, splat<N>(0.6931472f), t24), t26);
          t28 = select(t14, t27, t28);
        }
        const auto t29 = -t28;
        const auto t30 = sqrt(t29);
        const auto t31 = bitcast<i32>(fma(x0, splat<N>(2.0f), splat<N>(-1.0f)));
        const auto t32 = bitcast<f32>((t31 & splat<N>(i32(0x7fffffffu))));
        const auto t33 = t29 - splat<N>(2.0f);
        const auto t34 = fma(splat<N>(6.8496576e-08f), t33, splat<N>(2.1623845e-07f));
        const auto t35 = fma(fma(t34, t33, splat<N>(-4.885368e-06f)), t33, splat<N>(7.86769e-06f));
        const auto t36 = fma(fma(t35, t33, splat<N>(0.00021597928f)), t33, splat<N>(-0.001692456f));
        const auto t37 = fma(fma(t36, t33, splat<N>(-0.0019681826f)), t33, splat<N>(0.24976815f));
        const auto t38 = fma(t37, t33, splat<N>(1.3772153f));
        const auto t39 = t32 * t38;
        const auto t40 = select(t2, t30, t39);
        const auto t41 = bitcast<f32>((bitcast<i32>(t40) & splat<N>(i32(0x7fffffffu))));
        const auto t42 = t41 < bitcast<f32>(splat<N>(i32(0x7f800000)));
        const auto t43 = sqrt(((splat<N>(0.125f) / t29) * t30)) - splat<N>(0.25f);
        const auto t44 = fma(splat<N>(-1485.1178f), t43, splat<N>(-557.5408f));
        const auto t45 = fma(fma(t44, t43, splat<N>(-58.949066f)), t43, splat<N>(36.21344f));
        const auto t46 = fma(fma(t45, t43, splat<N>(-1.3878323f)), t43, splat<N>(-4.991221f));
        const auto t47 = fma(fma(t46, t43, splat<N>(0.792786f)), t43, splat<N>(0.33181143f));
        const auto t48 = select(t42, select(t2, (-t47), fma(t32, t38, (-t39))), splat<N>(0.0f));
        const auto t49 = fma(t40, splat<N>(2.4203235e-08f), (t48 * splat<N>(1.4142135f)));
        const auto t50 = select(t42, fma(t40, splat<N>(1.4142135f), t49), t40);
        const auto t51 = (bitcast<i32>(t50) & splat<N>(i32(0x7fffffffu))) | (t31 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t51), block.stream);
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
        const auto t7 = both((splat<N>(1.1754944e-38f) <= t6), (t6 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t8 = bitcast<i32>(t6);
        const auto t9 = (t8 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t10 = convert<f32>(t9);
        const auto t11 = bitcast<f32>((t8 - (t9 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t12 = t11 / (t11 + splat<N>(2.0f));
        const auto t13 = t12 * t12;
        const auto t14 = fma(splat<N>(0.30360553f), t13, splat<N>(0.39957827f));
        const auto t15 = fma(t13, fma(t14, t13, splat<N>(0.6666695f)), (-t11));
        const auto t16 = t11 + fma(t12, t15, (t10 * splat<N>(-1.9046542e-09f)));
        const auto t17 = ~t7;
        auto t31 = fma(t10, splat<N>(0.6931472f), t16);
        if (any(t17)) [[unlikely]] {
          const auto t18 = both((splat<N>(0.0f) < t6), (t6 < splat<N>(1.1754944e-38f)));
          const auto t19 = bitcast<i32>((t6 * splat<N>(1.1529215e+18f)));
          const auto t20 = (t19 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t21 = convert<f32>(t20) - splat<N>(60.0f);
          const auto t22 = bitcast<f32>((t19 - (t20 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t23 = t22 / (t22 + splat<N>(2.0f));
          const auto t24 = t23 * t23;
          const auto t25 = fma(splat<N>(0.30360553f), t24, splat<N>(0.39957827f));
          const auto t26 = fma(t24, fma(t25, t24, splat<N>(0.6666695f)), (-t22));
          const auto t27 = t22 + fma(t23, t26, (t21 * splat<N>(-1.9046542e-09f)));
          const auto t28 = select((t6 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t6);
          const auto t29 = select((t6 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t28);
          const auto t30 = select(t18, fma(t21, splat<N>(0.6931472f), t27), t29);
          t31 = select(t17, t30, t31);
        }
        const auto t32 = -t31;
        const auto t33 = sqrt(t32);
        const auto t34 = bitcast<i32>(fma(x0, splat<N>(2.0f), splat<N>(-1.0f)));
        const auto t35 = bitcast<f32>((t34 & splat<N>(i32(0x7fffffffu))));
        const auto t36 = t32 - splat<N>(2.0f);
        const auto t37 = fma(splat<N>(6.8496576e-08f), t36, splat<N>(2.1623845e-07f));
        const auto t38 = fma(fma(t37, t36, splat<N>(-4.885368e-06f)), t36, splat<N>(7.86769e-06f));
        const auto t39 = fma(fma(t38, t36, splat<N>(0.00021597928f)), t36, splat<N>(-0.001692456f));
        const auto t40 = fma(fma(t39, t36, splat<N>(-0.0019681826f)), t36, splat<N>(0.24976815f));
        const auto t41 = fma(t40, t36, splat<N>(1.3772153f));
        const auto t42 = t35 * t41;
        const auto t43 = select(t5, t33, t42);
        const auto t44 = bitcast<f32>((bitcast<i32>(t43) & splat<N>(i32(0x7fffffffu))));
        const auto t45 = t44 < bitcast<f32>(splat<N>(i32(0x7f800000)));
        const auto t46 = sqrt(((splat<N>(0.125f) / t32) * t33)) - splat<N>(0.25f);
        const auto t47 = fma(splat<N>(-1485.1178f), t46, splat<N>(-557.5408f));
        const auto t48 = fma(fma(t47, t46, splat<N>(-58.949066f)), t46, splat<N>(36.21344f));
        const auto t49 = fma(fma(t48, t46, splat<N>(-1.3878323f)), t46, splat<N>(-4.991221f));
        const auto t50 = fma(fma(t49, t46, splat<N>(0.792786f)), t46, splat<N>(0.33181143f));
        const auto t51 = select(t45, select(t5, (-t50), fma(t35, t41, (-t42))), splat<N>(0.0f));
        const auto t52 = fma(t43, splat<N>(2.4203235e-08f), (t51 * splat<N>(1.4142135f)));
        const auto t53 = select(t45, fma(t43, splat<N>(1.4142135f), t52), t43);
        const auto t54 = (bitcast<i32>(t53) & splat<N>(i32(0x7fffffffu))) | (t34 & splat<N>(i32(0x80000000u)));
        const auto t55 = bitcast<f32>(t54);
        const auto t56 = select(t1, t55, (-t55));
        const auto t57 = t56 < splat<N>(0.0f);
        const auto t58 = t56 * splat<N>(-0.5f);
        const auto t59 = t58 * t56;
        const auto t60 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t59));
        const auto t61 = rint((t60 * splat<N>(1.442695f)));
        const auto t62 = fma(t61, splat<N>(-0.6931472f), t60);
        const auto t63 = bitcast<f32>((bitcast<i32>(t59) & splat<N>(i32(0x7fffffffu))));
        const auto t64 = select((t63 < splat<N>(170.18f)), fma(t58, t56, (-t59)), splat<N>(0.0f));
        const auto t65 = fma(t61, splat<N>(1.9046542e-09f), t64);
        const auto t66 = t62 + t65;
        const auto t67 = splat<N>(1.0f) + t66;
        const auto t68 = fma(splat<N>(0.00019857919f), t66, splat<N>(0.0013933837f));
        const auto t69 = fma(fma(t68, t66, splat<N>(0.008333361f)), t66, splat<N>(0.041666463f));
        const auto t70 = fma(fma(t69, t66, splat<N>(0.16666667f)), t66, splat<N>(0.5f));
        const auto t71 = fma((t65 - (t66 - t62)), t67, (t66 - (t67 - splat<N>(1.0f))));
        const auto t72 = floor((t61 * splat<N>(0.5f)));
        const auto t73 = bitcast<i32>((t72 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t74 = (t67 + fma((t66 * t66), t70, t71)) * bitcast<f32>(t73);
        const auto t75 = bitcast<i32>(((t61 - t72) + splat<N>(8.388735e+06f)));
        const auto t76 = t74 * bitcast<f32>((t75 << splat<N>(i32(23))));
        const auto t77 = select(t57, splat<N>(0.3989423f), (splat<N>(0.3989423f) * t76));
        const auto t78 = bitcast<f32>((bitcast<i32>(t56) & splat<N>(i32(0x7fffffffu))));
        const auto t79 = t78 * splat<N>(0.70710677f);
        const auto t80 = lesser(splat<N>(1.8446744e+19f), t79);
        const auto t81 = fma((t80 / (t80 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t82 = fma(splat<N>(5.629158e-05f), t81, splat<N>(-0.00012396365f));
        const auto t83 = fma(fma(t82, t81, splat<N>(-0.00035219605f)), t81, splat<N>(0.0025404522f));
        const auto t84 = fma(fma(t83, t81, splat<N>(-0.0081177745f)), t81, splat<N>(0.01857089f));
        const auto t85 = fma(fma(t84, t81, splat<N>(-0.03315824f)), t81, splat<N>(0.046869826f));
        const auto t86 = fma(fma(t85, t81, splat<N>(-0.050520755f)), t81, splat<N>(0.034048136f));
        const auto t87 = fma(fma(t86, t81, splat<N>(0.007689907f)), t81, splat<N>(-0.06981055f));
        const auto t88 = fma(t87, t81, splat<N>(0.11649756f));
        const auto t89 = t79 + splat<N>(0.5f);
        const auto t90 = splat<N>(1.0f) / t89;
        const auto t91 = (t88 + splat<N>(0.5f)) * t90;
        const auto t92 = -t91;
        const auto t93 = t89 - t79;
        const auto t94 = fma(t92, ((t79 - (t89 - t93)) + (splat<N>(0.5f) - t93)), (fma(t92, t89, splat<N>(0.5f)) + t88));
        const auto t95 = select((splat<N>(1.8446744e+19f) < t79), (splat<N>(0.5641896f) / t79), fma(t94, t90, t91));
        const auto t96 = splat<N>(0.5f) * t95;
        const auto t97 = select(t57, t96, fma((-t96), t76, splat<N>(1.0f)));
        const auto t98 = (splat<N>(1.0f) / (t77 / t97)) / select(t1, x0, t2);
        const auto t99 = select(t0, bitcast<f32>(splat<N>(i32(0x7f800000))), t98);
        store(y0_row.at, i, (x1 * t99), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
