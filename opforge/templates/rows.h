// What the stages of a row kernel are made of.
//
// A stage runs *along* rows, a vector of neighbours at a time. Where rows are short it runs
// *across* them: the driver lays a vector's worth of rows out column by column, one row to a lane.
// Both are the same loop, over *runs* of adjacent vectors.
#pragma once
#include "simd.h"

namespace opforge {

// Memory that is needed soon, and that a stage fetches as it goes, so that none waits for all of it.
struct Stream {
  const char* at;
  i64 pitch, step;  // to the next run, and past four vectors
  Stream of(i64 run) const { return {at + run * pitch, pitch, step}; }
  OPFORGE_INLINE void fetch() {
#pragma GCC unroll 4
    for (int i = 0; i < 4 * kVectorBytes; i += 64) __builtin_prefetch(at + i, 0, 2);
    at += step;
  }
};

// A stage's work.
struct Sweep {
  struct Operand {
    char* at;
    i64 pitch;     // from one run to the next
    bool streams;  // whether stores go past the cache; the runs are then aligned
  };
  i64 rows, cols, first;  // `first` is the position of column 0 in its row
  const Operand* operands;
  const Number* numbers;
  i64 low;                    // see `accumulate`
  i64 runs, between_flushes;  // those added to the totals so far; a power of two, less 1
  bool across;
  bool kept;  // whether optional places hold whole rows
  bool whole;  // whether these are all the columns, so that a sum is final
  Stream streams[2];
};

template <class T, int N> OPFORGE_INLINE Vec<T, N> of_row(const char* at, i64 row, bool across) {
  return across ? load<T, N>(at, row) : splat<N>(load<T, 1>(at, row)[0]);
}

template <int... I> OPFORGE_INLINE auto iota(Indices<I...>) { return Vec<i32, sizeof...(I)>{I...}; }

// The first `count` lanes, or all if that is more. No other memory is touched.
template <class T, int N> OPFORGE_INLINE Vec<T, N> load_some(const char* row, i64 i, i64 count) {
  const char* at = row + i * sizeof(T);
  if (count >= N) return load<T, N>(at, 0);
  Vec<T, N> v = {};
#if defined(__AVX512BW__)
  if constexpr (sizeof v >= 16) {
    asm("vmovdqu8 %1, %0%{%2%}%{z%}" : "=v"(v) : "m"(*(const char(*)[sizeof v])at), "Yk"((u64(1) << count * sizeof(T)) - 1));
    return v;
  }
#elif defined(__AVX2__)
  if constexpr (sizeof v == 32 && sizeof(T) >= 4) {
    asm("vpmaskmovd %1, %2, %0" : "=x"(v) : "m"(*(const char(*)[32])at), "x"(iota(Range<8>{}) < i32(count * sizeof(T) / 4)));
    return v;
  }
#endif
  __builtin_memcpy(&v, at, count * sizeof(T));
  return v;
}

template <class V> OPFORGE_INLINE void store_some(char* row, i64 i, V v, i64 count) {
  char* at = row + i * sizeof(Lane<V>);
  if (count >= kLanes<V>) return store(at, 0, v);
#if defined(__AVX512BW__)
  if constexpr (sizeof v >= 16) {
    asm("vmovdqu8 %1, %0%{%2%}" : "+m"(*(char(*)[sizeof v])at) : "v"(v), "Yk"((u64(1) << count * sizeof(Lane<V>)) - 1));
    return;
  }
#endif
  __builtin_memcpy(at, &v, count * sizeof(Lane<V>));
}

// Two neighbouring vectors of bfloat16, each in the upper halves of its lanes. One shuffle joins them.
template <class V> OPFORGE_INLINE void store_upper_halves(char* row, i64 i, V a, V b, bool stream) {
  store(row, i, every<1, 2>(bitcast<u16>(a), bitcast<u16>(b)), stream);
}

template <class V> struct Halves { Vec<Lane<V>, kLanes<V> / 2> low, high; };
template <class V, int... I> OPFORGE_INLINE Halves<V> halves(V v, Indices<I...>) {
#if __has_builtin(__builtin_shufflevector)
  return {__builtin_shufflevector(v, v, I...), __builtin_shufflevector(v, v, (I + sizeof...(I))...)};
#else
  return reinterpret<Halves<V>>(v);
#endif
}
template <class V> OPFORGE_INLINE Halves<V> halves(V v) { return halves(v, Range<kLanes<V> / 2>{}); }

// All lanes, joined pairwise.
template <class V, class Join> OPFORGE_INLINE Lane<V> joined(V v, Join join) {
  if constexpr (kLanes<V> == 1) return v[0];
  else return joined(join(halves(v).low, halves(v).high), join);
}

// Adds `term` to `high`, and what that rounds away to `low`.
template <class T> OPFORGE_INLINE void add_exactly(T& high, T& low, T term) {
  const T sum = high + term, taken = sum - high;
  low += (high - (sum - taken)) + (term - taken);
  high = sum;
}
// Once a total is infinite its error is NaN, and an error of 0 must not change the sign of -0.0.
template <class T> OPFORGE_INLINE T settled(T high, T low) { return (low - low == 0) & (low != 0) ? high + low : high; }

template <class T> constexpr T kNothing = kIsFloat<T> ? T(-0.0) : T(0);
template <class T> constexpr T lowest() {
  if constexpr (kIsFloat<T>) return -__builtin_inf();
  else return T(u64(1) << (8 * sizeof(T) - 1));
}

// A row's sum. Eight neighbouring vectors are added pairwise, and `flush` takes those into float64.
template <class T, int N> struct Sum {
  static constexpr int kParts = N * 8 > kVectorBytes ? 2 : 1;
  static constexpr T kIdentity = kNothing<T>;
  using W = Vec<f64, N / kParts>;
  Vec<T, N> near = splat<N>(kIdentity), one = near, two = near;
  W high = splat<N / kParts>(-0.0), other = sizeof(T) == 8 ? W{} : high;  // the upper lanes, or the errors

  // `place` is the vector's among four. With -1 it goes to float64 by itself.
  OPFORGE_INLINE void add(int place, Vec<T, N> v) {
    const auto none = splat<N>(kIdentity);
    if (place < 0) near = kIsFloat<T> ? v : near + v, flush();
    else if (place % 2 == 0) one = v;
    else if (place == 1) two = one + v, one = none;
    else near += two + (one + v), one = two = none;
  }
  OPFORGE_INLINE void flush() {
    if constexpr (kIsFloat<T>) {
      if constexpr (sizeof(T) == 8) add_exactly(high, other, near);
      else if constexpr (kParts == 1) high += convert<f64>(near);
      else high += convert<f64>(halves(near).low), other += convert<f64>(halves(near).high);
      near = splat<N>(kIdentity);
    }
  }
  // The sum of a segment stays in float64.
  OPFORGE_INLINE void finish(char* at, i64 row, bool across, bool whole) {
    const auto plus = [](auto a, auto b) { return a + b; };
    near += two + one, flush();
    if constexpr (!kIsFloat<T>) {
      if (across) store(at, row, near);
      else ((T*)at)[row] = joined(near, plus);
    } else {
      if constexpr (sizeof(T) == 8) high = settled(high, other);
      if (!across) {
        const f64 total = joined(kParts == 2 ? high + other : high, plus);
        if (whole) ((T*)at)[row] = T(total);
        else ((f64*)at)[row] = total;
      } else if (store(at, row, convert<T>(high)); kParts == 2) {
        store(at, row + N / 2, convert<T>(other));
      }
    }
  }
};

template <class T, int N> struct Max {
  static constexpr T kIdentity = lowest<T>();
  Vec<T, N> most = splat<N>(kIdentity), other = most;

  OPFORGE_INLINE void add(int place, Vec<T, N> v) {
    if (place & 1) other = greater(v, other);
    else most = greater(v, most);
  }
  OPFORGE_INLINE void finish(char* at, i64 row, bool across, bool) {
    most = greater(most, other);
    if (across) store(at, row, most);
    else ((T*)at)[row] = joined(most, [](auto a, auto b) { return greater(a, b); });
  }
};

// Adds a row's terms to the totals of their columns, which lie in two arrays `low` bytes apart.
// For float64 the second has the rounding errors. For float32 it has the sum of the last few rows.
template <class V> OPFORGE_INLINE void accumulate(char* totals, i64 low, i64 i, V v) {
  constexpr int N = kLanes<V>;
  if constexpr (sizeof(Lane<V>) == 8) {
    auto high = load<f64, N>(totals, i), error = load<f64, N>(totals + low, i);
    add_exactly(high, error, v);
    store(totals, i, high), store(totals + low, i, error);
  } else {
    store(totals + low, i, load<f32, N>(totals + low, i) + v);
  }
}

// `count` may be rounded up to a whole vector.
inline void flush_totals(char* totals, i64 low, i64 count) {
  constexpr int N = kVectorBytes / 8;
  for (i64 i = 0; i < count; i += 2 * N) {
    store(totals, i, load<f64, N>(totals, i) + convert<f64>(load<f32, N>(totals + low, i)));
    store(totals, i + N, load<f64, N>(totals, i + N) + convert<f64>(load<f32, N>(totals + low, i + N)));
    store(totals + low, i, Vec<f32, 2 * N>{});
  }
}

// Lane i takes the lane `By` before it, in the direction of a scan, or else the second vector's.
template <int By, int N, bool Reverse> struct Earlier {
  static constexpr int at(int i) { return Reverse ? (i + By < N ? i + By : N + i) : (i >= By ? i - By : N + i); }
};

// The state before each step of h = a*h + b. Between vectors it is carried in 64 bits.
template <class T, class Wide, int N, bool Reverse, bool OnlyAdds> struct Scan {
  using V = Vec<T, N>;
  static constexpr int kLast = Reverse ? 0 : N - 1;
  Wide carry = 0, lost = 0;  // `lost` is what rounding took from a sum that has no wider type
  V lanes = {};  // across rows, each lane's state

  template <int By> static OPFORGE_INLINE V earlier(V v, T fill) {
    return shuffle<Earlier<By, N, Reverse>>(v, splat<N>(fill), Range<N>{});
  }
  template <int By = 1> static OPFORGE_INLINE void compose(V& a, V& b) {
    if constexpr (By < N) {
      if constexpr (OnlyAdds) b += earlier<By>(b, 0);
      else b = fma(a, earlier<By>(b, 0), b), a *= earlier<By>(a, 1);
      compose<2 * By>(a, b);
    }
  }

  __attribute__((noinline, cold)) static Wide one_by_one(Wide state, const T* a, const T* b, T* before) {
    for (int k = 0; k < N; ++k) {
      const int i = Reverse ? N - 1 - k : k;
      before[i] = T(state), state = a[i] * state + b[i];
    }
    return state;
  }

  OPFORGE_INLINE V operator()(V a, V b, bool across) {
    V before = lanes, factor = a, term = b;
    if (across) {
      if constexpr (OnlyAdds) lanes += b;
      else lanes = fma(a, lanes, b);
      return before;
    }
    compose(factor, term);
    if constexpr (OnlyAdds && kIsFloat<T> && sizeof(T) == 8) {
      before = earlier<1>(term, 0) + settled(carry, lost), add_exactly(carry, lost, T(term[kLast]));
    } else if constexpr (OnlyAdds) {
      before = earlier<1>(term, 0) + T(carry), carry += term[kLast];
    } else {
      before = fma(earlier<1>(factor, 1), splat<N>(T(carry)), earlier<1>(term, 0));
      // A product of factors can overflow where no state does.
      if (const V doubt = (factor - factor) + (term - term); any(doubt != doubt)) [[unlikely]] {
        V given[3] = {a, b};
        carry = one_by_one(carry, (T*)given, (T*)(given + 1), (T*)(given + 2));
        return given[2];
      }
      carry = factor[kLast] * carry + term[kLast];
    }
    return before;
  }
};

}  // namespace opforge
