"""Every way to write an op in a formula gives the same graph. Nothing here is compiled."""

import operator
import re

import pytest
import torch
import torch.nn.functional as F

import opforge as of
from opforge.spec import probe, registry
from opforge.spec.errors import SpecError
from opforge.spec.graph import leaf
from opforge.spec.signature import Arg
from opforge.spec.value import Value

OPS = {
    name: op
    for name, op in registry.SPELLINGS.items()
    if isinstance(op, of.Op) and isinstance(op.spec, of.ElementwiseSpec) and not op.spec.updates
    if not name.startswith("_")
}


def traced(index=0, dtype=torch.float32):
    return Value(leaf(index, dtype))


def arguments_of(op):
    """Traced tensors by position, and the op's main example by name."""
    example = op.traits.examples[0]
    args, kwargs = [], {}
    for name, entry in zip(op.spec.parameters.names, probe.main_signature(op), strict=True):
        if name in example and not isinstance(example[name], Arg):
            kwargs[name] = example[name]
        elif name not in op.spec.parameters.defaults:
            args.append(traced(len(args), entry.dtype))
    return args, kwargs


def outline(result):
    return [(v.node, v.dtype) for v in (result if isinstance(result, tuple) else (result,))]


def same(a, b):
    return outline(a) == outline(b)


@pytest.mark.parametrize("name", OPS)
def test_op_traces_as_function_and_as_method(name):
    op = OPS[name]
    args, kwargs = arguments_of(op)
    expected = op(*args, **kwargs)
    for module in (of, torch, torch.special, F):
        function = getattr(module, name, None)
        if callable(function):
            assert same(function(*args, **kwargs), expected), module.__name__
    if name == "where":
        args[:2] = args[1::-1]
    method = getattr(args[0], name)
    assert same(method if name in ("real", "imag") else method(*args[1:], **kwargs), expected)


BINARY = {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div", "floordiv": "floor_divide"}
BINARY |= {"mod": "remainder", "pow": "pow", "and_": "bitwise_and", "or_": "bitwise_or"}
BINARY |= {"xor": "bitwise_xor", "lshift": "bitwise_left_shift", "rshift": "bitwise_right_shift"}
MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}


@pytest.mark.parametrize("symbol", [*BINARY, *MIRRORED])
def test_binary_operator(symbol):
    apply, op = getattr(operator, symbol), getattr(of, BINARY.get(symbol, symbol))
    x, y = traced(0, torch.int32), traced(1, torch.int32)
    assert same(apply(x, y), op(x, y))
    assert same(apply(x, 3), op(x, 3))
    assert same(apply(3, x), op(3, x) if symbol in BINARY else getattr(of, MIRRORED[symbol])(x, 3))
    with pytest.raises(SpecError, match="tensor from outside"):
        of.define(
            of.ElementwiseSpec("f", lambda x: apply(torch.ones(2, dtype=torch.int32), x.int()))
        )


def test_unary_operators():
    x = traced(0, torch.int32)
    assert same((-x, +x, ~x, abs(x)), (of.neg(x), of.positive(x), of.bitwise_not(x), of.abs(x)))


def test_max_and_min_of_two_tensors():
    x, y = traced(0), traced(1)
    assert same((torch.max(x, y), x.min(other=y)), (of.maximum(x, y), of.minimum(x, y)))


@pytest.mark.parametrize(
    "formula",
    [
        lambda x: x.max(),
        lambda x: torch.max(x, 1),
        lambda x: torch.min(x, dim=0),
        lambda x: x.min(-1, True),
        lambda x, dim=1: x.max(dim),
    ],
)
def test_max_and_min_as_reductions_are_refused(formula):
    with pytest.raises(SpecError, match="is a reduction"):
        of.define(of.ElementwiseSpec("f", formula))


def test_spellings_that_are_no_op():
    @of.elementwise
    def straight_through(x):
        assert x.is_floating_point() and not torch.is_complex(x)
        rounded = x + (x.round() - x).detach()
        offset = torch.full_like(x, 2.7, dtype=torch.int8) + torch.zeros_like(x)
        return (rounded.clone() * torch.ones_like(x)).contiguous() + offset

    x = torch.tensor([0.25, 1.75], requires_grad=True)
    result = straight_through(x)
    assert result.tolist() == [2, 4]
    assert torch.autograd.grad(result.sum(), x)[0].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("formula", "name", "near"),
    [
        (lambda x: torch.logsumexp(x, 0), "logsumexp", "opforge.op"),
        (lambda x: F.softmax(x, 0), "softmax", "opforge.op"),
        (lambda x: x.sigmod(), "sigmod", "sigmoid"),
        (lambda x: torch.amax(x), "amax", "opforge.op"),
        (lambda x: x.clamp_(0), "clamp_", "clamp"),
    ],
)
def test_untraceable_function_is_refused_by_name(formula, name, near):
    with pytest.raises(SpecError) as caught:
        of.define(of.ElementwiseSpec("f", formula))
    message = str(caught.value).partition("\n")[0]
    assert re.search(rf"`{name}`.*\b{near}\b", message), message
