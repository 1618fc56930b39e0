"""What the native launcher must still notice once it has taken a call over."""

import os
import sys

import pytest
import torch
from processes import run

import opforge as of
from opforge.backends.selection import use_backend
from opforge.runtime import torch_private
from opforge.runtime.launcher import native

WATCHED = """
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

seen = []
class Dispatch(TorchDispatchMode):
    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        return seen.append(str(function)) or function(*args, **(kwargs or {}))
class Function(TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        return seen.append(str(function)) or function(*args, **(kwargs or {}))

x, leaf, whole = torch.ones(4), torch.ones(4, requires_grad=True), torch.arange(4)
for _ in range(20):
    of.add(x, x), of.add(leaf, x), of.add(whole, 0.5)
assert of.add.entry != of.add.dispatch
for mode in (Dispatch(), Function()):
    seen.clear()
    with mode:
        of.add(x, x)
    assert any("opforge" in name for name in seen), mode
with torch.profiler.profile() as profile:
    of.add(x, x)
assert "opforge::add" in [event.name for event in profile.events()]
if hasattr(torch.jit, "trace"):
    traced = torch.jit.trace(lambda a: of.add(a, a), x, check_trace=False)
    assert traced(3 * x).tolist() == [6] * 4
assert torch.func.grad(lambda a: (a * of.add(x, x)).sum())(x).tolist() == [2] * 4
assert of.add(leaf, x).requires_grad and not of.add(x, x).requires_grad
with torch.no_grad():
    assert not of.add(leaf, x).requires_grad
for dtype in (torch.float64, torch.float16, torch.float32):
    torch.set_default_dtype(dtype)
    assert of.add(whole, 0.5).dtype is of.add(whole, 0.5).dtype is dtype
"""
WITHOUT_SYMBOLS = """
from opforge.runtime import torch_private
for name in ("SETTINGS", "OBSERVERS"):
    queries = getattr(torch_private, name)
    setattr(torch_private, name, [query._replace(symbol="absent") for query in queries])
"""


@pytest.mark.parametrize("setup", ["", WITHOUT_SYMBOLS], ids=["C++", "Python"])
def test_it_sees_torchs_state_through_either_kind_of_function(setup):
    run(setup + WATCHED)


def test_gradients_follow_a_shape_that_changes_under_one_recipe():
    op = of.elementwise(lambda x, y, z, k: of.copysign(x * k, y) + z * z, name="mixed")
    for shape in [(4, 5)] * 12 + [(2, 9), (31, 1), (5, 5), (4, 5)] * 2:
        for z_shape in (shape, ()):
            given = [torch.randn(s, requires_grad=True) for s in (shape, shape, z_shape)]
            (x, y, z), seed, k = given, torch.randn(shape), float(shape[0])
            found = torch.autograd.grad(op(x, y, z, k), given, seed)
            wanted = torch.autograd.grad(torch.copysign(x * k, y) + z * z, given, seed)
            torch.testing.assert_close(found, wanted)


def python_run_by(function):
    """The names of opforge's Python functions that a warm call runs."""
    for _ in range(12):
        function()
    names, folder = [], os.path.dirname(of.__file__)

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(folder):
            names.append(frame.f_code.co_name)

    sys.setprofile(note)
    try:
        function()
    finally:
        sys.setprofile(None)
    # A test that patches `Op.__call__` leaves Python's own in the slot, which only passes on.
    return [name for name in names if name != "__call__"]


@pytest.mark.parametrize(
    ("function", "left"),
    [
        (of.mul, []),
        (lambda x, w: of.layer_norm(x, w.shape, w, eps=1e-3), []),
        (lambda x, w: of.softmax(x, dim=-1), []),
        (
            lambda x, w: of.dropout(x, 0.25),
            ["without_default_device", "_draw_into", "_plain_starts"],
        ),
    ],
    ids=["mul", "layer_norm", "softmax", "dropout"],
)
def test_forward_and_backward_are_repeated_with_no_planning_in_python(function, left):
    x, w = torch.randn(3, 40, requires_grad=True), torch.randn(40, requires_grad=True)
    assert python_run_by(lambda: function(x, w).backward(x.detach())) == left


