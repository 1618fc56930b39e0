// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_stage0
// normalize, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[1];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto t0 = bitcast<f32>((bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))));
        const auto t0_1 = bitcast<f32>((bitcast<i32>(x2_1) & splat<N>(i32(0x7fffffffu))));
        const auto t0_2 = bitcast<f32>((bitcast<i32>(x2_2) & splat<N>(i32(0x7fffffffu))));
        const auto t0_3 = bitcast<f32>((bitcast<i32>(x2_3) & splat<N>(i32(0x7fffffffu))));
        y0.add(k + 0, t0);
        y0.add(k + 1, t0_1);
        y0.add(k + 2, t0_2);
        y0.add(k + 3, t0_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto t0 = bitcast<f32>((bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))));
        y0.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_stage1
// normalize, stage 1(float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = (bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))) >> splat<N>(i32(23));
        const auto t1 = greater((splat<N>(i32(254)) - t0), splat<N>(i32(1)));
        const auto t2 = lesser(t1, splat<N>(i32(253))) << splat<N>(i32(23));
        store(y0_row.at, i, bitcast<f32>(t2), block.stream);
      }
      advance(x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_stage2
// normalize, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto t0 = x2 * x3;
        const auto t0_1 = x2_1 * x3;
        const auto t0_2 = x2_2 * x3;
        const auto t0_3 = x2_3 * x3;
        y0.add(k + 0, (t0 * t0));
        y0.add(k + 1, (t0_1 * t0_1));
        y0.add(k + 2, (t0_2 * t0_2));
        y0.add(k + 3, (t0_3 * t0_3));
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto t0 = x2 * x3;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_stage3
// normalize, stage 3(float64 number, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x0);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    Row y1_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t2 = select((x2 == splat<N>(0.0f)), splat<N>(0.0f), sqrt(x2));
        const auto t3 = (t2 / x3) < t1;
        store(y0_row.at, i, select(t3, splat<N>(1.0f), x3), block.stream);
        store(y1_row.at, i, select(t3, t1, t2), block.stream);
      }
      advance(x2_row, x3_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_stage4
// normalize, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        store(y0_row, at + 0 * N, ((x2 * x3) / x4), y0_given.streams);
        store(y0_row, at + 1 * N, ((x2_1 * x3) / x4), y0_given.streams);
        store(y0_row, at + 2 * N, ((x2_2 * x3) / x4), y0_given.streams);
        store(y0_row, at + 3 * N, ((x2_3 * x3) / x4), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        store_some(y0_row, at, ((x2 * x3) / x4), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage0
// normalize_backward, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[1];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto t0 = bitcast<f32>((bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))));
        const auto t0_1 = bitcast<f32>((bitcast<i32>(x2_1) & splat<N>(i32(0x7fffffffu))));
        const auto t0_2 = bitcast<f32>((bitcast<i32>(x2_2) & splat<N>(i32(0x7fffffffu))));
        const auto t0_3 = bitcast<f32>((bitcast<i32>(x2_3) & splat<N>(i32(0x7fffffffu))));
        y0.add(k + 0, t0);
        y0.add(k + 1, t0_1);
        y0.add(k + 2, t0_2);
        y0.add(k + 3, t0_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto t0 = bitcast<f32>((bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))));
        y0.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage1
// normalize_backward, stage 1(float64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t0 = (bitcast<i32>(x2) & splat<N>(i32(0x7fffffffu))) >> splat<N>(i32(23));
        const auto t1 = greater((splat<N>(i32(254)) - t0), splat<N>(i32(1)));
        const auto t2 = lesser(t1, splat<N>(i32(253))) << splat<N>(i32(23));
        store(y0_row.at, i, bitcast<f32>(t2), block.stream);
      }
      advance(x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage2
// normalize_backward, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto t0 = x2 * x3;
        const auto t0_1 = x2_1 * x3;
        const auto t0_2 = x2_2 * x3;
        const auto t0_3 = x2_3 * x3;
        y0.add(k + 0, (t0 * t0));
        y0.add(k + 1, (t0_1 * t0_1));
        y0.add(k + 2, (t0_2 * t0_2));
        y0.add(k + 3, (t0_3 * t0_3));
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto t0 = x2 * x3;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage3
// normalize_backward, stage 3(float64 number, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x0);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    Row y1_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t2 = select((x2 == splat<N>(0.0f)), splat<N>(0.0f), sqrt(x2));
        const auto t3 = (t2 / x3) < t1;
        store(y0_row.at, i, select(t3, splat<N>(1.0f), x3), block.stream);
        store(y1_row.at, i, select(t3, t1, t2), block.stream);
      }
      advance(x2_row, x3_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage4
// normalize_backward, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand y0_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        y0.add(k + 0, ((-x2) * (((x3 * x4) / x5) / x5)));
        y0.add(k + 1, ((-x2_1) * (((x3_1 * x4) / x5) / x5)));
        y0.add(k + 2, ((-x2_2) * (((x3_2 * x4) / x5) / x5)));
        y0.add(k + 3, ((-x2_3) * (((x3_3 * x4) / x5) / x5)));
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, ((-x2) * (((x3 * x4) / x5) / x5)), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage5
// normalize_backward, stage 5(float64 number, float32, float32, float32) -> bool, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row x4_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 1);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row, x4_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto t1 = x2 == splat<N>(0.0f);
        const auto t2 = sqrt(x2);
        const auto t3 = both((~((select(t1, splat<N>(0.0f), t2) / x3) < t0)), (~t1));
        store(y0_row.at, i, select(t3, splat<N>(u8(1)), splat<N>(u8(0))), block.stream);
        store(y1_row.at, i, (x4 / (splat<N>(2.0f) * t2)), block.stream);
      }
      advance(x2_row, x3_row, x4_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_normalize_backward_stage6
// normalize_backward, stage 6
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand x8_given = sweep.operands[6];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x7_given = sweep.operands[5];
  const Sweep::Operand y0_given = sweep.operands[7];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<u8, N>(x5_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    const auto x8 = of_row<f32, N>(x8_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x7_row = x7_given.at + run * x7_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x7 = load<f32, N>(x7_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x7_1 = load<f32, N>(x7_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x7_2 = load<f32, N>(x7_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x7_3 = load<f32, N>(x7_row, at + 3 * N);
        const auto t0 = select((x5 != splat<N>(u8(0))), ((x6 * (splat<N>(2.0f) * (x7 * x8))) * x8), splat<N>(0.0f));
        const auto t0_1 = select((x5 != splat<N>(u8(0))), ((x6 * (splat<N>(2.0f) * (x7_1 * x8))) * x8), splat<N>(0.0f));
        const auto t0_2 = select((x5 != splat<N>(u8(0))), ((x6 * (splat<N>(2.0f) * (x7_2 * x8))) * x8), splat<N>(0.0f));
        const auto t0_3 = select((x5 != splat<N>(u8(0))), ((x6 * (splat<N>(2.0f) * (x7_3 * x8))) * x8), splat<N>(0.0f));
        store(y0_row, at + 0 * N, (((x2 / x3) * x4) + t0), y0_given.streams);
        store(y0_row, at + 1 * N, (((x2_1 / x3) * x4) + t0_1), y0_given.streams);
        store(y0_row, at + 2 * N, (((x2_2 / x3) * x4) + t0_2), y0_given.streams);
        store(y0_row, at + 3 * N, (((x2_3 / x3) * x4) + t0_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x7 = load_some<f32, N>(x7_row, at, count);
        const auto t0 = select((x5 != splat<N>(u8(0))), ((x6 * (splat<N>(2.0f) * (x7 * x8))) * x8), splat<N>(0.0f));
        store_some(y0_row, at, (((x2 / x3) * x4) + t0), count);
      }
    }
  }
}
}
