"""`table[code]`, between two kernels. Torch reads the entries, and checks each position."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..backends.outline import Outline, UnrecordableError
from ..spec import dtypes
from . import autograd


def looked_up(name: str, table: Any, code: Any) -> torch.Tensor:
    if Outline in (type(table), type(code)):
        raise UnrecordableError("it looks up in a table")
    if autograd.needs_gradient([table]):
        raise RuntimeError(
            f"{name}: in `table[code]` the table cannot need a gradient; detach it before the call"
        )
    length, flat = table.shape[0], code.reshape(-1)
    if table.device.type == "cpu":
        try:
            return table[flat].view(code.shape)
        except IndexError:
            raise IndexError(
                f"{name}: a code in `table[code]` is out of range for a table of {length}"
            ) from None
    # A check would wait for the device, so a bad code reads an entry that is added for it.
    missing = table.new_full((1,), math.nan if dtypes.is_inexact(table.dtype) else 0)
    flat = torch.where(flat < 0, flat + length, flat)
    flat = torch.where((flat < 0) | (flat >= length), length, flat)
    return torch.cat([table, missing])[flat].view(code.shape)
