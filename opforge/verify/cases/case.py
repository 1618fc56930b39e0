"""A case: one call, what it must give, and the comparison of the two."""

from __future__ import annotations

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch

from ...spec import registry
from ...spec.dtypes import name_of
from ..bounds import floats
from ..bounds.expected import Expected
from ..bounds.floats import Array

Outcome = dict[str, torch.Tensor]
"""What a call gave, under labels such as "result" and "gradient of x"."""

_LEAST_SHARE = 0.25


class Tier(enum.IntEnum):
    """The smallest set of checks that a case belongs to."""

    CORE = 0
    """The covering set on every back end, the slow ones too."""
    COVERING = 1
    FULL = 2


class FaultError(Exception):
    """A call did something wrong beyond its values, such as writing outside its output."""


class Note(NamedTuple):
    """What the author of an op should know, though every check passes."""

    claim: str
    example: str = ""


@dataclass(eq=False)
class Case:
    op: str
    dtype: torch.dtype
    label: str
    tier: Tier
    run: Callable[[torch.device], Outcome]
    expect: Callable[[], Mapping[str, Expected]]
    repeats: Case | None = None
    """A case on the same values, whose bits this one must give again."""
    rests_on: Case | None = None
    """For a case with too few values to prove anything, one that must be judged for it to count."""
    remark: Callable[[Outcome], list[Note]] | None = None
    gaps: list[str] = field(default_factory=list)
    """What `run` found that it could not check."""
    degenerate: bool = False
    """Whether NaN may be all that is due, as for the variance of one element."""
    across_batches: bool = False
    """Whether it repeats a case in another batch, as only the fused kernels promise to."""

    @cached_property
    def expected(self) -> Mapping[str, Expected]:
        return self.expect()


@dataclass(frozen=True)
class Mismatch:
    what: str
    got: str
    wanted: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    index: tuple[int, ...] | None = None
    count: int = 1
    undefined: bool = False
    """Whether the reference is NaN at every wrong element, so that the input may be to blame."""


@dataclass
class Tally:
    compared: int = 0
    unbounded: int = 0
    """Elements for which no bound follows, and which were therefore not compared."""
    worst_ulp: float | None = None

    def add(self, other: Tally) -> None:
        self.compared += other.compared
        self.unbounded += other.unbounded
        if other.worst_ulp is not None:
            self.worst_ulp = max(self.worst_ulp or 0, other.worst_ulp)


def _smallest(wrong: Array, expected: Expected) -> int:
    """Of the wrong elements, the one whose inputs are smallest."""
    size = np.zeros(len(wrong))
    for x in expected.inputs.values():
        size += np.nan_to_num(floats.size(x).astype(float), nan=np.inf, posinf=np.inf)
    candidates = np.flatnonzero(wrong)
    return int(candidates[np.argmin(size[candidates])])


def _mismatch(
    what: str, got: torch.Tensor, wrong: Array, expected: Expected, wanted: Callable[[int], str]
) -> Mismatch:
    i = _smallest(wrong, expected)
    return Mismatch(
        what,
        floats.text(floats.array_of(got).ravel()[i]),
        wanted(i),
        {name: floats.text(x[i]) for name, x in expected.inputs.items()},
        tuple(map(int, np.unravel_index(i, got.shape))),
        int(wrong.sum()),
    )


def _wanted(expected: Expected, i: int) -> str:
    low, high = expected.bound.low.ravel()[i], expected.bound.high.ravel()[i]
    if not expected.bound.uncertain.ravel()[i]:
        return floats.text(low)
    span = f"from {floats.text(low)} to {floats.text(high)}"
    return span if expected.true is None else f"{floats.text(expected.true[i])} ({span})"


def _beyond_norm(what: str, got: Array, true: Array, limit: float) -> Mismatch | None:
    errors = floats.size(floats.widened(got) - true.ravel())[np.isfinite(true.ravel())]
    norm = float(np.sqrt(np.square(errors).sum()))
    if norm <= limit:
        return None
    wanted = f"at most {limit:.3g}, by the error of the same code in eager torch"
    return Mismatch(what, f"an error whose norm is {norm:.3g}", wanted, count=len(errors))


