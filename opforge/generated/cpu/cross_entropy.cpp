// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_stage0
// cross_entropy, stage 0(int64 number, int64 number, int64) -> int32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 8);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row);
#pragma GCC unroll 4
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<i64, N>(x3_row.at, i);
        store(y0_row.at, i, convert<i32>(x3), block.stream);
      }
      advance(x3_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_stage1
// cross_entropy, stage 1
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
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[3];
  const Sweep::Operand y1_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x5 = of_row<i32, N>(x5_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    Sum<f32, N> y1;
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = position;
        position += position_step;
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = position;
        position += position_step;
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = position;
        position += position_step;
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = position;
        position += position_step;
        y0.add(k + 0, x3);
        y1.add(k + 0, select((x4 == x5), x3, splat<N>(-0.0f)));
        y0.add(k + 1, x3_1);
        y1.add(k + 1, select((x4_1 == x5), x3_1, splat<N>(-0.0f)));
        y0.add(k + 2, x3_2);
        y1.add(k + 2, select((x4_2 == x5), x3_2, splat<N>(-0.0f)));
        y0.add(k + 3, x3_3);
        y1.add(k + 3, select((x4_3 == x5), x3_3, splat<N>(-0.0f)));
      }
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = position;
        position += position_step;
        y0.add(u64(k) % 4 + 0, select(real, x3, splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, select((x4 == x5), x3, splat<N>(-0.0f)), splat<N>(y1.kIdentity)));
      }
      if (u64(k) % 8 == 7) y1.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_stage2
