"""Ops under torch's eager machinery, each beside the same formula in plain torch."""

import copy
import functools
import io

import pytest
import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.autograd import forward_ad
from torch.fx.experimental.proxy_tensor import make_fx
from torch.testing import assert_close
from torch.utils import checkpoint
from torch.utils.data import DataLoader

import opforge as of
from opforge.backends import selection
from opforge.runtime import library
from opforge.runtime.resolve import resolve
from opforge.spec import probe, registry
from opforge.spec.dtypes import FLOAT8, Kind, is_inexact
from opforge.spec.signature import Static


def formula(x, y, k=0.5):
    return x * y / (1 + k * x * x)


soft = of.elementwise(formula, name="soft")
mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) * (a - b), reduce="mean"))

PAIRS = {
    "elementwise": (soft, formula),
    "reduction": (functools.partial(mse, dim=-1), lambda x, y: ((x - y) ** 2).mean(-1)),
    "strided": (lambda x, y: of.flip(x * y, (0,)), lambda x, y: (x * y).flip(0)),
    "in place": (lambda x, y: of.mul_(x * x, y), lambda x, y: x * x * y),
}


def gradients(function, x, y):
    x, y = x.clone().requires_grad_(), y.clone().requires_grad_()
    result = function(x, y)
    return result, torch.autograd.grad(result.square().sum(), (x, y))


def scalar(f):
    return lambda x, y: f(x, y).square().sum()


def dual(f, x, y):
    with forward_ad.dual_level():
        return tuple(forward_ad.unpack_dual(f(forward_ad.make_dual(x, x.cos()), y)))


def selective(policy):
    def feature(f, x, y):
        contexts = functools.partial(
            checkpoint.create_selective_checkpoint_contexts, lambda *args, **kwargs: policy
        )
        run = functools.partial(checkpoint.checkpoint, use_reentrant=False, context_fn=contexts)
        return gradients(functools.partial(run, f), x, y)

    return feature


def reentrant(f, x, y):
    x, y = x.clone().requires_grad_(), y.clone().requires_grad_()
    checkpoint.checkpoint(f, x, y, use_reentrant=True).square().sum().backward()
    return x.grad, y.grad


def inference(f, x, y):
    with torch.inference_mode():
        return f(x + 1, y).clone()


def hooked(f, x, y):
    # Backward is right only if it reads what the unpacking hook returns.
    with torch.autograd.graph.saved_tensors_hooks(torch.neg, torch.neg):
        return gradients(f, x, y)


def deterministic(f, x, y):
    torch.use_deterministic_algorithms(True)
    try:
        return gradients(f, x, y)
    finally:
        torch.use_deterministic_algorithms(False)


func = torch.func
FEATURES = {
    "grad": lambda f, x, y: func.grad(scalar(f), (0, 1))(x, y),
    "vmap": lambda f, x, y: gradients(func.vmap(f, (1, None)), torch.stack([x, -x], 1), y),
    "vmap of the smaller": lambda f, x, y: func.vmap(lambda b: f(x + 0 * b, b))(x * y),
    "per-sample gradients": lambda f, x, y: func.vmap(func.grad(scalar(f), 1), (0, None))(x, y),
    "jvp": lambda f, x, y: func.jvp(f, (x, y), (x.cos(), y.sin())),
    "jacrev": lambda f, x, y: func.jacrev(f, (0, 1))(x, y),
    "hessian": lambda f, x, y: func.hessian(scalar(f), (0, 1))(x, y),
    "jacfwd twice": lambda f, x, y: func.jacfwd(func.jacfwd(scalar(f)))(x, y),
    "vectorised jacobian": lambda f, x, y: torch.autograd.functional.jacobian(
        f, (x, y), vectorize=True
    ),
    "dual": dual,
    "functionalize": lambda f, x, y: func.functionalize(f)(x, y),
    "make_fx": lambda f, x, y: make_fx(lambda a, b: f(a, b))(x, y)(x + 1, y - 1),
    "checkpoint": lambda f, x, y: gradients(
        functools.partial(checkpoint.checkpoint, f, use_reentrant=False), x, y
    ),
    "reentrant checkpoint": reentrant,
    "selective checkpoint": selective(checkpoint.CheckpointPolicy.PREFER_RECOMPUTE),
    "inference mode": inference,
    "saved-tensor hooks": hooked,
    "deterministic": deterministic,
    "lazy negation": lambda f, x, y: gradients(lambda a, b: f(a, b._neg_view()), x, y),
}


@pytest.mark.parametrize("kind", PAIRS)
@pytest.mark.parametrize("feature", FEATURES)
def test_feature_agrees_with_torch(feature, kind):
    x, y = torch.randn(3, 4, dtype=torch.float64), torch.randn(4, dtype=torch.float64)
    ours, theirs = (FEATURES[feature](f, x, y) for f in PAIRS[kind])
    assert_close(ours, theirs)


def test_a_selective_checkpoint_can_save_an_op():
    x, y = torch.randn(2, 5, dtype=torch.float64)
    saving = selective(checkpoint.CheckpointPolicy.MUST_SAVE)
    assert_close(
        saving(lambda a, b: soft(a, b).sin(), x, y),
        gradients(lambda a, b: formula(a, b).sin(), x, y),
    )


