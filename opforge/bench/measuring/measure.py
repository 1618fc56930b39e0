"""Running one case: set every contender up, compare their results, then time them."""

from __future__ import annotations

import functools
import importlib.util
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from ...spec.dtypes import HALVES, is_inexact
from ..problems.cases import BACKWARD, BOTH, Case, NotApplicableError
from ..problems.inputs import Draw, footprint
from ..problems.problem import Problem
from ..problems.subjects import Called, Subject, problem_of
from ..problems.terms import Function, as_tuple, unseen
from . import memory
from .compare import Difference, difference
from .limit import Copy
from .timing import Call, Effort, Timing, WallClock, clock_for, interleaved

OURS = "opforge"
TORCH_PEERS = ("eager", "compile")
ARRAY_PEERS = ("numpy", "numba", "numexpr")
KERNEL_PEERS = ("fused", "flex")
"""Torch's own kernels for attention. Only the cases that they can express have them."""
PEERS = (*TORCH_PEERS, *KERNEL_PEERS, *ARRAY_PEERS, "copy")

OK, SKIPPED, FAILED, DIFFERS = "ok", "skipped", "failed", "differs"

_TRIAL = Effort(seconds=0, sample_seconds=0.001, min_rounds=3)
_LEAST_COPIES = 6
"""Of its largest tensor, a case holds at least so many at once."""


@dataclass
class Entry:
    """One contender in one case. Only one whose status is "ok" is timed."""

    status: str = OK
    note: str = ""
    timing: Timing | None = None
    saved_bytes: int | None = None


@dataclass
class Result:
    case: Case
    entries: dict[str, Entry] = field(default_factory=dict)
    shapes: list[tuple[int, ...]] = field(default_factory=list)
    dtypes: list[torch.dtype] = field(default_factory=list)
    clock: str | None = None
    input_bytes: int = 0
    output_bytes: int = 0
    gradient_bytes: int = 0
    moved_bytes: int = 0
    peak_bytes: int | None = None

    def seconds(self, name: str = OURS) -> float | None:
        entry = self.entries.get(name)
        return entry.timing.median if entry and entry.timing else None

    def speedup(self, *peers: str) -> float | None:
        """How many times faster opforge is than the fastest of `peers` that was timed."""
        ours, theirs = self.seconds(), [t for peer in peers if (t := self.seconds(peer))]
        return min(theirs) / ours if ours and theirs else None

    def too_close(self) -> list[str]:
        """The peers whose time differs from ours by less than the two spreads together."""
        timings = {name: e.timing for name, e in self.entries.items() if e.timing}
        ours = timings.pop(OURS, None)
        return [name for name, t in timings.items() if ours and name != "copy" and ours.is_near(t)]

    @property
    def is_sound(self) -> bool:
        """False if opforge failed or a peer disagrees. A peer's own failure is only listed."""
        statuses = [entry.status for entry in self.entries.values()]
        return self.entries[OURS].status != FAILED and DIFFERS not in statuses


def is_installed(peer: str) -> bool:
    return peer not in ARRAY_PEERS or importlib.util.find_spec(peer) is not None


def _cause(error: BaseException) -> str:
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return f"{type(error).__name__}: {' '.join(lines[:2])}"[:300]


def _generator_state(device: torch.device) -> torch.Tensor:
    return torch.cuda.get_rng_state(device) if device.type == "cuda" else torch.get_rng_state()


