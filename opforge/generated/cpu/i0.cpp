// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i0
// i0(float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = x0 * x0;
        const auto t2 = fma(splat<N>(5.716126e-17f), t1, splat<N>(5.8155097e-15f));
        const auto t3 = fma(fma(t2, t1, splat<N>(2.6342006e-12f)), t1, splat<N>(4.6235132e-10f));
        const auto t4 = fma(fma(t3, t1, splat<N>(6.8004994e-08f)), t1, splat<N>(6.7793135e-06f));
        const auto t5 = fma(fma(t4, t1, splat<N>(0.00043404382f)), t1, splat<N>(0.015624949f));
        const auto t6 = fma(fma(t5, t1, splat<N>(0.25000006f)), t1, splat<N>(1.0f));
        const auto t7 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t0));
        const auto t8 = rint((t7 * splat<N>(1.442695f)));
        const auto t9 = fma(t8, splat<N>(-0.6931472f), t7);
        const auto t10 = fma(t8, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t11 = t9 + t10;
        const auto t12 = splat<N>(1.0f) + t11;
        const auto t13 = fma(splat<N>(0.00019857919f), t11, splat<N>(0.0013933837f));
        const auto t14 = fma(fma(t13, t11, splat<N>(0.008333361f)), t11, splat<N>(0.041666463f));
        const auto t15 = fma(fma(t14, t11, splat<N>(0.16666667f)), t11, splat<N>(0.5f));
        const auto t16 = fma((t10 - (t11 - t9)), t12, (t11 - (t12 - splat<N>(1.0f))));
        const auto t17 = (splat<N>(16.0f) / t0) - splat<N>(1.0f);
        const auto t18 = fma(splat<N>(3.6999913e-07f), t17, splat<N>(1.6386248e-06f));
        const auto t19 = fma(fma(t18, t17, splat<N>(1.1102877e-05f)), t17, splat<N>(0.00013615654f));
        const auto t20 = fma(fma(t19, t17, splat<N>(0.003360558f)), t17, splat<N>(0.4021765f));
        const auto t21 = (t12 + fma((t11 * t11), t15, t16)) * (t20 / sqrt(t0));
        const auto t22 = floor((t8 * splat<N>(0.5f)));
        const auto t23 = bitcast<i32>((t22 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t24 = bitcast<i32>(((t8 - t22) + splat<N>(8.388735e+06f)));
        const auto t25 = (t21 * bitcast<f32>(t23)) * bitcast<f32>((t24 << splat<N>(i32(23))));
        const auto t26 = select((splat<N>(1000.0f) < t0), bitcast<f32>(splat<N>(i32(0x7f800000))), t25);
        store(y0_row.at, i, select((t0 < splat<N>(8.0f)), t6, t26), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i0_backward
// i0_backward(float32, float32) -> float32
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
        const auto t3 = fma(splat<N>(2.7504444e-18f), t2, splat<N>(3.5045517e-16f));
        const auto t4 = fma(fma(t3, t2, splat<N>(1.6178233e-13f)), t2, splat<N>(3.3182825e-11f));
        const auto t5 = fma(fma(t4, t2, splat<N>(5.6621063e-09f)), t2, splat<N>(6.780216e-07f));
        const auto t6 = fma(fma(t5, t2, splat<N>(5.4254575e-05f)), t2, splat<N>(0.0026041628f));
        const auto t7 = fma(fma(t6, t2, splat<N>(0.06250001f)), t2, splat<N>(0.5f));
        const auto t8 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t1));
        const auto t9 = rint((t8 * splat<N>(1.442695f)));
        const auto t10 = fma(t9, splat<N>(-0.6931472f), t8);
        const auto t11 = fma(t9, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t12 = t10 + t11;
        const auto t13 = splat<N>(1.0f) + t12;
        const auto t14 = fma(splat<N>(0.00019857919f), t12, splat<N>(0.0013933837f));
        const auto t15 = fma(fma(t14, t12, splat<N>(0.008333361f)), t12, splat<N>(0.041666463f));
        const auto t16 = fma(fma(t15, t12, splat<N>(0.16666667f)), t12, splat<N>(0.5f));
        const auto t17 = fma((t11 - (t12 - t10)), t13, (t12 - (t13 - splat<N>(1.0f))));
        const auto t18 = (splat<N>(16.0f) / t1) - splat<N>(1.0f);
        const auto t19 = fma(splat<N>(-4.314169e-07f), t18, splat<N>(-2.0091145e-06f));
        const auto t20 = fma(fma(t19, t18, splat<N>(-1.4990884e-05f)), t18, splat<N>(-0.00021916875f));
        const auto t21 = fma(fma(t20, t18, splat<N>(-0.009749585f)), t18, splat<N>(0.38939846f));
        const auto t22 = (t13 + fma((t12 * t12), t16, t17)) * (t21 / sqrt(t1));
        const auto t23 = floor((t9 * splat<N>(0.5f)));
        const auto t24 = bitcast<i32>((t23 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t25 = bitcast<i32>(((t9 - t23) + splat<N>(8.388735e+06f)));
        const auto t26 = (t22 * bitcast<f32>(t24)) * bitcast<f32>((t25 << splat<N>(i32(23))));
        const auto t27 = select((splat<N>(1000.0f) < t1), bitcast<f32>(splat<N>(i32(0x7f800000))), t26);
        const auto t28 = bitcast<i32>(select((t1 < splat<N>(8.0f)), (t7 * t1), t27));
        const auto t29 = (t28 & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, (x1 * bitcast<f32>(t29)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
