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

// `zip` within each 16 bytes, which every instruction set does in one step.
template <int Upper, int K, int N> struct ZipWithin {
  static constexpr int at(int i) { return i / K * K + Upper * K / 2 + i % K / 2 + i % 2 * N; }
};
// Every second piece of 16 bytes, in lanes of 8.
template <int Odd> struct Pieces { static constexpr int at(int i) { return i / 2 * 4 + 2 * Odd + i % 2; } };

// Transposes a square of `Width` bytes a side: first its squares of 16 bytes, then their places.
template <int Size, int Width> OPFORGE_INLINE void turn_square(char* to, i64 pitch, const char* from, i64 step) {
  constexpr int N = Width / Size, K = 16 / Size, L = Width / 16;
  Vec<i64, Width / 8> turned[K][L];
#pragma GCC unroll 4
  for (int l = 0; l < L; ++l) {
    Vec<Int<Size>, N> v[K], zipped[K];
#pragma GCC unroll 16
    for (int k = 0; k < K; ++k, from += step) v[k] = load<Int<Size>, N>(from, 0);
#pragma GCC unroll 4
    for (int round = 1; round < K; round *= 2) {
#pragma GCC unroll 8
      for (int k = 0; k < K / 2; ++k) {
        zipped[2 * k] = shuffle<ZipWithin<0, K, N>>(v[k], v[k + K / 2], Range<N>{});
        zipped[2 * k + 1] = shuffle<ZipWithin<1, K, N>>(v[k], v[k + K / 2], Range<N>{});
      }
#pragma GCC unroll 16
      for (int k = 0; k < K; ++k) v[k] = zipped[k];
    }
#pragma GCC unroll 16
    for (int k = 0; k < K; ++k) turned[k][l] = bitcast<i64>(v[k]);
  }
#pragma GCC unroll 4
  for (int k = 0; k < K; ++k, to += pitch) {
    Vec<i64, Width / 8> v[L], sorted[L];
#pragma GCC unroll 4
    for (int l = 0; l < L; ++l) v[l] = turned[k][l];
#pragma GCC unroll 2
    for (int round = 1; round < L; round *= 2) {
#pragma GCC unroll 2
      for (int l = 0; l < L / 2; ++l) {
        sorted[l] = shuffle<Pieces<0>>(v[2 * l], v[2 * l + 1], Range<Width / 8>{});
        sorted[l + L / 2] = shuffle<Pieces<1>>(v[2 * l], v[2 * l + 1], Range<Width / 8>{});
      }
#pragma GCC unroll 4
      for (int l = 0; l < L; ++l) v[l] = sorted[l];
    }
#pragma GCC unroll 4
    for (int l = 0; l < L; ++l) store(to + l * K * pitch, 0, v[l]);
  }
}

// Fetches short runs of memory ahead, which the hardware does not see coming. It goes in the order
// of their addresses, since that is the order in which memory is quickest.
struct Scout {
  const char* run;
  i64 step, length, at = 0;
  OPFORGE_INLINE void fetch(int lines) {
    for (int k = 0; k < lines; ++k) {
      __builtin_prefetch(run + at, 0, 2);
      if ((at += kCacheLine) >= length) at = 0, run += step;
    }
  }
};

// `to` runs along its rows and `from` down its columns. It works in strips of columns, and fetches
// the next strip meanwhile.
template <int Size, int Width> static void copy_turning(const Grid& to, const Grid& from, i64 rows, i64 cols, bool stream) {
  constexpr int N = Width / Size, kStrip = 64;
  const i64 whole_rows = rows - rows % N, whole_cols = cols - cols % N;
  stream &= Width == kVectorBytes && ((i64)to.at | to.pitch | whole_cols * Size) % kCacheLine == 0;
  for (i64 first = 0; whole_rows && first < whole_cols; first += kStrip) {
    const i64 width = least(kStrip, whole_cols - first);
    Scout scout{cols > kStrip ? from.from(0, first + kStrip).at : from.from(rows, 0).at, from.step, rows * Size};
    for (i64 row = 0; row < whole_rows; row += N) {
      // Lines that are written past the cache go out quickest some in a row.
      alignas(kCacheLine) char lines[N][kStrip * Size];
      const Grid target = stream ? Grid{lines[0], kStrip * Size, Size} : to.from(row, first);
      for (i64 col = 0; col < width; col += N) {
        scout.fetch((N * Width + kCacheLine - 1) / kCacheLine);
        turn_square<Size, Width>(target.at + col * Size, target.pitch, from.from(row, first + col).at, from.step);
      }
      for (int k = 0; stream && k < N; ++k) {
        for (i64 col = 0; col < width; col += N) store(to.from(row + k, first).at, col, load<Int<Size>, N>(lines[k], col), true);
      }
    }
  }
  const auto rest = [](Grid to, Grid from, i64 rows, i64 cols) {
    if (!rows || !cols) return;
    if constexpr (Width > 16) copy_turning<Size, 16>(to, from, rows, cols, false);
    else copy_singly<Size>(to, from, rows, cols);
  };
  rest(to.from(0, whole_cols), from.from(0, whole_cols), rows, cols - whole_cols);
  rest(to.from(whole_rows, 0), from.from(whole_rows, 0), rows - whole_rows, whole_cols);
}

