"""Train a small forecaster twice, with the ops of my_ops.py and with plain torch."""

import my_ops
import torch
import torch.nn.functional as F

STEPS = 100
HISTORY = 16

WITH_OPFORGE = (my_ops.windows, my_ops.gated_softcap, my_ops.squared_error)
WITH_TORCH = (
    lambda x, size: x.unfold(0, size, 1),
    lambda gate, up: 8.0 * torch.tanh(F.silu(gate) * up / 8.0),
    F.mse_loss,
)


def train(windows, activation, loss_of):
    torch.manual_seed(0)
    time = torch.linspace(0, 60, 2000)
    series = torch.sin(time) * torch.cos(2.7 * time) + 0.02 * torch.randn(2000)
    expand, project = torch.nn.Linear(HISTORY, 128), torch.nn.Linear(64, 1)
    optimizer = torch.optim.SGD([*expand.parameters(), *project.parameters()], lr=0.1)
    losses = []
    for _ in range(STEPS):
        hidden = activation(*expand(windows(series[:-1], HISTORY)).chunk(2, -1))
        loss = loss_of(project(hidden).squeeze(-1), series[HISTORY:])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


if __name__ == "__main__":
    ours, torchs = train(*WITH_OPFORGE), train(*WITH_TORCH)
    print("step   opforge     torch")
    for step in (*range(0, STEPS, 20), STEPS - 1):
        print(f"{step:4}  {ours[step]:.6f}  {torchs[step]:.6f}")
    torch.testing.assert_close(ours, torchs, rtol=1e-4, atol=0)
    assert ours[-1] < ours[0] / 5
