// The vector operations that generated kernels call, on the compiler's vector extensions.
//
// No header is included, which is why a kernel builds in a tenth of a second. Every function
// has a portable form, and takes an instruction by name only where compilers do not find it.
// A comparison gives a mask: a vector of 0 and -1, as wide as what was compared.
#pragma once

#ifndef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_entry
#endif
#define OPFORGE_INLINE inline __attribute__((always_inline))

#ifdef __clang__  // given the choice, clang always goes through memory
#define OPFORGE_OPERAND "v"
#else
#define OPFORGE_OPERAND "vm"
#endif

namespace opforge {

using i8 = __INT8_TYPE__;
using i16 = __INT16_TYPE__;
using i32 = __INT32_TYPE__;
using i64 = __INT64_TYPE__;
using u8 = __UINT8_TYPE__;
using u16 = __UINT16_TYPE__;
using u32 = __UINT32_TYPE__;
using u64 = __UINT64_TYPE__;
using f32 = float;
using f64 = double;

#if defined(__AVX512F__)
constexpr int kVectorBytes = 64;
#elif defined(__AVX2__)
constexpr int kVectorBytes = 32;
#else
constexpr int kVectorBytes = 16;
#endif

// A Python number. An integer's bits lie in `re`.
struct Number {
  f64 re, im;
};

// An operand's place in the loop, and its move from one granule to the next.
struct Row {
  char* at;
  i64 step;
};
constexpr i64 kAhead = 1024;  // bytes: how far a loop prefetches, since the hardware stops at each page
template <class... Rows> OPFORGE_INLINE void prefetch(const Rows&... rows) { (__builtin_prefetch(rows.at + kAhead), ...); }
template <class... Rows> OPFORGE_INLINE void advance(Rows&... rows) { ((rows.at += rows.step), ...); }

// A kernel's work: for each operand, `rows` runs of `cols` adjacent elements.
// `cols` is a multiple of the kernel's granule.
struct Block {
  i64 rows, cols;
  char* const* data;
  const i64* pitch;
  const Number* numbers;
  bool stream;  // store past the cache; the outputs are then aligned
  u64 still;    // bit k: a row of operand k is one granule, used over and over
  Row row(int k, i64 index, i64 step) const { return {data[k] + index * pitch[k], k < 64 && still >> k & 1 ? 0 : step}; }
};

template <class T, int N> struct VectorOf { typedef T type __attribute__((vector_size(N * sizeof(T)))); };
template <class T, int N> using Vec = typename VectorOf<T, N>::type;
template <class T> T by_value(T);
template <class V> using Lane = decltype(by_value(V{}[0]));
template <class V> constexpr int kLanes = sizeof(V) / sizeof(Lane<V>);
template <class T> constexpr bool kIsFloat = T(0.5) != T(0);
template <class T> constexpr bool kIsSigned = T(-1) < T(0);

template <int Bytes> struct IntegerOf;
template <> struct IntegerOf<1> { using type = i8; };
template <> struct IntegerOf<2> { using type = i16; };
template <> struct IntegerOf<4> { using type = i32; };
template <> struct IntegerOf<8> { using type = i64; };
template <int Bytes> using Int = typename IntegerOf<Bytes>::type;

template <int... I> struct Indices {};
#if __has_builtin(__make_integer_seq)
template <class, int... I> struct IndicesOf { using type = Indices<I...>; };
template <int N> using Range = typename __make_integer_seq<IndicesOf, int, N>::type;
#else
template <int N> using Range = Indices<__integer_pack(N)...>;
#endif

template <class To, class From> OPFORGE_INLINE To reinterpret(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <class T, class V> OPFORGE_INLINE auto bitcast(V v) { return (Vec<T, sizeof(V) / sizeof(T)>)v; }

template <int N, class T> OPFORGE_INLINE Vec<T, N> splat(T x) {
  if constexpr (kIsFloat<T>) return (Vec<T, N>)splat<N>(reinterpret<Int<sizeof(T)>>(x));
  else return Vec<T, N>{} | x;
}

// Lane i of the result is lane Pattern::at(i) of a and b laid end to end.
template <class Pattern, class V, int... I> OPFORGE_INLINE V shuffle(V a, V b, Indices<I...>) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, Pattern::at(I)...);
#else
  return __builtin_shuffle(a, b, Vec<Int<sizeof(Lane<V>)>, sizeof...(I)>{Pattern::at(I)...});
#endif
}
template <int First, int Step> struct Every { static constexpr int at(int i) { return First + Step * i; } };
template <int First, int N> struct Zip { static constexpr int at(int i) { return First + i / 2 + i % 2 * N; } };

