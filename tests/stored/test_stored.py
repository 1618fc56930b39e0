"""What users stored with an earlier release still opens. `make_stored.py` wrote the files."""

import pickle
import pickletools
import re
import subprocess
import sys
from pathlib import Path

import make_stored
import pytest
import stored_models
import stored_rows
import torch
from processes import run
from torch.testing import assert_close

import opforge as of

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "0.1.0", HERE / "0.2.0"


def prelude(folder):
    return f"import sys; sys.path.insert(0, {str(HERE)!r}); folder = {str(folder)!r}\n"


def load(folder, name):
    return pickle.loads((folder / f"{name}.pickle").read_bytes())


def needs_its_python(folder):
    if (folder / "python.txt").read_text().strip() != sys.implementation.cache_tag:
        pytest.skip("a formula is stored as the bytecode of another Python")


def again(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=[FIRST, SECOND], ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(params=["stored", "stored again"])
def values(request, folder):
    stored = load(folder, "values")
    return stored if request.param == "stored" else again(stored)


def test_every_public_name(folder):
    stored = load(folder, "public")
    assert {"exp", "add_", "extern", "Placeholder", "as_strided"} < set(stored)
    for name, value in stored.items():
        assert value == getattr(of, name) == again(value), name


def test_a_pickle_is_what_first_imports_opforge():
    script = f"""
import pickle, sys
module, name = sys.argv[1:]
assert "opforge" not in sys.modules
found = pickle.loads(f"c{{module}}\\n{{name}}\\n.".encode())
assert found is getattr(sys.modules["opforge"], name)
program = pickle.load(open({str(FIRST / "values.pickle")!r}, "rb"))["used program"]
assert isinstance(program, sys.modules["opforge"].Program)
"""
    command = [sys.executable, "-c", script, "opforge.runtime.external.extern", "extern"]
    subprocess.run(command, check=True)


def test_users_ops(folder):
    needs_its_python(folder)
    for ops in (load(folder, "ops"), again(load(folder, "ops"))):
        x = torch.tensor([0.5, -1.0, 2.0, 3.0], requires_grad=True)
        plain = x.detach().clone()
        assert_close(ops["named"](x), x.exp() * x.sigmoid())
        assert ops["in place"](plain) is plain
        assert_close(plain, x.exp() * x.sigmoid())
        assert_close(torch.autograd.grad(ops["own gradient"](x).sum(), x)[0], x * x)
        assert ops["reduction"](x, x).item() == 14.25
        assert ops["strided"](x).tolist() == [0.5, 2.0]
        with pytest.raises(TypeError, match=r"extern\('cube'\) has no C or C\+\+ file"):
            ops["named"](x, "extern")


def test_tensors_arrays_and_placeholders(values):
    tensor, array = values["tensor"], values["array"]
    assert type(tensor) is of.Tensor and tensor.requires_grad and tensor.tolist() == [1, 2]
    assert type(array) is of.TensorArray and array.dtype is torch.float32
    assert [item.tolist() for item in array] == [[1, 1], [3]]
    assert values["placeholder"] == of.Placeholder((None, 4), torch.float16)


@pytest.mark.parametrize("name", ["new program", "used program"])
def test_programs(values, name):
    x = torch.tensor([0.5, -1.5], requires_grad=True)
    terms = x * (x.detach() * 3) + x.tanh() + torch.nn.functional.gelu(x)
    y = (terms * torch.tensor([1.0, 2.0])).sum() * 2
    found = values[name].run({"x": x.detach()})
    assert_close((found["y"], found["x.grad"]), (y, torch.autograd.grad(y, x)[0]))
    assert_close(list(found["items"]), [x, x.exp()])


def test_an_optimiser_and_its_state_go_on_as_torchs(values, folder):
    wanted = torch.nn.Parameter(torch.tensor([1.0, -2.0, 3.0]))
    stored_models.train(wanted, torch.optim.AdamW([wanted], lr=0.1), 5)
    whole = values["optimizer"]
    (parameter,) = whole.param_groups[0]["params"]
    copy = torch.nn.Parameter(parameter.detach().clone())
    restored = of.optim.AdamW([copy])
    restored.load_state_dict(torch.load(folder / "adamw.pt"))
    for found, optimizer in [(parameter, whole), (copy, restored)]:
        assert type(optimizer) is of.optim.AdamW
        stored_models.train(found, optimizer, 3)
        assert_close(found, wanted)


def with_gradients(y, inputs):
    return y, torch.autograd.grad(y.square().sum(), inputs)


def test_row_ops():
    needs_its_python(SECOND)
    inputs = torch.randn(3, 6, requires_grad=True), torch.randn(6, requires_grad=True)
    for ops in (load(SECOND, "row_ops"), again(load(SECOND, "row_ops"))):
        assert all(ops[name] is getattr(of, name) for name in stored_rows.ROW_BUILTINS)
        for name, formula in stored_rows.IN_TORCH.items():
            assert_close(*(with_gradients(f(*inputs), inputs) for f in (ops[name], formula)))


@pytest.mark.parametrize("name", ["new", "used"])
def test_fused_modules(name):
    stored, plain, x = load(SECOND, "fused")[name], stored_rows.network(), torch.randn(3, 6)
    for is_training in (True, False):
        results = []
        for model in (stored, again(stored), plain):
            torch.manual_seed(1)
            y = model.train(is_training)(x) * x
            results.append(with_gradients(y, list(model.parameters())))
        assert_close(results[:2], results[2:] * 2, rtol=1e-4, atol=1e-4)
    with torch.profiler.profile() as profile:
        stored[1](x)
    assert any(event.name.startswith("opforge::") for event in profile.events())


@pytest.mark.parametrize("name", stored_rows.OPTIMISERS)
@pytest.mark.parametrize("how", ["state", "whole"])
def test_optimisers_go_on_as_they_did(name, how):
    stored, (kind, _, rounding) = load(SECOND, "optimisers")[name], stored_rows.OPTIMISERS[name]
    if how == "whole":
        needs_its_python(SECOND)
        optimizer = pickle.loads(stored["whole"])
        optimizer.param_groups[0]["rounding"] = rounding  # AdamW did not save "nearest"
    else:
        optimizer = kind([torch.nn.Parameter(stored["parameter"])], rounding=rounding)
        optimizer.load_state_dict(again(stored["state"]))
    assert_close(optimizer.state_dict()["state"], stored["state"]["state"], rtol=0, atol=0)
    (parameter,) = optimizer.param_groups[0]["params"]
    stored_models.train(parameter, optimizer, 3)
    # With other random bits, each of the three steps may end on the other neighbour.
    limits = {"rtol": 3 * 2**-7, "atol": 0} if rounding == "stochastic" else {}
    assert_close(parameter.detach(), stored["later"], **limits)


def test_new_pickles_name_only_lasting_modules():
    def modules(data):
        for _, argument, _ in pickletools.genops(data):
            if isinstance(argument, str) and re.fullmatch(r"opforge(\.\w+)*", argument):
                yield argument
            elif isinstance(argument, bytes) and argument.startswith(b"\x80\x05"):
                yield from modules(argument)  # the fields of a user's op

    makers = ("public", "users_ops", "values", "row_ops", "fused")
    data = pickle.dumps([getattr(make_stored, name)() for name in makers])
    assert set(modules(data)) == {"opforge", "opforge.optim", "opforge.pickles"}


EXPORTED = """
import pytest, stored_models
from opforge.runtime import library

def load():
    return torch.export.load(folder + "/model.pt2").module()

def check(module):
    x = torch.randn(5, 4, requires_grad=True)
    found, wanted = module(x), stored_models.exported_in_torch(x)
    torch.testing.assert_close(found, wanted)
    grads = [torch.autograd.grad(sum(y.sum() for y in ys), x) for ys in (found, wanted)]
    torch.testing.assert_close(*grads)

x = torch.empty(3, 4, device="meta")
of.gelu(x)
assert not hasattr(torch.ops.opforge, "gelu_a05514c26896"), "the file has the tanh form"

stored_models.Exported()(x)
stored_models.bump(x.double(), 0.5), of.elementwise(lambda x: x, name="bump")(x), of.erf(x.half())
for routine in library.ROUTINES.values():
    routine.digest += "as if every expansion had changed"
check(load())

assert not hasattr(torch.ops.opforge, "absent_0123456789ab")
with pytest.raises(LookupError, match="no op that has run here fits"):  # one op, two former names
    torch.ops.opforge.erf_0123456789ab(torch.ones(1), [])
for k in (2, 3):
    of.elementwise(lambda x: x * k, name="times")(x)
with pytest.raises(LookupError, match="is ambiguous: it may mean 2 of the ops"):
    torch.ops.opforge.times_0123456789ab(torch.ones(1), [])
"""


def test_an_exported_program_whatever_the_expansions_are():
    run(prelude(FIRST) + EXPORTED)


EXPORTED_ROWS = """
import stored_models, stored_rows
from torch.testing import assert_close

def load(name, module, *shapes):
    module(*(torch.empty(shape, device="meta") for shape in shapes))
    return torch.export.load(f"{folder}/{name}.pt2").module()

def with_gradients(ys, *inputs):
    return ys, torch.autograd.grad(sum(y.square().sum() for y in ys), inputs)

x = torch.randn(5, 4, requires_grad=True)
found = load("model", stored_models.Exported(), (3, 4))(x)
assert_close(with_gradients(found, x), with_gradients(stored_models.exported_in_torch(x), x))

x, w = torch.randn(50, 6, requires_grad=True), torch.randn(6, requires_grad=True)
found = load("variants", stored_rows.Variants(), (3, 6), (6,))(x, w)
wanted = stored_rows.variants(torch.nn.functional, stored_rows.IN_TORCH, x, w)
assert_close(with_gradients(found, x, w), with_gradients(wanted, x, w), rtol=1e-4, atol=1e-4)

dropping = load("dropping", stored_rows.Dropping(), (3, 6), (6,))
found, others = dropping(x, w), dropping(x, w)
wanted = [2 * kept * (y != 0) for kept, y in zip((x * w, x.softmax(-1)), found)]
assert_close(with_gradients(found, x, w), with_gradients(wanted, x, w), rtol=1e-4, atol=1e-4)
for y, other in zip(found, others):
    assert 100 < y.count_nonzero() < 200 and not torch.equal(y, other)

import pytest
x = torch.tensor([[1.0, 2, 6]])
of.clamp(x.to("meta"), max=2.0)
shared = torch.ops.opforge.clamp_d76bddf59ceeed61  # by `min` and `max`
assert shared(x, [], torch.tensor(2.0).double()).tolist() == [[1, 2, 2]]
of.clamp(x.to("meta"), min=2.0)
with pytest.raises(LookupError, match="is ambiguous"):
    shared(x, [], torch.tensor(2.0).double())

def extreme(kind):
    return of.rowwise(lambda x: {"max": x.amax(-1), "min": x.amin(-1)}[kind], name="extreme")

extreme("max")(x.to("meta"))
shared, params = torch.ops.opforge.extreme_7ad38d0aa18ccaa6, [1, 1, 1, 3, 2, 0, 0, 1, 1]
assert shared(x, params).tolist() == [6]
extreme("min")(x.to("meta"))
with pytest.raises(LookupError, match="is ambiguous"):
    shared(x, params)
"""


def test_exported_variants_slices_and_dropout():
    run(prelude(SECOND) + "torch.manual_seed(0)" + EXPORTED_ROWS)
