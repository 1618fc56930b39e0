"""`torch.ops.opforge` also finds an op by the name that another process wrote into a file."""

from __future__ import annotations

from typing import Any

import torch

from . import exporting, former_names, library, naming

_Base: Any = type(torch.ops.opforge)


class _Namespace(_Base):
    __module__ = _Base.__module__  # files name an op by its module

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name in library.DEFINED:  # torch looks for an op before it defines one
                raise
            for traced in exporting.traces_called(name.rpartition("_")[0]):
                if naming.name_of_call(traced) == name:
                    return exporting.op_for(traced).overloadpacket
            if (op := former_names.op_for(name)) is None:
                raise
            return op.overloadpacket


def install() -> None:
    torch.ops.opforge.__class__ = _Namespace
