// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scale
// scale(float32, float64 number, float64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x2 = load<f64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
  const auto t1 = splat<N>(convert<f32>(x2)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        store(y0_row.at, i, ((x0 * t0) + t1), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scale_backward
// scale_backward(float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        store(y0_row.at, i, (x1 * t0), block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}
