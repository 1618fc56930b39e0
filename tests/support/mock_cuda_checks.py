"""Run by test_triton_launch.py, in a process whose CUDA driver is the mock."""

import contextlib
import functools
import math
import sys
import unittest.mock

import mock_cuda
import numpy as np
import ptx_machine
import torch
from triton_helpers import check_product, draw, layouts, planned_by

import opforge as of
from opforge.backends import selection
from opforge.backends.batch import Batch
from opforge.backends.selection import use_backend
from opforge.backends.triton import backend, batch, plan
from opforge.backends.triton.cards import ANY_CARD, Card
from opforge.backends.triton.device import DeviceStep
from opforge.backends.work import faults_waived
from opforge.cli.common import available_ops
from opforge.runtime import devices, dispatch
from opforge.runtime.resolve import resolve
from opforge.spec import probe
from opforge.spec.dtypes import Kind
from opforge.spec.errors import DtypeError
from opforge.spec.signature import Static
from opforge.spec.specs import StridedSpec

driver = mock_cuda.Driver(ptx_machine.execute)


def _step_on(index, work, device, card=ANY_CARD):
    planned = plan.TritonPlan(work, card=card)
    steps = [DeviceStep(call, torch.device("cuda", index)) for call in planned.calls]
    return backend._Sequence(planned, steps, device)


@contextlib.contextmanager
def on_mock(index=0, card=ANY_CARD):
    """CPU tensors take the path of tensors on GPU `index`."""
    try:
        with planned_by(functools.partial(_step_on, index, card=card)):
            yield
    finally:
        if driver.errors:
            raise driver.errors.pop()


def lists_of_new_sizes():
    op = of.elementwise(lambda x, k: x * k + 1, name="listed")
    graph = resolve(op, (torch.ones(1), 0.5), {}).routine.graph
    runner = batch.TritonBatch(Batch("listed", graph), torch.device("cuda", 0))
    with unittest.mock.patch.object(batch, "_uploaded", lambda table, _: torch.from_numpy(table)):
        for sizes in ([5], [3000, 1, 70]):
            xs, ks = [torch.randn(n) for n in sizes], [n / 8 for n in sizes]
            ys = [torch.zeros(n) for n in sizes]
            runner(np.array([sizes, *([x.data_ptr() for x in own] for own in (xs, ys))]), [ks])
            assert all(torch.equal(y, x * k + 1) for x, k, y in zip(xs, ks, ys, strict=True))
    assert len(runner._steps) == 1 and not driver.errors


def device_and_stream():
    x = torch.ones(3000)
    with on_mock(1):
        of.neg(x)
        driver.streams[1] = 2**40
        of.neg(x)
    with on_mock(0):
        assert torch.equal(of.neg(x), -x)
    first, second, third = driver.launches[-3:]
    assert [(k.device, k.stream) for k in (first, second, third)] == [
        (1, 101),
        (1, 2**40),
        (0, 100),
    ]
    assert first.kernel is second.kernel is not third.kernel
    assert driver.current == 0 and first.grid == (3, 1, 1) and first.threads == 128


def one_kernel_for_all_sizes_and_numbers():
    start = len(driver.launches)
    with on_mock():
        for size, number in [(1, 1.0), (16, 0.1), (1025, -0.0), (4096, 1e300)]:
            x = torch.rand(size, dtype=torch.float64)
            assert of.mul(x, number).numpy().tobytes() == (x * number).numpy().tobytes()
        assert len({id(k.kernel) for k in driver.launches[start:]}) == 1
        assert of.add(torch.ones(1, dtype=torch.int64), -(2**62)).item() == 1 - 2**62
        assert of.mul(torch.ones(1, dtype=torch.complex128), 0.1 - 0.3j).item() == 0.1 - 0.3j


def alignment_is_looked_at_on_each_call():
    x = torch.rand(2052)
    with on_mock():
        for start in (0, 1, 4, 2):
            assert torch.equal(of.neg(x[start : start + 2048]), -x[start : start + 2048])


def a_cpu_scalar_is_an_argument_of_the_one_launch():
    x, scale = torch.rand(64), torch.tensor(0.3, dtype=torch.float64)
    start = len(driver.launches)
    with on_mock(), unittest.mock.patch.object(devices, "destination", return_value=x.device):
        assert torch.equal(of.mul(x, scale), x * scale)
    (launch,) = driver.launches[start:]
    assert scale.data_ptr().to_bytes(8, sys.byteorder) not in launch.parameters
    assert {scale.numpy().tobytes(), scale.float().numpy().tobytes()} & set(launch.parameters)


@contextlib.contextmanager
def natively(index):
    """As `on_mock`, but with no override, so that the launcher takes calls. It lasts for ops
    that it has met, so only new ones are called inside."""

    patch = unittest.mock.patch.object
    with (
        patch(selection, "name_for", return_value="triton"),
        patch(backend, "step_of", functools.partial(_step_on, index)),
        patch(DeviceStep, "launch", autospec=True, side_effect=DeviceStep.launch) as in_python,
        dispatch.launching_at_once(),
    ):
        yield in_python
    assert not driver.errors, driver.errors


