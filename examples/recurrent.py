"""Train a small recurrent network whose loop collects its states in a tensor array.

It learns a moving average of a sequence: eagerly, or with --program as a captured program.
"""

import sys

import torch

import opforge as of

LENGTH, WIDTH, STEPS, RATE = 6, 8, 100, 0.1
SHAPES = {"w_in": (1, WIDTH), "w_state": (WIDTH, WIDTH), "w_out": (WIDTH, 1)}


def network(sequence, target, w_in, w_state, w_out):
    i = of.zeros(1, "int64")
    states = of.array_write(of.tanh(sequence[0] @ w_in), i)
    for step in range(1, LENGTH):
        previous = of.array_read(states, i)
        state = of.tanh(sequence[step] @ w_in + previous @ w_state)
        of.array_write(state, of.increment(i), states)
    error = states.stack() @ w_out - target
    return {"loss": of.mean(error * error), "states": states}


def batch(size):
    sequence = of.Tensor(torch.randn(LENGTH, size, 1))
    averages = of.create_array("float32", [sequence[0] / 2])
    for value in sequence[1:]:
        averages.append((averages[-1] + value) / 2)
    return {"sequence": sequence, "target": averages.stack()}


def eagerly(feed):
    weights = {name: feed[name].detach().requires_grad_() for name in SHAPES}
    loss = network(**feed | weights)["loss"]
    loss.backward()
    return {"loss": loss} | {f"{name}.grad": w.grad for name, w in weights.items()}


def as_program():
    inputs = {name: of.Placeholder(shape, "float32") for name, shape in SHAPES.items()}
    inputs |= dict.fromkeys(("sequence", "target"), of.Placeholder((LENGTH, None, 1), "float32"))
    return of.capture(network, inputs).with_gradients("loss", wrt=list(SHAPES)).run


def train(loss_and_gradients):
    torch.manual_seed(0)
    weights = {name: of.Tensor(torch.randn(shape) * 0.3) for name, shape in SHAPES.items()}
    losses = []
    for _ in range(STEPS):
        found = loss_and_gradients(batch(32) | weights)
        for name, weight in weights.items():
            weight.sub_(found[f"{name}.grad"], alpha=RATE)
        losses.append(found["loss"].item())
    return losses


if __name__ == "__main__":
    losses = train(as_program() if "--program" in sys.argv[1:] else eagerly)
    print(f"loss {losses[0]:.4f} -> {losses[-1]:.4f}")
