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
    const i64 s7 = call.words.sizes[7];
    const i64 s8 = call.words.sizes[8];
    const i64 s9 = call.words.sizes[9];
    const i64 s10 = call.words.sizes[10];
    const i64 s11 = call.words.sizes[11];
    char* const m2 = call.data[0];
    char* const m3 = call.data[1];
    char* const m4 = call.data[2];
    char* const m8 = call.data[3];
    char* const m9 = call.data[4];
    char* const m10 = call.data[5];
    char* const m11 = call.data[6];
    char* const m12 = call.data[7];
    char* const m0 = scratch + s7;
    char* const m1 = scratch + s8;
    char* const m5 = scratch + s9;
    char* const m6 = scratch + s10;
    char* const m7 = scratch + s11;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s3, part1, s4, 1), cut(s3, part1 + 1, s4, 1)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6, part0, s5, 1), cut(s6, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        for (i64 i1 = box1.low; i1 < box1.high; ++i1) {
          fill<f32>(m0, 0, 1, lowest<f32>());
          fill<f64>(m1, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t0 = all;
              const auto t2 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m2, i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1) : Vec<f32, 1>{};
              const auto t3 = t2 * splat<1>(-2.3283064e-10f);
              const auto t4 = splat<N>(t3[0]);
              Largest<f32, N> t9;
              Running<f32, N> t10;
              const Span inside = all & t0;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t1 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3);
                  const auto t5 = fma(t1, splat<N>(2.3283064e-10f), t4);
                  const auto t6 = bitcast<i32>(t5);
                  const auto t7 = t6 & splat<N>(i32(0x7fffffffu));
                  const auto t8 = bitcast<f32>(t7);
                  t9.add(t8);
                  t10.add(t5);
                  if (++taken % 8 == 0) { t10.flush(); }
                }
                if (i3 < all.high) {
                  const auto t11 = t0.lanes<N>(i3);
                  const auto t12 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t11);
                  const auto t13 = fma(t12, splat<N>(2.3283064e-10f), t4);
                  const auto t14 = bitcast<i32>(t13);
                  const auto t15 = t14 & splat<N>(i32(0x7fffffffu));
                  const auto t16 = bitcast<f32>(t15);
                  t9.add(select(t11.mask<N>(), t16, splat<N>(lowest<f32>())));
                  t10.add(select(t11.mask<N>(), t13, splat<N>(kNothing<f32>)));
                  if (++taken % 8 == 0) { t10.flush(); }
                }
              }
              t9.add_to(m0, 0, 0);
              t10.add_to(m1, 0, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t17 = load<f32, 1>(m0, 0);
            store(m3, i1 + i0 * s3, t17);
            const auto t18 = convert<f32>(load<f64, 1>(m1, 0));
            store(m4, i1 + i0 * s3, t18);
          }
          fill<f64>(m5, 0, 1, kNothing<f64>);
          fill<f64>(m6, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t19 = all;
              const auto t21 = load<f32, 1>(m0, 0);
              const auto t22 = t21 / splat<1>(2.3283064e-10f);
              const auto t23 = t22 != t22;
              const auto t24 = convert<f32>(load<f64, 1>(m1, 0));
              const auto t25 = splat<1>(i64(s0));
              const auto t26 = splat<1>(i64(s2));
              const auto t27 = t25 * t26;
              const auto t28 = splat<1>(i64(s1));
              const auto t29 = t27 * t28;
              const auto t30 = convert<f32>(t29);
              const auto t31 = t24 / t30;
              const auto t32 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m2, i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1) : Vec<f32, 1>{};
              const auto t33 = t32 * splat<1>(2.3283064e-10f);
              const auto t34 = t31 + t33;
              const auto t35 = t34 / splat<1>(2.3283064e-10f);
              const auto t36 = bitcast<i32>(t35);
              const auto t37 = t36 & splat<1>(i32(0x7fffffffu));
              const auto t38 = bitcast<f32>(t37);
              const auto t39 = t38 * splat<1>(7.888609e-31f);
              const auto t40 = select(t23, t39, t22);
              const auto t41 = t39 != t39;
              const auto t42 = select(t41, t22, t39);
              const auto t43 = greater(t40, t42);
              const auto t44 = bitcast<i32>(t43);
              const auto t45 = greater(t42, t40);
              const auto t46 = bitcast<i32>(t45);
              const auto t47 = t44 | t46;
              const auto t48 = t47 & splat<1>(i32(0x7fffffffu));
              const auto t49 = t44 & t46;
              const auto t50 = t49 & splat<1>(i32(0x80000000u));
              const auto t51 = t48 | t50;
              const auto t52 = bitcast<f32>(t51);
              const auto t53 = t52 != t52;
              const auto t54 = splat<1>(reinterpret<f64>(call.numbers[0].re));
              const auto t55 = bitcast<i64>(t54);
              const auto t56 = t55 & splat<1>(i64(0x7fffffffffffffffu));
              const auto t57 = bitcast<f64>(t56);
              const auto t58 = sqrt(t57);
              const auto t59 = convert<f32>(t58);
              const auto t60 = select(t53, t59, t52);
              const auto t61 = t59 != t59;
              const auto t62 = select(t61, t52, t59);
              const auto t63 = greater(t60, t62);
              const auto t64 = bitcast<i32>(t63);
              const auto t65 = greater(t62, t60);
              const auto t66 = bitcast<i32>(t65);
              const auto t67 = t64 | t66;
              const auto t68 = t67 & splat<1>(i32(0x7fffffffu));
              const auto t69 = t64 & t66;
              const auto t70 = t69 & splat<1>(i32(0x80000000u));
              const auto t71 = t68 | t70;
              const auto t72 = t71 & splat<1>(i32(0x7fffffffu));
              const auto t73 = t72 >> splat<1>(i32(23));
              const auto t74 = splat<1>(i32(254)) - t73;
              const auto t75 = greater(t74, splat<1>(i32(1)));
              const auto t76 = lesser(t75, splat<1>(i32(253)));
              const auto t77 = t76 << splat<1>(i32(23));
              const auto t78 = bitcast<f32>(t77);
              const auto t79 = splat<N>(t78[0]);
              const auto t80 = -t35;
              const auto t81 = t80 * t78;
              const auto t82 = splat<N>(t81[0]);
              Running<f32, N> t85;
              Running<f32, N> t86;
              const Span inside = all & t19;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t20 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3);
                  const auto t83 = fma(t20, t79, t82);
                  store(m7, i2 * s0 * s1 + i3, t83);
                  const auto t84 = t83 * t83;
                  t85.add(t84);
                  t86.add(t83);
                  if (++taken % 8 == 0) { t85.flush(); t86.flush(); }
                }
                if (i3 < all.high) {
                  const auto t87 = t19.lanes<N>(i3);
                  const auto t88 = load<f32, N>(m2, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t87);
                  const auto t89 = fma(t88, t79, t82);
                  store(m7, i2 * s0 * s1 + i3, t89, t87);
                  const auto t90 = t89 * t89;
                  t85.add(select(t87.mask<N>(), t90, splat<N>(kNothing<f32>)));
                  t86.add(select(t87.mask<N>(), t89, splat<N>(kNothing<f32>)));
                  if (++taken % 8 == 0) { t85.flush(); t86.flush(); }
                }
              }
              t85.add_to(m5, 0, 0);
              t86.add_to(m6, 0, 0);
            }
          }
          {
            constexpr int N = 1;
            const auto t91 = convert<f32>(load<f64, 1>(m5, 0));
            store(m8, i1 + i0 * s3, t91);
            const auto t92 = convert<f32>(load<f64, 1>(m6, 0));
            store(m9, i1 + i0 * s3, t92);
          }
          for (i64 i2 = Span{0, s2}.low; i2 < Span{0, s2}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s0 * s1};
              const auto t93 = all;
              const auto t95 = convert<f32>(load<f64, 1>(m5, 0));
              const auto t96 = convert<f32>(load<f64, 1>(m6, 0));
              const auto t97 = splat<1>(i64(s0));
              const auto t98 = splat<1>(i64(s2));
              const auto t99 = t97 * t98;
              const auto t100 = splat<1>(i64(s1));
              const auto t101 = t99 * t100;
              const auto t102 = convert<f32>(t101);
              const auto t103 = t96 / t102;
              const auto t104 = t96 * t103;
              const auto t105 = t95 - t104;
              const auto t106 = t105 < splat<1>(0.0f);
              const auto t107 = select(t106, splat<1>(0.0f), t105);
              const auto t108 = t107 / t102;
              const auto t109 = splat<1>(reinterpret<f64>(call.numbers[0].re));
              const auto t110 = convert<f32>(t109);
              const auto t111 = load<f32, 1>(m0, 0);
              const auto t112 = t111 / splat<1>(2.3283064e-10f);
              const auto t113 = t112 != t112;
              const auto t114 = convert<f32>(load<f64, 1>(m1, 0));
              const auto t115 = t114 / t102;
              const auto t116 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m2, i1 * s0 * s2 * s1 + s0 * i0 * s2 * s3 * s1) : Vec<f32, 1>{};
              const auto t117 = t116 * splat<1>(2.3283064e-10f);
              const auto t118 = t115 + t117;
              const auto t119 = t118 / splat<1>(2.3283064e-10f);
              const auto t120 = bitcast<i32>(t119);
              const auto t121 = t120 & splat<1>(i32(0x7fffffffu));
              const auto t122 = bitcast<f32>(t121);
              const auto t123 = t122 * splat<1>(7.888609e-31f);
              const auto t124 = select(t113, t123, t112);
              const auto t125 = t123 != t123;
              const auto t126 = select(t125, t112, t123);
              const auto t127 = greater(t124, t126);
              const auto t128 = bitcast<i32>(t127);
              const auto t129 = greater(t126, t124);
              const auto t130 = bitcast<i32>(t129);
              const auto t131 = t128 | t130;
              const auto t132 = t131 & splat<1>(i32(0x7fffffffu));
              const auto t133 = t128 & t130;
              const auto t134 = t133 & splat<1>(i32(0x80000000u));
              const auto t135 = t132 | t134;
              const auto t136 = bitcast<f32>(t135);
              const auto t137 = t136 != t136;
              const auto t138 = bitcast<i64>(t109);
              const auto t139 = t138 & splat<1>(i64(0x7fffffffffffffffu));
              const auto t140 = bitcast<f64>(t139);
              const auto t141 = sqrt(t140);
              const auto t142 = convert<f32>(t141);
              const auto t143 = select(t137, t142, t136);
              const auto t144 = t142 != t142;
              const auto t145 = select(t144, t136, t142);
              const auto t146 = greater(t143, t145);
              const auto t147 = bitcast<i32>(t146);
              const auto t148 = greater(t145, t143);
              const auto t149 = bitcast<i32>(t148);
              const auto t150 = t147 | t149;
              const auto t151 = t150 & splat<1>(i32(0x7fffffffu));
              const auto t152 = t147 & t149;
              const auto t153 = t152 & splat<1>(i32(0x80000000u));
              const auto t154 = t151 | t153;
              const auto t155 = t154 & splat<1>(i32(0x7fffffffu));
              const auto t156 = t155 >> splat<1>(i32(23));
              const auto t157 = splat<1>(i32(254)) - t156;
              const auto t158 = greater(t157, splat<1>(i32(1)));
              const auto t159 = lesser(t158, splat<1>(i32(253)));
              const auto t160 = t159 << splat<1>(i32(23));
              const auto t161 = bitcast<f32>(t160);
              const auto t162 = t110 * t161;
              const auto t163 = t162 * t161;
              const auto t164 = t108 + t163;
              const auto t165 = sqrt(t164);
              const auto t166 = splat<1>(1.0f) / t165;
              const auto t167 = splat<N>(t166[0]);
              const auto t168 = -t103;
              const auto t169 = t168 * t166;
              const auto t170 = splat<N>(t169[0]);
              const auto t172 = load<f32, 1>(m11, i1 * s2 + i2);
              const auto t173 = splat<N>(t172[0]);
              const auto t174 = load<f32, 1>(m12, i1 * s2 + i2);
              const auto t175 = splat<N>(t174[0]);
              const Span inside = all & t93;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t94 = load<f32, N>(m7, i2 * s0 * s1 + i3);
                  const auto t171 = fma(t94, t167, t170);
                  const auto t176 = fma(t171, t173, t175);
                  store(m10, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t176);
                }
                if (i3 < all.high) {
                  const auto t177 = t93.lanes<N>(i3);
                  const auto t178 = load<f32, N>(m7, i2 * s0 * s1 + i3, t177);
                  const auto t179 = fma(t178, t167, t170);
                  const auto t180 = fma(t179, t173, t175);
                  store(m10, i1 * s0 * s2 * s1 + i2 * s0 * s1 + s0 * i0 * s2 * s3 * s1 + i3, t180, t177);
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
    const i64 s10 = call.words.sizes[10];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m4 = call.data[2];
    char* const m5 = call.data[3];
    char* const m6 = call.data[4];
    char* const m8 = call.data[5];
    char* const m9 = call.data[6];
    char* const m10 = call.data[7];
    char* const m11 = call.data[8];
    char* const m12 = call.data[9];
    char* const m2 = scratch + s8;
    char* const m3 = scratch + s9;
    char* const m7 = scratch + s10;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s4, part1, s5, 1), cut(s4, part1 + 1, s5, 1)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s7, part0, s6, 1), cut(s7, part0 + 1, s6, 1)};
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
          fill<f64>(m2, 0, 1, kNothing<f64>);
          fill<f64>(m3, 0, 1, kNothing<f64>);
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s2 * s3};
              const auto t0 = all;
              const auto t2 = load<f32, 1>(m5, i1 + i0 * s4);
              const auto t3 = t2 / splat<1>(2.3283064e-10f);
              const auto t4 = t3 != t3;
              const auto t5 = load<f32, 1>(m6, i1 + i0 * s4);
              const auto t6 = splat<1>(i64(s2));
              const auto t7 = splat<1>(i64(s0));
              const auto t8 = t6 * t7;
              const auto t9 = splat<1>(i64(s3));
              const auto t10 = t8 * t9;
              const auto t11 = convert<f32>(t10);
              const auto t12 = t5 / t11;
              const auto t13 = -1ll + s0 >= 0 && -1ll + s2 >= 0 && -1ll + s3 >= 0 ? load<f32, 1>(m4, i1 * s2 * s0 * s3 + s2 * i0 * s0 * s4 * s3) : Vec<f32, 1>{};
              const auto t14 = t13 * splat<1>(2.3283064e-10f);
              const auto t15 = t12 + t14;
              const auto t16 = t15 / splat<1>(2.3283064e-10f);
              const auto t17 = bitcast<i32>(t16);
              const auto t18 = t17 & splat<1>(i32(0x7fffffffu));
              const auto t19 = bitcast<f32>(t18);
              const auto t20 = t19 * splat<1>(7.888609e-31f);
              const auto t21 = select(t4, t20, t3);
              const auto t22 = t20 != t20;
              const auto t23 = select(t22, t3, t20);
              const auto t24 = greater(t21, t23);
              const auto t25 = bitcast<i32>(t24);
              const auto t26 = greater(t23, t21);
              const auto t27 = bitcast<i32>(t26);
              const auto t28 = t25 | t27;
              const auto t29 = t28 & splat<1>(i32(0x7fffffffu));
              const auto t30 = t25 & t27;
              const auto t31 = t30 & splat<1>(i32(0x80000000u));
              const auto t32 = t29 | t31;
              const auto t33 = bitcast<f32>(t32);
              const auto t34 = t33 != t33;
              const auto t35 = splat<1>(reinterpret<f64>(call.numbers[0].re));
              const auto t36 = bitcast<i64>(t35);
              const auto t37 = t36 & splat<1>(i64(0x7fffffffffffffffu));
              const auto t38 = bitcast<f64>(t37);
              const auto t39 = sqrt(t38);
              const auto t40 = convert<f32>(t39);
              const auto t41 = select(t34, t40, t33);
              const auto t42 = t40 != t40;
              const auto t43 = select(t42, t33, t40);
              const auto t44 = greater(t41, t43);
              const auto t45 = bitcast<i32>(t44);
              const auto t46 = greater(t43, t41);
              const auto t47 = bitcast<i32>(t46);
              const auto t48 = t45 | t47;
              const auto t49 = t48 & splat<1>(i32(0x7fffffffu));
              const auto t50 = t45 & t47;
              const auto t51 = t50 & splat<1>(i32(0x80000000u));
              const auto t52 = t49 | t51;
              const auto t53 = t52 & splat<1>(i32(0x7fffffffu));
              const auto t54 = t53 >> splat<1>(i32(23));
              const auto t55 = splat<1>(i32(254)) - t54;
              const auto t56 = greater(t55, splat<1>(i32(1)));
              const auto t57 = lesser(t56, splat<1>(i32(253)));
              const auto t58 = t57 << splat<1>(i32(23));
              const auto t59 = bitcast<f32>(t58);
              const auto t60 = splat<N>(t59[0]);
              const auto t61 = -t16;
              const auto t62 = t61 * t59;
              const auto t63 = splat<N>(t62[0]);
              const auto t66 = load<f32, 1>(m9, i1 * s0 + i2);
              const auto t67 = splat<N>(t66[0]);
              Running<f32, N> t70;
              Running<f32, N> t71;
              const auto t72 = load<f32, 1>(m10, i1 + i0 * s4);
              const auto t73 = load<f32, 1>(m11, i1 + i0 * s4);
              const auto t74 = t73 / t11;
              const auto t75 = t73 * t74;
              const auto t76 = t72 - t75;
              const auto t77 = t76 < splat<1>(0.0f);
              const auto t78 = select(t77, splat<1>(0.0f), t76);
              const auto t79 = t78 / t11;
              const auto t80 = convert<f32>(t35);
              const auto t81 = t80 * t59;
              const auto t82 = t81 * t59;
              const auto t83 = t79 + t82;
              const auto t84 = sqrt(t83);
              const auto t85 = splat<1>(1.0f) / t84;
              const auto t86 = splat<N>(t85[0]);
              const auto t87 = -t74;
              const auto t88 = t87 * t85;
              const auto t89 = splat<N>(t88[0]);
              Running<f32, N> t92;
              Running<f32, N> t93;
              const Span inside = all & t0;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t1 = load<f32, N>(m4, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3);
                  const auto t64 = fma(t1, t60, t63);
                  store(m7, i2 * s2 * s3 + i3, t64);
                  const auto t65 = load<f32, N>(m8, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3);
                  const auto t68 = t65 * t67;
                  const auto t69 = t68 * t64;
                  t70.add(t69);
                  t71.add(t68);
                  const auto t90 = fma(t64, t86, t89);
                  const auto t91 = t65 * t90;
                  t92.add(t91);
                  t93.add(t65);
                  if (++taken % 8 == 0) { t70.flush(); t71.flush(); t92.flush(); t93.flush(); }
                }
                if (i3 < all.high) {
                  const auto t94 = t0.lanes<N>(i3);
                  const auto t95 = load<f32, N>(m4, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3, t94);
                  const auto t96 = fma(t95, t60, t63);
                  store(m7, i2 * s2 * s3 + i3, t96, t94);
                  const auto t97 = load<f32, N>(m8, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3, t94);
                  const auto t98 = t97 * t67;
                  const auto t99 = t98 * t96;
                  t70.add(select(t94.mask<N>(), t99, splat<N>(kNothing<f32>)));
                  t71.add(select(t94.mask<N>(), t98, splat<N>(kNothing<f32>)));
                  const auto t100 = fma(t96, t86, t89);
                  const auto t101 = t97 * t100;
                  t92.add(select(t94.mask<N>(), t101, splat<N>(kNothing<f32>)));
                  t93.add(select(t94.mask<N>(), t97, splat<N>(kNothing<f32>)));
                  if (++taken % 8 == 0) { t70.flush(); t71.flush(); t92.flush(); t93.flush(); }
                }
              }
              t70.add_to(m2, 0, 0);
              t71.add_to(m3, 0, 0);
              t92.add_to(m0, i1 * s0 + s1 * part0 + i2, 0);
              t93.add_to(m1, i1 * s0 + s1 * part0 + i2, 0);
            }
          }
          for (i64 i2 = Span{0, s0}.low; i2 < Span{0, s0}.high; ++i2) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = Span{0, s2 * s3};
              const auto t102 = all;
              const auto t104 = load<f32, 1>(m9, i1 * s0 + i2);
              const auto t105 = splat<N>(t104[0]);
              const auto t107 = load<f32, 1>(m10, i1 + i0 * s4);
              const auto t108 = load<f32, 1>(m11, i1 + i0 * s4);
              const auto t109 = splat<1>(i64(s2));
              const auto t110 = splat<1>(i64(s0));
              const auto t111 = t109 * t110;
              const auto t112 = splat<1>(i64(s3));
              const auto t113 = t111 * t112;
              const auto t114 = convert<f32>(t113);
              const auto t115 = t108 / t114;
              const auto t116 = t108 * t115;
              const auto t117 = t107 - t116;
              const auto t118 = t117 < splat<1>(0.0f);
              const auto t119 = select(t118, splat<1>(0.0f), t117);
              const auto t120 = t119 / t114;
              const auto t121 = splat<1>(reinterpret<f64>(call.numbers[0].re));
              const auto t122 = convert<f32>(t121);
              const auto t123 = load<f32, 1>(m5, i1 + i0 * s4);
              const auto t124 = t123 / splat<1>(2.3283064e-10f);
              const auto t125 = t124 != t124;
              const auto t126 = load<f32, 1>(m6, i1 + i0 * s4);
              const auto t127 = t126 / t114;
              const auto t128 = -1ll + s0 >= 0 && -1ll + s2 >= 0 && -1ll + s3 >= 0 ? load<f32, 1>(m4, i1 * s2 * s0 * s3 + s2 * i0 * s0 * s4 * s3) : Vec<f32, 1>{};
              const auto t129 = t128 * splat<1>(2.3283064e-10f);
              const auto t130 = t127 + t129;
              const auto t131 = t130 / splat<1>(2.3283064e-10f);
              const auto t132 = bitcast<i32>(t131);
              const auto t133 = t132 & splat<1>(i32(0x7fffffffu));
              const auto t134 = bitcast<f32>(t133);
              const auto t135 = t134 * splat<1>(7.888609e-31f);
              const auto t136 = select(t125, t135, t124);
              const auto t137 = t135 != t135;
              const auto t138 = select(t137, t124, t135);
              const auto t139 = greater(t136, t138);
              const auto t140 = bitcast<i32>(t139);
              const auto t141 = greater(t138, t136);
              const auto t142 = bitcast<i32>(t141);
              const auto t143 = t140 | t142;
              const auto t144 = t143 & splat<1>(i32(0x7fffffffu));
              const auto t145 = t140 & t142;
              const auto t146 = t145 & splat<1>(i32(0x80000000u));
              const auto t147 = t144 | t146;
              const auto t148 = bitcast<f32>(t147);
              const auto t149 = t148 != t148;
              const auto t150 = bitcast<i64>(t121);
              const auto t151 = t150 & splat<1>(i64(0x7fffffffffffffffu));
              const auto t152 = bitcast<f64>(t151);
              const auto t153 = sqrt(t152);
              const auto t154 = convert<f32>(t153);
              const auto t155 = select(t149, t154, t148);
              const auto t156 = t154 != t154;
              const auto t157 = select(t156, t148, t154);
              const auto t158 = greater(t155, t157);
              const auto t159 = bitcast<i32>(t158);
              const auto t160 = greater(t157, t155);
              const auto t161 = bitcast<i32>(t160);
              const auto t162 = t159 | t161;
              const auto t163 = t162 & splat<1>(i32(0x7fffffffu));
              const auto t164 = t159 & t161;
              const auto t165 = t164 & splat<1>(i32(0x80000000u));
              const auto t166 = t163 | t165;
              const auto t167 = t166 & splat<1>(i32(0x7fffffffu));
              const auto t168 = t167 >> splat<1>(i32(23));
              const auto t169 = splat<1>(i32(254)) - t168;
              const auto t170 = greater(t169, splat<1>(i32(1)));
              const auto t171 = lesser(t170, splat<1>(i32(253)));
              const auto t172 = t171 << splat<1>(i32(23));
              const auto t173 = bitcast<f32>(t172);
              const auto t174 = t122 * t173;
              const auto t175 = t174 * t173;
              const auto t176 = t120 + t175;
              const auto t177 = sqrt(t176);
              const auto t178 = splat<1>(1.0f) / t177;
              const auto t179 = splat<N>(t178[0]);
              const auto t181 = ~t118;
              const auto t182 = convert<f32>(load<f64, 1>(m2, 0));
              const auto t183 = convert<f32>(load<f64, 1>(m3, 0));
              const auto t184 = -t115;
              const auto t185 = t183 * t184;
              const auto t186 = t182 + t185;
              const auto t187 = splat<1>(-0.5f) * t178;
              const auto t188 = t187 / t176;
              const auto t189 = t186 * t188;
              const auto t190 = t189 / t114;
              const auto t191 = -t190;
              const auto t192 = t191 * t115;
              const auto t193 = select(t181, t192, splat<1>(0.0f));
              const auto t194 = t183 * t178;
              const auto t195 = -t194;
              const auto t196 = t191 * t108;
              const auto t197 = select(t181, t196, splat<1>(0.0f));
              const auto t198 = t195 + t197;
              const auto t199 = t198 / t114;
              const auto t200 = t193 + t199;
              const auto t201 = splat<N>(t200[0]);
              const auto t203 = splat<N>(i8(t181[0]));
              const auto t204 = splat<N>(t190[0]);
              const auto t210 = splat<N>(t173[0]);
              const Span inside = all & t102;
              i64 taken = 0;
              for (i64 i3 = all.low; i3 < all.high; i3 += N) {
                if (i3 >= inside.low) for (; i3 + N <= inside.high; i3 += N) {
                  const auto t103 = load<f32, N>(m8, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3);
                  const auto t106 = t103 * t105;
                  const auto t180 = t106 * t179;
                  const auto t202 = t180 + t201;
                  const auto t205 = load<f32, N>(m7, i2 * s2 * s3 + i3);
                  const auto t206 = t204 * t205;
                  const auto t207 = t206 + t206;
                  const auto t208 = select(t203, t207, splat<N>(0.0f));
                  const auto t209 = t202 + t208;
                  const auto t211 = t209 * t210;
                  store(m12, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3, t211);
                }
                if (i3 < all.high) {
                  const auto t212 = t102.lanes<N>(i3);
                  const auto t213 = load<f32, N>(m8, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3, t212);
                  const auto t214 = t213 * t105;
                  const auto t215 = t214 * t179;
                  const auto t216 = t215 + t201;
                  const auto t217 = load<f32, N>(m7, i2 * s2 * s3 + i3, t212);
                  const auto t218 = t204 * t217;
                  const auto t219 = t218 + t218;
                  const auto t220 = select(t203, t219, splat<N>(0.0f));
                  const auto t221 = t216 + t220;
                  const auto t222 = t221 * t210;
                  store(m12, i1 * s2 * s0 * s3 + i2 * s2 * s3 + s2 * i0 * s0 * s4 * s3 + i3, t222, t212);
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
#define OPFORGE_ENTRY opforge_group_norm_backward_stage1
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
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s0, part1, s4, 128), cut(s0, part1 + 1, s4, 128)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6, part0, s5, 1), cut(s6, part0 + 1, s5, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t0 = all;
          const Span inside = all & t0;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m1, i0 * s0 + i1); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m1, i0 * s0 + s1 * k + i1); return total; }());
              store(m0, i0 * s0 + i1, t1);
              const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m3, i0 * s0 + i1); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m3, i0 * s0 + s1 * k + i1); return total; }());
              store(m2, i0 * s0 + i1, t2);
            }
            if (i1 < all.high) {
              const auto t3 = t0.lanes<N>(i1);
              const auto t4 = convert<f32>([&] { auto total = load<f64, N>(m1, i0 * s0 + i1, t3); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m1, i0 * s0 + s1 * k + i1, t3); return total; }());
              store(m0, i0 * s0 + i1, t4, t3);
              const auto t5 = convert<f32>([&] { auto total = load<f64, N>(m3, i0 * s0 + i1, t3); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m3, i0 * s0 + s1 * k + i1, t3); return total; }());
              store(m2, i0 * s0 + i1, t5, t3);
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
