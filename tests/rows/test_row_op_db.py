"""Torch's own test inputs for the built-ins along a row, against torch in float64."""

import re

import pytest
import torch
from torch.testing._internal.common_methods_invocations import op_db

from opforge.backends.selection import use_backend
from opforge.spec import dtypes, registry

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ENTRIES = [
    entry for entry in op_db if entry.name.removeprefix("nn.functional.") in registry.ROW_OPS
]
# Of the result's largest value. How near each element comes is for `opforge verify` to say.
TOLERANCES = {torch.float16: 1e-3, torch.bfloat16: 2**-7, torch.float32: 2e-6, torch.float64: 1e-13}


def samples_of(entry, dtype):
    torch.manual_seed(0)
    sources = filter(None, [entry.sample_inputs_func, entry.reference_inputs_func])
    return [found for source in sources for found in source(entry, "cpu", dtype, False)]


def widened(x):
    is_float = isinstance(x, torch.Tensor) and dtypes.is_inexact(x.dtype)
    return x.to(torch.promote_types(x.dtype, torch.float64)) if is_float else x


def with_gradients(function, args, kwargs):
    def leaf(x):
        is_float = isinstance(x, torch.Tensor) and dtypes.is_inexact(x.dtype)
        return x.detach().requires_grad_() if is_float else x

    # Torch has no gradient for the weights of classes.
    count = 2 if function.__name__ == "cross_entropy" else None
    args = [*map(leaf, args[:count]), *args[count or len(args) :]]
    kwargs = kwargs if count else {name: leaf(x) for name, x in kwargs.items()}
    y = function(*args, **kwargs)
    leaves = [x for x in (*args, *kwargs.values()) if getattr(x, "requires_grad", False)]
    if not y.requires_grad:
        return [y]
    seed = (torch.arange(y.numel()) % 5 - 1.5).reshape(y.shape).to(y.dtype)
    return [y.detach(), *torch.autograd.grad(y, leaves, seed, materialize_grads=True)]


def unwound(z):
    """Without whole turns: at an angle of 1e6, torch's gradient of logsumexp is 1e-10 off."""
    wound = z.imag.isfinite() & (z.imag.abs() > torch.pi)
    angle = z.imag.where(wound, 0)
    return torch.complex(z.real, torch.atan2(angle.sin(), angle.cos()).where(wound, z.imag))


def compare(op, entry, sample):
    args, kwargs = (sample.input, *sample.args), sample.kwargs
    eager = entry.op(*args, **kwargs)
    found = with_gradients(op, args, kwargs)
    assert (found[0].dtype, found[0].shape) == (eager.dtype, eager.shape)
    wanted = [eager]
    if dtypes.is_inexact(eager.dtype):
        kwargs = {name: widened(x) for name, x in kwargs.items()}
        if (cast := kwargs.pop("dtype", None)) is not None:
            args = (args[0].to(cast), *args[1:])
        if op.__name__ == "rms_norm" and len(args) < 4 and kwargs.get("eps") is None:
            kwargs["eps"] = torch.finfo(dtypes.compute_dtype(eager.dtype)).eps

        def torchs(x, *args, **kwargs):
            is_angle = op.__name__ == "logsumexp" and x.is_complex()
            return entry.op(unwound(x) if is_angle else x, *args, **kwargs)

        torchs.__name__ = op.__name__
        wanted = with_gradients(torchs, list(map(widened, args)), kwargs)
    for i, (ours, theirs) in enumerate(zip(found, wanted, strict=False)):
        if not dtypes.is_inexact(ours.dtype):
            assert torch.equal(ours, theirs)
        elif ours.numel() and (not i or wanted[0].isfinite().all()):
            theirs = theirs if ours.is_complex() else theirs.real
            unit = max(TOLERANCES[x.dtype.to_real()] for x in (ours, found[0]))
            size = theirs.abs().nan_to_num(0, 0).max().clamp(min=1 if i else 0).item()
            rounded = widened(theirs.to(ours.dtype))
            ours = widened(ours).where(theirs.isfinite() | (not i), rounded)
            allowed = unit * size * (8 if i else 1)
            torch.testing.assert_close(ours, rounded, rtol=0, atol=allowed, equal_nan=True)