class _Contest:
    """The tensors that every contender in a case works on, and the calls that use them."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.case, self.tensors = problem, problem.case, problem.tensors
        self.initial = {i: self.tensors[i].clone() for i in problem.updated}
        if self.case.has_backward:
            self.tensors = [
                x.detach().requires_grad_(is_inexact(x.dtype) and i not in problem.fixed)
                for i, x in enumerate(self.tensors)
            ]
        before = _generator_state(self.tensors[0].device)
        results = as_tuple(problem.ours()(*self.tensors))
        self.draws = not torch.equal(before, _generator_state(self.tensors[0].device))
        self.outs = [torch.zeros_like(y) for y in results] if problem.out else []
        self.seeded = [k for k, y in enumerate(results) if y.requires_grad]
        if self.case.has_backward and not self.seeded:
            raise NotApplicableError("no result has a gradient")
        generator = torch.Generator(self.tensors[0].device).manual_seed(1)
        self.grads = [
            torch.empty_like(y).copy_(Draw(y.dtype)(y.shape, generator))
            for y in results
            if y.requires_grad
        ]
        self.output_bytes = sum(map(footprint, results))
        self.input_bytes = problem.bytes_read(list(results))

    def restore(self) -> None:
        for i, initial in self.initial.items():
            self.tensors[i].copy_(initial)

    def call_of(self, function: Function, tensors: Sequence[torch.Tensor] | None = None) -> Call:
        """The call to time. With a backward it returns the gradients, after any results."""
        tensors = self.tensors if tensors is None else tensors
        forward = functools.partial(function, *tensors, *self.outs)
        if not self.case.has_backward:
            return forward
        leaves, seeded, grads = [x for x in tensors if x.requires_grad], self.seeded, self.grads
        grad = torch.autograd.grad

        def both() -> Any:
            results = as_tuple(forward())
            return results + grad([results[k] for k in seeded], leaves, grads, allow_unused=True)

        if self.case.mode == BOTH:
            return both
        results = as_tuple(forward())
        roots = [results[k] for k in seeded]
        return lambda: grad(roots, leaves, grads, retain_graph=True, allow_unused=True)

    def peer(self, name: str) -> Call:
        if name in TORCH_PEERS:
            return self._in_torch(name, self.problem.in_torch(compiled=name == "compile"))
        if name in KERNEL_PEERS:
            return self.call_of(self.problem.kernels[name](*self.tensors))
        if self.case.has_backward:
            raise NotApplicableError("it has no gradients")
        function = self.problem.on_arrays(name)
        return functools.partial(function, *(x.numpy() for x in (*self.tensors, *self.outs)))

    def _in_torch(self, name: str, function: Function) -> Call:
        if name == "compile":
            function = torch.compile(unseen(function), fullgraph=True, dynamic=False)
        return self.call_of(function)

    def fastest(self, name: str, usual: Call, ours: list[torch.Tensor]) -> Call:
        """The fastest of a torch peer's `usual` call and its other ways that are right."""
        others = [self._in_torch(name, way) for way in self.problem.other_ways(name == "compile")]
        ways = {str(k): call for k, call in enumerate(others) if self.judge(ours, call) is None}
        if not ways:
            return usual
        ways["usual"] = usual
        trial = interleaved(ways, WallClock(self.tensors[0].device), _TRIAL)
        return ways[min(trial, key=lambda way: trial[way].median)]

    def results_of(self, call: Call) -> list[torch.Tensor]:
        """What `call` gives from the initial inputs, safe from later calls."""
        self.restore()
        for out in self.outs:  # so that a contender that writes nothing cannot agree
            out.zero_()
        returned = list(as_tuple(call()))
        if self.case.has_backward:
            leaves = [x for x in self.tensors if x.requires_grad]
            for k, leaf in enumerate(leaves, -len(leaves)):
                returned[k] = torch.zeros_like(leaf) if returned[k] is None else returned[k]
        results = [torch.as_tensor(y).detach() for y in self.outs or returned]
        return [y.clone() for y in results] if self.outs or self.initial else results

    def judge(self, ours: list[torch.Tensor], call: Call) -> Difference | None:
        theirs = self.results_of(call)
        if self.draws and [y.shape for y in ours] == [y.shape for y in theirs]:
            return Difference("it draws other random numbers, so only shapes were compared", False)
        found = difference(ours, theirs, self.tensors)
        del theirs
        if found and found.is_serious and self._agrees_in_float32(ours):
            return Difference(f"{found.text}; ours agree with eager in float32", False)
        return found

    def _agrees_in_float32(self, ours: list[torch.Tensor]) -> bool:
        """Whether a difference is the peer's, for rounding to a half type after each step."""
        if self.case.dtype not in HALVES:
            return False
        self.restore()
        wide = [
            x.detach().float().requires_grad_(x.requires_grad) if x.dtype in HALVES else x
            for x in self.tensors
        ]
        theirs = self.results_of(self.call_of(self.problem.in_torch(), wide))
        found = difference(ours, theirs, self.tensors)
        return found is None or not found.is_serious


