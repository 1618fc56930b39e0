"""What the stored files hold. It uses nothing that came after version 0.1.0."""

import torch

import opforge as of

bump = of.elementwise(lambda x, k: of.exp(-k * x * x), name="bump")
mse = of.define(of.ReductionSpec("mse", lambda a, b: (a - b) * (a - b), reduce="mean"))


class Exported(torch.nn.Module):
    """Each kind of routine, with built-ins that are polynomials."""

    def forward(self, x):
        y = of.swiglu(of.gelu(x, approximate="tanh"), of.softplus(x))
        z = of.add_(bump(of.flip(x, (1,)), 0.5), of.erf(x))
        return y, mse(y, z, dim=1), of.contiguous(of.cast(z, torch.float64).T)


def exported_in_torch(x):
    functional = torch.nn.functional
    y = functional.silu(functional.gelu(x, approximate="tanh")) * functional.softplus(x)
    z = torch.exp(-0.5 * x.flip(1) ** 2) + x.erf()
    return y, ((y - z) ** 2).mean(1), z.double().T


def train(parameter, optimizer, steps):
    for _ in range(steps):
        parameter.grad = parameter.detach().sin()
        optimizer.step()
