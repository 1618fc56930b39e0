"""`backend="opforge"` from a checkout that is not installed, and so has no entry point."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from . import torch_private


def _backend(*args: Any, **kwargs: Any) -> Any:
    from ..fusion.compiling import compile_graph

    return compile_graph(*args, **kwargs)


class _DynamoWatcher:
    """An import hook that finds nothing. Importing Dynamo takes seconds, so it waits for that."""

    done = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if not self.done and name.startswith("torch._dynamo."):
            self.done = torch_private.register_backend_if_loaded("opforge", _backend)


def announce_backend() -> None:
    in_checkout = (Path(__file__).parents[2] / "pyproject.toml").exists()
    if in_checkout and not torch_private.register_backend_if_loaded("opforge", _backend):
        sys.meta_path.insert(0, _DynamoWatcher())
