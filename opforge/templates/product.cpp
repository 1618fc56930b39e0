// Small matrix products in registers, and the copying that lays a factor out for them.
//
// An element of a product is one chain of fused multiply-adds along k, wherever it lies.
#include "nest.h"

namespace opforge {
namespace {

#if defined(__AVX512F__) || defined(__aarch64__)
constexpr int kWide = 4;  // vectors of a row at a time: six rows of them, and one of b, fit in registers
#else
constexpr int kWide = 2;
#endif

template <class T, int Rows, int Wide>
OPFORGE_INLINE void block(const T* a, i64 down, i64 across, const T* b, i64 pitch, T* c, const Product& p) {
  constexpr int N = kVectorBytes / sizeof(T);
  Vec<T, N> sums[Rows][Wide] = {};
#pragma GCC unroll 2
  for (i64 k = p.k; k > 0; --k, a += across, b += pitch) {
    Vec<T, N> row[Wide];
#pragma GCC unroll 4
    for (int j = 0; j < Wide; ++j) row[j] = load<T, N>((const char*)b, j * N);
#pragma GCC unroll 6
    for (int i = 0; i < Rows; ++i) {
      const Vec<T, N> x = a[i * down] - Vec<T, N>{};
#pragma GCC unroll 4
      for (int j = 0; j < Wide; ++j) {
#if defined(__FMA__) || defined(__aarch64__)
        sums[i][j] = fma(x, row[j], sums[i][j]);
#else
        sums[i][j] += x * row[j];
#endif
      }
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

template <class T, int Wide> __attribute__((noinline)) void columns(const Product& p, i64 n) {
  const T *a = (const T*)p.a.at, *b = (const T*)p.b.at + n / kTile * p.b.tile + n % kTile;
  const i64 down = p.a.pitch, across = p.a.step, pitch = p.b.pitch;
  T* c = (T*)p.c + n;
  i64 m = 0;
  for (; m + 6 <= p.m; m += 6) block<T, 6, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p);
  if (m + 4 <= p.m) block<T, 4, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p), m += 4;
  for (; m < p.m; ++m) block<T, 1, Wide>(a + m * down, down, across, b, pitch, c + m * p.pitch, p);
}

// The rows of b and c are padded to whole vectors.
template <class T> void multiply(const Product& p) {
  constexpr int N = kVectorBytes / sizeof(T);
  i64 n = 0;
  for (; n + (kWide - 1) * N < p.n; n += kWide * N) columns<T, kWide>(p, n);
  if (kWide > 2 && n + N < p.n) columns<T, 2>(p, n), n += 2 * N;
  if (n < p.n) columns<T, 1>(p, n);
}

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

constexpr Library kLibrary = {{multiply<f32>, multiply<f64>}, pack};

}  // namespace

extern "C" const Library* OPFORGE_ENTRY() { return &kLibrary; }

}  // namespace opforge
