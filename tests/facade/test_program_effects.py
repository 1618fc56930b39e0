"""Programs whose function writes to views, draws random numbers or turns autocast on."""

import dataclasses

import pytest
import torch
from torch import nn
from torch.nn import functional as F

import opforge as of
from opforge import Placeholder
from opforge.fusion import Info, LeftOut, Ref, Step, fuse
from opforge.spec.specs import FormulaSpec

SQUARE = {"x": Placeholder((2, 2))}


def a_written_row(x):
    h = x * 2
    row = h[0]
    row += 1
    return h, row * row, [[6, 6], [0, 0]]


def a_row_of_a_written_base(x):
    h = x * 2
    row = h[0]
    h += 1
    return h, row * row + h, [[13, 13], [1, 1]]


def a_view_of_a_view(x):
    h = x * 2
    corner = h.T[1][:1]
    h[0] = 5
    return h, corner * corner, [[0, 10], [0, 0]]


def for_a_row_through_its_own_view(x):
    row = (x * 2)[0]
    part = row[1:]
    part += 1
    return row, part * part, [0, 6]


def a_reshape_that_is_a_view(x):
    h = x * 2
    flat = h.reshape(-1)
    flat *= 3
    return h, flat * flat, [[12, 12], [12, 12]]


def a_reshape_that_is_a_copy(x):
    h = x * 2
    flat = h.T.reshape(-1)
    flat *= 3
    return h, flat * flat, [[36, 36], [36, 36]]


def for_a_copy_whose_source_is_written(x):
    h = x * 2
    flat = h.T.reshape(-1)
    loss = flat * flat
    h += 1
    return flat, loss, [4, 4, 4, 4]


def a_write_without_gradients(x):
    h = x * 2
    loss = h * 3
    with torch.no_grad():
        h += 1
    return h, loss + h, [[4, 4], [4, 4]]


def a_write_through_detach(x):
    h = x * 2
    loss = h * 3
    h.detach().add_(1)
    return h, loss, [[3, 3], [3, 3]]


def a_read_before_the_write(x):
    h = x * 2
    before = h * 3
    h += 1
    return h, before + h, [[1, 1], [1, 1]]


def one_of_several_views(x):
    h = x.detach() * 2
    top, bottom = h.chunk(2)
    top += 1
    return h, top * bottom, [[2, 2], [3, 3]]


def out_into_a_row(x):
    h = x.detach() * 2
    row = h[0]
    of.add(row, 1, out=row)
    return h, row * row, [[6, 6], [0, 0]]


def the_feed_itself(x):
    row = x[0]
    row += 2
    return x, row * row, [[6, 6], [0, 0]]


WRITES = [a_written_row, a_row_of_a_written_base, a_view_of_a_view, for_a_row_through_its_own_view]
WRITES += [a_reshape_that_is_a_view, a_reshape_that_is_a_copy, for_a_copy_whose_source_is_written]
WRITES += [a_write_without_gradients, a_write_through_detach, a_read_before_the_write]
WRITES += [one_of_several_views, out_into_a_row, the_feed_itself]


@pytest.mark.parametrize("wrt", [["h"], ["h", "x"]], ids=" ".join)
@pytest.mark.parametrize("case", WRITES)
def test_gradients_through_writes(case, wrt):
    expected = []

    def fn(x):
        h, loss, gradient = case(x)
        expected.extend(gradient)
        return {"h": h, "loss": loss.sum()}

    found = of.capture(fn, SQUARE).with_gradients("loss", wrt).run({"x": torch.ones(2, 2)})
    assert found["h.grad"].tolist() == expected
    x = torch.ones(2, 2, requires_grad=True)
    h, loss, _ = case(x * 1 if case is not out_into_a_row else x.detach())
    assert (found["h"].tolist(), found["loss"].item()) == (h.tolist(), loss.sum().item())
    if "x" in wrt and loss.requires_grad:
        assert torch.equal(found["x.grad"], torch.autograd.grad(loss.sum(), x)[0])


