"""What only a GPU can show. Where it means something, a test also runs in the interpreter."""

import math
import runpy

import pytest
import torch
from triton_helpers import check_product, draw, layouts, planned_by

import opforge as of
from opforge.backends.selection import use_backend
from opforge.backends.triton import backend
from opforge.backends.triton.cards import Card
from opforge.backends.triton.device import DeviceStep
from opforge.backends.triton.plan import TritonPlan
from opforge.codegen.triton_standalone import standalone_source
from opforge.spec.dtypes import FLOATS, STORABLE
from opforge.spec.prims import moderate_division
from opforge.spec.probe import signature_for

gpu = pytest.mark.gpu
anywhere = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=gpu)])
GUARD = 4096

# A call that fell back to torch's own ops would prove nothing.
pytestmark = pytest.mark.filterwarnings("error:opforge")


def with_guard_bytes():
    """Run each step on copies of its tensors' storage that lie between guard bytes."""
    step_of = backend.step_of

    def make_step(work, device):
        step = step_of(work, device)

        def guarded(values):
            moved, arenas = list(values), []
            for slot in getattr(work, "tensor_slots", work.slots):
                x = values[slot].detach()
                own = x.new_empty(0, dtype=torch.uint8).set_(x.untyped_storage())
                arena = own.new_full((len(own) + 2 * GUARD,), 0xA5)
                arena[GUARD:-GUARD] = own
                start = x.storage_offset() + GUARD // x.itemsize
                moved[slot] = arena.view(x.dtype).as_strided(x.shape, x.stride(), start)
                arenas.append((own, arena))
            step(moved)
            for own, arena in arenas:
                assert (arena[:GUARD] == 0xA5).all() and (arena[-GUARD:] == 0xA5).all()
                own.copy_(arena[GUARD:-GUARD])

        return guarded

    return planned_by(make_step)


@anywhere
@pytest.mark.parametrize("dtype", [torch.int8, torch.bfloat16, torch.complex128], ids=str)
def test_no_loop_writes_outside_its_outputs(device, dtype):
    with with_guard_bytes():
        for a, b in layouts(dtype, device).values():
            check_product(a, b)
        x = draw((1001, 37), dtype, device)
        assert torch.equal(of.flip(x, (0, 1)), x.flip(0, 1))
        assert torch.equal(of.sum(x, dim=0), x.sum(0))


@gpu
@pytest.mark.parametrize("dtype", [torch.int8, torch.bfloat16, torch.complex128], ids=str)
def test_each_loop_in_bare_allocations(dtype):
    """For compute-sanitizer, to which a read of the guard bytes would be in order."""
    for a, b in layouts(dtype, "cuda").values():
        check_product(a, b)


@gpu
def test_moderate_division_is_correctly_rounded():
    """For every divisor from 1 to 2. It starts from an estimate that only the hardware has."""
    op = of.define(
        of.ElementwiseSpec(
            "moderate", lambda a, b: [a.like(moderate_division(x, b.node)) for x in (1.0, a.node)]
        )
    )
    b = torch.arange(127 << 23, 128 << 23, dtype=torch.int32, device="cuda").view(torch.float32)
    for a in (torch.randn_like(b), b.roll(1), b.flip(0)):
        for got, above in zip(op(a, b), (1, a.double()), strict=True):
            assert torch.equal(got, (above / b.double()).float())


@gpu
@pytest.mark.parametrize("name", ["silu", "sigmoid", "tanh", "gelu", "softplus", "log"])
def test_functions_give_the_cpus_bits(name):
    op, halves = getattr(of, name), torch.arange(2**16).to(torch.int16)
    for x in (halves.view(torch.bfloat16), halves.view(torch.float16), arbitrary(torch.float32)):
        assert same_bits(op(x.cuda()), op(x))


@gpu
def test_sums_in_float32_pairs_on_any_card():
    x = torch.randn(4097, 1000, device="cuda")
    x[:3, 7] = torch.tensor([3e38, 3e38, -3e38])

    def make_step(work, device):
        plan = TritonPlan(work, card=Card(weak_float64=True))
        return backend._Sequence(plan, [DeviceStep(call, device) for call in plan.calls], device)

    with planned_by(make_step):
        for dim in (None, 0, 1):
            expected = x.double().mean(dim).float()
            torch.testing.assert_close(of.mean(x, dim=dim), expected, rtol=2**-23, atol=0)


def same_bits(got, want):
    """But for the sign and payload of a NaN."""
    got = got.cpu()
    if got.is_complex():
        got, want = torch.view_as_real(got), torch.view_as_real(want)
    same = (got.view(-1, 1).view(torch.uint8) == want.view(-1, 1).view(torch.uint8)).all(1)
    return (same | (got.double().isnan() & want.double().isnan()).flatten()).all()


