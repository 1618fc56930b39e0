"""Keeping Ctrl-C and its like out of work that must happen whole."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any

from torch.compiler import is_dynamo_compiling

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGALRM", "SIGUSR1", "SIGUSR2", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


def uninterrupted() -> contextlib.AbstractContextManager[None]:
    """The Python handlers of the signals that stop a job run after this block, not inside it."""
    return contextlib.nullcontext() if is_dynamo_compiling() else _deferring()


@contextlib.contextmanager
def _deferring() -> Iterator[None]:
    handlers: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():  # no other runs them
        handlers = {n: own for n in _SIGNALS if callable(own := signal.getsignal(n))}
    with contextlib.ExitStack() as late, contextlib.ExitStack() as restoring:

        def note(number: int, frame: Any) -> None:
            late.callback(handlers[number], number, frame)

        for number, own in handlers.items():
            restoring.callback(signal.signal, number, own)
            signal.signal(number, note)
        yield
