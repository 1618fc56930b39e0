// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erf
// erf(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t0 = bitcast<i32>(x0);
        const auto t1 = bitcast<f32>((t0 & splat<N>(i32(0x7fffffffu))));
        const auto t2 = x0 * x0;
        const auto t3 = fma(splat<N>(7.889132e-05f), t2, splat<N>(-0.0008020844f));
        const auto t4 = fma(fma(t3, t2, splat<N>(0.0051895357f)), t2, splat<N>(-0.026854444f));
        const auto t5 = fma(fma(t4, t2, splat<N>(0.112836f)), t2, splat<N>(-0.37612626f));
        const auto t6 = lesser(splat<N>(3.0f), (t1 - splat<N>(1.0f)));
        const auto t7 = fma(splat<N>(-2.2054057e-05f), t6, splat<N>(-1.6758527e-06f));
        const auto t8 = t6 * t6;
        const auto t9 = fma(splat<N>(0.0014018996f), t6, splat<N>(-0.0056094253f));
        const auto t10 = fma(splat<N>(-0.0036280297f), t6, splat<N>(0.050763834f));
        const auto t11 = fma(splat<N>(0.0043345806f), t6, splat<N>(-0.41548634f));
        const auto t12 = fma(t6, fma(fma(fma(t7, t8, t9), t8, t10), t8, t11), splat<N>(0.6297695f));
        const auto t13 = t12 * t12;
        const auto t14 = select((t1 < splat<N>(1.0f)), fma(t1, fma(t5, t2, splat<N>(0.12837917f)), t1), fma((-t13), t13, splat<N>(1.0f)));
        const auto t15 = bitcast<i32>(t14) | (t0 & splat<N>(i32(0x80000000u)));
        store(y0_row.at, i, bitcast<f32>(t15), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_erf_backward
// erf_backward(float32, float32) -> float32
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
        const auto t0 = bitcast<f32>((bitcast<i32>(x0) | splat<N>(i32(0x80000000u))));
        const auto t1 = greater(splat<N>(-10.3f), t0);
        const auto t2 = -t1;
        const auto t3 = fma((t1 * splat<N>(1.442695f)), t2, splat<N>(1.2583079e+07f));
        const auto t4 = t3 - splat<N>(1.2583079e+07f);
        const auto t5 = fma(t4, splat<N>(-1.4286068e-06f), fma(t1, t2, (t4 * splat<N>(-0.69314575f))));
        const auto t6 = t5 * t5;
        const auto t7 = fma(splat<N>(0.008366557f), t5, splat<N>(0.0416672f));
        const auto t8 = fma(splat<N>(0.16666543f), t5, splat<N>(0.49999997f));
        const auto t9 = fma(fma(splat<N>(0.0013882524f), t6, t7), t6, t8);
        const auto t10 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
        const auto t11 = fma(fma(t6, t9, t5), t10, t10) * splat<N>(1.0262549e-12f);
        store(y0_row.at, i, (x1 * t11), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
