"""The spec of the conjugate. `run.py` loads it together with its C source."""

import numpy as np

import opforge as of

conjugate = of.define(
    of.ElementwiseSpec(
        "conjugate",
        lambda x: of.extern("conjugate", x),
        dtypes=(*of.FLOATS, *of.COMPLEX),
        # The gradient is the op itself, so every higher order follows.
        gradient=lambda grad, x: conjugate(grad),
        reference=np.conj,
        max_ulp=0,
    )
)