template <int First, int Step, class V> OPFORGE_INLINE V every(V a, V b) {
  return shuffle<Every<First, Step>>(a, b, Range<kLanes<V>>{});
}
template <bool Upper, class V> OPFORGE_INLINE V zip(V a, V b) {
  return shuffle<Zip<Upper * kLanes<V> / 2, kLanes<V>>>(a, b, Range<kLanes<V>>{});
}

// Memory

template <class T, int N> OPFORGE_INLINE Vec<T, N> load(const char* row, i64 i) {
  Vec<T, N> v;
  __builtin_memcpy(&v, row + i * sizeof(T), sizeof v);
  return v;
}

template <int N> struct Gapped { static constexpr int at(int i) { return 2 * i + (i >= N / 2); } };

// Every second element. It reads nothing beyond the last of them.
template <class T, int N> OPFORGE_INLINE Vec<T, N> load_gapped(const char* row, i64 i) {
  return shuffle<Gapped<N>>(load<T, N>(row, 2 * i), load<T, N>(row, 2 * i + N - 1), Range<N>{});
}

template <class V> OPFORGE_INLINE void store(char* row, i64 i, V v, bool stream = false) {
  char* at = row + i * sizeof(Lane<V>);
#ifdef __AVX2__
  if constexpr (sizeof v >= 16) {
    if (stream) return ({ asm("vmovntdq %1, %0" : "=m"(*(V*)at) : "v"(v)); });
  }
#endif
  __builtin_memcpy(at, &v, sizeof v);
}

template <class V> struct Complex { V re, im; };

// Parts are sorted within each `Span` bytes of a vector. That keeps the elements in order when
// `Span` is the whole vector, and takes one cheap shuffle when it is 16.
template <int Part, int L, int N> struct Split {
  static constexpr int at(int i) { return i / L * L + i % L * 2 % L + i % L * 2 / L * N + Part; }
};
template <int Upper, int L, int N> struct Join {
  static constexpr int at(int i) { return i / L * L + Upper * L / 2 + i % L / 2 + i % 2 * N; }
};
template <class T, int N, int Span> constexpr int kSpanLanes = Span / sizeof(T) < N ? Span / sizeof(T) : N;

template <class T, int N, int Span> OPFORGE_INLINE Complex<Vec<T, N>> load_complex(const char* row, i64 i) {
  constexpr int L = kSpanLanes<T, N, Span>;
  const auto low = load<T, N>(row, 2 * i), high = load<T, N>(row, 2 * i + N);
  return {shuffle<Split<0, L, N>>(low, high, Range<N>{}), shuffle<Split<1, L, N>>(low, high, Range<N>{})};
}

template <int Span, class V> OPFORGE_INLINE void store_complex(char* row, i64 i, V re, V im, bool stream) {
  constexpr int N = kLanes<V>, L = kSpanLanes<Lane<V>, N, Span>;
  store(row, 2 * i, shuffle<Join<0, L, N>>(re, im, Range<N>{}), stream);
  store(row, 2 * i + N, shuffle<Join<1, L, N>>(re, im, Range<N>{}), stream);
}

// Conversion

#ifdef __AVX2__
// A vector of under 16 bytes, as a type that inline assembly takes in a vector register.
template <class V> OPFORGE_INLINE auto in_register(V v) {
  if constexpr (sizeof v == 4) return reinterpret<f32>(v);
  else if constexpr (sizeof v == 8) return reinterpret<f64>(v);
  else return v;
}
#define OPFORGE_X86(instruction, Result, x) \
  ({ Result result; asm(instruction " %1, %0" : "=v"(result) : OPFORGE_OPERAND(in_register(x))); result; })
#endif

