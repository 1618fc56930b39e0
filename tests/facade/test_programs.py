"""Static programs, against the same function called eagerly."""

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional as F

import opforge as of
from opforge import Placeholder
from opforge.backends import selection
from opforge.runtime.routines.routine import Routine
from opforge.spec import probe, registry
from opforge.spec.signature import Arg
from opforge.spec.specs import FormulaSpec

ROWS = {"x": Placeholder((None, 4))}


def same(actual, expected):
    torch.testing.assert_close(actual, of.Tensor(expected).torch(), rtol=0, atol=0, equal_nan=True)


def chain(x):
    return {"y": of.copysign(-(x * x + 1) / 3, x)}


def test_one_capture_runs_at_every_batch_size():
    calls = []

    def fn(x, w):
        calls.append(x)
        return {"loss": of.mean(of.copysign(x, w))}

    program = of.capture(fn, {"x": Placeholder((None, 100), "float32"), "w": Placeholder((100,))})
    program = program.with_gradients("loss", wrt=["x", "w"])
    for batch in (0, 1, 7, 4096):
        x, w = torch.randn(batch, 100), torch.randn(100)
        found = program.run({"x": x, "w": w}, fetch=["loss", "x.grad", "w.grad"])
        assert list(found) == ["loss", "x.grad", "w.grad"]
        same(found["loss"], of.mean(torch.copysign(x, w)))
        torch.testing.assert_close(found["x.grad"] * x.numel(), x.sign() * w.sign())
        same(found["w.grad"], torch.zeros(100))
        assert not any(y.requires_grad for y in (x, w, *found.values()))
    assert len(calls) == 1


def test_a_chain_of_five_ops_is_listed_and_run_as_one_kernel(monkeypatch):
    program = of.capture(chain, ROWS)
    assert str(program).splitlines() == [
        "program(x: float32[None, 4]):",
        "  kernel:",
        "    %0: float32[None, 4] = mul(x, x)",
        "    %1: float32[None, 4] = add(%0, 1)",
        "    %2: float32[None, 4] = neg(%1)",
        "    %3: float32[None, 4] = div(%2, 3)",
        "    %4: float32[None, 4] = copysign(%3, x)",
        "  return y=%4",
    ]
    assert launches(monkeypatch, program) == ["fused_mul_add_neg_div_copysign"]


def launches(monkeypatch, program, fetch=None):
    names, run = [], Routine.run
    monkeypatch.setattr(Routine, "run", lambda self, *a: names.append(self.name) or run(self, *a))
    with torch.overrides.BaseTorchFunctionMode():  # so that no call takes a short cut past `run`
        program.run({"x": torch.ones(2, 4)}, fetch)
    return names


def test_only_what_is_fetched_is_computed_or_must_be_fed(monkeypatch):
    def fn(x, w):
        unused = (x * w).add_(1)
        return {"a": -x, "b": unused}

    program = of.capture(fn, ROWS | {"w": Placeholder(())}).with_gradients("a", ["x"])
    assert launches(monkeypatch, program, ["a"]) == ["neg"]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "int8", "complex64"])
def test_fusion_keeps_each_rounding(dtype):
    def fn(x):
        y = (x * x + x) * 0.3 - x
        return {"y": y, "z": of.conj(y / 7) * y, "sum": of.sum(x * 3 + 1, 1)}

    x = of.cast(torch.randn(300, 4, dtype=torch.complex64) * 9, dtype)
    found = of.capture(fn, {"x": Placeholder((None, 4), dtype)}).run({"x": x})
    for name, expected in fn(of.Tensor(x)).items():
        same(found[name], expected)


def test_none_broadcasts_as_it_would_eagerly():
    def fn(a, b):
        doubled = a * 2
        return {"doubled": doubled, "y": doubled * b}

    program = of.capture(fn, dict.fromkeys("ab", Placeholder((None,))))
    program = program.with_gradients("y", ["a", "b"])
    for sizes in [(5, 1), (1, 5), (5, 5), (0, 1), (1, 0), (1, 1)]:
        a, b = (torch.arange(1.0, n + 1).requires_grad_() for n in sizes)
        found, expected = program.run({"a": a.detach(), "b": b.detach()}), fn(a, b)
        expected["y"].sum().backward()
        for name, value in (expected | {"a.grad": a.grad, "b.grad": b.grad}).items():
            same(found[name], value)
    with pytest.raises(ValueError, match="broadcast"):
        program.run({"a": torch.ones(2), "b": torch.ones(3)})


def _cast_in_place(x):
    y = x * 2
    of.cast_(y, "float64")
    return y / 3


