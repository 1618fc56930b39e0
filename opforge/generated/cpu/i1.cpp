// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i1
// i1(float32) -> float32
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
        store(y0_row.at, i, bitcast<f32>(t29), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_i1_backward
// i1_backward(float32, float32) -> float32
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
        const auto t3 = x0 * x0;
        const auto t4 = fma(splat<N>(5.716126e-17f), t3, splat<N>(5.8155097e-15f));
        const auto t5 = fma(fma(t4, t3, splat<N>(2.6342006e-12f)), t3, splat<N>(4.6235132e-10f));
        const auto t6 = fma(fma(t5, t3, splat<N>(6.8004994e-08f)), t3, splat<N>(6.7793135e-06f));
        const auto t7 = fma(fma(t6, t3, splat<N>(0.00043404382f)), t3, splat<N>(0.015624949f));
        const auto t8 = fma(fma(t7, t3, splat<N>(0.25000006f)), t3, splat<N>(1.0f));
        const auto t9 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t1));
        const auto t10 = rint((t9 * splat<N>(1.442695f)));
        const auto t11 = fma(t10, splat<N>(-0.6931472f), t9);
        const auto t12 = fma(t10, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t13 = t11 + t12;
        const auto t14 = splat<N>(1.0f) + t13;
        const auto t15 = fma(splat<N>(0.00019857919f), t13, splat<N>(0.0013933837f));
        const auto t16 = fma(fma(t15, t13, splat<N>(0.008333361f)), t13, splat<N>(0.041666463f));
        const auto t17 = fma(fma(t16, t13, splat<N>(0.16666667f)), t13, splat<N>(0.5f));
        const auto t18 = fma((t12 - (t13 - t11)), t14, (t13 - (t14 - splat<N>(1.0f))));
        const auto t19 = (splat<N>(16.0f) / t1) - splat<N>(1.0f);
        const auto t20 = fma(splat<N>(3.6999913e-07f), t19, splat<N>(1.6386248e-06f));
        const auto t21 = fma(fma(t20, t19, splat<N>(1.1102877e-05f)), t19, splat<N>(0.00013615654f));
        const auto t22 = fma(fma(t21, t19, splat<N>(0.003360558f)), t19, splat<N>(0.4021765f));
        const auto t23 = sqrt(t1);
        const auto t24 = t22 / t23;
        const auto t25 = floor((t10 * splat<N>(0.5f)));
        const auto t26 = bitcast<i32>((t25 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t27 = ((t14 + fma((t13 * t13), t17, t18)) * t24) * bitcast<f32>(t26);
        const auto t28 = bitcast<i32>(((t10 - t25) + splat<N>(8.388735e+06f)));
        const auto t29 = select((splat<N>(1000.0f) < t1), bitcast<f32>(splat<N>(i32(0x7f800000))), (t27 * bitcast<f32>((t28 << splat<N>(i32(23))))));
        const auto t30 = fma(splat<N>(-0.0017903646f), t3, splat<N>(0.010416667f));
        const auto t31 = fma(fma(t30, t3, splat<N>(-0.0625f)), t3, splat<N>(0.5f));
        const auto t32 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), (-t1)));
        const auto t33 = rint((t32 * splat<N>(1.442695f)));
        const auto t34 = fma(t33, splat<N>(-0.6931472f), t32);
        const auto t35 = fma(t33, splat<N>(1.9046542e-09f), splat<N>(0.0f));
        const auto t36 = t34 + t35;
        const auto t37 = splat<N>(1.0f) + t36;
        const auto t38 = fma(splat<N>(0.00019857919f), t36, splat<N>(0.0013933837f));
        const auto t39 = fma(fma(t38, t36, splat<N>(0.008333361f)), t36, splat<N>(0.041666463f));
        const auto t40 = fma(fma(t39, t36, splat<N>(0.16666667f)), t36, splat<N>(0.5f));
        const auto t41 = fma((t35 - (t36 - t34)), t37, (t36 - (t37 - splat<N>(1.0f))));
        const auto t42 = t37 + fma((t36 * t36), t40, t41);
        const auto t43 = fma(splat<N>(2.7504444e-18f), t3, splat<N>(3.5045517e-16f));
        const auto t44 = fma(fma(t43, t3, splat<N>(1.6178233e-13f)), t3, splat<N>(3.3182825e-11f));
        const auto t45 = fma(fma(t44, t3, splat<N>(5.6621063e-09f)), t3, splat<N>(6.780216e-07f));
        const auto t46 = fma(fma(t45, t3, splat<N>(5.4254575e-05f)), t3, splat<N>(0.0026041628f));
        const auto t47 = fma(fma(t46, t3, splat<N>(0.06250001f)), t3, splat<N>(0.5f));
        const auto t48 = floor((t33 * splat<N>(0.5f)));
        const auto t49 = bitcast<i32>((t48 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t50 = bitcast<f32>(t49);
        const auto t51 = bitcast<i32>(((t33 - t48) + splat<N>(8.388735e+06f)));
        const auto t52 = bitcast<f32>((t51 << splat<N>(i32(23))));
        const auto t53 = fma(splat<N>(-4.314169e-07f), t19, splat<N>(-2.0091145e-06f));
        const auto t54 = fma(fma(t53, t19, splat<N>(-1.4990884e-05f)), t19, splat<N>(-0.00021916875f));
        const auto t55 = fma(fma(t54, t19, splat<N>(-0.009749585f)), t19, splat<N>(0.38939846f));
        const auto t56 = select(t2, (((t42 * (t47 * t1)) * t50) * t52), (t55 / t23));
        const auto t57 = (bitcast<i32>(t56) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        const auto t58 = bitcast<f32>(t57) / select(t2, (((t42 * t8) * t50) * t52), t24);
        const auto t59 = splat<N>(1.0f) - select((t1 < splat<N>(0.01f)), t31, (t58 / x0));
        const auto t60 = select((t1 == bitcast<f32>(splat<N>(i32(0x7f800000)))), bitcast<f32>(splat<N>(i32(0x7f800000))), (select(t2, t8, t29) * t59));
        store(y0_row.at, i, (x1 * t60), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
