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
      const Span box2 = {cut(s0, part2, s2, 128), cut(s0, part2 + 1, s2, 128)};
      const i64 part1 = rest % s3;
      rest /= s3;
      const Span box1 = {cut(s1, part1, s3, 1), cut(s1, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = box2;
            const auto t0 = all;
            const auto t2 = load<f32, 1>(m2, 3ll + i1 * 4ll);
            const auto t3 = splat<N>(t2[0]);
            const auto t4 = all.where(-1ll, 1ll);
            const auto t6 = load<f32, 1>(m2, 2ll + i1 * 4ll);
            const auto t7 = splat<N>(t6[0]);
            const auto t8 = all.where(-2ll, 1ll);
            const auto t10 = load<f32, 1>(m2, 1ll + i1 * 4ll);
            const auto t11 = splat<N>(t10[0]);
            const auto t12 = all.where(-3ll, 1ll);
            const auto t14 = load<f32, 1>(m2, i1 * 4ll);
            const auto t15 = splat<N>(t14[0]);
            const auto t21 = load<f32, 1>(m3, i1);
            const auto t22 = splat<N>(t21[0]);
            const Span inside = all & t0 & t4 & t8 & t12;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = load<f32, N>(m1, i2 + s0 * s1 * i0 + s0 * i1);
                const auto t5 = load<f32, N>(m1, -1ll + i2 + s0 * s1 * i0 + s0 * i1);
                const auto t9 = load<f32, N>(m1, -2ll + i2 + s0 * s1 * i0 + s0 * i1);
                const auto t13 = load<f32, N>(m1, -3ll + i2 + s0 * s1 * i0 + s0 * i1);
                const auto t16 = t13 * t15;
                const auto t17 = fma(t9, t11, t16);
                const auto t18 = fma(t5, t7, t17);
                const auto t19 = fma(t1, t3, t18);
                const auto t20 = t19 + splat<N>(0.0f);
                const auto t23 = t20 + t22;
                const auto t24 = greater(splat<N>(-0.0f), t23);
                const auto t25 = bitcast<i32>(t23);
                const auto t26 = t25 | splat<N>(i32(0x80000000u));
                const auto t27 = bitcast<f32>(t26);
                const auto t28 = greater(splat<N>(-112.0f), t27);
                const auto t29 = fma(t28, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t30 = t29 - splat<N>(1.2583079e+07f);
                const auto t31 = fma(t30, splat<N>(-0.6931472f), t28);
                const auto t32 = fma(t30, splat<N>(1.9046542e-09f), t31);
                const auto t33 = t32 * t32;
                const auto t34 = fma(splat<N>(0.008366557f), t32, splat<N>(0.0416672f));
                const auto t35 = fma(splat<N>(0.0013882524f), t33, t34);
                const auto t36 = fma(splat<N>(0.16666543f), t32, splat<N>(0.49999997f));
                const auto t37 = fma(t35, t33, t36);
                const auto t38 = fma(t33, t37, t32);
                const auto t39 = bitcast<u32>(t29);
                const auto t40 = t39 << splat<N>(u32(23));
                const auto t41 = bitcast<f32>(t40);
                const auto t42 = t28 * t41;
                const auto t43 = fma(t38, t42, t42);
                const auto t44 = t41 + splat<N>(1.0995116e+12f);
                const auto t45 = fma(t38, t41, t44);
                const auto t46 = t43 / t45;
                const auto t47 = t24 + t46;
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t47);
              }
              if (i2 < all.high) {
                const auto t48 = t0.lanes<N>(i2);
                const auto t49 = load<f32, N>(m1, i2 + s0 * s1 * i0 + s0 * i1, t48);
                const auto t50 = t4.lanes<N>(i2);
                const auto t51 = t50.mask<N>();
                const auto t52 = load<f32, N>(m1, -1ll + i2 + s0 * s1 * i0 + s0 * i1, t50);
                const auto t53 = select(t51, t52, splat<N>(0.0f));
                const auto t54 = t8.lanes<N>(i2);
                const auto t55 = t54.mask<N>();
                const auto t56 = load<f32, N>(m1, -2ll + i2 + s0 * s1 * i0 + s0 * i1, t54);
                const auto t57 = select(t55, t56, splat<N>(0.0f));
                const auto t58 = t12.lanes<N>(i2);
                const auto t59 = t58.mask<N>();
                const auto t60 = load<f32, N>(m1, -3ll + i2 + s0 * s1 * i0 + s0 * i1, t58);
                const auto t61 = select(t59, t60, splat<N>(0.0f));
                const auto t62 = t61 * t15;
                const auto t63 = fma(t57, t11, t62);
                const auto t64 = fma(t53, t7, t63);
                const auto t65 = fma(t49, t3, t64);
                const auto t66 = t65 + splat<N>(0.0f);
                const auto t67 = t66 + t22;
                const auto t68 = greater(splat<N>(-0.0f), t67);
                const auto t69 = bitcast<i32>(t67);
                const auto t70 = t69 | splat<N>(i32(0x80000000u));
                const auto t71 = bitcast<f32>(t70);
                const auto t72 = greater(splat<N>(-112.0f), t71);
                const auto t73 = fma(t72, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t74 = t73 - splat<N>(1.2583079e+07f);
                const auto t75 = fma(t74, splat<N>(-0.6931472f), t72);
                const auto t76 = fma(t74, splat<N>(1.9046542e-09f), t75);
                const auto t77 = t76 * t76;
                const auto t78 = fma(splat<N>(0.008366557f), t76, splat<N>(0.0416672f));
                const auto t79 = fma(splat<N>(0.0013882524f), t77, t78);
                const auto t80 = fma(splat<N>(0.16666543f), t76, splat<N>(0.49999997f));
                const auto t81 = fma(t79, t77, t80);
                const auto t82 = fma(t77, t81, t76);
                const auto t83 = bitcast<u32>(t73);
                const auto t84 = t83 << splat<N>(u32(23));
                const auto t85 = bitcast<f32>(t84);
                const auto t86 = t72 * t85;
                const auto t87 = fma(t82, t86, t86);
                const auto t88 = t85 + splat<N>(1.0995116e+12f);
                const auto t89 = fma(t82, t85, t88);
                const auto t90 = t87 / t89;
                const auto t91 = t68 + t90;
                store(m0, i2 + s0 * s1 * i0 + s0 * i1, t91, t48);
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
      const Span box1 = {cut(s2, part1, s3, 1), cut(s2, part1 + 1, s3, 1)};
      const i64 part0 = rest % s4;
      rest /= s4;
      const Span box0 = {cut(s5, part0, s4, 1), cut(s5, part0 + 1, s4, 1)};
      {
        const i64 i1 = box1.low;
        fill<f64>(m0, part0 * s0 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m1, part0 * s0 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m2, part0 * s0 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m3, part0 * s0 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m4, part0 * s0 + i1, box1.high - box1.low, kNothing<f64>);
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s1};
            const auto t0 = all;
            const auto t3 = load<f32, 1>(m7, 3ll + i1 * 4ll);
            const auto t4 = splat<N>(t3[0]);
            const auto t5 = all.where(-1ll, 1ll);
            const auto t7 = load<f32, 1>(m7, 2ll + i1 * 4ll);
            const auto t8 = splat<N>(t7[0]);
            const auto t9 = all.where(-2ll, 1ll);
            const auto t11 = load<f32, 1>(m7, 1ll + i1 * 4ll);
            const auto t12 = splat<N>(t11[0]);
            const auto t13 = all.where(-3ll, 1ll);
            const auto t15 = load<f32, 1>(m7, i1 * 4ll);
            const auto t16 = splat<N>(t15[0]);
            const auto t22 = load<f32, 1>(m8, i1);
            const auto t23 = splat<N>(t22[0]);
            Running<f32, N> t55;
            Running<f32, N> t57;
            Running<f32, N> t59;
            Running<f32, N> t61;
            Running<f32, N> t62;
            const Span inside = all & t0 & t5 & t9 & t13;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t1 = load<f32, N>(m5, i2 + s1 * s2 * i0 + s1 * i1);
                const auto t2 = load<f32, N>(m6, i2 + s1 * s2 * i0 + s1 * i1);
                const auto t6 = load<f32, N>(m6, -1ll + i2 + s1 * s2 * i0 + s1 * i1);
                const auto t10 = load<f32, N>(m6, -2ll + i2 + s1 * s2 * i0 + s1 * i1);
                const auto t14 = load<f32, N>(m6, -3ll + i2 + s1 * s2 * i0 + s1 * i1);
                const auto t17 = t14 * t16;
                const auto t18 = fma(t10, t12, t17);
                const auto t19 = fma(t6, t8, t18);
                const auto t20 = fma(t2, t4, t19);
                const auto t21 = t20 + splat<N>(0.0f);
                const auto t24 = t21 + t23;
                const auto t25 = splat<N>(0.0f) < t24;
                const auto t26 = bitcast<i32>(t24);
                const auto t27 = t26 | splat<N>(i32(0x80000000u));
                const auto t28 = bitcast<f32>(t27);
                const auto t29 = greater(splat<N>(-112.0f), t28);
                const auto t30 = fma(t29, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                const auto t31 = t30 - splat<N>(1.2583079e+07f);
                const auto t32 = fma(t31, splat<N>(-0.6931472f), t29);
                const auto t33 = fma(t31, splat<N>(1.9046542e-09f), t32);
                const auto t34 = t33 * t33;
                const auto t35 = fma(splat<N>(0.008366557f), t33, splat<N>(0.0416672f));
                const auto t36 = fma(splat<N>(0.0013882524f), t34, t35);
                const auto t37 = fma(splat<N>(0.16666543f), t33, splat<N>(0.49999997f));
                const auto t38 = fma(t36, t34, t37);
                const auto t39 = fma(t34, t38, t33);
                const auto t40 = bitcast<u32>(t30);
                const auto t41 = t40 << splat<N>(u32(23));
                const auto t42 = bitcast<f32>(t41);
                const auto t43 = fma(t39, t42, t42);
                const auto t44 = t29 + splat<N>(1.0f);
                const auto t45 = fma(t44, splat<N>(1.0995116e+12f), t43);
                const auto t46 = t43 * t45;
                const auto t47 = t42 + splat<N>(1.0995116e+12f);
                const auto t48 = fma(t39, t42, t47);
                const auto t49 = t48 * t48;
                const auto t50 = t46 / t49;
                const auto t51 = splat<N>(1.0f) - t50;
                const auto t52 = select(t25, t51, t50);
                const auto t53 = t1 * t52;
                store(m9, i2, t53);
                const auto t54 = t53 * t14;
                t55.add(t54);
                const auto t56 = t53 * t10;
                t57.add(t56);
                const auto t58 = t53 * t6;
                t59.add(t58);
                const auto t60 = t53 * t2;
                t61.add(t60);
                t62.add(t53);
                if (++taken % 8 == 0) { t55.flush(); t57.flush(); t59.flush(); t61.flush(); t62.flush(); }
              }
              if (i2 < all.high) {
                const auto t63 = t0.lanes<N>(i2);
                const auto t64 = load<f32, N>(m5, i2 + s1 * s2 * i0 + s1 * i1, t63);
                const auto t65 = load<f32, N>(m6, i2 + s1 * s2 * i0 + s1 * i1, t63);
                const auto t66 = t5.lanes<N>(i2);
                const auto t67 = t66.mask<N>();
                const auto t68 = load<f32, N>(m6, -1ll + i2 + s1 * s2 * i0 + s1 * i1, t66);
                const auto t69 = select(t67, t68, splat<N>(0.0f));
                const auto t70 = t9.lanes<N>(i2);
                const auto t71 = t70.mask<N>();
                const auto t72 = load<f32, N>(m6, -2ll + i2 + s1 * s2 * i0 + s1 * i1, t70);
                const auto t73 = select(t71, t72, splat<N>(0.0f));
                const auto t74 = t13.lanes<N>(i2);
                const auto t75 = t74.mask<N>();
                const auto t76 = load<f32, N>(m6, -3ll + i2 + s1 * s2 * i0 + s1 * i1, t74);
                const auto t77 = select(t75, t76, splat<N>(0.0f));
                const auto t78 = t77 * t16;
                const auto t79 = fma(t73, t12, t78);
                const auto t80 = fma(t69, t8, t79);
                const auto t81 = fma(t65, t4, t80);
                const auto t82 = t81 + splat<N>(0.0f);
                const auto t83 = t82 + t23;
                const auto t84 = splat<N>(0.0f) < t83;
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
                const auto t102 = fma(t98, t101, t101);
                const auto t103 = t88 + splat<N>(1.0f);
                const auto t104 = fma(t103, splat<N>(1.0995116e+12f), t102);
                const auto t105 = t102 * t104;
                const auto t106 = t101 + splat<N>(1.0995116e+12f);
                const auto t107 = fma(t98, t101, t106);
                const auto t108 = t107 * t107;
                const auto t109 = t105 / t108;
                const auto t110 = splat<N>(1.0f) - t109;
                const auto t111 = select(t84, t110, t109);
                const auto t112 = t64 * t111;
                store(m9, i2, t112, t63);
                const auto t113 = t112 * t77;
                t55.add(select(t63.mask<N>(), t113, splat<N>(kNothing<f32>)));
                const auto t114 = t112 * t73;
                t57.add(select(t63.mask<N>(), t114, splat<N>(kNothing<f32>)));
                const auto t115 = t112 * t69;
                t59.add(select(t63.mask<N>(), t115, splat<N>(kNothing<f32>)));
                const auto t116 = t112 * t65;
                t61.add(select(t63.mask<N>(), t116, splat<N>(kNothing<f32>)));
                t62.add(select(t63.mask<N>(), t112, splat<N>(kNothing<f32>)));
                if (++taken % 8 == 0) { t55.flush(); t57.flush(); t59.flush(); t61.flush(); t62.flush(); }
              }
            }
            t55.add_to(m0, part0 * s0 + i1, 0);
            t57.add_to(m1, part0 * s0 + i1, 0);
            t59.add_to(m2, part0 * s0 + i1, 0);
            t61.add_to(m3, part0 * s0 + i1, 0);
            t62.add_to(m4, part0 * s0 + i1, 0);
          }
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s1};
            const auto t117 = all.where(-4ll + s1, -1ll);
            const auto t119 = load<f32, 1>(m7, i1 * 4ll);
            const auto t120 = splat<N>(t119[0]);
            const auto t122 = all.where(-3ll + s1, -1ll);
            const auto t124 = load<f32, 1>(m7, 1ll + i1 * 4ll);
            const auto t125 = splat<N>(t124[0]);
            const auto t128 = all.where(-2ll + s1, -1ll);
            const auto t130 = load<f32, 1>(m7, 2ll + i1 * 4ll);
            const auto t131 = splat<N>(t130[0]);
            const auto t134 = all;
            const auto t136 = load<f32, 1>(m7, 3ll + i1 * 4ll);
            const auto t137 = splat<N>(t136[0]);
            const Span inside = all & t117 & t122 & t128 & t134;
            i64 taken = 0;
            for (i64 i2 = all.low; i2 < all.high; i2 += N) {
              if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                const auto t118 = load<f32, N>(m9, 3ll + i2);
                const auto t121 = t118 * t120;
                const auto t123 = load<f32, N>(m9, 2ll + i2);
                const auto t126 = t123 * t125;
                const auto t127 = t121 + t126;
                const auto t129 = load<f32, N>(m9, 1ll + i2);
                const auto t132 = t129 * t131;
                const auto t133 = t127 + t132;
                const auto t135 = load<f32, N>(m9, i2);
                const auto t138 = t135 * t137;
                const auto t139 = t133 + t138;
                store(m10, i2 + s1 * s2 * i0 + s1 * i1, t139);
              }
              if (i2 < all.high) {
                const auto t140 = t117.lanes<N>(i2);
                const auto t141 = t140.mask<N>();
                const auto t142 = load<f32, N>(m9, 3ll + i2, t140);
                const auto t143 = t142 * t120;
                const auto t144 = select(t141, t143, splat<N>(0.0f));
                const auto t145 = t122.lanes<N>(i2);
                const auto t146 = t145.mask<N>();
                const auto t147 = load<f32, N>(m9, 2ll + i2, t145);
                const auto t148 = t147 * t125;
                const auto t149 = select(t146, t148, splat<N>(0.0f));
                const auto t150 = t144 + t149;
                const auto t151 = t128.lanes<N>(i2);
                const auto t152 = t151.mask<N>();
                const auto t153 = load<f32, N>(m9, 1ll + i2, t151);
                const auto t154 = t153 * t131;
                const auto t155 = select(t152, t154, splat<N>(0.0f));
                const auto t156 = t150 + t155;
                const auto t157 = t134.lanes<N>(i2);
                const auto t158 = load<f32, N>(m9, i2, t157);
                const auto t159 = t158 * t137;
                const auto t160 = t156 + t159;
                store(m10, i2 + s1 * s2 * i0 + s1 * i1, t160, t157);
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
#define OPFORGE_ENTRY opforge_causal_conv1d_backward_stage1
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
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s7, part0, s6, 128), cut(s7, part0 + 1, s6, 128)};
      {
        constexpr int N = kVectorBytes / 4;
        const Span all = box0;
        const auto t0 = all;
        const Span inside = all & t0;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m1, i0); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m1, k * s0 + i0); return total; }());
            store_stepped(m0, i0 * 4ll, 4ll, t1, N);
            const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m2, i0); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0); return total; }());
            store_stepped(m0, 1ll + i0 * 4ll, 4ll, t2, N);
            const auto t3 = convert<f32>([&] { auto total = load<f64, N>(m3, i0); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m3, k * s0 + i0); return total; }());
            store_stepped(m0, 2ll + i0 * 4ll, 4ll, t3, N);
            const auto t4 = convert<f32>([&] { auto total = load<f64, N>(m4, i0); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m4, k * s0 + i0); return total; }());
            store_stepped(m0, 3ll + i0 * 4ll, 4ll, t4, N);
            const auto t5 = convert<f32>([&] { auto total = load<f64, N>(m6, i0); for (i64 k = 1; k < s5; ++k) total += load<f64, N>(m6, k * s0 + i0); return total; }());
            store(m5, i0, t5);
          }
          if (i0 < all.high) {
            const auto t6 = t0.lanes<N>(i0);
            const auto t7 = convert<f32>([&] { auto total = load<f64, N>(m1, i0, t6); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m1, k * s0 + i0, t6); return total; }());
            store_stepped(m0, i0 * 4ll, 4ll, t7, t6.high);
            const auto t8 = convert<f32>([&] { auto total = load<f64, N>(m2, i0, t6); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0, t6); return total; }());
            store_stepped(m0, 1ll + i0 * 4ll, 4ll, t8, t6.high);
            const auto t9 = convert<f32>([&] { auto total = load<f64, N>(m3, i0, t6); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m3, k * s0 + i0, t6); return total; }());
            store_stepped(m0, 2ll + i0 * 4ll, 4ll, t9, t6.high);
            const auto t10 = convert<f32>([&] { auto total = load<f64, N>(m4, i0, t6); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m4, k * s0 + i0, t6); return total; }());
            store_stepped(m0, 3ll + i0 * 4ll, 4ll, t10, t6.high);
            const auto t11 = convert<f32>([&] { auto total = load<f64, N>(m6, i0, t6); for (i64 k = 1; k < s5; ++k) total += load<f64, N>(m6, k * s0 + i0, t6); return total; }());
            store(m5, i0, t11, t6);
          }
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}
