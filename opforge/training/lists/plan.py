"""Sorting the items of a list into batches, and running them. A plan holds no size."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...backends import selection
from ...backends.batch import Runner
from ...runtime import torch_private
from ...spec.bounded import Bounded
from ...spec.op import Op
from ...spec.signature import plain
from .forms import Form, ValueCheck, check_of, checked, form_of, runner_of
from .items import Items
from .signals import uninterrupted
from .survey import Role

_MOST_KINDS, _MOST_PLANS = 4096, 256


class Plans:
    """What is known of one op's calls on lists."""

    def __init__(self) -> None:
        self._plans = Bounded[Any, ListPlan](_MOST_PLANS)
        self._forms = Bounded[Any, Form | None](_MOST_KINDS)
        self._passed = Bounded[Any, ValueCheck | None](_MOST_KINDS)

    def plan_for(self, op: Op, items: Items, shared: Any, kinds: bytes) -> ListPlan:
        """Each kind of item is checked once. `shared` is a key for all but the lists' entries."""
        key = shared, kinds, items.varied
        if (plan := self._plans.get(key)) is None:
            rows = np.frombuffer(kinds, np.int64).reshape(items.count, -1).tolist()
            forms = [self._form(op, items, i, shared, tuple(row)) for i, row in enumerate(rows)]
            plan = self._plans[key] = ListPlan(items, forms)
        return plan

    def _form(self, op: Op, items: Items, i: int, shared: Any, row: tuple[int, ...]) -> Form | None:
        key = shared, row, *[column[i] for column in items.varied]
        if (form := self._forms.get(key, NotImplemented)) is NotImplemented:
            roles = {c: word & 3 for c, word in zip(items.tensors, row, strict=True)}
            is_regular = Role.IRREGULAR not in roles.values()
            form = form_of(checked(op, items, i), items, roles) if is_regular else None
            self._forms[key] = form
        return form

    def check(self, op: Op, items: Items, shared: Any, plan: ListPlan) -> None:
        """What a plan leaves open: the sizes of items that no batch takes, and all values."""
        checks = dict(plan.checks)
        for i in plan.alone:
            key = shared, items.described(i)
            if (check := self._passed.get(key, NotImplemented)) is NotImplemented:
                check = self._passed[key] = check_of(checked(op, items, i), items)
            if check is not None:
                checks[i] = check
        seen: set[Any] = set()
        for i in sorted(checks):
            checks[i].run(items, i, seen)


class ListPlan:
    def __init__(self, items: Items, forms: Sequence[Form | None]) -> None:
        self.alone = [i for i, form in enumerate(forms) if form is None]
        """The items that no batch takes."""
        self.checks = {i: form.check for i, form in enumerate(forms) if form and form.check}
        self._groups: list[_Group] = []
        forced: Any = selection.forced()
        for form, chosen in _members(forms).items():
            if (runner := runner_of(form.batch, form.device, forced)) is None:
                self.alone = sorted([*self.alone, *chosen])
            else:
                self._groups.append(_Group(items, form, runner, chosen))
        self.takes_any_size = all(group.form.alone_from == math.inf for group in self._groups)

    def run(self, items: Items, table: bytes) -> tuple[list[Any], list[torch.Tensor], list[int]]:
        """Runs the batches. Gives each item's result, the shares of a sum, and the items that are
        left, whose results are None."""
        results: list[Any] = [None] * items.count
        words, shares, alone = np.frombuffer(table, np.int64), [], self.alone
        for group in self._groups:
            if (
                group.form.alone_from < math.inf
                and words[group.items].max() >= group.form.alone_from
            ):
                small = [i for i in group.items if words[i] < group.form.alone_from]
                alone = sorted({*alone, *group.items}.difference(small))
                if not small:
                    continue
                group = _Group(items, group.form, group.runner, small)
            if (found := _launch(group, items, words, results)) is not None:
                shares.append(found)
        return results, shares, alone


