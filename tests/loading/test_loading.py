"""`load` and `extern`, on files as people write and save them."""

import json
import os
import pickle
import sys

import pytest
import torch
from click.testing import CliRunner

import opforge as of
from opforge.backends import selection
from opforge.backends.cpu import compiler
from opforge.cli import main
from opforge.loading.loader import installed_ops, ops_in_file
from opforge.spec.errors import CpuOnlyError, SpecError

X = torch.tensor([1.0, -2.0])

TWICE = """\
import opforge as of

@of.elementwise
def twice(x):
    "Größer."
    return x * 2
"""

CALLS_F = """\
import opforge as of
f = of.define(of.ElementwiseSpec("f", lambda x: of.extern("f", x)))
"""


def write(folder, **files):
    """`specs_py=` makes specs.py."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / ".".join(name.rsplit("_", 1)) for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return paths


@pytest.fixture
def compiles(monkeypatch):
    """The commands that `load` has had the compiler run."""
    calls, run = [], compiler.Compiler.run

    def counted(self, source, library, options, *rest):
        if type(self) is not compiler.Compiler:
            calls.append(options)
        run(self, source, library, options, *rest)

    monkeypatch.setattr(compiler.Compiler, "run", counted)
    return calls


@pytest.mark.parametrize(
    "saved",
    [
        TWICE.encode(),
        TWICE.replace("\n", "\r\n").encode(),
        TWICE.replace("\n", "\r").encode(),
        TWICE.encode("utf-8-sig"),
        TWICE.replace("\n", "\r\n").encode("utf-16"),
        TWICE.replace("    ", "\t").rstrip().encode(),
        ("# coding: cp1252\n" + TWICE).encode("cp1252"),
    ],
)
def test_a_spec_file_loads_however_it_was_saved(tmp_path, saved):
    ops = of.load("mine", write(tmp_path / "my öps (1)", **{"spec file_py": saved}))
    assert (ops.__name__, ops.__all__, ops.twice.__doc__) == ("mine", ["twice"], "Größer.")
    assert ops.twice(X).tolist() == [2, -4]


def test_each_load_sees_its_own_siblings_as_they_are_now(tmp_path):
    specs = (
        "import opforge as of\nfrom helpers import K\nf = of.ElementwiseSpec('f', lambda x: x * K)"
    )
    path = list(sys.path)
    for folder, k in [("a", 2), ("b", 3), ("a", 4)]:
        files = write(tmp_path / folder, specs_py=specs, helpers_py=f"K = {k}")
        op = of.load("m", files[0]).f
        assert pickle.loads(pickle.dumps(op))(X).tolist() == op(X).tolist() == [k, -2 * k]
    assert sys.path == path
    assert "helpers" not in sys.modules


def test_one_source_may_import_another(tmp_path):
    more = (
        "import dataclasses\nfrom base import *\n@dataclasses.dataclass\nclass C:\n    k: 'int'\n"
    )
    more += "more = of.elementwise(lambda x: twice(x) + C(1).k, name='more')"
    ops = of.load("m", write(tmp_path, base_py=TWICE, more_py=more))
    assert ops.more(X).tolist() == [3, -3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = = 1", "SyntaxError"),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("json.loads('{')", "JSONDecodeError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("of.ElementwiseSpec('a b', abs)", "name must be"),
        ("of.elementwise(lambda x: x if x > 0 else 0, name='f')", "opforge.where"),
        ("f = of.ElementwiseSpec('f', lambda x: x + missing)", "NameError"),
        ("f = of.ElementwiseSpec('f', lambda x: of.extern('f', x))", "no C or C++ file"),
    ],
)
def test_an_error_shows_the_users_line_and_not_our_stack(tmp_path, line, cause):
    (path,) = write(tmp_path, specs_py=f"\ufeffimport json\r\nimport opforge as of\r\n{line}\r\n")
    with pytest.raises(SpecError) as raised:
        ops_in_file(path)
    message = str(raised.value)
    assert cause in message
    assert message.endswith(f"at {path}:3\n    {line}")
    assert os.path.dirname(of.__file__) not in message
    assert raised.value.__suppress_context__


def test_an_error_in_a_sibling_shows_the_siblings_line(tmp_path):
    specs, _ = write(tmp_path, specs_py="import broken", broken_py="\n1 / 0")
    with pytest.raises(SpecError, match=r"ZeroDivisionError.*\n.*broken\.py:2"):
        of.load("m", [specs])


def test_mistakes_in_the_arguments(tmp_path):
    specs, again, empty, legacy, text = write(
        tmp_path, a_py=TWICE, b_py=TWICE, c_py="", d_py=TWICE.encode("cp1252"), e_txt=""
    )
    shared = tmp_path / "shared"
    shared.mkdir()
    shared.chmod(0o777)
    for sources, options, error, message in [
        ([tmp_path / "none.py"], {}, FileNotFoundError, "none.py"),
        ([specs, text], {}, ValueError, "must end in"),
        ([], {}, ValueError, "no .py file"),
        ([3], {}, TypeError, "must be paths"),
        ([empty], {}, ValueError, "has no op"),
        ([specs, again], {}, SpecError, "op named 'twice'"),
        ([legacy], {}, SpecError, r"d\.py:5: this is not UTF-8"),
        (write(tmp_path, z_py="\n#\0"), {}, SpecError, r"z\.py:2: .* null byte"),
        ([specs], {"extra_include_paths": [text]}, FileNotFoundError, "no folder"),
        ([specs], {"extra_cflags": [1]}, TypeError, "list of strings"),
        ([specs], {"build_directory": text}, ValueError, "cannot be made"),
        ([specs], {"build_directory": shared}, ValueError, "other users can write"),
        (None, {}, ValueError, "no installed package"),
    ]:
        with pytest.raises(error, match=message):
            of.load("m", sources, **options)


CPP = """\
#include <complex>
namespace mine {
template <class T> T mirror(T x) { return x; }
template <class T> std::complex<T> mirror(std::complex<T> z) { return std::conj(z); }
}
template <class T> T blend(T a, T b) { return a + a + b; }
int quotient(int a, int b) { return a / b; }
"""

CPP_SPECS = """\
import opforge as of
from parts import blended

