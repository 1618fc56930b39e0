// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_ldexp
// ldexp(float32, float32) -> float32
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
        const auto t0 = trunc(x1);
        const auto t1 = lesser(greater(t0, splat<N>(-4096.0f)), splat<N>(4096.0f));
        const auto t2 = convert<i32>(t1);
        const auto t3 = select((t2 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t4 = select((splat<N>(i32(127)) < t2), splat<N>(i32(127)), t3);
        const auto t5 = bitcast<f32>(((t4 + splat<N>(i32(127))) << splat<N>(i32(23))));
        const auto t6 = t2 - t4;
        const auto t7 = select((t6 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t8 = select((splat<N>(i32(127)) < t6), splat<N>(i32(127)), t7);
        const auto t9 = bitcast<f32>(((t8 + splat<N>(i32(127))) << splat<N>(i32(23))));
        const auto t10 = lesser(greater((t6 - t8), splat<N>(i32(-126))), splat<N>(i32(127)));
        const auto t11 = (t10 + splat<N>(i32(127))) << splat<N>(i32(23));
        const auto t12 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t13 = select((t12 < bitcast<f32>(splat<N>(i32(0x7f800000)))), (x1 - t0), x1);
        const auto t14 = lesser(splat<N>(160.0f), greater(splat<N>(-160.0f), t13));
        const auto t15 = fma(t14, splat<N>(1.0f), splat<N>(1.2583166e+07f));
        const auto t16 = (t14 - (t15 - splat<N>(1.2583166e+07f))) * splat<N>(0.6931472f);
        const auto t17 = t16 * t16;
        const auto t18 = fma(splat<N>(0.008366557f), t16, splat<N>(0.0416672f));
        const auto t19 = fma(splat<N>(0.16666543f), t16, splat<N>(0.49999997f));
        const auto t20 = fma(fma(splat<N>(0.0013882524f), t17, t18), t17, t19);
        const auto t21 = bitcast<u32>(t15);
        const auto t22 = t21 >> splat<N>(u32(1));
        const auto t23 = bitcast<f32>((t22 << splat<N>(u32(23))));
        const auto t24 = fma(fma(t17, t20, t16), t23, t23) * bitcast<f32>(((t21 - t22) << splat<N>(u32(23))));
        store(y0_row.at, i, ((((x0 * t5) * t9) * bitcast<f32>(t11)) * t24), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_ldexp_backward
// ldexp_backward(float32, float32, float32) -> float32, float32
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
        const auto t0 = trunc(x1);
        const auto t1 = lesser(greater(t0, splat<N>(-4096.0f)), splat<N>(4096.0f));
        const auto t2 = convert<i32>(t1);
        const auto t3 = select((t2 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t4 = select((splat<N>(i32(127)) < t2), splat<N>(i32(127)), t3);
        const auto t5 = bitcast<f32>(((t4 + splat<N>(i32(127))) << splat<N>(i32(23))));
        const auto t6 = t2 - t4;
        const auto t7 = select((t6 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t8 = select((splat<N>(i32(127)) < t6), splat<N>(i32(127)), t7);
        const auto t9 = bitcast<f32>(((t8 + splat<N>(i32(127))) << splat<N>(i32(23))));
        const auto t10 = lesser(greater((t6 - t8), splat<N>(i32(-126))), splat<N>(i32(127)));
        const auto t11 = (t10 + splat<N>(i32(127))) << splat<N>(i32(23));
        const auto t12 = bitcast<f32>(t11);
        const auto t13 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t14 = select((t13 < bitcast<f32>(splat<N>(i32(0x7f800000)))), (x1 - t0), x1);
        const auto t15 = lesser(splat<N>(160.0f), greater(splat<N>(-160.0f), t14));
        const auto t16 = fma(t15, splat<N>(1.0f), splat<N>(1.2583166e+07f));
        const auto t17 = (t15 - (t16 - splat<N>(1.2583166e+07f))) * splat<N>(0.6931472f);
        const auto t18 = t17 * t17;
        const auto t19 = fma(splat<N>(0.008366557f), t17, splat<N>(0.0416672f));
        const auto t20 = fma(splat<N>(0.16666543f), t17, splat<N>(0.49999997f));
        const auto t21 = fma(fma(splat<N>(0.0013882524f), t18, t19), t18, t20);
        const auto t22 = bitcast<u32>(t16);
        const auto t23 = t22 >> splat<N>(u32(1));
        const auto t24 = bitcast<f32>((t23 << splat<N>(u32(23))));
        const auto t25 = fma(fma(t18, t21, t17), t24, t24) * bitcast<f32>(((t22 - t23) << splat<N>(u32(23))));
        const auto t26 = (x2 * ((((x0 * t5) * t9) * t12) * t25)) * splat<N>(0.6931472f);
        store(y0_row.at, i, ((((x2 * t5) * t9) * t12) * t25), block.stream);
        store(y1_row.at, i, t26, block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