def measure(
    subject: Subject | Called,
    case: Case,
    peers: Sequence[str],
    device: torch.device,
    effort: Effort,
    *,
    peak: bool = False,
) -> Result:
    """Time one case. Whatever goes wrong in it is in the result; nothing is raised."""
    result = Result(case)
    try:
        if _LEAST_COPIES * case.size * case.dtype.itemsize > memory.capacity(device):
            raise NotApplicableError("it needs more memory than the device has")
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="torch|numba")
            _run(_Contest(problem_of(subject, case, device)), result, peers, effort, peak)
    except NotApplicableError as error:
        result.entries = {OURS: Entry(SKIPPED, str(error))}
    except Exception as error:
        result.entries = {OURS: Entry(FAILED, _cause(error))}
    return result


def _run(
    contest: _Contest, result: Result, peers: Sequence[str], effort: Effort, peak: bool
) -> None:
    case, problem, device = contest.case, contest.problem, contest.tensors[0].device
    calls = {OURS: contest.call_of(problem.ours(len(contest.outs)))}
    result.entries[OURS] = Entry()
    ours = contest.results_of(calls[OURS])
    absent = {"copy", *KERNEL_PEERS} - problem.kernels.keys()
    for name in (name for name in peers if name not in absent):
        try:
            call = contest.peer(name)
            found = contest.judge(ours, call)
            if found is None and name in TORCH_PEERS:
                call = contest.fastest(name, call, ours)
        except NotApplicableError as error:
            result.entries[name] = Entry(SKIPPED, str(error))
        except Exception as error:
            result.entries[name] = Entry(FAILED, _cause(error))
        else:
            is_serious = found is not None and found.is_serious
            result.entries[name] = Entry(DIFFERS if is_serious else OK, found.text if found else "")
            calls |= {} if is_serious else {name: call}
    del ours
    _count_bytes(contest, result, with_eager="eager" in calls)
    clock = clock_for(device, case.size)
    result.clock, result.shapes = clock.name, [tuple(x.shape) for x in contest.tensors]
    result.dtypes = [x.dtype for x in contest.tensors]
    if peak or case.group:
        result.peak_bytes = memory.peak_bytes(calls[OURS], device)
    if "copy" in peers:
        copy = Copy(result.moved_bytes, clock)
        calls["copy"], result.entries["copy"] = copy.call, Entry(note=copy.way)
    for name, timing in interleaved(calls, clock, effort, contest.restore).items():
        result.entries[name].timing = timing


def _count_bytes(contest: _Contest, result: Result, with_eager: bool) -> None:
    """The traffic that one kernel each way needs, whoever the contender is."""
    result.input_bytes, result.output_bytes = contest.input_bytes, contest.output_bytes
    result.moved_bytes = (
        0 if contest.case.mode == BACKWARD else (contest.input_bytes + contest.output_bytes)
    )
    if not contest.case.has_backward:
        return
    functions = {OURS: contest.problem.ours()}
    functions |= {"eager": contest.problem.in_torch()} if with_eager else {}
    for name, function in functions.items():
        forward = functools.partial(function, *contest.tensors)
        result.entries[name].saved_bytes = memory.saved_bytes(forward)
    result.gradient_bytes = sum(footprint(x) for x in contest.tensors if x.requires_grad)
    result.moved_bytes += sum(map(footprint, contest.grads)) + result.gradient_bytes
    result.moved_bytes += result.entries[OURS].saved_bytes or 0
