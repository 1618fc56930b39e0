"""Reaching the values inside a call's arguments or results."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch


def mapped(function: Callable[[Any], Any], tree: Any) -> Any:
    """`tree` with `function` applied to all that is no list, tuple, dict or slice."""
    kind = type(tree)
    if kind is tuple or kind is list:
        return kind([mapped(function, item) for item in tree])
    if kind is dict:
        return {key: mapped(function, item) for key, item in tree.items()}
    if kind is slice:
        return slice(*mapped(function, (tree.start, tree.stop, tree.step)))
    if isinstance(tree, tuple) and kind is not torch.Size:
        items = [mapped(function, item) for item in tree]
        return kind(*items) if hasattr(tree, "_fields") else kind(items)
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    """What `mapped` visits, in its order."""
    found: list[Any] = []
    mapped(found.append, tree)
    return found
