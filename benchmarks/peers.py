"""The same training in scikit-learn and in eager PyTorch: same start, float64, same update rule."""

import warnings
from collections.abc import Callable

import numpy as np
import torch
from sklearn.neural_network import MLPClassifier, MLPRegressor

import backprop_lab as bl

Job = Callable[[], bl.Network]
RATES = {"gd": 0.1, "adam": 0.001}


def ours(net: bl.Network, X: np.ndarray, Y: np.ndarray, epochs: int, batch: int | None) -> Job:
    rule = "adam" if batch else "gd"
    return lambda: bl.train(net, X, Y, rule, RATES[rule], epochs=epochs, batch_size=batch).network


def scikit(net: bl.Network, X: np.ndarray, Y: np.ndarray, epochs: int, batch: int | None) -> Job:
    y = Y.argmax(axis=1) if net.output == "softmax" else Y.squeeze()
    model = (MLPRegressor if net.output == "linear" else MLPClassifier)(
        hidden_layer_sizes=net.sizes[1:-1],
        activation=net.hidden.replace("sigmoid", "logistic"),
        solver="adam" if batch else "sgd",
        learning_rate_init=RATES["adam" if batch else "gd"],
        batch_size=batch or len(X),
        shuffle=bool(batch),
        momentum=0,
        nesterovs_momentum=False,
        alpha=0,
        n_iter_no_change=10**9,
        warm_start=True,
        random_state=0,
    )

    def fit(epochs: int) -> None:
        with warnings.catch_warnings(action="ignore"):
            model.set_params(max_iter=epochs).fit(X, y)

    def job() -> bl.Network:
        model.coefs_ = [w.copy() for w in net.W.values()]
        model.intercepts_ = [b.copy() for b in net.b.values()]
        fit(epochs)
        return net.with_parameters(np.concatenate(model.coefs_ + model.intercepts_, axis=None))

    fit(1)  # so that it accepts our starting weights
    return job


def pytorch(net: bl.Network, X: np.ndarray, Y: np.ndarray, epochs: int, batch: int | None) -> Job:
    functional = torch.nn.functional
    inputs = torch.tensor(X)
    targets = torch.tensor(Y.argmax(axis=1) if net.output == "softmax" else Y)
    loss = {
        "linear": lambda z, y: functional.mse_loss(z, y) / 2,
        "sigmoid": functional.binary_cross_entropy_with_logits,
        "softmax": functional.cross_entropy,
    }[net.output]
    g = getattr(torch, net.hidden)

    def job() -> bl.Network:
        torch.manual_seed(0)
        W = [torch.tensor(w, requires_grad=True) for w in net.W.values()]
        b = [torch.tensor(v, requires_grad=True) for v in net.b.values()]
        rule = torch.optim.Adam if batch else torch.optim.SGD
        optimizer = rule(W + b, lr=RATES["adam" if batch else "gd"])
        for _ in range(epochs):
            for rows in torch.randperm(len(X)).split(batch) if batch else [slice(None)]:
                a = inputs[rows]
                for weights, biases in zip(W[:-1], b):
                    a = g(torch.addmm(biases, a, weights))
                optimizer.zero_grad()
                loss(torch.addmm(b[-1], a, W[-1]), targets[rows]).backward()
                optimizer.step()
        return net.with_parameters(np.concatenate([p.detach().numpy() for p in W + b], axis=None))

    return job
