// The driver for kernels with outputs that are summed over some dimensions.
//
// A task owns one tile of totals and one fixed share of the blocks that add to it. Shares
// follow from the shape alone and are merged in order, so no bit depends on the thread count.
#include "totals.h"

namespace opforge {

constexpr int kRunLanes = 16, kLongHalf = 16 << 10;

template <int Parts, class Source, int N> OPFORGE_INLINE Total<Source, Parts> fold(Total<Source, N> total) {
  if constexpr (N == Parts) return total;
  else return fold<Parts>(total.folded());
}

constexpr int kHalfRun = 2 * kRunLanes, kHalfRunsInFloat32 = 8;

// The sums of two terms each, N from the `k`th on, that a run of a half type comes to.
template <int N> OPFORGE_INLINE auto pair_sums(const char* run, int k, BFloat16*) {
  const auto words = load<u32, N>(run, k);
  return bitcast<f32>(words << 16) + bitcast<f32>(words & 0xFFFF0000);
}
template <int N> OPFORGE_INLINE auto pair_sums(const char* run, int k, Float16*) {
  return from_half(load<u16, N>(run, k)) + from_half(load<u16, N>(run, k + kRunLanes));
}

template <class Source, int N, int K> OPFORGE_INLINE void merge_into_first(Total<Source, N> (&lanes)[K]) {
#pragma GCC unroll 4
  for (int half = K / 2; half; half /= 2) {
#pragma GCC unroll 8
    for (int k = 0; k < half; ++k) lanes[k].merge(lanes[k + half]);
  }
}

// On AMD's cores with AVX-512, long halves of a row come soonest in turn, and with no prefetch. On
// Intel's that takes half as long again. It is asked at loading, so that one library serves both.
#if defined(__AVX512F__)
static const bool kTakesHalvesInTurn = [] {
  unsigned a = 0, b, c = 0, d;
  asm("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
  return c == 0x444D4163;  // the end of "AuthenticAMD"
}();
#else
constexpr bool kTakesHalvesInTurn = false;
#endif

// Widening is what a sum costs, so up to 16 terms of a half type first add up in float32.
// The result is not finite if that overflowed.
template <class Source> OPFORGE_INLINE f64 sum_of_half_runs(const char* source, i64 runs) {
  constexpr int N = kWideLanes, K = kRunLanes / N;
  Total<Source, N> lanes[K];
  for (i64 run = 0; run < runs;) {
    Vec<f32, 2 * N> partial[K / 2] = {};
    for (const i64 end = least(run + kHalfRunsInFloat32, runs); run < end; ++run, source += 2 * kHalfRun) {
      __builtin_prefetch(source + kAhead);
#pragma GCC unroll 4
      for (int k = 0; k < K / 2; ++k) partial[k] += pair_sums<2 * N>(source, 2 * N * k, (Source*)nullptr);
    }
#pragma GCC unroll 4
    for (int k = 0; k < K / 2; ++k) {
      struct Halves { Vec<f32, N> lower, upper; };
      const auto [lower, upper] = reinterpret<Halves>(partial[k]);
      lanes[2 * k].add_wide(convert<f64>(lower)), lanes[2 * k + 1].add_wide(convert<f64>(upper));
    }
  }
  merge_into_first(lanes);
  return fold<1>(lanes[0]).high;
}

template <int First, int Pitch, int N> struct Column {
  static constexpr int at(int i) { return First + i % N * Pitch; }
  template <class T> static OPFORGE_INLINE auto of(const char* rows) {
    if constexpr (Pitch == 4 && N == 4) {  // shuffles within 16 bytes are the quick ones
      const auto two = [&](int k) { return zip<First / 2>(load<T, 4>(rows, 4 * k), load<T, 4>(rows, 4 * k + 8)); };
      return zip<First % 2>(two(0), two(1));
    } else {
      return shuffle<Column>(load<T, 2 * N>(rows, 0), load<T, 2 * N>(rows, 2 * N), Range<2 * N>{});
    }
  }
};

// `add_short_rows` for rows that start `Pitch` elements apart: two vectors hold one for each lane,
// and a shuffle picks a column. It reads beyond them, so it stops short of the last rows.
template <class Source, int Pitch> static i64 add_close_rows(Totals totals, const char* source, i64 rows, i64 count) {
  constexpr int N = kWideLanes;
  using Stored = typename StoredAs<Source>::type;
  i64 row = 0;
  for (; (row * Pitch + 4 * N) <= (rows - 1) * Pitch + count; row += N, source += N * Pitch * sizeof(Source)) {
    __builtin_prefetch(source + 2 * kAhead), __builtin_prefetch(source + 2 * kAhead + kCacheLine);
    auto total = Total<Source, N>::at(totals.from(row));
    const auto add = [&](auto column) {
      const auto picked = decltype(column)::template of<Stored>(source);
      total.add((const char*)&picked, 0);
    };
    add(Column<0, Pitch, N>{}), add(Column<1, Pitch, N>{});
    if constexpr (Pitch > 2) if (count > 2) add(Column<2, Pitch, N>{});
    if constexpr (Pitch > 3) if (count > 3) add(Column<3, Pitch, N>{});
    total.put(totals.from(row));
  }
  return row;
}

// `add_rows` for rows that fill no vector: each lane takes a row. Returns how many it took.
template <class Source> static i64 add_short_rows(Totals totals, Grid piece, i64 rows, i64 count) {
  constexpr int N = kWideLanes, K = 4;
  using Stored = typename StoredAs<Source>::type;
  i64 row = 0;
  if constexpr (sizeof(Source) <= 4) {
    static constexpr decltype(&add_close_rows<Source, 2>) adders[] = {add_close_rows<Source, 2>, add_close_rows<Source, 3>, add_close_rows<Source, 4>};
    const i64 pitch = piece.pitch / (i64)sizeof(Source);
    if (2 <= count && count <= pitch && pitch <= 4) row = adders[pitch - 2](totals, piece.at, rows, count);
  }
  for (; row + K * N <= rows; row += K * N) {
    Total<Source, N> total[K];
#pragma GCC unroll 4
    for (int k = 0; k < K; ++k) total[k] = Total<Source, N>::at(totals.from(row + k * N));
    for (i64 i = 0; i < count; ++i) {
      const char* source = piece.from(row, 0).at + i * sizeof(Source);
#pragma GCC unroll 4
      for (int k = 0; k < K; ++k, source += N * piece.pitch) {
        const auto column = gather<Stored>(source, piece.pitch, Range<N>{});
        total[k].add((const char*)&column, 0);
      }
    }
#pragma GCC unroll 4
    for (int k = 0; k < K; ++k) total[k].put(totals.from(row + k * N));
  }
  return row;
}

// Adds each row of `piece`, `count` reals long, to one total of `Parts` reals.
template <class Source, int Parts> static void add_rows(Totals totals, i64 totals_pitch, Grid piece, i64 rows, i64 count) {
  constexpr int kRun = sizeof(Source) == 4 ? 2 * kRunLanes : kRunLanes, N = kWideLanes, K = kRun / N;
  i64 row = 0;
  if (Parts == 1 && totals_pitch == 1 && count < kRun) row = add_short_rows<Source>(totals, piece, rows, count);
  for (totals = totals.from(row); row < rows; ++row, totals = totals.from(totals_pitch)) {
    const char* source = piece.from(row, 0).at;
    auto total = Total<Source, Parts>::at(totals);
    i64 i = 0;
    if constexpr (sizeof(Source) == 2) {
      const f64 sum = sum_of_half_runs<Source>(source, count / kHalfRun);
      if (sum - sum == 0) total.add_wide(sum), i = count / kHalfRun * kHalfRun;
    }
    if (count - i >= kRun) {
      Total<Source, N> lanes[K];
      // Half of the lanes take each half of the row: two streams arrive from memory sooner than one.
      const i64 half = (count - i) / kRun * (kRun / 2);
      const i64 end = i + half;
      if (kTakesHalvesInTurn && half >= kLongHalf) {
#pragma GCC unroll 2
        for (int side = 0; side < 2; ++side) {
          for (i64 j = i + side * half; j < end + side * half; j += kRun / 2) {
#pragma GCC unroll 8
            for (int k = 0; k < K / 2; ++k) lanes[k + side * K / 2].add(source, j + k * N);
          }
        }
        i = end;
      }
      for (; i < end; i += kRun / 2) {
        __builtin_prefetch(source + i * sizeof(Source) + kAhead);
        __builtin_prefetch(source + (i + half) * sizeof(Source) + kAhead);
#pragma GCC unroll 8
        for (int k = 0; k < K / 2; ++k) lanes[k].add(source, i + k * N), lanes[k + K / 2].add(source, i + half + k * N);
      }
      i += half;
      merge_into_first(lanes);
      total.merge(fold<Parts>(lanes[0]));
    }
    for (; i < count; i += Parts) total.add(source, i);
    total.put(totals);
  }
}

// `add_columns` for adjacent rows that are too narrow for it: several are taken as one.
template <class Source> static void add_narrow_columns(Totals totals, const char* source, i64 rows, i64 width) {
  i64 group = 1;
  while (group * width % (sizeof(Source) < 8 ? 2 * kRunLanes : kRunLanes)) group *= 2;
  const i64 lanes = group * width, groups = rows / group;
  alignas(kCacheLine) typename WideOf<Source>::type high[lanes], low[lanes];
  const Totals by_lane{(char*)high, (char*)low};
  by_lane.clear(lanes, kFloat64);
  add_columns<Source>(by_lane, source, lanes * sizeof(Source), groups, lanes);
  add_columns<Source>(by_lane, source + groups * lanes * sizeof(Source), 0, 1, rows % group * width);
  for (i64 j = 0; j < width; ++j) {
    auto total = Total<Source, 1>::at(totals.from(j));
    for (i64 i = j; i < lanes; i += width) total.merge(Total<Source, 1>::at(by_lane.from(i)));
    total.put(totals.from(j));
  }
}

template <class Source>
static void add_piece(Totals totals, i64 totals_pitch, bool keep_cols, Grid piece, i64 rows, i64 cols, i64 parts) {
  const i64 width = cols * parts;
  const bool joined = totals_pitch == 0 && piece.pitch == width * (i64)sizeof(Source);
  if (!keep_cols) {
    const auto add = parts == 1 ? add_rows<Source, 1> : add_rows<Source, sizeof(Source) == 2 ? 1 : 2>;
    add(totals, totals_pitch, piece, joined ? 1 : rows, joined ? rows * width : width);
  } else if (joined && width < kRunLanes) {
    add_narrow_columns<Source>(totals, piece.at, rows, width);
  } else if (totals_pitch == 0) {
    add_columns<Source>(totals, piece.at, piece.pitch, rows, width);
  } else {
    for (i64 row = 0; row < rows; ++row) add_columns<Source>(totals.from(row * totals_pitch), piece.from(row, 0).at, 0, 1, width);
  }
}

// The totals that a task owns. The end of the scratch memory holds them, after the buffers.
struct Tile {
  const Job& job;
  char* scratch;
  Cursor cursor{job.plan};
  const Plan& plan = job.plan;
  const bool keep_cols = !(plan.reduced & 1), keep_rows = !(plan.reduced & 2);
  const i64 first_sum = plan.inputs + plan.outputs, capacity = capacity_of(plan);

  static i64 capacity_of(const Plan& plan) {
    return 2 * round_up((plan.reduced & 1 ? 1 : plan.block_cols) * (plan.reduced & 2 ? 1 : plan.block_rows), 8);
  }
  i64 rows() const { return keep_rows ? cursor.rows() : 1; }
  i64 cols() const { return keep_cols ? cursor.cols() : 1; }
  i64 reals(i64 k) const { return round_up(rows() * cols(), 8) * parts_of(plan.operands()[k]); }

  Totals totals(i64 k) const {
    char* high = scratch + plan.scratch_bytes - (k - first_sum + 1) * capacity * 16;
    return {high, high + capacity * 8};
  }
  char* partial(i64 task, i64 k) const { return job.partials + (task * plan.sums + k - first_sum) * capacity * 8; }

  void write(i64 k) const {
    const Operand& sum = plan.operands()[k];
    const Grid target = cursor.grid(job.data, k);
    const bool is_one_run = cols() == 1 ? target.pitch == sum.stored_size : rows() == 1 && target.step == sum.stored_size;
    if (is_one_run && rows() * cols() % 8 == 0) return finish(plan, sum, totals(k), rows() * cols(), target.at);
    char* rounded = totals(k).low;
    finish(plan, sum, totals(k), rows() * cols(), rounded);
    copy(plan, target, {rounded, cols() * sum.stored_size, sum.stored_size}, rows(), cols(), sum.stored_size);
  }
};

static void fill_shares(Job& job, i64 begin, i64 end, char* scratch) {
  const Plan& plan = job.plan;
  Staged staged[plan.count()];
  __builtin_memset(staged, 0, sizeof staged);
  Tile tile{job, scratch};
  const auto consume = [&](i64 k, Grid piece, i64 first, i64 rows, i64 cols) {
    const Operand& sum = plan.operands()[k];
    const i64 parts = parts_of(sum);
    static constexpr decltype(&add_piece<f32>) adders[] = {add_piece<f32>, add_piece<f64>, add_piece<i64>, add_piece<BFloat16>, add_piece<Float16>};
    const auto add = adders[sum.sum_type];
    add(tile.totals(k).from(tile.keep_cols * first * parts), tile.keep_rows * tile.cols() * parts, tile.keep_cols, piece, rows, cols, parts);
  };
  i64 blocks = 1;
  for (i64 d = 0; d < plan.rank; ++d) blocks *= plan.reduced >> d & 1 ? plan.blocks(d) : 1;
  for (i64 task = begin; task < end; ++task) {
    // Tiles vary fastest, so that a thread's tasks lie side by side in memory.
    const i64 tiles = plan.tasks / plan.splits, share = task / tiles, first = share * blocks / plan.splits;
    tile.cursor.seek(~plan.reduced, task % tiles);
    tile.cursor.seek(plan.reduced, first);
    for (i64 k = tile.first_sum; k < plan.count(); ++k) tile.totals(k).clear(tile.reals(k), plan.operands()[k].sum_type);
    for (i64 block = first; block < (share + 1) * blocks / plan.splits; ++block, tile.cursor.advance(plan.reduced)) {
      run_block(job, tile.cursor, scratch, staged, consume);
    }
    for (i64 k = tile.first_sum; k < plan.count(); ++k) {
      tile.totals(k).settle(tile.reals(k), plan.operands()[k].sum_type);
      if (plan.splits == 1) tile.write(k);
      else __builtin_memcpy(tile.partial(task, k), tile.totals(k).high, tile.reals(k) * 8);
    }
  }
}

static void merge_shares(Job& job, i64 begin, i64 end, char* scratch) {
  const Plan& plan = job.plan;
  Tile tile{job, scratch};
  const i64 pitch = plan.tasks / plan.splits * plan.sums * tile.capacity * 8;
  for (i64 index = begin; index < end; ++index) {
    tile.cursor.seek(~plan.reduced, index);
    tile.cursor.seek(plan.reduced, 0);
    for (i64 k = tile.first_sum; k < plan.count(); ++k) {
      const bool whole = plan.operands()[k].sum_type == kInt64;
      tile.totals(k).clear(tile.reals(k), whole ? kInt64 : kFloat64);
      (whole ? add_columns<i64> : add_columns<f64>)(tile.totals(k), tile.partial(index, k), pitch, plan.splits, tile.reals(k));
      tile.totals(k).settle(tile.reals(k), whole ? kInt64 : kFloat64);
      tile.write(k);
    }
  }
}

extern "C" int OPFORGE_ENTRY(const Plan* plan, char* const* data, const Number* numbers) {
  Job job{*plan, data, numbers};
  job.advise_huge_pages();
  if (plan->splits > 1) {
    job.partials = (char*)__builtin_malloc(plan->tasks * plan->sums * Tile::capacity_of(*plan) * 8);
    if (!job.partials) return true;
  }
  job.run(fill_shares, plan->tasks, plan->grain);
  if (plan->splits > 1 && !job.failed) job.run(merge_shares, plan->tasks / plan->splits, 8);
  __builtin_free(job.partials);
  return job.failed;
}

}  // namespace opforge
