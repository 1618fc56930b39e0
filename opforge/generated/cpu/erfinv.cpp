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
        const auto t5 = both((splat<N>(1.1754944e-38f) <= t4), (t4 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t6 = bitcast<i32>(t4);
        const auto t7 = (t6 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t8 = convert<f32>(t7);
        const auto t9 = bitcast<f32>((t6 - (t7 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t10 = t9 / (t9 + splat<N>(2.0f));
        const auto t11 = t10 * t10;
        const auto t12 = fma(splat<N>(0.30360553f), t11, splat<N>(0.39957827f));
        const auto t13 = fma(t11, fma(t12, t11, splat<N>(0.6666695f)), (-t9));
        const auto t14 = t9 + fma(t10, t13, (t8 * splat<N>(-1.9046542e-09f)));
        const auto t15 = ~t5;
        auto t29 = fma(t8, splat<N>(0.6931472f), t14);
        if (any(t15)) [[unlikely]] {
          const auto t16 = both((splat<N>(0.0f) < t4), (t4 < splat<N>(1.1754944e-38f)));
          const auto t17 = bitcast<i32>((t4 * splat<N>(1.1529215e+18f)));
          const auto t18 = (t17 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t19 = convert<f32>(t18) - splat<N>(60.0f);
          const auto t20 = bitcast<f32>((t17 - (t18 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t21 = t20 / (t20 + splat<N>(2.0f));
          const auto t22 = t21 * t21;
          const auto t23 = fma(splat<N>(0.30360553f), t22, splat<N>(0.39957827f));
          const auto t24 = fma(t22, fma(t23, t22, splat<N>(0.6666695f)), (-t20));
          const auto t25 = t20 + fma(t21, t24, (t19 * splat<N>(-1.9046542e-09f)));
          const auto t26 = select((t4 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t4);
          const auto t27 = select((t4 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t26);
          const auto t28 = select(t16, fma(t19, splat<N>(0.6931472f), t25), t27);
          t29 = select(t15, t28, t29);
        }
        const auto t30 = -t29;
        const auto t31 = sqrt(t30);
        const auto t32 = t30 - splat<N>(2.0f);
        const auto t33 = fma(splat<N>(6.8496576e-08f), t32, splat<N>(2.1623845e-07f));
        const auto t34 = fma(fma(t33, t32, splat<N>(-4.885368e-06f)), t32, splat<N>(7.86769e-06f));
        const auto t35 = fma(fma(t34, t32, splat<N>(0.00021597928f)), t32, splat<N>(-0.001692456f));
        const auto t36 = fma(fma(t35, t32, splat<N>(-0.0019681826f)), t32, splat<N>(0.24976815f));
        const auto t37 = fma(t36, t32, splat<N>(1.3772153f));
        const auto t38 = t3 * t37;
        const auto t39 = select(t1, t31, t38);
        const auto t40 = bitcast<f32>((bitcast<i32>(t39) & splat<N>(i32(0x7fffffffu))));
        const auto t41 = sqrt(((splat<N>(0.125f) / t30) * t31)) - splat<N>(0.25f);
        const auto t42 = fma(splat<N>(-1485.1178f), t41, splat<N>(-557.5408f));
        const auto t43 = fma(fma(t42, t41, splat<N>(-58.949066f)), t41, splat<N>(36.21344f));
        const auto t44 = fma(fma(t43, t41, splat<N>(-1.3878323f)), t41, splat<N>(-4.991221f));
        const auto t45 = fma(fma(t44, t41, splat<N>(0.792786f)), t41, splat<N>(0.33181143f));
        const auto t46 = select((t40 < bitcast<f32>(splat<N>(i32(0x7f800000)))), select(t1, (-t45), fma(t3, t37, (-t38))), splat<N>(0.0f));
        const auto t47 = bitcast<i32>((t39 + t46)) & splat<N>(i32(0x7fffffffu));
        const auto t48 = bitcast<f32>((t47 | (t2 & splat<N>(i32(0x80000000u)))));
        store(y0_row.at, i, t48, block.stream);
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
        const auto t6 = both((splat<N>(1.1754944e-38f) <= t5), (t5 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t7 = bitcast<i32>(t5);
        const auto t8 = (t7 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t9 = convert<f32>(t8);
        const auto t10 = bitcast<f32>((t7 - (t8 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t11 = t10 / (t10 + splat<N>(2.0f));
        const auto t12 = t11 * t11;
        const auto t13 = fma(splat<N>(0.30360553f), t12, splat<N>(0.39957827f));
        const auto t14 = fma(t12, fma(t13, t12, splat<N>(0.6666695f)), (-t10));
        const auto t15 = t10 + fma(t11, t14, (t9 * splat<N>(-1.9046542e-09f)));
        const auto t16 = ~t6;
        auto t30 = fma(t9, splat<N>(0.6931472f), t15);
        if (any(t16)) [[unlikely]] {
          const auto t17 = both((splat<N>(0.0f) < t5), (t5 < splat<N>(1.1754944e-38f)));
          const auto t18 = bitcast<i32>((t5 * splat<N>(1.1529215e+18f)));
          const auto t19 = (t18 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t20 = convert<f32>(t19) - splat<N>(60.0f);
          const auto t21 = bitcast<f32>((t18 - (t19 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t22 = t21 / (t21 + splat<N>(2.0f));
          const auto t23 = t22 * t22;
          const auto t24 = fma(splat<N>(0.30360553f), t23, splat<N>(0.39957827f));
          const auto t25 = fma(t23, fma(t24, t23, splat<N>(0.6666695f)), (-t21));
          const auto t26 = t21 + fma(t22, t25, (t20 * splat<N>(-1.9046542e-09f)));
          const auto t27 = select((t5 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t5);
          const auto t28 = select((t5 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t27);
          const auto t29 = select(t17, fma(t20, splat<N>(0.6931472f), t26), t28);
          t30 = select(t16, t29, t30);
        }
        const auto t31 = -t30;
        const auto t32 = sqrt(t31);
        const auto t33 = t31 - splat<N>(2.0f);
        const auto t34 = fma(splat<N>(6.8496576e-08f), t33, splat<N>(2.1623845e-07f));
        const auto t35 = fma(fma(t34, t33, splat<N>(-4.885368e-06f)), t33, splat<N>(7.86769e-06f));
        const auto t36 = fma(fma(t35, t33, splat<N>(0.00021597928f)), t33, splat<N>(-0.001692456f));
        const auto t37 = fma(fma(t36, t33, splat<N>(-0.0019681826f)), t33, splat<N>(0.24976815f));
        const auto t38 = fma(t37, t33, splat<N>(1.3772153f));
        const auto t39 = t1 * t38;
        const auto t40 = select(t4, t32, t39);
        const auto t41 = bitcast<f32>((bitcast<i32>(t40) & splat<N>(i32(0x7fffffffu))));
        const auto t42 = sqrt(((splat<N>(0.125f) / t31) * t32)) - splat<N>(0.25f);
        const auto t43 = fma(splat<N>(-1485.1178f), t42, splat<N>(-557.5408f));
        const auto t44 = fma(fma(t43, t42, splat<N>(-58.949066f)), t42, splat<N>(36.21344f));
        const auto t45 = fma(fma(t44, t42, splat<N>(-1.3878323f)), t42, splat<N>(-4.991221f));
        const auto t46 = fma(fma(t45, t42, splat<N>(0.792786f)), t42, splat<N>(0.33181143f));
        const auto t47 = select((t41 < bitcast<f32>(splat<N>(i32(0x7f800000)))), select(t4, (-t46), fma(t1, t38, (-t39))), splat<N>(0.0f));
        const auto t48 = bitcast<i32>((t40 + t47)) & splat<N>(i32(0x7fffffffu));
        const auto t49 = bitcast<f32>((t48 | (t0 & splat<N>(i32(0x80000000u)))));
        const auto t50 = select(t2, (-t49), t49);
        const auto t51 = t50 * t50;
        const auto t52 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t51));
        const auto t53 = rint((t52 * splat<N>(1.442695f)));
        const auto t54 = fma(t53, splat<N>(-0.6931472f), t52);
        const auto t55 = bitcast<f32>((bitcast<i32>(t51) & splat<N>(i32(0x7fffffffu))));
        const auto t56 = select((t55 < splat<N>(170.18f)), fma(t50, t50, (-t51)), splat<N>(0.0f));
        const auto t57 = fma(t53, splat<N>(1.9046542e-09f), t56);
        const auto t58 = t54 + t57;
        const auto t59 = splat<N>(1.0f) + t58;
        const auto t60 = fma(splat<N>(0.00019857919f), t58, splat<N>(0.0013933837f));
        const auto t61 = fma(fma(t60, t58, splat<N>(0.008333361f)), t58, splat<N>(0.041666463f));
        const auto t62 = fma(fma(t61, t58, splat<N>(0.16666667f)), t58, splat<N>(0.5f));
        const auto t63 = fma((t57 - (t58 - t54)), t59, (t58 - (t59 - splat<N>(1.0f))));
        const auto t64 = floor((t53 * splat<N>(0.5f)));
        const auto t65 = bitcast<i32>((t64 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t66 = (t59 + fma((t58 * t58), t62, t63)) * bitcast<f32>(t65);
        const auto t67 = bitcast<i32>(((t53 - t64) + splat<N>(8.388735e+06f)));
        const auto t68 = bitcast<f32>((bitcast<i32>(t50) & splat<N>(i32(0x7fffffffu))));
        const auto t69 = lesser(splat<N>(1.8446744e+19f), t68);
        const auto t70 = fma((t69 / (t69 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t71 = fma(splat<N>(5.629158e-05f), t70, splat<N>(-0.00012396365f));
        const auto t72 = fma(fma(t71, t70, splat<N>(-0.00035219605f)), t70, splat<N>(0.0025404522f));
        const auto t73 = fma(fma(t72, t70, splat<N>(-0.0081177745f)), t70, splat<N>(0.01857089f));
        const auto t74 = fma(fma(t73, t70, splat<N>(-0.03315824f)), t70, splat<N>(0.046869826f));
        const auto t75 = fma(fma(t74, t70, splat<N>(-0.050520755f)), t70, splat<N>(0.034048136f));
        const auto t76 = fma(fma(t75, t70, splat<N>(0.007689907f)), t70, splat<N>(-0.06981055f));
        const auto t77 = fma(t76, t70, splat<N>(0.11649756f));
        const auto t78 = t68 + splat<N>(0.5f);
        const auto t79 = splat<N>(1.0f) / t78;
        const auto t80 = (t77 + splat<N>(0.5f)) * t79;
        const auto t81 = -t80;
        const auto t82 = t78 - t68;
        const auto t83 = fma(t81, ((t68 - (t78 - t82)) + (splat<N>(0.5f) - t82)), (fma(t81, t78, splat<N>(0.5f)) + t77));
        const auto t84 = select((splat<N>(1.8446744e+19f) < t68), (splat<N>(0.5641896f) / t68), fma(t83, t79, t80));
        const auto t85 = fma((t66 * bitcast<f32>((t67 << splat<N>(i32(23))))), splat<N>(2.0f), (-t84));
        const auto t86 = splat<N>(0.88622695f) * select((t50 < splat<N>(0.0f)), t85, t84);
        const auto t87 = select(t2, (splat<N>(1.0f) + x0), (splat<N>(1.0f) - x0));
        const auto t88 = select((t1 == splat<N>(1.0f)), bitcast<f32>(splat<N>(i32(0x7f800000))), (t86 / t87));
        store(y0_row.at, i, (x1 * t88), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
