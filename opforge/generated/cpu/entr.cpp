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
        const auto t2 = both((splat<N>(1.1754944e-38f) <= x0), (x0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t3 = bitcast<i32>(x0);
        const auto t4 = (t3 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t5 = convert<f32>(t4);
        const auto t6 = bitcast<f32>((t3 - (t4 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t7 = t6 / (t6 + splat<N>(2.0f));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.30360553f), t8, splat<N>(0.39957827f));
        const auto t10 = fma(t8, fma(t9, t8, splat<N>(0.6666695f)), (-t6));
        const auto t11 = t6 + fma(t7, t10, (t5 * splat<N>(-1.9046542e-09f)));
        const auto t12 = ~t2;
        auto t26 = fma(t5, splat<N>(0.6931472f), t11);
        if (any(t12)) [[unlikely]] {
          const auto t13 = both((splat<N>(0.0f) < x0), (x0 < splat<N>(1.1754944e-38f)));
          const auto t14 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t15 = (t14 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t16 = convert<f32>(t15) - splat<N>(60.0f);
          const auto t17 = bitcast<f32>((t14 - (t15 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t18 = t17 / (t17 + splat<N>(2.0f));
          const auto t19 = t18 * t18;
          const auto t20 = fma(splat<N>(0.30360553f), t19, splat<N>(0.39957827f));
          const auto t21 = fma(t19, fma(t20, t19, splat<N>(0.6666695f)), (-t17));
          const auto t22 = t17 + fma(t18, t21, (t16 * splat<N>(-1.9046542e-09f)));
          const auto t23 = select(t0, bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t24 = select(t1, bitcast<f32>(splat<N>(i32(-0x800000))), t23);
          const auto t25 = select(t13, fma(t16, splat<N>(0.6931472f), t22), t24);
          t26 = select(t12, t25, t26);
        }
        const auto t27 = select(t0, bitcast<f32>(splat<N>(i32(-0x800000))), select(t1, splat<N>(0.0f), ((-x0) * t26)));
        store(y0_row.at, i, t27, block.stream);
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
        const auto t0 = both((splat<N>(1.1754944e-38f) <= x0), (x0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t1 = bitcast<i32>(x0);
        const auto t2 = (t1 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t3 = convert<f32>(t2);
        const auto t4 = bitcast<f32>((t1 - (t2 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t5 = t4 / (t4 + splat<N>(2.0f));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.30360553f), t6, splat<N>(0.39957827f));
        const auto t8 = fma(t6, fma(t7, t6, splat<N>(0.6666695f)), (-t4));
        const auto t9 = t4 + fma(t5, t8, (t3 * splat<N>(-1.9046542e-09f)));
        const auto t10 = ~t0;
        auto t24 = fma(t3, splat<N>(0.6931472f), t9);
        if (any(t10)) [[unlikely]] {
          const auto t11 = both((splat<N>(0.0f) < x0), (x0 < splat<N>(1.1754944e-38f)));
          const auto t12 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t13 = (t12 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t14 = convert<f32>(t13) - splat<N>(60.0f);
          const auto t15 = bitcast<f32>((t12 - (t13 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t16 = t15 / (t15 + splat<N>(2.0f));
          const auto t17 = t16 * t16;
          const auto t18 = fma(splat<N>(0.30360553f), t17, splat<N>(0.39957827f));
          const auto t19 = fma(t17, fma(t18, t17, splat<N>(0.6666695f)), (-t15));
          const auto t20 = t15 + fma(t16, t19, (t14 * splat<N>(-1.9046542e-09f)));
          const auto t21 = select((x0 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t22 = select((x0 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t21);
          const auto t23 = select(t11, fma(t14, splat<N>(0.6931472f), t20), t22);
          t24 = select(t10, t23, t24);
        }
        store(y0_row.at, i, ((-x1) * (splat<N>(1.0f) + t24)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
