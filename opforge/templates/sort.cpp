// Sorts the positions of whole-number keys by counting. Equal keys keep their order.
#include "simd.h"

namespace opforge {

// Keys run from 0 to `count`, which stands for none. `sorted` gets where each key's positions
// start, in count + 2 places, and then the positions.
extern "C" void OPFORGE_ENTRY(const i64* keys, i64 length, i64 count, i64* sorted) {
  i64 *starts = sorted, *positions = sorted + count + 2;
  for (i64 key = 0; key < count + 2; ++key) starts[key] = 0;
  for (i64 i = 0; i < length; ++i) ++starts[keys[i]];
  for (i64 key = 1; key < count + 2; ++key) starts[key] += starts[key - 1];
  for (i64 i = length - 1; i >= 0; --i) positions[--starts[keys[i]]] = i;
}

}  // namespace opforge