// cross_entropy, stage 2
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
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand y0_given = sweep.operands[4];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<i32, N>(x4_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x3 = position;
        position += position_step;
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x3_1 = position;
        position += position_step;
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x3_2 = position;
        position += position_step;
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto x3_3 = position;
        position += position_step;
        const auto t0 = greater(splat<N>(-110.0f), (x5 - x6));
        const auto t0_1 = greater(splat<N>(-110.0f), (x5_1 - x6));
        const auto t0_2 = greater(splat<N>(-110.0f), (x5_2 - x6));
        const auto t0_3 = greater(splat<N>(-110.0f), (x5_3 - x6));
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_1 = fma(t0_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_2 = fma(t0_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_3 = fma(t0_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
        const auto t2_1 = fma((t1_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_1);
        const auto t2_2 = fma((t1_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_2);
        const auto t2_3 = fma((t1_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_3);
        const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
        const auto t3_1 = fma(splat<N>(1.2626082e-15f), t2_1, splat<N>(7.609339e-15f));
        const auto t3_2 = fma(splat<N>(1.2626082e-15f), t2_2, splat<N>(7.609339e-15f));
        const auto t3_3 = fma(splat<N>(1.2626082e-15f), t2_3, splat<N>(7.609339e-15f));
        const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
        const auto t4_1 = fma(fma(t3_1, t2_1, splat<N>(3.7896098e-14f)), t2_1, splat<N>(1.5158133e-13f));
        const auto t4_2 = fma(fma(t3_2, t2_2, splat<N>(3.7896098e-14f)), t2_2, splat<N>(1.5158133e-13f));
        const auto t4_3 = fma(fma(t3_3, t2_3, splat<N>(3.7896098e-14f)), t2_3, splat<N>(1.5158133e-13f));
        const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
        const auto t5_1 = fma(fma(t4_1, t2_1, splat<N>(4.5474732e-13f)), t2_1, splat<N>(9.094947e-13f));
        const auto t5_2 = fma(fma(t4_2, t2_2, splat<N>(4.5474732e-13f)), t2_2, splat<N>(9.094947e-13f));
        const auto t5_3 = fma(fma(t4_3, t2_3, splat<N>(4.5474732e-13f)), t2_3, splat<N>(9.094947e-13f));
        const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
        const auto t6_1 = bitcast<f32>((bitcast<u32>(t1_1) << splat<N>(u32(23))));
        const auto t6_2 = bitcast<f32>((bitcast<u32>(t1_2) << splat<N>(u32(23))));
        const auto t6_3 = bitcast<f32>((bitcast<u32>(t1_3) << splat<N>(u32(23))));
        const auto t7 = select((x3 == x4), splat<N>(-0.0f), (fma(t5, t2, splat<N>(9.094947e-13f)) * t6));
        const auto t7_1 = select((x3_1 == x4), splat<N>(-0.0f), (fma(t5_1, t2_1, splat<N>(9.094947e-13f)) * t6_1));
        const auto t7_2 = select((x3_2 == x4), splat<N>(-0.0f), (fma(t5_2, t2_2, splat<N>(9.094947e-13f)) * t6_2));
        const auto t7_3 = select((x3_3 == x4), splat<N>(-0.0f), (fma(t5_3, t2_3, splat<N>(9.094947e-13f)) * t6_3));
        y0.add(k + 0, t7);
        y0.add(k + 1, t7_1);
        y0.add(k + 2, t7_2);
        y0.add(k + 3, t7_3);
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto x3 = position;
        position += position_step;
        const auto t0 = greater(splat<N>(-110.0f), (x5 - x6));
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
        const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
        const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
        const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
        const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
        const auto t7 = select((x3 == x4), splat<N>(-0.0f), (fma(t5, t2, splat<N>(9.094947e-13f)) * t6));
        y0.add(u64(k) % 4 + 0, select(real, t7, splat<N>(y0.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_stage3
// cross_entropy, stage 3(int64 number, int64 number, int64, float32, float32, float32) -> float32, bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(x0[0]);
  const auto t1 = splat<N>(x1[0]);
  const auto t2 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 8);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row x6_row = block.row(3, row, kGranule * 4);
    Row y0_row = block.row(4, row, kGranule * 4);
    Row y1_row = block.row(5, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row, x6_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<i64, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto t3 = x3 != t0;
        const auto t4 = both(either((x3 < splat<N>(i64(0))), (t1 <= x3)), t3);
        const auto t5 = x5 - x6;
        const auto t6 = greater(splat<N>(-110.0f), t5);
        const auto t7 = fma(t6, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t8 = fma((t7 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t6);
        const auto t9 = fma(splat<N>(1.2626082e-15f), t8, splat<N>(7.609339e-15f));
        const auto t10 = fma(fma(t9, t8, splat<N>(3.7896098e-14f)), t8, splat<N>(1.5158133e-13f));
        const auto t11 = fma(fma(t10, t8, splat<N>(4.5474732e-13f)), t8, splat<N>(9.094947e-13f));
        const auto t12 = bitcast<f32>((bitcast<u32>(t7) << splat<N>(u32(23))));
        const auto t13 = (fma(t11, t8, splat<N>(9.094947e-13f)) * t12) - splat<N>(1.0f);
        const auto t14 = x4 + t13;
        const auto t15 = both((splat<N>(-1.0f) < t14), (t14 < splat<N>(1.2676506e+30f)));
        const auto t16 = bitcast<i32>((t14 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t17 = t16 >> splat<N>(i32(23));
        const auto t18 = convert<f32>(t17);
        const auto t19 = bitcast<f32>((t2 - (t17 << splat<N>(i32(23)))));
        const auto t20 = fma(t14, t19, (t19 - splat<N>(1.0f)));
        const auto t21 = t20 / (t20 + splat<N>(2.0f));
        const auto t22 = t21 * t21;
        const auto t23 = fma(splat<N>(0.30360553f), t22, splat<N>(0.39957827f));
        const auto t24 = fma(t22, fma(t23, t22, splat<N>(0.6666695f)), (-t20));
        const auto t25 = t20 + fma(t21, t24, (t18 * splat<N>(-1.9046542e-09f)));
        const auto t26 = bitcast<i32>(fma(t18, splat<N>(0.6931472f), t25));
        const auto t27 = bitcast<i32>(t14);
        const auto t28 = (t26 & splat<N>(i32(0x7fffffffu))) | (t27 & splat<N>(i32(0x80000000u)));
        const auto t29 = ~t15;
        auto t42 = bitcast<f32>(t28);
        if (any(t29)) [[unlikely]] {
          const auto t30 = both((splat<N>(0.0f) < t14), (t14 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t31 = (t27 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t32 = convert<f32>(t31);
          const auto t33 = bitcast<f32>((t27 - (t31 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t34 = t33 / (t33 + splat<N>(2.0f));
          const auto t35 = t34 * t34;
          const auto t36 = fma(splat<N>(0.30360553f), t35, splat<N>(0.39957827f));
          const auto t37 = fma(t35, fma(t36, t35, splat<N>(0.6666695f)), (-t33));
          const auto t38 = t33 + fma(t34, t37, (t32 * splat<N>(-1.9046542e-09f)));
          const auto t39 = select((t14 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t14);
          const auto t40 = select((t14 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t39);
          const auto t41 = select(t30, fma(t32, splat<N>(0.6931472f), t38), t40);
          t42 = select(t29, t41, t42);
        }
        const auto t43 = select(t4, bitcast<f32>(splat<N>(i32(0x7fc00000))), ((t42 - t5) * splat<N>(1.0f)));
        const auto t44 = either(both(t3, t4), both((~t3), splat<N>(i8(0))));
        store(y0_row.at, i, select(t3, t43, splat<N>(0.0f)), block.stream);
        store(y1_row.at, i, select(t44, splat<N>(u8(1)), splat<N>(u8(0))), block.stream);
      }
      advance(x3_row, x4_row, x5_row, x6_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_backward_stage0
// cross_entropy_backward, stage 0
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
  const Sweep::Operand y0_given = sweep.operands[1];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Max<f32, N> y0;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        y0.add(k + 0, x3);
        y0.add(k + 1, x3_1);
        y0.add(k + 2, x3_2);
        y0.add(k + 3, x3_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, x3, splat<N>(y0.kIdentity)));
      }
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_backward_stage1
// cross_entropy_backward, stage 1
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
    char* const y1_row = y1_given.at + run * y1_given.pitch;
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
        const auto t0 = greater(splat<N>(-110.0f), (x3 - x4));
        const auto t0_1 = greater(splat<N>(-110.0f), (x3_1 - x4));
        const auto t0_2 = greater(splat<N>(-110.0f), (x3_2 - x4));
        const auto t0_3 = greater(splat<N>(-110.0f), (x3_3 - x4));
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_1 = fma(t0_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_2 = fma(t0_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t1_3 = fma(t0_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
        const auto t2_1 = fma((t1_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_1);
        const auto t2_2 = fma((t1_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_2);
        const auto t2_3 = fma((t1_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0_3);
        const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
        const auto t3_1 = fma(splat<N>(1.2626082e-15f), t2_1, splat<N>(7.609339e-15f));
        const auto t3_2 = fma(splat<N>(1.2626082e-15f), t2_2, splat<N>(7.609339e-15f));
        const auto t3_3 = fma(splat<N>(1.2626082e-15f), t2_3, splat<N>(7.609339e-15f));
        const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
        const auto t4_1 = fma(fma(t3_1, t2_1, splat<N>(3.7896098e-14f)), t2_1, splat<N>(1.5158133e-13f));
        const auto t4_2 = fma(fma(t3_2, t2_2, splat<N>(3.7896098e-14f)), t2_2, splat<N>(1.5158133e-13f));
        const auto t4_3 = fma(fma(t3_3, t2_3, splat<N>(3.7896098e-14f)), t2_3, splat<N>(1.5158133e-13f));
        const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
        const auto t5_1 = fma(fma(t4_1, t2_1, splat<N>(4.5474732e-13f)), t2_1, splat<N>(9.094947e-13f));
        const auto t5_2 = fma(fma(t4_2, t2_2, splat<N>(4.5474732e-13f)), t2_2, splat<N>(9.094947e-13f));
        const auto t5_3 = fma(fma(t4_3, t2_3, splat<N>(4.5474732e-13f)), t2_3, splat<N>(9.094947e-13f));
        const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
        const auto t6_1 = bitcast<f32>((bitcast<u32>(t1_1) << splat<N>(u32(23))));
        const auto t6_2 = bitcast<f32>((bitcast<u32>(t1_2) << splat<N>(u32(23))));
        const auto t6_3 = bitcast<f32>((bitcast<u32>(t1_3) << splat<N>(u32(23))));
        const auto t7 = fma(t5, t2, splat<N>(9.094947e-13f)) * t6;
        const auto t7_1 = fma(t5_1, t2_1, splat<N>(9.094947e-13f)) * t6_1;
        const auto t7_2 = fma(t5_2, t2_2, splat<N>(9.094947e-13f)) * t6_2;
        const auto t7_3 = fma(t5_3, t2_3, splat<N>(9.094947e-13f)) * t6_3;
        y0.add(k + 0, t7);
        store(y1_row, at + 0 * N, t7, y1_given.streams);
        y0.add(k + 1, t7_1);
        store(y1_row, at + 1 * N, t7_1, y1_given.streams);
        y0.add(k + 2, t7_2);
        store(y1_row, at + 2 * N, t7_2, y1_given.streams);
        y0.add(k + 3, t7_3);
        store(y1_row, at + 3 * N, t7_3, y1_given.streams);
      }
      if (quad & 1) y0.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto t0 = greater(splat<N>(-110.0f), (x3 - x4));
        const auto t1 = fma(t0, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
        const auto t2 = fma((t1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t0);
        const auto t3 = fma(splat<N>(1.2626082e-15f), t2, splat<N>(7.609339e-15f));
        const auto t4 = fma(fma(t3, t2, splat<N>(3.7896098e-14f)), t2, splat<N>(1.5158133e-13f));
        const auto t5 = fma(fma(t4, t2, splat<N>(4.5474732e-13f)), t2, splat<N>(9.094947e-13f));
        const auto t6 = bitcast<f32>((bitcast<u32>(t1) << splat<N>(u32(23))));
        const auto t7 = fma(t5, t2, splat<N>(9.094947e-13f)) * t6;
        y0.add(u64(k) % 4 + 0, select(real, t7, splat<N>(y0.kIdentity)));
        store_some(y1_row, at, t7, count);
      }
      if (u64(k) % 8 == 7) y0.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_backward_stage2
// cross_entropy_backward, stage 2(int64 number, int64 number, int64, float32, float32) -> bool, int32, float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  const auto x0 = load<i64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = splat<N>(x0[0]);
  const auto t1 = splat<N>(x1[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 8);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 1);
    Row y1_row = block.row(4, row, kGranule * 4);
    Row y2_row = block.row(5, row, kGranule * 4);
    Row y3_row = block.row(6, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<i64, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t2 = x3 != t0;
        const auto t3 = both(either((x3 < splat<N>(i64(0))), (t1 <= x3)), t2);
        const auto t4 = select(both(t2, (~t3)), splat<N>(u8(1)), splat<N>(u8(0)));
        const auto t5 = x4 * splat<N>(1.0f);
        store(y0_row.at, i, t4, block.stream);
        store(y1_row.at, i, convert<i32>(x3), block.stream);
        store(y2_row.at, i, (-t5), block.stream);
        store(y3_row.at, i, (t5 / x5), block.stream);
      }
      advance(x3_row, x4_row, x5_row, y0_row, y1_row, y2_row, y3_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_cross_entropy_backward_stage3
// cross_entropy_backward, stage 3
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
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x7_given = sweep.operands[4];
  const Sweep::Operand x9_given = sweep.operands[6];
  const Sweep::Operand x8_given = sweep.operands[5];
  const Sweep::Operand x10_given = sweep.operands[7];
  const Sweep::Operand y0_given = sweep.operands[8];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<u8, N>(x3_given.at, row, across);
    const auto x5 = of_row<i32, N>(x5_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    const auto x7 = of_row<f32, N>(x7_given.at, row, across);
    const auto x9 = of_row<f32, N>(x9_given.at, row, across);
    char* const x8_row = x8_given.at + run * x8_given.pitch;
    char* const x10_row = x10_given.at + run * x10_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x8 = load<f32, N>(x8_row, at + 0 * N);
        const auto x10 = load<f32, N>(x10_row, at + 0 * N);
        const auto x4 = position;
        position += position_step;
        const auto x8_1 = load<f32, N>(x8_row, at + 1 * N);
        const auto x10_1 = load<f32, N>(x10_row, at + 1 * N);
        const auto x4_1 = position;
        position += position_step;
        const auto x8_2 = load<f32, N>(x8_row, at + 2 * N);
        const auto x10_2 = load<f32, N>(x10_row, at + 2 * N);
        const auto x4_2 = position;
        position += position_step;
        const auto x8_3 = load<f32, N>(x8_row, at + 3 * N);
        const auto x10_3 = load<f32, N>(x10_row, at + 3 * N);
        const auto x4_3 = position;
        position += position_step;
        const auto t0 = x3 != splat<N>(u8(0));
        const auto t0_1 = x3 != splat<N>(u8(0));
        const auto t0_2 = x3 != splat<N>(u8(0));
        const auto t0_3 = x3 != splat<N>(u8(0));
        const auto t1 = both(t0, (x4 == x5));
        const auto t1_1 = both(t0_1, (x4_1 == x5));
        const auto t1_2 = both(t0_2, (x4_2 == x5));
        const auto t1_3 = both(t0_3, (x4_3 == x5));
        auto t9 = x10;
        auto t9_1 = x10_1;
        auto t9_2 = x10_2;
        auto t9_3 = x10_3;
        if (!sweep.kept) {
          const auto t2 = greater(splat<N>(-110.0f), (x8 - x9));
          const auto t3 = fma(t2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t4 = fma((t3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t2);
          const auto t5 = fma(splat<N>(1.2626082e-15f), t4, splat<N>(7.609339e-15f));
          const auto t6 = fma(fma(t5, t4, splat<N>(3.7896098e-14f)), t4, splat<N>(1.5158133e-13f));
          const auto t7 = fma(fma(t6, t4, splat<N>(4.5474732e-13f)), t4, splat<N>(9.094947e-13f));
          const auto t8 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
          t9 = (fma(t7, t4, splat<N>(9.094947e-13f)) * t8);
        }
        if (!sweep.kept) {
          const auto t2_1 = greater(splat<N>(-110.0f), (x8_1 - x9));
          const auto t3_1 = fma(t2_1, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t4_1 = fma((t3_1 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t2_1);
          const auto t5_1 = fma(splat<N>(1.2626082e-15f), t4_1, splat<N>(7.609339e-15f));
          const auto t6_1 = fma(fma(t5_1, t4_1, splat<N>(3.7896098e-14f)), t4_1, splat<N>(1.5158133e-13f));
          const auto t7_1 = fma(fma(t6_1, t4_1, splat<N>(4.5474732e-13f)), t4_1, splat<N>(9.094947e-13f));
          const auto t8_1 = bitcast<f32>((bitcast<u32>(t3_1) << splat<N>(u32(23))));
          t9_1 = (fma(t7_1, t4_1, splat<N>(9.094947e-13f)) * t8_1);
        }
        if (!sweep.kept) {
          const auto t2_2 = greater(splat<N>(-110.0f), (x8_2 - x9));
          const auto t3_2 = fma(t2_2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t4_2 = fma((t3_2 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t2_2);
          const auto t5_2 = fma(splat<N>(1.2626082e-15f), t4_2, splat<N>(7.609339e-15f));
          const auto t6_2 = fma(fma(t5_2, t4_2, splat<N>(3.7896098e-14f)), t4_2, splat<N>(1.5158133e-13f));
          const auto t7_2 = fma(fma(t6_2, t4_2, splat<N>(4.5474732e-13f)), t4_2, splat<N>(9.094947e-13f));
          const auto t8_2 = bitcast<f32>((bitcast<u32>(t3_2) << splat<N>(u32(23))));
          t9_2 = (fma(t7_2, t4_2, splat<N>(9.094947e-13f)) * t8_2);
        }
        if (!sweep.kept) {
          const auto t2_3 = greater(splat<N>(-110.0f), (x8_3 - x9));
          const auto t3_3 = fma(t2_3, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t4_3 = fma((t3_3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t2_3);
          const auto t5_3 = fma(splat<N>(1.2626082e-15f), t4_3, splat<N>(7.609339e-15f));
          const auto t6_3 = fma(fma(t5_3, t4_3, splat<N>(3.7896098e-14f)), t4_3, splat<N>(1.5158133e-13f));
          const auto t7_3 = fma(fma(t6_3, t4_3, splat<N>(4.5474732e-13f)), t4_3, splat<N>(9.094947e-13f));
          const auto t8_3 = bitcast<f32>((bitcast<u32>(t3_3) << splat<N>(u32(23))));
          t9_3 = (fma(t7_3, t4_3, splat<N>(9.094947e-13f)) * t8_3);
        }
        const auto t10 = select(t1, x6, splat<N>(0.0f)) + select(t0, (x7 * t9), splat<N>(0.0f));
        const auto t10_1 = select(t1_1, x6, splat<N>(0.0f)) + select(t0_1, (x7 * t9_1), splat<N>(0.0f));
        const auto t10_2 = select(t1_2, x6, splat<N>(0.0f)) + select(t0_2, (x7 * t9_2), splat<N>(0.0f));
        const auto t10_3 = select(t1_3, x6, splat<N>(0.0f)) + select(t0_3, (x7 * t9_3), splat<N>(0.0f));
        store(y0_row, at + 0 * N, select(either(t1, t0), t10, splat<N>(0.0f)), y0_given.streams);
        store(y0_row, at + 1 * N, select(either(t1_1, t0_1), t10_1, splat<N>(0.0f)), y0_given.streams);
        store(y0_row, at + 2 * N, select(either(t1_2, t0_2), t10_2, splat<N>(0.0f)), y0_given.streams);
        store(y0_row, at + 3 * N, select(either(t1_3, t0_3), t10_3, splat<N>(0.0f)), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x8 = load_some<f32, N>(x8_row, at, count);
        const auto x10 = load_some<f32, N>(x10_row, at, count);
        const auto x4 = position;
        position += position_step;
        const auto t0 = x3 != splat<N>(u8(0));
        const auto t1 = both(t0, (x4 == x5));
        auto t9 = x10;
        if (!sweep.kept) {
          const auto t2 = greater(splat<N>(-110.0f), (x8 - x9));
          const auto t3 = fma(t2, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
          const auto t4 = fma((t3 - splat<N>(1.2583079e+07f)), splat<N>(-0.6931472f), t2);
          const auto t5 = fma(splat<N>(1.2626082e-15f), t4, splat<N>(7.609339e-15f));
          const auto t6 = fma(fma(t5, t4, splat<N>(3.7896098e-14f)), t4, splat<N>(1.5158133e-13f));
          const auto t7 = fma(fma(t6, t4, splat<N>(4.5474732e-13f)), t4, splat<N>(9.094947e-13f));
          const auto t8 = bitcast<f32>((bitcast<u32>(t3) << splat<N>(u32(23))));
          t9 = (fma(t7, t4, splat<N>(9.094947e-13f)) * t8);
        }
        const auto t10 = select(t1, x6, splat<N>(0.0f)) + select(t0, (x7 * t9), splat<N>(0.0f));
        store_some(y0_row, at, select(either(t1, t0), t10, splat<N>(0.0f)), count);
      }
    }
  }
}
}
