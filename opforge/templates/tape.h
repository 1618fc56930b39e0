// Repeats the arithmetic that a planner did, on other sizes. `spec/tape.py` records it.
#pragma once
#include "driver.h"

namespace opforge {

enum Code : short {
  kAdd, kSub, kMul, kFloorDiv, kMod, kShiftLeft, kShiftRight, kMin, kMax, kGcd,
  kConstant, kBitLength, kToFloat, kFloor, kSingle,
  kRealConstant, kRealAdd, kRealSub, kRealMul, kRealDiv, kRealLess, kRealAtMost, kRealEqual,
  kEqual, kUnequal, kLess, kAtLeast, kGreater, kAtMost,
};

struct Instruction {
  Code code;
  short constant;  // whether b is a value, and not a register
  i32 a;
  i64 b;
};

// Instruction i fills register `inputs + i`. Returns the first that fails, or `end`. Besides a
// guard, whatever Python would have computed otherwise fails: an overflow, a division by zero.
static i64 run_tape(const Instruction* code, i64 at, i64 end, i64 inputs, i64* registers) {
  constexpr i64 kExact = i64(1) << 53, kLowest = -__INT64_MAX__ - 1;
  for (; at < end; ++at) {
    i64 a = registers[code[at].a], b = code[at].constant ? code[at].b : registers[code[at].b], y = 0;
    const auto real = [](i64 word) { return reinterpret<f64>(word); };
    const auto word = [](f64 value) { return reinterpret<i64>(value); };
    switch (code[at].code) {
      case kAdd: if (__builtin_add_overflow(a, b, &y)) return at; break;
      case kSub: if (__builtin_sub_overflow(a, b, &y)) return at; break;
      case kMul: if (__builtin_mul_overflow(a, b, &y)) return at; break;
      case kFloorDiv: if (b <= 0) return at; y = a / b - (a % b < 0); break;
      case kMod: if (b <= 0) return at; y = a % b + (a % b < 0 ? b : 0); break;
      case kShiftLeft: if ((u64)b > 62 || __builtin_mul_overflow(a, i64(1) << b, &y)) return at; break;
      case kShiftRight: if ((u64)b > 62) return at; y = a >> b; break;
      case kMin: y = a < b ? a : b; break;
      case kMax: y = a > b ? a : b; break;
      case kGcd:
        while (b) y = a % b, a = b, b = y;
        y = a < 0 ? -a : a;
        break;
      case kConstant: y = b; break;
      case kBitLength: y = a ? 64 - __builtin_clzll(a < 0 ? -a : a) : 0; break;
      case kToFloat: if (a > kExact || a < -kExact) return at; y = word(a); break;
      case kFloor:
        if (!(__builtin_fabs(real(a)) < kExact)) return at;
        y = real(a), y -= y > real(a);
        break;
      case kSingle: registers[inputs + at] = word((float)real(a)); continue;
      case kRealConstant: registers[inputs + at] = b; continue;
      case kRealAdd: registers[inputs + at] = word(real(a) + real(b)); continue;
      case kRealSub: registers[inputs + at] = word(real(a) - real(b)); continue;
      case kRealMul: registers[inputs + at] = word(real(a) * real(b)); continue;
      case kRealDiv: if (real(b) == 0) return at; registers[inputs + at] = word(real(a) / real(b)); continue;
      case kRealLess: y = real(a) < real(b); break;
      case kRealAtMost: y = real(a) <= real(b); break;
      case kRealEqual: y = real(a) == real(b); break;
      case kEqual: if (a != b) return at; continue;
      case kUnequal: if (a == b) return at; continue;
      case kLess: if (a >= b) return at; continue;
      case kAtLeast: if (a < b) return at; continue;
      case kGreater: if (a <= b) return at; continue;
      case kAtMost: if (a > b) return at; continue;
    }
    if (y == kLowest) return at;  // it has no negative
    registers[inputs + at] = y;
  }
  return end;
}

}  // namespace opforge
