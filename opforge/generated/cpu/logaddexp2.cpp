// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logaddexp2
// logaddexp2(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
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
        const auto t1 = x0 < x1;
        const auto t2 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t3 = both((x0 == x1), (t2 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t4 = select(t3, splat<N>(0.0f), (x0 - x1));
        const auto t5 = greater(splat<N>(-160.0f), select(t1, t4, (-t4)));
        const auto t6 = lesser(splat<N>(160.0f), t5);
        const auto t7 = fma(t6, splat<N>(1.0f), splat<N>(1.2583166e+07f));
        const auto t8 = (t6 - (t7 - splat<N>(1.2583166e+07f))) * splat<N>(0.6931472f);
        const auto t9 = t8 * t8;
        const auto t10 = fma(splat<N>(0.008366557f), t8, splat<N>(0.0416672f));
        const auto t11 = fma(splat<N>(0.16666543f), t8, splat<N>(0.49999997f));
        const auto t12 = fma(fma(splat<N>(0.0013882524f), t9, t10), t9, t11);
        const auto t13 = bitcast<u32>(t7);
        const auto t14 = t13 >> splat<N>(u32(1));
        const auto t15 = bitcast<f32>((t14 << splat<N>(u32(23))));
        const auto t16 = fma(fma(t9, t12, t8), t15, t15) * bitcast<f32>(((t13 - t14) << splat<N>(u32(23))));
        const auto t17 = both((splat<N>(-1.0f) < t16), (t16 < splat<N>(1.2676506e+30f)));
        const auto t18 = bitcast<i32>((t16 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t19 = t18 >> splat<N>(i32(23));
        const auto t20 = convert<f32>(t19);
        const auto t21 = bitcast<f32>((t0 - (t19 << splat<N>(i32(23)))));
        const auto t22 = fma(t16, t21, (t21 - splat<N>(1.0f)));
        const auto t23 = t22 / (t22 + splat<N>(2.0f));
        const auto t24 = t23 * t23;
        const auto t25 = fma(splat<N>(0.30360553f), t24, splat<N>(0.39957827f));
        const auto t26 = fma(t24, fma(t25, t24, splat<N>(0.6666695f)), (-t22));
        const auto t27 = t22 + fma(t23, t26, (t20 * splat<N>(-1.9046542e-09f)));
        const auto t28 = bitcast<i32>(fma(t20, splat<N>(0.6931472f), t27));
        const auto t29 = bitcast<i32>(t16);
        const auto t30 = (t28 & splat<N>(i32(0x7fffffffu))) | (t29 & splat<N>(i32(0x80000000u)));
        const auto t31 = ~t17;
        auto t44 = bitcast<f32>(t30);
        if (any(t31)) [[unlikely]] {
          const auto t32 = both((splat<N>(0.0f) < t16), (t16 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t33 = (t29 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t34 = convert<f32>(t33);
          const auto t35 = bitcast<f32>((t29 - (t33 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t36 = t35 / (t35 + splat<N>(2.0f));
          const auto t37 = t36 * t36;
          const auto t38 = fma(splat<N>(0.30360553f), t37, splat<N>(0.39957827f));
          const auto t39 = fma(t37, fma(t38, t37, splat<N>(0.6666695f)), (-t35));
          const auto t40 = t35 + fma(t36, t39, (t34 * splat<N>(-1.9046542e-09f)));
          const auto t41 = select((t16 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t16);
          const auto t42 = select((t16 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t41);
          const auto t43 = select(t32, fma(t34, splat<N>(0.6931472f), t40), t42);
          t44 = select(t31, t43, t44);
        }
        const auto t45 = select(t1, x1, x0) + (t44 * splat<N>(1.442695f));
        store(y0_row.at, i, t45, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logaddexp2_backward
// logaddexp2_backward(float32, float32, float32) -> float32, float32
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
        const auto t1 = both((x0 == x1), (t0 == bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t2 = select(t1, splat<N>(0.0f), (x0 - x1)) * splat<N>(0.6931472f);
        const auto t3 = bitcast<f32>((bitcast<i32>(t2) | splat<N>(i32(0x80000000u))));
        const auto t4 = greater(splat<N>(-112.0f), t3);
        const auto t5 = fma(t4, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t6 = t5 - splat<N>(1.2583079e+07f);
        const auto t7 = fma(t6, splat<N>(1.9046542e-09f), fma(t6, splat<N>(-0.6931472f), t4));
        const auto t8 = t7 * t7;
        const auto t9 = fma(splat<N>(0.008366557f), t7, splat<N>(0.0416672f));
        const auto t10 = fma(splat<N>(0.16666543f), t7, splat<N>(0.49999997f));
        const auto t11 = fma(fma(splat<N>(0.0013882524f), t8, t9), t8, t10);
        const auto t12 = fma(t8, t11, t7);
        const auto t13 = bitcast<f32>((bitcast<u32>(t5) << splat<N>(u32(23))));
        const auto t14 = fma(t12, t13, t13);
        const auto t15 = select((splat<N>(0.0f) < t2), splat<N>(1.0995116e+12f), t14);
        const auto t16 = fma(t12, t13, (t13 + splat<N>(1.0995116e+12f)));
        const auto t17 = select((splat<N>(0.0f) < (-t2)), splat<N>(1.0995116e+12f), t14);
        store(y0_row.at, i, (x2 * (t15 / t16)), block.stream);
        store(y1_row.at, i, (x2 * (t17 / t16)), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
