// The driver for the gradient of a view that overlaps itself: each element of operand 0 is
// added to operand 1, at the position that the view gives it.
//
// A task owns `block_cols` adjacent positions and visits just the elements that land there, so
// there are no atomics, and each total is added in one order whatever the thread count.
// Operand 1's strides and offset count reals and are never negative; its size is `block_rows`.
#include "totals.h"

namespace opforge {

struct Window {
  const Plan& plan;
  Totals totals;
  i64 low, high;
  char* buffer;
  i64 reach[kMaxDims];  // how far the dimensions inside each one can move a position

  // Adds `count` elements that are `step` bytes apart, to totals that are `stride` apart.
  template <class Source> void add(char* source, i64 step, i64 count, i64 position, i64 stride) const {
    if (step == sizeof(Source) && stride == 1) {
      return add_columns<Source>(totals.from(position - low), source, 0, 1, count);
    }
    const Totals first = totals.from(position - low);
    constexpr int N = kWideLanes;
    i64 i = 0;
    for (; stride == 1 && i + N <= count; i += N) {
      auto total = Total<Source, N>::at(first.from(i));
      total.add_wide(convert<f64>(gather<Source>(source + i * step, step, Range<N>{})));
      total.put(first.from(i));
    }
    for (; i < count; ++i) {
      const Totals target = first.from(i * stride);
      auto total = Total<Source, 1>::at(target);
      total.add(source + i * step, 0);
      total.put(target);
    }
  }

  void add_row(char* source, i64 step, i64 count, i64 position, i64 stride) const {
    if (plan.operands()[1].sum_type == kFloat64) return add<f64>(source, step, count, position, stride);
    if (!plan.kernel) return add<f32>(source, step, count, position, stride);
    const i64 size = plan.operands()[0].size, most = plan.block_cols;
    for (i64 done = 0; done < count; done += most) {  // the kernel widens a half type
      const i64 n = least(most, count - done), pitch[] = {0, 0};
      char* data[] = {buffer, buffer + most * size};
      copy(plan, {buffer, 0, size}, {source + done * step, 0, step}, 1, n, size);
      plan.kernel({1, round_up(n, plan.granule), data, pitch, nullptr, false});
      add<f32>(data[1], 4, n, position + done * stride, stride);
    }
  }

  void visit(i64 dim, char* source, i64 position) const {
    const i64 step = plan.strides(dim)[0], stride = plan.strides(dim)[1], short_by = low - position - reach[dim];
    if (position >= high || (stride == 0 && short_by > 0)) return;
    const i64 first = short_by > 0 ? (short_by + stride - 1) / stride : 0;
    i64 last = plan.sizes()[dim];
    if (position + (last - 1) * stride >= high) last = (high - 1 - position) / stride + 1;
    if (dim == 0 && first < last) add_row(source + first * step, step, last - first, position + first * stride, stride);
    for (i64 i = first; dim > 0 && i < last; ++i) visit(dim - 1, source + i * step, position + i * stride);
  }
};

static void add_windows(Job& job, i64 begin, i64 end, char* scratch) {
  const Plan& plan = job.plan;
  const Operand &source = plan.operands()[0], &sum = plan.operands()[1];
  const i64 width = plan.block_cols;
  Window window{plan, {scratch, scratch + width * 8}, 0, 0, scratch + width * 16, {}};
  __builtin_memset(window.buffer, 0, width * 8);
  for (i64 d = 1; d < plan.rank; ++d) {
    window.reach[d] = window.reach[d - 1] + (plan.sizes()[d - 1] - 1) * plan.strides(d - 1)[1];
  }
  for (i64 task = begin; task < end; ++task) {
    window.low = task * width, window.high = least(window.low + width, plan.block_rows);
    const i64 count = window.high - window.low;
    window.totals.clear(width, sum.sum_type);
    window.visit(plan.rank - 1, job.data[0] + source.offset, sum.offset);
    window.totals.settle(count, sum.sum_type);
    finish(plan, sum, window.totals, count, window.totals.low);
    __builtin_memcpy(job.data[1] + window.low * sum.stored_size, window.totals.low, count * sum.stored_size);
  }
}

extern "C" int OPFORGE_ENTRY(const Plan* plan, char* const* data, const Number* numbers) {
  Job job{*plan, data, numbers};
  job.advise_huge_pages();
  job.run(add_windows, plan->tasks, plan->grain);
  return job.failed;
}

}  // namespace opforge
