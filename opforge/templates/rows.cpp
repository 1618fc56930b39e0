// The driver for row kernels. A thread takes a block of whole rows and runs every stage on it.
//
// Dimension 0 of the plan runs along a row, and dimension 1 across the rows of a block. Long rows
// are cut into segments of a fixed length, so a row's bits are the same whether one thread takes
// all of its segments or the threads share them.
#include "rows.h"

#include "driver.h"

namespace opforge {

// The structs below follow the plan's strides. `backends/cpu/plan_rows.py` fills them.
struct Layout {
  i64 places, stages;
  i64 lanes, across, kept;
  i64 looks_ahead;   // whether streams fetch the next block, and not what comes next in this one
  i64 split;         // whether threads share each row, and not the rows
  i64 values, totals;  // where the values of rows, and then the totals, start in the scratch memory
  i64 low, between_flushes;  // see `Sweep`
};

enum Fold : i64 { kNone, kSumF64, kSumI64, kMaxF32, kMaxF64, kMaxI32, kMaxI64, kSumF32 };

struct Place {
  i64 size;
  i64 length;  // -1 for one value a row
  i64 buffer, pitch;
  i64 fold;
};

struct Stage {
  void* kernel;
  i64 length;  // -1 for arithmetic on the values of rows
  i64 flag;    // the place that says which rows need it, or -1 for all
  i64 fetched[2];  // the operands for its streams, or -1
  i64 granule, reads, uses;
  // Then come the places that it reads and writes. One below 0 is not passed.
  const i64* places() const { return (const i64*)(this + 1); }
  const Stage* next() const { return (const Stage*)(places() + uses); }
};

// The results take the place of the first segment's values.
template <class T, class Result = T, class Join> static void fold_segments(char* values, i64 segments, i64 pitch, i64 rows, Join join) {
  for (i64 row = 0; row < rows; ++row) {
    T total = load<T, 1>(values, row)[0], low = 0;
    for (i64 k = 1; k < segments; ++k) join(total, low, ((T*)(values + k * pitch))[row]);
    if constexpr (kIsFloat<T>) total = settled(total, low);
    store(values, row, splat<1>(Result(total)));
  }
}

struct Rows {
  Job& job;
  const Plan& plan;
  const Layout& layout;
  const Place* places;
  char* scratch;  // has the values of rows, which threads that share a row also share
  char* staging;
  Cursor cursor;
  Staged* staged;
  i64 runs = 0;

  Rows(Job& job, char* scratch, char* staging, Staged* staged)
      : job(job), plan(job.plan), layout(*(const Layout*)plan.strides(plan.rank)), places((const Place*)(&layout + 1)),
        scratch(scratch), staging(staging), cursor{plan}, staged(staged) {
    cursor.index[0] = 0;
  }

  bool is_total(i64 k) const { return k >= plan.inputs + plan.outputs && k < plan.count(); }
  i64 segments(i64 length) const { return length > plan.block_cols ? (length + plan.block_cols - 1) / plan.block_cols : 1; }
  // Between `rows` rows of an operand and its buffer.
  void stage_rows(const Place& place, Grid grid, i64 rows, i64 cols, bool inward) const {
    char* const at = staging + place.buffer;
    if (!layout.across) {
      const Grid buffer{at, place.pitch, place.size};
      const bool streams = plan.stream && !inward && grid.pitch == place.size && cols > 1;
      return copy(plan, inward ? buffer : grid, inward ? grid : buffer, rows, cols, place.size + streams * kPastTheCache);
    }
    const i64 lanes = layout.lanes, whole = rows / lanes;
    const auto copy_runs = [&](i64 first, i64 count, i64 rows) {
      const Grid buffer{at + first * place.pitch, place.size, lanes * place.size}, own = grid.from(first * lanes, 0);
      if (inward) plan.strided_copy(buffer, own, rows, cols, place.size, {count, place.pitch, lanes * grid.pitch});
      else plan.strided_copy(own, buffer, rows, cols, place.size, {count, lanes * grid.pitch, place.pitch});
    };
    if (whole) copy_runs(0, whole, lanes);
    if (rows % lanes) copy_runs(whole, 1, rows % lanes);
  }

  bool is_direct(const Grid& grid, const Place& place) const { return !layout.across && grid.step == place.size; }

