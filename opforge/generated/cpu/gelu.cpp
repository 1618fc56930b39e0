// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_gelu
// gelu(float32) -> float32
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
        const auto t1 = greater(splat<N>(-14.7f), t0);
        const auto t2 = t1 * splat<N>(-0.5f);
        const auto t3 = fma((t1 * splat<N>(1.442695f)), t2, splat<N>(1.2583079e+07f));
        const auto t4 = t3 - splat<N>(1.2583079e+07f);
        const auto t5 = fma(t4, splat<N>(-1.4286068e-06f), fma(t1, t2, (t4 * splat<N>(-0.69314575f))));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.008366557f), t5, splat<N>(0.0416672f));
        const auto t8 = fma(splat<N>(0.16666543f), t5, splat<N>(0.49999997f));
        const auto t9 = fma(fma(splat<N>(0.0013882524f), t6, t7), t6, t8);
        const auto t10 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
        const auto t11 = fma(splat<N>(3.6283997e-13f), t1, splat<N>(-3.5775551e-12f));
        const auto t12 = fma(fma(t11, t1, splat<N>(1.6119295e-11f)), t1, splat<N>(-3.852974e-11f));
        const auto t13 = fma((splat<N>(9.860591f) - t1), t1, splat<N>(-45.411625f));
        const auto t14 = fma(fma(t13, t1, splat<N>(116.242325f)), t1, splat<N>(-161.77773f));
        const auto t15 = fma(t12, t1, splat<N>(4.3913918e-11f)) / fma(t14, t1, splat<N>(96.567726f));
        const auto t16 = fma((t1 * fma(fma(t6, t9, t5), t10, t10)), t15, greater(splat<N>(-0.0f), x0));
        store(y0_row.at, i, t16, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_gelu_backward
// gelu_backward(float32, float32) -> float32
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
        const auto t1 = greater(splat<N>(-14.7f), t0);
        const auto t2 = t1 * splat<N>(-0.5f);
        const auto t3 = fma((t1 * splat<N>(1.442695f)), t2, splat<N>(1.2583079e+07f));
        const auto t4 = t3 - splat<N>(1.2583079e+07f);
        const auto t5 = fma(t4, splat<N>(-1.4286068e-06f), fma(t1, t2, (t4 * splat<N>(-0.69314575f))));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.008366557f), t5, splat<N>(0.0416672f));
        const auto t8 = fma(splat<N>(0.16666543f), t5, splat<N>(0.49999997f));
        const auto t9 = fma(fma(splat<N>(0.0013882524f), t6, t7), t6, t8);
        const auto t10 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
        const auto t11 = fma(splat<N>(3.6283997e-13f), t1, splat<N>(-3.5775551e-12f));
        const auto t12 = fma(fma(t11, t1, splat<N>(1.6119295e-11f)), t1, splat<N>(-3.852974e-11f));
        const auto t13 = fma((splat<N>(9.860591f) - t1), t1, splat<N>(-45.411625f));
        const auto t14 = fma(fma(t13, t1, splat<N>(116.242325f)), t1, splat<N>(-161.77773f));
        const auto t15 = fma(t12, t1, splat<N>(4.3913918e-11f)) / fma(t14, t1, splat<N>(96.567726f));
        const auto t16 = fma(fma(t6, t9, t5), t10, t10) * fma(t1, splat<N>(3.628359e-13f), t15);
        const auto t17 = select((splat<N>(0.0f) < x0), (splat<N>(1.0f) - t16), t16);
        store(y0_row.at, i, (x1 * t17), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
