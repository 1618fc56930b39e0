// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfinv
// erfinv(float32) -> float32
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
        const auto t0 = fma((-x0), x0, splat<N>(1.0f));
        const auto t1 = t0 < splat<N>(0.01831564f);
        const auto t2 = bitcast<i32>(x0);
        const auto t3 = bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu))));
        const auto t4 = select(t1, (splat<N>(1.0f) - t3), t0);
        const auto t5 = bitcast<i32>(t4);
        const auto t6 = (t5 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t7 = (t5 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t8 = convert<f32>(t7);
        const auto t9 = bitcast<f32>((t5 - (t7 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t10 = t9 / (t9 + splat<N>(2.0f));
        const auto t11 = t10 * t10;
        const auto t12 = fma(splat<N>(0.30360553f), t11, splat<N>(0.39957827f));
        const auto t13 = fma(t11, fma(t12, t11, splat<N>(0.6666695f)), (-t9));
        const auto t14 = t9 + fma(t10, t13, (t8 * splat<N>(-1.9046542e-09f)));
        auto t28 = fma(t8, splat<N>(0.6931472f), t14);
        if (any(t6)) [[unlikely]] {
          const auto t15 = both((splat<N>(0.0f) < t4), (t4 < splat<N>(1.1754944e-38f)));
          const auto t16 = bitcast<i32>((t4 * splat<N>(1.1529215e+18f)));
          const auto t17 = (t16 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t18 = convert<f32>(t17) - splat<N>(60.0f);
          const auto t19 = bitcast<f32>((t16 - (t17 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t20 = t19 / (t19 + splat<N>(2.0f));
          const auto t21 = t20 * t20;
          const auto t22 = fma(splat<N>(0.30360553f), t21, splat<N>(0.39957827f));
          const auto t23 = fma(t21, fma(t22, t21, splat<N>(0.6666695f)), (-t19));
          const auto t24 = t19 + fma(t20, t23, (t18 * splat<N>(-1.9046542e-09f)));
          const auto t25 = select((t4 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t4);
          const auto t26 = select((t4 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t25);
          const auto t27 = select(t15, fma(t18, splat<N>(0.6931472f), t24), t26);
          t28 = select(t6, t27, t28);
        }
        const auto t29 = -t28;
        const auto t30 = sqrt(t29);
        const auto t31 = t29 - splat<N>(2.0f);
        const auto t32 = fma(splat<N>(6.8496576e-08f), t31, splat<N>(2.1623845e-07f));
        const auto t33 = fma(fma(t32, t31, splat<N>(-4.885368e-06f)), t31, splat<N>(7.86769e-06f));
        const auto t34 = fma(fma(t33, t31, splat<N>(0.00021597928f)), t31, splat<N>(-0.001692456f));
        const auto t35 = fma(fma(t34, t31, splat<N>(-0.0019681826f)), t31, splat<N>(0.24976815f));
        const auto t36 = fma(t35, t31, splat<N>(1.3772153f));
        const auto t37 = t3 * t36;
        const auto t38 = select(t1, t30, t37);
        const auto t39 = bitcast<f32>((bitcast<i32>(t38) & splat<N>(i32(0x7fffffffu))));
        const auto t40 = sqrt(((splat<N>(0.125f) / t29) * t30)) - splat<N>(0.25f);
        const auto t41 = fma(splat<N>(-1485.1178f), t40, splat<N>(-557.5408f));
        const auto t42 = fma(fma(t41, t40, splat<N>(-58.949066f)), t40, splat<N>(36.21344f));
        const auto t43 = fma(fma(t42, t40, splat<N>(-1.3878323f)), t40, splat<N>(-4.991221f));
        const auto t44 = fma(fma(t43, t40, splat<N>(0.792786f)), t40, splat<N>(0.33181143f));
        const auto t45 = select((t39 < bitcast<f32>(splat<N>(i32(0x7f800000)))), select(t1, (-t44), fma(t3, t36, (-t37))), splat<N>(0.0f));
        const auto t46 = bitcast<i32>((t38 + t45)) & splat<N>(i32(0x7fffffffu));
        const auto t47 = bitcast<f32>((t46 | (t2 & splat<N>(i32(0x80000000u)))));
        store(y0_row.at, i, t47, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfinv_backward
// erfinv_backward(float32, float32) -> float32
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
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = x0 < splat<N>(0.0f);
        const auto t3 = fma((-x0), x0, splat<N>(1.0f));
        const auto t4 = t3 < splat<N>(0.01831564f);
        const auto t5 = select(t4, (splat<N>(1.0f) - t1), t3);
        const auto t6 = bitcast<i32>(t5);
        const auto t7 = (t6 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t8 = (t6 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t9 = convert<f32>(t8);
        const auto t10 = bitcast<f32>((t6 - (t8 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t11 = t10 / (t10 + splat<N>(2.0f));
        const auto t12 = t11 * t11;
        const auto t13 = fma(splat<N>(0.30360553f), t12, splat<N>(0.39957827f));
        const auto t14 = fma(t12, fma(t13, t12, splat<N>(0.6666695f)), (-t10));
        const auto t15 = t10 + fma(t11, t14, (t9 * splat<N>(-1.9046542e-09f)));
        auto t29 = fma(t9, splat<N>(0.6931472f), t15);
        if (any(t7)) [[unlikely]] {
          const auto t16 = both((splat<N>(0.0f) < t5), (t5 < splat<N>(1.1754944e-38f)));
          const auto t17 = bitcast<i32>((t5 * splat<N>(1.1529215e+18f)));
          const auto t18 = (t17 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t19 = convert<f32>(t18) - splat<N>(60.0f);
          const auto t20 = bitcast<f32>((t17 - (t18 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t21 = t20 / (t20 + splat<N>(2.0f));
          const auto t22 = t21 * t21;
          const auto t23 = fma(splat<N>(0.30360553f), t22, splat<N>(0.39957827f));
          const auto t24 = fma(t22, fma(t23, t22, splat<N>(0.6666695f)), (-t20));
          const auto t25 = t20 + fma(t21, t24, (t19 * splat<N>(-1.9046542e-09f)));
          const auto t26 = select((t5 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t5);
          const auto t27 = select((t5 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t26);
          const auto t28 = select(t16, fma(t19, splat<N>(0.6931472f), t25), t27);
          t29 = select(t7, t28, t29);
        }
        const auto t30 = -t29;
        const auto t31 = sqrt(t30);
        const auto t32 = t30 - splat<N>(2.0f);
        const auto t33 = fma(splat<N>(6.8496576e-08f), t32, splat<N>(2.1623845e-07f));
        const auto t34 = fma(fma(t33, t32, splat<N>(-4.885368e-06f)), t32, splat<N>(7.86769e-06f));
        const auto t35 = fma(fma(t34, t32, splat<N>(0.00021597928f)), t32, splat<N>(-0.001692456f));
        const auto t36 = fma(fma(t35, t32, splat<N>(-0.0019681826f)), t32, splat<N>(0.24976815f));
        const auto t37 = fma(t36, t32, splat<N>(1.3772153f));
        const auto t38 = t1 * t37;
        const auto t39 = select(t4, t31, t38);
        const auto t40 = bitcast<f32>((bitcast<i32>(t39) & splat<N>(i32(0x7fffffffu))));
        const auto t41 = sqrt(((splat<N>(0.125f) / t30) * t31)) - splat<N>(0.25f);
        const auto t42 = fma(splat<N>(-1485.1178f), t41, splat<N>(-557.5408f));
        const auto t43 = fma(fma(t42, t41, splat<N>(-58.949066f)), t41, splat<N>(36.21344f));
        const auto t44 = fma(fma(t43, t41, splat<N>(-1.3878323f)), t41, splat<N>(-4.991221f));
        const auto t45 = fma(fma(t44, t41, splat<N>(0.792786f)), t41, splat<N>(0.33181143f));
        const auto t46 = select((t40 < bitcast<f32>(splat<N>(i32(0x7f800000)))), select(t4, (-t45), fma(t1, t37, (-t38))), splat<N>(0.0f));
        const auto t47 = bitcast<i32>((t39 + t46)) & splat<N>(i32(0x7fffffffu));
        const auto t48 = bitcast<f32>((t47 | (t0 & splat<N>(i32(0x80000000u)))));
        const auto t49 = select(t2, (-t48), t48);
        const auto t50 = t49 * t49;
        const auto t51 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t50));
        const auto t52 = rint((t51 * splat<N>(1.442695f)));
        const auto t53 = fma(t52, splat<N>(-0.6931472f), t51);
        const auto t54 = bitcast<f32>((bitcast<i32>(t50) & splat<N>(i32(0x7fffffffu))));
        const auto t55 = select((t54 < splat<N>(170.18f)), fma(t49, t49, (-t50)), splat<N>(0.0f));
        const auto t56 = fma(t52, splat<N>(1.9046542e-09f), t55);
        const auto t57 = t53 + t56;
        const auto t58 = splat<N>(1.0f) + t57;
        const auto t59 = fma(splat<N>(0.00019857919f), t57, splat<N>(0.0013933837f));
        const auto t60 = fma(fma(t59, t57, splat<N>(0.008333361f)), t57, splat<N>(0.041666463f));
        const auto t61 = fma(fma(t60, t57, splat<N>(0.16666667f)), t57, splat<N>(0.5f));
        const auto t62 = fma((t56 - (t57 - t53)), t58, (t57 - (t58 - splat<N>(1.0f))));
        const auto t63 = floor((t52 * splat<N>(0.5f)));
        const auto t64 = bitcast<i32>((t63 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t65 = (t58 + fma((t57 * t57), t61, t62)) * bitcast<f32>(t64);
        const auto t66 = bitcast<i32>(((t52 - t63) + splat<N>(8.388735e+06f)));
        const auto t67 = bitcast<f32>((bitcast<i32>(t49) & splat<N>(i32(0x7fffffffu))));
        const auto t68 = lesser(splat<N>(1.8446744e+19f), t67);
        const auto t69 = fma((t68 / (t68 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t70 = fma(splat<N>(5.629158e-05f), t69, splat<N>(-0.00012396365f));
        const auto t71 = fma(fma(t70, t69, splat<N>(-0.00035219605f)), t69, splat<N>(0.0025404522f));
        const auto t72 = fma(fma(t71, t69, splat<N>(-0.0081177745f)), t69, splat<N>(0.01857089f));
        const auto t73 = fma(fma(t72, t69, splat<N>(-0.03315824f)), t69, splat<N>(0.046869826f));
        const auto t74 = fma(fma(t73, t69, splat<N>(-0.050520755f)), t69, splat<N>(0.034048136f));
        const auto t75 = fma(fma(t74, t69, splat<N>(0.007689907f)), t69, splat<N>(-0.06981055f));
        const auto t76 = fma(t75, t69, splat<N>(0.11649756f));
        const auto t77 = t67 + splat<N>(0.5f);
        const auto t78 = splat<N>(1.0f) / t77;
        const auto t79 = (t76 + splat<N>(0.5f)) * t78;
        const auto t80 = -t79;
        const auto t81 = t77 - t67;
        const auto t82 = fma(t80, ((t67 - (t77 - t81)) + (splat<N>(0.5f) - t81)), (fma(t80, t77, splat<N>(0.5f)) + t76));
        const auto t83 = select((splat<N>(1.8446744e+19f) < t67), (splat<N>(0.5641896f) / t67), fma(t82, t78, t79));
        const auto t84 = fma((t65 * bitcast<f32>((t66 << splat<N>(i32(23))))), splat<N>(2.0f), (-t83));
        const auto t85 = splat<N>(0.88622695f) * select((t49 < splat<N>(0.0f)), t84, t83);
        const auto t86 = select(t2, (splat<N>(1.0f) + x0), (splat<N>(1.0f) - x0));
        const auto t87 = select((t1 == splat<N>(1.0f)), bitcast<f32>(splat<N>(i32(0x7f800000))), (t85 / t86));
        store(y0_row.at, i, (x1 * t87), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
