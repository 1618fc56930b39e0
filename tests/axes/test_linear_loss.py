"""`linear_cross_entropy` against the two steps that it stands for."""

import functools
import types

import pytest
import torch
import torch.nn.functional as F
from row_helpers import agrees
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

import opforge as of

blocked = functools.partial(
    of.linear_cross_entropy, options=types.SimpleNamespace(batch_chunk_size=4)
)
TARGET = torch.tensor([0, 36, -100, 5, 6, 7, 7, -100, 1, 2])


def unfused(x, w, target, linear_bias=None, **options):
    return F.cross_entropy(F.linear(x, w, linear_bias), target, **options)


def head(dtype=torch.float32, tokens=10):
    shapes = [(tokens, 6), (37, 6), (37,)]
    return [torch.randn(shape).to(dtype).requires_grad_() for shape in shapes]


def gradients(function, inputs, scale=3.0, **options):
    y = function(*inputs[:2], TARGET, linear_bias=inputs[2], **options)
    seed = scale * (1 + torch.arange(y.numel()).view(y.shape) % 3).to(y.dtype)
    return y, *torch.autograd.grad(y, inputs, seed)


@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
@pytest.mark.parametrize("weighted", [False, True])
def test_values_and_gradients(reduction, weighted):
    inputs, options = head(), {"reduction": reduction}
    if weighted:
        options |= {"weight": torch.rand(37), "label_smoothing": 0.25}
    assert_close(*(gradients(f, inputs, **options) for f in (blocked, unfused)))


def test_its_own_keywords_and_a_frozen_weight():
    x, w, _ = head()
    options = {"softcap": 2.0, "z_loss": 0.125, "ignore_index": 7}
    target, w = TARGET.abs() % 37, w.detach()
    found = blocked(x, w, target, **options), of.cross_entropy(x @ w.T, target, **options)
    assert_close(*((y, torch.autograd.grad(y, x)) for y in found))


@pytest.mark.parametrize("weights_learn", [False, True])
def test_class_weights_leave_z_loss_alone_in_a_mean(weights_learn):
    x, w, _ = head(torch.float64)
    weight = (torch.rand(37, dtype=torch.float64) / 4).requires_grad_(weights_learn)
    logits, wrt = x @ w.T, (x, w, weight)[: 2 + weights_learn]
    counted, classes = logits[TARGET >= 0], TARGET[TARGET >= 0]
    losses = F.cross_entropy(counted, classes, reduction="none") * weight[classes]
    results = [
        losses.sum() / weight[classes].sum() + 0.5 * counted.logsumexp(-1).square().mean(),
        of.cross_entropy(logits, TARGET, weight, z_loss=0.5),
        blocked(x, w, TARGET, weight=weight, z_loss=0.5),
    ]
    wanted, *found = [(y, torch.autograd.grad(y, wrt, retain_graph=True)) for y in results]
    assert_close(found, [wanted] * 2)


def test_the_other_shapes_that_torch_takes():
    x, w, b = head()
    chances = torch.rand(10, 37)
    for given, target in [((x[0], w), TARGET[0]), ((x, w), chances), ((x[0], w), chances[0])]:
        found = [f(*given, target, b, reduction="none") for f in (positional, unfused)]
        assert_close(*((y, torch.autograd.grad(y.sum(), (x, w, b))) for y in found))
    w, target = torch.randn(5, 3, 6), torch.randint(5, (10, 3))
    wanted = F.cross_entropy(torch.einsum("td,ckd->tck", x, w), target)
    assert_close(*((y, torch.autograd.grad(y, x)) for y in (blocked(x, w, target), wanted)))


def positional(x, w, target, bias, **options):
    return blocked(x, w, target, linear_bias=bias, **options)


def test_a_class_weight_that_changed_after_forward_is_refused():
    (x, w, _), weight = head(), torch.rand(37)
    loss = blocked(x, w, TARGET, weight=weight, reduction="none").sum()
    weight.mul_(2)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_when_no_token_counts():
    for tokens in (0, 10):
        x, w, _ = head(tokens=tokens)
        y = blocked(x, w, torch.full((tokens,), -100))
        assert y.isnan() and not any(g.any() for g in torch.autograd.grad(y, (x, w)))


def test_gradients_accumulate_over_repeated_and_checkpointed_passes():
    x, w, _ = head()
    y = blocked(x, w, TARGET)
    (2 * y).backward(retain_graph=True)
    y.backward()
    checkpoint(blocked, x, w, TARGET, use_reentrant=False).backward()
    assert_close((x.grad, w.grad), torch.autograd.grad(4 * unfused(x, w, TARGET), (x, w)))


def test_second_derivatives_and_transforms():
    x, w, _ = head()
    ours, theirs = (functools.partial(f, target=TARGET) for f in (blocked, unfused))
    agrees(ours, theirs, [x, w], 2)
    agrees(lambda x: ours(x[:10], x), lambda x: theirs(x[:10], x), [w], 2)
    assert_close(*(torch.func.grad(f)(x, w) for f in (ours, theirs)))
    assert_close(*(torch.func.jvp(f, (x, w), (x, w)) for f in (ours, theirs)))
    seeds = torch.tensor([1.0, 2.0])
    assert_close(
        *(torch.autograd.grad(f(x, w), w, seeds, is_grads_batched=True) for f in (ours, theirs))
    )


