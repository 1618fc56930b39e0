"""Every differentiable op against finite differences: both modes, and up to the third order."""

import pytest
import torch
from torch.autograd import gradcheck, gradgradcheck

import opforge as of
from opforge.backends.selection import building_ahead
from opforge.spec import probe, registry
from opforge.spec.dtypes import is_inexact
from opforge.spec.signature import Arg

DTYPES = (torch.float64, torch.complex128)
REACH = 3.5  # past the kinks of the activations, and short of where differences lose digits
OPTIONS = {"rtol": 1e-5, "atol": 1e-6, "check_undefined_grad": False}

# Ops whose gradient is, on purpose, not the slope of their values.
NOT_A_SLOPE = {"detach", "fake_quantize"}


def variants():
    """Each op, dtype and set of plain arguments whose results are all in double precision."""
    for name, op in registry.BUILTINS.items():
        if name in NOT_A_SLOPE or not isinstance(op.spec, of.ElementwiseSpec):
            continue
        for dtype in DTYPES:
            for index, example in enumerate(op.traits.examples):
                try:
                    signature = probe.signature_for(op, dtype, example)
                except TypeError:
                    continue
                results = {d.to_real() for d in op.trace(signature).graph.dtypes if is_inexact(d)}
                if results == {torch.float64}:
                    label = f"{name}-{index}-{str(dtype).removeprefix('torch.')}"
                    yield pytest.param(op, signature, example, id=label)


def draw(shape, dtype, domain=(-REACH, REACH)):
    """A transposed view with gaps, of values well inside the domain."""
    low, high = max(domain[0], -REACH), min(domain[1], REACH)
    size = (*shape[::-1], 2)
    x = low + (high - low) * (0.1 + 0.8 * torch.rand(size, dtype=torch.float64))
    if dtype.is_complex:
        x = torch.complex(x, (0.3 + torch.rand_like(x)) * torch.randn_like(x).sign())
    x = x > 0 if dtype is torch.bool else x.to(dtype)
    return x[..., 0].t().requires_grad_(is_inexact(dtype))


def inexact(results):
    results = results if isinstance(results, tuple) else (results,)
    return tuple(y for y in results if is_inexact(y.dtype))


def gradient_of(function, seeds):
    def gradient(*inputs):
        wrt = [x for x in inputs if x.requires_grad]
        return torch.autograd.grad(
            function(*inputs), wrt, seeds, create_graph=True, materialize_grads=True
        )

    return gradient


def check_all_orders(function, inputs):
    def checks(strict):
        options = {**OPTIONS, "raise_exception": strict}
        seeds = [torch.randn_like(y) for y in function(*inputs)]
        gradient = gradient_of(function, seeds)
        constant = not any(slope.requires_grad for slope in gradient(*inputs))
        # Torch's fast mode pairs up the wrong outputs when one of them is always zero.
        live = gradient_of(function, [seed.clone().requires_grad_() for seed in seeds])(*inputs)
        fast = all(slope.grad_fn is not None for slope in live)
        return [
            gradcheck(function, inputs, check_forward_ad=True, fast_mode=True, **options),
            gradgradcheck(function, inputs, fast_mode=fast, **options),
            constant or gradgradcheck(gradient, inputs, fast_mode=fast, **options),
        ]

    with building_ahead():
        checks(strict=False)
    assert all(checks(strict=True))


@pytest.mark.parametrize(("op", "signature", "example"), list(variants()))
def test_elementwise(op, signature, example):
    spec, known = op.spec, probe.example_values(op, example)
    entries = dict(zip(spec.parameters.names, signature, strict=True))
    names = [n for n in entries if n not in known or isinstance(known[n], Arg)]
    shapes = [(3, 5), (5,), (3, 1)]
    inputs = [
        draw(
            shapes[0 if name in spec.updates else i % 3],
            entries[name].dtype,
            (spec.domain or {}).get(name, (-REACH, REACH)),
        )
        for i, name in enumerate(names)
    ]

    def function(*tensors):
        given = {
            name: x.clone() if name in spec.updates else x
            for name, x in zip(names, tensors, strict=True)
        }
        return inexact(op(**{**known, **given}))

    check_all_orders(function, inputs)


OTHERS = {
    "sum": lambda x: of.sum(x, dim=0),
    "mean": lambda x: of.mean(x, dim=1, keepdim=True),
    "permute_copy": lambda x: of.permute_copy(x, (1, 0)),
    "flip": lambda x: of.flip(x, (1,)),
}


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
@pytest.mark.parametrize("name", OTHERS)
def test_reductions_and_strided_ops(name, dtype):
    # They are linear, so the cube gives the higher orders something to carry.
    check_all_orders(lambda x: (OTHERS[name](x) ** 3,), [draw((3, 5), dtype)])


def test_no_kind_of_op_is_left_out():
    others = {
        n for n, op in registry.BUILTINS.items() if not isinstance(op.spec, of.ElementwiseSpec)
    }
    assert others == set(OTHERS)


@pytest.mark.parametrize("wrong_order", [1, 2, 3])
def test_a_wrong_derivative_of_any_order_is_caught(wrong_order):
    def exponential(order):
        if order == wrong_order:
            return lambda x: 1.01 * of.exp(x)
        slope = exponential(order + 1)
        spec = of.ElementwiseSpec(
            f"exp_{order}", lambda x: of.exp(x), gradient=lambda grad, x: grad * slope(x)
        )
        return of.define(spec)

    op = exponential(0)
    with pytest.raises(RuntimeError, match="Jacobian mismatch"):
        check_all_orders(lambda x: (op(x),), [draw((3, 5), torch.float64)])
