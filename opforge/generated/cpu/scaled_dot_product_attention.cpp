// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scaled_dot_product_attention_stage0
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    const i64 s7 = call.words.sizes[7];
    const i64 s8 = call.words.sizes[8];
    const i64 s9 = call.words.sizes[9];
    const i64 s10 = call.words.sizes[10];
    const i64 s11 = call.words.sizes[11];
    const i64 s12 = call.words.sizes[12];
    const i64 s13 = call.words.sizes[13];
    const i64 s14 = call.words.sizes[14];
    const i64 s15 = call.words.sizes[15];
    const i64 s16 = call.words.sizes[16];
    const i64 s17 = call.words.sizes[17];
    const i64 s18 = call.words.sizes[18];
    const i64 s19 = call.words.sizes[19];
    const i64 s20 = call.words.sizes[20];
    const i64 s21 = call.words.sizes[21];
    const i64 s22 = call.words.sizes[22];
    const i64 s23 = call.words.sizes[23];
    char* const m1 = call.data[0];
    char* const m5 = call.data[1];
    char* const m7 = call.data[2];
    char* const m11 = call.data[3];
    char* const m13 = call.data[4];
    char* const m14 = call.data[5];
    char* const m15 = call.data[6];
    char* const m0 = scratch + s15;
    char* const m2 = scratch + s16;
    char* const m3 = scratch + s17;
    char* const m4 = scratch + s18;
    char* const m6 = scratch + s19;
    char* const m8 = scratch + s20;
    char* const m9 = scratch + s21;
    char* const m10 = scratch + s22;
    char* const m12 = scratch + s23;
    const Library& library = *call.words.library();
    Packed t11;
    Packed t93;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s11;
      rest /= s11;
      const Span box1 = {cut(s2, part1 + 0, s11, 64), cut(s2, part1 + 1, s11, 64)};
      const i64 part0 = rest % s12;
      rest /= s12;
      const Span box0 = {cut(s13 * s14, part0 + 0, s12, 1), cut(s13 * s14, part0 + 1, s12, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 start1 = part1 * 64; start1 < Span{0, s2}.high; start1 += s11 * 64) {
          const Span block1 = {start1, least(start1 + 64, Span{0, s2}.high)};
          const Runs runs(m0, s0, [&](i64 low, i64 high) {
            {
              const auto t0 = Bounds(splat<1>(i64(0))[0]);
              const auto t1 = Bounds(block1.low, block1.high - 1);
              const auto t2 = Bounds(low, high - 1);
              const auto t3 = Bounds(splat<1>(i64(-1))[0]);
              const auto t4 = t2 * t3;
              const auto t5 = t1 + t4;
              const auto t6 = t0 <= t5;
              const auto t7 = ~t6;
              if (t7.low) return true;
            }
            return false;
          }
          );
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s1};
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t8 = load<f32, N>(m1, (i1 * s1 + s2 * i0 * s1 + i3));
                  store(m2, (i1 * s3 + s3 * block1.low * -1ll + i3), t8);
                }
                if (i3 < all.high) {
                  const auto t9 = all.lanes<N>(i3);
                  const auto t10 = load<f32, N>(m1, (i1 * s1 + s2 * i0 * s1 + i3), t9);
                  store(m2, (i1 * s3 + s3 * block1.low * -1ll + i3), t10, t9);
                }
              }
            }
          }
          {
            const i64 i1 = block1.low;
            fill<f32>(m3, (i1 + block1.low * -1ll), block1.high - block1.low, lowest<f32>());
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s1}.low;
              t11.need(library, {m6, s4, s1 * s4}, {m5 + (i0 * s1 * s0) * 4, 1ll, s1}, Stored::kF32, Span{0, s1}, block4, 0);
              library.multiply[0]({{m2 + ((i1 * s3 + s3 * block1.low * -1ll + i3)) * 4, s3, 1ll}, {m6 + (i4 / 64 * s1 * s4 + i3 * s4) * 4, s4, s1 * s4}, m4 + ((i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll)) * 4, s5, block1.high - block1.low, block4.high - block4.low, Span{0, s1}.high - Span{0, s1}.low, false});
            }
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t12 = splat<1>(i64(i1));
                const auto t13 = convert<i32>(t12);
                const auto t14 = splat<N>(t13[0]);
                const auto t20 = splat<1>(reinterpret<f64>(s6));
                const auto t21 = convert<f32>(t20);
                const auto t22 = splat<N>(t21[0]);
                Largest<f32, N> t25;
                const Span inside = all;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    const auto t15 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t16 = t15 * splat<N>(i32(-1));
                    const auto t17 = t14 + t16;
                    const auto t18 = splat<N>(i32(0)) <= t17;
                    const auto t19 = load<f32, N>(m4, (i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll));
                    const auto t23 = t19 * t22;
                    const auto t24 = select(t18, t23, bitcast<f32>(splat<N>(i32(-0x800000))));
                    t25.add(t24);
                  }
                  if (i4 < all.high) {
                    const auto t26 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t27 = t26 * splat<N>(i32(-1));
                    const auto t28 = t14 + t27;
                    const auto t29 = splat<N>(i32(0)) <= t28;
                    const auto t30 = all.lanes<N>(i4);
                    const auto t31 = load<f32, N>(m4, (i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll), t30);
                    const auto t32 = t31 * t22;
                    const auto t33 = select(t29, t32, bitcast<f32>(splat<N>(i32(-0x800000))));
                    t25.add(select(t30.mask<N>(), t33, splat<N>(lowest<f32>())));
                  }
                }
                t25.finish<true>(m3, (i1 + block1.low * -1ll), 0);
              }
            }
          }
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = block1;
            const Span inside = all;
            i64 taken = 0;
            for (i64 i1 = all.low; i1 < all.high; i1 += N) {
              if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
                const auto t34 = load<f32, N>(m3, (i1 + block1.low * -1ll));
                store(m7, (i1 + s2 * i0), t34);
              }
              if (i1 < all.high) {
                const auto t35 = all.lanes<N>(i1);
                const auto t36 = load<f32, N>(m3, (i1 + block1.low * -1ll), t35);
                store(m7, (i1 + s2 * i0), t36, t35);
              }
            }
          }
          {
            const i64 i1 = block1.low;
            fill<f64>(m8, (i1 + block1.low * -1ll), block1.high - block1.low, kNothing<f64>);
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              const i64 i2 = Span{0, s8}.low;
              fill<f32>(m9, (i1 * s7 + s7 * block1.low * -1ll + i2), Span{0, s8}.high - Span{0, s8}.low, f32(0));
            }
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t37 = splat<1>(i64(i1));
                const auto t38 = convert<i32>(t37);
                const auto t39 = splat<N>(t38[0]);
                const auto t45 = splat<1>(reinterpret<f64>(s6));
                const auto t46 = convert<f32>(t45);
                const auto t47 = splat<N>(t46[0]);
                const auto t50 = load<f32, 1>(m3, (i1 + block1.low * -1ll));
                const auto t51 = t50 == bitcast<f32>(splat<1>(i32(-0x800000)));
                const auto t52 = select(t51, splat<1>(0.0f), t50);
                const auto t53 = splat<N>(t52[0]);
                Running<f32, N> t69;
                const Span inside = all;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    if (taken++ == 8) { taken = 1; t69.flush(); }
                    const auto t40 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t41 = t40 * splat<N>(i32(-1));
                    const auto t42 = t39 + t41;
                    const auto t43 = splat<N>(i32(0)) <= t42;
                    const auto t44 = load<f32, N>(m4, (i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll));
                    const auto t48 = t44 * t47;
                    const auto t49 = select(t43, t48, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t54 = t49 - t53;
                    const auto t55 = greater(splat<N>(-110.0f), t54);
                    const auto t56 = fma(t55, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t57 = t56 - splat<N>(1.2583079e+07f);
                    const auto t58 = fma(t57, splat<N>(-0.6931472f), t55);
                    const auto t59 = fma(splat<N>(1.2626082e-15f), t58, splat<N>(7.609339e-15f));
                    const auto t60 = fma(t59, t58, splat<N>(3.7896098e-14f));
                    const auto t61 = fma(t60, t58, splat<N>(1.5158133e-13f));
                    const auto t62 = fma(t61, t58, splat<N>(4.5474732e-13f));
                    const auto t63 = fma(t62, t58, splat<N>(9.094947e-13f));
                    const auto t64 = fma(t63, t58, splat<N>(9.094947e-13f));
                    const auto t65 = bitcast<u32>(t56);
                    const auto t66 = t65 << splat<N>(u32(23));
                    const auto t67 = bitcast<f32>(t66);
                    const auto t68 = t64 * t67;
                    store(m10, (i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll), t68);
                    t69.add(t68);
                  }
                  if (i4 < all.high) {
                    if (taken++ == 8) { taken = 1; t69.flush(); }
                    const auto t70 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t71 = t70 * splat<N>(i32(-1));
                    const auto t72 = t39 + t71;
                    const auto t73 = splat<N>(i32(0)) <= t72;
                    const auto t74 = all.lanes<N>(i4);
                    const auto t75 = load<f32, N>(m4, (i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll), t74);
                    const auto t76 = t75 * t47;
                    const auto t77 = select(t73, t76, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t78 = t77 - t53;
                    const auto t79 = greater(splat<N>(-110.0f), t78);
                    const auto t80 = fma(t79, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t81 = t80 - splat<N>(1.2583079e+07f);
                    const auto t82 = fma(t81, splat<N>(-0.6931472f), t79);
                    const auto t83 = fma(splat<N>(1.2626082e-15f), t82, splat<N>(7.609339e-15f));
                    const auto t84 = fma(t83, t82, splat<N>(3.7896098e-14f));
                    const auto t85 = fma(t84, t82, splat<N>(1.5158133e-13f));
                    const auto t86 = fma(t85, t82, splat<N>(4.5474732e-13f));
                    const auto t87 = fma(t86, t82, splat<N>(9.094947e-13f));
                    const auto t88 = fma(t87, t82, splat<N>(9.094947e-13f));
                    const auto t89 = bitcast<u32>(t80);
                    const auto t90 = t89 << splat<N>(u32(23));
                    const auto t91 = bitcast<f32>(t90);
                    const auto t92 = t88 * t91;
                    store(m10, (i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll), t92, t74);
                    t69.add(select(t74.mask<N>(), t92, splat<N>(kNothing<f32>)));
                  }
                }
                t69.finish<true>(m8, (i1 + block1.low * -1ll), 0);
              }
            }
            {
              const i64 i1 = block1.low;
              const i64 i2 = Span{0, s8}.low;
              const i64 i4 = block4.low;
              t93.need(library, {m12, s10, s10 * s0}, {m11 + (s8 * i0 * s0) * 4, s8, 1ll}, Stored::kF32, block4, Span{0, s8}, 1);
              library.multiply[0]({{m10 + ((i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, s9, 1ll}, {m12 + (i2 / 64 * s10 * s0 + s10 * i4) * 4, s10, s10 * s0}, m9 + ((i1 * s7 + s7 * block1.low * -1ll + i2)) * 4, s7, block1.high - block1.low, Span{0, s8}.high - Span{0, s8}.low, block4.high - block4.low, true});
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = 1;
              const auto t94 = rounded(load<f64, 1>(m8, (i1 + block1.low * -1ll)));
              store(m13, (i1 + s2 * i0), t94);
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s8};
              const auto t96 = rounded(load<f64, 1>(m8, (i1 + block1.low * -1ll)));
              const auto t97 = t96 == splat<1>(0.0f);
              const auto t98 = select(t97, splat<1>(1.0f), t96);
              const auto t99 = splat<1>(1.0f) / t98;
              const auto t100 = splat<N>(t99[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  const auto t95 = load<f32, N>(m9, (i1 * s7 + s7 * block1.low * -1ll + i2));
                  const auto t101 = t95 * t100;
                  store(m14, (i1 * s8 + s2 * s8 * i0 + i2), t101);
                  store(m15, (i1 * s8 + s2 * s8 * i0 + i2), t95);
                }
                if (i2 < all.high) {
                  const auto t102 = all.lanes<N>(i2);
                  const auto t103 = load<f32, N>(m9, (i1 * s7 + s7 * block1.low * -1ll + i2), t102);
                  const auto t104 = t103 * t100;
                  store(m14, (i1 * s8 + s2 * s8 * i0 + i2), t104, t102);
                  store(m15, (i1 * s8 + s2 * s8 * i0 + i2), t103, t102);
                }
              }
            }
          }
        }
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scaled_dot_product_attention_backward_stage0
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    const i64 s7 = call.words.sizes[7];
    const i64 s8 = call.words.sizes[8];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s3;
      rest /= s3;
      const Span box2 = {cut(s0, part2 + 0, s3, 128), cut(s0, part2 + 1, s3, 128)};
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s1, part1 + 0, s4, 1), cut(s1, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6 * s7, part0 + 0, s5, 1), cut(s6 * s7, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            Running<f32, N> t3;
            const Span inside = all;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                if (taken++ == 8) { taken = 1; t3.flush(); }
                const auto t0 = load<f32, N>(m1, (i1 * s0 + s1 * s0 * i0 + i2));
                const auto t1 = load<f32, N>(m2, (i1 * s0 + s1 * s0 * i0 + i2));
                const auto t2 = t0 * t1;
                t3.add(t2);
              }
              if (i2 < all.high) {
                if (taken++ == 8) { taken = 1; t3.flush(); }
                const auto t4 = all.lanes<N>(i2);
                const auto t5 = load<f32, N>(m1, (i1 * s0 + s1 * s0 * i0 + i2), t4);
                const auto t6 = load<f32, N>(m2, (i1 * s0 + s1 * s0 * i0 + i2), t4);
                const auto t7 = t5 * t6;
                t3.add(select(t4.mask<N>(), t7, splat<N>(kNothing<f32>)));
              }
            }
            t3.finish<false>(m0, (i1 + s1 * i0 + s2 * part2), 0);
          }
        }
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  const i64 s0 = call.words.sizes[0];
  const i64 s1 = call.words.sizes[1];
  const i64 s2 = call.words.sizes[2];
  const i64 s3 = call.words.sizes[3];
  const i64 s4 = call.words.sizes[4];
  const i64 s5 = call.words.sizes[5];
  const i64 s6 = call.words.sizes[6];
  const i64 s7 = call.words.sizes[7];
  const i64 s8 = call.words.sizes[8];
  fold<f64, false>(call, data[0], s1 * s6 * s7, 0, s2, s8);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scaled_dot_product_attention_backward_stage1
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    const i64 s7 = call.words.sizes[7];
    const i64 s8 = call.words.sizes[8];
    const i64 s9 = call.words.sizes[9];
    const i64 s10 = call.words.sizes[10];
    const i64 s11 = call.words.sizes[11];
    const i64 s12 = call.words.sizes[12];
    const i64 s13 = call.words.sizes[13];
    const i64 s14 = call.words.sizes[14];
    const i64 s15 = call.words.sizes[15];
    const i64 s16 = call.words.sizes[16];
    const i64 s17 = call.words.sizes[17];
    const i64 s18 = call.words.sizes[18];
    const i64 s19 = call.words.sizes[19];
    const i64 s20 = call.words.sizes[20];
    const i64 s21 = call.words.sizes[21];
    const i64 s22 = call.words.sizes[22];
    const i64 s23 = call.words.sizes[23];
    const i64 s24 = call.words.sizes[24];
    const i64 s25 = call.words.sizes[25];
    const i64 s26 = call.words.sizes[26];
    const i64 s27 = call.words.sizes[27];
    const i64 s28 = call.words.sizes[28];
    const i64 s29 = call.words.sizes[29];
    const i64 s30 = call.words.sizes[30];
    const i64 s31 = call.words.sizes[31];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m3 = call.data[2];
    char* const m4 = call.data[3];
    char* const m6 = call.data[4];
    char* const m8 = call.data[5];
    char* const m12 = call.data[6];
    char* const m15 = call.data[7];
    char* const m17 = call.data[8];
    char* const m21 = call.data[9];
    char* const m2 = scratch + s18;
    char* const m5 = scratch + s19;
    char* const m7 = scratch + s20;
    char* const m9 = scratch + s21;
    char* const m10 = scratch + s22;
    char* const m11 = scratch + s23;
    char* const m13 = scratch + s24;
    char* const m14 = scratch + s25;
    char* const m16 = scratch + s26;
    char* const m18 = scratch + s27;
    char* const m19 = scratch + s28;
    char* const m20 = scratch + s29;
    const Library& library = *call.words.library();
    Packed t42;
    Packed t43;
    Packed t111;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s14;
      rest /= s14;
      const Span box1 = {cut(s7, part1 + 0, s14, 64), cut(s7, part1 + 1, s14, 64)};
      const i64 part0 = rest % s15;
      rest /= s15;
      const Span box0 = {cut(s16 * s17, part0 + 0, s15, 1), cut(s16 * s17, part0 + 1, s15, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i4 = Span{0, s1}.low; i4 < Span{0, s1}.high; ++i4) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m0, (s0 * part1 + i0 * s1 * s2 + i4 * s2 + i3), Span{0, s3}.high - Span{0, s3}.low, f32(0));
          }
        }
        for (i64 i4 = Span{0, s1}.low; i4 < Span{0, s1}.high; ++i4) {
          {
            const i64 i2 = Span{0, s6}.low;
            fill<f32>(m1, (s4 * i0 * s1 + s4 * i4 + s5 * part1 + i2), Span{0, s6}.high - Span{0, s6}.low, f32(0));
          }
        }
        for (i64 start1 = part1 * 64; start1 < Span{0, s7}.high; start1 += s14 * 64) {
          const Span block1 = {start1, least(start1 + 64, Span{0, s7}.high)};
          const Runs runs(m2, s1, [&](i64 low, i64 high) {
            {
              const auto t0 = Bounds(splat<1>(i64(0))[0]);
              const auto t1 = Bounds(block1.low, block1.high - 1);
              const auto t2 = Bounds(low, high - 1);
              const auto t3 = Bounds(splat<1>(i64(-1))[0]);
              const auto t4 = t2 * t3;
              const auto t5 = t1 + t4;
              const auto t6 = t0 <= t5;
              const auto t7 = ~t6;
              if (t7.low) return true;
            }
            return false;
          }
          );
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = block1;
            const Span inside = all;
            i64 taken = 0;
            for (i64 i1 = all.low; i1 < all.high; i1 += N) {
              if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
                const auto t8 = load<f32, N>(m3, (i1 + s7 * i0));
                const auto t9 = t8 == splat<N>(0.0f);
                const auto t10 = ~t9;
                const auto t11 = rounded(load<f64, N>(m4, (i1 + s7 * i0)));
                const auto t12 = -t11;
                const auto t13 = select(t9, splat<N>(1.0f), t8);
                const auto t14 = splat<N>(1.0f) / t13;
                const auto t15 = t14 / t13;
                const auto t16 = t12 * t15;
                const auto t17 = select(t10, t16, splat<N>(0.0f));
                store(m5, (i1 + block1.low * -1ll), t17);
              }
              if (i1 < all.high) {
                const auto t18 = all.lanes<N>(i1);
                const auto t19 = load<f32, N>(m3, (i1 + s7 * i0), t18);
                const auto t20 = t19 == splat<N>(0.0f);
                const auto t21 = ~t20;
                const auto t22 = rounded(load<f64, N>(m4, (i1 + s7 * i0), t18));
                const auto t23 = -t22;
                const auto t24 = select(t20, splat<N>(1.0f), t19);
                const auto t25 = splat<N>(1.0f) / t24;
                const auto t26 = t25 / t24;
                const auto t27 = t23 * t26;
                const auto t28 = select(t21, t27, splat<N>(0.0f));
                store(m5, (i1 + block1.low * -1ll), t28, t18);
              }
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s6};
              const auto t30 = load<f32, 1>(m3, (i1 + s7 * i0));
              const auto t31 = t30 == splat<1>(0.0f);
              const auto t32 = select(t31, splat<1>(1.0f), t30);
              const auto t33 = splat<1>(1.0f) / t32;
              const auto t34 = splat<N>(t33[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  const auto t29 = load<f32, N>(m6, (i1 * s6 + s7 * s6 * i0 + i2));
                  const auto t35 = t29 * t34;
                  store(m7, (i1 * s8 + s8 * block1.low * -1ll + i2), t35);
                }
                if (i2 < all.high) {
                  const auto t36 = all.lanes<N>(i2);
                  const auto t37 = load<f32, N>(m6, (i1 * s6 + s7 * s6 * i0 + i2), t36);
                  const auto t38 = t37 * t34;
                  store(m7, (i1 * s8 + s8 * block1.low * -1ll + i2), t38, t36);
                }
              }
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t39 = load<f32, N>(m8, (i1 * s3 + s7 * i0 * s3 + i3));
                  store(m9, (i1 * s9 + s9 * block1.low * -1ll + i3), t39);
                }
                if (i3 < all.high) {
                  const auto t40 = all.lanes<N>(i3);
                  const auto t41 = load<f32, N>(m8, (i1 * s3 + s7 * i0 * s3 + i3), t40);
                  store(m9, (i1 * s9 + s9 * block1.low * -1ll + i3), t41, t40);
                }
              }
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              const i64 i3 = Span{0, s3}.low;
              fill<f32>(m10, (i1 * s9 + s9 * block1.low * -1ll + i3), Span{0, s3}.high - Span{0, s3}.low, f32(0));
            }
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i2 = Span{0, s6}.low;
              t42.need(library, {m13, s10, s6 * s10}, {m12 + (s6 * i0 * s1) * 4, 1ll, s6}, Stored::kF32, Span{0, s6}, block4, 0);
              library.multiply[0]({{m7 + ((i1 * s8 + s8 * block1.low * -1ll + i2)) * 4, s8, 1ll}, {m13 + (i4 / 64 * s6 * s10 + s10 * i2) * 4, s10, s6 * s10}, m11 + ((i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, s11, block1.high - block1.low, block4.high - block4.low, Span{0, s6}.high - Span{0, s6}.low, false});
            }
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s3}.low;
              t43.need(library, {m16, s10, s3 * s10}, {m15 + (i0 * s3 * s1) * 4, 1ll, s3}, Stored::kF32, Span{0, s3}, block4, 0);
              library.multiply[0]({{m9 + ((i1 * s9 + s9 * block1.low * -1ll + i3)) * 4, s9, 1ll}, {m16 + (i4 / 64 * s3 * s10 + i3 * s10) * 4, s10, s3 * s10}, m14 + ((i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, s11, block1.high - block1.low, block4.high - block4.low, Span{0, s3}.high - Span{0, s3}.low, false});
            }
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t44 = splat<1>(i64(i1));
                const auto t45 = convert<i32>(t44);
                const auto t46 = splat<N>(t45[0]);
                const auto t51 = load<f32, 1>(m5, (i1 + block1.low * -1ll));
                const auto t52 = splat<N>(t51[0]);
                const auto t56 = splat<1>(reinterpret<f64>(s12));
                const auto t57 = convert<f32>(t56);
                const auto t58 = splat<N>(t57[0]);
                const auto t61 = load<f32, 1>(m17, (i1 + s7 * i0));
                const auto t62 = t61 == bitcast<f32>(splat<1>(i32(-0x800000)));
                const auto t63 = select(t62, splat<1>(0.0f), t61);
                const auto t64 = splat<N>(t63[0]);
                const Span inside = all;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    const auto t47 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t48 = t47 * splat<N>(i32(-1));
                    const auto t49 = t46 + t48;
                    const auto t50 = splat<N>(i32(0)) <= t49;
                    const auto t53 = load<f32, N>(m11, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll));
                    const auto t54 = t52 + t53;
                    const auto t55 = load<f32, N>(m14, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll));
                    const auto t59 = t55 * t58;
                    const auto t60 = select(t50, t59, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t65 = t60 - t64;
                    const auto t66 = greater(splat<N>(-110.0f), t65);
                    const auto t67 = fma(t66, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t68 = t67 - splat<N>(1.2583079e+07f);
                    const auto t69 = fma(t68, splat<N>(-0.6931472f), t66);
                    const auto t70 = fma(splat<N>(1.2626082e-15f), t69, splat<N>(7.609339e-15f));
                    const auto t71 = fma(t70, t69, splat<N>(3.7896098e-14f));
                    const auto t72 = fma(t71, t69, splat<N>(1.5158133e-13f));
                    const auto t73 = fma(t72, t69, splat<N>(4.5474732e-13f));
                    const auto t74 = fma(t73, t69, splat<N>(9.094947e-13f));
                    const auto t75 = fma(t74, t69, splat<N>(9.094947e-13f));
                    const auto t76 = bitcast<u32>(t67);
                    const auto t77 = t76 << splat<N>(u32(23));
                    const auto t78 = bitcast<f32>(t77);
                    const auto t79 = t75 * t78;
                    const auto t80 = t54 * t79;
                    const auto t81 = t80 * t58;
                    const auto t82 = select(t50, t81, splat<N>(0.0f));
                    store(m18, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t82);
                    store(m19, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t79);
                  }
                  if (i4 < all.high) {
                    const auto t83 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t84 = t83 * splat<N>(i32(-1));
                    const auto t85 = t46 + t84;
                    const auto t86 = splat<N>(i32(0)) <= t85;
                    const auto t87 = all.lanes<N>(i4);
                    const auto t88 = load<f32, N>(m11, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t87);
                    const auto t89 = t52 + t88;
                    const auto t90 = load<f32, N>(m14, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t87);
                    const auto t91 = t90 * t58;
                    const auto t92 = select(t86, t91, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t93 = t92 - t64;
                    const auto t94 = greater(splat<N>(-110.0f), t93);
                    const auto t95 = fma(t94, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t96 = t95 - splat<N>(1.2583079e+07f);
                    const auto t97 = fma(t96, splat<N>(-0.6931472f), t94);
                    const auto t98 = fma(splat<N>(1.2626082e-15f), t97, splat<N>(7.609339e-15f));
                    const auto t99 = fma(t98, t97, splat<N>(3.7896098e-14f));
                    const auto t100 = fma(t99, t97, splat<N>(1.5158133e-13f));
                    const auto t101 = fma(t100, t97, splat<N>(4.5474732e-13f));
                    const auto t102 = fma(t101, t97, splat<N>(9.094947e-13f));
                    const auto t103 = fma(t102, t97, splat<N>(9.094947e-13f));
                    const auto t104 = bitcast<u32>(t95);
                    const auto t105 = t104 << splat<N>(u32(23));
                    const auto t106 = bitcast<f32>(t105);
                    const auto t107 = t103 * t106;
                    const auto t108 = t89 * t107;
                    const auto t109 = t108 * t58;
                    const auto t110 = select(t86, t109, splat<N>(0.0f));
                    store(m18, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t110, t87);
                    store(m19, (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll), t107, t87);
                  }
                }
              }
            }
            {
              const i64 i1 = block1.low;
              const i64 i3 = Span{0, s3}.low;
              const i64 i4 = block4.low;
              t111.need(library, {m20, s13, s1 * s13}, {m15 + (i0 * s3 * s1) * 4, s3, 1ll}, Stored::kF32, block4, Span{0, s3}, 1);
              library.multiply[0]({{m18 + ((i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, s11, 1ll}, {m20 + (i3 / 64 * s1 * s13 + i4 * s13) * 4, s13, s1 * s13}, m10 + ((i1 * s9 + s9 * block1.low * -1ll + i3)) * 4, s9, block1.high - block1.low, Span{0, s3}.high - Span{0, s3}.low, block4.high - block4.low, true});
            }
            {
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s3}.low;
              const i64 i1 = block1.low;
              library.multiply[0]({{m18 + ((i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, 1ll, s11}, {m9 + ((i1 * s9 + s9 * block1.low * -1ll + i3)) * 4, s9, 64}, m0 + ((s0 * part1 + i0 * s1 * s2 + i4 * s2 + i3)) * 4, s2, block4.high - block4.low, Span{0, s3}.high - Span{0, s3}.low, block1.high - block1.low, true});
            }
            {
              const i64 i4 = block4.low;
              const i64 i2 = Span{0, s6}.low;
              const i64 i1 = block1.low;
              library.multiply[0]({{m19 + ((i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll)) * 4, 1ll, s11}, {m7 + ((i1 * s8 + s8 * block1.low * -1ll + i2)) * 4, s8, 64}, m1 + ((s4 * i0 * s1 + s4 * i4 + s5 * part1 + i2)) * 4, s4, block4.high - block4.low, Span{0, s6}.high - Span{0, s6}.low, block1.high - block1.low, true});
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t112 = load<f32, N>(m10, (i1 * s9 + s9 * block1.low * -1ll + i3));
                  store(m21, (i1 * s3 + s7 * i0 * s3 + i3), t112);
                }
                if (i3 < all.high) {
                  const auto t113 = all.lanes<N>(i3);
                  const auto t114 = load<f32, N>(m10, (i1 * s9 + s9 * block1.low * -1ll + i3), t113);
                  store(m21, (i1 * s3 + s7 * i0 * s3 + i3), t114, t113);
                }
              }
            }
          }
        }
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  const i64 s0 = call.words.sizes[0];
  const i64 s1 = call.words.sizes[1];
  const i64 s2 = call.words.sizes[2];
  const i64 s3 = call.words.sizes[3];
  const i64 s4 = call.words.sizes[4];
  const i64 s5 = call.words.sizes[5];
  const i64 s6 = call.words.sizes[6];
  const i64 s7 = call.words.sizes[7];
  const i64 s8 = call.words.sizes[8];
  const i64 s9 = call.words.sizes[9];
  const i64 s10 = call.words.sizes[10];
  const i64 s11 = call.words.sizes[11];
  const i64 s12 = call.words.sizes[12];
  const i64 s13 = call.words.sizes[13];
  const i64 s14 = call.words.sizes[14];
  const i64 s15 = call.words.sizes[15];
  const i64 s16 = call.words.sizes[16];
  const i64 s17 = call.words.sizes[17];
  const i64 s18 = call.words.sizes[18];
  const i64 s19 = call.words.sizes[19];
  const i64 s20 = call.words.sizes[20];
  const i64 s21 = call.words.sizes[21];
  const i64 s22 = call.words.sizes[22];
  const i64 s23 = call.words.sizes[23];
  const i64 s24 = call.words.sizes[24];
  const i64 s25 = call.words.sizes[25];
  const i64 s26 = call.words.sizes[26];
  const i64 s27 = call.words.sizes[27];
  const i64 s28 = call.words.sizes[28];
  const i64 s29 = call.words.sizes[29];
  const i64 s30 = call.words.sizes[30];
  const i64 s31 = call.words.sizes[31];
  fold<f32, false>(call, data[0], s16 * s1 * s2 * s17, 0, s0, s30);
  fold<f32, false>(call, data[1], s4 * s16 * s1 * s17, 0, s5, s31);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scaled_dot_product_attention_backward_stage2
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    const i64 s7 = call.words.sizes[7];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s3;
      rest /= s3;
      const Span box2 = {cut(s2, part2 + 0, s3, 128), cut(s2, part2 + 1, s3, 128)};
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s0, part1 + 0, s4, 1), cut(s0, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6 * s7, part0 + 0, s5, 1), cut(s6 * s7, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const Span inside = all;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t0 = load<f32, N>(m1, (i0 * s0 * s1 + i1 * s1 + i2));
                store(m0, (i0 * s2 * s0 + i1 * s2 + i2), t0);
              }
              if (i2 < all.high) {
                const auto t1 = all.lanes<N>(i2);
                const auto t2 = load<f32, N>(m1, (i0 * s0 * s1 + i1 * s1 + i2), t1);
                store(m0, (i0 * s2 * s0 + i1 * s2 + i2), t2, t1);
              }
            }
          }
        }
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_scaled_dot_product_attention_backward_stage3
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    const i64 s7 = call.words.sizes[7];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s3;
      rest /= s3;
      const Span box2 = {cut(s2, part2 + 0, s3, 128), cut(s2, part2 + 1, s3, 128)};
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s1, part1 + 0, s4, 1), cut(s1, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6 * s7, part0 + 0, s5, 1), cut(s6 * s7, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const Span inside = all;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t0 = load<f32, N>(m1, (s0 * i0 * s1 + s0 * i1 + i2));
                store(m0, (s2 * i0 * s1 + s2 * i1 + i2), t0);
              }
              if (i2 < all.high) {
                const auto t1 = all.lanes<N>(i2);
                const auto t2 = load<f32, N>(m1, (s0 * i0 * s1 + s0 * i1 + i2), t1);
                store(m0, (s2 * i0 * s1 + s2 * i1 + i2), t2, t1);
              }
            }
          }
        }
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  return call.failed;
}
}