template <int From, int To> struct LowBytes {
  static constexpr int at(int i) { return i / 16 * 16 + (i % 16 / To * From + i % To) % 16; }
};
template <int Count> struct Fronts { static constexpr int at(int i) { return i / Count % 2 * 4 + i % Count; } };

template <class To, class V> OPFORGE_INLINE Vec<To, kLanes<V>> convert(V v) {
  using From = Lane<V>;
  using R = Vec<To, kLanes<V>>;
  [[maybe_unused]] constexpr int from = sizeof(From), to = sizeof(To);
  [[maybe_unused]] constexpr bool integers = !kIsFloat<From> && !kIsFloat<To>;
#ifndef __clang__  // gcc splits these in halves, or goes lane by lane
#ifdef __AVX2__
  if constexpr (integers && to > from && sizeof(R) >= 16 && sizeof(R) <= kVectorBytes && sizeof v >= 4) {
#define OPFORGE_EXTEND(narrow, wide, sizes)                                          \
    if constexpr (from == narrow && to == wide) {                                    \
      if constexpr (kIsSigned<From>) return OPFORGE_X86("vpmovsx" sizes, R, v);      \
      else return OPFORGE_X86("vpmovzx" sizes, R, v);                                \
    }
    OPFORGE_EXTEND(1, 2, "bw") OPFORGE_EXTEND(1, 4, "bd") OPFORGE_EXTEND(1, 8, "bq")
    OPFORGE_EXTEND(2, 4, "wd") OPFORGE_EXTEND(2, 8, "wq") OPFORGE_EXTEND(4, 8, "dq")
  } else if constexpr (kIsFloat<To> && to == 8 && from == 4 && sizeof(R) >= 32 && sizeof(R) <= kVectorBytes) {
    if constexpr (kIsFloat<From>) return OPFORGE_X86("vcvtps2pd", R, v);
    else if constexpr (kIsSigned<From>) return OPFORGE_X86("vcvtdq2pd", R, v);
    else return __builtin_convertvector(v, R);
  } else if constexpr (integers && to < from && sizeof v == 32 && kVectorBytes == 32) {
    // The low bytes of each lane go to the front of their half, then the halves are joined.
    const auto packed = bitcast<i32>(shuffle<LowBytes<from, to>>(bitcast<i8>(v), bitcast<i8>(v), Range<32>{}));
    if constexpr (sizeof(R) >= 8) return reinterpret<R>(shuffle<Fronts<sizeof(R) / 8>>(packed, packed, Range<8>{}));
    else return convert<To>(convert<i16>(v));
  } else
#endif
  if constexpr (integers && from > 2 * to && kVectorBytes < 64) {
    return convert<To>(convert<Int<from / 2>>(v));
  } else
#endif
  return __builtin_convertvector(v, R);
}

// Choice

template <int Bytes, class M> OPFORGE_INLINE auto resize_mask(M mask) {
  if constexpr (sizeof(Lane<M>) == Bytes) return bitcast<Int<Bytes>>(mask);
  else return convert<Int<Bytes>>(bitcast<Int<sizeof(Lane<M>)>>(mask));
}

template <class M, class V> OPFORGE_INLINE V select(M mask, V a, V b) {
  return resize_mask<sizeof(Lane<V>)>(mask) ? a : b;
}

template <class A, class B> constexpr int kWider = sizeof(A) > sizeof(B) ? sizeof(Lane<A>) : sizeof(Lane<B>);
template <class A, class B> OPFORGE_INLINE auto both(A a, B b) {
  return resize_mask<kWider<A, B>>(a) & resize_mask<kWider<A, B>>(b);
}
template <class A, class B> OPFORGE_INLINE auto either(A a, B b) {
  return resize_mask<kWider<A, B>>(a) | resize_mask<kWider<A, B>>(b);
}
template <class A, class B> OPFORGE_INLINE auto differ(A a, B b) {
  return resize_mask<kWider<A, B>>(a) ^ resize_mask<kWider<A, B>>(b);
}

template <class M> OPFORGE_INLINE bool any(M mask) {
#ifdef __AVX2__
  if constexpr (sizeof mask == 32) return __builtin_ia32_pmovmskb256(bitcast<char>(mask));
#endif
  if constexpr (sizeof mask > 8) {
    struct Halves { Vec<i64, sizeof mask / 16> low, high; };
    const auto [low, high] = reinterpret<Halves>(mask);
    return any(low | high);
  } else {
    return reinterpret<Int<sizeof mask>>(mask);
  }
}