def test_gradients_for_a_base_and_its_written_row_together():
    def fn(x):
        h = x * 2
        row = h[0]
        row += 1
        return {"h": h, "row": row, "loss": (row * row * row).sum()}

    program = of.capture(fn, SQUARE).with_gradients("loss", ["row", "h"])
    found = program.with_gradients("row.grad", {"h": "second"}).run({"x": torch.ones(2, 2)})
    assert found["row.grad"].tolist() == [27, 27]
    assert found["h.grad"].tolist() == [[27, 27], [0, 0]]
    assert found["second"].tolist() == [[18, 18], [0, 0]]


GENERATOR = torch.Generator()
DRAWS = {
    "randn": lambda: torch.randn(2),
    "scaled": lambda: of.mul(torch.rand(2, 2), 3) + torch.ones(2),
    "integers": lambda: torch.randperm(40)[:2] + torch.randint(99, (2,)),
    "like": lambda: torch.rand_like(of.ones(2)),
    "in place": lambda: torch.empty(2).normal_() * 2,
    "facade": lambda: of.zeros(2).uniform_() + of.tensor(torch.randn(2)),
    "dropout": lambda: F.dropout(torch.arange(64.0).reshape(32, 2)).sum(0),
    "distribution": lambda: torch.distributions.Normal(0.0, 1.0).sample((2,)),
    "generator": lambda: torch.randn(2, generator=GENERATOR),
}


@pytest.mark.parametrize("case", DRAWS)
def test_each_run_draws_what_the_function_would(case):
    def fn(x):
        return {"y": x + DRAWS[case]()}

    def twice(call):
        torch.manual_seed(1), GENERATOR.manual_seed(2)
        return [call({"x": torch.ones(2, 2)})["y"].tolist() for _ in range(2)]

    first, second = twice(of.capture(fn, SQUARE).run)
    assert first != second
    assert [first, second] == twice(lambda feed: fn(**feed))


def test_a_module_made_in_the_function_is_initialised_once():
    made = []
    program = of.capture(lambda x: made.append(nn.Linear(2, 2)) or {"y": made[0](x)}, SQUARE)
    x = torch.ones(2, 2)
    assert torch.equal(program.run({"x": x})["y"], made[0](x))


@pytest.mark.parametrize(
    ("fn", "message"),
    [
        (lambda x: x if torch.rand(1) < 0.5 else -x, "random draw"),
        (lambda x: torch.zeros(1).normal_().item(), "random draw"),
        (lambda x: F.dropout(torch.ones(2), inplace=True), "in place"),
    ],
)
def test_a_draw_that_would_be_frozen_is_refused(fn, message):
    with pytest.raises(TypeError, match=message):
        of.capture(fn, SQUARE)


def test_autocast_is_refused_where_it_could_count():
    def product(x):
        return {"y": x @ x}

    autocast, feed = torch.autocast("cpu", torch.bfloat16), {"x": torch.ones(2, 2)}
    with pytest.raises(TypeError, match=r"`matmul` cannot be captured under torch\.autocast"):
        of.capture(autocast(product), SQUARE)
    program = of.capture(product, SQUARE)
    with autocast:
        with pytest.raises(TypeError, match="autocast"):
            of.capture(product, SQUARE)
        with pytest.raises(ValueError, match="outside autocast"):
            program.run(feed)
        assert of.capture(lambda x: {"y": x.T[0] * 3}, SQUARE).run(feed)["y"].tolist() == [3, 3]


def test_a_formula_that_is_not_pointwise_is_not_fused():
    @dataclasses.dataclass(frozen=True, eq=False)
    class Other(FormulaSpec):
        pass

    op = of.Op(Other("other", lambda x: x))
    op.entry = lambda x: (
        x.cumsum(-1) if isinstance(x, torch.Tensor) else x.__opforge__(op, (x,), {})
    )
    step = Step(op, (Ref("x"),), ("y",))
    schedule = fuse([step], lambda _: Info(torch.float32, 1, (2,)), ["y"])
    assert schedule == [LeftOut(step, "it is not pointwise")]
    program = of.capture(lambda x: {"y": op(x * 2) + 1}, SQUARE)
    assert program.run({"x": torch.ones(2, 2)})["y"].tolist() == [[3, 5], [3, 5]]
