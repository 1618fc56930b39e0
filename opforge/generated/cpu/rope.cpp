// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_rope_stage0
// rope, stage 0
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
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand x5_given = sweep.operands[4];
  const Sweep::Operand x6_given = sweep.operands[5];
  const Sweep::Operand y0_given = sweep.operands[6];
  const Sweep::Operand y1_given = sweep.operands[7];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        store(y0_row, at + 0 * N, ((x1 * x2) + ((-x3) * x4)), y0_given.streams);
        store(y1_row, at + 0 * N, ((x3 * x5) + (x1 * x6)), y1_given.streams);
        store(y0_row, at + 1 * N, ((x1_1 * x2_1) + ((-x3_1) * x4_1)), y0_given.streams);
        store(y1_row, at + 1 * N, ((x3_1 * x5_1) + (x1_1 * x6_1)), y1_given.streams);
        store(y0_row, at + 2 * N, ((x1_2 * x2_2) + ((-x3_2) * x4_2)), y0_given.streams);
        store(y1_row, at + 2 * N, ((x3_2 * x5_2) + (x1_2 * x6_2)), y1_given.streams);
        store(y0_row, at + 3 * N, ((x1_3 * x2_3) + ((-x3_3) * x4_3)), y0_given.streams);
        store(y1_row, at + 3 * N, ((x3_3 * x5_3) + (x1_3 * x6_3)), y1_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        store_some(y0_row, at, ((x1 * x2) + ((-x3) * x4)), count);
        store_some(y1_row, at, ((x3 * x5) + (x1 * x6)), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_rope_backward_stage0
// rope_backward, stage 0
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
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand x5_given = sweep.operands[4];
  const Sweep::Operand x6_given = sweep.operands[5];
  const Sweep::Operand x7_given = sweep.operands[6];
  const Sweep::Operand x8_given = sweep.operands[7];
  const Sweep::Operand y0_given = sweep.operands[8];
  const Sweep::Operand y1_given = sweep.operands[9];
  const Sweep::Operand y2_given = sweep.operands[10];
  const Sweep::Operand y3_given = sweep.operands[11];
  const Sweep::Operand y4_given = sweep.operands[12];
  const Sweep::Operand y5_given = sweep.operands[13];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    char* const x7_row = x7_given.at + run * x7_given.pitch;
    char* const x8_row = x8_given.at + run * x8_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    char* const y2_row = y2_given.at + run * y2_given.pitch;
    char* const y3_row = y3_given.at + run * y3_given.pitch;
    char* const y4_row = y4_given.at + run * y4_given.pitch;
    char* const y5_row = y5_given.at + run * y5_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x7 = load<f32, N>(x7_row, at + 0 * N);
        const auto x8 = load<f32, N>(x8_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x7_1 = load<f32, N>(x7_row, at + 1 * N);
        const auto x8_1 = load<f32, N>(x8_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x7_2 = load<f32, N>(x7_row, at + 2 * N);
        const auto x8_2 = load<f32, N>(x8_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        const auto x7_3 = load<f32, N>(x7_row, at + 3 * N);
        const auto x8_3 = load<f32, N>(x8_row, at + 3 * N);
        store(y0_row, at + 0 * N, ((x1 * x2) + (x3 * x4)), y0_given.streams);
        store(y1_row, at + 0 * N, (x3 * x5), y1_given.streams);
        store(y2_row, at + 0 * N, ((x1 * x6) + (-(x3 * x7))), y2_given.streams);
        store(y3_row, at + 0 * N, (x3 * (-x8)), y3_given.streams);
        store(y4_row, at + 0 * N, (x1 * x8), y4_given.streams);
        store(y5_row, at + 0 * N, (x1 * x5), y5_given.streams);
        store(y0_row, at + 1 * N, ((x1_1 * x2_1) + (x3_1 * x4_1)), y0_given.streams);
        store(y1_row, at + 1 * N, (x3_1 * x5_1), y1_given.streams);
        store(y2_row, at + 1 * N, ((x1_1 * x6_1) + (-(x3_1 * x7_1))), y2_given.streams);
        store(y3_row, at + 1 * N, (x3_1 * (-x8_1)), y3_given.streams);
        store(y4_row, at + 1 * N, (x1_1 * x8_1), y4_given.streams);
        store(y5_row, at + 1 * N, (x1_1 * x5_1), y5_given.streams);
        store(y0_row, at + 2 * N, ((x1_2 * x2_2) + (x3_2 * x4_2)), y0_given.streams);
        store(y1_row, at + 2 * N, (x3_2 * x5_2), y1_given.streams);
        store(y2_row, at + 2 * N, ((x1_2 * x6_2) + (-(x3_2 * x7_2))), y2_given.streams);
        store(y3_row, at + 2 * N, (x3_2 * (-x8_2)), y3_given.streams);
        store(y4_row, at + 2 * N, (x1_2 * x8_2), y4_given.streams);
        store(y5_row, at + 2 * N, (x1_2 * x5_2), y5_given.streams);
        store(y0_row, at + 3 * N, ((x1_3 * x2_3) + (x3_3 * x4_3)), y0_given.streams);
        store(y1_row, at + 3 * N, (x3_3 * x5_3), y1_given.streams);
        store(y2_row, at + 3 * N, ((x1_3 * x6_3) + (-(x3_3 * x7_3))), y2_given.streams);
        store(y3_row, at + 3 * N, (x3_3 * (-x8_3)), y3_given.streams);
        store(y4_row, at + 3 * N, (x1_3 * x8_3), y4_given.streams);
        store(y5_row, at + 3 * N, (x1_3 * x5_3), y5_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        const auto x7 = load_some<f32, N>(x7_row, at, count);
        const auto x8 = load_some<f32, N>(x8_row, at, count);
        store_some(y0_row, at, ((x1 * x2) + (x3 * x4)), count);
        store_some(y1_row, at, (x3 * x5), count);
        store_some(y2_row, at, ((x1 * x6) + (-(x3 * x7))), count);
        store_some(y3_row, at, (x3 * (-x8)), count);
        store_some(y4_row, at, (x1 * x8), count);
        store_some(y5_row, at, (x1 * x5), count);
      }
    }
  }
}
}