def test_a_repeated_backward_raises_what_the_first_would():
    x = torch.ones(4, requires_grad=True)
    for _ in range(12):
        h = x * 2
        y = of.exp(h)
        y.sum().backward()
        with pytest.raises(RuntimeError, match="a second time"):
            y.sum().backward()
        y = of.exp(h)
        h += 1
        with pytest.raises(RuntimeError, match="exp: its gradient needs its inputs"):
            y.sum().backward()
        with torch.autograd.graph.saved_tensors_hooks(lambda t: t, lambda t: 1 / 0):
            y = of.exp(x)
        with pytest.raises(ZeroDivisionError):
            y.sum().backward()


def test_repeated_draws_are_those_of_python():
    def run():
        torch.manual_seed(1)
        found = []
        for k in range(24):
            x = torch.ones((2 + k, 9) if k % 3 else (70 + k,), requires_grad=True)
            y = of.dropout(x, k / 23)
            found += [y, *torch.autograd.grad(y.sum(), x), of.stochastic_round(y, torch.bfloat16)]
        return [*found, torch.get_rng_state()]

    with use_backend("cpu"):  # the launcher stands aside
        wanted = run()
    for _ in range(2):
        torch.testing.assert_close(run(), wanted, rtol=0, atol=0)
    with pytest.raises(ValueError, match="p must be from 0 to 1"):
        of.dropout(torch.ones(3, 9, requires_grad=True), 1.5)


def test_a_repeated_built_in_follows_autocast_and_its_static_arguments():
    x, target = torch.randn(5, 7).bfloat16(), torch.arange(5)
    for k in range(24):
        with torch.autocast("cpu", enabled=bool(k % 2)):
            loss = of.cross_entropy(x, target, reduction="none", ignore_index=k % 5)
        assert loss.dtype is (torch.float32 if k % 2 else torch.bfloat16)
        assert (loss == 0).nonzero().item() == k % 5
        y, p = x.float(), 1.0 + k % 3
        torch.testing.assert_close(of.normalize(y, p), torch.nn.functional.normalize(y, p))


def test_contiguous_copies_only_what_it_must():
    image = torch.randn(2, 3, 4, 5)
    last = image.contiguous(memory_format=torch.channels_last)
    for _ in range(12):
        for x in (image, last, image.mT, torch.randn(2, 3, 4, 5).mT.requires_grad_()):
            for options in ({}, {"memory_format": torch.channels_last}):
                found, wanted = of.contiguous(x, **options), x.contiguous(**options)
                assert (found is x, found.stride()) == (wanted is x, wanted.stride())
                assert torch.equal(found, x) and found.requires_grad == x.requires_grad
        assert isinstance(of.contiguous(of.Tensor(last)), of.Tensor)
        assert of.contiguous(x=last).is_contiguous()
        with pytest.raises(ValueError, match="does not fit"):
            of.contiguous(image[0], torch.channels_last)
    assert of.contiguous.entry is not of.contiguous.dispatch


IN_PYTHON = """
x = torch.arange(6.0).view(2, 3)
for _ in range(20):
    assert torch.equal(of.add(x, x), x + x)
assert of.add.entry == of.add.dispatch
"""


def test_it_can_be_turned_off():
    assert run(IN_PYTHON, OPFORGE_LAUNCHER=0) == ("", "")


def test_one_that_fails_its_trial_is_not_used():
    swap = """
from opforge.runtime.launcher import native
native._GETTERS = ("dim", "strides", "sizes", *native._GETTERS[3:])
"""
    assert run(swap + IN_PYTHON)[1].count("misreads a tensor's dtype, shape or strides") == 1


def answering(queries, k, answer):
    return [*queries[:k], torch_private.Query(lambda *_: answer, "absent"), *queries[k + 1 :]]


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("SETTINGS", answering(torch_private.SETTINGS, 0, True), "what needs a gradient"),
        ("SETTINGS", answering(torch_private.SETTINGS, 2, False), "what needs a gradient"),
        ("OBSERVERS", answering(torch_private.OBSERVERS, 1, False), "torch's modes"),
        ("increment_version", lambda tensors: None, "tell autograd"),
    ],
)
def test_the_trial_finds_a_planted_fault(monkeypatch, name, value, fault):
    real = native.maker()
    monkeypatch.setattr(torch_private, name, value)
    try:
        with pytest.warns(RuntimeWarning, match=fault):
            assert native._tried_maker.__wrapped__() is None
    finally:
        real(())  # all launchers share what the last maker was given
