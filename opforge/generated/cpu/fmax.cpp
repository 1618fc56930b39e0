// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fmax
// fmax(float32, float32) -> float32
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
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = select((x0 != x0), x1, x0);
        const auto t1 = select((x1 != x1), x0, x1);
        const auto t2 = bitcast<i32>(greater(t0, t1));
        const auto t3 = bitcast<i32>(greater(t1, t0));
        const auto t4 = ((t2 | t3) & splat<N>(i32(0x7fffffffu))) | ((t2 & t3) & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t4), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fmax_backward
// fmax_backward(float32, float32, float32) -> float32, float32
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
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = either((x1 <= x0), (x1 != x1));
        store(y0_row.at, i, select(t0, x2, splat<N>(0.0f)), block.stream);
        store(y1_row.at, i, select(t0, splat<N>(0.0f), x2), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
