// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log1p
// log1p(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t1 = both((splat<N>(-1.0f) < x0), (x0 < splat<N>(1.2676506e+30f)));
        const auto t2 = bitcast<i32>((x0 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t3 = t2 >> splat<N>(i32(23));
        const auto t4 = convert<f32>(t3);
        const auto t5 = bitcast<f32>((t0 - (t3 << splat<N>(i32(23)))));
        const auto t6 = fma(x0, t5, (t5 - splat<N>(1.0f)));
        const auto t7 = t6 / (t6 + splat<N>(2.0f));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.30360553f), t8, splat<N>(0.39957827f));
        const auto t10 = fma(t8, fma(t9, t8, splat<N>(0.6666695f)), (-t6));
        const auto t11 = t6 + fma(t7, t10, (t4 * splat<N>(-1.9046542e-09f)));
        const auto t12 = bitcast<i32>(fma(t4, splat<N>(0.6931472f), t11)) & splat<N>(i32(0x7fffffffu));
        const auto t13 = bitcast<i32>(x0);
        const auto t14 = bitcast<f32>((t12 | (t13 & splat<N>(i32(0x80000000u)))));
        const auto t15 = ~t1;
        auto t28 = t14;
        if (any(t15)) [[unlikely]] {
          const auto t16 = both((splat<N>(0.0f) < x0), (x0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t17 = (t13 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t18 = convert<f32>(t17);
          const auto t19 = bitcast<f32>((t13 - (t17 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t20 = t19 / (t19 + splat<N>(2.0f));
          const auto t21 = t20 * t20;
          const auto t22 = fma(splat<N>(0.30360553f), t21, splat<N>(0.39957827f));
          const auto t23 = fma(t21, fma(t22, t21, splat<N>(0.6666695f)), (-t19));
          const auto t24 = t19 + fma(t20, t23, (t18 * splat<N>(-1.9046542e-09f)));
          const auto t25 = select((x0 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), x0);
          const auto t26 = select((x0 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t25);
          const auto t27 = select(t16, fma(t18, splat<N>(0.6931472f), t24), t26);
          t28 = select(t15, t27, t28);
        }
        store(y0_row.at, i, t28, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log1p_backward
// log1p_backward(float32, float32) -> float32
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
        store(y0_row.at, i, (x1 / (x0 + splat<N>(1.0f))), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
