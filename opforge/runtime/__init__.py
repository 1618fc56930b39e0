"""Running ops on tensors. Importing this package installs the executor behind `Op`."""

from ..spec.op import Op
from . import executor
from .routine import Routine

Routine.dispatch = executor.dispatch
Op.execute = executor.execute
