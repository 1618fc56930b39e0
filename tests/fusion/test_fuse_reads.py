"""A fused `forward` reads what Python would, and its module is copied and freed as any other."""

import contextvars
import copy
import enum
import gc
import operator
import os
import sys
import time
import types
import weakref

import numpy as np
import pytest
import torch
from torch import nn

import opforge as of
from opforge.backends.selection import use_backend

pytestmark = pytest.mark.usefixtures("_no_compiling")


@pytest.fixture
def _no_compiling():
    with use_backend("torch"):
        yield


class Scaling(nn.Module):
    def __init__(self, scale):
        super().__init__()
        self.scale, self.phase = scale, "warm"
        self.warm, self.cold = types.SimpleNamespace(t=2), types.SimpleNamespace(t=3)
        self.by_id, self.held = {}, torch.ones(1)
        self.held.scale = 2

    def forward(self, x):
        return x * self.scale(self) + 1

    @property
    def computed(self):
        return self.warm.t


def imported(m):
    from fuse_settings import SCALE

    return SCALE


def imported_whole(m):
    import fuse_settings

    return fuse_settings.SCALE


def own_attribute(m):
    return own_attribute.scale


def by_default(m, scale=2):
    return scale


own_attribute.scale = 2
SETTING = contextvars.ContextVar("setting", default=2)


class Size(enum.IntEnum):
    SMALL, LARGE = 2, 3

    @classmethod
    def _missing_(cls, value):
        raise ValueError(value)


def set_scale(m, patch):
    patch.setattr("fuse_settings.SCALE", 3)


READS = {
    "an import": (imported, set_scale),
    "a module": (imported_whole, set_scale),
    "a computed name": (lambda m: getattr(m, m.phase).t, lambda m, p: p.setattr(m.warm, "t", 3)),
    "another name": (lambda m: getattr(m, m.phase).t, lambda m, p: p.setattr(m, "phase", "cold")),
    "a function's attribute": (own_attribute, lambda m, p: p.setattr(own_attribute, "scale", 3)),
    "a default": (by_default, lambda m, p: p.setattr(by_default, "__defaults__", (3,))),
    "the environment": (
        lambda m: int(os.environ.get("FUSE_SCALE", "2")),
        lambda m, p: p.setenv("FUSE_SCALE", "3"),
    ),
    "getenv": (
        lambda m: int(os.getenv("FUSE_SCALE", "2")),
        lambda m, p: p.setenv("FUSE_SCALE", "3"),
    ),
    "a missing attribute": (
        lambda m: 2 + hasattr(m, "more"),
        lambda m, p: setattr(m, "more", None),
    ),
    "a tensor's attribute": (
        lambda m: operator.attrgetter("scale")(m.held),
        lambda m, p: p.setattr(m.held, "scale", 3),
    ),
    "a property": (lambda m: m.computed, lambda m, p: p.setattr(m.warm, "t", 3)),
    "an enum": (
        lambda m: int(getattr(m, "size", Size.SMALL)),
        lambda m, p: setattr(m, "size", Size.LARGE),
    ),
    "an id": (lambda m: m.by_id.get(id(m), 2), lambda m, p: m.by_id.update({id(m): 3})),
    "a context variable": (lambda m: SETTING.get(), lambda m, p: SETTING.set(3)),
    "a shadowed built-in": (
        lambda m: round(2.2),
        lambda m, p: p.setitem(globals(), "round", lambda _: 3),
    ),
}


@pytest.mark.parametrize("name", READS)
def test_a_read_is_followed(name, monkeypatch):
    settings = types.ModuleType("fuse_settings")
    settings.SCALE = 2
    monkeypatch.setitem(sys.modules, "fuse_settings", settings)
    read, change = READS[name]
    m, x, context = of.fuse(Scaling(read)), torch.ones(1), contextvars.copy_context()
    assert [context.run(m, x).item() for _ in range(2)] == [3, 3]
    context.run(change, m, monkeypatch)
    assert [context.run(m, x).item() for _ in range(2)] == [4, 4]
    assert m.forward.verdicts == ["fused for float32 1-d on cpu: 2 steps in 1 kernel"]


