"""What the tests of rows share."""

import torch

BACKENDS = ("cpu", "torch", "triton")


def tensors(*shapes, dtype=torch.float32):
    return [torch.randn(shape, dtype=dtype) for shape in shapes]


def _derivatives(function, inputs, order):
    """The results, then for each order the gradients of a weighted sum of what came before."""
    inputs = [x.detach().requires_grad_(x.is_floating_point() or x.is_complex()) for x in inputs]
    wanted = [x for x in inputs if x.requires_grad]
    level = function(*inputs)
    found = level = list(level) if isinstance(level, tuple) else [level]
    generator = torch.Generator().manual_seed(1)
    for _ in range(order):
        # Small whole numbers are the same in every dtype.
        seeds = [torch.randint(-3, 4, y.shape, generator=generator).to(y.dtype) for y in level]
        live = [(y, seed) for y, seed in zip(level, seeds, strict=True) if y.requires_grad]
        grads = [None] * len(wanted)
        if live:
            outputs, seeds = zip(*live, strict=True)
            grads = torch.autograd.grad(
                outputs, wanted, seeds, create_graph=True, allow_unused=True
            )
        level = [
            torch.zeros_like(x) if g is None else g for x, g in zip(wanted, grads, strict=True)
        ]
        found = found + level
    return [y.detach() for y in found]


def _wide(x):
    return x.cdouble() if x.is_complex() else x.double() if x.is_floating_point() else x


def agrees(op, reference, inputs, order=1, tolerance=5e-6):
    """`op` has the shapes and dtypes of `reference`, and its float64 values to `order` derivatives.

    The tolerance is relative to each tensor's largest value.
    """
    got = _derivatives(op, inputs, order)
    same_dtype = _derivatives(reference, inputs, 0)
    assert [y.dtype for y in got[: len(same_dtype)]] == [y.dtype for y in same_dtype]
    for y, wanted in zip(got, _derivatives(reference, map(_wide, inputs), order), strict=True):
        allowed = 0
        if wanted.numel() and (y.is_floating_point() or y.is_complex()):
            allowed = tolerance * max(wanted.abs().nan_to_num(0, 0).max().item(), 1)
        torch.testing.assert_close(_wide(y), wanted, rtol=0, atol=allowed, equal_nan=True)
