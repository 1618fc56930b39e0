// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_floor_divide
// floor_divide(float32, float32) -> float32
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
        const auto t0 = floor((x0 / x1));
        const auto t1 = bitcast<f32>((bitcast<i32>(t0) & splat<N>(i32(0x7fffffffu))));
        const auto t2 = select((t0 == splat<N>(0.0f)), x0, fma((-t0), x1, x0));
        const auto t3 = splat<N>(0.0f) < x1;
        const auto t4 = x1 < splat<N>(0.0f);
        const auto t5 = either(both((t2 < splat<N>(0.0f)), t3), both((splat<N>(0.0f) < t2), t4));
        const auto t6 = splat<N>(1.6777216e+07f) <= t1;
        auto t14 = select(t5, (t0 - splat<N>(1.0f)), t0);
        if (any(t6)) [[unlikely]] {
          const auto t7 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
          const auto t8 = both((t7 == bitcast<f32>(splat<N>(i32(0x7f800000)))), (x1 != splat<N>(0.0f)));
          const auto t9 = floor((t2 / x1));
          const auto t10 = select((t9 == splat<N>(0.0f)), t2, fma((-t9), x1, t2));
          const auto t11 = either(both((t10 < splat<N>(0.0f)), t3), both((splat<N>(0.0f) < t10), t4));
          const auto t12 = select((t1 < bitcast<f32>(splat<N>(i32(0x7f800000)))), (t0 + select(t11, (t9 - splat<N>(1.0f)), t9)), t0);
          const auto t13 = select(t8, bitcast<f32>(splat<N>(i32(0x7fc00000))), t12);
          t14 = select(t6, t13, t14);
        }
        store(y0_row.at, i, t14, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