def _through_a_view(x):
    y = x * 2
    before = y + 1
    y[:, 1:].mul_(3)
    y[:, 0] = 7
    x += y
    return before * x


def _into_a_constant(x):
    total, row = of.zeros(4), torch.zeros(4)
    total += x.sum(0)
    of.add(x.sum(0), 1, out=row)
    row[: x.shape[0] * 0 + 1].fill_(5)
    return total * 2 + torch.neg(row) + of.neg(row) + row.shape[0]


def _no_grad(x):
    with torch.no_grad():
        scale = x * 2
    return scale * x


mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) * (a - b), reduce="mean"))
both = of.define(of.ElementwiseSpec("both", lambda a, b=2.0: (a * b, a - b)))
pairs = of.define(of.StridedSpec("pairs", lambda x: ((x.shape[0], 3, 2), (4, 1, 1), 0)))
layers = nn.Sequential(nn.Linear(4, 6), nn.LayerNorm(6), nn.ReLU(True)).requires_grad_(False)

CASES = {
    "user ops": lambda x: mse(*both(x), dim=1, keepdim=True) + pairs(x).sum(2),
    "small ops": lambda x: of.add_n([x, of.scale(x, 2, 1, False), x.conj()]) + x.real + x.imag,
    "as_strided": lambda x: x.as_strided((x.shape[0], 2), (4, 2)) * 2,
    "strided copies": lambda x: of.as_strided_scatter(
        of.flip(x, (1,)), of.as_strided_copy(x, (x.shape[0],), (4,)), (x.size(0),), (4,)
    ),
    "views": lambda x: x.transpose(0, 1).reshape(-1)[1::2] + x.T.contiguous()[1:3].flatten(),
    "sizes": lambda x: x.reshape(x.shape[0] * 2, 2).sum(0) / (x.numel() + 1),
    "creation": lambda x: of.ones((x.shape[0], 1)) * of.full_like(x, 2) * x + torch.ones(4),
    "short slice": lambda x: x[:2] * x[:2].shape[0],
    "torch": lambda x: torch.cat([F.softmax(x @ torch.eye(4), 1), x]).max(1).values,
    "modules": layers,
    "casts": lambda x: x.astype("bfloat16").to(torch.float64).float() + x.detach() * x,
    "cast_": _cast_in_place,
    "in place": _through_a_view,
    "into a constant": _into_a_constant,
    "no_grad": _no_grad,
}


@pytest.mark.parametrize("case", CASES)
def test_values_and_gradients_equal_the_eager_ones(case):
    program = of.capture(lambda x: {"y": CASES[case](x)}, ROWS).with_gradients("y", "x")
    for batch in (3, 1, 0):
        x = torch.randn(batch, 4)
        leaf, before = of.tensor(x, requires_grad=True), x.clone()
        if case == "into a constant":
            expected = (
                (leaf * 1).sum(0) * 2 - 2 * torch.cat([of.full(1, 5.0), leaf.sum(0)[1:] + 1]) + 4
            )
        else:
            expected = CASES[case](leaf * 1)
        expected.backward()
        for _ in range(2):
            same(program.run({"x": x}, ["y"])["y"], expected.detach())
        if case != "into a constant":  # as in torch, `out=` takes no gradient
            torch.testing.assert_close(program.run({"x": x})["x.grad"], leaf.grad.torch())
        same(x, before)


def _catalogue_calls():
    for name, op in registry.BUILTINS.items():
        if isinstance(op.spec, FormulaSpec) and not op.traits.private:
            signature = dict(zip(op.spec.parameters.names, probe.main_signature(op), strict=True))
            known = {k: v for k, v in probe.example_values(op).items() if not isinstance(v, Arg)}
            tensors = {k: entry.dtype for k, entry in signature.items() if k not in known}
            yield name, op, known, tensors


def test_every_catalogue_op_is_captured_with_its_eager_dtype_and_shape():
    for name, op, known, tensors in _catalogue_calls():

        def fn(op=op, known=known, **given):
            found = op(**given, **known)
            return {str(i): y for i, y in enumerate(found if type(found) is tuple else [found])}

        program = of.capture(fn, {k: Placeholder((None,), d) for k, d in tensors.items()})
        feed = {k: torch.empty(5, dtype=d, device="meta") for k, d in tensors.items()}
        found, expected = program.run(feed), fn(**feed)
        assert repr(found) == repr(expected), name


