"""The kernels of an `OpSpec`, noted from a call that runs nothing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..backends.triton.nests import TritonNestPlan
from ..backends.work import NestWork
from ..codegen.triton import with_helpers
from ..ops.rows import norms
from ..spec.op import Op
from ..spec.specs import OpSpec
from .rows import RowPass, noted


@dataclass(frozen=True)
class AxisPass(RowPass):
    """On the CPU each of its kernels is a function. It depends on the layout and the widths."""

    @property
    def nests(self) -> list[NestWork]:
        return [work for work in self.works if isinstance(work, NestWork)]

    def triton_source(self) -> str:
        kernels = [call.kernel for nest in self.nests for call in TritonNestPlan(nest).calls]
        return f"# {self.name}\n" + with_helpers("\n\n".join(k.functions() for k in kernels))


def over_axes(op: Op) -> Op | None:
    """The op of the `OpSpec` that a call of `op` runs, if it runs one."""
    core = norms.by_groups if op is norms.group_norm else getattr(op, "core", op)
    return core if isinstance(core.spec, OpSpec) else None


def axis_passes(op: Op, values: Mapping[str, Any]) -> list[AxisPass]:
    """The forward, then the backward if any of the arguments can need a gradient."""
    given = op.spec.parameters.bind(op.spec.name, (), values)
    return [AxisPass(one.name, (), one.works, one.units) for one in noted(op, given, (), ())]