  bool streams(i64 k, const Grid& grid) const {
    return plan.stream && k >= plan.inputs && is_direct(grid, places[k]) && ((i64)grid.at | grid.pitch) % kCacheLine == 0;
  }

  Stream fetching(i64 k, const Grid* grids, i64 rows, i64 first) const {
    if (k < 0 || streams(k, grids[k])) return {scratch, 0, 0};
    const Grid grid = grids[k].from(0, first);
    const i64 ahead = layout.looks_ahead ? rows * grid.pitch : kAhead;
    return {grid.at + ahead, grid.pitch * (layout.across ? layout.lanes : 1), 4 * layout.lanes * places[k].size};
  }

  void run_segment(const Stage& stage, const Grid* grids, i64 rows, i64 segment) {
    const i64 first = segment * plan.block_cols, cols = least(plan.block_cols, stage.length - first);
    Sweep::Operand operands[stage.uses];
    bool stages_outputs = false;
    for (i64 u = 0; u < stage.uses; ++u) {
      const i64 k = stage.places()[u];
      if (k < 0) continue;
      const Place& place = places[k];
      if (place.length < 0) {
        operands[u].at = scratch + place.buffer + (u < stage.reads ? 0 : segment * place.pitch);
      } else if (k >= plan.inputs + plan.outputs) {
        const bool whole = is_total(k) || layout.kept;
        operands[u] = {whole ? scratch + place.buffer + first * (is_total(k) ? 8 : place.size) : staging + place.buffer, place.pitch};
      } else if (const Grid grid = grids[k].from(0, first); is_direct(grid, place)) {
        operands[u] = {grid.at, grid.pitch, streams(k, grid)};
      } else if (k >= plan.inputs) {
        operands[u] = {staging + place.buffer, place.pitch}, stages_outputs = true;
      } else {
        operands[u] = {staging + place.buffer, grid.pitch ? place.pitch : 0};
        const Staged wanted{grid.at, grid.pitch ? rows : layout.across ? layout.lanes : 1, cols};
        if (staged[k].at == wanted.at && staged[k].rows >= wanted.rows && staged[k].cols == cols) continue;
        stage_rows(place, grid, wanted.rows, cols, true), staged[k] = wanted;
      }
    }
    ((void (*)(const Sweep&))stage.kernel)({rows, cols, first, operands, job.numbers, layout.low, runs, layout.between_flushes, bool(layout.across), bool(layout.kept), cols == stage.length,
                                            {fetching(stage.fetched[0], grids, rows, first), fetching(stage.fetched[1], grids, rows, first)}});
    for (i64 u = stage.reads; stages_outputs && u < stage.uses; ++u) {
      const i64 k = stage.places()[u];
      if (k < plan.inputs + plan.outputs && !is_direct(grids[k], places[k])) stage_rows(places[k], grids[k].from(0, first), rows, cols, false);
    }
  }

  // The threads take the segments of one stage.
  struct Shared : Job {
    Rows& owner;
    const Stage& stage;
    const Grid* grids;
    i64 rows;
    static void run_segments(Job& job, i64 begin, i64 end, char* scratch) {
      const Shared& shared = (Shared&)job;
      Staged staged[job.plan.count()];
      __builtin_memset(staged, 0, sizeof staged);
      Rows own{job, shared.owner.scratch, scratch, staged};
      own.runs = shared.owner.runs;
      for (i64 segment = begin; segment < end; ++segment) own.run_segment(shared.stage, shared.grids, shared.rows, segment);
    }
  };

