"""What a right kernel may return: reference values with their error bounds.

References are NumPy and Python integers where the op is exact. Otherwise they are stable forms in
float64, or for float64 in long double and mpmath. Reference gradients come from derivatives written
beside them, not from the rules that make the kernels. These measure the error against something
larger than the result:
- `lgamma` and `digamma` of a negative float64: 1 plus the size of the value at 1 - x.
- Complex `pow` and `float_power` where |y log x| is over 1024: the result times |y log x|. Their
  gradients are not judged there.
- The gradients of `erfcx`, `erfinv`, `ndtri`, `i0e`, `i1e`, `polar` and complex `logaddexp`: the
  terms of their closed forms, which cancel or magnify rounding.

No bound follows for the sine of a large value that was itself rounded, a rounded complex value
beside a branch point, or a derivative at a pole or a NaN. Under a spec's `max_ulp`, inputs at which
rounding decides a comparison or a `round` are not judged.
"""
