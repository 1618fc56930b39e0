"""`explain`: the steps that a call and its backward take, and the memory between them."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch

from ..backends import selection
from ..backends.cpu.backend import Collector
from ..backends.work import Loop, NestWork, RowLoop, Work
from ..codegen.nests.grouping import NestKernel
from ..spec.axes.indices import Axis
from ..spec.graph import walk
from ..spec.op import Op

_VERBS = {"dot": "product", "recur": "scan", "segment": "indexed sum", "scatter": "indexed sum"}


class Explained(NamedTuple):
    """One step."""

    phase: str
    """"forward" or "backward"."""
    runs: str
    """"kernel", "sort" or "torch's product"."""
    does: str
    waits_for: str = ""
    """Why it is no part of an earlier step."""
    stored_bytes: int = 0
    """What it leaves in memory for later steps, beside results."""
    times: int = 1
    """How often it runs: once for each block of rows."""


def _size(count: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if count < 1024:
            return f"{count:.4g} {unit}"
        count /= 1024
    return f"{count:.4g} GiB"


@dataclass
class Explanation:
    """What `explain` returns. It prints as a table."""

    name: str
    steps: list[Explained] = field(default_factory=list)
    saved_bytes: int | None = None
    """What forward keeps for backward, beside the inputs. None if there is no backward."""

    def __str__(self) -> str:
        rows = [("Step", "Pass", "Runs", "Does", "Waits for", "Stores")]
        for k, step in enumerate(self.steps, 1):
            runs = step.runs + f" x {step.times}" * (step.times > 1)
            stored = _size(step.stored_bytes) if step.stored_bytes else ""
            rows.append((str(k), step.phase, runs, step.does, step.waits_for, stored))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        if self.saved_bytes is not None:
            lines.append(f"Kept for backward, beside the inputs: {_size(self.saved_bytes)}")
        return "\n".join([self.name, *lines])

    __repr__ = __str__


def _counted(words: Iterable[str]) -> str:
    found = list(words)
    counts = {word: found.count(word) for word in found}
    plural = {w: w.replace("maximum", "maxima") if "maximum" in w else w + "s" for w in counts}
    return ", ".join(word if n == 1 else f"{n} {plural[word]}" for word, n in counts.items())


def _does(kernel: NestKernel, shape: Callable[[Iterable[Axis]], str], skips: bool) -> str:
    statements = kernel.statements
    if statements[0].kind == "sorted":
        return f"{shape(statements[0].node.args[0].attr.dims)} indices"
    verbs = [
        _VERBS.get(s.kind) or {"sum": "sum", "max": "maximum"}[s.node.attr.kind]
        for s in statements
        if s.kind not in ("store", "hold")
    ]
    extent = shape(max(statements, key=lambda s: len(s.domain)).domain)
    text = f"{_counted(verbs) or 'elements'} over {extent}"
    return text + ", skipping masked blocks" * skips


def _of_nest(work: NestWork, phase: str, device: torch.device, first: int) -> Iterator[Explained]:
    if device.type == "cuda":
        from ..backends.triton.nests import TritonNestPlan

        plan: Any = TritonNestPlan(work)
    else:
        from ..backends.cpu.nests import CpuNestPlan

        plan = CpuNestPlan(work, {})
        for planned in plan.built.sources:
            plan.words(planned)  # decides the shares of its sums
    sizes, stored, makers = plan.sizes, plan.built.stored, dict[Any, Any]()

    checks = len(work.strides) - len(work.program.checks)
    stores = [x.kernel.store for x in plan.built.kernels]
    stores += [s.store for x in plan.built.kernels for s in x.kernel.statements]
    needed = set(walk(store.value for store in stores if store and store.slot < checks))

    def shape(axes: Iterable[Axis]) -> str:
        return " x ".join(map(str, sorted((sizes(a.size) for a in axes), reverse=True))) or "1"

    for k, planned in enumerate(plan.built.kernels, first + 1):
        kernel = planned.kernel
        own = {s.node: s for s in kernel.statements if not s.store and s.node in stored}
        read = [makers[n] for s in kernel.statements for n in s.reads(makers) if n in makers]
        step, _, last = max(read, key=lambda found: found[:2], default=(0, False, None))
        cause = ""
        if last is not None:
            is_sum = last.kind == "reduce"
            cause = f"all of step {step}" + f"'s pass along {shape(last.over)}" * is_sum
        does = _does(kernel, shape, bool(getattr(planned, "hidden", [[]])[0]))
        if not any(s.node in needed for s in kernel.statements):
            does = "checks of indices or values"
        runs = "sort" if kernel.statements[0].kind == "sorted" else "torch's product"
        size = sum(sizes.bytes_of(stored[n]) for n in own)
        yield Explained(
            phase,
            "kernel" if kernel.is_generated else runs,
            does,
            cause,
            size,
        )
        # A sum along the grid is only whole when its kernel ends, so it is what forces a cut.
        makers |= {n: (k, bool(s.over & kernel.grid), s) for n, s in own.items()}


class _Listener(Collector):
    """A back end that runs nothing, and describes what it is given."""

    def __init__(self, report: Explanation) -> None:
        self.report, self.phase = report, "forward"

    def note(self, works: Sequence[Work], fresh: dict[int, int], device: torch.device) -> None:
        steps, start = self.report.steps, 0
        for work in works:
            if isinstance(work, NestWork) and work.first_row:
                steps[start:] = [step._replace(times=step.times + 1) for step in steps[start:]]
            elif isinstance(work, NestWork):
                start = len(steps)
                steps += _of_nest(work, self.phase, device, start)
            elif isinstance(work, RowLoop):
                steps.append(
                    Explained(self.phase, "kernel", f"rows of {max(work.lengths, default=1)}")
                )
            else:
                is_sum = not isinstance(work, Loop) or work.sums
                steps.append(Explained(self.phase, "kernel", "sums" if is_sum else "elements"))


def _unfilled(x: Any) -> Any:
    if not isinstance(x, torch.Tensor):
        return x
    like = torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device=x.device)
    return like.requires_grad_(x.requires_grad)


def explain(op: Op, /, *args: Any, **kwargs: Any) -> Explanation:
    """The kernels that `op(*args, **kwargs)` takes, and what is stored between them.

    Backward is listed if an argument requires a gradient. Only shapes, strides and dtypes count.
    Nothing is compiled or run, and no argument changes.
    """
    if not isinstance(op, Op):
        raise TypeError(f"explain takes an op first, not {op!r:.80}; define one with @opforge.op")
    report = Explanation(op.spec.name)
    listener, saved = _Listener(report), dict[int, int]()
    args, kwargs = tuple(map(_unfilled, args)), {name: _unfilled(x) for name, x in kwargs.items()}
    given = [x for x in (*args, *kwargs.values()) if isinstance(x, torch.Tensor)]

    def kept(x: torch.Tensor) -> torch.Tensor:
        if all(x.untyped_storage() is not y.untyped_storage() for y in given):
            saved[id(x.untyped_storage())] = x.untyped_storage().nbytes()
        return x

    devices = [x.device for x in given if x.is_cuda]
    with selection.overridden(listener, threading.get_ident()), torch.random.fork_rng(devices):
        with torch.enable_grad(), torch.autograd.graph.saved_tensors_hooks(kept, lambda x: x):
            returned = op(*args, **kwargs)
        results = returned if isinstance(returned, tuple) else (returned,)
        if live := [y for y in results if y.requires_grad]:
            listener.phase, report.saved_bytes = "backward", sum(saved.values())
            wrt, seeds = [x for x in given if x.requires_grad], list(map(torch.empty_like, live))
            with torch.autograd.set_multithreading_enabled(False):
                torch.autograd.grad(live, wrt, seeds, allow_unused=True)
    return report


def explained_example(op: Op, example: Mapping[str, Any]) -> Explanation:
    """For a spec's `example`, with a gradient for each float tensor."""
    given = [
        x.detach().requires_grad_(x.is_floating_point()) if isinstance(x, torch.Tensor) else x
        for x in example.values()
    ]
    return op.spec.parameters.call(functools.partial(explain, op), given)
