"""One pointwise step with the meaning that eager torch gives it.

Our own ops are more right than torch's in places. Code that was written for torch must get
torch's answers, so here a step either is made to give them, or is refused. Where versions of torch
disagree, the one that is installed is asked.
"""

from __future__ import annotations

import functools
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch.utils._python_dispatch import _disable_current_modes

from ..spec import dtypes, prims
from ..spec.dtypes import Kind
from ..spec.errors import SpecError
from ..spec.value import Value, lift


class NotEagerError(SpecError):
    """Says why no kernel can give what eager torch does."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CASTS = _names("to _to_copy convert_element_type type type_as clone contiguous detach")
_CASTS |= _names("bool byte char short int long half bfloat16 float double")
_LIKES = _names("full_like zeros_like ones_like")
_COMPARISONS = _names("eq ne lt le gt ge")
_SCALINGS = _names("mul div true_divide")
_SUMS = _names("add sub rsub")
_DIVISIONS = _names("floor_divide remainder fmod")
_MASK_AT = {"where": 0, "masked_fill": 1, "native_dropout_backward": 1}
_WITH_PARAMETERS = _names(
    "leaky_relu leaky_relu_backward elu elu_backward celu softplus softplus_backward lerp addcmul "
    "addcdiv threshold threshold_backward hardtanh_backward native_dropout_backward nan_to_num "
    "round logit mvlgamma"
)
"""Their Python numbers are no operands, and are held in the type that they compute in."""
_NOT_IN_HALF_TYPES = _names("remainder nextafter ldexp frexp logit mvlgamma softshrink")
"""Eager rounds on the way, or otherwise, by device."""
_NEVER = _names("ldexp lcm gcd")
"""Eager overflows on the way."""
_CLAMPS = _names("clamp clip clamp_min clamp_max")
FAVOURING = _CLAMPS | _names("fmax fmin")
"""On a tie, ours give the first operand all of the gradient."""


@functools.cache
def _rounds_float64_once() -> bool:
    with _disable_current_modes():
        past_a_tie = torch.tensor(1 + 2**-8 + 2**-40, dtype=torch.float64, device="cpu")
        return past_a_tie.bfloat16().item() > 1


@functools.cache
def favours_on_ties() -> bool:
    """Whether the installed torch's `FAVOURING` functions are like ours."""
    slopes = []

    def ask() -> None:
        x = torch.zeros((), dtype=torch.float32, device="cpu", requires_grad=True)
        slopes.append(torch.autograd.grad(x.clamp(min=0), x)[0].item())

    # A new thread has none of the caller's modes, and no checkpoint that counts what is saved.
    thread = threading.Thread(target=ask)
    thread.start()
    thread.join()
    return slopes[0] == 1


def rounded(x: Value, dtype: torch.dtype) -> Value:
    """x as torch converts it, which to a half type may be by way of float32."""
    if x.is_floating_point() and dtypes.is_integer(dtype):
        raise NotEagerError("what torch makes of a float that an integer cannot hold is its own")
    node = x.node
    if dtype in dtypes.HALVES:
        if node.dtype is not torch.float64 or not _rounds_float64_once():
            node = prims.cast(node, torch.float32)
        if node.op == "const":
            with _disable_current_modes():
                held = torch.tensor(node.value, dtype=node.dtype, device="cpu").to(dtype).item()
            return Value(prims.const(held, torch.float32), dtype, max(x.kind, Kind.ZERO_DIM))
    return Value(prims.cast(node, dtype), dtype, max(x.kind, Kind.ZERO_DIM))


