"""Run by test_tapes.py in a process of its own, where drivers only note the plans they get."""

import ctypes
import random
import types

import torch

import opforge as of
from opforge.backends import selection
from opforge.backends.cpu import backend
from opforge.runtime import dispatch
from opforge.runtime.launcher import recipes

plans, recordings = [], []


@ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.POINTER(ctypes.c_int64)] * 3)
def _note(plan, data, numbers):
    plans.append((plan[2 : 2 + plan[0]], numbers[: 2 * plan[1]]))
    return 0


class _Spy(backend.CpuStep):
    def __init__(self, work, plan):
        super().__init__(work, plan)
        words = [self.driver, self.tasks, *self.words]
        self.words = [len(words), len(self.number_slots), *words]
        self.driver = ctypes.cast(_note, ctypes.c_void_p).value


def _tensor(draw, shape):
    """In any order of dimensions, now and then with gaps."""
    order = draw.sample(range(len(shape)), len(shape)) if draw.random() < 0.3 else None
    step = draw.choice([1, 1, 1, 1, 2])
    x = torch.empty_permuted([*shape[:-1], shape[-1] * step], order or [*range(len(shape))])
    return x[..., ::step].detach()


def _calls(draw):
    sizes = [0, 1, 2, 3, *(draw.randint(2, top) for top in (9, 40, 40, 300, 300, 300, 3000) * 3)]
    shape = draw.choices(sizes, k=2)
    shape = [draw.randint(1, 3), *shape] if draw.random() < 0.2 else shape
    x = _tensor(draw, shape)
    other = _tensor(draw, draw.choice([shape, shape, shape[-1:], [*shape[:-1], 1]]))
    weight, dim, number = torch.empty(shape[-1]), draw.choice([0, -1]), draw.random()
    yield of.mul, x, other
    yield of.mul, x, number
    yield lambda x: of.mean(x, dim), x
    yield lambda x: of.flip(x, (dim,)), x
    yield of.contiguous, x
    yield lambda x, w: of.layer_norm(x, w.shape, w), x, weight
    window, line = draw.randint(2, 80), torch.empty(draw.randint(80, 9000))
    count = (len(line) - window) // 2 + 1
    yield lambda x: of.as_strided_copy(x, (count, window), (2, 1)), line


def _outcome(function, given, tracked):
    plans.clear()
    given = [x.detach().requires_grad_(tracked) if torch.is_tensor(x) else x for x in given]
    results = [function(*given)]
    if tracked:
        leaves = [x for x in given if torch.is_tensor(x)]
        results += torch.autograd.grad(results, leaves, torch.empty_like(results[0]))
    return list(plans), [(y.shape, y.stride(), y.dtype) for y in results]


def main(rounds):
    backend.CpuStep = _Spy
    backend.build = types.SimpleNamespace(
        addresses=lambda units: [int(unit.key[:12], 16) for unit in units]
    )
    record = recipes.Teacher.record
    recipes.Teacher.record = lambda *given: recordings.append(given[-1]) or record(*given)
    draw, calls = random.Random(0), 0
    for _ in range(rounds):
        for function, *given in _calls(draw):
            tracked = draw.random() < 0.7
            with dispatch.launching_at_once():
                found = _outcome(function, given, tracked)
            with selection.use_backend("cpu"):  # the launcher stands aside
                assert found == _outcome(function, given, tracked), (function, given[0].shape)
            calls += 1 + tracked
    print(calls, "calls,", len(recordings), "recordings,", sum(recordings), "pinned")
    assert not any(recordings) and 0 < len(recordings) < calls * 0.9
