"""Calling ops: `out=`, in-place forms, bad tensors, and the native launcher."""

import gc
import weakref

import pytest
import torch
from torch.autograd import forward_ad
from torch.utils._python_dispatch import TorchDispatchMode

import opforge as of


def warmed(formula, *args, **fields):
    """An op whose calls go through the native launcher."""
    op = of.define(of.ElementwiseSpec("warmed", formula, **fields))
    for _ in range(20):
        op(*args)
    assert op.entry != op.dispatch
    return op


@pytest.fixture(params=["python", "launcher"])
def add(request):
    if request.param == "launcher":
        op = warmed(lambda x, y: x + y, torch.ones(4), torch.ones(4))
    else:
        op = of.define(of.ElementwiseSpec("cold", lambda x, y: x + y))
        op.calls = 10**9

    def twice(*args, **kwargs):
        """The launcher learns from one call and replays the next, so make both."""
        op(
            *args,
            **{
                k: torch.empty_strided(v.shape, v.stride(), dtype=v.dtype)
                for k, v in kwargs.items()
            },
        )
        return op(*args, **kwargs)

    return twice


def test_out_is_written_and_its_version_bumped(add):
    x, out = torch.arange(4.0), torch.empty(4, dtype=torch.float64)
    assert add(x, x, out=out) is out
    assert (out.tolist(), out._version) == ([0, 2, 4, 6], 1)
    assert add(x, 1, out=torch.empty(0)).tolist() == [1, 2, 3, 4]


def test_an_overlapping_input_acts_as_if_copied(add):
    for read, written in [(slice(0, 900), slice(1, 901)), (slice(0, 900), slice(0, 900))]:
        x = torch.arange(1000.0)
        wanted = x[read] + 1
        assert torch.equal(add(x[read], 1.0, out=x[written]), wanted)
    m = torch.arange(4096.0).view(64, 64)
    wanted = m + m.T
    assert torch.equal(add(m, m.T, out=m), wanted)


def test_a_bad_out_changes_nothing(add):
    x = torch.ones(4)
    for out, error in [
        (torch.zeros(1).expand(4), ValueError),
        (torch.zeros(5), ValueError),
        (torch.zeros(4, dtype=torch.int32), TypeError),
        (torch.zeros(4, requires_grad=True), RuntimeError),
    ]:
        with pytest.raises(error, match="out"):
            add(x, x, out=out)
        assert not out.any()


def test_interleaved_strides_are_not_mistaken_for_overlap():
    out = torch.zeros(8).as_strided((3, 2), (2, 3))
    assert of.neg(torch.ones(3, 2), out=out).tolist() == [[-1, -1]] * 3


def test_in_place_obeys_autograd():
    x = torch.tensor([2.0, 3.0], requires_grad=True)
    with pytest.raises(RuntimeError, match="leaf"):
        of.mul_(x, 2)
    y = x * 1
    of.mul_(y[:1], y[1:])
    of.mul_(y, y).sum().backward()
    assert x.grad.tolist() == [36, 30]
    constant = torch.ones(2)
    product = of.mul(x, constant)
    of.add_(constant, 1)
    with pytest.raises(RuntimeError, match="modified by an inplace"):
        product.sum().backward()


def test_several_inputs_are_updated_at_once():
    a, b = torch.zeros(3), torch.ones(3)
    swap = warmed(lambda a, b: (b, a, a + b), a, b, updates=("a", "b"))
    first, second, total = swap(a, b)
    assert (first is a, second is b, a.tolist(), total.tolist()) == (True, True, [1] * 3, [1] * 3)
    with pytest.raises(ValueError, match="share memory"):
        swap(a, a)


def test_lazy_bits_and_zero_tensors_are_honoured(add):
    z = torch.randn(4, dtype=torch.complex64)
    for x in (z.conj(), z.conj().imag, torch._efficientzerotensor(4)):
        assert torch.equal(add(x, x), x + x)
    assert add(torch.ones(4, device="meta"), 1.0).device.type == "meta"


@pytest.mark.filterwarnings("ignore")
def test_tensors_that_are_not_plain_memory_are_refused(add):
    x = torch.ones(4)
    odd = [
        x.to_sparse(),
        torch.nested.nested_tensor([x]),
        torch.quantize_per_tensor(x, 1.0, 0, torch.qint8),
    ]
    odd += [
        torch.nested.nested_tensor([x], layout=torch.jagged),
        x.to(torch.complex32),
        x.tolist(),
        x.numpy(),
    ]
    for bad in odd:
        with pytest.raises(TypeError, match="argument 'x'"):
            add(bad, x)
    with pytest.raises(ValueError, match="one device"):
        add(x, x.to("meta"))
    with pytest.raises(ValueError, match="do not broadcast"):
        add(x, torch.ones(3))
    with pytest.raises(ValueError, match="does not fit in 64"):
        add(x, 2**64)


