"""Random formulas, dtypes and layouts. A seed decides a case of each kind of spec."""

from __future__ import annotations

import functools
import itertools
import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from ..spec import dtypes, probe, registry
from ..spec.geometry import Shape
from ..spec.op import Op
from ..spec.signature import Arg
from ..spec.specs import ElementwiseSpec, ReductionSpec
from . import runner
from .axes import fuzz as axis_fuzz
from .bounds import floats
from .cases import samples
from .cases.case import Case, Tier
from .cases.invocation import Invocation
from .report import Report
from .rows import fuzz as row_fuzz
from .rows.fuzz import pick, random_layout
from .targets import Target

_BATCH = 8
_INPUTS = ("x", "y", "z")
_COMMON = ("add", "sub", "mul", "div", "where", "lt", "maximum", "neg", "cast")
_NUMBERS = (0.5, -1.5, 2.0, 0.1, -0.0, 1, 3, -2)
_DTYPES = (*dtypes.ALL, *dtypes.FLOATS, *[torch.float32] * 4)


class _Slot(NamedTuple):
    """An input or an earlier step, as an argument."""

    position: int


class _Step(NamedTuple):
    op: Op
    arguments: dict[str, Any]


def _name(position: int) -> str:
    return _INPUTS[position] if position < len(_INPUTS) else f"t{position - len(_INPUTS)}"


def _text(steps: Sequence[_Step]) -> str:
    lines = []
    for i, (op, arguments) in enumerate(steps, len(_INPUTS)):
        words = (
            _name(value.position) if isinstance(value, _Slot) else f"{name}={value!r}"
            for name, value in arguments.items()
        )
        lines.append(f"{_name(i)} = {op.spec.name}({', '.join(words)})")
    return "; ".join(lines)


def _formula(steps: Sequence[_Step], outputs: int) -> Callable[..., Any]:
    def formula(x: Any, y: Any, z: Any) -> Any:
        values = [x, y, z]
        for op, arguments in steps:
            given = {
                n: values[v.position] if isinstance(v, _Slot) else v for n, v in arguments.items()
            }
            result = op(**given)
            values.append(result[0] if isinstance(result, tuple) else result)
        return tuple(values[-outputs:]) if outputs > 1 else values[-1]

    return formula


@functools.cache
def _callable_ops() -> list[Op]:
    return [
        op
        for _, op in sorted(registry.BUILTINS.items())
        if isinstance(op.spec, ElementwiseSpec) and not op.spec.updates
        if op.traits and not op.traits.private
    ]


def _step(rng: np.random.Generator, available: int) -> _Step:
    op = registry.BUILTINS[pick(rng, _COMMON)] if rng.random() < 0.5 else pick(rng, _callable_ops())
    assert op.traits is not None
    example = pick(rng, op.traits.examples)
    known, arguments = probe.example_values(op, example), {}
    for name in op.spec.parameters.names:
        if name in example and not isinstance(example[name], Arg):
            arguments[name] = example[name]
        elif name not in known or name in example:
            # The first operand is mostly the last result, so that few steps are dead.
            latest = not arguments and rng.random() < 0.7
            slot = _Slot(available - 1 if latest else int(rng.integers(available)))
            arguments[name] = pick(rng, _NUMBERS) if arguments and rng.random() < 0.2 else slot
    return _Step(op, arguments)


def _shape(rng: np.random.Generator) -> Shape:
    while True:
        sizes = (0, *[1, 2, 3, 5, 16, 17, 35, 67] * 4)
        shape = tuple(
            int(pick(rng, sizes)) for _ in range(pick(rng, (0, 1, 1, 2, 2, 2, 3, 3, 4, 6)))
        )
        if math.prod(max(n, 1) for n in shape) <= samples.COUNT:
            return shape


