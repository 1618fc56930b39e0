"""The fusion pass, on graphs written by hand and drawn at random."""

import random

import pytest
import torch

import opforge as of
from opforge.fusion import Baked, FusedOp, Info, LeftOut, Ref, Step, fuse
from opforge.spec import limits


def step(result, op, *arguments, **options):
    arguments = [Ref(a) if isinstance(a, str) else a for a in arguments]
    bound = op.spec.parameters.bind(op.spec.name, arguments, {})
    return Step(op, tuple(bound), (result,), options)


def opaque(result, source, function=torch.clone, barrier=False):
    return Step(None, (Ref(source),), (result,), barrier=barrier, origin=function)


def run_step(item, values):
    given = [values[a.id] if isinstance(a, Ref) else getattr(a, "value", a) for a in item.arguments]
    if item.op is None:
        return item.origin(*given)
    return item.op.spec.parameters.call(lambda *a, **k: item.op(*a, **k, **item.options), given)


def check(steps, inputs, needed, **options):
    """The schedule, after proving that it gives what the steps give one by one."""
    eager = dict(inputs)
    for item in steps:
        eager[item.results[0]] = run_step(item, eager)
    schedule = fuse(
        steps, lambda i: Info(eager[i].dtype, eager[i].ndim, eager[i].shape), needed, **options
    )
    values = dict(inputs)
    for item in schedule:
        if isinstance(item, LeftOut):
            values[item.step.results[0]] = run_step(item.step, values)
        else:
            given = [values[a.id] if isinstance(a, Ref) else a for a in item.arguments]
            values.update(zip(item.results, item.op(*given, **item.options), strict=True))
    for name in needed:
        torch.testing.assert_close(values[name], eager[name], rtol=0, atol=0)
    return schedule


def sizes(schedule):
    return [len(item.steps) if isinstance(item, FusedOp) else 0 for item in schedule]


def flat(_):
    return Info(torch.float32, 1, "n")


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32, torch.int8])
def test_a_chain_is_one_kernel_that_keeps_each_rounding(dtype):
    x = (torch.randn(500) * 40).to(dtype)
    steps = [
        step("a", of.mul, "x", "x"),
        step("b", of.add, "a", 3),
        step("c", of.div, "b", Baked(7)),
        step("d", of.sub, "c", "x"),
        step("unused", of.neg, "d"),
    ]
    assert sizes(check(steps, {"x": x}, ["d"])) == [4]


def test_a_zero_dim_result_stays_weak_in_promotion():
    inputs = {"s": torch.tensor(1.1, dtype=torch.float64), "x": torch.randn(9).half()}
    steps = [step("a", of.mul, "s", "s"), step("b", of.mul, "a", "x")]
    assert sizes(check(steps, inputs, ["b"])) == [2]


def test_outputs_of_two_shapes_get_two_kernels():
    inputs = {"x": torch.randn(3, 4), "w": torch.randn(4)}
    steps = [step("a", of.neg, "w"), step("b", of.mul, "a", "x"), step("c", of.neg, "b")]
    assert sizes(check(steps, inputs, ["b", "c"])) == [3]
    assert sizes(check(steps, inputs, ["a", "c"])) == [1, 2]
    assert sizes(check(steps, inputs, ["c"], across_broadcasts=False)) == [1, 2]


def test_a_reduction_ends_a_group():
    steps = [
        step("a", of.mul, "x", "x"),
        step("m", of.mean, "a", dim=1, keepdim=True),
        step("b", of.sub, "x", "m"),
    ]
    inputs = {"x": torch.randn(3, 50).bfloat16()}
    assert sizes(check(steps, inputs, ["b"])) == [2, 1]
    assert sizes(check(steps, inputs, ["a", "b"])) == [1, 1, 1]


def test_a_path_through_an_opaque_step_splits_a_group():
    steps = [step("a", of.neg, "x"), opaque("b", "a"), step("c", of.mul, "a", "b")]
    schedule = check(steps, {"x": torch.randn(4)}, ["c"])
    assert sizes(schedule) == [1, 0, 1]
    assert schedule[1].reason == "it is not an opforge op"


def test_nothing_crosses_a_barrier():
    steps = [step("a", of.neg, "x"), opaque("w", "x", barrier=True), step("b", of.neg, "a")]
    assert sizes(fuse(steps, flat, ["b"])) == [1, 0, 1]


def test_equal_groups_share_an_op_whatever_their_numbers():
    steps = [step("a", of.mul, "x", 2.0), step("b", of.neg, "a"), opaque("y", "b")]
    steps += [step("c", of.mul, "y", 3.0), step("d", of.neg, "c")]
    first, _, second = check(steps, {"x": torch.randn(4)}, ["d"])
    assert first.op is second.op


def test_a_long_chain_is_cut_within_the_limits():
    steps = [step(f"v{i + 1}", of.add, f"v{i}", f"x{i}") for i in range(200)]
    schedule = fuse(steps, flat, ["v200"])
    assert sum(sizes(schedule)) == 200
    assert 1 < len(schedule) < 10
    assert all(len(kernel.arguments) <= limits.MAX_INPUTS for kernel in schedule)


@pytest.mark.parametrize("seed", range(40))
def test_every_value_of_a_random_graph_is_ready_before_it_is_read(seed):
    rng, names, steps = random.Random(seed), ["x"], []
    for i in range(60):
        a, b = rng.choice(names[-6:]), rng.choice(names)
        steps.append(opaque(f"v{i}", a) if rng.random() < 0.25 else step(f"v{i}", of.add, a, b))
        names.append(f"v{i}")
    needed, ready = rng.sample(names, 8), {"x"}
    for item in fuse(steps, flat, needed):
        unit = item if isinstance(item, FusedOp) else item.step
        assert {a.id for a in unit.arguments if isinstance(a, Ref)} <= ready
        ready.update(unit.results)
    assert ready >= set(needed)