def test_under_torch_compile_in_a_program_and_on_the_facade():
    inputs = x, w, _ = head()
    compiled = torch.compile(
        lambda *given, **named: of.linear_cross_entropy(*given, **named),
        backend="aot_eager",
        fullgraph=True,
    )
    assert_close(*(gradients(f, inputs) for f in (compiled, unfused)))
    wanted = unfused(x, w, TARGET)
    program = of.capture(
        lambda x: {"loss": of.linear_cross_entropy(x, w, TARGET)},
        {"x": of.Placeholder((10, 6), "float32")},
    ).with_gradients("loss", wrt=["x"])
    assert_close(program.run({"x": x})["x.grad"], torch.autograd.grad(wanted, x)[0])
    assert of.linear_cross_entropy(of.Tensor(x), w, TARGET).item() == pytest.approx(wanted.item())


def test_the_weights_gradient_is_added_up_in_float32():
    """Added in bfloat16, the sum would stop growing after 256 blocks."""
    x, w = torch.ones(1600, 1).bfloat16(), torch.zeros(2, 1).bfloat16().requires_grad_()
    blocked(x, w, torch.zeros(1600, dtype=torch.int64), reduction="sum").backward()
    assert w.grad.flatten().tolist() == [-800, 800]


def test_float16_gets_the_losss_scale_before_it_rounds():
    x = torch.ones(1, 1).half()
    w = torch.tensor([[0.0], [-20.0]]).half().requires_grad_()
    (of.linear_cross_entropy(x, w, torch.tensor([0])) * 2**15).backward()
    assert w.grad[1].item() == pytest.approx(2**15 * 2.0612e-9, rel=2e-3)


def test_autocast():
    inputs = head()
    with torch.autocast("cpu"):
        found = [gradients(f, inputs) for f in (blocked, unfused)]
    assert_close(*found, rtol=0.02, atol=0.02)


def products_of(op, *inputs, **options):
    steps = of.explain(op, *inputs, **options).steps
    return [step for step in steps if "product" in step.does], max(s.stored_bytes for s in steps)


@pytest.mark.parametrize("width", [32, 512])
@pytest.mark.parametrize(("reduction", "count"), [("mean", 3), ("none", 4)])
def test_no_tensor_holds_more_than_a_sixteenth_of_the_logits(width, reduction, count):
    x, w = (torch.empty(n, width, requires_grad=True) for n in (3072, 50_000))
    target = torch.empty(3072, dtype=torch.int64)
    own = of.op(lambda x, w, target: F.cross_entropy(x @ w.T, target, reduction=reduction))
    products, largest = products_of(of.linear_cross_entropy, x, w, target, reduction=reduction)
    assert [step.times for step in products] == [16] * count
    assert largest == 4 * 3072 * 50_000 // 16
    assert products_of(own, x, w, target) == (products, largest)


def test_the_last_backward_scales_the_gradients_where_forward_left_them():
    (x, w, _), kept = head(), []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: kept.append(t) or t, lambda t: t):
        y = blocked(x, w, TARGET)
    places = {t.data_ptr() for t in kept}
    first = torch.autograd.grad(2 * y, w, retain_graph=True)[0]
    last = torch.autograd.grad(2 * y, w)[0]
    assert torch.equal(first, last) and not last.requires_grad
    assert first.data_ptr() not in places and last.data_ptr() in places


def test_inputs_whose_gradients_are_equal_or_constant():
    def loss(x, w, change, shift):
        return F.cross_entropy(x @ (w + change).T, torch.arange(x.shape[0])) + 2 * shift.sum()

    x, w, b = head()
    agrees(of.op(loss), loss, [x, w, torch.randn_like(w), b], 2)
    inputs = [x, w, torch.randn_like(w).requires_grad_(), b]
    assert_close(*(torch.autograd.grad(3 * f(*inputs), inputs) for f in (of.op(loss), loss)))


def test_in_a_formula():
    def formula(x, w, loss=of.linear_cross_entropy):
        return loss(x.tanh(), w, torch.arange(x.shape[0]) * 3).sqrt()

    agrees(
        of.op(lambda x, w: formula(x, w)), functools.partial(formula, loss=unfused), head()[:2], 2
    )


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"input": torch.ones(2, 5, 6)}, ValueError, "flatten its leading dimensions"),
        ({"linear_weight": torch.ones(37, 5)}, ValueError, "linear_weight must have shape"),
        ({"linear_weight": torch.ones(37, 6).double()}, TypeError, "linear_weight is float64"),
        ({"linear_bias": torch.ones(6)}, ValueError, "linear_bias must have shape"),
        ({"target": TARGET[:9]}, ValueError, r"target must have shape \(10,\)"),
        ({"target": TARGET + 1}, IndexError, "past the end"),
        ({"weight": torch.ones(6)}, ValueError, "weight has shape"),
        ({"reduction": "all"}, ValueError, "reduction must be"),
    ],
)
def test_bad_arguments(change, error, message):
    x, w, _ = head()
    with pytest.raises(error, match=message):
        blocked(**{"input": x, "linear_weight": w, "target": TARGET} | change)


def test_it_runs_where_hooks_on_saved_tensors_are_forbidden():
    x, w, target = torch.randn(5, 4, requires_grad=True), torch.randn(7, 4), torch.arange(5)
    with torch.autograd.graph.disable_saved_tensors_hooks("no hooks"):
        found = torch.autograd.grad(of.linear_cross_entropy(x, w, target), x)
    torch.testing.assert_close(found, torch.autograd.grad(F.cross_entropy(x @ w.T, target), x))
