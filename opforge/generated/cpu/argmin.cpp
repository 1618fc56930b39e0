// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_argmin_stage0
// argmin, stage 0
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
    Max<i32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto t0 = bitcast<i32>((x1 + splat<N>(0.0f)));
        const auto t0_1 = bitcast<i32>((x1_1 + splat<N>(0.0f)));
        const auto t0_2 = bitcast<i32>((x1_2 + splat<N>(0.0f)));
        const auto t0_3 = bitcast<i32>((x1_3 + splat<N>(0.0f)));
        const auto t1 = (t0 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_1 = (t0_1 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_2 = (t0_2 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_3 = (t0_3 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t2 = select((x1 != x1), splat<N>(i32(0x7fffffffu)), (~(t0 ^ t1)));
        const auto t2_1 = select((x1_1 != x1_1), splat<N>(i32(0x7fffffffu)), (~(t0_1 ^ t1_1)));
        const auto t2_2 = select((x1_2 != x1_2), splat<N>(i32(0x7fffffffu)), (~(t0_2 ^ t1_2)));
        const auto t2_3 = select((x1_3 != x1_3), splat<N>(i32(0x7fffffffu)), (~(t0_3 ^ t1_3)));
        y0.add(k + 0, t2);
        y0.add(k + 1, t2_1);
        y0.add(k + 2, t2_2);
        y0.add(k + 3, t2_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto t0 = bitcast<i32>((x1 + splat<N>(0.0f)));
        const auto t1 = (t0 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t2 = select((x1 != x1), splat<N>(i32(0x7fffffffu)), (~(t0 ^ t1)));
        y0.add(u64(k) % 4 + 0, select(real, t2, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_argmin_stage1
// argmin, stage 1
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
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<i32, N>(x2_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<i32, N> y0;
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x3 = position;
        position += position_step;
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x3_1 = position;
        position += position_step;
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x3_2 = position;
        position += position_step;
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto x3_3 = position;
        position += position_step;
        const auto t0 = bitcast<i32>((x1 + splat<N>(0.0f)));
        const auto t0_1 = bitcast<i32>((x1_1 + splat<N>(0.0f)));
        const auto t0_2 = bitcast<i32>((x1_2 + splat<N>(0.0f)));
        const auto t0_3 = bitcast<i32>((x1_3 + splat<N>(0.0f)));
        const auto t1 = (t0 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_1 = (t0_1 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_2 = (t0_2 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t1_3 = (t0_3 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t2 = select((x1 != x1), splat<N>(i32(0x7fffffffu)), (~(t0 ^ t1)));
        const auto t2_1 = select((x1_1 != x1_1), splat<N>(i32(0x7fffffffu)), (~(t0_1 ^ t1_1)));
        const auto t2_2 = select((x1_2 != x1_2), splat<N>(i32(0x7fffffffu)), (~(t0_2 ^ t1_2)));
        const auto t2_3 = select((x1_3 != x1_3), splat<N>(i32(0x7fffffffu)), (~(t0_3 ^ t1_3)));
        const auto t3 = select((t2 == x2), (~x3), splat<N>(i32(0x80000000u)));
        const auto t3_1 = select((t2_1 == x2), (~x3_1), splat<N>(i32(0x80000000u)));
        const auto t3_2 = select((t2_2 == x2), (~x3_2), splat<N>(i32(0x80000000u)));
        const auto t3_3 = select((t2_3 == x2), (~x3_3), splat<N>(i32(0x80000000u)));
        y0.add(k + 0, t3);
        y0.add(k + 1, t3_1);
        y0.add(k + 2, t3_2);
        y0.add(k + 3, t3_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x3 = position;
        position += position_step;
        const auto t0 = bitcast<i32>((x1 + splat<N>(0.0f)));
        const auto t1 = (t0 >> splat<N>(i32(31))) & splat<N>(i32(0x7fffffffu));
        const auto t2 = select((x1 != x1), splat<N>(i32(0x7fffffffu)), (~(t0 ^ t1)));
        const auto t3 = select((t2 == x2), (~x3), splat<N>(i32(0x80000000u)));
        y0.add(u64(k) % 4 + 0, select(real, t3, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_argmin_stage2
// argmin, stage 2(int32) -> int64
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 8);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<i32, N>(x1_row.at, i);
        store(y0_row.at, i, convert<i64>((~x1)), block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}
