// Copying a strided piece of a tensor into a buffer, or back. It is built when a layout needs it.
#include "driver.h"

namespace opforge {

template <int Size> __attribute__((noinline)) static void copy_singly(Grid to, Grid from, i64 rows, i64 cols) {
  if (cols < 8 && rows > cols) return copy_singly<Size>(to.transposed(), from.transposed(), cols, rows);
  for (i64 row = 0; row < rows; ++row) {
    char *target = to.from(row, 0).at, *source = from.from(row, 0).at;
#pragma GCC unroll 4
    for (i64 col = 0; col < cols; ++col) __builtin_memcpy(target + col * to.step, source + col * from.step, Size);
  }
}

// `to` runs along its rows and `from` down its columns. Squares of 16 bytes a side turn in registers.
template <int Size> static void copy_turning(Grid to, Grid from, i64 rows, i64 cols) {
  constexpr int K = 16 / Size;
  const i64 whole_rows = rows - rows % K, whole_cols = cols - cols % K;
  for (i64 col = 0; col < whole_cols; col += K) {
    for (i64 row = 0; row < whole_rows; row += K) {
      Vec<Int<Size>, K> v[K], zipped[K];
      const char* source = from.at + row * Size + col * from.step;
#pragma GCC unroll 16
      for (int k = 0; k < K; ++k) v[k] = load<Int<Size>, K>(source + k * from.step, 0);
      // Each source row is a short run of its own, which the hardware does not see coming.
#pragma GCC unroll 4
      for (int k = 0; k < K / 4 + (K < 4); ++k) {
        __builtin_prefetch(from.at + (row * Size & ~63) + (col + 2 * K + (row / K * (K / 4 + (K < 4)) + k) % K) * from.step);
      }
      for (int round = 1; round < K; round *= 2) {
#pragma GCC unroll 8
        for (int k = 0; k < K / 2; ++k) {
          zipped[2 * k] = zip<false>(v[k], v[k + K / 2]);
          zipped[2 * k + 1] = zip<true>(v[k], v[k + K / 2]);
        }
#pragma GCC unroll 16
        for (int k = 0; k < K; ++k) v[k] = zipped[k];
      }
#pragma GCC unroll 16
      for (int k = 0; k < K; ++k) store(to.at + (row + k) * to.pitch, col, v[k]);
    }
  }
  copy_singly<Size>(to.from(0, whole_cols), from.from(0, whole_cols), rows, cols - whole_cols);
  copy_singly<Size>(to.from(whole_rows, 0), from.from(whole_rows, 0), rows - whole_rows, whole_cols);
}

template <int Size> static void copy_sized(Grid to, Grid from, i64 rows, i64 cols) {
  using T = Int<Size>;
  constexpr int N = kVectorBytes / Size;
  if (cols == 1 || (from.step == Size && to.pitch == Size)) {
    to = to.transposed(), from = from.transposed();
    const i64 other = rows;
    rows = cols, cols = other;
  }
  if (to.step == Size && from.pitch == Size && from.step != 0 && rows >= 16 / Size) {
    return copy_turning<Size>(to, from, rows, cols);
  }
  i64 done = 0;
  if (to.step == Size && (from.step == 0 || from.step == 2 * Size || from.step == -Size)) {
    // A step of two reads the gap after each element, so the very last one is left over.
    done = (cols - (from.step > 0)) / N * N;
    for (i64 row = 0; done && row < rows; ++row) {
      char *target = to.from(row, 0).at, *source = from.from(row, 0).at;
      if (from.step == 0) {
        const auto v = splat<N>(load<T, 1>(source, 0)[0]);
        for (i64 i = 0; i < done; i += N) store(target, i, v);
      } else if (from.step > 0) {
        for (i64 i = 0; i < done; i += N) {
          __builtin_prefetch(source + 2 * (i * Size + kAhead));
          store(target, i, every<0, 2>(load<T, N>(source, 2 * i), load<T, N>(source, 2 * i + N)));
        }
      } else {
        for (i64 i = 0; i < done; i += N) {
          const auto v = load<T, N>(source - (i + N - 1) * Size, 0);
          store(target, i, every<N - 1, -1>(v, v));
        }
      }
    }
  }
  copy_singly<Size>(to.from(0, done), from.from(0, done), rows, cols - done);
}

extern "C" void OPFORGE_ENTRY(const Grid& to, const Grid& from, i64 rows, i64 cols, i64 size) {
  switch (size) {
    case 1: return copy_sized<1>(to, from, rows, cols);
    case 2: return copy_sized<2>(to, from, rows, cols);
    case 4: return copy_sized<4>(to, from, rows, cols);
    case 8: return copy_sized<8>(to, from, rows, cols);
    default: return copy_singly<16>(to, from, rows, cols);
  }
}

}  // namespace opforge
