"""Torch's own test inputs for each function that a formula of `@op` may call."""

import operator
import os
import re

import pytest
import torch
import torch.nn.functional as F
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils import _pytree as pytree

import opforge as of
from opforge.backends.selection import use_backend
from opforge.spec import registry
from opforge.spec.errors import SpecError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MADE = {"arange", "eye", "full", "linspace", "ones", "zeros"}  # they take no tensor
ALONG = {*registry.ROW_SPELLINGS, "sum", "mean"} - MADE


def name_of(entry):
    return entry.name.removeprefix("nn.functional.").replace("linalg.", "linalg_")


ENTRIES = [
    entry
    for entry in op_db
    if name_of(entry) in {*registry.AXIS_SPELLINGS, *ALONG} - MADE
    if entry.variant_test_name not in ("prod", "without_cudnn") and name_of(entry) != "linalg_norm"
]
REFUSED = {
    "__getitem__": "mask",
    "batch_norm": "running statistics",
    "instance_norm": "running statistics",
    "embedding": "max_norm",
    "index_put": "order of its writes|mask",
    "narrow": "tensor's values",
    "scatter": "order of its writes",
    "one_hot": "num_classes",
    "norm": "matrix",
    "repeat_interleave": "depends on data",
    **{f"conv{n}d": "depthwise" for n in (1, 2, 3)},
    **{f"adaptive_avg_pool{n}d": "divide" for n in (1, 2, 3)},
}
OTHER_ORDERS = {
    "__getitem__": operator.getitem,
    "einsum": lambda operands, equation: torch.einsum(equation, *operands),
    "embedding": lambda weight, index, **options: F.embedding(index, weight, **options),
}
MOST_SAMPLES = int(os.environ.get("OPFORGE_TEST_SAMPLES", "6"))


def with_gradients(function, tensors):
    leaves = [x.detach().clone().requires_grad_(x.requires_grad) for x in tensors]
    results = pytree.tree_leaves(function(*leaves))
    live = [y for y in results if y.requires_grad]
    seeds = [(torch.arange(y.numel()) % 5 - 1.5).reshape(y.shape).to(y.dtype) for y in live]
    wrt = [x for x in leaves if x.requires_grad]
    return results + list(
        torch.autograd.grad(live, wrt, seeds, materialize_grads=True) if live else ()
    )


def compare(entry, sample):
    items, structure = pytree.tree_flatten((sample.input, sample.args, sample.kwargs))
    places = [k for k, x in enumerate(items) if isinstance(x, torch.Tensor)]
    name = name_of(entry)
    function = getattr(F, name) if "nn." in entry.name else entry.op
    function = OTHER_ORDERS.get(name, function)

    def formula(*tensors):
        given = dict(zip(places, tensors, strict=True))
        filled = [given.get(k, x) for k, x in enumerate(items)]
        x, args, kwargs = pytree.tree_unflatten(filled, structure)
        return function(x, *args, **kwargs)

    tensors = [items[k] for k in places]
    names = ", ".join(f"x{k}" for k in places)
    op = of.op(eval(f"lambda {names}: formula({names})", {"formula": formula}))
    try:
        found = with_gradients(op, tensors)
    except SpecError as error:
        assert re.search(REFUSED.get(name_of(entry), "no refusal"), str(error)), error
        return
    for a, b in zip(found, with_gradients(formula, tensors), strict=True):
        torch.testing.assert_close(a, b, equal_nan=True, rtol=1e-7, atol=1e-9)


def samples_of(entry):
    dtype = torch.float64 if entry.supports_dtype(torch.float64, "cpu") else torch.int64
    dtype = torch.complex128 if entry.name == "view_as_real" else dtype
    found = list(
        entry.sample_inputs("cpu", dtype, dtype.is_floating_point and entry.supports_autograd)
    )
    found = [x for x in found if not x.kwargs.get("dropout_p")]
    found = [x for x in found if name_of(entry) != "batch_norm" or x.input.dim() > 1]
    if entry.name == "gather":  # torch takes an empty index of any shape and dtype
        found = [x for x in found if x.args[1].numel()]
    return found[:: -(-len(found) // MOST_SAMPLES)]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.full_name)
def test_a_formula_means_what_torch_does(entry):
    with use_backend("torch"):
        for sample in samples_of(entry):
            compare(entry, sample)


KERNELS = ("scaled_dot_product_attention", "index_add", "gather", "unfold", "avg_pool1d", "pad")


@pytest.mark.parametrize(
    "entry", [e for e in ENTRIES if name_of(e) in KERNELS], ids=lambda entry: entry.full_name
)
def test_so_do_its_kernels(entry):
    for sample in samples_of(entry)[::3]:
        compare(entry, sample)
