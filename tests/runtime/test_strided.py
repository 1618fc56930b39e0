"""Views of storage, copies through them, and the small in-place functions."""

import pytest
import torch
from torch.autograd import gradcheck, gradgradcheck

import opforge as of
from opforge.spec import dtypes


@pytest.mark.parametrize("dtype", dtypes.ALL)
def test_as_strided_is_a_view_of_the_storage(dtype):
    base = torch.arange(12).to(dtype)
    view = of.as_strided(base[4:], (2, 2), (3, 1), 1)
    assert torch.equal(view, base[torch.tensor([[1, 2], [4, 5]])])
    assert view.data_ptr() == base[1].data_ptr()
    assert torch.equal(of.as_strided(input=base[4:], size=(2,), stride=(2,)), base[4:8:2])
    assert torch.equal(of.as_strided_copy(base[4:], (2, 2), (3, 1), storage_offset=1), view)


@pytest.mark.parametrize("function", [of.as_strided, of.as_strided_copy])
def test_bad_views_are_refused(function):
    x = torch.ones(6)
    for geometry in [
        ((7,), (1,)),
        ((2,), (1,), 5),
        ((2,), (-1,), 3),
        ((-1,), (1,)),
        ((2, 2), (1,)),
        ((3,), (2**62,)),
        ((2**40, 2**40), (0, 0)),
    ]:
        with pytest.raises(ValueError, match="as_strided"):
            function(x, *geometry)
    with pytest.raises(ValueError, match="has 0"):
        function(torch.ones(0), (1,), (1,))
    with pytest.raises(TypeError, match="only one"):
        function(x, (2,), (1,), size=(2,))
    empty = torch.ones(0, 32, requires_grad=True)
    function(empty, (0, 4), (32, 1)).sum().backward()
    assert empty.grad.shape == (0, 32)


def test_storage_outside_x_gets_no_gradient():
    x = torch.arange(8.0)[2:5].requires_grad_()
    y = of.as_strided_copy(x, (3, 3), (1, 1), 0)
    y.sum().backward()
    assert (y[0].tolist(), x.grad.tolist()) == ([0, 1, 2], [3, 2, 1])


def test_as_strided_scatter():
    for x in (torch.randn(4, 5), torch.randn(5, 4).T):
        src, before = torch.randn(2, 2), x.clone()
        assert torch.equal(
            of.as_strided_scatter(x, src, (2, 2), (7, 2), 1),
            torch.as_strided_scatter(x, src, (2, 2), (7, 2), 1),
        )
        assert torch.equal(x, before)
    with pytest.raises(ValueError, match="overlaps itself"):
        of.as_strided_scatter(x, src, (2, 2), (1, 1))


@pytest.mark.parametrize("dtype", [torch.float64, torch.complex128])
@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: of.as_strided_copy(x.T, (3, 4), (1, 2), 1),
        lambda x, y: of.as_strided_scatter(x, y, (4,), (2,), 1),
        lambda x, y: of.flip(x.T, (0,)),
        lambda x, y: of.permute_copy(x[:, ::2], (1, 0)),
        lambda x, y: of.contiguous(x.T),
        lambda x, y: of.copy_(x.clone(), y) * x,
        lambda x, y: of.add_n([x, y, x]),
        lambda x, y: of.mean(of.mul(x, y), 0),
    ],
)
def test_gradients_to_third_order(function, dtype):
    inputs = tuple(torch.randn(shape, dtype=dtype, requires_grad=True) for shape in ((3, 4), (4,)))

    def first(x, y):
        return torch.autograd.grad(
            (function(x, y) ** 3).sum().real + y.sum().real, (x, y), create_graph=True
        )

    assert gradcheck(
        function, inputs, check_forward_ad=True, check_batched_grad=True, fast_mode=True
    )
    assert gradgradcheck(function, inputs, check_fwd_over_rev=True)
    assert gradgradcheck(first, inputs, fast_mode=True)


def test_a_geometry_outside_its_tensor_is_refused():
    op = of.define(of.StridedSpec("beyond", lambda x, start: ((2,), (-1,), start)))
    assert op(torch.arange(3), 2).tolist() == [2, 1]
    for start in (0, 3):
        with pytest.raises(ValueError, match=r"beyond: .* reach elements"):
            op(torch.arange(3), start)


def test_memory_formats():
    for shape, memory_format in [
        ((2, 3, 4, 5), torch.channels_last),
        ((2, 3, 4, 5, 6), torch.channels_last_3d),
    ]:
        x = torch.randn(shape)
        y = of.contiguous(x, memory_format)
        assert torch.equal(x, y)
        assert y.stride() == x.contiguous(memory_format=memory_format).stride()
        assert of.contiguous(y, memory_format=memory_format) is y
        assert of.contiguous(y).stride() == x.stride()
    with pytest.raises(ValueError, match="takes 4"):
        of.contiguous(torch.ones(2), torch.channels_last)


def test_copy_casts_and_broadcasts():
    dst = torch.zeros(2, 3, dtype=torch.int8)
    assert of.copy_(dst, torch.tensor([1.9, 300.0, -7.5])) is dst
    assert dst.tolist() == [[1, 127, -7]] * 2


def test_scale_and_increment_keep_the_dtype():
    assert of.scale(torch.tensor([1, 2]), 2.5, 0.25).tolist() == [2, 5]
    assert of.scale(torch.tensor([1.0]), 2.0, 3.0, bias_after_scale=False).tolist() == [8]
    counter = torch.tensor([2**60])
    assert of.increment(counter) is counter
    assert counter.item() == 2**60 + 1
    with pytest.raises(ValueError, match="one element"):
        of.increment(torch.ones(2))


def test_cast_in_place():
    x = torch.tensor([1.5, 300.0])
    x.note = "kept"
    assert of.cast_(x, "int8") is x
    assert (x.dtype, x.tolist(), x.note) == (torch.int8, [1, 127], "kept")
    leaf = torch.ones(2, requires_grad=True)
    y = of.cast_(leaf * 3, torch.float64)
    y.sum().backward()
    assert (y.dtype, leaf.grad.tolist()) == (torch.float64, [3, 3])


def test_cast_in_place_is_refused_where_a_graph_needs_the_tensor():
    leaf, constant = torch.ones(2, requires_grad=True), torch.full((2,), 1.7)
    product = leaf * constant
    for x in (leaf, constant, product[:1]):
        with pytest.raises(RuntimeError, match="cannot change"):
            of.cast_(x, torch.float16)
        assert x.dtype is torch.float32
