// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_stage0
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
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m1 = scratch + s7;
    char* const m4 = scratch + s8;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s0 * s4 * s1, part1, s5, 128), cut(s0 * s4 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s2, part0, s6, 1), cut(s2, part0 + 1, s6, 1)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box1;
        const auto t0 = splat<1>(i64(s0));
        const auto t1 = splat<1>(i64(s1));
        const auto t2 = t0 * t1;
        const auto t3 = splat<N>(t2[0]);
        const auto t4 = t2 == splat<1>(i64(0));
        const auto t5 = t2 == splat<1>(i64(-1));
        const auto t6 = either(t4, t5);
        const auto t7 = splat<N>(i8(t6[0]));
        const auto t10 = select(t6, splat<1>(i64(1)), t2);
        const auto t11 = splat<N>(t10[0]);
        const auto t15 = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        const auto t27 = all;
        const Span inside = all & t15 & t27;
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t8 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t8 * t3;
            const auto t12 = quotient(t8, t11);
            const auto t13 = select(t7, t9, t12);
            const auto t14 = t3 * t13;
            const auto t16 = gather<f32>(m0, 0, t14, splat<N>(i8(-1)));
            const auto t17 = t16 * splat<N>(-2.3283064e-10f);
            store(m1, i1, t17);
          }
          if (i1 < all.high) {
            const auto t18 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t19 = t18 * t3;
            const auto t20 = quotient(t18, t11);
            const auto t21 = select(t7, t19, t20);
            const auto t22 = t3 * t21;
            const auto t23 = t15.lanes<N>(i1);
            const auto t24 = t23.mask<N>();
            const auto t25 = gather<f32>(m0, 0, t22, t24);
            const auto t26 = t25 * splat<N>(-2.3283064e-10f);
            const auto t28 = t27.lanes<N>(i1);
            store(m1, i1, t26, t28);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m2, part0 * s3 + i1, box1.high - box1.low, lowest<f32>());
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m3, part0 * s3 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m4, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t43 = 0;
      const auto t44 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m3, part0 * s3 + i1, m4, i1, box1.high - box1.low);
        }
      }
      ;
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t29 = all;
          const Span inside = all & t29;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t30 = load<f32, N>(m0, s0 * s4 * i0 * s1 + i1);
              const auto t31 = load<f32, N>(m1, i1);
              const auto t32 = fma(t30, splat<N>(2.3283064e-10f), t31);
              const auto t33 = bitcast<i32>(t32);
              const auto t34 = t33 & splat<N>(i32(0x7fffffffu));
              const auto t35 = bitcast<f32>(t34);
              store(m2, part0 * s3 + i1, greater(t35, load<f32, N>(m2, part0 * s3 + i1)));
              store(m4, i1, t32 + load<f32, N>(m4, i1));
            }
            if (i1 < all.high) {
              const auto t36 = t29.lanes<N>(i1);
              const auto t37 = load<f32, N>(m0, s0 * s4 * i0 * s1 + i1, t36);
              const auto t38 = load<f32, N>(m1, i1, t36);
              const auto t39 = fma(t37, splat<N>(2.3283064e-10f), t38);
              const auto t40 = bitcast<i32>(t39);
              const auto t41 = t40 & splat<N>(i32(0x7fffffffu));
              const auto t42 = bitcast<f32>(t41);
              store(m2, part0 * s3 + i1, greater(t42, load<f32, N>(m2, part0 * s3 + i1, t36)), t36);
              store(m4, i1, t39 + load<f32, N>(m4, i1, t36), t36);
            }
          }
        }
        if (++t43 % 16 == 0) t44();
      }
      if (t43 % 16) t44();
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_stage1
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
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4 * s5 * s6, part0, s3, 128), cut(s4 * s5 * s6, part0 + 1, s3, 128)};
      {
        constexpr int N = kVectorBytes / 4;
        const Span all = box0;
        const auto t0 = all;
        const Span inside = all & t0;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            const auto t1 = [&] { auto total = load<f32, N>(m0, i0); for (i64 k = 1; k < s1; ++k) total = total > load<f32, N>(m0, k * s0 + i0) ? total : load<f32, N>(m0, k * s0 + i0); return total; }();
            store(m1, i0, t1);
            const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m2, i0); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0); return total; }());
            store(m3, i0, t2);
          }
          if (i0 < all.high) {
            const auto t3 = t0.lanes<N>(i0);
            const auto t4 = [&] { auto total = load<f32, N>(m0, i0, t3); for (i64 k = 1; k < s1; ++k) total = total > load<f32, N>(m0, k * s0 + i0, t3) ? total : load<f32, N>(m0, k * s0 + i0, t3); return total; }();
            store(m1, i0, t4, t3);
            const auto t5 = convert<f32>([&] { auto total = load<f64, N>(m2, i0, t3); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0, t3); return total; }());
            store(m3, i0, t5, t3);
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
#define OPFORGE_ENTRY opforge_batch_norm_stage2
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
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    char* const m7 = call.data[7];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s2;
      rest /= s2;
      const Span box0 = {cut(s3, part0, s2, 1), cut(s3, part0 + 1, s2, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        fill<f32>(m0, i0, 1, lowest<f32>());
        fill<f64>(m1, i0, 1, kNothing<f64>);
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          const auto t0 = all;
          Largest<f32, N> t2;
          Running<f32, N> t4;
          const Span inside = all & t0;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t1 = load<f32, N>(m2, s0 * i0 * s1 + i1);
              t2.add(t1);
              const auto t3 = load<f32, N>(m3, s0 * i0 * s1 + i1);
              t4.add(t3);
              if (++taken % 8 == 0) { t4.flush(); }
            }
            if (i1 < all.high) {
              const auto t5 = t0.lanes<N>(i1);
              const auto t6 = load<f32, N>(m2, s0 * i0 * s1 + i1, t5);
              t2.add(select(t5.mask<N>(), t6, splat<N>(lowest<f32>())));
              const auto t7 = load<f32, N>(m3, s0 * i0 * s1 + i1, t5);
              t4.add(select(t5.mask<N>(), t7, splat<N>(kNothing<f32>)));
              if (++taken % 8 == 0) { t4.flush(); }
            }
          }
          t2.add_to(m0, i0, 0);
          t4.add_to(m1, i0, 0);
        }
        {
          constexpr int N = 1;
          const auto t8 = load<f32, 1>(m0, i0);
          store(m4, i0, t8);
          const auto t9 = convert<f32>(load<f64, 1>(m1, i0));
          store(m5, i0, t9);
          store(m6, i0, t8);
          store(m7, i0, t9);
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_stage3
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
    char* const m2 = call.data[2];
    char* const m5 = call.data[3];
    char* const m7 = call.data[4];
    char* const m3 = scratch + s7;
    char* const m4 = scratch + s8;
    char* const m6 = scratch + s9;
    char* const m8 = scratch + s10;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s0 * s2 * s1, part1, s5, 128), cut(s0 * s2 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s3, part0, s6, 1), cut(s3, part0 + 1, s6, 1)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box1;
        const auto t0 = splat<1>(i64(s0));
        const auto t1 = splat<1>(i64(s1));
        const auto t2 = t0 * t1;
        const auto t3 = t2 == splat<1>(i64(0));
        const auto t4 = t2 == splat<1>(i64(-1));
        const auto t5 = either(t3, t4);
        const auto t6 = splat<N>(i8(t5[0]));
        const auto t8 = splat<N>(t2[0]);
        const auto t10 = select(t5, splat<1>(i64(1)), t2);
        const auto t11 = splat<N>(t10[0]);
        const auto t14 = all;
        const auto t15 = splat<1>(i64(s2));
        const auto t16 = splat<N>(t15[0]);
        const auto t25 = splat<1>(i64(s3));
        const auto t26 = t2 * t25;
        const auto t27 = convert<f32>(t26);
        const auto t28 = splat<N>(t27[0]);
        const auto t31 = all.where(-1ll + s3, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        const auto t54 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t55 = bitcast<i64>(t54);
        const auto t56 = t55 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t57 = bitcast<f64>(t56);
        const auto t58 = sqrt(t57);
        const auto t59 = convert<f32>(t58);
        const auto t60 = splat<N>(t59[0]);
        const auto t62 = t59 != t59;
        const auto t63 = splat<N>(i8(t62[0]));
        const Span inside = all & t14 & t31;
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t17 = t13 * splat<N>(i64(-1));
            const auto t18 = t16 + t17;
            const auto t19 = t18 + splat<N>(i64(-1));
            const auto t20 = splat<N>(i64(0)) <= t19;
            const auto t21 = gather<f32>(m0, 0, t13, t20);
            const auto t22 = t21 / splat<N>(2.3283064e-10f);
            const auto t23 = t22 != t22;
            const auto t24 = gather<f32>(m1, 0, t13, t20);
            const auto t29 = t24 / t28;
            const auto t30 = t8 * t13;
            const auto t32 = gather<f32>(m2, 0, t30, splat<N>(i8(-1)));
            const auto t33 = t32 * splat<N>(2.3283064e-10f);
            const auto t34 = t29 + t33;
            const auto t35 = t34 / splat<N>(2.3283064e-10f);
            const auto t36 = bitcast<i32>(t35);
            const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
            const auto t38 = bitcast<f32>(t37);
            const auto t39 = t38 * splat<N>(7.888609e-31f);
            const auto t40 = select(t23, t39, t22);
            const auto t41 = t39 != t39;
            const auto t42 = select(t41, t22, t39);
            const auto t43 = greater(t40, t42);
            const auto t44 = bitcast<i32>(t43);
            const auto t45 = greater(t42, t40);
            const auto t46 = bitcast<i32>(t45);
            const auto t47 = t44 | t46;
            const auto t48 = t47 & splat<N>(i32(0x7fffffffu));
            const auto t49 = t44 & t46;
            const auto t50 = t49 & splat<N>(i32(0x80000000u));
            const auto t51 = t48 | t50;
            const auto t52 = bitcast<f32>(t51);
            const auto t53 = t52 != t52;
            const auto t61 = select(t53, t60, t52);
            const auto t64 = select(t63, t52, t60);
            const auto t65 = greater(t61, t64);
            const auto t66 = bitcast<i32>(t65);
            const auto t67 = greater(t64, t61);
            const auto t68 = bitcast<i32>(t67);
            const auto t69 = t66 | t68;
            const auto t70 = t69 & splat<N>(i32(0x7fffffffu));
            const auto t71 = t66 & t68;
            const auto t72 = t71 & splat<N>(i32(0x80000000u));
            const auto t73 = t70 | t72;
            const auto t74 = t73 & splat<N>(i32(0x7fffffffu));
            const auto t75 = t74 >> splat<N>(i32(23));
            const auto t76 = splat<N>(i32(254)) - t75;
            const auto t77 = greater(t76, splat<N>(i32(1)));
            const auto t78 = lesser(t77, splat<N>(i32(253)));
            const auto t79 = t78 << splat<N>(i32(23));
            const auto t80 = bitcast<f32>(t79);
            store(m3, i1, t80);
            const auto t81 = -t35;
            const auto t82 = t81 * t80;
            store(m4, i1, t82);
          }
          if (i1 < all.high) {
            const auto t83 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t84 = t83 * t8;
            const auto t85 = quotient(t83, t11);
            const auto t86 = select(t6, t84, t85);
            const auto t87 = t14.lanes<N>(i1);
            const auto t88 = t86 * splat<N>(i64(-1));
            const auto t89 = t16 + t88;
            const auto t90 = t89 + splat<N>(i64(-1));
            const auto t91 = splat<N>(i64(0)) <= t90;
            const auto t92 = both(t87.mask<N>(), t91);
            const auto t93 = gather<f32>(m0, 0, t86, t92);
            const auto t94 = t93 / splat<N>(2.3283064e-10f);
            const auto t95 = t94 != t94;
            const auto t96 = both(t87.mask<N>(), t91);
            const auto t97 = gather<f32>(m1, 0, t86, t96);
            const auto t98 = t97 / t28;
            const auto t99 = t8 * t86;
            const auto t100 = t31.lanes<N>(i1);
            const auto t101 = t100.mask<N>();
            const auto t102 = gather<f32>(m2, 0, t99, t101);
            const auto t103 = t102 * splat<N>(2.3283064e-10f);
            const auto t104 = t98 + t103;
            const auto t105 = t104 / splat<N>(2.3283064e-10f);
            const auto t106 = bitcast<i32>(t105);
            const auto t107 = t106 & splat<N>(i32(0x7fffffffu));
            const auto t108 = bitcast<f32>(t107);
            const auto t109 = t108 * splat<N>(7.888609e-31f);
            const auto t110 = select(t95, t109, t94);
            const auto t111 = t109 != t109;
            const auto t112 = select(t111, t94, t109);
            const auto t113 = greater(t110, t112);
            const auto t114 = bitcast<i32>(t113);
            const auto t115 = greater(t112, t110);
            const auto t116 = bitcast<i32>(t115);
            const auto t117 = t114 | t116;
            const auto t118 = t117 & splat<N>(i32(0x7fffffffu));
            const auto t119 = t114 & t116;
            const auto t120 = t119 & splat<N>(i32(0x80000000u));
            const auto t121 = t118 | t120;
            const auto t122 = bitcast<f32>(t121);
            const auto t123 = t122 != t122;
            const auto t124 = select(t123, t60, t122);
            const auto t125 = select(t63, t122, t60);
            const auto t126 = greater(t124, t125);
            const auto t127 = bitcast<i32>(t126);
            const auto t128 = greater(t125, t124);
            const auto t129 = bitcast<i32>(t128);
            const auto t130 = t127 | t129;
            const auto t131 = t130 & splat<N>(i32(0x7fffffffu));
            const auto t132 = t127 & t129;
            const auto t133 = t132 & splat<N>(i32(0x80000000u));
            const auto t134 = t131 | t133;
            const auto t135 = t134 & splat<N>(i32(0x7fffffffu));
            const auto t136 = t135 >> splat<N>(i32(23));
            const auto t137 = splat<N>(i32(254)) - t136;
            const auto t138 = greater(t137, splat<N>(i32(1)));
            const auto t139 = lesser(t138, splat<N>(i32(253)));
            const auto t140 = t139 << splat<N>(i32(23));
            const auto t141 = bitcast<f32>(t140);
            store(m3, i1, t141, t87);
            const auto t142 = -t105;
            const auto t143 = t142 * t141;
            store(m4, i1, t143, t87);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m5, part0 * s4 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m6, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m7, part0 * s4 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m8, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t156 = 0;
      const auto t157 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m5, part0 * s4 + i1, m6, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m7, part0 * s4 + i1, m8, i1, box1.high - box1.low);
        }
      }
      ;
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t144 = all;
          const Span inside = all & t144;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t145 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1);
              const auto t146 = load<f32, N>(m3, i1);
              const auto t147 = load<f32, N>(m4, i1);
              const auto t148 = fma(t145, t146, t147);
              const auto t149 = t148 * t148;
              store(m6, i1, t149 + load<f32, N>(m6, i1));
              store(m8, i1, t148 + load<f32, N>(m8, i1));
            }
            if (i1 < all.high) {
              const auto t150 = t144.lanes<N>(i1);
              const auto t151 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1, t150);
              const auto t152 = load<f32, N>(m3, i1, t150);
              const auto t153 = load<f32, N>(m4, i1, t150);
              const auto t154 = fma(t151, t152, t153);
              const auto t155 = t154 * t154;
              store(m6, i1, t155 + load<f32, N>(m6, i1, t150), t150);
              store(m8, i1, t154 + load<f32, N>(m8, i1, t150), t150);
            }
          }
        }
        if (++t156 % 16 == 0) t157();
      }
      if (t156 % 16) t157();
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_stage4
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
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4 * s5 * s6, part0, s3, 128), cut(s4 * s5 * s6, part0 + 1, s3, 128)};
      {
        constexpr int N = kVectorBytes / 4;
        const Span all = box0;
        const auto t0 = all;
        const Span inside = all & t0;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m0, i0); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m0, k * s0 + i0); return total; }());
            store(m1, i0, t1);
            const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m2, i0); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0); return total; }());
            store(m3, i0, t2);
          }
          if (i0 < all.high) {
            const auto t3 = t0.lanes<N>(i0);
            const auto t4 = convert<f32>([&] { auto total = load<f64, N>(m0, i0, t3); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m0, k * s0 + i0, t3); return total; }());
            store(m1, i0, t4, t3);
            const auto t5 = convert<f32>([&] { auto total = load<f64, N>(m2, i0, t3); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0, t3); return total; }());
            store(m3, i0, t5, t3);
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
#define OPFORGE_ENTRY opforge_batch_norm_stage5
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
    char* const m3 = call.data[1];
    char* const m4 = call.data[2];
    char* const m5 = call.data[3];
    char* const m6 = call.data[4];
    char* const m7 = call.data[5];
    char* const m8 = call.data[6];
    char* const m9 = call.data[7];
    char* const m10 = call.data[8];
    char* const m11 = call.data[9];
    char* const m12 = call.data[10];
    char* const m0 = scratch + s5;
    char* const m1 = scratch + s6;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4, part0, s3, 1), cut(s4, part0 + 1, s3, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        fill<f64>(m0, 0, 1, kNothing<f64>);
        fill<f64>(m1, 0, 1, kNothing<f64>);
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          const auto t0 = all;
          Running<f32, N> t2;
          Running<f32, N> t4;
          const Span inside = all & t0;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t1 = load<f32, N>(m2, s0 * i0 * s1 + i1);
              t2.add(t1);
              const auto t3 = load<f32, N>(m3, s0 * i0 * s1 + i1);
              t4.add(t3);
              if (++taken % 8 == 0) { t2.flush(); t4.flush(); }
            }
            if (i1 < all.high) {
              const auto t5 = t0.lanes<N>(i1);
              const auto t6 = load<f32, N>(m2, s0 * i0 * s1 + i1, t5);
              t2.add(select(t5.mask<N>(), t6, splat<N>(kNothing<f32>)));
              const auto t7 = load<f32, N>(m3, s0 * i0 * s1 + i1, t5);
              t4.add(select(t5.mask<N>(), t7, splat<N>(kNothing<f32>)));
              if (++taken % 8 == 0) { t2.flush(); t4.flush(); }
            }
          }
          t2.add_to(m0, 0, 0);
          t4.add_to(m1, 0, 0);
        }
        {
          constexpr int N = 1;
          const auto t8 = convert<f32>(load<f64, 1>(m0, 0));
          store(m4, i0, t8);
          const auto t9 = convert<f32>(load<f64, 1>(m1, 0));
          store(m5, i0, t9);
          const auto t10 = convert<f32>(load<f64, 1>(m7, i0));
          const auto t11 = splat<1>(i64(s0));
          const auto t12 = splat<1>(i64(s1));
          const auto t13 = t11 * t12;
          const auto t14 = splat<1>(i64(s2));
          const auto t15 = t13 * t14;
          const auto t16 = convert<f32>(t15);
          const auto t17 = t10 / t16;
          const auto t18 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m8, s0 * i0 * s1) : Vec<f32, 1>{};
          const auto t19 = t18 * splat<1>(2.3283064e-10f);
          const auto t20 = t17 + t19;
          const auto t21 = t20 / splat<1>(2.3283064e-10f);
          const auto t22 = t9 / t16;
          const auto t23 = load<f32, 1>(m9, i0);
          const auto t24 = t23 / splat<1>(2.3283064e-10f);
          const auto t25 = t24 != t24;
          const auto t26 = bitcast<i32>(t21);
          const auto t27 = t26 & splat<1>(i32(0x7fffffffu));
          const auto t28 = bitcast<f32>(t27);
          const auto t29 = t28 * splat<1>(7.888609e-31f);
          const auto t30 = select(t25, t29, t24);
          const auto t31 = t29 != t29;
          const auto t32 = select(t31, t24, t29);
          const auto t33 = greater(t30, t32);
          const auto t34 = bitcast<i32>(t33);
          const auto t35 = greater(t32, t30);
          const auto t36 = bitcast<i32>(t35);
          const auto t37 = t34 | t36;
          const auto t38 = t37 & splat<1>(i32(0x7fffffffu));
          const auto t39 = t34 & t36;
          const auto t40 = t39 & splat<1>(i32(0x80000000u));
          const auto t41 = t38 | t40;
          const auto t42 = bitcast<f32>(t41);
          const auto t43 = t42 != t42;
          const auto t44 = splat<1>(reinterpret<f64>(call.numbers[0].re));
          const auto t45 = bitcast<i64>(t44);
          const auto t46 = t45 & splat<1>(i64(0x7fffffffffffffffu));
          const auto t47 = bitcast<f64>(t46);
          const auto t48 = sqrt(t47);
          const auto t49 = convert<f32>(t48);
          const auto t50 = select(t43, t49, t42);
          const auto t51 = t49 != t49;
          const auto t52 = select(t51, t42, t49);
          const auto t53 = greater(t50, t52);
          const auto t54 = bitcast<i32>(t53);
          const auto t55 = greater(t52, t50);
          const auto t56 = bitcast<i32>(t55);
          const auto t57 = t54 | t56;
          const auto t58 = t57 & splat<1>(i32(0x7fffffffu));
          const auto t59 = t54 & t56;
          const auto t60 = t59 & splat<1>(i32(0x80000000u));
          const auto t61 = t58 | t60;
          const auto t62 = t61 & splat<1>(i32(0x7fffffffu));
          const auto t63 = t62 >> splat<1>(i32(23));
          const auto t64 = splat<1>(i32(254)) - t63;
          const auto t65 = greater(t64, splat<1>(i32(1)));
          const auto t66 = lesser(t65, splat<1>(i32(253)));
          const auto t67 = t66 << splat<1>(i32(23));
          const auto t68 = bitcast<f32>(t67);
          const auto t69 = t22 / t68;
          const auto t70 = t21 + t69;
          store(m6, i0, t70);
          const auto t71 = t9 * t22;
          const auto t72 = t8 - t71;
          const auto t73 = t72 < splat<1>(0.0f);
          const auto t74 = select(t73, splat<1>(0.0f), t72);
          const auto t75 = t74 / t68;
          const auto t76 = t75 / t68;
          const auto t77 = t15 + splat<1>(i64(-1));
          const auto t78 = convert<f32>(t77);
          const auto t79 = t76 / t78;
          store(m10, i0, t79);
          store(m11, i0, t8);
          store(m12, i0, t9);
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_stage6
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
    char* const m5 = call.data[3];
    char* const m6 = call.data[4];
    char* const m9 = call.data[5];
    char* const m11 = call.data[6];
    char* const m13 = call.data[7];
    char* const m3 = scratch + s6;
    char* const m4 = scratch + s7;
    char* const m7 = scratch + s8;
    char* const m8 = scratch + s9;
    char* const m10 = scratch + s10;
    char* const m12 = scratch + s11;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s0 * s2 * s1, part1, s4, 128), cut(s0 * s2 * s1, part1 + 1, s4, 128)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s3, part0, s5, 1), cut(s3, part0 + 1, s5, 1)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box1;
        const auto t0 = splat<1>(i64(s0));
        const auto t1 = splat<1>(i64(s1));
        const auto t2 = t0 * t1;
        const auto t3 = t2 == splat<1>(i64(0));
        const auto t4 = t2 == splat<1>(i64(-1));
        const auto t5 = either(t3, t4);
        const auto t6 = splat<N>(i8(t5[0]));
        const auto t8 = splat<N>(t2[0]);
        const auto t10 = select(t5, splat<1>(i64(1)), t2);
        const auto t11 = splat<N>(t10[0]);
        const auto t14 = all;
        const auto t15 = splat<1>(i64(s2));
        const auto t16 = splat<N>(t15[0]);
        const auto t25 = splat<1>(i64(s3));
        const auto t26 = t2 * t25;
        const auto t27 = convert<f32>(t26);
        const auto t28 = splat<N>(t27[0]);
        const auto t31 = all.where(-1ll + s3, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        const auto t54 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t55 = bitcast<i64>(t54);
        const auto t56 = t55 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t57 = bitcast<f64>(t56);
        const auto t58 = sqrt(t57);
        const auto t59 = convert<f32>(t58);
        const auto t60 = splat<N>(t59[0]);
        const auto t62 = t59 != t59;
        const auto t63 = splat<N>(i8(t62[0]));
        const auto t91 = convert<f32>(t54);
        const auto t92 = splat<N>(t91[0]);
        const Span inside = all & t14 & t31;
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t17 = t13 * splat<N>(i64(-1));
            const auto t18 = t16 + t17;
            const auto t19 = t18 + splat<N>(i64(-1));
            const auto t20 = splat<N>(i64(0)) <= t19;
            const auto t21 = gather<f32>(m0, 0, t13, t20);
            const auto t22 = t21 / splat<N>(2.3283064e-10f);
            const auto t23 = t22 != t22;
            const auto t24 = gather<f32>(m1, 0, t13, t20);
            const auto t29 = t24 / t28;
            const auto t30 = t8 * t13;
            const auto t32 = gather<f32>(m2, 0, t30, splat<N>(i8(-1)));
            const auto t33 = t32 * splat<N>(2.3283064e-10f);
            const auto t34 = t29 + t33;
            const auto t35 = t34 / splat<N>(2.3283064e-10f);
            const auto t36 = bitcast<i32>(t35);
            const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
            const auto t38 = bitcast<f32>(t37);
            const auto t39 = t38 * splat<N>(7.888609e-31f);
            const auto t40 = select(t23, t39, t22);
            const auto t41 = t39 != t39;
            const auto t42 = select(t41, t22, t39);
            const auto t43 = greater(t40, t42);
            const auto t44 = bitcast<i32>(t43);
            const auto t45 = greater(t42, t40);
            const auto t46 = bitcast<i32>(t45);
            const auto t47 = t44 | t46;
            const auto t48 = t47 & splat<N>(i32(0x7fffffffu));
            const auto t49 = t44 & t46;
            const auto t50 = t49 & splat<N>(i32(0x80000000u));
            const auto t51 = t48 | t50;
            const auto t52 = bitcast<f32>(t51);
            const auto t53 = t52 != t52;
            const auto t61 = select(t53, t60, t52);
            const auto t64 = select(t63, t52, t60);
            const auto t65 = greater(t61, t64);
            const auto t66 = bitcast<i32>(t65);
            const auto t67 = greater(t64, t61);
            const auto t68 = bitcast<i32>(t67);
            const auto t69 = t66 | t68;
            const auto t70 = t69 & splat<N>(i32(0x7fffffffu));
            const auto t71 = t66 & t68;
            const auto t72 = t71 & splat<N>(i32(0x80000000u));
            const auto t73 = t70 | t72;
            const auto t74 = t73 & splat<N>(i32(0x7fffffffu));
            const auto t75 = t74 >> splat<N>(i32(23));
            const auto t76 = splat<N>(i32(254)) - t75;
            const auto t77 = greater(t76, splat<N>(i32(1)));
            const auto t78 = lesser(t77, splat<N>(i32(253)));
            const auto t79 = t78 << splat<N>(i32(23));
            const auto t80 = bitcast<f32>(t79);
            store(m3, i1, t80);
            const auto t81 = -t35;
            const auto t82 = t81 * t80;
            store(m4, i1, t82);
            const auto t83 = gather<f32>(m5, 0, t13, t20);
            const auto t84 = gather<f32>(m6, 0, t13, t20);
            const auto t85 = t84 / t28;
            const auto t86 = t84 * t85;
            const auto t87 = t83 - t86;
            const auto t88 = t87 < splat<N>(0.0f);
            const auto t89 = select(t88, splat<N>(0.0f), t87);
            const auto t90 = t89 / t28;
            const auto t93 = t92 * t80;
            const auto t94 = t93 * t80;
            const auto t95 = t90 + t94;
            const auto t96 = sqrt(t95);
            const auto t97 = splat<N>(1.0f) / t96;
            store(m7, i1, t97);
            const auto t98 = -t85;
            const auto t99 = t98 * t97;
            store(m8, i1, t99);
            const auto t100 = gather<f32>(m9, 0, t13, splat<N>(i8(-1)));
            store(m10, i1, t100);
            const auto t101 = gather<f32>(m11, 0, t13, splat<N>(i8(-1)));
            store(m12, i1, t101);
          }
          if (i1 < all.high) {
            const auto t102 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t103 = t102 * t8;
            const auto t104 = quotient(t102, t11);
            const auto t105 = select(t6, t103, t104);
            const auto t106 = t14.lanes<N>(i1);
            const auto t107 = t105 * splat<N>(i64(-1));
            const auto t108 = t16 + t107;
            const auto t109 = t108 + splat<N>(i64(-1));
            const auto t110 = splat<N>(i64(0)) <= t109;
            const auto t111 = both(t106.mask<N>(), t110);
            const auto t112 = gather<f32>(m0, 0, t105, t111);
            const auto t113 = t112 / splat<N>(2.3283064e-10f);
            const auto t114 = t113 != t113;
            const auto t115 = both(t106.mask<N>(), t110);
            const auto t116 = gather<f32>(m1, 0, t105, t115);
            const auto t117 = t116 / t28;
            const auto t118 = t8 * t105;
            const auto t119 = t31.lanes<N>(i1);
            const auto t120 = t119.mask<N>();
            const auto t121 = gather<f32>(m2, 0, t118, t120);
            const auto t122 = t121 * splat<N>(2.3283064e-10f);
            const auto t123 = t117 + t122;
            const auto t124 = t123 / splat<N>(2.3283064e-10f);
            const auto t125 = bitcast<i32>(t124);
            const auto t126 = t125 & splat<N>(i32(0x7fffffffu));
            const auto t127 = bitcast<f32>(t126);
            const auto t128 = t127 * splat<N>(7.888609e-31f);
            const auto t129 = select(t114, t128, t113);
            const auto t130 = t128 != t128;
            const auto t131 = select(t130, t113, t128);
            const auto t132 = greater(t129, t131);
            const auto t133 = bitcast<i32>(t132);
            const auto t134 = greater(t131, t129);
            const auto t135 = bitcast<i32>(t134);
            const auto t136 = t133 | t135;
            const auto t137 = t136 & splat<N>(i32(0x7fffffffu));
            const auto t138 = t133 & t135;
            const auto t139 = t138 & splat<N>(i32(0x80000000u));
            const auto t140 = t137 | t139;
            const auto t141 = bitcast<f32>(t140);
            const auto t142 = t141 != t141;
            const auto t143 = select(t142, t60, t141);
            const auto t144 = select(t63, t141, t60);
            const auto t145 = greater(t143, t144);
            const auto t146 = bitcast<i32>(t145);
            const auto t147 = greater(t144, t143);
            const auto t148 = bitcast<i32>(t147);
            const auto t149 = t146 | t148;
            const auto t150 = t149 & splat<N>(i32(0x7fffffffu));
            const auto t151 = t146 & t148;
            const auto t152 = t151 & splat<N>(i32(0x80000000u));
            const auto t153 = t150 | t152;
            const auto t154 = t153 & splat<N>(i32(0x7fffffffu));
            const auto t155 = t154 >> splat<N>(i32(23));
            const auto t156 = splat<N>(i32(254)) - t155;
            const auto t157 = greater(t156, splat<N>(i32(1)));
            const auto t158 = lesser(t157, splat<N>(i32(253)));
            const auto t159 = t158 << splat<N>(i32(23));
            const auto t160 = bitcast<f32>(t159);
            store(m3, i1, t160, t106);
            const auto t161 = -t124;
            const auto t162 = t161 * t160;
            store(m4, i1, t162, t106);
            const auto t163 = both(t106.mask<N>(), t110);
            const auto t164 = gather<f32>(m5, 0, t105, t163);
            const auto t165 = both(t106.mask<N>(), t110);
            const auto t166 = gather<f32>(m6, 0, t105, t165);
            const auto t167 = t166 / t28;
            const auto t168 = t166 * t167;
            const auto t169 = t164 - t168;
            const auto t170 = t169 < splat<N>(0.0f);
            const auto t171 = select(t170, splat<N>(0.0f), t169);
            const auto t172 = t171 / t28;
            const auto t173 = t92 * t160;
            const auto t174 = t173 * t160;
            const auto t175 = t172 + t174;
            const auto t176 = sqrt(t175);
            const auto t177 = splat<N>(1.0f) / t176;
            store(m7, i1, t177, t106);
            const auto t178 = -t167;
            const auto t179 = t178 * t177;
            store(m8, i1, t179, t106);
            const auto t180 = t106.mask<N>();
            const auto t181 = gather<f32>(m9, 0, t105, t180);
            store(m10, i1, t181, t106);
            const auto t182 = t106.mask<N>();
            const auto t183 = gather<f32>(m11, 0, t105, t182);
            store(m12, i1, t183, t106);
          }
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t184 = all;
          const Span inside = all & t184;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t185 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1);
              const auto t186 = load<f32, N>(m3, i1);
              const auto t187 = load<f32, N>(m4, i1);
              const auto t188 = fma(t185, t186, t187);
              const auto t189 = load<f32, N>(m7, i1);
              const auto t190 = load<f32, N>(m8, i1);
              const auto t191 = fma(t188, t189, t190);
              const auto t192 = load<f32, N>(m10, i1);
              const auto t193 = load<f32, N>(m12, i1);
              const auto t194 = fma(t191, t192, t193);
              store(m13, s0 * s2 * i0 * s1 + i1, t194);
            }
            if (i1 < all.high) {
              const auto t195 = t184.lanes<N>(i1);
              const auto t196 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1, t195);
              const auto t197 = load<f32, N>(m3, i1, t195);
              const auto t198 = load<f32, N>(m4, i1, t195);
              const auto t199 = fma(t196, t197, t198);
              const auto t200 = load<f32, N>(m7, i1, t195);
              const auto t201 = load<f32, N>(m8, i1, t195);
              const auto t202 = fma(t199, t200, t201);
              const auto t203 = load<f32, N>(m10, i1, t195);
              const auto t204 = load<f32, N>(m12, i1, t195);
              const auto t205 = fma(t202, t203, t204);
              store(m13, s0 * s2 * i0 * s1 + i1, t205, t195);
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
#define OPFORGE_ENTRY opforge_batch_norm_backward_stage0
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
    char* const m0 = call.data[0];
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m4 = call.data[3];
    char* const m7 = call.data[4];
    char* const m8 = call.data[5];
    char* const m11 = call.data[6];
    char* const m13 = call.data[7];
    char* const m15 = call.data[8];
    char* const m17 = call.data[9];
    char* const m19 = call.data[10];
    char* const m1 = scratch + s7;
    char* const m5 = scratch + s8;
    char* const m6 = scratch + s9;
    char* const m9 = scratch + s10;
    char* const m10 = scratch + s11;
    char* const m12 = scratch + s12;
    char* const m14 = scratch + s13;
    char* const m16 = scratch + s14;
    char* const m18 = scratch + s15;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s0 * s4 * s1, part1, s5, 128), cut(s0 * s4 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s2, part0, s6, 1), cut(s2, part0 + 1, s6, 1)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box1;
        const auto t0 = splat<1>(i64(s0));
        const auto t1 = splat<1>(i64(s1));
        const auto t2 = t0 * t1;
        const auto t3 = t2 == splat<1>(i64(0));
        const auto t4 = t2 == splat<1>(i64(-1));
        const auto t5 = either(t3, t4);
        const auto t6 = splat<N>(i8(t5[0]));
        const auto t8 = splat<N>(t2[0]);
        const auto t10 = select(t5, splat<1>(i64(1)), t2);
        const auto t11 = splat<N>(t10[0]);
        const auto t14 = all;
        const auto t20 = splat<1>(i64(s2));
        const auto t21 = t2 * t20;
        const auto t22 = convert<f32>(t21);
        const auto t23 = splat<N>(t22[0]);
        const auto t26 = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        const auto t49 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t50 = bitcast<i64>(t49);
        const auto t51 = t50 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t52 = bitcast<f64>(t51);
        const auto t53 = sqrt(t52);
        const auto t54 = convert<f32>(t53);
        const auto t55 = splat<N>(t54[0]);
        const auto t57 = t54 != t54;
        const auto t58 = splat<N>(i8(t57[0]));
        const auto t86 = convert<f32>(t49);
        const auto t87 = splat<N>(t86[0]);
        const Span inside = all & t14 & t26;
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t15 = gather<f32>(m0, 0, t13, splat<N>(i8(-1)));
            store(m1, i1, t15);
            const auto t16 = gather<f32>(m2, 0, t13, splat<N>(i8(-1)));
            const auto t17 = t16 / splat<N>(2.3283064e-10f);
            const auto t18 = t17 != t17;
            const auto t19 = gather<f32>(m3, 0, t13, splat<N>(i8(-1)));
            const auto t24 = t19 / t23;
            const auto t25 = t8 * t13;
            const auto t27 = gather<f32>(m4, 0, t25, splat<N>(i8(-1)));
            const auto t28 = t27 * splat<N>(2.3283064e-10f);
            const auto t29 = t24 + t28;
            const auto t30 = t29 / splat<N>(2.3283064e-10f);
            const auto t31 = bitcast<i32>(t30);
            const auto t32 = t31 & splat<N>(i32(0x7fffffffu));
            const auto t33 = bitcast<f32>(t32);
            const auto t34 = t33 * splat<N>(7.888609e-31f);
            const auto t35 = select(t18, t34, t17);
            const auto t36 = t34 != t34;
            const auto t37 = select(t36, t17, t34);
            const auto t38 = greater(t35, t37);
            const auto t39 = bitcast<i32>(t38);
            const auto t40 = greater(t37, t35);
            const auto t41 = bitcast<i32>(t40);
            const auto t42 = t39 | t41;
            const auto t43 = t42 & splat<N>(i32(0x7fffffffu));
            const auto t44 = t39 & t41;
            const auto t45 = t44 & splat<N>(i32(0x80000000u));
            const auto t46 = t43 | t45;
            const auto t47 = bitcast<f32>(t46);
            const auto t48 = t47 != t47;
            const auto t56 = select(t48, t55, t47);
            const auto t59 = select(t58, t47, t55);
            const auto t60 = greater(t56, t59);
            const auto t61 = bitcast<i32>(t60);
            const auto t62 = greater(t59, t56);
            const auto t63 = bitcast<i32>(t62);
            const auto t64 = t61 | t63;
            const auto t65 = t64 & splat<N>(i32(0x7fffffffu));
            const auto t66 = t61 & t63;
            const auto t67 = t66 & splat<N>(i32(0x80000000u));
            const auto t68 = t65 | t67;
            const auto t69 = t68 & splat<N>(i32(0x7fffffffu));
            const auto t70 = t69 >> splat<N>(i32(23));
            const auto t71 = splat<N>(i32(254)) - t70;
            const auto t72 = greater(t71, splat<N>(i32(1)));
            const auto t73 = lesser(t72, splat<N>(i32(253)));
            const auto t74 = t73 << splat<N>(i32(23));
            const auto t75 = bitcast<f32>(t74);
            store(m5, i1, t75);
            const auto t76 = -t30;
            const auto t77 = t76 * t75;
            store(m6, i1, t77);
            const auto t78 = gather<f32>(m7, 0, t13, splat<N>(i8(-1)));
            const auto t79 = gather<f32>(m8, 0, t13, splat<N>(i8(-1)));
            const auto t80 = t79 / t23;
            const auto t81 = t79 * t80;
            const auto t82 = t78 - t81;
            const auto t83 = t82 < splat<N>(0.0f);
            const auto t84 = select(t83, splat<N>(0.0f), t82);
            const auto t85 = t84 / t23;
            const auto t88 = t87 * t75;
            const auto t89 = t88 * t75;
            const auto t90 = t85 + t89;
            const auto t91 = sqrt(t90);
            const auto t92 = splat<N>(1.0f) / t91;
            store(m9, i1, t92);
            const auto t93 = -t80;
            const auto t94 = t93 * t92;
            store(m10, i1, t94);
          }
          if (i1 < all.high) {
            const auto t95 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t96 = t95 * t8;
            const auto t97 = quotient(t95, t11);
            const auto t98 = select(t6, t96, t97);
            const auto t99 = t14.lanes<N>(i1);
            const auto t100 = t99.mask<N>();
            const auto t101 = gather<f32>(m0, 0, t98, t100);
            store(m1, i1, t101, t99);
            const auto t102 = t99.mask<N>();
            const auto t103 = gather<f32>(m2, 0, t98, t102);
            const auto t104 = t103 / splat<N>(2.3283064e-10f);
            const auto t105 = t104 != t104;
            const auto t106 = t99.mask<N>();
            const auto t107 = gather<f32>(m3, 0, t98, t106);
            const auto t108 = t107 / t23;
            const auto t109 = t8 * t98;
            const auto t110 = t26.lanes<N>(i1);
            const auto t111 = t110.mask<N>();
            const auto t112 = gather<f32>(m4, 0, t109, t111);
            const auto t113 = t112 * splat<N>(2.3283064e-10f);
            const auto t114 = t108 + t113;
            const auto t115 = t114 / splat<N>(2.3283064e-10f);
            const auto t116 = bitcast<i32>(t115);
            const auto t117 = t116 & splat<N>(i32(0x7fffffffu));
            const auto t118 = bitcast<f32>(t117);
            const auto t119 = t118 * splat<N>(7.888609e-31f);
            const auto t120 = select(t105, t119, t104);
            const auto t121 = t119 != t119;
            const auto t122 = select(t121, t104, t119);
            const auto t123 = greater(t120, t122);
            const auto t124 = bitcast<i32>(t123);
            const auto t125 = greater(t122, t120);
            const auto t126 = bitcast<i32>(t125);
            const auto t127 = t124 | t126;
            const auto t128 = t127 & splat<N>(i32(0x7fffffffu));
            const auto t129 = t124 & t126;
            const auto t130 = t129 & splat<N>(i32(0x80000000u));
            const auto t131 = t128 | t130;
            const auto t132 = bitcast<f32>(t131);
            const auto t133 = t132 != t132;
            const auto t134 = select(t133, t55, t132);
            const auto t135 = select(t58, t132, t55);
            const auto t136 = greater(t134, t135);
            const auto t137 = bitcast<i32>(t136);
            const auto t138 = greater(t135, t134);
            const auto t139 = bitcast<i32>(t138);
            const auto t140 = t137 | t139;
            const auto t141 = t140 & splat<N>(i32(0x7fffffffu));
            const auto t142 = t137 & t139;
            const auto t143 = t142 & splat<N>(i32(0x80000000u));
            const auto t144 = t141 | t143;
            const auto t145 = t144 & splat<N>(i32(0x7fffffffu));
            const auto t146 = t145 >> splat<N>(i32(23));
            const auto t147 = splat<N>(i32(254)) - t146;
            const auto t148 = greater(t147, splat<N>(i32(1)));
            const auto t149 = lesser(t148, splat<N>(i32(253)));
            const auto t150 = t149 << splat<N>(i32(23));
            const auto t151 = bitcast<f32>(t150);
            store(m5, i1, t151, t99);
            const auto t152 = -t115;
            const auto t153 = t152 * t151;
            store(m6, i1, t153, t99);
            const auto t154 = t99.mask<N>();
            const auto t155 = gather<f32>(m7, 0, t98, t154);
            const auto t156 = t99.mask<N>();
            const auto t157 = gather<f32>(m8, 0, t98, t156);
            const auto t158 = t157 / t23;
            const auto t159 = t157 * t158;
            const auto t160 = t155 - t159;
            const auto t161 = t160 < splat<N>(0.0f);
            const auto t162 = select(t161, splat<N>(0.0f), t160);
            const auto t163 = t162 / t23;
            const auto t164 = t87 * t151;
            const auto t165 = t164 * t151;
            const auto t166 = t163 + t165;
            const auto t167 = sqrt(t166);
            const auto t168 = splat<N>(1.0f) / t167;
            store(m9, i1, t168, t99);
            const auto t169 = -t158;
            const auto t170 = t169 * t168;
            store(m10, i1, t170, t99);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m11, part0 * s3 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m12, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m13, part0 * s3 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m14, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m15, part0 * s3 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m16, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m17, part0 * s3 + i1, box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m18, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t197 = 0;
      const auto t198 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m11, part0 * s3 + i1, m12, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m13, part0 * s3 + i1, m14, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m15, part0 * s3 + i1, m16, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m17, part0 * s3 + i1, m18, i1, box1.high - box1.low);
        }
      }
      ;
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t171 = all;
          const Span inside = all & t171;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t172 = load<f32, N>(m19, s0 * s4 * i0 * s1 + i1);
              const auto t173 = load<f32, N>(m1, i1);
              const auto t174 = t172 * t173;
              const auto t175 = load<f32, N>(m4, s0 * s4 * i0 * s1 + i1);
              const auto t176 = load<f32, N>(m5, i1);
              const auto t177 = load<f32, N>(m6, i1);
              const auto t178 = fma(t175, t176, t177);
              const auto t179 = t174 * t178;
              store(m12, i1, t179 + load<f32, N>(m12, i1));
              store(m14, i1, t174 + load<f32, N>(m14, i1));
              const auto t180 = load<f32, N>(m9, i1);
              const auto t181 = load<f32, N>(m10, i1);
              const auto t182 = fma(t178, t180, t181);
              const auto t183 = t172 * t182;
              store(m16, i1, t183 + load<f32, N>(m16, i1));
              store(m18, i1, t172 + load<f32, N>(m18, i1));
            }
            if (i1 < all.high) {
              const auto t184 = t171.lanes<N>(i1);
              const auto t185 = load<f32, N>(m19, s0 * s4 * i0 * s1 + i1, t184);
              const auto t186 = load<f32, N>(m1, i1, t184);
              const auto t187 = t185 * t186;
              const auto t188 = load<f32, N>(m4, s0 * s4 * i0 * s1 + i1, t184);
              const auto t189 = load<f32, N>(m5, i1, t184);
              const auto t190 = load<f32, N>(m6, i1, t184);
              const auto t191 = fma(t188, t189, t190);
              const auto t192 = t187 * t191;
              store(m12, i1, t192 + load<f32, N>(m12, i1, t184), t184);
              store(m14, i1, t187 + load<f32, N>(m14, i1, t184), t184);
              const auto t193 = load<f32, N>(m9, i1, t184);
              const auto t194 = load<f32, N>(m10, i1, t184);
              const auto t195 = fma(t191, t193, t194);
              const auto t196 = t185 * t195;
              store(m16, i1, t196 + load<f32, N>(m16, i1, t184), t184);
              store(m18, i1, t185 + load<f32, N>(m18, i1, t184), t184);
            }
          }
        }
        if (++t197 % 16 == 0) t198();
      }
      if (t197 % 16) t198();
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_backward_stage1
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
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s6 * s7 * s8, part0, s5, 128), cut(s6 * s7 * s8, part0 + 1, s5, 128)};
      {
        constexpr int N = kVectorBytes / 4;
        const Span all = box0;
        const auto t0 = all;
        const Span inside = all & t0;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            const auto t1 = convert<f32>([&] { auto total = load<f64, N>(m0, i0); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m0, k * s0 + i0); return total; }());
            store(m1, i0, t1);
            const auto t2 = convert<f32>([&] { auto total = load<f64, N>(m2, i0); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0); return total; }());
            store(m3, i0, t2);
            const auto t3 = convert<f32>([&] { auto total = load<f64, N>(m4, i0); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m4, k * s0 + i0); return total; }());
            store(m5, i0, t3);
            const auto t4 = convert<f32>([&] { auto total = load<f64, N>(m6, i0); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m6, k * s0 + i0); return total; }());
            store(m7, i0, t4);
          }
          if (i0 < all.high) {
            const auto t5 = t0.lanes<N>(i0);
            const auto t6 = convert<f32>([&] { auto total = load<f64, N>(m0, i0, t5); for (i64 k = 1; k < s1; ++k) total += load<f64, N>(m0, k * s0 + i0, t5); return total; }());
            store(m1, i0, t6, t5);
            const auto t7 = convert<f32>([&] { auto total = load<f64, N>(m2, i0, t5); for (i64 k = 1; k < s2; ++k) total += load<f64, N>(m2, k * s0 + i0, t5); return total; }());
            store(m3, i0, t7, t5);
            const auto t8 = convert<f32>([&] { auto total = load<f64, N>(m4, i0, t5); for (i64 k = 1; k < s3; ++k) total += load<f64, N>(m4, k * s0 + i0, t5); return total; }());
            store(m5, i0, t8, t5);
            const auto t9 = convert<f32>([&] { auto total = load<f64, N>(m6, i0, t5); for (i64 k = 1; k < s4; ++k) total += load<f64, N>(m6, k * s0 + i0, t5); return total; }());
            store(m7, i0, t9, t5);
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
#define OPFORGE_ENTRY opforge_batch_norm_backward_stage2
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
    char* const m4 = call.data[0];
    char* const m5 = call.data[1];
    char* const m6 = call.data[2];
    char* const m7 = call.data[3];
    char* const m8 = call.data[4];
    char* const m9 = call.data[5];
    char* const m10 = call.data[6];
    char* const m11 = call.data[7];
    char* const m0 = scratch + s4;
    char* const m1 = scratch + s5;
    char* const m2 = scratch + s6;
    char* const m3 = scratch + s7;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s2;
      rest /= s2;
      const Span box0 = {cut(s3, part0, s2, 1), cut(s3, part0 + 1, s2, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        fill<f64>(m0, 0, 1, kNothing<f64>);
        fill<f64>(m1, 0, 1, kNothing<f64>);
        fill<f64>(m2, 0, 1, kNothing<f64>);
        fill<f64>(m3, 0, 1, kNothing<f64>);
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          const auto t0 = all;
          Running<f32, N> t2;
          Running<f32, N> t4;
          Running<f32, N> t6;
          Running<f32, N> t8;
          const Span inside = all & t0;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t1 = load<f32, N>(m4, s0 * i0 * s1 + i1);
              t2.add(t1);
              const auto t3 = load<f32, N>(m5, s0 * i0 * s1 + i1);
              t4.add(t3);
              const auto t5 = load<f32, N>(m6, s0 * i0 * s1 + i1);
              t6.add(t5);
              const auto t7 = load<f32, N>(m7, s0 * i0 * s1 + i1);
              t8.add(t7);
              if (++taken % 8 == 0) { t2.flush(); t4.flush(); t6.flush(); t8.flush(); }
            }
            if (i1 < all.high) {
              const auto t9 = t0.lanes<N>(i1);
              const auto t10 = load<f32, N>(m4, s0 * i0 * s1 + i1, t9);
              t2.add(select(t9.mask<N>(), t10, splat<N>(kNothing<f32>)));
              const auto t11 = load<f32, N>(m5, s0 * i0 * s1 + i1, t9);
              t4.add(select(t9.mask<N>(), t11, splat<N>(kNothing<f32>)));
              const auto t12 = load<f32, N>(m6, s0 * i0 * s1 + i1, t9);
              t6.add(select(t9.mask<N>(), t12, splat<N>(kNothing<f32>)));
              const auto t13 = load<f32, N>(m7, s0 * i0 * s1 + i1, t9);
              t8.add(select(t9.mask<N>(), t13, splat<N>(kNothing<f32>)));
              if (++taken % 8 == 0) { t2.flush(); t4.flush(); t6.flush(); t8.flush(); }
            }
          }
          t2.add_to(m0, 0, 0);
          t4.add_to(m1, 0, 0);
          t6.add_to(m2, 0, 0);
          t8.add_to(m3, 0, 0);
        }
        {
          constexpr int N = 1;
          const auto t14 = convert<f32>(load<f64, 1>(m0, 0));
          store(m8, i0, t14);
          const auto t15 = convert<f32>(load<f64, 1>(m1, 0));
          store(m9, i0, t15);
          const auto t16 = convert<f32>(load<f64, 1>(m2, 0));
          store(m10, i0, t16);
          const auto t17 = convert<f32>(load<f64, 1>(m3, 0));
          store(m11, i0, t17);
        }
      }
    }
  }
  ;
  return Call{*words, data, numbers, work}.run();
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_batch_norm_backward_stage3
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
    char* const m0 = call.data[0];
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m5 = call.data[3];
    char* const m6 = call.data[4];
    char* const m7 = call.data[5];
    char* const m10 = call.data[6];
    char* const m11 = call.data[7];
    char* const m15 = call.data[8];
    char* const m16 = call.data[9];
    char* const m1 = scratch + s6;
    char* const m4 = scratch + s7;
    char* const m8 = scratch + s8;
    char* const m9 = scratch + s9;
    char* const m12 = scratch + s10;
    char* const m13 = scratch + s11;
    char* const m14 = scratch + s12;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s4;
      rest /= s4;
      const Span box1 = {cut(s0 * s3 * s1, part1, s4, 128), cut(s0 * s3 * s1, part1 + 1, s4, 128)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s2, part0, s5, 1), cut(s2, part0 + 1, s5, 1)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box1;
        const auto t0 = splat<1>(i64(s0));
        const auto t1 = splat<1>(i64(s1));
        const auto t2 = t0 * t1;
        const auto t3 = t2 == splat<1>(i64(0));
        const auto t4 = t2 == splat<1>(i64(-1));
        const auto t5 = either(t3, t4);
        const auto t6 = splat<N>(i8(t5[0]));
        const auto t8 = splat<N>(t2[0]);
        const auto t10 = select(t5, splat<1>(i64(1)), t2);
        const auto t11 = splat<N>(t10[0]);
        const auto t14 = all;
        const auto t18 = splat<1>(i64(s2));
        const auto t19 = t2 * t18;
        const auto t20 = convert<f32>(t19);
        const auto t21 = splat<N>(t20[0]);
        const auto t31 = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        const auto t54 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t55 = bitcast<i64>(t54);
        const auto t56 = t55 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t57 = bitcast<f64>(t56);
        const auto t58 = sqrt(t57);
        const auto t59 = convert<f32>(t58);
        const auto t60 = splat<N>(t59[0]);
        const auto t62 = t59 != t59;
        const auto t63 = splat<N>(i8(t62[0]));
        const auto t84 = convert<f32>(t54);
        const auto t85 = splat<N>(t84[0]);
        const auto t91 = splat<1>(i64(s3));
        const auto t92 = splat<N>(t91[0]);
        const Span inside = all & t14 & t31;
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t15 = gather<f32>(m0, 0, t13, splat<N>(i8(-1)));
            store(m1, i1, t15);
            const auto t16 = gather<f32>(m2, 0, t13, splat<N>(i8(-1)));
            const auto t17 = gather<f32>(m3, 0, t13, splat<N>(i8(-1)));
            const auto t22 = t17 / t21;
            const auto t23 = t17 * t22;
            const auto t24 = t16 - t23;
            store(m4, i1, t24);
            const auto t25 = gather<f32>(m5, 0, t13, splat<N>(i8(-1)));
            const auto t26 = t25 / splat<N>(2.3283064e-10f);
            const auto t27 = t26 != t26;
            const auto t28 = gather<f32>(m6, 0, t13, splat<N>(i8(-1)));
            const auto t29 = t28 / t21;
            const auto t30 = t8 * t13;
            const auto t32 = gather<f32>(m7, 0, t30, splat<N>(i8(-1)));
            const auto t33 = t32 * splat<N>(2.3283064e-10f);
            const auto t34 = t29 + t33;
            const auto t35 = t34 / splat<N>(2.3283064e-10f);
            const auto t36 = bitcast<i32>(t35);
            const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
            const auto t38 = bitcast<f32>(t37);
            const auto t39 = t38 * splat<N>(7.888609e-31f);
            const auto t40 = select(t27, t39, t26);
            const auto t41 = t39 != t39;
            const auto t42 = select(t41, t26, t39);
            const auto t43 = greater(t40, t42);
            const auto t44 = bitcast<i32>(t43);
            const auto t45 = greater(t42, t40);
            const auto t46 = bitcast<i32>(t45);
            const auto t47 = t44 | t46;
            const auto t48 = t47 & splat<N>(i32(0x7fffffffu));
            const auto t49 = t44 & t46;
            const auto t50 = t49 & splat<N>(i32(0x80000000u));
            const auto t51 = t48 | t50;
            const auto t52 = bitcast<f32>(t51);
            const auto t53 = t52 != t52;
            const auto t61 = select(t53, t60, t52);
            const auto t64 = select(t63, t52, t60);
            const auto t65 = greater(t61, t64);
            const auto t66 = bitcast<i32>(t65);
            const auto t67 = greater(t64, t61);
            const auto t68 = bitcast<i32>(t67);
            const auto t69 = t66 | t68;
            const auto t70 = t69 & splat<N>(i32(0x7fffffffu));
            const auto t71 = t66 & t68;
            const auto t72 = t71 & splat<N>(i32(0x80000000u));
            const auto t73 = t70 | t72;
            const auto t74 = t73 & splat<N>(i32(0x7fffffffu));
            const auto t75 = t74 >> splat<N>(i32(23));
            const auto t76 = splat<N>(i32(254)) - t75;
            const auto t77 = greater(t76, splat<N>(i32(1)));
            const auto t78 = lesser(t77, splat<N>(i32(253)));
            const auto t79 = t78 << splat<N>(i32(23));
            const auto t80 = bitcast<f32>(t79);
            store(m8, i1, t80);
            const auto t81 = t24 < splat<N>(0.0f);
            const auto t82 = select(t81, splat<N>(0.0f), t24);
            const auto t83 = t82 / t21;
            const auto t86 = t85 * t80;
            const auto t87 = t86 * t80;
            const auto t88 = t83 + t87;
            const auto t89 = sqrt(t88);
            const auto t90 = splat<N>(1.0f) / t89;
            store(m9, i1, t90);
            const auto t93 = t13 * splat<N>(i64(-1));
            const auto t94 = t92 + t93;
            const auto t95 = t94 + splat<N>(i64(-1));
            const auto t96 = splat<N>(i64(0)) <= t95;
            const auto t97 = gather<f32>(m10, 0, t13, t96);
            const auto t98 = gather<f32>(m11, 0, t13, t96);
            const auto t99 = -t22;
            const auto t100 = t98 * t99;
            const auto t101 = t97 + t100;
            const auto t102 = splat<N>(-0.5f) * t90;
            const auto t103 = t102 / t88;
            const auto t104 = t101 * t103;
            const auto t105 = t104 / t21;
            store(m12, i1, t105);
            const auto t106 = ~t81;
            const auto t107 = -t105;
            const auto t108 = t107 * t22;
            const auto t109 = select(t106, t108, splat<N>(0.0f));
            const auto t110 = t98 * t90;
            const auto t111 = -t110;
            const auto t112 = t107 * t17;
            const auto t113 = select(t106, t112, splat<N>(0.0f));
            const auto t114 = t111 + t113;
            const auto t115 = t114 / t21;
            const auto t116 = t109 + t115;
            store(m13, i1, t116);
            const auto t117 = -t35;
            const auto t118 = t117 * t80;
            store(m14, i1, t118);
          }
          if (i1 < all.high) {
            const auto t119 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t120 = t119 * t8;
            const auto t121 = quotient(t119, t11);
            const auto t122 = select(t6, t120, t121);
            const auto t123 = t14.lanes<N>(i1);
            const auto t124 = t123.mask<N>();
            const auto t125 = gather<f32>(m0, 0, t122, t124);
            store(m1, i1, t125, t123);
            const auto t126 = t123.mask<N>();
            const auto t127 = gather<f32>(m2, 0, t122, t126);
            const auto t128 = t123.mask<N>();
            const auto t129 = gather<f32>(m3, 0, t122, t128);
            const auto t130 = t129 / t21;
            const auto t131 = t129 * t130;
            const auto t132 = t127 - t131;
            store(m4, i1, t132, t123);
            const auto t133 = t123.mask<N>();
            const auto t134 = gather<f32>(m5, 0, t122, t133);
            const auto t135 = t134 / splat<N>(2.3283064e-10f);
            const auto t136 = t135 != t135;
            const auto t137 = t123.mask<N>();
            const auto t138 = gather<f32>(m6, 0, t122, t137);
            const auto t139 = t138 / t21;
            const auto t140 = t8 * t122;
            const auto t141 = t31.lanes<N>(i1);
            const auto t142 = t141.mask<N>();
            const auto t143 = gather<f32>(m7, 0, t140, t142);
            const auto t144 = t143 * splat<N>(2.3283064e-10f);
            const auto t145 = t139 + t144;
            const auto t146 = t145 / splat<N>(2.3283064e-10f);
            const auto t147 = bitcast<i32>(t146);
            const auto t148 = t147 & splat<N>(i32(0x7fffffffu));
            const auto t149 = bitcast<f32>(t148);
            const auto t150 = t149 * splat<N>(7.888609e-31f);
            const auto t151 = select(t136, t150, t135);
            const auto t152 = t150 != t150;
            const auto t153 = select(t152, t135, t150);
            const auto t154 = greater(t151, t153);
            const auto t155 = bitcast<i32>(t154);
            const auto t156 = greater(t153, t151);
            const auto t157 = bitcast<i32>(t156);
            const auto t158 = t155 | t157;
            const auto t159 = t158 & splat<N>(i32(0x7fffffffu));
            const auto t160 = t155 & t157;
            const auto t161 = t160 & splat<N>(i32(0x80000000u));
            const auto t162 = t159 | t161;
            const auto t163 = bitcast<f32>(t162);
            const auto t164 = t163 != t163;
            const auto t165 = select(t164, t60, t163);
            const auto t166 = select(t63, t163, t60);
            const auto t167 = greater(t165, t166);
            const auto t168 = bitcast<i32>(t167);
            const auto t169 = greater(t166, t165);
            const auto t170 = bitcast<i32>(t169);
            const auto t171 = t168 | t170;
            const auto t172 = t171 & splat<N>(i32(0x7fffffffu));
            const auto t173 = t168 & t170;
            const auto t174 = t173 & splat<N>(i32(0x80000000u));
            const auto t175 = t172 | t174;
            const auto t176 = t175 & splat<N>(i32(0x7fffffffu));
            const auto t177 = t176 >> splat<N>(i32(23));
            const auto t178 = splat<N>(i32(254)) - t177;
            const auto t179 = greater(t178, splat<N>(i32(1)));
            const auto t180 = lesser(t179, splat<N>(i32(253)));
            const auto t181 = t180 << splat<N>(i32(23));
            const auto t182 = bitcast<f32>(t181);
            store(m8, i1, t182, t123);
            const auto t183 = t132 < splat<N>(0.0f);
            const auto t184 = select(t183, splat<N>(0.0f), t132);
            const auto t185 = t184 / t21;
            const auto t186 = t85 * t182;
            const auto t187 = t186 * t182;
            const auto t188 = t185 + t187;
            const auto t189 = sqrt(t188);
            const auto t190 = splat<N>(1.0f) / t189;
            store(m9, i1, t190, t123);
            const auto t191 = t122 * splat<N>(i64(-1));
            const auto t192 = t92 + t191;
            const auto t193 = t192 + splat<N>(i64(-1));
            const auto t194 = splat<N>(i64(0)) <= t193;
            const auto t195 = both(t123.mask<N>(), t194);
            const auto t196 = gather<f32>(m10, 0, t122, t195);
            const auto t197 = both(t123.mask<N>(), t194);
            const auto t198 = gather<f32>(m11, 0, t122, t197);
            const auto t199 = -t130;
            const auto t200 = t198 * t199;
            const auto t201 = t196 + t200;
            const auto t202 = splat<N>(-0.5f) * t190;
            const auto t203 = t202 / t188;
            const auto t204 = t201 * t203;
            const auto t205 = t204 / t21;
            store(m12, i1, t205, t123);
            const auto t206 = ~t183;
            const auto t207 = -t205;
            const auto t208 = t207 * t130;
            const auto t209 = select(t206, t208, splat<N>(0.0f));
            const auto t210 = t198 * t190;
            const auto t211 = -t210;
            const auto t212 = t207 * t129;
            const auto t213 = select(t206, t212, splat<N>(0.0f));
            const auto t214 = t211 + t213;
            const auto t215 = t214 / t21;
            const auto t216 = t209 + t215;
            store(m13, i1, t216, t123);
            const auto t217 = -t146;
            const auto t218 = t217 * t182;
            store(m14, i1, t218, t123);
          }
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const auto t219 = all;
          const Span inside = all & t219;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t220 = load<f32, N>(m16, s0 * s3 * i0 * s1 + i1);
              const auto t221 = load<f32, N>(m1, i1);
              const auto t222 = t220 * t221;
              const auto t223 = load<f32, N>(m9, i1);
              const auto t224 = t222 * t223;
              const auto t225 = load<f32, N>(m13, i1);
              const auto t226 = t224 + t225;
              const auto t227 = load<f32, N>(m4, i1);
              const auto t228 = t227 < splat<N>(0.0f);
              const auto t229 = ~t228;
              const auto t230 = load<f32, N>(m12, i1);
              const auto t231 = load<f32, N>(m7, s0 * s3 * i0 * s1 + i1);
              const auto t232 = load<f32, N>(m8, i1);
              const auto t233 = load<f32, N>(m14, i1);
              const auto t234 = fma(t231, t232, t233);
              const auto t235 = t230 * t234;
              const auto t236 = t235 + t235;
              const auto t237 = select(t229, t236, splat<N>(0.0f));
              const auto t238 = t226 + t237;
              const auto t239 = t238 * t232;
              store(m15, s0 * s3 * i0 * s1 + i1, t239);
            }
            if (i1 < all.high) {
              const auto t240 = t219.lanes<N>(i1);
              const auto t241 = load<f32, N>(m16, s0 * s3 * i0 * s1 + i1, t240);
              const auto t242 = load<f32, N>(m1, i1, t240);
              const auto t243 = t241 * t242;
              const auto t244 = load<f32, N>(m9, i1, t240);
              const auto t245 = t243 * t244;
              const auto t246 = load<f32, N>(m13, i1, t240);
              const auto t247 = t245 + t246;
              const auto t248 = load<f32, N>(m4, i1, t240);
              const auto t249 = t248 < splat<N>(0.0f);
              const auto t250 = ~t249;
              const auto t251 = load<f32, N>(m12, i1, t240);
              const auto t252 = load<f32, N>(m7, s0 * s3 * i0 * s1 + i1, t240);
              const auto t253 = load<f32, N>(m8, i1, t240);
              const auto t254 = load<f32, N>(m14, i1, t240);
              const auto t255 = fma(t252, t253, t254);
              const auto t256 = t251 * t255;
              const auto t257 = t256 + t256;
              const auto t258 = select(t250, t257, splat<N>(0.0f));
              const auto t259 = t247 + t258;
              const auto t260 = t259 * t253;
              store(m15, s0 * s3 * i0 * s1 + i1, t260, t240);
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
