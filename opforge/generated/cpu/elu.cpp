// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_elu
// elu(float32, float64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t1 = greater(splat<N>(-40.0f), x0);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583039e+07f));
        const auto t3 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t4 = t2 - splat<N>(1.2583039e+07f);
        const auto t5 = fma(t4, splat<N>(-0.6931472f), t1);
        const auto t6 = t4 * splat<N>(1.9046542e-09f);
        const auto t7 = t5 + t6;
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.008366557f), t7, splat<N>(0.0416672f));
        const auto t10 = fma(splat<N>(0.16666543f), t7, splat<N>(0.49999997f));
        const auto t11 = fma(fma(splat<N>(0.0013882524f), t8, t9), t8, t10);
        const auto t12 = fma(t3, fma(t8, t11, t6), fma(t3, t5, (t3 - splat<N>(1.0f))));
        const auto t13 = (bitcast<i32>(t12) & splat<N>(i32(0x7fffffffu))) | (bitcast<i32>(x0) & splat<N>(i32(0x80000000u)));
        const auto t14 = splat<N>(87.0f) < x0;
        auto t27 = bitcast<f32>(t13);
        if (any(t14)) [[unlikely]] {
          const auto t15 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), x0));
          const auto t16 = fma(t15, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t17 = t16 - splat<N>(1.2583166e+07f);
          const auto t18 = fma(t17, splat<N>(1.9046542e-09f), fma(t17, splat<N>(-0.6931472f), t15));
          const auto t19 = t18 * t18;
          const auto t20 = fma(splat<N>(0.008366557f), t18, splat<N>(0.0416672f));
          const auto t21 = fma(splat<N>(0.16666543f), t18, splat<N>(0.49999997f));
          const auto t22 = fma(fma(splat<N>(0.0013882524f), t19, t20), t19, t21);
          const auto t23 = bitcast<u32>(t16);
          const auto t24 = t23 >> splat<N>(u32(1));
          const auto t25 = bitcast<f32>((t24 << splat<N>(u32(23))));
          const auto t26 = fma(fma(t19, t22, t18), t25, t25) * bitcast<f32>(((t23 - t24) << splat<N>(u32(23))));
          t27 = select(t14, t26, t27);
        }
        store(y0_row.at, i, select((x0 <= splat<N>(0.0f)), (t0 * t27), x0), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_elu_backward
// elu_backward(float32, float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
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
        const auto t1 = x0 <= splat<N>(0.0f);
        const auto t2 = ~t1;
        const auto t3 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), x0));
        const auto t4 = fma(t3, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t5 = t4 - splat<N>(1.2583166e+07f);
        const auto t6 = fma(t5, splat<N>(1.9046542e-09f), fma(t5, splat<N>(-0.6931472f), t3));
        const auto t7 = t6 * t6;
        const auto t8 = fma(splat<N>(0.008366557f), t6, splat<N>(0.0416672f));
        const auto t9 = fma(splat<N>(0.16666543f), t6, splat<N>(0.49999997f));
        const auto t10 = fma(fma(splat<N>(0.0013882524f), t7, t8), t7, t9);
        const auto t11 = bitcast<u32>(t4);
        const auto t12 = t11 >> splat<N>(u32(1));
        const auto t13 = bitcast<f32>((t12 << splat<N>(u32(23))));
        const auto t14 = fma(fma(t7, t10, t6), t13, t13) * bitcast<f32>(((t11 - t12) << splat<N>(u32(23))));
        const auto t15 = select(t2, x2, splat<N>(0.0f)) + select(t1, ((x2 * t0) * t14), splat<N>(0.0f));
        store(y0_row.at, i, select(either(t2, t1), t15, splat<N>(0.0f)), block.stream);
      }
      advance(x0_row, x2_row, y0_row);
    }
  }
}
}