def judged(what: str, got: torch.Tensor, expected: Expected, tally: Tally) -> Mismatch | None:
    bound = expected.bound.reshaped(np.ravel)
    x = floats.array_of(got).ravel()
    tally.add(Tally(int((~bound.unbounded).sum()), int(bound.unbounded.sum())))
    true = expected.unrounded if expected.true is None else expected.true
    if true is not None and not bound.unbounded.all():
        errors = floats.ulp_error(x, true.ravel(), expected.dtype)[~bound.unbounded].astype(float)
        tally.add(Tally(worst_ulp=float(errors[np.isfinite(errors)].max(initial=0))))
    wrong = ~bound.holds(x, expected.nan_bits)
    if got.dtype is torch.bool:
        wrong |= got.view(torch.uint8).cpu().numpy().ravel() > 1
    if not wrong.any():
        return None if expected.norm is None else _beyond_norm(what, x, *expected.norm)
    defined = wrong & (expected.nan_bits | ~np.isnan(bound.low))
    shown = defined if defined.any() else wrong
    found = _mismatch(what, got, shown, expected, lambda i: _wanted(expected, i))
    return replace(found, count=int(wrong.sum()), undefined=not defined.any())


def repeated(
    what: str, got: torch.Tensor, first: torch.Tensor, expected: Expected, source: str
) -> Mismatch | None:
    """`got` must have the bits of `first`. `source` says in words where that came from."""
    before = floats.array_of(first).ravel()
    wrong = ~floats.same(floats.array_of(got).ravel(), before, expected.nan_bits)
    if not wrong.any():
        return None
    return _mismatch(
        what, got, wrong, expected, lambda i: f"{floats.text(before[i])}, which {source}"
    )


def why_thin(case: Case, outcome: Outcome) -> str | None:
    """Why too little of some result or gradient is compared for the case to pass, if so."""
    advice = "; say with `domain=` which inputs the op is for" * (
        case.op
        not in (*registry.BUILTINS, *registry.ROW_OPS, *registry.AXIS_OPS, *registry.RANDOM_OPS)
    )
    for what, expected in case.expected.items():
        bounded = ~expected.bound.unbounded
        if what in outcome and bounded.size:
            of = "a gradient" if what.startswith("gradient") else "the result"
            if bounded.mean() < _LEAST_SHARE:
                return f"an error bound follows for under a quarter of {of}{advice}"
            if (bounded & ~np.isnan(expected.bound.low)).mean() < _LEAST_SHARE:
                return f"{of} is mostly NaN, in the reference too{advice}"
    return None


def compare(case: Case, outcome: Outcome, first: Outcome | None, tally: Tally) -> list[Mismatch]:
    """`first` is the outcome of the case that this one repeats."""
    found: list[Mismatch | None] = []
    for what, got in outcome.items():
        expected = (case.repeats or case).expected.get(what.removesuffix(" in `out`"))
        if expected is None:
            continue
        shape = got.shape if case.repeats else expected.bound.low.shape
        if (got.dtype, got.shape, got.numel()) != (expected.dtype, shape, expected.bound.low.size):
            describe = "a {} tensor of shape {}".format
            have = describe(name_of(got.dtype), tuple(got.shape))
            found.append(Mismatch(what, have, describe(name_of(expected.dtype), tuple(shape))))
        elif first is not None:
            tally.add(Tally(got.numel()))
            source = "the same input gives in a contiguous tensor"
            source = "the same row gives in another batch" if case.across_batches else source
            found.append(
                repeated(what, got, first[what.removesuffix(" in `out`")], expected, source)
            )
        else:
            found.append(judged(what, got, expected, tally))
    return [mismatch for mismatch in found if mismatch is not None]
