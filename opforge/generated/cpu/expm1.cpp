// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_expm1
// expm1(float32) -> float32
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
        const auto t0 = greater(splat<N>(-40.0f), x0);
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583039e+07f));
        const auto t2 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
        const auto t3 = t1 - splat<N>(1.2583039e+07f);
        const auto t4 = fma(t3, splat<N>(-0.6931472f), t0);
        const auto t5 = t3 * splat<N>(1.9046542e-09f);
        const auto t6 = t4 + t5;
        const auto t7 = t6 * t6;
        const auto t8 = fma(splat<N>(0.008366557f), t6, splat<N>(0.0416672f));
        const auto t9 = fma(splat<N>(0.16666543f), t6, splat<N>(0.49999997f));
        const auto t10 = fma(fma(splat<N>(0.0013882524f), t7, t8), t7, t9);
        const auto t11 = fma(t2, fma(t7, t10, t5), fma(t2, t4, (t2 - splat<N>(1.0f))));
        const auto t12 = (bitcast<i32>(t11) & splat<N>(i32(0x7fffffffu))) | (bitcast<i32>(x0) & splat<N>(i32(0x80000000u)));
        const auto t13 = splat<N>(87.0f) < x0;
        auto t26 = bitcast<f32>(t12);
        if (any(t13)) [[unlikely]] {
          const auto t14 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), x0));
          const auto t15 = fma(t14, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t16 = t15 - splat<N>(1.2583166e+07f);
          const auto t17 = fma(t16, splat<N>(1.9046542e-09f), fma(t16, splat<N>(-0.6931472f), t14));
          const auto t18 = t17 * t17;
          const auto t19 = fma(splat<N>(0.008366557f), t17, splat<N>(0.0416672f));
          const auto t20 = fma(splat<N>(0.16666543f), t17, splat<N>(0.49999997f));
          const auto t21 = fma(fma(splat<N>(0.0013882524f), t18, t19), t18, t20);
          const auto t22 = bitcast<u32>(t15);
          const auto t23 = t22 >> splat<N>(u32(1));
          const auto t24 = bitcast<f32>((t23 << splat<N>(u32(23))));
          const auto t25 = fma(fma(t18, t21, t17), t24, t24) * bitcast<f32>(((t22 - t23) << splat<N>(u32(23))));
          t26 = select(t13, t25, t26);
        }
        store(y0_row.at, i, t26, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_expm1_backward
// expm1_backward(float32, float32) -> float32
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
        const auto t0 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), x0));
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2 = t1 - splat<N>(1.2583166e+07f);
        const auto t3 = fma(t2, splat<N>(1.9046542e-09f), fma(t2, splat<N>(-0.6931472f), t0));
        const auto t4 = t3 * t3;
        const auto t5 = fma(splat<N>(0.008366557f), t3, splat<N>(0.0416672f));
        const auto t6 = fma(splat<N>(0.16666543f), t3, splat<N>(0.49999997f));
        const auto t7 = fma(fma(splat<N>(0.0013882524f), t4, t5), t4, t6);
        const auto t8 = bitcast<u32>(t1);
        const auto t9 = t8 >> splat<N>(u32(1));
        const auto t10 = bitcast<f32>((t9 << splat<N>(u32(23))));
        const auto t11 = fma(fma(t4, t7, t3), t10, t10) * bitcast<f32>(((t8 - t9) << splat<N>(u32(23))));
        store(y0_row.at, i, (x1 * t11), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
