// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_causal_conv1d_stage0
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
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part2 = rest % s2;
      rest /= s2;
      const Span box2 = {cut(s0, part2 + 0, s2, 128), cut(s0, part2 + 1, s2, 128)};
      const i64 part1 = rest % s3;
      rest /= s3;
      const Span box1 = {cut(s1, part1 + 0, s3, 1), cut(s1, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0 + 0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t1 = load<f32, 1>(m2, (3ll + i1 * 4ll));
            const auto t2 = splat<N>(t1[0]);
            const auto t4 = load<f32, 1>(m2, (2ll + i1 * 4ll));
            const auto t5 = splat<N>(t4[0]);
            const auto t7 = load<f32, 1>(m2, (1ll + i1 * 4ll));
            const auto t8 = splat<N>(t7[0]);
            const auto t10 = load<f32, 1>(m2, i1 * 4ll);
            const auto t11 = splat<N>(t10[0]);
            const auto t17 = load<f32, 1>(m3, i1);
            const auto t18 = splat<N>(t17[0]);
            const Span inside = all.where(-1ll, 1ll).where(-2ll, 1ll).where(-3ll, 1ll);
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t0 = load<f32, N>(m1, (i2 + s0 * s1 * i0 + s0 * i1));
                const auto t3 = load<f32, N>(m1, (-1ll + i2 + s0 * s1 * i0 + s0 * i1));
                const auto t6 = load<f32, N>(m1, (-2ll + i2 + s0 * s1 * i0 + s0 * i1));
                const auto t9 = load<f32, N>(m1, (-3ll + i2 + s0 * s1 * i0 + s0 * i1));
                const auto t12 = t9 * t11;
                const auto t13 = fma(t6, t8, t12);
                const auto t14 = fma(t3, t5, t13);
                const auto t15 = fma(t0, t2, t14);
                const auto t16 = t15 + splat<N>(0.0f);
                const auto t19 = t16 + t18;
                const auto t20 = greater(splat<N>(-0.0f), t19);
                const auto t21 = bitcast<i32>(t19);
                const auto t22 = t21 | splat<N>(i32(0x80000000u));
                const auto t23 = bitcast<f32>(t22);
                const auto t24 = greater(splat<N>(-112.0f), t23);
                const auto t25 = fma(t24, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t26 = t25 - splat<N>(1.2583079e+07f);
                const auto t27 = fma(t26, splat<N>(-0.6931472f), t24);
                const auto t28 = fma(t26, splat<N>(1.9046542e-09f), t27);
                const auto t29 = t28 * t28;
                const auto t30 = fma(splat<N>(0.008366557f), t28, splat<N>(0.0416672f));
                const auto t31 = fma(splat<N>(0.0013882524f), t29, t30);
                const auto t32 = fma(splat<N>(0.16666543f), t28, splat<N>(0.49999997f));
                const auto t33 = fma(t31, t29, t32);
                const auto t34 = fma(t29, t33, t28);
                const auto t35 = bitcast<u32>(t25);
                const auto t36 = t35 << splat<N>(u32(23));
                const auto t37 = bitcast<f32>(t36);
                const auto t38 = t24 * t37;
                const auto t39 = fma(t34, t38, t38);
                const auto t40 = t37 + splat<N>(1.0995116e+12f);
                const auto t41 = fma(t34, t37, t40);
                const auto t42 = t39 / t41;
                const auto t43 = t20 + t42;
                store(m0, (i2 + s0 * s1 * i0 + s0 * i1), t43);
              }
              if (i2 < all.high) {
                const auto t44 = all.lanes<N>(i2);
                const auto t45 = load<f32, N>(m1, (i2 + s0 * s1 * i0 + s0 * i1), t44);
                const auto t46 = all.where(-1ll, 1ll).lanes<N>(i2);
                const auto t47 = t46.mask<N>();
                const auto t48 = load<f32, N>(m1, (-1ll + i2 + s0 * s1 * i0 + s0 * i1), t46);
                const auto t49 = select(t47, t48, splat<N>(0.0f));
                const auto t50 = all.where(-2ll, 1ll).lanes<N>(i2);
                const auto t51 = t50.mask<N>();
                const auto t52 = load<f32, N>(m1, (-2ll + i2 + s0 * s1 * i0 + s0 * i1), t50);
                const auto t53 = select(t51, t52, splat<N>(0.0f));
                const auto t54 = all.where(-3ll, 1ll).lanes<N>(i2);
                const auto t55 = t54.mask<N>();
                const auto t56 = load<f32, N>(m1, (-3ll + i2 + s0 * s1 * i0 + s0 * i1), t54);
                const auto t57 = select(t55, t56, splat<N>(0.0f));
                const auto t58 = t57 * t11;
                const auto t59 = fma(t53, t8, t58);
                const auto t60 = fma(t49, t5, t59);
                const auto t61 = fma(t45, t2, t60);
                const auto t62 = t61 + splat<N>(0.0f);
                const auto t63 = t62 + t18;
                const auto t64 = greater(splat<N>(-0.0f), t63);
                const auto t65 = bitcast<i32>(t63);
                const auto t66 = t65 | splat<N>(i32(0x80000000u));
                const auto t67 = bitcast<f32>(t66);
                const auto t68 = greater(splat<N>(-112.0f), t67);
                const auto t69 = fma(t68, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t70 = t69 - splat<N>(1.2583079e+07f);
                const auto t71 = fma(t70, splat<N>(-0.6931472f), t68);
                const auto t72 = fma(t70, splat<N>(1.9046542e-09f), t71);
                const auto t73 = t72 * t72;
                const auto t74 = fma(splat<N>(0.008366557f), t72, splat<N>(0.0416672f));
                const auto t75 = fma(splat<N>(0.0013882524f), t73, t74);
                const auto t76 = fma(splat<N>(0.16666543f), t72, splat<N>(0.49999997f));
                const auto t77 = fma(t75, t73, t76);
                const auto t78 = fma(t73, t77, t72);
                const auto t79 = bitcast<u32>(t69);
                const auto t80 = t79 << splat<N>(u32(23));
                const auto t81 = bitcast<f32>(t80);
                const auto t82 = t68 * t81;
                const auto t83 = fma(t78, t82, t82);
                const auto t84 = t81 + splat<N>(1.0995116e+12f);
                const auto t85 = fma(t78, t81, t84);
                const auto t86 = t83 / t85;
                const auto t87 = t64 + t86;
                store(m0, (i2 + s0 * s1 * i0 + s0 * i1), t87, t44);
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
#define OPFORGE_ENTRY opforge_causal_conv1d_backward_stage0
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    char* const m7 = call.data[7];
    char* const m8 = call.data[8];
    char* const m10 = call.data[9];
    char* const m9 = scratch + s6;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s3;
      rest /= s3;
      const Span box1 = {cut(s2, part1 + 0, s3, 1), cut(s2, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0 + 0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      {
        const i64 i1 = box1.low;
        fill<f64>(m0, (part0 * s0 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m1, (part0 * s0 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m2, (part0 * s0 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m3, (part0 * s0 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m4, (part0 * s0 + i1), box1.high - box1.low, kNothing<f64>);
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s1};
            const auto t2 = load<f32, 1>(m7, (3ll + i1 * 4ll));
            const auto t3 = splat<N>(t2[0]);
            const auto t5 = load<f32, 1>(m7, (2ll + i1 * 4ll));
            const auto t6 = splat<N>(t5[0]);
            const auto t8 = load<f32, 1>(m7, (1ll + i1 * 4ll));
            const auto t9 = splat<N>(t8[0]);
            const auto t11 = load<f32, 1>(m7, i1 * 4ll);
            const auto t12 = splat<N>(t11[0]);
            const auto t18 = load<f32, 1>(m8, i1);
            const auto t19 = splat<N>(t18[0]);
            Running<f32, N> t51;
            Running<f32, N> t53;
            Running<f32, N> t55;
            Running<f32, N> t57;
            Running<f32, N> t58;
            const Span inside = all.where(-1ll, 1ll).where(-2ll, 1ll).where(-3ll, 1ll);
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                if (taken++ == 8) { taken = 1; t51.flush(); t53.flush(); t55.flush(); t57.flush(); t58.flush(); }
                const auto t0 = load<f32, N>(m5, (i2 + s1 * s2 * i0 + s1 * i1));
                const auto t1 = load<f32, N>(m6, (i2 + s1 * s2 * i0 + s1 * i1));
                const auto t4 = load<f32, N>(m6, (-1ll + i2 + s1 * s2 * i0 + s1 * i1));
                const auto t7 = load<f32, N>(m6, (-2ll + i2 + s1 * s2 * i0 + s1 * i1));
                const auto t10 = load<f32, N>(m6, (-3ll + i2 + s1 * s2 * i0 + s1 * i1));
                const auto t13 = t10 * t12;
                const auto t14 = fma(t7, t9, t13);
                const auto t15 = fma(t4, t6, t14);
                const auto t16 = fma(t1, t3, t15);
                const auto t17 = t16 + splat<N>(0.0f);
                const auto t20 = t17 + t19;
                const auto t21 = splat<N>(0.0f) < t20;
                const auto t22 = bitcast<i32>(t20);
                const auto t23 = t22 | splat<N>(i32(0x80000000u));
                const auto t24 = bitcast<f32>(t23);
                const auto t25 = greater(splat<N>(-112.0f), t24);
                const auto t26 = fma(t25, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t27 = t26 - splat<N>(1.2583079e+07f);
                const auto t28 = fma(t27, splat<N>(-0.6931472f), t25);
                const auto t29 = fma(t27, splat<N>(1.9046542e-09f), t28);
                const auto t30 = t29 * t29;
                const auto t31 = fma(splat<N>(0.008366557f), t29, splat<N>(0.0416672f));
                const auto t32 = fma(splat<N>(0.0013882524f), t30, t31);
                const auto t33 = fma(splat<N>(0.16666543f), t29, splat<N>(0.49999997f));
                const auto t34 = fma(t32, t30, t33);
                const auto t35 = fma(t30, t34, t29);
                const auto t36 = bitcast<u32>(t26);
                const auto t37 = t36 << splat<N>(u32(23));
                const auto t38 = bitcast<f32>(t37);
                const auto t39 = fma(t35, t38, t38);
                const auto t40 = t25 + splat<N>(1.0f);
                const auto t41 = fma(t40, splat<N>(1.0995116e+12f), t39);
                const auto t42 = t39 * t41;
                const auto t43 = t38 + splat<N>(1.0995116e+12f);
                const auto t44 = fma(t35, t38, t43);
                const auto t45 = t44 * t44;
                const auto t46 = t42 / t45;
                const auto t47 = splat<N>(1.0f) - t46;
                const auto t48 = select(t21, t47, t46);
                const auto t49 = t0 * t48;
                store(m9, i2, t49);
                const auto t50 = t49 * t10;
                t51.add(t50);
                const auto t52 = t49 * t7;
                t53.add(t52);
                const auto t54 = t49 * t4;
                t55.add(t54);
                const auto t56 = t49 * t1;
                t57.add(t56);
                t58.add(t49);
              }
              if (i2 < all.high) {
                if (taken++ == 8) { taken = 1; t51.flush(); t53.flush(); t55.flush(); t57.flush(); t58.flush(); }
                const auto t59 = all.lanes<N>(i2);
                const auto t60 = load<f32, N>(m5, (i2 + s1 * s2 * i0 + s1 * i1), t59);
                const auto t61 = load<f32, N>(m6, (i2 + s1 * s2 * i0 + s1 * i1), t59);
                const auto t62 = all.where(-1ll, 1ll).lanes<N>(i2);
                const auto t63 = t62.mask<N>();
                const auto t64 = load<f32, N>(m6, (-1ll + i2 + s1 * s2 * i0 + s1 * i1), t62);
                const auto t65 = select(t63, t64, splat<N>(0.0f));
                const auto t66 = all.where(-2ll, 1ll).lanes<N>(i2);
                const auto t67 = t66.mask<N>();
                const auto t68 = load<f32, N>(m6, (-2ll + i2 + s1 * s2 * i0 + s1 * i1), t66);
                const auto t69 = select(t67, t68, splat<N>(0.0f));
                const auto t70 = all.where(-3ll, 1ll).lanes<N>(i2);
                const auto t71 = t70.mask<N>();
                const auto t72 = load<f32, N>(m6, (-3ll + i2 + s1 * s2 * i0 + s1 * i1), t70);
                const auto t73 = select(t71, t72, splat<N>(0.0f));
                const auto t74 = t73 * t12;
                const auto t75 = fma(t69, t9, t74);
                const auto t76 = fma(t65, t6, t75);
                const auto t77 = fma(t61, t3, t76);
                const auto t78 = t77 + splat<N>(0.0f);
                const auto t79 = t78 + t19;
                const auto t80 = splat<N>(0.0f) < t79;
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
                const auto t98 = fma(t94, t97, t97);
                const auto t99 = t84 + splat<N>(1.0f);
                const auto t100 = fma(t99, splat<N>(1.0995116e+12f), t98);
                const auto t101 = t98 * t100;
                const auto t102 = t97 + splat<N>(1.0995116e+12f);
                const auto t103 = fma(t94, t97, t102);
                const auto t104 = t103 * t103;
                const auto t105 = t101 / t104;
                const auto t106 = splat<N>(1.0f) - t105;
                const auto t107 = select(t80, t106, t105);
                const auto t108 = t60 * t107;
                store(m9, i2, t108, t59);
                const auto t109 = t108 * t73;
                t51.add(select(t59.mask<N>(), t109, splat<N>(kNothing<f32>)));
                const auto t110 = t108 * t69;
                t53.add(select(t59.mask<N>(), t110, splat<N>(kNothing<f32>)));
                const auto t111 = t108 * t65;
                t55.add(select(t59.mask<N>(), t111, splat<N>(kNothing<f32>)));
                const auto t112 = t108 * t61;
                t57.add(select(t59.mask<N>(), t112, splat<N>(kNothing<f32>)));
                t58.add(select(t59.mask<N>(), t108, splat<N>(kNothing<f32>)));
              }
            }
            t51.finish<true>(m0, (part0 * s0 + i1), 0);
            t53.finish<true>(m1, (part0 * s0 + i1), 0);
            t55.finish<true>(m2, (part0 * s0 + i1), 0);
            t57.finish<true>(m3, (part0 * s0 + i1), 0);
            t58.finish<true>(m4, (part0 * s0 + i1), 0);
          }
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s1};
            const auto t114 = load<f32, 1>(m7, i1 * 4ll);
            const auto t115 = splat<N>(t114[0]);
            const auto t118 = load<f32, 1>(m7, (1ll + i1 * 4ll));
            const auto t119 = splat<N>(t118[0]);
            const auto t123 = load<f32, 1>(m7, (2ll + i1 * 4ll));
            const auto t124 = splat<N>(t123[0]);
            const auto t128 = load<f32, 1>(m7, (3ll + i1 * 4ll));
            const auto t129 = splat<N>(t128[0]);
            const Span inside = all.where((-4ll + s1), -1ll).where((-3ll + s1), -1ll).where((-2ll + s1), -1ll);
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t113 = load<f32, N>(m9, (3ll + i2));
                const auto t116 = t113 * t115;
                const auto t117 = load<f32, N>(m9, (2ll + i2));
                const auto t120 = t117 * t119;
                const auto t121 = t116 + t120;
                const auto t122 = load<f32, N>(m9, (1ll + i2));
                const auto t125 = t122 * t124;
                const auto t126 = t121 + t125;
                const auto t127 = load<f32, N>(m9, i2);
                const auto t130 = t127 * t129;
                const auto t131 = t126 + t130;
                store(m10, (i2 + s1 * s2 * i0 + s1 * i1), t131);
              }
              if (i2 < all.high) {
                const auto t132 = all.where((-4ll + s1), -1ll).lanes<N>(i2);
                const auto t133 = t132.mask<N>();
                const auto t134 = load<f32, N>(m9, (3ll + i2), t132);
                const auto t135 = t134 * t115;
                const auto t136 = select(t133, t135, splat<N>(0.0f));
                const auto t137 = all.where((-3ll + s1), -1ll).lanes<N>(i2);
                const auto t138 = t137.mask<N>();
                const auto t139 = load<f32, N>(m9, (2ll + i2), t137);
                const auto t140 = t139 * t119;
                const auto t141 = select(t138, t140, splat<N>(0.0f));
                const auto t142 = t136 + t141;
                const auto t143 = all.where((-2ll + s1), -1ll).lanes<N>(i2);
                const auto t144 = t143.mask<N>();
                const auto t145 = load<f32, N>(m9, (1ll + i2), t143);
                const auto t146 = t145 * t124;
                const auto t147 = select(t144, t146, splat<N>(0.0f));
                const auto t148 = t142 + t147;
                const auto t149 = all.lanes<N>(i2);
                const auto t150 = load<f32, N>(m9, i2, t149);
                const auto t151 = t150 * t129;
                const auto t152 = t148 + t151;
                store(m10, (i2 + s1 * s2 * i0 + s1 * i1), t152, t149);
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
  fold<f64, false>(call, data[0], s2, 0, s0, s7);
  fold<f64, false>(call, data[1], s2, 0, s0, s8);
  fold<f64, false>(call, data[2], s2, 0, s0, s9);
  fold<f64, false>(call, data[3], s2, 0, s0, s10);
  fold<f64, false>(call, data[4], s2, 0, s0, s11);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_causal_conv1d_backward_stage1
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = call.words.sizes[1];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s0;
      rest /= s0;
      const Span box0 = {cut(s1, part0 + 0, s0, 128), cut(s1, part0 + 1, s0, 128)};
      {
        constexpr int N = kVectorBytes / 4;
        const Span all = box0;
        const Span inside = all;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            const auto t0 = rounded(load<f64, N>(m1, i0));
            store_stepped(m0, i0 * 4ll, 4ll, t0, N);
            const auto t1 = rounded(load<f64, N>(m2, i0));
            store_stepped(m0, (1ll + i0 * 4ll), 4ll, t1, N);
            const auto t2 = rounded(load<f64, N>(m3, i0));
            store_stepped(m0, (2ll + i0 * 4ll), 4ll, t2, N);
            const auto t3 = rounded(load<f64, N>(m4, i0));
            store_stepped(m0, (3ll + i0 * 4ll), 4ll, t3, N);
            const auto t4 = rounded(load<f64, N>(m6, i0));
            store(m5, i0, t4);
          }
          if (i0 < all.high) {
            const auto t5 = all.lanes<N>(i0);
            const auto t6 = rounded(load<f64, N>(m1, i0, t5));
            store_stepped(m0, i0 * 4ll, 4ll, t6, t5.high);
            const auto t7 = rounded(load<f64, N>(m2, i0, t5));
            store_stepped(m0, (1ll + i0 * 4ll), 4ll, t7, t5.high);
            const auto t8 = rounded(load<f64, N>(m3, i0, t5));
            store_stepped(m0, (2ll + i0 * 4ll), 4ll, t8, t5.high);
            const auto t9 = rounded(load<f64, N>(m4, i0, t5));
            store_stepped(m0, (3ll + i0 * 4ll), 4ll, t9, t5.high);
            const auto t10 = rounded(load<f64, N>(m6, i0, t5));
            store(m5, i0, t10, t5);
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
