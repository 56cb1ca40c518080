"""Small networks on top of the encoder. Each is a function of named arrays, which is all that a model file holds."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch import Tensor

from corefkit.beyond.encoder.threads import device, workers
from corefkit.support.progress import progress

Weights = dict[str, NDArray[np.float16]]
Shapes = Mapping[str, tuple[int, int]]  # each layer's inputs and outputs
Batch = TypeVar("Batch")
FEWEST_STEPS = 60  # a small corpus gets more epochs
DECAY = 0.2
WARM_UP = 0.05  # the share of the steps in which the learning rate rises


def tensor(array: Any, dtype: Any = torch.float32) -> Tensor:
    """It is cast before it moves, since Apple's GPUs have no float64."""
    return torch.tensor(np.asarray(array), dtype=dtype).to(device())


class Network:
    """Layers by name. Dropout acts only if there is a source of randomness, which is in training."""

    def __init__(self, weights: Mapping[str, Any], random: Any = None) -> None:
        self.weights = {name: tensor(array) for name, array in weights.items()}
        self.random = random

    def __call__(self, layer: str, inputs: Tensor) -> Tensor:
        return torch.nn.functional.linear(inputs, self.weights[layer], self.weights[f"{layer} bias"])

    def dropout(self, inputs: Tensor, share: float) -> Tensor:
        if self.random is None:
            return inputs
        kept = self.random.integers(256, size=inputs.shape, dtype=np.uint8) >= 256 * share  # a random byte each
        return inputs * tensor(kept) / (1 - share)

    def words(self, vectors: NDArray[np.float16]) -> Tensor:
        """The encoder's vectors, standardised: a few of their dimensions are a hundred times the others."""
        return (tensor(vectors) - self.weights["mean"]) / self.weights["spread"]


def scale_of(vectors: Sequence[NDArray[np.float16]]) -> Weights:
    """From a few thousand of the words."""
    step = sum(map(len, vectors)) // 4000 + 1
    some = np.vstack([own[place % step :: step] for place, own in enumerate(vectors)]).astype(np.float32)
    return {"mean": some.mean(0).astype(np.float16), "spread": (some.std(0) + 0.01).astype(np.float16)}


def _training(
    network: Network, loss: Callable[[Network, Batch], Tensor], batches: Sequence[Batch], epochs: int, rate: float
) -> Iterator[None]:
    """AdamW at a rate that rises briefly and then falls to nothing. It pauses after each epoch."""
    learned = [weights.requires_grad_() for name, weights in network.weights.items() if name not in ("mean", "spread")]
    optimiser = torch.optim.AdamW(learned, weight_decay=DECAY, fused=True)
    steps = epochs * len(batches)
    for epoch in range(epochs):
        for step, number in enumerate(network.random.permutation(len(batches)), epoch * len(batches)):
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / (WARM_UP * steps), 1 - step / steps)
            optimiser.zero_grad()
            loss(network, batches[number]).backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            optimiser.step()
        yield


def train_each(
    folds: Sequence[Sequence[Batch]],
    loss: Callable[[Network, Batch], Tensor],
    shapes: Shapes,
    scale: Weights,
    *,
    epochs: int,
    rate: float,
    seed: int,
    label: str,
) -> list[Weights]:
    """A network for each list of batches. A layer whose name ends in "score" starts at zero."""
    networks, runs = [], []
    epochs = max(epochs, FEWEST_STEPS // max(1, *map(len, folds)))
    for fold, batches in enumerate(folds):
        random = np.random.default_rng([seed, fold])
        weights: dict[str, Any] = dict(scale)
        for name, (inputs, outputs) in shapes.items():
            weights[name] = random.uniform(-1, 1, (outputs, inputs)) / inputs**0.5
            if name.endswith("score"):
                weights[name] *= 0
            weights[f"{name} bias"] = np.zeros(outputs)
        networks.append(Network(weights, random))
        runs.append(_training(networks[-1], loss, batches, epochs, rate))
    with workers() as pool:
        for _ in progress(range(epochs), label, epochs):
            list(pool.map(next, runs))
    return [{name: array.detach().cpu().half().numpy() for name, array in n.weights.items()} for n in networks]


def outputs(weights: Sequence[Weights], function: Callable[[Network, Batch], Tensor], batches: Sequence[Batch]) -> Any:
    """What the networks give for all the batches, on average."""

    def of_one(own: Weights) -> Any:
        network = Network(own)
        return np.concatenate([np.zeros(0), *(function(network, batch).cpu().numpy() for batch in batches)])

    with workers() as pool:
        return np.mean(list(pool.map(of_one, weights)), axis=0).round(4)


def as_text(weights: Weights) -> str:
    return base64.b64encode(safetensors.numpy.save(weights)).decode()


def _from_text(text: str, shapes: Shapes, width: int) -> Weights:
    try:
        weights: Weights = safetensors.numpy.load(base64.b64decode(text))
    except safetensors.SafetensorError as error:
        raise ValueError(str(error)) from None
    wanted: dict[str, tuple[int, ...]] = {"mean": (width,), "spread": (width,)}
    for name, (inputs, outputs) in shapes.items():
        wanted |= {name: (outputs, inputs), f"{name} bias": (outputs,)}
    if {name: array.shape for name, array in weights.items()} != wanted:
        raise ValueError("a network has other layers than it should")
    if not all(np.isfinite(array).all() for array in weights.values()) or not weights["spread"].all():
        raise ValueError("a weight of a network is not a number")
    return weights


def from_texts(texts: Sequence[str], shapes: Shapes, width: int) -> list[Weights]:
    if not texts:
        raise ValueError("it has no networks")
    return [_from_text(text, shapes, width) for text in texts]
