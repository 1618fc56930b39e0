"""Write what a user may have stored with the opforge that is imported: `make_stored.py FOLDER`.

Each release adds a folder, which never changes afterwards. 0.1.0 is commit 6f55c59.
"""

import pickle
import sys
from pathlib import Path

import stored_models
import torch

import opforge as of


def public():
    return {name: getattr(of, name) for name in of.__all__ if name != "optim"}


def users_ops():
    """Their functions are stored as bytecode, which only the same version of Python reads."""
    extern, add_n, exp, as_strided = of.extern, of.add_n, of.exp, of.as_strided

    def formula(x, how="plain"):
        assert extern.__name__ == "extern" and callable(add_n) and callable(as_strided)
        return exp(x) * of.sigmoid(x) if how == "plain" else extern("cube", x)

    named = of.elementwise(formula, name="named")
    own = of.elementwise(lambda x: x * x, name="own", gradient=lambda grad, x: grad * own(x))
    return {
        "named": named,
        "in place": named.in_place,
        "own gradient": own,
        "reduction": of.define(of.ReductionSpec("total", lambda x, y: x * y)),
        "strided": of.define(of.StridedSpec("evens", lambda x: ((2,), (2,), 0))),
    }


def captured(x):
    with torch.no_grad():
        fixed = x * 3
    items = of.create_array("float32", [x, of.exp(x)])
    total = of.sum(of.add_n([x * fixed, torch.tanh(x), of.gelu(x)]) * torch.tensor([1.0, 2.0]))
    return {"y": total * x.shape[0], "items": items}


def values():
    parameter = torch.nn.Parameter(torch.tensor([1.0, -2.0, 3.0]))
    optimizer = of.optim.AdamW([parameter], lr=0.1)
    stored_models.train(parameter, optimizer, 2)
    inputs = {"x": of.Placeholder((None,), "float32")}
    used = of.capture(captured, inputs).with_gradients("y", ["x"])
    used.run({"x": torch.ones(2)})
    return {
        "tensor": of.Tensor(torch.tensor([1.0, 2.0], requires_grad=True)),
        "array": of.create_array("float32", [torch.ones(2), of.tensor([3.0])]),
        "placeholder": of.Placeholder((None, 4), "float16"),
        "new program": of.capture(captured, inputs).with_gradients("y", ["x"]),
        "used program": used,
        "optimizer": optimizer,
    }


def main(folder):
    made = values()
    for name, value in {"public": public(), "ops": users_ops(), "values": made}.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    (folder / "python.txt").write_text(sys.implementation.cache_tag + "\n")
    torch.save(made["optimizer"].state_dict(), folder / "adamw.pt")
    rows = {"x": {0: torch.export.Dim("rows", max=1000)}}
    program = torch.export.export(
        stored_models.Exported(), (torch.ones(3, 4),), dynamic_shapes=rows
    )
    for node in program.graph.nodes:  # it has the paths of this machine
        node.meta.pop("stack_trace", None)
    torch.export.save(program, folder / "model.pt2")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
