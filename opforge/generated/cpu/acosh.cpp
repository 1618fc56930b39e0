// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_acosh
// acosh(float32) -> float32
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
        const auto t1 = splat<N>(3.3554432e+07f) < x0;
        const auto t2 = x0 - splat<N>(1.0f);
        const auto t3 = select(t1, x0, (t2 + sqrt(fma(t2, t2, (t2 + t2)))));
        const auto t4 = both((splat<N>(-1.0f) < t3), (t3 < splat<N>(1.2676506e+30f)));
        const auto t5 = bitcast<i32>((t3 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t6 = t5 >> splat<N>(i32(23));
        const auto t7 = convert<f32>(t6);
        const auto t8 = bitcast<f32>((t0 - (t6 << splat<N>(i32(23)))));
        const auto t9 = fma(t3, t8, (t8 - splat<N>(1.0f)));
        const auto t10 = t9 / (t9 + splat<N>(2.0f));
        const auto t11 = t10 * t10;
        const auto t12 = fma(splat<N>(0.30360553f), t11, splat<N>(0.39957827f));
        const auto t13 = fma(t11, fma(t12, t11, splat<N>(0.6666695f)), (-t9));
        const auto t14 = t9 + fma(t10, t13, (t7 * splat<N>(-1.9046542e-09f)));
        const auto t15 = bitcast<i32>(fma(t7, splat<N>(0.6931472f), t14)) & splat<N>(i32(0x7fffffffu));
        const auto t16 = bitcast<i32>(t3);
        const auto t17 = bitcast<f32>((t15 | (t16 & splat<N>(i32(0x80000000u)))));
        const auto t18 = ~t4;
        auto t31 = t17;
        if (any(t18)) [[unlikely]] {
          const auto t19 = both((splat<N>(0.0f) < t3), (t3 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t20 = (t16 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t21 = convert<f32>(t20);
          const auto t22 = bitcast<f32>((t16 - (t20 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t23 = t22 / (t22 + splat<N>(2.0f));
          const auto t24 = t23 * t23;
          const auto t25 = fma(splat<N>(0.30360553f), t24, splat<N>(0.39957827f));
          const auto t26 = fma(t24, fma(t25, t24, splat<N>(0.6666695f)), (-t22));
          const auto t27 = t22 + fma(t23, t26, (t21 * splat<N>(-1.9046542e-09f)));
          const auto t28 = select((t3 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t3);
          const auto t29 = select((t3 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t28);
          const auto t30 = select(t19, fma(t21, splat<N>(0.6931472f), t27), t29);
          t31 = select(t18, t30, t31);
        }
        const auto t32 = select((x0 < splat<N>(1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), select(t1, (t31 + splat<N>(0.6931472f)), t31));
        store(y0_row.at, i, t32, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_acosh_backward
// acosh_backward(float32, float32) -> float32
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
        const auto t0 = (splat<N>(1.0f) / sqrt((x0 + splat<N>(-1.0f)))) * (splat<N>(1.0f) / sqrt((x0 + splat<N>(1.0f))));
        store(y0_row.at, i, (x1 * t0), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
