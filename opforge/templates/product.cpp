// Small matrix products in registers, and the copying that lays a factor out for them.
//
// An element of a product is one chain of fused multiply-adds along k, wherever it lies.
// With OPFORGE_PAIRS, the factors of a bfloat16 product are rounded to that type, and go two to a lane.
#include "nest.h"

namespace opforge {
namespace {

#if defined(__AVX512F__) || defined(__aarch64__)
constexpr int kWide = 4;  // vectors of a row at a time: six rows of them, and one of b, fit in registers
#else
constexpr int kWide = 2;
#endif

// A long sequence's keys, values and their gradients outgrow the L2 cache, and 512-bit products
// then wait for them a fifth of the time.
constexpr bool kFetchesAhead = kVectorBytes == 64;

// Each lane of a and of b holds two bfloat16. Both products are added to c.
template <class V> OPFORGE_INLINE V add_pairs(V a, V b, V c) {
#if defined(__AVX512F__)
  asm("vdpbf16ps %2, %1, %0" : "+v"(c) : "v"(a), "v"(b));
  return c;
#else
  const auto x = bitcast<u32>(a), y = bitcast<u32>(b);
  return c + bitcast<f32>(x & 0xFFFF0000) * bitcast<f32>(y & 0xFFFF0000) + bitcast<f32>(x << 16) * bitcast<f32>(y << 16);
#endif
}

template <bool InPairs, class V> OPFORGE_INLINE V add_product(V a, V b, V c) {
  if constexpr (InPairs) return add_pairs(a, b, c);
#if defined(__FMA__) || defined(__aarch64__)
  else return fma(a, b, c);
#else
  else return c + a * b;
#endif
}

// `next_b` walks through the tile that follows b, and a whole block of rows takes it to the end.
template <class T, bool InPairs, int Rows, int Wide>
OPFORGE_INLINE void block(const T* a, i64 down, i64 across, const T* b, i64 pitch, T* c, const Product& p, const T*& next_b) {
  constexpr int N = kVectorBytes / sizeof(T);
  Vec<T, N> sums[Rows][Wide] = {};
  if (kFetchesAhead && p.adds) {
#pragma GCC unroll 24
    for (int i = 0; i < Rows * Wide; ++i) __builtin_prefetch(c + i / Wide * p.pitch + i % Wide * N, 1);
  }
#pragma GCC unroll 2
  for (i64 k = p.k; k > 0; --k, a += across, b += pitch) {
    if constexpr (kFetchesAhead && Rows > 1) __builtin_prefetch(next_b += Rows, 0, 2);
    Vec<T, N> row[Wide];
#pragma GCC unroll 4
    for (int j = 0; j < Wide; ++j) row[j] = load<T, N>((const char*)b, j * N);
#pragma GCC unroll 6
    for (int i = 0; i < Rows; ++i) {
      const Vec<T, N> x = a[i * down] - Vec<T, N>{};
#pragma GCC unroll 4
      for (int j = 0; j < Wide; ++j) sums[i][j] = add_product<InPairs>(x, row[j], sums[i][j]);
    }
  }
  const i64 next = p.pitch;
  const bool adds = p.adds;
#pragma GCC unroll 6
  for (int i = 0; i < Rows; ++i, c += next) {
#pragma GCC unroll 4
    for (int j = 0; j < Wide; ++j) store((char*)c, j * N, adds ? load<T, N>((char*)c, j * N) + sums[i][j] : sums[i][j]);
  }
}

template <class T, bool InPairs, int Wide> __attribute__((noinline)) void columns(const Product& p, i64 n) {
  const T *a = (const T*)p.a.at, *b = (const T*)p.b.at + n / kTile * p.b.tile + n % kTile;
  const i64 down = p.a.pitch, across = p.a.step, pitch = p.b.pitch;
  T* c = (T*)p.c + n;
  const T* next_b = b + p.k * pitch;
  i64 m = 0;
  for (; m + 6 <= p.m; m += 6) block<T, InPairs, 6, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p, next_b);
  if (m + 4 <= p.m) block<T, InPairs, 4, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p, next_b), m += 4;
  for (; m < p.m; ++m) block<T, InPairs, 1, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p, next_b);
}

// The rows of b and c are padded to whole vectors.
template <class T, bool InPairs = false> void multiply(const Product& p) {
  constexpr int N = kVectorBytes / sizeof(T);
  i64 n = 0;
  for (; n + (kWide - 1) * N < p.n; n += kWide * N) columns<T, InPairs, kWide>(p, n);
  if (kWide > 2 && n + N < p.n) columns<T, InPairs, 2>(p, n), n += 2 * N;
  if (n < p.n) columns<T, InPairs, 1>(p, n);
}

