"""Every contender does the work that opforge does, and one that does not is caught."""

import math

import pytest
import torch
from torch.nn import functional

import opforge as of
from opforge.bench.measuring import measure
from opforge.bench.measuring.compare import difference
from opforge.bench.measuring.timing import Effort
from opforge.bench.problems import formulas, inputs, subjects, suite, terms
from opforge.bench.problems.cases import BACKWARD, BOTH, FORWARD, MODES, OUT, Case
from opforge.bench.problems.inputs import LAYOUTS, Draw
from opforge.spec.registry import BUILTINS

CPU = torch.device("cpu")
QUICK = Effort(seconds=0, sample_seconds=0, min_rounds=2)

quantize = of.define(
    of.ElementwiseSpec(
        "quantize",
        lambda x, step, bits=8: of.clamp(of.round(x / step), -(2**bits), 2**bits) * step,
        static=("bits",),
        gradient=lambda grad, x, step, bits: (grad, None),
        domain={"step": (1e-2, 1.0)},
    )
)
sgd_ = of.define(of.ElementwiseSpec("sgd_", lambda p, g, lr=0.1: p - (1 - lr) * g, updates=("p",)))
mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) ** 2, reduce="mean"))
backwards = of.define(
    of.StridedSpec("backwards", lambda x: ((x.numel() // 2,), (-2,), x.numel() - 1))
)


@of.elementwise
def pair(x, y, k=2.0):
    return of.maximum(x, 0.0) * of.sqrt(k), torch.where(x > y, x.abs(), 1 - y).to(x.dtype)


def run(subject, peers=("eager",), dtype=torch.float32, size=256, device=CPU, **fields):
    return measure.measure(subject, Case("op", dtype, size, **fields), peers, device, QUICK)


def statuses(result):
    return {name: entry.status for name, entry in result.entries.items()}


def assert_all_timed(result, *peers):
    assert statuses(result) == dict.fromkeys(("opforge", *peers), "ok"), result.entries
    assert all(result.speedup(peer) > 0 for peer in peers)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("op", [quantize, mse, backwards, pair], ids=lambda op: op.spec.name)
def test_a_users_op_agrees_with_its_eager_form(op, mode):
    assert_all_timed(run(op, ("eager", "copy"), mode=mode), "eager", "copy")


@pytest.mark.parametrize("mode", [FORWARD, OUT])
@pytest.mark.parametrize("op", [quantize, mse, backwards, of.swiglu], ids=lambda op: op.spec.name)
def test_numpy_agrees(op, mode):
    assert_all_timed(run(op, ("numpy",), mode=mode), "numpy")


@pytest.mark.parametrize("mode", [FORWARD, OUT])
@pytest.mark.parametrize("library", ["numba", "numexpr"])
def test_optional_libraries_agree(library, mode):
    pytest.importorskip(library)
    assert_all_timed(run(of.swiglu, (library,), mode=mode, layout="row"), library)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "mode"),
    [(quantize, BOTH), (of.swiglu, OUT), (of.adamw_step_, FORWARD), (backwards, BACKWARD)],
)
def test_torch_compile_agrees(op, mode):
    assert_all_timed(run(op, ("compile",), mode=mode), "compile")


def test_torch_compile_builds_each_case_anew_and_may_not_fall_back(monkeypatch):
    graphs, real = [], torch.compile

    def counted(function, **options):
        assert options == {"fullgraph": True, "dynamic": False}
        return real(function, backend=lambda graph, _: graphs.append(graph) or graph, **options)

    monkeypatch.setattr(torch, "compile", counted)
    with torch._dynamo.config.patch(recompile_limit=1):
        for size in (64, 256, 1024):
            result = run(torch.contiguous_format, ("compile",), size=size, layout="transposed")
            assert_all_timed(result, "compile")
    assert len(graphs) == 3


def test_contenders_that_write_in_place_start_from_the_same_values():
    for op in (sgd_, of.adamw_step_, of.copy_):
        assert_all_timed(run(op), "eager")
    assert statuses(run(sgd_, mode=OUT)) == {"opforge": "skipped"}


def torch_calls(op, mode=FORWARD):
    problem = subjects.problem_of(op, Case("op", torch.float32, 8, mode=mode), CPU)
    function, calls = problem.in_torch(), []
    outs = [torch.empty(8)] if mode == OUT else []

    class Spy(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            calls.append(func.__name__ + ("(out)" if "out" in (kwargs or {}) else ""))
            return func(*args, **(kwargs or {}))

    with Spy():
        function(*problem.tensors, *outs)
    return calls


def test_the_eager_peer_is_what_a_torch_user_writes():
    assert torch_calls(of.swiglu) == ["silu", "mul"]
    assert torch_calls(of.swiglu, OUT) == ["silu", "mul(out)"]
    assert torch_calls(of.bias_gelu) == ["add", "gelu"]
    assert torch_calls(of.cast, OUT)[-1] == "copy_"
    assert torch_calls(sgd_) == ["mul", "sub(out)"]  # 1 - lr is left to Python


def test_the_adamw_peer_is_torchs_optimiser():
    problem = subjects.problem_of(
        of.adamw_step_, Case("op", torch.float32, 8, arguments={"step": 1}), CPU
    )
    start, grad = problem.tensors[:2]
    param = torch.nn.Parameter(start.clone())
    param.grad = grad
    torch.optim.AdamW([param], foreach=False).step()
    problem.in_torch()(start, grad, torch.zeros(8), torch.zeros(8))
    assert torch.equal(start, param.detach())


@pytest.mark.parametrize(
    "wrong", [lambda a, b: functional.silu(b) * a, lambda a, b: functional.gelu(a) * b]
)
def test_a_peer_that_computes_something_else_is_not_timed(monkeypatch, wrong):
    monkeypatch.setitem(terms.IDIOMS, "swiglu", wrong)
    result = run(of.swiglu)
    assert statuses(result)["eager"] == "differs"
    assert result.speedup("eager") is None
    assert not result.is_sound


def test_gradients_are_compared_too(monkeypatch):
    monkeypatch.setitem(terms.IDIOMS, "swiglu", lambda a, b: functional.silu(a) * b.detach())
    assert statuses(run(of.swiglu))["eager"] == "ok"
    assert statuses(run(of.swiglu, mode=BOTH))["eager"] == "differs"
    assert statuses(run(of.swiglu, mode=BACKWARD))["eager"] == "differs"


def test_a_peer_that_ignores_out_is_caught(monkeypatch):
    monkeypatch.setattr(
        formulas.Formula, "in_torch", lambda self, compiled=False: lambda a, b, out: a + b
    )
    assert statuses(run(of.add, mode=OUT))["eager"] == "differs"


def test_a_peer_that_fails_is_listed_and_the_rest_are_timed(monkeypatch):
    def broken(*args, **kwargs):
        raise RuntimeError("no compiler")

    monkeypatch.setattr(torch, "compile", broken)
    result = run(of.add, ("compile", "eager"))
    assert statuses(result) == {"opforge": "ok", "compile": "failed", "eager": "ok"}
    assert result.entries["compile"].note == "RuntimeError: no compiler"
    assert result.is_sound


def test_a_peer_may_round_half_types_more_often():
    result = run(quantize, dtype=torch.bfloat16, size=4096)
    assert_all_timed(result, "eager")
    assert "agree with eager in float32" in result.entries["eager"].note


def test_differences():
    x = torch.randn(10_000)

    def found(theirs, ours=x):
        return difference([ours], [theirs], [x])

    assert found(x * (1 + 1e-6)) is None
    assert found(x * 1.001).is_serious
    assert found(x[1:]).is_serious
    assert found(x.log(), x.log()) is None
    assert found(torch.full_like(x, math.nan)).is_serious
    assert not found(torch.cat([x[:-1], x[-1:] + 1])).is_serious
    assert found(torch.arange(5) + 2**60, torch.arange(5) + 2**60 + 1).is_serious


def test_bytes_moved_and_saved():
    each = 256 * 4
    assert run(of.add).moved_bytes == 3 * each
    assert run(of.add, layout="row").moved_bytes == 2 * each + 16 * 4
    result = run(of.swiglu, mode=BOTH)
    assert result.entries["opforge"].saved_bytes == result.input_bytes == 2 * each
    assert result.entries["eager"].saved_bytes == 3 * each
    assert result.moved_bytes == 8 * each
    assert run(quantize, mode=BOTH).entries["eager"].saved_bytes == 0


def test_layouts_are_what_their_names_say():
    def made(layout, count=2, **options):
        tensors = inputs.make([Draw(torch.float32)] * count, 2**12, layout, CPU, **options)
        return [(tuple(x.shape), x.stride()) for x in tensors]

    square = ((64, 64), (64, 1))
    assert made("row") == [square, ((64,), (1,))]
    assert made("column") == [square, ((64, 1), (1, 1))]
    assert made("transposed") == [square, ((64, 64), (1, 64))]
    assert made("short") == [((1365, 3), (3, 1)), ((3,), (1,))]
    assert made("short", 1) == [((1365, 3), (4, 1))]
    assert made("stepped") == [((4096,), (2,))] * 2
    assert made("halves") == [((64, 64), (128, 1))] * 2
    image, bias = made("channels-last", is_bias=True)
    assert image[1][1] == 1 and math.prod(image[0]) == 2**12
    assert bias[0] == (image[0][1], 1, 1)


@pytest.mark.parametrize("rank", [1, 2, 3, 4])
def test_a_shape_holds_the_size_asked_for(rank):
    for size in (1, 2, 64, 2**13, 2**24):
        assert math.prod(inputs.shape_of(size, rank)) == size
    for size in range(1, 200):
        assert size / 3 <= math.prod(inputs.shape_of(size, rank)) <= size
    assert math.prod(inputs.shape_of(1_000_003, rank)) > 980_000


def test_inputs_come_from_the_domain():
    _, step = subjects.problem_of(quantize, Case("op", torch.float32, 4096), CPU).tensors
    assert 1e-2 <= step.min() < 0.02 and 0.99 < step.max() <= 1


def test_the_suite_covers_what_it_claims():
    cases = suite.cases(CPU)
    assert len(set(map(str, cases))) == len(cases) <= 110
    assert {case.layout for case in cases} == set(LAYOUTS)
    assert {case.mode for case in cases} == set(MODES)
    for op in {case.op for case in cases} - {"channels_last", "windows", "less_lgamma"}:
        assert {case.size for case in cases if case.op == op} == set(suite.SIZES)
    assert {
        "copysign float32 2^24 transposed forward",
        "contiguous float32 2^24 transposed forward",
        "channels_last float32 2^24 flat forward",
        "windows float32 2^24 flat backward",
        "bias_gelu float32 2^24 row forward+backward",
    } <= set(map(str, cases))
    assert max(case.size for case in suite.cases(torch.device("cuda"))) == 2**26


def test_every_case_of_the_suite_runs_and_agrees_with_eager():
    known = {**BUILTINS, **subjects.EXTRAS}
    for case in suite.cases(CPU):
        small = Case(**{**vars(case), "size": min(case.size, 2**10)})
        result = measure.measure(known[case.op], small, ["eager"], CPU, QUICK)
        assert statuses(result) == {"opforge": "ok", "eager": "ok"}, (case, result.entries)


@pytest.mark.gpu
@pytest.mark.parametrize(("size", "clock"), [(2**10, "wall"), (2**22, "events")])
@pytest.mark.parametrize("mode", MODES)
def test_on_a_gpu(size, clock, mode):
    result = run(of.swiglu, ("eager", "copy"), size=size, mode=mode, device=torch.device("cuda", 0))
    assert_all_timed(result, "eager", "copy")
    assert result.clock == clock
