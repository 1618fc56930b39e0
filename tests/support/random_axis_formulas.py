"""Random formulas over tensors of rank 1 to 5: views, sums, scans, windows, indices, products."""

import math
import random

import torch
import torch.nn.functional as F

SIZES = (1, 2, 3, 3, 5, 9, 9, 17)
STEPS = []


def step(function):
    """It is given a generator and an example, and gives code for `x` or None."""
    STEPS.append(function)
    return function


def some_dims(rng, x):
    return tuple(rng.sample(range(x.ndim), rng.randint(1, x.ndim)))


@step
def elements(rng, x):
    return rng.choice(["x.tanh()", "x.sigmoid() * x", "torch.where(x > 0.11, x.sigmoid(), 2 * x)"])


@step
def with_input(rng, x):
    return "x * y.sum().sigmoid()"


@step
def turned(rng, x):
    return f"x.permute({rng.sample(range(x.ndim), x.ndim)})"


@step
def flipped(rng, x):
    return f"x + x.flip({some_dims(rng, x)}).tanh()"


@step
def merged(rng, x):
    d = rng.randrange(x.ndim)
    return f"x.flatten({d}, {min(d + 1, x.ndim - 1)})"


@step
def divided(rng, x):
    d = rng.randrange(x.ndim)
    parts = [k for k in (2, 3, 9) if x.shape[d] % k == 0]
    return f"x.unflatten({d}, {rng.choice([(parts[0], -1), (-1, parts[-1])])})" if parts else None


@step
def square(rng, x):
    pairs = [(a, b) for a in range(x.ndim) for b in range(a) if x.shape[a] == x.shape[b]]
    return f"x * x.transpose{rng.choice(pairs)}.sigmoid()" if pairs else None


@step
def sliced(rng, x):
    part = rng.choice(["1:", ":-1", "::2", "1::3", "0", "-1", "None"])
    return f"x[{':, ' * rng.randrange(x.ndim)}{part}]"


@step
def joined(rng, x):
    return f"torch.{rng.choice(['cat', 'stack'])}([x, x.sigmoid()], {rng.randrange(x.ndim)})"


@step
def reduced(rng, x):
    call = f"x.{rng.choice(['sum', 'mean', 'logsumexp', 'amax'])}({some_dims(rng, x)}"
    return rng.choice([f"{call})", f"x - {call}, keepdim=True).tanh()"])


@step
def along(rng, x):
    return f"x.{rng.choice(['softmax', 'log_softmax', 'cumsum'])}({rng.randrange(x.ndim)})"


@step
def shifted(rng, x):
    d = rng.randrange(x.ndim)
    amounts = (0, 0) * (x.ndim - 1 - d) + (rng.randint(0, 2), rng.randint(0, 2))
    return rng.choice([f"F.pad(x, {amounts})", f"x * x.roll({rng.randint(-4, 4)}, {d})"])


@step
def windows(rng, x):
    d = rng.randrange(x.ndim)
    size = rng.randint(1, min(x.shape[d], 4))
    return f"x.unfold({d}, {size}, {rng.randint(1, 3)}).tanh()" + rng.choice(["", ".sum(-1)"])


@step
def indexed(rng, x):
    d = rng.randrange(x.ndim)
    picked = f"x.index_select({d}, at % x.shape[{d}])"
    return rng.choice([picked, f"x.index_add({d}, at * 7 % x.shape[{d}], {picked}.sigmoid())"])


@step
def attended(rng, x):
    gap = "(torch.arange(x.shape[-2])[:, None] - torch.arange(x.shape[-2]))"
    hidden = rng.choice([f"{gap} < 0", f"{gap}.abs() > 2", f"{gap} % 3 == 1"])
    scores = "(x.tanh() @ x.mT * 0.3)"
    weights = [f"{scores}.masked_fill({hidden}, -math.inf).softmax(-1)", f"{scores}.tanh().tril()"]
    return f"{rng.choice([*weights, scores + '.softmax(-2)'])} @ x" if x.ndim > 1 else None


def random_formula(seed):
    """A function, its inputs and its text."""
    rng, generator = random.Random(seed), torch.Generator().manual_seed(seed)
    shape = [rng.choice(SIZES) for _ in range(rng.randint(1, 5))]
    while math.prod(shape) > 1500:
        shape[shape.index(max(shape))] = 3
    order = rng.sample(range(len(shape)), len(shape)) if rng.random() < 0.5 else range(len(shape))
    x = torch.randn([shape[d] for d in order], generator=generator, dtype=torch.float64)
    x = x.permute([list(order).index(d) for d in range(len(shape))]).requires_grad_()
    y = torch.randn(3, generator=generator, dtype=torch.float64).requires_grad_()
    names = {"torch": torch, "F": F, "math": math}
    at = torch.randint(100, (rng.choice(SIZES),), generator=generator)
    lines, value = [], x
    while len(lines) < 5 and value.ndim:
        if code := rng.choice(STEPS)(rng, value):
            found = eval(code, names | {"x": value, "y": y, "at": at})
            if 0 < found.numel() < 6000 and found.ndim <= 5:
                lines, value = [*lines, f"    x = {code}\n"], found
    text = f"def formula(x, y, at):\n{''.join(lines)}    return x\n"
    exec(text, names)
    return names["formula"], [x, y, at], text
