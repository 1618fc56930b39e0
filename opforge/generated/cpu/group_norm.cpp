// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_group_norm_stage0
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
    char* const m2 = call.data[0];
    char* const m5 = call.data[1];
    char* const m6 = call.data[2];
    char* const m11 = call.data[3];
    char* const m12 = call.data[4];
    char* const m13 = call.data[5];
    char* const m14 = call.data[6];
    char* const m15 = call.data[7];
    char* const m0 = scratch + 0;
    char* const m1 = scratch + 128;
    char* const m3 = scratch + 256;
    char* const m4 = scratch + 384;
    char* const m7 = scratch + 512;
    char* const m8 = scratch + 640;
    char* const m9 = scratch + 768;
    char* const m10 = scratch + 896;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s3, part1 + 0, s4, 1), cut(s3, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6, part0 + 0, s5, 1), cut(s6, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          fill<f32>(m0, 0, 1, lowest<f32>());
          fill<f64>(m1, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t1 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m2, i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1) : Vec<f32, 1>{};
              const auto t2 = t1 * splat<1>(-2.3283064e-10f);
              const auto t3 = splat<N>(t2[0]);
              Largest<f32, N> t8;
              Running<f32, N> t9;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t9.flush(); }
                  const auto t0 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3);
                  const auto t4 = fma(t0, splat<N>(2.3283064e-10f), t3);
                  const auto t5 = bitcast<i32>(t4);
                  const auto t6 = t5 & splat<N>(i32(0x7fffffffu));
                  const auto t7 = bitcast<f32>(t6);
                  t8.add(t7);
                  t9.add(t4);
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t9.flush(); }
                  const auto t10 = all.lanes<N>(i3);
                  const auto t11 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t10);
                  const auto t12 = fma(t11, splat<N>(2.3283064e-10f), t3);
                  const auto t13 = bitcast<i32>(t12);
                  const auto t14 = t13 & splat<N>(i32(0x7fffffffu));
                  const auto t15 = bitcast<f32>(t14);
                  t8.add(select(t10.mask<N>(), t15, splat<N>(lowest<f32>())));
                  t9.add(select(t10.mask<N>(), t12, splat<N>(kNothing<f32>)));
                }
              }
              t8.finish<true>(m0, 0, 0);
              t9.finish<true>(m1, 0, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t16 = load<f32, 1>(m0, 0);
            const auto t17 = t16 / splat<1>(2.3283064e-10f);
            const auto t18 = t17 != t17;
            const auto t19 = rounded(load<f64, 1>(m1, 0));
            const auto t20 = splat<1>(i64(s0));
            const auto t21 = splat<1>(i64(s2));
            const auto t22 = t20 * t21;
            const auto t23 = splat<1>(i64(s1));
            const auto t24 = t22 * t23;
            const auto t25 = convert<f32>(t24);
            const auto t26 = t19 / t25;
            const auto t27 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m2, i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1) : Vec<f32, 1>{};
            const auto t28 = t27 * splat<1>(2.3283064e-10f);
            const auto t29 = t26 + t28;
            const auto t30 = t29 / splat<1>(2.3283064e-10f);
            const auto t31 = bitcast<i32>(t30);
            const auto t32 = t31 & splat<1>(i32(0x7fffffffu));
            const auto t33 = bitcast<f32>(t32);
            const auto t34 = t33 * splat<1>(7.888609e-31f);
            const auto t35 = select(t18, t34, t17);
            const auto t36 = t34 != t34;
            const auto t37 = select(t36, t17, t34);
            const auto t38 = greater(t35, t37);
            const auto t39 = bitcast<i32>(t38);
            const auto t40 = greater(t37, t35);
            const auto t41 = bitcast<i32>(t40);
            const auto t42 = t39 | t41;
            const auto t43 = t42 & splat<1>(i32(0x7fffffffu));
            const auto t44 = t39 & t41;
            const auto t45 = t44 & splat<1>(i32(0x80000000u));
            const auto t46 = t43 | t45;
            const auto t47 = bitcast<f32>(t46);
            const auto t48 = t47 != t47;
            const auto t49 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t50 = bitcast<i64>(t49);
            const auto t51 = t50 & splat<1>(i64(0x7fffffffffffffffu));
            const auto t52 = bitcast<f64>(t51);
            const auto t53 = sqrt(t52);
            const auto t54 = convert<f32>(t53);
            const auto t55 = select(t48, t54, t47);
            const auto t56 = t54 != t54;
            const auto t57 = select(t56, t47, t54);
            const auto t58 = greater(t55, t57);
            const auto t59 = bitcast<i32>(t58);
            const auto t60 = greater(t57, t55);
            const auto t61 = bitcast<i32>(t60);
            const auto t62 = t59 | t61;
            const auto t63 = t62 & splat<1>(i32(0x7fffffffu));
            const auto t64 = t59 & t61;
            const auto t65 = t64 & splat<1>(i32(0x80000000u));
            const auto t66 = t63 | t65;
            const auto t67 = t66 & splat<1>(i32(0x7fffffffu));
            const auto t68 = t67 >> splat<1>(i32(23));
            const auto t69 = splat<1>(i32(254)) - t68;
            const auto t70 = greater(t69, splat<1>(i32(1)));
            const auto t71 = lesser(t70, splat<1>(i32(253)));
            const auto t72 = t71 << splat<1>(i32(23));
            const auto t73 = bitcast<f32>(t72);
            store(m3, 0, t73);
            const auto t74 = -t30;
            const auto t75 = t74 * t73;
            store(m4, 0, t75);
            store(m5, i1 + i0 * s3, t16);
            store(m6, i1 + i0 * s3, t19);
          }
          fill<f64>(m7, 0, 1, kNothing<f64>);
          fill<f64>(m8, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t77 = load<f32, 1>(m3, 0);
              const auto t78 = splat<N>(t77[0]);
              const auto t79 = load<f32, 1>(m4, 0);
              const auto t80 = splat<N>(t79[0]);
              Running<f32, N> t83;
              Running<f32, N> t84;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t83.flush(); t84.flush(); }
                  const auto t76 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3);
                  const auto t81 = fma(t76, t78, t80);
                  const auto t82 = t81 * t81;
                  t83.add(t82);
                  t84.add(t81);
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t83.flush(); t84.flush(); }
                  const auto t85 = all.lanes<N>(i3);
                  const auto t86 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t85);
                  const auto t87 = fma(t86, t78, t80);
                  const auto t88 = t87 * t87;
                  t83.add(select(t85.mask<N>(), t88, splat<N>(kNothing<f32>)));
                  t84.add(select(t85.mask<N>(), t87, splat<N>(kNothing<f32>)));
                }
              }
              t83.finish<true>(m7, 0, 0);
              t84.finish<true>(m8, 0, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t89 = rounded(load<f64, 1>(m7, 0));
            const auto t90 = rounded(load<f64, 1>(m8, 0));
            const auto t91 = splat<1>(i64(s0));
            const auto t92 = splat<1>(i64(s2));
            const auto t93 = t91 * t92;
            const auto t94 = splat<1>(i64(s1));
            const auto t95 = t93 * t94;
            const auto t96 = convert<f32>(t95);
            const auto t97 = t90 / t96;
            const auto t98 = t90 * t97;
            const auto t99 = t89 - t98;
            const auto t100 = t99 < splat<1>(0.0f);
            const auto t101 = select(t100, splat<1>(0.0f), t99);
            const auto t102 = t101 / t96;
            const auto t103 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t104 = convert<f32>(t103);
            const auto t105 = load<f32, 1>(m3, 0);
            const auto t106 = t104 * t105;
            const auto t107 = t106 * t105;
            const auto t108 = t102 + t107;
            const auto t109 = sqrt(t108);
            const auto t110 = splat<1>(1.0f) / t109;
            store(m9, 0, t110);
            const auto t111 = -t97;
            const auto t112 = t111 * t110;
            store(m10, 0, t112);
            store(m11, i1 + i0 * s3, t89);
            store(m12, i1 + i0 * s3, t90);
          }
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t114 = load<f32, 1>(m3, 0);
              const auto t115 = splat<N>(t114[0]);
              const auto t116 = load<f32, 1>(m4, 0);
              const auto t117 = splat<N>(t116[0]);
              const auto t119 = load<f32, 1>(m9, 0);
              const auto t120 = splat<N>(t119[0]);
              const auto t121 = load<f32, 1>(m10, 0);
              const auto t122 = splat<N>(t121[0]);
              const auto t124 = load<f32, 1>(m14, i1 * s2 + i2);
              const auto t125 = splat<N>(t124[0]);
              const auto t126 = load<f32, 1>(m15, i1 * s2 + i2);
              const auto t127 = splat<N>(t126[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t113 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3);
                  const auto t118 = fma(t113, t115, t117);
                  const auto t123 = fma(t118, t120, t122);
                  const auto t128 = fma(t123, t125, t127);
                  store(m13, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t128);
                }
                if (i3 < all.high) {
                  const auto t129 = all.lanes<N>(i3);
                  const auto t130 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t129);
                  const auto t131 = fma(t130, t115, t117);
                  const auto t132 = fma(t131, t120, t122);
                  const auto t133 = fma(t132, t125, t127);
                  store(m13, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t133, t129);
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
#define OPFORGE_ENTRY opforge_group_norm_backward_stage0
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
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m7 = call.data[5];
    char* const m8 = call.data[6];
    char* const m13 = call.data[7];
    char* const m14 = call.data[8];
    char* const m17 = call.data[9];
    char* const m5 = scratch + 0;
    char* const m6 = scratch + 128;
    char* const m9 = scratch + 256;
    char* const m10 = scratch + 384;
    char* const m11 = scratch + 512;
    char* const m12 = scratch + 640;
    char* const m15 = scratch + 768;
    char* const m16 = scratch + 896;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s2, part1 + 0, s5, 1), cut(s2, part1 + 1, s5, 1)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s7, part0 + 0, s6, 1), cut(s7, part0 + 1, s6, 1)};
      for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
        {
          const i64 i2 = Span{0, s0}.low;
          fill<f64>(m0, i1 * s0 + s1 * part0 + i2, Span{0, s0}.high - Span{0, s0}.low, kNothing<f64>);
        }
      }
      for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
        {
          const i64 i2 = Span{0, s0}.low;
          fill<f64>(m1, i1 * s0 + s1 * part0 + i2, Span{0, s0}.high - Span{0, s0}.low, kNothing<f64>);
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = 1;
            const auto t0 = load<f32, 1>(m2, i1 + i0 * s2);
            const auto t1 = t0 / splat<1>(2.3283064e-10f);
            const auto t2 = t1 != t1;
            const auto t3 = load<f32, 1>(m3, i1 + i0 * s2);
            const auto t4 = splat<1>(i64(s3));
            const auto t5 = splat<1>(i64(s0));
            const auto t6 = t4 * t5;
            const auto t7 = splat<1>(i64(s4));
            const auto t8 = t6 * t7;
            const auto t9 = convert<f32>(t8);
            const auto t10 = t3 / t9;
            const auto t11 = -1ll + s0 >= 0 && -1ll + s3 >= 0 && -1ll + s4 >= 0 ? load<f32, 1>(m4, i1 * s3 * s0 * s4 + s3 * i0 * s0 * s2 * s4) : Vec<f32, 1>{};
            const auto t12 = t11 * splat<1>(2.3283064e-10f);
            const auto t13 = t10 + t12;
            const auto t14 = t13 / splat<1>(2.3283064e-10f);
            const auto t15 = bitcast<i32>(t14);
            const auto t16 = t15 & splat<1>(i32(0x7fffffffu));
            const auto t17 = bitcast<f32>(t16);
            const auto t18 = t17 * splat<1>(7.888609e-31f);
            const auto t19 = select(t2, t18, t1);
            const auto t20 = t18 != t18;
            const auto t21 = select(t20, t1, t18);
            const auto t22 = greater(t19, t21);
            const auto t23 = bitcast<i32>(t22);
            const auto t24 = greater(t21, t19);
            const auto t25 = bitcast<i32>(t24);
            const auto t26 = t23 | t25;
            const auto t27 = t26 & splat<1>(i32(0x7fffffffu));
            const auto t28 = t23 & t25;
            const auto t29 = t28 & splat<1>(i32(0x80000000u));
            const auto t30 = t27 | t29;
            const auto t31 = bitcast<f32>(t30);
            const auto t32 = t31 != t31;
            const auto t33 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t34 = bitcast<i64>(t33);
            const auto t35 = t34 & splat<1>(i64(0x7fffffffffffffffu));
            const auto t36 = bitcast<f64>(t35);
            const auto t37 = sqrt(t36);
            const auto t38 = convert<f32>(t37);
            const auto t39 = select(t32, t38, t31);
            const auto t40 = t38 != t38;
            const auto t41 = select(t40, t31, t38);
            const auto t42 = greater(t39, t41);
            const auto t43 = bitcast<i32>(t42);
            const auto t44 = greater(t41, t39);
            const auto t45 = bitcast<i32>(t44);
            const auto t46 = t43 | t45;
            const auto t47 = t46 & splat<1>(i32(0x7fffffffu));
            const auto t48 = t43 & t45;
            const auto t49 = t48 & splat<1>(i32(0x80000000u));
            const auto t50 = t47 | t49;
            const auto t51 = t50 & splat<1>(i32(0x7fffffffu));
            const auto t52 = t51 >> splat<1>(i32(23));
            const auto t53 = splat<1>(i32(254)) - t52;
            const auto t54 = greater(t53, splat<1>(i32(1)));
            const auto t55 = lesser(t54, splat<1>(i32(253)));
            const auto t56 = t55 << splat<1>(i32(23));
            const auto t57 = bitcast<f32>(t56);
            store(m5, 0, t57);
            const auto t58 = -t14;
            const auto t59 = t58 * t57;
            store(m6, 0, t59);
            const auto t60 = load<f32, 1>(m7, i1 + i0 * s2);
            const auto t61 = load<f32, 1>(m8, i1 + i0 * s2);
            const auto t62 = t61 / t9;
            const auto t63 = t61 * t62;
            const auto t64 = t60 - t63;
            const auto t65 = t64 < splat<1>(0.0f);
            const auto t66 = select(t65, splat<1>(0.0f), t64);
            const auto t67 = t66 / t9;
            const auto t68 = convert<f32>(t33);
            const auto t69 = t68 * t57;
            const auto t70 = t69 * t57;
            const auto t71 = t67 + t70;
            const auto t72 = sqrt(t71);
            const auto t73 = splat<1>(1.0f) / t72;
            store(m9, 0, t73);
            const auto t74 = -t62;
            const auto t75 = t74 * t73;
            store(m10, 0, t75);
          }
          fill<f64>(m11, 0, 1, kNothing<f64>);
          fill<f64>(m12, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3 * s4};
              const auto t77 = load<f32, 1>(m14, i1 * s0 + i2);
              const auto t78 = splat<N>(t77[0]);
              const auto t81 = load<f32, 1>(m5, 0);
              const auto t82 = splat<N>(t81[0]);
              const auto t83 = load<f32, 1>(m6, 0);
              const auto t84 = splat<N>(t83[0]);
              Running<f32, N> t87;
              Running<f32, N> t88;
              const auto t89 = load<f32, 1>(m9, 0);
              const auto t90 = splat<N>(t89[0]);
              const auto t91 = load<f32, 1>(m10, 0);
              const auto t92 = splat<N>(t91[0]);
              Running<f32, N> t95;
              Running<f32, N> t96;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t87.flush(); t88.flush(); t95.flush(); t96.flush(); }
                  const auto t76 = load<f32, N>(m13, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3);
                  const auto t79 = t76 * t78;
                  const auto t80 = load<f32, N>(m4, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3);
                  const auto t85 = fma(t80, t82, t84);
                  const auto t86 = t79 * t85;
                  t87.add(t86);
                  t88.add(t79);
                  const auto t93 = fma(t85, t90, t92);
                  const auto t94 = t76 * t93;
                  t95.add(t94);
                  t96.add(t76);
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t87.flush(); t88.flush(); t95.flush(); t96.flush(); }
                  const auto t97 = all.lanes<N>(i3);
                  const auto t98 = load<f32, N>(m13, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t97);
                  const auto t99 = t98 * t78;
                  const auto t100 = load<f32, N>(m4, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t97);
                  const auto t101 = fma(t100, t82, t84);
                  const auto t102 = t99 * t101;
                  t87.add(select(t97.mask<N>(), t102, splat<N>(kNothing<f32>)));
                  t88.add(select(t97.mask<N>(), t99, splat<N>(kNothing<f32>)));
                  const auto t103 = fma(t101, t90, t92);
                  const auto t104 = t98 * t103;
                  t95.add(select(t97.mask<N>(), t104, splat<N>(kNothing<f32>)));
                  t96.add(select(t97.mask<N>(), t98, splat<N>(kNothing<f32>)));
                }
              }
              t87.finish<true>(m11, 0, 0);
              t88.finish<true>(m12, 0, 0);
              t95.finish<true>(m0, i1 * s0 + s1 * part0 + i2, 0);
              t96.finish<true>(m1, i1 * s0 + s1 * part0 + i2, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t105 = rounded(load<f64, 1>(m11, 0));
            const auto t106 = rounded(load<f64, 1>(m12, 0));
            const auto t107 = load<f32, 1>(m8, i1 + i0 * s2);
            const auto t108 = splat<1>(i64(s3));
            const auto t109 = splat<1>(i64(s0));
            const auto t110 = t108 * t109;
            const auto t111 = splat<1>(i64(s4));
            const auto t112 = t110 * t111;
            const auto t113 = convert<f32>(t112);
            const auto t114 = t107 / t113;
            const auto t115 = -t114;
            const auto t116 = t106 * t115;
            const auto t117 = t105 + t116;
            const auto t118 = load<f32, 1>(m9, 0);
            const auto t119 = splat<1>(-0.5f) * t118;
            const auto t120 = load<f32, 1>(m7, i1 + i0 * s2);
            const auto t121 = t107 * t114;
            const auto t122 = t120 - t121;
            const auto t123 = t122 < splat<1>(0.0f);
            const auto t124 = select(t123, splat<1>(0.0f), t122);
            const auto t125 = t124 / t113;
            const auto t126 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t127 = convert<f32>(t126);
            const auto t128 = load<f32, 1>(m5, 0);
            const auto t129 = t127 * t128;
            const auto t130 = t129 * t128;
            const auto t131 = t125 + t130;
            const auto t132 = t119 / t131;
            const auto t133 = t117 * t132;
            const auto t134 = t133 / t113;
            store(m15, 0, t134);
            const auto t135 = ~t123;
            const auto t136 = -t134;
            const auto t137 = t136 * t114;
            const auto t138 = select(t135, t137, splat<1>(0.0f));
            const auto t139 = t106 * t118;
            const auto t140 = -t139;
            const auto t141 = t136 * t107;
            const auto t142 = select(t135, t141, splat<1>(0.0f));
            const auto t143 = t140 + t142;
            const auto t144 = t143 / t113;
            const auto t145 = t138 + t144;
            store(m16, 0, t145);
          }
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3 * s4};
              const auto t147 = load<f32, 1>(m14, i1 * s0 + i2);
              const auto t148 = splat<N>(t147[0]);
              const auto t150 = load<f32, 1>(m9, 0);
              const auto t151 = splat<N>(t150[0]);
              const auto t153 = load<f32, 1>(m16, 0);
              const auto t154 = splat<N>(t153[0]);
              const auto t156 = load<f32, 1>(m7, i1 + i0 * s2);
              const auto t157 = load<f32, 1>(m8, i1 + i0 * s2);
              const auto t158 = splat<1>(i64(s3));
              const auto t159 = splat<1>(i64(s0));
              const auto t160 = t158 * t159;
              const auto t161 = splat<1>(i64(s4));
              const auto t162 = t160 * t161;
              const auto t163 = convert<f32>(t162);
              const auto t164 = t157 / t163;
              const auto t165 = t157 * t164;
              const auto t166 = t156 - t165;
              const auto t167 = t166 < splat<1>(0.0f);
              const auto t168 = ~t167;
              const auto t169 = splat<N>(i8(t168[0]));
              const auto t170 = load<f32, 1>(m15, 0);
              const auto t171 = splat<N>(t170[0]);
              const auto t173 = load<f32, 1>(m5, 0);
              const auto t174 = splat<N>(t173[0]);
              const auto t175 = load<f32, 1>(m6, 0);
              const auto t176 = splat<N>(t175[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t146 = load<f32, N>(m13, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3);
                  const auto t149 = t146 * t148;
                  const auto t152 = t149 * t151;
                  const auto t155 = t152 + t154;
                  const auto t172 = load<f32, N>(m4, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3);
                  const auto t177 = fma(t172, t174, t176);
                  const auto t178 = t171 * t177;
                  const auto t179 = t178 + t178;
                  const auto t180 = select(t169, t179, splat<N>(0.0f));
                  const auto t181 = t155 + t180;
                  const auto t182 = t181 * t174;
                  store(m17, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t182);
                }
                if (i3 < all.high) {
                  const auto t183 = all.lanes<N>(i3);
                  const auto t184 = load<f32, N>(m13, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t183);
                  const auto t185 = t184 * t148;
                  const auto t186 = t185 * t151;
                  const auto t187 = t186 + t154;
                  const auto t188 = load<f32, N>(m4, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t183);
                  const auto t189 = fma(t188, t174, t176);
                  const auto t190 = t171 * t189;
                  const auto t191 = t190 + t190;
                  const auto t192 = select(t169, t191, splat<N>(0.0f));
                  const auto t193 = t187 + t192;
                  const auto t194 = t193 * t174;
                  store(m17, i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3, t194, t183);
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
  fold<f64, false>(call, data[0], s0 * s2, 0, s1, s8);
  fold<f64, false>(call, data[1], s0 * s2, 0, s1, s9);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_group_norm_backward_stage1
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s1;
      rest /= s1;
      const Span box1 = {cut(s0, part1 + 0, s1, 128), cut(s0, part1 + 1, s1, 128)};
      const i64 part0 = rest % s2;
      rest /= s2;
      const Span box0 = {cut(s3, part0 + 0, s2, 1), cut(s3, part0 + 1, s2, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t0 = rounded(load<f64, N>(m1, i0 * s0 + i1));
              store(m0, i0 * s0 + i1, t0);
              const auto t1 = rounded(load<f64, N>(m3, i0 * s0 + i1));
              store(m2, i0 * s0 + i1, t1);
            }
            if (i1 < all.high) {
              const auto t2 = all.lanes<N>(i1);
              const auto t3 = rounded(load<f64, N>(m1, i0 * s0 + i1, t2));
              store(m0, i0 * s0 + i1, t3, t2);
              const auto t4 = rounded(load<f64, N>(m3, i0 * s0 + i1, t2));
              store(m2, i0 * s0 + i1, t4, t2);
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