@pytest.mark.parametrize(
    "read",
    [
        lambda m: np.random.default_rng().random(),
        lambda m: np.random.rand(),
        lambda m: time.perf_counter_ns() % 10**6,
        lambda m: int.from_bytes(os.urandom(2), "big"),
        lambda m: SETTING.set(SETTING.get() + 1) and SETTING.get(),
    ],
)
def test_what_cannot_be_followed_runs_at_each_call(read):
    m, context = of.fuse(Scaling(read)), contextvars.copy_context()
    assert len({context.run(m, torch.ones(1).double()).item() for _ in range(8)}) > 4
    assert all(verdict.startswith("not fused") for verdict in m.forward.verdicts)


def test_a_print_is_made_once_a_call(capsys):
    m = of.fuse(Scaling(lambda m: print("called") or 2))
    assert [m(torch.ones(1)).item() for _ in range(3)] == [3] * 3
    assert capsys.readouterr().out == "called\n" * 3


def test_a_context_variable_may_be_set_and_reset():
    def scoped(m):
        token = SETTING.set(SETTING.get() * 5)
        try:
            return SETTING.get()
        finally:
            SETTING.reset(token)

    m, context = of.fuse(Scaling(scoped)), contextvars.copy_context()
    assert m(torch.ones(1)).item() == 11 and SETTING.get() == 2
    context.run(SETTING.set, 3)
    assert context.run(m, torch.ones(1)).item() == 16
    assert m.forward.verdicts[-1].startswith("fused")


def test_a_shallow_copy_has_its_own_mode_and_weights():
    dropout, x = of.fuse(nn.Dropout(0.5)), torch.ones(4, 64)
    assert not dropout(x).all() and copy.copy(dropout).eval()(x).all() and not dropout(x).all()
    norm, x = of.fuse(nn.LayerNorm(64)), torch.randn(4, 64)
    expected, other = norm(x), copy.copy(norm)
    other._parameters = {**norm._parameters, "weight": nn.Parameter(torch.zeros(64))}
    assert not other(x).any() and torch.equal(norm(x), expected)
    assert other.forward.verdicts[0].startswith("fused")


def test_a_repeated_call_notices_each_change_of_mode():
    fused, x = of.fuse(Scaling(lambda m: 2.0 + m.training + torch.is_grad_enabled())), torch.ones(1)
    for around, value in ((torch.enable_grad, 5), (torch.no_grad, 4), (torch.enable_grad, 5)):
        with around():
            assert [fused(x).item() for _ in range(3)] == [value] * 3
    assert fused.eval()(x).item() == 4 and fused(x.long()).dtype is torch.float32
    torch.set_default_dtype(torch.float64)
    try:
        assert fused(x.long()).dtype is torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


def test_a_weight_may_be_frozen_moved_or_tied():
    fused, x = of.fuse(nn.LayerNorm(4)), torch.randn(2, 4)
    for change in (
        lambda: fused.requires_grad_(False),
        lambda: fused.bias.requires_grad_(),
        lambda: setattr(fused.weight, "data", torch.arange(8.0)[::2]),
        lambda: setattr(fused, "weight", fused.bias),
    ):
        fused(x), change()
        found, expected = fused(x), nn.LayerNorm.forward(fused, x)
        torch.testing.assert_close(found, expected)
        assert found.requires_grad == expected.requires_grad


class Gated(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.up, self.gate = nn.LayerNorm(4), nn.Linear(4, 4), nn.Linear(4, 4)

    def forward(self, x):
        return self.up(self.norm(x)) * self.gate(x).sigmoid()


@pytest.mark.parametrize("calls", [0, 3])
def test_a_deleted_model_is_freed_without_the_collector(calls):
    of.fuse(Gated())(torch.ones(2, 4))  # a first import leaves frames in cycles
    gc.disable()
    try:
        model = of.fuse(nn.Sequential(Gated(), Scaling(lambda m: np.random.rand())))
        for _ in range(calls):
            model(torch.ones(2, 4)).sum().backward()
        weights = [weakref.ref(x) for x in model.parameters()]
        del model
        assert [weight() for weight in weights] == [None] * 6
    finally:
        gc.enable()


def test_a_forward_outlives_its_module_as_a_method_does():
    plain, x = Gated(), torch.randn(2, 4)
    forward = of.fuse(copy.deepcopy(plain)).forward
    torch.testing.assert_close(forward(x), plain(x))
