"""Letting `isinstance` in a user's code see a traced value as what it stands for.

A `__class__` would also deceive torch's C++, which then reads wild memory. A change to `builtins`
would break Dynamo for good if it were imported meanwhile. So a file whose code asks while this
thread traces is lent a global `isinstance`, which differs for traced values alone.
"""

from __future__ import annotations

import collections
import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import torch

_LIBRARIES = tuple(
    os.path.dirname(path) + os.sep for path in (os.path.dirname(__file__), torch.__file__)
)
_STANDARD = ("<frozen", os.path.dirname(os.__file__) + os.sep)
_lock = threading.RLock()
_borrowers: collections.Counter[int] = collections.Counter()
"""How many traces have lent to each dict of globals, by id."""


def _is_users(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_filename.startswith(_LIBRARIES):
        return code is torch.is_tensor.__code__
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return not (package in sys.stdlib_module_names and code.co_filename.startswith(_STANDARD))


def _as_the_user_sees(x: Any, kinds: Any, /) -> bool:
    if isinstance(x, kinds):
        return True
    if not hasattr(type(x), "stands_for") or not _is_users(sys._getframe(1)):
        return False
    with contextlib.suppress(TypeError):
        return issubclass(x.stands_for, kinds)
    return False


@contextlib.contextmanager
def answered(on_forward: Callable[[FrameType], None]) -> Iterator[None]:
    """Around code of a user's that is given traced values. `on_forward` sees each `forward`."""
    lent: dict[int, dict[str, Any]] = {}

    def on_call(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name == "forward":
            on_forward(frame)
        if event == "call" and "isinstance" in frame.f_code.co_names:
            home = frame.f_globals
            if id(home) not in lent and _is_users(frame):
                with _lock:
                    if home.setdefault("isinstance", _as_the_user_sees) is _as_the_user_sees:
                        lent[id(home)] = home
                        _borrowers[id(home)] += 1

    # Whichever of the thread's two hooks a debugger or a profiler has left free.
    by_profile = sys.gettrace() is not None and sys.getprofile() is None
    current: Any = sys.getprofile if by_profile else sys.gettrace
    install: Any = sys.setprofile if by_profile else sys.settrace
    outer = current()
    install(on_call)
    try:
        yield
    finally:
        if current() in (on_call, None):  # else the formula has started a debugger
            install(outer)
        with _lock:
            for key, home in lent.items():
                _borrowers[key] -= 1
                if not _borrowers[key]:
                    del _borrowers[key]
                    home.pop("isinstance", None)
