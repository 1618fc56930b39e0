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
    const i64 s9 = call.words.sizes[9];
    const i64 s10 = call.words.sizes[10];
    char* const m0 = call.data[0];
    char* const m2 = call.data[1];
    char* const m3 = call.data[2];
    char* const m1 = scratch + s7;
    char* const m4 = scratch + s8;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s5;
      rest /= s5;
      const Span box1 = {cut(s0 * s4 * s1, part1 + 0, s5, 128), cut(s0 * s4 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s2, part0 + 0, s6, 1), cut(s2, part0 + 1, s6, 1)};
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
        const Span inside = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t8 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t8 * t3;
            const auto t12 = quotient(t8, t11);
            const auto t13 = select(t7, t9, t12);
            const auto t14 = t3 * t13;
            const auto t15 = gather<f32>(m0, 0, t14, splat<N>(i8(-1)));
            const auto t16 = t15 * splat<N>(-2.3283064e-10f);
            store(m1, i1, t16);
          }
          if (i1 < all.high) {
            const auto t17 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t18 = t17 * t3;
            const auto t19 = quotient(t17, t11);
            const auto t20 = select(t7, t18, t19);
            const auto t21 = t3 * t20;
            const auto t22 = all.lanes<N>(i1);
            const auto t23 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? t22.mask<N>() : decltype(t22.mask<N>()){};
            const auto t24 = gather<f32>(m0, 0, t21, t23);
            const auto t25 = t24 * splat<N>(-2.3283064e-10f);
            store(m1, i1, t25, t22);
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
      i64 t39 = 0;
      const auto t40 = [&] {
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
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t26 = load<f32, N>(m0, s0 * s4 * i0 * s1 + i1);
              const auto t27 = load<f32, N>(m1, i1);
              const auto t28 = fma(t26, splat<N>(2.3283064e-10f), t27);
              const auto t29 = bitcast<i32>(t28);
              const auto t30 = t29 & splat<N>(i32(0x7fffffffu));
              const auto t31 = bitcast<f32>(t30);
              store(m2, part0 * s3 + i1, greater(t31, load<f32, N>(m2, part0 * s3 + i1)));
              store(m4, i1, t28 + load<f32, N>(m4, i1));
            }
            if (i1 < all.high) {
              const auto t32 = all.lanes<N>(i1);
              const auto t33 = load<f32, N>(m0, s0 * s4 * i0 * s1 + i1, t32);
              const auto t34 = load<f32, N>(m1, i1, t32);
              const auto t35 = fma(t33, splat<N>(2.3283064e-10f), t34);
              const auto t36 = bitcast<i32>(t35);
              const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
              const auto t38 = bitcast<f32>(t37);
              store(m2, part0 * s3 + i1, greater(t38, load<f32, N>(m2, part0 * s3 + i1, t32)), t32);
              store(m4, i1, t35 + load<f32, N>(m4, i1, t32), t32);
            }
          }
        }
        if (++t39 % 32 == 0) t40();
      }
      if (t39 % 32) t40();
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
  fold<f32, true>(call, data[1], s0 * s4 * s1, 0, s3, s9);
  fold<f64, false>(call, data[2], s0 * s4 * s1, 0, s3, s10);
  return call.failed;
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s2;
      rest /= s2;
      const Span box0 = {cut(s3, part0 + 0, s2, 1), cut(s3, part0 + 1, s2, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          Largest<f32, N> t1;
          Running<f32, N> t3;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              if (taken++ == 8) { taken = 1; t3.flush(); }
              const auto t0 = load<f32, N>(m1, s0 * i0 * s1 + i1);
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1));
              t3.add(t2);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t3.flush(); }
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = load<f32, N>(m1, s0 * i0 * s1 + i1, t4);
              t1.add(select(t4.mask<N>(), t5, splat<N>(lowest<f32>())));
              const auto t6 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1, t4));
              t3.add(select(t4.mask<N>(), t6, splat<N>(kNothing<f32>)));
            }
          }
          t1.finish<false>(m0, i0, 0);
          t3.finish<false>(m2, i0, 0);
        }
        {
          constexpr int N = 1;
          const auto t7 = load<f32, 1>(m0, i0);
          store(m4, i0, t7);
          const auto t8 = rounded(load<f64, 1>(m2, i0));
          store(m5, i0, t8);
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
#define OPFORGE_ENTRY opforge_batch_norm_stage2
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
      const Span box1 = {cut(s0 * s2 * s1, part1 + 0, s5, 128), cut(s0 * s2 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s3, part0 + 0, s6, 1), cut(s3, part0 + 1, s6, 1)};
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
        const auto t15 = splat<1>(i64(s2));
        const auto t16 = splat<N>(t15[0]);
        const auto t26 = splat<1>(i64(s3));
        const auto t27 = t2 * t26;
        const auto t28 = convert<f32>(t27);
        const auto t29 = splat<N>(t28[0]);
        const auto t54 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t55 = bitcast<i64>(t54);
        const auto t56 = t55 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t57 = bitcast<f64>(t56);
        const auto t58 = sqrt(t57);
        const auto t59 = convert<f32>(t58);
        const auto t60 = splat<N>(t59[0]);
        const auto t62 = t59 != t59;
        const auto t63 = splat<N>(i8(t62[0]));
        const Span inside = all.where(-1ll + s3, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t14 = splat<N>(i64(0)) <= t13;
            const auto t17 = t13 * splat<N>(i64(-1));
            const auto t18 = t16 + t17;
            const auto t19 = t18 + splat<N>(i64(-1));
            const auto t20 = splat<N>(i64(0)) <= t19;
            const auto t21 = both(t14, t20);
            const auto t22 = gather<f32>(m0, 0, t13, t21);
            const auto t23 = t22 / splat<N>(2.3283064e-10f);
            const auto t24 = t23 != t23;
            const auto t25 = rounded(gather<f64>(m1, 0, t13, t21));
            const auto t30 = t25 / t29;
            const auto t31 = t8 * t13;
            const auto t32 = gather<f32>(m2, 0, t31, splat<N>(i8(-1)));
            const auto t33 = t32 * splat<N>(2.3283064e-10f);
            const auto t34 = t30 + t33;
            const auto t35 = t34 / splat<N>(2.3283064e-10f);
            const auto t36 = bitcast<i32>(t35);
            const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
            const auto t38 = bitcast<f32>(t37);
            const auto t39 = t38 * splat<N>(7.888609e-31f);
            const auto t40 = select(t24, t39, t23);
            const auto t41 = t39 != t39;
            const auto t42 = select(t41, t23, t39);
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
            const auto t87 = all.lanes<N>(i1);
            const auto t88 = splat<N>(i64(0)) <= t86;
            const auto t89 = t86 * splat<N>(i64(-1));
            const auto t90 = t16 + t89;
            const auto t91 = t90 + splat<N>(i64(-1));
            const auto t92 = splat<N>(i64(0)) <= t91;
            const auto t93 = both(t88, t92);
            const auto t94 = both(t87.mask<N>(), t93);
            const auto t95 = gather<f32>(m0, 0, t86, t94);
            const auto t96 = t95 / splat<N>(2.3283064e-10f);
            const auto t97 = t96 != t96;
            const auto t98 = both(t87.mask<N>(), t93);
            const auto t99 = rounded(gather<f64>(m1, 0, t86, t98));
            const auto t100 = t99 / t29;
            const auto t101 = t8 * t86;
            const auto t102 = -1ll + s3 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? t87.mask<N>() : decltype(t87.mask<N>()){};
            const auto t103 = gather<f32>(m2, 0, t101, t102);
            const auto t104 = t103 * splat<N>(2.3283064e-10f);
            const auto t105 = t100 + t104;
            const auto t106 = t105 / splat<N>(2.3283064e-10f);
            const auto t107 = bitcast<i32>(t106);
            const auto t108 = t107 & splat<N>(i32(0x7fffffffu));
            const auto t109 = bitcast<f32>(t108);
            const auto t110 = t109 * splat<N>(7.888609e-31f);
            const auto t111 = select(t97, t110, t96);
            const auto t112 = t110 != t110;
            const auto t113 = select(t112, t96, t110);
            const auto t114 = greater(t111, t113);
            const auto t115 = bitcast<i32>(t114);
            const auto t116 = greater(t113, t111);
            const auto t117 = bitcast<i32>(t116);
            const auto t118 = t115 | t117;
            const auto t119 = t118 & splat<N>(i32(0x7fffffffu));
            const auto t120 = t115 & t117;
            const auto t121 = t120 & splat<N>(i32(0x80000000u));
            const auto t122 = t119 | t121;
            const auto t123 = bitcast<f32>(t122);
            const auto t124 = t123 != t123;
            const auto t125 = select(t124, t60, t123);
            const auto t126 = select(t63, t123, t60);
            const auto t127 = greater(t125, t126);
            const auto t128 = bitcast<i32>(t127);
            const auto t129 = greater(t126, t125);
            const auto t130 = bitcast<i32>(t129);
            const auto t131 = t128 | t130;
            const auto t132 = t131 & splat<N>(i32(0x7fffffffu));
            const auto t133 = t128 & t130;
            const auto t134 = t133 & splat<N>(i32(0x80000000u));
            const auto t135 = t132 | t134;
            const auto t136 = t135 & splat<N>(i32(0x7fffffffu));
            const auto t137 = t136 >> splat<N>(i32(23));
            const auto t138 = splat<N>(i32(254)) - t137;
            const auto t139 = greater(t138, splat<N>(i32(1)));
            const auto t140 = lesser(t139, splat<N>(i32(253)));
            const auto t141 = t140 << splat<N>(i32(23));
            const auto t142 = bitcast<f32>(t141);
            store(m3, i1, t142, t87);
            const auto t143 = -t106;
            const auto t144 = t143 * t142;
            store(m4, i1, t144, t87);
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
      i64 t154 = 0;
      const auto t155 = [&] {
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
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t145 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1);
              const auto t146 = load<f32, N>(m3, i1);
              const auto t147 = load<f32, N>(m4, i1);
              const auto t148 = fma(t145, t146, t147);
              store(m6, i1, fma(t148, t148, load<f32, N>(m6, i1)));
              store(m8, i1, t148 + load<f32, N>(m8, i1));
            }
            if (i1 < all.high) {
              const auto t149 = all.lanes<N>(i1);
              const auto t150 = load<f32, N>(m2, s0 * s2 * i0 * s1 + i1, t149);
              const auto t151 = load<f32, N>(m3, i1, t149);
              const auto t152 = load<f32, N>(m4, i1, t149);
              const auto t153 = fma(t150, t151, t152);
              store(m6, i1, fma(t153, t153, load<f32, N>(m6, i1, t149)), t149);
              store(m8, i1, t153 + load<f32, N>(m8, i1, t149), t149);
            }
          }
        }
        if (++t154 % 32 == 0) t155();
      }
      if (t154 % 32) t155();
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
  fold<f64, false>(call, data[3], s0 * s2 * s1, 0, s4, s11);
  fold<f64, false>(call, data[4], s0 * s2 * s1, 0, s4, s12);
  return call.failed;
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m4 = call.data[4];
    char* const m5 = call.data[5];
    char* const m6 = call.data[6];
    char* const m7 = call.data[7];
    char* const m8 = call.data[8];
    char* const m9 = call.data[9];
    char* const m10 = call.data[10];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4, part0 + 0, s3, 1), cut(s4, part0 + 1, s3, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          Running<f32, N> t1;
          Running<f32, N> t3;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); }
              const auto t0 = rounded(load<f64, N>(m1, s0 * i0 * s1 + i1));
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1));
              t3.add(t2);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); }
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = rounded(load<f64, N>(m1, s0 * i0 * s1 + i1, t4));
              t1.add(select(t4.mask<N>(), t5, splat<N>(kNothing<f32>)));
              const auto t6 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1, t4));
              t3.add(select(t4.mask<N>(), t6, splat<N>(kNothing<f32>)));
            }
          }
          t1.finish<false>(m0, i0, 0);
          t3.finish<false>(m2, i0, 0);
        }
        {
          constexpr int N = 1;
          const auto t7 = rounded(load<f64, 1>(m5, i0));
          const auto t8 = splat<1>(i64(s0));
          const auto t9 = splat<1>(i64(s1));
          const auto t10 = t8 * t9;
          const auto t11 = splat<1>(i64(s2));
          const auto t12 = t10 * t11;
          const auto t13 = convert<f32>(t12);
          const auto t14 = t7 / t13;
          const auto t15 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? load<f32, 1>(m6, s0 * i0 * s1) : Vec<f32, 1>{};
          const auto t16 = t15 * splat<1>(2.3283064e-10f);
          const auto t17 = t14 + t16;
          const auto t18 = t17 / splat<1>(2.3283064e-10f);
          const auto t19 = rounded(load<f64, 1>(m2, i0));
          const auto t20 = t19 / t13;
          const auto t21 = load<f32, 1>(m7, i0);
          const auto t22 = t21 / splat<1>(2.3283064e-10f);
          const auto t23 = t22 != t22;
          const auto t24 = bitcast<i32>(t18);
          const auto t25 = t24 & splat<1>(i32(0x7fffffffu));
          const auto t26 = bitcast<f32>(t25);
          const auto t27 = t26 * splat<1>(7.888609e-31f);
          const auto t28 = select(t23, t27, t22);
          const auto t29 = t27 != t27;
          const auto t30 = select(t29, t22, t27);
          const auto t31 = greater(t28, t30);
          const auto t32 = bitcast<i32>(t31);
          const auto t33 = greater(t30, t28);
          const auto t34 = bitcast<i32>(t33);
          const auto t35 = t32 | t34;
          const auto t36 = t35 & splat<1>(i32(0x7fffffffu));
          const auto t37 = t32 & t34;
          const auto t38 = t37 & splat<1>(i32(0x80000000u));
          const auto t39 = t36 | t38;
          const auto t40 = bitcast<f32>(t39);
          const auto t41 = t40 != t40;
          const auto t42 = splat<1>(reinterpret<f64>(call.numbers[0].re));
          const auto t43 = bitcast<i64>(t42);
          const auto t44 = t43 & splat<1>(i64(0x7fffffffffffffffu));
          const auto t45 = bitcast<f64>(t44);
          const auto t46 = sqrt(t45);
          const auto t47 = convert<f32>(t46);
          const auto t48 = select(t41, t47, t40);
          const auto t49 = t47 != t47;
          const auto t50 = select(t49, t40, t47);
          const auto t51 = greater(t48, t50);
          const auto t52 = bitcast<i32>(t51);
          const auto t53 = greater(t50, t48);
          const auto t54 = bitcast<i32>(t53);
          const auto t55 = t52 | t54;
          const auto t56 = t55 & splat<1>(i32(0x7fffffffu));
          const auto t57 = t52 & t54;
          const auto t58 = t57 & splat<1>(i32(0x80000000u));
          const auto t59 = t56 | t58;
          const auto t60 = t59 & splat<1>(i32(0x7fffffffu));
          const auto t61 = t60 >> splat<1>(i32(23));
          const auto t62 = splat<1>(i32(254)) - t61;
          const auto t63 = greater(t62, splat<1>(i32(1)));
          const auto t64 = lesser(t63, splat<1>(i32(253)));
          const auto t65 = t64 << splat<1>(i32(23));
          const auto t66 = bitcast<f32>(t65);
          const auto t67 = t20 / t66;
          const auto t68 = t18 + t67;
          store(m4, i0, t68);
          const auto t69 = rounded(load<f64, 1>(m0, i0));
          const auto t70 = t19 * t20;
          const auto t71 = t69 - t70;
          const auto t72 = t71 < splat<1>(0.0f);
          const auto t73 = select(t72, splat<1>(0.0f), t71);
          const auto t74 = t73 / t66;
          const auto t75 = t74 / t66;
          const auto t76 = t12 + splat<1>(i64(-1));
          const auto t77 = convert<f32>(t76);
          const auto t78 = t75 / t77;
          store(m8, i0, t78);
          store(m9, i0, t69);
          store(m10, i0, t19);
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
      const Span box1 = {cut(s0 * s2 * s1, part1 + 0, s4, 128), cut(s0 * s2 * s1, part1 + 1, s4, 128)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s3, part0 + 0, s5, 1), cut(s3, part0 + 1, s5, 1)};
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
        const auto t15 = splat<1>(i64(s2));
        const auto t16 = splat<N>(t15[0]);
        const auto t26 = splat<1>(i64(s3));
        const auto t27 = t2 * t26;
        const auto t28 = convert<f32>(t27);
        const auto t29 = splat<N>(t28[0]);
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
        const Span inside = all.where(-1ll + s3, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t14 = splat<N>(i64(0)) <= t13;
            const auto t17 = t13 * splat<N>(i64(-1));
            const auto t18 = t16 + t17;
            const auto t19 = t18 + splat<N>(i64(-1));
            const auto t20 = splat<N>(i64(0)) <= t19;
            const auto t21 = both(t14, t20);
            const auto t22 = gather<f32>(m0, 0, t13, t21);
            const auto t23 = t22 / splat<N>(2.3283064e-10f);
            const auto t24 = t23 != t23;
            const auto t25 = rounded(gather<f64>(m1, 0, t13, t21));
            const auto t30 = t25 / t29;
            const auto t31 = t8 * t13;
            const auto t32 = gather<f32>(m2, 0, t31, splat<N>(i8(-1)));
            const auto t33 = t32 * splat<N>(2.3283064e-10f);
            const auto t34 = t30 + t33;
            const auto t35 = t34 / splat<N>(2.3283064e-10f);
            const auto t36 = bitcast<i32>(t35);
            const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
            const auto t38 = bitcast<f32>(t37);
            const auto t39 = t38 * splat<N>(7.888609e-31f);
            const auto t40 = select(t24, t39, t23);
            const auto t41 = t39 != t39;
            const auto t42 = select(t41, t23, t39);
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
            const auto t83 = rounded(gather<f64>(m5, 0, t13, t21));
            const auto t84 = rounded(gather<f64>(m6, 0, t13, t21));
            const auto t85 = t84 / t29;
            const auto t86 = t84 * t85;
            const auto t87 = t83 - t86;
            const auto t88 = t87 < splat<N>(0.0f);
            const auto t89 = select(t88, splat<N>(0.0f), t87);
            const auto t90 = t89 / t29;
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
            const auto t106 = all.lanes<N>(i1);
            const auto t107 = splat<N>(i64(0)) <= t105;
            const auto t108 = t105 * splat<N>(i64(-1));
            const auto t109 = t16 + t108;
            const auto t110 = t109 + splat<N>(i64(-1));
            const auto t111 = splat<N>(i64(0)) <= t110;
            const auto t112 = both(t107, t111);
            const auto t113 = both(t106.mask<N>(), t112);
            const auto t114 = gather<f32>(m0, 0, t105, t113);
            const auto t115 = t114 / splat<N>(2.3283064e-10f);
            const auto t116 = t115 != t115;
            const auto t117 = both(t106.mask<N>(), t112);
            const auto t118 = rounded(gather<f64>(m1, 0, t105, t117));
            const auto t119 = t118 / t29;
            const auto t120 = t8 * t105;
            const auto t121 = -1ll + s3 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? t106.mask<N>() : decltype(t106.mask<N>()){};
            const auto t122 = gather<f32>(m2, 0, t120, t121);
            const auto t123 = t122 * splat<N>(2.3283064e-10f);
            const auto t124 = t119 + t123;
            const auto t125 = t124 / splat<N>(2.3283064e-10f);
            const auto t126 = bitcast<i32>(t125);
            const auto t127 = t126 & splat<N>(i32(0x7fffffffu));
            const auto t128 = bitcast<f32>(t127);
            const auto t129 = t128 * splat<N>(7.888609e-31f);
            const auto t130 = select(t116, t129, t115);
            const auto t131 = t129 != t129;
            const auto t132 = select(t131, t115, t129);
            const auto t133 = greater(t130, t132);
            const auto t134 = bitcast<i32>(t133);
            const auto t135 = greater(t132, t130);
            const auto t136 = bitcast<i32>(t135);
            const auto t137 = t134 | t136;
            const auto t138 = t137 & splat<N>(i32(0x7fffffffu));
            const auto t139 = t134 & t136;
            const auto t140 = t139 & splat<N>(i32(0x80000000u));
            const auto t141 = t138 | t140;
            const auto t142 = bitcast<f32>(t141);
            const auto t143 = t142 != t142;
            const auto t144 = select(t143, t60, t142);
            const auto t145 = select(t63, t142, t60);
            const auto t146 = greater(t144, t145);
            const auto t147 = bitcast<i32>(t146);
            const auto t148 = greater(t145, t144);
            const auto t149 = bitcast<i32>(t148);
            const auto t150 = t147 | t149;
            const auto t151 = t150 & splat<N>(i32(0x7fffffffu));
            const auto t152 = t147 & t149;
            const auto t153 = t152 & splat<N>(i32(0x80000000u));
            const auto t154 = t151 | t153;
            const auto t155 = t154 & splat<N>(i32(0x7fffffffu));
            const auto t156 = t155 >> splat<N>(i32(23));
            const auto t157 = splat<N>(i32(254)) - t156;
            const auto t158 = greater(t157, splat<N>(i32(1)));
            const auto t159 = lesser(t158, splat<N>(i32(253)));
            const auto t160 = t159 << splat<N>(i32(23));
            const auto t161 = bitcast<f32>(t160);
            store(m3, i1, t161, t106);
            const auto t162 = -t125;
            const auto t163 = t162 * t161;
            store(m4, i1, t163, t106);
            const auto t164 = both(t106.mask<N>(), t112);
            const auto t165 = rounded(gather<f64>(m5, 0, t105, t164));
            const auto t166 = both(t106.mask<N>(), t112);
            const auto t167 = rounded(gather<f64>(m6, 0, t105, t166));
            const auto t168 = t167 / t29;
            const auto t169 = t167 * t168;
            const auto t170 = t165 - t169;
            const auto t171 = t170 < splat<N>(0.0f);
            const auto t172 = select(t171, splat<N>(0.0f), t170);
            const auto t173 = t172 / t29;
            const auto t174 = t92 * t161;
            const auto t175 = t174 * t161;
            const auto t176 = t173 + t175;
            const auto t177 = sqrt(t176);
            const auto t178 = splat<N>(1.0f) / t177;
            store(m7, i1, t178, t106);
            const auto t179 = -t168;
            const auto t180 = t179 * t178;
            store(m8, i1, t180, t106);
            const auto t181 = t106.mask<N>();
            const auto t182 = gather<f32>(m9, 0, t105, t181);
            store(m10, i1, t182, t106);
            const auto t183 = t106.mask<N>();
            const auto t184 = gather<f32>(m11, 0, t105, t183);
            store(m12, i1, t184, t106);
          }
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const Span inside = all;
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
              const auto t195 = all.lanes<N>(i1);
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
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  return call.failed;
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
    const i64 s16 = call.words.sizes[16];
    const i64 s17 = call.words.sizes[17];
    const i64 s18 = call.words.sizes[18];
    const i64 s19 = call.words.sizes[19];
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
      const Span box1 = {cut(s0 * s4 * s1, part1 + 0, s5, 128), cut(s0 * s4 * s1, part1 + 1, s5, 128)};
      const i64 part0 = rest % s6;
      rest /= s6;
      const Span box0 = {cut(s2, part0 + 0, s6, 1), cut(s2, part0 + 1, s6, 1)};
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
        const auto t19 = splat<1>(i64(s2));
        const auto t20 = t2 * t19;
        const auto t21 = convert<f32>(t20);
        const auto t22 = splat<N>(t21[0]);
        const auto t47 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t48 = bitcast<i64>(t47);
        const auto t49 = t48 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t50 = bitcast<f64>(t49);
        const auto t51 = sqrt(t50);
        const auto t52 = convert<f32>(t51);
        const auto t53 = splat<N>(t52[0]);
        const auto t55 = t52 != t52;
        const auto t56 = splat<N>(i8(t55[0]));
        const auto t84 = convert<f32>(t47);
        const auto t85 = splat<N>(t84[0]);
        const Span inside = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t14 = gather<f32>(m0, 0, t13, splat<N>(i8(-1)));
            store(m1, i1, t14);
            const auto t15 = gather<f32>(m2, 0, t13, splat<N>(i8(-1)));
            const auto t16 = t15 / splat<N>(2.3283064e-10f);
            const auto t17 = t16 != t16;
            const auto t18 = gather<f32>(m3, 0, t13, splat<N>(i8(-1)));
            const auto t23 = t18 / t22;
            const auto t24 = t8 * t13;
            const auto t25 = gather<f32>(m4, 0, t24, splat<N>(i8(-1)));
            const auto t26 = t25 * splat<N>(2.3283064e-10f);
            const auto t27 = t23 + t26;
            const auto t28 = t27 / splat<N>(2.3283064e-10f);
            const auto t29 = bitcast<i32>(t28);
            const auto t30 = t29 & splat<N>(i32(0x7fffffffu));
            const auto t31 = bitcast<f32>(t30);
            const auto t32 = t31 * splat<N>(7.888609e-31f);
            const auto t33 = select(t17, t32, t16);
            const auto t34 = t32 != t32;
            const auto t35 = select(t34, t16, t32);
            const auto t36 = greater(t33, t35);
            const auto t37 = bitcast<i32>(t36);
            const auto t38 = greater(t35, t33);
            const auto t39 = bitcast<i32>(t38);
            const auto t40 = t37 | t39;
            const auto t41 = t40 & splat<N>(i32(0x7fffffffu));
            const auto t42 = t37 & t39;
            const auto t43 = t42 & splat<N>(i32(0x80000000u));
            const auto t44 = t41 | t43;
            const auto t45 = bitcast<f32>(t44);
            const auto t46 = t45 != t45;
            const auto t54 = select(t46, t53, t45);
            const auto t57 = select(t56, t45, t53);
            const auto t58 = greater(t54, t57);
            const auto t59 = bitcast<i32>(t58);
            const auto t60 = greater(t57, t54);
            const auto t61 = bitcast<i32>(t60);
            const auto t62 = t59 | t61;
            const auto t63 = t62 & splat<N>(i32(0x7fffffffu));
            const auto t64 = t59 & t61;
            const auto t65 = t64 & splat<N>(i32(0x80000000u));
            const auto t66 = t63 | t65;
            const auto t67 = t66 & splat<N>(i32(0x7fffffffu));
            const auto t68 = t67 >> splat<N>(i32(23));
            const auto t69 = splat<N>(i32(254)) - t68;
            const auto t70 = greater(t69, splat<N>(i32(1)));
            const auto t71 = lesser(t70, splat<N>(i32(253)));
            const auto t72 = t71 << splat<N>(i32(23));
            const auto t73 = bitcast<f32>(t72);
            store(m5, i1, t73);
            const auto t74 = -t28;
            const auto t75 = t74 * t73;
            store(m6, i1, t75);
            const auto t76 = gather<f32>(m7, 0, t13, splat<N>(i8(-1)));
            const auto t77 = gather<f32>(m8, 0, t13, splat<N>(i8(-1)));
            const auto t78 = t77 / t22;
            const auto t79 = t77 * t78;
            const auto t80 = t76 - t79;
            const auto t81 = t80 < splat<N>(0.0f);
            const auto t82 = select(t81, splat<N>(0.0f), t80);
            const auto t83 = t82 / t22;
            const auto t86 = t85 * t73;
            const auto t87 = t86 * t73;
            const auto t88 = t83 + t87;
            const auto t89 = sqrt(t88);
            const auto t90 = splat<N>(1.0f) / t89;
            store(m9, i1, t90);
            const auto t91 = -t78;
            const auto t92 = t91 * t90;
            store(m10, i1, t92);
          }
          if (i1 < all.high) {
            const auto t93 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t94 = t93 * t8;
            const auto t95 = quotient(t93, t11);
            const auto t96 = select(t6, t94, t95);
            const auto t97 = all.lanes<N>(i1);
            const auto t98 = t97.mask<N>();
            const auto t99 = gather<f32>(m0, 0, t96, t98);
            store(m1, i1, t99, t97);
            const auto t100 = t97.mask<N>();
            const auto t101 = gather<f32>(m2, 0, t96, t100);
            const auto t102 = t101 / splat<N>(2.3283064e-10f);
            const auto t103 = t102 != t102;
            const auto t104 = t97.mask<N>();
            const auto t105 = gather<f32>(m3, 0, t96, t104);
            const auto t106 = t105 / t22;
            const auto t107 = t8 * t96;
            const auto t108 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? t97.mask<N>() : decltype(t97.mask<N>()){};
            const auto t109 = gather<f32>(m4, 0, t107, t108);
            const auto t110 = t109 * splat<N>(2.3283064e-10f);
            const auto t111 = t106 + t110;
            const auto t112 = t111 / splat<N>(2.3283064e-10f);
            const auto t113 = bitcast<i32>(t112);
            const auto t114 = t113 & splat<N>(i32(0x7fffffffu));
            const auto t115 = bitcast<f32>(t114);
            const auto t116 = t115 * splat<N>(7.888609e-31f);
            const auto t117 = select(t103, t116, t102);
            const auto t118 = t116 != t116;
            const auto t119 = select(t118, t102, t116);
            const auto t120 = greater(t117, t119);
            const auto t121 = bitcast<i32>(t120);
            const auto t122 = greater(t119, t117);
            const auto t123 = bitcast<i32>(t122);
            const auto t124 = t121 | t123;
            const auto t125 = t124 & splat<N>(i32(0x7fffffffu));
            const auto t126 = t121 & t123;
            const auto t127 = t126 & splat<N>(i32(0x80000000u));
            const auto t128 = t125 | t127;
            const auto t129 = bitcast<f32>(t128);
            const auto t130 = t129 != t129;
            const auto t131 = select(t130, t53, t129);
            const auto t132 = select(t56, t129, t53);
            const auto t133 = greater(t131, t132);
            const auto t134 = bitcast<i32>(t133);
            const auto t135 = greater(t132, t131);
            const auto t136 = bitcast<i32>(t135);
            const auto t137 = t134 | t136;
            const auto t138 = t137 & splat<N>(i32(0x7fffffffu));
            const auto t139 = t134 & t136;
            const auto t140 = t139 & splat<N>(i32(0x80000000u));
            const auto t141 = t138 | t140;
            const auto t142 = t141 & splat<N>(i32(0x7fffffffu));
            const auto t143 = t142 >> splat<N>(i32(23));
            const auto t144 = splat<N>(i32(254)) - t143;
            const auto t145 = greater(t144, splat<N>(i32(1)));
            const auto t146 = lesser(t145, splat<N>(i32(253)));
            const auto t147 = t146 << splat<N>(i32(23));
            const auto t148 = bitcast<f32>(t147);
            store(m5, i1, t148, t97);
            const auto t149 = -t112;
            const auto t150 = t149 * t148;
            store(m6, i1, t150, t97);
            const auto t151 = t97.mask<N>();
            const auto t152 = gather<f32>(m7, 0, t96, t151);
            const auto t153 = t97.mask<N>();
            const auto t154 = gather<f32>(m8, 0, t96, t153);
            const auto t155 = t154 / t22;
            const auto t156 = t154 * t155;
            const auto t157 = t152 - t156;
            const auto t158 = t157 < splat<N>(0.0f);
            const auto t159 = select(t158, splat<N>(0.0f), t157);
            const auto t160 = t159 / t22;
            const auto t161 = t85 * t148;
            const auto t162 = t161 * t148;
            const auto t163 = t160 + t162;
            const auto t164 = sqrt(t163);
            const auto t165 = splat<N>(1.0f) / t164;
            store(m9, i1, t165, t97);
            const auto t166 = -t155;
            const auto t167 = t166 * t165;
            store(m10, i1, t167, t97);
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
      i64 t189 = 0;
      const auto t190 = [&] {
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
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t168 = load<f32, N>(m19, s0 * s4 * i0 * s1 + i1);
              const auto t169 = load<f32, N>(m1, i1);
              const auto t170 = t168 * t169;
              const auto t171 = load<f32, N>(m4, s0 * s4 * i0 * s1 + i1);
              const auto t172 = load<f32, N>(m5, i1);
              const auto t173 = load<f32, N>(m6, i1);
              const auto t174 = fma(t171, t172, t173);
              store(m12, i1, fma(t170, t174, load<f32, N>(m12, i1)));
              store(m14, i1, fma(t168, t169, load<f32, N>(m14, i1)));
              const auto t175 = load<f32, N>(m9, i1);
              const auto t176 = load<f32, N>(m10, i1);
              const auto t177 = fma(t174, t175, t176);
              store(m16, i1, fma(t168, t177, load<f32, N>(m16, i1)));
              store(m18, i1, t168 + load<f32, N>(m18, i1));
            }
            if (i1 < all.high) {
              const auto t178 = all.lanes<N>(i1);
              const auto t179 = load<f32, N>(m19, s0 * s4 * i0 * s1 + i1, t178);
              const auto t180 = load<f32, N>(m1, i1, t178);
              const auto t181 = t179 * t180;
              const auto t182 = load<f32, N>(m4, s0 * s4 * i0 * s1 + i1, t178);
              const auto t183 = load<f32, N>(m5, i1, t178);
              const auto t184 = load<f32, N>(m6, i1, t178);
              const auto t185 = fma(t182, t183, t184);
              store(m12, i1, fma(t181, t185, load<f32, N>(m12, i1, t178)), t178);
              store(m14, i1, fma(t179, t180, load<f32, N>(m14, i1, t178)), t178);
              const auto t186 = load<f32, N>(m9, i1, t178);
              const auto t187 = load<f32, N>(m10, i1, t178);
              const auto t188 = fma(t185, t186, t187);
              store(m16, i1, fma(t179, t188, load<f32, N>(m16, i1, t178)), t178);
              store(m18, i1, t179 + load<f32, N>(m18, i1, t178), t178);
            }
          }
        }
        if (++t189 % 32 == 0) t190();
      }
      if (t189 % 32) t190();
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
  fold<f64, false>(call, data[6], s0 * s4 * s1, 0, s3, s16);
  fold<f64, false>(call, data[7], s0 * s4 * s1, 0, s3, s17);
  fold<f64, false>(call, data[8], s0 * s4 * s1, 0, s3, s18);
  fold<f64, false>(call, data[9], s0 * s4 * s1, 0, s3, s19);
  return call.failed;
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
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    char* const m3 = call.data[3];
    char* const m5 = call.data[4];
    char* const m7 = call.data[5];
    char* const m8 = call.data[6];
    char* const m9 = call.data[7];
    char* const m4 = scratch + 0;
    char* const m6 = scratch + 128;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s2;
      rest /= s2;
      const Span box0 = {cut(s3, part0 + 0, s2, 1), cut(s3, part0 + 1, s2, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = Span{0, s0 * s1};
          Running<f32, N> t1;
          Running<f32, N> t3;
          Running<f32, N> t5;
          Running<f32, N> t7;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); t5.flush(); t7.flush(); }
              const auto t0 = rounded(load<f64, N>(m1, s0 * i0 * s1 + i1));
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1));
              t3.add(t2);
              const auto t4 = rounded(load<f64, N>(m5, s0 * i0 * s1 + i1));
              t5.add(t4);
              const auto t6 = rounded(load<f64, N>(m7, s0 * i0 * s1 + i1));
              t7.add(t6);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); t5.flush(); t7.flush(); }
              const auto t8 = all.lanes<N>(i1);
              const auto t9 = rounded(load<f64, N>(m1, s0 * i0 * s1 + i1, t8));
              t1.add(select(t8.mask<N>(), t9, splat<N>(kNothing<f32>)));
              const auto t10 = rounded(load<f64, N>(m3, s0 * i0 * s1 + i1, t8));
              t3.add(select(t8.mask<N>(), t10, splat<N>(kNothing<f32>)));
              const auto t11 = rounded(load<f64, N>(m5, s0 * i0 * s1 + i1, t8));
              t5.add(select(t8.mask<N>(), t11, splat<N>(kNothing<f32>)));
              const auto t12 = rounded(load<f64, N>(m7, s0 * i0 * s1 + i1, t8));
              t7.add(select(t8.mask<N>(), t12, splat<N>(kNothing<f32>)));
            }
          }
          t1.finish<false>(m0, i0, 0);
          t3.finish<false>(m2, i0, 0);
          t5.finish<false>(m4, 0, 0);
          t7.finish<false>(m6, 0, 0);
        }
        {
          constexpr int N = 1;
          const auto t13 = rounded(load<f64, 1>(m4, 0));
          store(m8, i0, t13);
          const auto t14 = rounded(load<f64, 1>(m6, 0));
          store(m9, i0, t14);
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
      const Span box1 = {cut(s0 * s3 * s1, part1 + 0, s4, 128), cut(s0 * s3 * s1, part1 + 1, s4, 128)};
      const i64 part0 = rest % s5;
      rest /= s5;
      const Span box0 = {cut(s2, part0 + 0, s5, 1), cut(s2, part0 + 1, s5, 1)};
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
        const auto t17 = splat<1>(i64(s2));
        const auto t18 = t2 * t17;
        const auto t19 = convert<f32>(t18);
        const auto t20 = splat<N>(t19[0]);
        const auto t52 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t53 = bitcast<i64>(t52);
        const auto t54 = t53 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t55 = bitcast<f64>(t54);
        const auto t56 = sqrt(t55);
        const auto t57 = convert<f32>(t56);
        const auto t58 = splat<N>(t57[0]);
        const auto t60 = t57 != t57;
        const auto t61 = splat<N>(i8(t60[0]));
        const auto t82 = convert<f32>(t52);
        const auto t83 = splat<N>(t82[0]);
        const auto t90 = splat<1>(i64(s3));
        const auto t91 = splat<N>(t90[0]);
        const Span inside = all.where(-1ll + s2, 0).where(-1ll + s0, 0).where(-1ll + s1, 0);
        i64 taken = 0;
        for (i64 i1 = all.low; i1 < all.high; i1 += N) {
          if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
            const auto t7 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t9 = t7 * t8;
            const auto t12 = quotient(t7, t11);
            const auto t13 = select(t6, t9, t12);
            const auto t14 = gather<f32>(m0, 0, t13, splat<N>(i8(-1)));
            store(m1, i1, t14);
            const auto t15 = gather<f32>(m2, 0, t13, splat<N>(i8(-1)));
            const auto t16 = gather<f32>(m3, 0, t13, splat<N>(i8(-1)));
            const auto t21 = t16 / t20;
            const auto t22 = t16 * t21;
            const auto t23 = t15 - t22;
            store(m4, i1, t23);
            const auto t24 = gather<f32>(m5, 0, t13, splat<N>(i8(-1)));
            const auto t25 = t24 / splat<N>(2.3283064e-10f);
            const auto t26 = t25 != t25;
            const auto t27 = gather<f32>(m6, 0, t13, splat<N>(i8(-1)));
            const auto t28 = t27 / t20;
            const auto t29 = t8 * t13;
            const auto t30 = gather<f32>(m7, 0, t29, splat<N>(i8(-1)));
            const auto t31 = t30 * splat<N>(2.3283064e-10f);
            const auto t32 = t28 + t31;
            const auto t33 = t32 / splat<N>(2.3283064e-10f);
            const auto t34 = bitcast<i32>(t33);
            const auto t35 = t34 & splat<N>(i32(0x7fffffffu));
            const auto t36 = bitcast<f32>(t35);
            const auto t37 = t36 * splat<N>(7.888609e-31f);
            const auto t38 = select(t26, t37, t25);
            const auto t39 = t37 != t37;
            const auto t40 = select(t39, t25, t37);
            const auto t41 = greater(t38, t40);
            const auto t42 = bitcast<i32>(t41);
            const auto t43 = greater(t40, t38);
            const auto t44 = bitcast<i32>(t43);
            const auto t45 = t42 | t44;
            const auto t46 = t45 & splat<N>(i32(0x7fffffffu));
            const auto t47 = t42 & t44;
            const auto t48 = t47 & splat<N>(i32(0x80000000u));
            const auto t49 = t46 | t48;
            const auto t50 = bitcast<f32>(t49);
            const auto t51 = t50 != t50;
            const auto t59 = select(t51, t58, t50);
            const auto t62 = select(t61, t50, t58);
            const auto t63 = greater(t59, t62);
            const auto t64 = bitcast<i32>(t63);
            const auto t65 = greater(t62, t59);
            const auto t66 = bitcast<i32>(t65);
            const auto t67 = t64 | t66;
            const auto t68 = t67 & splat<N>(i32(0x7fffffffu));
            const auto t69 = t64 & t66;
            const auto t70 = t69 & splat<N>(i32(0x80000000u));
            const auto t71 = t68 | t70;
            const auto t72 = t71 & splat<N>(i32(0x7fffffffu));
            const auto t73 = t72 >> splat<N>(i32(23));
            const auto t74 = splat<N>(i32(254)) - t73;
            const auto t75 = greater(t74, splat<N>(i32(1)));
            const auto t76 = lesser(t75, splat<N>(i32(253)));
            const auto t77 = t76 << splat<N>(i32(23));
            const auto t78 = bitcast<f32>(t77);
            store(m8, i1, t78);
            const auto t79 = t23 < splat<N>(0.0f);
            const auto t80 = select(t79, splat<N>(0.0f), t23);
            const auto t81 = t80 / t20;
            const auto t84 = t83 * t78;
            const auto t85 = t84 * t78;
            const auto t86 = t81 + t85;
            const auto t87 = sqrt(t86);
            const auto t88 = splat<N>(1.0f) / t87;
            store(m9, i1, t88);
            const auto t89 = splat<N>(i64(0)) <= t13;
            const auto t92 = t13 * splat<N>(i64(-1));
            const auto t93 = t91 + t92;
            const auto t94 = t93 + splat<N>(i64(-1));
            const auto t95 = splat<N>(i64(0)) <= t94;
            const auto t96 = both(t89, t95);
            const auto t97 = rounded(gather<f64>(m10, 0, t13, t96));
            const auto t98 = rounded(gather<f64>(m11, 0, t13, t96));
            const auto t99 = -t21;
            const auto t100 = t98 * t99;
            const auto t101 = t97 + t100;
            const auto t102 = splat<N>(-0.5f) * t88;
            const auto t103 = t102 / t86;
            const auto t104 = t101 * t103;
            const auto t105 = t104 / t20;
            store(m12, i1, t105);
            const auto t106 = ~t79;
            const auto t107 = -t105;
            const auto t108 = t107 * t21;
            const auto t109 = select(t106, t108, splat<N>(0.0f));
            const auto t110 = t98 * t88;
            const auto t111 = -t110;
            const auto t112 = t107 * t16;
            const auto t113 = select(t106, t112, splat<N>(0.0f));
            const auto t114 = t111 + t113;
            const auto t115 = t114 / t20;
            const auto t116 = t109 + t115;
            store(m13, i1, t116);
            const auto t117 = -t33;
            const auto t118 = t117 * t78;
            store(m14, i1, t118);
          }
          if (i1 < all.high) {
            const auto t119 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t120 = t119 * t8;
            const auto t121 = quotient(t119, t11);
            const auto t122 = select(t6, t120, t121);
            const auto t123 = all.lanes<N>(i1);
            const auto t124 = t123.mask<N>();
            const auto t125 = gather<f32>(m0, 0, t122, t124);
            store(m1, i1, t125, t123);
            const auto t126 = t123.mask<N>();
            const auto t127 = gather<f32>(m2, 0, t122, t126);
            const auto t128 = t123.mask<N>();
            const auto t129 = gather<f32>(m3, 0, t122, t128);
            const auto t130 = t129 / t20;
            const auto t131 = t129 * t130;
            const auto t132 = t127 - t131;
            store(m4, i1, t132, t123);
            const auto t133 = t123.mask<N>();
            const auto t134 = gather<f32>(m5, 0, t122, t133);
            const auto t135 = t134 / splat<N>(2.3283064e-10f);
            const auto t136 = t135 != t135;
            const auto t137 = t123.mask<N>();
            const auto t138 = gather<f32>(m6, 0, t122, t137);
            const auto t139 = t138 / t20;
            const auto t140 = t8 * t122;
            const auto t141 = -1ll + s2 >= 0 && -1ll + s0 >= 0 && -1ll + s1 >= 0 ? t123.mask<N>() : decltype(t123.mask<N>()){};
            const auto t142 = gather<f32>(m7, 0, t140, t141);
            const auto t143 = t142 * splat<N>(2.3283064e-10f);
            const auto t144 = t139 + t143;
            const auto t145 = t144 / splat<N>(2.3283064e-10f);
            const auto t146 = bitcast<i32>(t145);
            const auto t147 = t146 & splat<N>(i32(0x7fffffffu));
            const auto t148 = bitcast<f32>(t147);
            const auto t149 = t148 * splat<N>(7.888609e-31f);
            const auto t150 = select(t136, t149, t135);
            const auto t151 = t149 != t149;
            const auto t152 = select(t151, t135, t149);
            const auto t153 = greater(t150, t152);
            const auto t154 = bitcast<i32>(t153);
            const auto t155 = greater(t152, t150);
            const auto t156 = bitcast<i32>(t155);
            const auto t157 = t154 | t156;
            const auto t158 = t157 & splat<N>(i32(0x7fffffffu));
            const auto t159 = t154 & t156;
            const auto t160 = t159 & splat<N>(i32(0x80000000u));
            const auto t161 = t158 | t160;
            const auto t162 = bitcast<f32>(t161);
            const auto t163 = t162 != t162;
            const auto t164 = select(t163, t58, t162);
            const auto t165 = select(t61, t162, t58);
            const auto t166 = greater(t164, t165);
            const auto t167 = bitcast<i32>(t166);
            const auto t168 = greater(t165, t164);
            const auto t169 = bitcast<i32>(t168);
            const auto t170 = t167 | t169;
            const auto t171 = t170 & splat<N>(i32(0x7fffffffu));
            const auto t172 = t167 & t169;
            const auto t173 = t172 & splat<N>(i32(0x80000000u));
            const auto t174 = t171 | t173;
            const auto t175 = t174 & splat<N>(i32(0x7fffffffu));
            const auto t176 = t175 >> splat<N>(i32(23));
            const auto t177 = splat<N>(i32(254)) - t176;
            const auto t178 = greater(t177, splat<N>(i32(1)));
            const auto t179 = lesser(t178, splat<N>(i32(253)));
            const auto t180 = t179 << splat<N>(i32(23));
            const auto t181 = bitcast<f32>(t180);
            store(m8, i1, t181, t123);
            const auto t182 = t132 < splat<N>(0.0f);
            const auto t183 = select(t182, splat<N>(0.0f), t132);
            const auto t184 = t183 / t20;
            const auto t185 = t83 * t181;
            const auto t186 = t185 * t181;
            const auto t187 = t184 + t186;
            const auto t188 = sqrt(t187);
            const auto t189 = splat<N>(1.0f) / t188;
            store(m9, i1, t189, t123);
            const auto t190 = splat<N>(i64(0)) <= t122;
            const auto t191 = t122 * splat<N>(i64(-1));
            const auto t192 = t91 + t191;
            const auto t193 = t192 + splat<N>(i64(-1));
            const auto t194 = splat<N>(i64(0)) <= t193;
            const auto t195 = both(t190, t194);
            const auto t196 = both(t123.mask<N>(), t195);
            const auto t197 = rounded(gather<f64>(m10, 0, t122, t196));
            const auto t198 = both(t123.mask<N>(), t195);
            const auto t199 = rounded(gather<f64>(m11, 0, t122, t198));
            const auto t200 = -t130;
            const auto t201 = t199 * t200;
            const auto t202 = t197 + t201;
            const auto t203 = splat<N>(-0.5f) * t189;
            const auto t204 = t203 / t187;
            const auto t205 = t202 * t204;
            const auto t206 = t205 / t20;
            store(m12, i1, t206, t123);
            const auto t207 = ~t182;
            const auto t208 = -t206;
            const auto t209 = t208 * t130;
            const auto t210 = select(t207, t209, splat<N>(0.0f));
            const auto t211 = t199 * t189;
            const auto t212 = -t211;
            const auto t213 = t208 * t129;
            const auto t214 = select(t207, t213, splat<N>(0.0f));
            const auto t215 = t212 + t214;
            const auto t216 = t215 / t20;
            const auto t217 = t210 + t216;
            store(m13, i1, t217, t123);
            const auto t218 = -t145;
            const auto t219 = t218 * t181;
            store(m14, i1, t219, t123);
          }
        }
      }
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const Span inside = all;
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
              const auto t240 = all.lanes<N>(i1);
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
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  return call.failed;
}
}
