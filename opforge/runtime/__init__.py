"""Running ops on tensors. Importing this package installs the executor behind `Op`."""

from ..spec.op import Op
from . import calls

Op.execute = calls.execute