def the_native_launcher_launches_as_triton_does():
    op = of.elementwise(lambda x, y, k, n: x * k + y * n, name="natively")
    mean = of.reduction(lambda x: x + x, reduce="mean", name="natively_summed")

    def check(rows, start=0):
        x, y = torch.randint(9, (rows * 16 + start,)).float()[start:].view(rows, 16), torch.ones(16)
        assert torch.equal(op(x, y, 0.5, rows), x * 0.5 + rows)
        found = driver.launches[-1]
        with on_mock(1):
            op(x, y, 0.5, rows)
        wanted = driver.launches[-1]
        assert found[:-1] == wanted[:-1] and found.parameters[3:] == wanted.parameters[3:]
        torch.testing.assert_close(mean(x), (x + x).mean())

    driver.current = 1
    with natively(1) as in_python:
        check(20)
        for rows in (20, 21, 70):
            driver.streams[1] = 2**40 + rows
            in_python.reset_mock()
            check(rows)
            assert in_python.call_count == 1  # the one to compare with
        check(21, start=1)  # not aligned
        driver.current = 0
        check(22)
        assert driver.current == 0


def loops(*names):
    for dtype in [getattr(torch, name) for name in names]:
        with on_mock():
            for a, b in layouts(dtype).values():
                check_product(a, b)


def shared_sums_and_overlaps():
    x = draw((700, 16), torch.float32)
    with on_mock():
        assert torch.equal(of.sum(x), x.sum()) and torch.equal(of.sum(x, dim=0), x.sum(0))
        assert torch.equal(of.flip(x[:70], (0, 1)), x[:70].flip(0, 1))
        y = x[:5].flatten().requires_grad_()
        grads = [
            torch.autograd.grad(view(y, (30, 4, 2), (2, 1, 0), 3).sum(), y)[0]
            for view in (of.as_strided_copy, torch.as_strided)
        ]
    assert torch.equal(*grads)


def sums_in_pairs():
    x = torch.randn(700, 16) * torch.rand(700, 16).mul(12).exp2()
    expected = [of.mean(x, dim=dim) for dim in (None, 0)]
    with on_mock(card=Card(weak_float64=True)):
        assert all(map(torch.equal, [of.mean(x, dim=dim) for dim in (None, 0)], expected))


def _values(dtype, count=120):
    """Edge cases, ordinary numbers and arbitrary bits, in a new order each time."""
    if dtype.is_complex:
        return torch.complex(_values(dtype.to_real()), _values(dtype.to_real()))
    if not dtype.is_floating_point:
        edges = torch.tensor([0, 1, -1, 2, -(2**63), -(2**31), -(2**15), -128])
        wide = torch.randint(-(2**62), 2**62, (count // 2,))
        found = torch.cat([edges, wide, torch.randint(-9, 70, (count // 2 - 8,))]).to(dtype)
    else:
        edges = torch.tensor([0.0, -0.0, 1, -1, 2.5, math.inf, -math.inf, math.nan, -math.nan, 1e6])
        bits = torch.randint(256, (count // 2 * dtype.itemsize,), dtype=torch.uint8).view(dtype)
        found = torch.cat([edges.to(dtype), bits, (torch.randn(count // 2 - 10) * 3).to(dtype)])
    return found[torch.randperm(count)]


def _results(op, arguments):
    arguments = {k: v.clone() if torch.is_tensor(v) else v for k, v in arguments.items()}
    inputs = [x for x in arguments.values() if torch.is_tensor(x) and x.dtype.is_floating_point]
    inputs = [] if getattr(op.spec, "updates", ()) else [x.requires_grad_() for x in inputs]
    results = op(**arguments)
    results = list(results) if isinstance(results, tuple) else [results]
    if live := [y for y in results if y.requires_grad and y.dtype.itemsize > 1]:
        results += torch.autograd.grad(live, inputs, [torch.full_like(y, 0.75) for y in live])
    return [y.detach() for y in results]


def _same_bits(got, want, nans_count):
    if got.is_complex():
        got, want = torch.view_as_real(got), torch.view_as_real(want)
    same = got.view(-1, 1).view(torch.uint8) == want.view(-1, 1).view(torch.uint8)
    return (same.all(1) | ((got != got) & (want != want) & (not nans_count)).flatten()).all()


def ops(dtype, *names):
    """The compiled kernels give the bits that the interpreter gives."""
    catalogue, failed = available_ops([]), []
    for name in names or catalogue:
        op = catalogue[name]
        if isinstance(op.spec, StridedSpec) or name in ("sum", "mean"):
            continue
        try:
            asked = getattr(torch, dtype, None)
            signature = probe.signature_for(op, asked) if asked else probe.main_signature(op)
        except DtypeError:
            continue
        arguments = probe.example_values(op)
        for parameter, entry in zip(op.spec.parameters.names, signature, strict=True):
            if not isinstance(entry, Static) and entry.kind is not Kind.NUMBER:
                arguments[parameter] = _values(entry.dtype)
        with use_backend("triton"), faults_waived():
            expected = _results(op, arguments)
        try:
            with on_mock(), faults_waived():
                found = _results(op, arguments)
            for k, pair in enumerate(zip(found, expected, strict=True)):
                assert _same_bits(*pair, not k and name in ("neg", "abs", "copysign")), k
        except Exception as error:
            failed.append(f"{name}: {error!r:.200}")
    assert not failed, "\n".join(failed)


def main(checks):
    """Each check is a function's name and its arguments, joined by colons."""
    for check in checks:
        torch.manual_seed(0)
        function, *given = check.split(":")
        globals()[function](*given)
    print(len(driver.launches), "launches")


if __name__ == "__main__":
    main(sys.argv[1:])
