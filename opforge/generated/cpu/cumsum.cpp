// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cumsum_stage0
// cumsum, stage 0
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
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Scan<f32, f64, N, false, true> scan0_state;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(a, b, across);
        };
        const auto t0 = scan0(splat<N>(1.0f), x1);
        const auto t0_1 = scan0(splat<N>(1.0f), x1_1);
        const auto t0_2 = scan0(splat<N>(1.0f), x1_2);
        const auto t0_3 = scan0(splat<N>(1.0f), x1_3);
        store(y0_row, at + 0 * N, (t0 + x1), y0_given.streams);
        store(y0_row, at + 1 * N, (t0_1 + x1_1), y0_given.streams);
        store(y0_row, at + 2 * N, (t0_2 + x1_2), y0_given.streams);
        store(y0_row, at + 3 * N, (t0_3 + x1_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(select(real, a, decltype(a){} + 1), select(real, b, decltype(b){}), across);
        };
        const auto t0 = scan0(splat<N>(1.0f), x1);
        store_some(y0_row, at, (t0 + x1), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cumsum_backward_stage0
// cumsum_backward, stage 0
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
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Scan<f32, f64, N, true, true> scan0_state;
    for (i64 k = steps - 1; k >= quads * 4; --k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(select(real, a, decltype(a){} + 1), select(real, b, decltype(b){}), across);
        };
        const auto t0 = scan0(splat<N>(1.0f), x1);
        store_some(y0_row, at, (x1 + t0), count);
      }
    }
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = ((quads - quad) * 4 - 1 - k) * N;
        const auto x1 = load<f32, N>(x1_row, at + -0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + -1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + -2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + -3 * N);
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(a, b, across);
        };
        const auto t0 = scan0(splat<N>(1.0f), x1);
        const auto t0_1 = scan0(splat<N>(1.0f), x1_1);
        const auto t0_2 = scan0(splat<N>(1.0f), x1_2);
        const auto t0_3 = scan0(splat<N>(1.0f), x1_3);
        store(y0_row, at + -0 * N, (x1 + t0), y0_given.streams);
        store(y0_row, at + -1 * N, (x1_1 + t0_1), y0_given.streams);
        store(y0_row, at + -2 * N, (x1_2 + t0_2), y0_given.streams);
        store(y0_row, at + -3 * N, (x1_3 + t0_3), y0_given.streams);
      }
    }
  }
}
}
