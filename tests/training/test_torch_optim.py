"""`opforge.optim.AdamW` beside torch's."""

import copy
import pickle
import weakref

import pytest
import torch
from torch.testing import assert_close

import opforge as of


def parameters():
    generator = torch.Generator().manual_seed(0)
    made = [
        torch.randn(5, 7, generator=generator).T,
        torch.randn((), generator=generator, dtype=torch.float64),
        torch.randn(3, generator=generator, dtype=torch.complex64),
        torch.randn(2, generator=generator),  # never gets a gradient
    ]
    return [torch.nn.Parameter(x) for x in made]


def train(optimizer, steps, step=None):
    params = [param for group in optimizer.param_groups for param in group["params"]]
    for _ in range(steps):
        optimizer.zero_grad()
        sum((param - 1).abs().pow(3).sum() for param in params[:3]).backward()
        (step or optimizer.step)()
    return params, optimizer.state_dict()["state"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"lr": 0.1, "betas": (0.0, 0.5), "eps": 1e-3, "weight_decay": 0},
        {"lr": torch.tensor(0.05)},
        {"maximize": True, "lr": 0.1},
        {"amsgrad": True, "lr": 0.1},
        {"foreach": True},
    ],
    ids=str,
)
def test_steps_and_state_are_torchs(options):
    ours, theirs = (kind(parameters(), **options) for kind in (of.optim.AdamW, torch.optim.AdamW))
    assert_close(train(ours, 12), train(theirs, 12))


def test_the_update_is_one_launch_for_each_dtype():
    optimizer = of.optim.AdamW(parameters())
    with torch.profiler.profile() as profile:
        train(optimizer, 1)
    assert [event.name for event in profile.events()].count("opforge::adamw_step_.foreach") == 1
    assert "opforge::adamw_step_" not in [event.name for event in profile.events()]


@pytest.mark.parametrize("order", [1, -1])
def test_either_resumes_from_the_others_state_dict(order):
    first, second = (of.optim.AdamW, torch.optim.AdamW)[::order]
    before = first(parameters(), lr=0.1, weight_decay=0.3)
    after = second(copy.deepcopy(train(before, 3)[0]))
    after.load_state_dict(copy.deepcopy(before.state_dict()))
    assert_close(train(after, 3), train(before, 3))


def test_closures_hooks_schedulers_and_pickling():
    results = []
    for kind in (torch.optim.AdamW, of.optim.AdamW):
        optimizer = pickle.loads(pickle.dumps(kind(parameters(), lr=0.1)))
        assert type(optimizer) is kind
        scheduler, seen = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5), []
        optimizer.register_step_post_hook(lambda *args, seen=seen: seen.append(1))
        for _ in range(3):
            found = train(optimizer, 1)
            scheduler.step()
        results.append((found, optimizer.step(lambda: 7.0), seen))
    assert_close(*results)


def test_a_grad_scaler_unscales_and_skips_when_fused():
    results = []
    for kind in (torch.optim.AdamW, of.optim.AdamW):
        param = torch.nn.Parameter(torch.tensor([1.0, -2.0]))
        optimizer, scaler = kind([param], lr=0.1, eps=1.0, fused=True), torch.amp.GradScaler("cpu")
        for factor in (1.0, torch.inf, 2.0):
            optimizer.zero_grad()
            scaler.scale((param * param).sum() * factor).backward()
            scaler.step(optimizer)
            scaler.update()
        results.append(param)
    assert_close(*results)


def test_the_step_compiles():
    ours, theirs = (
        kind([{"params": [p], "amsgrad": bool(k)} for k, p in enumerate(parameters()[:2])], lr=0.1)
        for kind in (of.optim.AdamW, torch.optim.AdamW)
    )
    step = torch.compile(lambda: ours.step(), backend="aot_eager", fullgraph=True)
    assert_close(train(ours, 4, step), train(theirs, 4), rtol=1e-5, atol=1e-5)


