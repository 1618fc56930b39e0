"""`table[code]`, between two kernels. Torch reads the entries, and checks each position."""

from __future__ import annotations

from typing import Any

import torch

from ..backends.outline import Outline, UnrecordableError
from . import autograd


def looked_up(name: str, table: Any, code: Any) -> torch.Tensor:
    if Outline in (type(table), type(code)):
        raise UnrecordableError("it looks up in a table")
    if autograd.needs_gradient([table]):
        raise RuntimeError(
            f"{name}: in `table[code]` the table cannot need a gradient; detach it before the call"
        )
    try:
        return table[code.reshape(-1)].view(code.shape)
    except IndexError:
        raise IndexError(
            f"{name}: a code in `table[code]` is out of range for a table of {table.shape[0]}"
        ) from None
