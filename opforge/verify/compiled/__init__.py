"""Checking kernels that are compiled for a GPU and not run.

An H100 issues about 11 instructions in the time that it moves a byte, so a half-type kernel is
easily bound by arithmetic. `verify --compile-only --json` gives two figures for each kernel,
counted in the machine code of its common path: full blocks, and no rare branch. They are counts,
not timings, and rough for AMD. A kernel over its budget fails.
- `instructions_per_byte`, on sm_90 in bfloat16, forward and backward, with each element moved once.
  It is 8.9 for `silu`, `sigmoid`, `tanh`, `gelu`, `softplus`, `log`, `swiglu` and `bias_gelu`. It
  is 11.15 for `rms_norm`, `layer_norm`, `softmax`, `cross_entropy`, `cumsum`, `amax` and `amin`.
- `float64_per_element`, on sm_89 in float32. It is 0.1 for `adamw_step_`, and for `sum` and `mean`
  of a 4096 x 4096 tensor.

Row ops are compiled at lengths 64, 4,096 and 2^17. `--full` adds each power of two between, an odd
length, a shared row and strided rows. A formula of `@op` gets its `example` and a longer one, and
the built-in ones get the sizes of models. The vendor's `fmod` and the division in our own functions
may hold approximate instructions, since they estimate a quotient and then correct it.
"""
