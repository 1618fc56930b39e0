// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scan_stage0
// scan, stage 0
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
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Scan<f32, f64, N, false, false> scan0_state;
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x1 = position;
        position += position_step;
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x1_1 = position;
        position += position_step;
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x1_2 = position;
        position += position_step;
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x1_3 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(a, b, across);
        };
        const auto t0 = select((x1 == splat<N>(i32(0))), splat<N>(0.0f), x2);
        const auto t0_1 = select((x1_1 == splat<N>(i32(0))), splat<N>(0.0f), x2_1);
        const auto t0_2 = select((x1_2 == splat<N>(i32(0))), splat<N>(0.0f), x2_2);
        const auto t0_3 = select((x1_3 == splat<N>(i32(0))), splat<N>(0.0f), x2_3);
        const auto t1 = scan0(t0, x3);
        const auto t1_1 = scan0(t0_1, x3_1);
        const auto t1_2 = scan0(t0_2, x3_2);
        const auto t1_3 = scan0(t0_3, x3_3);
        store(y0_row, at + 0 * N, fma(t0, t1, x3), y0_given.streams);
        store(y0_row, at + 1 * N, fma(t0_1, t1_1, x3_1), y0_given.streams);
        store(y0_row, at + 2 * N, fma(t0_2, t1_2, x3_2), y0_given.streams);
        store(y0_row, at + 3 * N, fma(t0_3, t1_3, x3_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x1 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(select(real, a, decltype(a){} + 1), select(real, b, decltype(b){}), across);
        };
        const auto t0 = select((x1 == splat<N>(i32(0))), splat<N>(0.0f), x2);
        const auto t1 = scan0(t0, x3);
        store_some(y0_row, at, fma(t0, t1, x3), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scan_backward_stage0
// scan_backward, stage 0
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
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Scan<f32, f64, N, false, false> scan0_state;
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x1 = position;
        position += position_step;
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x1_1 = position;
        position += position_step;
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x1_2 = position;
        position += position_step;
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x1_3 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(a, b, across);
        };
        const auto t0 = select((x1 == splat<N>(i32(0))), splat<N>(0.0f), x2);
        const auto t0_1 = select((x1_1 == splat<N>(i32(0))), splat<N>(0.0f), x2_1);
        const auto t0_2 = select((x1_2 == splat<N>(i32(0))), splat<N>(0.0f), x2_2);
        const auto t0_3 = select((x1_3 == splat<N>(i32(0))), splat<N>(0.0f), x2_3);
        const auto t1 = scan0(t0, x3);
        const auto t1_1 = scan0(t0_1, x3_1);
        const auto t1_2 = scan0(t0_2, x3_2);
        const auto t1_3 = scan0(t0_3, x3_3);
        store(y0_row, at + 0 * N, t1, y0_given.streams);
        store(y0_row, at + 1 * N, t1_1, y0_given.streams);
        store(y0_row, at + 2 * N, t1_2, y0_given.streams);
        store(y0_row, at + 3 * N, t1_3, y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x1 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(select(real, a, decltype(a){} + 1), select(real, b, decltype(b){}), across);
        };
        const auto t0 = select((x1 == splat<N>(i32(0))), splat<N>(0.0f), x2);
        const auto t1 = scan0(t0, x3);
        store_some(y0_row, at, t1, count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scan_backward_stage1
// scan_backward, stage 1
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
  const Sweep::Operand x3_given = sweep.operands[2];
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand y0_given = sweep.operands[4];
  const Sweep::Operand y1_given = sweep.operands[5];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Scan<f32, f64, N, true, false> scan0_state;
    const i32 position_step = -(across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first - position_step * (steps - 1));
    for (i64 k = steps - 1; k >= quads * 4; --k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x1 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(select(real, a, decltype(a){} + 1), select(real, b, decltype(b){}), across);
        };
        const auto t0 = x1 == splat<N>(i32(0));
        const auto t1 = select(t0, splat<N>(0.0f), x4);
        const auto t2 = scan0(t1, (x2 * t1));
        const auto t3 = select((~t0), ((x2 * x3) + (t2 * x3)), splat<N>(0.0f));
        store_some(y0_row, at, t3, count);
        store_some(y1_row, at, (x2 + t2), count);
      }
    }
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = ((quads - quad) * 4 - 1 - k) * N;
        const auto x2 = load<f32, N>(x2_row, at + -0 * N);
        const auto x3 = load<f32, N>(x3_row, at + -0 * N);
        const auto x4 = load<f32, N>(x4_row, at + -0 * N);
        const auto x1 = position;
        position += position_step;
        const auto x2_1 = load<f32, N>(x2_row, at + -1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + -1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + -1 * N);
        const auto x1_1 = position;
        position += position_step;
        const auto x2_2 = load<f32, N>(x2_row, at + -2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + -2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + -2 * N);
        const auto x1_2 = position;
        position += position_step;
        const auto x2_3 = load<f32, N>(x2_row, at + -3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + -3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + -3 * N);
        const auto x1_3 = position;
        position += position_step;
        const auto scan0 = [&](auto a, auto b) __attribute__((always_inline)) {
          return scan0_state(a, b, across);
        };
        const auto t0 = x1 == splat<N>(i32(0));
        const auto t0_1 = x1_1 == splat<N>(i32(0));
        const auto t0_2 = x1_2 == splat<N>(i32(0));
        const auto t0_3 = x1_3 == splat<N>(i32(0));
        const auto t1 = select(t0, splat<N>(0.0f), x4);
        const auto t1_1 = select(t0_1, splat<N>(0.0f), x4_1);
        const auto t1_2 = select(t0_2, splat<N>(0.0f), x4_2);
        const auto t1_3 = select(t0_3, splat<N>(0.0f), x4_3);
        const auto t2 = scan0(t1, (x2 * t1));
        const auto t2_1 = scan0(t1_1, (x2_1 * t1_1));
        const auto t2_2 = scan0(t1_2, (x2_2 * t1_2));
        const auto t2_3 = scan0(t1_3, (x2_3 * t1_3));
        const auto t3 = select((~t0), ((x2 * x3) + (t2 * x3)), splat<N>(0.0f));
        const auto t3_1 = select((~t0_1), ((x2_1 * x3_1) + (t2_1 * x3_1)), splat<N>(0.0f));
        const auto t3_2 = select((~t0_2), ((x2_2 * x3_2) + (t2_2 * x3_2)), splat<N>(0.0f));
        const auto t3_3 = select((~t0_3), ((x2_3 * x3_3) + (t2_3 * x3_3)), splat<N>(0.0f));
        store(y0_row, at + -0 * N, t3, y0_given.streams);
        store(y1_row, at + -0 * N, (x2 + t2), y1_given.streams);
        store(y0_row, at + -1 * N, t3_1, y0_given.streams);
        store(y1_row, at + -1 * N, (x2_1 + t2_1), y1_given.streams);
        store(y0_row, at + -2 * N, t3_2, y0_given.streams);
        store(y1_row, at + -2 * N, (x2_2 + t2_2), y1_given.streams);
        store(y0_row, at + -3 * N, t3_3, y0_given.streams);
        store(y1_row, at + -3 * N, (x2_3 + t2_3), y1_given.streams);
      }
    }
  }
}
}
