"""Checks of row formulas: the same torch code in float64, with a running error bound.

Neither our tracing nor our derivatives have a part in the reference, and a built-in is judged by
its textbook form. Arithmetic adds 1 ULP of float32 to the bound, or 2 of float64, since the
reference rounds too. A named function or its derivative adds 8 times that. A sum, mean or running
sum of n terms adds (ceil(log2 n) / 2 + 1) times that, of the sum of their sizes. A cast to a
narrower float adds its rounding.

Nothing is judged that depends on a comparison, a position or an integer which rounding may decide.
Nor is the sign of a zero, a gradient that is not finite in torch, or a formula that draws. A step
of a user's formula may overflow, and a built-in's may not.

The cases have rows of 0 to 9,001 elements, and of 140,003 with `--full`; several layouts; NaN,
infinities and masked runs; large means, and squares that leave the range; and thousands of like
terms along a row and down a column. A row must keep its bits alone, among a thousand others and on
another number of threads. Outside the main dtype, the covering set has ordinary, special and
extreme rows. Indices are drawn in range, and an example's other integers, and its floats if none is
negative, within their own range.
"""