#if defined(OPFORGE_PAIRS)
template <class V> OPFORGE_INLINE auto in_upper_half(V v) {
  const auto bits = bitcast<u32>(v);
  return select(v != v, bits | 0x400000, bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000;
}

// `count` pairs, of an element of `first` and one of `second`, which has `partners` of them.
OPFORGE_INLINE void pair(f32* to, const f32* first, const f32* second, i64 count, i64 partners) {
  constexpr int N = kVectorBytes / 4;
  for (i64 i = 0; i < count; i += N) {
    const Span own = Span{0, count}.lanes<N>(i), other = Span{0, partners}.lanes<N>(i);
    store((char*)to, i, in_upper_half(load<f32, N>((const char*)first, i, own)) >> 16 | in_upper_half(load<f32, N>((const char*)second, i, other)));
  }
}

// A term goes with the one that lies half of k further on, so that no lane moves.
void multiply_bfloat16(const Product& p) {
  const bool is_along_k = p.a.step == 1;
  if (!p.k || (!is_along_k && p.a.pitch != 1)) return multiply<f32>(p);
  constexpr i64 kLine = kCacheLine / 4;  // so that rows fall on other sets of the cache
  alignas(kCacheLine) f32 left[kRun * (kRun / 2 + kLine)], right[kRun / 2 * kTile];
  const Grid a = {(char*)left, is_along_k ? kRun / 2 + kLine : 1, is_along_k ? 1 : kRun + kLine};
  for (i64 m = 0; m < p.m; m += kRun) {
    for (i64 k = 0; k < p.k; k += kRun) {
      const i64 rows = least(kRun, p.m - m), terms = least(kRun, p.k - k), half = (terms + 1) / 2;
      const f32* x = (const f32*)p.a.at + m * p.a.pitch + k * p.a.step;
      for (i64 i = 0; i < (is_along_k ? rows : half); ++i) {
        if (is_along_k) pair(left + i * a.pitch, x + i * p.a.pitch, x + i * p.a.pitch + half, half, terms - half);
        else pair(left + i * a.step, x + i * p.a.step, x + (i + half) * p.a.step, rows, i + half < terms ? rows : 0);
      }
      for (i64 n = 0; n < p.n; n += kTile) {
        const i64 count = least(kTile, p.n - n);
        const f32* y = (const f32*)p.b.at + n / kTile * p.b.tile + k * p.b.pitch;
        for (i64 i = 0; i < half; ++i) pair(right + i * kTile, y + i * p.b.pitch, y + (i + half) * p.b.pitch, count, i + half < terms ? count : 0);
        multiply<f32, true>({a, {(char*)right, kTile, 0}, p.c + 4 * (m * p.pitch + n), p.pitch, rows, count, half, p.adds || k > 0});
      }
    }
  }
}
#else
constexpr auto multiply_bfloat16 = multiply<f32>;
#endif

template <Stored Type, class V> OPFORGE_INLINE auto widened(V v) {
  if constexpr (Type == Stored::kBFloat16) return bitcast<f32>(convert<u32>(v) << 16);
  else if constexpr (Type == Stored::kFloat16) return from_half(v);
  else return v;
}

// Rows become columns by zipping the first half of them with the second, once for each bit of N.
template <class V, int N> OPFORGE_INLINE void transpose(V (&rows)[N]) {
#pragma GCC unroll 4
  for (int round = 1; round < N; round *= 2) {
    V zipped[N];
#pragma GCC unroll 16
    for (int i = 0; i < N; ++i) zipped[i] = i % 2 ? zip<true>(rows[i / 2], rows[i / 2 + N / 2]) : zip<false>(rows[i / 2], rows[i / 2 + N / 2]);
#pragma GCC unroll 16
    for (int i = 0; i < N; ++i) rows[i] = zipped[i];
  }
}

template <class S, class T, Stored Type> void pack_as(const Tiles& to, const Grid& from, Span k, Span n) {
  constexpr int N = kVectorBytes / sizeof(T), M = 16 / sizeof(T);
  const auto place = [to](i64 i, i64 j) { return j / kTile * to.tile + i * to.pitch + j % kTile; };
  char* const target = to.at;
  const char* const source = from.at;
  const i64 pitch = from.pitch, step = from.step;
  if (step != 1 && pitch == 1) {
    const i64 whole = k.low + (k.high - k.low) / M * M;
    for (; n.low + N <= n.high; n.low += N) {
      for (i64 j = n.low; j < n.low + N; j += M) {
        for (i64 i = k.low; i < whole; i += M) {
          Vec<T, M> rows[M];
#pragma GCC unroll 4
          for (int r = 0; r < M; ++r) rows[r] = widened<Type>(load<S, M>(source, (j + r) * step + i));
          transpose(rows);
#pragma GCC unroll 4
          for (int r = 0; r < M; ++r) store(target, place(i + r, j), rows[r]);
        }
      }
      for (i64 i = whole; i < k.high; ++i) store(target, place(i, n.low), widened<Type>(load_stepped<S, N>(source, n.low * step + i, step)));
    }
  }
  for (i64 i = k.low; i < k.high && n.low < n.high; ++i) {
    for (i64 j = n.low; j < n.high; j += N) {
      const bool is_plain = step == 1 && j + N <= n.high;
      const i64 at = i * pitch + j * step;
      store(target, place(i, j), widened<Type>(is_plain ? load<S, N>(source, at) : load_stepped<S, N>(source, at, step, n.lanes<N>(j))));
    }
  }
}

void pack(const Tiles& to, const Grid& from, Stored type, Span k, Span n) {
  switch (type) {
    case Stored::kF32: return pack_as<f32, f32, Stored::kF32>(to, from, k, n);
    case Stored::kF64: return pack_as<f64, f64, Stored::kF64>(to, from, k, n);
    case Stored::kBFloat16: return pack_as<u16, f32, Stored::kBFloat16>(to, from, k, n);
    case Stored::kFloat16: return pack_as<u16, f32, Stored::kFloat16>(to, from, k, n);
  }
}

constexpr Library kLibrary = {{multiply<f32>, multiply<f64>, multiply_bfloat16}, pack};

}  // namespace

extern "C" const Library* OPFORGE_ENTRY() { return &kLibrary; }

}  // namespace opforge
