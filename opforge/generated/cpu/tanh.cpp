// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_tanh
// tanh(float32) -> float32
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
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = t1 * t1;
        const auto t3 = t2 * t2;
        const auto t4 = fma(splat<N>(0.020650605f), t2, splat<N>(-0.053743504f));
        const auto t5 = fma(splat<N>(0.13331491f), t2, splat<N>(-0.33333284f));
        const auto t6 = fma(fma(splat<N>(-0.005717064f), t3, t4), t3, t5);
        const auto t7 = lesser(splat<N>(40.0f), (t1 + t1));
        const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583039e+07f));
        const auto t9 = fma((t8 - splat<N>(1.2583039e+07f)), splat<N>(-0.6931472f), t7);
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.008366557f), t9, splat<N>(0.0416672f));
        const auto t12 = fma(splat<N>(0.16666543f), t9, splat<N>(0.49999997f));
        const auto t13 = fma(fma(splat<N>(0.0013882524f), t10, t11), t10, t12);
        const auto t14 = bitcast<f32>((bitcast<u32>(t8) << splat<N>(u32(23))));
        const auto t15 = fma(fma(t10, t13, t9), t14, (t14 + splat<N>(1.0f)));
        const auto t16 = select((t1 < splat<N>(0.625f)), fma((t1 * t2), t6, t1), (splat<N>(1.0f) - (splat<N>(2.0f) / t15)));
        const auto t17 = bitcast<i32>(t16) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t17), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_tanh_backward
// tanh_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<i32>((x0 + x0)) | splat<N>(i32(0x80000000u));
        const auto t1 = greater(splat<N>(-112.0f), bitcast<f32>(t0));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = t2 - splat<N>(1.2583079e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t10 = fma(fma(t5, t8, t4), t9, t9);
        const auto t11 = fma(t10, splat<N>(2.2737368e-13f), splat<N>(0.5f));
        const auto t12 = x1 * (t10 / fma(t10, t11, splat<N>(2.748779e+11f)));
        store(y0_row.at, i, t12, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
