"""Make `opforge/runtime/former_names.json` from checkouts of versions 0.1.0 and 0.2.0:

    python tools/former_names.py FIRST SECOND

Each release makes the same calls of built-ins, and says what it would name them in a file.
"""

import itertools
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import torch
from torch.utils._python_dispatch import TorchDispatchMode

ROOT = Path(__file__).parents[1]
FLOATS = (torch.float32, torch.bfloat16, torch.float16, torch.float64)
DTYPES = (*FLOATS, torch.int64, torch.int32, torch.uint8, torch.bool, torch.complex64)
FLOAT8 = (torch.float8_e4m3fn, torch.float8_e5m2)
FORMS = [{"approximate": form} for form in ("none", "tanh")]


def empty(dtype, *shape):
    return torch.empty(shape, dtype=dtype, device="meta")


def elementwise_calls():
    """The built-ins of 0.1.0 whose variants their inputs do not tell apart."""
    for dtype in (*DTYPES, *FLOAT8):
        x = empty(dtype, 3)
        others = (x, empty(torch.float32, 3), empty(dtype), 0.5, 2)
        found = [("gelu", (), form) for form in FORMS]
        found += [(n, (y,), f) for n in ("geglu", "bias_gelu") for y in others[:2] for f in FORMS]
        found += [
            ("div", (y,), {"rounding_mode": m}) for y in others for m in (None, "floor", "trunc")
        ]
        found += [("cast", (to,), {}) for to in (*DTYPES, *FLOAT8, torch.int8, torch.int16)]
        found += [("round", (), {"decimals": n}) for n in range(-2, 5)]
        found += [("mvlgamma", (p,), {}) for p in (1, 2, 3)]
        found += [("isclose", (x,), {"equal_nan": flag}) for flag in (False, True)]
        for low, high in itertools.product((None, 0.5, 2, x), repeat=2):
            found.append(("clamp", (low, high), {}))
        for high, low in itertools.product((None, 0.5), repeat=2):
            found.append(("nan_to_num", (0.0, high, low), {}))
        for factor, bias, after in itertools.product((0.5, 2, x), (0.5, 2), (True, False)):
            found.append(("scale", (factor, bias, after), {}))
        for scale in (0.5, empty(torch.float32), empty(torch.float32, 3)):
            found += [("to_float8", (scale, to), {}) for to in FLOAT8]
            found += [("from_float8", (scale, to), {}) for to in FLOATS]
        found += [(name, (), {}) for name in ("sum", "mean")]
        for name, args, kwargs in found:
            yield name, (x, *args), kwargs
            if dtype in FLOATS and name != "cast":
                yield name + "_", (x, *args), kwargs


def row_calls():
    for dtype, rank in itertools.product(FLOATS, (1, 2, 3, 4)):
        x, target = empty(dtype, *[4] * (rank - 1), 256), empty(torch.int64, 4)
        weights = [None, *(empty(own, 256) for own in dict.fromkeys((dtype, torch.float32)))]
        found = [
            (n, (-1,), {"dtype": d}) for n in ("softmax", "log_softmax") for d in (None, FLOATS[0])
        ]
        for name in ("amax", "amin", "argmax", "argmin", "logsumexp", "var", "std"):
            found += [(name, (-1,), {"keepdim": keep}) for keep in (False, True)]
        found += [("cumsum", (-1,), {}), ("normalize", (2.0, -1), {}), ("dropout", (0.5,), {})]
        found += [("scan", (x, -1, flag), {}) for flag in (False, True)]
        for w in weights:
            found += [("rms_norm", ((256,), w, eps), {}) for eps in (None, 0.5)]
            found += [("add_rms_norm", (x, w, eps), {}) for eps in (None, 0.5)]
            found += [("layer_norm", ((256,), w, b), {}) for b in (None, w)]
            if rank > 1:
                own = None if w is None else empty(w.dtype, x.shape[1])
                found.append(("group_norm", (2, own, own), {}))
        for table in (x, empty(dtype, *x.shape[-2:]), empty(torch.float32, *x.shape[-2:])):
            found += [("rope", (table, table, flag), {}) for flag in (False, True)]
        if rank == 2:
            for w, kind, smoothing, softcap, z_loss in itertools.product(
                weights[:2], ("sum", "none"), (0.0, 0.5), (None, 0.5), (0.0, 0.5)
            ):
                options = {"reduction": kind, "label_smoothing": smoothing, "softcap": softcap}
                found.append(("cross_entropy", (target, w), {**options, "z_loss": z_loss}))
        yield from ((name, (x, *args), kwargs) for name, args, kwargs in found)


def name_of(name, args, kwargs, is_today):
    import opforge as of

    seen = []

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, op, types, args=(), kwargs=None):
            if op.namespace == "opforge":
                seen.append(op)
            return op(*args, **(kwargs or {}))

    try:
        with Watch():
            getattr(of, name)(*args, **kwargs)
    except (AttributeError, TypeError, ValueError, RuntimeError):
        return None
    op = next((op for op in seen if op.__name__.startswith(name)), None)
    if op is not None and is_today:
        from opforge.runtime import exporting, library, naming

        if traced := exporting.trace_of(library.ROUTINES[op]):
            return naming.name_of_call(traced)
    return op and op.overloadpacket.__name__


def names_in(checkout, *kinds):
    command, env = [sys.executable, __file__, "--names", *kinds], {"PYTHONPATH": str(checkout)}
    return json.loads(subprocess.check_output(command, env=os.environ | env, cwd=checkout))


def main(first, second):
    former = names_in(first, "elements") + names_in(second, "rows")
    table = defaultdict(set)
    for now, then in zip(names_in(ROOT, "elements", "rows", "today"), former, strict=True):
        if now and then:
            table[now].add(then[len(now) - 16 :].split("_")[0])
    joined = {now: " ".join(sorted(names)) for now, names in table.items()}
    text = json.dumps(joined, indent=0, sort_keys=True)
    (ROOT / "opforge/runtime/former_names.json").write_text(text + "\n")


if __name__ == "__main__":
    if sys.argv[1] == "--names":
        calls = [*(elementwise_calls() if "elements" in sys.argv else ())]
        calls += row_calls() if "rows" in sys.argv else ()
        print(json.dumps([name_of(*call, "today" in sys.argv) for call in calls]))
    else:
        main(*map(Path, sys.argv[1:]))
