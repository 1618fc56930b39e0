"""A recipe that was recorded for one shape does, for any other, what Python would have done."""

import math
import operator
import random
import types
import weakref
from pathlib import Path

import numpy as np
import pytest
import torch
from processes import run

import opforge as of
from opforge.runtime.launcher import native, recipes, table
from opforge.spec import tape
from opforge.spec.bounded import Bounded

pytestmark = pytest.mark.skipif(native.maker() is None, reason="there is no native launcher")

BINARY = [
    *(getattr(operator, name) for name in ("add", "sub", "mul", "floordiv", "mod", "truediv")),
    *(tape.min, tape.max, min, max, tape.gcd, math.gcd, operator.and_, operator.rshift),
    lambda a, b: a << b % 70,
    lambda a, b: a if a < b else 2 * b,
    lambda a, b: (a == b) + (a >= b) + 2 * (a != 7) + 4 * (a <= 2**63),
    lambda a, b: divmod(a, b)[1] or b,
    lambda a, b: {2: 10, 7: 20}.get(a, b),
    lambda a, b: len(str(a)) + len(range(b % 5)) + int(np.asarray(a % 9)),
    lambda a, b: a.bit_length() + abs(b) - a,
    lambda a, b: math.floor(a * 0.37) + math.ceil(b / 3),
    lambda a, b: tape.single(a * 1.0 - b),
    lambda a, b: (a * 0.5 > b) + isinstance(a, int) + int(b) + a**2,
]


def launcher_of(function):
    """Of a function of a tuple of integers. Also gives the teacher."""
    owner = types.SimpleNamespace(dispatch=function)
    teacher = recipes.Teacher(owner, lambda to, args, _: function(*args), 0, (), True)
    return native.maker()(teacher.state()), teacher


def outcome(function, *given):
    try:
        return repr(function(*given))
    except (ArithmeticError, TypeError, ValueError, AttributeError) as error:
        return type(error)


def test_the_native_tape_computes_what_python_does():
    draw, replayed = random.Random(0), 0
    for _ in range(150):
        steps = [(draw.choice(BINARY), draw.random(), draw.random()) for _ in range(4)]
        constants = draw.choices([0, 1, -1, 3, 64, 0.25, 2**62, 2**70], k=2)

        def function(sizes, steps=steps, constants=constants):
            values = [*sizes, *constants]
            for step, a, b in steps:
                values.append(step(values[int(a * len(values))], values[int(b * len(values))]))
            return tuple(values[-4:])

        launch, teacher = launcher_of(function)
        for _ in range(30):
            top = draw.choice([9, 9, 1000, 1000, 2**33, 2**63 - 1])
            sizes = tuple(draw.randint(-top // 4, top) for _ in range(3))
            wanted = outcome(function, sizes)
            assert outcome(launch, sizes) == wanted, (steps, constants, sizes)
            replayed += isinstance(wanted, str)
        replayed -= sum(len(f.recipes) + 30 * f.is_closed for f in teacher.table.families.values())
    assert replayed > 500


def test_a_full_table_drops_one_recipe_at_a_time(monkeypatch):
    monkeypatch.setattr(table, "MOST_RECIPES", 12)
    monkeypatch.setattr(table, "MOST_OF_A_KIND", 8)
    launch, teacher = launcher_of(lambda sizes: len(range(sizes[0])))
    counts = []
    for n in range(2, 60):
        assert launch((n,) * (1 + n // 20)) == n
        counts.append(sum(len(family.recipes) for family in teacher.table.families.values()))
    assert counts[7] == 8 and counts == sorted(counts) and counts[-1] == 12
    kept = Bounded(3)
    for n in range(5):
        kept[n] = n
    assert list(kept) == [2, 3, 4]


def test_replayed_plans_are_fresh_ones_word_for_word():
    folder = Path(__file__).parent.parent / "support"
    run(f"import sys; sys.path.insert(0, {str(folder)!r}); import plan_spy; plan_spy.main(40)")


@pytest.mark.slow
def test_replayed_plans_for_many_shapes():
    folder = Path(__file__).parent.parent / "support"
    run(f"import sys; sys.path.insert(0, {str(folder)!r}); import plan_spy; plan_spy.main(600)")


@pytest.mark.parametrize(
    ("ours", "torchs"),
    [
        (of.mul, torch.mul),
        (lambda x, w: of.mul(of.add(x, len(x)), 1 / len(x)) * w, lambda x, w: (x / len(x) + 1) * w),
        (lambda x, w: of.mean(x, 0) * w, lambda x, w: x.mean(0) * w),
        (lambda x, w: of.flip(x.T, (0,)).T * w, lambda x, w: x.flip(1) * w),
        (lambda x, w: of.rms_norm(x, w.shape, w), lambda x, w: torch.rms_norm(x, w.shape, w)),
        (
            lambda x, w: of.layer_norm(x, w.shape, w, eps=1 / len(x)),
            lambda x, w: torch.layer_norm(x, w.shape, w, eps=1 / len(x)),
        ),
    ],
    ids=["broadcast", "numbers", "mean", "strided", "rows", "eps"],
)
def test_new_shapes_need_few_recordings(monkeypatch, ours, torchs):
    recordings, record = [], recipes.Teacher.record
    monkeypatch.setattr(
        recipes.Teacher, "record", lambda *given: recordings.append(given[-1]) or record(*given)
    )
    for rows in range(40, 140):
        given = [torch.randn(shape, requires_grad=True) for shape in ((rows, 24), (24,))]
        found, wanted = (
            (y, *torch.autograd.grad(y, given, torch.ones_like(y)))
            for y in (ours(*given), torchs(*given))
        )
        torch.testing.assert_close(found, wanted, rtol=1e-4, atol=1e-4)
    assert len(recordings) < 16 and not any(recordings)


def test_a_geometry_that_reads_its_sizes_out_is_planned_for_each():
    op = of.define(of.StridedSpec("roots", lambda x: ((math.isqrt(x.shape[0]),), (2,), 1)))
    for n in [*range(9, 50), 9]:
        x = torch.arange(n)
        assert torch.equal(op(x), x[1::2][: math.isqrt(n)])
    with pytest.raises(ValueError, match="use a smaller view"):
        op(torch.arange(1))


@pytest.mark.parametrize("compiled", [False, True])
def test_a_strided_op_keeps_no_input_for_backward(compiled):
    def flipped(x):
        return of.flip(x, (0,))

    function = torch.compile(flipped, backend="aot_eager", fullgraph=True) if compiled else flipped
    for rows in [5] if compiled else range(5, 20):
        leaf, saved = torch.randn(rows, 3, requires_grad=True), []
        x = leaf + 1
        with torch.autograd.graph.saved_tensors_hooks(saved.append, id):
            y = function(x)
        storage = weakref.ref(x.untyped_storage())
        del x
        assert not saved and storage() is None
        assert torch.equal(torch.autograd.grad(y, leaf, y)[0], leaf + 1)
