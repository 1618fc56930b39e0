"""Gradients of `opforge.Tensor` under writes in place, and in torch's training helpers."""

import pytest
import torch
from torch.nn.utils import clip_grad_norm_, clip_grad_value_
from torch.utils.checkpoint import checkpoint
from torch.utils.data import DataLoader

import opforge as of


def residual(h, name):
    h += getattr(h, name)()
    return h


def through_torch(h, name):
    h -= getattr(h, name)() @ torch.eye(3, dtype=h.dtype) * 0.25 - getattr(h[0], name)()
    return h


def into_a_row(h, name):
    h[0] += getattr(h[0], name)()
    h[1].add_(getattr(h, name)().sum(0))
    return h


def twice(h, name):
    return residual(residual(h, name), name)


@pytest.mark.parametrize(
    ("write", "name"),
    [(residual, name) for name in ("relu", "exp", "sigmoid", "tanh", "sqrt")]
    + [(write, "tanh") for write in (through_torch, into_a_row, twice)],
)
def test_a_tensor_can_be_updated_with_a_function_of_itself(write, name):
    x = (torch.rand(2, 3, dtype=torch.float64) + 0.1).requires_grad_()

    def derivatives(kind):
        (first,) = torch.autograd.grad(write(kind(x * 2), name).sum(), x, create_graph=True)
        return of.Tensor(first).torch(), torch.autograd.grad((first * x).sum(), x)[0]

    expected = derivatives(lambda h: h)
    for _ in range(12):  # the launcher takes over on the way
        found = [of.Tensor(g).torch() for g in derivatives(of.Tensor)]
        torch.testing.assert_close(found, list(expected), rtol=1e-12, atol=1e-12)


def test_a_checkpointed_block_is_not_run_again_by_a_write():
    runs, x = [], torch.ones(3, requires_grad=True)
    h = of.Tensor(x * 2)
    h += checkpoint(lambda a: runs.append(1) or of.tanh(a), h.torch().clone(), use_reentrant=False)
    h += h.relu()
    assert len(runs) == 1


@pytest.mark.parametrize("then_update", [False, True])
def test_another_write_to_a_saved_input_names_the_op_and_the_way_out(then_update):
    h = of.tensor([1.0, 2.0], requires_grad=True) * 2
    y = h.exp()
    with torch.no_grad():
        h += 1
    if then_update:  # the copy must not hide the earlier write
        h += y
    with pytest.raises(RuntimeError, match=r"exp: .*modified by an inplace.*x = x \+ y"):
        y.backward()


@pytest.mark.parametrize("clip", [clip_grad_norm_, clip_grad_value_])
def test_clipping_raises_rather_than_skip_the_rows(clip):
    w = of.ones((1, 1), requires_grad=True)
    w.grad = of.full((1, 1), 9.0)
    with pytest.raises(TypeError, match=r"\.torch\(\)"):
        clip(w, 1.0)
    clip(w.torch(), 1.0)
    assert w.grad.item() == pytest.approx(1.0)


def test_a_row_that_retains_its_gradient_has_one():
    (row,) = of.ones((1, 2), requires_grad=True)
    row.retain_grad()
    (row * 3).backward()
    assert row.grad.tolist() == [3, 3]
    assert [row.grad for row in of.ones((1, 2))] == [None]


def test_optimisers_and_data_loaders_refuse_the_facade():
    w = of.ones((2, 2), requires_grad=True)
    for call in (torch.optim.SGD, lambda w: torch.optim.SGD([w]), lambda w: list(DataLoader(w))):
        with pytest.raises(TypeError):
            call(w)
