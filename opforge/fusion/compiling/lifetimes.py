"""Which buffers a kernel is the last to read, so that its results may take their place."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Any

from torch import fx

from ..kernels import inputs_of
from . import torch_private
from .buffers import PRODUCTS, layout_of, spare_term
from .groups import Kernel, Schedule
from .nodes import Piece, Summing, is_view, size_of, value_of
from .steps import Steps

_WORTH_REUSING = 1 << 18  # bytes: below this, the slower call costs more than new memory


class Lifetimes:
    """`donated` are the inputs that the graph may overwrite."""

    def __init__(self, steps: Steps, schedule: Schedule, donated: Collection[fx.Node]) -> None:
        self.needed = steps.needed
        self.buffer: dict[Hashable, Hashable] = {}
        """For the values that lie in memory of the graph's own."""
        self.last: dict[Hashable, Any] = {}
        """The last kernel or step to read each buffer."""
        for x in donated:
            self.buffer[x] = torch_private.storage_of(value_of(x))
        self.saved = set(self.buffer.values())
        """The buffers that another backward pass would read again."""
        kept = set()
        for item in schedule:
            members = item.steps if isinstance(item, Kernel) else (item,)
            read = {self.buffer[x] for step in members for x in step.reads if x in self.buffer}
            self.last.update(dict.fromkeys(read, item))
            if isinstance(item, Kernel):
                results = (y.cat if isinstance(y, Piece) else y for y in item.outputs)
                self.buffer.update({y: y for y in results})
                continue
            node: Any = item.origin
            spare = spare_term(node)
            if is_view(node.target) or spare is not None:
                source = steps.id(node.args[spare or 0])
                self.buffer.update({node: self.buffer[source]} if source in self.buffer else {})
            elif node.target in PRODUCTS:
                self.buffer[node] = node
            elif not torch_private.gives_new_tensors(node.target):
                kept |= read
        for buffer in kept | {self.buffer.get(x) for x in self.needed}:
            self.last[buffer] = None

    def spares(self, kernel: Kernel) -> dict[Hashable, Hashable]:
        """For some results, the input to write them over, element by element."""
        if kernel.along_rows or any(step.is_piece for step in kernel.steps):
            return {}
        read = inputs_of(kernel.steps)
        buffers = [self.buffer.get(x) for x in read]
        free = [
            x
            for x, buffer in zip(read, buffers, strict=True)
            if self.last.get(buffer) is kernel and buffers.count(buffer) == 1
        ]
        found = {}
        for y, end in kernel.outputs.items():
            value = value_of(y)
            # A result of the graph must be no view, or the caller could not write to it.
            if end != Summing() or self.last.get(y) is None or not value.is_cpu:
                continue
            fitting = [x for x in free if layout_of(x) == layout_of(y)]
            if fitting and size_of(y) * value.itemsize >= _WORTH_REUSING:
                found[y] = fitting[0]
                free.remove(fitting[0])
        return found
