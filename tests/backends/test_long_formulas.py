"""A long formula is built in pieces: the same bits, from a source that grows in line with it."""

import cProfile
import pstats
import time

import pytest
import torch

import opforge as of
from opforge.backends.cpu import build
from opforge.codegen import pieces, triton
from opforge.codegen.cpu import CpuKernel
from opforge.export.kernels import cpu_file, passes
from opforge.ops.numerics.circular import sincos
from opforge.spec import derive
from opforge.spec.graph import Graph, leaf
from opforge.spec.signature import Arg


def rounds(x, a):
    for _ in range(400):  # these run before the loop
        a = a * a * 0.25 + 0.5
    y, large = x, of.abs(x) > 2
    for _ in range(12):
        y = of.add(of.where(large, of.sin(y), of.neg(y)), x)
    return of.mul(y, a), large


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.complex64], ids=str)
def test_pieces_give_the_bits_of_the_ops_one_by_one(dtype, monkeypatch):
    cut = []
    real = pieces._Functions.pieces
    monkeypatch.setattr(pieces._Functions, "pieces", lambda *a: cut.append(1) or real(*a))
    monkeypatch.setattr(build.cache, "find_library", lambda *_: None)
    x = torch.randn(101, dtype=dtype, generator=torch.Generator().manual_seed(0)) * 3
    x[::7] += 1e9  # the rare branch
    expected = rounds(x, 0.5)
    found = of.elementwise(rounds)(x, 0.5)
    assert cut
    torch.testing.assert_close(found, expected, rtol=0, atol=0, equal_nan=True)


def test_the_gradient_of_a_long_chain():
    def chain(x):
        y = x
        for _ in range(40):
            y = torch.sin(y) + x
        return y

    x = torch.linspace(0.5, 1.5, 33, dtype=torch.float64, requires_grad=True)
    found, expected = (torch.autograd.grad(f(x).sum(), x) for f in (of.elementwise(chain), chain))
    torch.testing.assert_close(found, expected, rtol=1e-13, atol=0)


def chain_graph(count, backward):
    y = x = leaf(0, torch.float32)
    for _ in range(count):
        y = sincos(y)[0] * y + y * x
    graph = Graph((x,), (y,), (x.dtype,))
    return derive.backward(graph, [0], [0]).graph if backward else graph


@pytest.mark.parametrize("backward", [False, True])
def test_further_rounds_add_few_lines_of_cpp(backward):
    short, long = (CpuKernel.of("chain", chain_graph(n, backward)).source() for n in (30, 90))
    assert long.count("\n") - short.count("\n") < 600  # whole, each round takes 190


def test_the_python_work_grows_in_line_with_the_formula():
    def calls(count):
        with cProfile.Profile() as profile:
            graph = chain_graph(count, backward=True)
            CpuKernel.of("counted", graph).source(), triton.flat_source("counted", graph)
        return pstats.Stats(profile).total_calls

    calls(1)  # loads the templates
    assert calls(36) < 3.3 * calls(12)


def row_means(count):
    def formula(x):
        for _ in range(count):
            x = x * 1.125 - x.mean(-1, keepdim=True)
        return x

    return formula


def test_the_source_of_chained_row_means_grows_in_line_with_them():
    def size(count):
        return len(cpu_file(passes(of.rowwise(row_means(count), name="means"))[:1]))

    assert size(40) < 2.2 * size(20)


@pytest.mark.parametrize("shape", [(5, 7), (3, 100), (2, 2**18 + 40)], ids=str)
def test_chained_row_means_are_right_at_any_length(shape):
    x, formula = torch.randn(shape, dtype=torch.float64), row_means(10)
    torch.testing.assert_close(of.rowwise(formula)(x), formula(x), rtol=0, atol=1e-12)


@pytest.mark.parametrize("cut", [lambda x: x.unbind(-1), lambda x: x.split(1, -1)])
def test_too_many_parts_are_refused_before_they_are_made(cut):
    with pytest.raises(TypeError, match="10000 ops at most"):
        of.rowwise(lambda x: sum(cut(x)))(torch.ones(2, 100_000))


def test_the_python_work_grows_in_line_with_the_parts_of_a_row():
    def calls(count):
        op = of.rowwise(lambda x: sum(x.unbind(-1)))
        with cProfile.Profile() as profile:
            op.trace_rows((Arg(torch.float32),), [(2, count)], torch.device("cpu"))
        return pstats.Stats(profile).total_calls

    assert calls(300) < 3.3 * calls(100)


@pytest.mark.parametrize("slow", [False, True])
def test_a_build_that_takes_long_says_so(slow, monkeypatch, caplog):
    monkeypatch.setattr(build, "_SILENT_SECONDS", 0.01 if slow else 600)
    monkeypatch.setattr(build, "_build", lambda *_: time.sleep(0.2))
    build._build_all([build.template_unit("map.cpp")])
    assert ("still compiling" in caplog.text) == slow
