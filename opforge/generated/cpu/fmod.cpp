// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fmod
// fmod(float32, float32) -> float32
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
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t3 = trunc((t1 / t2));
        const auto t4 = fma((-t3), t2, t1);
        const auto t5 = select((t4 < splat<N>(0.0f)), (t4 + t2), t4);
        const auto t6 = either((~(t3 < splat<N>(8.388608e+06f))), (t5 != t5));
        auto t7 = t5;
        if (any(t6)) [[unlikely]] {
          t7 = select(t6, fmod(t1, t2), t7);
        }
        const auto t8 = (bitcast<i32>(t7) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t8), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_fmod_backward
// fmod_backward(float32, float32, float32) -> float32, float32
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
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t3 = trunc((t1 / t2));
        const auto t4 = fma((-t3), t2, t1);
        const auto t5 = select((t4 < splat<N>(0.0f)), (t4 + t2), t4);
        const auto t6 = either((~(t3 < splat<N>(8.388608e+06f))), (t5 != t5));
        auto t7 = t5;
        if (any(t6)) [[unlikely]] {
          t7 = select(t6, fmod(t1, t2), t7);
        }
        const auto t8 = (bitcast<i32>(t7) & splat<N>(i32(0x7fffffffu))) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, x2, block.stream);
        store(y1_row.at, i, ((-x2) * rint(((x0 - bitcast<f32>(t8)) / x1))), block.stream);
      }
      advance(x0_row, x1_row, x2_row, y0_row, y1_row);
    }
  }
}
}
