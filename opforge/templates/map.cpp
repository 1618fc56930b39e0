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

extern "C" int OPFORGE_ENTRY(const Plan* plan, char* const* data, const Number* numbers) {
  Job job{*plan, data, numbers};
  job.advise_huge_pages();
  job.run(run_blocks, plan->tasks, plan->grain);
  return job.failed;
}

}  // namespace opforge
