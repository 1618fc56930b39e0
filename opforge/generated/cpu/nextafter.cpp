// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_nextafter
// nextafter(float32, float32) -> float32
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
        const auto t0 = x0 < x1;
        const auto t1 = select((x0 == splat<N>(0.0f)), x1, x0);
        const auto t2 = bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu));
        const auto t3 = select(differ(t0, (t1 < splat<N>(0.0f))), (t2 + splat<N>(i32(1))), (t2 - splat<N>(i32(1))));
        const auto t4 = (t3 & splat<N>(i32(0x7fffffffu))) | (bitcast<i32>(t1) & splat<N>(i32(0x80000000u)));
        const auto t5 = select(either(t0, (x1 < x0)), bitcast<f32>(t4), select((x0 != x0), x0, x1));
        store(y0_row.at, i, t5, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_nextafter_backward
// nextafter_backward(float32, float32, float32) -> float32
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
        store(y0_row.at, i, select((x0 != x1), x2, splat<N>(0.0f)), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row);
    }
  }
}
}
