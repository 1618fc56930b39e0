"""A first call runs in Python, and later ones in the launcher. Nothing may tell them apart."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import opforge as of
from opforge.backends.selection import use_backend
from opforge.runtime import dispatch

pair = of.elementwise(lambda x, y: (x + y, x * y), name="pair")
dot = of.define(of.ReductionSpec("dot", lambda x, y: x * y))

CALLS = {
    "mul": lambda x, y, dim, keep: of.mul(x, y),
    "number": lambda x, y, dim, keep: of.mul(x, 1.5),
    "pair": lambda x, y, dim, keep: pair(x, y=y),
    "in place": lambda x, y, dim, keep: of.mul_(x, y),
    "out": lambda x, y, dim, keep: of.mul(x, x, out=y),
    "sum": lambda x, y, dim, keep: of.sum(x, dim, keep),
    "sum out": lambda x, y, dim, keep: of.sum(x, dim, keep, out=y),
    "dot": lambda x, y, dim, keep: dot(x, y, dim=dim, keepdim=keep),
    "flip": lambda x, y, dim, keep: of.flip(x, dim),
    "contiguous": lambda x, y, dim, keep: of.contiguous(x),
    "softmax": lambda x, y, dim, keep: of.softmax(x, dim),
    "amax out": lambda x, y, dim, keep: of.amax(x, dim, keep, out=y),
    "layer_norm": lambda x, y, dim, keep: of.layer_norm(x, x.shape[-1:], y, eps=0.5 + keep),
    "dropout": lambda x, y, dim, keep: (torch.manual_seed(0), of.dropout(x, 0.5, keep))[1],
}


@st.composite
def tensors(draw, shape):
    """A function that makes the same tensor, over a new storage, each time."""
    order = draw(st.permutations(range(len(shape))))
    step, offset = draw(st.sampled_from([1, 1, 1, 2, 0])), draw(st.integers(0, 1))
    kind = draw(st.sampled_from(["plain"] * 4 + ["leaf", "result", "inference", "freed"]))
    strides = [0] * len(shape)
    for d in order:
        strides[d], step = step, step * max(shape[d], 1)

    def make():
        with torch.inference_mode(kind == "inference"):
            storage = torch.arange(1.0, 200, requires_grad=kind == "result") * 0.5
            x = storage.as_strided(shape, strides, offset)
        if kind == "freed":
            x.untyped_storage().resize_(0)
        return x.requires_grad_() if kind == "leaf" else x

    return make, kind == "freed"


@st.composite
def cases(draw):
    shape = draw(st.lists(st.sampled_from([1, 2, 3, 1, 2, 3, 0]), max_size=3))
    other = draw(st.sampled_from([shape, shape, shape[1:], [1] * len(shape), [4]]))
    (first, freed), (second, also_freed) = draw(tensors(shape)), draw(tensors(other))
    relation = draw(st.sampled_from(["apart"] * 4 + ["same", "reversed"]))
    rest = draw(st.sampled_from([0, -1, 1, (0, -1), None])), draw(st.booleans())

    def make():
        x = first()
        if relation == "apart" or freed:
            return x, second(), *rest
        return x, x if relation == "same" else x.permute(list(range(x.dim()))[::-1]), *rest

    return make, freed or also_freed


def observed(function, make, freed, grad):
    arguments = make()
    inputs = arguments[:2]
    try:
        with torch.set_grad_enabled(grad):
            results = function(*arguments)
    except Exception as error:
        found = [type(error), str(error)]
    else:
        results = results if isinstance(results, tuple) else (results,)
        found = [
            (
                (y.shape, y.stride(), y.dtype, y.storage_offset(), y._is_view(), y.requires_grad),
                [(y is x, torch._C._is_alias_of(x, y)) for x in (*inputs, *results)],
                freed or y.tolist(),
            )
            for y in results
        ]
        wrt = [x for x in inputs if x.requires_grad]
        if results[0].grad_fn and wrt and not freed:
            seed = torch.ones_like(results[0])
            grads = torch.autograd.grad(results[0], wrt, seed, allow_unused=True)
            found += [g if g is None else (g.tolist(), g.stride()) for g in grads]
    return found, [(freed or x.tolist(), x.is_inference() or x._version) for x in inputs]


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=80)
@given(cases(), st.booleans())
def test_they_agree_in_values_strides_aliasing_and_errors(name, case, grad):
    with use_backend("cpu"):  # the launcher stands aside
        cold = observed(CALLS[name], *case, grad)
    with dispatch.launching_at_once():
        for _ in range(3):
            assert observed(CALLS[name], *case, grad) == cold


def test_a_sum_is_no_view_so_it_can_be_written_to():
    total = of.define(of.ReductionSpec("total", lambda x: x))
    x, w = torch.ones(2, 3), torch.tensor(2.0, requires_grad=True)
    for _ in range(12):
        with torch.no_grad():
            s = total(x, dim=1)
        s *= w
        assert torch.autograd.grad(s.sum(), w)[0].item() == 6
    assert total.entry != total.dispatch


def test_running_out_of_memory_is_torchs_error_each_time():
    op = of.elementwise(lambda x: -x, name="too_large")
    x, errors = torch.ones(1).expand(2**56), set()
    for _ in range(12):
        with pytest.raises(RuntimeError, match="allocate") as raised:
            op(x)
        errors.add((raised.type, str(raised.value)))
    assert len(errors) == 1 and op.entry != op.dispatch
