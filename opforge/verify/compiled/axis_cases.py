"""The calls of an `OpSpec` that are compiled. Its kernels depend on the widths and the layout."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch

from ...backends.triton.launch import Launch
from ...spec.axes import probe
from ...spec.op import Op
from ...spec.signature import Signature

_LONG, _MOST_ELEMENTS = 1024, 2**24

_AS_IN_MODELS: dict[str, dict[str, dict[int, int]]] = {
    "scaled_dot_product_attention": {f"width {n}": {70: _LONG, 16: n} for n in (64, 128)},
    "batch_norm": {"images": {4: 8, 6: 64, 5: 56, 7: 56}},
    "group_norm": {"images": {12: 96, 9: 64, 19: 64}},
    "causal_conv1d": {"long": {5: 512, 70: _LONG}},
    "linear_cross_entropy": {"a vocabulary": {70: _LONG, 16: 512, 90: 16384}},
    "selective_scan": {"long": {5: 512, 12: 16, 70: _LONG}},
}
"""What takes the place of the sizes in each built-in's example."""


def calls(op: Op, signature: Signature, full: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    """A label and the arguments of each. A user's op gets its example, and a longer one."""
    example = probe.arguments(op, signature)
    largest = max((n for x in example.values() for n in getattr(x, "shape", ())), default=1)
    longer = {"long": {largest: largest * -(-_LONG // max(largest, 1))}}
    own: dict[str, dict[int, int]] = {"example": {}} if op.traits is None or full else {}
    for label, sizes in (own | (_AS_IN_MODELS[op.spec.name] if op.traits else longer)).items():
        tensors = [x for x in example.values() if torch.is_tensor(x)]
        counts = [torch.Size(sizes.get(n, n) for n in x.shape).numel() for x in tensors]
        if sizes and max(counts) > _MOST_ELEMENTS:
            continue
        values = probe.resized(example, sizes)
        if probe.takes(op, values):
            yield label, values
            if full or (op.traits and label in ("images", "long")):
                yield f"{label}, channels-last", {n: _channels_last(x) for n, x in values.items()}


def _channels_last(x: Any) -> Any:
    is_batch = torch.is_tensor(x) and x.dim() > 2
    return x.detach().movedim(1, -1).contiguous().movedim(-1, 1) if is_batch else x


def multiplies_halves(call: Launch) -> bool:
    """Whether the kernel has a product that is for tensor cores."""
    products = [line for line in getattr(call.kernel, "body", ()) if "tl.dot(" in line]
    return any("float16)" in line for line in products)
