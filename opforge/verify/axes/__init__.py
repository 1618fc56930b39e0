"""Checking an `OpSpec`: a formula along any dimensions, with products, windows and indices.

The judge is the formula itself in float64 torch, or for the results the spec's `reference`. The
built-ins have references in NumPy, and their gradients come from a second formula.

Where there is a product, the norm of each tensor's error must also be at most twice eager torch's.
A step with no known bound, such as a convolution, has that check alone. Eager's error can be small
by chance when few values make it up, so the limit is a further 1.4% higher for 1,000 values, 15%
for 100, and four times as high for 10.

The cases are the spec's `example` as it is, in other layouts, twice differentiated, and with each
size in turn made longer, 1 and 0. The covering set has the example in every dtype, and in the main
dtype two layouts, second derivatives and changes to the largest size.
"""
