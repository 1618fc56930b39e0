// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_copysign
// copysign(float32, float32) -> float32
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
        const auto t0 = (bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))) | (bitcast<i32>(x1) & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t0), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_copysign_backward
// copysign_backward(float32, float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x2_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x2_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = differ((bitcast<i32>(x0) < splat<N>(i32(0))), (bitcast<i32>(x1) < splat<N>(i32(0))));
        const auto t1 = select((x0 == splat<N>(0.0f)), splat<N>(0.0f), select(t0, (-x2), x2));
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row);
    }
  }
}
}
