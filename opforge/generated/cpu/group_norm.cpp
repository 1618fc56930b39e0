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
              const auto t1 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? load<f32, 1>(m2, (i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1)) : Vec<f32, 1>{};
              const auto t2 = t1 * splat<1>(-2.3283064e-10f);
              const auto t3 = splat<N>(t2[0]);
              Largest<f32, N> t8;
              Running<f32, N> t9;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t9.flush(); }
                  const auto t0 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3));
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
                  const auto t11 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3), t10);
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
            const auto t17 = t16 * splat<1>(4.2949673e+09f);
            const auto t18 = rounded(load<f64, 1>(m1, 0));
            const auto t19 = splat<1>(i64(s0));
            const auto t20 = splat<1>(i64(s2));
            const auto t21 = t19 * t20;
            const auto t22 = splat<1>(i64(s1));
            const auto t23 = t21 * t22;
            const auto t24 = convert<f32>(t23);
            const auto t25 = t18 / t24;
            const auto t26 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? load<f32, 1>(m2, (i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1)) : Vec<f32, 1>{};
            const auto t27 = t26 * splat<1>(2.3283064e-10f);
            const auto t28 = t25 + t27;
            const auto t29 = t28 * splat<1>(4.2949673e+09f);
            const auto t30 = bitcast<i32>(t29);
            const auto t31 = t30 & splat<1>(i32(0x7fffffffu));
            const auto t32 = bitcast<f32>(t31);
            const auto t33 = t32 * splat<1>(7.888609e-31f);
            const auto t34 = t17 < t33;
            const auto t35 = select(t34, t33, t17);
            const auto t36 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t37 = bitcast<i64>(t36);
            const auto t38 = t37 & splat<1>(i64(0x7fffffffffffffffu));
            const auto t39 = bitcast<f64>(t38);
            const auto t40 = sqrt(t39);
            const auto t41 = convert<f32>(t40);
            const auto t42 = t35 < t41;
            const auto t43 = select(t42, t41, t35);
            const auto t44 = bitcast<i32>(t43);
            const auto t45 = t44 & splat<1>(i32(0x7fffffffu));
            const auto t46 = t45 >> splat<1>(i32(23));
            const auto t47 = splat<1>(i32(254)) - t46;
            const auto t48 = greater(t47, splat<1>(i32(1)));
            const auto t49 = lesser(t48, splat<1>(i32(253)));
            const auto t50 = t49 << splat<1>(i32(23));
            const auto t51 = bitcast<f32>(t50);
            store(m3, 0, t51);
            const auto t52 = -t29;
            const auto t53 = t52 * t51;
            store(m4, 0, t53);
            store(m5, (i1 + i0 * s3), t16);
            store(m6, (i1 + i0 * s3), t18);
          }
          fill<f64>(m7, 0, 1, kNothing<f64>);
          fill<f64>(m8, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t55 = load<f32, 1>(m3, 0);
              const auto t56 = splat<N>(t55[0]);
              const auto t57 = load<f32, 1>(m4, 0);
              const auto t58 = splat<N>(t57[0]);
              Running<f32, N> t61;
              Running<f32, N> t62;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t61.flush(); t62.flush(); }
                  const auto t54 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3));
                  const auto t59 = fma(t54, t56, t58);
                  const auto t60 = t59 * t59;
                  t61.add(t60);
                  t62.add(t59);
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t61.flush(); t62.flush(); }
                  const auto t63 = all.lanes<N>(i3);
                  const auto t64 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3), t63);
                  const auto t65 = fma(t64, t56, t58);
                  const auto t66 = t65 * t65;
                  t61.add(select(t63.mask<N>(), t66, splat<N>(kNothing<f32>)));
                  t62.add(select(t63.mask<N>(), t65, splat<N>(kNothing<f32>)));
                }
              }
              t61.finish<true>(m7, 0, 0);
              t62.finish<true>(m8, 0, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t67 = rounded(load<f64, 1>(m7, 0));
            const auto t68 = rounded(load<f64, 1>(m8, 0));
            const auto t69 = splat<1>(i64(s0));
            const auto t70 = splat<1>(i64(s2));
            const auto t71 = t69 * t70;
            const auto t72 = splat<1>(i64(s1));
            const auto t73 = t71 * t72;
            const auto t74 = convert<f32>(t73);
            const auto t75 = t68 / t74;
            const auto t76 = t68 * t75;
            const auto t77 = t67 - t76;
            const auto t78 = t77 < splat<1>(0.0f);
            const auto t79 = select(t78, splat<1>(0.0f), t77);
            const auto t80 = t79 / t74;
            const auto t81 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t82 = convert<f32>(t81);
            const auto t83 = load<f32, 1>(m3, 0);
            const auto t84 = t82 * t83;
            const auto t85 = t84 * t83;
            const auto t86 = t80 + t85;
            const auto t87 = sqrt(t86);
            const auto t88 = splat<1>(1.0f) / t87;
            store(m9, 0, t88);
            const auto t89 = -t75;
            const auto t90 = t89 * t88;
            store(m10, 0, t90);
            store(m11, (i1 + i0 * s3), t67);
            store(m12, (i1 + i0 * s3), t68);
          }
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t92 = load<f32, 1>(m3, 0);
              const auto t93 = splat<N>(t92[0]);
              const auto t94 = load<f32, 1>(m4, 0);
              const auto t95 = splat<N>(t94[0]);
              const auto t97 = load<f32, 1>(m9, 0);
              const auto t98 = splat<N>(t97[0]);
              const auto t99 = load<f32, 1>(m10, 0);
              const auto t100 = splat<N>(t99[0]);
              const auto t102 = load<f32, 1>(m14, (i1 * s2 + i2));
              const auto t103 = splat<N>(t102[0]);
              const auto t104 = load<f32, 1>(m15, (i1 * s2 + i2));
              const auto t105 = splat<N>(t104[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t91 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3));
                  const auto t96 = fma(t91, t93, t95);
                  const auto t101 = fma(t96, t98, t100);
                  const auto t106 = fma(t101, t103, t105);
                  store(m13, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3), t106);
                }
                if (i3 < all.high) {
                  const auto t107 = all.lanes<N>(i3);
                  const auto t108 = load<f32, N>(m2, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3), t107);
                  const auto t109 = fma(t108, t93, t95);
                  const auto t110 = fma(t109, t98, t100);
                  const auto t111 = fma(t110, t103, t105);
                  store(m13, (i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3), t111, t107);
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
          fill<f64>(m0, (i1 * s0 + s1 * part0 + i2), Span{0, s0}.high - Span{0, s0}.low, kNothing<f64>);
        }
      }
      for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
        {
          const i64 i2 = Span{0, s0}.low;
          fill<f64>(m1, (i1 * s0 + s1 * part0 + i2), Span{0, s0}.high - Span{0, s0}.low, kNothing<f64>);
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          {
            constexpr int N = 1;
            const auto t0 = load<f32, 1>(m2, (i1 + i0 * s2));
            const auto t1 = t0 * splat<1>(4.2949673e+09f);
            const auto t2 = load<f32, 1>(m3, (i1 + i0 * s2));
            const auto t3 = splat<1>(i64(s3));
            const auto t4 = splat<1>(i64(s0));
            const auto t5 = t3 * t4;
            const auto t6 = splat<1>(i64(s4));
            const auto t7 = t5 * t6;
            const auto t8 = convert<f32>(t7);
            const auto t9 = t2 / t8;
            const auto t10 = (-1ll + s0) >= 0 && (-1ll + s3) >= 0 && (-1ll + s4) >= 0 ? load<f32, 1>(m4, (i1 * s3 * s0 * s4 + s3 * i0 * s0 * s2 * s4)) : Vec<f32, 1>{};
            const auto t11 = t10 * splat<1>(2.3283064e-10f);
            const auto t12 = t9 + t11;
            const auto t13 = t12 * splat<1>(4.2949673e+09f);
            const auto t14 = bitcast<i32>(t13);
            const auto t15 = t14 & splat<1>(i32(0x7fffffffu));
            const auto t16 = bitcast<f32>(t15);
            const auto t17 = t16 * splat<1>(7.888609e-31f);
            const auto t18 = t1 < t17;
            const auto t19 = select(t18, t17, t1);
            const auto t20 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t21 = bitcast<i64>(t20);
            const auto t22 = t21 & splat<1>(i64(0x7fffffffffffffffu));
            const auto t23 = bitcast<f64>(t22);
            const auto t24 = sqrt(t23);
            const auto t25 = convert<f32>(t24);
            const auto t26 = t19 < t25;
            const auto t27 = select(t26, t25, t19);
            const auto t28 = bitcast<i32>(t27);
            const auto t29 = t28 & splat<1>(i32(0x7fffffffu));
            const auto t30 = t29 >> splat<1>(i32(23));
            const auto t31 = splat<1>(i32(254)) - t30;
            const auto t32 = greater(t31, splat<1>(i32(1)));
            const auto t33 = lesser(t32, splat<1>(i32(253)));
            const auto t34 = t33 << splat<1>(i32(23));
            const auto t35 = bitcast<f32>(t34);
            store(m5, 0, t35);
            const auto t36 = -t13;
            const auto t37 = t36 * t35;
            store(m6, 0, t37);
            const auto t38 = load<f32, 1>(m7, (i1 + i0 * s2));
            const auto t39 = load<f32, 1>(m8, (i1 + i0 * s2));
            const auto t40 = t39 / t8;
            const auto t41 = t39 * t40;
            const auto t42 = t38 - t41;
            const auto t43 = t42 < splat<1>(0.0f);
            const auto t44 = select(t43, splat<1>(0.0f), t42);
            const auto t45 = t44 / t8;
            const auto t46 = convert<f32>(t20);
            const auto t47 = t46 * t35;
            const auto t48 = t47 * t35;
            const auto t49 = t45 + t48;
            const auto t50 = sqrt(t49);
            const auto t51 = splat<1>(1.0f) / t50;
            store(m9, 0, t51);
            const auto t52 = -t40;
            const auto t53 = t52 * t51;
            store(m10, 0, t53);
          }
          fill<f64>(m11, 0, 1, kNothing<f64>);
          fill<f64>(m12, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3 * s4};
              const auto t55 = load<f32, 1>(m14, (i1 * s0 + i2));
              const auto t56 = splat<N>(t55[0]);
              const auto t59 = load<f32, 1>(m5, 0);
              const auto t60 = splat<N>(t59[0]);
              const auto t61 = load<f32, 1>(m6, 0);
              const auto t62 = splat<N>(t61[0]);
              Running<f32, N> t65;
              Running<f32, N> t66;
              const auto t67 = load<f32, 1>(m9, 0);
              const auto t68 = splat<N>(t67[0]);
              const auto t69 = load<f32, 1>(m10, 0);
              const auto t70 = splat<N>(t69[0]);
              Running<f32, N> t73;
              Running<f32, N> t74;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  if (taken++ == 8) { taken = 1; t65.flush(); t66.flush(); t73.flush(); t74.flush(); }
                  const auto t54 = load<f32, N>(m13, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3));
                  const auto t57 = t54 * t56;
                  const auto t58 = load<f32, N>(m4, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3));
                  const auto t63 = fma(t58, t60, t62);
                  const auto t64 = t57 * t63;
                  t65.add(t64);
                  t66.add(t57);
                  const auto t71 = fma(t63, t68, t70);
                  const auto t72 = t54 * t71;
                  t73.add(t72);
                  t74.add(t54);
                }
                if (i3 < all.high) {
                  if (taken++ == 8) { taken = 1; t65.flush(); t66.flush(); t73.flush(); t74.flush(); }
                  const auto t75 = all.lanes<N>(i3);
                  const auto t76 = load<f32, N>(m13, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t75);
                  const auto t77 = t76 * t56;
                  const auto t78 = load<f32, N>(m4, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t75);
                  const auto t79 = fma(t78, t60, t62);
                  const auto t80 = t77 * t79;
                  t65.add(select(t75.mask<N>(), t80, splat<N>(kNothing<f32>)));
                  t66.add(select(t75.mask<N>(), t77, splat<N>(kNothing<f32>)));
                  const auto t81 = fma(t79, t68, t70);
                  const auto t82 = t76 * t81;
                  t73.add(select(t75.mask<N>(), t82, splat<N>(kNothing<f32>)));
                  t74.add(select(t75.mask<N>(), t76, splat<N>(kNothing<f32>)));
                }
              }
              t65.finish<true>(m11, 0, 0);
              t66.finish<true>(m12, 0, 0);
              t73.finish<true>(m0, (i1 * s0 + s1 * part0 + i2), 0);
              t74.finish<true>(m1, (i1 * s0 + s1 * part0 + i2), 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t83 = rounded(load<f64, 1>(m11, 0));
            const auto t84 = rounded(load<f64, 1>(m12, 0));
            const auto t85 = load<f32, 1>(m8, (i1 + i0 * s2));
            const auto t86 = splat<1>(i64(s3));
            const auto t87 = splat<1>(i64(s0));
            const auto t88 = t86 * t87;
            const auto t89 = splat<1>(i64(s4));
            const auto t90 = t88 * t89;
            const auto t91 = convert<f32>(t90);
            const auto t92 = t85 / t91;
            const auto t93 = -t92;
            const auto t94 = t84 * t93;
            const auto t95 = t83 + t94;
            const auto t96 = load<f32, 1>(m9, 0);
            const auto t97 = splat<1>(-0.5f) * t96;
            const auto t98 = load<f32, 1>(m7, (i1 + i0 * s2));
            const auto t99 = t85 * t92;
            const auto t100 = t98 - t99;
            const auto t101 = t100 < splat<1>(0.0f);
            const auto t102 = select(t101, splat<1>(0.0f), t100);
            const auto t103 = t102 / t91;
            const auto t104 = splat<1>(reinterpret<f64>(call.numbers[0].re));
            const auto t105 = convert<f32>(t104);
            const auto t106 = load<f32, 1>(m5, 0);
            const auto t107 = t105 * t106;
            const auto t108 = t107 * t106;
            const auto t109 = t103 + t108;
            const auto t110 = t97 / t109;
            const auto t111 = t95 * t110;
            const auto t112 = t111 / t91;
            store(m15, 0, t112);
            const auto t113 = ~t101;
            const auto t114 = -t112;
            const auto t115 = t114 * t92;
            const auto t116 = select(t113, t115, splat<1>(0.0f));
            const auto t117 = t84 * t96;
            const auto t118 = -t117;
            const auto t119 = t114 * t85;
            const auto t120 = select(t113, t119, splat<1>(0.0f));
            const auto t121 = t118 + t120;
            const auto t122 = t121 / t91;
            const auto t123 = t116 + t122;
            store(m16, 0, t123);
          }
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s3 * s4};
              const auto t125 = load<f32, 1>(m14, (i1 * s0 + i2));
              const auto t126 = splat<N>(t125[0]);
              const auto t128 = load<f32, 1>(m9, 0);
              const auto t129 = splat<N>(t128[0]);
              const auto t131 = load<f32, 1>(m16, 0);
              const auto t132 = splat<N>(t131[0]);
              const auto t134 = load<f32, 1>(m7, (i1 + i0 * s2));
              const auto t135 = load<f32, 1>(m8, (i1 + i0 * s2));
              const auto t136 = splat<1>(i64(s3));
              const auto t137 = splat<1>(i64(s0));
              const auto t138 = t136 * t137;
              const auto t139 = splat<1>(i64(s4));
              const auto t140 = t138 * t139;
              const auto t141 = convert<f32>(t140);
              const auto t142 = t135 / t141;
              const auto t143 = t135 * t142;
              const auto t144 = t134 - t143;
              const auto t145 = t144 < splat<1>(0.0f);
              const auto t146 = ~t145;
              const auto t147 = splat<N>(i8(t146[0]));
              const auto t148 = load<f32, 1>(m15, 0);
              const auto t149 = splat<N>(t148[0]);
              const auto t151 = load<f32, 1>(m5, 0);
              const auto t152 = splat<N>(t151[0]);
              const auto t153 = load<f32, 1>(m6, 0);
              const auto t154 = splat<N>(t153[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t124 = load<f32, N>(m13, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3));
                  const auto t127 = t124 * t126;
                  const auto t130 = t127 * t129;
                  const auto t133 = t130 + t132;
                  const auto t150 = load<f32, N>(m4, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3));
                  const auto t155 = fma(t150, t152, t154);
                  const auto t156 = t149 * t155;
                  const auto t157 = t156 + t156;
                  const auto t158 = select(t147, t157, splat<N>(0.0f));
                  const auto t159 = t133 + t158;
                  const auto t160 = t159 * t152;
                  store(m17, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t160);
                }
                if (i3 < all.high) {
                  const auto t161 = all.lanes<N>(i3);
                  const auto t162 = load<f32, N>(m13, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t161);
                  const auto t163 = t162 * t126;
                  const auto t164 = t163 * t129;
                  const auto t165 = t164 + t132;
                  const auto t166 = load<f32, N>(m4, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t161);
                  const auto t167 = fma(t166, t152, t154);
                  const auto t168 = t149 * t167;
                  const auto t169 = t168 + t168;
                  const auto t170 = select(t147, t169, splat<N>(0.0f));
                  const auto t171 = t165 + t170;
                  const auto t172 = t171 * t152;
                  store(m17, (i1 * s3 * s0 * s4 + i2 * s3 * s4 + s3 * i0 * s0 * s2 * s4 + i3), t172, t161);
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
              const auto t0 = rounded(load<f64, N>(m1, (i0 * s0 + i1)));
              store(m0, (i0 * s0 + i1), t0);
              const auto t1 = rounded(load<f64, N>(m3, (i0 * s0 + i1)));
              store(m2, (i0 * s0 + i1), t1);
            }
            if (i1 < all.high) {
              const auto t2 = all.lanes<N>(i1);
              const auto t3 = rounded(load<f64, N>(m1, (i0 * s0 + i1), t2));
              store(m0, (i0 * s0 + i1), t3, t2);
              const auto t4 = rounded(load<f64, N>(m3, (i0 * s0 + i1), t2));
              store(m2, (i0 * s0 + i1), t4, t2);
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
