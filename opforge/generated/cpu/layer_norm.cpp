// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_stage0
// layer_norm, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand y0_given = sweep.operands[1];
  const Sweep::Operand y1_given = sweep.operands[2];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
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
        y0.add(k + 0, (x3 * x3));
        y1.add(k + 0, x3);
        y0.add(k + 1, (x3_1 * x3_1));
        y1.add(k + 1, x3_1);
        y0.add(k + 2, (x3_2 * x3_2));
        y1.add(k + 2, x3_2);
        y0.add(k + 3, (x3_3 * x3_3));
        y1.add(k + 3, x3_3);
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        y0.add(u64(k) % 4 + 0, select(real, (x3 * x3), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, x3, splat<N>(y1.kIdentity)));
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
#define OPFORGE_ENTRY opforge_layer_norm_stage1
// layer_norm, stage 1(float64 number, int64 number, float32, float32, float32) -> float32, bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = bitcast<i64>(x0) & splat<1>(i64(0x7fffffffffffffffu));
  const auto t2 = splat<N>(t0[0]);
  const auto t3 = splat<N>(convert<f32>(bitcast<f64>(t1))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t4 = x4 / t2;
        const auto t5 = t4 + t3;
        const auto t6 = both((splat<N>(5.9604645e-08f) < t5), (t5 < splat<N>(1.6777216e+07f)));
        const auto t7 = x5 / t2;
        const auto t8 = either(((t7 * t7) < (t4 * splat<N>(0.99998474f))), (t7 == splat<N>(0.0f)));
        const auto t9 = select((~both(t6, t8)), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, (x3 * splat<N>(-2.3283064e-10f)), block.stream);
        store(y1_row.at, i, t9, block.stream);
      }
      advance(x3_row, x4_row, x5_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_stage2
// layer_norm, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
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
#define OPFORGE_ENTRY opforge_layer_norm_stage3
// layer_norm, stage 3(float64 number, int64 number, bool, float32, float32, float32, float32, float32) -> float32, float32, bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = bitcast<i64>(x0) & splat<1>(i64(0x7fffffffffffffffu));
  const auto t2 = bitcast<f64>(t1);
  const auto t3 = convert<f32>(sqrt(t2));
  const auto t4 = splat<N>(t0[0]);
  const auto t5 = splat<N>(t3[0]);
  const auto t6 = splat<N>(convert<f32>(t2)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 1);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row x6_row = block.row(3, row, kGranule * 4);
    Row x7_row = block.row(4, row, kGranule * 4);
    Row x8_row = block.row(5, row, kGranule * 4);
    Row y0_row = block.row(6, row, kGranule * 4);
    Row y1_row = block.row(7, row, kGranule * 4);
    Row y2_row = block.row(8, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<u8, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto x7 = load<f32, N>(x7_row.at, i);
        const auto x8 = load<f32, N>(x8_row.at, i);
        const auto t7 = x3 != splat<N>(u8(0));
        auto t17 = splat<N>(1.0f);
        if (any(t7)) [[unlikely]] {
          const auto t8 = x4 * splat<N>(4.2949673e+09f);
          const auto t9 = ((x5 / t4) + (x6 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
          const auto t10 = bitcast<f32>((bitcast<i32>(t9) & splat<N>(i32(0x7fffffffu))));
          const auto t11 = t10 * splat<N>(7.888609e-31f);
          const auto t12 = select((t8 < t11), t11, t8);
          const auto t13 = bitcast<i32>(select((t12 < t5), t5, t12)) & splat<N>(i32(0x7fffffffu));
          const auto t14 = splat<N>(i32(254)) - (t13 >> splat<N>(i32(23)));
          const auto t15 = lesser(greater(t14, splat<N>(i32(1))), splat<N>(i32(253)));
          const auto t16 = bitcast<f32>((t15 << splat<N>(i32(23))));
          t17 = select(t7, t16, t17);
        }
        const auto t18 = x7 / t4;
        const auto t19 = t18 + t6;
        const auto t20 = both((splat<N>(5.9604645e-08f) < t19), (t19 < splat<N>(1.6777216e+07f)));
        const auto t21 = x8 / t4;
        const auto t22 = t21 * t21;
        const auto t23 = either((t22 < (t18 * splat<N>(0.99998474f))), (t21 == splat<N>(0.0f)));
        const auto t24 = both(both(t20, t23), ((t22 * splat<N>(4.0f)) <= t18));
        const auto t25 = ~t24;
        auto t35 = (-t21);
        if (any(t7)) [[unlikely]] {
          const auto t26 = ((x5 / t4) + (x6 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
          const auto t27 = x4 * splat<N>(4.2949673e+09f);
          const auto t28 = bitcast<f32>((bitcast<i32>(t26) & splat<N>(i32(0x7fffffffu))));
          const auto t29 = t28 * splat<N>(7.888609e-31f);
          const auto t30 = select((t27 < t29), t29, t27);
          const auto t31 = bitcast<i32>(select((t30 < t5), t5, t30)) & splat<N>(i32(0x7fffffffu));
          const auto t32 = splat<N>(i32(254)) - (t31 >> splat<N>(i32(23)));
          const auto t33 = lesser(greater(t32, splat<N>(i32(1))), splat<N>(i32(253)));
          const auto t34 = bitcast<f32>((t33 << splat<N>(i32(23))));
          t35 = select(t7, ((-t26) * t34), t35);
        }
        const auto t36 = select(either(t7, t25), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, t17, block.stream);
        store(y1_row.at, i, select(t25, t35, splat<N>(-0.0f)), block.stream);
        store(y2_row.at, i, t36, block.stream);
      }
      advance(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row, y0_row, y1_row, y2_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_stage4
// layer_norm, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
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
#define OPFORGE_ENTRY opforge_layer_norm_stage5
// layer_norm, stage 5(float64 number, int64 number, bool, float32, float32, float32, float32, float32) -> float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  const auto t2 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 1);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row x6_row = block.row(3, row, kGranule * 4);
    Row x7_row = block.row(4, row, kGranule * 4);
    Row x8_row = block.row(5, row, kGranule * 4);
    Row y0_row = block.row(6, row, kGranule * 4);
    Row y1_row = block.row(7, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<u8, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto x7 = load<f32, N>(x7_row.at, i);
        const auto x8 = load<f32, N>(x8_row.at, i);
        const auto t3 = x3 != splat<N>(u8(0));
        const auto t4 = select(t3, x6, x7);
        const auto t5 = t4 / t1;
        const auto t6 = select(t3, x4, x5) - (t4 * t5);
        const auto t7 = select((t6 < splat<N>(0.0f)), splat<N>(0.0f), t6);
        const auto t8 = splat<N>(1.0f) / sqrt(((t7 / t1) + ((t2 * x8) * x8)));
        store(y0_row.at, i, t8, block.stream);
        store(y1_row.at, i, ((-t5) * t8), block.stream);
      }
      advance(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_stage6
// layer_norm, stage 6
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x7_given = sweep.operands[4];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand x8_given = sweep.operands[5];
  const Sweep::Operand x9_given = sweep.operands[6];
  const Sweep::Operand y0_given = sweep.operands[7];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    const auto x7 = of_row<f32, N>(x7_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x8_row = x8_given.at + run * x8_given.pitch;
    char* const x9_row = x9_given.at + run * x9_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x8 = load<f32, N>(x8_row, at + 0 * N);
        const auto x9 = load<f32, N>(x9_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x8_1 = load<f32, N>(x8_row, at + 1 * N);
        const auto x9_1 = load<f32, N>(x9_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x8_2 = load<f32, N>(x8_row, at + 2 * N);
        const auto x9_2 = load<f32, N>(x9_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x8_3 = load<f32, N>(x8_row, at + 3 * N);
        const auto x9_3 = load<f32, N>(x9_row, at + 3 * N);
        store(y0_row, at + 0 * N, fma(fma(fma(x3, x4, x5), x6, x7), x8, x9), y0_given.streams);
        store(y0_row, at + 1 * N, fma(fma(fma(x3_1, x4, x5), x6, x7), x8_1, x9_1), y0_given.streams);
        store(y0_row, at + 2 * N, fma(fma(fma(x3_2, x4, x5), x6, x7), x8_2, x9_2), y0_given.streams);
        store(y0_row, at + 3 * N, fma(fma(fma(x3_3, x4, x5), x6, x7), x8_3, x9_3), y0_given.streams);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x8 = load_some<f32, N>(x8_row, at, count);
        const auto x9 = load_some<f32, N>(x9_row, at, count);
        store_some(y0_row, at, fma(fma(fma(x3, x4, x5), x6, x7), x8, x9), count);
      }
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage0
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
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage1
// layer_norm_backward, stage 0
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand y0_given = sweep.operands[3];
  const Sweep::Operand y1_given = sweep.operands[4];
  const Sweep::Operand y2_given = sweep.operands[5];
  const Sweep::Operand y3_given = sweep.operands[6];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x5_row = x5_given.at + run * x5_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    Sum<f32, N> y2;
    Sum<f32, N> y3;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x5 = load<f32, N>(x5_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x5_1 = load<f32, N>(x5_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x5_2 = load<f32, N>(x5_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x5_3 = load<f32, N>(x5_row, at + 3 * N);
        const auto t0 = x4 * x5;
        const auto t0_1 = x4_1 * x5_1;
        const auto t0_2 = x4_2 * x5_2;
        const auto t0_3 = x4_3 * x5_3;
        y0.add(k + 0, (x3 * x3));
        y1.add(k + 0, x3);
        y2.add(k + 0, t0);
        y3.add(k + 0, (t0 * x3));
        y0.add(k + 1, (x3_1 * x3_1));
        y1.add(k + 1, x3_1);
        y2.add(k + 1, t0_1);
        y3.add(k + 1, (t0_1 * x3_1));
        y0.add(k + 2, (x3_2 * x3_2));
        y1.add(k + 2, x3_2);
        y2.add(k + 2, t0_2);
        y3.add(k + 2, (t0_2 * x3_2));
        y0.add(k + 3, (x3_3 * x3_3));
        y1.add(k + 3, x3_3);
        y2.add(k + 3, t0_3);
        y3.add(k + 3, (t0_3 * x3_3));
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
      if (quad & 1) y2.flush();
      if (quad & 1) y3.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x5 = load_some<f32, N>(x5_row, at, count);
        const auto t0 = x4 * x5;
        y0.add(u64(k) % 4 + 0, select(real, (x3 * x3), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, x3, splat<N>(y1.kIdentity)));
        y2.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y2.kIdentity)));
        y3.add(u64(k) % 4 + 0, select(real, (t0 * x3), splat<N>(y3.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
      if (u64(k) % 8 == 7) y1.flush();
      if (u64(k) % 8 == 7) y2.flush();
      if (u64(k) % 8 == 7) y3.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
    y2.finish(y2_given.at, row, across, sweep.whole);
    y3.finish(y3_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage2
// layer_norm_backward, stage 1(float64 number, int64 number, float32, float32, float32) -> float32, bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = bitcast<i64>(x0) & splat<1>(i64(0x7fffffffffffffffu));
  const auto t2 = splat<N>(t0[0]);
  const auto t3 = splat<N>(convert<f32>(bitcast<f64>(t1))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 4);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row y0_row = block.row(3, row, kGranule * 4);
    Row y1_row = block.row(4, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<f32, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto t4 = x4 / t2;
        const auto t5 = t4 + t3;
        const auto t6 = both((splat<N>(5.9604645e-08f) < t5), (t5 < splat<N>(1.6777216e+07f)));
        const auto t7 = x5 / t2;
        const auto t8 = either(((t7 * t7) < (t4 * splat<N>(0.99998474f))), (t7 == splat<N>(0.0f)));
        const auto t9 = select((~both(t6, t8)), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, (x3 * splat<N>(-2.3283064e-10f)), block.stream);
        store(y1_row.at, i, t9, block.stream);
      }
      advance(x3_row, x4_row, x5_row, y0_row, y1_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage3
// layer_norm_backward, stage 2
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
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
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage4
// layer_norm_backward, stage 3(float64 number, int64 number, bool, float32, float32, float32, float32, float32) -> float32, float32, bool
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = bitcast<i64>(x0) & splat<1>(i64(0x7fffffffffffffffu));
  const auto t2 = bitcast<f64>(t1);
  const auto t3 = convert<f32>(sqrt(t2));
  const auto t4 = splat<N>(t0[0]);
  const auto t5 = splat<N>(t3[0]);
  const auto t6 = splat<N>(convert<f32>(t2)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 1);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row x6_row = block.row(3, row, kGranule * 4);
    Row x7_row = block.row(4, row, kGranule * 4);
    Row x8_row = block.row(5, row, kGranule * 4);
    Row y0_row = block.row(6, row, kGranule * 4);
    Row y1_row = block.row(7, row, kGranule * 4);
    Row y2_row = block.row(8, row, kGranule * 1);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<u8, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto x7 = load<f32, N>(x7_row.at, i);
        const auto x8 = load<f32, N>(x8_row.at, i);
        const auto t7 = x3 != splat<N>(u8(0));
        auto t17 = splat<N>(1.0f);
        if (any(t7)) [[unlikely]] {
          const auto t8 = x4 * splat<N>(4.2949673e+09f);
          const auto t9 = ((x5 / t4) + (x6 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
          const auto t10 = bitcast<f32>((bitcast<i32>(t9) & splat<N>(i32(0x7fffffffu))));
          const auto t11 = t10 * splat<N>(7.888609e-31f);
          const auto t12 = select((t8 < t11), t11, t8);
          const auto t13 = bitcast<i32>(select((t12 < t5), t5, t12)) & splat<N>(i32(0x7fffffffu));
          const auto t14 = splat<N>(i32(254)) - (t13 >> splat<N>(i32(23)));
          const auto t15 = lesser(greater(t14, splat<N>(i32(1))), splat<N>(i32(253)));
          const auto t16 = bitcast<f32>((t15 << splat<N>(i32(23))));
          t17 = select(t7, t16, t17);
        }
        const auto t18 = x7 / t4;
        const auto t19 = t18 + t6;
        const auto t20 = both((splat<N>(5.9604645e-08f) < t19), (t19 < splat<N>(1.6777216e+07f)));
        const auto t21 = x8 / t4;
        const auto t22 = t21 * t21;
        const auto t23 = either((t22 < (t18 * splat<N>(0.99998474f))), (t21 == splat<N>(0.0f)));
        const auto t24 = both(both(t20, t23), ((t22 * splat<N>(4.0f)) <= t18));
        const auto t25 = ~t24;
        auto t35 = (-t21);
        if (any(t7)) [[unlikely]] {
          const auto t26 = ((x5 / t4) + (x6 * splat<N>(2.3283064e-10f))) * splat<N>(4.2949673e+09f);
          const auto t27 = x4 * splat<N>(4.2949673e+09f);
          const auto t28 = bitcast<f32>((bitcast<i32>(t26) & splat<N>(i32(0x7fffffffu))));
          const auto t29 = t28 * splat<N>(7.888609e-31f);
          const auto t30 = select((t27 < t29), t29, t27);
          const auto t31 = bitcast<i32>(select((t30 < t5), t5, t30)) & splat<N>(i32(0x7fffffffu));
          const auto t32 = splat<N>(i32(254)) - (t31 >> splat<N>(i32(23)));
          const auto t33 = lesser(greater(t32, splat<N>(i32(1))), splat<N>(i32(253)));
          const auto t34 = bitcast<f32>((t33 << splat<N>(i32(23))));
          t35 = select(t7, ((-t26) * t34), t35);
        }
        const auto t36 = select(either(t7, t25), splat<N>(u8(1)), splat<N>(u8(0)));
        store(y0_row.at, i, t17, block.stream);
        store(y1_row.at, i, select(t25, t35, splat<N>(-0.0f)), block.stream);
        store(y2_row.at, i, t36, block.stream);
      }
      advance(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row, y0_row, y1_row, y2_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage5
// layer_norm_backward, stage 4
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x7_given = sweep.operands[4];
  const Sweep::Operand y0_given = sweep.operands[5];
  const Sweep::Operand y1_given = sweep.operands[6];
  const Sweep::Operand y2_given = sweep.operands[7];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x4 = of_row<f32, N>(x4_given.at, row, across);
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x6_row = x6_given.at + run * x6_given.pitch;
    char* const x7_row = x7_given.at + run * x7_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    Sum<f32, N> y0;
    Sum<f32, N> y1;
    Sum<f32, N> y2;
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x6 = load<f32, N>(x6_row, at + 0 * N);
        const auto x7 = load<f32, N>(x7_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x6_1 = load<f32, N>(x6_row, at + 1 * N);
        const auto x7_1 = load<f32, N>(x7_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x6_2 = load<f32, N>(x6_row, at + 2 * N);
        const auto x7_2 = load<f32, N>(x7_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x6_3 = load<f32, N>(x6_row, at + 3 * N);
        const auto x7_3 = load<f32, N>(x7_row, at + 3 * N);
        const auto t0 = fma(x3, x4, x5);
        const auto t0_1 = fma(x3_1, x4, x5);
        const auto t0_2 = fma(x3_2, x4, x5);
        const auto t0_3 = fma(x3_3, x4, x5);
        y0.add(k + 0, (t0 * t0));
        y1.add(k + 0, t0);
        y2.add(k + 0, ((x6 * x7) * t0));
        y0.add(k + 1, (t0_1 * t0_1));
        y1.add(k + 1, t0_1);
        y2.add(k + 1, ((x6_1 * x7_1) * t0_1));
        y0.add(k + 2, (t0_2 * t0_2));
        y1.add(k + 2, t0_2);
        y2.add(k + 2, ((x6_2 * x7_2) * t0_2));
        y0.add(k + 3, (t0_3 * t0_3));
        y1.add(k + 3, t0_3);
        y2.add(k + 3, ((x6_3 * x7_3) * t0_3));
      }
      if (quad & 1) y0.flush();
      if (quad & 1) y1.flush();
      if (quad & 1) y2.flush();
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x6 = load_some<f32, N>(x6_row, at, count);
        const auto x7 = load_some<f32, N>(x7_row, at, count);
        const auto t0 = fma(x3, x4, x5);
        y0.add(u64(k) % 4 + 0, select(real, (t0 * t0), splat<N>(y0.kIdentity)));
        y1.add(u64(k) % 4 + 0, select(real, t0, splat<N>(y1.kIdentity)));
        y2.add(u64(k) % 4 + 0, select(real, ((x6 * x7) * t0), splat<N>(y2.kIdentity)));
      }
      if (u64(k) % 8 == 7) y0.flush();
      if (u64(k) % 8 == 7) y1.flush();
      if (u64(k) % 8 == 7) y2.flush();
    }
    y0.finish(y0_given.at, row, across, sweep.whole);
    y1.finish(y1_given.at, row, across, sweep.whole);
    y2.finish(y2_given.at, row, across, sweep.whole);
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage6
// layer_norm_backward, stage 5(float64 number, int64 number, bool, float32, float32, float32, float32, float32, float32, float32, float32) -> float32, float32, bool, float32, float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto x0 = load<f64, 1>((const char*)&block.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&block.numbers[1], 0);
  const auto t0 = convert<f32>(x1);
  const auto t1 = splat<N>(t0[0]);
  const auto t2 = splat<N>(convert<f32>(x0)[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x3_row = block.row(0, row, kGranule * 1);
    Row x4_row = block.row(1, row, kGranule * 4);
    Row x5_row = block.row(2, row, kGranule * 4);
    Row x6_row = block.row(3, row, kGranule * 4);
    Row x7_row = block.row(4, row, kGranule * 4);
    Row x8_row = block.row(5, row, kGranule * 4);
    Row x9_row = block.row(6, row, kGranule * 4);
    Row x10_row = block.row(7, row, kGranule * 4);
    Row x11_row = block.row(8, row, kGranule * 4);
    Row y0_row = block.row(9, row, kGranule * 4);
    Row y1_row = block.row(10, row, kGranule * 4);
    Row y2_row = block.row(11, row, kGranule * 1);
    Row y3_row = block.row(12, row, kGranule * 4);
    Row y4_row = block.row(13, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row, x9_row, x10_row, x11_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x3 = load<u8, N>(x3_row.at, i);
        const auto x4 = load<f32, N>(x4_row.at, i);
        const auto x5 = load<f32, N>(x5_row.at, i);
        const auto x6 = load<f32, N>(x6_row.at, i);
        const auto x7 = load<f32, N>(x7_row.at, i);
        const auto x8 = load<f32, N>(x8_row.at, i);
        const auto x9 = load<f32, N>(x9_row.at, i);
        const auto x10 = load<f32, N>(x10_row.at, i);
        const auto x11 = load<f32, N>(x11_row.at, i);
        const auto t3 = x3 != splat<N>(u8(0));
        const auto t4 = select(t3, x6, x7);
        const auto t5 = t4 / t1;
        const auto t6 = select(t3, x4, x5) - (t4 * t5);
        const auto t7 = t6 < splat<N>(0.0f);
        const auto t8 = (select(t7, splat<N>(0.0f), t6) / t1) + ((t2 * x8) * x8);
        const auto t9 = splat<N>(1.0f) / sqrt(t8);
        const auto t10 = ~t7;
        const auto t11 = -t5;
        const auto t12 = ((x9 * t11) + select(t3, x10, x11)) * ((splat<N>(-0.5f) * t9) / t8);
        const auto t13 = t12 / t1;
        const auto t14 = -t13;
        const auto t15 = (-(x9 * t9)) + select(t10, (t14 * t4), splat<N>(0.0f));
        const auto t16 = select(t10, (t14 * t5), splat<N>(0.0f)) + (t15 / t1);
        store(y0_row.at, i, t9, block.stream);
        store(y1_row.at, i, t16, block.stream);
        store(y2_row.at, i, select(t10, splat<N>(u8(1)), splat<N>(u8(0))), block.stream);
        store(y3_row.at, i, t13, block.stream);
        store(y4_row.at, i, (t11 * t9), block.stream);
      }
      advance(x3_row, x4_row, x5_row, x6_row, x7_row, x8_row, x9_row, x10_row, x11_row, y0_row, y1_row, y2_row, y3_row, y4_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_layer_norm_backward_stage7
// layer_norm_backward, stage 6
#include "rows.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Sweep& __restrict sweep) {
  constexpr int N = kVectorBytes / 4;
  const bool across = sweep.across;
  const i64 rows = sweep.rows, cols = sweep.cols, low = sweep.low;
  const auto x0 = load<f64, 1>((const char*)&sweep.numbers[0], 0);
  const auto x1 = load<i64, 1>((const char*)&sweep.numbers[1], 0);
  const auto x2 = splat<1>(i64(sweep.kept));
  [[maybe_unused]] const auto not_kept = splat<N>(-i32(!sweep.kept));
  const i64 steps = across ? cols : u64(cols + N - 1) / N;
  const Sweep::Operand x5_given = sweep.operands[2];
  const Sweep::Operand x6_given = sweep.operands[3];
  const Sweep::Operand x7_given = sweep.operands[4];
  const Sweep::Operand x8_given = sweep.operands[5];
  const Sweep::Operand x10_given = sweep.operands[7];
  const Sweep::Operand x11_given = sweep.operands[8];
  const Sweep::Operand x12_given = sweep.operands[9];
  const Sweep::Operand x3_given = sweep.operands[0];
  const Sweep::Operand x4_given = sweep.operands[1];
  const Sweep::Operand x9_given = sweep.operands[6];
  const Sweep::Operand y0_given = sweep.operands[10];
  const Sweep::Operand y1_given = sweep.operands[11];
  const Sweep::Operand y2_given = sweep.operands[12];
  for (i64 row = 0, run = 0; row < rows; row += across ? N : 1, ++run) {
    // Whole vectors go four at a time. The rest take as many lanes as there are.
    const i64 quads = !across ? u64(cols) / (4 * N) : rows - row >= N ? u64(steps) / 4 : 0;
    const auto x5 = of_row<f32, N>(x5_given.at, row, across);
    const auto x6 = of_row<f32, N>(x6_given.at, row, across);
    const auto x7 = of_row<u8, N>(x7_given.at, row, across);
    const auto x8 = of_row<f32, N>(x8_given.at, row, across);
    const auto x10 = of_row<f32, N>(x10_given.at, row, across);
    const auto x11 = of_row<f32, N>(x11_given.at, row, across);
    const auto x12 = of_row<f32, N>(x12_given.at, row, across);
    char* const x3_row = x3_given.at + run * x3_given.pitch;
    char* const x4_row = x4_given.at + run * x4_given.pitch;
    char* const x9_row = x9_given.at + run * x9_given.pitch;
    char* const y0_row = y0_given.at + run * y0_given.pitch;
    char* const y1_row = y1_given.at + run * y1_given.pitch;
    char* const y2_row = y2_given.at + run * y2_given.pitch;
    Stream one = sweep.streams[0].of(run), other = sweep.streams[1].of(run);
    for (i64 quad = 0; quad < quads; ++quad) {
      one.fetch(), other.fetch();
      for (int k = 0; k < 4; k += 4) {
        const i64 at = (quad * 4 + k) * N;
        const auto x3 = load<f32, N>(x3_row, at + 0 * N);
        const auto x4 = load<f32, N>(x4_row, at + 0 * N);
        const auto x9 = load<f32, N>(x9_row, at + 0 * N);
        const auto x3_1 = load<f32, N>(x3_row, at + 1 * N);
        const auto x4_1 = load<f32, N>(x4_row, at + 1 * N);
        const auto x9_1 = load<f32, N>(x9_row, at + 1 * N);
        const auto x3_2 = load<f32, N>(x3_row, at + 2 * N);
        const auto x4_2 = load<f32, N>(x4_row, at + 2 * N);
        const auto x9_2 = load<f32, N>(x9_row, at + 2 * N);
        const auto x3_3 = load<f32, N>(x3_row, at + 3 * N);
        const auto x4_3 = load<f32, N>(x4_row, at + 3 * N);
        const auto x9_3 = load<f32, N>(x9_row, at + 3 * N);
        const auto t0 = fma(x9, x10, x11);
        const auto t0_1 = fma(x9_1, x10, x11);
        const auto t0_2 = fma(x9_2, x10, x11);
        const auto t0_3 = fma(x9_3, x10, x11);
        const auto t1 = x8 * t0;
        const auto t1_1 = x8 * t0_1;
        const auto t1_2 = x8 * t0_2;
        const auto t1_3 = x8 * t0_3;
        const auto t2 = select((x7 != splat<N>(u8(0))), (t1 + t1), splat<N>(0.0f));
        const auto t2_1 = select((x7 != splat<N>(u8(0))), (t1_1 + t1_1), splat<N>(0.0f));
        const auto t2_2 = select((x7 != splat<N>(u8(0))), (t1_2 + t1_2), splat<N>(0.0f));
        const auto t2_3 = select((x7 != splat<N>(u8(0))), (t1_3 + t1_3), splat<N>(0.0f));
        store(y0_row, at + 0 * N, (((((x3 * x4) * x5) + x6) + t2) * x10), y0_given.streams);
        accumulate(y1_row, low, at + 0 * N, (x3 * fma(t0, x5, x12)));
        accumulate(y2_row, low, at + 0 * N, x3);
        store(y0_row, at + 1 * N, (((((x3_1 * x4_1) * x5) + x6) + t2_1) * x10), y0_given.streams);
        accumulate(y1_row, low, at + 1 * N, (x3_1 * fma(t0_1, x5, x12)));
        accumulate(y2_row, low, at + 1 * N, x3_1);
        store(y0_row, at + 2 * N, (((((x3_2 * x4_2) * x5) + x6) + t2_2) * x10), y0_given.streams);
        accumulate(y1_row, low, at + 2 * N, (x3_2 * fma(t0_2, x5, x12)));
        accumulate(y2_row, low, at + 2 * N, x3_2);
        store(y0_row, at + 3 * N, (((((x3_3 * x4_3) * x5) + x6) + t2_3) * x10), y0_given.streams);
        accumulate(y1_row, low, at + 3 * N, (x3_3 * fma(t0_3, x5, x12)));
        accumulate(y2_row, low, at + 3 * N, x3_3);
      }
    }
    for (i64 k = quads * 4; k < steps; ++k) {
      const i64 at = k * N, count = across ? rows - row : cols - k * N;
      const auto real = iota(Range<N>{}) < i32(count < N ? count : N);
      {
        const auto x3 = load_some<f32, N>(x3_row, at, count);
        const auto x4 = load_some<f32, N>(x4_row, at, count);
        const auto x9 = load_some<f32, N>(x9_row, at, count);
        const auto t0 = fma(x9, x10, x11);
        const auto t1 = x8 * t0;
        const auto t2 = select((x7 != splat<N>(u8(0))), (t1 + t1), splat<N>(0.0f));
        store_some(y0_row, at, (((((x3 * x4) * x5) + x6) + t2) * x10), count);
        accumulate(y1_row, low, at + 0 * N, select(real, (x3 * fma(t0, x5, x12)), Vec<f32, N>{}));
        accumulate(y2_row, low, at + 0 * N, select(real, x3, Vec<f32, N>{}));
      }
    }
    if (!((sweep.runs + run + 1) & sweep.between_flushes)) flush_totals(y1_row, low, steps * N);
    if (!((sweep.runs + run + 1) & sweep.between_flushes)) flush_totals(y2_row, low, steps * N);
  }
}
}
