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
  i64 granule, per_lane, inputs, operands, numbers;
  i64 per_thread;  // the fewest elements that pay for a thread
  i64 fresh, huge_bytes;
  i64 counting;  // the operand that holds each element's position, or `operands`
  i64 squared;   // the SumType of the one input, if a sum is of its squares; otherwise kFloat64
  u64 still;

  const i64* itemsizes() const { return (const i64*)(this + 1); }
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

inline i64 pieces_of(i64 size) { return (size + kPiece - 1) / kPiece; }

struct BatchJob {
  const Batch& batch;
  i64 items;
  const i64* lengths;
  char* const* addresses;  // by operand, then by item
  const Number* numbers;
  i64 numbers_apart;       // from one item's to the next's
  f64* shares;             // for a sum, one for each piece; otherwise null
  u64 mode;

  bool is_still(i64 k) const { return k < 64 && batch.still >> k & 1; }

  // Runs the kernel on `count` elements of an item from `first`. A sum's terms go to `share`.
  void run(i64 item, i64 first, i64 count, Share* share) const {
    const i64 operands = batch.operands, whole = count & -batch.granule, rest = count - whole;
    const i64* sizes = batch.itemsizes();
    char *data[operands + 1], *buffers[operands];
    i64 pitch[operands + 1], bytes = 0;
    for (i64 k = 0; k < operands; ++k) bytes += batch.granule * sizes[k];
    char scratch[bytes];
    auto at = [&](i64 k, i64 i) { return addresses[k * items + item] + (is_still(k) ? 0 : (first + i) * sizes[k]); };
    // Padding repeats real elements, so the kernel meets no value that the tensor lacks.
    auto stage = [&](i64 k, i64 filled) {
      __builtin_memcpy(data[k] = buffers[k], at(k, whole), filled * sizes[k]);
      for (; filled < batch.granule; filled *= 2) {
        __builtin_memcpy(data[k] + filled * sizes[k], data[k], least(filled, batch.granule - filled) * sizes[k]);
      }
    };
    data[operands] = share ? (char*)share->terms : nullptr, pitch[operands] = 0;
    auto evaluate = [&](i64 done, i64 length, i64 real) {
      for (i64 i = 0; batch.counting < operands && i < batch.granule / batch.per_lane; ++i) {
        const u32 position = first + done + i * batch.per_lane;  // the kernel counts on from these
        __builtin_memcpy(buffers[batch.counting] + i * sizeof position, &position, sizeof position);
      }
      batch.kernel({1, length, data, pitch, numbers + item * numbers_apart, false, batch.still});
      if (share) share->add(real);
    };
    for (i64 k = 0, used = 0; k < operands; used += batch.granule * sizes[k++]) {
      data[k] = at(k, 0), pitch[k] = 0, buffers[k] = scratch + used;
      if (k == batch.counting) data[k] = buffers[k];
      else if (is_still(k)) stage(k, 1);
    }
    for (i64 done = 0, length; done < whole; done += length) {
      length = share ? least(Share::kTerms, whole - done) : whole;
      evaluate(done, length, length);
      for (i64 k = 0; k < operands; ++k) data[k] += is_still(k) ? 0 : length * sizes[k];
    }
    if (!rest) return;
    for (i64 k = 0; k < operands; ++k) {
      if (k >= batch.inputs) data[k] = buffers[k];
      else if (!is_still(k)) stage(k, rest);
    }
    evaluate(whole, batch.granule, rest);
    for (i64 k = batch.inputs; k < operands; ++k) __builtin_memcpy(at(k, whole), data[k], rest * sizes[k]);
  }

  void run_pieces(i64 piece, i64 end) const {
    Share share = {};
    for (i64 item = 0, start = 0; piece < end;) {
      while (start + pieces_of(lengths[item]) <= piece) start += pieces_of(lengths[item++]);
      const i64 pieces = shares ? 1 : least(end, start + pieces_of(lengths[item])) - piece;
      const i64 first = (piece - start) * kPiece, count = least(pieces * kPiece, lengths[item] - first);
      const char* source = addresses[item] + first * batch.itemsizes()[0];
      const i64 squared = count == kPiece ? batch.squared : kFloat64;
      if (squared == kFloat32) share.add_squares<f32>(source);
      else if (squared == kBFloat16) share.add_squares<BFloat16>(source);
      else if (squared == kFloat16) share.add_squares<Float16>(source);
      else run(item, first, count, shares ? &share : nullptr);
      if (shares) shares[piece] = share.take();
      piece += pieces;
    }
  }

  void advise_huge_pages() const {
#ifdef __linux__
    constexpr i64 kHugePage = 2 << 20, kAdviseHuge = 14;
    for (i64 k = batch.operands - batch.fresh; k < batch.operands; ++k) {
      for (i64 item = 0; item < items; ++item) {
        const i64 at = (i64)addresses[k * items + item], bytes = lengths[item] * batch.itemsizes()[k];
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

// The table is that of `backends/batch.py`. With `by_item` each item has numbers of its own.
extern "C" int OPFORGE_ENTRY(const Batch* batch, const i64* table, const Number* numbers, i64 items, i64 by_item,
                             i64 has_counters, f64* shares) {
  BatchJob job{*batch, items, table, (char* const*)table + items, numbers, by_item * batch->numbers, shares, float_mode()};
  i64 pieces = 0, elements = 0;
  for (i64 item = 0; item < items; ++item) pieces += pieces_of(table[item]), elements += table[item];
  const i64 threads = elements / batch->per_thread;
  job.advise_huge_pages();
  if (threads < 2) job.run_pieces(0, pieces);
  else if (batch->parallel_for(0, pieces, (pieces + threads - 1) / threads, BatchJob::in_thread, &job)) return 1;
  for (i64 item = 0; has_counters && item < items; ++item) *(f32*)job.addresses[batch->operands * items + item] += 1;
  return 0;
}

}  // namespace opforge
