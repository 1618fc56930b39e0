"""The block sizes that `opforge bench --tune` found, kept in the cache for each kind of GPU."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Mapping

import torch

from ...codegen.triton_blocks import Size
from .. import cache
from ..work import Loop, Work
from .plan import kind_of

FORMAT = 1
CANDIDATES = tuple(Size(count, threads) for count in (1, 2, 4, 8, 16) for threads in (128, 256))


def key_of(loop: Loop) -> str:
    return f"{kind_of(loop.layout)}-{loop.graph.digest[:32]}"


def _file_name(device: torch.device) -> str:
    import triton

    described = f"{torch.cuda.get_device_name(device)} {triton.__version__}"
    return f"tuned-{cache.digest(described.encode())}.json"


@functools.cache
def winners(device: torch.device) -> dict[str, Size]:
    """By `key_of`. A file that is missing, damaged or of another format has none."""
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        stored = json.loads((cache.directory() / _file_name(device)).read_bytes())
        if stored["format"] == FORMAT:
            sizes = stored["sizes"].items()
            return {key: CANDIDATES[CANDIDATES.index(Size(*size))] for key, size in sizes}
    return {}


def keep(device: torch.device, found: Mapping[str, Size | None]) -> None:
    """Add to what is stored for this kind of GPU. None gives a kernel back to the rule."""
    name = _file_name(device)
    with cache.exclusive(name, ()):
        winners.cache_clear()
        sizes = {key: size for key, size in {**winners(device), **found}.items() if size}
        cache.write(name, json.dumps({"format": FORMAT, "sizes": sizes}, indent=1).encode())
    winners.cache_clear()


def size_for(device: torch.device, work: Work, count: int, rule: Size) -> Size:
    """A sum always takes the rule's size: another would change its order, and so its bits."""
    if not isinstance(work, Loop) or work.sums or not winners(device):
        return rule
    return winners(device).get(key_of(work), rule)
