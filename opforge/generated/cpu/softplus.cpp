// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_softplus
// softplus(float32, float64 number, float64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x2 = load<f64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  const auto t2 = splat<N>(convert<f32>(x2)[0]);
  const auto t3 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t4 = x0 * t1;
        const auto t5 = bitcast<f32>((bitcast<i32>(t4) | splat<N>(i32(0x80000000u))));
        const auto t6 = greater(splat<N>(-112.0f), t5);
        const auto t7 = fma(t6, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t8 = t7 - splat<N>(1.2583079e+07f);
        const auto t9 = fma(t8, splat<N>(1.9046542e-09f), fma(t8, splat<N>(-0.6931472f), t6));
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.008366557f), t9, splat<N>(0.0416672f));
        const auto t12 = fma(splat<N>(0.16666543f), t9, splat<N>(0.49999997f));
        const auto t13 = fma(fma(splat<N>(0.0013882524f), t10, t11), t10, t12);
        const auto t14 = bitcast<f32>((bitcast<u32>(t7) << splat<N>(u32(23))));
        const auto t15 = fma(fma(t10, t13, t9), t14, t14) * splat<N>(9.094947e-13f);
        const auto t16 = bitcast<i32>((t15 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t17 = t16 >> splat<N>(i32(23));
        const auto t18 = convert<f32>(t17);
        const auto t19 = bitcast<f32>((t3 - (t17 << splat<N>(i32(23)))));
        const auto t20 = fma(t15, t19, (t19 - splat<N>(1.0f)));
        const auto t21 = t20 / (t20 + splat<N>(2.0f));
        const auto t22 = t21 * t21;
        const auto t23 = fma(splat<N>(0.30360553f), t22, splat<N>(0.39957827f));
        const auto t24 = fma(t22, fma(t23, t22, splat<N>(0.6666695f)), (-t20));
        const auto t25 = t20 + fma(t21, t24, (t18 * splat<N>(-1.9046542e-09f)));
        const auto t26 = greater(splat<N>(0.0f), t4) + fma(t18, splat<N>(0.6931472f), t25);
        store(y0_row.at, i, select((t2 < t4), x0, ((-(-t26)) / t1)), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_softplus_backward
// softplus_backward(float32, float64 number, float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x2 = load<f64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  const auto t2 = splat<N>(convert<f32>(x2)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x3_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t3 = x0 * t1;
        const auto t4 = t2 < t3;
        const auto t5 = ~t4;
        const auto t6 = bitcast<f32>((bitcast<i32>(t3) | splat<N>(i32(0x80000000u))));
        const auto t7 = greater(splat<N>(-112.0f), t6);
        const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t9 = t8 - splat<N>(1.2583079e+07f);
        const auto t10 = fma(t9, splat<N>(1.9046542e-09f), fma(t9, splat<N>(-0.6931472f), t7));
        const auto t11 = t10 * t10;
        const auto t12 = fma(splat<N>(0.008366557f), t10, splat<N>(0.0416672f));
        const auto t13 = fma(splat<N>(0.16666543f), t10, splat<N>(0.49999997f));
        const auto t14 = fma(fma(splat<N>(0.0013882524f), t11, t12), t11, t13);
        const auto t15 = fma(t11, t14, t10);
        const auto t16 = bitcast<f32>((bitcast<u32>(t8) << splat<N>(u32(23))));
        const auto t17 = select((splat<N>(0.0f) < t3), splat<N>(1.0995116e+12f), fma(t15, t16, t16));
        const auto t18 = t17 / fma(t15, t16, (t16 + splat<N>(1.0995116e+12f)));
        const auto t19 = select(t5, ((-((-(x3 / t1)) * t18)) * t1), splat<N>(0.0f));
        const auto t20 = select(either(t4, t5), (select(t4, x3, splat<N>(0.0f)) + t19), splat<N>(0.0f));
        store(y0_row.at, i, t20, block.stream);
      }
      advance(x0_row, x3_row, y0_row);
    }
  }
}
}
