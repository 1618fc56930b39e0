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
    char* const m4 = call.data[1];
    char* const m7 = call.data[2];
    char* const m11 = call.data[3];
    char* const m13 = call.data[4];
    char* const m14 = call.data[5];
    char* const m15 = call.data[6];
    char* const m0 = scratch + s15;
    char* const m2 = scratch + s16;
    char* const m3 = scratch + s17;
    char* const m5 = scratch + s18;
    char* const m6 = scratch + s19;
    char* const m8 = scratch + s20;
    char* const m9 = scratch + s21;
    char* const m10 = scratch + s22;
    char* const m12 = scratch + s23;
    const Library& library = *call.words.library();
    Packed t12;
    Packed t97;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s11;
      rest /= s11;
      const Span box1 = {cut(s2, part1, s11, 64), cut(s2, part1 + 1, s11, 64)};
      const i64 part0 = rest % s12;
      rest /= s12;
      const Span box0 = {cut(s13 * s14, part0, s12, 1), cut(s13 * s14, part0 + 1, s12, 1)};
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
              const auto t8 = all;
              const Span inside = all & t8;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t9 = load<f32, N>(m1, i1 * s1 + s2 * i0 * s1 + i3);
                  store(m2, i1 * s3 + s3 * block1.low * -1ll + i3, t9);
                }
                if (i3 < all.high) {
                  const auto t10 = t8.lanes<N>(i3);
                  const auto t11 = load<f32, N>(m1, i1 * s1 + s2 * i0 * s1 + i3, t10);
                  store(m2, i1 * s3 + s3 * block1.low * -1ll + i3, t11, t10);
                }
              }
            }
          }
          {
            const i64 i1 = block1.low;
            fill<f32>(m3, i1 + block1.low * -1ll, block1.high - block1.low, lowest<f32>());
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s1}.low;
              t12.need(library, {m5, s4, s1 * s4}, {m4 + (i0 * s1 * s0) * 4, 1ll, s1}, Stored::kF32, Span{0, s1}, block4, 0);
              library.multiply[0]({{m2 + (i1 * s3 + s3 * block1.low * -1ll + i3) * 4, s3, 1ll}, {m5 + (i4 / 64 * s1 * s4 + i3 * s4) * 4, s4, s1 * s4}, m6 + (i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll) * 4, s5, block1.high - block1.low, block4.high - block4.low, Span{0, s1}.high - Span{0, s1}.low, false});
            }
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t13 = splat<1>(i64(i1));
                const auto t14 = convert<i32>(t13);
                const auto t15 = splat<N>(t14[0]);
                const auto t20 = all;
                const auto t22 = splat<1>(reinterpret<f64>(s6));
                const auto t23 = convert<f32>(t22);
                const auto t24 = splat<N>(t23[0]);
                Largest<f32, N> t27;
                const Span inside = all & t20;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    const auto t16 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t17 = t16 * splat<N>(i32(-1));
                    const auto t18 = t15 + t17;
                    const auto t19 = splat<N>(i32(0)) <= t18;
                    const auto t21 = load<f32, N>(m6, i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll);
                    const auto t25 = t21 * t24;
                    const auto t26 = select(t19, t25, bitcast<f32>(splat<N>(i32(-0x800000))));
                    t27.add(t26);
                  }
                  if (i4 < all.high) {
                    const auto t28 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t29 = t28 * splat<N>(i32(-1));
                    const auto t30 = t15 + t29;
                    const auto t31 = splat<N>(i32(0)) <= t30;
                    const auto t32 = t20.lanes<N>(i4);
                    const auto t33 = load<f32, N>(m6, i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll, t32);
                    const auto t34 = t33 * t24;
                    const auto t35 = select(t31, t34, bitcast<f32>(splat<N>(i32(-0x800000))));
                    t27.add(select(t32.mask<N>(), t35, splat<N>(lowest<f32>())));
                  }
                }
                t27.add_to(m3, i1 + block1.low * -1ll, 0);
              }
            }
          }
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = block1;
            const auto t36 = all;
            const Span inside = all & t36;
            i64 taken = 0;
            for (i64 i1 = all.low; i1 < all.high; i1 += N) {
              if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
                const auto t37 = load<f32, N>(m3, i1 + block1.low * -1ll);
                store(m7, i1 + s2 * i0, t37);
              }
              if (i1 < all.high) {
                const auto t38 = t36.lanes<N>(i1);
                const auto t39 = load<f32, N>(m3, i1 + block1.low * -1ll, t38);
                store(m7, i1 + s2 * i0, t39, t38);
              }
            }
          }
          {
            const i64 i1 = block1.low;
            fill<f64>(m8, i1 + block1.low * -1ll, block1.high - block1.low, kNothing<f64>);
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              const i64 i2 = Span{0, s8}.low;
              fill<f32>(m9, i1 * s7 + s7 * block1.low * -1ll + i2, Span{0, s8}.high - Span{0, s8}.low, f32(0));
            }
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t40 = splat<1>(i64(i1));
                const auto t41 = convert<i32>(t40);
                const auto t42 = splat<N>(t41[0]);
                const auto t47 = all;
                const auto t49 = splat<1>(reinterpret<f64>(s6));
                const auto t50 = convert<f32>(t49);
                const auto t51 = splat<N>(t50[0]);
                const auto t54 = load<f32, 1>(m3, i1 + block1.low * -1ll);
                const auto t55 = t54 == bitcast<f32>(splat<1>(i32(-0x800000)));
                const auto t56 = select(t55, splat<1>(0.0f), t54);
                const auto t57 = splat<N>(t56[0]);
                Running<f32, N> t73;
                const Span inside = all & t47;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    const auto t43 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t44 = t43 * splat<N>(i32(-1));
                    const auto t45 = t42 + t44;
                    const auto t46 = splat<N>(i32(0)) <= t45;
                    const auto t48 = load<f32, N>(m6, i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll);
                    const auto t52 = t48 * t51;
                    const auto t53 = select(t46, t52, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t58 = t53 - t57;
                    const auto t59 = greater(splat<N>(-110.0f), t58);
                    const auto t60 = fma(t59, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t61 = t60 - splat<N>(1.2583079e+07f);
                    const auto t62 = fma(t61, splat<N>(-0.6931472f), t59);
                    const auto t63 = fma(splat<N>(1.2626082e-15f), t62, splat<N>(7.609339e-15f));
                    const auto t64 = fma(t63, t62, splat<N>(3.7896098e-14f));
                    const auto t65 = fma(t64, t62, splat<N>(1.5158133e-13f));
                    const auto t66 = fma(t65, t62, splat<N>(4.5474732e-13f));
                    const auto t67 = fma(t66, t62, splat<N>(9.094947e-13f));
                    const auto t68 = fma(t67, t62, splat<N>(9.094947e-13f));
                    const auto t69 = bitcast<u32>(t60);
                    const auto t70 = t69 << splat<N>(u32(23));
                    const auto t71 = bitcast<f32>(t70);
                    const auto t72 = t68 * t71;
                    store(m10, i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll, t72);
                    t73.add(t72);
                    if (++taken % 8 == 0) { t73.flush(); }
                  }
                  if (i4 < all.high) {
                    const auto t74 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t75 = t74 * splat<N>(i32(-1));
                    const auto t76 = t42 + t75;
                    const auto t77 = splat<N>(i32(0)) <= t76;
                    const auto t78 = t47.lanes<N>(i4);
                    const auto t79 = load<f32, N>(m6, i1 * s5 + runs.spans[0].low * -1ll + i4 + block1.low * s5 * -1ll, t78);
                    const auto t80 = t79 * t51;
                    const auto t81 = select(t77, t80, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t82 = t81 - t57;
                    const auto t83 = greater(splat<N>(-110.0f), t82);
                    const auto t84 = fma(t83, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t85 = t84 - splat<N>(1.2583079e+07f);
                    const auto t86 = fma(t85, splat<N>(-0.6931472f), t83);
                    const auto t87 = fma(splat<N>(1.2626082e-15f), t86, splat<N>(7.609339e-15f));
                    const auto t88 = fma(t87, t86, splat<N>(3.7896098e-14f));
                    const auto t89 = fma(t88, t86, splat<N>(1.5158133e-13f));
                    const auto t90 = fma(t89, t86, splat<N>(4.5474732e-13f));
                    const auto t91 = fma(t90, t86, splat<N>(9.094947e-13f));
                    const auto t92 = fma(t91, t86, splat<N>(9.094947e-13f));
                    const auto t93 = bitcast<u32>(t84);
                    const auto t94 = t93 << splat<N>(u32(23));
                    const auto t95 = bitcast<f32>(t94);
                    const auto t96 = t92 * t95;
                    store(m10, i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll, t96, t78);
                    t73.add(select(t78.mask<N>(), t96, splat<N>(kNothing<f32>)));
                    if (++taken % 8 == 0) { t73.flush(); }
                  }
                }
                t73.add_to(m8, i1 + block1.low * -1ll, 0);
              }
            }
            {
              const i64 i1 = block1.low;
              const i64 i2 = Span{0, s8}.low;
              const i64 i4 = block4.low;
              t97.need(library, {m12, s10, s10 * s0}, {m11 + (s8 * i0 * s0) * 4, s8, 1ll}, Stored::kF32, block4, Span{0, s8}, 1);
              library.multiply[0]({{m10 + (i1 * s9 + s9 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, s9, 1ll}, {m12 + (i2 / 64 * s10 * s0 + s10 * i4) * 4, s10, s10 * s0}, m9 + (i1 * s7 + s7 * block1.low * -1ll + i2) * 4, s7, block1.high - block1.low, Span{0, s8}.high - Span{0, s8}.low, block4.high - block4.low, true});
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = 1;
              const auto t98 = convert<f32>(load<f64, 1>(m8, i1 + block1.low * -1ll));
              store(m13, i1 + s2 * i0, t98);
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s8};
              const auto t99 = all;
              const auto t101 = convert<f32>(load<f64, 1>(m8, i1 + block1.low * -1ll));
              const auto t102 = t101 == splat<1>(0.0f);
              const auto t103 = select(t102, splat<1>(1.0f), t101);
              const auto t104 = splat<1>(1.0f) / t103;
              const auto t105 = splat<N>(t104[0]);
              const Span inside = all & t99;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  const auto t100 = load<f32, N>(m9, i1 * s7 + s7 * block1.low * -1ll + i2);
                  const auto t106 = t100 * t105;
                  store(m14, i1 * s8 + s2 * s8 * i0 + i2, t106);
                  store(m15, i1 * s8 + s2 * s8 * i0 + i2, t100);
                }
                if (i2 < all.high) {
                  const auto t107 = t99.lanes<N>(i2);
                  const auto t108 = load<f32, N>(m9, i1 * s7 + s7 * block1.low * -1ll + i2, t107);
                  const auto t109 = t108 * t105;
                  store(m14, i1 * s8 + s2 * s8 * i0 + i2, t109, t107);
                  store(m15, i1 * s8 + s2 * s8 * i0 + i2, t108, t107);
                }
              }
            }
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s3;
      rest /= s3;
      const Span box2 = {cut(s2, part2, s3, 128), cut(s2, part2 + 1, s3, 128)};
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s0, part1, s4, 1), cut(s0, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6 * s7, part0, s5, 1), cut(s6 * s7, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          fill<f64>(m0, i1 + s0 * i0 + s1 * part2, 1, kNothing<f64>);
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t0 = all;
            Running<f32, N> t4;
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = load<f32, N>(m1, i1 * s2 + s0 * s2 * i0 + i2);
                const auto t2 = load<f32, N>(m2, i1 * s2 + s0 * s2 * i0 + i2);
                const auto t3 = t1 * t2;
                t4.add(t3);
                if (++taken % 8 == 0) { t4.flush(); }
              }
              if (i2 < all.high) {
                const auto t5 = t0.lanes<N>(i2);
                const auto t6 = load<f32, N>(m1, i1 * s2 + s0 * s2 * i0 + i2, t5);
                const auto t7 = load<f32, N>(m2, i1 * s2 + s0 * s2 * i0 + i2, t5);
                const auto t8 = t6 * t7;
                t4.add(select(t5.mask<N>(), t8, splat<N>(kNothing<f32>)));
                if (++taken % 8 == 0) { t4.flush(); }
              }
            }
            t4.add_to(m0, i1 + s0 * i0 + s1 * part2, 0);
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m3 = call.data[2];
    char* const m4 = call.data[3];
    char* const m6 = call.data[4];
    char* const m9 = call.data[5];
    char* const m12 = call.data[6];
    char* const m15 = call.data[7];
    char* const m16 = call.data[8];
    char* const m20 = call.data[9];
    char* const m2 = scratch + s20;
    char* const m5 = scratch + s21;
    char* const m7 = scratch + s22;
    char* const m8 = scratch + s23;
    char* const m10 = scratch + s24;
    char* const m11 = scratch + s25;
    char* const m13 = scratch + s26;
    char* const m14 = scratch + s27;
    char* const m17 = scratch + s28;
    char* const m18 = scratch + s29;
    char* const m19 = scratch + s30;
    const Library& library = *call.words.library();
    Packed t23;
    Packed t24;
    Packed t102;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s16;
      rest /= s16;
      const Span box1 = {cut(s7, part1, s16, 64), cut(s7, part1 + 1, s16, 64)};
      const i64 part0 = rest % s17;
      rest /= s17;
      const Span box0 = {cut(s18 * s19, part0, s17, 1), cut(s18 * s19, part0 + 1, s17, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i4 = Span{0, s1}.low; i4 < Span{0, s1}.high; ++i4) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m0, s0 * part1 + i0 * s1 * s2 + i4 * s2 + i3, Span{0, s3}.high - Span{0, s3}.low, f32(0));
          }
        }
        for (i64 i4 = Span{0, s1}.low; i4 < Span{0, s1}.high; ++i4) {
          {
            const i64 i2 = Span{0, s6}.low;
            fill<f32>(m1, s4 * i0 * s1 + s4 * i4 + s5 * part1 + i2, Span{0, s6}.high - Span{0, s6}.low, f32(0));
          }
        }
        for (i64 start1 = part1 * 64; start1 < Span{0, s7}.high; start1 += s16 * 64) {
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
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s6};
              const auto t8 = all;
              const auto t10 = load<f32, 1>(m4, i1 + s7 * i0);
              const auto t11 = t10 == splat<1>(0.0f);
              const auto t12 = select(t11, splat<1>(1.0f), t10);
              const auto t13 = splat<1>(1.0f) / t12;
              const auto t14 = splat<N>(t13[0]);
              const Span inside = all & t8;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  const auto t9 = load<f32, N>(m3, i1 * s6 + s7 * s6 * i0 + i2);
                  const auto t15 = t9 * t14;
                  store(m5, i1 * s8 + s8 * block1.low * -1ll + i2, t15);
                }
                if (i2 < all.high) {
                  const auto t16 = t8.lanes<N>(i2);
                  const auto t17 = load<f32, N>(m3, i1 * s6 + s7 * s6 * i0 + i2, t16);
                  const auto t18 = t17 * t14;
                  store(m5, i1 * s8 + s8 * block1.low * -1ll + i2, t18, t16);
                }
              }
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              const auto t19 = all;
              const Span inside = all & t19;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t20 = load<f32, N>(m6, i1 * s3 + s7 * i0 * s3 + i3);
                  store(m7, i1 * s9 + s9 * block1.low * -1ll + i3, t20);
                }
                if (i3 < all.high) {
                  const auto t21 = t19.lanes<N>(i3);
                  const auto t22 = load<f32, N>(m6, i1 * s3 + s7 * i0 * s3 + i3, t21);
                  store(m7, i1 * s9 + s9 * block1.low * -1ll + i3, t22, t21);
                }
              }
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              const i64 i3 = Span{0, s3}.low;
              fill<f32>(m8, i1 * s9 + s9 * block1.low * -1ll + i3, Span{0, s3}.high - Span{0, s3}.low, f32(0));
            }
          }
          for (i64 run = 0; run < runs.count; ++run) {
            const Span block4 = runs.spans[run];
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i2 = Span{0, s6}.low;
              t23.need(library, {m10, s10, s6 * s10}, {m9 + (s6 * i0 * s1) * 4, 1ll, s6}, Stored::kF32, Span{0, s6}, block4, 0);
              library.multiply[0]({{m5 + (i1 * s8 + s8 * block1.low * -1ll + i2) * 4, s8, 1ll}, {m10 + (i4 / 64 * s6 * s10 + s10 * i2) * 4, s10, s6 * s10}, m11 + (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, s11, block1.high - block1.low, block4.high - block4.low, Span{0, s6}.high - Span{0, s6}.low, false});
            }
            {
              const i64 i1 = block1.low;
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s3}.low;
              t24.need(library, {m13, s10, s3 * s10}, {m12 + (i0 * s3 * s1) * 4, 1ll, s3}, Stored::kF32, Span{0, s3}, block4, 0);
              library.multiply[0]({{m7 + (i1 * s9 + s9 * block1.low * -1ll + i3) * 4, s9, 1ll}, {m13 + (i4 / 64 * s3 * s10 + i3 * s10) * 4, s10, s3 * s10}, m14 + (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, s11, block1.high - block1.low, block4.high - block4.low, Span{0, s3}.high - Span{0, s3}.low, false});
            }
            for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
              {
                constexpr int N = kVectorBytes / 4;
                const Span all = block4;
                const auto t25 = splat<1>(i64(i1));
                const auto t26 = convert<i32>(t25);
                const auto t27 = splat<N>(t26[0]);
                const auto t32 = load<f32, 1>(m4, i1 + s7 * i0);
                const auto t33 = t32 == splat<1>(0.0f);
                const auto t34 = ~t33;
                const auto t35 = convert<f32>([&] { auto total = load<f64, 1>(m15, i1 + s7 * i0); for (i64 k = 1; k < s13; ++k) total += load<f64, 1>(m15, i1 + s7 * i0 + k * s12); return total; }());
                const auto t36 = -t35;
                const auto t37 = select(t33, splat<1>(1.0f), t32);
                const auto t38 = splat<1>(1.0f) / t37;
                const auto t39 = t38 / t37;
                const auto t40 = t36 * t39;
                const auto t41 = select(t34, t40, splat<1>(0.0f));
                const auto t42 = splat<N>(t41[0]);
                const auto t43 = all;
                const auto t47 = splat<1>(reinterpret<f64>(s14));
                const auto t48 = convert<f32>(t47);
                const auto t49 = splat<N>(t48[0]);
                const auto t52 = load<f32, 1>(m16, i1 + s7 * i0);
                const auto t53 = t52 == bitcast<f32>(splat<1>(i32(-0x800000)));
                const auto t54 = select(t53, splat<1>(0.0f), t52);
                const auto t55 = splat<N>(t54[0]);
                const Span inside = all & t43;
                i64 taken = 0;
                for (i64 i4 = all.low; i4 < all.high; i4 += N) {
                  if (i4 >= inside.low) for (; i4 + N <= inside.high; i4 += N) {
                    const auto t28 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t29 = t28 * splat<N>(i32(-1));
                    const auto t30 = t27 + t29;
                    const auto t31 = splat<N>(i32(0)) <= t30;
                    const auto t44 = load<f32, N>(m11, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll);
                    const auto t45 = t42 + t44;
                    const auto t46 = load<f32, N>(m14, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll);
                    const auto t50 = t46 * t49;
                    const auto t51 = select(t31, t50, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t56 = t51 - t55;
                    const auto t57 = greater(splat<N>(-110.0f), t56);
                    const auto t58 = fma(t57, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t59 = t58 - splat<N>(1.2583079e+07f);
                    const auto t60 = fma(t59, splat<N>(-0.6931472f), t57);
                    const auto t61 = fma(splat<N>(1.2626082e-15f), t60, splat<N>(7.609339e-15f));
                    const auto t62 = fma(t61, t60, splat<N>(3.7896098e-14f));
                    const auto t63 = fma(t62, t60, splat<N>(1.5158133e-13f));
                    const auto t64 = fma(t63, t60, splat<N>(4.5474732e-13f));
                    const auto t65 = fma(t64, t60, splat<N>(9.094947e-13f));
                    const auto t66 = fma(t65, t60, splat<N>(9.094947e-13f));
                    const auto t67 = bitcast<u32>(t58);
                    const auto t68 = t67 << splat<N>(u32(23));
                    const auto t69 = bitcast<f32>(t68);
                    const auto t70 = t66 * t69;
                    const auto t71 = t45 * t70;
                    const auto t72 = t71 * t49;
                    const auto t73 = select(t31, t72, splat<N>(0.0f));
                    store(m17, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t73);
                    store(m18, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t70);
                  }
                  if (i4 < all.high) {
                    const auto t74 = convert<i32>(iota(Range<N>{})) + i32(i4);
                    const auto t75 = t74 * splat<N>(i32(-1));
                    const auto t76 = t27 + t75;
                    const auto t77 = splat<N>(i32(0)) <= t76;
                    const auto t78 = t43.lanes<N>(i4);
                    const auto t79 = load<f32, N>(m11, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t78);
                    const auto t80 = t42 + t79;
                    const auto t81 = load<f32, N>(m14, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t78);
                    const auto t82 = t81 * t49;
                    const auto t83 = select(t77, t82, bitcast<f32>(splat<N>(i32(-0x800000))));
                    const auto t84 = t83 - t55;
                    const auto t85 = greater(splat<N>(-110.0f), t84);
                    const auto t86 = fma(t85, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                    const auto t87 = t86 - splat<N>(1.2583079e+07f);
                    const auto t88 = fma(t87, splat<N>(-0.6931472f), t85);
                    const auto t89 = fma(splat<N>(1.2626082e-15f), t88, splat<N>(7.609339e-15f));
                    const auto t90 = fma(t89, t88, splat<N>(3.7896098e-14f));
                    const auto t91 = fma(t90, t88, splat<N>(1.5158133e-13f));
                    const auto t92 = fma(t91, t88, splat<N>(4.5474732e-13f));
                    const auto t93 = fma(t92, t88, splat<N>(9.094947e-13f));
                    const auto t94 = fma(t93, t88, splat<N>(9.094947e-13f));
                    const auto t95 = bitcast<u32>(t86);
                    const auto t96 = t95 << splat<N>(u32(23));
                    const auto t97 = bitcast<f32>(t96);
                    const auto t98 = t94 * t97;
                    const auto t99 = t80 * t98;
                    const auto t100 = t99 * t49;
                    const auto t101 = select(t77, t100, splat<N>(0.0f));
                    store(m17, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t101, t78);
                    store(m18, i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll, t98, t78);
                  }
                }
              }
            }
            {
              const i64 i1 = block1.low;
              const i64 i3 = Span{0, s3}.low;
              const i64 i4 = block4.low;
              t102.need(library, {m19, s15, s1 * s15}, {m12 + (i0 * s3 * s1) * 4, s3, 1ll}, Stored::kF32, block4, Span{0, s3}, 1);
              library.multiply[0]({{m17 + (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, s11, 1ll}, {m19 + (i3 / 64 * s1 * s15 + i4 * s15) * 4, s15, s1 * s15}, m8 + (i1 * s9 + s9 * block1.low * -1ll + i3) * 4, s9, block1.high - block1.low, Span{0, s3}.high - Span{0, s3}.low, block4.high - block4.low, true});
            }
            {
              const i64 i4 = block4.low;
              const i64 i3 = Span{0, s3}.low;
              const i64 i1 = block1.low;
              library.multiply[0]({{m17 + (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, 1ll, s11}, {m7 + (i1 * s9 + s9 * block1.low * -1ll + i3) * 4, s9, 64}, m0 + (s0 * part1 + i0 * s1 * s2 + i4 * s2 + i3) * 4, s2, block4.high - block4.low, Span{0, s3}.high - Span{0, s3}.low, block1.high - block1.low, true});
            }
            {
              const i64 i4 = block4.low;
              const i64 i2 = Span{0, s6}.low;
              const i64 i1 = block1.low;
              library.multiply[0]({{m18 + (i1 * s11 + s11 * block1.low * -1ll + i4 + block4.low * -1ll) * 4, 1ll, s11}, {m5 + (i1 * s8 + s8 * block1.low * -1ll + i2) * 4, s8, 64}, m1 + (s4 * i0 * s1 + s4 * i4 + s5 * part1 + i2) * 4, s4, block4.high - block4.low, Span{0, s6}.high - Span{0, s6}.low, block1.high - block1.low, true});
            }
          }
          for (i64 i1 = block1.low; i1 < block1.high; ++i1) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              const auto t103 = all;
              const Span inside = all & t103;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t104 = load<f32, N>(m8, i1 * s9 + s9 * block1.low * -1ll + i3);
                  store(m20, i1 * s3 + s7 * i0 * s3 + i3, t104);
                }
                if (i3 < all.high) {
                  const auto t105 = t103.lanes<N>(i3);
                  const auto t106 = load<f32, N>(m8, i1 * s9 + s9 * block1.low * -1ll + i3, t105);
                  store(m20, i1 * s3 + s7 * i0 * s3 + i3, t106, t105);
                }
              }
            }
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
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
    const i64 s8 = call.words.sizes[8];
    const i64 s9 = call.words.sizes[9];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s5;
      rest /= s5;
      const Span box2 = {cut(s4, part2, s5, 128), cut(s4, part2 + 1, s5, 128)};
      const i64 part1 = rest % s6;
      rest /= s6;
      const Span box1 = {cut(s0, part1, s6, 1), cut(s0, part1 + 1, s6, 1)};
      const i64 part0 = rest % s7;
      rest /= s7;
      const Span box0 = {cut(s8 * s9, part0, s7, 1), cut(s8 * s9, part0 + 1, s7, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t0 = all;
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = [&] { auto total = load<f32, N>(m1, i0 * s0 * s1 + i1 * s1 + i2); for (i64 k = 1; k < s3; ++k) total += load<f32, N>(m1, s2 * k + i0 * s0 * s1 + i1 * s1 + i2); return total; }();
                store(m0, i0 * s4 * s0 + i1 * s4 + i2, t1);
              }
              if (i2 < all.high) {
                const auto t2 = t0.lanes<N>(i2);
                const auto t3 = [&] { auto total = load<f32, N>(m1, i0 * s0 * s1 + i1 * s1 + i2, t2); for (i64 k = 1; k < s3; ++k) total += load<f32, N>(m1, s2 * k + i0 * s0 * s1 + i1 * s1 + i2, t2); return total; }();
                store(m0, i0 * s4 * s0 + i1 * s4 + i2, t3, t2);
              }
            }
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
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
    const i64 s8 = call.words.sizes[8];
    const i64 s9 = call.words.sizes[9];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s5;
      rest /= s5;
      const Span box2 = {cut(s4, part2, s5, 128), cut(s4, part2 + 1, s5, 128)};
      const i64 part1 = rest % s6;
      rest /= s6;
      const Span box1 = {cut(s1, part1, s6, 1), cut(s1, part1 + 1, s6, 1)};
      const i64 part0 = rest % s7;
      rest /= s7;
      const Span box0 = {cut(s8 * s9, part0, s7, 1), cut(s8 * s9, part0 + 1, s7, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t0 = all;
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = [&] { auto total = load<f32, N>(m1, s0 * i0 * s1 + s0 * i1 + i2); for (i64 k = 1; k < s3; ++k) total += load<f32, N>(m1, s0 * i0 * s1 + s0 * i1 + k * s2 + i2); return total; }();
                store(m0, s4 * i0 * s1 + s4 * i1 + i2, t1);
              }
              if (i2 < all.high) {
                const auto t2 = t0.lanes<N>(i2);
                const auto t3 = [&] { auto total = load<f32, N>(m1, s0 * i0 * s1 + s0 * i1 + i2, t2); for (i64 k = 1; k < s3; ++k) total += load<f32, N>(m1, s0 * i0 * s1 + s0 * i1 + k * s2 + i2, t2); return total; }();
                store(m0, s4 * i0 * s1 + s4 * i1 + i2, t3, t2);
              }
            }
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}
