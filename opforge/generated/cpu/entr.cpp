// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_entr
// entr(float32) -> float32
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
        const auto t0 = x0 < splat<N>(0.0f);
        const auto t1 = x0 == splat<N>(0.0f);
        const auto t2 = bitcast<i32>(x0);
        const auto t3 = (t2 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t4 = (t2 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t5 = convert<f32>(t4);
        const auto t6 = bitcast<f32>((t2 - (t4 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t7 = t6 / (t6 + splat<N>(2.0f));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.30360553f), t8, splat<N>(0.39957827f));
        const auto t10 = fma(t8, fma(t9, t8, splat<N>(0.6666695f)), (-t6));
        const auto t11 = t6 + fma(t7, t10, (t5 * splat<N>(-1.9046542e-09f)));
        auto t25 = fma(t5, splat<N>(0.6931472f), t11);
        if (any(t3)) [[unlikely]] {
          const auto t12 = both((splat<N>(0.0f) < x0), (x0 < splat<N>(1.1754944e-38f)));
          const auto t13 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t14 = (t13 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t15 = convert<f32>(t14) - splat<N>(60.0f);
          const auto t16 = bitcast<f32>((t13 - (t14 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t17 = t16 / (t16 + splat<N>(2.0f));
          const auto t18 = t17 * t17;
          const auto t19 = fma(splat<N>(0.30360553f), t18, splat<N>(0.39957827f));
          const auto t20 = fma(t18, fma(t19, t18, splat<N>(0.6666695f)), (-t16));
          const auto t21 = t16 + fma(t17, t20, (t15 * splat<N>(-1.9046542e-09f)));
          const auto t22 = select(t0, bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t23 = select(t1, bitcast<f32>(splat<N>(i32(-0x800000))), t22);
          const auto t24 = select(t12, fma(t15, splat<N>(0.6931472f), t21), t23);
          t25 = select(t3, t24, t25);
        }
        const auto t26 = select(t0, bitcast<f32>(splat<N>(i32(-0x800000))), select(t1, splat<N>(0.0f), ((-x0) * t25)));
        store(y0_row.at, i, t26, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_entr_backward
// entr_backward(float32, float32) -> float32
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
        const auto t1 = (t0 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t2 = (t0 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t3 = convert<f32>(t2);
        const auto t4 = bitcast<f32>((t0 - (t2 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t5 = t4 / (t4 + splat<N>(2.0f));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.30360553f), t6, splat<N>(0.39957827f));
        const auto t8 = fma(t6, fma(t7, t6, splat<N>(0.6666695f)), (-t4));
        const auto t9 = t4 + fma(t5, t8, (t3 * splat<N>(-1.9046542e-09f)));
        auto t23 = fma(t3, splat<N>(0.6931472f), t9);
        if (any(t1)) [[unlikely]] {
          const auto t10 = both((splat<N>(0.0f) < x0), (x0 < splat<N>(1.1754944e-38f)));
          const auto t11 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t12 = (t11 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t13 = convert<f32>(t12) - splat<N>(60.0f);
          const auto t14 = bitcast<f32>((t11 - (t12 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t15 = t14 / (t14 + splat<N>(2.0f));
          const auto t16 = t15 * t15;
          const auto t17 = fma(splat<N>(0.30360553f), t16, splat<N>(0.39957827f));
          const auto t18 = fma(t16, fma(t17, t16, splat<N>(0.6666695f)), (-t14));
          const auto t19 = t14 + fma(t15, t18, (t13 * splat<N>(-1.9046542e-09f)));
          const auto t20 = select((x0 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t21 = select((x0 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t20);
          const auto t22 = select(t10, fma(t13, splat<N>(0.6931472f), t19), t21);
          t23 = select(t1, t22, t23);
        }
        store(y0_row.at, i, ((-x1) * (splat<N>(1.0f) + t23)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
