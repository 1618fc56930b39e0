"""The rules for embeddings and group norms."""

from __future__ import annotations

import functools
import math
from typing import Any

import torch
import torch.nn.functional as F

from ...runtime.autograd import needs_gradient
from ...spec import registry
from ...spec.op import Op
from ...spec.specs import OpSpec
from .measured import Instead, are_measured, sizes

_FEWEST_LOOKUPS = 1 << 14
_WIDEST = 64
_FEWEST_NORMED = 1 << 19


@functools.cache
def _lookup() -> Op:
    return Op(OpSpec("embedding", lambda indices, table: F.embedding(indices, table)))


def embedding(
    input: torch.Tensor,
    weight: torch.Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Instead:
    """Torch's backward makes a call for each index, which many narrow rows do not pay for."""
    if padding_idx is not None or max_norm is not None or scale_grad_by_freq or sparse:
        return None
    if not (are_measured(weight) and needs_gradient([weight]) and weight.dim() == 2):
        return None
    lookups, (rows, width) = math.prod(sizes(input)), sizes(weight)
    pays = lookups >= max(_FEWEST_LOOKUPS, 2 * rows) and rows > 0 and 0 < width <= _WIDEST
    if not (pays and input.is_cpu and input.dtype is torch.int64):
        return None
    return lambda: _lookup()(input, weight).contiguous()


def group_norm(
    input: torch.Tensor,
    num_groups: int,
    weight: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
    eps: Any = 1e-5,
) -> Instead:
    """Torch's backward is slow only for images with their channels last."""
    if weight is None or bias is None or input.dim() != 4 or not are_measured(input, weight, bias):
        return None
    channels, layout = sizes(input)[1], torch.channels_last
    if not (type(num_groups) is int and num_groups > 0 and channels % num_groups == 0):
        return None
    if not (sizes(weight) == sizes(bias) == [channels] and 0 < eps < math.inf):
        return None
    if math.prod(sizes(input)) < _FEWEST_NORMED or not needs_gradient([input]):
        return None
    if input.is_contiguous() or not input.is_contiguous(memory_format=layout):
        return None
    norm = registry.ROW_OPS["group_norm"]
    return lambda: norm(input, num_groups, weight, bias, eps).contiguous(memory_format=layout)
