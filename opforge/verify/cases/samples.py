"""The inputs that ops are checked on: special values first, then random ones."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence

import numpy as np
import torch

from ..bounds import floats
from ..bounds.floats import Array

Domain = tuple[float, float] | None

COUNT = 3 * 5 * 7 * 11
"""Elements per case. It is odd, so every vector loop has a tail, and it has many shapes."""

_SPECIAL_ROWS = 700


def generator(*key: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(repr(key).encode()))


def special_values(dtype: torch.dtype, many: bool) -> Array:
    """The edges of a real dtype; with `many`, those of the usual functions too."""
    if dtype is torch.bool:
        return np.array([False, True])
    if not dtype.is_floating_point:
        limits, bits = torch.iinfo(dtype), 8 * dtype.itemsize
        values = [0, 1, 2, 3, 7, 11, bits - 1, bits, bits + 3, 100, 2**24 + 1, 2**53 + 1]
        values += [2**k + 2 ** (k - 8) + 1 for k in (25, 54)]  # these round wrongly via a float
        values += [-v for v in values] + [limits.min, limits.min + 1, limits.max - 1, limits.max]
        kept = dict.fromkeys(v for v in values if limits.min <= v <= limits.max)
        return np.array(list(kept), floats.held_as(dtype))
    digits, tiny, top = floats.format_of(dtype)
    eps = 2.0 ** (1 - digits)
    sizes = [0.0, tiny * eps, tiny, eps, 0.5, 1, 2, 2.5, 3, top**0.5 * 2, top, math.inf, math.nan]
    if many:
        sizes += [tiny * (1 - eps), tiny**0.5, 1e-4, 0.25, 0.5 - eps / 4, 1 - eps / 2, 1 + eps]
        sizes += [1.5, math.pi / 2, math.pi, 4.75, 6, 7, 9, 18, 20, 60, 120, 127.5, 255.5, 448, 470]
        sizes += [math.log(top), math.log(top) + 0.5, -math.log(tiny), -math.log(tiny * eps)]
        sizes += [61440, 65520, 1 / eps - 0.5, 1 / eps + 1, 2.0**31, 2.0**63, top / 2]
        sizes += [1 + 2**-8 + 2**-40, 1 + 2**-8, 5 * 2**-25 + 2**-60]  # near ties of the halves
    return floats.rounded(np.array([v for size in sizes for v in (size, -size)]), dtype)


def ordinary(
    dtype: torch.dtype, count: int, rng: np.random.Generator, domain: Domain = None
) -> Array:
    """Values of the size that models hold, or spread evenly over `domain`."""
    if dtype is torch.bool:
        return rng.random(count) < 0.5
    if dtype.is_complex:
        return floats.joined(*(ordinary(dtype.to_real(), count, rng, domain) for _ in range(2)))
    if not dtype.is_floating_point:
        limits = torch.iinfo(dtype)
        low, high = np.clip(domain or (-20, 20), max(limits.min, -(2**62)), min(limits.max, 2**62))
        low = math.ceil(low)
        return rng.integers(low, max(low, math.floor(high)) + 1, count).astype(
            floats.held_as(dtype)
        )
    if domain is None:
        return floats.rounded(rng.normal(size=count) * rng.choice([0.5, 2, 8], count), dtype)
    low, high = domain
    low, high = (
        max(low, min(high, 0) - 1e3) if low == -math.inf else low,
        min(high, max(low, 0) + 1e3) if high == math.inf else high,
    )
    share = rng.random(count)
    return _kept_in(floats.rounded(low * (1 - share) + high * share, dtype), dtype, domain)


def _kept_in(x: Array, dtype: torch.dtype, domain: tuple[float, float]) -> Array:
    """Undo any rounding that left the domain."""
    low, high = (np.array(float(end)) for end in domain)
    low, high = floats.rounded(low, dtype, np.ceil), floats.rounded(high, dtype, np.floor)
    return np.clip(x, low, high).astype(x.dtype)


def anywhere(dtype: torch.dtype, count: int, rng: np.random.Generator) -> Array:
    """Values spread evenly over the dtype's bit patterns; half of the floats over 2^-30 to 2^30."""
    if dtype is torch.bool:
        return ordinary(dtype, count, rng)
    if dtype.is_complex:
        return floats.joined(*(anywhere(dtype.to_real(), count, rng) for _ in range(2)))
    bits = torch.from_numpy(rng.integers(0, 256, count * dtype.itemsize, np.uint8))
    x = floats.array_of(bits.view(dtype))
    if not dtype.is_floating_point:
        return x
    near = floats.rounded(rng.normal(size=count) * np.exp2(rng.uniform(-30, 30, count)), dtype)
    return np.where(np.isnan(x) | (rng.random(count) < 0.5), near, x)


def _special_rows(dtypes: Sequence[torch.dtype], rng: np.random.Generator) -> list[Array]:
    """Every combination of special values, or a random choice where they are too many."""
    real = [part for d in dtypes for part in [d.to_real()] * (1 + d.is_complex)]
    values = [special_values(dtype, many=len(real) == 1) for dtype in real]
    if math.prod(map(len, values)) <= _SPECIAL_ROWS:
        columns = [grid.ravel() for grid in np.meshgrid(*values, indexing="ij")]
    else:
        columns = [rng.choice(choices, _SPECIAL_ROWS) for choices in values]
        # With many inputs a row of nothing but edges is nearly always NaN.
        plain = [ordinary(dtype, _SPECIAL_ROWS, rng) for dtype in real]
        keep = [rng.random(_SPECIAL_ROWS) < 2 / len(real) for _ in real]
        columns = list(map(np.where, keep, columns, plain))
    found = iter(columns)
    return [floats.joined(*(next(found) for _ in range(1 + d.is_complex))) for d in dtypes]


def columns(
    dtypes: Sequence[torch.dtype],
    domains: Sequence[Domain],
    rng: np.random.Generator,
    confined: bool = True,
) -> list[Array]:
    """`COUNT` values for each input. Unless `confined`, only the ordinary ones keep to a domain."""
    found = []
    for special, dtype, domain in zip(_special_rows(dtypes, rng), dtypes, domains, strict=True):
        x = ordinary(dtype, COUNT, rng, domain)
        wild = np.concatenate([special, anywhere(dtype, (COUNT - len(special)) // 2, rng)])
        allowed = np.ones(len(wild), bool)
        if domain is not None and confined:
            for part in floats.parts(wild):
                allowed &= (part.astype(float) >= domain[0]) & (part.astype(float) <= domain[1])
            if dtype.is_floating_point:
                x[len(wild) : len(wild) + 2] = _kept_in(
                    np.array([-np.inf, np.inf], x.dtype), dtype, domain
                )
        x[: len(wild)] = np.where(allowed, wild, x[: len(wild)])
        found.append(x)
    return found


def seeds(dtype: torch.dtype, count: int, rng: np.random.Generator) -> Array:
    """Incoming gradients: of either sign, and near 1, so that they hide nothing."""
    if dtype.is_complex:
        return floats.joined(*(seeds(dtype.to_real(), count, rng) for _ in range(2)))
    return floats.rounded(rng.uniform(0.5, 2, count) * rng.choice([-1, 1], count), dtype)
