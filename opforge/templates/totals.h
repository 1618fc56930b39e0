// Running totals: float32 adds up in float64, float64 carries its rounding errors along, and
// integers wrap. The order of additions is the same on every instruction set, and so are the bits.
#pragma once
#include "driver.h"

namespace opforge {

enum SumType : i64 { kFloat32, kFloat64, kInt64, kBFloat16, kFloat16 };

// Terms that are read from a tensor of a half type as they are.
struct BFloat16 { u16 bits; };
struct Float16 { u16 bits; };

template <int N, class Source> OPFORGE_INLINE auto terms(const char* source, i64 i, Source*) { return load<Source, N>(source, i); }
template <int N> OPFORGE_INLINE auto terms(const char* source, i64 i, Float16*) { return from_half(load<u16, N>(source, i)); }
template <int N> OPFORGE_INLINE auto terms(const char* source, i64 i, BFloat16*) {
  return bitcast<f32>(convert<u32>(load<u16, N>(source, i)) << 16);
}

template <class Source> struct StoredAs { using type = Source; };
template <> struct StoredAs<BFloat16> { using type = u16; };
template <> struct StoredAs<Float16> { using type = u16; };

// Values that lie `step` bytes apart.
template <class T, int... I> OPFORGE_INLINE auto gather(const char* source, i64 step, Indices<I...>) {
  return Vec<T, sizeof...(I)>{reinterpret<T>(load<T, 1>(source + I * step, 0))...};
}

template <class Source> struct WideOf { using type = f64; };
template <> struct WideOf<i64> { using type = i64; };

// Totals in memory. `low` holds the rounding errors, and is only used for float64.
struct Totals {
  char *high, *low;
  Totals from(i64 i) const { return {high + i * 8, low + i * 8}; }
  void clear(i64 count, i64 type) const {
    __builtin_memset(high, 0, count * 8);
    if (type == kFloat64) __builtin_memset(low, 0, count * 8);
  }
  // Folds the errors into `high`. Once a total is infinite, its error is NaN.
  void settle(i64 count, i64 type) const {
    f64 *sum = (f64*)high, *error = (f64*)low;
    for (i64 i = 0; type == kFloat64 && i < count; ++i) sum[i] += error[i] - error[i] == 0 ? error[i] : 0;
  }
};

// gcc keeps a vector of one lane in memory, so a single total is a plain number.
template <class T, int N> struct LanesOf { using type = Vec<T, N>; };
template <class T> struct LanesOf<T, 1> { using type = T; };

// N totals in registers.
template <class Source, int N> struct Total {
  using Wide = typename WideOf<Source>::type;
  using Lanes = typename LanesOf<Wide, N>::type;
  static constexpr bool kCompensated = kIsFloat<Wide> && sizeof(Source) == 8;
  Lanes high = {}, low = {};

  static OPFORGE_INLINE Total at(Totals totals) {
    Total total;
    __builtin_memcpy(&total.high, totals.high, sizeof(Lanes));
    if constexpr (kCompensated) __builtin_memcpy(&total.low, totals.low, sizeof(Lanes));
    return total;
  }
  OPFORGE_INLINE void put(Totals totals) const {
    __builtin_memcpy(totals.high, &high, sizeof(Lanes));
    if constexpr (kCompensated) __builtin_memcpy(totals.low, &low, sizeof(Lanes));
  }
  OPFORGE_INLINE void add_wide(Lanes x) {
    const Lanes sum = high + x;
    if constexpr (kCompensated) {
      const Lanes part = sum - high;
      low += (high - (sum - part)) + (x - part);
    }
    high = sum;
  }
  OPFORGE_INLINE void add(const char* source, i64 i) {
    const auto x = terms<N>(source, i, (Source*)nullptr);
    if constexpr (N == 1) {
      add_wide(x[0]);
#ifdef __AVX2__
    } else if constexpr (sizeof(Source) < 8 && N == kVectorBytes / 8) {
      // The conversion keeps the adders busy. A multiply-add by one gives the same bits elsewhere.
      Lanes one = splat<N>(1.0);
      asm("" : "+v"(one));  // or the compiler turns it back into an addition
      high = fma(convert<Wide>(x), one, high);
#endif
    } else {
      add_wide(convert<Wide>(x));
    }
  }
  OPFORGE_INLINE void merge(const Total& other) {
    add_wide(other.high);
    if constexpr (kCompensated) low += other.low;
  }
  // The sum of the two halves.
  OPFORGE_INLINE auto folded() const {
    using Half = Total<Source, N / 2>;
    struct Halves { typename Half::Lanes lower, upper; };
    const auto highs = reinterpret<Halves>(high), lows = reinterpret<Halves>(low);
    Half total{highs.lower, lows.lower};
    total.merge({highs.upper, lows.upper});
    return total;
  }
};

constexpr int kWideLanes = kVectorBytes / 8;

// totals[i] += the sum of source[row][i] over the rows
template <class Source>
__attribute__((noinline)) static void add_columns(Totals totals, const char* source, i64 pitch, i64 rows, i64 count) {
  constexpr int N = kWideLanes, K = sizeof(Source) < 8 ? 8 : 4;
  i64 i = 0;
  for (; i + K * N <= count; i += K * N) {
    Total<Source, N> total[K];
#pragma GCC unroll 8
    for (int k = 0; k < K; ++k) total[k] = Total<Source, N>::at(totals.from(i + k * N));
    for (i64 row = 0; row < rows; ++row) {
#pragma GCC unroll 8
      for (int k = 0; k < K; ++k) total[k].add(source + row * pitch, i + k * N);
    }
#pragma GCC unroll 8
    for (int k = 0; k < K; ++k) total[k].put(totals.from(i + k * N));
  }
  for (; i + N <= count; i += N) {
    auto total = Total<Source, N>::at(totals.from(i));
    for (i64 row = 0; row < rows; ++row) total.add(source + row * pitch, i);
    total.put(totals.from(i));
  }
  for (; i < count; ++i) {
    auto total = Total<Source, 1>::at(totals.from(i));
    for (i64 row = 0; row < rows; ++row) total.add(source + row * pitch, i);
    total.put(totals.from(i));
  }
}

// Divides `count` totals and rounds them to the tensor's dtype, into `buffer`.
inline void finish(const Plan& plan, const Operand& sum, Totals totals, i64 count, char* buffer) {
  char* data[] = {totals.high, buffer};
  const i64 pitch[] = {0, 0};
  const Number divisor{(f64)plan.divisor, 0};
  sum.finish({1, round_up(count, 8), data, pitch, &divisor, false});
}

// Reals in one element of a sum: two if it is complex.
inline i64 parts_of(const Operand& sum) { return sum.size > (sum.sum_type == kFloat32 ? 4 : 8) ? 2 : 1; }

}  // namespace opforge
