"""The calls that ops are checked on.

A case is 1,155 values: special ones (every pair, for two real inputs), then random ones over the
whole range. There are guard bytes around what is written. Sums also get thousands of like terms,
whose rounding errors pile up if they are added one by one.

On the CPU and on a GPU, the covering set has every dtype and variant, and the first variant in
every layout. Broadcasting, mixed dtypes, numbers and in-place forms run in the op's main dtype.
Warm calls run for all of the main dtype, and for the contiguous cases of the others. Triton's
interpreter and the torch fallback get the main dtype and two others, or those of `--dtype`:
contiguous, in one other layout and with one broadcast. What was not run is listed as skipped.
"""
