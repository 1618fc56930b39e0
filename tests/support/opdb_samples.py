"""The pointwise entries of torch's op database, our op for each, and their inputs."""

import math
from collections import defaultdict
from typing import NamedTuple
from unittest import mock

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.opinfo import core

import opforge as of
from opforge.spec import dtypes

# Pointwise, though the database files them under neither of its two pointwise classes.
_ALSO = {"where", "clamp", "lerp", "addcmul", "addcdiv", "masked_fill"}
_ALSO |= {f"nn.functional.{name}" for name in ("gelu", "leaky_relu", "hardswish")}

NOT_POINTWISE_MATH = {
    "chalf": "complex32 is not supported",
    "jiterator_binary": "compiles CUDA source",
    "jiterator_binary_return_by_ref": "compiles CUDA source",
    "jiterator_unary": "compiles CUDA source",
    "nn.functional.prelu": "has a weight per channel",
    "nn.functional.rrelu": "draws random numbers",
}

ENTRIES = [
    entry
    for entry in op_db
    if isinstance(entry, core.UnaryUfuncInfo | core.BinaryUfuncInfo) or entry.name in _ALSO
    if entry.name not in NOT_POINTWISE_MATH
]

_CASTS = {"bool": "bool", "byte": "uint8", "char": "int8", "short": "int16", "int": "int32"}
_CASTS |= {"long": "int64", "half": "float16", "bfloat16": "bfloat16", "float": "float32"}
_CASTS |= {"double": "float64", "cfloat": "complex64", "cdouble": "complex128"}
_REFLECTED = {"__radd__": "add", "__rsub__": "sub", "__rmul__": "mul", "__rdiv__": "div"}
_REFLECTED |= {"__rmod__": "remainder", "__rpow__": "pow", "__rand__": "bitwise_and"}
_REFLECTED |= {"__ror__": "bitwise_or", "__rxor__": "bitwise_xor"}
_RENAMED = {"max": "maximum", "min": "minimum"} | dict.fromkeys(_CASTS, "cast") | _REFLECTED


def op_of(entry):
    """Our op for an entry, or None."""
    name = entry.name.rpartition(".")[2]
    return getattr(of, _RENAMED.get(name, name), None)


def call_torch(entry, args, kwargs):
    """Torch's result, or None for the few inputs of its own database that it refuses."""
    try:
        result = entry.op(*args, **kwargs)
    except RuntimeError as error:
        if "negative integer powers" in str(error):
            return None
        raise
    return None if result is NotImplemented else result


def our_order(entry, args):
    swapped = entry.name in _REFLECTED or entry.name == "where"
    return (args[1], args[0], *args[2:]) if swapped else args


def call_ours(entry, args, kwargs):
    op = op_of(entry)
    if entry.name in _CASTS:
        return op(args[0], _CASTS[entry.name])
    kwargs = {key: value for key, value in kwargs.items() if key != "inplace"}
    return op(*our_order(entry, args), **kwargs)


COVERED = [entry for entry in ENTRIES if op_of(entry) is not None]
MISSING = sorted({entry.name for entry in ENTRIES if op_of(entry) is None})


def dtypes_of(entry):
    return [dtype for dtype in dtypes.ALL if dtype in entry.supported_dtypes("cpu")]


class Sample(NamedTuple):
    args: tuple
    kwargs: dict

    @property
    def values(self):
        return (*self.args, *self.kwargs.values())

    @property
    def tensors(self):
        return [value for value in self.values if isinstance(value, torch.Tensor)]

    def map(self, function):
        """This sample with `function` applied to its tensors, in order."""

        def apply(value):
            return function(value) if isinstance(value, torch.Tensor) else value

        return Sample(tuple(map(apply, self.args)), {k: apply(v) for k, v in self.kwargs.items()})


def all_samples(entry, dtype):
    """Every sample input and every reference input."""
    torch.manual_seed(0)
    # The methods of the same names search the call stack per sample, which takes far longer.
    sources = filter(None, [entry.sample_inputs_func, entry.reference_inputs_func])
    return [
        Sample((found.input, *found.args), found.kwargs)
        for source in sources
        for found in source(entry, "cpu", dtype, False)
    ]


def _make_smaller(*shape, **options):
    shape = shape[0] if len(shape) == 1 and not isinstance(shape[0], int) else shape
    if math.prod(shape) > 4096:
        shape = [min(size, 37) for size in shape]
    return torch.testing.make_tensor(tuple(shape), **options)


def _joined(samples):
    """One sample with the elements of many that differ only in shape and layout."""
    rows = [[t.reshape(-1) for t in torch.broadcast_tensors(*s.tensors)] for s in samples]
    columns = map(torch.cat, zip(*rows, strict=True))
    return samples[0].map(lambda _: next(columns))


def _needs_its_shape(entry, sample):
    """A 0-dim tensor can decide the result's dtype, and a memory format needs its dimensions."""
    if not sample.tensors or any(isinstance(v, torch.memory_format) for v in sample.values):
        return True
    mixed = len({t.dtype for t in sample.tensors}) > 1 or entry.name == "masked_fill"
    return mixed and any(t.dim() == 0 for t in sample.tensors)


def thinned_samples(entry, dtype):
    """`all_samples` without what only repeats.

    Random tensors of a million elements shrink. Layouts are the same code for every op and
    dtype, so each op keeps its samples' own shapes in its last dtype only. Otherwise samples
    with the same dtypes and Python arguments become one call.
    """
    with mock.patch.object(core, "make_tensor", _make_smaller):
        samples = all_samples(entry, dtype)
    groups = defaultdict(list)
    for sample in samples:
        key = id(sample) if _needs_its_shape(entry, sample) else repr(sample.map(lambda t: t.dtype))
        groups[key].append(sample)
    thinned = [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]
    return thinned + samples[:12] if dtype is dtypes_of(entry)[-1] else thinned