  void run_elements(const Stage& stage, const Grid* grids, i64 rows) {
    const i64 count = segments(stage.length);
    if (layout.split && count > 1) {
      Shared shared{{plan, job.data, job.numbers}, *this, stage, grids, rows};
      shared.run(Shared::run_segments, count, 1);
      job.failed |= shared.failed;
    } else {
      for (i64 segment = 0; segment < count; ++segment) run_segment(stage, grids, rows, segment);
    }
    const auto most = [](auto& total, auto&, auto term) { total = term > total ? term : total; };
    const auto exactly = [](f64& total, f64& low, f64 term) { add_exactly(total, low, term); };
    for (i64 u = stage.reads; count > 1 && u < stage.uses; ++u) {
      const Place& place = places[stage.places()[u]];
      char* at = scratch + place.buffer;
      switch (place.fold) {
        case kSumF32: fold_segments<f64, f32>(at, count, place.pitch, rows, exactly); break;
        case kSumF64: fold_segments<f64>(at, count, place.pitch, rows, exactly); break;
        case kSumI64: fold_segments<i64>(at, count, place.pitch, rows, [](i64& total, i64&, i64 term) { total += term; }); break;
        case kMaxF32: fold_segments<f32>(at, count, place.pitch, rows, most); break;
        case kMaxF64: fold_segments<f64>(at, count, place.pitch, rows, most); break;
        case kMaxI32: fold_segments<i32>(at, count, place.pitch, rows, most); break;
        case kMaxI64: fold_segments<i64>(at, count, place.pitch, rows, most); break;
      }
    }
  }

  void run_values(const Stage& stage, i64 rows) {
    char* data[stage.uses];
    i64 pitch[stage.uses];
    for (i64 u = 0; u < stage.uses; ++u) data[u] = scratch + places[stage.places()[u]].buffer, pitch[u] = 0;
    ((Kernel)stage.kernel)({1, round_up(rows, stage.granule), data, pitch, job.numbers, false, 0});
  }

  bool is_needed(const Stage& stage, i64 rows) const {
    return stage.flag < 0 || __builtin_memchr(scratch + places[stage.flag].buffer, true, rows);
  }

  void run_block() {
    const i64 rows = cursor.rows();
    Grid grids[plan.count()];
    for (i64 k = 0; k < plan.count(); ++k) {
      grids[k] = cursor.grid(job.data, k);
      if (k < plan.inputs && places[k].length < 0) copy(plan, {scratch + places[k].buffer, places[k].size, 0}, grids[k], rows, 1, places[k].size);
    }
    const Stage* stage = (const Stage*)(places + layout.places);
    for (i64 s = 0; s < layout.stages; ++s, stage = stage->next()) {
      if (stage->length < 0) run_values(*stage, rows);
      else if (is_needed(*stage, rows)) run_elements(*stage, grids, rows);
    }
    for (i64 k = plan.inputs; k < plan.count(); ++k) {
      if (places[k].length < 0) copy(plan, grids[k], {scratch + places[k].buffer, places[k].size, 0}, rows, 1, places[k].size);
    }
    runs += layout.across ? (rows + layout.lanes - 1) / layout.lanes : rows;
  }

  // Totals lie end to end in a share of the partial sums.
  i64 share_length() const {
    i64 length = 0;
    for (i64 k = plan.inputs + plan.outputs; k < plan.count(); ++k) length += places[k].length;
    return length;
  }

  // Leaves each total as plain float64 values at the start of its buffer.
  void settle_totals(f64* share) {
    for (i64 k = plan.inputs + plan.outputs; k < plan.count(); ++k) {
      f64 *high = (f64*)(scratch + places[k].buffer), *low = (f64*)((char*)high + layout.low);
      const i64 length = places[k].length, count = layout.across ? length * layout.lanes : length;
      if (places[k].size == 8) for (i64 i = 0; i < count; ++i) high[i] = settled(high[i], low[i]);
      else for (i64 i = 0; i < count; i += plan.block_cols * (layout.across ? layout.lanes : 1)) flush_totals((char*)(high + i), layout.low, least(plan.block_cols * (layout.across ? layout.lanes : 1), count - i));
      for (i64 i = 0; layout.across && i < length; ++i) {
        f64 sum = 0, error = 0;
        for (i64 lane = 0; lane < layout.lanes; ++lane) add_exactly(sum, error, high[i * layout.lanes + lane]);
        high[i] = settled(sum, error);
      }
      if (share) __builtin_memcpy(share, high, length * 8), share += length;
      else for (i64 first = 0; first < length; first += kChunk) store_totals(k, first, high + first);
    }
  }

