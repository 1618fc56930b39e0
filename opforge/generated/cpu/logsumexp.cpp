// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_stage0
// logsumexp, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[1];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        y0.add(k + 0, x1);
        y0.add(k + 1, x1_1);
        y0.add(k + 2, x1_2);
        y0.add(k + 3, x1_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, x1, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_stage1
// logsumexp, stage 1(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = select((t0 == bitcast<f32>(splat<N>(i32(0x7f800000)))), splat<N>(0.0f), x1);
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_stage2
// logsumexp, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[1];
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  const Sweep::Operand y1_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<f32, N>(x2_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto t0 = x1 - x2;
        const auto t0_1 = x1_1 - x2;
        const auto t0_2 = x1_2 - x2;
        const auto t0_3 = x1_3 - x2;
        const auto t1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0));
        const auto t1_1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_1));
        const auto t1_2 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_2));
        const auto t1_3 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_3));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_1 = fma(t1_1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_2 = fma(t1_2, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_3 = fma(t1_3, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t3 = t2 - splat<N>(1.2583166e+07f);
        const auto t3_1 = t2_1 - splat<N>(1.2583166e+07f);
        const auto t3_2 = t2_2 - splat<N>(1.2583166e+07f);
        const auto t3_3 = t2_3 - splat<N>(1.2583166e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t4_1 = fma(t3_1, splat<N>(1.9046542e-09f), fma(t3_1, splat<N>(-0.6931472f), t1_1));
        const auto t4_2 = fma(t3_2, splat<N>(1.9046542e-09f), fma(t3_2, splat<N>(-0.6931472f), t1_2));
        const auto t4_3 = fma(t3_3, splat<N>(1.9046542e-09f), fma(t3_3, splat<N>(-0.6931472f), t1_3));
        const auto t5 = t4 * t4;
        const auto t5_1 = t4_1 * t4_1;
        const auto t5_2 = t4_2 * t4_2;
        const auto t5_3 = t4_3 * t4_3;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t6_1 = fma(splat<N>(0.008366557f), t4_1, splat<N>(0.0416672f));
        const auto t6_2 = fma(splat<N>(0.008366557f), t4_2, splat<N>(0.0416672f));
        const auto t6_3 = fma(splat<N>(0.008366557f), t4_3, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t7_1 = fma(splat<N>(0.16666543f), t4_1, splat<N>(0.49999997f));
        const auto t7_2 = fma(splat<N>(0.16666543f), t4_2, splat<N>(0.49999997f));
        const auto t7_3 = fma(splat<N>(0.16666543f), t4_3, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t8_1 = fma(fma(splat<N>(0.0013882524f), t5_1, t6_1), t5_1, t7_1);
        const auto t8_2 = fma(fma(splat<N>(0.0013882524f), t5_2, t6_2), t5_2, t7_2);
        const auto t8_3 = fma(fma(splat<N>(0.0013882524f), t5_3, t6_3), t5_3, t7_3);
        const auto t9 = bitcast<u32>(t2);
        const auto t9_1 = bitcast<u32>(t2_1);
        const auto t9_2 = bitcast<u32>(t2_2);
        const auto t9_3 = bitcast<u32>(t2_3);
        const auto t10 = t9 >> splat<N>(u32(1));
        const auto t10_1 = t9_1 >> splat<N>(u32(1));
        const auto t10_2 = t9_2 >> splat<N>(u32(1));
        const auto t10_3 = t9_3 >> splat<N>(u32(1));
        const auto t11 = bitcast<f32>((t10 << splat<N>(u32(23))));
        const auto t11_1 = bitcast<f32>((t10_1 << splat<N>(u32(23))));
        const auto t11_2 = bitcast<f32>((t10_2 << splat<N>(u32(23))));
        const auto t11_3 = bitcast<f32>((t10_3 << splat<N>(u32(23))));
        const auto t12 = fma(fma(t5, t8, t4), t11, t11) * bitcast<f32>(((t9 - t10) << splat<N>(u32(23))));
        const auto t12_1 = fma(fma(t5_1, t8_1, t4_1), t11_1, t11_1) * bitcast<f32>(((t9_1 - t10_1) << splat<N>(u32(23))));
        const auto t12_2 = fma(fma(t5_2, t8_2, t4_2), t11_2, t11_2) * bitcast<f32>(((t9_2 - t10_2) << splat<N>(u32(23))));
        const auto t12_3 = fma(fma(t5_3, t8_3, t4_3), t11_3, t11_3) * bitcast<f32>(((t9_3 - t10_3) << splat<N>(u32(23))));
        const auto t13 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_1 = select((t0_1 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_2 = select((t0_2 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_3 = select((t0_3 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(k + 0, (t12 - t13));
        y1.add(k + 0, t13);
        y0.add(k + 1, (t12_1 - t13_1));
        y1.add(k + 1, t13_1);
        y0.add(k + 2, (t12_2 - t13_2));
        y1.add(k + 2, t13_2);
        y0.add(k + 3, (t12_3 - t13_3));
        y1.add(k + 3, t13_3);
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto t0 = x1 - x2;
        const auto t1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t3 = t2 - splat<N>(1.2583166e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = bitcast<u32>(t2);
        const auto t10 = t9 >> splat<N>(u32(1));
        const auto t11 = bitcast<f32>((t10 << splat<N>(u32(23))));
        const auto t12 = fma(fma(t5, t8, t4), t11, t11) * bitcast<f32>(((t9 - t10) << splat<N>(u32(23))));
        const auto t13 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(u64(k) % 4 + 0, select(real, (t12 - t13), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t13, splat<N>(y1.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
      if (u64(k) % 8 == 7) y1.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_stage3
// logsumexp, stage 3(float32, float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row x2_row = block.row(1, row, kGranule * 4);
    Row x3_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row, x2_row, x3_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t1 = x2 + (x3 - splat<N>(1.0f));
        const auto t2 = t1 == splat<N>(-1.0f);
        const auto t3 = both((splat<N>(-1.0f) < t1), (t1 < splat<N>(1.2676506e+30f)));
        const auto t4 = bitcast<i32>((t1 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t5 = t4 >> splat<N>(i32(23));
        const auto t6 = convert<f32>(t5);
        const auto t7 = bitcast<f32>((t0 - (t5 << splat<N>(i32(23)))));
        const auto t8 = fma(t1, t7, (t7 - splat<N>(1.0f)));
        const auto t9 = t8 / (t8 + splat<N>(2.0f));
        const auto t10 = t9 * t9;
        const auto t11 = fma(splat<N>(0.30360553f), t10, splat<N>(0.39957827f));
        const auto t12 = fma(t10, fma(t11, t10, splat<N>(0.6666695f)), (-t8));
        const auto t13 = t8 + fma(t9, t12, (t6 * splat<N>(-1.9046542e-09f)));
        const auto t14 = bitcast<i32>(fma(t6, splat<N>(0.6931472f), t13)) & splat<N>(i32(0x7fffffffu));
        const auto t15 = bitcast<i32>(t1);
        const auto t16 = bitcast<f32>((t14 | (t15 & splat<N>(i32(0x80000000u)))));
        const auto t17 = ~t3;
        auto t30 = t16;
        if (any(t17)) [[unlikely]] {
          const auto t18 = both((splat<N>(0.0f) < t1), (t1 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t19 = (t15 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t20 = convert<f32>(t19);
          const auto t21 = bitcast<f32>((t15 - (t19 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t22 = t21 / (t21 + splat<N>(2.0f));
          const auto t23 = t22 * t22;
          const auto t24 = fma(splat<N>(0.30360553f), t23, splat<N>(0.39957827f));
          const auto t25 = fma(t23, fma(t24, t23, splat<N>(0.6666695f)), (-t21));
          const auto t26 = t21 + fma(t22, t25, (t20 * splat<N>(-1.9046542e-09f)));
          const auto t27 = select((t1 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t1);
          const auto t28 = select(t2, bitcast<f32>(splat<N>(i32(-0x800000))), t27);
          const auto t29 = select(t18, fma(t20, splat<N>(0.6931472f), t26), t28);
          t30 = select(t17, t29, t30);
        }
        const auto t31 = select(t2, bitcast<f32>(splat<N>(i32(-0x800000))), t30);
        store(y0_row.at, i, (x1 + t31), block.stream);
      }
      advance(x1_row, x2_row, x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_backward_stage0
// logsumexp_backward, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[1];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        y0.add(k + 0, x1);
        y0.add(k + 1, x1_1);
        y0.add(k + 2, x1_2);
        y0.add(k + 3, x1_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, x1, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_backward_stage1
// logsumexp_backward, stage 1(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = bitcast<f32>((bitcast<i32>(x1) & splat<N>(i32(0x7fffffffu))));
        const auto t1 = select((t0 == bitcast<f32>(splat<N>(i32(0x7f800000)))), splat<N>(0.0f), x1);
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_backward_stage2
// logsumexp_backward, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[1];
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  const Sweep::Operand y1_given = sweep.operands[3];
  const Sweep::Operand y2_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<f32, N>(x2_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const y2_row = y2_given.at + run * y2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto t0 = x1 - x2;
        const auto t0_1 = x1_1 - x2;
        const auto t0_2 = x1_2 - x2;
        const auto t0_3 = x1_3 - x2;
        const auto t1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0));
        const auto t1_1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_1));
        const auto t1_2 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_2));
        const auto t1_3 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0_3));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_1 = fma(t1_1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_2 = fma(t1_2, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t2_3 = fma(t1_3, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t3 = t2 - splat<N>(1.2583166e+07f);
        const auto t3_1 = t2_1 - splat<N>(1.2583166e+07f);
        const auto t3_2 = t2_2 - splat<N>(1.2583166e+07f);
        const auto t3_3 = t2_3 - splat<N>(1.2583166e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t4_1 = fma(t3_1, splat<N>(1.9046542e-09f), fma(t3_1, splat<N>(-0.6931472f), t1_1));
        const auto t4_2 = fma(t3_2, splat<N>(1.9046542e-09f), fma(t3_2, splat<N>(-0.6931472f), t1_2));
        const auto t4_3 = fma(t3_3, splat<N>(1.9046542e-09f), fma(t3_3, splat<N>(-0.6931472f), t1_3));
        const auto t5 = t4 * t4;
        const auto t5_1 = t4_1 * t4_1;
        const auto t5_2 = t4_2 * t4_2;
        const auto t5_3 = t4_3 * t4_3;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t6_1 = fma(splat<N>(0.008366557f), t4_1, splat<N>(0.0416672f));
        const auto t6_2 = fma(splat<N>(0.008366557f), t4_2, splat<N>(0.0416672f));
        const auto t6_3 = fma(splat<N>(0.008366557f), t4_3, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t7_1 = fma(splat<N>(0.16666543f), t4_1, splat<N>(0.49999997f));
        const auto t7_2 = fma(splat<N>(0.16666543f), t4_2, splat<N>(0.49999997f));
        const auto t7_3 = fma(splat<N>(0.16666543f), t4_3, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t8_1 = fma(fma(splat<N>(0.0013882524f), t5_1, t6_1), t5_1, t7_1);
        const auto t8_2 = fma(fma(splat<N>(0.0013882524f), t5_2, t6_2), t5_2, t7_2);
        const auto t8_3 = fma(fma(splat<N>(0.0013882524f), t5_3, t6_3), t5_3, t7_3);
        const auto t9 = bitcast<u32>(t2);
        const auto t9_1 = bitcast<u32>(t2_1);
        const auto t9_2 = bitcast<u32>(t2_2);
        const auto t9_3 = bitcast<u32>(t2_3);
        const auto t10 = t9 >> splat<N>(u32(1));
        const auto t10_1 = t9_1 >> splat<N>(u32(1));
        const auto t10_2 = t9_2 >> splat<N>(u32(1));
        const auto t10_3 = t9_3 >> splat<N>(u32(1));
        const auto t11 = bitcast<f32>((t10 << splat<N>(u32(23))));
        const auto t11_1 = bitcast<f32>((t10_1 << splat<N>(u32(23))));
        const auto t11_2 = bitcast<f32>((t10_2 << splat<N>(u32(23))));
        const auto t11_3 = bitcast<f32>((t10_3 << splat<N>(u32(23))));
        const auto t12 = fma(fma(t5, t8, t4), t11, t11) * bitcast<f32>(((t9 - t10) << splat<N>(u32(23))));
        const auto t12_1 = fma(fma(t5_1, t8_1, t4_1), t11_1, t11_1) * bitcast<f32>(((t9_1 - t10_1) << splat<N>(u32(23))));
        const auto t12_2 = fma(fma(t5_2, t8_2, t4_2), t11_2, t11_2) * bitcast<f32>(((t9_2 - t10_2) << splat<N>(u32(23))));
        const auto t12_3 = fma(fma(t5_3, t8_3, t4_3), t11_3, t11_3) * bitcast<f32>(((t9_3 - t10_3) << splat<N>(u32(23))));
        const auto t13 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_1 = select((t0_1 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_2 = select((t0_2 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t13_3 = select((t0_3 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(k + 0, (t12 - t13));
        y1.add(k + 0, t13);
        store(y2_row, at + 0 * N, t12, y2_given.streams);
        y0.add(k + 1, (t12_1 - t13_1));
        y1.add(k + 1, t13_1);
        store(y2_row, at + 1 * N, t12_1, y2_given.streams);
        y0.add(k + 2, (t12_2 - t13_2));
        y1.add(k + 2, t13_2);
        store(y2_row, at + 2 * N, t12_2, y2_given.streams);
        y0.add(k + 3, (t12_3 - t13_3));
        y1.add(k + 3, t13_3);
        store(y2_row, at + 3 * N, t12_3, y2_given.streams);
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto t0 = x1 - x2;
        const auto t1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), t0));
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
        const auto t3 = t2 - splat<N>(1.2583166e+07f);
        const auto t4 = fma(t3, splat<N>(1.9046542e-09f), fma(t3, splat<N>(-0.6931472f), t1));
        const auto t5 = t4 * t4;
        const auto t6 = fma(splat<N>(0.008366557f), t4, splat<N>(0.0416672f));
        const auto t7 = fma(splat<N>(0.16666543f), t4, splat<N>(0.49999997f));
        const auto t8 = fma(fma(splat<N>(0.0013882524f), t5, t6), t5, t7);
        const auto t9 = bitcast<u32>(t2);
        const auto t10 = t9 >> splat<N>(u32(1));
        const auto t11 = bitcast<f32>((t10 << splat<N>(u32(23))));
        const auto t12 = fma(fma(t5, t8, t4), t11, t11) * bitcast<f32>(((t9 - t10) << splat<N>(u32(23))));
        const auto t13 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(u64(k) % 4 + 0, select(real, (t12 - t13), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t13, splat<N>(y1.kIdentity)));
        store_some(y2_row, at, t12, count);
      }
      if (u64(k) % 8 == 7) y0.flush();
      if (u64(k) % 8 == 7) y1.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_backward_stage3
// logsumexp_backward, stage 3(float32, float32, float32) -> bool, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row x2_row = block.row(1, row, kGranule * 4);
    Row x3_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 1);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row, x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t0 = x1 + (x2 - splat<N>(1.0f));
        const auto t1 = select((~(t0 == splat<N>(-1.0f))), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, t1, block.stream);
        store(y1_row.at, i, (x3 / (t0 + splat<N>(1.0f))), block.stream);
      }
      advance(x1_row, x2_row, x3_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_logsumexp_backward_stage4
// logsumexp_backward, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand x2_given = sweep.operands[1];
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand x5_given = sweep.operands[4];
  const Sweep::Operand y0_given = sweep.operands[5];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x1 = of_row<u8, N>(x1_given.at, row, across);
    const auto x2 = of_row<f32, N>(x2_given.at, row, across);
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        auto t12 = x5;
        auto t12_1 = x5_1;
        auto t12_2 = x5_2;
        auto t12_3 = x5_3;
        if (!sweep.kept) {
          const auto t0 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x3 - x4)));
          const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t2 = t1 - splat<N>(1.2583166e+07f);
          const auto t3 = fma(t2, splat<N>(1.9046542e-09f), fma(t2, splat<N>(-0.6931472f), t0));
          const auto t4 = t3 * t3;
          const auto t5 = fma(splat<N>(0.008366557f), t3, splat<N>(0.0416672f));
          const auto t6 = fma(splat<N>(0.16666543f), t3, splat<N>(0.49999997f));
          const auto t7 = fma(fma(splat<N>(0.0013882524f), t4, t5), t4, t6);
          const auto t8 = bitcast<u32>(t1);
          const auto t9 = t8 >> splat<N>(u32(1));
          const auto t10 = bitcast<f32>((t9 << splat<N>(u32(23))));
          const auto t11 = fma(fma(t4, t7, t3), t10, t10) * bitcast<f32>(((t8 - t9) << splat<N>(u32(23))));
          t12 = t11;
        }
        if (!sweep.kept) {
          const auto t0_1 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x3_1 - x4)));
          const auto t1_1 = fma(t0_1, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t2_1 = t1_1 - splat<N>(1.2583166e+07f);
          const auto t3_1 = fma(t2_1, splat<N>(1.9046542e-09f), fma(t2_1, splat<N>(-0.6931472f), t0_1));
          const auto t4_1 = t3_1 * t3_1;
          const auto t5_1 = fma(splat<N>(0.008366557f), t3_1, splat<N>(0.0416672f));
          const auto t6_1 = fma(splat<N>(0.16666543f), t3_1, splat<N>(0.49999997f));
          const auto t7_1 = fma(fma(splat<N>(0.0013882524f), t4_1, t5_1), t4_1, t6_1);
          const auto t8_1 = bitcast<u32>(t1_1);
          const auto t9_1 = t8_1 >> splat<N>(u32(1));
          const auto t10_1 = bitcast<f32>((t9_1 << splat<N>(u32(23))));
          const auto t11_1 = fma(fma(t4_1, t7_1, t3_1), t10_1, t10_1) * bitcast<f32>(((t8_1 - t9_1) << splat<N>(u32(23))));
          t12_1 = t11_1;
        }
        if (!sweep.kept) {
          const auto t0_2 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x3_2 - x4)));
          const auto t1_2 = fma(t0_2, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t2_2 = t1_2 - splat<N>(1.2583166e+07f);
          const auto t3_2 = fma(t2_2, splat<N>(1.9046542e-09f), fma(t2_2, splat<N>(-0.6931472f), t0_2));
          const auto t4_2 = t3_2 * t3_2;
          const auto t5_2 = fma(splat<N>(0.008366557f), t3_2, splat<N>(0.0416672f));
          const auto t6_2 = fma(splat<N>(0.16666543f), t3_2, splat<N>(0.49999997f));
          const auto t7_2 = fma(fma(splat<N>(0.0013882524f), t4_2, t5_2), t4_2, t6_2);
          const auto t8_2 = bitcast<u32>(t1_2);
          const auto t9_2 = t8_2 >> splat<N>(u32(1));
          const auto t10_2 = bitcast<f32>((t9_2 << splat<N>(u32(23))));
          const auto t11_2 = fma(fma(t4_2, t7_2, t3_2), t10_2, t10_2) * bitcast<f32>(((t8_2 - t9_2) << splat<N>(u32(23))));
          t12_2 = t11_2;
        }
        if (!sweep.kept) {
          const auto t0_3 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x3_3 - x4)));
          const auto t1_3 = fma(t0_3, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t2_3 = t1_3 - splat<N>(1.2583166e+07f);
          const auto t3_3 = fma(t2_3, splat<N>(1.9046542e-09f), fma(t2_3, splat<N>(-0.6931472f), t0_3));
          const auto t4_3 = t3_3 * t3_3;
          const auto t5_3 = fma(splat<N>(0.008366557f), t3_3, splat<N>(0.0416672f));
          const auto t6_3 = fma(splat<N>(0.16666543f), t3_3, splat<N>(0.49999997f));
          const auto t7_3 = fma(fma(splat<N>(0.0013882524f), t4_3, t5_3), t4_3, t6_3);
          const auto t8_3 = bitcast<u32>(t1_3);
          const auto t9_3 = t8_3 >> splat<N>(u32(1));
          const auto t10_3 = bitcast<f32>((t9_3 << splat<N>(u32(23))));
          const auto t11_3 = fma(fma(t4_3, t7_3, t3_3), t10_3, t10_3) * bitcast<f32>(((t8_3 - t9_3) << splat<N>(u32(23))));
          t12_3 = t11_3;
        }
        const auto t13 = select((x1 != splat<N>(u8(0))), (x2 * t12), splat<N>(0.0f));
        const auto t13_1 = select((x1 != splat<N>(u8(0))), (x2 * t12_1), splat<N>(0.0f));
        const auto t13_2 = select((x1 != splat<N>(u8(0))), (x2 * t12_2), splat<N>(0.0f));
        const auto t13_3 = select((x1 != splat<N>(u8(0))), (x2 * t12_3), splat<N>(0.0f));
        store(y0_row, at + 0 * N, t13, y0_given.streams);
        store(y0_row, at + 1 * N, t13_1, y0_given.streams);
        store(y0_row, at + 2 * N, t13_2, y0_given.streams);
        store(y0_row, at + 3 * N, t13_3, y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        auto t12 = x5;
        if (!sweep.kept) {
          const auto t0 = lesser(splat<N>(120.0f), greater(splat<N>(-120.0f), (x3 - x4)));
          const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
          const auto t2 = t1 - splat<N>(1.2583166e+07f);
          const auto t3 = fma(t2, splat<N>(1.9046542e-09f), fma(t2, splat<N>(-0.6931472f), t0));
          const auto t4 = t3 * t3;
          const auto t5 = fma(splat<N>(0.008366557f), t3, splat<N>(0.0416672f));
          const auto t6 = fma(splat<N>(0.16666543f), t3, splat<N>(0.49999997f));
          const auto t7 = fma(fma(splat<N>(0.0013882524f), t4, t5), t4, t6);
          const auto t8 = bitcast<u32>(t1);
          const auto t9 = t8 >> splat<N>(u32(1));
          const auto t10 = bitcast<f32>((t9 << splat<N>(u32(23))));
          const auto t11 = fma(fma(t4, t7, t3), t10, t10) * bitcast<f32>(((t8 - t9) << splat<N>(u32(23))));
          t12 = t11;
        }
        const auto t13 = select((x1 != splat<N>(u8(0))), (x2 * t12), splat<N>(0.0f));
        store_some(y0_row, at, t13, count);
      }
    }
  }
}
}
