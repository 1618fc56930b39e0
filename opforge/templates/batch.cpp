// The driver for one kernel over many runs of elements. The runs are cut into pieces and laid end
// to end, so threads share the elements evenly, whatever the lengths are.
#include "totals.h"

namespace opforge {

constexpr i64 kPiece = 2048;  // elements; `backends/cpu/batch.py` counts in the same
constexpr i64 kSumLanes = 32;

// An array of int64 that `backends/cpu/batch.py` fills, field for field.
struct Batch {
  int (*parallel_for)(i64 begin, i64 end, i64 grain, Task, void* context);
  Kernel kernel;
  i64 granule, inputs, operands, numbers, items, grain, fresh, huge_bytes;
  i64 counting;  // the operand that holds each element's position, or `operands`
  i64 squared;   // the SumType of the one input, if a sum is of its squares; otherwise kFloat64
  u64 still;

  const i64* itemsizes() const { return (const i64*)(this + 1); }
  const i64* sizes() const { return itemsizes() + operands; }
  const i64* starts() const { return sizes() + items; }
};

// The total of one piece, in an order that is the same for every instruction set.
struct Share {
  static constexpr int N = kVectorBytes / 8;
  static constexpr i64 kTerms = 256;  // so few that memory does not stand idle while they are added
  Vec<f64, N> lanes[kSumLanes / N];
  alignas(kCacheLine) f64 terms[kTerms];

  void add(i64 count) {
    for (; count % kSumLanes; ++count) terms[count] = 0;
#pragma GCC unroll 16
    for (int k = 0; k < kSumLanes / N; ++k) {
      Vec<f64, N> sum = {};
      for (i64 i = k * N; i < count; i += kSumLanes) sum += load<f64, N>((const char*)terms, i);
      lanes[k] += sum;
    }
  }

  // A whole piece, with no kernel between. The squares of these types are exact in float64.
  template <class Source> void add_squares(const char* source) {
    constexpr int K = kSumLanes / N;
    Vec<f64, N> sums[K] = {};
    for (i64 i = 0; i < kPiece; i += kSumLanes) {
      for (u64 byte = 0; byte < kSumLanes * sizeof(Source); byte += kCacheLine) {
        __builtin_prefetch(source + i * sizeof(Source) + byte + 2 * kAhead);
      }
#pragma GCC unroll 16
      for (int k = 0; k < K; ++k) {
        const auto x = convert<f64>(opforge::terms<N>(source, i + k * N, (Source*)nullptr));
        sums[k] += x * x;
      }
    }
    __builtin_memcpy(lanes, sums, sizeof sums);
  }

  f64 take() {
    __builtin_memcpy(terms, lanes, sizeof lanes);
    __builtin_memset(lanes, 0, sizeof lanes);
#pragma GCC unroll 8
    for (int half = kSumLanes / 2; half; half /= 2) {
#pragma GCC unroll 16
      for (int i = 0; i < half; ++i) terms[i] += terms[i + half];
    }
    return terms[0];
  }
};

static void count_from(u32 first, u32* positions) {
  constexpr int N = kVectorBytes / 4;
  Vec<u32, N> next;
  for (int k = 0; k < N; ++k) next[k] = first + k;
  for (i64 i = 0; i < kPiece; i += N, next += N) __builtin_memcpy(positions + i, &next, sizeof next);
}

struct BatchJob {
  const Batch& batch;
  char* const* addresses;  // by operand, then by item
  const Number* numbers;   // by item
  f64* shares;             // for a sum, one for each piece; otherwise null
  u64 mode;

  bool is_still(i64 k) const { return k < 64 && batch.still >> k & 1; }