  static constexpr i64 kChunk = 512;
  void store_totals(i64 k, i64 first, const f64* values) {
    const Operand& operand = plan.operands()[k];
    const i64 count = least(kChunk, places[k].length - first);
    alignas(kCacheLine) char rounded[kChunk * 8];
    char* data[2] = {(char*)values, rounded};
    const i64 pitch[2] = {};
    operand.finish({1, round_up(count, 8), data, pitch, nullptr, false, 0});
    copy(plan, cursor.grid(job.data, k).from(0, first), {rounded, 0, operand.stored_size}, 1, count, operand.stored_size);
  }
};

constexpr u64 kRowDims = ~u64(1);

// Without totals a task is a block. With them it is a share of the blocks that add to the same ones.
static void run_tasks(Job& job, i64 begin, i64 end, char* scratch) {
  const Plan& plan = job.plan;
  Staged staged[plan.count()];
  __builtin_memset(staged, 0, sizeof staged);
  Rows rows{job, scratch, scratch, staged};
  // Arithmetic on the values of rows fills whole vectors, whose spare lanes must hold something.
  __builtin_memset(scratch + rows.layout.values, 0, rows.layout.totals - rows.layout.values);
  if (!plan.sums) {
    rows.cursor.seek(kRowDims, begin);
    for (i64 block = begin; block < end; ++block, rows.cursor.advance(kRowDims)) rows.run_block();
    return;
  }
  i64 blocks = 1;
  for (i64 d = 1; d < plan.rank; ++d) blocks *= plan.reduced >> d & 1 ? plan.blocks(d) : 1;
  for (i64 task = begin; task < end; ++task) {
    const i64 share = task % plan.splits, first = share * blocks / plan.splits;
    rows.cursor.seek(kRowDims & ~plan.reduced, task / plan.splits);
    rows.cursor.seek(plan.reduced, first);
    __builtin_memset(scratch + rows.layout.totals, 0, 2 * rows.layout.low);
    rows.runs = 0;
    for (i64 block = first; block < (share + 1) * blocks / plan.splits; ++block, rows.cursor.advance(plan.reduced)) rows.run_block();
    rows.settle_totals(plan.splits > 1 ? (f64*)job.partials + task * rows.share_length() : nullptr);
  }
}

// Adds the shares up, in their order. A task is a chunk of columns, of each total of one group.
static void add_shares(Job& job, i64 begin, i64 end, char*) {
  const Plan& plan = job.plan;
  Rows rows{job, nullptr, nullptr, nullptr};
  const i64 chunks = (plan.sizes()[0] + Rows::kChunk - 1) / Rows::kChunk, pitch = rows.share_length();
  constexpr int N = kVectorBytes / 8;
  for (i64 task = begin; task < end; ++task) {
    const i64 group = task / chunks, first = task % chunks * Rows::kChunk;
    rows.cursor.seek(plan.reduced, 0), rows.cursor.seek(kRowDims & ~plan.reduced, group);
    const f64* shares = (f64*)job.partials + group * plan.splits * pitch + first;
    for (i64 k = plan.inputs + plan.outputs; k < plan.count(); shares += rows.places[k++].length) {
      const i64 count = least(Rows::kChunk, rows.places[k].length - first);
      f64 sums[Rows::kChunk] = {};
      for (i64 i = 0; i < count; i += N) {
        Vec<f64, N> high = {}, low = {};
        for (i64 share = 0; share < plan.splits; ++share) add_exactly(high, low, load<f64, N>((char*)shares, share * pitch + i));
        store((char*)sums, i, settled(high, low));
      }
      if (count > 0) rows.store_totals(k, first, sums);
    }
  }
}

extern "C" int OPFORGE_ENTRY(const Plan* plan, char* const* data, const Number* numbers) {
  Job job{*plan, data, numbers};
  job.advise_huge_pages();
  const i64 length = plan->splits > 1 ? Rows{job, nullptr, nullptr, nullptr}.share_length() : 0;
  if (plan->splits > 1 && !(job.partials = (char*)__builtin_malloc(plan->tasks * length * 8 + kVectorBytes))) return true;
  job.run(run_tasks, plan->tasks, plan->grain);
  if (job.partials && !job.failed) {
    const i64 chunks = (plan->sizes()[0] + Rows::kChunk - 1) / Rows::kChunk;
    job.run(add_shares, plan->tasks / plan->splits * chunks, 64 / plan->splits + 1);
  }
  __builtin_free(job.partials);
  return job.failed;
}

}  // namespace opforge
