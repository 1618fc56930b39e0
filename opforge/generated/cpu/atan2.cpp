// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_atan2
// atan2(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = bitcast<i32>(splat<1>(1.0f)) & splat<1>(i32(0x7fffffffu));
  const auto t1 = splat<N>(t0[0]);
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
        const auto t2 = bitcast<i32>(x1);
        const auto t3 = bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu))));
        const auto t4 = bitcast<i32>(x0);
        const auto t5 = bitcast<f32>((t4 & splat<N>(i32(0x7fffffffu))));
        const auto t6 = t3 < t5;
        const auto t7 = bitcast<f32>((t1 | (t2 & splat<N>(i32(0x80000000u)))));
        const auto t8 = select(t6, splat<N>(1.0f), (splat<N>(1.0f) - t7));
        const auto t9 = t8 * splat<N>(1.5707964f);
        const auto t10 = either((t5 == splat<N>(0.0f)), (t5 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t11 = select((t3 == bitcast<f32>(splat<N>(i32(0x7f800000)))), splat<N>(1.0f), splat<N>(0.0f));
        const auto t12 = select(both((t5 == t3), t10), t11, (select(t6, t3, t5) / select(t6, t5, t3)));
        const auto t13 = t12 * select(t6, (-t7), t7);
        const auto t14 = t9 + t13;
        const auto t15 = t12 * t12;
        const auto t16 = fma(splat<N>(-0.0018271798f), t15, splat<N>(0.011064302f));
        const auto t17 = fma(fma(t16, t15, splat<N>(-0.03145547f)), t15, splat<N>(0.058234356f));
        const auto t18 = fma(fma(t17, t15, splat<N>(-0.08419451f)), t15, splat<N>(0.10957575f));
        const auto t19 = fma(fma(t18, t15, splat<N>(-0.14265245f)), t15, splat<N>(0.19998638f));
        const auto t20 = (t13 * t15) * fma(t19, t15, splat<N>(-0.33333302f));
        const auto t21 = fma(t8, splat<N>(-4.371139e-08f), ((t13 - (t14 - t9)) + t20));
        const auto t22 = bitcast<i32>((t14 + t21)) & splat<N>(i32(0x7fffffffu));
        const auto t23 = bitcast<f32>((t22 | (t4 & splat<N>(i32(0x80000000u)))));
        store(y0_row.at, i, t23, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_atan2_backward
// atan2_backward(float32, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x2_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t2 = greater(t0, t1);
        const auto t3 = select((t2 < splat<N>(9.094947e-13f)), splat<N>(1.2676506e+30f), splat<N>(1.0f));
        const auto t4 = select((splat<N>(1.0995116e+12f) < t2), splat<N>(8.271806e-25f), t3);
        const auto t5 = x0 * t4;
        const auto t6 = x1 * t4;
        const auto t7 = fma(t5, t5, (t6 * t6));
        const auto t8 = t7 == splat<N>(0.0f);
        const auto t9 = select(t8, splat<N>(0.0f), (x2 * ((t6 / t7) * t4)));
        const auto t10 = select(t8, splat<N>(0.0f), (x2 * (((-t5) / t7) * t4)));
        store(y0_row.at, i, t9, block.stream);
        store(y1_row.at, i, t10, block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
