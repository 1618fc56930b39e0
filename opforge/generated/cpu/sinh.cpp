// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_sinh
// sinh(float32) -> float32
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
        const auto t3 = fma(splat<N>(0.008330211f), t2, splat<N>(0.16666718f));
        const auto t4 = fma((t1 * t2), fma(splat<N>(0.000203774f), (t2 * t2), t3), t1);
        const auto t5 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t1));
        const auto t6 = fma(t5, splat<N>(1.442695f), splat<N>(1.2583165e+07f));
        const auto t7 = t6 - splat<N>(1.2583165e+07f);
        const auto t8 = fma(t7, splat<N>(1.9046542e-09f), fma(t7, splat<N>(-0.6931472f), t5));
        const auto t9 = t8 * t8;
        const auto t10 = fma(splat<N>(0.008366557f), t8, splat<N>(0.0416672f));
        const auto t11 = fma(splat<N>(0.16666543f), t8, splat<N>(0.49999997f));
        const auto t12 = fma(fma(splat<N>(0.0013882524f), t9, t10), t9, t11);
        const auto t13 = bitcast<u32>(t6);
        const auto t14 = t13 >> splat<N>(u32(1));
        const auto t15 = bitcast<f32>((t14 << splat<N>(u32(23))));
        const auto t16 = fma(fma(t9, t12, t8), t15, t15) * bitcast<f32>(((t13 - t14) << splat<N>(u32(23))));
        const auto t17 = select((t1 < splat<N>(1.0f)), t4, (t16 - (splat<N>(0.25f) / t16)));
        const auto t18 = bitcast<i32>(t17) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t18), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_sinh_backward
// sinh_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583165e+07f));
        const auto t3 = t2 - splat<N>(1.2583165e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = bitcast<u32>(t2);
        const auto t10 = t9 >> splat<N>(u32(1));
        const auto t11 = bitcast<f32>((t10 << splat<N>(u32(23))));
        const auto t12 = fma(fma(t5, t8, t4), t11, t11) * bitcast<f32>(((t9 - t10) << splat<N>(u32(23))));
        store(y0_row.at, i, (x1 * (t12 + (splat<N>(0.25f) / t12))), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
