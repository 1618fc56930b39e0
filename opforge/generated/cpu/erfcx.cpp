// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfcx
// erfcx(float32) -> float32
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
        const auto t0 = x0 * x0;
        const auto t1 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t0));
        const auto t2 = rint((t1 * splat<N>(1.442695f)));
        const auto t3 = fma(t2, splat<N>(-0.6931472f), t1);
        const auto t4 = bitcast<f32>((bitcast<i32>(t0) & splat<N>(i32(0x7fffffffu))));
        const auto t5 = select((t4 < splat<N>(170.18f)), fma(x0, x0, (-t0)), splat<N>(0.0f));
        const auto t6 = fma(t2, splat<N>(1.9046542e-09f), t5);
        const auto t7 = t3 + t6;
        const auto t8 = splat<N>(1.0f) + t7;
        const auto t9 = fma(splat<N>(0.00019857919f), t7, splat<N>(0.0013933837f));
        const auto t10 = fma(fma(t9, t7, splat<N>(0.008333361f)), t7, splat<N>(0.041666463f));
        const auto t11 = fma(fma(t10, t7, splat<N>(0.16666667f)), t7, splat<N>(0.5f));
        const auto t12 = fma((t6 - (t7 - t3)), t8, (t7 - (t8 - splat<N>(1.0f))));
        const auto t13 = floor((t2 * splat<N>(0.5f)));
        const auto t14 = bitcast<i32>((t13 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t15 = (t8 + fma((t7 * t7), t11, t12)) * bitcast<f32>(t14);
        const auto t16 = bitcast<i32>(((t2 - t13) + splat<N>(8.388735e+06f)));
        const auto t17 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t18 = lesser(splat<N>(1.8446744e+19f), t17);
        const auto t19 = fma((t18 / (t18 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t20 = fma(splat<N>(5.629158e-05f), t19, splat<N>(-0.00012396365f));
        const auto t21 = fma(fma(t20, t19, splat<N>(-0.00035219605f)), t19, splat<N>(0.0025404522f));
        const auto t22 = fma(fma(t21, t19, splat<N>(-0.0081177745f)), t19, splat<N>(0.01857089f));
        const auto t23 = fma(fma(t22, t19, splat<N>(-0.03315824f)), t19, splat<N>(0.046869826f));
        const auto t24 = fma(fma(t23, t19, splat<N>(-0.050520755f)), t19, splat<N>(0.034048136f));
        const auto t25 = fma(fma(t24, t19, splat<N>(0.007689907f)), t19, splat<N>(-0.06981055f));
        const auto t26 = fma(t25, t19, splat<N>(0.11649756f));
        const auto t27 = t17 + splat<N>(0.5f);
        const auto t28 = splat<N>(1.0f) / t27;
        const auto t29 = (t26 + splat<N>(0.5f)) * t28;
        const auto t30 = -t29;
        const auto t31 = t27 - t17;
        const auto t32 = fma(t30, ((t17 - (t27 - t31)) + (splat<N>(0.5f) - t31)), (fma(t30, t27, splat<N>(0.5f)) + t26));
        const auto t33 = select((splat<N>(1.8446744e+19f) < t17), (splat<N>(0.5641896f) / t17), fma(t32, t28, t29));
        const auto t34 = fma((t15 * bitcast<f32>((t16 << splat<N>(i32(23))))), splat<N>(2.0f), (-t33));
        store(y0_row.at, i, select((x0 < splat<N>(0.0f)), t34, t33), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erfcx_backward
// erfcx_backward(float32, float32) -> float32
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
        const auto t0 = x0 < splat<N>(0.0f);
        const auto t1 = x0 * x0;
        const auto t2 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t1));
        const auto t3 = rint((t2 * splat<N>(1.442695f)));
        const auto t4 = fma(t3, splat<N>(-0.6931472f), t2);
        const auto t5 = bitcast<f32>((bitcast<i32>(t1) & splat<N>(i32(0x7fffffffu))));
        const auto t6 = select((t5 < splat<N>(170.18f)), fma(x0, x0, (-t1)), splat<N>(0.0f));
        const auto t7 = fma(t3, splat<N>(1.9046542e-09f), t6);
        const auto t8 = t4 + t7;
        const auto t9 = splat<N>(1.0f) + t8;
        const auto t10 = fma(splat<N>(0.00019857919f), t8, splat<N>(0.0013933837f));
        const auto t11 = fma(fma(t10, t8, splat<N>(0.008333361f)), t8, splat<N>(0.041666463f));
        const auto t12 = fma(fma(t11, t8, splat<N>(0.16666667f)), t8, splat<N>(0.5f));
        const auto t13 = fma((t7 - (t8 - t4)), t9, (t8 - (t9 - splat<N>(1.0f))));
        const auto t14 = floor((t3 * splat<N>(0.5f)));
        const auto t15 = bitcast<i32>((t14 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t16 = (t9 + fma((t8 * t8), t12, t13)) * bitcast<f32>(t15);
        const auto t17 = bitcast<i32>(((t3 - t14) + splat<N>(8.388735e+06f)));
        const auto t18 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t19 = lesser(splat<N>(1.8446744e+19f), t18);
        const auto t20 = fma((t19 / (t19 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t21 = fma(splat<N>(5.629158e-05f), t20, splat<N>(-0.00012396365f));
        const auto t22 = fma(fma(t21, t20, splat<N>(-0.00035219605f)), t20, splat<N>(0.0025404522f));
        const auto t23 = fma(fma(t22, t20, splat<N>(-0.0081177745f)), t20, splat<N>(0.01857089f));
        const auto t24 = fma(fma(t23, t20, splat<N>(-0.03315824f)), t20, splat<N>(0.046869826f));
        const auto t25 = fma(fma(t24, t20, splat<N>(-0.050520755f)), t20, splat<N>(0.034048136f));
        const auto t26 = fma(fma(t25, t20, splat<N>(0.007689907f)), t20, splat<N>(-0.06981055f));
        const auto t27 = fma(t26, t20, splat<N>(0.11649756f));
        const auto t28 = t18 + splat<N>(0.5f);
        const auto t29 = splat<N>(1.0f) / t28;
        const auto t30 = (t27 + splat<N>(0.5f)) * t29;
        const auto t31 = -t30;
        const auto t32 = t28 - t18;
        const auto t33 = fma(t31, ((t18 - (t28 - t32)) + (splat<N>(0.5f) - t32)), (fma(t31, t28, splat<N>(0.5f)) + t27));
        const auto t34 = select((splat<N>(1.8446744e+19f) < t18), (splat<N>(0.5641896f) / t18), fma(t33, t29, t30));
        const auto t35 = fma((t16 * bitcast<f32>((t17 << splat<N>(i32(23))))), splat<N>(2.0f), (-t34));
        const auto t36 = select(t0, t35, t34);
        const auto t37 = splat<N>(1.0f) - (splat<N>(8.0f) / (x0 + splat<N>(4.0f)));
        const auto t38 = fma(splat<N>(3.818035e-05f), t37, splat<N>(0.00014915316f));
        const auto t39 = fma(fma(t38, t37, splat<N>(-0.0005032232f)), t37, splat<N>(-0.00037529523f));
        const auto t40 = fma(fma(t39, t37, splat<N>(0.0022342924f)), t37, splat<N>(-0.0016228452f));
        const auto t41 = fma(fma(t40, t37, splat<N>(-0.003208394f)), t37, splat<N>(0.009124847f));
        const auto t42 = fma(fma(t41, t37, splat<N>(-0.008715756f)), t37, splat<N>(-0.0065070833f));
        const auto t43 = fma(fma(t42, t37, splat<N>(0.036619503f)), t37, splat<N>(-0.06406943f));
        const auto t44 = fma(fma(t43, t37, splat<N>(0.058149505f)), t37, splat<N>(0.004453211f));
        const auto t45 = fma(fma(t44, t37, splat<N>(-0.1167089f)), t37, splat<N>(0.59094226f));
        const auto t46 = select(t0, fma(x0, t36, splat<N>(-0.5641896f)), ((-(t45 / (x0 + splat<N>(1.0f)))) * t36));
        store(y0_row.at, i, (x1 * (splat<N>(2.0f) * t46)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
