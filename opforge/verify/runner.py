"""Planning the cases of each op, and running them on each target."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import torch

from ..backends import selection
from ..backends.errors import UnavailableError
from ..spec import dtypes, probe
from ..spec.errors import CpuOnlyError
from ..spec.op import Op
from ..spec.specs import OpSpec, StridedSpec
from .axes import cases as axis_cases
from .bounds.calls import NoReferenceError
from .cases import formula_cases, samples, strided_cases, warm
from .cases.case import Case, FaultError, Mismatch, Outcome, Tier, compare, why_thin
from .report import Report
from .rows import cases as row_cases
from .targets import Target

Subject = Op | Callable[[torch.dtype], Iterator[Case]]
"""An op, or a plain function's cases."""

_OPS_PER_BUILD = 12


def _cases(subject: Subject, dtype: torch.dtype, is_main: bool) -> list[Case]:
    if not isinstance(subject, Op):
        return list(subject(dtype)) if dtype in dtypes.ALL else []
    if isinstance(subject.spec, StridedSpec):
        return strided_cases.cases(subject, dtype)
    if dtype not in (*dtypes.ALL, *(subject.spec.dtypes or ())):
        return []
    if isinstance(subject.spec, OpSpec):
        return axis_cases.cases(subject, dtype, is_main)
    if row_cases.takes(subject, dtype):
        return row_cases.cases(subject, dtype, is_main)
    return formula_cases.cases(subject, dtype, is_main)


def _plan(
    name: str, subject: Subject, only: Sequence[torch.dtype], report: Report
) -> tuple[list[Case], list[torch.dtype]]:
    """An op's cases, and the dtypes in which the covering set runs it on slow targets too.

    The first of those is the main one.
    """
    try:
        main = probe.main_dtype(subject) if isinstance(subject, Op) else torch.float32
        cases = [c for d in only or dtypes.STORABLE for c in _cases(subject, d, d is main)]
    except (probe.NoExampleError, NoReferenceError) as error:
        report.skip_op(name, str(error).removeprefix(f"{name}: "))
        return [], []
    except Exception as error:  # a formula that fails for some dtype; the other ops still count
        report.fail_op(name, _raised(error))
        return [], []
    if not cases:
        report.skip_op(name, f"it does not take {', '.join(map(dtypes.name_of, only))}")
    others = [d for d in dtypes.STORABLE if d is not main and any(c.dtype is d for c in cases)]
    drawn = samples.generator(name).permutation(len(others))[:2]
    return cases, [main, *only, *(others[i] for i in drawn)]


def _raised(error: Exception) -> Mismatch:
    if isinstance(error, FaultError):
        return Mismatch("memory", str(error), "nothing written but the outputs")
    return Mismatch("the call", f"{type(error).__name__}: {error}", "no error")


def build_ahead(cases: Sequence[Case]) -> None:
    """Build the cases' CPU kernels together. Any error comes again when its case runs."""
    with contextlib.suppress(Exception), selection.building_ahead():
        for case in cases:
            if case.repeats is None:
                with contextlib.suppress(Exception):
                    case.run(torch.device("cpu"))


def run_case(
    case: Case, target: Target, report: Report, outcomes: dict[Case, Outcome], again: bool = True
) -> None:
    """Run and judge one case. `outcomes` holds those of the cases that others repeat.

    With `again` it is repeated as a warm call, where the launcher serves the target.
    """
    entry = report.entry(case, target)
    first = None if case.repeats is None else outcomes.get(case.repeats)
    if case.repeats is not None and first is None:
        entry.skip("the contiguous case gave nothing to compare with")
        return
    again = again and warm.is_served(target.backend, target.device)
    try:
        with warm.launching(again):
            with selection.use_backend(target.backend):
                outcome = outcomes[case] = case.run(target.device)
            later = warm.outcomes(case, target.device) if again else []
    except (UnavailableError, CpuOnlyError) as error:
        entry.skip(str(error).splitlines()[0])
        return
    except Exception as error:
        entry.fail(case, [_raised(error)])
        return
    try:
        mismatches = compare(case, outcome, first, entry.tally)
        mismatches = mismatches or warm.differences(case, outcome, later)
        basis = case.repeats or case.rests_on or case
        thin = why_thin(basis, outcomes.get(basis, outcome))
        thin = thin or (None if case.degenerate else why_thin(case.repeats or case, outcome))
        if case.remark is not None and not mismatches:
            report.note(case, case.remark(outcome))
            case.remark = None
    except NoReferenceError as error:
        entry.skip(str(error))
        return
    except Exception as error:
        entry.fail(
            case, [Mismatch("the reference", f"{type(error).__name__}: {error}", "no error")]
        )
        return
    entry.warm += again
    for gap in case.gaps:
        entry.skip(gap)
    if mismatches:
        entry.fail(case, mismatches)
    elif thin is not None:
        entry.skip(thin)
    else:
        entry.passed += 1


def _reach(case: Case, target: Target, full: bool, on_slow: Sequence[torch.dtype]) -> str | None:
    """Why the case is not run on the target; None if it is."""
    if target.missing is not None:
        return target.missing
    if case.across_batches and target.backend == "torch":
        return "only the fused kernels promise a row's bits in any batch"
    if full:
        return None
    if target.is_native:
        covered = case.tier <= Tier.COVERING
    else:
        covered = case.tier is Tier.CORE and case.dtype in on_slow
    return None if covered else "outside the covering set; `--full` runs them"


def run(
    subjects: Mapping[str, Subject],
    targets: Sequence[Target],
    only: Sequence[torch.dtype] = (),
    full: bool = False,
    advance: Callable[[str], None] = lambda name: None,
) -> Report:
    """Check each subject in the dtypes `only`, or in all that it takes."""
    report = Report(targets, "full" if full else "covering")
    names = iter(subjects)
    with np.errstate(all="ignore"):
        while batch := list(itertools.islice(names, _OPS_PER_BUILD)):
            plans = {name: _plan(name, subjects[name], only, report) for name in batch}
            for target in targets:
                if target.backend == "cpu":
                    wanted = (c for cases, _ in plans.values() for c in cases)
                    build_ahead([c for c in wanted if _reach(c, target, full, ()) is None])
            for name in batch:
                cases, on_slow = plans.pop(name)
                for target in targets:
                    outcomes: dict[Case, Outcome] = {}
                    for case in cases:
                        reason = _reach(case, target, full, on_slow)
                        if reason is None:
                            is_basic = case.tier is Tier.CORE and case.repeats is None
                            again = full or is_basic or case.dtype is on_slow[0]
                            run_case(case, target, report, outcomes, again)
                        else:
                            report.entry(case, target).skip(reason)
                advance(name)
    return report
