"""The step, the state and the loading that `AdamW` and the classes of `define` share."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

from ...runtime import torch_private
from ...spec.geometry import Shape
from ..lists import shards
from ..lists.foreach import counted
from ..lists.items import Positions
from ..lists.signals import uninterrupted
from . import pieces, saved
from .rule import ROUNDINGS, STEP, Mode, Rule, wide

Group = dict[str, Any]
State = dict[str, Any]

DEFAULT_ROUNDING = "stochastic"
_HALVES = (torch.bfloat16, torch.float16, torch.complex32)
_SEED, _LOST = "seed", "_compensation"
_POSITIONS = Positions()
# A draw's key is the sum of these and the step, so no two tensors or steps share one.
_PARAMETERS_APART, _SHARDS_APART, _PIECES_APART = 1 << 26, 1 << 46, 1 << 62


class Alike(NamedTuple):
    """Parameters of a group that have a gradient, and agree in class and dtypes."""

    mode: Mode
    written: list[list[Any]]
    """The parameters, then each of the rule's `state`."""
    grads: list[Any]
    states: list[State]


class FormulaOptimizer(torch.optim.Optimizer):
    def _rule(self, group: Group) -> Rule:
        raise NotImplementedError

    def _hyper(self, group: Group) -> list[Any]:
        """The values of the rule's `hyper`."""
        raise NotImplementedError

    def _layouts(self, group: Group, param: torch.Tensor) -> dict[str, tuple[Shape, torch.dtype]]:
        """The shape and dtype of each of the rule's `state`."""
        raise NotImplementedError

    def _rounding(self, group: Group) -> str:
        """An optimiser that was pickled with none has the default."""
        rounding = group.get("rounding", self.defaults.get("rounding", DEFAULT_ROUNDING))
        if rounding not in ROUNDINGS:
            raise ValueError(
                f"{type(self).__name__}: rounding must be one of {ROUNDINGS}, not {rounding!r:.80}"
            )
        if rounding == "compensated" and group.get("differentiable"):
            raise ValueError(
                f"{type(self).__name__}: a differentiable step is not compensated; drop `rounding`"
            )
        return rounding

    def add_param_group(self, param_group: Group) -> None:
        if isinstance(param_group, dict):
            self._rounding(self.defaults | param_group)
        super().add_param_group(param_group)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Update every parameter that has a gradient. Returns what `closure` does."""
        if _is_captured() and not all(group["capturable"] for group in self.param_groups):
            raise RuntimeError(
                f"{type(self).__name__}: a CUDA graph would freeze the step count, since "
                "capturable is False; pass capturable=True"
            )
        loss = None
        if closure is not None:
            with torch.enable_grad():
                loss = closure()
        if torch_private.default_device():
            torch_private.without_default_device(self._update_all)
        else:
            self._update_all()
        return loss

    def _update_all(self) -> None:
        with torch.no_grad():
            if torch.compiler.is_dynamo_compiling():
                self._init_group()
            for group, sorts in zip(self.param_groups, self._sorted_groups(), strict=True):
                self._update(group, sorts)

    def _init_group(self, *of_one_group: Any) -> Any:
        """Make the state and the ops that all groups lack. Dynamo runs a method of this name as
        it is, and traces only what follows. With arguments it is torch's own."""
        if of_one_group:
            return super()._init_group(*of_one_group)  # type: ignore[misc]
        self._sorted_groups()
        return None

    def _sorted_groups(self) -> list[list[Alike]]:
        found, before = [], 0
        for group in self.param_groups:
            found.append(self._sorted(group, before))
            before += len(group["params"])
        return found

    def _sorted(self, group: Group, before: int) -> list[Alike]:
        """It makes the state that is missing. `before` counts the earlier groups' parameters.

        A small model's step is mostly this, so it goes through the lists in comprehensions.
        """
        rule, params = self._rule(group), group["params"]
        grads = [param.grad for param in params]
        places = [i for i, grad in enumerate(grads) if grad is not None]
        if len(places) < len(params):
            params, grads = [params[i] for i in places], [grads[i] for i in places]
        if [grad for grad in grads if grad.layout is not torch.strided]:
            raise RuntimeError(
                f"{type(self).__name__} does not support sparse gradients; make them dense, or "
                "use torch.optim.SparseAdam"
            )
        of_param = self.state
        states = [of_param[param] for param in params]
        for i in [i for i, state in enumerate(states) if STEP not in state]:
            self._start(group, params[i], states[i])
        written = [params, *[[state[name] for state in states] for name in rule.state]]
        traits = [[type(x) for x in params], *[[x.dtype for x in xs] for xs in written]]
        members: dict[tuple[Any, ...], list[int]] = {}
        for i, kind in enumerate(zip(*traits, strict=True)):
            members.setdefault(kind, []).append(i)
        if any(wide(dtype) is not dtype for kind in members for dtype in kind[2:]):
            for state in states:
                self._widen(state)
            return self._sorted(group, before)
        sorts = []
        for kind, chosen in members.items():
            mode = _mode(rule, group, self._rounding(group), kind[1:])
            rule.prepare(mode)
            for key in _rounding_keys(mode):
                for i in [i for i in chosen if key not in states[i]]:
                    self._start_rounding(rule, key, params[i], states[i], before + places[i] + 1)
            lists = [*written, grads, states]
            if len(members) > 1:
                lists = [[xs[i] for i in chosen] for xs in lists]
            sorts.append(Alike(mode, lists[:-2], lists[-2], lists[-1]))
        return sorts

    def _start(self, group: Group, param: torch.Tensor, state: State) -> None:
        self._refuse_capture()
        block, layouts = self._rule(group).block, self._layouts(group, param)
        made = {name: pieces.zeros(param, *layout, block) for name, layout in layouts.items()}
        state.update({STEP: _counter(group, param, 0), **made, **state})

    def _start_rounding(
        self, rule: Rule, key: str, param: torch.Tensor, state: State, ordinal: int
    ) -> None:
        if key == _SEED:
            state[key] = ordinal * _PARAMETERS_APART
            return
        self._refuse_capture()
        if (name := key.removesuffix(_LOST)) == rule.param:
            shape = pieces.shape_seen(param, rule.block)
            state[key] = pieces.zeros(param, shape, torch.bfloat16, rule.block)
        else:
            state[key] = torch.zeros_like(state[name])

    def _refuse_capture(self) -> None:
        if _is_captured():
            raise RuntimeError(
                f"{type(self).__name__}: each replay of the CUDA graph would clear the state "
                "that this step makes; take one step before the capture"
            )

    def _widen(self, state: State) -> None:
        """Torch and version 0.1 kept the state of a float16 parameter in float16."""
        for name, x in state.items():
            if isinstance(x, torch.Tensor) and wide(x.dtype) is not x.dtype:
                state[name] = x.to(wide(x.dtype))

    def _update(self, group: Group, sorts: list[Alike]) -> None:
        rule, hyper = self._rule(group), self._hyper(group)
        copies: list[tuple[torch.Tensor, torch.Tensor]] = []
        calls: dict[Mode, list[list[Any]]] = {}
        for alike in sorts:
            lists = _lists(rule, alike, copies)
            if (earlier := calls.get(alike.mode)) is not None:
                lists = [a + b for a, b in zip(earlier, lists, strict=True)]
            calls[alike.mode] = lists
        with contextlib.nullcontext() if rule.block is None else uninterrupted():
            try:
                for mode, (counters, *lists) in calls.items():
                    split = len(rule.written) + 2
                    positions = [_POSITIONS] if mode.rounding == "stochastic" else []
                    given = (*lists[:split], *hyper, *lists[split:], *positions)
                    counted(rule.ops[mode], given, counters)
            finally:
                for own, whole in copies:
                    own.copy_(whole)

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """As torch's, but state is kept whole, or is refused before anything changes.

        Torch would cast it to its parameter's dtype. A key that a group lacks keeps its value.
        """
        kept: dict[torch.Tensor, State] = {}

        def restore(_: Any) -> None:
            for param, state in kept.items():
                self.state[param].update(state)

        with (
            self.register_load_state_dict_pre_hook(lambda _, given: self._taken(given, kept)),
            self.register_load_state_dict_post_hook(restore, prepend=True),
        ):
            super().load_state_dict(state_dict)

    def _taken(self, given: dict[str, Any], kept: dict[torch.Tensor, State]) -> dict[str, Any]:
        """What is left for torch to load, once the tensors that it would cast are in `kept`."""
        both = (self.param_groups, given["param_groups"])
        if len({tuple(len(group["params"]) for group in groups) for groups in both}) > 1:
            return given  # torch refuses it
        groups, states = [], dict(given["state"])
        for own, stored in zip(*both, strict=True):
            group = {key: own[key] for key in self.defaults if key in own} | stored
            groups.append(group | {"rounding": self._rounding(group)})
            for param, key in zip(own["params"], stored["params"], strict=True):
                if not any(x is not None for x in states.get(key, {}).values()):
                    states.pop(key, None)
                    continue
                self._widen(state := dict(states[key]))
                where = f"{type(self).__name__}: the saved state of parameter {key!r}"
                layouts = self._layouts(group, param)
                kept[param] = saved.fitted(where, self._rule(group), layouts, param, state)
                if not isinstance(step := state.get(STEP, 0), torch.Tensor):
                    state[STEP] = _counter(group, param, step)
                states[key] = state | dict.fromkeys(kept[param])
        return {**given, "param_groups": groups, "state": states}


