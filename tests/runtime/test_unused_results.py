"""What only an unused result depends on gets no gradient, as in torch."""

import pytest
import torch

import opforge as of
from opforge.runtime.dispatch import launching_at_once

USED = {
    "apart": lambda x, w: x * 2,
    "detached": lambda x, w: x * w.detach(),
    "compared": lambda x, w: torch.where(w > 0, x, 0),
    "floored": lambda x, w: x * w.floor(),  # torch does give zeros here
    "shared": lambda x, w: x * w,
}


@pytest.mark.parametrize("kind", [of.elementwise, of.rowwise], ids=["elements", "rows"])
@pytest.mark.parametrize("used", USED)
def test_gradients_are_eagers(kind, used):
    def formula(x, w):
        return USED[used](x, w), (x * w).sqrt()

    def gradients(function, **options):
        return torch.autograd.grad(function(x, w)[0].sum(), (x, w), allow_unused=True, **options)

    x, w = torch.tensor([[0.0, 1, -2]] * 2).requires_grad_(), torch.ones(2, 3, requires_grad=True)
    op, wanted = kind(formula), gradients(formula)
    torch.testing.assert_close(gradients(op, create_graph=True), wanted)
    with launching_at_once():
        for _ in range(3):
            torch.testing.assert_close(gradients(op), wanted)


def test_a_parameter_of_an_unused_result_does_not_decay():
    op = of.elementwise(lambda x, w: (x * 2, x * w))
    x, w = (torch.ones(3, requires_grad=True) for _ in range(2))
    op(x, w)[0].sum().backward()
    torch.optim.AdamW([x, w], lr=0.1).step()
    assert w.grad is None and w.tolist() == [1] * 3 and (x < 1).all()
