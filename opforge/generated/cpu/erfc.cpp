// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfc
// erfc(float32) -> float32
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
        const auto t1 = greater(splat<N>(-10.3f), t0);
        const auto t2 = -t1;
        const auto t3 = fma((t1 * splat<N>(1.442695f)), t2, splat<N>(1.2583079e+07f));
        const auto t4 = t3 - splat<N>(1.2583079e+07f);
        const auto t5 = fma(t4, splat<N>(-1.4286068e-06f), fma(t1, t2, (t4 * splat<N>(-0.69314575f))));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.008366557f), t5, splat<N>(0.0416672f));
        const auto t8 = fma(splat<N>(0.16666543f), t5, splat<N>(0.49999997f));
        const auto t9 = fma(fma(splat<N>(0.0013882524f), t6, t7), t6, t8);
        const auto t10 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
        const auto t11 = fma(fma(t6, t9, t5), t10, t10);
        const auto t12 = fma(splat<N>(5.131336e-13f), t1, splat<N>(-3.5862851e-12f));
        const auto t13 = fma(fma(t12, t1, splat<N>(1.1446292e-11f)), t1, splat<N>(-1.9375297e-11f));
        const auto t14 = fma((splat<N>(6.989527f) - t1), t1, splat<N>(-22.79951f));
        const auto t15 = fma(fma(t14, t1, splat<N>(41.3237f)), t1, splat<N>(-40.713676f));
        const auto t16 = fma(t13, t1, splat<N>(1.5645067e-11f)) / fma(t15, t1, splat<N>(17.201933f));
        const auto t17 = select((x0 < splat<N>(0.0f)), fma((-t11), t16, splat<N>(2.0f)), (t11 * t16));
        store(y0_row.at, i, t17, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfc_backward
// erfc_backward(float32, float32) -> float32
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
        const auto t1 = greater(splat<N>(-10.3f), t0);
        const auto t2 = -t1;
        const auto t3 = fma((t1 * splat<N>(1.442695f)), t2, splat<N>(1.2583079e+07f));
        const auto t4 = t3 - splat<N>(1.2583079e+07f);
        const auto t5 = fma(t4, splat<N>(-1.4286068e-06f), fma(t1, t2, (t4 * splat<N>(-0.69314575f))));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.008366557f), t5, splat<N>(0.0416672f));
        const auto t8 = fma(splat<N>(0.16666543f), t5, splat<N>(0.49999997f));
        const auto t9 = fma(fma(splat<N>(0.0013882524f), t6, t7), t6, t8);
        const auto t10 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
        const auto t11 = fma(fma(t6, t9, t5), t10, t10) * splat<N>(1.0262549e-12f);
        store(y0_row.at, i, ((-x1) * t11), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
