"""Tensor arrays. Each case runs eagerly, on the facade, and through a captured program."""

import numpy as np
import pytest
import torch

import opforge as of


def eagerly(fn, **feed):
    return fn(**{name: x.clone() for name, x in feed.items()})


def on_the_facade(fn, **feed):
    return fn(**{name: of.Tensor(x.clone()) for name, x in feed.items()})


def captured(fn, **feed):
    inputs = {name: of.Placeholder((None, *x.shape[1:]), x.dtype) for name, x in feed.items()}
    return of.capture(fn, inputs).run(feed)


@pytest.fixture(params=[eagerly, on_the_facade, captured])
def run(request):
    return request.param


def lists(array):
    return [item.tolist() for item in array]


X = torch.tensor([1.0, 2.0])


def test_writing_appends_at_the_length_and_replaces_below(run):
    def fn(x):
        array = of.array_write(x, 0)
        assert of.array_write(x * 2, torch.tensor([1], dtype=torch.int32), array) is array
        of.array_write(x.sum(), of.tensor(2), array)
        of.array_write(-x, np.int64(0), array)
        return {"array": array, "read": of.array_read(array, 1), "length": of.array_length(array)}

    found = run(fn, x=X)
    assert lists(found["array"]) == [[-1, -2], [2, 4], 3]
    assert found["read"].tolist() == [2, 4]
    assert (found["length"].dtype, found["length"].item()) == (torch.int64, 3)
    kind = of.Tensor if run is on_the_facade else torch.Tensor
    assert type(found["read"]) is type(found["length"]) is kind


def test_it_is_a_sequence(run):
    def fn(x):
        array = of.create_array("float32", [x, x + 1])
        array.append(array[0] + array[-1])
        array[0] = sum(array)
        assert len(array) == 3
        return {"stacked": array.stack(), "across": array.stack(1)}

    found = run(fn, x=X)
    assert found["stacked"].tolist() == [[6, 10], [2, 3], [3, 5]]
    assert found["across"].shape == (2, 3)


def test_an_index_is_read_when_the_call_is_made(run):
    def fn(x):
        i, array = of.zeros(1, "int64"), of.create_array(x.dtype)
        for k in range(3):
            of.array_write(x + k, i, array)
            of.increment(i)
        positions = of.create_array("int64", [i - 2])
        return {"array": array, "i": i, "read": array[positions[0]]}

    found = run(fn, x=X)
    assert lists(found["array"]) == [[1, 2], [2, 3], [3, 4]]
    assert (found["i"].tolist(), found["read"].tolist()) == ([3], [2, 3])


def test_an_item_is_the_value_at_the_time_of_the_write(run):
    def fn(x):
        counter = torch.zeros(1)
        array = of.create_array("float32", [x, counter])
        x.add_(10)
        of.increment(counter)
        array[0].mul_(0)
        return {"array": array, "x": x}

    found = run(fn, x=X)
    assert (lists(found["array"]), found["x"].tolist()) == ([[1, 2], [0]], [11, 12])


def test_arrays_like_and_sums(run):
    def fn(x):
        array = of.create_array("float32", [x, x.sum()])
        sevens = of.create_array_like(array, 7)
        return {"sevens": sevens, "sum": of.add_n_array([array, sevens, array])}

    found = run(fn, x=X)
    assert lists(found["sevens"]) == [[7, 7], 7]
    assert lists(found["sum"]) == [[9, 11], 13]
    assert found["sum"].dtype is torch.float32


def _twice(x):
    array = of.create_array("float32", [x * 100, x * x])
    array[0] = x
    total = of.add_n_array([array, array])
    return {"loss": of.sum(array[1] + 3 * of.array_read(array, 1) + total[0])}


def test_gradients_flow_to_the_write_and_add_up():
    x = X.clone().requires_grad_()
    _twice(x)["loss"].backward()
    program = of.capture(_twice, {"x": of.Placeholder((None,))}).with_gradients("loss", ["x"])
    assert x.grad.tolist() == program.run({"x": X})["x.grad"].tolist() == [10, 18]


def test_the_gradient_of_an_array_is_an_array():
    def fn(x):
        states = of.create_array("float32", [torch.ones(2)])
        for _ in range(2):
            states.append(states[-1] * 2 * x)
        states.append(x.sum())
        return {"states": states, "loss": of.sum(states[2])}

    program = of.capture(fn, {"x": of.Placeholder((2,))}).with_gradients("loss", ["states"])
    found = program.run({"x": X})["states.grad"]
    assert isinstance(found, of.TensorArray)
    assert lists(found) == [[4, 16], [2, 4], [1, 1], 0]


def _one(x):
    return of.array_write(x, 0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: of.array_write(x, 2, _one(x)), IndexError, "item 2 of an array of length 1"),
        (lambda x: of.array_write(x, 1), IndexError, "length 0"),
        (lambda x: of.array_write(x, -1, _one(x)), IndexError, "item -1"),
        (lambda x: of.array_read(_one(x), 1), IndexError, "no item 1"),
        (lambda x: _one(x)[-2], IndexError, "no item -2"),
        (lambda x: of.array_read([x], 0), TypeError, "must be a TensorArray"),
        (lambda x: of.array_write(x, 0, []), TypeError, "must be a TensorArray"),
        (lambda x: of.array_length(x), TypeError, "must be a TensorArray"),
        (lambda x: of.create_array_like(x, 1), TypeError, "must be a TensorArray"),
        (lambda x: of.array_write(np.ones(2), 0), TypeError, "must be a tensor"),
        (lambda x: of.create_array("float32", [1.0]), TypeError, "must be a tensor"),
        (lambda x: of.create_array("float32", x), TypeError, "list of tensors"),
        (lambda x: _one(x).append(of.cast(x, "int32")), TypeError, "holds float32"),
        (lambda x: _one(x)[0.0], TypeError, "must be an int"),
        (lambda x: _one(x)[True], TypeError, "must be an int"),
        (lambda x: _one(x)[torch.zeros(1)], TypeError, "int32 or int64"),
        (lambda x: _one(x)[of.zeros(2, "int64")], ValueError, "one element"),
        (lambda x: of.create_array("float32").stack(), ValueError, "empty"),
        (lambda x: of.create_array("float32", [x.sum(), of.ones(1)]).stack(), ValueError, "item 1"),
        (lambda x: of.add_n_array([_one(x), of.create_array("float32")]), ValueError, "length"),
        (lambda x: of.add_n_array([_one(x), _one(x > 0)]), TypeError, "holds bool"),
        (lambda x: of.add_n_array([]), ValueError, "empty"),
    ],
)
def test_mistakes(run, call, error, message):
    with pytest.raises(error, match=message):
        run(call, x=X)


def _written_counter(i):
    counter = torch.zeros(1, dtype=torch.int64)
    of.increment(counter, i)
    return counter


@pytest.mark.parametrize(
    "index",
    [lambda i: i, lambda i: i.shape[0] - 1, _written_counter, lambda i: _written_counter(i) * 1],
)
def test_an_index_that_depends_on_a_feed_is_refused_at_capture(index):
    with pytest.raises(TypeError, match=r"index of a TensorArray.*fed data"):
        of.capture(lambda i: {"y": _one(i)[index(i)]}, {"i": of.Placeholder((None,), "int64")})