@pytest.mark.slow
def test_every_catalogue_op_gives_its_eager_values_when_fused():
    cases = []
    for _, op, known, tensors in _catalogue_calls():

        def fn(op=op, known=known, **given):
            found = op(**{k: of.cast(x, x.dtype) for k, x in given.items()}, **known)
            return {"y": found[0] if type(found) is tuple else found}

        dtypes = {k: torch.bfloat16 if d is torch.float32 else d for k, d in tensors.items()}
        dtypes = dtypes if torch.bfloat16 in (op.spec.dtypes or of.FLOATS) else tensors
        feed = {k: (torch.rand(67) * 3).to(d) for k, d in dtypes.items()}
        cases.append(
            (fn, of.capture(fn, {k: Placeholder((None,), d) for k, d in dtypes.items()}), feed)
        )
    with selection.building_ahead():
        for fn, program, feed in cases:
            fn(**feed), program.run(feed)
    for fn, program, feed in cases:
        same(program.run(feed)["y"], fn(**feed)["y"])


def test_what_depends_on_no_feed_is_computed_at_capture():
    counter = torch.zeros(1)

    def fn():
        of.increment(counter)
        return {"count": of.increment(counter), "square": of.mul(counter, counter)}

    program = of.capture(fn, {})
    assert "kernel" not in str(program)
    for _ in range(2):
        found = program.run({})
        assert (found["count"].item(), found["square"].item()) == (2, 4)
        found["count"].zero_()
    assert counter.item() == 2


def test_a_constant_is_its_value_at_each_use():
    def fn(x):
        step = torch.ones(1)
        return {"y": (x * step) + (x * of.increment(step)), "x": x}

    x = torch.ones(1, 4)
    found = of.capture(fn, ROWS).run({"x": x})
    assert found["y"].tolist() == [[3] * 4]
    assert found["x"].data_ptr() != x.data_ptr()


def test_a_tensor_from_outside_is_left_as_it_was():
    state = nn.Parameter(torch.zeros(4), requires_grad=False)
    program = of.capture(lambda x: {"y": state.add_(x.sum(0)) * state}, ROWS)
    assert program.run({"x": torch.ones(3, 4)})["y"].tolist() == [9] * 4
    assert (type(state), state.tolist()) == (nn.Parameter, [0] * 4)


def test_feeds_of_every_kind():
    program = of.capture(chain, ROWS)
    array = np.arange(8, dtype="float32").reshape(2, 4)
    frozen = array.copy()
    frozen.flags.writeable = False
    expected = chain(torch.from_numpy(array))["y"]
    for x in (array, frozen, array[::-1].copy()[::-1], array.astype(">f4")):
        same(program.run({"x": x})["y"], expected)
    assert type(program.run({"x": of.tensor(array)})["y"]) is of.Tensor


def test_a_gradient_for_a_result_in_the_middle_of_a_chain():
    def fn(x):
        hidden = x * 2
        return {"hidden": hidden, "loss": hidden * hidden + x}

    found = (
        of.capture(fn, ROWS).with_gradients("loss", ["hidden", "x"]).run({"x": torch.ones(1, 4)})
    )
    assert (found["hidden.grad"].tolist(), found["x.grad"].tolist()) == ([[4] * 4], [[9] * 4])


def test_gradients_compose():
    def fn(x):
        return {"y": of.cast(x * x * x * x, "float64")}

    program, feed = of.capture(fn, {"x": Placeholder(())}), {"x": torch.tensor(2.0)}
    first = program.with_gradients("y", ["x"])
    second = first.with_gradients("x.grad", ["x"])
    third = second.with_gradients("x.grad", {"x": "third"})
    assert [p.run(feed)["x.grad"].item() for p in (first, second)] == [32, 48]
    assert {k: v.item() for k, v in third.run(feed).items()} == {"y": 16, "x.grad": 48, "third": 48}
    assert list(program.run(feed)) == ["y"]


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.no_grad, torch.inference_mode])
@pytest.mark.parametrize("requires_grad", [False, True])
def test_gradients_in_every_grad_mode(mode, requires_grad):
    program = of.capture(lambda a, b: {"y": a * a * b}, dict.fromkeys("ab", Placeholder(())))
    with mode():
        x = torch.tensor(3.0, requires_grad=requires_grad)
        found = program.with_gradients("y", ["a", "b"]).run({"a": x, "b": x})
    assert [y.item() for y in found.values()] == [27, 18, 9]
    assert x.grad is None
    assert found["a.grad"].requires_grad == (requires_grad and mode is torch.enable_grad)
    if found["a.grad"].requires_grad:
        assert torch.autograd.grad(found["a.grad"], x)[0] == 12


def test_a_none_may_have_to_match_a_fixed_size():
    program = of.capture(
        lambda x: {"y": (x @ torch.ones(5, 3)) * 2}, {"x": Placeholder((None, None))}
    )
    assert program.run({"x": torch.ones(2, 5)})["y"].tolist() == [[10] * 3] * 2


