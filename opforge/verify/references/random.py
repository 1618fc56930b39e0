"""The random generator and what is made of its words, in NumPy."""

from __future__ import annotations

from typing import Any

import numpy as np

_WORD = 2**32
_TURNS = ((13, 15, 26, 6), (17, 29, 16, 24))


def threefry_2x32(key: Any, counter: Any, rounds: int = 13) -> tuple[Any, Any]:
    """As in the paper. The key and the counter are 64-bit integers, whose low half comes first."""
    k1, k0 = np.divmod(np.asarray(key).astype(np.uint64), _WORD)
    c1, c0 = np.divmod(np.asarray(counter).astype(np.uint64), _WORD)
    schedule = [k0, k1, 0x1BD11BDA ^ k0 ^ k1]
    x0, x1 = c0, c1
    for group in range(rounds // 4 + 1):
        x0 = (x0 + schedule[group % 3]) % _WORD
        x1 = (x1 + schedule[(group + 1) % 3] + group) % _WORD
        for turn in _TURNS[group % 2][: rounds - 4 * group]:
            x0 = (x0 + x1) % _WORD
            wrapped, kept = np.divmod(x1 * 2**turn, _WORD)
            x1 = (wrapped + kept) ^ x0
    return x0, x1
