"""A formula as the plain torch calls that a torch user would have written for it."""

from __future__ import annotations

import itertools
import operator
import types
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ...spec import registry
from ...spec.op import Op
from ...spec.signature import ALWAYS_STATIC, NUMBERS
from ...spec.specs import FormulaSpec, OpSpec, ReductionSpec
from ...spec.stand_in import StandIn
from .cases import NotApplicableError
from .idioms import IDIOMS
from .row_idioms import row_idiom

Function = Callable[..., Any]

_serials = itertools.count()


class Term(StandIn):
    """An input, a Python number, or one recorded call of a torch function or tensor method.

    Each call is also run on `sample`: a tensor of one element, or a whole one where the formula
    reads sizes. That gives what a formula may read, and shows at once what torch refuses.
    """

    __slots__ = ("args", "function", "kwargs", "sample", "serial")
    __array_ufunc__ = None

    def __init__(
        self,
        sample: Any,
        function: Function | str | None = None,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> None:
        self.sample, self.function = sample, function
        self.args, self.kwargs = tuple(args), kwargs or {}
        self.serial = next(_serials)

    @property
    def name(self) -> str:
        function = self.function
        return function if isinstance(function, str) else getattr(function, "__name__", "")

    @property
    def dtype(self) -> torch.dtype:
        return _as_tensor(self.sample).dtype

    @property
    def real(self) -> Term:
        return record(torch.real, (self,), {})

    @property
    def imag(self) -> Term:
        return record(torch.imag, (self,), {})

    def is_complex(self) -> bool:
        return self.dtype.is_complex

    def is_floating_point(self) -> bool:
        return self.dtype.is_floating_point

    @property
    def T(self) -> Term:
        return self.permute(*reversed(range(self.ndim)))

    @property
    def mT(self) -> Term:
        return self.transpose(-2, -1)

    def __matmul__(self, other: Any) -> Term:
        return record(torch.matmul, (self, other), {})

    def __getitem__(self, index: Any) -> Term:
        return record(operator.getitem, (self, index), {})

    def operands(self) -> list[Term]:
        return [x for x in (*self.args, *self.kwargs.values()) if isinstance(x, Term)]

    @classmethod
    def __opforge__(cls, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        spec = function.spec
        if function.front is not None:
            return record(row_idiom(spec.name), args, kwargs)
        if not isinstance(spec, ReductionSpec):
            return spell_out(function, args, kwargs)
        values, options = spec.bind(args, kwargs)
        summed = spell_out(function, (), dict(zip(spec.parameters.names, values, strict=True)))
        totals = [record(getattr(torch, spec.reduce), (x,), options) for x in as_tuple(summed)]
        return tuple(totals) if isinstance(summed, tuple | list) else totals[0]

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        return record(function, args, kwargs or {})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in ("shape", "ndim", "device", "size", "dim", "numel"):
            return getattr(_as_tensor(self.sample), name)
        if hasattr(torch.Tensor, name):
            return lambda *args, **kwargs: record(name, (self, *args), kwargs)
        return lambda *args, **kwargs: (registry.ROW_OPS.get(name) or registry.spelled(name))(
            self, *args, **kwargs
        )


def _as_tensor(x: Any) -> torch.Tensor:
    if isinstance(x, torch.Tensor):
        return x
    return torch.tensor(x, dtype={float: torch.float64, complex: torch.complex128}.get(type(x)))


def _unwrapped(x: Any) -> Any:
    """A number as itself; any other term as it is."""
    return x.sample if isinstance(x, Term) and isinstance(x.sample, NUMBERS) else x


def _is_number(x: Any) -> bool:
    return isinstance(x, NUMBERS) and not isinstance(x, bool)


def evaluate(function: Function | str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """Run a call on the samples of its terms."""
    given = [x.sample if isinstance(x, Term) else x for x in args]
    named = {name: x.sample if isinstance(x, Term) else x for name, x in kwargs.items()}
    if isinstance(function, str):
        return getattr(given[0], function)(*given[1:], **named)
    return function(*given, **named)


def _operand(x: Any) -> Any:
    """A list that holds terms, as `torch.cat` takes, becomes one term."""
    if type(x) in (list, tuple) and any(isinstance(item, Term) for item in x):
        return Term(evaluate(_packed, x, {}), _packed, x)
    return _unwrapped(x)


def _packed(*items: Any) -> tuple[Any, ...]:
    return items


def record(function: Function | str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    args = [_operand(x) for x in args]
    kwargs = {name: _operand(x) for name, x in kwargs.items()}
    tensors = [x for x in (*args, *kwargs.values()) if isinstance(x, Term)]
    if not tensors:  # a torch user would leave this to Python
        args[0] = _as_tensor(args[0])
        args = [_as_tensor(x) if _is_number(x) else x for x in args]
        return Term(evaluate(function, args, kwargs).item())
    try:
        sample = evaluate(function, args, kwargs)
    except TypeError:  # some functions, such as `maximum`, take no Python numbers
        device = tensors[0].sample.device
        args = [_as_tensor(x).to(device) if _is_number(x) else x for x in args]
        sample = evaluate(function, args, kwargs)
    term = Term(sample, function, args, kwargs)
    if isinstance(sample, tuple):
        items = [Term(item, operator.getitem, (term, i)) for i, item in enumerate(sample)]
        return type(sample)(items)  # `x.max(-1)` has `values` and `indices`
    return term


class Factories(TorchFunctionMode):
    """Makes terms of the tensors that a formula makes, so that a peer makes them in each call."""

    _MAKERS = (torch.arange, torch.zeros, torch.ones, torch.full, torch.eye, torch.tensor)

    def __init__(self, device: torch.device) -> None:
        super().__init__()
        self.device = device

    def __torch_function__(
        self, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        if function not in self._MAKERS:
            return function(*args, **kwargs or {})
        kwargs = {"device": self.device, **(kwargs or {})}
        return Term(function(*args, **kwargs), function, args, kwargs)


def spell_out(op: Op, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """What stands for a call of `op` on terms, before any reduction or update.

    A spec's own gradient is left out under `torch.no_grad`, and with it the cost of having one.
    """
    spec = op.spec
    assert isinstance(spec, FormulaSpec)
    parameters = spec.parameters
    values = parameters.bind(spec.name, args, kwargs)
    if op.traits is not None:
        if spec.name in IDIOMS:
            return IDIOMS[spec.name](*map(_unwrapped, values))
        function = _torch_function(spec.name, *op.traits.aliases, *op.traits.spellings)
        if function is not None and not hasattr(spec, "reduce"):
            # Torch's required parameters have other names than ours; its optional ones do not.
            named = dict(zip(parameters.names, values, strict=True))
            required = [named.pop(n) for n in parameters.names if n not in parameters.defaults]
            changed = {n: v for n, v in named.items() if v is not parameters.defaults[n]}
            return record(function, required, changed)
    is_plain = isinstance(spec, OpSpec)
    values = [
        _unwrapped(v) if name in spec.static or is_plain else Term(v) if _is_number(v) else v
        for name, v in zip(parameters.names, values, strict=True)
    ]
    try:
        if spec.gradient is not None and op.traits is None and torch.is_grad_enabled():
            return _with_gradient(spec, values)
        return parameters.call(spec.formula, values)
    except (TypeError, AttributeError):
        if op.traits is None:
            raise
        raise NotApplicableError(f"torch has no {spec.name}") from None


def _torch_function(*names: str) -> Function | None:
    for name, module in itertools.product(names, (torch, torch.special, torch.nn.functional)):
        if callable(function := getattr(module, name, None)):
            return function
    return None


def as_tuple(results: Any) -> tuple[Any, ...]:
    return tuple(results) if isinstance(results, tuple | list) else (results,)


def _with_gradient(spec: FormulaSpec, values: list[Any]) -> Any:
    """A spec that gives its own gradient is an `autograd.Function` to a torch user."""
    parameters = spec.parameters
    inner = [Term(v.sample) if isinstance(v, Term) else v for v in values]
    dynamic = [
        v
        for name, v in zip(parameters.names, inner, strict=True)
        if name not in spec.static and not isinstance(v, ALWAYS_STATIC)
    ]
    leaves = [v for v in dynamic if isinstance(_unwrapped(v), Term)]
    returned = parameters.call(spec.formula, inner)
    several = isinstance(returned, tuple | list)
    grads = tuple(Term(result.sample) for result in as_tuple(returned))
    assert spec.gradient is not None
    partials = as_tuple(parameters.call(spec.gradient, inner, grads if several else grads[0]))
    kept = [
        partial if isinstance(_unwrapped(partial), Term) else None
        for partial, v in zip(partials, dynamic, strict=True)
        if isinstance(_unwrapped(v), Term)
    ]
    read = {x.serial for step in steps_of(kept) for x in step.operands()}
    read |= {partial.serial for partial in kept if partial is not None}
    saved = [i for i, leaf in enumerate(leaves) if leaf.serial in read]
    forward = function_of(leaves, returned)
    backward = function_of([*grads, *(leaves[i] for i in saved)], kept)

    class OwnGradient(torch.autograd.Function):
        @staticmethod
        def forward(ctx: Any, *inputs: Any) -> Any:
            ctx.save_for_backward(*[inputs[i] for i in saved])
            return forward(*inputs)

        @staticmethod
        def backward(ctx: Any, *incoming: Any) -> Any:
            return backward(*incoming, *ctx.saved_tensors)

    def own_gradient(*inputs: Any) -> Any:
        return OwnGradient.apply(*inputs)

    return record(own_gradient, [v for v in values if isinstance(_unwrapped(v), Term)], {})


def steps_of(results: Sequence[Any]) -> list[Term]:
    """The calls that `results` come from, in the order in which they were made."""
    found: dict[int, Term] = {}
    pending = [x for x in results if isinstance(x, Term)]
    while pending:
        term = pending.pop()
        if term.function is not None and term.serial not in found:
            found[term.serial] = term
            pending += term.operands()
    return [found[serial] for serial in sorted(found)]


def function_of(inputs: Sequence[Term], results: Any) -> Function:
    """A Python function of `inputs` that makes the calls behind `results`, a term or a list.

    It is source text, so that it costs what handwritten code costs and `torch.compile` can
    trace it. Only generated names enter that text: every value is passed by reference.
    """
    scope: dict[str, Any] = {}

    def text(x: Any) -> str:
        if isinstance(x := _unwrapped(x), Term):
            return f"t{x.serial}"
        if x is None:  # Dynamo wants a literal where a backward gives no gradient
            return "None"
        scope[name := f"c{len(scope)}"] = x
        return name

    returned = as_tuple(results)
    steps = steps_of(returned)
    last_use = {x.serial: step.serial for step in steps for x in step.operands() if x.function}
    kept = {x.serial for x in returned if isinstance(x, Term)}
    lines = []
    for step in steps:
        given = [*map(text, step.args), *(f"{k}={text(v)}" for k, v in step.kwargs.items())]
        is_method = isinstance(step.function, str)
        callee = f"{given.pop(0)}.{step.function}" if is_method else text(step.function)
        lines.append(f"{text(step)} = {callee}({', '.join(given)})")
        # A temporary is freed when nested code would free it, so that its memory is reused.
        dead = {x.serial for x in step.operands() if last_use.get(x.serial) == step.serial}
        lines += [f"del t{serial}" for serial in sorted(dead - kept)]
    comma = "," if isinstance(results, tuple | list) else ""
    lines.append(f"return {', '.join(map(text, returned))}{comma}")
    exec(f"def call({', '.join(map(text, inputs))}):\n    " + "\n    ".join(lines), scope)
    return scope["call"]


def unseen(function: Any) -> Function:
    """A copy with code of its own, so that Dynamo never reaches its recompile limit.

    Resetting Dynamo would do too, but drops all that the caller of `benchmark` has compiled.
    """
    code, defaults = function.__code__.replace(), function.__defaults__
    return types.FunctionType(code, function.__globals__, None, defaults, function.__closure__)


def written_to(results: Sequence[Term], targets: Sequence[Term]) -> list[Term]:
    """`results`, with the first of them stored in `targets` as directly as torch allows."""
    last = steps_of(results)[-1:]
    written = list(results)
    for i, (result, target) in enumerate(zip(results, targets, strict=False)):
        # Only the last call may write early: a target can be an input that the others read.
        is_last = bool(last) and result is last[0] and sum(r is result for r in results) == 1
        direct = _with_out(result, target) if is_last else None
        if direct is None:
            is_cast = result.name == "to" and result.dtype is target.dtype
            direct = Term(target.sample, "copy_", (target, result.args[0] if is_cast else result))
        written[i] = direct
    return written


def _with_out(step: Term, target: Term) -> Term | None:
    spellings = (step.function, *(getattr(m, step.name, None) for m in (torch, torch.ops.aten)))
    kwargs = {name: value for name, value in step.kwargs.items() if name != "inplace"}
    for function in filter(callable, spellings):
        try:
            evaluate(function, step.args, {**kwargs, "out": target.sample.new_empty(0)})
        except (TypeError, RuntimeError):
            continue
        return Term(target.sample, function, step.args, {**kwargs, "out": target})
    return None
