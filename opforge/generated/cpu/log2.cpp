// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log2
// log2(float32) -> float32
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
        const auto t1 = (t0 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t2 = (t0 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t3 = bitcast<f32>((t0 - (t2 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t4 = t3 / (t3 + splat<N>(2.0f));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.30360553f), t5, splat<N>(0.39957827f));
        const auto t7 = fma(t5, fma(t6, t5, splat<N>(0.6666695f)), (-t3));
        const auto t8 = fma((t4 * splat<N>(1.442695f)), t7, (t3 * splat<N>(1.925963e-08f)));
        const auto t9 = fma(convert<f32>(t2), splat<N>(1.0f), fma(t3, splat<N>(1.442695f), t8));
        auto t22 = t9;
        if (any(t1)) [[unlikely]] {
          const auto t10 = both((splat<N>(0.0f) < x0), (x0 < splat<N>(1.1754944e-38f)));
          const auto t11 = bitcast<i32>((x0 * splat<N>(1.1529215e+18f)));
          const auto t12 = (t11 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t13 = bitcast<f32>((t11 - (t12 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t14 = t13 / (t13 + splat<N>(2.0f));
          const auto t15 = t14 * t14;
          const auto t16 = fma(splat<N>(0.30360553f), t15, splat<N>(0.39957827f));
          const auto t17 = fma(t15, fma(t16, t15, splat<N>(0.6666695f)), (-t13));
          const auto t18 = fma((t14 * splat<N>(1.442695f)), t17, (t13 * splat<N>(1.925963e-08f)));
          const auto t19 = fma((convert<f32>(t12) - splat<N>(60.0f)), splat<N>(1.0f), fma(t13, splat<N>(1.442695f), t18));
          const auto t20 = select((x0 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t21 = select((x0 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t20);
          t22 = select(t1, select(t10, t19, t21), t22);
        }
        store(y0_row.at, i, t22, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log2_backward
// log2_backward(float32, float32) -> float32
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
        store(y0_row.at, i, ((x1 * splat<N>(1.442695f)) / x0), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
