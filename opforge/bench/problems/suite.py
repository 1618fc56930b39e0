"""The fixed suite: a covering set of ops, dtypes, sizes, layouts and modes.

Each row below gives one op once at each size. Dtypes, layouts and modes rotate along the rows
and down the columns, so that each meets every size. The set is fixed so that runs compare:
do not change it to suit a result.
"""

from __future__ import annotations

import dataclasses
from typing import Any

import torch

from ...ops.special import lgamma
from ...spec.define import elementwise
from .cases import BACKWARD, BOTH, FORWARD, OUT, Case

SIZES = (64, 2**12, 2**16, 1_000_003, 2**20, 2**24)
_ON_A_GPU = {2**20: 2**22, 2**24: 2**26}

_DTYPES = {"f32": torch.float32, "b16": torch.bfloat16, "f16": torch.float16}
_DTYPES |= {"f64": torch.float64, "i8": torch.int8, "c64": torch.complex64}
_LAYOUTS = {"-": "flat", "row": "row", "col": "column", "3": "short", "T": "transposed"}
_LAYOUTS |= {"CL": "channels-last", "step": "stepped", "half": "halves"}

# A cell is dtype[>target]/layout[/dim]; a plus adds the backward.
_GRID = """
copysign     f32/-       b16/row     f32/-       f64/step    b16/col+    f32/-
add          f32/-       c64/-       i8/row      f32/3       b16/CL      b16/col
add          b16/row+    f32/T       f32/col+    b16/-       c64/half    i8/-
cast         f32>b16/-   f16>f32/-   f32>i8/-    b16>f32/-   f32>f16/CL  f64>f32/-
cast         i8>f32/-    f64>f32/T   b16>f32/-+  f32>f16/-   i8>f32/step f32>b16/-
exp          f32/-       b16/step    f64/-       f32/-+      f32/-       b16/-
tanh         b16/-       f32/-+      f32/half    b16/T       f64/-       f32/step
gelu         f32/CL      b16/-       b16/-+      f32/-       f32/3       b16/CL+
swiglu       f32/-       f32/half    b16/T       b16/half+   f32/half+   f32/-
swiglu       f32/-+      b16/CL+     f32/step    f32/col     b16/-       b16/half+
bias_gelu    b16/row     f32/3+      f32/CL      b16/row     b16/3+      f32/row+
softcap      f32/step    f64/-       b16/3       f32/CL+     b16/T+      f32/-
adamw_step_  f32/-       f32/-       b16/-       f32/-       f32/CL      b16/-
sum          f32/-       b16/-/1     f32/-/0     b16/-       f32/3/1     f32/-
contiguous   f32/T       b16/half    i8/T        f32/step    b16/CL      f32/T
"""


@elementwise
def less_lgamma(x: Any, a: Any) -> Any:
    """Nearly all its work is on `a`, which its cases broadcast."""
    return x - lgamma(a)


_EXTRA = (
    Case("less_lgamma", torch.float32, 2**16, "row"),
    Case("less_lgamma", torch.float32, 2**20, "column", BOTH),
    Case("less_lgamma", torch.float32, 2**20, "scalar"),
    Case("copysign", torch.float32, 2**24, "transposed"),
    Case("channels_last", torch.float32, 2**24),
    Case("windows", torch.float32, 2**24, mode=BACKWARD),
    # Bound by memory, with no allocation to hide it: these are held against the copy.
    Case("copysign", torch.float32, 2**24, mode=OUT),
    Case("add", torch.float32, 2**24, "row", OUT),
    Case("add", torch.bfloat16, 2**24, mode=OUT),
    Case("cast", torch.float32, 2**24, mode=OUT, arguments={"dtype": torch.bfloat16}),
    Case("cast", torch.float16, 2**24, mode=OUT, arguments={"dtype": torch.float32}),
    Case("contiguous", torch.float32, 2**24, "transposed", OUT),
)


def _case(op: str, size: int, cell: str) -> Case:
    dtypes, layout, *dim = cell.removesuffix("+").split("/")
    dtype, *target = (_DTYPES[name] for name in dtypes.split(">"))
    arguments: dict[str, Any] = {"dtype": target[0]} if target else {}
    arguments |= {"dim": int(dim[0])} if dim else {}
    mode = BOTH if cell.endswith("+") else FORWARD
    return Case(op, dtype, size, _LAYOUTS[layout], mode, arguments)


def cases(device: torch.device) -> list[Case]:
    """The suite. On a GPU its two largest sizes are four times as large."""
    found = list(_EXTRA)
    for op, *cells in map(str.split, _GRID.strip().splitlines()):
        found += [_case(op, size, cell) for size, cell in zip(SIZES, cells, strict=True)]
    if device.type != "cpu":
        found = [dataclasses.replace(c, size=_ON_A_GPU.get(c.size, c.size)) for c in found]
    return sorted(found, key=lambda case: (case.size, case.mode == OUT))
