"""Comparing the `torch.compile` back end with eager torch."""

import re

import torch
from torch.testing import assert_close


def with_gradients(function, *inputs):
    inputs = [
        x.detach().requires_grad_(x.is_floating_point()) if torch.is_tensor(x) else x
        for x in inputs
    ]
    torch.manual_seed(1)
    results = function(*inputs)
    results = results if isinstance(results, tuple) else (results,)
    outputs = [y for y in results if y.requires_grad]
    leaves = [x for x in inputs if getattr(x, "requires_grad", False)]
    seeds = [torch.randn(y.shape).to(y.dtype) for y in outputs]
    return results, torch.autograd.grad(outputs, leaves, seeds, materialize_grads=True)


def checker(capsys):
    """Compares a compiled function with itself run eagerly, and returns the log."""

    def run(function, *inputs, dynamic=False, **tolerances):
        compiled = torch.compile(
            function, backend="opforge", fullgraph=True, dynamic=dynamic, options={"log": True}
        )
        found, expected = with_gradients(compiled, *inputs), with_gradients(function, *inputs)
        assert_close(found, expected, **tolerances)
        assert [y.stride() for y in found[0]] == [y.stride() for y in expected[0]]
        return capsys.readouterr().err

    return run


def counts(log):
    """For each graph: calls of kernels, and different kernels."""
    return [tuple(map(int, found)) for found in re.findall(r"into (\d+) calls of (\d+)", log)]


def left_to_torch(log):
    """The operators that compute something, and were not fused."""
    return set(re.findall(r"not fused +\d+ x aten\.(\w+)\S*: (?!it is a view)", log))