template <class V> OPFORGE_INLINE V lesser(V a, V b) {
#ifdef __AVX2__
  if constexpr (kIsFloat<Lane<V>> && sizeof a >= 16) {
    V result;
    if constexpr (sizeof(Lane<V>) == 4) asm("vminps %2, %1, %0" : "=v"(result) : "v"(a), OPFORGE_OPERAND(b));
    else asm("vminpd %2, %1, %0" : "=v"(result) : "v"(a), OPFORGE_OPERAND(b));
    return result;
  }
#endif
  return a < b ? a : b;
}

template <class V> OPFORGE_INLINE V greater(V a, V b) {
#ifdef __AVX2__
  if constexpr (kIsFloat<Lane<V>> && sizeof a >= 16) {
    V result;
    if constexpr (sizeof(Lane<V>) == 4) asm("vmaxps %2, %1, %0" : "=v"(result) : "v"(a), OPFORGE_OPERAND(b));
    else asm("vmaxpd %2, %1, %0" : "=v"(result) : "v"(a), OPFORGE_OPERAND(b));
    return result;
  }
#endif
  return a > b ? a : b;
}

// Arithmetic

// The C library's `name`, lane by lane. The arguments may use the lane index `i`.
#define OPFORGE_LANEWISE(name, ...)                                                  \
  V result;                                                                          \
  for (int i = 0; i < kLanes<V>; ++i) {                                              \
    if constexpr (sizeof(Lane<V>) == 4) result[i] = __builtin_##name##f(__VA_ARGS__); \
    else result[i] = __builtin_##name(__VA_ARGS__);                                  \
  }                                                                                  \
  return result;

template <class V> OPFORGE_INLINE V fma(V a, V b, V c) {
  [[maybe_unused]] constexpr bool single = sizeof(Lane<V>) == 4;
#if defined(__AVX512F__) && __has_builtin(__builtin_ia32_vfmaddps512_mask)
  if constexpr (sizeof a == 64 && single) return __builtin_ia32_vfmaddps512_mask(a, b, c, u16(-1), 4);
  else if constexpr (sizeof a == 64) return __builtin_ia32_vfmaddpd512_mask(a, b, c, u8(-1), 4);
#endif
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#elif defined(__AVX2__)
  if constexpr (sizeof a == 32 && single) return __builtin_ia32_vfmaddps256(a, b, c);
  else if constexpr (sizeof a == 32) return __builtin_ia32_vfmaddpd256(a, b, c);
  else if constexpr (sizeof a == 16 && single) return __builtin_ia32_vfmaddps(a, b, c);
#elif defined(__aarch64__)
  if constexpr (sizeof a == 16) {
    if constexpr (single) asm("fmla %0.4s, %1.4s, %2.4s" : "+w"(c) : "w"(a), "w"(b));
    else asm("fmla %0.2d, %1.2d, %2.2d" : "+w"(c) : "w"(a), "w"(b));
    return c;
  }
#endif
  OPFORGE_LANEWISE(fma, a[i], b[i], c[i])
}

#if defined(__AVX2__)
#define OPFORGE_NATIVE(x86, immediate, arm)                                              \
  if constexpr (sizeof v >= 16 && sizeof(Lane<V>) == 4) return OPFORGE_X86(x86 "ps " immediate, V, v); \
  else if constexpr (sizeof v >= 16) return OPFORGE_X86(x86 "pd " immediate, V, v);
#elif defined(__aarch64__)
#define OPFORGE_NATIVE(x86, immediate, arm)                                 \
  if constexpr (sizeof v == 16) {                                           \
    if constexpr (sizeof(Lane<V>) == 4) asm(arm " %0.4s, %0.4s" : "+w"(v)); \
    else asm(arm " %0.2d, %0.2d" : "+w"(v));                                \
    return v;                                                               \
  }
#else
#define OPFORGE_NATIVE(x86, immediate, arm)
#endif
#ifdef __AVX512F__
#define OPFORGE_ROUND "vrndscale"
#else
#define OPFORGE_ROUND "vround"
#endif

