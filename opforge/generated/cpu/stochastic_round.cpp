// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_stochastic_round_stage0
// stochastic_round, stage 0(int64, int64) -> uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 8, kGranule = 8;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x1_row = block.row(0, row, kGranule * 8);
    Row x2_row = block.row(1, row, kGranule * 8);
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
      prefetch(x1_row, x2_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x1 = load<i64, N>(x1_row.at, i);
        const auto x2 = load<i64, N>(x2_row.at, i);
        const auto t0 = convert<u32>(x2);
        const auto t1 = convert<u32>((x1 >> splat<N>(i64(32))));
        const auto t2 = convert<u32>((x2 >> splat<N>(i64(32))));
        const auto t3 = (t0 ^ t2) ^ splat<N>(u32(0x1bd11bdau));
        store(y0_row.at, i, convert<u32>(x1), block.stream);
        store(y1_row.at, i, t0, block.stream);
        store(y2_row.at, i, (t1 + splat<N>(u32(1))), block.stream);
        store(y3_row.at, i, t1, block.stream);
        store(y4_row.at, i, t2, block.stream);
        store(y5_row.at, i, (t3 + splat<N>(u32(1))), block.stream);
        store(y6_row.at, i, t3, block.stream);
        store(y7_row.at, i, (t0 + splat<N>(u32(2))), block.stream);
        store(y8_row.at, i, (t2 + splat<N>(u32(3))), block.stream);
      }
      advance(x1_row, x2_row, y0_row, y1_row, y2_row, y3_row, y4_row, y5_row, y6_row, y7_row, y8_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_stochastic_round_stage1
// stochastic_round, stage 1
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
  const Sweep::Operand x4_given = sweep.operands[3];
  const Sweep::Operand x5_given = sweep.operands[4];
  const Sweep::Operand x6_given = sweep.operands[5];
  const Sweep::Operand x7_given = sweep.operands[6];
  const Sweep::Operand x8_given = sweep.operands[7];
  const Sweep::Operand x9_given = sweep.operands[8];
  const Sweep::Operand x10_given = sweep.operands[9];
  const Sweep::Operand x11_given = sweep.operands[10];
  const Sweep::Operand x1_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[11];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x2 = of_row<u32, N>(x2_given.at, row, across);
    const auto x4 = of_row<u32, N>(x4_given.at, row, across);
    const auto x5 = of_row<u32, N>(x5_given.at, row, across);
    const auto x6 = of_row<u32, N>(x6_given.at, row, across);
    const auto x7 = of_row<u32, N>(x7_given.at, row, across);
    const auto x8 = of_row<u32, N>(x8_given.at, row, across);
    const auto x9 = of_row<u32, N>(x9_given.at, row, across);
    const auto x10 = of_row<u32, N>(x10_given.at, row, across);
    const auto x11 = of_row<u32, N>(x11_given.at, row, across);
    char* const x1_row = x1_given.at + run * x1_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    const i32 position_step = (across ? 1 : N);
    auto position = (across ? Vec<i32, N>{} : iota(Range<N>{})) + i32(sweep.first);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 2) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<f32, N>(x1_row, at + 0 * N);
        const auto x3 = position;
        position += position_step;
        const auto x1_1 = load<f32, N>(x1_row, at + 1 * N);
        const auto x3_1 = position;
        position += position_step;
        const auto t0 = x2 + convert<u32>(x3);
        const auto t0_1 = x2 + convert<u32>(x3_1);
        const auto t1 = select((t0 < x2), x5, x6) + x7;
        const auto t1_1 = select((t0_1 < x2), x5, x6) + x7;
        const auto t2 = (t0 + x4) + t1;
        const auto t2_1 = (t0_1 + x4) + t1_1;
        const auto t3 = (t1 << splat<N>(u32(13))) | (t1 >> splat<N>(u32(19)));
        const auto t3_1 = (t1_1 << splat<N>(u32(13))) | (t1_1 >> splat<N>(u32(19)));
        const auto t4 = t3 ^ t2;
        const auto t4_1 = t3_1 ^ t2_1;
        const auto t5 = t2 + t4;
        const auto t5_1 = t2_1 + t4_1;
        const auto t6 = (t4 << splat<N>(u32(15))) | (t4 >> splat<N>(u32(17)));
        const auto t6_1 = (t4_1 << splat<N>(u32(15))) | (t4_1 >> splat<N>(u32(17)));
        const auto t7 = t6 ^ t5;
        const auto t7_1 = t6_1 ^ t5_1;
        const auto t8 = t5 + t7;
        const auto t8_1 = t5_1 + t7_1;
        const auto t9 = (t7 << splat<N>(u32(26))) | (t7 >> splat<N>(u32(6)));
        const auto t9_1 = (t7_1 << splat<N>(u32(26))) | (t7_1 >> splat<N>(u32(6)));
        const auto t10 = t9 ^ t8;
        const auto t10_1 = t9_1 ^ t8_1;
        const auto t11 = t8 + t10;
        const auto t11_1 = t8_1 + t10_1;
        const auto t12 = (t10 << splat<N>(u32(6))) | (t10 >> splat<N>(u32(26)));
        const auto t12_1 = (t10_1 << splat<N>(u32(6))) | (t10_1 >> splat<N>(u32(26)));
        const auto t13 = (t12 ^ t11) + x8;
        const auto t13_1 = (t12_1 ^ t11_1) + x8;
        const auto t14 = (t11 + x7) + t13;
        const auto t14_1 = (t11_1 + x7) + t13_1;
        const auto t15 = (t13 << splat<N>(u32(17))) | (t13 >> splat<N>(u32(15)));
        const auto t15_1 = (t13_1 << splat<N>(u32(17))) | (t13_1 >> splat<N>(u32(15)));
        const auto t16 = t15 ^ t14;
        const auto t16_1 = t15_1 ^ t14_1;
        const auto t17 = t14 + t16;
        const auto t17_1 = t14_1 + t16_1;
        const auto t18 = (t16 << splat<N>(u32(29))) | (t16 >> splat<N>(u32(3)));
        const auto t18_1 = (t16_1 << splat<N>(u32(29))) | (t16_1 >> splat<N>(u32(3)));
        const auto t19 = t18 ^ t17;
        const auto t19_1 = t18_1 ^ t17_1;
        const auto t20 = t17 + t19;
        const auto t20_1 = t17_1 + t19_1;
        const auto t21 = (t19 << splat<N>(u32(16))) | (t19 >> splat<N>(u32(16)));
        const auto t21_1 = (t19_1 << splat<N>(u32(16))) | (t19_1 >> splat<N>(u32(16)));
        const auto t22 = t21 ^ t20;
        const auto t22_1 = t21_1 ^ t20_1;
        const auto t23 = t20 + t22;
        const auto t23_1 = t20_1 + t22_1;
        const auto t24 = (t22 << splat<N>(u32(24))) | (t22 >> splat<N>(u32(8)));
        const auto t24_1 = (t22_1 << splat<N>(u32(24))) | (t22_1 >> splat<N>(u32(8)));
        const auto t25 = (t24 ^ t23) + x10;
        const auto t25_1 = (t24_1 ^ t23_1) + x10;
        const auto t26 = (t23 + x9) + t25;
        const auto t26_1 = (t23_1 + x9) + t25_1;
        const auto t27 = (t25 << splat<N>(u32(13))) | (t25 >> splat<N>(u32(19)));
        const auto t27_1 = (t25_1 << splat<N>(u32(13))) | (t25_1 >> splat<N>(u32(19)));
        const auto t28 = t27 ^ t26;
        const auto t28_1 = t27_1 ^ t26_1;
        const auto t29 = t26 + t28;
        const auto t29_1 = t26_1 + t28_1;
        const auto t30 = (t28 << splat<N>(u32(15))) | (t28 >> splat<N>(u32(17)));
        const auto t30_1 = (t28_1 << splat<N>(u32(15))) | (t28_1 >> splat<N>(u32(17)));
        const auto t31 = t30 ^ t29;
        const auto t31_1 = t30_1 ^ t29_1;
        const auto t32 = t29 + t31;
        const auto t32_1 = t29_1 + t31_1;
        const auto t33 = (t31 << splat<N>(u32(26))) | (t31 >> splat<N>(u32(6)));
        const auto t33_1 = (t31_1 << splat<N>(u32(26))) | (t31_1 >> splat<N>(u32(6)));
        const auto t34 = t33 ^ t32;
        const auto t34_1 = t33_1 ^ t32_1;
        const auto t35 = t32 + t34;
        const auto t35_1 = t32_1 + t34_1;
        const auto t36 = (t34 << splat<N>(u32(6))) | (t34 >> splat<N>(u32(26)));
        const auto t36_1 = (t34_1 << splat<N>(u32(6))) | (t34_1 >> splat<N>(u32(26)));
        const auto t37 = (~((t35 + x4) + ((t36 ^ t35) + x11))) >> splat<N>(u32(16));
        const auto t37_1 = (~((t35_1 + x4) + ((t36_1 ^ t35_1) + x11))) >> splat<N>(u32(16));
        const auto t38 = select((x1 != x1), splat<N>(u32(0xffffffffu)), (bitcast<u32>(x1) + t37));
        const auto t38_1 = select((x1_1 != x1_1), splat<N>(u32(0xffffffffu)), (bitcast<u32>(x1_1) + t37_1));
        store_upper_halves(y0_row, at + 0 * N, t38, t38_1, y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<f32, N>(x1_row, at, count);
        const auto x3 = position;
        position += position_step;
        const auto t0 = x2 + convert<u32>(x3);
        const auto t1 = select((t0 < x2), x5, x6) + x7;
        const auto t2 = (t0 + x4) + t1;
        const auto t3 = (t1 << splat<N>(u32(13))) | (t1 >> splat<N>(u32(19)));
        const auto t4 = t3 ^ t2;
        const auto t5 = t2 + t4;
        const auto t6 = (t4 << splat<N>(u32(15))) | (t4 >> splat<N>(u32(17)));
        const auto t7 = t6 ^ t5;
        const auto t8 = t5 + t7;
        const auto t9 = (t7 << splat<N>(u32(26))) | (t7 >> splat<N>(u32(6)));
        const auto t10 = t9 ^ t8;
        const auto t11 = t8 + t10;
        const auto t12 = (t10 << splat<N>(u32(6))) | (t10 >> splat<N>(u32(26)));
        const auto t13 = (t12 ^ t11) + x8;
        const auto t14 = (t11 + x7) + t13;
        const auto t15 = (t13 << splat<N>(u32(17))) | (t13 >> splat<N>(u32(15)));
        const auto t16 = t15 ^ t14;
        const auto t17 = t14 + t16;
        const auto t18 = (t16 << splat<N>(u32(29))) | (t16 >> splat<N>(u32(3)));
        const auto t19 = t18 ^ t17;
        const auto t20 = t17 + t19;
        const auto t21 = (t19 << splat<N>(u32(16))) | (t19 >> splat<N>(u32(16)));
        const auto t22 = t21 ^ t20;
        const auto t23 = t20 + t22;
        const auto t24 = (t22 << splat<N>(u32(24))) | (t22 >> splat<N>(u32(8)));
        const auto t25 = (t24 ^ t23) + x10;
        const auto t26 = (t23 + x9) + t25;
        const auto t27 = (t25 << splat<N>(u32(13))) | (t25 >> splat<N>(u32(19)));
        const auto t28 = t27 ^ t26;
        const auto t29 = t26 + t28;
        const auto t30 = (t28 << splat<N>(u32(15))) | (t28 >> splat<N>(u32(17)));
        const auto t31 = t30 ^ t29;
        const auto t32 = t29 + t31;
        const auto t33 = (t31 << splat<N>(u32(26))) | (t31 >> splat<N>(u32(6)));
        const auto t34 = t33 ^ t32;
        const auto t35 = t32 + t34;
        const auto t36 = (t34 << splat<N>(u32(6))) | (t34 >> splat<N>(u32(26)));
        const auto t37 = (~((t35 + x4) + ((t36 ^ t35) + x11))) >> splat<N>(u32(16));
        const auto t38 = select((x1 != x1), splat<N>(u32(0xffffffffu)), (bitcast<u32>(x1) + t37));
        store_some(y0_row, at, convert<u16>(t38 >> 16), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_stochastic_round_backward_stage0
// stochastic_round_backward, stage 0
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
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x1 = load<u16, N>(x1_row, at + 0 * N);
        const auto x1_1 = load<u16, N>(x1_row, at + 1 * N);
        const auto x1_2 = load<u16, N>(x1_row, at + 2 * N);
        const auto x1_3 = load<u16, N>(x1_row, at + 3 * N);
        const auto t0 = bitcast<f32>((convert<u32>(x1) << splat<N>(u32(16))));
        const auto t0_1 = bitcast<f32>((convert<u32>(x1_1) << splat<N>(u32(16))));
        const auto t0_2 = bitcast<f32>((convert<u32>(x1_2) << splat<N>(u32(16))));
        const auto t0_3 = bitcast<f32>((convert<u32>(x1_3) << splat<N>(u32(16))));
        store(y0_row, at + 0 * N, t0, y0_given.streams);
        store(y0_row, at + 1 * N, t0_1, y0_given.streams);
        store(y0_row, at + 2 * N, t0_2, y0_given.streams);
        store(y0_row, at + 3 * N, t0_3, y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x1 = load_some<u16, N>(x1_row, at, count);
        const auto t0 = bitcast<f32>((convert<u32>(x1) << splat<N>(u32(16))));
        store_some(y0_row, at, t0, count);
      }
    }
  }
}
}
