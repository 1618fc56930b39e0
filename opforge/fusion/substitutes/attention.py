"""The rules for attention: a call of torch's function, and the steps of one that is written out."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F

from ...runtime.autograd import needs_gradient
from ...spec import registry
from ...spec.op import Op
from ...spec.parameters import with_inputs
from ...spec.specs import OpSpec
from .. import masks
from .measured import SHORTEST, Instead, are_measured, sizes
from .safeguard import LARGEST_TERM, LONGEST, guarded

Tensor = torch.Tensor

_WIDTHS = range(32, 129)
_SHORTEST_WITH_DROPOUT = 64
_SHORTEST_OVER_FUSED = 512
"""Against torch's fused kernel, where no tile is sure to be hidden."""
_FEWEST_SCORES = 1 << 19
_FEWEST_SCORES_WITH_BIAS = 1 << 22
_VERY_LOW = -1e37
"""As `torch.finfo(torch.float32).min` in a mask. Beside an ordinary score it has a weight of 0."""


def pays(scores: Sequence[int], *widths: int, shortest: int = SHORTEST) -> bool:
    """For the shape of the scores, and the widths of a key and of a value."""
    is_large = min(scores[-2:]) >= shortest and math.prod(scores) >= _FEWEST_SCORES
    return is_large and all(width in _WIDTHS for width in widths)


def _fits(mask: list[int], scores: list[int]) -> bool:
    pairs = zip(mask[::-1], scores[::-1], strict=False)
    return len(mask) in (2, 4) and all(n in (1, whole) for n, whole in pairs)


def _kept(query: Tensor, keys: int, chance: float) -> Tensor:
    return masks.drawn(query.new_empty((*query.shape[:-1], keys), dtype=torch.bool), 1 - chance)


