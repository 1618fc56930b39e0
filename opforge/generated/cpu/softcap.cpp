// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_softcap
// softcap(float32, float64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t2 = bitcast<i32>((x0 / t1));
        const auto t3 = bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu))));
        const auto t4 = t3 * t3;
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.020650605f), t4, splat<N>(-0.053743504f));
        const auto t7 = fma(splat<N>(0.13331491f), t4, splat<N>(-0.33333284f));
        const auto t8 = fma(fma(splat<N>(-0.005717064f), t5, t6), t5, t7);
        const auto t9 = lesser(splat<N>(40.0f), (t3 + t3));
        const auto t10 = fma(t9, splat<N>(1.442695f), splat<N>(1.2583039e+07f));
        const auto t11 = fma((t10 - splat<N>(1.2583039e+07f)), splat<N>(-0.6931472f), t9);
        const auto t12 = t11 * t11;
        const auto t13 = fma(splat<N>(0.008366557f), t11, splat<N>(0.0416672f));
        const auto t14 = fma(splat<N>(0.16666543f), t11, splat<N>(0.49999997f));
        const auto t15 = fma(fma(splat<N>(0.0013882524f), t12, t13), t12, t14);
        const auto t16 = bitcast<f32>((bitcast<u32>(t10) << splat<N>(u32(23))));
        const auto t17 = fma(fma(t12, t15, t11), t16, (t16 + splat<N>(1.0f)));
        const auto t18 = select((t3 < splat<N>(0.625f)), fma((t3 * t4), t8, t3), (splat<N>(1.0f) - (splat<N>(2.0f) / t17)));
        const auto t19 = bitcast<i32>(t18) | (t2 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, (t1 * bitcast<f32>(t19)), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_softcap_backward
// softcap_backward(float32, float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x2_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t2 = x0 / t1;
        const auto t3 = bitcast<i32>((t2 + t2)) | splat<N>(i32(0x80000000u));
        const auto t4 = greater(splat<N>(-112.0f), bitcast<f32>(t3));
        const auto t5 = fma(t4, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t6 = t5 - splat<N>(1.2583079e+07f);
        const auto t7 = fma(t6, splat<N>(1.9046542e-09f), fma(t6, splat<N>(-0.6931472f), t4));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.008366557f), t7, splat<N>(0.0416672f));
        const auto t10 = fma(splat<N>(0.16666543f), t7, splat<N>(0.49999997f));
        const auto t11 = fma(fma(splat<N>(0.0013882524f), t8, t9), t8, t10);
        const auto t12 = bitcast<f32>((bitcast<u32>(t5) << splat<N>(u32(23))));
        const auto t13 = fma(fma(t8, t11, t7), t12, t12);
        const auto t14 = fma(t13, splat<N>(2.2737368e-13f), splat<N>(0.5f));
        const auto t15 = (x2 * t1) * (t13 / fma(t13, t14, splat<N>(2.748779e+11f)));
        store(y0_row.at, i, (t15 / t1), block.stream);
      }
      advance(x0_row, x2_row, y0_row);
    }
  }
}
}
