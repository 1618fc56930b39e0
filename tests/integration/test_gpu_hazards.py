"""What CUDA graphs would freeze, and what Inductor's arithmetic on a GPU would change."""

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx
from torch.testing import assert_close

import opforge as of
from opforge.integration import inductor
from opforge.runtime.resolve import resolve


def test_inductor_keeps_an_op_that_takes_a_number_out_of_cuda_graphs():
    from torch._inductor.utils import get_first_incompatible_cudagraph_node as first_unsafe

    x = torch.ones(3)
    assert first_unsafe(make_fx(lambda x: of.copysign(x, x))(x)) is None
    assert "copysign" in first_unsafe(make_fx(lambda x: of.copysign(x, 0.5))(x)).name


@pytest.mark.gpu
@pytest.mark.parametrize("partition", [True, False])
def test_reduce_overhead_follows_a_changing_number(partition):
    op = of.elementwise(lambda x, lr: of.erf(x) * lr, name="opaque_step")
    x = torch.randn(64, device="cuda")
    torch.compiler.reset()
    with torch._inductor.config.patch(graph_partition=partition):
        compiled = torch.compile(lambda x, lr: op(x + 1, lr) - 1, mode="reduce-overhead")
        for lr in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7):
            assert_close(compiled(x, lr), (x + 1).erf() * lr - 1)


def test_adamw_refuses_to_be_captured_before_it_changes_anything(monkeypatch):
    parameter = torch.nn.Parameter(torch.ones(3))
    parameter.grad = torch.ones(3)
    optimizer = of.optim.AdamW([parameter])
    monkeypatch.setattr(torch.cuda, "is_initialized", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_current_stream_capturing", lambda: True)
    with pytest.raises(RuntimeError, match="pass capturable=True"):
        optimizer.step()
    assert not optimizer.state and parameter.tolist() == [1, 1, 1]


@pytest.mark.gpu
def test_a_captured_adamw_counts_its_steps():
    ours, theirs = (torch.nn.Parameter(torch.ones(3, device="cuda")) for _ in range(2))
    ours.grad, theirs.grad = torch.ones_like(ours), torch.ones_like(ours)
    optimizer, peer = of.optim.AdamW([ours], capturable=True), torch.optim.AdamW([theirs])
    optimizer.step()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        optimizer.step()
        with pytest.raises(RuntimeError, match="pass capturable=True"):
            of.optim.AdamW([theirs]).step()
    for _ in range(3):
        graph.replay()
    for _ in range(4):
        peer.step()
    assert_close(ours, theirs)


STEPS = {
    "floor": lambda x, s: torch.floor(x / s),
    "ceil": lambda x, s: torch.ceil(x / s),
    "trunc": lambda x, s: torch.trunc(x / 3),
    "round": lambda x, s: torch.round(torch.clamp(x / s, -8, 7)) * s,
    "frac": lambda x, s: torch.frac(x * torch.reciprocal(s)),
    "fused_sum": lambda x, s: torch.floor(0.5 - x * s),
    "function": lambda x, s: torch.floor(torch.log2(x * s)),
    "comparison": lambda x, s: torch.where(x / s >= 3, x, s),
}
SMOOTH = {
    "floor_first": lambda x, s: torch.floor(x) / s,
    "exact_product": lambda x, s: torch.round(torch.maximum(x * s, s)) / s,
    "clamped": lambda x, s: torch.clamp(x / s, -1, 1),
    "softcap": lambda x, s: s * torch.tanh(x / s),
}


@pytest.mark.parametrize("name", [*STEPS, *SMOOTH])
def test_a_step_at_an_inexact_value_stays_opaque(name):
    op, x = of.elementwise((STEPS | SMOOTH)[name], name=name), torch.ones(3)
    assert inductor.survives(resolve(op, (x, x), {}).routine.graph) == (name in SMOOTH)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_a_plain_division_is_decomposed_only_on_the_cpu(device):
    from torch._inductor.decomposition import select_decomp_table

    def targets(op):
        x = torch.ones(3, device=device)
        traced = make_fx(lambda x, s: op(x, s), dict(select_decomp_table()), "fake")(x, x + 1)
        return [str(node.target) for node in traced.graph.nodes]

    assert any("opforge" in name for name in targets(of.div)) == (device != "cpu")
    assert not any("opforge" in name for name in targets(of.mul))


@pytest.mark.gpu
def test_a_compiled_quantiser_gives_the_eager_levels():
    op = of.elementwise(STEPS["floor"], name="levels")
    scale = torch.rand(4096, device="cuda") + 0.01
    x = torch.arange(256.0, device="cuda")[:, None] * scale
    for function in (lambda x, s: op(x, s), lambda x, s: of.floor(of.div(x, s))):
        assert torch.equal(torch.compile(function)(x, scale), torch.floor(x / scale))
