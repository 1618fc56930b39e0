// Calls from a kernel to a user's element function, which is built apart, with its own flags.
#pragma once
#include "simd.h"

namespace opforge {

// `in` holds `lanes` values of each argument in turn. A complex value counts as two: re, then im.
using Extern = void(const void* in, void* out, int lanes);

template <class V, class... More> OPFORGE_INLINE V call_extern(Extern* function, V first, More... more) {
  const V in[] = {first, more...};
  V out;
  function(in, &out, kLanes<V>);
  return out;
}

template <class V, class... More>
OPFORGE_INLINE Complex<V> call_complex_extern(Extern* function, V first, More... more) {
  const V in[] = {first, more...};
  V out[2];
  function(in, out, kLanes<V>);
  return {out[0], out[1]};
}

}  // namespace opforge
