// What the kernels of a program over axes are made of. `codegen/nests/cpu.py` writes their loops.
#pragma once
#include "driver.h"
#include "rows.h"

namespace opforge {

constexpr i64 kTile = 64;  // rows in a block, and the columns that are skipped or packed together
constexpr i64 kRun = 256;  // the most columns that one pass takes

inline i64 most(i64 a, i64 b) { return a > b ? a : b; }

// Part k of n, with ends that are multiples of `granule`.
inline i64 cut(i64 size, i64 k, i64 n, i64 granule) {
  const i64 units = (size + granule - 1) / granule;
  return least(size, (units / n * k + least(k, units % n)) * granule);
}

// The places of a loop at which some indices are in range.
struct Span {
  i64 low, high;
  // Those at which gap + place * step is not negative.
  OPFORGE_INLINE Span where(i64 gap, i64 step) const {
    if (step == 0) return {low, gap < 0 ? low : high};
    gap = most(least(gap, i64(1) << 62), -(i64(1) << 62));
    if (step > 0) return {gap < 0 ? most(low, (step - 1 - gap) / step) : low, high};
    return {low, gap < 0 ? low : least(high, gap / -step + 1)};
  }
  // As lanes of a vector that starts at `place`.
  template <int N> OPFORGE_INLINE Span lanes(i64 place) const {
    return {least(most(low - place, 0), N), least(most(high - place, 0), N)};
  }
  template <int N> OPFORGE_INLINE auto mask() const {
    return (iota(Range<N>{}) >= i32(low)) & (iota(Range<N>{}) < i32(high));
  }
};

// Lanes outside `lanes` are 0, and their memory is not touched.
template <class T, int N> __attribute__((noinline)) void load_lanes(T* to, const T* from, i64 step, Span lanes) {
  for (i64 i = 0; i < N; ++i) to[i] = i >= lanes.low && i < lanes.high ? from[i * step] : 0;
}

template <class T, int N> OPFORGE_INLINE Vec<T, N> load_stepped(const char* row, i64 i, i64 step, Span lanes) {
  Vec<T, N> v;
  load_lanes<T, N>((T*)&v, (const T*)row + i, step, lanes);
  return v;
}

template <class T, int... I> OPFORGE_INLINE auto stepped(const T* at, i64 step, Indices<I...>) {
  return Vec<T, sizeof...(I)>{at[I * step]...};
}
template <class T, int N> OPFORGE_INLINE Vec<T, N> load_stepped(const char* row, i64 i, i64 step) {
  return stepped((const T*)row + i, step, Range<N>{});
}

template <class T, int N> OPFORGE_INLINE Vec<T, N> load(const char* row, i64 i, Span lanes) {
  [[maybe_unused]] const char* at = row + i * sizeof(T);
  [[maybe_unused]] Vec<T, N> v;
#if defined(__AVX512BW__)
  if constexpr (sizeof v >= 16 && sizeof v <= 64) {
    const auto below = [](i64 lane) { return lane * sizeof(T) < 64 ? (u64(1) << lane * sizeof(T)) - 1 : ~u64(0); };
    asm("vmovdqu8 %1, %0%{%2%}%{z%}" : "=v"(v) : "m"(*(const char(*)[sizeof v])at), "Yk"(below(lanes.high) & ~below(lanes.low)));
    return v;
  }
#elif defined(__AVX2__)
  if constexpr (sizeof v == 32 && sizeof(T) >= 4) {
    const auto mask = Span{lanes.low * (8 / N), lanes.high * (8 / N)}.mask<8>();
    asm("vpmaskmovd %1, %2, %0" : "=x"(v) : "m"(*(const char(*)[32])at), "x"(mask));
    return v;
  }
#endif
  return lanes.low == 0 && lanes.high == N ? load<T, N>(row, i) : load_stepped<T, N>(row, i, 1, lanes);
}

template <class T, class I, class M, int... L> OPFORGE_INLINE auto gathered(const T* at, I index, M mask, Indices<L...>) {
  static constexpr T nothing = 0;
  return Vec<T, sizeof...(L)>{*(mask[L] ? at + index[L] : &nothing)...};
}
template <class T, class I, class M> OPFORGE_INLINE auto gather(const char* row, i64 i, I index, M mask) {
  const auto chosen = select(mask, index, I{} - 1);
  if constexpr (kLanes<I> > 1) {  // a clamped index is the same over long stretches
    if (!any(chosen != chosen[0]) && mask[0]) return splat<kLanes<I>>(((const T*)row)[i + index[0]]);
  }
  return gathered((const T*)row + i, index, mask, Range<kLanes<I>>{});
}

template <class V> OPFORGE_INLINE void store_stepped(char* row, i64 i, i64 step, V v, i64 count) {
#pragma GCC unroll 16
  for (int k = 0; k < kLanes<V>; ++k) {
    if (k < count) ((Lane<V>*)row)[i + k * step] = v[k];
  }
}

template <class V> OPFORGE_INLINE void store(char* row, i64 i, V v, Span lanes) {
  if constexpr (sizeof v <= kVectorBytes) store_some(row, i, v, lanes.high);
  else __builtin_memcpy(row + i * sizeof(Lane<V>), &v, lanes.high * sizeof(Lane<V>));
}

template <class T> OPFORGE_INLINE void fetch_early(const char* row, i64 i, i64 count) {
  for (i64 k = 0; k < least(count * sizeof(T), 4 * kCacheLine); k += kCacheLine) __builtin_prefetch((const char*)(u64(row) + i * sizeof(T) + k));
}

template <class T> inline void fill(char* row, i64 i, i64 count, T value) {
  constexpr int N = kVectorBytes / sizeof(T);
  i64 k = 0;
  for (; k + N <= count; k += N) store(row, i + k, splat<N>(value));
  if (count - k == 1) ((T*)row)[i + k] = value;
  else if (k < count) store_some(row, i + k, splat<N>(value), count - k);
}

template <class T> void fill_stepped(char* row, i64 i, i64 step, i64 count, T value) {
  if (step == 1) return fill(row, i, count, value);
  for (i64 k = 0; k < count; ++k) ((T*)row)[i + k * step] = value;
}

// A float sum is held in float64. Where its terms are that too, its errors lie `errors` further on.
template <class V> OPFORGE_INLINE void add_wide(char* totals, i64 i, i64 errors, V v, i64 count = kLanes<V>) {
  constexpr int N = kLanes<V>;
  if constexpr (N * 8 > kVectorBytes) {
    add_wide(totals, i, errors, halves(v).low, count);
    if (count > N / 2) add_wide(totals, i + N / 2, errors, halves(v).high, count - N / 2);
  } else if constexpr (sizeof(Lane<V>) == 4) {
    store_some(totals, i, load_some<f64, N>(totals, i, count) + convert<f64>(v), count);
  } else {
    auto high = load_some<f64, N>(totals, i, count), low = load_some<f64, N>(totals, i + errors, count);
    add_exactly(high, low, v);
    store_some(totals, i, high, count), store_some(totals, i + errors, low, count);
  }
}

// Takes the float32 sums of the last few rows into their totals.
inline void flush(char* totals, i64 i, char* near, i64 k, i64 count) {
  constexpr int N = kVectorBytes / 8;
  for (; count >= N; count -= N, i += N, k += N) {
    add_wide(totals, i, 0, load<f32, N>(near, k));
    store(near, k, splat<N>(-0.0f));
  }
  for (; count > 0; --count) ((f64*)totals)[i++] += ((f32*)near)[k], ((f32*)near)[k++] = -0.0f;
}

// A sum along the vector's own axis. Its lanes take a few terms each, and then go to float64.
template <class T, int N> struct Running : Sum<T, N> {
  bool is_long = sizeof(T) == 8;
  OPFORGE_INLINE void add(Vec<T, N> v) {
    if constexpr (sizeof(T) == 8 && kIsFloat<T>) add_exactly(this->high, this->other, v);
    else this->near += v;
  }
  OPFORGE_INLINE void flush() { Sum<T, N>::flush(), is_long = true; }
  template <bool Adds> OPFORGE_INLINE void finish(char* totals, i64 i, i64 errors) {
    f64 total, *at = (f64*)totals + i;
    if (is_long) Sum<T, N>::finish((char*)&total, 0, false, false);
    else total = joined(this->near, [](auto a, auto b) { return a + b; });
    if constexpr (!kIsFloat<T>) *(T*)at = reinterpret<T>(total) + (Adds ? *(T*)at : 0);
    else if constexpr (sizeof(T) == 4) *at = Adds ? *at + total : total;
    else if constexpr (Adds) add_exactly(*at, at[errors], total);
    else *at = total, at[errors] = 0;
  }
};

template <class T, int N> struct Largest {
  Vec<T, N> lanes = splat<N>(lowest<T>());
  OPFORGE_INLINE void add(Vec<T, N> v) { lanes = greater(v, lanes); }
  template <bool Adds> OPFORGE_INLINE void finish(char* totals, i64 i, i64) {
    const T found = joined(lanes, [](auto a, auto b) { return greater(a, b); });
    if (!Adds || found > ((T*)totals)[i]) ((T*)totals)[i] = found;
  }
};

template <class V, int... I> OPFORGE_INLINE auto end_to_end(V a, V b, Indices<I...>) {
#if __has_builtin(__builtin_shufflevector)
  return __builtin_shufflevector(a, b, I...);
#else
  return reinterpret<Vec<Lane<V>, sizeof...(I)>>(Complex<V>{a, b});
#endif
}
// A float64 total as float32.
template <class V> OPFORGE_INLINE auto rounded(V v) {
  if constexpr (sizeof v <= kVectorBytes) return convert<f32>(v);
  else return end_to_end(convert<f32>(reinterpret<Halves<V>>(v).low), convert<f32>(reinterpret<Halves<V>>(v).high), Range<kLanes<V>>{});
}

// Adds each lane to the total at its address, unless that is negative. Each lane's totals
// start `step` further on.
template <class V, class I> OPFORGE_INLINE void scatter(char* totals, i64 step, i64 errors, I address, V v, i64 count) {
  const auto add = [&](int k, Lane<V> term) {
    if (address[k] >= 0) add_wide(totals, address[k] + k * step, errors, Vec<Lane<V>, 1>{term});
  };
  if (!step && count == kLanes<V> && !any(address != address[0])) {
    return add(0, joined(v, [](auto a, auto b) { return a + b; }));
  }
  for (int k = 0; k < count; ++k) add(k, v[k]);
}

// The least and the most that a whole number is over a tile. A condition is 0 or 1.
struct Bounds {
  static constexpr i64 kFar = i64(1) << 31;
  i64 low, high;
  Bounds(i64 x) : Bounds(x, x) {}
  Bounds(i64 a, i64 b) : low(a > -kFar && b < kFar ? a : -kFar), high(a > -kFar && b < kFar ? b : kFar) {}
  bool is_open() const { return high == kFar; }
  static Bounds open() { return {-kFar, kFar}; }
};
inline Bounds operator+(Bounds a, Bounds b) { return a.is_open() || b.is_open() ? Bounds::open() : Bounds{a.low + b.low, a.high + b.high}; }
inline Bounds operator-(Bounds a) { return {-a.high, -a.low}; }
inline Bounds operator-(Bounds a, Bounds b) { return a + -b; }
inline Bounds operator*(Bounds a, Bounds b) {
  const i64 p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
  return a.is_open() || b.is_open() ? Bounds::open() : Bounds{least(least(p, q), least(r, s)), most(most(p, q), most(r, s))};
}
inline Bounds operator<(Bounds a, Bounds b) { return a.is_open() || b.is_open() ? Bounds{0, 1} : Bounds{a.high < b.low, a.low < b.high}; }
inline Bounds operator~(Bounds a) { return {!a.high, !a.low}; }
inline Bounds operator<=(Bounds a, Bounds b) { return ~(b < a); }
inline Bounds operator&(Bounds a, Bounds b) { return {a.low & b.low, a.high & b.high}; }
inline Bounds operator|(Bounds a, Bounds b) { return {a.low | b.low, a.high | b.high}; }
inline Bounds operator!=(Bounds a, Bounds b) { return (a < b) | (b < a); }
inline Bounds operator==(Bounds a, Bounds b) { return ~(a != b); }
inline Bounds select(Bounds c, Bounds a, Bounds b) { return c.low ? a : !c.high ? b : Bounds{least(a.low, b.low), most(a.high, b.high)}; }
inline Bounds lesser(Bounds a, Bounds b) { return {least(a.low, b.low), least(a.high, b.high)}; }
inline Bounds greater(Bounds a, Bounds b) { return {most(a.low, b.low), most(a.high, b.high)}; }
inline Bounds quotient(Bounds a, Bounds b) {
  return a.is_open() || b.low != b.high || b.low < 1 ? Bounds::open() : Bounds{a.low / b.low, a.high / b.low};
}

// The columns that a block of rows sees. There is at least one, so that a softmax of none is NaN.
struct Runs {
  Span* spans;
  i64 count = 0;
  template <class Hidden> OPFORGE_INLINE Runs(char* memory, i64 columns, Hidden is_hidden) : spans((Span*)memory) {
    spans[0] = {};
    for (i64 low = 0; low < columns; low += kTile) {
      const i64 high = least(low + kTile, columns);
      if (is_hidden(low, high)) continue;
      if (count && spans[count - 1].high == low && high - spans[count - 1].low <= kRun) spans[count - 1].high = high;
      else spans[count++] = {low, high};
    }
    if (!count && columns) spans[count++] = {0, least(kTile, columns)};
  }
};

// `product.cpp` has these. Element (k, n) of a `Tiles` is at n / kTile * tile + k * pitch + n % kTile.
struct Tiles {
  char* at;
  i64 pitch, tile;
};
struct Product {
  Grid a;  // in elements
  Tiles b;
  char* c;
  i64 pitch, m, n, k;
  bool adds;
};
enum class Stored : i64 { kF32, kF64, kBFloat16, kFloat16 };
struct Library {
  void (*multiply[3])(const Product&);  // float32, float64, and float32 that may be rounded to bfloat16
  void (*pack)(const Tiles& to, const Grid& from, Stored, Span k, Span n);
};

// A thread's copy of a factor. It grows along the axis that is taken in runs.
struct Packed {
  const char* source = nullptr;
  Span has = {};
  OPFORGE_INLINE void need(const Library& library, const Tiles& to, const Grid& from, Stored type, Span k, Span n, bool grows_along_k) {
    const Span wanted = grows_along_k ? k : n;
    if (source != from.at) source = from.at, has = {wanted.low, wanted.low};
    const Span missing[] = {{wanted.low, has.low}, {has.high, wanted.high}};
    for (const Span part : missing) {
      if (part.low < part.high) library.pack(to, from, type, grows_along_k ? part : k, grows_along_k ? n : part);
    }
    has = {least(has.low, wanted.low), most(has.high, wanted.high)};
  }
};

// A kernel's call. `backends/cpu/nests.py` fills the words.
struct Call {
  struct Words {
    int (*parallel_for)(i64 begin, i64 end, i64 grain, Task, void* context);
    const Library* (*library)();
    i64 tasks, scratch_bytes, sizes[1];
  };
  const Words& words;
  char* const* data;
  const Number* numbers;
  void (*work)(Call&, char* scratch);
  i64 taken = 0;
  u64 mode = float_mode();
  bool failed = false;

