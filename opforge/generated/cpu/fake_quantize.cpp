// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fake_quantize
// fake_quantize(float32, float32, int64 number, int64 number, int64 number) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x2 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x3 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto x4 = load<i64, 1>((const char*)&block.numbers[2], 0);
  const auto t0 = convert<f32>((x3 - x2));
  const auto t1 = convert<f32>((x4 - x2));
  const auto t2 = splat<N>(t0[0]);
  const auto t3 = splat<N>(t1[0]);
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
        const auto t4 = rint((x0 / x1));
        const auto t5 = bitcast<i32>(greater(t4, t2));
        const auto t6 = bitcast<i32>(greater(t2, t4));
        const auto t7 = ((t5 | t6) & splat<N>(i32(0x7fffffffu))) | ((t5 & t6) & splat<N>(i32(0x80000000u)));
        const auto t8 = bitcast<f32>(t7);
        const auto t9 = bitcast<i32>(lesser(t8, t3)) | bitcast<i32>(lesser(t3, t8));
        store(y0_row.at, i, (bitcast<f32>(t9) * x1), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fake_quantize_backward
// fake_quantize_backward(float32, float32, int64 number, int64 number, int64 number, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x2 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x3 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto x4 = load<i64, 1>((const char*)&block.numbers[2], 0);
  const auto t0 = convert<f32>((x3 - x2));
  const auto t1 = convert<f32>((x4 - x2));
  const auto t2 = splat<N>(t0[0]);
  const auto t3 = splat<N>(t1[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t4 = x0 / x1;
        const auto t5 = rint(t4);
        const auto t6 = bitcast<i32>(greater(t5, t2));
        const auto t7 = bitcast<i32>(greater(t2, t5));
        const auto t8 = ((t6 | t7) & splat<N>(i32(0x7fffffffu))) | ((t6 & t7) & splat<N>(i32(0x80000000u)));
        const auto t9 = bitcast<f32>(t8);
        const auto t10 = bitcast<i32>(lesser(t9, t3)) | bitcast<i32>(lesser(t3, t9));
        const auto t11 = bitcast<f32>(t10);
        const auto t12 = t5 == t11;
        store(y0_row.at, i, select(t12, x5, splat<N>(0.0f)), block.stream);
        store(y1_row.at, i, (x5 * select(t12, (t11 - t4), t11)), block.stream);
      }
      advance(x0_row, x1_row, x5_row, y0_row, y1_row);
    }
  }
}
}
