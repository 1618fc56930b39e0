// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_hypot
// hypot(float32, float32) -> float32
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
        const auto t1 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t2 = either((t0 == bitcast<f32>(splat<N>(i32(0x7f800000)))), (t1 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t3 = greater(t0, t1);
        const auto t4 = splat<N>(1.0995116e+12f) < t3;
        const auto t5 = t3 < splat<N>(9.094947e-13f);
        const auto t6 = select(t5, splat<N>(1.2676506e+30f), splat<N>(1.0f));
        const auto t7 = select(t4, splat<N>(8.271806e-25f), t6);
        const auto t8 = t3 * t7;
        const auto t9 = lesser(t1, t0) * t7;
        const auto t10 = sqrt(fma(t8, t8, (t9 * t9)));
        const auto t11 = t10 * t10;
        const auto t12 = t8 * t8;
        const auto t13 = fma((-t9), t9, (t11 - t12)) + (fma(t10, t10, (-t11)) - fma(t8, t8, (-t12)));
        const auto t14 = select((splat<N>(0.0f) < t10), (t10 - (t13 / (t10 + t10))), t10);
        const auto t15 = select(t5, splat<N>(7.888609e-31f), splat<N>(1.0f));
        const auto t16 = t14 * select(t4, splat<N>(1.2089258e+24f), t15);
        const auto t17 = select(t2, bitcast<f32>(splat<N>(i32(0x7f800000))), t16);
        store(y0_row.at, i, t17, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_hypot_backward
// hypot_backward(float32, float32, float32) -> float32, float32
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
        const auto t3 = select((t2 < splat<N>(1.1754944e-38f)), splat<N>(8.388608e+06f), splat<N>(1.0f));
        const auto t4 = select((splat<N>(1.7014117e+38f) < t2), splat<N>(0.5f), t3);
        const auto t5 = x0 * t4;
        const auto t6 = bitcast<f32>((bitcast<i32>(t5) & splat<N>(i32(0x7fffffffu))));
        const auto t7 = x1 * t4;
        const auto t8 = bitcast<f32>((bitcast<i32>(t7) & splat<N>(i32(0x7fffffffu))));
        const auto t9 = either((t6 == bitcast<f32>(splat<N>(i32(0x7f800000)))), (t8 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t10 = greater(t6, t8);
        const auto t11 = splat<N>(1.0995116e+12f) < t10;
        const auto t12 = t10 < splat<N>(9.094947e-13f);
        const auto t13 = select(t12, splat<N>(1.2676506e+30f), splat<N>(1.0f));
        const auto t14 = select(t11, splat<N>(8.271806e-25f), t13);
        const auto t15 = t10 * t14;
        const auto t16 = lesser(t8, t6) * t14;
        const auto t17 = sqrt(fma(t15, t15, (t16 * t16)));
        const auto t18 = t17 * t17;
        const auto t19 = t15 * t15;
        const auto t20 = fma((-t16), t16, (t18 - t19)) + (fma(t17, t17, (-t18)) - fma(t15, t15, (-t19)));
        const auto t21 = select((splat<N>(0.0f) < t17), (t17 - (t20 / (t17 + t17))), t17);
        const auto t22 = select(t12, splat<N>(7.888609e-31f), splat<N>(1.0f));
        const auto t23 = t21 * select(t11, splat<N>(1.2089258e+24f), t22);
        const auto t24 = select(t9, bitcast<f32>(splat<N>(i32(0x7f800000))), t23);
        store(y0_row.at, i, (x2 * (t5 / t24)), block.stream);
        store(y1_row.at, i, (x2 * (t7 / t24)), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