def step(
    name: str,
    original: Callable[..., Any],
    formula: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    device: torch.device,
) -> Any:
    """`formula(*args, **kwargs)` on traced values, as `original` computes it on tensors.

    `name` is the op's own, and no alias or operator. The traced arguments hold values of their
    dtypes exactly, and so does each result. Raises `NotEagerError` if the step must stay torch's.
    """
    expected = _result_dtypes(original, args, kwargs, device)
    traced = [x for x in (*args, *kwargs.values()) if isinstance(x, Value)]
    if any(dtype.is_complex for dtype in (*expected, *(x.dtype for x in traced))):
        raise NotEagerError("torch's complex arithmetic has infinities and NaNs of its own")
    if name in _CASTS:
        return rounded(args[0], expected[0])
    if name not in _LIKES:
        _check(name, args, kwargs, expected[0])
        args, kwargs = _operands(name, args, kwargs, expected[0], device)
    found: Any
    if name in _SUMS and expected[0].is_floating_point and kwargs.get("alpha", 1) != 1:
        found = _scaled_sum(name, args, kwargs["alpha"], expected[0], device)
    elif name in _SCALINGS and _multiplies_by_inverse(name, args, kwargs, device):
        found = args[0].like(args[0].node * (1 / prims.cast(args[1].node, args[0].node.dtype)))
    elif name in FAVOURING and expected[0].is_floating_point and not favours_on_ties():
        found = _flat_on_ties(formula(*args, **kwargs), [*args, *kwargs.values()], traced)
    else:
        found = formula(*args, **kwargs)
    results: tuple[Value, ...] = found if isinstance(found, tuple) else (found,)
    if tuple(y.dtype for y in results) != expected:
        raise NotEagerError("opforge's op would give another dtype than torch's")
    kind = max(x.kind for x in traced)
    results = tuple(Value(rounded(y, y.dtype).node, y.dtype, kind) for y in results)
    return results if isinstance(found, tuple) else results[0]


