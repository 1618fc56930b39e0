"""What the Triton tests share."""

import contextlib

import pytest
import torch

import opforge as of
from opforge.backends import selection
from opforge.backends.triton import backend, plan, plan_rows
from opforge.codegen import triton_row_blocks

pytest.importorskip("triton")


def draw(shape, dtype, device="cpu"):
    """Small whole numbers, so that any order of adding them gives the same total."""
    parts = torch.randint(-4, 5, (2, *shape)).double()
    return (torch.complex(*parts) if dtype.is_complex else parts[0].long()).to(dtype).to(device)


def layouts(dtype, device="cpu"):
    """Pairs of operands that reach each loop, with blocks that are full and blocks that are not."""

    def make(*shape):
        return draw(shape, dtype, device)

    return {
        "flat": (make(2500), make(2500)),
        "unaligned": (make(2501)[1:], make(2500)),
        "one element": (make(2500), make(1)),
        "row": (make(9, 272), make(272)),
        "column": (make(9, 270), make(9, 1)),
        "outer product": (make(33, 1), make(1, 70)),
        "tiled": (make(80, 48), make(48, 80).t()),
        "general": (make(3, 2, 20, 42)[..., ::3], make(2, 3, 20, 14).transpose(0, 1)),
        "tiny matrices": (make(90, 3, 3), make(90, 3, 3).mT),
    }


def on(device, op):
    """`op` for CPU tensors, run on `device`."""
    return lambda *xs: op(*(x.to(device) for x in xs)).cpu()


def product_and_gradients(multiply, a, b):
    if not (a.is_floating_point() or a.is_complex()):
        return [multiply(a, b)]
    a, b = a.detach().requires_grad_(), b.detach().requires_grad_()
    y = multiply(a, b)
    seed = (torch.arange(y.numel(), device=y.device) % 3).reshape(y.shape).to(y.dtype)
    return [y, *torch.autograd.grad(y, (a, b), seed)]


def check_product(a, b):
    wide = {torch.float16: torch.float64, torch.bfloat16: torch.float64}.get(a.dtype, a.dtype)
    expected = product_and_gradients(torch.mul, a.to(wide), b.to(wide))
    for got, want in zip(product_and_gradients(of.mul, a, b), expected, strict=True):
        assert torch.equal(got, want.to(a.dtype))


@contextlib.contextmanager
def planned_by(make_step):
    """Run on a new Triton back end, with `make_step(work, device)` in place of its own steps."""
    with pytest.MonkeyPatch.context() as patch, selection.overridden(backend.TritonBackend()):
        patch.setattr(backend, "step_of", make_step)
        yield


def with_device_blocks():
    """Interpret the very grid that a GPU would get."""
    step_of = backend.step_of
    return planned_by(lambda work, device: step_of(work, device, lambda work, count, rule: rule))


@contextlib.contextmanager
def small_row_limits():
    """Limits at which short rows are looped over and shared, and few rows fill every share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triton_row_blocks, "_MOST_THREADS", 128)
        patch.setattr(triton_row_blocks, "_MOST_CHUNKS", 3)
        patch.setattr(triton_row_blocks, "_CHUNKS_PER_SEGMENT", 2)
        patch.setattr(triton_row_blocks, "_per_thread", lambda kernel: 4)
        patch.setattr(plan_rows, "MOST_SHARES", 2)
        patch.setattr(plan_rows, "_RUN", 2)
        yield


def calls_of(function):
    """The kernel calls that `function` would make on a GPU. None of them is run."""
    found = []

    def record(work, device):
        found.extend(plan.TritonPlan(work).calls)
        return lambda values: None

    with planned_by(record):
        function()
    return found
