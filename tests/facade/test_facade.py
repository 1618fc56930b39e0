"""`opforge.Tensor`: its operators, its methods, and how it mixes with torch and NumPy."""

import copy
import io
import math
import operator
import pickle
import re

import numpy as np
import pytest
import torch
from torch import nn

import opforge as of
from opforge.backends import selection
from opforge.spec import registry


def same(actual, expected):
    assert type(actual) is of.Tensor
    torch.testing.assert_close(actual.torch(), torch.as_tensor(expected), rtol=0, atol=0)


def kernels_run(function):
    with torch.profiler.profile() as profile:
        function()
    names = (event.name for event in profile.events())
    return {re.sub(r"^opforge::|_[0-9a-f]{16}$", "", n) for n in names if n.startswith("opforge::")}


def test_wrapping_copies_nothing():
    raw = torch.arange(6.0)
    x = of.Tensor(raw)
    assert x.torch() is raw
    assert of.Tensor(x).torch() is raw
    shared = [x.numpy(), np.asarray(x), np.from_dlpack(x), torch.from_dlpack(x)]
    raw[0] = 9
    assert [float(view[0]) for view in shared] == [9] * 4
    assert not np.shares_memory(np.array(x), shared[0])
    with pytest.raises(TypeError, match=r"opforge\.tensor"):
        of.Tensor([1.0])


def test_arrays_of_tensors_that_torch_would_refuse():
    assert np.asarray(of.tensor([1.5], requires_grad=True), dtype="float64").tolist() == [1.5]
    assert np.from_dlpack(of.Tensor(torch.tensor([1j]).conj())).tolist() == [-1j]
    with pytest.raises(BufferError, match="cannot carry a gradient"):
        torch.from_dlpack(of.ones(2, requires_grad=True))
    with pytest.raises(TypeError, match="cast to float32"):
        of.ones(2, "bfloat16").numpy()


BINARY = [
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "and_",
    "or_",
    "xor",
    "lshift",
    "rshift",
    "lt",
    "le",
    "gt",
    "ge",
    "eq",
    "ne",
]


def test_operators_with_every_kind_of_operand_on_either_side():
    a, b = torch.tensor([7, 3, 2, 5]), torch.tensor([2, 3, 4, 1])
    x, y = of.Tensor(a), of.Tensor(b)
    pairs = [((x, y), (a, b)), ((x, b), (a, b)), ((a, y), (a, b)), ((x, 2), (a, 2))]
    pairs += [((2, y), (2, b)), ((np.int64(2), y), (2, b)), ((x, np.int64(2)), (a, 2))]
    cases = [(getattr(operator, name), *pair) for name in BINARY for pair in pairs]
    cases += [(f, (x,), (a,)) for f in (operator.neg, operator.pos, operator.invert, abs)]
    with selection.building_ahead():
        for function, ours, _ in cases:
            function(*ours)
    for function, ours, torchs in cases:
        expected = function(*torchs)
        assert type(function(*ours)) is of.Tensor
        torch.testing.assert_close(function(*ours).torch(), expected, rtol=2e-7, atol=0)


