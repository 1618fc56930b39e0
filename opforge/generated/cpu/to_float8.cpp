// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_to_float8
// to_float8(float32, float64 number) -> float8_e4m3fn
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t1 = lesser(splat<N>(448.0f), greater(splat<N>(-448.0f), (x0 / t0)));
        const auto t2 = bitcast<i32>(t1);
        const auto t3 = lesser(bitcast<f32>((t2 & splat<N>(i32(0x7fffffffu)))), splat<N>(448.0f));
        const auto t4 = bitcast<i32>((t3 + splat<N>(16384.0f))) - splat<N>(i32(0x46800000u));
        const auto t5 = bitcast<i32>(t3);
        const auto t6 = t5 + ((t5 >> splat<N>(i32(20))) & splat<N>(i32(1)));
        const auto t7 = (t6 + splat<N>(i32(0x7ffffu))) >> splat<N>(i32(20));
        const auto t8 = select((t3 < splat<N>(0.015625f)), t4, (t7 - splat<N>(i32(960))));
        const auto t9 = select((t1 != t1), splat<N>(i32(127)), t8) | ((t2 >> splat<N>(i32(24))) & splat<N>(i32(128)));
        store(y0_row.at, i, convert<u8>(t9), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_to_float8_backward
// to_float8_backward(float32, float64 number, float8_e4m3fn) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x1 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x2_row = block.row(1, row, kGranule * 1);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x2 = load<u8, N>(x2_row.at, i);
        const auto t2 = x0 / t1;
        const auto t3 = both((splat<N>(-448.0f) <= t2), (t2 <= splat<N>(448.0f)));
        const auto t4 = convert<u16>(x2);
        const auto t5 = t4 & splat<N>(u16(127));
        const auto t6 = select((t5 == splat<N>(u16(127))), splat<N>(u16(32256)), (t5 << splat<N>(u16(7))));
        const auto t7 = t6 | ((t4 & splat<N>(u16(128))) << splat<N>(u16(8)));
        const auto t8 = select(t3, (from_half(t7) * splat<N>(256.0f)), splat<N>(0.0f));
        store(y0_row.at, i, (t8 / t1), block.stream);
      }
      advance(x0_row, x2_row, y0_row);
    }
  }
}
}
