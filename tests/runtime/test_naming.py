"""The names in `torch.ops.opforge`, which the files of `torch.export` hold."""

import dataclasses
import re

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

import opforge as of


def names(function, *args, **kwargs):
    seen = []

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, op, types, args=(), kwargs=None):
            if op.namespace == "opforge":
                seen.append(op.overloadpacket.__name__)
            return op(*args, **(kwargs or {}))

    with Watch():
        function(*args, **kwargs)
    return seen


def meta(dtype=torch.float32, shape=(3,)):
    return torch.empty(shape, dtype=dtype, device="meta")


def backward(op, *needs):
    inputs = [meta().requires_grad_(need) for need in needs]
    op(*inputs).backward(meta())


def mine(formula, **fields):
    return of.elementwise(formula, name="namesake", **fields)


PINNED = {
    "gelu_c00ac3c6d63cf7c3": lambda: of.gelu(meta(), approximate="tanh"),
    "softplus_caf813060031ffa8": lambda: of.softplus(meta(torch.bfloat16)),
    "mean_1d1f1a648d2618d4": lambda: of.mean(meta()),
    "flip_6b8e17f74923efbd": lambda: of.flip(meta(), (0,)),
    "add__d5cabee4a7693832": lambda: of.add_(meta(torch.float16), meta()),
    "swiglu_backward_2f0c84abe91e376d": lambda: backward(of.swiglu, True, True),
    "pinned_c65d2a73a7fadf40": lambda: of.elementwise(lambda x: of.erf(x) * 2, name="pinned")(
        meta()
    ),
}


@pytest.mark.parametrize("name", PINNED)
def test_names_never_change(name):
    """Users' files hold these. If one has to change, the old one must still be found."""
    assert names(PINNED[name])[-1] == name


def test_a_name_does_not_depend_on_how_a_built_in_is_computed(monkeypatch):
    def found():
        op = of.elementwise(lambda x: of.softplus(x) + 1, name="uses_softplus")
        return [name[: len("uses_softplus_") + 16] for name in names(op, meta())]

    before = found()
    cruder = dataclasses.replace(of.softplus.spec)
    vars(cruder)["formula"] = lambda x, *rest, **more: of.log(1 + of.exp(x))
    monkeypatch.setattr(of.softplus, "spec", cruder)
    assert found() == before


def test_what_computes_something_else_has_another_name():
    x, half = meta(), meta(torch.float16)
    power = mine(lambda x, n: x**n, static=("n",))
    calls = [
        lambda: of.gelu(x),
        lambda: of.gelu(half),
        lambda: of.gelu(x, approximate="tanh"),
        lambda: of.lt(half, x),
        lambda: of.lt(half, meta(shape=())),
        lambda: of.lt(half, 2.0),
        lambda: backward(of.mul, True, False),
        lambda: backward(of.mul, False, True),
        lambda: backward(of.mul, True, True),
        lambda: power(x, 2),
        lambda: power(x, 3),
        lambda: mine(lambda x: of.sin(x))(x),
        lambda: mine(lambda x: of.cos(x))(x),
        lambda: mine(lambda x: of.cos(x), gradient=lambda grad, x: grad)(x),
        lambda: mine(lambda x: of.cos(x), gradient=lambda grad, x: -grad)(x),
        lambda: of.define(of.ReductionSpec("namesake", lambda x: of.cos(x)))(x),
        lambda: of.define(of.ReductionSpec("namesake", lambda x: of.cos(x), reduce="mean"))(x),
    ]
    # A number after the hash would depend on the order of the calls.
    hashes = [re.findall(r"_([0-9a-f]{16})", names(call)[-1])[0] for call in calls]
    assert len(set(hashes)) == len(calls)


def test_a_formula_that_is_defined_twice_is_found_by_either_name():
    def define():
        return of.elementwise(lambda x: x * x, name="twice", gradient=lambda grad, x: grad)

    (first,), (second,) = names(define(), meta()), names(define(), meta())
    assert second == f"{first}_1"
    assert getattr(torch.ops.opforge, f"{first}_2") is getattr(torch.ops.opforge, first)
