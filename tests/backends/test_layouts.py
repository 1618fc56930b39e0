"""Random shapes, strides, offsets and dtypes against torch, with guard bytes around outputs."""

import contextlib
import ctypes
import math
import mmap
from unittest import mock

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import opforge as of
from opforge.backends.selection import use_backend
from opforge.spec.geometry import Geometry

DTYPES = [
    torch.int8,
    torch.bfloat16,
    torch.float32,
    torch.float64,
    torch.complex64,
    torch.complex128,
]
EXAMPLES = {"cpu": 150, "torch": 40, "triton": 25}
GUARD = 256

product_plus = of.define(of.ElementwiseSpec("product_plus", lambda a, b: a * b + a))


def on_each_backend(test):
    @pytest.mark.parametrize("backend", EXAMPLES)
    def run(backend):
        @settings(max_examples=EXAMPLES[backend])
        @given(st.data())
        def check(data):
            with use_backend(backend), guarded_outputs():
                test(data, 20_000 if backend == "cpu" else 300)

        check()

    return run


@contextlib.contextmanager
def guarded_outputs():
    """Carves each output out of a larger buffer, whose rim must stay as it was."""
    buffers = []

    def carve(shape, strides, dtype, device):
        size = Geometry(shape, strides).bounds()[1] * dtype.itemsize
        buffers.append(torch.full((size + 2 * GUARD,), 0x5A, dtype=torch.uint8))
        storage = buffers[-1].untyped_storage()
        return torch.empty(0, dtype=dtype).set_(storage, GUARD // dtype.itemsize, shape, strides)

    with mock.patch("torch.empty_strided", carve):
        yield
    for buffer in buffers:
        assert (buffer[:GUARD] == 0x5A).all()
        assert (buffer[-GUARD:] == 0x5A).all()


def whole_numbers(shape, dtype):
    """Small integers, so that every product and sum is exact."""
    real, imag = torch.randint(-3, 4, (2, *shape)).double()
    return (torch.complex(real, imag) if dtype.is_complex else real).to(dtype)


def wide(x):
    return x.to(torch.complex128 if x.is_complex() else torch.float64)


def draw_shape(data, most):
    sizes = st.sampled_from([1, 2, 3, 2, 3, 5, 16, 17, 64, 67, 130, 300, 4099, 0])
    shape = data.draw(st.lists(sizes, max_size=8))
    while math.prod(n or 1 for n in shape) > most:
        shape[shape.index(max(shape))] = 2 if max(shape) > 2 else 1
    return tuple(shape)


def draw_tensor(data, shape, dtype, overlap=True):
    strides, step = [0] * len(shape), 1
    for d in data.draw(st.permutations(range(len(shape))[::-1])):
        strides[d] = step * data.draw(st.sampled_from([1, 1, 1, 1, 2] if step < 30_000 else [1]))
        step = strides[d] * max(shape[d], 1) + data.draw(st.sampled_from([0, 0, 0, 1]))
        if overlap and data.draw(st.integers(0, 7)) == 7:
            strides[d] = data.draw(st.integers(0, 3))
    offset = data.draw(st.integers(0, 5))
    storage = whole_numbers((Geometry(shape, tuple(strides), offset).bounds()[1] + 1,), dtype)
    return storage.as_strided(shape, strides, offset)


def draw_pair(data, most):
    shape, dtype = draw_shape(data, most), data.draw(st.sampled_from(DTYPES))
    smaller = tuple(data.draw(st.sampled_from([n, n, 1])) for n in shape)
    smaller = smaller[data.draw(st.sampled_from([0, 0, 1, len(shape)])) :]
    return data.draw(st.permutations([draw_tensor(data, s, dtype) for s in (shape, smaller)]))


def assert_agrees(ours, torchs, inputs):
    """Exactly, forward and backward, with torch computing in 64 bits."""
    differentiable = inputs[0].dtype is not torch.int8
    inputs = [x.detach().requires_grad_(differentiable) for x in inputs]
    wider = [wide(x).detach().requires_grad_(differentiable) for x in inputs]
    got, want = ours(*inputs), torchs(*wider)
    torch.testing.assert_close(got, want.to(got.dtype), rtol=0, atol=0)
    if differentiable:
        seed = whole_numbers(got.shape, got.dtype)
        wanted = [g.to(got.dtype) for g in torch.autograd.grad(want, wider, wide(seed))]
        torch.testing.assert_close(
            list(torch.autograd.grad(got, inputs, seed)), wanted, rtol=0, atol=0
        )


@on_each_backend
def test_elementwise(data, most):
    a, b = draw_pair(data, most)
    assert_agrees(product_plus, lambda a, b: a * b + a, (a, b))
    ours, torchs = of.mul(a, b), torch.mul(a, b)
    assert (
        all(
            n == 1 or s == t
            for n, s, t in zip(ours.shape, ours.stride(), torchs.stride(), strict=True)
        )
        or not ours.numel()
    )


@on_each_backend
def test_out_touches_only_its_elements(data, most):
    a, b = draw_pair(data, most)
    out = draw_tensor(data, tuple(torch.broadcast_shapes(a.shape, b.shape)), a.dtype, overlap=False)
    wanted = out._base.clone()
    wanted.as_strided(out.shape, out.stride(), out.storage_offset()).copy_(a * b + a)
    assert product_plus(a, b, out=out) is out
    assert torch.equal(out._base, wanted)


@on_each_backend
def test_sum(data, most):
    x = draw_tensor(data, draw_shape(data, most), data.draw(st.sampled_from(DTYPES)))
    dims = [d for d in range(x.dim()) if data.draw(st.booleans())]
    keep = data.draw(st.booleans())
    assert_agrees(lambda x: of.sum(x, dims, keep), lambda x: x.sum(dims, keep), (x,))


@on_each_backend
def test_strided_spec(data, most):
    x = draw_tensor(data, draw_shape(data, most), data.draw(st.sampled_from(DTYPES)))
    shape = list(draw_shape(data, most)) if x.numel() else [0]
    steps = st.sampled_from([0, 1, 1, 2, 3, -1, -2, 17, *x.contiguous().stride()])
    strides = tuple(data.draw(steps) for _ in shape)
    while (bounds := Geometry(tuple(shape), strides).bounds())[1] - bounds[0] > x.numel():
        shape[shape.index(max(shape))] = max(shape) // 2
    offset = data.draw(st.integers(-bounds[0], x.numel() - bounds[1]))
    positions = torch.tensor(offset)
    for n, stride in zip(shape, strides, strict=True):
        positions = positions[..., None] + torch.arange(n) * stride
    op = of.define(of.StridedSpec("drawn", lambda x: (shape, strides, offset)))
    assert_agrees(op, lambda x: x.flatten()[positions], (x,))


@on_each_backend
def test_copies(data, most):
    x = draw_tensor(data, draw_shape(data, most), data.draw(st.sampled_from(DTYPES)))
    order = data.draw(st.permutations(range(x.dim())))
    dims = order[: data.draw(st.integers(0, x.dim()))]
    assert_agrees(lambda x: of.flip(x, dims), lambda x: x.flip(dims), (x,))
    assert_agrees(lambda x: of.permute_copy(x, order), lambda x: x.permute(order), (x,))
    assert_agrees(of.contiguous, torch.clone, (x,))


@pytest.mark.parametrize("dtype", [torch.int8, torch.int16, torch.float32, torch.float64])
def test_nothing_is_read_outside_a_tensor(dtype):
    page = mmap.PAGESIZE
    memory = mmap.mmap(-1, 5 * page)
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for fence in (0, 4):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(start + fence * page), page, 0) == 0
    flat = torch.frombuffer(memory, dtype=dtype, offset=page, count=3 * page // dtype.itemsize)
    flat.copy_(whole_numbers(flat.shape, dtype))
    views = [flat[-n:] for n in (1, 7, 64, 67)] + [flat[1::2], flat[-127::2], flat[:67]]
    views += [flat[-35 * 37 :].view(35, 37).T, flat.view(-1, 3)[:, 1:], flat.view(32, -1).T]
    for x in views:
        assert torch.equal(of.add(x.contiguous(), x), x + x)
        assert torch.equal(of.flip(x, [-1]), x.flip(-1))
        assert of.sum(x).item() == x.sum().item()
