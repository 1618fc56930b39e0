// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fill
// fill(float64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row y0_row = block.row(0, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch();
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        store(y0_row.at, i, t0, block.stream);
      }
      advance(y0_row);
    }
  }
}
}
