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
      const Span box1 = {cut(s1, part1 + 0, s3, 1), cut(s1, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0 + 0, s4, 1), cut(s5, part0 + 1, s4, 1)};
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
          i64 t70 = 0;
          const auto t71 = [&] {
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
              const auto t3 = load<f32, 1>(m3, (i1 * s2 + i2));
              const auto t4 = splat<N>(t3[0]);
              Scan<f32, f64, N, false, false> t32;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t0 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t1 = t0 == splat<N>(i32(0));
                  const auto t2 = load<f32, N>(m2, (i3 + s0 * s1 * i0 + s0 * i1));
                  const auto t5 = t2 * t4;
                  const auto t6 = greater(splat<N>(-120.0f), t5);
                  const auto t7 = lesser(splat<N>(120.0f), t6);
                  const auto t8 = fma(t7, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t9 = t8 - splat<N>(1.2583166e+07f);
                  const auto t10 = fma(t9, splat<N>(-0.6931472f), t7);
                  const auto t11 = fma(t9, splat<N>(1.9046542e-09f), t10);
                  const auto t12 = t11 * t11;
                  const auto t13 = fma(splat<N>(0.008366557f), t11, splat<N>(0.0416672f));
                  const auto t14 = fma(splat<N>(0.0013882524f), t12, t13);
                  const auto t15 = fma(splat<N>(0.16666543f), t11, splat<N>(0.49999997f));
                  const auto t16 = fma(t14, t12, t15);
                  const auto t17 = fma(t12, t16, t11);
                  const auto t18 = bitcast<u32>(t8);
                  const auto t19 = t18 >> splat<N>(u32(1));
                  const auto t20 = t19 << splat<N>(u32(23));
                  const auto t21 = bitcast<f32>(t20);
                  const auto t22 = fma(t17, t21, t21);
                  const auto t23 = t18 - t19;
                  const auto t24 = t23 << splat<N>(u32(23));
                  const auto t25 = bitcast<f32>(t24);
                  const auto t26 = t22 * t25;
                  const auto t27 = select(t1, splat<N>(0.0f), t26);
                  const auto t28 = load<f32, N>(m4, (i3 + s0 * s1 * i0 + s0 * i1));
                  const auto t29 = t2 * t28;
                  const auto t30 = load<f32, N>(m5, (i3 + s0 * s2 * i0 + s0 * i2));
                  const auto t31 = t29 * t30;
                  const auto t33 = t32(t27, t31, false);
                  const auto t34 = fma(t27, t33, t31);
                  const auto t35 = load<f32, N>(m6, (i3 + s0 * s2 * i0 + s0 * i2));
                  store(m1, i3, fma(t34, t35, load<f32, N>(m1, i3)));
                }
                if (i3 < all.high) {
                  const auto t36 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t37 = t36 == splat<N>(i32(0));
                  const auto t38 = all.lanes<N>(i3);
                  const auto t39 = load<f32, N>(m2, (i3 + s0 * s1 * i0 + s0 * i1), t38);
                  const auto t40 = t39 * t4;
                  const auto t41 = greater(splat<N>(-120.0f), t40);
                  const auto t42 = lesser(splat<N>(120.0f), t41);
                  const auto t43 = fma(t42, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t44 = t43 - splat<N>(1.2583166e+07f);
                  const auto t45 = fma(t44, splat<N>(-0.6931472f), t42);
                  const auto t46 = fma(t44, splat<N>(1.9046542e-09f), t45);
                  const auto t47 = t46 * t46;
                  const auto t48 = fma(splat<N>(0.008366557f), t46, splat<N>(0.0416672f));
                  const auto t49 = fma(splat<N>(0.0013882524f), t47, t48);
                  const auto t50 = fma(splat<N>(0.16666543f), t46, splat<N>(0.49999997f));
                  const auto t51 = fma(t49, t47, t50);
                  const auto t52 = fma(t47, t51, t46);
                  const auto t53 = bitcast<u32>(t43);
                  const auto t54 = t53 >> splat<N>(u32(1));
                  const auto t55 = t54 << splat<N>(u32(23));
                  const auto t56 = bitcast<f32>(t55);
                  const auto t57 = fma(t52, t56, t56);
                  const auto t58 = t53 - t54;
                  const auto t59 = t58 << splat<N>(u32(23));
                  const auto t60 = bitcast<f32>(t59);
                  const auto t61 = t57 * t60;
                  const auto t62 = select(t37, splat<N>(0.0f), t61);
                  const auto t63 = load<f32, N>(m4, (i3 + s0 * s1 * i0 + s0 * i1), t38);
                  const auto t64 = t39 * t63;
                  const auto t65 = load<f32, N>(m5, (i3 + s0 * s2 * i0 + s0 * i2), t38);
                  const auto t66 = t64 * t65;
                  const auto t67 = t32(select(t38.mask<N>(), t62, splat<N>(f32(1))), select(t38.mask<N>(), t66, splat<N>(f32(0))), false);
                  const auto t68 = fma(t62, t67, t66);
                  const auto t69 = load<f32, N>(m6, (i3 + s0 * s2 * i0 + s0 * i2), t38);
                  store(m1, i3, fma(t68, t69, load<f32, N>(m1, i3, t38)), t38);
                }
              }
            }
            if (++t70 % 32 == 0) t71();
          }
          if (t70 % 32) t71();
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s0};
            const auto t74 = load<f32, 1>(m8, i1);
            const auto t75 = splat<N>(t74[0]);
            const Span inside = all;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t72 = rounded(load<f64, N>(m0, i3));
                const auto t73 = t72 + splat<N>(0.0f);
                const auto t76 = load<f32, N>(m4, (i3 + s0 * s1 * i0 + s0 * i1));
                const auto t77 = t75 * t76;
                const auto t78 = t73 + t77;
                const auto t79 = load<f32, N>(m9, (i3 + s0 * s1 * i0 + s0 * i1));
                const auto t80 = greater(splat<N>(-0.0f), t79);
                const auto t81 = bitcast<i32>(t79);
                const auto t82 = t81 | splat<N>(i32(0x80000000u));
                const auto t83 = bitcast<f32>(t82);
                const auto t84 = greater(splat<N>(-112.0f), t83);
                const auto t85 = fma(t84, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t86 = t85 - splat<N>(1.2583079e+07f);
                const auto t87 = fma(t86, splat<N>(-0.6931472f), t84);
                const auto t88 = fma(t86, splat<N>(1.9046542e-09f), t87);
                const auto t89 = t88 * t88;
                const auto t90 = fma(splat<N>(0.008366557f), t88, splat<N>(0.0416672f));
                const auto t91 = fma(splat<N>(0.0013882524f), t89, t90);
                const auto t92 = fma(splat<N>(0.16666543f), t88, splat<N>(0.49999997f));
                const auto t93 = fma(t91, t89, t92);
                const auto t94 = fma(t89, t93, t88);
                const auto t95 = bitcast<u32>(t85);
                const auto t96 = t95 << splat<N>(u32(23));
                const auto t97 = bitcast<f32>(t96);
                const auto t98 = t84 * t97;
                const auto t99 = fma(t94, t98, t98);
                const auto t100 = t97 + splat<N>(1.0995116e+12f);
                const auto t101 = fma(t94, t97, t100);
                const auto t102 = t99 / t101;
                const auto t103 = t80 + t102;
                const auto t104 = t78 * t103;
                store(m7, (i3 + s0 * s1 * i0 + s0 * i1), t104);
                store(m10, (i3 + s0 * s1 * i0 + s0 * i1), t72);
              }
              if (i3 < all.high) {
                const auto t105 = all.lanes<N>(i3);
                const auto t106 = rounded(load<f64, N>(m0, i3, t105));
                const auto t107 = t106 + splat<N>(0.0f);
                const auto t108 = load<f32, N>(m4, (i3 + s0 * s1 * i0 + s0 * i1), t105);
                const auto t109 = t75 * t108;
                const auto t110 = t107 + t109;
                const auto t111 = load<f32, N>(m9, (i3 + s0 * s1 * i0 + s0 * i1), t105);
                const auto t112 = greater(splat<N>(-0.0f), t111);
                const auto t113 = bitcast<i32>(t111);
                const auto t114 = t113 | splat<N>(i32(0x80000000u));
                const auto t115 = bitcast<f32>(t114);
                const auto t116 = greater(splat<N>(-112.0f), t115);
                const auto t117 = fma(t116, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t118 = t117 - splat<N>(1.2583079e+07f);
                const auto t119 = fma(t118, splat<N>(-0.6931472f), t116);
                const auto t120 = fma(t118, splat<N>(1.9046542e-09f), t119);
                const auto t121 = t120 * t120;
                const auto t122 = fma(splat<N>(0.008366557f), t120, splat<N>(0.0416672f));
                const auto t123 = fma(splat<N>(0.0013882524f), t121, t122);
                const auto t124 = fma(splat<N>(0.16666543f), t120, splat<N>(0.49999997f));
                const auto t125 = fma(t123, t121, t124);
                const auto t126 = fma(t121, t125, t120);
                const auto t127 = bitcast<u32>(t117);
                const auto t128 = t127 << splat<N>(u32(23));
                const auto t129 = bitcast<f32>(t128);
                const auto t130 = t116 * t129;
                const auto t131 = fma(t126, t130, t130);
                const auto t132 = t129 + splat<N>(1.0995116e+12f);
                const auto t133 = fma(t126, t129, t132);
                const auto t134 = t131 / t133;
                const auto t135 = t112 + t134;
                const auto t136 = t110 * t135;
                store(m7, (i3 + s0 * s1 * i0 + s0 * i1), t136, t105);
                store(m10, (i3 + s0 * s1 * i0 + s0 * i1), t106, t105);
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
#define OPFORGE_ENTRY opforge_selective_scan_backward_stage0
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    char* const m1 = call.data[0];
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m4 = call.data[3];
    char* const m5 = call.data[4];
    char* const m6 = call.data[5];
    char* const m7 = call.data[6];
    char* const m0 = scratch + 0;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s1, part0 + 0, s3, 1), cut(s1, part0 + 1, s3, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        fill<f64>(m0, 0, 1, kNothing<f64>);
        for (i64 i1 = Span{0, s2}.low; i1 < Span{0, s2}.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s0};
            Running<f32, N> t29;
            const auto t32 = load<f32, 1>(m6, i0);
            const auto t33 = splat<N>(t32[0]);
            const Span inside = all;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                if (taken++ == 8) { taken = 1; t29.flush(); }
                const auto t0 = load<f32, N>(m1, (i2 + s0 * s1 * i1 + s0 * i0));
                const auto t1 = load<f32, N>(m2, (i2 + s0 * s1 * i1 + s0 * i0));
                const auto t2 = greater(splat<N>(-0.0f), t1);
                const auto t3 = bitcast<i32>(t1);
                const auto t4 = t3 | splat<N>(i32(0x80000000u));
                const auto t5 = bitcast<f32>(t4);
                const auto t6 = greater(splat<N>(-112.0f), t5);
                const auto t7 = fma(t6, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t8 = t7 - splat<N>(1.2583079e+07f);
                const auto t9 = fma(t8, splat<N>(-0.6931472f), t6);
                const auto t10 = fma(t8, splat<N>(1.9046542e-09f), t9);
                const auto t11 = t10 * t10;
                const auto t12 = fma(splat<N>(0.008366557f), t10, splat<N>(0.0416672f));
                const auto t13 = fma(splat<N>(0.0013882524f), t11, t12);
                const auto t14 = fma(splat<N>(0.16666543f), t10, splat<N>(0.49999997f));
                const auto t15 = fma(t13, t11, t14);
                const auto t16 = fma(t11, t15, t10);
                const auto t17 = bitcast<u32>(t7);
                const auto t18 = t17 << splat<N>(u32(23));
                const auto t19 = bitcast<f32>(t18);
                const auto t20 = t6 * t19;
                const auto t21 = fma(t16, t20, t20);
                const auto t22 = t19 + splat<N>(1.0995116e+12f);
                const auto t23 = fma(t16, t19, t22);
                const auto t24 = t21 / t23;
                const auto t25 = t2 + t24;
                const auto t26 = t0 * t25;
                const auto t27 = load<f32, N>(m3, (i2 + s0 * s1 * i1 + s0 * i0));
                const auto t28 = t26 * t27;
                t29.add(t28);
                const auto t30 = load<f32, N>(m5, (i2 + s0 * s1 * i1 + s0 * i0));
                const auto t31 = t30 + splat<N>(0.0f);
                const auto t34 = t33 * t27;
                const auto t35 = t31 + t34;
                const auto t36 = t0 * t35;
                const auto t37 = splat<N>(0.0f) < t1;
                const auto t38 = fma(t16, t19, t19);
                const auto t39 = t6 + splat<N>(1.0f);
                const auto t40 = fma(t39, splat<N>(1.0995116e+12f), t38);
                const auto t41 = t38 * t40;
                const auto t42 = t23 * t23;
                const auto t43 = t41 / t42;
                const auto t44 = splat<N>(1.0f) - t43;
                const auto t45 = select(t37, t44, t43);
                const auto t46 = t36 * t45;
                store(m4, (i2 + s0 * s1 * i1 + s0 * i0), t46);
              }
              if (i2 < all.high) {
                if (taken++ == 8) { taken = 1; t29.flush(); }
                const auto t47 = all.lanes<N>(i2);
                const auto t48 = load<f32, N>(m1, (i2 + s0 * s1 * i1 + s0 * i0), t47);
                const auto t49 = load<f32, N>(m2, (i2 + s0 * s1 * i1 + s0 * i0), t47);
                const auto t50 = greater(splat<N>(-0.0f), t49);
                const auto t51 = bitcast<i32>(t49);
                const auto t52 = t51 | splat<N>(i32(0x80000000u));
                const auto t53 = bitcast<f32>(t52);
                const auto t54 = greater(splat<N>(-112.0f), t53);
                const auto t55 = fma(t54, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t56 = t55 - splat<N>(1.2583079e+07f);
                const auto t57 = fma(t56, splat<N>(-0.6931472f), t54);
                const auto t58 = fma(t56, splat<N>(1.9046542e-09f), t57);
                const auto t59 = t58 * t58;
                const auto t60 = fma(splat<N>(0.008366557f), t58, splat<N>(0.0416672f));
                const auto t61 = fma(splat<N>(0.0013882524f), t59, t60);
                const auto t62 = fma(splat<N>(0.16666543f), t58, splat<N>(0.49999997f));
                const auto t63 = fma(t61, t59, t62);
                const auto t64 = fma(t59, t63, t58);
                const auto t65 = bitcast<u32>(t55);
                const auto t66 = t65 << splat<N>(u32(23));
                const auto t67 = bitcast<f32>(t66);
                const auto t68 = t54 * t67;
                const auto t69 = fma(t64, t68, t68);
                const auto t70 = t67 + splat<N>(1.0995116e+12f);
                const auto t71 = fma(t64, t67, t70);
                const auto t72 = t69 / t71;
                const auto t73 = t50 + t72;
                const auto t74 = t48 * t73;
                const auto t75 = load<f32, N>(m3, (i2 + s0 * s1 * i1 + s0 * i0), t47);
                const auto t76 = t74 * t75;
                t29.add(select(t47.mask<N>(), t76, splat<N>(kNothing<f32>)));
                const auto t77 = load<f32, N>(m5, (i2 + s0 * s1 * i1 + s0 * i0), t47);
                const auto t78 = t77 + splat<N>(0.0f);
                const auto t79 = t33 * t75;
                const auto t80 = t78 + t79;
                const auto t81 = t48 * t80;
                const auto t82 = splat<N>(0.0f) < t49;
                const auto t83 = fma(t64, t67, t67);
                const auto t84 = t54 + splat<N>(1.0f);
                const auto t85 = fma(t84, splat<N>(1.0995116e+12f), t83);
                const auto t86 = t83 * t85;
                const auto t87 = t71 * t71;
                const auto t88 = t86 / t87;
                const auto t89 = splat<N>(1.0f) - t88;
                const auto t90 = select(t82, t89, t88);
                const auto t91 = t81 * t90;
                store(m4, (i2 + s0 * s1 * i1 + s0 * i0), t91, t47);
              }
            }
            t29.finish<true>(m0, 0, 0);
          }
        }
        {
          constexpr int N = 1;
          const auto t92 = rounded(load<f64, 1>(m0, 0));
          store(m7, i0, t92);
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
    const i64 s17 = call.words.sizes[17];
    const i64 s18 = call.words.sizes[18];
    char* const m0 = call.data[0];
    char* const m5 = call.data[1];
    char* const m6 = call.data[2];
    char* const m12 = call.data[3];
    char* const m13 = call.data[4];
    char* const m16 = call.data[5];
    char* const m18 = call.data[6];
    char* const m19 = call.data[7];
    char* const m20 = call.data[8];
    char* const m21 = call.data[9];
    char* const m22 = call.data[10];
    char* const m23 = call.data[11];
    char* const m24 = call.data[12];
    char* const m1 = scratch + s6;
    char* const m2 = scratch + s7;
    char* const m3 = scratch + s8;
    char* const m4 = scratch + s9;
    char* const m7 = scratch + s10;
    char* const m8 = scratch + s11;
    char* const m9 = scratch + s12;
    char* const m10 = scratch + s13;
    char* const m11 = scratch + s14;
    char* const m14 = scratch + s15;
    char* const m15 = scratch + s16;
    char* const m17 = scratch + s17;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0 + 0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      for (i64 i1 = Span{0, s2}.low; i1 < Span{0, s2}.high; ++i1) {
        {
          const i64 i2 = Span{0, s1}.low;
          fill<f64>(m0, (part0 * s0 + i1 * s1 + i2), Span{0, s1}.high - Span{0, s1}.low, kNothing<f64>);
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f64>(m1, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low, kNothing<f64>);
          }
        }
        for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m2, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low, kNothing<f32>);
          }
        }
        for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f64>(m3, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low, kNothing<f64>);
          }
        }
        for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m4, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low, kNothing<f32>);
          }
        }
        i64 t211 = 0;
        const auto t212 = [&] {
          for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
            {
              const i64 i3 = Span{0, s3}.low;
              flush(m1, (i3 + s3 * i2), m2, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low);
            }
          }
          for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
            {
              const i64 i3 = Span{0, s3}.low;
              flush(m3, (i3 + s3 * i2), m4, (i3 + s3 * i2), Span{0, s3}.high - Span{0, s3}.low);
            }
          }
        }
        ;
        for (i64 i1 = Span{0, s2}.low; i1 < Span{0, s2}.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s3};
            const Span inside = all;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t0 = load<f32, N>(m5, (i3 + s3 * s2 * i0 + s3 * i1));
                const auto t1 = load<f32, N>(m6, (i3 + s3 * s2 * i0 + s3 * i1));
                const auto t2 = greater(splat<N>(-0.0f), t1);
                const auto t3 = bitcast<i32>(t1);
                const auto t4 = t3 | splat<N>(i32(0x80000000u));
                const auto t5 = bitcast<f32>(t4);
                const auto t6 = greater(splat<N>(-112.0f), t5);
                const auto t7 = fma(t6, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t8 = t7 - splat<N>(1.2583079e+07f);
                const auto t9 = fma(t8, splat<N>(-0.6931472f), t6);
                const auto t10 = fma(t8, splat<N>(1.9046542e-09f), t9);
                const auto t11 = t10 * t10;
                const auto t12 = fma(splat<N>(0.008366557f), t10, splat<N>(0.0416672f));
                const auto t13 = fma(splat<N>(0.0013882524f), t11, t12);
                const auto t14 = fma(splat<N>(0.16666543f), t10, splat<N>(0.49999997f));
                const auto t15 = fma(t13, t11, t14);
                const auto t16 = fma(t11, t15, t10);
                const auto t17 = bitcast<u32>(t7);
                const auto t18 = t17 << splat<N>(u32(23));
                const auto t19 = bitcast<f32>(t18);
                const auto t20 = t6 * t19;
                const auto t21 = fma(t16, t20, t20);
                const auto t22 = t19 + splat<N>(1.0995116e+12f);
                const auto t23 = fma(t16, t19, t22);
                const auto t24 = t21 / t23;
                const auto t25 = t2 + t24;
                const auto t26 = t0 * t25;
                store(m7, i3, t26);
              }
              if (i3 < all.high) {
                const auto t27 = all.lanes<N>(i3);
                const auto t28 = load<f32, N>(m5, (i3 + s3 * s2 * i0 + s3 * i1), t27);
                const auto t29 = load<f32, N>(m6, (i3 + s3 * s2 * i0 + s3 * i1), t27);
                const auto t30 = greater(splat<N>(-0.0f), t29);
                const auto t31 = bitcast<i32>(t29);
                const auto t32 = t31 | splat<N>(i32(0x80000000u));
                const auto t33 = bitcast<f32>(t32);
                const auto t34 = greater(splat<N>(-112.0f), t33);
                const auto t35 = fma(t34, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t36 = t35 - splat<N>(1.2583079e+07f);
                const auto t37 = fma(t36, splat<N>(-0.6931472f), t34);
                const auto t38 = fma(t36, splat<N>(1.9046542e-09f), t37);
                const auto t39 = t38 * t38;
                const auto t40 = fma(splat<N>(0.008366557f), t38, splat<N>(0.0416672f));
                const auto t41 = fma(splat<N>(0.0013882524f), t39, t40);
                const auto t42 = fma(splat<N>(0.16666543f), t38, splat<N>(0.49999997f));
                const auto t43 = fma(t41, t39, t42);
                const auto t44 = fma(t39, t43, t38);
                const auto t45 = bitcast<u32>(t35);
                const auto t46 = t45 << splat<N>(u32(23));
                const auto t47 = bitcast<f32>(t46);
                const auto t48 = t34 * t47;
                const auto t49 = fma(t44, t48, t48);
                const auto t50 = t47 + splat<N>(1.0995116e+12f);
                const auto t51 = fma(t44, t47, t50);
                const auto t52 = t49 / t51;
                const auto t53 = t30 + t52;
                const auto t54 = t28 * t53;
                store(m7, i3, t54, t27);
              }
            }
          }
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f64>(m8, i3, Span{0, s3}.high - Span{0, s3}.low, kNothing<f64>);
          }
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m9, i3, Span{0, s3}.high - Span{0, s3}.low, kNothing<f32>);
          }
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f64>(m10, i3, Span{0, s3}.high - Span{0, s3}.low, kNothing<f64>);
          }
          {
            const i64 i3 = Span{0, s3}.low;
            fill<f32>(m11, i3, Span{0, s3}.high - Span{0, s3}.low, kNothing<f32>);
          }
          i64 t178 = 0;
          const auto t179 = [&] {
            {
              const i64 i3 = Span{0, s3}.low;
              flush(m8, i3, m9, i3, Span{0, s3}.high - Span{0, s3}.low);
            }
            {
              const i64 i3 = Span{0, s3}.low;
              flush(m10, i3, m11, i3, Span{0, s3}.high - Span{0, s3}.low);
            }
          }
          ;
          for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              const auto t56 = load<f32, 1>(m13, (i1 * s1 + i2));
              const auto t57 = splat<N>(t56[0]);
              Scan<f32, f64, N, true, false> t87;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low + (all.high - all.low + N - 1) / N * N - N; i3 >= all.low; i3 -= N) {
                if (i3 + N <= inside.high) for (; i3 >= inside.low; i3 -= N) {
                  const auto t55 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1));
                  const auto t58 = t55 * t57;
                  const auto t59 = greater(splat<N>(-120.0f), t58);
                  const auto t60 = lesser(splat<N>(120.0f), t59);
                  const auto t61 = fma(t60, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t62 = t61 - splat<N>(1.2583166e+07f);
                  const auto t63 = fma(t62, splat<N>(-0.6931472f), t60);
                  const auto t64 = fma(t62, splat<N>(1.9046542e-09f), t63);
                  const auto t65 = t64 * t64;
                  const auto t66 = fma(splat<N>(0.008366557f), t64, splat<N>(0.0416672f));
                  const auto t67 = fma(splat<N>(0.0013882524f), t65, t66);
                  const auto t68 = fma(splat<N>(0.16666543f), t64, splat<N>(0.49999997f));
                  const auto t69 = fma(t67, t65, t68);
                  const auto t70 = fma(t65, t69, t64);
                  const auto t71 = bitcast<u32>(t61);
                  const auto t72 = t71 >> splat<N>(u32(1));
                  const auto t73 = t72 << splat<N>(u32(23));
                  const auto t74 = bitcast<f32>(t73);
                  const auto t75 = fma(t70, t74, t74);
                  const auto t76 = t71 - t72;
                  const auto t77 = t76 << splat<N>(u32(23));
                  const auto t78 = bitcast<f32>(t77);
                  const auto t79 = t75 * t78;
                  store(m14, i3, t79);
                  const auto t80 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t81 = t80 == splat<N>(i32(0));
                  const auto t82 = select(t81, splat<N>(0.0f), t79);
                  store(m15, i3, t82);
                  const auto t83 = load<f32, N>(m7, i3);
                  const auto t84 = load<f32, N>(m16, (i3 + s3 * s1 * i0 + s3 * i2));
                  const auto t85 = t83 * t84;
                  const auto t86 = t85 * t82;
                  const auto t88 = t87(t82, t86, false);
                  store(m17, i3, t88);
                  const auto t89 = t85 + t88;
                  const auto t90 = load<f32, N>(m18, (i3 + s3 * s1 * i0 + s3 * i2));
                  store(m9, i3, fma(t89, t90, load<f32, N>(m9, i3)));
                  const auto t91 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1));
                  const auto t92 = t55 * t91;
                  store(m2, (i3 + s3 * i2), fma(t89, t92, load<f32, N>(m2, (i3 + s3 * i2))));
                }
                if (i3 >= all.low) {
                  const auto t93 = all.lanes<N>(i3);
                  const auto t94 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1), t93);
                  const auto t95 = t94 * t57;
                  const auto t96 = greater(splat<N>(-120.0f), t95);
                  const auto t97 = lesser(splat<N>(120.0f), t96);
                  const auto t98 = fma(t97, splat<N>(1.442695f), splat<N>(1.2583166e+07f));
                  const auto t99 = t98 - splat<N>(1.2583166e+07f);
                  const auto t100 = fma(t99, splat<N>(-0.6931472f), t97);
                  const auto t101 = fma(t99, splat<N>(1.9046542e-09f), t100);
                  const auto t102 = t101 * t101;
                  const auto t103 = fma(splat<N>(0.008366557f), t101, splat<N>(0.0416672f));
                  const auto t104 = fma(splat<N>(0.0013882524f), t102, t103);
                  const auto t105 = fma(splat<N>(0.16666543f), t101, splat<N>(0.49999997f));
                  const auto t106 = fma(t104, t102, t105);
                  const auto t107 = fma(t102, t106, t101);
                  const auto t108 = bitcast<u32>(t98);
                  const auto t109 = t108 >> splat<N>(u32(1));
                  const auto t110 = t109 << splat<N>(u32(23));
                  const auto t111 = bitcast<f32>(t110);
                  const auto t112 = fma(t107, t111, t111);
                  const auto t113 = t108 - t109;
                  const auto t114 = t113 << splat<N>(u32(23));
                  const auto t115 = bitcast<f32>(t114);
                  const auto t116 = t112 * t115;
                  store(m14, i3, t116, t93);
                  const auto t117 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t118 = t117 == splat<N>(i32(0));
                  const auto t119 = select(t118, splat<N>(0.0f), t116);
                  store(m15, i3, t119, t93);
                  const auto t120 = load<f32, N>(m7, i3, t93);
                  const auto t121 = load<f32, N>(m16, (i3 + s3 * s1 * i0 + s3 * i2), t93);
                  const auto t122 = t120 * t121;
                  const auto t123 = t122 * t119;
                  const auto t124 = t87(select(t93.mask<N>(), t119, splat<N>(f32(1))), select(t93.mask<N>(), t123, splat<N>(f32(0))), false);
                  store(m17, i3, t124, t93);
                  const auto t125 = t122 + t124;
                  const auto t126 = load<f32, N>(m18, (i3 + s3 * s1 * i0 + s3 * i2), t93);
                  store(m9, i3, fma(t125, t126, load<f32, N>(m9, i3, t93)), t93);
                  const auto t127 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1), t93);
                  const auto t128 = t94 * t127;
                  store(m2, (i3 + s3 * i2), fma(t125, t128, load<f32, N>(m2, (i3 + s3 * i2), t93)), t93);
                }
              }
            }
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3};
              Scan<f32, f64, N, false, false> t135;
              const auto t146 = load<f32, 1>(m13, (i1 * s1 + i2));
              const auto t147 = splat<N>(t146[0]);
              Running<f32, N> t153;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t153.flush(); }
                  const auto t129 = load<f32, N>(m15, i3);
                  const auto t130 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1));
                  const auto t131 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1));
                  const auto t132 = t130 * t131;
                  const auto t133 = load<f32, N>(m18, (i3 + s3 * s1 * i0 + s3 * i2));
                  const auto t134 = t132 * t133;
                  const auto t136 = t135(t129, t134, false);
                  const auto t137 = load<f32, N>(m7, i3);
                  const auto t138 = load<f32, N>(m16, (i3 + s3 * s1 * i0 + s3 * i2));
                  const auto t139 = t137 * t138;
                  const auto t140 = t139 * t136;
                  const auto t141 = load<f32, N>(m17, i3);
                  const auto t142 = t141 * t136;
                  const auto t143 = t140 + t142;
                  const auto t144 = load<f32, N>(m14, i3);
                  const auto t145 = t143 * t144;
                  store(m11, i3, fma(t145, t147, load<f32, N>(m11, i3)));
                  const auto t148 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t149 = t148 == splat<N>(i32(0));
                  const auto t150 = ~t149;
                  const auto t151 = t145 * t130;
                  const auto t152 = select(t150, t151, splat<N>(0.0f));
                  t153.add(t152);
                  const auto t154 = fma(t129, t136, t134);
                  store(m4, (i3 + s3 * i2), fma(t137, t154, load<f32, N>(m4, (i3 + s3 * i2))));
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t153.flush(); }
                  const auto t155 = all.lanes<N>(i3);
                  const auto t156 = load<f32, N>(m15, i3, t155);
                  const auto t157 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1), t155);
                  const auto t158 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1), t155);
                  const auto t159 = t157 * t158;
                  const auto t160 = load<f32, N>(m18, (i3 + s3 * s1 * i0 + s3 * i2), t155);
                  const auto t161 = t159 * t160;
                  const auto t162 = t135(select(t155.mask<N>(), t156, splat<N>(f32(1))), select(t155.mask<N>(), t161, splat<N>(f32(0))), false);
                  const auto t163 = load<f32, N>(m7, i3, t155);
                  const auto t164 = load<f32, N>(m16, (i3 + s3 * s1 * i0 + s3 * i2), t155);
                  const auto t165 = t163 * t164;
                  const auto t166 = t165 * t162;
                  const auto t167 = load<f32, N>(m17, i3, t155);
                  const auto t168 = t167 * t162;
                  const auto t169 = t166 + t168;
                  const auto t170 = load<f32, N>(m14, i3, t155);
                  const auto t171 = t169 * t170;
                  store(m11, i3, fma(t171, t147, load<f32, N>(m11, i3, t155)), t155);
                  const auto t172 = convert<i32>(iota(Range<N>{})) + i32(i3);
                  const auto t173 = t172 == splat<N>(i32(0));
                  const auto t174 = ~t173;
                  const auto t175 = t171 * t157;
                  const auto t176 = select(t174, t175, splat<N>(0.0f));
                  t153.add(select(t155.mask<N>(), t176, splat<N>(kNothing<f32>)));
                  const auto t177 = fma(t156, t162, t161);
                  store(m4, (i3 + s3 * i2), fma(t163, t177, load<f32, N>(m4, (i3 + s3 * i2), t155)), t155);
                }
              }
              t153.finish<true>(m0, (part0 * s0 + i1 * s1 + i2), 0);
            }
            if (++t178 % 32 == 0) t179();
          }
          if (t178 % 32) t179();
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s3};
            const auto t181 = load<f32, 1>(m21, i1);
            const auto t182 = splat<N>(t181[0]);
            const Span inside = all;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t180 = load<f32, N>(m7, i3);
                const auto t183 = t180 * t182;
                const auto t184 = rounded(load<f64, N>(m8, i3));
                const auto t185 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1));
                const auto t186 = t184 * t185;
                const auto t187 = t183 + t186;
                store(m20, (i3 + s3 * s2 * i0 + s3 * i1), t187);
                const auto t188 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1));
                const auto t189 = t184 * t188;
                const auto t190 = convert<i32>(iota(Range<N>{})) + i32(i3);
                const auto t191 = t190 == splat<N>(i32(0));
                const auto t192 = ~t191;
                const auto t193 = rounded(load<f64, N>(m10, i3));
                const auto t194 = select(t192, t193, splat<N>(0.0f));
                const auto t195 = t189 + t194;
                store(m22, (i3 + s3 * s2 * i0 + s3 * i1), t195);
              }
              if (i3 < all.high) {
                const auto t196 = all.lanes<N>(i3);
                const auto t197 = load<f32, N>(m7, i3, t196);
                const auto t198 = t197 * t182;
                const auto t199 = rounded(load<f64, N>(m8, i3, t196));
                const auto t200 = load<f32, N>(m12, (i3 + s3 * s2 * i0 + s3 * i1), t196);
                const auto t201 = t199 * t200;
                const auto t202 = t198 + t201;
                store(m20, (i3 + s3 * s2 * i0 + s3 * i1), t202, t196);
                const auto t203 = load<f32, N>(m19, (i3 + s3 * s2 * i0 + s3 * i1), t196);
                const auto t204 = t199 * t203;
                const auto t205 = convert<i32>(iota(Range<N>{})) + i32(i3);
                const auto t206 = t205 == splat<N>(i32(0));
                const auto t207 = ~t206;
                const auto t208 = rounded(load<f64, N>(m10, i3, t196));
                const auto t209 = select(t207, t208, splat<N>(0.0f));
                const auto t210 = t204 + t209;
                store(m22, (i3 + s3 * s2 * i0 + s3 * i1), t210, t196);
              }
            }
          }
          if (++t211 % 32 == 0) t212();
        }
        if (t211 % 32) t212();
        for (i64 i2 = Span{0, s1}.low; i2 < Span{0, s1}.high; ++i2) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s3};
            const Span inside = all;
            i64 taken = 0;
            for (i64 i3 = all.low; i3 < all.high; i3 += N) {
              if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                const auto t213 = rounded(load<f64, N>(m1, (i3 + s3 * i2)));
                store(m23, (i3 + s3 * s1 * i0 + s3 * i2), t213);
                const auto t214 = rounded(load<f64, N>(m3, (i3 + s3 * i2)));
                store(m24, (i3 + s3 * s1 * i0 + s3 * i2), t214);
              }
              if (i3 < all.high) {
                const auto t215 = all.lanes<N>(i3);
                const auto t216 = rounded(load<f64, N>(m1, (i3 + s3 * i2), t215));
                store(m23, (i3 + s3 * s1 * i0 + s3 * i2), t216, t215);
                const auto t217 = rounded(load<f64, N>(m3, (i3 + s3 * i2), t215));
                store(m24, (i3 + s3 * s1 * i0 + s3 * i2), t217, t215);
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
  fold<f64, false>(call, data[0], s2 * s1, 0, s0, s18);
  return call.failed;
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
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
              const auto t0 = rounded(load<f64, N>(m1, (i0 * s0 + i1)));
              store(m0, (i0 * s0 + i1), t0);
            }
            if (i1 < all.high) {
              const auto t1 = all.lanes<N>(i1);
              const auto t2 = rounded(load<f64, N>(m1, (i0 * s0 + i1), t1));
              store(m0, (i0 * s0 + i1), t2, t1);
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
