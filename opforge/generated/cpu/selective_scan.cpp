// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_selective_scan_stage0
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
    char* const m2 = call.data[0];
    char* const m3 = call.data[1];
    char* const m4 = call.data[2];
    char* const m5 = call.data[3];
    char* const m6 = call.data[4];
    char* const m7 = call.data[5];
    char* const m8 = call.data[6];
    char* const m9 = call.data[7];
    char* const m10 = call.data[8];
    char* const m0 = scratch + s6;
    char* const m1 = scratch + s7;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s3;
      rest /= s3;
      const Span box1 = {cut(s1, part1, s3, 1), cut(s1, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            const i64 i3 = Span{0, s0}.low;
            fill<f64>(m0, i3, Span{0, s0}.high - Span{0, s0}.low, kNothing<f64>);
          }
          {
            const i64 i3 = Span{0, s0}.low;
            fill<f32>(m1, i3, Span{0, s0}.high - Span{0, s0}.low, kNothing<f32>);
          }
          i64 t73 = 0;
          const auto t74 = [&] {
            {
              const i64 i3 = Span{0, s0}.low;
              flush(m0, i3, m1, i3, Span{0, s0}.high - Span{0, s0}.low);
            }
          }
          ;
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0};
              const auto t2 = all;
              const auto t4 = load<f32, 1>(m3, i1 * s2 + i2);
              const auto t5 = splat<N>(t4[0]);
              Scan<f32, f64, N, false, false> t33;
              const Span inside = all & t2;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t0 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t1 = t0 == splat<N>(i32(0));
                  const auto t3 = load<f32, N>(m2, i3 + s0 * s1 * i0 + s0 * i1);
                  const auto t6 = t3 * t5;
                  const auto t7 = greater(splat<N>(-120.0f), t6);
                  const auto t8 = lesser(splat<N>(120.0f), t7);
                  const auto t9 = fma(t8, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t10 = t9 - splat<N>(1.2583166e+07f);
                  const auto t11 = fma(t10, splat<N>(-0.6931472f), t8);
                  const auto t12 = fma(t10, splat<N>(1.9046542e-09f), t11);
                  const auto t13 = t12 * t12;
                  const auto t14 = fma(splat<N>(0.008366557f), t12, splat<N>(0.0416672f));
                  const auto t15 = fma(splat<N>(0.0013882524f), t13, t14);
                  const auto t16 = fma(splat<N>(0.16666543f), t12, splat<N>(0.49999997f));
                  const auto t17 = fma(t15, t13, t16);
                  const auto t18 = fma(t13, t17, t12);
                  const auto t19 = bitcast<u32>(t9);
                  const auto t20 = t19 >> splat<N>(u32(1));
                  const auto t21 = t20 << splat<N>(u32(23));
                  const auto t22 = bitcast<f32>(t21);
                  const auto t23 = fma(t18, t22, t22);
                  const auto t24 = t19 - t20;
                  const auto t25 = t24 << splat<N>(u32(23));
                  const auto t26 = bitcast<f32>(t25);
                  const auto t27 = t23 * t26;
                  const auto t28 = select(t1, splat<N>(0.0f), t27);
                  const auto t29 = load<f32, N>(m4, i3 + s0 * s1 * i0 + s0 * i1);
                  const auto t30 = t3 * t29;
                  const auto t31 = load<f32, N>(m5, i3 + s0 * s2 * i0 + s0 * i2);
                  const auto t32 = t30 * t31;
                  const auto t34 = t33(t28, t32, false);
                  const auto t35 = fma(t28, t34, t32);
                  const auto t36 = load<f32, N>(m6, i3 + s0 * s2 * i0 + s0 * i2);
                  const auto t37 = t35 * t36;
                  store(m1, i3, t37 + load<f32, N>(m1, i3));
                }
                if (i3 < all.high) {
                  const auto t38 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t39 = t38 == splat<N>(i32(0));
                  const auto t40 = t2.lanes<N>(i3);
                  const auto t41 = load<f32, N>(m2, i3 + s0 * s1 * i0 + s0 * i1, t40);
                  const auto t42 = t41 * t5;
                  const auto t43 = greater(splat<N>(-120.0f), t42);
                  const auto t44 = lesser(splat<N>(120.0f), t43);
                  const auto t45 = fma(t44, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t46 = t45 - splat<N>(1.2583166e+07f);
                  const auto t47 = fma(t46, splat<N>(-0.6931472f), t44);
                  const auto t48 = fma(t46, splat<N>(1.9046542e-09f), t47);
                  const auto t49 = t48 * t48;
                  const auto t50 = fma(splat<N>(0.008366557f), t48, splat<N>(0.0416672f));
                  const auto t51 = fma(splat<N>(0.0013882524f), t49, t50);
                  const auto t52 = fma(splat<N>(0.16666543f), t48, splat<N>(0.49999997f));
                  const auto t53 = fma(t51, t49, t52);
                  const auto t54 = fma(t49, t53, t48);
                  const auto t55 = bitcast<u32>(t45);
                  const auto t56 = t55 >> splat<N>(u32(1));
                  const auto t57 = t56 << splat<N>(u32(23));
                  const auto t58 = bitcast<f32>(t57);
                  const auto t59 = fma(t54, t58, t58);
                  const auto t60 = t55 - t56;
                  const auto t61 = t60 << splat<N>(u32(23));
                  const auto t62 = bitcast<f32>(t61);
                  const auto t63 = t59 * t62;
                  const auto t64 = select(t39, splat<N>(0.0f), t63);
                  const auto t65 = load<f32, N>(m4, i3 + s0 * s1 * i0 + s0 * i1, t40);
                  const auto t66 = t41 * t65;
                  const auto t67 = load<f32, N>(m5, i3 + s0 * s2 * i0 + s0 * i2, t40);
                  const auto t68 = t66 * t67;
                  const auto t69 = t33(select(t40.mask<N>(), t64, splat<N>(f32(1))), select(t40.mask<N>(), t68, splat<N>(f32(0))), false);
                  const auto t70 = fma(t64, t69, t68);
                  const auto t71 = load<f32, N>(m6, i3 + s0 * s2 * i0 + s0 * i2, t40);
                  const auto t72 = t70 * t71;
                  store(m1, i3, t72 + load<f32, N>(m1, i3, t40), t40);
                }
              }
            }
            if (++t73 % 16 == 0) t74();
          }
          if (t73 % 16) t74();
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s0};
            const auto t75 = all;
            const auto t78 = load<f32, 1>(m8, i1);
            const auto t79 = splat<N>(t78[0]);
            const Span inside = all & t75;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t76 = convert<f32>(load<f64, N>(m0, i3));
                const auto t77 = t76 + splat<N>(0.0f);
                const auto t80 = load<f32, N>(m4, i3 + s0 * s1 * i0 + s0 * i1);
                const auto t81 = t79 * t80;
                const auto t82 = t77 + t81;
                const auto t83 = load<f32, N>(m9, i3 + s0 * s1 * i0 + s0 * i1);
                const auto t84 = greater(splat<N>(-0.0f), t83);
                const auto t85 = bitcast<i32>(t83);
                const auto t86 = t85 | splat<N>(i32(0x80000000u));
                const auto t87 = bitcast<f32>(t86);
                const auto t88 = greater(splat<N>(-112.0f), t87);
                const auto t89 = fma(t88, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t90 = t89 - splat<N>(1.2583079e+07f);
                const auto t91 = fma(t90, splat<N>(-0.6931472f), t88);
                const auto t92 = fma(t90, splat<N>(1.9046542e-09f), t91);
                const auto t93 = t92 * t92;
                const auto t94 = fma(splat<N>(0.008366557f), t92, splat<N>(0.0416672f));
                const auto t95 = fma(splat<N>(0.0013882524f), t93, t94);
                const auto t96 = fma(splat<N>(0.16666543f), t92, splat<N>(0.49999997f));
                const auto t97 = fma(t95, t93, t96);
                const auto t98 = fma(t93, t97, t92);
                const auto t99 = bitcast<u32>(t89);
                const auto t100 = t99 << splat<N>(u32(23));
                const auto t101 = bitcast<f32>(t100);
                const auto t102 = t88 * t101;
                const auto t103 = fma(t98, t102, t102);
                const auto t104 = t101 + splat<N>(1.0995116e+12f);
                const auto t105 = fma(t98, t101, t104);
                const auto t106 = t103 / t105;
                const auto t107 = t84 + t106;
                const auto t108 = t82 * t107;
                store(m7, i3 + s0 * s1 * i0 + s0 * i1, t108);
                store(m10, i3 + s0 * s1 * i0 + s0 * i1, t76);
              }
              if (i3 < all.high) {
                const auto t109 = t75.lanes<N>(i3);
                const auto t110 = convert<f32>(load<f64, N>(m0, i3, t109));
                const auto t111 = t110 + splat<N>(0.0f);
                const auto t112 = load<f32, N>(m4, i3 + s0 * s1 * i0 + s0 * i1, t109);
                const auto t113 = t79 * t112;
                const auto t114 = t111 + t113;
                const auto t115 = load<f32, N>(m9, i3 + s0 * s1 * i0 + s0 * i1, t109);
                const auto t116 = greater(splat<N>(-0.0f), t115);
                const auto t117 = bitcast<i32>(t115);
                const auto t118 = t117 | splat<N>(i32(0x80000000u));
                const auto t119 = bitcast<f32>(t118);
                const auto t120 = greater(splat<N>(-112.0f), t119);
                const auto t121 = fma(t120, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t122 = t121 - splat<N>(1.2583079e+07f);
                const auto t123 = fma(t122, splat<N>(-0.6931472f), t120);
                const auto t124 = fma(t122, splat<N>(1.9046542e-09f), t123);
                const auto t125 = t124 * t124;
                const auto t126 = fma(splat<N>(0.008366557f), t124, splat<N>(0.0416672f));
                const auto t127 = fma(splat<N>(0.0013882524f), t125, t126);
                const auto t128 = fma(splat<N>(0.16666543f), t124, splat<N>(0.49999997f));
                const auto t129 = fma(t127, t125, t128);
                const auto t130 = fma(t125, t129, t124);
                const auto t131 = bitcast<u32>(t121);
                const auto t132 = t131 << splat<N>(u32(23));
                const auto t133 = bitcast<f32>(t132);
                const auto t134 = t120 * t133;
                const auto t135 = fma(t130, t134, t134);
                const auto t136 = t133 + splat<N>(1.0995116e+12f);
                const auto t137 = fma(t130, t133, t136);
                const auto t138 = t135 / t137;
                const auto t139 = t116 + t138;
                const auto t140 = t114 * t139;
                store(m7, i3 + s0 * s1 * i0 + s0 * i1, t140, t109);
                store(m10, i3 + s0 * s1 * i0 + s0 * i1, t110, t109);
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
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage0
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    char* const m1 = call.data[0];
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m4 = call.data[3];
    char* const m5 = call.data[4];
    char* const m6 = call.data[5];
    char* const m7 = call.data[6];
    char* const m0 = scratch + s4;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s1, part0, s3, 1), cut(s1, part0 + 1, s3, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        fill<f64>(m0, 0, 1, kNothing<f64>);
        for (i64 i1 = Span{0, s2}.low; i1 < Span{0, s2}.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s0};
            const auto t0 = all;
            Running<f32, N> t30;
            const auto t33 = load<f32, 1>(m6, i0);
            const auto t34 = splat<N>(t33[0]);
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = load<f32, N>(m1, i2 + s0 * s1 * i1 + s0 * i0);
                const auto t2 = load<f32, N>(m2, i2 + s0 * s1 * i1 + s0 * i0);
                const auto t3 = greater(splat<N>(-0.0f), t2);
                const auto t4 = bitcast<i32>(t2);
                const auto t5 = t4 | splat<N>(i32(0x80000000u));
                const auto t6 = bitcast<f32>(t5);
                const auto t7 = greater(splat<N>(-112.0f), t6);
                const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t9 = t8 - splat<N>(1.2583079e+07f);
                const auto t10 = fma(t9, splat<N>(-0.6931472f), t7);
                const auto t11 = fma(t9, splat<N>(1.9046542e-09f), t10);
                const auto t12 = t11 * t11;
                const auto t13 = fma(splat<N>(0.008366557f), t11, splat<N>(0.0416672f));
                const auto t14 = fma(splat<N>(0.0013882524f), t12, t13);
                const auto t15 = fma(splat<N>(0.16666543f), t11, splat<N>(0.49999997f));
                const auto t16 = fma(t14, t12, t15);
                const auto t17 = fma(t12, t16, t11);
                const auto t18 = bitcast<u32>(t8);
                const auto t19 = t18 << splat<N>(u32(23));
                const auto t20 = bitcast<f32>(t19);
                const auto t21 = t7 * t20;
                const auto t22 = fma(t17, t21, t21);
                const auto t23 = t20 + splat<N>(1.0995116e+12f);
                const auto t24 = fma(t17, t20, t23);
                const auto t25 = t22 / t24;
                const auto t26 = t3 + t25;
                const auto t27 = t1 * t26;
                const auto t28 = load<f32, N>(m3, i2 + s0 * s1 * i1 + s0 * i0);
                const auto t29 = t27 * t28;
                t30.add(t29);
                const auto t31 = load<f32, N>(m5, i2 + s0 * s1 * i1 + s0 * i0);
                const auto t32 = t31 + splat<N>(0.0f);
                const auto t35 = t34 * t28;
                const auto t36 = t32 + t35;
                const auto t37 = t1 * t36;
                const auto t38 = splat<N>(0.0f) < t2;
                const auto t39 = fma(t17, t20, t20);
                const auto t40 = t7 + splat<N>(1.0f);
                const auto t41 = fma(t40, splat<N>(1.0995116e+12f), t39);
                const auto t42 = t39 * t41;
                const auto t43 = t24 * t24;
                const auto t44 = t42 / t43;
                const auto t45 = splat<N>(1.0f) - t44;
                const auto t46 = select(t38, t45, t44);
                const auto t47 = t37 * t46;
                store(m4, i2 + s0 * s1 * i1 + s0 * i0, t47);
                if (++taken % 8 == 0) { t30.flush(); }
              }
              if (i2 < all.high) {
                const auto t48 = t0.lanes<N>(i2);
                const auto t49 = load<f32, N>(m1, i2 + s0 * s1 * i1 + s0 * i0, t48);
                const auto t50 = load<f32, N>(m2, i2 + s0 * s1 * i1 + s0 * i0, t48);
                const auto t51 = greater(splat<N>(-0.0f), t50);
                const auto t52 = bitcast<i32>(t50);
                const auto t53 = t52 | splat<N>(i32(0x80000000u));
                const auto t54 = bitcast<f32>(t53);
                const auto t55 = greater(splat<N>(-112.0f), t54);
                const auto t56 = fma(t55, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t57 = t56 - splat<N>(1.2583079e+07f);
                const auto t58 = fma(t57, splat<N>(-0.6931472f), t55);
                const auto t59 = fma(t57, splat<N>(1.9046542e-09f), t58);
                const auto t60 = t59 * t59;
                const auto t61 = fma(splat<N>(0.008366557f), t59, splat<N>(0.0416672f));
                const auto t62 = fma(splat<N>(0.0013882524f), t60, t61);
                const auto t63 = fma(splat<N>(0.16666543f), t59, splat<N>(0.49999997f));
                const auto t64 = fma(t62, t60, t63);
                const auto t65 = fma(t60, t64, t59);
                const auto t66 = bitcast<u32>(t56);
                const auto t67 = t66 << splat<N>(u32(23));
                const auto t68 = bitcast<f32>(t67);
                const auto t69 = t55 * t68;
                const auto t70 = fma(t65, t69, t69);
                const auto t71 = t68 + splat<N>(1.0995116e+12f);
                const auto t72 = fma(t65, t68, t71);
                const auto t73 = t70 / t72;
                const auto t74 = t51 + t73;
                const auto t75 = t49 * t74;
                const auto t76 = load<f32, N>(m3, i2 + s0 * s1 * i1 + s0 * i0, t48);
                const auto t77 = t75 * t76;
                t30.add(select(t48.mask<N>(), t77, splat<N>(kNothing<f32>)));
                const auto t78 = load<f32, N>(m5, i2 + s0 * s1 * i1 + s0 * i0, t48);
                const auto t79 = t78 + splat<N>(0.0f);
                const auto t80 = t34 * t76;
                const auto t81 = t79 + t80;
                const auto t82 = t49 * t81;
                const auto t83 = splat<N>(0.0f) < t50;
                const auto t84 = fma(t65, t68, t68);
                const auto t85 = t55 + splat<N>(1.0f);
                const auto t86 = fma(t85, splat<N>(1.0995116e+12f), t84);
                const auto t87 = t84 * t86;
                const auto t88 = t72 * t72;
                const auto t89 = t87 / t88;
                const auto t90 = splat<N>(1.0f) - t89;
                const auto t91 = select(t83, t90, t89);
                const auto t92 = t82 * t91;
                store(m4, i2 + s0 * s1 * i1 + s0 * i0, t92, t48);
                if (++taken % 8 == 0) { t30.flush(); }
              }
            }
            t30.add_to(m0, 0, 0);
          }
        }
        {
          constexpr int N = 1;
          const auto t93 = convert<f32>(load<f64, 1>(m0, 0));
          store(m7, i0, t93);
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage1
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m6 = call.data[5];
    char* const m8 = call.data[6];
    char* const m10 = call.data[7];
    char* const m11 = call.data[8];
    char* const m14 = call.data[9];
    char* const m17 = call.data[10];
    char* const m18 = call.data[11];
    char* const m5 = scratch + s10;
    char* const m7 = scratch + s11;
    char* const m9 = scratch + s12;
    char* const m12 = scratch + s13;
    char* const m13 = scratch + s14;
    char* const m15 = scratch + s15;
    char* const m16 = scratch + s16;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s6;
      rest /= s6;
      const Span box2 = {cut(s1, part2, s6, 1), cut(s1, part2 + 1, s6, 1)};
      const i64 part1 = rest % s7;
      rest /= s7;
      const Span box1 = {cut(s4, part1, s7, 1), cut(s4, part1 + 1, s7, 1)};
      const i64 part0 = rest % s8;
      rest /= s8;
      const Span box0 = {cut(s9, part0, s8, 1), cut(s9, part0 + 1, s8, 1)};
      for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
        {
          const i64 i2 = box2.low;
          fill<f64>(m0, part0 * s0 + i1 * s1 + i2, box2.high - box2.low, kNothing<f64>);
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i2 = box2.low; i2 < box2.high; ++i2) {
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f64>(m1, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, Span{0, s2}.high - Span{0, s2}.low, kNothing<f64>);
          }
        }
        for (i64 i2 = box2.low; i2 < box2.high; ++i2) {
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f64>(m2, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, Span{0, s2}.high - Span{0, s2}.low, kNothing<f64>);
          }
        }
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s2};
            const auto t0 = all;
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t1 = load<f32, N>(m3, i3 + s2 * s4 * i0 + s2 * i1);
                const auto t2 = load<f32, N>(m4, i3 + s2 * s4 * i0 + s2 * i1);
                const auto t3 = greater(splat<N>(-0.0f), t2);
                const auto t4 = bitcast<i32>(t2);
                const auto t5 = t4 | splat<N>(i32(0x80000000u));
                const auto t6 = bitcast<f32>(t5);
                const auto t7 = greater(splat<N>(-112.0f), t6);
                const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t9 = t8 - splat<N>(1.2583079e+07f);
                const auto t10 = fma(t9, splat<N>(-0.6931472f), t7);
                const auto t11 = fma(t9, splat<N>(1.9046542e-09f), t10);
                const auto t12 = t11 * t11;
                const auto t13 = fma(splat<N>(0.008366557f), t11, splat<N>(0.0416672f));
                const auto t14 = fma(splat<N>(0.0013882524f), t12, t13);
                const auto t15 = fma(splat<N>(0.16666543f), t11, splat<N>(0.49999997f));
                const auto t16 = fma(t14, t12, t15);
                const auto t17 = fma(t12, t16, t11);
                const auto t18 = bitcast<u32>(t8);
                const auto t19 = t18 << splat<N>(u32(23));
                const auto t20 = bitcast<f32>(t19);
                const auto t21 = t7 * t20;
                const auto t22 = fma(t17, t21, t21);
                const auto t23 = t20 + splat<N>(1.0995116e+12f);
                const auto t24 = fma(t17, t20, t23);
                const auto t25 = t22 / t24;
                const auto t26 = t3 + t25;
                const auto t27 = t1 * t26;
                store(m5, i3, t27);
              }
              if (i3 < all.high) {
                const auto t28 = t0.lanes<N>(i3);
                const auto t29 = load<f32, N>(m3, i3 + s2 * s4 * i0 + s2 * i1, t28);
                const auto t30 = load<f32, N>(m4, i3 + s2 * s4 * i0 + s2 * i1, t28);
                const auto t31 = greater(splat<N>(-0.0f), t30);
                const auto t32 = bitcast<i32>(t30);
                const auto t33 = t32 | splat<N>(i32(0x80000000u));
                const auto t34 = bitcast<f32>(t33);
                const auto t35 = greater(splat<N>(-112.0f), t34);
                const auto t36 = fma(t35, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t37 = t36 - splat<N>(1.2583079e+07f);
                const auto t38 = fma(t37, splat<N>(-0.6931472f), t35);
                const auto t39 = fma(t37, splat<N>(1.9046542e-09f), t38);
                const auto t40 = t39 * t39;
                const auto t41 = fma(splat<N>(0.008366557f), t39, splat<N>(0.0416672f));
                const auto t42 = fma(splat<N>(0.0013882524f), t40, t41);
                const auto t43 = fma(splat<N>(0.16666543f), t39, splat<N>(0.49999997f));
                const auto t44 = fma(t42, t40, t43);
                const auto t45 = fma(t40, t44, t39);
                const auto t46 = bitcast<u32>(t36);
                const auto t47 = t46 << splat<N>(u32(23));
                const auto t48 = bitcast<f32>(t47);
                const auto t49 = t35 * t48;
                const auto t50 = fma(t45, t49, t49);
                const auto t51 = t48 + splat<N>(1.0995116e+12f);
                const auto t52 = fma(t45, t48, t51);
                const auto t53 = t50 / t52;
                const auto t54 = t31 + t53;
                const auto t55 = t29 * t54;
                store(m5, i3, t55, t28);
              }
            }
          }
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f64>(m6, i3 + s2 * s4 * i0 + s2 * i1 + s5 * part2, Span{0, s2}.high - Span{0, s2}.low, kNothing<f64>);
          }
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f32>(m7, i3, Span{0, s2}.high - Span{0, s2}.low, kNothing<f32>);
          }
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f64>(m8, i3 + s2 * s4 * i0 + s2 * i1 + s5 * part2, Span{0, s2}.high - Span{0, s2}.low, kNothing<f64>);
          }
          {
            const i64 i3 = Span{0, s2}.low;
            fill<f32>(m9, i3, Span{0, s2}.high - Span{0, s2}.low, kNothing<f32>);
          }
          i64 t187 = 0;
          const auto t188 = [&] {
            {
              const i64 i3 = Span{0, s2}.low;
              flush(m6, i3 + s2 * s4 * i0 + s2 * i1 + s5 * part2, m7, i3, Span{0, s2}.high - Span{0, s2}.low);
            }
            {
              const i64 i3 = Span{0, s2}.low;
              flush(m8, i3 + s2 * s4 * i0 + s2 * i1 + s5 * part2, m9, i3, Span{0, s2}.high - Span{0, s2}.low);
            }
          }
          ;
          for (i64 i2 = box2.low; i2 < box2.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s2};
              const auto t56 = all;
              const auto t58 = load<f32, 1>(m11, i1 * s1 + i2);
              const auto t59 = splat<N>(t58[0]);
              Scan<f32, f64, N, true, false> t89;
              const Span inside = all & t56;
              i64 taken = 0;
              for (i64 i3 = all.low + (all.high - all.low + N - 1) / N * N - N; i3 >= all.low; i3 -= N) {
                if (i3 + N <= inside.high) for (; i3 >= inside.low; i3 -= N) {
                  const auto t57 = load<f32, N>(m10, i3 + s2 * s4 * i0 + s2 * i1);
                  const auto t60 = t57 * t59;
                  const auto t61 = greater(splat<N>(-120.0f), t60);
                  const auto t62 = lesser(splat<N>(120.0f), t61);
                  const auto t63 = fma(t62, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t64 = t63 - splat<N>(1.2583166e+07f);
                  const auto t65 = fma(t64, splat<N>(-0.6931472f), t62);
                  const auto t66 = fma(t64, splat<N>(1.9046542e-09f), t65);
                  const auto t67 = t66 * t66;
                  const auto t68 = fma(splat<N>(0.008366557f), t66, splat<N>(0.0416672f));
                  const auto t69 = fma(splat<N>(0.0013882524f), t67, t68);
                  const auto t70 = fma(splat<N>(0.16666543f), t66, splat<N>(0.49999997f));
                  const auto t71 = fma(t69, t67, t70);
                  const auto t72 = fma(t67, t71, t66);
                  const auto t73 = bitcast<u32>(t63);
                  const auto t74 = t73 >> splat<N>(u32(1));
                  const auto t75 = t74 << splat<N>(u32(23));
                  const auto t76 = bitcast<f32>(t75);
                  const auto t77 = fma(t72, t76, t76);
                  const auto t78 = t73 - t74;
                  const auto t79 = t78 << splat<N>(u32(23));
                  const auto t80 = bitcast<f32>(t79);
                  const auto t81 = t77 * t80;
                  store(m12, i3, t81);
                  const auto t82 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t83 = t82 == splat<N>(i32(0));
                  const auto t84 = select(t83, splat<N>(0.0f), t81);
                  store(m13, i3, t84);
                  const auto t85 = load<f32, N>(m5, i3);
                  const auto t86 = load<f32, N>(m14, i3 + s2 * s1 * i0 + s2 * i2);
                  const auto t87 = t85 * t86;
                  store(m15, i3, t87);
                  const auto t88 = t87 * t84;
                  const auto t90 = t89(t84, t88, false);
                  store(m16, i3, t90);
                  const auto t91 = t87 + t90;
                  const auto t92 = load<f32, N>(m17, i3 + s2 * s1 * i0 + s2 * i2);
                  const auto t93 = t91 * t92;
                  store(m7, i3, t93 + load<f32, N>(m7, i3));
                  const auto t94 = load<f32, N>(m18, i3 + s2 * s4 * i0 + s2 * i1);
                  const auto t95 = t57 * t94;
                  const auto t96 = t91 * t95;
                  add_wide(m1, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, 0, t96, N);
                }
                if (i3 >= all.low) {
                  const auto t97 = t56.lanes<N>(i3);
                  const auto t98 = load<f32, N>(m10, i3 + s2 * s4 * i0 + s2 * i1, t97);
                  const auto t99 = t98 * t59;
                  const auto t100 = greater(splat<N>(-120.0f), t99);
                  const auto t101 = lesser(splat<N>(120.0f), t100);
                  const auto t102 = fma(t101, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t103 = t102 - splat<N>(1.2583166e+07f);
                  const auto t104 = fma(t103, splat<N>(-0.6931472f), t101);
                  const auto t105 = fma(t103, splat<N>(1.9046542e-09f), t104);
                  const auto t106 = t105 * t105;
                  const auto t107 = fma(splat<N>(0.008366557f), t105, splat<N>(0.0416672f));
                  const auto t108 = fma(splat<N>(0.0013882524f), t106, t107);
                  const auto t109 = fma(splat<N>(0.16666543f), t105, splat<N>(0.49999997f));
                  const auto t110 = fma(t108, t106, t109);
                  const auto t111 = fma(t106, t110, t105);
                  const auto t112 = bitcast<u32>(t102);
                  const auto t113 = t112 >> splat<N>(u32(1));
                  const auto t114 = t113 << splat<N>(u32(23));
                  const auto t115 = bitcast<f32>(t114);
                  const auto t116 = fma(t111, t115, t115);
                  const auto t117 = t112 - t113;
                  const auto t118 = t117 << splat<N>(u32(23));
                  const auto t119 = bitcast<f32>(t118);
                  const auto t120 = t116 * t119;
                  store(m12, i3, t120, t97);
                  const auto t121 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t122 = t121 == splat<N>(i32(0));
                  const auto t123 = select(t122, splat<N>(0.0f), t120);
                  store(m13, i3, t123, t97);
                  const auto t124 = load<f32, N>(m5, i3, t97);
                  const auto t125 = load<f32, N>(m14, i3 + s2 * s1 * i0 + s2 * i2, t97);
                  const auto t126 = t124 * t125;
                  store(m15, i3, t126, t97);
                  const auto t127 = t126 * t123;
                  const auto t128 = t89(select(t97.mask<N>(), t123, splat<N>(f32(1))), select(t97.mask<N>(), t127, splat<N>(f32(0))), false);
                  store(m16, i3, t128, t97);
                  const auto t129 = t126 + t128;
                  const auto t130 = load<f32, N>(m17, i3 + s2 * s1 * i0 + s2 * i2, t97);
                  const auto t131 = t129 * t130;
                  store(m7, i3, t131 + load<f32, N>(m7, i3, t97), t97);
                  const auto t132 = load<f32, N>(m18, i3 + s2 * s4 * i0 + s2 * i1, t97);
                  const auto t133 = t98 * t132;
                  const auto t134 = t129 * t133;
                  add_wide(m1, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, 0, t134, t97.high);
                }
              }
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s2};
              const auto t135 = all;
              Scan<f32, f64, N, false, false> t142;
              const auto t151 = load<f32, 1>(m11, i1 * s1 + i2);
              const auto t152 = splat<N>(t151[0]);
              Running<f32, N> t159;
              const Span inside = all & t135;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t136 = load<f32, N>(m13, i3);
                  const auto t137 = load<f32, N>(m10, i3 + s2 * s4 * i0 + s2 * i1);
                  const auto t138 = load<f32, N>(m18, i3 + s2 * s4 * i0 + s2 * i1);
                  const auto t139 = t137 * t138;
                  const auto t140 = load<f32, N>(m17, i3 + s2 * s1 * i0 + s2 * i2);
                  const auto t141 = t139 * t140;
                  const auto t143 = t142(t136, t141, false);
                  const auto t144 = load<f32, N>(m15, i3);
                  const auto t145 = t144 * t143;
                  const auto t146 = load<f32, N>(m16, i3);
                  const auto t147 = t146 * t143;
                  const auto t148 = t145 + t147;
                  const auto t149 = load<f32, N>(m12, i3);
                  const auto t150 = t148 * t149;
                  const auto t153 = t150 * t152;
                  store(m9, i3, t153 + load<f32, N>(m9, i3));
                  const auto t154 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t155 = t154 == splat<N>(i32(0));
                  const auto t156 = ~t155;
                  const auto t157 = t150 * t137;
                  const auto t158 = select(t156, t157, splat<N>(0.0f));
                  t159.add(t158);
                  const auto t160 = load<f32, N>(m5, i3);
                  const auto t161 = fma(t136, t143, t141);
                  const auto t162 = t160 * t161;
                  add_wide(m2, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, 0, t162, N);
                  if (++taken % 8 == 0) { t159.flush(); }
                }
                if (i3 < all.high) {
                  const auto t163 = t135.lanes<N>(i3);
                  const auto t164 = load<f32, N>(m13, i3, t163);
                  const auto t165 = load<f32, N>(m10, i3 + s2 * s4 * i0 + s2 * i1, t163);
                  const auto t166 = load<f32, N>(m18, i3 + s2 * s4 * i0 + s2 * i1, t163);
                  const auto t167 = t165 * t166;
                  const auto t168 = load<f32, N>(m17, i3 + s2 * s1 * i0 + s2 * i2, t163);
                  const auto t169 = t167 * t168;
                  const auto t170 = t142(select(t163.mask<N>(), t164, splat<N>(f32(1))), select(t163.mask<N>(), t169, splat<N>(f32(0))), false);
                  const auto t171 = load<f32, N>(m15, i3, t163);
                  const auto t172 = t171 * t170;
                  const auto t173 = load<f32, N>(m16, i3, t163);
                  const auto t174 = t173 * t170;
                  const auto t175 = t172 + t174;
                  const auto t176 = load<f32, N>(m12, i3, t163);
                  const auto t177 = t175 * t176;
                  const auto t178 = t177 * t152;
                  store(m9, i3, t178 + load<f32, N>(m9, i3, t163), t163);
                  const auto t179 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t180 = t179 == splat<N>(i32(0));
                  const auto t181 = ~t180;
                  const auto t182 = t177 * t165;
                  const auto t183 = select(t181, t182, splat<N>(0.0f));
                  t159.add(select(t163.mask<N>(), t183, splat<N>(kNothing<f32>)));
                  const auto t184 = load<f32, N>(m5, i3, t163);
                  const auto t185 = fma(t164, t170, t169);
                  const auto t186 = t184 * t185;
                  add_wide(m2, i3 + s2 * s1 * i0 + s2 * i2 + s3 * part1, 0, t186, t163.high);
                  if (++taken % 8 == 0) { t159.flush(); }
                }
              }
              t159.add_to(m0, part0 * s0 + i1 * s1 + i2, 0);
            }
            if (++t187 % 16 == 0) t188();
          }
          if (t187 % 16) t188();
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage2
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s3;
      rest /= s3;
      const Span box1 = {cut(s0, part1, s3, 128), cut(s0, part1 + 1, s3, 128)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t0 = all;
          const Span inside = all & t0;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m1, i0 * s0 + i1); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m1, k * s1 + i0 * s0 + i1); return total; }());
              store(m0, i0 * s0 + i1, t1);
            }
            if (i1 < all.high) {
              const auto t2 = t0.lanes<N>(i1);
              const auto t3 = convert<f32>([&] { auto total = load<f64, N>(m1, i0 * s0 + i1, t2); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m1, k * s1 + i0 * s0 + i1, t2); return total; }());
              store(m0, i0 * s0 + i1, t3, t2);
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
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage3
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
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    char* const m7 = call.data[7];
    char* const m8 = call.data[8];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s5;
      rest /= s5;
      const Span box2 = {cut(s0, part2, s5, 128), cut(s0, part2 + 1, s5, 128)};
      const i64 part1 = rest % s6;
      rest /= s6;
      const Span box1 = {cut(s1, part1, s6, 1), cut(s1, part1 + 1, s6, 1)};
      const i64 part0 = rest % s7;
      rest /= s7;
      const Span box0 = {cut(s8, part0, s7, 1), cut(s8, part0 + 1, s7, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t0 = all;
            const auto t28 = load<f32, 1>(m3, i1);
            const auto t29 = splat<N>(t28[0]);
            const Span inside = all & t0;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = load<f32, N>(m1, i2 + s0 * s1 * i0 + s0 * i1);
                const auto t2 = load<f32, N>(m2, i2 + s0 * s1 * i0 + s0 * i1);
                const auto t3 = greater(splat<N>(-0.0f), t2);
                const auto t4 = bitcast<i32>(t2);
                const auto t5 = t4 | splat<N>(i32(0x80000000u));
                const auto t6 = bitcast<f32>(t5);
                const auto t7 = greater(splat<N>(-112.0f), t6);
                const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t9 = t8 - splat<N>(1.2583079e+07f);
                const auto t10 = fma(t9, splat<N>(-0.6931472f), t7);
                const auto t11 = fma(t9, splat<N>(1.9046542e-09f), t10);
                const auto t12 = t11 * t11;
                const auto t13 = fma(splat<N>(0.008366557f), t11, splat<N>(0.0416672f));
                const auto t14 = fma(splat<N>(0.0013882524f), t12, t13);
                const auto t15 = fma(splat<N>(0.16666543f), t11, splat<N>(0.49999997f));
                const auto t16 = fma(t14, t12, t15);
                const auto t17 = fma(t12, t16, t11);
                const auto t18 = bitcast<u32>(t8);
                const auto t19 = t18 << splat<N>(u32(23));
                const auto t20 = bitcast<f32>(t19);
                const auto t21 = t7 * t20;
                const auto t22 = fma(t17, t21, t21);
                const auto t23 = t20 + splat<N>(1.0995116e+12f);
                const auto t24 = fma(t17, t20, t23);
                const auto t25 = t22 / t24;
                const auto t26 = t3 + t25;
                const auto t27 = t1 * t26;
                const auto t30 = t27 * t29;
                const auto t31 = convert<f32>([&] { auto total = load<f64, N>(m4, i2 + s0 * s1 * i0 + s0 * i1); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m4, i2 + s0 * s1 * i0 + s0 * i1 + k * s2); return total; }());
                const auto t32 = load<f32, N>(m5, i2 + s0 * s1 * i0 + s0 * i1);
                const auto t33 = t31 * t32;
                const auto t34 = t30 + t33;
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t34);
                const auto t35 = load<f32, N>(m7, i2 + s0 * s1 * i0 + s0 * i1);
                const auto t36 = t31 * t35;
                const auto t37 = convert<i32>(iota(Range<N>{})) + i32(i2);
                const auto t38 = t37 == splat<N>(i32(0));
                const auto t39 = ~t38;
                const auto t40 = convert<f32>([&] { auto total = load<f64, N>(m8, i2 + s0 * s1 * i0 + s0 * i1); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m8, i2 + s0 * s1 * i0 + s0 * i1 + k * s2); return total; }());
                const auto t41 = select(t39, t40, splat<N>(0.0f));
                const auto t42 = t36 + t41;
                store(m6, i2 + s0 * s1 * i0 + s0 * i1, t42);
              }
              if (i2 < all.high) {
                const auto t43 = t0.lanes<N>(i2);
                const auto t44 = load<f32, N>(m1, i2 + s0 * s1 * i0 + s0 * i1, t43);
                const auto t45 = load<f32, N>(m2, i2 + s0 * s1 * i0 + s0 * i1, t43);
                const auto t46 = greater(splat<N>(-0.0f), t45);
                const auto t47 = bitcast<i32>(t45);
                const auto t48 = t47 | splat<N>(i32(0x80000000u));
                const auto t49 = bitcast<f32>(t48);
                const auto t50 = greater(splat<N>(-112.0f), t49);
                const auto t51 = fma(t50, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t52 = t51 - splat<N>(1.2583079e+07f);
                const auto t53 = fma(t52, splat<N>(-0.6931472f), t50);
                const auto t54 = fma(t52, splat<N>(1.9046542e-09f), t53);
                const auto t55 = t54 * t54;
                const auto t56 = fma(splat<N>(0.008366557f), t54, splat<N>(0.0416672f));
                const auto t57 = fma(splat<N>(0.0013882524f), t55, t56);
                const auto t58 = fma(splat<N>(0.16666543f), t54, splat<N>(0.49999997f));
                const auto t59 = fma(t57, t55, t58);
                const auto t60 = fma(t55, t59, t54);
                const auto t61 = bitcast<u32>(t51);
                const auto t62 = t61 << splat<N>(u32(23));
                const auto t63 = bitcast<f32>(t62);
                const auto t64 = t50 * t63;
                const auto t65 = fma(t60, t64, t64);
                const auto t66 = t63 + splat<N>(1.0995116e+12f);
                const auto t67 = fma(t60, t63, t66);
                const auto t68 = t65 / t67;
                const auto t69 = t46 + t68;
                const auto t70 = t44 * t69;
                const auto t71 = t70 * t29;
                const auto t72 = convert<f32>([&] { auto total = load<f64, N>(m4, i2 + s0 * s1 * i0 + s0 * i1, t43); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m4, i2 + s0 * s1 * i0 + s0 * i1 + k * s2, t43); return total; }());
                const auto t73 = load<f32, N>(m5, i2 + s0 * s1 * i0 + s0 * i1, t43);
                const auto t74 = t72 * t73;
                const auto t75 = t71 + t74;
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t75, t43);
                const auto t76 = load<f32, N>(m7, i2 + s0 * s1 * i0 + s0 * i1, t43);
                const auto t77 = t72 * t76;
                const auto t78 = convert<i32>(iota(Range<N>{})) + i32(i2);
                const auto t79 = t78 == splat<N>(i32(0));
                const auto t80 = ~t79;
                const auto t81 = convert<f32>([&] { auto total = load<f64, N>(m8, i2 + s0 * s1 * i0 + s0 * i1, t43); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m8, i2 + s0 * s1 * i0 + s0 * i1 + k * s2, t43); return total; }());
                const auto t82 = select(t80, t81, splat<N>(0.0f));
                const auto t83 = t77 + t82;
                store(m6, i2 + s0 * s1 * i0 + s0 * i1, t83, t43);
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
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage4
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
    char* const m3 = call.data[3];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s5;
      rest /= s5;
      const Span box2 = {cut(s0, part2, s5, 128), cut(s0, part2 + 1, s5, 128)};
      const i64 part1 = rest % s6;
      rest /= s6;
      const Span box1 = {cut(s1, part1, s6, 1), cut(s1, part1 + 1, s6, 1)};
      const i64 part0 = rest % s7;
      rest /= s7;
      const Span box0 = {cut(s8, part0, s7, 1), cut(s8, part0 + 1, s7, 1)};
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
                const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m1, i2 + s0 * s1 * i0 + s0 * i1); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m1, i2 + s0 * s1 * i0 + s0 * i1 + s2 * k); return total; }());
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t1);
                const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m3, i2 + s0 * s1 * i0 + s0 * i1); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m3, i2 + s0 * s1 * i0 + s0 * i1 + s2 * k); return total; }());
                store(m2, i2 + s0 * s1 * i0 + s0 * i1, t2);
              }
              if (i2 < all.high) {
                const auto t3 = t0.lanes<N>(i2);
                const auto t4 = convert<f32>([&] { auto total = load<f64, N>(m1, i2 + s0 * s1 * i0 + s0 * i1, t3); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m1, i2 + s0 * s1 * i0 + s0 * i1 + s2 * k, t3); return total; }());
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t4, t3);
                const auto t5 = convert<f32>([&] { auto total = load<f64, N>(m3, i2 + s0 * s1 * i0 + s0 * i1, t3); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m3, i2 + s0 * s1 * i0 + s0 * i1 + s2 * k, t3); return total; }());
                store(m2, i2 + s0 * s1 * i0 + s0 * i1, t5, t3);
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