@dataclass(frozen=True)
class _Call:
    """The options of torch's function. After q, k and v come its mask and dropout's, if any."""

    has_mask: bool
    chance: float
    is_causal: bool
    scale: float | None
    is_grouped: bool

    def ours(self, q: Tensor, k: Tensor, v: Tensor, *rest: Tensor) -> Tensor:
        core: Any = registry.AXIS_OPS["scaled_dot_product_attention"].core
        mask, kept = rest[0] if self.has_mask else None, rest[-1] if self.chance else None
        return core(q, k, v, mask, None, self.is_causal, self.scale, self.is_grouped, kept=kept)

    def __call__(self, q: Tensor, k: Tensor, v: Tensor, *rest: Tensor) -> Tensor:
        """As eager torch computes it, but for dropout's scaling."""
        mask = rest[0] if self.has_mask else None
        if not self.chance:
            return F.scaled_dot_product_attention(
                q, k, v, mask, 0.0, self.is_causal, scale=self.scale, enable_gqa=self.is_grouped
            )
        k, v = (x.repeat_interleave(q.shape[1] // x.shape[1], 1) for x in (k, v))
        root = math.sqrt(q.shape[-1] ** -0.5 if self.scale is None else self.scale)
        scores = (q * root) @ (k.mT * root)
        if self.is_causal:
            mask = q.new_ones(scores.shape[-2:], dtype=torch.bool).tril()
        if mask is not None and mask.dtype is torch.bool:
            mask = q.new_zeros(mask.shape).masked_fill(~mask, -math.inf)
        scores = scores if mask is None else scores + mask
        return (torch.ops.aten._safe_softmax(scores, -1) * rest[-1]) @ v


def called(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Instead:
    given, mask = [query, key, value], attn_mask
    if not are_measured(*given) or any(x.dim() != 4 for x in given):
        return None
    (batch, heads, queries, width), (_, own_heads, keys, _) = sizes(query), sizes(key)
    scores = [batch, heads, queries, keys]
    # These are the calls that eager gives to its fused kernel, but for a bias and for dropout.
    if any(sizes(x) != [batch, own_heads, keys, width] for x in (key, value)):
        return None
    is_grouped = enable_gqa and own_heads > 0 and heads % own_heads == 0
    if not (own_heads == heads or is_grouped) or any(x.stride(-1) != 1 for x in given):
        return None
    # The switches under `cuda` are those of `sdpa_kernel`, and hold for the CPU too.
    if not (torch.backends.cuda.flash_sdp_enabled() and torch.backends.cuda.math_sdp_enabled()):
        return None
    if not (0 <= dropout_p < 1 and (scale is None or 0 < scale < LARGEST_TERM / LONGEST**2)):
        return None
    trains, is_bias = needs_gradient([*given, mask]), needs_gradient([mask])
    is_unfused = is_bias or bool(dropout_p > 0)
    shortest = SHORTEST if is_causal or is_bias else _SHORTEST_OVER_FUSED
    if not pays(scores, width, shortest=_SHORTEST_WITH_DROPOUT if dropout_p > 0 else shortest):
        return None
    if mask is None:
        is_faster = is_causal or trains or is_unfused
    elif is_causal or not mask.is_cpu or not _fits(sizes(mask), scores):
        is_faster = False
    elif dropout_p > 0:
        is_faster = mask.dtype in (torch.bool, torch.float32)
    elif is_bias:
        is_large = math.prod(scores) >= _FEWEST_SCORES_WITH_BIAS
        is_faster = are_measured(mask) and is_large and width <= 64
    else:  # without backward, a mask that hides little is slower
        is_faster = mask.dtype is torch.bool and trains

    def instead() -> Tensor:
        factor = None if scale is None else float(scale)
        call = _Call(mask is not None, float(dropout_p), is_causal, factor, enable_gqa)
        # The caller may overwrite what eager does not save: a mask, and if unfused any input.
        inputs = [x.clone() if is_unfused and trains else x for x in given]
        inputs += [] if mask is None else [mask.clone() if trains else mask]
        inputs += [_kept(query, key.shape[2], call.chance)] if call.chance else []
        like = query.new_empty(query.shape) if is_unfused else torch.empty_like(query)
        y = guarded(call.ours, call, inputs, like)
        return y * (1 / (1 - call.chance)) if call.chance else y

    return instead if is_faster else None


STEPS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "tanh": torch.tanh,
    "masked_fill": lambda scores, hidden, fill: torch.where(hidden, fill, scores),
    "where": lambda scores, shown, fill: torch.where(shown, scores, fill),
}
"""What may be done to the scores before their softmax. In float32, a formula means eager's."""


@dataclass(frozen=True)
class _Written:
    """Each step has a name and its further arguments. A None among them is the next tensor."""

    steps: tuple[tuple[str, tuple[float | None, ...]], ...]
    drops: bool

    def scores(self, q: Any, k: Any, rest: Sequence[Any]) -> Any:
        scores, tensors = q @ k.mT, iter(rest)
        for name, arguments in self.steps:
            scores = STEPS[name](scores, *(next(tensors) if x is None else x for x in arguments))
        return scores

    def weighted(self, scores: Any, v: Any, rest: Sequence[Any]) -> Any:
        weights = scores.softmax(-1)
        return (weights * rest[-1] if self.drops else weights) @ v

    def __call__(self, q: Any, k: Any, v: Any, *rest: Any) -> Any:
        return self.weighted(self.scores(q, k, rest), v, rest)

    def skipping(self, is_seeing: Any, q: Any, k: Any, v: Any, *rest: Any) -> Any:
        """Shows the kernel that a very low entry of the mask hides its pair."""
        is_hidden = (rest[0] < _VERY_LOW) & is_seeing
        return self.weighted(torch.where(is_hidden, -math.inf, self.scores(q, k, rest)), v, rest)

    def ours(self, *given: Tensor) -> Tensor:
        has_one_mask = len(given) - self.drops == 4 and self.steps[-1] == ("add", (None,))
        if not (has_one_mask and given[3].dim() > 1 and not given[3].requires_grad):
            return _op(self, False, len(given))(*given)
        is_seeing = given[3].amax(-1, keepdim=True) > -LARGEST_TERM
        return _op(self, True, 1 + len(given))(is_seeing, *given)

    def keeps_scores_moderate(self) -> bool:
        """As the safeguard counts on. A factor of 0 or below would bring a hidden pair back."""
        largest = LONGEST**2
        for name, arguments in self.steps:
            if name in ("mul", "div") and not 0 < arguments[0] < math.inf:  # type: ignore[operator]
                return False
            if name in ("mul", "div"):
                largest *= max(STEPS[name](1, *arguments), 1)
            elif name in ("add", "sub") and arguments[0] is not None:
                largest += abs(arguments[0])
        return largest <= LARGEST_TERM


@functools.cache
def _op(written: _Written, skips: bool, inputs: int) -> Op:
    formula: Callable[..., Any] = written.skipping if skips else written
    return Op(OpSpec("attention", with_inputs(lambda *given: formula(*given), inputs)))


def written_out(
    query: Tensor, keys: Tensor, value: Tensor, steps: Sequence[Sequence[Any]], chance: float
) -> Tensor:
    """`query @ keys`, the `STEPS` that are named, softmax, dropout, and `@ value`."""
    rest = [x for step in steps for x in step if isinstance(x, Tensor)]
    given = [query, keys.mT, value, *rest]
    # Eager saves no term, and a copy of a factor whose layout does not suit its product.
    given = [x.clone() for x in given] if needs_gradient(given) else given
    chance = float(chance)
    given += [_kept(query, keys.shape[-1], chance)] if chance else []
    written = _Written(
        tuple(
            (name, tuple(None if isinstance(x, Tensor) else float(x) for x in arguments))
            for name, *arguments in steps
        ),
        bool(chance),
    )
    if written.keeps_scores_moderate():
        like = query.new_empty((*query.shape[:-1], value.shape[-1]))
        y = guarded(written.ours, written, given, like)
    else:
        y = written(*given)
    return y * (1 / (1 - chance)) if chance else y
