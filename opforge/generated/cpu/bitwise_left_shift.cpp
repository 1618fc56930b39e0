// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_bitwise_left_shift
// bitwise_left_shift(int32, int32) -> int32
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
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<i32, N>(x0_row.at, i);
        const auto x1 = load<i32, N>(x1_row.at, i);
        const auto t0 = both((splat<N>(i32(0)) <= x1), (x1 < splat<N>(i32(32))));
        const auto t1 = select(t0, x0, splat<N>(i32(0))) << (x1 & splat<N>(i32(31)));
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
