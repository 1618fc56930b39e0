// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i1e
// i1e(float32) -> float32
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
        const auto t2 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), (-t1)));
        const auto t3 = rint((t2 * splat<N>(1.442695f)));
        const auto t4 = fma(t3, splat<N>(-0.6931472f), t2);
        const auto t5 = fma(t3, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t6 = t4 + t5;
        const auto t7 = splat<N>(1.0f) + t6;
        const auto t8 = fma(splat<N>(0.00019857919f), t6, splat<N>(0.0013933837f));
        const auto t9 = fma(fma(t8, t6, splat<N>(0.008333361f)), t6, splat<N>(0.041666463f));
        const auto t10 = fma(fma(t9, t6, splat<N>(0.16666667f)), t6, splat<N>(0.5f));
        const auto t11 = fma((t5 - (t6 - t4)), t7, (t6 - (t7 - splat<N>(1.0f))));
        const auto t12 = x0 * x0;
        const auto t13 = fma(splat<N>(2.7504444e-18f), t12, splat<N>(3.5045517e-16f));
        const auto t14 = fma(fma(t13, t12, splat<N>(1.6178233e-13f)), t12, splat<N>(3.3182825e-11f));
        const auto t15 = fma(fma(t14, t12, splat<N>(5.6621063e-09f)), t12, splat<N>(6.780216e-07f));
        const auto t16 = fma(fma(t15, t12, splat<N>(5.4254575e-05f)), t12, splat<N>(0.0026041628f));
        const auto t17 = fma(fma(t16, t12, splat<N>(0.06250001f)), t12, splat<N>(0.5f));
        const auto t18 = floor((t3 * splat<N>(0.5f)));
        const auto t19 = bitcast<i32>((t18 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t20 = ((t7 + fma((t6 * t6), t10, t11)) * (t17 * t1)) * bitcast<f32>(t19);
        const auto t21 = bitcast<i32>(((t3 - t18) + splat<N>(8.388735e+06f)));
        const auto t22 = (splat<N>(16.0f) / t1) - splat<N>(1.0f);
        const auto t23 = fma(splat<N>(-4.314169e-07f), t22, splat<N>(-2.0091145e-06f));
        const auto t24 = fma(fma(t23, t22, splat<N>(-1.4990884e-05f)), t22, splat<N>(-0.00021916875f));
        const auto t25 = fma(fma(t24, t22, splat<N>(-0.009749585f)), t22, splat<N>(0.38939846f));
        const auto t26 = select((t1 < splat<N>(8.0f)), (t20 * bitcast<f32>((t21 << splat<N>(i32(23))))), (t25 / sqrt(t1)));
        const auto t27 = (bitcast<i32>(t26) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t27), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i1e_backward
// i1e_backward(float32, float32) -> float32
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
        const auto t15 = fma(splat<N>(5.716126e-17f), t14, splat<N>(5.8155097e-15f));
        const auto t16 = fma(fma(t15, t14, splat<N>(2.6342006e-12f)), t14, splat<N>(4.6235132e-10f));
        const auto t17 = fma(fma(t16, t14, splat<N>(6.8004994e-08f)), t14, splat<N>(6.7793135e-06f));
        const auto t18 = fma(fma(t17, t14, splat<N>(0.00043404382f)), t14, splat<N>(0.015624949f));
        const auto t19 = fma(fma(t18, t14, splat<N>(0.25000006f)), t14, splat<N>(1.0f));
        const auto t20 = floor((t4 * splat<N>(0.5f)));
        const auto t21 = bitcast<i32>((t20 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t22 = bitcast<f32>(t21);
        const auto t23 = bitcast<i32>(((t4 - t20) + splat<N>(8.388735e+06f)));
        const auto t24 = bitcast<f32>((t23 << splat<N>(i32(23))));
        const auto t25 = (splat<N>(16.0f) / t1) - splat<N>(1.0f);
        const auto t26 = fma(splat<N>(3.6999913e-07f), t25, splat<N>(1.6386248e-06f));
        const auto t27 = fma(fma(t26, t25, splat<N>(1.1102877e-05f)), t25, splat<N>(0.00013615654f));
        const auto t28 = fma(fma(t27, t25, splat<N>(0.003360558f)), t25, splat<N>(0.4021765f));
        const auto t29 = sqrt(t1);
        const auto t30 = select(t2, (((t13 * t19) * t22) * t24), (t28 / t29));
        const auto t31 = fma(splat<N>(-0.0017903646f), t14, splat<N>(0.010416667f));
        const auto t32 = fma(fma(t31, t14, splat<N>(-0.0625f)), t14, splat<N>(0.5f));
        const auto t33 = fma(splat<N>(2.7504444e-18f), t14, splat<N>(3.5045517e-16f));
        const auto t34 = fma(fma(t33, t14, splat<N>(1.6178233e-13f)), t14, splat<N>(3.3182825e-11f));
        const auto t35 = fma(fma(t34, t14, splat<N>(5.6621063e-09f)), t14, splat<N>(6.780216e-07f));
        const auto t36 = fma(fma(t35, t14, splat<N>(5.4254575e-05f)), t14, splat<N>(0.0026041628f));
        const auto t37 = fma(fma(t36, t14, splat<N>(0.06250001f)), t14, splat<N>(0.5f));
        const auto t38 = fma(splat<N>(-4.314169e-07f), t25, splat<N>(-2.0091145e-06f));
        const auto t39 = fma(fma(t38, t25, splat<N>(-1.4990884e-05f)), t25, splat<N>(-0.00021916875f));
        const auto t40 = fma(fma(t39, t25, splat<N>(-0.009749585f)), t25, splat<N>(0.38939846f));
        const auto t41 = select(t2, (((t13 * (t37 * t1)) * t22) * t24), (t40 / t29));
        const auto t42 = (bitcast<i32>(t41) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        const auto t43 = bitcast<f32>(t42);
        const auto t44 = select((t1 < splat<N>(0.01f)), t32, ((t43 / t30) / x0));
        const auto t45 = select((splat<N>(0.0f) < x0), splat<N>(1.0f), splat<N>(0.0f));
        const auto t46 = select((x0 < splat<N>(0.0f)), splat<N>(-1.0f), t45);
        const auto t47 = select((t1 == bitcast<f32>(splat<N>(i32(0x7f800000)))), splat<N>(0.0f), ((t30 * (splat<N>(1.0f) - t44)) - (t46 * t43)));
        store(y0_row.at, i, (x1 * t47), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
