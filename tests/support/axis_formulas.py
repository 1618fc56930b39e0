"""Formulas of `@op` as users write them, each with inputs, and a judge: the same code in torch."""

import math

import torch
import torch.nn.functional as F

import opforge as of

FORMULAS = {}


def case(name, formula, *inputs):
    """An input is a shape, ("index", shape, bound), or a value to pass as it is."""
    FORMULAS[name] = formula, inputs


def made(inputs, dtype):
    generator = torch.Generator().manual_seed(1)

    def one(entry):
        if not isinstance(entry, tuple):
            return entry
        if entry[:1] == ("index",):
            return torch.randint(entry[2], entry[1], generator=generator)
        return torch.randn(entry, generator=generator).to(dtype).requires_grad_()

    return [one(entry) for entry in inputs]


def derivatives(function, inputs, order):
    """The results, then the gradients of a fixed mix of those, and so on."""
    results = function(*inputs)
    found = [list(results) if isinstance(results, tuple) else [results]]
    wrt = [x for x in inputs if getattr(x, "requires_grad", False)]
    for level in range(order):
        live = [y for y in found[-1] if y is not None and y.requires_grad]
        if not live:
            break
        seeds = [(torch.arange(y.numel()) * 0.7).cos().bfloat16().view(y.shape).to(y) for y in live]
        grads = torch.autograd.grad(
            live, wrt, seeds, create_graph=level + 1 < order, allow_unused=True
        )
        found.append(list(grads))
    return found


def assert_agrees(formula, inputs, order=2, op=None, tolerance=None):
    wide = [
        x.detach().double().requires_grad_(x.requires_grad)
        if isinstance(x, torch.Tensor) and x.is_floating_point()
        else x
        for x in inputs
    ]
    dtype = next(x.dtype for x in inputs if isinstance(x, torch.Tensor) and x.is_floating_point())
    tolerance = tolerance or (1e-11 if dtype is torch.float64 else 60 * torch.finfo(dtype).eps)
    got, expected = (
        derivatives(op or of.op(formula), inputs, order),
        derivatives(formula, wide, order),
    )
    for level, theirs in enumerate(expected):
        ours = got[level] if level < len(got) else [None] * len(theirs)
        for k, (a, b) in enumerate(zip(ours, theirs, strict=True)):
            if a is None or b is None:
                assert all(x is None or not x.any() for x in (a, b)), f"order {level}, value {k}"
                continue
            finite = b.detach().double().nan_to_num(0, 0, 0).abs()
            scale = max(float(finite.max()), 0.1) if b.numel() else 1
            torch.testing.assert_close(
                a.double(),
                b.double(),
                atol=tolerance * scale,
                rtol=0,
                equal_nan=True,
                msg=lambda text, level=level, k=k: f"order {level}, value {k}: {text}",
            )


def gaps(q, k):
    return torch.arange(q.shape[-2])[:, None] - torch.arange(k.shape[-2])


def attended(scores, hidden, v):
    return scores.masked_fill(hidden, -math.inf).softmax(-1) @ v


def alibi(q, k, v, slope, window):
    gap = gaps(q, k)
    scores = q @ k.mT / q.shape[-1] ** 0.5 - slope[:, None, None] * 0.05 * gap
    return attended(scores, (gap < 0) | (gap >= window), v)


def relative(q, k, v, table):
    gap = gaps(q, k)
    return attended(q @ k.mT * 0.3 + table[gap.clamp(-8, 8) + 8], gap < 0, v)


def tril(q, k, v):
    seen = torch.ones(q.shape[-2], k.shape[-2], dtype=torch.bool).tril()
    return attended(5 * (q @ k.mT / 5).tanh(), ~seen, v)


