"""An op as one file that needs only torch and Triton."""

import ast
import runpy

import processes
import pytest
import torch
import triton_helpers  # noqa: F401  (skips where there is no Triton)

import opforge as of
from opforge.codegen.triton_standalone import standalone_source
from opforge.spec.errors import SpecError
from opforge.spec.probe import main_signature, signature_for

DOC = "Ends '''\"\"\" a string \\\nraise SystemExit {{ 1 }} \N{SNOWMAN}"


def gated(x, torch_, gain=0.1, *, mode="a'b"):
    return x * torch_ * gain + x, x < 0


def export(op, *dtypes):
    return standalone_source(op, [signature_for(op, d) for d in dtypes] or [main_signature(op)])


@pytest.fixture
def path(tmp_path):
    op = of.define(of.ElementwiseSpec("gated", gated, doc=DOC))
    (tmp_path / "gated.py").write_text(export(op, torch.float64, torch.float16))
    return tmp_path / "gated.py"


def test_it_needs_only_torch_and_triton_and_keeps_text_as_text(path):
    text = path.read_text()
    imports = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Import | ast.ImportFrom)]
    roots = {getattr(n, "module", n.names[0].name).split(".")[0] for n in imports}
    assert roots == {"collections", "contextlib", "torch", "triton"}
    assert "format 1" in text.splitlines()[0]
    function = runpy.run_path(str(path))["gated"]
    assert function.__doc__ == DOC
    with pytest.raises(TypeError, match="has kernels for"):
        function(torch.ones(2), torch.ones(2))
    with pytest.raises(TypeError, match="has kernels for"):
        function(*[torch.ones(2, dtype=torch.float64)] * 2, mode="other")


def test_values_and_gradients(path):
    processes.run(
        f"""
        import runpy
        gated = runpy.run_path({str(path)!r})["gated"]
        for dtype, shape in [(torch.double, (30, 70)), (torch.half, (70,)), (torch.double, ())]:
            x = torch.randn(70, 30, dtype=dtype).t().requires_grad_()
            y = torch.randn(shape, dtype=dtype, requires_grad=True)
            (got, negative), want = gated(x, y), x.double() * y.double() * 0.1 + x.double()
            assert torch.equal(negative, x < 0)
            close = dict(rtol=1e-13, atol=1e-13) if dtype is torch.float64 else dict()
            torch.testing.assert_close(got, want.to(dtype), **close)
            seed = torch.randn_like(got)
            grads = torch.autograd.grad(got, (x, y), seed)
            expected = torch.autograd.grad(want, (x, y), seed.double())
            torch.testing.assert_close(grads, expected, **close)
        assert gated(x[:0], y, 2)[0].shape == (0, 70)
        """,
        TRITON_INTERPRET=1,
    )


def test_its_kernels_compile_with_the_types_that_triton_gives_them(path):
    import triton
    from triton.backends.compiler import GPUTarget
    from triton.compiler import ASTSource, make_backend
    from triton.runtime.jit import create_function_from_signature

    names, target = runpy.run_path(str(path)), GPUTarget("cuda", 90, 32)
    kernel = names["_VARIANTS"][0].forward
    bind = create_function_from_signature(
        kernel.function.signature, kernel.function.params, make_backend(target)
    )
    tensors = [*[torch.ones(1, dtype=torch.float64)] * 3, torch.ones(1, dtype=torch.uint8)]
    bound, kinds, _ = bind(*tensors, 0.1, 1, BLOCK=kernel.block)
    signature = {name: kind[0] for name, kind in zip(bound, kinds, strict=True)}
    assert (signature["x2"], signature["n"]) == ("fp64", "i64")
    source = ASTSource(kernel.function, signature, {"BLOCK": kernel.block})
    ptx = triton.compile(source, target=target, options=names["_OPTIONS"]).asm["ptx"]
    assert "mul.rn.f64" in ptx and "fma" not in ptx


@pytest.mark.parametrize("op", [of.gcd, of.fmod, of.abs, of.cast, of.round], ids=str)
def test_names_of_the_catalogue_do_not_clash(op, tmp_path):
    (tmp_path / "op.py").write_text(export(op))
    assert callable(runpy.run_path(str(tmp_path / "op.py"))[op.spec.name])


def test_what_cannot_stand_alone_is_refused():
    with pytest.raises(SpecError, match="only a pointwise op"):
        export(of.sum)
    with pytest.raises(SpecError, match="only a pointwise op"):
        export(of.add_)
    for name in ("torch", "tl", "zip"):
        with pytest.raises(SpecError, match="its own use"):
            export(of.define(of.ElementwiseSpec(name, lambda x: x)))
    with pytest.raises(SpecError, match="cannot hold"):
        export(of.define(of.ElementwiseSpec("odd", lambda x, kind=float: x)))
