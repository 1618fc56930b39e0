"""The Triton loops in the interpreter, with the blocks and grids that a GPU gets."""

import dataclasses
import math
import re
from fractions import Fraction

import numpy as np
import pytest
import torch
from triton_helpers import calls_of, check_product, draw, layouts, with_device_blocks

import opforge as of
from opforge.backends import cache
from opforge.backends.selection import use_backend
from opforge.backends.triton import exact, modules, plan
from opforge.codegen import triton as codegen
from opforge.export import samples
from opforge.export.kernels import passes
from opforge.spec.errors import SpecError
from opforge.spec.graph import Graph, leaf, node

DTYPES = [torch.int8, torch.bfloat16, torch.float32, torch.complex64, torch.complex128]


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_loop_forward_and_backward(dtype):
    with with_device_blocks():
        for a, b in layouts(dtype).values():
            check_product(a, b)


def test_64_bit_indices_give_the_same(monkeypatch):
    monkeypatch.setattr(plan, "NARROW_INDEX_LIMIT", 0)
    pairs = layouts(torch.float32)
    assert all(call.kernel.form.wide for call in calls_of(lambda: of.mul(*pairs["general"])))
    with with_device_blocks():
        for name in ("row", "tiled", "general"):
            check_product(*pairs[name])
        check_overlap((5, 6), (2, 1), 3, 40, torch.float32)


def test_indices_are_64_bit_only_when_the_extent_needs_it():
    graph = passes(of.add)[0].graph

    def call(layout, shape):
        (loop,), _ = samples.loops("add", graph, layout, shape)
        return plan.TritonPlan(loop).calls[0]

    assert call("rows", (2**18, 4096)).signature()["n0"] == "i32"
    assert call("rows", (2**19, 4096)).signature()["n0"] == "i64"
    # Few elements, far apart.
    assert call("general", (2**18, 4096)).signature()["n0"] == "i64"
    flat = call("flat", (2**22, 4096))
    assert flat.values["n"] == 2**34 and flat.programs * flat.values["BLOCK"] == 2**34


@pytest.mark.parametrize("dtype", [torch.bool, torch.float16, torch.complex128], ids=str)
@pytest.mark.parametrize("dim", [None, 0, 2, (0, 1), (0, 2), (1, 2)], ids=str)
def test_sums_over_any_dimensions(dtype, dim):
    x = draw((11, 9, 140), dtype)[..., :130]
    with with_device_blocks():
        got = of.sum(x, dim=dim)
    assert torch.equal(got, x.to(torch.promote_types(got.dtype, torch.int8)).sum(dim))


@pytest.mark.parametrize("shape, dim", [((30000,), None), ((900, 20), 0), ((3, 9000), 1)])
def test_a_long_sum_is_shared_and_rounded_once(shape, dim):
    x = torch.rand(shape) + 1000
    first, second = calls_of(lambda: of.mean(x, dim=dim))
    assert first.values["SPLIT"] and not second.values["SPLIT"]
    with with_device_blocks():
        assert torch.equal(of.mean(x, dim=dim), x.double().mean(dim).float())


def test_no_float64_total_takes_a_long_run_of_terms():
    x = torch.zeros((), dtype=torch.float64).expand(2**34)
    calls = calls_of(lambda: of.sum(x))
    assert len(calls) > 2
    assert all(call.values["steps"] <= 16 * call.values["splits"] for call in calls)


def check_overlap(shape, strides, offset, size, dtype):
    x, seed = draw((size,), dtype).requires_grad_(), draw(shape, dtype)
    (got,) = torch.autograd.grad(of.as_strided_copy(x, shape, strides, offset), x, seed)
    where = torch.arange(size).as_strided(shape, strides, offset).flatten()
    wide = torch.promote_types(dtype, torch.float64)
    want = torch.zeros(size, dtype=wide).index_add(0, where, seed.flatten().to(wide))
    assert torch.equal(got, want.to(dtype))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float64, torch.complex64], ids=str)
@pytest.mark.parametrize(
    "view",
    [((200, 5), (1, 1), 0, 204), ((4, 5, 3), (3, 2, 0), 700, 900), ((2, 3000), (1, 0), 1, 4)],
    ids=["windows", "far in", "shared"],
)
def test_overlapping_views_add_up(view, dtype):
    with with_device_blocks():
        check_overlap(*view, dtype)


def test_negative_strides_and_no_inputs():
    x = draw((40, 70), torch.int16)
    with with_device_blocks():
        for dims in [(0,), (1,), (0, 1)]:
            assert torch.equal(of.flip(x, dims), x.flip(dims))
        assert of.mean(torch.zeros(0, 5, dtype=torch.complex128), dim=0).isnan().all()


