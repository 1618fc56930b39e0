// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_stage0
// var, stage 0(int64 number, int64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        store(y0_row.at, i, (x3 * splat<N>(-2.3283064e-10f)), block.stream);
      }
      advance(x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_stage1
// var, stage 1
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  const Sweep::Operand y1_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto t0 = fma(x3, splat<N>(2.3283064e-10f), x4);
        const auto t0_1 = fma(x3_1, splat<N>(2.3283064e-10f), x4);
        const auto t0_2 = fma(x3_2, splat<N>(2.3283064e-10f), x4);
        const auto t0_3 = fma(x3_3, splat<N>(2.3283064e-10f), x4);
        const auto t1 = bitcast<f32>((bitcast<i32>(t0) & splat<N>(i32(0x7fffffffu))));
        const auto t1_1 = bitcast<f32>((bitcast<i32>(t0_1) & splat<N>(i32(0x7fffffffu))));
        const auto t1_2 = bitcast<f32>((bitcast<i32>(t0_2) & splat<N>(i32(0x7fffffffu))));
        const auto t1_3 = bitcast<f32>((bitcast<i32>(t0_3) & splat<N>(i32(0x7fffffffu))));
        y0.add(k + 0, t1);
        y1.add(k + 0, t0);
        y0.add(k + 1, t1_1);
        y1.add(k + 1, t0_1);
        y0.add(k + 2, t1_2);
        y1.add(k + 2, t0_2);
        y0.add(k + 3, t1_3);
        y1.add(k + 3, t0_3);
      }
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = fma(x3, splat<N>(2.3283064e-10f), x4);
        const auto t1 = bitcast<f32>((bitcast<i32>(t0) & splat<N>(i32(0x7fffffffu))));
        y0.add(u64(k) % 4 + 0, select(real, t1, splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y1.kIdentity)));
      }
      if (u64(k) % 8 == 7) y1.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_stage2
// var, stage 2(int64 number, int64 number, float32, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t1 = x3 * splat<N>(4.2949673e+09f);
        const auto t2 = ((x4 / t0) + (x5 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
        const auto t3 = bitcast<f32>((bitcast<i32>(t2) & splat<N>(i32(0x7fffffffu))));
        const auto t4 = t3 * splat<N>(7.888609e-31f);
        const auto t5 = select((t1 < t4), t4, t1);
        const auto t6 = select((t5 < splat<N>(0.0f)), splat<N>(0.0f), t5);
        const auto t7 = (bitcast<i32>(t6) & splat<N>(i32(0x7fffffffu))) >> splat<N>(i32(23));
        const auto t8 = greater((splat<N>(i32(254)) - t7), splat<N>(i32(1)));
        const auto t9 = lesser(t8, splat<N>(i32(253))) << splat<N>(i32(23));
        const auto t10 = bitcast<f32>(t9);
        store(y0_row.at, i, t10, block.stream);
        store(y1_row.at, i, ((-t2) * t10), block.stream);
      }
      advance(x3_row, x4_row, x5_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_stage3
// var, stage 3
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[3];
  const Sweep::Operand y1_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto t0 = fma(x3, x4, x5);
        const auto t0_1 = fma(x3_1, x4, x5);
        const auto t0_2 = fma(x3_2, x4, x5);
        const auto t0_3 = fma(x3_3, x4, x5);
        y0.add(k + 0, (t0 * t0));
        y1.add(k + 0, t0);
        y0.add(k + 1, (t0_1 * t0_1));
        y1.add(k + 1, t0_1);
        y0.add(k + 2, (t0_2 * t0_2));
        y1.add(k + 2, t0_2);
        y0.add(k + 3, (t0_3 * t0_3));
        y1.add(k + 3, t0_3);
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = fma(x3, x4, x5);
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y1.kIdentity)));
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
#define OPFORGE_ENTRY opforge_var_stage4
// var, stage 4(int64 number, int64 number, float32, float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(greater((x1 - x0), splat<1>(i64(0))));
  const auto t1 = splat<N>(convert<f32>(x1)[0]);
  const auto t2 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t3 = x3 - (x4 * (x4 / t1));
        const auto t4 = select((t3 < splat<N>(0.0f)), splat<N>(0.0f), t3);
        store(y0_row.at, i, (((t4 / t2) / x5) / x5), block.stream);
      }
      advance(x3_row, x4_row, x5_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage0
// var_backward, stage 0(int64 number, int64 number, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        store(y0_row.at, i, (x3 * splat<N>(-2.3283064e-10f)), block.stream);
      }
      advance(x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage1
// var_backward, stage 1
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        y0.add(k + 0, fma(x3, splat<N>(2.3283064e-10f), x4));
        y0.add(k + 1, fma(x3_1, splat<N>(2.3283064e-10f), x4));
        y0.add(k + 2, fma(x3_2, splat<N>(2.3283064e-10f), x4));
        y0.add(k + 3, fma(x3_3, splat<N>(2.3283064e-10f), x4));
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, fma(x3, splat<N>(2.3283064e-10f), x4), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage2
// var_backward, stage 2(int64 number, int64 number, float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto t1 = ((x3 / t0) + (x4 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
        store(y0_row.at, i, t1, block.stream);
      }
      advance(x3_row, x4_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage3
// var_backward, stage 3
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        y0.add(k + 0, (x3 - x4));
        y0.add(k + 1, (x3_1 - x4));
        y0.add(k + 2, (x3_2 - x4));
        y0.add(k + 3, (x3_3 - x4));
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, (x3 - x4), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage4
// var_backward, stage 4(int64 number, int64 number, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(greater((x1 - x0), splat<1>(i64(0))));
  const auto t1 = splat<N>(t0[0]);
  const auto t2 = splat<N>(convert<f32>(x1)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    Row y1_row = block.row(3, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto t3 = x3 / t1;
        store(y0_row.at, i, (((-t3) / t2) * (splat<N>(2.0f) * x4)), block.stream);
        store(y1_row.at, i, t3, block.stream);
      }
      advance(x3_row, x4_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_var_backward_stage5
// var_backward, stage 5
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand y0_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto t0 = x4 * (x5 - x6);
        const auto t0_1 = x4 * (x5_1 - x6);
        const auto t0_2 = x4 * (x5_2 - x6);
        const auto t0_3 = x4 * (x5_3 - x6);
        store(y0_row, at + 0 * N, ((x3 + t0) + t0), y0_given.streams);
        store(y0_row, at + 1 * N, ((x3 + t0_1) + t0_1), y0_given.streams);
        store(y0_row, at + 2 * N, ((x3 + t0_2) + t0_2), y0_given.streams);
        store(y0_row, at + 3 * N, ((x3 + t0_3) + t0_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto t0 = x4 * (x5 - x6);
        store_some(y0_row, at, ((x3 + t0) + t0), count);
      }
    }
  }
}
}