def test_operators_are_ours_even_with_torchs_tensor_on_the_left():
    small, zero = torch.tensor([100], dtype=torch.int8), of.zeros(1, "int8")
    same(of.Tensor(small) < 200, [True])  # torch wraps 200 first
    for divide in (lambda: small // zero, lambda: small % zero):
        with pytest.raises(ZeroDivisionError):  # torch's is a RuntimeError
            divide()


def test_foreign_operands():
    x = of.ones(2)
    assert (x == None) is False  # noqa: E711
    assert x in {x}
    with pytest.raises(TypeError, match="unsupported operand"):
        x + "a"
    for mix in (lambda: x + np.ones(2), lambda: np.ones(2) + x):
        with pytest.raises(TypeError, match="must be a tensor"):
            mix()


def test_in_place_forms_keep_the_object():
    raw = torch.ones(3)
    x = before = of.Tensor(raw)
    x += 1
    x *= x
    assert x is before
    assert x.sub_(1, alpha=2) is x
    assert of.add_(x, 1) is x
    assert of.neg(x, out=x) is x
    assert of.neg(x, out=raw) is raw
    assert x.copy_(x + x) is x
    assert x.clamp_(max=10) is x
    assert raw.tolist() == [6, 6, 6]


def test_every_catalogue_op_is_a_method():
    missing = [name for name in registry.exported() if not hasattr(of.Tensor, name)]
    assert not missing


@pytest.mark.parametrize(
    ("kernel", "call"),
    [
        ("cast", lambda x: x.cast("float64")),
        ("cast", lambda x: x.astype(np.float64)),
        ("cast", lambda x: x.to("cpu", torch.float64)),
        ("cast", lambda x: x.double()),
        ("cast", lambda x: x.cast_("float64")),
        ("copysign", lambda x: x.copysign(-1)),
        ("conj", lambda x: x.conj()),
        ("real", lambda x: x.real),
        ("imag", lambda x: x.imag),
        ("sum", lambda x: x.sum(0)),
        ("mean", lambda x: x.mean()),
        ("flip", lambda x: x.flip(0, 1)),
        ("contiguous", lambda x: x.transpose(0, 1).reshape(6)),
        ("mul", lambda x: torch.ones(3) * x),
    ],
)
def test_methods_run_our_kernels(kernel, call):
    assert kernels_run(lambda: call(of.ones((2, 3)))) == {kernel}


def test_method_values():
    raw = torch.arange(6.0).reshape(2, 3)
    x, z = of.Tensor(raw), of.tensor([1 + 2j])
    same(x.sum(1, True), [[3.0], [12.0]])
    same(x.sum(axis=0, dtype=torch.float64), raw.sum(0, dtype=torch.float64))
    same(np.mean(x), 2.5)
    same(x.where(x > 3, -1.0), raw.where(raw > 3, -1.0))
    same(x @ x.T, raw @ raw.T)
    same(x[x > 3], [4.0, 5.0])
    same(x[of.tensor(1), 1:], [4.0, 5.0])
    same(x.T.reshape(6), raw.T.reshape(6))
    same(x.max(1).values, [2.0, 5.0])
    same(z.conj(), [1 - 2j])
    same(z.real + z.imag, [3.0])
    assert [row.tolist() for row in x] == raw.tolist()
    assert (len(x), x.shape, x.ndim, x[1, 1].item(), 4 in x) == (2, (2, 3), 2, 4, True)
    assert (int(x[0, 1]), float(x[0, 2]), complex(z), [5, 6][of.tensor(1)]) == (1, 2, 1 + 2j, 6)
    assert x.to("float32") is x
    assert x.to(z).dtype is torch.complex64
    assert x.to("meta").device.type == "meta"
    with pytest.raises(ValueError, match="neither a dtype nor a device"):
        x.to("flaot32")


def test_views_write_through():
    x = of.zeros((2, 3))
    x.transpose(0, 1)[2, 0] = 1
    x.reshape(6)[0] = of.tensor(2.0)
    x.as_strided((2,), (1,), 4).add_(3)
    x[1, 0] += 4
    same(x, [[2.0, 0, 1], [4, 3, 3]])


def test_backward_starts_from_ones_at_any_shape():
    x = of.tensor([[1.0, -2.0]], requires_grad=True)
    y = x * x
    y.retain_grad()
    (y * 3).backward()
    same(x.grad, [[6.0, -12.0]])
    same(y.grad, [[3.0, 3.0]])
    x.grad = None
    (x * x.detach()).backward(of.tensor([[1.0, 0.0]]))
    same(x.grad, [[1.0, 0.0]])


def test_integers_cannot_need_a_gradient():
    with pytest.raises(RuntimeError, match="floating point"):
        of.tensor([1], requires_grad=True)
    with pytest.raises(RuntimeError, match="floating point"):
        of.tensor([1]).requires_grad = True


def test_gradients_flow_through_cast_in_place():
    x = of.tensor([1.5, 2.0], requires_grad=True)
    y = x * 2
    saved = y * y
    assert y.cast_("float64") is y
    assert of.cast_(y, torch.complex128) is y
    (saved + y.real).backward()
    assert y.dtype is torch.complex128
    same(x.grad, [14.0, 18.0])


@pytest.mark.parametrize("grad_mode", [True, False])
def test_a_leaf_keeps_its_grad_through_cast_in_place(grad_mode):
    x = of.tensor([1.0], requires_grad=True)
    (x * 2).backward()
    with torch.set_grad_enabled(grad_mode):
        x.cast_("float64")
    (x * 3).backward()
    same(x.grad, torch.tensor([5.0], dtype=torch.float64))
    assert not x.cast_("int32").requires_grad


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.Sequential(nn.Linear(4, 4), nn.LayerNorm(4), nn.GELU()),
        lambda: nn.Sequential(nn.Conv1d(3, 2, 2), nn.BatchNorm1d(2), nn.ReLU(True), nn.Flatten()),
        lambda: nn.LSTM(4, 2),
        lambda: nn.TransformerEncoderLayer(4, 2, 8, dropout=0.0),
    ],
)
def test_modules_take_it_with_gradients_intact(make):
    module, raw = make(), torch.randn(2, 3, 4)
    found = []
    for x in (raw.clone().requires_grad_(), of.tensor(raw, requires_grad=True)):
        y = module(x)
        y = y[0] if isinstance(y, tuple) else y
        assert type(y) is type(x)
        loss = torch.cat([y, y]).flatten()[::3].square().sum()
        found.append(
            [of.Tensor(g).torch() for g in torch.autograd.grad(loss, [x, *module.parameters()])]
        )
    torch.testing.assert_close(*found)


