/* Found through `extra_include_paths`. */
#include <complex.h>

static inline float _Complex from_floats(float re, float im) { return __builtin_complex(re, im); }
static inline double _Complex from_doubles(double re, double im) { return __builtin_complex(re, im); }
