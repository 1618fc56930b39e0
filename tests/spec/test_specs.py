"""Defining ops: what is refused, what is static, and what a formula may do."""

import copy
import math
import pickle

import numpy as np
import pytest
import torch

import opforge as of
from opforge.backends.cpu import build
from opforge.spec import limits, probe, registry
from opforge.spec.graph import const
from opforge.spec.specs import FormulaSpec

OUTSIDE = torch.ones(3)


def op_of(formula, **fields):
    return of.define(of.ElementwiseSpec("mine", formula, **fields))


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (lambda x: x if x > 0 else -x, "opforge.where"),
        (lambda x, y: max(x, y), "opforge.where"),
        (lambda x: math.exp(x), "`math` function"),
        (lambda x: np.exp(x), "cannot call NumPy"),
        (lambda x: x[0], "one element at a time"),
        (lambda x: x * OUTSIDE, "make it a parameter"),
        (lambda x: torch.cumsum(x, 0), "`cumsum` cannot be traced"),
        (lambda x: of.sum(x), "not pointwise"),
        (lambda x: x.add_(1), "use `add`"),
        (torch.no_grad()(lambda x: x * 2), "detach"),
        (lambda x: x.__setitem__(x > 2, 0), "opforge.where"),
        (lambda x: None, "must return a value"),
        (lambda x: x + undefined, "NameError"),  # noqa: F821
    ],
)
def test_a_bad_formula_is_refused_at_its_line(formula, cause):
    with pytest.raises(TypeError, match=cause) as caught:
        op_of(formula)
    assert __file__ in str(caught.value)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"static": ("y",)}, "static names 'y'"),
        ({"updates": ("y",)}, "updates names 'y'"),
        ({"dtypes": ("float33",)}, "float33"),
        ({"domain": {"x": (1, 0)}}, r"\(low, high\)"),
        ({"max_ulp": -1}, "max_ulp"),
        ({"gradient": 3}, "gradient must be a function"),
        ({"gradient": lambda grad, x: (grad, grad)}, "returned 2 values"),
        ({"doc": 3}, "doc must be a string"),
    ],
)
def test_a_bad_field_is_refused(fields, cause):
    with pytest.raises(TypeError, match=cause) as caught:
        op_of(lambda x: x, **fields)
    assert __file__ in str(caught.value)


@pytest.mark.parametrize(
    "name", ["", "a b", "a*/", "{{x}}", "a\nb", "../x", "class", "größe", 'a"', 3, "a" * 101]
)
def test_a_name_that_is_not_an_identifier_is_refused(name):
    with pytest.raises(TypeError, match="name must"):
        of.ElementwiseSpec(name, lambda x: x)


def test_names_that_mean_something_in_generated_code_work():
    for name in ("int", "select", "tl", "namespace", "_"):
        op = of.define(of.ElementwiseSpec(name, lambda größe, N, self: größe * N + self))
        assert op(torch.tensor([2.0]), 3, 1.0).item() == 7


def test_every_builtin_traces():
    for op in registry.BUILTINS.values():
        if isinstance(op.spec, FormulaSpec):
            assert op.trace(probe.main_signature(op)).graph.outputs
            assert op.spec.doc or op.traits.private


def test_constants_are_keyed_by_their_bits():
    assert const(0.0, torch.float32) is not const(-0.0, torch.float32)
    assert const(math.nan, torch.float32) is const(math.nan, torch.float32)


def test_new_numbers_shapes_and_layouts_build_no_kernel():
    op = op_of(lambda x, a: x * a + 0.125)
    op(torch.ones(8)[::2], 2.0)
    built = len(build._addresses)
    for x, a in [
        (torch.ones(7), 3.5),
        (torch.ones(9, 40)[:, ::3], -0.0),
        (torch.ones(2, 1, 3), 1e30),
    ]:
        assert torch.equal(op(x, a), x * a + 0.125)
    assert len(build._addresses) == built


def test_arithmetic_on_numbers_alone_is_in_double_precision():
    op = op_of(lambda x, beta: x * (1 - beta))
    assert op(torch.ones(1), 1 - 1e-12).item() == np.float32(1 - (1 - 1e-12))


