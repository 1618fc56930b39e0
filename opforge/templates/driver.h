// What the drivers share: the plan that Python made, threads, and running a kernel on one block.
//
// A kernel only knows contiguous rows. An operand that is not contiguous along the columns is
// staged: copied through a buffer small enough to stay in the cache. So one kernel serves every
// layout, and an element's result cannot depend on where it lies.
#pragma once
#include "simd.h"

extern "C" int madvise(void*, __SIZE_TYPE__, int);

namespace opforge {

using Kernel = void (*)(Block);
using Task = void (*)(i64 begin, i64 end, void* context);

constexpr int kMaxDims = 66;
constexpr i64 kCacheLine = 64;
constexpr i64 kPastTheCache = 1 << 8;  // added to the size that `strided_copy` takes, it lets that stream

// Where element (row, col) lies: at + row * pitch + col * step, in bytes.
struct Grid {
  char* at;
  i64 pitch, step;
  Grid transposed() const { return {at, step, pitch}; }
  Grid from(i64 row, i64 col) const { return {at + row * pitch + col * step, pitch, step}; }
};

// A copy is made `count` times, and each time its two grids move on by so many bytes.
struct Repeats {
  i64 count, to, from;
};
constexpr Repeats kOnce{1, 0, 0};

// The structs below are arrays of int64 that `backends/cpu/plan.py` fills, field for field.
struct Operand {
  i64 size;         // bytes of an element, as the kernel sees it
  i64 offset;       // bytes from the tensor's data pointer to the loop's first element
  i64 buffer;       // where its staging buffer starts in the scratch memory
  i64 fresh_bytes;  // if not 0, a new output of that size, to be put on huge pages
  i64 stored_size;  // for a sum, or an input whose `size` has a gap: bytes of an element in the tensor
  i64 sum_type;     // for a sum: a SumType
  Kernel finish;    // for a sum: divides and rounds the totals
};

struct Plan {
  int (*parallel_for)(i64 begin, i64 end, i64 grain, Task, void* context);
  void (*strided_copy)(const Grid& to, const Grid& from, i64 rows, i64 cols, i64 size, const Repeats&);  // or null
  Kernel kernel;  // null when the one output is a sum or a copy of the one input as it is
  i64 granule, inputs, outputs, sums, rank;
  i64 block_rows, block_cols;
  i64 packed;  // rows are so short that a block runs as one long row
  i64 tasks, grain;
  i64 splits;   // for sums: the partial sums that each total is made of
  i64 reduced;  // for sums: bit d is set when dimension d is summed over
  i64 divisor;  // for sums
  i64 stream, scratch_bytes;

