// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cast
// cast(float32) -> bfloat16
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 2);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = bitcast<u32>(x0);
        const auto t1 = t0 + ((t0 >> splat<N>(u32(16))) & splat<N>(u32(1)));
        const auto t2 = select((x0 != x0), splat<N>(u32(0x7fc00000u)), (t1 + splat<N>(u32(32767))));
        store(y0_row.at, i, convert<u16>((t2 >> splat<N>(u32(16)))), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cast_backward
// cast_backward(bfloat16) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 2);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<u16, N>(x0_row.at, i);
        const auto t0 = bitcast<f32>((convert<u32>(x0) << splat<N>(u32(16))));
        store(y0_row.at, i, t0, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}
