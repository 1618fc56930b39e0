// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_hardtanh
// hardtanh(float32, int64 number, int64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x2 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x2);
  const auto t1 = convert<f32>(x1);
  const auto t2 = splat<N>(t0[0]);
  const auto t3 = splat<N>(t1[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t4 = select((t2 <= x0), t2, select((x0 <= t3), t3, x0));
        store(y0_row.at, i, t4, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_hardtanh_backward
// hardtanh_backward(float32, int64 number, int64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x2 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(convert<f32>(x2)[0]);
  const auto t1 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t2 = select(both((~(t0 <= x0)), (~(x0 <= t1))), x3, splat<N>(0.0f));
        store(y0_row.at, i, t2, block.stream);
      }
      advance(x0_row, x3_row, y0_row);
    }
  }
}
}
