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
import torch
from processes import run
from torch.testing import assert_close

import opforge as of

HERE = Path(__file__).parent
STORED = HERE / "0.1.0"
PRELUDE = f"import sys; sys.path.insert(0, {str(HERE)!r}); folder = {str(STORED)!r}\n"


def load(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def again(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=["stored", "stored again"])
def values(request):
    return load("values") if request.param == "stored" else again(load("values"))


def test_every_public_name():
    stored = load("public")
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
program = pickle.load(open({str(STORED / "values.pickle")!r}, "rb"))["used program"]
assert isinstance(program, sys.modules["opforge"].Program)
"""
    command = [sys.executable, "-c", script, "opforge.runtime.external.extern", "extern"]
    subprocess.run(command, check=True)


@pytest.mark.skipif(
    (STORED / "python.txt").read_text().strip() != sys.implementation.cache_tag,
    reason="a formula is stored as the bytecode of another Python",
)
def test_users_ops():
    for ops in (load("ops"), again(load("ops"))):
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


def test_an_optimiser_and_its_state_go_on_as_torchs(values):
    wanted = torch.nn.Parameter(torch.tensor([1.0, -2.0, 3.0]))
    stored_models.train(wanted, torch.optim.AdamW([wanted], lr=0.1), 5)
    whole = values["optimizer"]
    (parameter,) = whole.param_groups[0]["params"]
    copy = torch.nn.Parameter(parameter.detach().clone())
    restored = of.optim.AdamW([copy])
    restored.load_state_dict(torch.load(STORED / "adamw.pt"))
    for found, optimizer in [(parameter, whole), (copy, restored)]:
        assert type(optimizer) is of.optim.AdamW
        stored_models.train(found, optimizer, 3)
        assert_close(found, wanted)


def test_new_pickles_name_only_lasting_modules():
    def modules(data):
        for _, argument, _ in pickletools.genops(data):
            if isinstance(argument, str) and re.fullmatch(r"opforge(\.\w+)*", argument):
                yield argument
            elif isinstance(argument, bytes) and argument.startswith(b"\x80\x05"):
                yield from modules(argument)  # the fields of a user's op

    data = pickle.dumps([make_stored.public(), make_stored.users_ops(), make_stored.values()])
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

stored_models.Exported()(torch.empty(3, 4, device="meta"))
check(load())

for routine in library.ROUTINES.values():
    routine.digest += "as if every expansion had changed"
check(load())

of.gelu(torch.empty(1, device="meta"))
with pytest.raises((RuntimeError, LookupError)):  # torch logs the cause, and raises its own
    load()
assert not hasattr(torch.ops.opforge, "absent_0123456789ab")
assert not hasattr(torch.ops.opforge, "erf_0123456789ab"), "one op served two former names"
"""


def test_an_exported_program_whatever_the_expansions_are():
    assert "is ambiguous: 2 forms of gelu" in run(PRELUDE + EXPORTED)[1]