@pytest.mark.parametrize("left", [0, 8])
def test_freed_or_shrunk_storage_is_refused(add, left):
    x = torch.ones(4)
    add(x, x)
    x.untyped_storage().resize_(left)
    with pytest.raises(ValueError, match="freed or shrunk"):
        add(x, x)
    with pytest.raises(ValueError, match="freed or shrunk"):
        add(torch.ones(4), 1.0, out=x)


def test_a_saved_tensor_that_changed_dtype_is_refused():
    x, y = torch.ones(64, requires_grad=True), torch.ones(64)
    product = of.mul(x, y)
    y.data = torch.ones(64, dtype=torch.int8)
    with pytest.raises(TypeError, match="float32"):
        product.sum().backward()


def test_what_watches_torch_sees_the_call(add):
    class Recorder(TorchDispatchMode):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            seen.append(func.namespace)
            return func(*args, **(kwargs or {}))

    x, seen = torch.ones(4), []
    with Recorder():
        add(x, x)
    assert "opforge" in seen
    with forward_ad.dual_level():
        assert (
            forward_ad.unpack_dual(add(forward_ad.make_dual(x, 3 * x), x)).tangent.tolist()
            == [3] * 4
        )


def test_one_recipe_serves_changing_lengths():
    op = warmed(lambda x, y, k: x * k + y, torch.ones(4), torch.ones(4), 2.0)
    for n in [*range(300), 40_000, 65_535, 33_001, 2**21 - 1, 2**20 + 1, 2**21]:
        x, y = torch.randn(2, n)
        assert torch.equal(op(x, y, n / 8), x * (n / 8) + y)
        assert torch.equal(op(x.view(1, n), torch.tensor(2.0), n), (x * n + 2).view(1, n))


def test_the_launcher_tells_static_values_apart():
    op = warmed(lambda x, k, name="a": x * k + len(name), torch.ones(2), 1, static=("k",))
    for _ in range(3):
        x = torch.ones(2, dtype=torch.int32)
        assert [op(x, k).dtype for k in (1, 1.0, True)] == [torch.int32, torch.float32, torch.int32]
        assert [op(x, k=k, name="b" * k)[0].item() for k in (2, 3)] == [4, 6]
    m = torch.ones(2, 3)
    for _ in range(20):
        assert [of.sum(m, d).shape for d in (0, 1, [0], (0, 1))] == [(3,), (2,), (3,), ()]
        assert of.sum(m, dim=1, keepdim=True).shape == (2, 1)


def test_the_launcher_follows_grad_mode_and_the_default_dtype(add):
    x = torch.ones(4, requires_grad=True)
    assert add(x, x).requires_grad
    with torch.no_grad():
        assert not add(x, x).requires_grad
    with torch.inference_mode():
        assert add(x, x).is_inference()
    assert add(torch.arange(4), 0.5).dtype is torch.float32
    torch.set_default_dtype(torch.float64)
    try:
        assert add(torch.arange(4), 0.5).dtype is torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


def test_the_launcher_keeps_neither_tensors_nor_ops_alive():
    x = torch.ones(4)
    op = warmed(lambda x: -x, x)
    gone = [weakref.ref(item) for item in (x, op(x), op)]
    del x, op
    gc.collect()
    assert [ref() for ref in gone] == [None] * 3


def test_a_tensor_that_stands_for_an_integer_is_read_on_every_call():
    x = torch.arange(6.0).view(2, 3)
    run = of.define(of.StridedSpec("run", lambda x, start: ((3,), (1,), start)))
    for i in range(30):
        k = torch.tensor(i % 2)
        assert torch.equal(of.sum(x, dim=k), x.sum(i % 2))
        assert torch.equal(of.flip(x, k), x.flip(i % 2))
        assert run(x, k)[0] == k


def test_a_mean_of_integers_follows_the_default_dtype():
    assert of.mean(torch.arange(4)).dtype is torch.float32
    torch.set_default_dtype(torch.float64)
    try:
        assert of.mean(torch.arange(4)).dtype is torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


def test_one_empty_tensor_cannot_take_two_outputs():
    both = of.define(of.ElementwiseSpec("both", lambda x: (x, -x)))
    empty = torch.empty(0)
    with pytest.raises(ValueError, match="share memory"):
        both(torch.ones(3), out=(empty, empty))


def test_a_sparse_gradient_is_taken(add):
    w = torch.randn(5, 4, requires_grad=True)
    torch.nn.functional.embedding(torch.tensor([1, 1]), add(w, w), sparse=True).sum().backward()
    assert w.grad[:, 0].tolist() == [0, 4, 0, 0, 0]