  // Then come the operands (inputs, outputs, sums), the sizes, and each dimension's strides in
  // bytes. Dimension 0 is the columns and dimension 1 the rows.
  i64 count() const { return inputs + outputs + sums; }
  const Operand* operands() const { return (const Operand*)(this + 1); }
  const i64* sizes() const { return (const i64*)(operands() + count()); }
  const i64* strides(i64 dim) const { return sizes() + rank + dim * count(); }
  i64 block_size(i64 dim) const { return dim == 0 ? block_cols : dim == 1 ? block_rows : 1; }
  i64 blocks(i64 dim) const { return (sizes()[dim] + block_size(dim) - 1) / block_size(dim); }
};

inline i64 least(i64 a, i64 b) { return a < b ? a : b; }
inline i64 round_up(i64 n, i64 power_of_two) { return (n + power_of_two - 1) & -power_of_two; }

// Whole rows are copied here. The rest goes to copy.cpp, when the plan found it worth building.
__attribute__((noinline)) static void copy(const Plan& plan, Grid to, Grid from, i64 rows, i64 cols, i64 size) {
  if (cols == 1) to = to.transposed(), from = from.transposed(), cols = rows, rows = 1;
  const bool whole_rows = to.step == size && from.step == size;
  if (whole_rows && to.pitch == cols * size && from.pitch == to.pitch) cols *= rows, rows = 1;
  if (plan.strided_copy && !(whole_rows && (rows == 1 || cols > 8))) return plan.strided_copy(to, from, rows, cols, size, kOnce);
  if (whole_rows) size *= cols, cols = 1;
  for (i64 row = 0; row < rows; ++row) {
    for (i64 col = 0; col < cols; ++col) __builtin_memcpy(to.from(row, col).at, from.from(row, col).at, size);
  }
}

// Whether subnormals are flushed is a setting of each thread.
#if defined(__x86_64__)
inline u64 float_mode() { return __builtin_ia32_stmxcsr() & ~0x3Fu; }
inline void set_float_mode(u64 mode) { __builtin_ia32_ldmxcsr(mode); }
#elif defined(__aarch64__)
inline u64 float_mode() { u64 mode; asm volatile("mrs %0, fpcr" : "=r"(mode)); return mode; }
inline void set_float_mode(u64 mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
inline u64 float_mode() { return 0; }
inline void set_float_mode(u64) {}
#endif

struct Job {
  const Plan& plan;
  char* const* data;
  const Number* numbers;
  void (*work)(Job&, i64 begin, i64 end, char* scratch) = nullptr;
  char* partials = nullptr;
  u64 mode = 0;
  bool failed = false;

  // Calls `function` on ranges that cover 0 to `tasks`, on torch's threads.
  void run(decltype(work) function, i64 tasks, i64 grain) {
    work = function;
    if (tasks <= grain) return run_range(0, tasks);
    mode = float_mode();
    if (plan.parallel_for(0, tasks, grain, in_thread, this)) failed = true;
  }

  // Page faults cost more than the loop, and huge pages take a 512th as many.
  void advise_huge_pages() const {
#ifdef __linux__
    constexpr i64 kHugePage = 2 << 20, kAdviseHuge = 14;
    for (i64 k = plan.inputs; k < plan.count(); ++k) {
      const i64 start = round_up((i64)data[k], kHugePage);
      const i64 end = ((i64)data[k] + plan.operands()[k].fresh_bytes) & -kHugePage;
      if (start < end) madvise((void*)start, end - start, kAdviseHuge);
    }
#endif
  }

 private:
  static void in_thread(i64 begin, i64 end, void* context) {
    Job& job = *(Job*)context;
    const u64 own = float_mode();
    if (own != job.mode) set_float_mode(job.mode);
    job.run_range(begin, end);
    if (own != job.mode) set_float_mode(own);
  }

  void run_range(i64 begin, i64 end) {
    alignas(kCacheLine) char small[32 << 10];
    char* heap = nullptr;
    if (plan.scratch_bytes > (i64)sizeof small && !(heap = (char*)__builtin_malloc(plan.scratch_bytes + kCacheLine))) {
      return __atomic_store_n(&failed, true, __ATOMIC_RELAXED);
    }
    work(*this, begin, end, heap ? (char*)round_up((i64)heap, kCacheLine) : small);
#ifdef __AVX2__
    if (plan.stream) __builtin_ia32_sfence();
#endif
    if (heap) __builtin_free(heap);
  }
};

// A position in the grid of blocks.
struct Cursor {
  const Plan& plan;
  i64 index[kMaxDims];

  // Goes to block `n`, counting along the dimensions whose bit is set in `dims`.
  void seek(u64 dims, i64 n) {
    for (i64 d = 0; d < plan.rank; ++d) {
      if (!(dims >> d & 1)) continue;
      index[d] = n ? n % plan.blocks(d) * plan.block_size(d) : 0;
      if (n) n /= plan.blocks(d);
    }
  }

  void advance(u64 dims) {
    for (i64 d = 0; d < plan.rank; ++d) {
      if (!(dims >> d & 1)) continue;
      if ((index[d] += plan.block_size(d)) < plan.sizes()[d]) return;
      index[d] = 0;
    }
  }

  i64 cols() const { return least(plan.block_cols, plan.sizes()[0] - index[0]); }
  i64 rows() const { return least(plan.block_rows, plan.sizes()[1] - index[1]); }

  Grid grid(char* const* data, i64 k) const {
    char* at = data[k] + plan.operands()[k].offset;
    for (i64 d = 0; d < plan.rank; ++d) at += index[d] * plan.strides(d)[k];
    return {at, plan.strides(1)[k], plan.strides(0)[k]};
  }
};

// What an input's buffer holds. A broadcast operand is staged once and used many times.
struct Staged {
  char* at;
  i64 rows, cols;
};

// Runs the kernel on `rows` x `cols` elements from column `first` of the cursor's block.
// With `packed` the rows are laid end to end and padded; otherwise `cols` is whole granules.
// `consume(k, grid, first, rows, cols)` takes what was computed for each sum.
template <class Consume>
static void run_piece(const Job& job, const Cursor& cursor, i64 first, i64 rows, i64 cols, bool packed,
                      char* scratch, Staged* staged, Consume consume) {
  const Plan& plan = job.plan;
  const i64 count = plan.count(), total = rows * cols, padded = round_up(total, plan.granule);
  char* data[count];
  i64 pitch[count];
  Grid staged_out[count];
  bool stream = plan.stream;
  u64 still = 0;
  for (i64 k = 0; k < count; ++k) {
    const i64 size = plan.operands()[k].size;
    const Grid grid = cursor.grid(job.data, k).from(0, first);
    const bool is_sum = k >= plan.inputs + plan.outputs;
    const bool joined = !packed || (total == padded && (rows == 1 || grid.pitch == cols * size));
    staged_out[k].at = nullptr;
    if (grid.step == size && joined && !is_sum) {
      data[k] = grid.at, pitch[k] = grid.pitch;
      if (stream && k >= plan.inputs) {
        // Streaming over an input would evict each line while it is still being read.
        for (i64 j = 0; j < plan.inputs; ++j) stream &= job.data[j] != job.data[k];
        stream &= ((i64)grid.at | (packed ? 0 : grid.pitch)) % kVectorBytes == 0;
      }
      continue;
    }
    // The spare cache line keeps the rows of a buffer from sharing cache sets.
    const bool is_still = plan.kernel && k < least(plan.inputs, 64) && !packed && grid.step == 0;
    const i64 width = is_still ? plan.granule : cols;
    const Grid buffer{scratch + plan.operands()[k].buffer, width * size + (packed || is_still ? 0 : kCacheLine), size};
    if (is_still) still |= u64(1) << k;
    data[k] = buffer.at, pitch[k] = buffer.pitch;
    if (k >= plan.inputs) {
      staged_out[k] = grid, stream = false;
      continue;
    }
    const bool one_row = !packed && grid.pitch == 0;
    if (one_row) pitch[k] = 0;
    const Staged wanted{grid.at, one_row ? 1 : rows, packed ? -cols : width};
    if (staged[k].at == wanted.at && staged[k].rows == wanted.rows && staged[k].cols == wanted.cols) continue;
    staged[k] = wanted;
    copy(plan, buffer, grid, wanted.rows, width, plan.operands()[k].stored_size ?: size);
    // Padding repeats real elements, so the kernel meets no value that the tensor lacks.
    for (i64 filled = total; filled < padded; filled *= 2) {
      __builtin_memcpy(buffer.at + filled * size, buffer.at, least(filled, padded - filled) * size);
    }
  }
  if (!plan.kernel) data[1] = data[0], pitch[1] = pitch[0];
  else plan.kernel({packed ? 1 : rows, packed ? padded : cols, data, pitch, job.numbers, stream, still});
  for (i64 k = plan.inputs; k < count; ++k) {
    if (!staged_out[k].at) continue;
    const i64 size = plan.operands()[k].size;
    if (k < plan.inputs + plan.outputs) copy(plan, staged_out[k], {data[k], pitch[k], size}, rows, cols, size);
    else consume(k, Grid{data[k], pitch[k], size}, first, rows, cols);
  }
}

template <class Consume>
static void run_block(const Job& job, const Cursor& cursor, char* scratch, Staged* staged, Consume consume) {
  const i64 rows = cursor.rows(), cols = cursor.cols();
  const i64 whole = job.plan.packed ? 0 : cols & -job.plan.granule;
  if (whole) run_piece(job, cursor, 0, rows, whole, false, scratch, staged, consume);
  if (whole < cols) run_piece(job, cursor, whole, rows, cols - whole, true, scratch, staged, consume);
}

}  // namespace opforge
