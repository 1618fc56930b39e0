// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logit
// logit(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t1 = either((x0 < splat<N>(8.6736174e-19f)), (splat<N>(1.0f) < x0));
        const auto t2 = bitcast<i32>(fma(x0, splat<N>(2.0f), splat<N>(-1.0f)));
        const auto t3 = splat<N>(1.0f) - x0;
        const auto t4 = bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu)))) / lesser(x0, t3);
        const auto t5 = both((splat<N>(-1.0f) < t4), (t4 < splat<N>(1.2676506e+30f)));
        const auto t6 = bitcast<i32>((t4 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t7 = t6 >> splat<N>(i32(23));
        const auto t8 = convert<f32>(t7);
        const auto t9 = bitcast<f32>((t0 - (t7 << splat<N>(i32(23)))));
        const auto t10 = fma(t4, t9, (t9 - splat<N>(1.0f)));
        const auto t11 = t10 / (t10 + splat<N>(2.0f));
        const auto t12 = t11 * t11;
        const auto t13 = fma(splat<N>(0.30360553f), t12, splat<N>(0.39957827f));
        const auto t14 = fma(t12, fma(t13, t12, splat<N>(0.6666695f)), (-t10));
        const auto t15 = t10 + fma(t11, t14, (t8 * splat<N>(-1.9046542e-09f)));
        const auto t16 = bitcast<i32>(fma(t8, splat<N>(0.6931472f), t15)) & splat<N>(i32(0x7fffffffu));
        const auto t17 = bitcast<i32>(t4);
        const auto t18 = bitcast<f32>((t16 | (t17 & splat<N>(i32(0x80000000u)))));
        const auto t19 = ~t5;
        auto t32 = t18;
        if (any(t19)) [[unlikely]] {
          const auto t20 = both((splat<N>(0.0f) < t4), (t4 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t21 = (t17 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t22 = convert<f32>(t21);
          const auto t23 = bitcast<f32>((t17 - (t21 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t24 = t23 / (t23 + splat<N>(2.0f));
          const auto t25 = t24 * t24;
          const auto t26 = fma(splat<N>(0.30360553f), t25, splat<N>(0.39957827f));
          const auto t27 = fma(t25, fma(t26, t25, splat<N>(0.6666695f)), (-t23));
          const auto t28 = t23 + fma(t24, t27, (t22 * splat<N>(-1.9046542e-09f)));
          const auto t29 = select((t4 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t4);
          const auto t30 = select((t4 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t29);
          const auto t31 = select(t20, fma(t22, splat<N>(0.6931472f), t28), t30);
          t32 = select(t19, t31, t32);
        }
        const auto t33 = (bitcast<i32>(t32) & splat<N>(i32(0x7fffffffu))) | (t2 & splat<N>(i32(0x80000000u)));
        auto t59 = bitcast<f32>(t33);
        if (any(t1)) [[unlikely]] {
          const auto t34 = x0 / t3;
          const auto t35 = bitcast<i32>(t34);
          const auto t36 = (t35 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
          const auto t37 = both((splat<N>(0.0f) < t34), (t34 < splat<N>(1.1754944e-38f)));
          const auto t38 = bitcast<i32>((t34 * splat<N>(1.1529215e+18f)));
          const auto t39 = (t38 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t40 = convert<f32>(t39) - splat<N>(60.0f);
          const auto t41 = bitcast<f32>((t38 - (t39 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t42 = t41 / (t41 + splat<N>(2.0f));
          const auto t43 = t42 * t42;
          const auto t44 = fma(splat<N>(0.30360553f), t43, splat<N>(0.39957827f));
          const auto t45 = fma(t43, fma(t44, t43, splat<N>(0.6666695f)), (-t41));
          const auto t46 = t41 + fma(t42, t45, (t40 * splat<N>(-1.9046542e-09f)));
          const auto t47 = select((t34 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t34);
          const auto t48 = select((t34 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t47);
          const auto t49 = select(t37, fma(t40, splat<N>(0.6931472f), t46), t48);
          const auto t50 = (t35 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t51 = convert<f32>(t50);
          const auto t52 = bitcast<f32>((t35 - (t50 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t53 = t52 / (t52 + splat<N>(2.0f));
          const auto t54 = t53 * t53;
          const auto t55 = fma(splat<N>(0.30360553f), t54, splat<N>(0.39957827f));
          const auto t56 = fma(t54, fma(t55, t54, splat<N>(0.6666695f)), (-t52));
          const auto t57 = t52 + fma(t53, t56, (t51 * splat<N>(-1.9046542e-09f)));
          const auto t58 = select(t36, t49, fma(t51, splat<N>(0.6931472f), t57));
          t59 = select(t1, t58, t59);
        }
        store(y0_row.at, i, t59, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logit_backward
// logit_backward(float32, float32) -> float32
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
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = either((x0 < splat<N>(0.0f)), (splat<N>(1.0f) < x0));
        const auto t1 = select(t0, bitcast<f32>(splat<N>(i32(0x7fc00000))), (x1 / (x0 * (splat<N>(1.0f) - x0))));
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