def test_it_passes_through_torch_compile():
    x = of.tensor([1.0, -2.0], requires_grad=True)
    y = torch.compile(lambda x: (of.mul(x, x) + 1).neg(), backend="eager", fullgraph=True)(x)
    y.backward()
    same(y, [-2.0, -5.0])
    same(x.grad, [-2.0, 4.0])


def _saved(x):
    file = io.BytesIO()
    torch.save(x, file)
    return torch.load(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x)), _saved])
def test_copies_are_independent(clone):
    leaf = of.tensor([1.0, 2.0], "bfloat16", requires_grad=True)
    for x in (leaf, leaf * 2):
        twin = clone(x)
        same(twin, x.torch())
        assert twin.requires_grad
        assert twin.data_ptr() != x.data_ptr()


def test_printing():
    assert repr(of.tensor([[1, 2], [3, 4]])) == "opforge.tensor([[1, 2],\n                [3, 4]])"
    assert str(of.Tensor(nn.Parameter(torch.ones(1)))) == "opforge.tensor([1.], requires_grad=True)"
    assert f"{of.tensor(math.pi, requires_grad=True):.2f}" == "3.14"


def test_creation():
    source = np.arange(3, dtype=">f8")[::-1]
    same(of.tensor(source), torch.tensor([2, 1, 0], dtype=torch.float64))
    same(of.tensor([of.tensor(1), 2]), [1, 2])
    raw = torch.ones(2)
    assert of.tensor(raw).data_ptr() != raw.data_ptr()
    same(of.zeros([1, 2]), [[0.0, 0.0]])
    same(of.ones(2, np.int32), torch.ones(2, dtype=torch.int32))
    same(of.full((), 7), 7)
    same(of.zeros_like(raw, "int64"), [0, 0])
    same(of.ones_like(of.tensor([False])), [True])
    same(of.full_like(raw, -0.5), [-0.5, -0.5])
    assert of.ones(1, requires_grad=True).is_leaf
    zero = of.elementwise(lambda x: of.zeros_like(x), name="zero")
    same(zero(of.ones(2)), [0.0, 0.0])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: of.zeros((2, -1)), ValueError, "negative"),
        (lambda: of.zeros(2.5), TypeError, "shape"),
        (lambda: of.ones(2, 3.5), TypeError, "dtype"),
        (lambda: of.full(2, "a"), TypeError, "value"),
        (lambda: of.ones_like([1]), TypeError, "tensor"),
        (lambda: of.tensor(None), TypeError, "NoneType"),
    ],
)
def test_bad_creation(call, error, message):
    with pytest.raises(error, match=message):
        call()
