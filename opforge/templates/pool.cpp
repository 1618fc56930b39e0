// Memory for large outputs, kept when they are freed. A fresh page costs more than any light loop:
// a fault, and the system clearing it.
//
// Torch makes the tensor as usual. Its storage then trades the untouched memory for a buffer from
// here, with a deleter that brings it back. All else about the storage stays torch's own, so it
// can be resized, shared or saved like any other.
#include <sys/mman.h>

#include "driver.h"

namespace opforge {

constexpr i64 kHugePage = 2 << 20, kMostKept = 128;
constexpr i64 kMostHeld = 64 << 20;  // as much as malloc may keep at the top of its heap

// It lies just before the data.
struct Buffer {
  char* mapping;
  i64 capacity, generation, is_offered;
  char* data() { return (char*)(this + 1); }
  void unmap() { munmap(mapping, capacity + kHugePage); }
};

static Buffer* kept[kMostKept];  // oldest first
static i64 kept_count, kept_bytes, most_bytes, generation;

// Whoever finds the pool taken does without it. So nobody waits, in a forked child either.
struct Turn {
  static inline bool taken;
  const bool mine = !__atomic_test_and_set(&taken, __ATOMIC_ACQUIRE);
  ~Turn() { if (mine) __atomic_clear(&taken, __ATOMIC_RELEASE); }
};

static Buffer* take_out(i64 k) {
  Buffer* buffer = kept[k];
  __builtin_memmove(kept + k, kept + k + 1, (--kept_count - k) * sizeof *kept);
  kept_bytes -= buffer->capacity;
  return buffer;
}

static void give_back(void* data) {
  Buffer* buffer = (Buffer*)data - 1;
  const Turn turn;
  if (!turn.mine || buffer->generation != generation || buffer->capacity > most_bytes) return buffer->unmap();
  while (kept_count == kMostKept || kept_bytes + buffer->capacity > most_bytes) take_out(0)->unmap();
  kept[kept_count++] = buffer, kept_bytes += buffer->capacity, buffer->is_offered = false;
  // The system may take offered pages whenever it runs short. Until it does, they cost no fault.
  // Offering interrupts every thread, so the newest few, which are soon needed again, are held.
  for (i64 k = kept_count - 1, newer = 0; k >= 0 && !kept[k]->is_offered; --k) {
    if ((newer += kept[k]->capacity) <= kMostHeld) continue;
    if (madvise(kept[k]->data(), kept[k]->capacity, MADV_FREE)) take_out(k)->unmap();
    else kept[k]->is_offered = true;
  }
}

static Buffer* buffer_for(i64 bytes, i64 limit) {
  const Turn turn;
  if (!turn.mine) return nullptr;
  most_bytes = limit;
  const i64 capacity = round_up(bytes, kHugePage);
  for (i64 k = kept_count - 1; k >= 0; --k) {
    if (capacity <= kept[k]->capacity && kept[k]->capacity <= capacity + bytes / 8) return take_out(k);
  }
  char* mapping = (char*)mmap(nullptr, capacity + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  Buffer* buffer = (Buffer*)round_up((i64)mapping + 1, kHugePage) - 1;
  *buffer = {mapping, capacity, generation, false};
  return buffer;
}

// Buffers that are in use now do not come back either. Returns the bytes that were kept.
static i64 empty() {
  const Turn turn;
  if (!turn.mine) return 0;
  const i64 bytes = kept_bytes;
  for (++generation; kept_count;) take_out(0)->unmap();
  return bytes;
}

// The start of a c10::DataPtr to plain memory.
struct DataPointer {
  void* data;
  void (*deleter)(void*);
  void* context;
};

// `storage` is a c10::StorageImpl that nobody else has seen, with `bytes` at `data`. One that is not
// laid out as expected is left alone. With no storage, this empties the pool.
extern "C" i64 OPFORGE_ENTRY(void** storage, void* data, i64 bytes, i64 limit) {
  if (!storage) return empty();
  for (int word = 1; word < 5; ++word) {
    DataPointer& pointer = *(DataPointer*)(storage + word);
    if (pointer.data != data || pointer.context != data) continue;
    Buffer* buffer = buffer_for(bytes, limit);
    if (!buffer) break;
    pointer.deleter(data);
    pointer = {buffer->data(), give_back, buffer->data()};
    return bytes;
  }
  return 0;
}

}  // namespace opforge
