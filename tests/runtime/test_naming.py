"""The names in `torch.ops.opforge`, which the files of `torch.export` hold."""

import dataclasses

import pytest
import torch
from torch.testing import assert_close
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
        lambda: of.clamp(x, min=2.0),
        lambda: of.clamp(x, max=2.0),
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
    assert len({names(call)[-1] for call in calls}) == len(calls)


def test_a_formula_that_is_defined_twice_has_one_name():
    def define():
        return of.elementwise(lambda x: x * x, name="twice", gradient=lambda grad, x: grad)

    (first,), (second,) = names(define(), meta()), names(define(), meta())
    assert first == second
    numbered = getattr(torch.ops.opforge, f"{first}_1")  # as version 0.2 called the second
    assert numbered(torch.tensor([3.0]), []).item() == 9


def along(formula, **fields):
    return of.rowwise(formula, name="namesake", **fields)


def extreme(kind):
    return along(lambda x: {"max": x.amax(-1), "min": x.amin(-1)}[kind])


def exported(function, *inputs, **options):
    module = type("Model", (torch.nn.Module,), {"forward": lambda _, *xs: function(*xs)})
    return torch.export.export(module(), inputs, **options)


def in_a_file(function, *inputs):
    targets = [str(node.target) for node in exported(function, *inputs).graph.nodes]
    return [target.split(".")[1] for target in targets if target.startswith("opforge.")]


def test_row_ops_that_compute_something_else_have_other_names():
    def doubled(factor):
        return along(lambda x: x.cumsum(-1), gradient=lambda grad, x: grad * factor)

    once, twice = doubled(1), doubled(2)
    ops = [extreme("max"), extreme("min"), once, twice]
    ops += [along(lambda x: once(x) + 1), along(lambda x: twice(x) + 1)]
    ops += [along(lambda x: x[..., 1:3] * 2), along(lambda x: x[..., 2:4] * 2)]
    ops += [lambda x: of.layer_norm(x, (6,), x[0]), lambda x: of.layer_norm(x, (6,), None, x[0])]
    x = meta(shape=(2, 6))
    kernels = [tuple(names(op, x)) for op in ops]
    assert len(set(kernels)) == len(ops)
    assert len(set(in_a_file(lambda x: [op(x) for op in ops], x))) == len(ops)


def test_a_name_in_a_file_does_not_depend_on_order_or_layout(monkeypatch):
    def one(x, w):
        a, b = x.softmax(-1), w.cumsum(-1)
        return a - b

    def other(x, w):
        b, _unused, a = w.cumsum(-1), x.amax(-1), x.softmax(-1)
        return a - b

    def found(formula):
        return in_a_file(along(formula), meta(shape=(2, 6)), meta(shape=(6,)))

    before = found(one)
    assert found(other) == before == ["namesake_6377365988572dd6"]
    assert in_a_file(lambda x: of.softmax(x, -1), meta()) == ["softmax_f99252c4c261ea6a"]
    spec = of.softmax.spec  # with another part to read, and so other `params`
    monkeypatch.setitem(vars(spec), "formula", lambda x, dtype=None: x - x[..., :1])
    assert found(one) == before


def test_a_formula_is_named_as_it_was_traced():
    x, ops = torch.tensor([[1.0, 2, 6]]), []
    for reduce, clamp in ((torch.amax, torch.clamp_max), (torch.amin, torch.clamp_min)):
        ops.append(along(lambda x: reduce(x, -1)))  # noqa: B023
        ops.append(mine(lambda x: clamp(x, 2)))  # noqa: B023
        wanted = [op(x) for op in ops]
    assert_close(exported(lambda x: [op(x) for op in ops], x).module()(x), wanted)


@pytest.mark.parametrize("strict", [False, True])
def test_an_exported_row_op_is_one_node_that_torch_sees_through(strict):
    def plain(x, k):
        return (x * k).cumsum(-1)[..., 1::2] / x.shape[-1]

    op, x = along(plain), torch.randn(5, 6, requires_grad=True)
    shapes = (({0: torch.export.Dim("rows")},),)
    program = exported(lambda x: op(x, 0.5), x, dynamic_shapes=shapes, strict=strict)
    assert sum(str(node.target).startswith("opforge.") for node in program.graph.nodes) == 1
    for module in (program.module(), program.run_decompositions().module()):
        for rows in (x, x[:1]):
            results = module(rows), plain(rows, 0.5)
            assert_close(*((y, torch.autograd.grad(y.sum(), x)) for y in results))
    batch = torch.stack([x, -x]).detach()
    assert_close(torch.vmap(program.module())(batch), plain(batch, 0.5))