@of.elementwise(gradient=lambda grad, x: mirror(grad))
def mirror(x):
    return of.extern("mine::mirror", x)

@of.elementwise(gradient=lambda grad, x, y: (2 * grad, grad))
def blend(x, y):
    return blended(x, y)

@of.elementwise
def shifted(x, k=2.0):
    return x + blended(k, 1j if x.dtype.is_complex else 1)

@of.elementwise(dtypes="int32")
def quotient(a, b):
    return of.extern("quotient", a, b)
"""


@pytest.fixture(scope="module")
def cpp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cpp") / "naïve #1 $x"
    parts = "import opforge as of\ndef blended(a, b): return of.extern('blend', a, b)"
    return of.load("cpp", write(folder, specs_py=CPP_SPECS, f_cpp=CPP, parts_py=parts)[:2])


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64", "complex128"])
def test_a_conjugate_in_cpp_equals_the_built_in_eagerly_and_in_a_program(cpp, dtype):
    x = torch.randn(5, 67, dtype=getattr(torch, dtype)).T
    found = []
    for conj in (cpp.mirror, of.conj):

        def fn(x, conj=conj):
            return {"y": conj(x) * x.detach()}

        leaf = of.tensor(x, requires_grad=True)
        y = fn(leaf)["y"]
        y.backward()
        program = of.capture(fn, {"x": of.Placeholder((None, 5), dtype)}).with_gradients("y", "x")
        found.append([y.torch(), leaf.grad.torch(), *program.run({"x": x}).values()])
    torch.testing.assert_close(*found, rtol=0, atol=0)


def test_arguments_promote_and_broadcast(cpp):
    x, y = (
        torch.tensor([[1.0], [2.0]], requires_grad=True),
        torch.tensor([10, 20], dtype=torch.int8),
    )
    result = cpp.blend(x.bfloat16(), y)
    assert (result.dtype, result.tolist()) == (torch.bfloat16, [[12, 22], [14, 24]])
    assert torch.autograd.grad(result.sum(), x)[0].tolist() == [[4], [4]]
    assert cpp.blend(torch.tensor([1 + 2j]), 3j).tolist() == [2 + 7j]
    assert cpp.shifted(X, 3.0).tolist() == [8, 5]
    assert cpp.shifted(torch.tensor([1j]), 3.0).tolist() == [6 + 2j]
    assert pickle.loads(pickle.dumps(cpp.blend))(X, X).tolist() == [3, -6]


def test_an_op_that_is_its_own_gradient_pickles(cpp):
    z = torch.tensor([1j], requires_grad=True)
    y = pickle.loads(pickle.dumps(cpp.mirror))(z)
    assert (y.tolist(), torch.autograd.grad(y, z, z.detach())[0].tolist()) == ([-1j], [-1j])


def test_a_function_sees_no_value_that_the_tensors_lack(cpp):
    a = torch.tensor([7, 9, -8], dtype=torch.int32)
    assert cpp.quotient(a, a - 1).tolist() == [1, 1, 0]  # a padded 0 would end the process


def test_an_extern_has_no_derivative_of_its_own(cpp):
    with pytest.raises(SpecError, match="give the spec a `gradient`"):
        cpp.shifted(X, torch.ones(2, requires_grad=True)).sum().backward()


@pytest.mark.parametrize("backend", ["triton", "torch"])
def test_other_back_ends_refuse_an_extern(cpp, backend):
    if backend == "triton":
        pytest.importorskip("triton")
    for x in (X, X.cfloat()):
        with (
            selection.use_backend(backend),
            pytest.raises(CpuOnlyError, match=r"mine::mirror.*CPU"),
        ):
            cpp.mirror(x)


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_a_function_is_not_called_with_a_type_that_it_would_narrow(tmp_path, language):
    files = {"specs_py": CALLS_F, f"f_{language}": "float f(float x) { return x + 1; }"}
    op = of.load("m", write(tmp_path, **files)).f
    assert op(X.half()).tolist() == [2, -1]
    for dtype in (torch.float64, torch.complex64, torch.int32):
        with pytest.raises(TypeError, match="`f` cannot take"):
            op(X.to(dtype))


def test_only_a_change_rebuilds(tmp_path, compiles, capsys):
    first, second, build = tmp_path / "first", tmp_path / "second", tmp_path / "build"
    first.mkdir()
    write(second, k_h="#define K 2")
    source = '#include "k.h"\nfloat g(float);\nfloat f(float x) { return g(x) * K + FLAG; }'
    files = write(tmp_path, specs_py=CALLS_F, f_c=source, g_c="float g(float x) { return x; }")

    def value(flag=0):
        compiles.clear()
        options = {"extra_include_paths": [first, second], "extra_cflags": [f"-DFLAG={flag}"]}
        ops = of.load("m", files, **options, build_directory=build, verbose=True)
        assert len(capsys.readouterr().out.splitlines()) == len(compiles)
        return ops.f(torch.ones(1)).item(), bool(compiles)

    assert value() == (2, True)
    assert value() == (2, False)
    assert len(list(build.glob("*.so"))) == 1
    assert value(flag=10) == (12, True)
    write(second, k_h="#define K 3")
    assert value() == (3, True)
    write(first, k_h="#define K 4")
    assert value() == (4, True)
    write(tmp_path, g_c="float g(float x) { return -x; }")
    assert value() == (-4, True)
    for record in build.glob("*.json"):
        record.write_text(json.dumps([0]))
    assert value() == (-4, True)
    assert value() == (-4, False)


def test_an_edit_never_reaches_the_ops_that_were_loaded_before_it(tmp_path):
    files = write(tmp_path, specs_py=CALLS_F, f_c="double f(double x) { return x; }")
    op = of.load("m", files).f
    write(tmp_path, f_c="double f(double x) { return -x; }")
    assert op(X).tolist() == [1, -2]
    with pytest.raises(RuntimeError, match="load it again"):
        op(X.double())


def test_fast_math_is_left_out(tmp_path):
    files = write(tmp_path, specs_py=CALLS_F, f_c="float f(float x) { return x != x ? 7 : x / 2; }")
    op = of.load("m", files, extra_cflags=["-ffast-math", "-Ofast", "-std=c99", "-lm"]).f
    assert op(torch.tensor([torch.nan, 2.0**-140])).tolist() == [7, 2.0**-141]


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("f_c", "\nfloat f(float x) { return x + ; }", r"f\.c:2:\d+: error"),
        ("f_cpp", '\n\n#include "none.h"', r"f\.cpp:3:\d+: fatal error"),
        ("f_cpp", "template <class T>\nT f(T x) { return x.size(); }", r"f\.cpp:2:\d+: error"),
        ("f_c", "float g(float x) { return x; }", "`f` is in none of"),
        ("f_c", "float g(float);\nfloat f(float x) { return g(x); }", "cannot be linked"),
    ],
)
def test_a_compiler_error_names_the_users_file_and_line(tmp_path, name, source, message):
    specs = CALLS_F.replace("x)))", "x), dtypes='float32'))")
    with pytest.raises((compiler.CompileError, SpecError), match=message):
        of.load("m", write(tmp_path, specs_py=specs, **{name: source}))


def test_mistakes_with_extern():
    with pytest.raises(TypeError, match="only be called in a formula"):
        of.extern("f", X)
    with pytest.raises(TypeError, match="name of a C or C"):
        of.elementwise(lambda x: of.extern("f(0); g", x), name="f")


def test_a_spec_file_offers_the_ops_that_it_loads(tmp_path):
    inner, *_ = write(tmp_path, inner_py=TWICE)
    (outer,) = write(tmp_path, outer_py=f"import opforge\nops = opforge.load('m', {str(inner)!r})")
    assert list(ops_in_file(outer)) == ["twice"]


def test_an_installed_package_offers_ops_through_an_entry_point(tmp_path, monkeypatch):
    write(tmp_path, vendor_ops_py=TWICE)
    info = tmp_path / "vendor-1.dist-info"
    write(info, entry_points_txt="[opforge.ops]\nvendor = vendor_ops\nbroken = vendor_gone\n")
    (info / "METADATA").write_text("Name: vendor\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert of.load("vendor").twice(X).tolist() == [2, -4]
    with pytest.raises(SpecError, match="vendor_gone"):
        of.load("broken")
    with pytest.warns(RuntimeWarning, match="vendor_gone"):
        assert list(installed_ops()) == ["twice"]
        result = CliRunner().invoke(main, ["verify", "twice", "--dtype", "float32"])
    assert result.exit_code == 0, result.output
    assert "twice" in result.output