  // Runs the kernel on `count` elements of an item from `first`. A sum's terms go to `share`.
  void run(i64 item, i64 first, i64 count, Share* share, u32* positions) const {
    const i64 operands = batch.operands, whole = count & -batch.granule, rest = count - whole;
    const i64* sizes = batch.itemsizes();
    char *data[operands + 1], *buffers[operands];
    i64 pitch[operands + 1], bytes = 0;
    for (i64 k = 0; k < operands; ++k) bytes += batch.granule * sizes[k];
    char scratch[bytes];
    auto at = [&](i64 k, i64 i) {
      if (k == batch.counting) return (char*)(positions + i);
      return addresses[k * batch.items + item] + (is_still(k) ? 0 : (first + i) * sizes[k]);
    };
    // Padding repeats real elements, so the kernel meets no value that the tensor lacks.
    auto stage = [&](i64 k, i64 filled) {
      __builtin_memcpy(data[k] = buffers[k], at(k, whole), filled * sizes[k]);
      for (; filled < batch.granule; filled *= 2) {
        __builtin_memcpy(data[k] + filled * sizes[k], data[k], least(filled, batch.granule - filled) * sizes[k]);
      }
    };
    data[operands] = share ? (char*)share->terms : nullptr, pitch[operands] = 0;
    auto evaluate = [&](i64 length, i64 real) {
      batch.kernel({1, length, data, pitch, numbers + item * batch.numbers, false, batch.still});
      if (share) share->add(real);
    };
    for (i64 k = 0, used = 0; k < operands; used += batch.granule * sizes[k++]) {
      data[k] = at(k, 0), pitch[k] = 0, buffers[k] = scratch + used;
      if (is_still(k)) stage(k, 1);
    }
    for (i64 done = 0, length; done < whole; done += length) {
      length = share ? least(Share::kTerms, whole - done) : whole;
      evaluate(length, length);
      for (i64 k = 0; k < operands; ++k) data[k] += is_still(k) ? 0 : length * sizes[k];
    }
    if (!rest) return;
    for (i64 k = 0; k < operands; ++k) {
      if (k >= batch.inputs) data[k] = buffers[k];
      else if (!is_still(k)) stage(k, rest);
    }
    evaluate(batch.granule, rest);
    for (i64 k = batch.inputs; k < operands; ++k) __builtin_memcpy(at(k, whole), data[k], rest * sizes[k]);
  }

  void run_pieces(i64 piece, i64 end) const {
    Share share = {};
    alignas(kCacheLine) u32 positions[kPiece];
    const i64* starts = batch.starts();
    const bool counts = batch.counting < batch.operands;
    for (i64 item = 0; piece < end;) {
      while (starts[item + 1] <= piece) ++item;
      const i64 pieces = shares || counts ? 1 : least(end, starts[item + 1]) - piece;
      const i64 first = (piece - starts[item]) * kPiece, count = least(pieces * kPiece, batch.sizes()[item] - first);
      if (counts) count_from(first, positions);
      const char* source = addresses[item] + first * batch.itemsizes()[0];
      const i64 squared = count == kPiece ? batch.squared : kFloat64;
      if (squared == kFloat32) share.add_squares<f32>(source);
      else if (squared == kBFloat16) share.add_squares<BFloat16>(source);
      else if (squared == kFloat16) share.add_squares<Float16>(source);
      else run(item, first, count, shares ? &share : nullptr, positions);
      if (shares) shares[piece] = share.take();
      piece += pieces;
    }
  }

  void advise_huge_pages() const {
#ifdef __linux__
    constexpr i64 kHugePage = 2 << 20, kAdviseHuge = 14;
    for (i64 k = batch.operands - batch.fresh; k < batch.operands; ++k) {
      for (i64 item = 0; item < batch.items; ++item) {
        const i64 at = (i64)addresses[k * batch.items + item], bytes = batch.sizes()[item] * batch.itemsizes()[k];
        const i64 start = round_up(at, kHugePage);
        if (bytes >= batch.huge_bytes) madvise((void*)start, ((at + bytes) & -kHugePage) - start, kAdviseHuge);
      }
    }
#endif
  }

  static void in_thread(i64 begin, i64 end, void* context) {
    const BatchJob& job = *(const BatchJob*)context;
    const u64 own = float_mode();
    if (own != job.mode) set_float_mode(job.mode);
    job.run_pieces(begin, end);
    if (own != job.mode) set_float_mode(own);
  }
};

extern "C" int OPFORGE_ENTRY(const Batch* batch, char* const* addresses, const Number* numbers, f64* shares) {
  BatchJob job{*batch, addresses, numbers, shares, float_mode()};
  const i64 pieces = batch->starts()[batch->items];
  job.advise_huge_pages();
  if (pieces <= batch->grain) return job.run_pieces(0, pieces), 0;
  return batch->parallel_for(0, pieces, batch->grain, BatchJob::in_thread, &job);
}

}  // namespace opforge
