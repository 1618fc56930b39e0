"""The step, the state and the loading that `AdamW` and the classes of `define` share."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import torch

from ...runtime import torch_private
from ...spec.geometry import Shape
from ..lists import shards
from ..lists.items import Positions
from . import pieces
from .rule import ROUNDINGS, STEP, Mode, Rule, wide

Group = dict[str, Any]
State = dict[str, Any]

_HALVES = (torch.bfloat16, torch.float16, torch.complex32)
_LOST = "_compensation"
_POSITIONS = Positions()
# A draw's key is the sum of these and the step, so no two tensors or steps share one.
_PARAMETERS_APART, _SHARDS_APART, _PIECES_APART = 1 << 26, 1 << 46, 1 << 62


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
        """A group that was saved with none has the constructor's."""
        rounding = group.get("rounding", self.defaults.get("rounding", "nearest"))
        if rounding not in ROUNDINGS:
            raise ValueError(
                f"{type(self).__name__}: rounding must be one of {ROUNDINGS}, not {rounding!r:.80}"
            )
        if rounding != "nearest" and group.get("differentiable"):
            raise ValueError(
                f"{type(self).__name__}: a differentiable step rounds to nearest; drop `rounding`"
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
            self._init_group()
            for group in self.param_groups:
                self._update(group)

    def _init_group(self, *of_one_group: Any) -> Any:
        """Make the state and the ops that all groups lack. Dynamo runs a method of this name as
        it is, and traces only what follows. With arguments it is torch's own."""
        if of_one_group:
            return super()._init_group(*of_one_group)  # type: ignore[misc]
        ordinals = itertools.count(1)
        for group in self.param_groups:
            rule, rounding = self._rule(group), self._rounding(group)
            rule.prepare(Mode(bool(group["maximize"])))
            for param, ordinal in zip(group["params"], ordinals, strict=False):
                if (grad := param.grad) is None:
                    continue
                if grad.layout is not torch.strided:
                    raise RuntimeError(
                        f"{type(self).__name__} does not support sparse gradients; make them "
                        "dense, or use torch.optim.SparseAdam"
                    )
                state = self.state[param]
                if STEP not in state:
                    self._start(group, param, state)
                if param.dtype in _HALVES:
                    self._widen(state)
                if rounding != "nearest":
                    self._start_rounding(group, param, state, ordinal)
        return None

    def _start(self, group: Group, param: torch.Tensor, state: State) -> None:
        self._refuse_capture()
        block = self._rule(group).block
        layouts = self._layouts(group, param)
        is_double = torch.get_default_dtype() is torch.float64 and not group.get("fused")
        state[STEP] = torch.zeros(
            (),
            dtype=torch.float64 if is_double else torch.float32,
            device=param.device if group["capturable"] or group.get("fused") else "cpu",
        )
        state |= {name: pieces.zeros(param, *layout, block) for name, layout in layouts.items()}

    def _start_rounding(
        self, group: Group, param: torch.Tensor, state: State, ordinal: int
    ) -> None:
        rule = self._rule(group)
        mode = _mode(rule, group, self._rounding(group), param, state)
        rule.prepare(mode)
        if mode.rounding == "stochastic":
            state.setdefault("seed", ordinal * _PARAMETERS_APART)
        for name, key in zip(mode.narrow, _lost(rule, mode), strict=False):
            if key not in state:
                self._refuse_capture()
                if name == rule.param:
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

    def _update(self, group: Group) -> None:
        rule, rounding, hyper = self._rule(group), self._rounding(group), self._hyper(group)
        usual, sharded = Mode(bool(group["maximize"])), shards.sharded_type()
        calls: dict[Mode, list[list[Any]]] = {usual: []}
        is_simple, plain = rule.block is None, torch_private.PLAIN_TYPES
        steps, copies, written = [], [], len(rule.written)
        for param in group["params"]:
            if (grad := param.grad) is None:
                continue
            state, mode, lost, seed = self.state[param], usual, [], 0
            if rounding != "nearest":
                mode = _mode(rule, group, rounding, param, state)
                lost, seed = _lost(rule, mode), state.get("seed", 0)
            steps.append(state[STEP])
            tensors = [param, *map(state.__getitem__, rule.state)]
            if is_simple and mode is usual and type(param) in plain and not param.is_complex():
                calls[mode].append([*tensors, grad, number(steps[-1])])
                continue
            tensors += [state[name] for name in lost]
            if isinstance(param, sharded) and _works_on_shards(rule, tensors):
                seed += pieces.shard_number(param) * _SHARDS_APART
                tensors = pieces.local(tensors, grad)
            else:
                tensors.append(grad)
            if param.is_complex():
                tensors = [pieces.as_real(x) for x in tensors]
            parts = [tensors]
            if rule.block is not None:
                whole = tensors[0].contiguous()
                copies += [(tensors[0], whole)] if whole is not tensors[0] else []
                parts = pieces.in_blocks(whole, tensors[1:-1], tensors[-1], rule.block)
            for k, own in enumerate(parts):
                drawn = [seed + k * _PIECES_APART] if mode.rounding == "stochastic" else []
                item = [*own[:written], own[-1], number(steps[-1]), *own[written:-1], *drawn]
                calls.setdefault(mode, []).append(item)
        for mode, items in calls.items():
            if not items:
                continue
            lists = [list(column) for column in zip(*items, strict=True)]
            positions = [_POSITIONS] if mode.rounding == "stochastic" else []
            rule.ops[mode].foreach(*lists[: written + 2], *hyper, *lists[written + 2 :], *positions)
        for own, whole in copies:
            own.copy_(whole)
        torch_private.add_one(steps)

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """As torch's, but that casts all state to its parameter's dtype, and this does not."""
        seen: list[dict[str, Any]] = []
        with (
            self.register_load_state_dict_pre_hook(lambda _, given: seen.append(given)),
            self.register_load_state_dict_post_hook(lambda _: self._recast(seen[0]), prepend=True),
        ):
            super().load_state_dict(state_dict)

    def _recast(self, saved: dict[str, Any]) -> None:
        for group, stored in zip(self.param_groups, saved["param_groups"], strict=True):
            for param, key in zip(group["params"], stored["params"], strict=True):
                if not (given := dict(saved["state"].get(key, {}))):
                    continue
                self._widen(given)
                kinds = {name: dtype for name, (_, dtype) in self._layouts(group, param).items()}
                kinds |= {name: torch.bfloat16 for name in given if str(name).endswith(_LOST)}
                for name in kinds.keys() & given.keys():
                    self.state[param][name] = given[name].to(param.device, kinds[name])


def _mode(rule: Rule, group: Group, rounding: str, param: torch.Tensor, state: State) -> Mode:
    narrow = [rule.param] if param.dtype in (torch.bfloat16, torch.float16) else []
    narrow += [name for name in rule.state if state[name].dtype is torch.bfloat16]
    return Mode(bool(group["maximize"]), rounding if narrow else "nearest", tuple(narrow))


def _lost(rule: Rule, mode: Mode) -> list[str]:
    """The keys of the state that holds what rounding lost."""
    return [name + _LOST for name in mode.narrow] if mode.rounding == "compensated" else []


def _works_on_shards(rule: Rule, tensors: list[Any]) -> bool:
    if rule.block is not None:
        return True
    return rule.is_elementwise and all(x.placements == tensors[0].placements for x in tensors)


def _is_captured() -> bool:
    """Whether a CUDA graph is being recorded by hand. Inductor looks after its own."""
    if torch.compiler.is_compiling() or not torch.cuda.is_initialized():
        return False
    return torch.cuda.is_current_stream_capturing()


def number(x: Any) -> Any:
    """A one-element tensor's value, unless reading it would wait for a GPU or break a graph."""
    if not isinstance(x, torch.Tensor) or x.numel() != 1:
        return x
    return x.item() if x.is_cpu and not torch.compiler.is_compiling() else x.reshape(())
