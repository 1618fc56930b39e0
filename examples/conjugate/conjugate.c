#include "parts.h"

#ifndef IMAGINARY_SIGN
#error "build with -DIMAGINARY_SIGN=-"
#endif

static float same_float(float x) { return x; }
static double same_double(double x) { return x; }

static float _Complex mirrored_float(float _Complex z) {
  return from_floats(crealf(z), IMAGINARY_SIGN cimagf(z));
}

static double _Complex mirrored_double(double _Complex z) {
  return from_doubles(creal(z), IMAGINARY_SIGN cimag(z));
}

/* One name for four types. In C++, write overloads or a template. */
#define conjugate(x)                    \
  _Generic((x),                         \
      float: same_float,                \
      double: same_double,              \
      float _Complex: mirrored_float,   \
      double _Complex: mirrored_double)(x)
