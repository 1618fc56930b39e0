"""The step, the state and the loading that `AdamW` and the classes of `define` share."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

from ...runtime import torch_private
from ...spec.geometry import Shape
from ..lists import shards
from ..lists.foreach import Repeat, counted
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
_NO_REPEAT: Any = None, None, None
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
        """All groups are looked at before any is written."""
        with torch.no_grad():
            if torch.compiler.is_dynamo_compiling():
                self._init_group()
                for k, group in enumerate(self.param_groups):
                    self._update(group, self._sorted(k))
                return
            for update in [self._again(k) or self._anew(k) for k in range(len(self.param_groups))]:
                update()

    @functools.cached_property
    def _repeats(self) -> dict[int, tuple[Any, Mode, Repeat]]:
        """For the groups whose last step can be repeated, with their `_options`."""
        return {}

    def _options(self, group: Group) -> tuple[Any, ...]:
        given = group["maximize"], group.get("differentiable")
        return self._rule(group), self._rounding(group), *given

    def _anew(self, k: int) -> Callable[[], None]:
        group, sorts = self.param_groups[k], self._sorted(k)
        self._repeats.pop(k, None)

        def update() -> None:
            repeat = self._update(group, sorts)
            if repeat and len(sorts) == 1 and _is_whole(self._rule(group), sorts[0].written[0][0]):
                self._repeats[k] = self._options(group), sorts[0].mode, repeat

        return update

    def _again(self, k: int) -> Callable[[], Any] | None:
        """The k-th group's update, if all but addresses, sizes and numbers are as last time."""
        group, (options, mode, repeat) = self.param_groups[k], self._repeats.get(k, _NO_REPEAT)
        if options != self._options(group):
            return None
        rule, params, of_param = options[0], group["params"], self.state
        grads = [param.grad for param in params]
        if type(None) in map(type, grads):
            params = [param for param in params if param.grad is not None]
            grads = [param.grad for param in params]
        states = [of_param[param] for param in params]
        try:
            written = [params, *[[state[name] for state in states] for name in rule.state]]
            counters, *lists = _lists(Alike(mode, written, grads, states))
        except KeyError:
            return None
        return repeat.ready(_arguments(rule, mode, lists, self._hyper(group)), counters)

    def _init_group(self, *of_one_group: Any) -> Any:
        """Make the state and the ops that all groups lack. Dynamo runs a method of this name as
        it is, and traces only what follows. With arguments it is torch's own."""
        if of_one_group:
            return super()._init_group(*of_one_group)  # type: ignore[misc]
        for k in range(len(self.param_groups)):
            self._sorted(k)
        return None

    def _sorted(self, k: int) -> list[Alike]:
        """The parameters of the k-th group. It makes the state that they lack."""
        group = self.param_groups[k]
        rule, params = self._rule(group), group["params"]
        places = [i for i, param in enumerate(params) if param.grad is not None]
        params = [params[i] for i in places]
        grads = [param.grad for param in params]
        if [grad for grad in grads if grad.layout is not torch.strided]:
            raise RuntimeError(
                f"{type(self).__name__} does not support sparse gradients; make them dense, or "
                "use torch.optim.SparseAdam"
            )
        of_param = self.state
        states = [of_param[param] for param in params]
        for i, state in enumerate(states):
            if STEP not in state:
                self._start(group, params[i], state)
        written = [params]
        for name in rule.state:
            written.append([state[name] for state in states])
        members = _by_kind(written)
        for kind in members:
            if torch.float16 in kind[2:] or torch.complex32 in kind[2:]:
                for state in states:
                    self._widen(state)
                return self._sorted(k)
        sorts = []
        for kind, chosen in members.items():
            mode = _mode(rule, group, self._rounding(group), kind[1:])
            rule.prepare(mode)
            for key in _rounding_keys(mode):
                for i in chosen:
                    if key not in states[i]:
                        ordinal = (
                            sum(len(g["params"]) for g in self.param_groups[:k]) + places[i] + 1
                        )
                        self._start_rounding(rule, key, params[i], states[i], ordinal)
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

    def _update(self, group: Group, sorts: list[Alike]) -> Repeat | None:
        rule, hyper = self._rule(group), self._hyper(group)
        copies: list[tuple[torch.Tensor, torch.Tensor]] = []
        calls: dict[Mode, list[list[Any]]] = {}
        for alike in sorts:
            lists = _lists(alike)
            if not _is_whole(rule, alike.written[0][0]):
                each = [_calls(rule, alike.mode, own, copies) for own in zip(*lists, strict=True)]
                lists = [[call[k] for own in each for call in own] for k in range(len(lists))]
            if (earlier := calls.get(alike.mode)) is not None:
                lists = [a + b for a, b in zip(earlier, lists, strict=True)]
            calls[alike.mode] = lists
        repeat = None
        with contextlib.nullcontext() if rule.block is None else uninterrupted():
            try:
                for mode, (counters, *lists) in calls.items():
                    repeat = counted(rule.ops[mode], _arguments(rule, mode, lists, hyper), counters)
            finally:
                for own, whole in copies:
                    own.copy_(whole)
        return repeat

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


def _by_kind(written: list[list[Any]]) -> dict[tuple[Any, ...], list[int]]:
    """The places of the parameters that agree in class, and in the dtype of each tensor."""
    traits = [[type(x) for x in written[0]], *[[x.dtype for x in xs] for xs in written]]
    members: dict[tuple[Any, ...], list[int]] = {}
    for i, kind in enumerate(zip(*traits, strict=True)):
        members.setdefault(kind, []).append(i)
    return members


def _mode(rule: Rule, group: Group, rounding: str, dtypes: Sequence[torch.dtype]) -> Mode:
    """`dtypes` are those of the rule's `written`."""
    narrow = tuple([n for n, dtype in zip(rule.written, dtypes, strict=True) if dtype in _HALVES])
    if rounding == "nearest" or not narrow:
        return Mode(bool(group["maximize"]))
    return Mode(bool(group["maximize"]), rounding, narrow)


def _rounding_keys(mode: Mode) -> list[str]:
    """The further state that the mode's op takes: a seed, or what each rounding lost."""
    return [_SEED] if mode.rounding == "stochastic" else [name + _LOST for name in mode.narrow]


def _is_whole(rule: Rule, param: torch.Tensor) -> bool:
    """Whether the op takes the parameter as it is."""
    is_plain = type(param) in torch_private.PLAIN_TYPES
    return rule.block is None and is_plain and not param.is_complex()


def _lists(alike: Alike) -> list[list[Any]]:
    """The counters, and then what the op takes of each parameter."""
    counters = [state[STEP] for state in alike.states]
    further = [[state[key] for state in alike.states] for key in _rounding_keys(alike.mode)]
    return [counters, *alike.written, alike.grads, _numbers(counters), *further]


def _arguments(rule: Rule, mode: Mode, lists: list[Any], hyper: list[Any]) -> tuple[Any, ...]:
    split, positions = len(rule.written) + 2, [_POSITIONS] if mode.rounding == "stochastic" else []
    return *lists[:split], *hyper, *lists[split:], *positions


def _calls(rule: Rule, mode: Mode, given: Sequence[Any], copies: list[Any]) -> list[list[Any]]:
    """One parameter's entries of `_lists`, for its shard, its real parts or its blocks.

    A parameter whose copy is written in its place is noted in `copies`.
    """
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
