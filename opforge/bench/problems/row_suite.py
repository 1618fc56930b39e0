"""The suite's cases along rows. Like the others they are fixed: change none to suit a result.

Each op is timed forward and with backward, in float32 and in bfloat16, and lengths rotate.
"""

from __future__ import annotations

import math
from typing import Any

import torch
import torch.nn.functional as F

from ...spec.define import rowwise
from .cases import BOTH, FORWARD, Case


@rowwise
def own_rms_norm(x: Any, weight: Any, eps: float = 1e-6) -> Any:
    """RMSNorm as a user writes it, to be timed beside the built-in."""
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + eps) * weight


@rowwise
def dropout_add_norm(
    x: Any, bias: Any, residual: Any, weight: Any, shift: Any, p: float = 0.1
) -> Any:
    """What ends each half of a BERT layer. It is in no suite, whose means it would flatter."""
    return F.layer_norm(F.dropout(x + bias, p) + residual, x.shape[-1:], weight, shift)


_DTYPES = {"f32": torch.float32, "b16": torch.bfloat16}

# A cell is shape/dtype; a plus adds the backward. With /T the rows are the columns of memory.
_GRID = """
rms_norm       4096x1024/f32     4096x1024/f32+     2048x4096/b16     2048x4096/b16+
own_rms_norm   4096x1024/f32     4096x1024/f32+     2048x4096/b16     2048x4096/b16+
rms_norm       65536x64/b16      512x576/f32+       4x1048576/f32
layer_norm     2048x4096/f32     8192x768/f32+      4096x1024/b16     65536x64/b16+
layer_norm     32x128000/f32+    512x768/f32        16384x256/f32/T   524288x8/f32+
softmax        4096x1024/f32     65536x64/f32+      64x128000/b16     8192x512/b16+
softmax        256x32000/f32+    1048576x4/f32      2x2097152/f32     4096x1024/f32/T
cross_entropy  64x128000/f32     256x32000/f32+     256x32000/b16     64x128000/b16+
cross_entropy  4096x1000/f32+    65536x64/f32       2048x4096/b16+
rope           32x2048x64/f32    32x2048x128/f32+   32x2048x128/b16   32x2048x64/b16+
rope           9x512x64/f32+     16x1024x256/f32
scan           4096x1024/f32     4096x1024/f32+     65536x64/b16      16384x256/b16+
scan           32x128000/f32     65536x64/f32+
"""


def _case(op: str, cell: str, scale: int) -> Case:
    sizes, dtype, *turned = cell.removesuffix("+").split("/")
    first, *rest = map(int, sizes.split("x"))
    shape, layout, arguments = (first * scale, *rest), "transposed" if turned else "flat", {}
    if turned and op == "softmax":  # torch has a kernel for this, which a view would not reach
        shape, layout, arguments = shape[::-1], "flat", {"dim": 0}
    mode = BOTH if cell.endswith("+") else FORWARD
    return Case(op, _DTYPES[dtype], math.prod(shape), layout, mode, arguments, shape, True)


def cases(device: torch.device) -> list[Case]:
    """On a GPU there are four times as many rows."""
    scale = 1 if device.type == "cpu" else 4
    lines = map(str.split, _GRID.strip().splitlines())
    return [_case(op, cell, scale) for op, *cells in lines for cell in cells]
