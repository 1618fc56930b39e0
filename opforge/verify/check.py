"""`opforge.check`: `verify` from Python, on the caller's own arguments."""

from __future__ import annotations

import functools
import html
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from ..backends import selection
from ..backends.layout import fastest_first
from ..facade.tensor import Tensor
from ..runtime import torch_private
from ..spec import dtypes, geometry
from ..spec.op import Op
from ..spec.signature import plain, signature_of
from ..spec.specs import FormulaSpec, OpSpec, ReductionSpec, StridedSpec
from . import runner
from .axes.call import AxisCall
from .cases import notes, strided_cases
from .cases.case import Case, Outcome, Tally, Tier, compare
from .cases.invocation import Invocation
from .cases.layouts import Layout
from .report import Report, figure, table
from .rows.call import RowCall
from .targets import Target, targets


@dataclass(repr=False)
class Check:
    """What `check` found. It prints as a table, with a line for each result and gradient."""

    ok: bool
    """Whether something was compared, and nothing was wrong."""
    title: str
    rows: list[list[str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join((self.title, *table(self.rows), *self.remarks))

    def _repr_html_(self) -> str:
        def line(cells: list[str], tag: str) -> str:
            return "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells)

        rows = "".join(f"<tr>{line(r, 'td' if i else 'th')}</tr>" for i, r in enumerate(self.rows))
        remarks = line(["\n".join(self.remarks)], "pre") if self.remarks else ""
        return f"{line([self.title], 'p')}<table>{rows}</table>{remarks}"


def check(op: Op, /, *args: Any, **kwargs: Any) -> Check:
    """Check `op(*args, **kwargs)` and its gradients against an independent reference.

    It runs on copies, on the device and the back end that such a call would use. The report
    prints as a table, and has `.ok`.
    """
    if torch_private.default_device():
        return torch_private.without_default_device(check, op, *args, **kwargs)
    if not isinstance(op, Op):
        raise TypeError(
            f"check: the first argument must be an op, not {type(op).__name__}; make one of a "
            "function with opforge.op"
        )
    if "out" in kwargs:
        raise TypeError("check: leave `out` out; it is tried on a buffer of the check's own")
    args, kwargs = tuple(map(_unwrapped, args)), {k: _unwrapped(x) for k, x in kwargs.items()}
    given = [x for x in (*args, *kwargs.values()) if isinstance(x, torch.Tensor)]
    with torch.no_grad():  # a call that the op refuses is the caller's mistake, and no finding
        op(*map(_copy, args), **{name: _copy(x) for name, x in kwargs.items()})
    device = next((x.device for x in given if not x.is_cpu), torch.device("cpu"))
    if device.type == "meta":
        raise ValueError("check: a meta tensor has no values; give real tensors")
    target = targets(device, [selection.name_for(device)])[0]
    target = target if target.missing is None else Target("torch", device)
    with np.errstate(all="ignore"), torch.inference_mode(False), torch.enable_grad():
        case, report, outcomes = _case(op, args, kwargs), Report([target], "check"), {}  # type: ignore[var-annotated]
        runner.run_case(case, target, report, outcomes)
        entry = report.entry(case, target)
        rows = list(_rows(case, outcomes[case])) if entry.tally != Tally() else []
    remarks = [line for f in entry.failures for line in [*f.lines(op.spec.name, ())][:-1]]
    remarks += [f"note: {text}" for _, text in report.notes]
    remarks += [f"not checked: {reason}" for reason in entry.skipped]
    verdict = "FAILED" if report.failed else "passed" if report.ok else "could not be checked"
    title = f"{op.spec.name}({_described(args, kwargs)}) {verdict}: {target.description}"
    return Check(report.ok, title, rows, remarks)


def _unwrapped(x: Any) -> Any:
    return x.torch() if isinstance(x, Tensor) else plain(x)


def _copy(x: Any) -> Any:
    return x.detach().clone() if isinstance(x, torch.Tensor) else x


def _described(args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    def text(x: Any) -> str:
        is_tensor = isinstance(x, torch.Tensor)
        return f"{dtypes.name_of(x.dtype)}{list(x.shape)}" if is_tensor else f"{x!r:.40}"

    return ", ".join((*map(text, args), *(f"{name}={text(x)}" for name, x in kwargs.items())))


def _layout_of(x: torch.Tensor) -> Layout:
    order = fastest_first(tuple(x.shape), [x.stride()])
    steps = [stride for stride, n in zip(x.stride(), x.shape, strict=True) if stride and n > 1]
    return Layout(tuple(x.dim() - 1 - d for d in order), min([*steps, 2]) if steps else 1)


def _case(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Case:
    spec, options = op.spec, dict[str, Any]()
    if op.front is not None:
        given = dict(op.__signature__.bind(*args, **kwargs).arguments)
    else:
        bound, options = spec.bind(args, kwargs)
        given = dict(zip(spec.parameters.names, bound, strict=True))
    tensors = {name: x for name, x in given.items() if isinstance(x, torch.Tensor)}
    values = given | {
        name: x.detach().cpu().resolve_conj().resolve_neg().clone() for name, x in tensors.items()
    }
    layouts, dtype = list(map(_layout_of, tensors.values())), next(iter(tensors.values())).dtype
    if isinstance(spec, StridedSpec):
        move = strided_cases.move_of(op, values.pop(spec.parameters.names[0]), values)
        run = functools.partial(move.run, layout=layouts[0])
        return Case(spec.name, dtype, "these arguments", Tier.CORE, run, move.expect)
    assert isinstance(spec, FormulaSpec)
    call: RowCall | Invocation
    if op.front is not None or op.needs_shapes(signature_of(spec, list(values.values()))):
        call = (AxisCall if isinstance(spec, OpSpec) else RowCall)(
            op, values, order=2, options=options
        )
        remark = call.notes
    else:
        call = Invocation(op, values, keepdim=options.get("keepdim", False))
        if options.get("dim") is not None:
            call.dim = geometry.dimensions("dim", options["dim"], len(call.shape)) or None
            call.dim = call.dim if call.shape else None
        is_pointwise = op.traits is None and not isinstance(spec, ReductionSpec)
        remark = functools.partial(_notes, call) if is_pointwise else None  # type: ignore[assignment]
    run = functools.partial(call.run, layouts=layouts, out=True)
    case = Case(spec.name, dtype, "these arguments", Tier.CORE, run, call.expect, gaps=call.gaps)
    case.remark = remark
    return case


def _notes(call: Invocation, outcome: Outcome) -> Any:
    flat = {label: y.reshape(-1) for label, y in outcome.items()}
    return notes.on(call, True, flat) if call.formula.count else []


def _rows(case: Case, outcome: Outcome) -> Iterator[list[str]]:
    yield ["", "dtype", "compared", "no bound", "worst ULP", ""]
    for label, y in outcome.items():
        if label in case.expected:
            tally = Tally()
            wrong = sum(found.count for found in compare(case, {label: y}, None, tally))
            verdict = (
                f"{wrong:,} WRONG" if wrong else "ok" if tally.compared or not y.numel() else ""
            )
            ulps = "" if tally.worst_ulp is None else figure(tally.worst_ulp)
            counts = (f"{n:,}" for n in (tally.compared, tally.unbounded))
            yield [label, dtypes.name_of(y.dtype), *counts, ulps, verdict]
