// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_asin
// asin(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<1>(1.0f) * splat<1>(1.5707964f);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t2 = bitcast<i32>(x0);
        const auto t3 = bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu))));
        const auto t4 = splat<N>(0.5f) < t3;
        const auto t5 = select(t4, fma(t3, splat<N>(-0.5f), splat<N>(0.5f)), (t3 * t3));
        const auto t6 = sqrt(t5);
        const auto t7 = select(t4, t6, t3);
        const auto t8 = splat<N>(-2.0f) * t7;
        const auto t9 = t1 + t8;
        const auto t10 = fma(splat<N>(0.04221842f), t5, splat<N>(0.024147674f));
        const auto t11 = fma(fma(t10, t5, splat<N>(0.04547709f)), t5, splat<N>(0.074952416f));
        const auto t12 = select(both(t4, (splat<N>(0.0f) < t5)), (fma((-t6), t6, t5) / (t6 + t6)), splat<N>(0.0f));
        const auto t13 = fma((t7 * t5), fma(t11, t5, splat<N>(0.16666754f)), t12);
        const auto t14 = fma(splat<N>(1.0f), splat<N>(-4.371139e-08f), ((t8 - (t9 - t1)) + (splat<N>(-2.0f) * t13)));
        const auto t15 = bitcast<i32>(select(t4, (t9 + t14), (t7 + t13))) & splat<N>(i32(0x7fffffffu));
        const auto t16 = bitcast<f32>((t15 | (t2 & splat<N>(i32(0x80000000u)))));
        store(y0_row.at, i, t16, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_asin_backward
// asin_backward(float32, float32) -> float32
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
        const auto t0 = splat<N>(1.0f) / sqrt(fma((-x0), x0, splat<N>(1.0f)));
        store(y0_row.at, i, (x1 * t0), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
