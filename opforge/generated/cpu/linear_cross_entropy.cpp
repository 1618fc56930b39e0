// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_linear_cross_entropy_stage0
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = call.words.sizes[0];
    const i64 s1 = 16;
    const i64 s2 = call.words.sizes[2];
    const i64 s3 = call.words.sizes[3];
    const i64 s4 = call.words.sizes[4];
    const i64 s5 = call.words.sizes[5];
    const i64 s6 = call.words.sizes[6];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4, part0 + 0, s3, 128), cut(s4, part0 + 1, s3, 128)};
      {
        constexpr int N = kVectorBytes / 8;
        const Span all = box0;
        const auto t1 = splat<1>(i64(s0));
        const auto t2 = t1 * splat<1>(i64(-1));
        const auto t3 = splat<N>(t2[0]);
        Running<f32, N> t6;
        const auto t8 = splat<1>(i64(s2));
        const auto t9 = splat<N>(t8[0]);
        Largest<f32, N> t18;
        const Span inside = all;
        i64 taken = 0;
        for (i64 i0 = all.low; i0 < all.high; i0 += N) {
          if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
            if (taken++ == 8) { taken = 1; t6.flush(); }
            const auto t0 = load<i64, N>(m1, i0);
            const auto t4 = t0 != t3;
            const auto t5 = select(t4, splat<N>(1.0f), splat<N>(0.0f));
            t6.add(t5);
            const auto t7 = t0 < splat<N>(i64(0));
            const auto t10 = t9 <= t0;
            const auto t11 = either(t7, t10);
            const auto t12 = both(t11, t4);
            const auto t13 = both(t4, t12);
            const auto t14 = ~t4;
            const auto t15 = both(t14, splat<N>(i8(0)));
            const auto t16 = either(t13, t15);
            const auto t17 = select(t16, splat<N>(1.0f), bitcast<f32>(splat<N>(i32(-0x800000))));
            t18.add(t17);
          }
          if (i0 < all.high) {
            if (taken++ == 8) { taken = 1; t6.flush(); }
            const auto t19 = all.lanes<N>(i0);
            const auto t20 = load<i64, N>(m1, i0, t19);
            const auto t21 = t20 != t3;
            const auto t22 = select(t21, splat<N>(1.0f), splat<N>(0.0f));
            t6.add(select(t19.mask<N>(), t22, splat<N>(kNothing<f32>)));
            const auto t23 = t20 < splat<N>(i64(0));
            const auto t24 = t9 <= t20;
            const auto t25 = either(t23, t24);
            const auto t26 = both(t25, t21);
            const auto t27 = both(t21, t26);
            const auto t28 = ~t21;
            const auto t29 = both(t28, splat<N>(i8(0)));
            const auto t30 = either(t27, t29);
            const auto t31 = select(t30, splat<N>(1.0f), bitcast<f32>(splat<N>(i32(-0x800000))));
            t18.add(select(t19.mask<N>(), t31, splat<N>(lowest<f32>())));
          }
        }
        t6.finish<false>(m0, part0 * s1, 0);
        t18.finish<false>(m2, part0 * s1, 0);
      }
    }
  }
  ;
  Call call{*words, data, numbers, work};
  if (call.run()) return 1;
  const i64 s0 = call.words.sizes[0];
  const i64 s1 = 16;
  const i64 s2 = call.words.sizes[2];
  const i64 s3 = call.words.sizes[3];
  const i64 s4 = call.words.sizes[4];
  const i64 s5 = call.words.sizes[5];
  const i64 s6 = call.words.sizes[6];
  fold<f64, false>(call, data[0], 1ll, 0, s1, s5);
  fold<f32, true>(call, data[2], 1ll, 0, s1, s6);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_linear_cross_entropy_stage1
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      {
        constexpr int N = 1;
        const auto t0 = load<f32, 1>(m1, 0);
        const auto t1 = splat<1>(0.0f) < t0;
        const auto t2 = select(t1, splat<1>(u8(1)), splat<1>(u8(0)));
        store(m0, 0, t2);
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
#define OPFORGE_ENTRY opforge_linear_cross_entropy_stage2
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    const i64 s0 = 16;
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
    const i64 s20 = call.words.sizes[20];
    const i64 s21 = call.words.sizes[21];
    const i64 s22 = call.words.sizes[22];
    const i64 s23 = call.words.sizes[23];
    const i64 s24 = call.words.sizes[24];
    const i64 s25 = call.words.sizes[25];
    const i64 s26 = call.words.sizes[26];
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m3 = call.data[2];
    char* const m8 = call.data[3];
    char* const m10 = call.data[4];
    char* const m15 = call.data[5];
    char* const m18 = call.data[6];
    char* const m2 = scratch + s13;
    char* const m4 = scratch + s14;
    char* const m5 = scratch + s15;
    char* const m6 = scratch + s16;
    char* const m7 = scratch + s17;
    char* const m9 = scratch + s18;
    char* const m11 = scratch + s19;
    char* const m12 = scratch + s20;
    char* const m13 = scratch + s21;
    char* const m14 = scratch + s22;
    char* const m16 = scratch + s23;
    char* const m17 = scratch + s24;
    const Library& library = *call.words.library();
    Packed t3;
    Packed t280;
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part0 = rest % s12;
      rest /= s12;
      const Span box0 = {cut(s11, part0 + 0, s12, 64), cut(s11, part0 + 1, s12, 64)};
      fill<f64>(m0, part0 * s0, 1, kNothing<f64>);
      for (i64 i2 = Span{0, s4}.low; i2 < Span{0, s4}.high; ++i2) {
        {
          const i64 i1 = Span{0, s3}.low;
          fill<f32>(m1, (i2 * s1 + s2 * part0 + i1), Span{0, s3}.high - Span{0, s3}.low, f32(0));
        }
      }
      for (i64 start0 = part0 * 64; start0 < Span{0, s11}.high; start0 += s12 * 64) {
        const Span block0 = {start0, least(start0 + 64, Span{0, s11}.high)};
        const Runs runs(m2, s4, [&](i64 low, i64 high) {
          return false;
        }
        );
        for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s3};
            const Span inside = all;
            i64 taken = 0;
            for (i64 i1 = all.low; i1 < all.high; i1 += N) {
              if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
                const auto t0 = load<f32, N>(m3, (s3 * i0 + i1));
                store(m4, (s5 * i0 + s5 * block0.low * -1ll + i1), t0);
              }
              if (i1 < all.high) {
                const auto t1 = all.lanes<N>(i1);
                const auto t2 = load<f32, N>(m3, (s3 * i0 + i1), t1);
                store(m4, (s5 * i0 + s5 * block0.low * -1ll + i1), t2, t1);
              }
            }
          }
        }
        {
          const i64 i0 = block0.low;
          fill<f32>(m5, (i0 + block0.low * -1ll), block0.high - block0.low, lowest<f32>());
        }
        {
          const i64 i0 = block0.low;
          fill<f64>(m6, (i0 + block0.low * -1ll), block0.high - block0.low, kNothing<f64>);
        }
        for (i64 run = 0; run < runs.count; ++run) {
          const Span block2 = runs.spans[run];
          {
            const i64 i0 = block0.low;
            const i64 i2 = block2.low;
            const i64 i1 = Span{0, s3}.low;
            t3.need(library, {m9, s6, s6 * s3}, {m8 + (0) * 4, 1ll, s3}, Stored::kF32, Span{0, s3}, block2, 0);
            library.multiply[0]({{m4 + ((s5 * i0 + s5 * block0.low * -1ll + i1)) * 4, s5, 1ll}, {m9 + (i2 / 64 * s6 * s3 + s6 * i1) * 4, s6, s6 * s3}, m7 + ((runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll)) * 4, s7, block0.high - block0.low, block2.high - block2.low, Span{0, s3}.high - Span{0, s3}.low, false});
          }
          for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = block2;
              Largest<f32, N> t5;
              const auto t7 = load<i64, 1>(m10, i0);
              const auto t8 = convert<i32>(t7);
              const auto t9 = splat<N>(t8[0]);
              Running<f32, N> t12;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  if (taken++ == 8) { taken = 1; t12.flush(); }
                  const auto t4 = load<f32, N>(m7, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll));
                  t5.add(t4);
                  const auto t6 = convert<i32>(iota(Range<N>{})) + i32(i2);
                  const auto t10 = t6 == t9;
                  const auto t11 = select(t10, t4, splat<N>(-0.0f));
                  t12.add(t11);
                }
                if (i2 < all.high) {
                  if (taken++ == 8) { taken = 1; t12.flush(); }
                  const auto t13 = all.lanes<N>(i2);
                  const auto t14 = load<f32, N>(m7, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll), t13);
                  t5.add(select(t13.mask<N>(), t14, splat<N>(lowest<f32>())));
                  const auto t15 = convert<i32>(iota(Range<N>{})) + i32(i2);
                  const auto t16 = t15 == t9;
                  const auto t17 = select(t16, t14, splat<N>(-0.0f));
                  t12.add(select(t13.mask<N>(), t17, splat<N>(kNothing<f32>)));
                }
              }
              t5.finish<true>(m5, (i0 + block0.low * -1ll), 0);
              t12.finish<true>(m6, (i0 + block0.low * -1ll), 0);
            }
          }
        }
        {
          const i64 i0 = block0.low;
          fill<f64>(m11, (i0 + block0.low * -1ll), block0.high - block0.low, kNothing<f64>);
        }
        {
          const i64 i0 = block0.low;
          fill<f64>(m12, (i0 + block0.low * -1ll), block0.high - block0.low, kNothing<f64>);
        }
        for (i64 run = 0; run < runs.count; ++run) {
          const Span block2 = runs.spans[run];
          for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = block2;
              const auto t19 = load<f32, 1>(m5, (i0 + block0.low * -1ll));
              const auto t20 = t19 == bitcast<f32>(splat<1>(i32(-0x800000)));
              const auto t21 = select(t20, splat<1>(0.0f), t19);
              const auto t22 = splat<N>(t21[0]);
              Running<f32, N> t41;
              Running<f32, N> t42;
              const Span inside = all;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  if (taken++ == 8) { taken = 1; t41.flush(); t42.flush(); }
                  const auto t18 = load<f32, N>(m7, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll));
                  const auto t23 = t18 - t22;
                  const auto t24 = greater(splat<N>(-110.0f), t23);
                  const auto t25 = fma(t24, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                  const auto t26 = t25 - splat<N>(1.2583079e+07f);
                  const auto t27 = fma(t26, splat<N>(-0.6931472f), t24);
                  const auto t28 = fma(splat<N>(1.2626082e-15f), t27, splat<N>(7.609339e-15f));
                  const auto t29 = fma(t28, t27, splat<N>(3.7896098e-14f));
                  const auto t30 = fma(t29, t27, splat<N>(1.5158133e-13f));
                  const auto t31 = fma(t30, t27, splat<N>(4.5474732e-13f));
                  const auto t32 = fma(t31, t27, splat<N>(9.094947e-13f));
                  const auto t33 = fma(t32, t27, splat<N>(9.094947e-13f));
                  const auto t34 = bitcast<u32>(t25);
                  const auto t35 = t34 << splat<N>(u32(23));
                  const auto t36 = bitcast<f32>(t35);
                  const auto t37 = t33 * t36;
                  store(m13, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll), t37);
                  const auto t38 = t23 == splat<N>(0.0f);
                  const auto t39 = select(t38, splat<N>(1.0f), splat<N>(0.0f));
                  const auto t40 = t37 - t39;
                  t41.add(t40);
                  t42.add(t39);
                }
                if (i2 < all.high) {
                  if (taken++ == 8) { taken = 1; t41.flush(); t42.flush(); }
                  const auto t43 = all.lanes<N>(i2);
                  const auto t44 = load<f32, N>(m7, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll), t43);
                  const auto t45 = t44 - t22;
                  const auto t46 = greater(splat<N>(-110.0f), t45);
                  const auto t47 = fma(t46, splat<N>(1.442695f), splat<N>(1.2583079e+07f));
                  const auto t48 = t47 - splat<N>(1.2583079e+07f);
                  const auto t49 = fma(t48, splat<N>(-0.6931472f), t46);
                  const auto t50 = fma(splat<N>(1.2626082e-15f), t49, splat<N>(7.609339e-15f));
                  const auto t51 = fma(t50, t49, splat<N>(3.7896098e-14f));
                  const auto t52 = fma(t51, t49, splat<N>(1.5158133e-13f));
                  const auto t53 = fma(t52, t49, splat<N>(4.5474732e-13f));
                  const auto t54 = fma(t53, t49, splat<N>(9.094947e-13f));
                  const auto t55 = fma(t54, t49, splat<N>(9.094947e-13f));
                  const auto t56 = bitcast<u32>(t47);
                  const auto t57 = t56 << splat<N>(u32(23));
                  const auto t58 = bitcast<f32>(t57);
                  const auto t59 = t55 * t58;
                  store(m13, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll), t59, t43);
                  const auto t60 = t45 == splat<N>(0.0f);
                  const auto t61 = select(t60, splat<N>(1.0f), splat<N>(0.0f));
                  const auto t62 = t59 - t61;
                  t41.add(select(t43.mask<N>(), t62, splat<N>(kNothing<f32>)));
                  t42.add(select(t43.mask<N>(), t61, splat<N>(kNothing<f32>)));
                }
              }
              t41.finish<true>(m11, (i0 + block0.low * -1ll), 0);
              t42.finish<true>(m12, (i0 + block0.low * -1ll), 0);
            }
          }
        }
        {
          constexpr int N = kVectorBytes / 8;
          const Span all = block0;
          const auto t64 = splat<1>(i64(s8));
          const auto t65 = t64 * splat<1>(i64(-1));
          const auto t66 = splat<N>(t65[0]);
          const auto t69 = splat<1>(i64(s4));
          const auto t70 = splat<N>(t69[0]);
          const auto t93 = bitcast<i32>(splat<1>(1.0f));
          const auto t94 = splat<N>(t93[0]);
          Running<f32, N> t148;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i0 = all.low; i0 < all.high; i0 += N) {
            if (i0 >= inside.low) for (; i0 + N <= inside.high; i0 += N) {
              if (taken++ == 8) { taken = 1; t148.flush(); }
              const auto t63 = load<i64, N>(m10, i0);
              const auto t67 = t63 != t66;
              const auto t68 = t63 < splat<N>(i64(0));
              const auto t71 = t70 <= t63;
              const auto t72 = either(t68, t71);
              const auto t73 = both(t72, t67);
              const auto t74 = load<f32, N>(m5, (i0 + block0.low * -1ll));
              const auto t75 = t74 == bitcast<f32>(splat<N>(i32(-0x800000)));
              const auto t76 = select(t75, splat<N>(0.0f), t74);
              const auto t77 = rounded(load<f64, N>(m6, (i0 + block0.low * -1ll)));
              const auto t78 = t76 - t77;
              const auto t79 = rounded(load<f64, N>(m11, (i0 + block0.low * -1ll)));
              const auto t80 = rounded(load<f64, N>(m12, (i0 + block0.low * -1ll)));
              const auto t81 = t80 - splat<N>(1.0f);
              const auto t82 = t79 + t81;
              const auto t83 = t82 == splat<N>(-1.0f);
              const auto t84 = splat<N>(-1.0f) < t82;
              const auto t85 = t82 < splat<N>(1.2676506e+30f);
              const auto t86 = both(t84, t85);
              const auto t87 = ~t86;
              const auto t88 = t82 + splat<N>(1.0f);
              const auto t89 = bitcast<i32>(t88);
              const auto t90 = t89 - splat<N>(i32(0x3f400000u));
              const auto t91 = t90 >> splat<N>(i32(23));
              const auto t92 = convert<f32>(t91);
              const auto t95 = t91 << splat<N>(i32(23));
              const auto t96 = t94 - t95;
              const auto t97 = bitcast<f32>(t96);
              const auto t98 = t97 - splat<N>(1.0f);
              const auto t99 = fma(t82, t97, t98);
              const auto t100 = t99 + splat<N>(2.0f);
              const auto t101 = t99 / t100;
              const auto t102 = t101 * t101;
              const auto t103 = fma(splat<N>(0.30360553f), t102, splat<N>(0.39957827f));
              const auto t104 = fma(t103, t102, splat<N>(0.6666695f));
              const auto t105 = -t99;
              const auto t106 = fma(t102, t104, t105);
              const auto t107 = t92 * splat<N>(-1.9046542e-09f);
              const auto t108 = fma(t101, t106, t107);
              const auto t109 = t99 + t108;
              const auto t110 = fma(t92, splat<N>(0.6931472f), t109);
              const auto t111 = bitcast<i32>(t110);
              const auto t112 = t111 & splat<N>(i32(0x7fffffffu));
              const auto t113 = bitcast<i32>(t82);
              const auto t114 = t113 & splat<N>(i32(0x80000000u));
              const auto t115 = t112 | t114;
              const auto t116 = bitcast<f32>(t115);
              auto t117 = t116;
              if (any(t87)) [[unlikely]] {
                const auto t118 = splat<N>(0.0f) < t82;
                const auto t119 = t82 < bitcast<f32>(splat<N>(i32(0x7f800000)));
                const auto t120 = both(t118, t119);
                const auto t121 = t113 - splat<N>(i32(0x3f400000u));
                const auto t122 = t121 >> splat<N>(i32(23));
                const auto t123 = convert<f32>(t122);
                const auto t124 = t122 << splat<N>(i32(23));
                const auto t125 = t113 - t124;
                const auto t126 = bitcast<f32>(t125);
                const auto t127 = t126 - splat<N>(1.0f);
                const auto t128 = t127 + splat<N>(2.0f);
                const auto t129 = t127 / t128;
                const auto t130 = t129 * t129;
                const auto t131 = fma(splat<N>(0.30360553f), t130, splat<N>(0.39957827f));
                const auto t132 = fma(t131, t130, splat<N>(0.6666695f));
                const auto t133 = -t127;
                const auto t134 = fma(t130, t132, t133);
                const auto t135 = t123 * splat<N>(-1.9046542e-09f);
                const auto t136 = fma(t129, t134, t135);
                const auto t137 = t127 + t136;
                const auto t138 = fma(t123, splat<N>(0.6931472f), t137);
                const auto t139 = t82 < splat<N>(-1.0f);
                const auto t140 = select(t139, bitcast<f32>(splat<N>(i32(0x7fc00000))), t82);
                const auto t141 = select(t83, bitcast<f32>(splat<N>(i32(-0x800000))), t140);
                const auto t142 = select(t120, t138, t141);
                t117 = select(t87, t142, t117);
              }
              const auto t143 = select(t83, bitcast<f32>(splat<N>(i32(-0x800000))), t117);
              const auto t144 = t78 + t143;
              const auto t145 = t144 * splat<N>(1.0f);
              const auto t146 = select(t73, bitcast<f32>(splat<N>(i32(0x7fc00000))), t145);
              const auto t147 = select(t67, t146, splat<N>(0.0f));
              t148.add(t147);
            }
            if (i0 < all.high) {
              if (taken++ == 8) { taken = 1; t148.flush(); }
              const auto t149 = all.lanes<N>(i0);
              const auto t150 = load<i64, N>(m10, i0, t149);
              const auto t151 = t150 != t66;
              const auto t152 = t150 < splat<N>(i64(0));
              const auto t153 = t70 <= t150;
              const auto t154 = either(t152, t153);
              const auto t155 = both(t154, t151);
              const auto t156 = load<f32, N>(m5, (i0 + block0.low * -1ll), t149);
              const auto t157 = t156 == bitcast<f32>(splat<N>(i32(-0x800000)));
              const auto t158 = select(t157, splat<N>(0.0f), t156);
              const auto t159 = rounded(load<f64, N>(m6, (i0 + block0.low * -1ll), t149));
              const auto t160 = t158 - t159;
              const auto t161 = rounded(load<f64, N>(m11, (i0 + block0.low * -1ll), t149));
              const auto t162 = rounded(load<f64, N>(m12, (i0 + block0.low * -1ll), t149));
              const auto t163 = t162 - splat<N>(1.0f);
              const auto t164 = t161 + t163;
              const auto t165 = t164 == splat<N>(-1.0f);
              const auto t166 = splat<N>(-1.0f) < t164;
              const auto t167 = t164 < splat<N>(1.2676506e+30f);
              const auto t168 = both(t166, t167);
              const auto t169 = ~t168;
              const auto t170 = t164 + splat<N>(1.0f);
              const auto t171 = bitcast<i32>(t170);
              const auto t172 = t171 - splat<N>(i32(0x3f400000u));
              const auto t173 = t172 >> splat<N>(i32(23));
              const auto t174 = convert<f32>(t173);
              const auto t175 = t173 << splat<N>(i32(23));
              const auto t176 = t94 - t175;
              const auto t177 = bitcast<f32>(t176);
              const auto t178 = t177 - splat<N>(1.0f);
              const auto t179 = fma(t164, t177, t178);
              const auto t180 = t179 + splat<N>(2.0f);
              const auto t181 = t179 / t180;
              const auto t182 = t181 * t181;
              const auto t183 = fma(splat<N>(0.30360553f), t182, splat<N>(0.39957827f));
              const auto t184 = fma(t183, t182, splat<N>(0.6666695f));
              const auto t185 = -t179;
              const auto t186 = fma(t182, t184, t185);
              const auto t187 = t174 * splat<N>(-1.9046542e-09f);
              const auto t188 = fma(t181, t186, t187);
              const auto t189 = t179 + t188;
              const auto t190 = fma(t174, splat<N>(0.6931472f), t189);
              const auto t191 = bitcast<i32>(t190);
              const auto t192 = t191 & splat<N>(i32(0x7fffffffu));
              const auto t193 = bitcast<i32>(t164);
              const auto t194 = t193 & splat<N>(i32(0x80000000u));
              const auto t195 = t192 | t194;
              const auto t196 = bitcast<f32>(t195);
              auto t197 = t196;
              if (any(t169)) [[unlikely]] {
                const auto t198 = splat<N>(0.0f) < t164;
                const auto t199 = t164 < bitcast<f32>(splat<N>(i32(0x7f800000)));
                const auto t200 = both(t198, t199);
                const auto t201 = t193 - splat<N>(i32(0x3f400000u));
                const auto t202 = t201 >> splat<N>(i32(23));
                const auto t203 = convert<f32>(t202);
                const auto t204 = t202 << splat<N>(i32(23));
                const auto t205 = t193 - t204;
                const auto t206 = bitcast<f32>(t205);
                const auto t207 = t206 - splat<N>(1.0f);
                const auto t208 = t207 + splat<N>(2.0f);
                const auto t209 = t207 / t208;
                const auto t210 = t209 * t209;
                const auto t211 = fma(splat<N>(0.30360553f), t210, splat<N>(0.39957827f));
                const auto t212 = fma(t211, t210, splat<N>(0.6666695f));
                const auto t213 = -t207;
                const auto t214 = fma(t210, t212, t213);
                const auto t215 = t203 * splat<N>(-1.9046542e-09f);
                const auto t216 = fma(t209, t214, t215);
                const auto t217 = t207 + t216;
                const auto t218 = fma(t203, splat<N>(0.6931472f), t217);
                const auto t219 = t164 < splat<N>(-1.0f);
                const auto t220 = select(t219, bitcast<f32>(splat<N>(i32(0x7fc00000))), t164);
                const auto t221 = select(t165, bitcast<f32>(splat<N>(i32(-0x800000))), t220);
                const auto t222 = select(t200, t218, t221);
                t197 = select(t169, t222, t197);
              }
              const auto t223 = select(t165, bitcast<f32>(splat<N>(i32(-0x800000))), t197);
              const auto t224 = t160 + t223;
              const auto t225 = t224 * splat<N>(1.0f);
              const auto t226 = select(t155, bitcast<f32>(splat<N>(i32(0x7fc00000))), t225);
              const auto t227 = select(t151, t226, splat<N>(0.0f));
              t148.add(select(t149.mask<N>(), t227, splat<N>(kNothing<f32>)));
            }
          }
          t148.finish<true>(m0, part0 * s0, 0);
        }
        for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
          {
            const i64 i1 = Span{0, s3}.low;
            fill<f32>(m14, (s5 * i0 + s5 * block0.low * -1ll + i1), Span{0, s3}.high - Span{0, s3}.low, f32(0));
          }
        }
        for (i64 run = 0; run < runs.count; ++run) {
          const Span block2 = runs.spans[run];
          for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
            {
              constexpr int N = kVectorBytes / 4;
              const Span all = block2;
              const auto t228 = load<i64, 1>(m10, i0);
              const auto t229 = splat<1>(i64(s8));
              const auto t230 = t229 * splat<1>(i64(-1));
              const auto t231 = t228 != t230;
              const auto t232 = t228 < splat<1>(i64(0));
              const auto t233 = splat<1>(i64(s4));
              const auto t234 = t233 <= t228;
              const auto t235 = either(t232, t234);
              const auto t236 = both(t235, t231);
              const auto t237 = ~t236;
              const auto t238 = both(t231, t237);
              const auto t239 = rounded(load<f64, 1>(m11, (i0 + block0.low * -1ll)));
              const auto t240 = rounded(load<f64, 1>(m12, (i0 + block0.low * -1ll)));
              const auto t241 = t240 - splat<1>(1.0f);
              const auto t242 = t239 + t241;
              const auto t243 = t242 == splat<1>(-1.0f);
              const auto t244 = ~t243;
              const auto t245 = both(t238, t244);
              const auto t246 = splat<N>(i8(t245[0]));
              const auto t247 = splat<N>(i8(t238[0]));
              const auto t249 = convert<i32>(t228);
              const auto t250 = splat<N>(t249[0]);
              const auto t254 = rounded(load<f64, 1>(m15, 0));
              const auto t255 = t254 + splat<1>(0.0f);
              const auto t256 = splat<1>(1.0f) / t255;
              const auto t257 = t256 * splat<1>(1.0f);
              const auto t258 = t242 + splat<1>(1.0f);
              const auto t259 = t257 / t258;
              const auto t260 = splat<N>(t259[0]);
              const auto t264 = -t257;
              const auto t265 = splat<N>(t264[0]);
              const Span inside = all;
              i64 taken = 0;
              for (i64 i2 = all.low; i2 < all.high; i2 += N) {
                if (i2 >= inside.low) for (; i2 + N <= inside.high; i2 += N) {
                  const auto t248 = convert<i32>(iota(Range<N>{})) + i32(i2);
                  const auto t251 = t248 == t250;
                  const auto t252 = both(t247, t251);
                  const auto t253 = either(t246, t252);
                  const auto t261 = load<f32, N>(m13, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll));
                  const auto t262 = t260 * t261;
                  const auto t263 = select(t246, t262, splat<N>(0.0f));
                  const auto t266 = select(t252, t265, splat<N>(0.0f));
                  const auto t267 = t263 + t266;
                  const auto t268 = select(t253, t267, splat<N>(0.0f));
                  store(m16, (i2 + block2.low * -1ll + i0 * s9 + block0.low * s9 * -1ll), t268);
                }
                if (i2 < all.high) {
                  const auto t269 = convert<i32>(iota(Range<N>{})) + i32(i2);
                  const auto t270 = t269 == t250;
                  const auto t271 = both(t247, t270);
                  const auto t272 = either(t246, t271);
                  const auto t273 = all.lanes<N>(i2);
                  const auto t274 = load<f32, N>(m13, (runs.spans[0].low * -1ll + i2 + i0 * s7 + block0.low * s7 * -1ll), t273);
                  const auto t275 = t260 * t274;
                  const auto t276 = select(t246, t275, splat<N>(0.0f));
                  const auto t277 = select(t271, t265, splat<N>(0.0f));
                  const auto t278 = t276 + t277;
                  const auto t279 = select(t272, t278, splat<N>(0.0f));
                  store(m16, (i2 + block2.low * -1ll + i0 * s9 + block0.low * s9 * -1ll), t279, t273);
                }
              }
            }
          }
          {
            const i64 i0 = block0.low;
            const i64 i1 = Span{0, s3}.low;
            const i64 i2 = block2.low;
            t280.need(library, {m17, s10, s10 * s4}, {m8 + (0) * 4, s3, 1ll}, Stored::kF32, block2, Span{0, s3}, 1);
            library.multiply[0]({{m16 + ((i2 + block2.low * -1ll + i0 * s9 + block0.low * s9 * -1ll)) * 4, s9, 1ll}, {m17 + (i1 / 64 * s10 * s4 + i2 * s10) * 4, s10, s10 * s4}, m14 + ((s5 * i0 + s5 * block0.low * -1ll + i1)) * 4, s5, block0.high - block0.low, Span{0, s3}.high - Span{0, s3}.low, block2.high - block2.low, true});
          }
          {
            const i64 i2 = block2.low;
            const i64 i1 = Span{0, s3}.low;
            const i64 i0 = block0.low;
            library.multiply[0]({{m16 + ((i2 + block2.low * -1ll + i0 * s9 + block0.low * s9 * -1ll)) * 4, 1ll, s9}, {m4 + ((s5 * i0 + s5 * block0.low * -1ll + i1)) * 4, s5, 64}, m1 + ((i2 * s1 + s2 * part0 + i1)) * 4, s1, block2.high - block2.low, Span{0, s3}.high - Span{0, s3}.low, block0.high - block0.low, true});
          }
        }
        for (i64 i0 = block0.low; i0 < block0.high; ++i0) {
          {
            constexpr int N = kVectorBytes / 4;
            const Span all = Span{0, s3};
            const Span inside = all;
            i64 taken = 0;
            for (i64 i1 = all.low; i1 < all.high; i1 += N) {
              if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
                const auto t281 = load<f32, N>(m14, (s5 * i0 + s5 * block0.low * -1ll + i1));
                store(m18, (s3 * i0 + i1), t281);
              }
              if (i1 < all.high) {
                const auto t282 = all.lanes<N>(i1);
                const auto t283 = load<f32, N>(m14, (s5 * i0 + s5 * block0.low * -1ll + i1), t282);
                store(m18, (s3 * i0 + i1), t283, t282);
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
  const i64 s0 = 16;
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
  const i64 s20 = call.words.sizes[20];
  const i64 s21 = call.words.sizes[21];
  const i64 s22 = call.words.sizes[22];
  const i64 s23 = call.words.sizes[23];
  const i64 s24 = call.words.sizes[24];
  const i64 s25 = call.words.sizes[25];
  const i64 s26 = call.words.sizes[26];
  fold<f64, false>(call, data[0], 1ll, 0, s0, s25);
  fold<f32, false>(call, data[1], s4 * s1, 0, s2, s26);
  return call.failed;
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_linear_cross_entropy_stage3
#include "nest.h"
namespace opforge {
extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers) {
  const auto work = [](Call& call, char* scratch) {
    char* const m0 = call.data[0];
    char* const m1 = call.data[1];
    char* const m2 = call.data[2];
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      {
        constexpr int N = 1;
        const auto t0 = rounded(load<f64, 1>(m1, 0));
        const auto t1 = t0 + splat<1>(0.0f);
        const auto t2 = rounded(load<f64, 1>(m2, 0));
        const auto t3 = t2 + splat<1>(0.0f);
        const auto t4 = t1 / t3;
        store(m0, 0, t4);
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
#define OPFORGE_ENTRY opforge_linear_cross_entropy_stage4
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
    for (i64 task; (task = call.next()) < call.words.tasks;) {
      i64 rest = task;
      const i64 part1 = rest % s2;
      rest /= s2;
      const Span box1 = {cut(s1, part1 + 0, s2, 128), cut(s1, part1 + 1, s2, 128)};
      const i64 part0 = rest % s3;
      rest /= s3;
      const Span box0 = {cut(s4, part0 + 0, s3, 1), cut(s4, part0 + 1, s3, 1)};
      for (i64 i0 = box0.low; i0 < box0.high; ++i0) {
        {
          constexpr int N = kVectorBytes / 4;
          const Span all = box1;
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t0 = load<f32, N>(m1, (i0 * s0 + i1));
              store(m0, (i0 * s1 + i1), t0);
            }
            if (i1 < all.high) {
              const auto t1 = all.lanes<N>(i1);
              const auto t2 = load<f32, N>(m1, (i0 * s0 + i1), t1);
              store(m0, (i0 * s1 + i1), t2, t1);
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
#define OPFORGE_ENTRY opforge_linear_cross_entropy_backward_stage0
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
          const auto t1 = load<f32, 1>(m2, 0);
          const auto t2 = splat<N>(t1[0]);
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t0 = load<f32, N>(m1, (s0 * i0 + i1));
              const auto t3 = t0 * t2;
              store(m0, (s0 * i0 + i1), t3);
            }
            if (i1 < all.high) {
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = load<f32, N>(m1, (s0 * i0 + i1), t4);
              const auto t6 = t5 * t2;
              store(m0, (s0 * i0 + i1), t6, t4);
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
#define OPFORGE_ENTRY opforge_linear_cross_entropy_backward_stage1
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
          const auto t1 = load<f32, 1>(m2, 0);
          const auto t2 = splat<N>(t1[0]);
          const Span inside = all;
          i64 taken = 0;
          for (i64 i1 = all.low; i1 < all.high; i1 += N) {
            if (i1 >= inside.low) for (; i1 + N <= inside.high; i1 += N) {
              const auto t0 = load<f32, N>(m1, (i0 * s0 + i1));
              const auto t3 = t0 * t2;
              store(m0, (i0 * s0 + i1), t3);
            }
            if (i1 < all.high) {
              const auto t4 = all.lanes<N>(i1);
              const auto t5 = load<f32, N>(m1, (i0 * s0 + i1), t4);
              const auto t6 = t5 * t2;
              store(m0, (i0 * s0 + i1), t6, t4);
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
