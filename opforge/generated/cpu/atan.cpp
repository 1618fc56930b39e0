// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_atan
// atan(float32) -> float32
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
        const auto t2 = splat<N>(1.0f) < t1;
        const auto t3 = select(t2, splat<N>(1.0f), splat<N>(0.0f));
        const auto t4 = t3 * splat<N>(1.5707964f);
        const auto t5 = select(t2, (splat<N>(1.0f) / t1), t1);
        const auto t6 = t5 * select(t2, splat<N>(-1.0f), splat<N>(1.0f));
        const auto t7 = t4 + t6;
        const auto t8 = t5 * t5;
        const auto t9 = fma(splat<N>(-0.0018271798f), t8, splat<N>(0.011064302f));
        const auto t10 = fma(fma(t9, t8, splat<N>(-0.03145547f)), t8, splat<N>(0.058234356f));
        const auto t11 = fma(fma(t10, t8, splat<N>(-0.08419451f)), t8, splat<N>(0.10957575f));
        const auto t12 = fma(fma(t11, t8, splat<N>(-0.14265245f)), t8, splat<N>(0.19998638f));
        const auto t13 = (t6 * t8) * fma(t12, t8, splat<N>(-0.33333302f));
        const auto t14 = fma(t3, splat<N>(-4.371139e-08f), ((t6 - (t7 - t4)) + t13));
        const auto t15 = bitcast<i32>((t7 + t14)) & splat<N>(i32(0x7fffffffu));
        const auto t16 = bitcast<f32>((t15 | (t0 & splat<N>(i32(0x80000000u)))));
        store(y0_row.at, i, t16, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_atan_backward
// atan_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = splat<N>(1.0995116e+12f) < t0;
        const auto t2 = (x1 / select(t1, x0, splat<N>(1.0f))) / select(t1, x0, fma(x0, x0, splat<N>(1.0f)));
        store(y0_row.at, i, t2, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