def _counter(group: Group, param: torch.Tensor, steps: float) -> torch.Tensor:
    is_double = torch.get_default_dtype() is torch.float64 and not group.get("fused")
    device = param.device if group["capturable"] or group.get("fused") else "cpu"
    return torch.full((), steps, dtype=torch.float64 if is_double else torch.float32, device=device)


def _mode(rule: Rule, group: Group, rounding: str, dtypes: Sequence[torch.dtype]) -> Mode:
    """`dtypes` are those of the rule's `written`."""
    narrow = tuple([n for n, dtype in zip(rule.written, dtypes, strict=True) if dtype in _HALVES])
    if rounding == "nearest" or not narrow:
        return Mode(bool(group["maximize"]))
    return Mode(bool(group["maximize"]), rounding, narrow)


def _rounding_keys(mode: Mode) -> list[str]:
    """The further state that the mode's op takes: a seed, or what each rounding lost."""
    return [_SEED] if mode.rounding == "stochastic" else [name + _LOST for name in mode.narrow]


def _lists(rule: Rule, alike: Alike, copies: list[Any]) -> list[list[Any]]:
    """For each call its counter, then what the op takes of a parameter. It notes in `copies`
    each parameter with the copy that is written in its place."""
    counters, first = [state[STEP] for state in alike.states], alike.written[0][0]
    further = [[state[key] for state in alike.states] for key in _rounding_keys(alike.mode)]
    lists = [counters, *alike.written, alike.grads, _numbers(counters), *further]
    if rule.block is None and type(first) in torch_private.PLAIN_TYPES and not first.is_complex():
        return lists
    calls = [x for own in zip(*lists, strict=True) for x in _calls(rule, alike.mode, own, copies)]
    return [[call[k] for call in calls] for k in range(len(lists))]