template <class V> OPFORGE_INLINE V sqrt(V v) {
  OPFORGE_NATIVE("vsqrt", "", "fsqrt")
  OPFORGE_LANEWISE(sqrt, v[i])
}
template <class V> OPFORGE_INLINE V rint(V v) {
  OPFORGE_NATIVE(OPFORGE_ROUND, "$8,", "frintn")
  OPFORGE_LANEWISE(rint, v[i])
}
template <class V> OPFORGE_INLINE V floor(V v) {
  OPFORGE_NATIVE(OPFORGE_ROUND, "$9,", "frintm")
  OPFORGE_LANEWISE(floor, v[i])
}
template <class V> OPFORGE_INLINE V trunc(V v) {
  OPFORGE_NATIVE(OPFORGE_ROUND, "$11,", "frintz")
  OPFORGE_LANEWISE(trunc, v[i])
}
template <class V> OPFORGE_INLINE V fmod(V a, V b) { OPFORGE_LANEWISE(fmod, a[i], b[i]) }

// No instruction set divides vectors of integers, but a float twice as wide does it exactly.
template <class V> OPFORGE_INLINE V quotient(V a, V b) {
  using T = Lane<V>;
  if constexpr (sizeof(T) <= 2) {
    return convert<T>(convert<i32>(convert<f32>(convert<i32>(a)) / convert<f32>(convert<i32>(b))));
  } else if constexpr (sizeof(T) == 4 && kIsSigned<T>) {
    return convert<T>(convert<f64>(a) / convert<f64>(b));
  } else {
    return a / b;
  }
}

template <class V> OPFORGE_INLINE V gcd(V a, V b) {
  for (int i = 0; i < kLanes<V>; ++i) {
    Lane<V> x = a[i];
    for (Lane<V> y = b[i], rest; y; x = y, y = rest) rest = x % y;
    a[i] = x;
  }
  return a;
}

// float16, held as its bits

template <class V> OPFORGE_INLINE Vec<f32, kLanes<V>> from_half(V half) {
  constexpr int N = kLanes<V>;
  using R = Vec<f32, N>;
#if defined(__AVX2__)
  if constexpr (N >= 4) return OPFORGE_X86("vcvtph2ps", R, half);
#elif defined(__aarch64__)
  if constexpr (N == 4) return ({ R wide; asm("fcvtl %0.4s, %1.4h" : "=w"(wide) : "w"(half)); wide; });
#endif
  const auto bits = convert<i32>(half), size = bits & 0x7FFF;
  const auto subnormal = bitcast<i32>(convert<f32>(size) * 0x1p-24f);
  const auto rebias = select(size >= 0x7C00, splat<N>(i32(224 << 23)), splat<N>(i32(112 << 23)));
  return (R)(select(size < 0x400, subnormal, (size << 13) + rebias) | (bits & 0x8000) << 16);
}

template <class V> OPFORGE_INLINE Vec<u16, kLanes<V>> to_half(V x) {
  constexpr int N = kLanes<V>;
  [[maybe_unused]] Vec<u16, (N < 8 ? 8 : N)> half;
#if defined(__AVX2__)
  if constexpr (N >= 4) {
    asm("vcvtps2ph $0, %1, %0" : "=v"(half) : "v"(x));
    return reinterpret<Vec<u16, N>>(half);
  }
#elif defined(__aarch64__)
  if constexpr (N == 4) {
    asm("fcvtn %0.4h, %1.4s" : "=w"(half) : "w"(x));
    return reinterpret<Vec<u16, N>>(half);
  }
#endif
  const auto size = lesser(bitcast<f32>(bitcast<i32>(x) & 0x7FFFFFFF), splat<N>(65536.0f));
  const auto bits = bitcast<i32>(size);
  const auto normal = ((bits + (bits >> 13 & 1) + 0xFFF) >> 13) - (112 << 10);
  const auto subnormal = bitcast<i32>(size + 0.5f) - (126 << 23);  // the addition rounds
  const auto code = select(x != x, splat<N>(i32(0x7E00)), select(size < 0x1p-14f, subnormal, normal));
  return convert<u16>(code | (bitcast<i32>(x) >> 16 & 0x8000));
}

}  // namespace opforge