def test_numbers_keep_all_their_bits():
    with use_backend("triton"):
        assert of.mul(torch.ones(3, dtype=torch.float64), 0.1).tolist() == [0.1] * 3
        assert of.add(torch.ones(3, dtype=torch.int64), 2**62 + 1).tolist() == [2**62 + 2] * 3
        assert of.mul(torch.ones(1, dtype=torch.complex128), 0.1 - 0.3j).item() == 0.1 - 0.3j
        assert of.copysign(torch.ones(1), -0.0).item() == -1


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_constants_keep_all_their_bits(dtype):
    limits = torch.finfo(dtype)
    values = [0.1, -0.0, 7.038531e-26, limits.max, limits.tiny, limits.tiny / 4, -math.inf]
    op = of.define(
        of.ElementwiseSpec("constants", lambda x: tuple(of.fma(x, c, c) for c in values))
    )
    with use_backend("triton"):
        got = torch.cat(op(torch.full((1,), 1e-300, dtype=torch.float64).to(dtype)))
    want = torch.tensor(values, dtype=dtype)
    assert got[:-1].numpy().tobytes() == want[:-1].numpy().tobytes()
    assert got[-1].isnan() if dtype is torch.float32 else got[-1] == -math.inf


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_the_interpreters_fma_rounds_once(kind):
    random, limits = np.random.default_rng(0), np.finfo(kind)
    scales = random.integers(limits.minexp // 2 - 30, limits.maxexp // 2 - 2, (2, 3000))
    a, b = np.ldexp(random.uniform(1, 2, (2, 3000)), scales).astype(kind)
    with np.errstate(all="ignore"):
        c = (a * b * random.choice([-1, -0.5, 1e-9, 1], 3000)).astype(kind)
        # Rounded to double first, this one would land on a tie and go the wrong way.
        a[0], b[0], c[0] = 1 + limits.eps, limits.eps / 2 * (1 - limits.eps), 1 + limits.eps
        got = exact.fma(a, b, c)
        for x, y, z, result in zip(a, b, c, got, strict=True):
            true = Fraction(float(x)) * Fraction(float(y)) + Fraction(float(z))
            for other in np.nextafter(result, np.array([-np.inf, np.inf], kind)):
                assert abs(Fraction(float(result)) - true) <= abs(Fraction(float(other)) - true)
        edges = [(0, -1, -0.0), (np.inf, 1, 1), (limits.max, 2, -limits.max)]
        edges += [(limits.max, limits.max, -np.inf)]
        got = exact.fma(*np.array(edges, kind).T.copy())
    assert got.tobytes() == np.array([-0.0, np.inf, limits.max, -np.inf], kind).tobytes()


def test_the_interpreter_refuses_an_access_outside_the_tensors():
    from opforge.backends.triton.interpreter import InterpretedStep

    x = torch.ones(100)
    (call,) = calls_of(lambda: of.neg(x))
    overlong = dataclasses.replace(call, values={**call.values, "n": 101})
    with pytest.raises(IndexError, match="outside its tensors"):
        InterpretedStep(overlong)([x, torch.empty(100)])


def test_the_interpreter_leaves_triton_as_it_was():
    import triton.language as tl

    before = tl.load, tl.tensor.__add__, tl.dtype.to_ir
    with use_backend("triton"):
        of.sum(torch.ones(5))
    assert before == (tl.load, tl.tensor.__add__, tl.dtype.to_ir)


@pytest.mark.parametrize("op, sums", [(of.swiglu, 0), (of.sum, 1)], ids=["swiglu", "sum"])
def test_flat_source_is_what_the_runtime_builds(op, sums):
    forward = passes(op)[0]
    for size in (7, 100_000):
        call = calls_of(lambda size=size: op(*[torch.ones(size)] * (2 - sums)))[0]
        assert codegen.source(call.kernel) == codegen.flat_source(forward.name, forward.graph, sums)


def test_flat_and_row_loops_divide_only_once_per_program():
    for name in ("flat", "row"):
        (call,) = calls_of(lambda name=name: of.add(*layouts(torch.float32)[name]))
        dividing = re.findall(r"(\w+) (?:%|//) ", codegen.source(call.kernel))
        assert set(dividing) <= {"program"}


def test_a_changed_source_file_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("OPFORGE_CACHE_DIR", str(tmp_path))
    text = codegen.flat_source("changed", passes(of.neg)[0].graph)
    path = cache.write(f"triton_{cache.digest(text.encode())}.py", b"raise SystemExit")
    assert "def changed_kernel" in modules.load(text)["changed_kernel"].src
    assert path.read_text() == text


def test_an_extern_function_is_a_clear_error():
    x = leaf(0, torch.float32)
    graph = Graph((x,), (node("extern", x.dtype, x, attr="mine"),), (x.dtype,))
    with pytest.raises(SpecError, match=r"'mine'.*no Triton twin"):
        codegen.flat_source("op", graph)
