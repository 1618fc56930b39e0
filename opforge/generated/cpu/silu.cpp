// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_silu
// silu(float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) | splat<N>(i32(0x80000000u))));
        const auto t1 = greater(splat<N>(-112.0f), t0);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = t2 - splat<N>(1.2583079e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = fma(t5, t8, t4);
        const auto t10 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t11 = t1 * t10;
        const auto t12 = fma(t9, t11, t11) / fma(t9, t10, (t10 + splat<N>(1.0995116e+12f)));
        store(y0_row.at, i, (greater(splat<N>(-0.0f), x0) + t12), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_silu_backward
// silu_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) | splat<N>(i32(0x80000000u))));
        const auto t1 = greater(splat<N>(-112.0f), t0);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = t2 - splat<N>(1.2583079e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = fma(t5, t8, t4);
        const auto t10 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t11 = fma(t9, t10, t10);
        const auto t12 = fma((t1 + splat<N>(1.0f)), splat<N>(1.0995116e+12f), t11);
        const auto t13 = fma(t9, t10, (t10 + splat<N>(1.0995116e+12f)));
        const auto t14 = (t11 * t12) / (t13 * t13);
        const auto t15 = select((splat<N>(0.0f) < x0), (splat<N>(1.0f) - t14), t14);
        store(y0_row.at, i, (x1 * t15), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