def _result_dtypes(
    original: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any], device: Any
) -> tuple[torch.dtype, ...]:
    """Runs it on ones. Tracing does not notice all that eager refuses, such as an overflow."""

    def sample(x: Any) -> Any:
        if not isinstance(x, Value):
            return x
        if x.kind is Kind.NUMBER:
            known = x.node.value
            return torch.ones((), dtype=x.dtype, device="cpu").item() if known is None else known
        return torch.ones((2,) * (x.kind is Kind.TENSOR), dtype=x.dtype, device=device)

    try:
        with _disable_current_modes(), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            found = original(*map(sample, args), **{k: sample(x) for k, x in kwargs.items()})
    except (RuntimeError, TypeError, ValueError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise NotEagerError(f"torch refuses it: {cause}") from None
    return tuple(y.dtype for y in (found if isinstance(found, tuple) else (found,)))


def _constant(x: Any) -> Any:
    return (x.node.value if x.kind is Kind.NUMBER else None) if isinstance(x, Value) else x


def _check(name: str, args: Sequence[Any], kwargs: Mapping[str, Any], dtype: torch.dtype) -> None:
    """Refuses what depends on values that only the call knows."""
    given = [*args, *kwargs.values()]
    rounds = name in _DIVISIONS or (name == "div" and kwargs.get("rounding_mode") is not None)
    if rounds and not dtype.is_floating_point and _constant(given[1]) in (None, -1):
        raise NotEagerError("torch checks an integer divisor")
    floors = name == "floor_divide" or (name == "div" and kwargs.get("rounding_mode") == "floor")
    if floors and dtype.is_floating_point:
        raise NotEagerError("torch rounds on the way, and so can miss a large quotient's floor")
    if name in _WITH_PARAMETERS and name != "addcmul" and not dtype.is_floating_point:
        raise NotEagerError("torch wraps its numbers to fit an integer")
    if name in _NEVER or (name == "round" and len(given) > 1):
        raise NotEagerError("torch rounds or overflows on the way")
    if name == "angle":
        raise NotEagerError("versions of torch disagree on the angle of -0.0")
    if name in _CLAMPS and dtypes.is_integer(dtype) and dtype is not torch.bool:
        low, high = torch.iinfo(dtype).min, torch.iinfo(dtype).max
        if any(k is not None and not low <= k <= high for k in map(_constant, given[1:])):
            raise NotEagerError("versions of torch disagree on a bound that the dtype cannot hold")
    if dtype in dtypes.HALVES and (name in _NOT_IN_HALF_TYPES or (rounds and name == "div")):
        raise NotEagerError("in a half type, torch rounds on the way")
    late = [x for x in given if isinstance(x, Value) and x.kind is Kind.NUMBER]
    if name in ("masked_fill", "fill") and isinstance(given[-1], Value):
        late = [given[-1]] if given[-1].dtype is not dtype else []
    if any(_constant(x) is None for x in late) and (
        name not in _SUMS | _SCALINGS | _COMPARISONS or isinstance(kwargs.get("alpha"), Value)
    ):
        raise NotEagerError("torch checks a number that is only known at run time")


def _operands(
    name: str, args: Sequence[Any], kwargs: Mapping[str, Any], result: torch.dtype, device: Any
) -> tuple[list[Any], dict[str, Any]]:
    """The arguments, with each operand converted to the common dtype before the op sees it."""
    given: dict[Any, Any] = {**dict(enumerate(args)), **kwargs}
    operands = {
        key: lift(x)
        for key, x in given.items()
        if isinstance(x, Value | int | float)
        and key not in (_MASK_AT.get(name), "mask", "condition", "alpha", "inplace")
        and not (name in _WITH_PARAMETERS and lift(x).kind is Kind.NUMBER)
    }
    common = result
    if result is torch.bool:
        common = dtypes.result_type((x.dtype, x.kind) for x in operands.values())
    for key, x in operands.items():
        if common in dtypes.HALVES and _stays_wide(name, key, x, device):
            given[key] = Value(prims.cast(x.node, torch.float32), common, x.kind)
        elif name != "pow" or key != 1 or x.kind is not Kind.NUMBER or common in dtypes.HALVES:
            given[key] = rounded(x, common)
            if name == "pow" and x.kind is Kind.NUMBER:  # so that a square stays a product
                given[key] = given[key].node.value
    return [given[i] for i in range(len(args))], {key: given[key] for key in kwargs}


def _stays_wide(name: str, key: Any, x: Value, device: torch.device) -> bool:
    """Whether a number beside a half type is held in float32."""
    if device.type == "cpu":
        return name in _SCALINGS and key in (1, "other") and x.kind is not Kind.TENSOR
    return name in _SCALINGS | _SUMS and x.kind is Kind.NUMBER


def _multiplies_by_inverse(
    name: str, args: Sequence[Any], kwargs: Mapping[str, Any], device: torch.device
) -> bool:
    """So a GPU divides by a Python number."""
    if device.type == "cpu" or name == "mul" or kwargs.get("rounding_mode") or len(args) < 2:
        return False
    return args[1].node.op == "const" or args[1].kind is Kind.NUMBER


def _flat_on_ties(found: Any, operands: Sequence[Any], traced: Sequence[Value]) -> Any:
    """`found`, with no gradient where the first operand equals one of the numbers after it."""
    if sum(x.kind is not Kind.NUMBER for x in traced) > 1:
        raise NotEagerError("on a tie, torch shares the gradient among its tensors")
    for bound in (x for x in operands[1:] if x is not None):
        found = torch.where(operands[0] == bound, found.detach(), found)
    return found


def _scaled_sum(
    name: str, args: Sequence[Value], alpha: Any, dtype: torch.dtype, device: torch.device
) -> Value:
    if dtype in dtypes.HALVES and device.type == "cpu":
        raise NotEagerError("in a half type, torch rounds on the way")
    x, y = reversed(args) if name == "rsub" else args
    factor = prims.cast(lift(alpha).node, x.node.dtype)
    return x.like(prims.fma(y.node, factor if name == "add" else -factor, x.node))
