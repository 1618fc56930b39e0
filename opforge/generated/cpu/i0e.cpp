// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i0e
// i0e(float32) -> float32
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
        const auto t1 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), (-t0)));
        const auto t2 = rint((t1 * splat<N>(1.442695f)));
        const auto t3 = fma(t2, splat<N>(-0.6931472f), t1);
        const auto t4 = fma(t2, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t5 = t3 + t4;
        const auto t6 = splat<N>(1.0f) + t5;
        const auto t7 = fma(splat<N>(0.00019857919f), t5, splat<N>(0.0013933837f));
        const auto t8 = fma(fma(t7, t5, splat<N>(0.008333361f)), t5, splat<N>(0.041666463f));
        const auto t9 = fma(fma(t8, t5, splat<N>(0.16666667f)), t5, splat<N>(0.5f));
        const auto t10 = fma((t4 - (t5 - t3)), t6, (t5 - (t6 - splat<N>(1.0f))));
        const auto t11 = x0 * x0;
        const auto t12 = fma(splat<N>(5.716126e-17f), t11, splat<N>(5.8155097e-15f));
        const auto t13 = fma(fma(t12, t11, splat<N>(2.6342006e-12f)), t11, splat<N>(4.6235132e-10f));
        const auto t14 = fma(fma(t13, t11, splat<N>(6.8004994e-08f)), t11, splat<N>(6.7793135e-06f));
        const auto t15 = fma(fma(t14, t11, splat<N>(0.00043404382f)), t11, splat<N>(0.015624949f));
        const auto t16 = fma(fma(t15, t11, splat<N>(0.25000006f)), t11, splat<N>(1.0f));
        const auto t17 = floor((t2 * splat<N>(0.5f)));
        const auto t18 = bitcast<i32>((t17 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t19 = ((t6 + fma((t5 * t5), t9, t10)) * t16) * bitcast<f32>(t18);
        const auto t20 = bitcast<i32>(((t2 - t17) + splat<N>(8.388735e+06f)));
        const auto t21 = (splat<N>(16.0f) / t0) - splat<N>(1.0f);
        const auto t22 = fma(splat<N>(3.6999913e-07f), t21, splat<N>(1.6386248e-06f));
        const auto t23 = fma(fma(t22, t21, splat<N>(1.1102877e-05f)), t21, splat<N>(0.00013615654f));
        const auto t24 = fma(fma(t23, t21, splat<N>(0.003360558f)), t21, splat<N>(0.4021765f));
        const auto t25 = select((t0 < splat<N>(8.0f)), (t19 * bitcast<f32>((t20 << splat<N>(i32(23))))), (t24 / sqrt(t0)));
        store(y0_row.at, i, t25, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i0e_backward
// i0e_backward(float32, float32) -> float32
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
        const auto t2 = t1 < splat<N>(8.0f);
        const auto t3 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), (-t1)));
        const auto t4 = rint((t3 * splat<N>(1.442695f)));
        const auto t5 = fma(t4, splat<N>(-0.6931472f), t3);
        const auto t6 = fma(t4, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t7 = t5 + t6;
        const auto t8 = splat<N>(1.0f) + t7;
        const auto t9 = fma(splat<N>(0.00019857919f), t7, splat<N>(0.0013933837f));
        const auto t10 = fma(fma(t9, t7, splat<N>(0.008333361f)), t7, splat<N>(0.041666463f));
        const auto t11 = fma(fma(t10, t7, splat<N>(0.16666667f)), t7, splat<N>(0.5f));
        const auto t12 = fma((t6 - (t7 - t5)), t8, (t7 - (t8 - splat<N>(1.0f))));
        const auto t13 = t8 + fma((t7 * t7), t11, t12);
        const auto t14 = x0 * x0;
        const auto t15 = fma(splat<N>(2.7504444e-18f), t14, splat<N>(3.5045517e-16f));
        const auto t16 = fma(fma(t15, t14, splat<N>(1.6178233e-13f)), t14, splat<N>(3.3182825e-11f));
        const auto t17 = fma(fma(t16, t14, splat<N>(5.6621063e-09f)), t14, splat<N>(6.780216e-07f));
        const auto t18 = fma(fma(t17, t14, splat<N>(5.4254575e-05f)), t14, splat<N>(0.0026041628f));
        const auto t19 = fma(fma(t18, t14, splat<N>(0.06250001f)), t14, splat<N>(0.5f));
        const auto t20 = floor((t4 * splat<N>(0.5f)));
        const auto t21 = bitcast<i32>((t20 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t22 = bitcast<f32>(t21);
        const auto t23 = bitcast<i32>(((t4 - t20) + splat<N>(8.388735e+06f)));
        const auto t24 = bitcast<f32>((t23 << splat<N>(i32(23))));
        const auto t25 = (splat<N>(16.0f) / t1) - splat<N>(1.0f);
        const auto t26 = fma(splat<N>(-4.314169e-07f), t25, splat<N>(-2.0091145e-06f));
        const auto t27 = fma(fma(t26, t25, splat<N>(-1.4990884e-05f)), t25, splat<N>(-0.00021916875f));
        const auto t28 = fma(fma(t27, t25, splat<N>(-0.009749585f)), t25, splat<N>(0.38939846f));
        const auto t29 = sqrt(t1);
        const auto t30 = select(t2, (((t13 * (t19 * t1)) * t22) * t24), (t28 / t29));
        const auto t31 = (bitcast<i32>(t30) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        const auto t32 = select((splat<N>(0.0f) < x0), splat<N>(1.0f), splat<N>(0.0f));
        const auto t33 = select((x0 < splat<N>(0.0f)), splat<N>(-1.0f), t32);
        const auto t34 = fma(splat<N>(5.716126e-17f), t14, splat<N>(5.8155097e-15f));
        const auto t35 = fma(fma(t34, t14, splat<N>(2.6342006e-12f)), t14, splat<N>(4.6235132e-10f));
        const auto t36 = fma(fma(t35, t14, splat<N>(6.8004994e-08f)), t14, splat<N>(6.7793135e-06f));
        const auto t37 = fma(fma(t36, t14, splat<N>(0.00043404382f)), t14, splat<N>(0.015624949f));
        const auto t38 = fma(fma(t37, t14, splat<N>(0.25000006f)), t14, splat<N>(1.0f));
        const auto t39 = fma(splat<N>(3.6999913e-07f), t25, splat<N>(1.6386248e-06f));
        const auto t40 = fma(fma(t39, t25, splat<N>(1.1102877e-05f)), t25, splat<N>(0.00013615654f));
        const auto t41 = fma(fma(t40, t25, splat<N>(0.003360558f)), t25, splat<N>(0.4021765f));
        const auto t42 = select(t2, (((t13 * t38) * t22) * t24), (t41 / t29));
        store(y0_row.at, i, (x1 * (bitcast<f32>(t31) - (t33 * t42))), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
