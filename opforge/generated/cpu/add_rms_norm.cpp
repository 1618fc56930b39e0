// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage0
// add_rms_norm, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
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
        const auto t0 = x2 + x3;
        const auto t0_1 = x2_1 + x3_1;
        const auto t0_2 = x2_2 + x3_2;
        const auto t0_3 = x2_3 + x3_3;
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
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = x2 + x3;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage1
// add_rms_norm, stage 1(int64 number, float32) -> bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t1 = (x2 / t0) + splat<N>(1.1920929e-07f);
        const auto t2 = both((splat<N>(5.9604645e-08f) < t1), (t1 < splat<N>(1.6777216e+07f)));
        store(y0_row.at, i, select((~t2), splat<N>(u8(1)), splat<N>(u8(0))), block.stream);
      }
      advance(x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage2
// add_rms_norm, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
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
        const auto t0 = bitcast<i32>((x2 + x3)) & splat<N>(i32(0x7fffffffu));
        const auto t0_1 = bitcast<i32>((x2_1 + x3_1)) & splat<N>(i32(0x7fffffffu));
        const auto t0_2 = bitcast<i32>((x2_2 + x3_2)) & splat<N>(i32(0x7fffffffu));
        const auto t0_3 = bitcast<i32>((x2_3 + x3_3)) & splat<N>(i32(0x7fffffffu));
        y0.add(k + 0, bitcast<f32>(t0));
        y0.add(k + 1, bitcast<f32>(t0_1));
        y0.add(k + 2, bitcast<f32>(t0_2));
        y0.add(k + 3, bitcast<f32>(t0_3));
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = bitcast<i32>((x2 + x3)) & splat<N>(i32(0x7fffffffu));
        y0.add(u64(k) % 4 + 0, select(real, bitcast<f32>(t0), splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage3
// add_rms_norm, stage 3(int64 number, bool, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 1);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<u8, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t0 = x2 != splat<N>(u8(0));
        auto t5 = splat<N>(1.0f);
        if (any(t0)) [[unlikely]] {
          const auto t1 = select((x3 < splat<N>(0.00034526698f)), splat<N>(0.00034526698f), x3);
          const auto t2 = (bitcast<i32>(t1) & splat<N>(i32(0x7fffffffu))) >> splat<N>(i32(23));
          const auto t3 = greater((splat<N>(i32(254)) - t2), splat<N>(i32(1)));
          const auto t4 = lesser(t3, splat<N>(i32(253))) << splat<N>(i32(23));
          t5 = select(t0, bitcast<f32>(t4), t5);
        }
        store(y0_row.at, i, t5, block.stream);
      }
      advance(x2_row, x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage4
// add_rms_norm, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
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
        const auto t0 = (x2 + x3) * x4;
        const auto t0_1 = (x2_1 + x3_1) * x4;
        const auto t0_2 = (x2_2 + x3_2) * x4;
        const auto t0_3 = (x2_3 + x3_3) * x4;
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
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = (x2 + x3) * x4;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage5
// add_rms_norm, stage 5(int64 number, bool, float32, float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 1);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row x4_row = block.row(2, row, kGranule * 4);
    Row x5_row = block.row(3, row, kGranule * 4);
    Row y0_row = block.row(4, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<u8, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t1 = (select((x2 != splat<N>(u8(0))), x3, x4) / t0) + ((splat<N>(1.1920929e-07f) * x5) * x5);
        store(y0_row.at, i, (splat<N>(1.0f) / sqrt(t1)), block.stream);
      }
      advance(x2_row, x3_row, x4_row, x5_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_stage6
// add_rms_norm, stage 6
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand y0_given = sweep.operands[5];
  const Sweep::Operand y1_given = sweep.operands[6];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        const auto t0 = x2 + x3;
        const auto t0_1 = x2_1 + x3_1;
        const auto t0_2 = x2_2 + x3_2;
        const auto t0_3 = x2_3 + x3_3;
        store(y0_row, at + 0 * N, (((t0 * x4) * x5) * x6), y0_given.streams);
        store(y1_row, at + 0 * N, t0, y1_given.streams);
        store(y0_row, at + 1 * N, (((t0_1 * x4) * x5) * x6_1), y0_given.streams);
        store(y1_row, at + 1 * N, t0_1, y1_given.streams);
        store(y0_row, at + 2 * N, (((t0_2 * x4) * x5) * x6_2), y0_given.streams);
        store(y1_row, at + 2 * N, t0_2, y1_given.streams);
        store(y0_row, at + 3 * N, (((t0_3 * x4) * x5) * x6_3), y0_given.streams);
        store(y1_row, at + 3 * N, t0_3, y1_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        const auto t0 = x2 + x3;
        store_some(y0_row, at, (((t0 * x4) * x5) * x6), count);
        store_some(y1_row, at, t0, count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage0
// finish(float64) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 8);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f64, N>(x0_row.at, i);
        store(y0_row.at, i, convert<f32>(x0), block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage1
// add_rms_norm_backward, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand y0_given = sweep.operands[4];
  const Sweep::Operand y1_given = sweep.operands[5];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto t0 = x2 + x3;
        const auto t0_1 = x2_1 + x3_1;
        const auto t0_2 = x2_2 + x3_2;
        const auto t0_3 = x2_3 + x3_3;
        y0.add(k + 0, (t0 * t0));
        y1.add(k + 0, ((x4 * x5) * t0));
        y0.add(k + 1, (t0_1 * t0_1));
        y1.add(k + 1, ((x4_1 * x5_1) * t0_1));
        y0.add(k + 2, (t0_2 * t0_2));
        y1.add(k + 2, ((x4_2 * x5_2) * t0_2));
        y0.add(k + 3, (t0_3 * t0_3));
        y1.add(k + 3, ((x4_3 * x5_3) * t0_3));
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto t0 = x2 + x3;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, ((x4 * x5) * t0), splat<N>(y1.kIdentity)));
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
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage2
// add_rms_norm_backward, stage 1(int64 number, float32) -> bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t1 = (x2 / t0) + splat<N>(1.1920929e-07f);
        const auto t2 = both((splat<N>(5.9604645e-08f) < t1), (t1 < splat<N>(1.6777216e+07f)));
        store(y0_row.at, i, select((~t2), splat<N>(u8(1)), splat<N>(u8(0))), block.stream);
      }
      advance(x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage3
// add_rms_norm_backward, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand y0_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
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
        const auto t0 = bitcast<i32>((x2 + x3)) & splat<N>(i32(0x7fffffffu));
        const auto t0_1 = bitcast<i32>((x2_1 + x3_1)) & splat<N>(i32(0x7fffffffu));
        const auto t0_2 = bitcast<i32>((x2_2 + x3_2)) & splat<N>(i32(0x7fffffffu));
        const auto t0_3 = bitcast<i32>((x2_3 + x3_3)) & splat<N>(i32(0x7fffffffu));
        y0.add(k + 0, bitcast<f32>(t0));
        y0.add(k + 1, bitcast<f32>(t0_1));
        y0.add(k + 2, bitcast<f32>(t0_2));
        y0.add(k + 3, bitcast<f32>(t0_3));
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = bitcast<i32>((x2 + x3)) & splat<N>(i32(0x7fffffffu));
        y0.add(u64(k) % 4 + 0, select(real, bitcast<f32>(t0), splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage4
// add_rms_norm_backward, stage 3(int64 number, bool, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 1);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<u8, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto t0 = x2 != splat<N>(u8(0));
        auto t5 = splat<N>(1.0f);
        if (any(t0)) [[unlikely]] {
          const auto t1 = select((x3 < splat<N>(0.00034526698f)), splat<N>(0.00034526698f), x3);
          const auto t2 = (bitcast<i32>(t1) & splat<N>(i32(0x7fffffffu))) >> splat<N>(i32(23));
          const auto t3 = greater((splat<N>(i32(254)) - t2), splat<N>(i32(1)));
          const auto t4 = lesser(t3, splat<N>(i32(253))) << splat<N>(i32(23));
          t5 = select(t0, bitcast<f32>(t4), t5);
        }
        store(y0_row.at, i, t5, block.stream);
      }
      advance(x2_row, x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage5
// add_rms_norm_backward, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand y0_given = sweep.operands[5];
  const Sweep::Operand y1_given = sweep.operands[6];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        const auto t0 = (x2 + x3) * x4;
        const auto t0_1 = (x2_1 + x3_1) * x4;
        const auto t0_2 = (x2_2 + x3_2) * x4;
        const auto t0_3 = (x2_3 + x3_3) * x4;
        y0.add(k + 0, (t0 * t0));
        y1.add(k + 0, ((x5 * x6) * t0));
        y0.add(k + 1, (t0_1 * t0_1));
        y1.add(k + 1, ((x5_1 * x6_1) * t0_1));
        y0.add(k + 2, (t0_2 * t0_2));
        y1.add(k + 2, ((x5_2 * x6_2) * t0_2));
        y0.add(k + 3, (t0_3 * t0_3));
        y1.add(k + 3, ((x5_3 * x6_3) * t0_3));
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        const auto t0 = (x2 + x3) * x4;
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, ((x5 * x6) * t0), splat<N>(y1.kIdentity)));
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
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage6
// add_rms_norm_backward, stage 5(int64 number, bool, float32, float32, float32, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto t0 = convert<f32>(x0);
  const auto t1 = splat<N>(t0[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 1);
    Row x3_row = block.row(1, row, kGranule * 4);
    Row x4_row = block.row(2, row, kGranule * 4);
    Row x5_row = block.row(3, row, kGranule * 4);
    Row x6_row = block.row(4, row, kGranule * 4);
    Row x7_row = block.row(5, row, kGranule * 4);
    Row y0_row = block.row(6, row, kGranule * 4);
    Row y1_row = block.row(7, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row, x4_row, x5_row, x6_row, x7_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<u8, N>(x2_row.at, i);
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto x7 = load<f32, N>(x7_row.at, i);
        const auto t2 = x2 != splat<N>(u8(0));
        const auto t3 = (select(t2, x3, x4) / t1) + ((splat<N>(1.1920929e-07f) * x5) * x5);
        const auto t4 = splat<N>(1.0f) / sqrt(t3);
        const auto t5 = select(t2, x6, x7) * ((splat<N>(-0.5f) * t4) / t3);
        store(y0_row.at, i, t4, block.stream);
        store(y1_row.at, i, (t5 / t1), block.stream);
      }
      advance(x2_row, x3_row, x4_row, x5_row, x6_row, x7_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_add_rms_norm_backward_stage7
// add_rms_norm_backward, stage 6
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<i64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand x9_given = sweep.operands[7];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x4_given = sweep.operands[2];
  const Sweep::Operand x7_given = sweep.operands[5];
  const Sweep::Operand x8_given = sweep.operands[6];
  const Sweep::Operand y0_given = sweep.operands[8];
  const Sweep::Operand y1_given = sweep.operands[9];
  const Sweep::Operand y2_given = sweep.operands[10];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    const auto x9 = of_row<f32, N>(x9_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x7_row = x7_given.at + run * x7_given.pitch;
    char* const x8_row = x8_given.at + run * x8_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    char* const y2_row = y2_given.at + run * y2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x7 = load<f32, N>(x7_row, at + 0 * N);
        const auto x8 = load<f32, N>(x8_row, at + 0 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x7_1 = load<f32, N>(x7_row, at + 1 * N);
        const auto x8_1 = load<f32, N>(x8_row, at + 1 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x7_2 = load<f32, N>(x7_row, at + 2 * N);
        const auto x8_2 = load<f32, N>(x8_row, at + 2 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x7_3 = load<f32, N>(x7_row, at + 3 * N);
        const auto x8_3 = load<f32, N>(x8_row, at + 3 * N);
        const auto t0 = (x7 + x8) * x9;
        const auto t0_1 = (x7_1 + x8_1) * x9;
        const auto t0_2 = (x7_2 + x8_2) * x9;
        const auto t0_3 = (x7_3 + x8_3) * x9;
        const auto t1 = x6 * t0;
        const auto t1_1 = x6 * t0_1;
        const auto t1_2 = x6 * t0_2;
        const auto t1_3 = x6 * t0_3;
        const auto t2 = x2 + (((((x3 * x4) * x5) + t1) + t1) * x9);
        const auto t2_1 = x2_1 + (((((x3_1 * x4_1) * x5) + t1_1) + t1_1) * x9);
        const auto t2_2 = x2_2 + (((((x3_2 * x4_2) * x5) + t1_2) + t1_2) * x9);
        const auto t2_3 = x2_3 + (((((x3_3 * x4_3) * x5) + t1_3) + t1_3) * x9);
        store(y0_row, at + 0 * N, t2, y0_given.streams);
        store(y1_row, at + 0 * N, t2, y1_given.streams);
        accumulate(y2_row, low, at + 0 * N, (x3 * (t0 * x5)));
        store(y0_row, at + 1 * N, t2_1, y0_given.streams);
        store(y1_row, at + 1 * N, t2_1, y1_given.streams);
        accumulate(y2_row, low, at + 1 * N, (x3_1 * (t0_1 * x5)));
        store(y0_row, at + 2 * N, t2_2, y0_given.streams);
        store(y1_row, at + 2 * N, t2_2, y1_given.streams);
        accumulate(y2_row, low, at + 2 * N, (x3_2 * (t0_2 * x5)));
        store(y0_row, at + 3 * N, t2_3, y0_given.streams);
        store(y1_row, at + 3 * N, t2_3, y1_given.streams);
        accumulate(y2_row, low, at + 3 * N, (x3_3 * (t0_3 * x5)));
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x7 = load_some<f32, N>(x7_row, at, count);
        const auto x8 = load_some<f32, N>(x8_row, at, count);
        const auto t0 = (x7 + x8) * x9;
        const auto t1 = x6 * t0;
        const auto t2 = x2 + (((((x3 * x4) * x5) + t1) + t1) * x9);
        store_some(y0_row, at, t2, count);
        store_some(y1_row, at, t2, count);
        accumulate(y2_row, low, at + 0 * N, select(real, (x3 * (t0 * x5)), Vec<f32, N>{}));
      }
    }
    if (!((sweep.runs + run + 1) & sweep.between_flushes)) flush_totals(y2_row, low, steps * N);
  }
}
}
