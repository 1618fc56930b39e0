"""Write what a user may have stored with the opforge that is imported: `make_stored.py FOLDER`.

Each release adds a folder, which never changes afterwards. 0.1.0 is commit 6f55c59, and 0.2.0 is
49f25e9. The `bench_*.json` are the reports that the release's tests of `opforge bench` wrote.
"""

import copy
import pickle
import sys
from pathlib import Path

import stored_models
import stored_rows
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


def row_ops():
    builtins = {name: getattr(of, name) for name in stored_rows.ROW_BUILTINS}
    return builtins | {name: of.rowwise(own) for name, own in stored_rows.formulas().items()}


def fused():
    new, used = (of.fuse(stored_rows.network()) for _ in range(2))
    used(torch.ones(2, 6)).sum().backward()
    used.zero_grad()
    return {"new": new, "used": used}


def optimisers():
    """Each after two steps, and its parameter after three more."""
    found = {}
    for name, (kind, dtype, rounding) in stored_rows.OPTIMISERS.items():
        parameter = torch.nn.Parameter(torch.linspace(1, 3, 10).to(dtype))
        optimizer = kind([parameter], lr=0.1, rounding=rounding)
        stored_models.train(parameter, optimizer, 2)
        own = {"parameter": parameter.detach(), "state": optimizer.state_dict()}
        found[name] = copy.deepcopy(own) | {"whole": pickle.dumps(optimizer)}
        stored_models.train(parameter, optimizer, 3)
        found[name]["later"] = parameter.detach()
    return found


def export(module, path, *inputs):
    rows = [{0: torch.export.Dim("rows", max=1000)}, None][: len(inputs)]
    program = torch.export.export(module, inputs, dynamic_shapes=rows)
    for node in program.graph.nodes:  # it has the paths of this machine
        node.meta.pop("stack_trace", None)
    torch.export.save(program, path)


def main(folder):
    made = values()
    pickled = {"public": public(), "ops": users_ops(), "values": made}
    pickled |= {"row_ops": row_ops(), "fused": fused(), "optimisers": optimisers()}
    for name, value in pickled.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    (folder / "python.txt").write_text(sys.implementation.cache_tag + "\n")
    torch.save(made["optimizer"].state_dict(), folder / "adamw.pt")
    export(stored_models.Exported(), folder / "model.pt2", torch.ones(3, 4))
    export(stored_rows.Variants(), folder / "variants.pt2", torch.ones(3, 6), torch.ones(6))
    export(stored_rows.Dropping(), folder / "dropping.pt2", torch.ones(3, 6), torch.ones(6))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