def test_static_parameters_may_be_branched_on():
    op = op_of(lambda x, n, flip: (-x if flip else x) * sum(range(n)), static=("n",))
    x = torch.ones(2)
    assert op(x, 4, True).tolist() == [-6, -6]
    assert op(x, n=3, flip=False).tolist() == [3, 3]
    with pytest.raises(TypeError, match="'n' is static"):
        op(x, x, True)


def test_several_outputs_have_their_own_dtypes():
    op = op_of(lambda x, y: (x + y, x > y, x.to(torch.int8)))
    x, y = torch.tensor([[1.5], [3.0]]), torch.tensor([2.0, 2.5])
    torch.testing.assert_close(
        op(x, y), (x + y, x > y, x.expand(2, 2).to(torch.int8)), rtol=0, atol=0
    )


def test_half_types_round_once_unless_a_cast_is_written():
    x = torch.tensor([256.0], dtype=torch.bfloat16)
    assert op_of(lambda x: x + 1 - x)(x).item() == 1
    assert op_of(lambda x: (x + 1).to(x.dtype) - x)(x).item() == 0


def test_dtypes_limit_what_an_op_takes():
    with pytest.raises(TypeError, match=r"takes float16.*not int64"):
        op_of(lambda x: x, dtypes=of.FLOATS)(torch.arange(3))


def test_ops_pickle_and_copy():
    scale = 3.0
    op = op_of(lambda x: x * scale, doc="Thrice.")
    again = pickle.loads(pickle.dumps(op))
    assert again(torch.ones(1)).item() == 3
    assert again.__doc__ == "Thrice."
    assert copy.deepcopy(op) is op
    assert pickle.loads(pickle.dumps([of.add, of.add_, of.copy_])) == [of.add, of.add_, of.copy_]


def test_a_name_may_be_defined_again():
    x = torch.ones(1)
    assert [op_of(f)(x).item() for f in (lambda x: x + 1, lambda x: x + 2)] == [2, 3]


def test_where_guards_the_gradient():
    x = torch.tensor([0.0, -1.0, 2.0], requires_grad=True)
    (first,) = torch.autograd.grad(
        op_of(lambda x: of.where(x > 0, of.log(x), 0))(x).sum(), x, create_graph=True
    )
    assert first.tolist() == [0, 0, 0.5]
    assert torch.autograd.grad(first.sum(), x)[0].tolist() == [0, 0, -0.25]


def test_a_given_gradient_is_used_inside_other_formulas_too():
    through = op_of(
        lambda x, step: of.round(x / step) * step, gradient=lambda grad, x, step: (grad, None)
    )
    x, step = torch.tensor([0.3, 1.9], requires_grad=True), torch.tensor(0.5, requires_grad=True)
    op_of(lambda x, step: 3 * through(x, step))(x, step).sum().backward()
    assert (x.grad.tolist(), step.grad.item()) == ([3, 3], 0)


def test_a_long_formula_builds_and_differentiates():
    def formula(x):
        for i in range(1000):
            x = x * 0.9995 + i * 1e-6
        return x

    x = torch.ones(3, dtype=torch.float64, requires_grad=True)
    y = op_of(formula)(x)
    assert torch.equal(y, formula(x))
    torch.testing.assert_close(torch.autograd.grad(y.sum(), x)[0], torch.full_like(x, 0.9995**1000))


def test_a_value_reused_sixty_levels_deep_stays_small():
    def formula(x):
        for _ in range(60):
            x = torch.where(x > 0, x * x, x + x) * 0.25 + 0.5
        return x

    x = torch.tensor([0.3, -0.7], dtype=torch.float64, requires_grad=True)
    got, want = (torch.autograd.grad(f(x).sum(), x)[0] for f in (op_of(formula), formula))
    torch.testing.assert_close(got, want, rtol=1e-12, atol=0)


def test_limits_are_refused():
    def endless(x):
        while True:
            x = x + 1

    with pytest.raises(TypeError, match=f"{limits.MAX_FORMULA_OPS} ops at most"):
        op_of(endless)
    with pytest.raises(TypeError, match="1 to 64 inputs"):
        op_of(eval(f"lambda {', '.join(f'x{i}' for i in range(65))}: x0"))
    with pytest.raises(TypeError, match="1 to 32 values"):
        op_of(lambda x: (x,) * 33)
    with pytest.raises(ValueError, match="65 dimensions"):
        of.neg(torch.ones((1,) * 65))