def check(entry, dtype, samples):
    op, faults = registry.ROW_OPS[entry.name.removeprefix("nn.functional.")], []
    assert samples
    for sample in samples:
        try:
            compare(op, entry, sample)
        except Exception as error:
            faults.append(f"{dtype} {sample.summary()}: {type(error).__name__}: {error}")
    assert not faults, f"{len(faults)} of {len(samples)}\n" + "\n".join(faults[:4])


def dtypes_of(entry):
    taken = dtypes.REALS if entry.name == "nn.functional.rms_norm" else dtypes.ALL  # see the manual
    return [dtype for dtype in taken if dtype in entry.supported_dtypes("cpu")]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.full_name)
def test_op_agrees_with_torch(entry):
    """On the fallback, which compiles nothing: what is at stake here is torch's arguments."""
    with use_backend("torch"):
        for dtype in dtypes_of(entry):
            samples = samples_of(entry, dtype)
            most = 16 if dtype is torch.float32 else 1
            check(entry, dtype, samples[:: 1 + len(samples) // most])


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["cpu", "torch"])
@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.full_name)
def test_op_agrees_with_torch_on_every_input(entry, backend):
    with use_backend(backend):
        for dtype in dtypes_of(entry):
            check(entry, dtype, samples_of(entry, dtype))


def wrong_calls(entry):
    """The database has wrong inputs for few of these ops, so each gets some more."""
    x, classes = torch.ones(2, 4), torch.tensor([0, 3])
    along = [(x, 2), (x, -3), (x, 0.5), (x.tolist(), 0)]
    norms = [(x, (3,)), (x, (4,), x), (x, (4,), x[0, :3]), (x, ()), (x.long(), (4,))]
    own = {
        "cumsum": along,
        **dict.fromkeys(("softmax", "log_softmax"), (*along, (x.long(), 1))),
        **dict.fromkeys(("logsumexp", "amax", "amin"), (*along, (x, (1, -1)))),
        **dict.fromkeys(("argmax", "argmin"), (*along, (x[:, :0], 1), (x.cfloat(), 1))),
        **dict.fromkeys(("std", "var"), (*along, (x, (1, -1)), (x.long(), 1))),
        **dict.fromkeys(("layer_norm", "rms_norm"), norms),
        "normalize": [(x, 2.0, 2), (x.long(),)],
        "group_norm": [(x, 3), (x, 2, x[0, :3]), (x[0], 1), (x.long(), 2)],
        "cross_entropy": [
            *((x, wrong) for wrong in (classes + 1, classes - 1, classes[:1], x[:, :3])),
            (x, classes, x[0, :3]),
            (x.long(), classes),
        ],
    }
    yield from ((args, {}) for args in own[entry.name.removeprefix("nn.functional.")])
    for wrong in entry.error_inputs_func(entry, "cpu") if entry.error_inputs_func else ():
        sample = wrong.sample_input
        # Newer databases list an empty group norm and a wider `out`. Ours have a result for both.
        is_listed = re.search("to be greater than 0|dtype for input and out", wrong.error_regex)
        if torch.__version__ < "2.14" or not is_listed:
            yield (sample.input, *sample.args), sample.kwargs


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.full_name)
def test_what_torch_refuses_is_refused(entry):
    op, refusals = (
        registry.ROW_OPS[entry.name.removeprefix("nn.functional.")],
        (TypeError, ValueError, IndexError),
    )
    for args, kwargs in wrong_calls(entry):
        with pytest.raises((RuntimeError, *refusals)):
            entry.op(*args, **kwargs)
        with use_backend("torch"), pytest.raises(refusals, match=op.__name__):
            op(*args, **kwargs)


def test_every_built_in_that_the_database_has_is_here():
    names = {entry.name.removeprefix("nn.functional.") for entry in ENTRIES}
    assert set(registry.ROW_OPS) - names == {"add_rms_norm", "rope", "scan"}
