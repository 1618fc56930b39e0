// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_acos
// acos(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = bitcast<i32>(splat<1>(1.0f)) & splat<1>(i32(0x7fffffffu));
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
        const auto t5 = bitcast<f32>((t1 | (t2 & splat<N>(i32(0x80000000u)))));
        const auto t6 = select(t4, (splat<N>(1.0f) - t5), splat<N>(1.0f));
        const auto t7 = t6 * splat<N>(1.5707964f);
        const auto t8 = select(t4, (t5 + t5), (-t5));
        const auto t9 = select(t4, fma(t3, splat<N>(-0.5f), splat<N>(0.5f)), (t3 * t3));
        const auto t10 = sqrt(t9);
        const auto t11 = select(t4, t10, t3);
        const auto t12 = t8 * t11;
        const auto t13 = t7 + t12;
        const auto t14 = fma(splat<N>(0.04221842f), t9, splat<N>(0.024147674f));
        const auto t15 = fma(fma(t14, t9, splat<N>(0.04547709f)), t9, splat<N>(0.074952416f));
        const auto t16 = select(both(t4, (splat<N>(0.0f) < t9)), (fma((-t10), t10, t9) / (t10 + t10)), splat<N>(0.0f));
        const auto t17 = fma((t11 * t9), fma(t15, t9, splat<N>(0.16666754f)), t16);
        const auto t18 = fma(t6, splat<N>(-4.371139e-08f), ((t12 - (t13 - t7)) + (t8 * t17)));
        store(y0_row.at, i, (t13 + t18), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_acos_backward
// acos_backward(float32, float32) -> float32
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
        store(y0_row.at, i, ((-x1) * t0), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