  i64 next() { return __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED); }
  int run() {
    if (words.tasks == 1) in_thread(0, 1, this);
    else if (words.parallel_for(0, words.tasks, 1, in_thread, this)) failed = true;
    return failed;
  }

 private:
  static void in_thread(i64, i64, void* context) {
    Call& call = *(Call*)context;
    char* heap = (char*)__builtin_malloc(call.words.scratch_bytes + kCacheLine);
    if (!heap) return __atomic_store_n(&call.failed, true, __ATOMIC_RELAXED);
    const u64 own = float_mode();
    if (own != call.mode) set_float_mode(call.mode);
    call.work(call, (char*)round_up((i64)heap, kCacheLine));
    if (own != call.mode) set_float_mode(own);
    __builtin_free(heap);
  }
};

// Adds the shares of a sum to the first, in their order, or takes the largest.
template <class T, bool IsMax> void fold(Call& call, char* totals, i64 length, i64 errors, i64 share, i64 shares) {
  constexpr i64 kPiece = 1024;
  struct Shares { char* at; i64 length, errors, share, count; } all = {totals, length, errors, share, shares};
  const Task pieces = [](i64 begin, i64 end, void* context) {
    constexpr int N = kVectorBytes / sizeof(T);
    const Shares own = *(Shares*)context;
    for (i64 i = begin * kPiece; i < least(end * kPiece, own.length); i += N) {
      const auto read = [&](i64 j) { return load_some<T, N>(own.at, i + j, own.length - i); };
      auto total = read(0), low = read(own.errors);
      for (i64 k = 1; k < own.count; ++k) {
        const auto term = read(k * own.share);
        if constexpr (IsMax) total = greater(term, total);
        else if (own.errors) add_exactly(total, low, term), low += read(k * own.share + own.errors);
        else total += term;
      }
      store_some(own.at, i + own.errors, low, own.length - i), store_some(own.at, i, total, own.length - i);
    }
  };
  const i64 count = (length + kPiece - 1) / kPiece;
  if (shares > 1 && call.words.parallel_for(0, count, 1 + 32 / shares, pieces, &all)) call.failed = true;
}

}  // namespace opforge
