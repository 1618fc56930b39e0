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
        const Span inside = all.where((-1ll + s2), 0).where((-1ll + s0), 0).where((-1ll + s1), 0);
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
            const auto t23 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? t22.mask<N>() : decltype(t22.mask<N>()){};
            const auto t24 = gather<f32>(m0, 0, t21, t23);
            const auto t25 = t24 * splat<N>(-2.3283064e-10f);
            store(m1, i1, t25, t22);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m2, (part0 * s3 + i1), box1.high - box1.low, lowest<f32>());
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m3, (part0 * s3 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m4, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t39 = 0;
      const auto t40 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m3, (part0 * s3 + i1), m4, i1, box1.high - box1.low);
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
              const auto t26 = load<f32, N>(m0, (s0 * s4 * i0 * s1 + i1));
              const auto t27 = load<f32, N>(m1, i1);
              const auto t28 = fma(t26, splat<N>(2.3283064e-10f), t27);
              const auto t29 = bitcast<i32>(t28);
              const auto t30 = t29 & splat<N>(i32(0x7fffffffu));
              const auto t31 = bitcast<f32>(t30);
              store(m2, (part0 * s3 + i1), greater(t31, load<f32, N>(m2, (part0 * s3 + i1))));
              store(m4, i1, t28 + load<f32, N>(m4, i1));
            }
            if (i1 < all.high) {
              const auto t32 = all.lanes<N>(i1);
              const auto t33 = load<f32, N>(m0, (s0 * s4 * i0 * s1 + i1), t32);
              const auto t34 = load<f32, N>(m1, i1, t32);
              const auto t35 = fma(t33, splat<N>(2.3283064e-10f), t34);
              const auto t36 = bitcast<i32>(t35);
              const auto t37 = t36 & splat<N>(i32(0x7fffffffu));
              const auto t38 = bitcast<f32>(t37);
              store(m2, (part0 * s3 + i1), greater(t38, load<f32, N>(m2, (part0 * s3 + i1), t32)), t32);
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
              const auto t0 = load<f32, N>(m1, (s0 * i0 * s1 + i1));
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1)));
              t3.add(t2);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t3.flush(); }
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = load<f32, N>(m1, (s0 * i0 * s1 + i1), t4);
              t1.add(select(t4.mask<N>(), t5, splat<N>(lowest<f32>())));
              const auto t6 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1), t4));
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
        const auto t25 = splat<1>(i64(s3));
        const auto t26 = t2 * t25;
        const auto t27 = convert<f32>(t26);
        const auto t28 = splat<N>(t27[0]);
        const auto t41 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t42 = bitcast<i64>(t41);
        const auto t43 = t42 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t44 = bitcast<f64>(t43);
        const auto t45 = sqrt(t44);
        const auto t46 = convert<f32>(t45);
        const auto t47 = splat<N>(t46[0]);
        const Span inside = all.where((-1ll + s3), 0).where((-1ll + s0), 0).where((-1ll + s1), 0);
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
            const auto t23 = t22 * splat<N>(4.2949673e+09f);
            const auto t24 = rounded(gather<f64>(m1, 0, t13, t21));
            const auto t29 = t24 / t28;
            const auto t30 = t8 * t13;
            const auto t31 = gather<f32>(m2, 0, t30, splat<N>(i8(-1)));
            const auto t32 = t31 * splat<N>(2.3283064e-10f);
            const auto t33 = t29 + t32;
            const auto t34 = t33 * splat<N>(4.2949673e+09f);
            const auto t35 = bitcast<i32>(t34);
            const auto t36 = t35 & splat<N>(i32(0x7fffffffu));
            const auto t37 = bitcast<f32>(t36);
            const auto t38 = t37 * splat<N>(7.888609e-31f);
            const auto t39 = t23 < t38;
            const auto t40 = select(t39, t38, t23);
            const auto t48 = t40 < t47;
            const auto t49 = select(t48, t47, t40);
            const auto t50 = bitcast<i32>(t49);
            const auto t51 = t50 & splat<N>(i32(0x7fffffffu));
            const auto t52 = t51 >> splat<N>(i32(23));
            const auto t53 = splat<N>(i32(254)) - t52;
            const auto t54 = greater(t53, splat<N>(i32(1)));
            const auto t55 = lesser(t54, splat<N>(i32(253)));
            const auto t56 = t55 << splat<N>(i32(23));
            const auto t57 = bitcast<f32>(t56);
            store(m3, i1, t57);
            const auto t58 = -t34;
            const auto t59 = t58 * t57;
            store(m4, i1, t59);
          }
          if (i1 < all.high) {
            const auto t60 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t61 = t60 * t8;
            const auto t62 = quotient(t60, t11);
            const auto t63 = select(t6, t61, t62);
            const auto t64 = all.lanes<N>(i1);
            const auto t65 = splat<N>(i64(0)) <= t63;
            const auto t66 = t63 * splat<N>(i64(-1));
            const auto t67 = t16 + t66;
            const auto t68 = t67 + splat<N>(i64(-1));
            const auto t69 = splat<N>(i64(0)) <= t68;
            const auto t70 = both(t65, t69);
            const auto t71 = both(t64.mask<N>(), t70);
            const auto t72 = gather<f32>(m0, 0, t63, t71);
            const auto t73 = t72 * splat<N>(4.2949673e+09f);
            const auto t74 = both(t64.mask<N>(), t70);
            const auto t75 = rounded(gather<f64>(m1, 0, t63, t74));
            const auto t76 = t75 / t28;
            const auto t77 = t8 * t63;
            const auto t78 = (-1ll + s3) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? t64.mask<N>() : decltype(t64.mask<N>()){};
            const auto t79 = gather<f32>(m2, 0, t77, t78);
            const auto t80 = t79 * splat<N>(2.3283064e-10f);
            const auto t81 = t76 + t80;
            const auto t82 = t81 * splat<N>(4.2949673e+09f);
            const auto t83 = bitcast<i32>(t82);
            const auto t84 = t83 & splat<N>(i32(0x7fffffffu));
            const auto t85 = bitcast<f32>(t84);
            const auto t86 = t85 * splat<N>(7.888609e-31f);
            const auto t87 = t73 < t86;
            const auto t88 = select(t87, t86, t73);
            const auto t89 = t88 < t47;
            const auto t90 = select(t89, t47, t88);
            const auto t91 = bitcast<i32>(t90);
            const auto t92 = t91 & splat<N>(i32(0x7fffffffu));
            const auto t93 = t92 >> splat<N>(i32(23));
            const auto t94 = splat<N>(i32(254)) - t93;
            const auto t95 = greater(t94, splat<N>(i32(1)));
            const auto t96 = lesser(t95, splat<N>(i32(253)));
            const auto t97 = t96 << splat<N>(i32(23));
            const auto t98 = bitcast<f32>(t97);
            store(m3, i1, t98, t64);
            const auto t99 = -t82;
            const auto t100 = t99 * t98;
            store(m4, i1, t100, t64);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m5, (part0 * s4 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m6, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m7, (part0 * s4 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m8, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t110 = 0;
      const auto t111 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m5, (part0 * s4 + i1), m6, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m7, (part0 * s4 + i1), m8, i1, box1.high - box1.low);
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
              const auto t101 = load<f32, N>(m2, (s0 * s2 * i0 * s1 + i1));
              const auto t102 = load<f32, N>(m3, i1);
              const auto t103 = load<f32, N>(m4, i1);
              const auto t104 = fma(t101, t102, t103);
              store(m6, i1, fma(t104, t104, load<f32, N>(m6, i1)));
              store(m8, i1, t104 + load<f32, N>(m8, i1));
            }
            if (i1 < all.high) {
              const auto t105 = all.lanes<N>(i1);
              const auto t106 = load<f32, N>(m2, (s0 * s2 * i0 * s1 + i1), t105);
              const auto t107 = load<f32, N>(m3, i1, t105);
              const auto t108 = load<f32, N>(m4, i1, t105);
              const auto t109 = fma(t106, t107, t108);
              store(m6, i1, fma(t109, t109, load<f32, N>(m6, i1, t105)), t105);
              store(m8, i1, t109 + load<f32, N>(m8, i1, t105), t105);
            }
          }
        }
        if (++t110 % 32 == 0) t111();
      }
      if (t110 % 32) t111();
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
              const auto t0 = rounded(load<f64, N>(m1, (s0 * i0 * s1 + i1)));
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1)));
              t3.add(t2);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); }
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = rounded(load<f64, N>(m1, (s0 * i0 * s1 + i1), t4));
              t1.add(select(t4.mask<N>(), t5, splat<N>(kNothing<f32>)));
              const auto t6 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1), t4));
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
          const auto t15 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? load<f32, 1>(m6, s0 * i0 * s1) : Vec<f32, 1>{};
          const auto t16 = t15 * splat<1>(2.3283064e-10f);
          const auto t17 = t14 + t16;
          const auto t18 = t17 * splat<1>(4.2949673e+09f);
          const auto t19 = rounded(load<f64, 1>(m2, i0));
          const auto t20 = t19 / t13;
          const auto t21 = load<f32, 1>(m7, i0);
          const auto t22 = t21 * splat<1>(4.2949673e+09f);
          const auto t23 = bitcast<i32>(t18);
          const auto t24 = t23 & splat<1>(i32(0x7fffffffu));
          const auto t25 = bitcast<f32>(t24);
          const auto t26 = t25 * splat<1>(7.888609e-31f);
          const auto t27 = t22 < t26;
          const auto t28 = select(t27, t26, t22);
          const auto t29 = splat<1>(reinterpret<f64>(call.numbers[0].re));
          const auto t30 = bitcast<i64>(t29);
          const auto t31 = t30 & splat<1>(i64(0x7fffffffffffffffu));
          const auto t32 = bitcast<f64>(t31);
          const auto t33 = sqrt(t32);
          const auto t34 = convert<f32>(t33);
          const auto t35 = t28 < t34;
          const auto t36 = select(t35, t34, t28);
          const auto t37 = bitcast<i32>(t36);
          const auto t38 = t37 & splat<1>(i32(0x7fffffffu));
          const auto t39 = t38 >> splat<1>(i32(23));
          const auto t40 = splat<1>(i32(254)) - t39;
          const auto t41 = greater(t40, splat<1>(i32(1)));
          const auto t42 = lesser(t41, splat<1>(i32(253)));
          const auto t43 = t42 << splat<1>(i32(23));
          const auto t44 = bitcast<f32>(t43);
          const auto t45 = t20 / t44;
          const auto t46 = t18 + t45;
          store(m4, i0, t46);
          const auto t47 = rounded(load<f64, 1>(m0, i0));
          const auto t48 = t19 * t20;
          const auto t49 = t47 - t48;
          const auto t50 = t49 < splat<1>(0.0f);
          const auto t51 = select(t50, splat<1>(0.0f), t49);
          const auto t52 = t51 / t44;
          const auto t53 = t52 / t44;
          const auto t54 = t12 + splat<1>(i64(-1));
          const auto t55 = convert<f32>(t54);
          const auto t56 = t53 / t55;
          store(m8, i0, t56);
          store(m9, i0, t47);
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
        const auto t25 = splat<1>(i64(s3));
        const auto t26 = t2 * t25;
        const auto t27 = convert<f32>(t26);
        const auto t28 = splat<N>(t27[0]);
        const auto t41 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t42 = bitcast<i64>(t41);
        const auto t43 = t42 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t44 = bitcast<f64>(t43);
        const auto t45 = sqrt(t44);
        const auto t46 = convert<f32>(t45);
        const auto t47 = splat<N>(t46[0]);
        const auto t68 = convert<f32>(t41);
        const auto t69 = splat<N>(t68[0]);
        const Span inside = all.where((-1ll + s3), 0).where((-1ll + s0), 0).where((-1ll + s1), 0);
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
            const auto t23 = t22 * splat<N>(4.2949673e+09f);
            const auto t24 = rounded(gather<f64>(m1, 0, t13, t21));
            const auto t29 = t24 / t28;
            const auto t30 = t8 * t13;
            const auto t31 = gather<f32>(m2, 0, t30, splat<N>(i8(-1)));
            const auto t32 = t31 * splat<N>(2.3283064e-10f);
            const auto t33 = t29 + t32;
            const auto t34 = t33 * splat<N>(4.2949673e+09f);
            const auto t35 = bitcast<i32>(t34);
            const auto t36 = t35 & splat<N>(i32(0x7fffffffu));
            const auto t37 = bitcast<f32>(t36);
            const auto t38 = t37 * splat<N>(7.888609e-31f);
            const auto t39 = t23 < t38;
            const auto t40 = select(t39, t38, t23);
            const auto t48 = t40 < t47;
            const auto t49 = select(t48, t47, t40);
            const auto t50 = bitcast<i32>(t49);
            const auto t51 = t50 & splat<N>(i32(0x7fffffffu));
            const auto t52 = t51 >> splat<N>(i32(23));
            const auto t53 = splat<N>(i32(254)) - t52;
            const auto t54 = greater(t53, splat<N>(i32(1)));
            const auto t55 = lesser(t54, splat<N>(i32(253)));
            const auto t56 = t55 << splat<N>(i32(23));
            const auto t57 = bitcast<f32>(t56);
            store(m3, i1, t57);
            const auto t58 = -t34;
            const auto t59 = t58 * t57;
            store(m4, i1, t59);
            const auto t60 = rounded(gather<f64>(m5, 0, t13, t21));
            const auto t61 = rounded(gather<f64>(m6, 0, t13, t21));
            const auto t62 = t61 / t28;
            const auto t63 = t61 * t62;
            const auto t64 = t60 - t63;
            const auto t65 = t64 < splat<N>(0.0f);
            const auto t66 = select(t65, splat<N>(0.0f), t64);
            const auto t67 = t66 / t28;
            const auto t70 = t69 * t57;
            const auto t71 = t70 * t57;
            const auto t72 = t67 + t71;
            const auto t73 = sqrt(t72);
            const auto t74 = splat<N>(1.0f) / t73;
            store(m7, i1, t74);
            const auto t75 = -t62;
            const auto t76 = t75 * t74;
            store(m8, i1, t76);
            const auto t77 = gather<f32>(m9, 0, t13, splat<N>(i8(-1)));
            store(m10, i1, t77);
            const auto t78 = gather<f32>(m11, 0, t13, splat<N>(i8(-1)));
            store(m12, i1, t78);
          }
          if (i1 < all.high) {
            const auto t79 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t80 = t79 * t8;
            const auto t81 = quotient(t79, t11);
            const auto t82 = select(t6, t80, t81);
            const auto t83 = all.lanes<N>(i1);
            const auto t84 = splat<N>(i64(0)) <= t82;
            const auto t85 = t82 * splat<N>(i64(-1));
            const auto t86 = t16 + t85;
            const auto t87 = t86 + splat<N>(i64(-1));
            const auto t88 = splat<N>(i64(0)) <= t87;
            const auto t89 = both(t84, t88);
            const auto t90 = both(t83.mask<N>(), t89);
            const auto t91 = gather<f32>(m0, 0, t82, t90);
            const auto t92 = t91 * splat<N>(4.2949673e+09f);
            const auto t93 = both(t83.mask<N>(), t89);
            const auto t94 = rounded(gather<f64>(m1, 0, t82, t93));
            const auto t95 = t94 / t28;
            const auto t96 = t8 * t82;
            const auto t97 = (-1ll + s3) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? t83.mask<N>() : decltype(t83.mask<N>()){};
            const auto t98 = gather<f32>(m2, 0, t96, t97);
            const auto t99 = t98 * splat<N>(2.3283064e-10f);
            const auto t100 = t95 + t99;
            const auto t101 = t100 * splat<N>(4.2949673e+09f);
            const auto t102 = bitcast<i32>(t101);
            const auto t103 = t102 & splat<N>(i32(0x7fffffffu));
            const auto t104 = bitcast<f32>(t103);
            const auto t105 = t104 * splat<N>(7.888609e-31f);
            const auto t106 = t92 < t105;
            const auto t107 = select(t106, t105, t92);
            const auto t108 = t107 < t47;
            const auto t109 = select(t108, t47, t107);
            const auto t110 = bitcast<i32>(t109);
            const auto t111 = t110 & splat<N>(i32(0x7fffffffu));
            const auto t112 = t111 >> splat<N>(i32(23));
            const auto t113 = splat<N>(i32(254)) - t112;
            const auto t114 = greater(t113, splat<N>(i32(1)));
            const auto t115 = lesser(t114, splat<N>(i32(253)));
            const auto t116 = t115 << splat<N>(i32(23));
            const auto t117 = bitcast<f32>(t116);
            store(m3, i1, t117, t83);
            const auto t118 = -t101;
            const auto t119 = t118 * t117;
            store(m4, i1, t119, t83);
            const auto t120 = both(t83.mask<N>(), t89);
            const auto t121 = rounded(gather<f64>(m5, 0, t82, t120));
            const auto t122 = both(t83.mask<N>(), t89);
            const auto t123 = rounded(gather<f64>(m6, 0, t82, t122));
            const auto t124 = t123 / t28;
            const auto t125 = t123 * t124;
            const auto t126 = t121 - t125;
            const auto t127 = t126 < splat<N>(0.0f);
            const auto t128 = select(t127, splat<N>(0.0f), t126);
            const auto t129 = t128 / t28;
            const auto t130 = t69 * t117;
            const auto t131 = t130 * t117;
            const auto t132 = t129 + t131;
            const auto t133 = sqrt(t132);
            const auto t134 = splat<N>(1.0f) / t133;
            store(m7, i1, t134, t83);
            const auto t135 = -t124;
            const auto t136 = t135 * t134;
            store(m8, i1, t136, t83);
            const auto t137 = t83.mask<N>();
            const auto t138 = gather<f32>(m9, 0, t82, t137);
            store(m10, i1, t138, t83);
            const auto t139 = t83.mask<N>();
            const auto t140 = gather<f32>(m11, 0, t82, t139);
            store(m12, i1, t140, t83);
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
              const auto t141 = load<f32, N>(m2, (s0 * s2 * i0 * s1 + i1));
              const auto t142 = load<f32, N>(m3, i1);
              const auto t143 = load<f32, N>(m4, i1);
              const auto t144 = fma(t141, t142, t143);
              const auto t145 = load<f32, N>(m7, i1);
              const auto t146 = load<f32, N>(m8, i1);
              const auto t147 = fma(t144, t145, t146);
              const auto t148 = load<f32, N>(m10, i1);
              const auto t149 = load<f32, N>(m12, i1);
              const auto t150 = fma(t147, t148, t149);
              store(m13, (s0 * s2 * i0 * s1 + i1), t150);
            }
            if (i1 < all.high) {
              const auto t151 = all.lanes<N>(i1);
              const auto t152 = load<f32, N>(m2, (s0 * s2 * i0 * s1 + i1), t151);
              const auto t153 = load<f32, N>(m3, i1, t151);
              const auto t154 = load<f32, N>(m4, i1, t151);
              const auto t155 = fma(t152, t153, t154);
              const auto t156 = load<f32, N>(m7, i1, t151);
              const auto t157 = load<f32, N>(m8, i1, t151);
              const auto t158 = fma(t155, t156, t157);
              const auto t159 = load<f32, N>(m10, i1, t151);
              const auto t160 = load<f32, N>(m12, i1, t151);
              const auto t161 = fma(t158, t159, t160);
              store(m13, (s0 * s2 * i0 * s1 + i1), t161, t151);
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
        const auto t18 = splat<1>(i64(s2));
        const auto t19 = t2 * t18;
        const auto t20 = convert<f32>(t19);
        const auto t21 = splat<N>(t20[0]);
        const auto t34 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t35 = bitcast<i64>(t34);
        const auto t36 = t35 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t37 = bitcast<f64>(t36);
        const auto t38 = sqrt(t37);
        const auto t39 = convert<f32>(t38);
        const auto t40 = splat<N>(t39[0]);
        const auto t61 = convert<f32>(t34);
        const auto t62 = splat<N>(t61[0]);
        const Span inside = all.where((-1ll + s2), 0).where((-1ll + s0), 0).where((-1ll + s1), 0);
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
            const auto t16 = t15 * splat<N>(4.2949673e+09f);
            const auto t17 = gather<f32>(m3, 0, t13, splat<N>(i8(-1)));
            const auto t22 = t17 / t21;
            const auto t23 = t8 * t13;
            const auto t24 = gather<f32>(m4, 0, t23, splat<N>(i8(-1)));
            const auto t25 = t24 * splat<N>(2.3283064e-10f);
            const auto t26 = t22 + t25;
            const auto t27 = t26 * splat<N>(4.2949673e+09f);
            const auto t28 = bitcast<i32>(t27);
            const auto t29 = t28 & splat<N>(i32(0x7fffffffu));
            const auto t30 = bitcast<f32>(t29);
            const auto t31 = t30 * splat<N>(7.888609e-31f);
            const auto t32 = t16 < t31;
            const auto t33 = select(t32, t31, t16);
            const auto t41 = t33 < t40;
            const auto t42 = select(t41, t40, t33);
            const auto t43 = bitcast<i32>(t42);
            const auto t44 = t43 & splat<N>(i32(0x7fffffffu));
            const auto t45 = t44 >> splat<N>(i32(23));
            const auto t46 = splat<N>(i32(254)) - t45;
            const auto t47 = greater(t46, splat<N>(i32(1)));
            const auto t48 = lesser(t47, splat<N>(i32(253)));
            const auto t49 = t48 << splat<N>(i32(23));
            const auto t50 = bitcast<f32>(t49);
            store(m5, i1, t50);
            const auto t51 = -t27;
            const auto t52 = t51 * t50;
            store(m6, i1, t52);
            const auto t53 = gather<f32>(m7, 0, t13, splat<N>(i8(-1)));
            const auto t54 = gather<f32>(m8, 0, t13, splat<N>(i8(-1)));
            const auto t55 = t54 / t21;
            const auto t56 = t54 * t55;
            const auto t57 = t53 - t56;
            const auto t58 = t57 < splat<N>(0.0f);
            const auto t59 = select(t58, splat<N>(0.0f), t57);
            const auto t60 = t59 / t21;
            const auto t63 = t62 * t50;
            const auto t64 = t63 * t50;
            const auto t65 = t60 + t64;
            const auto t66 = sqrt(t65);
            const auto t67 = splat<N>(1.0f) / t66;
            store(m9, i1, t67);
            const auto t68 = -t55;
            const auto t69 = t68 * t67;
            store(m10, i1, t69);
          }
          if (i1 < all.high) {
            const auto t70 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t71 = t70 * t8;
            const auto t72 = quotient(t70, t11);
            const auto t73 = select(t6, t71, t72);
            const auto t74 = all.lanes<N>(i1);
            const auto t75 = t74.mask<N>();
            const auto t76 = gather<f32>(m0, 0, t73, t75);
            store(m1, i1, t76, t74);
            const auto t77 = t74.mask<N>();
            const auto t78 = gather<f32>(m2, 0, t73, t77);
            const auto t79 = t78 * splat<N>(4.2949673e+09f);
            const auto t80 = t74.mask<N>();
            const auto t81 = gather<f32>(m3, 0, t73, t80);
            const auto t82 = t81 / t21;
            const auto t83 = t8 * t73;
            const auto t84 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? t74.mask<N>() : decltype(t74.mask<N>()){};
            const auto t85 = gather<f32>(m4, 0, t83, t84);
            const auto t86 = t85 * splat<N>(2.3283064e-10f);
            const auto t87 = t82 + t86;
            const auto t88 = t87 * splat<N>(4.2949673e+09f);
            const auto t89 = bitcast<i32>(t88);
            const auto t90 = t89 & splat<N>(i32(0x7fffffffu));
            const auto t91 = bitcast<f32>(t90);
            const auto t92 = t91 * splat<N>(7.888609e-31f);
            const auto t93 = t79 < t92;
            const auto t94 = select(t93, t92, t79);
            const auto t95 = t94 < t40;
            const auto t96 = select(t95, t40, t94);
            const auto t97 = bitcast<i32>(t96);
            const auto t98 = t97 & splat<N>(i32(0x7fffffffu));
            const auto t99 = t98 >> splat<N>(i32(23));
            const auto t100 = splat<N>(i32(254)) - t99;
            const auto t101 = greater(t100, splat<N>(i32(1)));
            const auto t102 = lesser(t101, splat<N>(i32(253)));
            const auto t103 = t102 << splat<N>(i32(23));
            const auto t104 = bitcast<f32>(t103);
            store(m5, i1, t104, t74);
            const auto t105 = -t88;
            const auto t106 = t105 * t104;
            store(m6, i1, t106, t74);
            const auto t107 = t74.mask<N>();
            const auto t108 = gather<f32>(m7, 0, t73, t107);
            const auto t109 = t74.mask<N>();
            const auto t110 = gather<f32>(m8, 0, t73, t109);
            const auto t111 = t110 / t21;
            const auto t112 = t110 * t111;
            const auto t113 = t108 - t112;
            const auto t114 = t113 < splat<N>(0.0f);
            const auto t115 = select(t114, splat<N>(0.0f), t113);
            const auto t116 = t115 / t21;
            const auto t117 = t62 * t104;
            const auto t118 = t117 * t104;
            const auto t119 = t116 + t118;
            const auto t120 = sqrt(t119);
            const auto t121 = splat<N>(1.0f) / t120;
            store(m9, i1, t121, t74);
            const auto t122 = -t111;
            const auto t123 = t122 * t121;
            store(m10, i1, t123, t74);
          }
        }
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m11, (part0 * s3 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m12, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m13, (part0 * s3 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m14, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m15, (part0 * s3 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m16, i1, box1.high - box1.low, kNothing<f32>);
      }
      {
        const i64 i1 = box1.low;
        fill<f64>(m17, (part0 * s3 + i1), box1.high - box1.low, kNothing<f64>);
      }
      {
        const i64 i1 = box1.low;
        fill<f32>(m18, i1, box1.high - box1.low, kNothing<f32>);
      }
      i64 t145 = 0;
      const auto t146 = [&] {
        {
          const i64 i1 = box1.low;
          flush(m11, (part0 * s3 + i1), m12, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m13, (part0 * s3 + i1), m14, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m15, (part0 * s3 + i1), m16, i1, box1.high - box1.low);
        }
        {
          const i64 i1 = box1.low;
          flush(m17, (part0 * s3 + i1), m18, i1, box1.high - box1.low);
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
              const auto t124 = load<f32, N>(m19, (s0 * s4 * i0 * s1 + i1));
              const auto t125 = load<f32, N>(m1, i1);
              const auto t126 = t124 * t125;
              const auto t127 = load<f32, N>(m4, (s0 * s4 * i0 * s1 + i1));
              const auto t128 = load<f32, N>(m5, i1);
              const auto t129 = load<f32, N>(m6, i1);
              const auto t130 = fma(t127, t128, t129);
              store(m12, i1, fma(t126, t130, load<f32, N>(m12, i1)));
              store(m14, i1, fma(t124, t125, load<f32, N>(m14, i1)));
              const auto t131 = load<f32, N>(m9, i1);
              const auto t132 = load<f32, N>(m10, i1);
              const auto t133 = fma(t130, t131, t132);
              store(m16, i1, fma(t124, t133, load<f32, N>(m16, i1)));
              store(m18, i1, t124 + load<f32, N>(m18, i1));
            }
            if (i1 < all.high) {
              const auto t134 = all.lanes<N>(i1);
              const auto t135 = load<f32, N>(m19, (s0 * s4 * i0 * s1 + i1), t134);
              const auto t136 = load<f32, N>(m1, i1, t134);
              const auto t137 = t135 * t136;
              const auto t138 = load<f32, N>(m4, (s0 * s4 * i0 * s1 + i1), t134);
              const auto t139 = load<f32, N>(m5, i1, t134);
              const auto t140 = load<f32, N>(m6, i1, t134);
              const auto t141 = fma(t138, t139, t140);
              store(m12, i1, fma(t137, t141, load<f32, N>(m12, i1, t134)), t134);
              store(m14, i1, fma(t135, t136, load<f32, N>(m14, i1, t134)), t134);
              const auto t142 = load<f32, N>(m9, i1, t134);
              const auto t143 = load<f32, N>(m10, i1, t134);
              const auto t144 = fma(t141, t142, t143);
              store(m16, i1, fma(t135, t144, load<f32, N>(m16, i1, t134)), t134);
              store(m18, i1, t135 + load<f32, N>(m18, i1, t134), t134);
            }
          }
        }
        if (++t145 % 32 == 0) t146();
      }
      if (t145 % 32) t146();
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
              const auto t0 = rounded(load<f64, N>(m1, (s0 * i0 * s1 + i1)));
              t1.add(t0);
              const auto t2 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1)));
              t3.add(t2);
              const auto t4 = rounded(load<f64, N>(m5, (s0 * i0 * s1 + i1)));
              t5.add(t4);
              const auto t6 = rounded(load<f64, N>(m7, (s0 * i0 * s1 + i1)));
              t7.add(t6);
            }
            if (i1 < all.high) {
              if (taken++ == 8) { taken = 1; t1.flush(); t3.flush(); t5.flush(); t7.flush(); }
              const auto t8 = all.lanes<N>(i1);
              const auto t9 = rounded(load<f64, N>(m1, (s0 * i0 * s1 + i1), t8));
              t1.add(select(t8.mask<N>(), t9, splat<N>(kNothing<f32>)));
              const auto t10 = rounded(load<f64, N>(m3, (s0 * i0 * s1 + i1), t8));
              t3.add(select(t8.mask<N>(), t10, splat<N>(kNothing<f32>)));
              const auto t11 = rounded(load<f64, N>(m5, (s0 * i0 * s1 + i1), t8));
              t5.add(select(t8.mask<N>(), t11, splat<N>(kNothing<f32>)));
              const auto t12 = rounded(load<f64, N>(m7, (s0 * i0 * s1 + i1), t8));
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
        const auto t39 = splat<1>(reinterpret<f64>(call.numbers[0].re));
        const auto t40 = bitcast<i64>(t39);
        const auto t41 = t40 & splat<1>(i64(0x7fffffffffffffffu));
        const auto t42 = bitcast<f64>(t41);
        const auto t43 = sqrt(t42);
        const auto t44 = convert<f32>(t43);
        const auto t45 = splat<N>(t44[0]);
        const auto t59 = convert<f32>(t39);
        const auto t60 = splat<N>(t59[0]);
        const auto t67 = splat<1>(i64(s3));
        const auto t68 = splat<N>(t67[0]);
        const Span inside = all.where((-1ll + s2), 0).where((-1ll + s0), 0).where((-1ll + s1), 0);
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
            const auto t25 = t24 * splat<N>(4.2949673e+09f);
            const auto t26 = gather<f32>(m6, 0, t13, splat<N>(i8(-1)));
            const auto t27 = t26 / t20;
            const auto t28 = t8 * t13;
            const auto t29 = gather<f32>(m7, 0, t28, splat<N>(i8(-1)));
            const auto t30 = t29 * splat<N>(2.3283064e-10f);
            const auto t31 = t27 + t30;
            const auto t32 = t31 * splat<N>(4.2949673e+09f);
            const auto t33 = bitcast<i32>(t32);
            const auto t34 = t33 & splat<N>(i32(0x7fffffffu));
            const auto t35 = bitcast<f32>(t34);
            const auto t36 = t35 * splat<N>(7.888609e-31f);
            const auto t37 = t25 < t36;
            const auto t38 = select(t37, t36, t25);
            const auto t46 = t38 < t45;
            const auto t47 = select(t46, t45, t38);
            const auto t48 = bitcast<i32>(t47);
            const auto t49 = t48 & splat<N>(i32(0x7fffffffu));
            const auto t50 = t49 >> splat<N>(i32(23));
            const auto t51 = splat<N>(i32(254)) - t50;
            const auto t52 = greater(t51, splat<N>(i32(1)));
            const auto t53 = lesser(t52, splat<N>(i32(253)));
            const auto t54 = t53 << splat<N>(i32(23));
            const auto t55 = bitcast<f32>(t54);
            store(m8, i1, t55);
            const auto t56 = t23 < splat<N>(0.0f);
            const auto t57 = select(t56, splat<N>(0.0f), t23);
            const auto t58 = t57 / t20;
            const auto t61 = t60 * t55;
            const auto t62 = t61 * t55;
            const auto t63 = t58 + t62;
            const auto t64 = sqrt(t63);
            const auto t65 = splat<N>(1.0f) / t64;
            store(m9, i1, t65);
            const auto t66 = splat<N>(i64(0)) <= t13;
            const auto t69 = t13 * splat<N>(i64(-1));
            const auto t70 = t68 + t69;
            const auto t71 = t70 + splat<N>(i64(-1));
            const auto t72 = splat<N>(i64(0)) <= t71;
            const auto t73 = both(t66, t72);
            const auto t74 = rounded(gather<f64>(m10, 0, t13, t73));
            const auto t75 = rounded(gather<f64>(m11, 0, t13, t73));
            const auto t76 = -t21;
            const auto t77 = t75 * t76;
            const auto t78 = t74 + t77;
            const auto t79 = splat<N>(-0.5f) * t65;
            const auto t80 = t79 / t63;
            const auto t81 = t78 * t80;
            const auto t82 = t81 / t20;
            store(m12, i1, t82);
            const auto t83 = ~t56;
            const auto t84 = -t82;
            const auto t85 = t84 * t21;
            const auto t86 = select(t83, t85, splat<N>(0.0f));
            const auto t87 = t75 * t65;
            const auto t88 = -t87;
            const auto t89 = t84 * t16;
            const auto t90 = select(t83, t89, splat<N>(0.0f));
            const auto t91 = t88 + t90;
            const auto t92 = t91 / t20;
            const auto t93 = t86 + t92;
            store(m13, i1, t93);
            const auto t94 = -t32;
            const auto t95 = t94 * t55;
            store(m14, i1, t95);
          }
          if (i1 < all.high) {
            const auto t96 = convert<i64>(iota(Range<N>{})) + i64(i1);
            const auto t97 = t96 * t8;
            const auto t98 = quotient(t96, t11);
            const auto t99 = select(t6, t97, t98);
            const auto t100 = all.lanes<N>(i1);
            const auto t101 = t100.mask<N>();
            const auto t102 = gather<f32>(m0, 0, t99, t101);
            store(m1, i1, t102, t100);
            const auto t103 = t100.mask<N>();
            const auto t104 = gather<f32>(m2, 0, t99, t103);
            const auto t105 = t100.mask<N>();
            const auto t106 = gather<f32>(m3, 0, t99, t105);
            const auto t107 = t106 / t20;
            const auto t108 = t106 * t107;
            const auto t109 = t104 - t108;
            store(m4, i1, t109, t100);
            const auto t110 = t100.mask<N>();
            const auto t111 = gather<f32>(m5, 0, t99, t110);
            const auto t112 = t111 * splat<N>(4.2949673e+09f);
            const auto t113 = t100.mask<N>();
            const auto t114 = gather<f32>(m6, 0, t99, t113);
            const auto t115 = t114 / t20;
            const auto t116 = t8 * t99;
            const auto t117 = (-1ll + s2) >= 0 && (-1ll + s0) >= 0 && (-1ll + s1) >= 0 ? t100.mask<N>() : decltype(t100.mask<N>()){};
            const auto t118 = gather<f32>(m7, 0, t116, t117);
            const auto t119 = t118 * splat<N>(2.3283064e-10f);
            const auto t120 = t115 + t119;
            const auto t121 = t120 * splat<N>(4.2949673e+09f);
            const auto t122 = bitcast<i32>(t121);
            const auto t123 = t122 & splat<N>(i32(0x7fffffffu));
            const auto t124 = bitcast<f32>(t123);
            const auto t125 = t124 * splat<N>(7.888609e-31f);
            const auto t126 = t112 < t125;
            const auto t127 = select(t126, t125, t112);
            const auto t128 = t127 < t45;
            const auto t129 = select(t128, t45, t127);
            const auto t130 = bitcast<i32>(t129);
            const auto t131 = t130 & splat<N>(i32(0x7fffffffu));
            const auto t132 = t131 >> splat<N>(i32(23));
            const auto t133 = splat<N>(i32(254)) - t132;
            const auto t134 = greater(t133, splat<N>(i32(1)));
            const auto t135 = lesser(t134, splat<N>(i32(253)));
            const auto t136 = t135 << splat<N>(i32(23));
            const auto t137 = bitcast<f32>(t136);
            store(m8, i1, t137, t100);
            const auto t138 = t109 < splat<N>(0.0f);
            const auto t139 = select(t138, splat<N>(0.0f), t109);
            const auto t140 = t139 / t20;
            const auto t141 = t60 * t137;
            const auto t142 = t141 * t137;
            const auto t143 = t140 + t142;
            const auto t144 = sqrt(t143);
            const auto t145 = splat<N>(1.0f) / t144;
            store(m9, i1, t145, t100);
            const auto t146 = splat<N>(i64(0)) <= t99;
            const auto t147 = t99 * splat<N>(i64(-1));
            const auto t148 = t68 + t147;
            const auto t149 = t148 + splat<N>(i64(-1));
            const auto t150 = splat<N>(i64(0)) <= t149;
            const auto t151 = both(t146, t150);
            const auto t152 = both(t100.mask<N>(), t151);
            const auto t153 = rounded(gather<f64>(m10, 0, t99, t152));
            const auto t154 = both(t100.mask<N>(), t151);
            const auto t155 = rounded(gather<f64>(m11, 0, t99, t154));
            const auto t156 = -t107;
            const auto t157 = t155 * t156;
            const auto t158 = t153 + t157;
            const auto t159 = splat<N>(-0.5f) * t145;
            const auto t160 = t159 / t143;
            const auto t161 = t158 * t160;
            const auto t162 = t161 / t20;
            store(m12, i1, t162, t100);
            const auto t163 = ~t138;
            const auto t164 = -t162;
            const auto t165 = t164 * t107;
            const auto t166 = select(t163, t165, splat<N>(0.0f));
            const auto t167 = t155 * t145;
            const auto t168 = -t167;
            const auto t169 = t164 * t106;
            const auto t170 = select(t163, t169, splat<N>(0.0f));
            const auto t171 = t168 + t170;
            const auto t172 = t171 / t20;
            const auto t173 = t166 + t172;
            store(m13, i1, t173, t100);
            const auto t174 = -t121;
            const auto t175 = t174 * t137;
            store(m14, i1, t175, t100);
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
              const auto t176 = load<f32, N>(m16, (s0 * s3 * i0 * s1 + i1));
              const auto t177 = load<f32, N>(m1, i1);
              const auto t178 = t176 * t177;
              const auto t179 = load<f32, N>(m9, i1);
              const auto t180 = t178 * t179;
              const auto t181 = load<f32, N>(m13, i1);
              const auto t182 = t180 + t181;
              const auto t183 = load<f32, N>(m4, i1);
              const auto t184 = t183 < splat<N>(0.0f);
              const auto t185 = ~t184;
              const auto t186 = load<f32, N>(m12, i1);
              const auto t187 = load<f32, N>(m7, (s0 * s3 * i0 * s1 + i1));
              const auto t188 = load<f32, N>(m8, i1);
              const auto t189 = load<f32, N>(m14, i1);
              const auto t190 = fma(t187, t188, t189);
              const auto t191 = t186 * t190;
              const auto t192 = t191 + t191;
              const auto t193 = select(t185, t192, splat<N>(0.0f));
              const auto t194 = t182 + t193;
              const auto t195 = t194 * t188;
              store(m15, (s0 * s3 * i0 * s1 + i1), t195);
            }
            if (i1 < all.high) {
              const auto t196 = all.lanes<N>(i1);
              const auto t197 = load<f32, N>(m16, (s0 * s3 * i0 * s1 + i1), t196);
              const auto t198 = load<f32, N>(m1, i1, t196);
              const auto t199 = t197 * t198;
              const auto t200 = load<f32, N>(m9, i1, t196);
              const auto t201 = t199 * t200;
              const auto t202 = load<f32, N>(m13, i1, t196);
              const auto t203 = t201 + t202;
              const auto t204 = load<f32, N>(m4, i1, t196);
              const auto t205 = t204 < splat<N>(0.0f);
              const auto t206 = ~t205;
              const auto t207 = load<f32, N>(m12, i1, t196);
              const auto t208 = load<f32, N>(m7, (s0 * s3 * i0 * s1 + i1), t196);
              const auto t209 = load<f32, N>(m8, i1, t196);
              const auto t210 = load<f32, N>(m14, i1, t196);
              const auto t211 = fma(t208, t209, t210);
              const auto t212 = t207 * t211;
              const auto t213 = t212 + t212;
              const auto t214 = select(t206, t213, splat<N>(0.0f));
              const auto t215 = t203 + t214;
              const auto t216 = t215 * t209;
              store(m15, (s0 * s3 * i0 * s1 + i1), t216, t196);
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
