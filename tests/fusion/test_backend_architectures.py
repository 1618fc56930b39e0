"""Models from `transformers` with small random weights, through the back end."""

import pytest
import torch
from torch.testing import assert_close

from opforge.bench.training.architectures import ARCHITECTURES, model_of

FIRST, *OTHERS = ARCHITECTURES


def step(model, forward, tokens):
    model.zero_grad()
    torch.manual_seed(1)
    loss = forward(input_ids=tokens, labels=tokens).loss
    loss.backward()
    return loss, {name: parameter.grad for name, parameter in model.named_parameters()}


@pytest.mark.parametrize(
    "name", [FIRST, *(pytest.param(x, marks=pytest.mark.slow) for x in OTHERS)]
)
def test_a_step_has_eagers_gradients_at_every_length(name):
    torch._dynamo.reset()
    model = model_of(name, width=64, layers=1)
    compiled = torch.compile(model, backend="opforge")
    for length in (24, 40, 33):
        tokens = torch.randint(3, 300, (2, length))
        found = step(model, compiled, tokens)
        assert_close(found, step(model, model, tokens), rtol=1e-4, atol=1e-5)
