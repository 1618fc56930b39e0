// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_dropout_stage0
// dropout, stage 0(float64 number, int64, int64) -> uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 8);
    Row x3_row = block.row(1, row, kGranule * 8);
    Row y0_row = block.row(2, row, kGranule * 4);
    Row y1_row = block.row(3, row, kGranule * 4);
    Row y2_row = block.row(4, row, kGranule * 4);
    Row y3_row = block.row(5, row, kGranule * 4);
    Row y4_row = block.row(6, row, kGranule * 4);
    Row y5_row = block.row(7, row, kGranule * 4);
    Row y6_row = block.row(8, row, kGranule * 4);
    Row y7_row = block.row(9, row, kGranule * 4);
    Row y8_row = block.row(10, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<i64, N>(x2_row.at, i);
        const auto x3 = load<i64, N>(x3_row.at, i);
        const auto t0 = convert<u32>(x3);
        const auto t1 = convert<u32>((x2 >> splat<N>(i64(32))));
        const auto t2 = convert<u32>((x3 >> splat<N>(i64(32))));
        const auto t3 = (t0 ^ t2) ^ splat<N>(u32(0x1bd11bdau));
        store(y0_row.at, i, convert<u32>(x2), block.stream);
        store(y1_row.at, i, t0, block.stream);
        store(y2_row.at, i, (t1 + splat<N>(u32(1))), block.stream);
        store(y3_row.at, i, t1, block.stream);
        store(y4_row.at, i, t2, block.stream);
        store(y5_row.at, i, (t3 + splat<N>(u32(1))), block.stream);
        store(y6_row.at, i, t3, block.stream);
        store(y7_row.at, i, (t0 + splat<N>(u32(2))), block.stream);
        store(y8_row.at, i, (t2 + splat<N>(u32(3))), block.stream);
      }
      advance(x2_row, x3_row, y0_row, y1_row, y2_row, y3_row, y4_row, y5_row, y6_row, y7_row, y8_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_dropout_stage1
// dropout, stage 1
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const auto t0 = both((splat<1>(0.0) <= x0), (x0 <= splat<1>(1.0)));
  const auto t1 = select(t0, x0, splat<1>(0.0)) * splat<1>(4294967296.0);
  const auto t2 = lesser(greater(t1, splat<1>(0.0)), splat<1>(4294967295.0));
  const auto t3 = select((x0 == splat<1>(1.0)), splat<1>(0.0), (splat<1>(1.0) / (splat<1>(1.0) - x0)));
  const auto t4 = select(t0, t3, bitcast<f64>(splat<1>(i64(0x7ff8000000000000))));
  const auto t5 = splat<N>(convert<u32>(convert<i64>(t2))[0]);
  const auto t6 = splat<N>(convert<f32>(t4)[0]);
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand x7_given = sweep.operands[5];
  const Sweep::Operand x8_given = sweep.operands[6];
  const Sweep::Operand x9_given = sweep.operands[7];
  const Sweep::Operand x10_given = sweep.operands[8];
  const Sweep::Operand x11_given = sweep.operands[9];
  const Sweep::Operand x12_given = sweep.operands[10];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[11];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<u32, N>(x3_given.at, row, across);
    const auto x5 = of_row<u32, N>(x5_given.at, row, across);
    const auto x6 = of_row<u32, N>(x6_given.at, row, across);
    const auto x7 = of_row<u32, N>(x7_given.at, row, across);
    const auto x8 = of_row<u32, N>(x8_given.at, row, across);
    const auto x9 = of_row<u32, N>(x9_given.at, row, across);
    const auto x10 = of_row<u32, N>(x10_given.at, row, across);
    const auto x11 = of_row<u32, N>(x11_given.at, row, across);
    const auto x12 = of_row<u32, N>(x12_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 2) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x4 = position;
        position += position_step;
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x4_1 = position;
        position += position_step;
        const auto t7 = x3 + convert<u32>(x4);
        const auto t7_1 = x3 + convert<u32>(x4_1);
        const auto t8 = select((t7 < x3), x6, x7) + x8;
        const auto t8_1 = select((t7_1 < x3), x6, x7) + x8;
        const auto t9 = (t7 + x5) + t8;
        const auto t9_1 = (t7_1 + x5) + t8_1;
        const auto t10 = (t8 << splat<N>(u32(13))) | (t8 >> splat<N>(u32(19)));
        const auto t10_1 = (t8_1 << splat<N>(u32(13))) | (t8_1 >> splat<N>(u32(19)));
        const auto t11 = t10 ^ t9;
        const auto t11_1 = t10_1 ^ t9_1;
        const auto t12 = t9 + t11;
        const auto t12_1 = t9_1 + t11_1;
        const auto t13 = (t11 << splat<N>(u32(15))) | (t11 >> splat<N>(u32(17)));
        const auto t13_1 = (t11_1 << splat<N>(u32(15))) | (t11_1 >> splat<N>(u32(17)));
        const auto t14 = t13 ^ t12;
        const auto t14_1 = t13_1 ^ t12_1;
        const auto t15 = t12 + t14;
        const auto t15_1 = t12_1 + t14_1;
        const auto t16 = (t14 << splat<N>(u32(26))) | (t14 >> splat<N>(u32(6)));
        const auto t16_1 = (t14_1 << splat<N>(u32(26))) | (t14_1 >> splat<N>(u32(6)));
        const auto t17 = t16 ^ t15;
        const auto t17_1 = t16_1 ^ t15_1;
        const auto t18 = t15 + t17;
        const auto t18_1 = t15_1 + t17_1;
        const auto t19 = (t17 << splat<N>(u32(6))) | (t17 >> splat<N>(u32(26)));
        const auto t19_1 = (t17_1 << splat<N>(u32(6))) | (t17_1 >> splat<N>(u32(26)));
        const auto t20 = (t19 ^ t18) + x9;
        const auto t20_1 = (t19_1 ^ t18_1) + x9;
        const auto t21 = (t18 + x8) + t20;
        const auto t21_1 = (t18_1 + x8) + t20_1;
        const auto t22 = (t20 << splat<N>(u32(17))) | (t20 >> splat<N>(u32(15)));
        const auto t22_1 = (t20_1 << splat<N>(u32(17))) | (t20_1 >> splat<N>(u32(15)));
        const auto t23 = t22 ^ t21;
        const auto t23_1 = t22_1 ^ t21_1;
        const auto t24 = t21 + t23;
        const auto t24_1 = t21_1 + t23_1;
        const auto t25 = (t23 << splat<N>(u32(29))) | (t23 >> splat<N>(u32(3)));
        const auto t25_1 = (t23_1 << splat<N>(u32(29))) | (t23_1 >> splat<N>(u32(3)));
        const auto t26 = t25 ^ t24;
        const auto t26_1 = t25_1 ^ t24_1;
        const auto t27 = t24 + t26;
        const auto t27_1 = t24_1 + t26_1;
        const auto t28 = (t26 << splat<N>(u32(16))) | (t26 >> splat<N>(u32(16)));
        const auto t28_1 = (t26_1 << splat<N>(u32(16))) | (t26_1 >> splat<N>(u32(16)));
        const auto t29 = t28 ^ t27;
        const auto t29_1 = t28_1 ^ t27_1;
        const auto t30 = t27 + t29;
        const auto t30_1 = t27_1 + t29_1;
        const auto t31 = (t29 << splat<N>(u32(24))) | (t29 >> splat<N>(u32(8)));
        const auto t31_1 = (t29_1 << splat<N>(u32(24))) | (t29_1 >> splat<N>(u32(8)));
        const auto t32 = (t31 ^ t30) + x11;
        const auto t32_1 = (t31_1 ^ t30_1) + x11;
        const auto t33 = (t30 + x10) + t32;
        const auto t33_1 = (t30_1 + x10) + t32_1;
        const auto t34 = (t32 << splat<N>(u32(13))) | (t32 >> splat<N>(u32(19)));
        const auto t34_1 = (t32_1 << splat<N>(u32(13))) | (t32_1 >> splat<N>(u32(19)));
        const auto t35 = t34 ^ t33;
        const auto t35_1 = t34_1 ^ t33_1;
        const auto t36 = t33 + t35;
        const auto t36_1 = t33_1 + t35_1;
        const auto t37 = (t35 << splat<N>(u32(15))) | (t35 >> splat<N>(u32(17)));
        const auto t37_1 = (t35_1 << splat<N>(u32(15))) | (t35_1 >> splat<N>(u32(17)));
        const auto t38 = t37 ^ t36;
        const auto t38_1 = t37_1 ^ t36_1;
        const auto t39 = t36 + t38;
        const auto t39_1 = t36_1 + t38_1;
        const auto t40 = (t38 << splat<N>(u32(26))) | (t38 >> splat<N>(u32(6)));
        const auto t40_1 = (t38_1 << splat<N>(u32(26))) | (t38_1 >> splat<N>(u32(6)));
        const auto t41 = t40 ^ t39;
        const auto t41_1 = t40_1 ^ t39_1;
        const auto t42 = t39 + t41;
        const auto t42_1 = t39_1 + t41_1;
        const auto t43 = (t41 << splat<N>(u32(6))) | (t41 >> splat<N>(u32(26)));
        const auto t43_1 = (t41_1 << splat<N>(u32(6))) | (t41_1 >> splat<N>(u32(26)));
        const auto t44 = select((((t42 + x5) + ((t43 ^ t42) + x12)) < t5), splat<N>(0.0f), t6);
        const auto t44_1 = select((((t42_1 + x5) + ((t43_1 ^ t42_1) + x12)) < t5), splat<N>(0.0f), t6);
        store(y0_row, at + 0 * N, (x2 * t44), y0_given.streams);
        store(y0_row, at + 1 * N, (x2_1 * t44_1), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x4 = position;
        position += position_step;
        const auto t7 = x3 + convert<u32>(x4);
        const auto t8 = select((t7 < x3), x6, x7) + x8;
        const auto t9 = (t7 + x5) + t8;
        const auto t10 = (t8 << splat<N>(u32(13))) | (t8 >> splat<N>(u32(19)));
        const auto t11 = t10 ^ t9;
        const auto t12 = t9 + t11;
        const auto t13 = (t11 << splat<N>(u32(15))) | (t11 >> splat<N>(u32(17)));
        const auto t14 = t13 ^ t12;
        const auto t15 = t12 + t14;
        const auto t16 = (t14 << splat<N>(u32(26))) | (t14 >> splat<N>(u32(6)));
        const auto t17 = t16 ^ t15;
        const auto t18 = t15 + t17;
        const auto t19 = (t17 << splat<N>(u32(6))) | (t17 >> splat<N>(u32(26)));
        const auto t20 = (t19 ^ t18) + x9;
        const auto t21 = (t18 + x8) + t20;
        const auto t22 = (t20 << splat<N>(u32(17))) | (t20 >> splat<N>(u32(15)));
        const auto t23 = t22 ^ t21;
        const auto t24 = t21 + t23;
        const auto t25 = (t23 << splat<N>(u32(29))) | (t23 >> splat<N>(u32(3)));
        const auto t26 = t25 ^ t24;
        const auto t27 = t24 + t26;
        const auto t28 = (t26 << splat<N>(u32(16))) | (t26 >> splat<N>(u32(16)));
        const auto t29 = t28 ^ t27;
        const auto t30 = t27 + t29;
        const auto t31 = (t29 << splat<N>(u32(24))) | (t29 >> splat<N>(u32(8)));
        const auto t32 = (t31 ^ t30) + x11;
        const auto t33 = (t30 + x10) + t32;
        const auto t34 = (t32 << splat<N>(u32(13))) | (t32 >> splat<N>(u32(19)));
        const auto t35 = t34 ^ t33;
        const auto t36 = t33 + t35;
        const auto t37 = (t35 << splat<N>(u32(15))) | (t35 >> splat<N>(u32(17)));
        const auto t38 = t37 ^ t36;
        const auto t39 = t36 + t38;
        const auto t40 = (t38 << splat<N>(u32(26))) | (t38 >> splat<N>(u32(6)));
        const auto t41 = t40 ^ t39;
        const auto t42 = t39 + t41;
        const auto t43 = (t41 << splat<N>(u32(6))) | (t41 >> splat<N>(u32(26)));
        const auto t44 = select((((t42 + x5) + ((t43 ^ t42) + x12)) < t5), splat<N>(0.0f), t6);
        store_some(y0_row, at, (x2 * t44), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_dropout_backward_stage0
// dropout_backward, stage 0(float64 number, int64, int64) -> uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x2_row = block.row(0, row, kGranule * 8);
    Row x3_row = block.row(1, row, kGranule * 8);
    Row y0_row = block.row(2, row, kGranule * 4);
    Row y1_row = block.row(3, row, kGranule * 4);
    Row y2_row = block.row(4, row, kGranule * 4);
    Row y3_row = block.row(5, row, kGranule * 4);
    Row y4_row = block.row(6, row, kGranule * 4);
    Row y5_row = block.row(7, row, kGranule * 4);
    Row y6_row = block.row(8, row, kGranule * 4);
    Row y7_row = block.row(9, row, kGranule * 4);
    Row y8_row = block.row(10, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x2_row, x3_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x2 = load<i64, N>(x2_row.at, i);
        const auto x3 = load<i64, N>(x3_row.at, i);
        const auto t0 = convert<u32>(x3);
        const auto t1 = convert<u32>((x2 >> splat<N>(i64(32))));
        const auto t2 = convert<u32>((x3 >> splat<N>(i64(32))));
        const auto t3 = (t0 ^ t2) ^ splat<N>(u32(0x1bd11bdau));
        store(y0_row.at, i, convert<u32>(x2), block.stream);
        store(y1_row.at, i, t0, block.stream);
        store(y2_row.at, i, (t1 + splat<N>(u32(1))), block.stream);
        store(y3_row.at, i, t1, block.stream);
        store(y4_row.at, i, t2, block.stream);
        store(y5_row.at, i, (t3 + splat<N>(u32(1))), block.stream);
        store(y6_row.at, i, t3, block.stream);
        store(y7_row.at, i, (t0 + splat<N>(u32(2))), block.stream);
        store(y8_row.at, i, (t2 + splat<N>(u32(3))), block.stream);
      }
      advance(x2_row, x3_row, y0_row, y1_row, y2_row, y3_row, y4_row, y5_row, y6_row, y7_row, y8_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_dropout_backward_stage1
// dropout_backward, stage 1
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const auto t0 = both((splat<1>(0.0) <= x0), (x0 <= splat<1>(1.0)));
  const auto t1 = select(t0, x0, splat<1>(0.0)) * splat<1>(4294967296.0);
  const auto t2 = lesser(greater(t1, splat<1>(0.0)), splat<1>(4294967295.0));
  const auto t3 = select((x0 == splat<1>(1.0)), splat<1>(0.0), (splat<1>(1.0) / (splat<1>(1.0) - x0)));
  const auto t4 = select(t0, t3, bitcast<f64>(splat<1>(i64(0x7ff8000000000000))));
  const auto t5 = splat<N>(convert<u32>(convert<i64>(t2))[0]);
  const auto t6 = splat<N>(convert<f32>(t4)[0]);
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[3];
  const Sweep::Operand x6_given = sweep.operands[4];
  const Sweep::Operand x7_given = sweep.operands[5];
  const Sweep::Operand x8_given = sweep.operands[6];
  const Sweep::Operand x9_given = sweep.operands[7];
  const Sweep::Operand x10_given = sweep.operands[8];
  const Sweep::Operand x11_given = sweep.operands[9];
  const Sweep::Operand x12_given = sweep.operands[10];
  const Sweep::Operand x2_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[11];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x3 = of_row<u32, N>(x3_given.at, row, across);
    const auto x5 = of_row<u32, N>(x5_given.at, row, across);
    const auto x6 = of_row<u32, N>(x6_given.at, row, across);
    const auto x7 = of_row<u32, N>(x7_given.at, row, across);
    const auto x8 = of_row<u32, N>(x8_given.at, row, across);
    const auto x9 = of_row<u32, N>(x9_given.at, row, across);
    const auto x10 = of_row<u32, N>(x10_given.at, row, across);
    const auto x11 = of_row<u32, N>(x11_given.at, row, across);
    const auto x12 = of_row<u32, N>(x12_given.at, row, across);
    char* const x2_row = x2_given.at + run * x2_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 2) {
        const i64 at = (quad * 4 + k) * N;
        const auto x2 = load<f32, N>(x2_row, at + 0 * N);
        const auto x4 = position;
        position += position_step;
        const auto x2_1 = load<f32, N>(x2_row, at + 1 * N);
        const auto x4_1 = position;
        position += position_step;
        const auto t7 = x3 + convert<u32>(x4);
        const auto t7_1 = x3 + convert<u32>(x4_1);
        const auto t8 = select((t7 < x3), x6, x7) + x8;
        const auto t8_1 = select((t7_1 < x3), x6, x7) + x8;
        const auto t9 = (t7 + x5) + t8;
        const auto t9_1 = (t7_1 + x5) + t8_1;
        const auto t10 = (t8 << splat<N>(u32(13))) | (t8 >> splat<N>(u32(19)));
        const auto t10_1 = (t8_1 << splat<N>(u32(13))) | (t8_1 >> splat<N>(u32(19)));
        const auto t11 = t10 ^ t9;
        const auto t11_1 = t10_1 ^ t9_1;
        const auto t12 = t9 + t11;
        const auto t12_1 = t9_1 + t11_1;
        const auto t13 = (t11 << splat<N>(u32(15))) | (t11 >> splat<N>(u32(17)));
        const auto t13_1 = (t11_1 << splat<N>(u32(15))) | (t11_1 >> splat<N>(u32(17)));
        const auto t14 = t13 ^ t12;
        const auto t14_1 = t13_1 ^ t12_1;
        const auto t15 = t12 + t14;
        const auto t15_1 = t12_1 + t14_1;
        const auto t16 = (t14 << splat<N>(u32(26))) | (t14 >> splat<N>(u32(6)));
        const auto t16_1 = (t14_1 << splat<N>(u32(26))) | (t14_1 >> splat<N>(u32(6)));
        const auto t17 = t16 ^ t15;
        const auto t17_1 = t16_1 ^ t15_1;
        const auto t18 = t15 + t17;
        const auto t18_1 = t15_1 + t17_1;
        const auto t19 = (t17 << splat<N>(u32(6))) | (t17 >> splat<N>(u32(26)));
        const auto t19_1 = (t17_1 << splat<N>(u32(6))) | (t17_1 >> splat<N>(u32(26)));
        const auto t20 = (t19 ^ t18) + x9;
        const auto t20_1 = (t19_1 ^ t18_1) + x9;
        const auto t21 = (t18 + x8) + t20;
        const auto t21_1 = (t18_1 + x8) + t20_1;
        const auto t22 = (t20 << splat<N>(u32(17))) | (t20 >> splat<N>(u32(15)));
        const auto t22_1 = (t20_1 << splat<N>(u32(17))) | (t20_1 >> splat<N>(u32(15)));
        const auto t23 = t22 ^ t21;
        const auto t23_1 = t22_1 ^ t21_1;
        const auto t24 = t21 + t23;
        const auto t24_1 = t21_1 + t23_1;
        const auto t25 = (t23 << splat<N>(u32(29))) | (t23 >> splat<N>(u32(3)));
        const auto t25_1 = (t23_1 << splat<N>(u32(29))) | (t23_1 >> splat<N>(u32(3)));
        const auto t26 = t25 ^ t24;
        const auto t26_1 = t25_1 ^ t24_1;
        const auto t27 = t24 + t26;
        const auto t27_1 = t24_1 + t26_1;
        const auto t28 = (t26 << splat<N>(u32(16))) | (t26 >> splat<N>(u32(16)));
        const auto t28_1 = (t26_1 << splat<N>(u32(16))) | (t26_1 >> splat<N>(u32(16)));
        const auto t29 = t28 ^ t27;
        const auto t29_1 = t28_1 ^ t27_1;
        const auto t30 = t27 + t29;
        const auto t30_1 = t27_1 + t29_1;
        const auto t31 = (t29 << splat<N>(u32(24))) | (t29 >> splat<N>(u32(8)));
        const auto t31_1 = (t29_1 << splat<N>(u32(24))) | (t29_1 >> splat<N>(u32(8)));
        const auto t32 = (t31 ^ t30) + x11;
        const auto t32_1 = (t31_1 ^ t30_1) + x11;
        const auto t33 = (t30 + x10) + t32;
        const auto t33_1 = (t30_1 + x10) + t32_1;
        const auto t34 = (t32 << splat<N>(u32(13))) | (t32 >> splat<N>(u32(19)));
        const auto t34_1 = (t32_1 << splat<N>(u32(13))) | (t32_1 >> splat<N>(u32(19)));
        const auto t35 = t34 ^ t33;
        const auto t35_1 = t34_1 ^ t33_1;
        const auto t36 = t33 + t35;
        const auto t36_1 = t33_1 + t35_1;
        const auto t37 = (t35 << splat<N>(u32(15))) | (t35 >> splat<N>(u32(17)));
        const auto t37_1 = (t35_1 << splat<N>(u32(15))) | (t35_1 >> splat<N>(u32(17)));
        const auto t38 = t37 ^ t36;
        const auto t38_1 = t37_1 ^ t36_1;
        const auto t39 = t36 + t38;
        const auto t39_1 = t36_1 + t38_1;
        const auto t40 = (t38 << splat<N>(u32(26))) | (t38 >> splat<N>(u32(6)));
        const auto t40_1 = (t38_1 << splat<N>(u32(26))) | (t38_1 >> splat<N>(u32(6)));
        const auto t41 = t40 ^ t39;
        const auto t41_1 = t40_1 ^ t39_1;
        const auto t42 = t39 + t41;
        const auto t42_1 = t39_1 + t41_1;
        const auto t43 = (t41 << splat<N>(u32(6))) | (t41 >> splat<N>(u32(26)));
        const auto t43_1 = (t41_1 << splat<N>(u32(6))) | (t41_1 >> splat<N>(u32(26)));
        const auto t44 = select((((t42 + x5) + ((t43 ^ t42) + x12)) < t5), splat<N>(0.0f), t6);
        const auto t44_1 = select((((t42_1 + x5) + ((t43_1 ^ t42_1) + x12)) < t5), splat<N>(0.0f), t6);
        store(y0_row, at + 0 * N, (x2 * t44), y0_given.streams);
        store(y0_row, at + 1 * N, (x2_1 * t44_1), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x2 = load_some<f32, N>(x2_row, at, count);
        const auto x4 = position;
        position += position_step;
        const auto t7 = x3 + convert<u32>(x4);
        const auto t8 = select((t7 < x3), x6, x7) + x8;
        const auto t9 = (t7 + x5) + t8;
        const auto t10 = (t8 << splat<N>(u32(13))) | (t8 >> splat<N>(u32(19)));
        const auto t11 = t10 ^ t9;
        const auto t12 = t9 + t11;
        const auto t13 = (t11 << splat<N>(u32(15))) | (t11 >> splat<N>(u32(17)));
        const auto t14 = t13 ^ t12;
        const auto t15 = t12 + t14;
        const auto t16 = (t14 << splat<N>(u32(26))) | (t14 >> splat<N>(u32(6)));
        const auto t17 = t16 ^ t15;
        const auto t18 = t15 + t17;
        const auto t19 = (t17 << splat<N>(u32(6))) | (t17 >> splat<N>(u32(26)));
        const auto t20 = (t19 ^ t18) + x9;
        const auto t21 = (t18 + x8) + t20;
        const auto t22 = (t20 << splat<N>(u32(17))) | (t20 >> splat<N>(u32(15)));
        const auto t23 = t22 ^ t21;
        const auto t24 = t21 + t23;
        const auto t25 = (t23 << splat<N>(u32(29))) | (t23 >> splat<N>(u32(3)));
        const auto t26 = t25 ^ t24;
        const auto t27 = t24 + t26;
        const auto t28 = (t26 << splat<N>(u32(16))) | (t26 >> splat<N>(u32(16)));
        const auto t29 = t28 ^ t27;
        const auto t30 = t27 + t29;
        const auto t31 = (t29 << splat<N>(u32(24))) | (t29 >> splat<N>(u32(8)));
        const auto t32 = (t31 ^ t30) + x11;
        const auto t33 = (t30 + x10) + t32;
        const auto t34 = (t32 << splat<N>(u32(13))) | (t32 >> splat<N>(u32(19)));
        const auto t35 = t34 ^ t33;
        const auto t36 = t33 + t35;
        const auto t37 = (t35 << splat<N>(u32(15))) | (t35 >> splat<N>(u32(17)));
        const auto t38 = t37 ^ t36;
        const auto t39 = t36 + t38;
        const auto t40 = (t38 << splat<N>(u32(26))) | (t38 >> splat<N>(u32(6)));
        const auto t41 = t40 ^ t39;
        const auto t42 = t39 + t41;
        const auto t43 = (t41 << splat<N>(u32(6))) | (t41 >> splat<N>(u32(26)));
        const auto t44 = select((((t42 + x5) + ((t43 ^ t42) + x12)) < t5), splat<N>(0.0f), t6);
        store_some(y0_row, at, (x2 * t44), count);
      }
    }
  }
}
}