def _values(rng: np.random.Generator, only: Sequence[torch.dtype]) -> dict[str, Any]:
    shape, main = _shape(rng), pick(rng, only or _DTYPES)
    values: dict[str, Any] = {}
    for name in _INPUTS:
        dtype = pick(rng, only or _DTYPES) if values and rng.random() < 0.2 else main
        own = shape
        if values and rng.random() < 0.4:
            own = tuple(n if rng.random() < 0.5 else 1 for n in shape)[
                rng.integers(len(shape) + 1) :
            ]
        count = math.prod(own)
        x = samples.ordinary(dtype, count, rng)
        wild = rng.permutation(samples.columns([dtype], [None], rng)[0])[:count]
        x = np.where(rng.random(count) < pick(rng, (0, 0.05, 0.5)), wild, x)
        is_number = bool(values) and rng.random() < 0.15
        values[name] = pick(rng, _NUMBERS) if is_number else floats.tensor_of(x, dtype).reshape(own)
    return values


def case_of(seed: int, only: Sequence[torch.dtype] = ()) -> Case:
    rng = np.random.default_rng(seed)
    name, values, length = f"formula_{seed}", _values(rng, only), rng.integers(1, 9)
    steps: list[_Step] = []
    while len(steps) < length:
        longer = [*steps, _step(rng, len(_INPUTS) + len(steps))]
        trial = Invocation(Op(ElementwiseSpec(name, _formula(longer, 1))), values)
        try:
            found = trial.op.trace(trial.signature).graph.dtypes
        except (TypeError, ValueError):  # that op does not take these dtypes
            continue
        steps = longer if found[0] in dtypes.ALL else steps
    outputs = min(len(steps), pick(rng, (1, 1, 2)))
    call = Invocation(Op(ElementwiseSpec(name, _formula(steps, outputs))), values)
    label = f"{_text(steps)}; {'the last two' if outputs > 1 else 'the last'}"
    if rng.random() < 0.2 and math.prod(call.shape) > 1:
        reduce = pick(rng, ("sum", "mean"))
        dim = tuple(d for d in range(len(call.shape)) if rng.random() < 0.5) or None
        call = Invocation(
            Op(ReductionSpec(name, _formula(steps, outputs), reduce=reduce)), values, dim
        )
        label += f", {reduce} over {dim or 'all'}"
    for parameter, x in values.items():
        is_tensor = isinstance(x, torch.Tensor)
        label += (
            f"; {parameter}: {f'{dtypes.name_of(x.dtype)} {tuple(x.shape)}' if is_tensor else x}"
        )
    run = functools.partial(
        call.run, layouts=[random_layout(rng) for _ in range(5)], out=rng.random() < 0.5
    )
    return Case(name, values["x"].dtype, label, Tier.CORE, run, call.expect, gaps=call.gaps)


def check(
    seeds: Sequence[int],
    only: Sequence[torch.dtype],
    report: Report,
    deadline: float = math.inf,
    kinds: Sequence[Callable[..., Case | None]] = (case_of,),
) -> None:
    """Run these seeds on the report's targets. The first is run whatever the time."""
    with np.errstate(all="ignore"):
        made = [(seed, case) for seed in seeds for kind in kinds if (case := kind(seed, only))]
        if any(target.backend == "cpu" and not target.missing for target in report.targets):
            runner.build_ahead([case for _, case in made])
        restriction = ("--dtype", ",".join(map(dtypes.name_of, only))) if only else ()
        for seed, case in made:
            for target in report.targets:
                entry = report.entry(case, target)
                entry.selection = ("--fuzz", "0.001", "--seed", str(seed), *restriction)
                if target.missing is None:
                    runner.run_case(case, target, report, {})
                else:
                    entry.skip(target.missing)
            if time.monotonic() > deadline:
                return


def run(
    seconds: float,
    first: int,
    targets: Sequence[Target],
    only: Sequence[torch.dtype],
    advance: Callable[[str], None],
) -> Report:
    """Check the seeds from `first` up. `advance` is called once for each second that passes."""
    report, start, told = Report(targets, "fuzz"), time.monotonic(), 0
    kinds = (case_of, row_fuzz.case_of, axis_fuzz.case_of)
    check([first], only, report, kinds=kinds)
    for seed in itertools.count(first + 1, _BATCH):
        while told < min(time.monotonic() - start, seconds) - 1:
            told += 1
            advance(f"seed {seed}")
        if time.monotonic() > start + seconds:
            break
        check(range(seed, seed + _BATCH), only, report, start + seconds, kinds)
    return report
