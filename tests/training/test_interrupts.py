"""A parameter's step happens whole or not at all."""

import contextlib
import signal
import sys

import pytest
import torch

import opforge as of
from opforge.backends import selection


def counting(p, grad, total):
    return p + grad, total + grad


UPDATES = {"updates": ("p", "total")}
Counting = of.optim.define(of.elementwise(counting, **UPDATES), "total")
InBlocks = of.optim.define(of.rowwise(counting, **UPDATES), "total", block=4)


def at_line(count, act):
    """A tracer that acts at a line of the code that steps."""
    lines = iter(range(count, -1, -1))

    def tracer(frame, event, argument):
        if "training" not in frame.f_globals["__name__"]:
            return None
        if event == "line" and next(lines, None) == 0:
            act()
        return tracer

    return tracer


def assert_whole_wherever_it_stops(optimizer, act, stride=1):
    params = optimizer.param_groups[0]["params"]
    for param in params:
        param.grad = torch.ones_like(param)
    for _ in range(12):
        optimizer.step()
    before, handler = sys.gettrace(), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for count in range(0, 10_000, stride):
            with torch.no_grad(), contextlib.suppress(KeyboardInterrupt):
                sys.settrace(at_line(count, act))
                optimizer.step()
                break
            sys.settrace(before)
            assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
            for param in params:
                state = optimizer.state[param]
                assert (param == state["step"]).all() and state["total"].max() == state["step"]
    finally:
        sys.settrace(before)
        signal.signal(signal.SIGINT, handler)
    assert 20 < count < 9000 and state["step"] > 12


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def test_an_exception_at_any_line_of_a_cpu_step():
    def stop():
        raise KeyboardInterrupt

    params = [torch.zeros(5), torch.zeros(3).double(), torch.zeros(())]
    assert_whole_wherever_it_stops(Counting(params), stop)


@pytest.mark.parametrize(
    ("kind", "backend"), [(Counting, None), (Counting, "torch"), (InBlocks, None)]
)
def test_ctrl_c_where_a_step_takes_several_calls(kind, backend):
    params = [torch.zeros(2, 3).T, torch.zeros(10)[::2]]
    with selection.use_backend(backend) if backend else contextlib.nullcontext():
        assert_whole_wherever_it_stops(kind(params), ctrl_c, stride=3)
