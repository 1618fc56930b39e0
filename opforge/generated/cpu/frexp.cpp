// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_frexp
// frexp(float32) -> float32, int32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    Row y1_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = both((splat<N>(0.0f) < t0), (t0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t2 = t0 < splat<N>(1.1754944e-38f);
        const auto t3 = bitcast<i32>(select(t2, (x0 * splat<N>(8.388608e+06f)), x0));
        const auto t4 = (t3 & splat<N>(i32(0x807fffffu))) | splat<N>(i32(0x3f000000u));
        const auto t5 = (t3 & splat<N>(i32(0x7f800000u))) >> splat<N>(i32(23));
        const auto t6 = t5 - splat<N>(i32(126));
        const auto t7 = select(t1, select(t2, (t6 - splat<N>(i32(23))), t6), splat<N>(i32(0)));
        store(y0_row.at, i, select(t1, bitcast<f32>(t4), x0), block.stream);
        store(y1_row.at, i, t7, block.stream);
      }
      advance(x0_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_frexp_backward
// frexp_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = both((splat<N>(0.0f) < t0), (t0 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
        const auto t2 = t0 < splat<N>(1.1754944e-38f);
        const auto t3 = bitcast<i32>(select(t2, (x0 * splat<N>(8.388608e+06f)), x0));
        const auto t4 = (t3 & splat<N>(i32(0x7f800000u))) >> splat<N>(i32(23));
        const auto t5 = t4 - splat<N>(i32(126));
        const auto t6 = select(t1, select(t2, (t5 - splat<N>(i32(23))), t5), splat<N>(i32(0)));
        const auto t7 = greater(trunc(convert<f32>((-t6))), splat<N>(-4096.0f));
        const auto t8 = convert<i32>(lesser(t7, splat<N>(4096.0f)));
        const auto t9 = select((t8 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t10 = select((splat<N>(i32(127)) < t8), splat<N>(i32(127)), t9);
        const auto t11 = (t10 + splat<N>(i32(127))) << splat<N>(i32(23));
        const auto t12 = t8 - t10;
        const auto t13 = select((t12 < splat<N>(i32(-126))), splat<N>(i32(-102)), splat<N>(i32(0)));
        const auto t14 = select((splat<N>(i32(127)) < t12), splat<N>(i32(127)), t13);
        const auto t15 = (t14 + splat<N>(i32(127))) << splat<N>(i32(23));
        const auto t16 = lesser(greater((t12 - t14), splat<N>(i32(-126))), splat<N>(i32(127)));
        const auto t17 = (t16 + splat<N>(i32(127))) << splat<N>(i32(23));
        const auto t18 = ((x1 * bitcast<f32>(t11)) * bitcast<f32>(t15)) * bitcast<f32>(t17);
        store(y0_row.at, i, t18, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
