"""The private names of torch that tracing a formula needs."""

from __future__ import annotations

import contextlib
from typing import Any

from torch.utils._python_dispatch import _disable_current_modes


def no_dispatch_modes() -> contextlib.AbstractContextManager[Any]:
    """What torch works out inside is neither made fake nor written into a graph."""
    return _disable_current_modes()
