"""Constants that a formula reads from outside itself. Its kernels hold them, so none may change."""

from __future__ import annotations

import contextlib
import copy
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .reaching import Spot, places_read


class Read(NamedTuple):
    place: Spot
    value: Any

    def now(self) -> Any:
        try:
            return self.place.value()
        except Exception:  # what is gone has no other value
            return self.value

    def holds(self) -> bool:
        now, then = self.now(), self.value
        return now is then or (type(now) is type(then) and (now == then or repr(now) == repr(then)))


class _Current(threading.local):
    outermost: Outside | None = None


_current = _Current()


class Outside:
    """What the functions of one spec have read. It is false while that is nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.reads: tuple[Read, ...] = ()
        self._functions: tuple[Read, ...] = ()
        """Only a new trace looks at these, so that calling a helper costs a call nothing."""
        self._written: dict[Any, Spot] = {}
        """Places that the functions themselves change, such as a count of their calls."""

    def __bool__(self) -> bool:
        return bool(self.reads)

    def __reduce__(self) -> tuple[Any, ...]:
        return Outside, (self.name,)

    def holds(self) -> bool:
        return all(read.holds() for read in self.reads)

    def check(self, *further: Read) -> None:
        for read in self.reads + further:
            if not read.holds():
                raise RuntimeError(
                    f"{self.name}: its formula read `{read.place.text}` as {read.value!r:.80} and "
                    f"was compiled with that, but it is now {read.now()!r:.80}; pass it as an "
                    "argument, or keep the first value with a default, as in `lambda x, k=k: ...`"
                )

    @contextlib.contextmanager
    def outermost(self) -> Iterator[None]:
        """What the formulas of other ops read inside counts for this one too."""
        outer, _current.outermost = _current.outermost, self
        try:
            yield
        finally:
            _current.outermost = outer

    @contextlib.contextmanager
    def running(self, function: Any, given: Mapping[str, Any]) -> Iterator[Sequence[Read]]:
        """Around a call of a user's function that is traced, whose arguments include `given`."""
        self.check(*self._functions)
        before = _reads(function, given)
        owners = {self, self if _current.outermost is None else _current.outermost}
        try:
            yield before
        finally:
            for owner in owners:
                owner._add((), [read.place for read in before if not read.holds()])
        after = _reads(function, given)  # it may have imported a module
        for owner in owners:
            owner._add(after, list(self._written.values()))

    def _add(self, reads: Sequence[Read], written: list[Spot]) -> None:
        self._written |= {_key(place): place for place in written}
        known = {_key(read.place): read for read in (*reads, *self.reads, *self._functions)}
        kept = [read for key, read in known.items() if key not in self._written]
        self.reads = tuple(read for read in kept if not callable(read.value))
        self._functions = tuple(read for read in kept if callable(read.value))


def _key(place: Spot) -> tuple[Any, ...]:
    return id(place.root), place.hops


def _reads(function: Any, given: Mapping[str, Any]) -> list[Read]:
    found = []
    for place in places_read(function, given):
        with contextlib.suppress(Exception):  # a tensor with no values, say
            value = place.value()
            found.append(Read(place, copy.copy(value) if value.__hash__ is None else value))
    return found
