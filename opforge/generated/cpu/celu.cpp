// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_celu
// celu(float32, float64 number) -> float32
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
        const auto t2 = x0 / t1;
        const auto t3 = greater(splat<N>(-40.0f), t2);
        const auto t4 = fma(t3, splat<N>(1.442695f), splat<N>(1.2583039e+07f));
        const auto t5 = bitcast<f32>((bitcast<u32>(t4) << splat<N>(u32(23))));
        const auto t6 = t4 - splat<N>(1.2583039e+07f);
        const auto t7 = fma(t6, splat<N>(-0.6931472f), t3);
        const auto t8 = t6 * splat<N>(1.9046542e-09f);
        const auto t9 = t7 + t8;
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.008366557f), t9, splat<N>(0.0416672f));
        const auto t12 = fma(splat<N>(0.16666543f), t9, splat<N>(0.49999997f));
        const auto t13 = fma(fma(splat<N>(0.0013882524f), t10, t11), t10, t12);
        const auto t14 = fma(t5, fma(t10, t13, t8), fma(t5, t7, (t5 - splat<N>(1.0f))));
        const auto t15 = (bitcast<i32>(t14) & splat<N>(i32(0x7fffffffu))) | (bitcast<i32>(t2) & splat<N>(i32(0x80000000u)));
        const auto t16 = splat<N>(87.0f) < t2;
        auto t29 = bitcast<f32>(t15);
        if (any(t16)) [[unlikely]] {
          const auto t17 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t2));
          const auto t18 = fma(t17, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t19 = t18 - splat<N>(1.2583166e+07f);
          const auto t20 = fma(t19, splat<N>(1.9046542e-09f), fma(t19, splat<N>(-0.6931472f), t17));
          const auto t21 = t20 * t20;
          const auto t22 = fma(splat<N>(0.008366557f), t20, splat<N>(0.0416672f));
          const auto t23 = fma(splat<N>(0.16666543f), t20, splat<N>(0.49999997f));
          const auto t24 = fma(fma(splat<N>(0.0013882524f), t21, t22), t21, t23);
          const auto t25 = bitcast<u32>(t18);
          const auto t26 = t25 >> splat<N>(u32(1));
          const auto t27 = bitcast<f32>((t26 << splat<N>(u32(23))));
          const auto t28 = fma(fma(t21, t24, t20), t27, t27) * bitcast<f32>(((t25 - t26) << splat<N>(u32(23))));
          t29 = select(t16, t28, t29);
        }
        store(y0_row.at, i, select((x0 <= splat<N>(0.0f)), (t1 * t29), x0), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_celu_backward
// celu_backward(float32, float64 number, float32) -> float32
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
        const auto t2 = x0 <= splat<N>(0.0f);
        const auto t3 = ~t2;
        const auto t4 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x0 / t1)));
        const auto t5 = fma(t4, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t6 = t5 - splat<N>(1.2583166e+07f);
        const auto t7 = fma(t6, splat<N>(1.9046542e-09f), fma(t6, splat<N>(-0.6931472f), t4));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.008366557f), t7, splat<N>(0.0416672f));
        const auto t10 = fma(splat<N>(0.16666543f), t7, splat<N>(0.49999997f));
        const auto t11 = fma(fma(splat<N>(0.0013882524f), t8, t9), t8, t10);
        const auto t12 = bitcast<u32>(t5);
        const auto t13 = t12 >> splat<N>(u32(1));
        const auto t14 = bitcast<f32>((t13 << splat<N>(u32(23))));
        const auto t15 = fma(fma(t8, t11, t7), t14, t14) * bitcast<f32>(((t12 - t13) << splat<N>(u32(23))));
        const auto t16 = select(t2, (((x2 * t1) * t15) / t1), splat<N>(0.0f));
        const auto t17 = select(either(t3, t2), (select(t3, x2, splat<N>(0.0f)) + t16), splat<N>(0.0f));
        store(y0_row.at, i, t17, block.stream);
      }
      advance(x0_row, x2_row, y0_row);
    }
  }
}
}