def grouped(q, k, v):
    k, v = (x.repeat_interleave(q.shape[1] // k.shape[1], 1) for x in (k, v))
    return attended(q @ k.mT * 0.3, gaps(q, k) < 0, v)


def heads(x, count):
    q, k, v = (t.unflatten(-1, (count, -1)).transpose(1, 2) for t in x.chunk(3, -1))
    return ((q @ k.mT * 0.3).softmax(-1) @ v).transpose(1, 2).flatten(2)


def sinks(q, k, v, sink):
    scores = q @ k.mT * 0.3
    every = torch.cat([scores, sink[:, None, None].expand(*scores.shape[:-1], 1)], -1)
    return every.softmax(-1)[..., :-1] @ v


def with_logsumexp(q, k, v):
    scores = (q @ k.mT * 0.3).masked_fill(gaps(q, k) < 0, -math.inf)
    return scores.softmax(-1) @ v, scores.logsumexp(-1)


def contrastive(a, b, temperature):
    scores = a @ b.T * temperature
    return (scores.logsumexp(0) + scores.logsumexp(1)).mean() - 2 * (a * b).sum(-1).mean()


def distilled(x, w, y, u):
    student, teacher = (F.linear(*pair).mul(0.2).log_softmax(-1) for pair in ((x, w), (y, u)))
    return (teacher.exp() * (teacher - student)).sum(-1).mean()


def segment_softmax(x, segment, count):
    index, start = segment[:, None].expand_as(x), x.new_full((count, x.shape[1]), -math.inf)
    powers = (x - start.scatter_reduce(0, index, x.detach(), "amax")[segment]).exp()
    return powers / torch.zeros_like(start).index_add(0, segment, powers)[segment]


def stencil(u):
    return u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1].square()


def written_norm(x, w):
    variance, mean = torch.var_mean(x, (0, 2, 3), correction=0, keepdim=True)
    return ((x - mean) / (variance + 1e-5).sqrt() * w[:, None, None]).relu()


def linear_recurrence(a, b):
    if type(a) is not torch.Tensor:
        return of.scan(a, b, 1)
    states = [b[:, 0]]
    for t in range(1, b.shape[1]):
        states.append(a[:, t] * states[-1] + b[:, t])
    return torch.stack(states, 1)


IMAGE, Q, K, V = (3, 6, 5, 19), (2, 3, 70, 16), (2, 3, 150, 16), (2, 3, 150, 24)

case("elements", lambda x, y: (x * y).sigmoid() + y, (5, 1, 19), (7, 19))
case("two means", lambda x: x.square().mean((2, 3)).sqrt().mean(1), IMAGE)
case("total", lambda x: (x.sin().sum(), x.amax()), (37, 21))
case("total with a number", lambda x, power: (x.sigmoid() ** power).mean(), (5, 19), 1.5)
case("response norm", lambda x: x * (g := x.norm(2, (1, 2), True)) / g.mean(-1, True), IMAGE)
case("softmax down", lambda x: x.softmax(0) + x.log_softmax(1), (21, 21))
case("square turned", lambda x: x * x.T.sum(0) + x.mT.exp(), (19, 19))
case("extremes", lambda x: (*x.max(1), x.argmin(0), x.amin((0, 2)), (x > 1).any(1)), (4, 19, 9))
case(
    "batch norm", lambda x, w, b: F.batch_norm(x, None, None, w, b, True).tanh(), IMAGE, (6,), (6,)
)
case("written norm", written_norm, IMAGE, (6,))
case("group norm", lambda x, w, b: F.silu(F.group_norm(x, 2, w, b)), IMAGE, (6,), (6,))
case("instance norm", lambda x: F.instance_norm(x), IMAGE)
case("layer norm", lambda x, w: F.layer_norm(x, x.shape[-2:], w), IMAGE, (5, 19))
case("reshapes", lambda x: x.permute(1, 0, 2).reshape(6, -1).flip(1).softmax(-1), (3, 4, 11))
case("shuffle", lambda x: x.view(3, 2, 3, 5, -1).transpose(1, 2).reshape(x.shape) * x, IMAGE)
case("repeats", lambda x: x.repeat(2, 1).repeat_interleave(3, 1).sin(), (3, 11))
case("halves", lambda x: torch.cat([-x[:, 9:], x[:, :9].exp()], 1) * x, (5, 22))
case("pairs", lambda x: torch.stack([-x[:, 1::2], x[:, ::2]], -1).flatten(-2) * x, (5, 22))
case("made", lambda x: x.triu(1) + torch.eye(x.shape[0]) * x.diagonal() ** 2, (11, 11))
case("listed", lambda x: x * torch.tensor([1.0, -2.0, 0.5])[:, None], (3, 19))
case("running", lambda x: (x.cumsum(0), x.cos().cumprod(1), x.cos().prod(0)), (9, 21))
case("running extremes", lambda x: (*x.cummax(1), x.logcumsumexp(0), x.logcumsumexp(1)), (9, 21))
case("recurrence", lambda a, b: linear_recurrence(a.sigmoid(), b).sum(2), (2, 21, 11), (2, 21, 11))
case(
    "complex recurrence",
    lambda a, b: linear_recurrence(torch.complex(a.cos(), a.sin()) * 0.9, b + 1j).abs(),
    (3, 21),
    (3, 21),
)
case("alibi", alibi, Q, K, V, (3,), 40)
case("relative bias", relative, Q, K, V, (17,))
case("soft cap", tril, K, K, V)
case("grouped heads", grouped, (1, 6, 70, 16), (1, 2, 70, 16), (1, 2, 70, 16))
case("packed heads", heads, (2, 70, 96), 2)
case("sinks", sinks, Q, K, V, (3,))
case("second result", with_logsumexp, Q, K, V)
case("one query", lambda q, k, v: (q @ k.mT * 0.3).softmax(-1) @ v, (2, 3, 1, 16), K, V)
case("sigmoid", lambda q, k, v, t: (q @ k.mT * t).sigmoid() @ v, Q, K, V, ())
case("no normaliser", lambda q, k, v: (q @ k.mT).tril() @ v, Q, K, V)
case(
    "bias",
    lambda q, k, v, b: attended(q @ k.mT * 0.3 + b, gaps(q, k) < 0, v),
    Q,
    K,
    V,
    (3, 70, 150),
)
case(
    "documents",
    lambda q, k, v, d: attended(q @ k.mT * 0.3, (c := (d == 0).cumsum(0))[:, None] != c, v),
    K,
    K,
    V,
    ("index", (150,), 30),
)
case(
    "einsum", lambda a, b: torch.einsum("bid,bjd->bij", a, b).tanh().sum(1), (2, 33, 9), (2, 70, 9)
)
case(
    "layers",
    lambda x, w, u, b: F.linear(F.gelu(x @ w), u, b),
    (2, 35, 20),
    (20, 70),
    (11, 70),
    (11,),
)
case("product", lambda a, b: a @ b, (70, 19), (19, 33))
case("contrastive", contrastive, (70, 16), (70, 16), ())
case("distilled", distilled, (33, 20), (150, 20), (33, 12), (150, 12))
case(
    "head",
    lambda x, w, t: F.cross_entropy(F.linear(x, w) * 0.1, t),
    (33, 300),
    (700, 300),
    ("index", (33,), 700),
)
case(
    "kernel sum",
    lambda x, y, b: (-(x[:, None] - y).square().sum(-1)).exp() @ b,
    (33, 3),
    (70, 3),
    (70, 2),
)
case("nearest", lambda x, codes: codes[torch.cdist(x, codes).argmin(1)], (33, 9), (70, 9))
case(
    "losses",
    lambda x, y: F.mse_loss(x, y) * F.kl_div(x, y.exp(), reduction="batchmean"),
    (5, 19),
    (5, 19),
)
case("stencil", stencil, (13, 37))
case("shift", lambda x, m: torch.lerp(F.pad(x, (0, 0, 1, -1)), x, m), (2, 9, 19), (19,))
for mode in ("reflect", "replicate", "circular"):
    case(mode, lambda x, mode=mode: F.pad(x.exp(), (2, 3, 1, 0), mode).sin(), IMAGE)
case(
    "filled", lambda x: F.pad(x, (2, 1), value=1.5).diff(dim=-1).roll((1, -3), (0, 1)) ** 2, (5, 19)
)
case("unfold", lambda x: x.unfold(1, 10, 4).square().mean(-1), (3, 45))
case(
    "conv1d",
    lambda x, w: F.silu(F.conv1d(x, w, padding=3, groups=5)[..., :37]),
    (2, 5, 37),
    (5, 1, 4),
)
case("conv2d", lambda x, w, b: F.gelu(F.conv2d(x, w, b, 1, 1, 1, 6)), IMAGE, (6, 1, 3, 3), (6,))
case(
    "strided conv",
    lambda x, w: F.conv2d(x, w, None, (1, 2), 2, (2, 1), 6) ** 2,
    IMAGE,
    (12, 1, 2, 3),
)
case("average pool", lambda x: F.avg_pool2d(x.exp(), 3, 2, 1, True, False), IMAGE)
case("max pool", lambda x: F.max_pool2d(x, (2, 3), 2, 1, ceil_mode=True) ** 2, IMAGE)
case(
    "messages",
    lambda x, w, a, b: torch.zeros_like(x).index_add(0, b, x[a] * w[:, None]).tanh(),
    (13, 19),
    (70,),
    ("index", (70,), 13),
    ("index", (70,), 11),
)
case("segment softmax", segment_softmax, (70, 9), ("index", (70,), 11), 13)
case(
    "experts",
    lambda y, w, at: (y[at] * w[..., None]).sum(1),
    (40, 19),
    (13, 4),
    ("index", (13, 4), 40),
)
case("columns", lambda x, i: x.exp()[:, i - 3], (5, 19), ("index", (2, 21), 19))
case("gather", lambda x, i: x.gather(1, i).exp(), (5, 19, 3), ("index", (4, 7, 3), 19))
case("embedding", lambda w, i: F.embedding(i, w, 2).sum(1).exp(), (7, 19), ("index", (9, 11), 7))
for how in ("sum", "mean", "amax", "amin"):
    case(
        f"scatter {how}",
        lambda x, i, s, how=how: x.scatter_reduce(1, i, s, how, include_self=False) ** 2,
        (3, 9),
        ("index", (3, 11), 9),
        (3, 11),
    )
case(
    "index_put",
    lambda x, i, j, v: x.index_put((i, j), v, accumulate=True).exp(),
    (4, 5, 9),
    ("index", (30,), 4),
    ("index", (30,), 5),
    (30, 9),
)
