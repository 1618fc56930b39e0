"""The types of a call's results, found without data.

An op with a formula has rules for that. Any other call is tried on meta tensors, at several sizes
for `None`: a size that never changes is taken as fixed, and each run checks that it is.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ...fusion import Ref, Step
from ...runtime import torch_private
from ...runtime.resolve import resolve
from ...spec import geometry
from ...spec.dtypes import number_dtype
from ...spec.op import Op
from ...spec.specs import ReductionSpec
from .. import nested
from .tape import TRIALS, Action, Dim, Shape, Slot, broadcast

_LAYOUT_QUERIES = ("stride", "storage_offset", "is_contiguous")
_MAY_RETURN_INPUT = ("contiguous", "to", "reshape", "flatten")


def _meta(shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
    """It has storage to spare: how much a feed has is for `as_strided` to check in each run."""
    storage = torch.empty(max(math.prod(shape), 1 << 48), dtype=dtype, device="meta")
    return storage.as_strided(shape, geometry.row_major(shape))


def formula_step(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Step, bool] | None:
    """The step for a call whose traced arguments are slots, and whether it gives a tuple.

    None if it draws: fused with others it would no longer get the numbers of an eager call.
    """

    def example(leaf: Any) -> Any:
        if not isinstance(leaf, Slot):
            return leaf
        if leaf.shape is None:
            return leaf.trials[0]
        return _meta([1 if isinstance(n, Dim) else n for n in leaf.shape], leaf.dtype)

    call = resolve(op, *nested.mapped(example, (args, kwargs)))
    if call.draws:
        return None
    spec = op.spec
    values, options = spec.bind(args, kwargs)
    options.pop("out", None)
    read = [value for value in values if isinstance(value, Slot)]
    shape = broadcast([slot.shape or () for slot in read])
    if isinstance(spec, ReductionSpec):
        shape = _reduced(shape, **options)
    fed = any(slot.fed for slot in read)
    results = tuple(Slot(dtype, shape, fed) for _, dtype in call.result_shapes())
    arguments = tuple(Ref(value) if isinstance(value, Slot) else value for value in values)
    return Step(op, arguments, results, options), call.several


def _reduced(shape: Shape, dim: Any = None, keepdim: bool = False) -> Shape:
    dims = geometry.dimensions("dim", () if dim is None else dim, len(shape)) or range(len(shape))
    return tuple(1 if d in dims else n for d, n in enumerate(shape) if keepdim or d not in dims)


@dataclass
class _Trial:
    given: list[Any]
    returned: Any

    def __post_init__(self) -> None:
        if isinstance(self.returned, torch.Size):
            self.returned = tuple(self.returned)
        self.leaves = nested.leaves(self.returned)
        self.outline = [
            (leaf.dtype, leaf.ndim) if isinstance(leaf, torch.Tensor) else type(leaf)
            for leaf in self.leaves
        ]


def _try(action: Action, reads: Sequence[Slot], pick: Callable[[Any], Any]) -> _Trial:
    """Run `action` with `pick(trials)` for each size and number that only a run knows."""
    with torch.inference_mode(False), torch.no_grad():
        given = [
            pick(slot.trials)
            if slot.shape is None
            else _meta(
                [pick(n.trials) if isinstance(n, Dim) else n for n in slot.shape], slot.dtype
            )
            for slot in reads
        ]
        before = [getattr(x, "shape", None) for x in given]
        args, kwargs = action.bound(given)
        # A function of numbers alone, such as `torch.zeros`, must not allocate either.
        if "device" in kwargs or (
            all(slot.shape is None for slot in reads)
            and getattr(torch, action.name, None) is action.function
        ):
            kwargs["device"] = "meta"
        trial = _Trial(given, action.function(*args, **kwargs))
    if before != [getattr(x, "shape", None) for x in given]:
        raise TypeError(
            f"`{action.name}` changes a tensor's shape in place; use its result instead"
        )
    return trial


def _trials(action: Action, reads: Sequence[Slot]) -> tuple[list[_Trial | None], bool]:
    """One run of `action` per entry of `TRIALS`, or if it refuses those, one that it takes.

    The flag tells the first case from the second, in which nothing is learnt about sizes.
    """
    sizes = [n for slot in reads for n in slot.shape or ()]
    if not any(isinstance(n, Dim) for n in sizes) and all(s.shape is not None for s in reads):
        return [_try(action, reads, lambda trials: None)] * len(TRIALS), True

    def attempt(k: int) -> _Trial:
        return _try(action, reads, lambda trials: trials[k])

    try:
        first, second = attempt(0), attempt(1)
    except Exception as error:  # the call may need a `None` to match a size that is fixed
        constants = nested.leaves((action.args, action.kwargs))
        for size in dict.fromkeys(n for n in (*sizes, *constants, 1) if type(n) is int and n > 0):
            try:
                return [_try(action, reads, lambda _, size=size: size)], False  # type: ignore[misc]
            except Exception:
                continue
        raise error from None
    if first.outline != second.outline:
        raise TypeError(
            f"`{action.name}` gives a number of results that depends on a `None` dimension; "
            "fix that dimension in the Placeholder"
        )
    found: list[_Trial | None] = [first, second]
    for k in range(2, len(TRIALS)):
        try:
            trial = attempt(k)
            found.append(trial if trial.outline == first.outline else None)
        except Exception:  # many calls refuse a size of 0, and then say so in the run
            found.append(None)
    return found, True


@dataclass(frozen=True)
class Outcome:
    returned: Any
    """What the call returns, with a slot for each value that only a run knows."""
    made: dict[int, Slot]
    """The new slots, by their position among its leaves."""
    written: list[Slot]


def outcome(action: Action, reads: Sequence[Slot], draws: bool) -> Outcome:
    try:
        trials, informative = _trials(action, reads)
    except (NotImplementedError, RuntimeError) as error:
        if not isinstance(error, NotImplementedError) and "meta" not in str(error).lower():
            raise
        raise TypeError(
            f"`{action.name}` cannot be captured: the shape or the device of its result is not "
            "known without data. In place of a mask as an index, use opforge.where"
        ) from error
    first = trials[0]
    assert first is not None
    tensors = {s: x for s, x in zip(reads, first.given, strict=True) if s.shape is not None}
    written = [slot for slot, x in tensors.items() if torch_private.version(x)]
    fed = draws or any(slot.fed for slot in reads)

    def across_trials(read: Callable[[Any], Any], at: int) -> tuple[Any, bool]:
        """A property of leaf `at` in each trial, and whether it is always the same."""
        if not informative:
            return TRIALS, False
        found = tuple(None if trial is None else read(trial.leaves[at]) for trial in trials)
        return found, len(set(found) - {None}) == 1

    def size(at: int, d: int) -> int | Dim:
        found, fixed = across_trials(lambda x: x.shape[d], at)
        return found[0] if fixed else Dim(found)

    leaves, made = list(first.leaves), {}
    for at, leaf in enumerate(leaves):
        if isinstance(leaf, torch.Tensor):
            bases = [s for s, x in tensors.items() if torch_private.share_storage(leaf, x)]
            if bases and bases[0] in written and tensors[bases[0]] is leaf:
                leaves[at] = bases[0]
                continue
            bases += list(tensors)[:1] if action.name in _MAY_RETURN_INPUT else []
            shape = tuple(size(at, d) for d in range(leaf.ndim))
            made[at] = Slot(leaf.dtype, shape, fed, bases[0].storage if bases else object())
        elif isinstance(leaf, int | float):
            found, fixed = across_trials(lambda number: number, at)
            if not fixed or action.name in _LAYOUT_QUERIES or not tensors:
                values = found if informative else (leaf,) * len(TRIALS)
                made[at] = Slot(number_dtype(leaf), None, fed, trials=values)
        leaves[at] = made.get(at, leaf)
    replaced = iter(leaves)
    return Outcome(nested.mapped(lambda _: next(replaced), first.returned), made, written)
