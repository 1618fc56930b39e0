"""The random generator and what is made of its words, in NumPy."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch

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


class Draws:
    """The numbers of one call of a formula, in the order in which it asks for them."""

    def __init__(self, seed: int) -> None:
        self.seed, self.streams = seed, 0

    def words(self, shape: Any) -> tuple[Any, Any]:
        key = (self.seed + self.streams * 0x9E3779B97F4A7C15) % 2**64
        self.streams += 1
        return threefry_2x32(key, np.arange(math.prod(shape)).reshape(shape))

    def uniform(self, shape: Any, dtype: torch.dtype) -> Any:
        if dtype.is_complex:
            return self.uniform(shape, dtype.to_real()) + 1j * self.uniform(shape, dtype.to_real())
        return _fraction(self.words(shape), dtype)

    def normal(self, shape: Any, dtype: torch.dtype) -> Any:
        first = self.words(shape)
        if dtype.to_real() is torch.float64:
            level = 1 - _fraction(first, torch.float64)
            turns = _fraction(self.words(shape), torch.float64)
        else:
            level = ((first[0] // 2).astype(np.float32) + np.float32(0.5)) / np.float64(2**31)
            turns = _fraction(first[::-1], torch.float32)
        # Whole quarter turns are taken out first, so that a small cosine keeps its digits.
        quarters = np.rint(4 * turns)
        turn = np.array([1, 1j, -1, -1j, 1])[quarters.astype(int)]
        point = np.sqrt(-2 * np.log(level)) * turn * np.exp(2j * np.pi * (turns - quarters / 4))
        return point / np.sqrt(2) if dtype.is_complex else point.real

    def kept(self, shape: Any, chance: float) -> Any:
        """The elements that dropout keeps."""
        return self.words(shape)[0] >= min(math.floor(chance * _WORD), _WORD - 1)

    def chances(self, shape: Any, source: torch.dtype, target: torch.dtype) -> Any:
        """Stochastic rounding goes away from 0 where x is more than this share of the way there."""
        words = self.words(shape)
        if source is not torch.float64 and target is torch.bfloat16:
            return words[0] // 2**16 / 2**16
        return _fraction(words, torch.float64 if source is torch.float64 else torch.float32)


def _fraction(words: tuple[Any, Any], dtype: torch.dtype) -> Any:
    """The leading bits that `dtype` holds, after the point. float64 has 27 of the first word."""
    if dtype is torch.float64:
        return (words[0] // 2**5 * 2**26 + words[1] // 2**6) / 2**53
    step = torch.finfo(dtype).eps / 2
    return np.floor(words[0] / _WORD / step) * step


def neighbour(x: Any, chances: Any, dtype: torch.dtype) -> Any:
    """x rounded to the spacing of `dtype`, whose largest value is left to a cast."""
    limits = torch.finfo(dtype)
    with np.errstate(all="ignore"):
        size = np.abs(x)
        spacing = np.ldexp(limits.eps, np.frexp(np.clip(size, limits.tiny, limits.max))[1] - 1)
        share, steps = np.modf(size / spacing)
        return np.copysign((steps + (share > chances)) * spacing, x)
