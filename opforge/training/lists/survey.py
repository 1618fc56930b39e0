"""One look at all the tensors of a call on lists: their kinds, sizes, addresses and overlaps.

`templates/survey.h` does the same natively, and takes over once lists keep coming.
"""

from __future__ import annotations

import array
import bisect
import enum
import itertools
from collections.abc import Callable
from typing import Any

import torch

from ...backends.layout import geometry_of
from ...runtime import torch_private
from ...runtime.launcher import native
from ...spec import limits

Survey = tuple[bytes, bytes, bool]
"""Two tables of int64, and whether memory that is written may belong to a second tensor as well.

The first has a row for each item, with a word for each column. A word stands for all that a call
depends on in a tensor but for its sizes, and its two lowest bits are a `Role`. The second has a row
with each item's number of elements, and then one with the addresses of each column.
"""

_SURVEYS_BEFORE_NATIVE = 8
_kinds: dict[tuple[Any, ...], int] = {}
_serials, _surveys = itertools.count(1), itertools.count()
_native: list[Callable[..., Survey | None] | None] = []


class Role(enum.IntEnum):
    """An item's lead is its first tensor with the most elements, and then the most dimensions."""

    NO_TENSOR = 0
    LIKE_THE_LEAD = 1
    """It has the shape and strides of a lead whose elements are adjacent."""
    ONE_ELEMENT = 2
    IRREGULAR = 3


def survey(columns: list[Any], items: int, written: bytes) -> Survey | None:
    """None unless each tensor is plain memory that is all there. `written` flags the columns."""
    if not _native and next(_surveys) >= _SURVEYS_BEFORE_NATIVE:
        _native.append(native.surveyor())
    found = _native[0](columns, items, written) if _native and _native[0] else None
    return found or in_python(columns, items, written)


def reach(x: torch.Tensor) -> int:
    """The bytes from a tensor's address to the end of its last element."""
    if x.is_contiguous():
        return x.nbytes
    return geometry_of(x).bounds()[1] * x.itemsize


def lacks_storage(x: torch.Tensor) -> bool:
    needed = x.storage_offset() * x.itemsize + reach(x)
    return x.numel() > 0 and (x.untyped_storage().nbytes() < needed or not x.data_ptr())


def in_python(columns: list[Any], items: int, written: bytes) -> Survey | None:
    kinds, table = array.array("q"), array.array("q", bytes(8 * items * (1 + len(columns))))
    spans: tuple[list[tuple[int, int]], ...] = [], []
    for item in range(items):
        values = [x[item] if type(x) is list else x for x in columns]
        tensors = {c: x for c, x in enumerate(values) if type(x) in torch_private.PLAIN_TYPES}
        if not all(torch_private.is_plain(x) and not lacks_storage(x) for x in tensors.values()):
            return None
        lead = max(tensors.values(), key=lambda x: (x.numel(), x.dim()), default=None)
        table[item] = 0 if lead is None else lead.numel()
        run = lead if lead is not None and _is_run(lead) else None
        kinds.extend(_kind(x) | _role(x, run) if c in tensors else 0 for c, x in enumerate(values))
        targets = [id(x) for c, x in tensors.items() if written[c]]
        for c, x in tensors.items():
            if x.numel():
                table[(1 + c) * items + item] = start = x.data_ptr()
                if written[c] or id(x) not in targets:
                    spans[written[c]].append((start, start + reach(x)))
    return kinds.tobytes(), table.tobytes(), _meet(spans[0], sorted(spans[1]))


def _kind(x: torch.Tensor) -> int:
    """Below zero, so that it is none of the native ones."""
    key = torch_private.key_bits(x), x.dtype, x.get_device(), x.requires_grad, not x.dim()
    return _kinds.get(key) or _kinds.setdefault(key, -4 * next(_serials))


def _steps(x: torch.Tensor) -> list[tuple[int, int]]:
    return [(step, size) for size, step in zip(x.shape, x.stride(), strict=True) if size != 1]


def _is_run(x: torch.Tensor) -> bool:
    wanted = 1
    for step, size in sorted(_steps(x)):
        wanted *= size * (step == wanted)
    return wanted > 0 and x.dim() <= limits.MAX_DIMS


def _role(x: torch.Tensor, lead: torch.Tensor | None) -> Role:
    if lead is None:
        return Role.IRREGULAR
    if x.shape == lead.shape and (x.stride() == lead.stride() or _steps(x) == _steps(lead)):
        return Role.LIKE_THE_LEAD
    return Role.ONE_ELEMENT if x.numel() == 1 and x.dim() <= lead.dim() else Role.IRREGULAR


def _meet(read: list[tuple[int, int]], written: list[tuple[int, int]]) -> bool:
    if any(b[0] < a[1] for a, b in itertools.pairwise(written)):
        return True
    ends = [end for _, end in written]
    after = ((bisect.bisect_right(ends, start), end) for start, end in read)
    return any(k < len(written) and written[k][0] < end for k, end in after)
