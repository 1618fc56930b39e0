// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_stage0
// log_softmax, stage 0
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
#define OPFORGE_ENTRY opforge_log_softmax_stage1
// log_softmax, stage 1(float32) -> float32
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
        const auto t0 = select((x1 == bitcast<f32>(splat<N>(i32(-0x800000)))), splat<N>(0.0f), x1);
        store(y0_row.at, i, t0, block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_stage2
// log_softmax, stage 2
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
        const auto t1 = greater(splat<N>(-110.0f), t0);
        const auto t1_1 = greater(splat<N>(-110.0f), t0_1);
        const auto t1_2 = greater(splat<N>(-110.0f), t0_2);
        const auto t1_3 = greater(splat<N>(-110.0f), t0_3);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_1 = fma(t1_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_2 = fma(t1_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_3 = fma(t1_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = fma((t2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1);
        const auto t3_1 = fma((t2_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_1);
        const auto t3_2 = fma((t2_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_2);
        const auto t3_3 = fma((t2_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_3);
        const auto t4 = fma(splat<N>(1.2626082e-15f), t3, splat<N>(7.609339e-15f));
        const auto t4_1 = fma(splat<N>(1.2626082e-15f), t3_1, splat<N>(7.609339e-15f));
        const auto t4_2 = fma(splat<N>(1.2626082e-15f), t3_2, splat<N>(7.609339e-15f));
        const auto t4_3 = fma(splat<N>(1.2626082e-15f), t3_3, splat<N>(7.609339e-15f));
        const auto t5 = fma(fma(t4, t3, splat<N>(3.7896098e-14f)), t3, splat<N>(1.5158133e-13f));
        const auto t5_1 = fma(fma(t4_1, t3_1, splat<N>(3.7896098e-14f)), t3_1, splat<N>(1.5158133e-13f));
        const auto t5_2 = fma(fma(t4_2, t3_2, splat<N>(3.7896098e-14f)), t3_2, splat<N>(1.5158133e-13f));
        const auto t5_3 = fma(fma(t4_3, t3_3, splat<N>(3.7896098e-14f)), t3_3, splat<N>(1.5158133e-13f));
        const auto t6 = fma(fma(t5, t3, splat<N>(4.5474732e-13f)), t3, splat<N>(9.094947e-13f));
        const auto t6_1 = fma(fma(t5_1, t3_1, splat<N>(4.5474732e-13f)), t3_1, splat<N>(9.094947e-13f));
        const auto t6_2 = fma(fma(t5_2, t3_2, splat<N>(4.5474732e-13f)), t3_2, splat<N>(9.094947e-13f));
        const auto t6_3 = fma(fma(t5_3, t3_3, splat<N>(4.5474732e-13f)), t3_3, splat<N>(9.094947e-13f));
        const auto t7 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t7_1 = bitcast<f32>((bitcast<u32>(t2_1) << splat<N>(u32(23))));
        const auto t7_2 = bitcast<f32>((bitcast<u32>(t2_2) << splat<N>(u32(23))));
        const auto t7_3 = bitcast<f32>((bitcast<u32>(t2_3) << splat<N>(u32(23))));
        const auto t8 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t8_1 = select((t0_1 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t8_2 = select((t0_2 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t8_3 = select((t0_3 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t9 = (fma(t6, t3, splat<N>(9.094947e-13f)) * t7) - t8;
        const auto t9_1 = (fma(t6_1, t3_1, splat<N>(9.094947e-13f)) * t7_1) - t8_1;
        const auto t9_2 = (fma(t6_2, t3_2, splat<N>(9.094947e-13f)) * t7_2) - t8_2;
        const auto t9_3 = (fma(t6_3, t3_3, splat<N>(9.094947e-13f)) * t7_3) - t8_3;
        y0.add(k + 0, t9);
        y1.add(k + 0, t8);
        y0.add(k + 1, t9_1);
        y1.add(k + 1, t8_1);
        y0.add(k + 2, t9_2);
        y1.add(k + 2, t8_2);
        y0.add(k + 3, t9_3);
        y1.add(k + 3, t8_3);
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
        const auto t1 = greater(splat<N>(-110.0f), t0);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = fma((t2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1);
        const auto t4 = fma(splat<N>(1.2626082e-15f), t3, splat<N>(7.609339e-15f));
        const auto t5 = fma(fma(t4, t3, splat<N>(3.7896098e-14f)), t3, splat<N>(1.5158133e-13f));
        const auto t6 = fma(fma(t5, t3, splat<N>(4.5474732e-13f)), t3, splat<N>(9.094947e-13f));
        const auto t7 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t8 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t9 = (fma(t6, t3, splat<N>(9.094947e-13f)) * t7) - t8;
        y0.add(u64(k) % 4 + 0, select(real, t9, splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t8, splat<N>(y1.kIdentity)));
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
#define OPFORGE_ENTRY opforge_log_softmax_stage3
// log_softmax, stage 3(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 4);
    Row x2_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x1_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto x2 = load<f32, N>(x2_row.at, i);
        const auto t1 = x1 + (x2 - splat<N>(1.0f));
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
        store(y0_row.at, i, t31, block.stream);
      }
      advance(x1_row, x2_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_stage4
// log_softmax, stage 4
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
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<f32, N>(x2_given.at, row, across);
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        store(y0_row, at + 0 * N, ((x1 - x2) - x3), y0_given.streams);
        store(y0_row, at + 1 * N, ((x1_1 - x2) - x3), y0_given.streams);
        store(y0_row, at + 2 * N, ((x1_2 - x2) - x3), y0_given.streams);
        store(y0_row, at + 3 * N, ((x1_3 - x2) - x3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        store_some(y0_row, at, ((x1 - x2) - x3), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_backward_stage0
// log_softmax_backward, stage 0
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
  const Sweep::Operand y0_given = sweep.operands[2];
  const Sweep::Operand y1_given = sweep.operands[3];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    Sum<f32, N> y1;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x2_2 = load<f32, N>(x2_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto x2_3 = load<f32, N>(x2_row, at + 3 * N);
        y0.add(k + 0, x1);
        y1.add(k + 0, (-x2));
        y0.add(k + 1, x1_1);
        y1.add(k + 1, (-x2_1));
        y0.add(k + 2, x1_2);
        y1.add(k + 2, (-x2_2));
        y0.add(k + 3, x1_3);
        y1.add(k + 3, (-x2_3));
      }
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, x1, splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, (-x2), splat<N>(y1.kIdentity)));
      }
      if (u64(k) % 8 == 7) y1.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_backward_stage1
// log_softmax_backward, stage 1(float32) -> float32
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
        const auto t0 = select((x1 == bitcast<f32>(splat<N>(i32(-0x800000)))), splat<N>(0.0f), x1);
        store(y0_row.at, i, t0, block.stream);
      }
      advance(x1_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_softmax_backward_stage2
// log_softmax_backward, stage 2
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
        const auto t1 = greater(splat<N>(-110.0f), t0);
        const auto t1_1 = greater(splat<N>(-110.0f), t0_1);
        const auto t1_2 = greater(splat<N>(-110.0f), t0_2);
        const auto t1_3 = greater(splat<N>(-110.0f), t0_3);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_1 = fma(t1_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_2 = fma(t1_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2_3 = fma(t1_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = fma((t2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1);
        const auto t3_1 = fma((t2_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_1);
        const auto t3_2 = fma((t2_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_2);
        const auto t3_3 = fma((t2_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1_3);
        const auto t4 = fma(splat<N>(1.2626082e-15f), t3, splat<N>(7.609339e-15f));
        const auto t4_1 = fma(splat<N>(1.2626082e-15f), t3_1, splat<N>(7.609339e-15f));
        const auto t4_2 = fma(splat<N>(1.2626082e-15f), t3_2, splat<N>(7.609339e-15f));
        const auto t4_3 = fma(splat<N>(1.2626082e-15f), t3_3, splat<N>(7.609339e-15f));
        const auto t5 = fma(fma(t4, t3, splat<N>(3.7896098e-14f)), t3, splat<N>(1.5158133e-13f));
        const auto t5_1 = fma(fma(t4_1, t3_1, splat<N>(3.7896098e-14f)), t3_1, splat<N>(1.5158133e-13f));
        const auto t5_2 = fma(fma(t4_2, t3_2, splat<N>(3.7896098e-14f)), t3_2, splat<N>(1.5158133e-13f));
        const auto t5_3 = fma(fma(t4_3, t3_3, splat<N>(3.7896098e-14f)), t3_3, splat<N>(1.5158133e-13f));
        const auto t6 = fma(fma(t5, t3, splat<N>(4.5474732e-13f)), t3, splat<N>(9.094947e-13f));
        const auto t6_1 = fma(fma(t5_1, t3_1, splat<N>(4.5474732e-13f)), t3_1, splat<N>(9.094947e-13f));
        const auto t6_2 = fma(fma(t5_2, t3_2, splat<N>(4.5474732e-13f)), t3_2, splat<N>(9.094947e-13f));
        const auto t6_3 = fma(fma(t5_3, t3_3, splat<N>(4.5474732e-13f)), t3_3, splat<N>(9.094947e-13f));
        const auto t7 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t7_1 = bitcast<f32>((bitcast<u32>(t2_1) << splat<N>(u32(23))));
        const auto t7_2 = bitcast<f32>((bitcast<u32>(t2_2) << splat<N>(u32(23))));
        const auto t7_3 = bitcast<f32>((bitcast<u32>(t2_3) << splat<N>(u32(23))));
        const auto t8 = fma(t6, t3, splat<N>(9.094947e-13f)) * t7;
        const auto t8_1 = fma(t6_1, t3_1, splat<N>(9.094947e-13f)) * t7_1;
        const auto t8_2 = fma(t6_2, t3_2, splat<N>(9.094947e-13f)) * t7_2;
        const auto t8_3 = fma(t6_3, t3_3, splat<N>(9.094947e-13f)) * t7_3;
        const auto t9 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t9_1 = select((t0_1 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t9_2 = select((t0_2 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        const auto t9_3 = select((t0_3 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(k + 0, (t8 - t9));
        y1.add(k + 0, t9);
        store(y2_row, at + 0 * N, t8, y2_given.streams);
        y0.add(k + 1, (t8_1 - t9_1));
        y1.add(k + 1, t9_1);
        store(y2_row, at + 1 * N, t8_1, y2_given.streams);
        y0.add(k + 2, (t8_2 - t9_2));
        y1.add(k + 2, t9_2);
        store(y2_row, at + 2 * N, t8_2, y2_given.streams);
        y0.add(k + 3, (t8_3 - t9_3));
        y1.add(k + 3, t9_3);
        store(y2_row, at + 3 * N, t8_3, y2_given.streams);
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
        const auto t1 = greater(splat<N>(-110.0f), t0);
        const auto t2 = fma(t1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t3 = fma((t2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t1);
        const auto t4 = fma(splat<N>(1.2626082e-15f), t3, splat<N>(7.609339e-15f));
        const auto t5 = fma(fma(t4, t3, splat<N>(3.7896098e-14f)), t3, splat<N>(1.5158133e-13f));
        const auto t6 = fma(fma(t5, t3, splat<N>(4.5474732e-13f)), t3, splat<N>(9.094947e-13f));
        const auto t7 = bitcast<f32>((bitcast<u32>(t2) << splat<N>(u32(23))));
        const auto t8 = fma(t6, t3, splat<N>(9.094947e-13f)) * t7;
        const auto t9 = select((t0 == splat<N>(0.0f)), splat<N>(1.0f), splat<N>(0.0f));
        y0.add(u64(k) % 4 + 0, select(real, (t8 - t9), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t9, splat<N>(y1.kIdentity)));
        store_some(y2_row, at, t8, count);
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
#define OPFORGE_ENTRY opforge_log_softmax_backward_stage3
// log_softmax_backward, stage 3(float32, float32, float32) -> bool, float32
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
#define OPFORGE_ENTRY opforge_log_softmax_backward_stage4
// log_softmax_backward, stage 4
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
  const Sweep::Operand x5_given = sweep.operands[4];
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[5];
  const Sweep::Operand y0_given = sweep.operands[6];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<u8, N>(x2_given.at, row, across);
    const auto x3 = of_row<f32, N>(x3_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x1_2 = load<f32, N>(x1_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x1_3 = load<f32, N>(x1_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        auto t7 = x6;
        auto t7_1 = x6_1;
        auto t7_2 = x6_2;
        auto t7_3 = x6_3;
        if (!sweep.kept) {
          const auto t0 = greater(splat<N>(-110.0f), (x4 - x5));
          const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
          const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
          const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
          const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
          const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
          t7 = (fma(t5, t2, splat<N>(9.094947e-13f)) * t6);
        }
        if (!sweep.kept) {
          const auto t0_1 = greater(splat<N>(-110.0f), (x4_1 - x5));
          const auto t1_1 = fma(t0_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t2_1 = fma((t1_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_1);
          const auto t3_1 = fma(splat<N>(1.2626082e-15f), t2_1, splat<N>(7.609339e-15f));
          const auto t4_1 = fma(fma(t3_1, t2_1, splat<N>(3.7896098e-14f)), t2_1, splat<N>(1.5158133e-13f));
          const auto t5_1 = fma(fma(t4_1, t2_1, splat<N>(4.5474732e-13f)), t2_1, splat<N>(9.094947e-13f));
          const auto t6_1 = bitcast<f32>((bitcast<u32>(t1_1) << splat<N>(u32(23))));
          t7_1 = (fma(t5_1, t2_1, splat<N>(9.094947e-13f)) * t6_1);
        }
        if (!sweep.kept) {
          const auto t0_2 = greater(splat<N>(-110.0f), (x4_2 - x5));
          const auto t1_2 = fma(t0_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t2_2 = fma((t1_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_2);
          const auto t3_2 = fma(splat<N>(1.2626082e-15f), t2_2, splat<N>(7.609339e-15f));
          const auto t4_2 = fma(fma(t3_2, t2_2, splat<N>(3.7896098e-14f)), t2_2, splat<N>(1.5158133e-13f));
          const auto t5_2 = fma(fma(t4_2, t2_2, splat<N>(4.5474732e-13f)), t2_2, splat<N>(9.094947e-13f));
          const auto t6_2 = bitcast<f32>((bitcast<u32>(t1_2) << splat<N>(u32(23))));
          t7_2 = (fma(t5_2, t2_2, splat<N>(9.094947e-13f)) * t6_2);
        }
        if (!sweep.kept) {
          const auto t0_3 = greater(splat<N>(-110.0f), (x4_3 - x5));
          const auto t1_3 = fma(t0_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t2_3 = fma((t1_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_3);
          const auto t3_3 = fma(splat<N>(1.2626082e-15f), t2_3, splat<N>(7.609339e-15f));
          const auto t4_3 = fma(fma(t3_3, t2_3, splat<N>(3.7896098e-14f)), t2_3, splat<N>(1.5158133e-13f));
          const auto t5_3 = fma(fma(t4_3, t2_3, splat<N>(4.5474732e-13f)), t2_3, splat<N>(9.094947e-13f));
          const auto t6_3 = bitcast<f32>((bitcast<u32>(t1_3) << splat<N>(u32(23))));
          t7_3 = (fma(t5_3, t2_3, splat<N>(9.094947e-13f)) * t6_3);
        }
        const auto t8 = select((x2 != splat<N>(u8(0))), (x3 * t7), splat<N>(0.0f));
        const auto t8_1 = select((x2 != splat<N>(u8(0))), (x3 * t7_1), splat<N>(0.0f));
        const auto t8_2 = select((x2 != splat<N>(u8(0))), (x3 * t7_2), splat<N>(0.0f));
        const auto t8_3 = select((x2 != splat<N>(u8(0))), (x3 * t7_3), splat<N>(0.0f));
        store(y0_row, at + 0 * N, (x1 + t8), y0_given.streams);
        store(y0_row, at + 1 * N, (x1_1 + t8_1), y0_given.streams);
        store(y0_row, at + 2 * N, (x1_2 + t8_2), y0_given.streams);
        store(y0_row, at + 3 * N, (x1_3 + t8_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        auto t7 = x6;
        if (!sweep.kept) {
          const auto t0 = greater(splat<N>(-110.0f), (x4 - x5));
          const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
          const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
          const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
          const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
          const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
          t7 = (fma(t5, t2, splat<N>(9.094947e-13f)) * t6);
        }
        const auto t8 = select((x2 != splat<N>(u8(0))), (x3 * t7), splat<N>(0.0f));
        store_some(y0_row, at, (x1 + t8), count);
      }
    }
  }
}
}
