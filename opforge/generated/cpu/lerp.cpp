// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_lerp
// lerp(float32, float32, float32) -> float32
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
        const auto t0 = x2 < splat<N>(0.5f);
        const auto t1 = fma(select(t0, x2, (x2 - splat<N>(1.0f))), (x1 - x0), select(t0, x0, x1));
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_lerp_backward
// lerp_backward(float32, float32, float32, float32) -> float32, float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x2_row = block.row(2, row, kGranule * 4);
    Row x3_row = block.row(3, row, kGranule * 4);
    Row y0_row = block.row(4, row, kGranule * 4);
    Row y1_row = block.row(5, row, kGranule * 4);
    Row y2_row = block.row(6, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        store(y0_row.at, i, (x3 * (splat<N>(1.0f) - x2)), block.stream);
        store(y1_row.at, i, (x3 * x2), block.stream);
        store(y2_row.at, i, (x3 * (x1 - x0)), block.stream);
      }
      advance(x0_row, x1_row, x2_row, x3_row, y0_row, y1_row, y2_row);
    }
  }
}
}
