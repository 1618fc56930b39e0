// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_isclose
// isclose(float32, float32, float64 number, float64 number) -> bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x2 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x3 = load<f64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(convert<f32>(x2)[0]);
  const auto t1 = splat<N>(convert<f32>(x3)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t2 = bitcast<i32>((x0 - x1)) & splat<N>(i32(0x7fffffffu));
        const auto t3 = bitcast<f32>(t2);
        const auto t4 = bitcast<i32>((t0 * x1)) & splat<N>(i32(0x7fffffffu));
        const auto t5 = both((t3 < bitcast<f32>(splat<N>(i32(0x7f800000)))), (t3 <= (t1 + bitcast<f32>(t4))));
        const auto t6 = select(either((x0 == x1), t5), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, t6, block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
