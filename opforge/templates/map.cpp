// The driver for kernels whose outputs all have the loop's shape. A task is a block.
#include "driver.h"

namespace opforge {

static void run_blocks(Job& job, i64 begin, i64 end, char* scratch) {
  Staged staged[job.plan.count()];
  __builtin_memset(staged, 0, sizeof staged);
  Cursor cursor{job.plan};
  cursor.seek(-1, begin);
  for (i64 block = begin; block < end; ++block, cursor.advance(-1)) {
    run_block(job, cursor, scratch, staged, [](i64, Grid, i64, i64, i64) {});
  }
}

// A transposing copy needs neither a kernel nor a buffer.
static void copy_blocks(Job& job, i64 begin, i64 end, char*) {
  const Plan& plan = job.plan;
  const i64 size = plan.operands()[0].size + (plan.stream ? kPastTheCache : 0);
  Cursor cursor{plan};
  cursor.seek(-1, begin);
  for (i64 block = begin; block < end; ++block, cursor.advance(-1)) {
    plan.strided_copy(cursor.grid(job.data, 1), cursor.grid(job.data, 0), cursor.rows(), cursor.cols(), size, kOnce);
  }
}

extern "C" int OPFORGE_ENTRY(const Plan* plan, char* const* data, const Number* numbers) {
  Job job{*plan, data, numbers};
  job.advise_huge_pages();
  // A loop over 0-dim operands keeps its one element when the launcher resizes the call's plans.
  job.run(plan->kernel ? run_blocks : copy_blocks, plan->block_cols == 1 ? 1 : plan->tasks, plan->grain);
  return job.failed;
}

}  // namespace opforge