def arbitrary(dtype):
    bits = torch.randint(256, (4001 * dtype.itemsize,), dtype=torch.uint8).view(dtype)
    edges = torch.tensor([0.0, -0.0, math.inf, -math.inf, math.nan, 0.5, 1.5, -2.5])
    return torch.cat([bits, (torch.randn(1000) * 100).to(dtype), edges.to(dtype)])


@anywhere
@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_arithmetic_and_casts_give_the_cpus_bits(device, dtype):
    def formula(x, y):
        ordinary = x * y + x, of.fma(x, y, x), x / y, of.sqrt(x), of.fmod(x, y), x // y
        return *ordinary, of.round(x), of.trunc(x), of.minimum(x, y)

    x, y = arbitrary(dtype), arbitrary(dtype).flip(0)

    def casts(some):
        return lambda x, y: tuple(of.cast(x, target) for target in some)

    for each in (formula, casts(STORABLE[:9]), casts(STORABLE[9:])):
        op = of.define(of.ElementwiseSpec("exact", each))
        expected = op(x, y)
        with use_backend("triton"):
            found = op(x.to(device), y.to(device))
        assert [
            k for k, pair in enumerate(zip(found, expected, strict=True)) if not same_bits(*pair)
        ] == []


@gpu
def test_more_than_2_to_the_31_elements():
    if torch.cuda.mem_get_info()[0] < 24 << 30:
        pytest.skip("needs 24 GiB of free GPU memory")
    rows, cols = 2**19 + 1, 4096
    x = torch.randint(0, 2, (rows, cols), dtype=torch.int8, device="cuda")
    row = torch.arange(cols, device="cuda").to(torch.int8)
    for y in (x, row, x.view(cols, rows).t()):
        found = of.add(x, y)
        assert all(
            torch.equal(got, a + b)
            for got, a, b in zip(*(t.split(2**16) for t in (found, x, y.expand_as(x))), strict=True)
        )
    sums = sum(part.sum(0) for part in x.split(2**16))
    assert torch.equal(of.sum(x, dim=0), sums) and of.sum(x).item() == sums.sum().item()
    assert torch.equal(of.flip(x, (0,))[:5], x[-5:].flip(0))


@gpu
def test_a_call_is_queued_on_the_current_stream_and_does_not_wait():
    x, stream = torch.zeros(2**20, device="cuda"), torch.cuda.Stream()
    of.sum(of.add(x, 1.0))
    with torch.cuda.stream(stream):
        of.sum(of.add(x, 1.0))  # so that this stream's memory is allocated already
        torch.cuda.synchronize()
        torch.cuda._sleep(2 * 10**9)
        x.fill_(2)
        total = of.sum(of.add(x, 1.0))
        assert not stream.query()
    stream.synchronize()
    assert total.item() == 3 * 2**20


@gpu
def test_calls_can_be_captured_in_a_graph():
    x, bias = torch.randn(512, 768, device="cuda"), torch.randn(768, device="cuda")

    def step():
        return of.sum(of.bias_gelu(x, bias), dim=0)

    step()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        captured = step()
    x.normal_()
    graph.replay()
    assert torch.equal(captured, step())


@gpu
def test_the_tensors_device_is_used_when_another_is_current():
    if torch.cuda.device_count() < 2:
        pytest.skip("needs two CUDA devices")
    for index in (1, 0):
        x = torch.randn(5000, device=f"cuda:{index}")
        with torch.cuda.device(1 - index):
            assert torch.equal(of.neg(x), -x) and torch.cuda.current_device() == 1 - index


@gpu
def test_a_sum_is_the_same_in_every_run():
    x = torch.randn(4097, 1000, dtype=torch.float64, device="cuda")
    for dim in (None, 0, 1):
        first = of.sum(x, dim=dim)
        torch.testing.assert_close(first, x.sum(dim), rtol=1e-12, atol=1e-10)
        assert all(torch.equal(of.sum(x, dim=dim), first) for _ in range(20))


@gpu
def test_a_standalone_file_gives_the_ops_own_values(tmp_path):
    path = tmp_path / "swiglu.py"
    path.write_text(standalone_source(of.swiglu, [signature_for(of.swiglu, torch.bfloat16)]))
    inputs = [torch.randn(33, 1000, device="cuda").bfloat16().requires_grad_() for _ in range(2)]
    results = [op(*inputs) for op in (runpy.run_path(str(path))["swiglu"], of.swiglu)]
    grads = [torch.autograd.grad(y, inputs, results[0].detach()) for y in results]
    assert torch.equal(*results) and all(map(torch.equal, *grads))