def test_the_groups_have_torchs_keys_and_the_rounding():
    ours, theirs = (kind(parameters()) for kind in (of.optim.AdamW, torch.optim.AdamW))
    theirs.param_groups[0]["rounding"] = "stochastic"
    assert ours.state_dict() == theirs.state_dict()


def stepped(optimizer, *grads):
    (param,) = optimizer.param_groups[0]["params"]
    for grad in grads:
        param.grad = torch.full_like(param, grad)
        optimizer.step()
    return param


@pytest.mark.parametrize(
    "options",
    [{}, {"amsgrad": True}, {"capturable": True}, {"differentiable": True}, {"fused": True}],
    ids=str,
)
def test_float16_state_does_not_underflow(options):
    def fresh(values):
        return of.optim.AdamW([values.clone()], lr=0.01, weight_decay=0, **options)

    first = fresh(torch.ones(1).half())
    second = fresh(stepped(first, 2**-10))
    second.load_state_dict(copy.deepcopy(first.state_dict()))
    assert_close(second.state_dict()["state"], first.state_dict()["state"], rtol=0, atol=0)
    for optimizer in (first, second):
        assert stepped(optimizer, 0).item() == pytest.approx(0.9833, abs=5e-4)


def test_state_that_has_underflowed_already_is_mended():
    theirs = torch.optim.AdamW([torch.ones(1).half()], lr=0.01, eps=1e-3)
    stepped(theirs, 2**-10)
    theirs.param_groups[0]["eps"] = 1e-8
    loaded, unpickled = (of.optim.AdamW([torch.ones(1).half()]) for _ in range(2))
    loaded.load_state_dict(copy.deepcopy(theirs.state_dict()))
    unpickled.__setstate__(theirs.__getstate__())
    for optimizer in (loaded, unpickled):
        assert 0.98 < stepped(optimizer, 0).item() < 1


def test_a_bad_parameter_leaves_the_group_as_it_was():
    good, bad = torch.ones(3), torch.ones(1).expand(3)
    good.grad, bad.grad = torch.ones(3), torch.ones(3)
    optimizer = of.optim.AdamW([good, bad])
    with pytest.raises(ValueError, match="overlaps itself"):
        optimizer.step()
    assert good.tolist() == [1, 1, 1] and optimizer.state[good]["step"] == 0


def changed_in_turn(optimizer, a, b):
    """Each change comes after steps that the optimiser could just repeat."""
    group = optimizer.param_groups[0]
    yield
    group["maximize"] = True
    yield
    group["lr"] = torch.tensor(0.03)
    yield
    optimizer.state[a]["exp_avg"] = torch.ones_like(a)
    yield
    del optimizer.state[b]
    yield
    optimizer.state[a]["step"] += 5
    yield
    b.requires_grad_(False)
    yield
    a.requires_grad_(False), b.requires_grad_()
    yield
    a.data = torch.ones(2, 9, dtype=torch.float64)
    a.requires_grad_(), optimizer.state.clear()
    yield


def test_a_step_follows_whatever_has_changed():
    results = []
    for kind in (of.optim.AdamW, torch.optim.AdamW):
        params = [torch.linspace(-1, 2, n).requires_grad_() for n in (5, 40)]
        optimizer, seen = kind(params, lr=0.1), []
        for _ in changed_in_turn(optimizer, *params):
            for _ in range(3):
                for x in params:
                    x.grad = x.detach().sin() if x.requires_grad else None
                optimizer.step()
            seen.append(copy.deepcopy((params, optimizer.state_dict()["state"])))
        results.append(seen)
    assert_close(*results)


def test_a_warm_step_is_not_sorted_again_and_keeps_no_gradient(monkeypatch):
    optimizer = of.optim.AdamW([torch.ones(3).bfloat16()])
    for _ in range(12):
        param = stepped(optimizer, 1)
    monkeypatch.setattr(of.optim.AdamW, "_sorted", None)
    grad = weakref.ref(stepped(optimizer, 1).grad)
    optimizer.zero_grad()
    assert grad() is None and optimizer.state[param]["step"] == 13