// `copy_turning` for many grids of a few squares each. A last square overlaps the one before it.
template <int Size, int Width> static void turn_small(const Grid to, const Grid from, i64 rows, i64 cols, const Repeats repeats) {
  constexpr int N = Width / Size;
  if constexpr (Width > 16) if (least(rows, cols) < N) return turn_small<Size, 16>(to, from, rows, cols, repeats);
  for (i64 row = 0; row < rows; row += N) {
    for (i64 col = 0; col < cols; col += N) {
      const i64 top = least(row, rows - N), left = least(col, cols - N);
      char *target = to.from(top, left).at, *source = from.from(top, left).at;
      for (i64 k = repeats.count; k--; target += repeats.to, source += repeats.from) turn_square<Size, Width>(target, to.pitch, source, from.step);
    }
  }
}

// Writes adjacent elements to every second place. The gaps may be another thread's, so it takes a
// masked store. Returns how many columns it did.
template <int Size> static i64 copy_spreading(Grid to, Grid from, i64 rows, i64 cols) {
#ifdef __AVX512BW__
  constexpr int N = 32 / Size;
  const u64 even = Size == 1 ? 0x5555555555555555 : Size == 2 ? 0x3333333333333333 : Size == 4 ? 0x0F0F0F0F0F0F0F0F : 0x00FF00FF00FF00FF;
  for (i64 row = 0; row < rows; ++row) {
    char *target = to.from(row, 0).at, *source = from.from(row, 0).at;
    for (i64 i = 0; i + N <= cols; i += N, target += 64) {
      const auto v = load<Int<Size>, N>(source, i);
      Vec<i8, 64> spread;
      if constexpr (Size < 8) spread = bitcast<i8>(convert<Int<2 * Size>>(v));
      else spread = bitcast<i8>(Vec<i64, 8>{v[0], v[0], v[1], v[1], v[2], v[2], v[3], v[3]});
      __builtin_prefetch(target + 2 * kAhead, 1);
      asm("vmovdqu8 %1, %0%{%2%}" : "+m"(*(char(*)[64])target) : "v"(spread), "Yk"(even));
    }
  }
  return cols - cols % N;
#else
  return 0;
#endif
}

template <int Size> __attribute__((noinline)) static void copy_sized(const Grid& to, const Grid& from, i64 rows, i64 cols, bool stream) {
  using T = Int<Size>;
  constexpr int N = kVectorBytes / Size;
  if (to.step == Size && from.pitch == Size && from.step != 0 && rows >= 16 / Size) {
    return copy_turning<Size, kVectorBytes>(to, from, rows, cols, stream);
  }
  i64 done = to.step == 2 * Size && from.step == Size ? copy_spreading<Size>(to, from, rows, cols) : 0;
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
          if (2 * kVectorBytes > kCacheLine) __builtin_prefetch(source + 2 * (i * Size + kAhead) + kCacheLine);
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

template <int Size> OPFORGE_INLINE void copy_either_way(Grid to, Grid from, i64 rows, i64 cols, bool stream, const Repeats& repeats) {
  if (cols == 1 || (from.step == Size && to.pitch == Size)) {
    const i64 turned = rows;
    to = to.transposed(), from = from.transposed(), rows = cols, cols = turned;
  }
  if (repeats.count > 1 && to.step == Size && from.pitch == Size && least(rows, cols) * Size >= 16) {
    return turn_small<Size, kVectorBytes>(to, from, rows, cols, repeats);
  }
  for (i64 k = 0; k < repeats.count; ++k, to.at += repeats.to, from.at += repeats.from) copy_sized<Size>(to, from, rows, cols, stream);
}

extern "C" void OPFORGE_ENTRY(const Grid& to, const Grid& from, i64 rows, i64 cols, i64 size, const Repeats& repeats) {
  const bool stream = size & kPastTheCache;
  switch (size & ~kPastTheCache) {
    case 1: return copy_either_way<1>(to, from, rows, cols, stream, repeats);
    case 2: return copy_either_way<2>(to, from, rows, cols, stream, repeats);
    case 4: return copy_either_way<4>(to, from, rows, cols, stream, repeats);
    case 8: return copy_either_way<8>(to, from, rows, cols, stream, repeats);
  }
  for (i64 k = 0; k < repeats.count; ++k) {
    copy_singly<16>({to.at + k * repeats.to, to.pitch, to.step}, {from.at + k * repeats.from, from.pitch, from.step}, rows, cols);
  }
}

}  // namespace opforge
