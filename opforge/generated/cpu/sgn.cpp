// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_sgn
// sgn(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = select((splat<N>(0.0f) < x0), splat<N>(1.0f), splat<N>(0.0f));
        const auto t1 = select((x0 < splat<N>(0.0f)), splat<N>(-1.0f), t0);
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}