def test_a_run_whose_rank_differs_from_the_captured_one_is_refused():
    program = of.capture(lambda x: {"y": x.squeeze() * 2}, ROWS)
    with pytest.raises(ValueError, match=r"`squeeze` gave float32\[4\]"):
        program.run({"x": torch.ones(1, 4)})


@pytest.mark.parametrize(
    ("feed", "fetch", "error", "message"),
    [
        ({}, None, ValueError, "feed lacks 'x'"),
        ({"z": torch.ones(1)}, None, ValueError, "feed names 'z'"),
        ({"x": np.ones((1, 4))}, None, TypeError, "'x' has dtype float64.*float32"),
        ({"x": np.array(["a"])}, None, TypeError, "feed 'x'"),
        ({"x": torch.ones(1, 5)}, None, ValueError, r"'x' has shape \(1, 5\).*\(None, 4\)"),
        ({"x": torch.ones(4)}, None, ValueError, "'x' has shape"),
        ({"x": [[1.0] * 4]}, None, TypeError, "'x' must be a tensor"),
        ([torch.ones(1, 4)], None, TypeError, "must be a dict"),
        ({"x": torch.ones(1, 4)}, ["x.grad"], ValueError, "fetch names 'x.grad'"),
    ],
)
def test_mistakes_in_a_run(feed, fetch, error, message):
    with pytest.raises(error, match=message):
        of.capture(chain, ROWS).run(feed, fetch)


@pytest.mark.parametrize(
    ("fn", "error", "message"),
    [
        (lambda x: x, TypeError, "must return a dict"),
        (lambda x: {"y": 1.0}, TypeError, "result 'y'"),
        (lambda z: {}, TypeError, "fn's parameters"),
        (lambda x: x if x.sum() > 0 else -x, TypeError, "depends on fed data"),
        (lambda x: x.sum().item(), TypeError, "depends on fed data"),
        (lambda x: range(x.shape[0]), TypeError, "depends on fed data"),
        (lambda x: list(x), TypeError, "not None"),
        (lambda x: x.unbind(), TypeError, "number of results"),
        (lambda x: x[x > 0], TypeError, "opforge.where"),
        (lambda x: x.backward(), TypeError, "with_gradients"),
        (lambda x: x.unsqueeze_(0), TypeError, "shape in place"),
        (lambda x: x + torch.ones(5), ValueError, "broadcast"),
        (lambda x: torch.zeros(2, 4)[0].add_(x.sum(0)), ValueError, "view"),
        (lambda x: of.cast([1.0], x.dtype), TypeError, "must be a tensor"),
        (lambda x: of.capture(chain, ROWS), ValueError, "inside a captured function"),
    ],
)
def test_mistakes_in_a_capture(fn, error, message):
    with pytest.raises(error, match=message):
        of.capture(fn, ROWS)
    assert of.capture(chain, ROWS)


def test_mistakes_around_a_program():
    leaked = []
    program = of.capture(lambda x: leaked.append(x) or {"y": x, "n": x > 0, "c": of.ones(1)}, ROWS)
    for call, error, message in [
        (lambda: leaked[0] + 1, ValueError, "after its capture"),
        (lambda: of.capture(lambda x: x + leaked[0], ROWS), ValueError, "another capture"),
        (lambda: program.with_gradients("z", ["x"]), ValueError, "loss names 'z'"),
        (lambda: program.with_gradients("y", ["z"]), ValueError, "wrt names 'z'"),
        (lambda: program.with_gradients("n", ["x"]), TypeError, "float or complex"),
        (lambda: program.with_gradients("y", ["n"]), TypeError, "no gradient"),
        (lambda: program.with_gradients("y", ["c"]), ValueError, "depends on no feed"),
        (lambda: of.capture(chain, {"x": (None, 4)}), TypeError, "Placeholders"),
        (lambda: Placeholder((-1, 4)), ValueError, "None means any size"),
        (lambda: Placeholder(4), TypeError, "tuple"),
        (lambda: Placeholder((4,), "real"), TypeError, "dtype"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("backend", ["triton", "torch"])
def test_a_fused_program_gives_the_same_bits_on_other_back_ends(backend):
    if backend == "triton":
        pytest.importorskip("triton")
    program = of.capture(chain, {"x": Placeholder((None, 4), "bfloat16")}).with_gradients("y", "x")
    feed = {"x": torch.randn(7, 4).bfloat16()}
    with selection.use_backend(backend):
        found = program.run(feed)
    for name, expected in program.run(feed).items():
        same(found[name], expected)