def _calls(rule: Rule, mode: Mode, given: Sequence[Any], copies: list[Any]) -> list[list[Any]]:
    """One parameter's entries of `_lists`, for its shard, its real parts or its blocks."""
    count, draws = len(rule.written), mode.rounding == "stochastic"
    counter, grad, step, further = given[0], given[count + 1], given[count + 2], given[count + 3 :]
    tensors, seed = [*given[1 : count + 1], *(() if draws else further)], further[0] if draws else 0
    if isinstance(tensors[0], shards.sharded_type()) and _works_on_shards(rule, tensors):
        seed += pieces.shard_number(tensors[0]) * _SHARDS_APART
        tensors = pieces.local(tensors, grad)
    else:
        tensors.append(grad)
    parts = [[pieces.as_real(x) for x in tensors]]
    if rule.block is not None:
        param, *state, grad = parts[0]
        whole = param.contiguous()
        copies += [(param, whole)] if whole is not param else []
        parts = pieces.in_blocks(whole, state, grad, rule.block)
        if not parts:
            torch_private.add_one([counter])
    return [
        [
            counter if k == len(parts) - 1 else None,
            *(*own[:count], own[-1], step, *own[count:-1]),
            *([seed + k * _PIECES_APART] if draws else []),
        ]
        for k, own in enumerate(parts)
    ]


def _works_on_shards(rule: Rule, tensors: list[Any]) -> bool:
    if rule.block is not None:
        return True
    return rule.is_elementwise and all(x.placements == tensors[0].placements for x in tensors)


def _is_captured() -> bool:
    """Whether a CUDA graph is being recorded by hand. Inductor looks after its own."""
    if torch.compiler.is_compiling() or not torch.cuda.is_initialized():
        return False
    return torch.cuda.is_current_stream_capturing()


def _numbers(counters: list[torch.Tensor]) -> list[Any]:
    if torch.compiler.is_compiling():
        return counters
    return [x.item() if x.is_cpu else x for x in counters]


def number(x: Any) -> Any:
    """A one-element tensor's value, unless reading it would wait for a GPU or break a graph."""
    if not isinstance(x, torch.Tensor) or x.numel() != 1:
        return x
    return x.item() if x.is_cpu and not torch.compiler.is_compiling() else x.reshape(())
