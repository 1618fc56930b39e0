// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_sinc
// sinc(float32) -> float32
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
        const auto t2 = x0 * x0;
        const auto t3 = fma(splat<N>(0.026147848f), t2, splat<N>(-0.19075182f));
        const auto t4 = fma(fma(t3, t2, splat<N>(0.8117424f)), t2, splat<N>(-1.644934f));
        const auto t5 = fma(floor((t1 * splat<N>(0.5f))), splat<N>(-2.0f), t1);
        const auto t6 = fma(t5, splat<N>(2.0f), splat<N>(1.2582912e+07f));
        const auto t7 = bitcast<i32>(t6);
        const auto t8 = fma((t6 - splat<N>(1.2582912e+07f)), splat<N>(-0.5f), t5);
        const auto t9 = t8 * splat<N>(3.1415927f);
        const auto t10 = fma(t8, splat<N>(-8.742278e-08f), fma(t8, splat<N>(3.1415927f), (-t9)));
        const auto t11 = fma(t9, t9, (t9 * (t10 + t10)));
        const auto t12 = fma(splat<N>(2.4424922e-05f), t11, splat<N>(-0.0013887251f));
        const auto t13 = fma(fma(t12, t11, splat<N>(0.041666646f)), t11, splat<N>(-0.5f));
        const auto t14 = fma(splat<N>(-0.0001950524f), t11, splat<N>(0.00833209f));
        const auto t15 = fma((t9 * t11), fma(t14, t11, splat<N>(-0.16666654f)), fma((t10 * t11), splat<N>(-0.125f), t10));
        const auto t16 = select(((t7 & splat<N>(i32(1))) != splat<N>(i32(0))), fma(t11, t13, splat<N>(1.0f)), (t9 + t15));
        const auto t17 = ((t7 << splat<N>(i32(30))) ^ t0) & splat<N>(i32(0x80000000u));
        const auto t18 = bitcast<f32>((bitcast<i32>(t16) ^ t17)) / splat<N>(3.1415927f);
        const auto t19 = select((trunc(x0) == x0), splat<N>(0.0f), (t18 / x0));
        const auto t20 = select((t1 < splat<N>(0.25f)), fma(t4, t2, splat<N>(1.0f)), t19);
        store(y0_row.at, i, t20, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_sinc_backward
// sinc_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = x0 * x0;
        const auto t3 = fma(splat<N>(0.0017811455f), t2, splat<N>(-0.023460811f));
        const auto t4 = fma(fma(t3, t2, splat<N>(0.20918278f)), t2, splat<N>(-1.144511f));
        const auto t5 = fma(fma(t4, t2, splat<N>(3.2469697f)), t2, splat<N>(-3.289868f));
        const auto t6 = fma(floor((t1 * splat<N>(0.5f))), splat<N>(-2.0f), t1);
        const auto t7 = fma(t6, splat<N>(2.0f), splat<N>(1.2582912e+07f));
        const auto t8 = bitcast<i32>(t7);
        const auto t9 = (t8 & splat<N>(i32(1))) != splat<N>(i32(0));
        const auto t10 = fma((t7 - splat<N>(1.2582912e+07f)), splat<N>(-0.5f), t6);
        const auto t11 = t10 * splat<N>(3.1415927f);
        const auto t12 = fma(t10, splat<N>(-8.742278e-08f), fma(t10, splat<N>(3.1415927f), (-t11)));
        const auto t13 = fma(t11, t11, (t11 * (t12 + t12)));
        const auto t14 = fma(splat<N>(-0.0001950524f), t13, splat<N>(0.00833209f));
        const auto t15 = fma((t11 * t13), fma(t14, t13, splat<N>(-0.16666654f)), fma((t12 * t13), splat<N>(-0.125f), t12));
        const auto t16 = t11 + t15;
        const auto t17 = fma(splat<N>(2.4424922e-05f), t13, splat<N>(-0.0013887251f));
        const auto t18 = fma(fma(t17, t13, splat<N>(0.041666646f)), t13, splat<N>(-0.5f));
        const auto t19 = fma(t13, t18, splat<N>(1.0f));
        const auto t20 = ((t8 + splat<N>(i32(1))) << splat<N>(i32(30))) & splat<N>(i32(0x80000000u));
        const auto t21 = bitcast<f32>((bitcast<i32>(select(t9, t16, t19)) ^ t20));
        const auto t22 = fma(splat<N>(0.026147848f), t2, splat<N>(-0.19075182f));
        const auto t23 = fma(fma(t22, t2, splat<N>(0.8117424f)), t2, splat<N>(-1.644934f));
        const auto t24 = ((t8 << splat<N>(i32(30))) ^ t0) & splat<N>(i32(0x80000000u));
        const auto t25 = bitcast<f32>((bitcast<i32>(select(t9, t19, t16)) ^ t24));
        const auto t26 = select((trunc(x0) == x0), splat<N>(0.0f), ((t25 / splat<N>(3.1415927f)) / x0));
        const auto t27 = select((t1 < splat<N>(0.25f)), fma(t23, t2, splat<N>(1.0f)), t26);
        const auto t28 = select((t1 < splat<N>(0.5f)), (x0 * t5), ((t21 - t27) / x0));
        store(y0_row.at, i, (x1 * t28), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
