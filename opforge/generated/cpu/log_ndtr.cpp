// Written by `opforge generate`, format 1. Do not edit.

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_ndtr
// log_ndtr(float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  const auto t0 = splat<N>(bitcast<i32>(splat<1>(1.0f))[0]);
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row y0_row = block.row(1, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto t1 = x0 * splat<N>(-0.5f);
        const auto t2 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t3 = t2 * splat<N>(0.70710677f);
        const auto t4 = lesser(splat<N>(1.8446744e+19f), t3);
        const auto t5 = fma((t4 / (t4 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t6 = fma(splat<N>(5.629158e-05f), t5, splat<N>(-0.00012396365f));
        const auto t7 = fma(fma(t6, t5, splat<N>(-0.00035219605f)), t5, splat<N>(0.0025404522f));
        const auto t8 = fma(fma(t7, t5, splat<N>(-0.0081177745f)), t5, splat<N>(0.01857089f));
        const auto t9 = fma(fma(t8, t5, splat<N>(-0.03315824f)), t5, splat<N>(0.046869826f));
        const auto t10 = fma(fma(t9, t5, splat<N>(-0.050520755f)), t5, splat<N>(0.034048136f));
        const auto t11 = fma(fma(t10, t5, splat<N>(0.007689907f)), t5, splat<N>(-0.06981055f));
        const auto t12 = fma(t11, t5, splat<N>(0.11649756f));
        const auto t13 = t3 + splat<N>(0.5f);
        const auto t14 = splat<N>(1.0f) / t13;
        const auto t15 = (t12 + splat<N>(0.5f)) * t14;
        const auto t16 = -t15;
        const auto t17 = t13 - t3;
        const auto t18 = fma(t16, ((t3 - (t13 - t17)) + (splat<N>(0.5f) - t17)), (fma(t16, t13, splat<N>(0.5f)) + t12));
        const auto t19 = select((splat<N>(1.8446744e+19f) < t3), (splat<N>(0.5641896f) / t3), fma(t18, t14, t15));
        const auto t20 = splat<N>(0.5f) * t19;
        const auto t21 = bitcast<i32>(t20);
        const auto t22 = (t21 + splat<N>(i32(0x800000u))) < splat<N>(i32(0x1000000u));
        const auto t23 = (t21 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
        const auto t24 = convert<f32>(t23);
        const auto t25 = bitcast<f32>((t21 - (t23 << splat<N>(i32(23))))) - splat<N>(1.0f);
        const auto t26 = t25 / (t25 + splat<N>(2.0f));
        const auto t27 = t26 * t26;
        const auto t28 = fma(splat<N>(0.30360553f), t27, splat<N>(0.39957827f));
        const auto t29 = fma(t27, fma(t28, t27, splat<N>(0.6666695f)), (-t25));
        const auto t30 = t25 + fma(t26, t29, (t24 * splat<N>(-1.9046542e-09f)));
        auto t44 = fma(t24, splat<N>(0.6931472f), t30);
        if (any(t22)) [[unlikely]] {
          const auto t31 = both((splat<N>(0.0f) < t20), (t20 < splat<N>(1.1754944e-38f)));
          const auto t32 = bitcast<i32>((t20 * splat<N>(1.1529215e+18f)));
          const auto t33 = (t32 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t34 = convert<f32>(t33) - splat<N>(60.0f);
          const auto t35 = bitcast<f32>((t32 - (t33 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t36 = t35 / (t35 + splat<N>(2.0f));
          const auto t37 = t36 * t36;
          const auto t38 = fma(splat<N>(0.30360553f), t37, splat<N>(0.39957827f));
          const auto t39 = fma(t37, fma(t38, t37, splat<N>(0.6666695f)), (-t35));
          const auto t40 = t35 + fma(t36, t39, (t34 * splat<N>(-1.9046542e-09f)));
          const auto t41 = select((t20 < splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t20);
          const auto t42 = select((t20 == splat<N>(0.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t41);
          const auto t43 = select(t31, fma(t34, splat<N>(0.6931472f), t40), t42);
          t44 = select(t22, t43, t44);
        }
        const auto t45 = t1 * x0;
        const auto t46 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t45));
        const auto t47 = rint((t46 * splat<N>(1.442695f)));
        const auto t48 = fma(t47, splat<N>(-0.6931472f), t46);
        const auto t49 = bitcast<f32>((bitcast<i32>(t45) & splat<N>(i32(0x7fffffffu))));
        const auto t50 = select((t49 < splat<N>(170.18f)), fma(t1, x0, (-t45)), splat<N>(0.0f));
        const auto t51 = fma(t47, splat<N>(1.9046542e-09f), t50);
        const auto t52 = t48 + t51;
        const auto t53 = splat<N>(1.0f) + t52;
        const auto t54 = fma(splat<N>(0.00019857919f), t52, splat<N>(0.0013933837f));
        const auto t55 = fma(fma(t54, t52, splat<N>(0.008333361f)), t52, splat<N>(0.041666463f));
        const auto t56 = fma(fma(t55, t52, splat<N>(0.16666667f)), t52, splat<N>(0.5f));
        const auto t57 = fma((t51 - (t52 - t48)), t53, (t52 - (t53 - splat<N>(1.0f))));
        const auto t58 = floor((t47 * splat<N>(0.5f)));
        const auto t59 = bitcast<i32>((t58 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t60 = ((t53 + fma((t52 * t52), t56, t57)) * t20) * bitcast<f32>(t59);
        const auto t61 = bitcast<i32>(((t47 - t58) + splat<N>(8.388735e+06f)));
        const auto t62 = -(t60 * bitcast<f32>((t61 << splat<N>(i32(23)))));
        const auto t63 = both((splat<N>(-1.0f) < t62), (t62 < splat<N>(1.2676506e+30f)));
        const auto t64 = bitcast<i32>((t62 + splat<N>(1.0f))) - splat<N>(i32(0x3f400000u));
        const auto t65 = t64 >> splat<N>(i32(23));
        const auto t66 = convert<f32>(t65);
        const auto t67 = bitcast<f32>((t0 - (t65 << splat<N>(i32(23)))));
        const auto t68 = fma(t62, t67, (t67 - splat<N>(1.0f)));
        const auto t69 = t68 / (t68 + splat<N>(2.0f));
        const auto t70 = t69 * t69;
        const auto t71 = fma(splat<N>(0.30360553f), t70, splat<N>(0.39957827f));
        const auto t72 = fma(t70, fma(t71, t70, splat<N>(0.6666695f)), (-t68));
        const auto t73 = t68 + fma(t69, t72, (t66 * splat<N>(-1.9046542e-09f)));
        const auto t74 = bitcast<i32>(fma(t66, splat<N>(0.6931472f), t73));
        const auto t75 = bitcast<i32>(t62);
        const auto t76 = (t74 & splat<N>(i32(0x7fffffffu))) | (t75 & splat<N>(i32(0x80000000u)));
        const auto t77 = ~t63;
        auto t90 = bitcast<f32>(t76);
        if (any(t77)) [[unlikely]] {
          const auto t78 = both((splat<N>(0.0f) < t62), (t62 < bitcast<f32>(splat<N>(i32(0x7f800000)))));
          const auto t79 = (t75 - splat<N>(i32(0x3f400000u))) >> splat<N>(i32(23));
          const auto t80 = convert<f32>(t79);
          const auto t81 = bitcast<f32>((t75 - (t79 << splat<N>(i32(23))))) - splat<N>(1.0f);
          const auto t82 = t81 / (t81 + splat<N>(2.0f));
          const auto t83 = t82 * t82;
          const auto t84 = fma(splat<N>(0.30360553f), t83, splat<N>(0.39957827f));
          const auto t85 = fma(t83, fma(t84, t83, splat<N>(0.6666695f)), (-t81));
          const auto t86 = t81 + fma(t82, t85, (t80 * splat<N>(-1.9046542e-09f)));
          const auto t87 = select((t62 < splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(0x7fc00000))), t62);
          const auto t88 = select((t62 == splat<N>(-1.0f)), bitcast<f32>(splat<N>(i32(-0x800000))), t87);
          const auto t89 = select(t78, fma(t80, splat<N>(0.6931472f), t86), t88);
          t90 = select(t77, t89, t90);
        }
        const auto t91 = select((x0 < splat<N>(0.0f)), fma(t1, x0, t44), t90);
        store(y0_row.at, i, t91, block.stream);
      }
      advance(x0_row, y0_row);
    }
  }
}
}

#undef OPFORGE_ENTRY
#define OPFORGE_ENTRY opforge_log_ndtr_backward
// log_ndtr_backward(float32, float32) -> float32
#include "simd.h"
namespace opforge {
extern "C" void OPFORGE_ENTRY(const Block block) {
  constexpr int N = kVectorBytes / 4, kGranule = 16;
  for (i64 row = 0; row < block.rows; ++row) {
    Row x0_row = block.row(0, row, kGranule * 4);
    Row x1_row = block.row(1, row, kGranule * 4);
    Row y0_row = block.row(2, row, kGranule * 4);
    for (i64 left = block.cols; left; left -= kGranule) {
      prefetch(x0_row, x1_row);
#pragma GCC unroll 1
      for (int i = 0; i < kGranule; i += N) {
        const auto x0 = load<f32, N>(x0_row.at, i);
        const auto x1 = load<f32, N>(x1_row.at, i);
        const auto t0 = x0 < splat<N>(0.0f);
        const auto t1 = x0 * splat<N>(-0.5f);
        const auto t2 = t1 * x0;
        const auto t3 = lesser(splat<N>(170.18f), greater(splat<N>(-170.18f), t2));
        const auto t4 = rint((t3 * splat<N>(1.442695f)));
        const auto t5 = fma(t4, splat<N>(-0.6931472f), t3);
        const auto t6 = bitcast<f32>((bitcast<i32>(t2) & splat<N>(i32(0x7fffffffu))));
        const auto t7 = select((t6 < splat<N>(170.18f)), fma(t1, x0, (-t2)), splat<N>(0.0f));
        const auto t8 = fma(t4, splat<N>(1.9046542e-09f), t7);
        const auto t9 = t5 + t8;
        const auto t10 = splat<N>(1.0f) + t9;
        const auto t11 = fma(splat<N>(0.00019857919f), t9, splat<N>(0.0013933837f));
        const auto t12 = fma(fma(t11, t9, splat<N>(0.008333361f)), t9, splat<N>(0.041666463f));
        const auto t13 = fma(fma(t12, t9, splat<N>(0.16666667f)), t9, splat<N>(0.5f));
        const auto t14 = fma((t8 - (t9 - t5)), t10, (t9 - (t10 - splat<N>(1.0f))));
        const auto t15 = floor((t4 * splat<N>(0.5f)));
        const auto t16 = bitcast<i32>((t15 + splat<N>(8.388735e+06f))) << splat<N>(i32(23));
        const auto t17 = (t10 + fma((t9 * t9), t13, t14)) * bitcast<f32>(t16);
        const auto t18 = bitcast<i32>(((t4 - t15) + splat<N>(8.388735e+06f)));
        const auto t19 = t17 * bitcast<f32>((t18 << splat<N>(i32(23))));
        const auto t20 = select(t0, splat<N>(0.3989423f), (splat<N>(0.3989423f) * t19));
        const auto t21 = bitcast<f32>((bitcast<i32>(x0) & splat<N>(i32(0x7fffffffu))));
        const auto t22 = t21 * splat<N>(0.70710677f);
        const auto t23 = lesser(splat<N>(1.8446744e+19f), t22);
        const auto t24 = fma((t23 / (t23 + splat<N>(4.0f))), splat<N>(2.0f), splat<N>(-1.0f));
        const auto t25 = fma(splat<N>(5.629158e-05f), t24, splat<N>(-0.00012396365f));
        const auto t26 = fma(fma(t25, t24, splat<N>(-0.00035219605f)), t24, splat<N>(0.0025404522f));
        const auto t27 = fma(fma(t26, t24, splat<N>(-0.0081177745f)), t24, splat<N>(0.01857089f));
        const auto t28 = fma(fma(t27, t24, splat<N>(-0.03315824f)), t24, splat<N>(0.046869826f));
        const auto t29 = fma(fma(t28, t24, splat<N>(-0.050520755f)), t24, splat<N>(0.034048136f));
        const auto t30 = fma(fma(t29, t24, splat<N>(0.007689907f)), t24, splat<N>(-0.06981055f));
        const auto t31 = fma(t30, t24, splat<N>(0.11649756f));
        const auto t32 = t22 + splat<N>(0.5f);
        const auto t33 = splat<N>(1.0f) / t32;
        const auto t34 = (t31 + splat<N>(0.5f)) * t33;
        const auto t35 = -t34;
        const auto t36 = t32 - t22;
        const auto t37 = fma(t35, ((t22 - (t32 - t36)) + (splat<N>(0.5f) - t36)), (fma(t35, t32, splat<N>(0.5f)) + t31));
        const auto t38 = select((splat<N>(1.8446744e+19f) < t22), (splat<N>(0.5641896f) / t22), fma(t37, t33, t34));
        const auto t39 = splat<N>(0.5f) * t38;
        const auto t40 = select(t0, t39, fma((-t39), t19, splat<N>(1.0f)));
        store(y0_row.at, i, (x1 * (t20 / t40)), block.stream);
      }
      advance(x0_row, x1_row, y0_row);
    }
  }
}
}
