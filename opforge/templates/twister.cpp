// Bernoulli draws from a 32-bit Mersenne Twister, eight of its words at a time.
#include "simd.h"

namespace opforge {

typedef unsigned Words __attribute__((vector_size(32), aligned(4), may_alias));
constexpr int kWords = 624, kMiddle = 397;

// `state` has the generator's words, each in 64 bits, of which the first `used` are spent. A draw
// joins two words to 53 bits, and is true below `bound`. Returns how many words are spent then.
extern "C" i64 OPFORGE_ENTRY(i64* state, i64 used, i64 bound, bool* draws, i64 count) {
  unsigned x[2 * kWords], numbers[1 + kWords];
  for (int i = 0; i < kWords; ++i) x[i] = state[i];
  unsigned* const own = numbers + 1;
  for (int held = 0;; used = 0) {
    for (int i = 0; i < kWords; i += 8) {
      Words y = *(Words*)(x + i);
      y ^= y >> 11;
      y ^= (y << 7) & 0x9d2c5680u;
      y ^= (y << 15) & 0xefc60000u;
      *(Words*)(own + i) = y ^ (y >> 18);
    }
    const unsigned* pairs = own + used - held;
    const i64 left = kWords - used + held, taken = left / 2 < count ? left / 2 : count;
    for (i64 i = 0; i < taken; ++i)
      draws[i] = ((i64)(pairs[2 * i] & 0x1fffffu) << 32 | pairs[2 * i + 1]) < bound;
    draws += taken, count -= taken, used += 2 * taken - held;
    if (count == 0) break;
    held = left % 2, numbers[0] = own[kWords - 1];
    for (int i = 0; i < kWords; i += 8) {
      const Words y = (*(Words*)(x + i) & 0x80000000u) | (*(Words*)(x + i + 1) & 0x7fffffffu);
      *(Words*)(x + kWords + i) = *(Words*)(x + kMiddle + i) ^ (y >> 1) ^ (-(y & 1) & 0x9908b0dfu);
    }
    __builtin_memcpy(x, x + kWords, kWords * sizeof *x);
  }
  for (int i = 0; i < kWords; ++i) state[i] = x[i];
  return used;
}

}  // namespace opforge
