"""A primitive that is declared must be in verify's table, and must run on every back end."""

import pytest
import torch

import opforge as of
from opforge.backends import selection
from opforge.backends.cpu.compiler import CompileError
from opforge.codegen.lower import lower
from opforge.spec import prims as p
from opforge.spec.errors import CpuOnlyError
from opforge.spec.faults import Fault, checked
from opforge.spec.graph import leaf, node, walk
from opforge.spec.op import Op
from opforge.spec.primitives import PRIMITIVES
from opforge.spec.signature import signature_of
from opforge.spec.value import Value
from opforge.verify.bounds.calls import PRIMITIVE_RULES
from opforge.verify.targets import targets

POINTWISE = {name for name, primitive in PRIMITIVES.items() if primitive.pointwise}

INPUTS = {
    "a": torch.tensor([-7.5]),
    "b": torch.tensor([4.0]),
    "i": torch.tensor([14], dtype=torch.uint8),
    "j": torch.tensor([4], dtype=torch.uint8),
    "z": torch.tensor([3 + 5j]),
    "h": torch.tensor([1.5], dtype=torch.float16),
    "n": 0.25,
}


def uses(a, b, i, j, z, h, n):
    """For each primitive, a node that needs it, and its value at `INPUTS`."""
    return {
        "input": (a, -7.5),
        "number": (p.cast(n, torch.float32) * b, 1),
        "const": (a + 1, -6.5),
        "checked": (checked(b, b < a, Fault(ValueError, "b is below a")), 4),
        "add": (a + b, -3.5),
        "sub": (a - b, -11.5),
        "mul": (a * b, -30),
        "div": (a / b, -1.875),
        "fma": (p.fma(a, b, h), -28.5),
        "neg": (-a, 7.5),
        "sqrt": (p.sqrt(b), 2),
        "fmod": (p.fmod(a, b), -3.5),
        "floor": (p.floor(h), 1),
        "trunc": (p.trunc(a), -7),
        "rint": (p.rint(h), 2),
        "abs": (abs(a), 7.5),
        "copysign": (p.copysign(b, a), -4),
        "signbit": (p.signbit(a), True),
        "and": (i & j, 4),
        "or": (i | j, 14),
        "xor": (i ^ j, 10),
        "not": (~i, 241),
        "shl": (i << j, 224),
        "shr": (i >> (j - 3), 7),
        "quotient": (p.quotient(i, j), 3),
        "gcd": (p.gcd(i, j), 2),
        "lt": (a < b, True),
        "le": (b <= a, False),
        "eq": (p.eq(a, b), False),
        "ne": (p.ne(a, b), True),
        "where": (p.where(a < b, h, b), 1.5),
        "rarely": (p.rarely(a < b, h, b), 1.5),
        "lesser": (p.lesser(a, b), -7.5),
        "greater": (p.greater(a, b), 4),
        "cast": (p.cast(a, torch.int32), -7),
        "convert": (p.convert(i, torch.float32), 14),
        "bitcast": (p.bits(b), 0x40800000),
        "widen": (h + b, 5.5),
        "narrow": (p.cast(b + 2**-9, torch.float16), 4),
        "pair": (p.pair(a, b), -7.5 + 4j),
        "real": (p.real(z), 3),
        "imag": (p.imag(z), 5),
    }


NODES = [leaf(k, torch.as_tensor(x).dtype) for k, x in enumerate(INPUTS.values())]
WANTED = {name: value for name, (_, value) in uses(*(Value(x).node for x in NODES)).items()}


def op_for(names):
    def formula(a, b, i, j, z, h, n):
        found = uses(*(x.node for x in (a, b, i, j, z, h, n)))
        return tuple(Value(found[name][0]) for name in names)

    return Op(of.ElementwiseSpec("primitives", formula))


HALVES = {names: op_for(names) for names in (tuple(WANTED)[::2], tuple(WANTED)[1::2])}
"""One op may not have so many results."""


def test_verify_has_a_rule_or_an_explicit_none_for_each_primitive():
    assert set(PRIMITIVE_RULES) == POINTWISE


def test_the_formulas_here_bring_each_primitive_to_the_back_ends():
    assert set(WANTED) == POINTWISE - {"call", "result", "extern"}
    traced, lowered = set(), set()
    for op in HALVES.values():
        graph = op.trace(signature_of(op.spec, list(INPUTS.values()))).graph
        traced |= {x.op for x in walk(graph.outputs)}
        lowered |= {x.op for x in walk(lower(graph, frozenset({torch.float16})).outputs)}
    assert lowered == {name for name in POINTWISE if PRIMITIVES[name].machine} - {"extern"}
    assert traced | lowered >= set(WANTED)


@pytest.fixture(params=selection.NAMES)
def backend(request):
    (target,) = targets(torch.device("cpu"), [request.param])
    if target.missing:
        pytest.skip(target.missing)
    with selection.use_backend(request.param):
        yield


def test_each_back_end_has_each_primitive(backend):
    found = {}
    for names, op in HALVES.items():
        found |= {name: y.item() for name, y in zip(names, op(**INPUTS), strict=True)}
    assert found == WANTED


def test_a_primitive_that_a_back_end_lacks_is_an_error(backend, monkeypatch):
    monkeypatch.setitem(PRIMITIVES, "novel", PRIMITIVES["neg"])
    op = of.define(of.ElementwiseSpec("novel", lambda x: x.like(node("novel", x.dtype, x.node))))
    with pytest.raises((CompileError, KeyError, CpuOnlyError)):
        op(torch.ones(1))