def _members(forms: Sequence[Form | None]) -> dict[Form, list[int]]:
    """The items of each form. Forms are slow to hash, and the same few come again and again."""
    places = defaultdict[int, list[int]](list)
    members = defaultdict[Form, list[int]](list)
    for i, form in enumerate(forms):
        places[id(form)].append(i)
    found = [(form, chosen) for chosen in places.values() if (form := forms[chosen[0]])]
    # One element is a run whichever operands stand still, so it joins a longer item's batch.
    longer = {_bare(form): form for form, _ in found if not form.is_one_element}
    for form, chosen in found:
        members[longer.get(_bare(form), form) if form.is_one_element else form] += chosen
    return {form: sorted(chosen) for form, chosen in members.items()}


def _bare(form: Form) -> Any:
    return form.batch._replace(still=frozenset()), form.device, form.inputs, form.several


class _Group:
    """The items of one launch, and where its arguments lie in the columns and in a survey."""

    def __init__(self, items: Items, form: Form, runner: Runner, chosen: list[int]) -> None:
        self.form, self.runner, self.items = form, runner, chosen
        sources = list(zip(form.inputs, form.batch.graph.inputs, strict=True))
        self.numbers = [c for c, source in sources if source.op == "number"]
        operands = [*(c for c, source in sources if source.op == "input"), *items.written]
        counters = items.counters_of(chosen)
        self.is_counted = (
            runner.counts
            and len(counters) == len(chosen)
            and all(x.is_cpu and x.dtype is torch.float32 for x in counters)
        )
        """Whether the runner adds to the counters, so that nothing can come between the two."""
        operands += [len(items.columns) - 1] * self.is_counted
        rows = [0, *(1 + items.tensors.index(c) if c in items.tensors else 0 for c in operands)]
        self.places = np.add.outer(np.array(rows) * items.count, chosen)
        self.made = form.batch.graph.dtypes[len(items.written) :] if form.batch.fresh else ()


def _number(x: Any) -> Any:
    """A 0-dim CPU tensor beside a GPU's goes by value."""
    if isinstance(x, torch.Tensor):
        return int(x) if x.dtype is torch.bool else x.item()
    return plain(x)


def _launch(
    group: _Group, items: Items, words: np.ndarray, results: list[Any]
) -> torch.Tensor | None:
    form, chosen, columns = group.form, group.items, items.columns
    is_whole = len(chosen) == items.count

    def picked(c: int) -> list[Any]:
        if type(values := columns[c]) is not list:
            return [values] * len(chosen)
        return values if is_whole else [values[i] for i in chosen]

    numbers = []
    for c in group.numbers:
        if type(own := columns[c]) is list:
            own = picked(c) if c in items.numbers else list(map(_number, picked(c)))
            is_one = type(own[0]) is not complex and own[0] and own.count(own[0]) == len(own)
            numbers.append(own[0] if is_one else own)  # 0.0 would hide a -0.0
        else:
            numbers.append(own if type(own) is float else _number(own))
    table, targets, made = words.take(group.places), list(map(picked, items.written)), []
    if group.made:
        made = [[torch.empty_like(x, dtype=d) for x in picked(form.lead)] for d in group.made]
        fresh = [list(map(torch.Tensor.data_ptr, tensors)) for tensors in made]
        split = len(table) - group.is_counted
        table = np.concatenate([table[:split], fresh, table[split:]])
    for written in targets:
        torch_private.increment_version(written)
    if group.is_counted or not items.is_counted:
        shares = group.runner(table, numbers)
    else:
        with uninterrupted():
            shares = group.runner(table, numbers)
            torch_private.add_one(items.counters_of(chosen))
    if not form.batch.summed and not items.is_counted:
        found = zip(*targets, *made, strict=True) if form.several else (*targets, *made)[0]
        if is_whole:
            results[:] = found
        else:
            for i, result in zip(chosen, found, strict=True):
                results[i] = result
    return shares
