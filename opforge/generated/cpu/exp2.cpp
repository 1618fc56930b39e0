// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_exp2
// exp2(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = lesser(splat<N>(160.0f), greater(splat<N>(-160.0f), x0));
        const auto t1 = fma(t0, splat<N>(1.0f), splat<N>(1.2583166e+07f));
        const auto t2 = (t0 - (t1 - splat<N>(1.2583166e+07f))) * splat<N>(0.6931472f);
        const auto t3 = t2 * t2;
        const auto t4 = fma(splat<N>(0.008366557f), t2, splat<N>(0.0416672f));
        const auto t5 = fma(splat<N>(0.16666543f), t2, splat<N>(0.49999997f));
        const auto t6 = fma(fma(splat<N>(0.0013882524f), t3, t4), t3, t5);
        const auto t7 = bitcast<u32>(t1);
        const auto t8 = t7 >> splat<N>(u32(1));
        const auto t9 = bitcast<f32>((t8 << splat<N>(u32(23))));
        const auto t10 = fma(fma(t3, t6, t2), t9, t9) * bitcast<f32>(((t7 - t8) << splat<N>(u32(23))));
        store(y0_row.at, i, t10, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_exp2_backward
// exp2_backward(float32, float32) -> float32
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
        const auto t0 = lesser(splat<N>(160.0f), greater(splat<N>(-160.0f), x0));
        const auto t1 = fma(t0, splat<N>(1.0f), splat<N>(1.2583166e+07f));
        const auto t2 = (t0 - (t1 - splat<N>(1.2583166e+07f))) * splat<N>(0.6931472f);
        const auto t3 = t2 * t2;
        const auto t4 = fma(splat<N>(0.008366557f), t2, splat<N>(0.0416672f));
        const auto t5 = fma(splat<N>(0.16666543f), t2, splat<N>(0.49999997f));
        const auto t6 = fma(fma(splat<N>(0.0013882524f), t3, t4), t3, t5);
        const auto t7 = bitcast<u32>(t1);
        const auto t8 = t7 >> splat<N>(u32(1));
        const auto t9 = bitcast<f32>((t8 << splat<N>(u32(23))));
        const auto t10 = fma(fma(t3, t6, t2), t9, t9) * bitcast<f32>(((t7 - t8) << splat<N>(u32(23))));
        store(y0_row.at, i, (x1 * (t10 * splat<N>(0.6931472f))), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
