// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_asinh
// asinh(float32) -> float32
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
        const auto t1 = bitcast<i32>(x0);
        const auto t2 = bitcast<f32>((t1 & splat<N>(i32(0x7fffffffu))));
        const auto t3 = splat<N>(3.3554432e+07f) < t2;
        const auto t4 = splat<N>(1.0f) + sqrt(fma(t2, t2, splat<N>(1.0f)));
        const auto t5 = select(t3, t2, fma(t2, (t2 / t4), t2));
        const auto t6 = both((splat<N>(-1.0f) < t5), (t5 < splat<N>(1.2676506e+30f)));
        const auto t7 = bitcast<i32>((t5 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t8 = t7 >> splat<N>(i32(23));
        const auto t9 = convert<f32>(t8);
        const auto t10 = bitcast<f32>((t0 - (t8 << splat<N>(i32(23)))));
        const auto t11 = fma(t5, t10, (t10 - splat<N>(1.0f)));
        const auto t12 = t11 / (t11 + splat<N>(2.0f));
        const auto t13 = t12 * t12;
        const auto t14 = fma(splat<N>(0.30360553f), t13, splat<N>(0.39957827f));
        const auto t15 = fma(t13, fma(t14, t13, splat<N>(0.6666695f)), (-t11));
        const auto t16 = t11 + fma(t12, t15, (t9 * splat<N>(-1.9046542e-09f)));
        const auto t17 = bitcast<i32>(fma(t9, splat<N>(0.6931472f), t16)) & splat<N>(i32(0x7fffffffu));
        const auto t18 = bitcast<i32>(t5);
        const auto t19 = bitcast<f32>((t17 | (t18 & splat<N>(i32(0x80000000u)))));
        const auto t20 = ~t6;
        auto t33 = t19;
        if (any(t20)) [[unlikely]] {
          const auto t21 = both((splat<N>(0.0f) < t5), (t5 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t22 = (t18 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t23 = convert<f32>(t22);
          const auto t24 = bitcast<f32>((t18 - (t22 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t25 = t24 / (t24 + splat<N>(2.0f));
          const auto t26 = t25 * t25;
          const auto t27 = fma(splat<N>(0.30360553f), t26, splat<N>(0.39957827f));
          const auto t28 = fma(t26, fma(t27, t26, splat<N>(0.6666695f)), (-t24));
          const auto t29 = t24 + fma(t25, t28, (t23 * splat<N>(-1.9046542e-09f)));
          const auto t30 = select((t5 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t5);
          const auto t31 = select((t5 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t30);
          const auto t32 = select(t21, fma(t23, splat<N>(0.6931472f), t29), t31);
          t33 = select(t20, t32, t33);
        }
        const auto t34 = bitcast<i32>(select(t3, (t33 + splat<N>(0.6931472f)), t33));
        const auto t35 = (t34 & splat<N>(i32(0x7fffffffu))) | (t1 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t35), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_asinh_backward
// asinh_backward(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = bitcast<i32>(splat<1>(1.0f)) & splat<1>(i32(0x7fffffffu));
  const auto t1 = bitcast<f32>(t0);
  const auto t2 = splat<N>(i8((t1 == bitcast<f32>(splat<1>(i32(0x7f800000))))[0]));
  const auto t3 = splat<N>(t1[0]);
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
        const auto t4 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t5 = either((t4 == bitcast<f32>(splat<N>(i32(0x7f800000)))), t2);
        const auto t6 = greater(t4, t3);
        const auto t7 = splat<N>(1.0995116e+12f) < t6;
        const auto t8 = t6 < splat<N>(9.094947e-13f);
        const auto t9 = select(t8, splat<N>(1.2676506e+30f), splat<N>(1.0f));
        const auto t10 = select(t7, splat<N>(8.271806e-25f), t9);
        const auto t11 = t6 * t10;
        const auto t12 = lesser(t3, t4) * t10;
        const auto t13 = sqrt(fma(t11, t11, (t12 * t12)));
        const auto t14 = t13 * t13;
        const auto t15 = t11 * t11;
        const auto t16 = fma((-t12), t12, (t14 - t15)) + (fma(t13, t13, (-t14)) - fma(t11, t11, (-t15)));
        const auto t17 = select((splat<N>(0.0f) < t13), (t13 - (t16 / (t13 + t13))), t13);
        const auto t18 = select(t8, splat<N>(7.888609e-31f), splat<N>(1.0f));
        const auto t19 = t17 * select(t7, splat<N>(1.2089258e+24f), t18);
        const auto t20 = select(t5, bitcast<f32>(splat<N>(i32(0x7f800000))), t19);
        store(y0_row.at, i, (x1 / t20), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
