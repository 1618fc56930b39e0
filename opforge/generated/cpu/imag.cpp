// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_imag
// imag() -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row y0_row = block.row(0, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch();
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        store(y0_row.at, i, splat<N>(0.0f), block.stream);
      }
      advance(y0_row);
    }
  }
}
}