def test_autocast_leaves_ops_to_promote_as_torch_does():
    def layer(op):
        def run(x, weight):
            with torch.autocast("cpu", torch.bfloat16):
                hidden = x @ weight
                assert op(hidden, hidden).dtype is torch.bfloat16
                return op(hidden, x)

        return run

    x, weight = torch.randn(2, 4, 4)
    assert_close(gradients(layer(of.mul), x, weight), gradients(layer(torch.mul), x, weight))


@pytest.mark.parametrize("kind", PAIRS)
def test_meta_and_fake_tensors(kind):
    ours, theirs = PAIRS[kind]
    x, y = torch.randn(4, 3).T, torch.randn(4)
    expected = ours(x, y)
    found = [gradients(ours, x.to("meta"), y.to("meta"))]
    with FakeTensorMode() as mode:
        found.append(gradients(ours, mode.from_tensor(x), mode.from_tensor(y)))
    for result, grads in found:
        assert (result.shape, result.stride()) == (theirs(x, y).shape, expected.stride())
        assert [grad.shape for grad in grads] == [x.shape, y.shape]


def test_the_profiler_shows_an_op_under_its_name():
    with torch.profiler.profile() as profile:
        result = gradients(soft, torch.ones(3), torch.ones(3))
    assert {"opforge::soft", "opforge::soft_backward"} <= {event.name for event in profile.events()}
    assert_close(result, gradients(formula, torch.ones(3), torch.ones(3)))


@pytest.mark.parametrize("name", ["name", "_dir", "__class__", "default", "sum", "trailing_"])
def test_any_name_can_be_registered(name):
    op = of.define(of.ElementwiseSpec(name, lambda x: x + x))
    assert torch.vmap(op)(torch.ones(2)).tolist() == [2, 2]


def example_call(op):
    if isinstance(op.spec, of.StridedSpec):
        values = probe.example_values(op)
        return resolve(op, (torch.rand(3, 4, requires_grad=True),), values)
    known, values = probe.example_values(op), {}
    for name, entry in zip(op.spec.parameters.names, probe.main_signature(op), strict=True):
        if isinstance(entry, Static) or entry.kind is Kind.NUMBER:
            values[name] = known[name]
        else:
            low, high = (op.spec.domain or {}).get(name, (0, 1))
            inside = low + min(high - low, 4) * (torch.rand(3, 4) * 0.8 + 0.1)
            values[name] = (inside if is_inexact(entry.dtype) else inside + 1).to(entry.dtype)
    call = resolve(op, (), values)
    # To check gradients, opcheck sums the results, and torch cannot sum float8.
    summable = not any(dtype in FLOAT8 for _, dtype in call.result_shapes())
    for x in call.inputs:
        if torch.is_tensor(x) and is_inexact(x.dtype):
            x.requires_grad_(summable)
    return call


def opcheck(ops, **options):
    found = [example_call(op) for op in ops]
    with selection.building_ahead():
        for call in found:
            results = [y for y in call.routine.entry(call.params, *call.inputs) if y.requires_grad]
            if results and not options:
                torch.autograd.backward(results, [torch.ones_like(y) for y in results])
    for call in found:
        tensors = [
            x.detach().requires_grad_(x.requires_grad)
            if torch.is_tensor(x)
            else library.as_tensor(x, source.dtype)
            for x, source in zip(call.inputs, call.routine.sources, strict=True)
        ]
        arguments = (*tensors, library.flatten(call.params))
        report = torch.library.opcheck(library.op_for(call.routine), arguments, **options)
        assert set(report.values()) == {"SUCCESS"}, call.routine.name


CATALOGUE = [op for op in registry.BUILTINS.values() if not op.traits.private]


def test_opcheck_of_each_kind_of_op():
    opcheck([soft, mse, of.copysign, of.cast, of.where, of.flip, of.sum])


def test_opcheck_of_the_catalogue_without_tracing():
    opcheck(CATALOGUE, test_utils=("test_schema", "test_autograd_registration", "test_faketensor"))


@pytest.mark.slow
def test_opcheck_of_the_catalogue():
    opcheck(CATALOGUE)


class Holder(torch.nn.Module):
    """A module that is a data set too."""

    def __init__(self):
        super().__init__()
        self.ops = (of.define(of.ElementwiseSpec("held", lambda x, y: x * y + 1)), of.copysign)
        self.weight = torch.nn.Parameter(torch.linspace(-1, 1, 100_000))

    def forward(self, x):
        return self.ops[1](self.ops[0](x, self.weight), x)

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return self(torch.tensor(index - 0.5)).detach()


def saved_and_loaded(module):
    file = io.BytesIO()
    torch.save(module, file)
    file.seek(0)
    return torch.load(file, weights_only=False)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, saved_and_loaded])
def test_a_module_that_holds_ops_can_be_copied(duplicate):
    module, x = Holder(), torch.randn(100_000)
    module(x)
    twin = duplicate(module)
    expected = torch.copysign(x * module.weight + 1, x)
    assert_close(twin(x), expected)
    assert_close(
        torch.autograd.grad(twin(x).sum(), twin.weight),
        torch.autograd.grad(expected.sum(), module.weight),
    )


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_data_loader_workers(start):
    data = Holder()
    data[0]  # the thread pool has run before the fork
    loader = DataLoader(data, 2, num_workers=1, multiprocessing_context=start, timeout=300)
    x = torch.tensor([[-0.5], [0.5]])
    assert_close(list(loader), [torch.copysign(x * data.weight.detach() + 1, x)])
