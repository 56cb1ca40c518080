"""Small networks on top of the encoder. Each is a function of named arrays, which is all that a model file holds."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch import Tensor

from corefkit.beyond.encoder.threads import device, workers
from corefkit.document import Document
from corefkit.support.progress import progress
from corefkit.support.splitters import OutOfFold, folds, out_of_fold

Weights = dict[str, NDArray[np.float16]]
Shapes = Mapping[str, tuple[int, int]]  # each layer's inputs and outputs
Batch = TypeVar("Batch")
Step = list[Any]  # of examples, each of which has a `batch` with the `vectors` of its words
FOLDS = 4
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


def _scale_of(vectors: Sequence[NDArray[np.float16]]) -> Weights:
    """From a few thousand of the words."""
    step = sum(map(len, vectors)) // 4000 + 1
    some = np.vstack([own[place % step :: step] for place, own in enumerate(vectors)]).astype(np.float32)
    return {"mean": some.mean(0).astype(np.float16), "spread": (some.std(0) + 0.01).astype(np.float16)}


class Task(NamedTuple):
    """What a network is to learn, and how."""

    name: str
    loss: Callable[[Network, Any], Tensor]  # of an example
    steps: Callable[[list[Any]], list[Step]]  # which examples are learned from together
    epochs: int
    rate: float


def _untrained(shapes: Shapes, scale: Weights, random: np.random.Generator) -> Network:
    """A layer whose name ends in "score" starts at zero."""
    weights: dict[str, Any] = dict(scale)
    for name, (inputs, outputs) in shapes.items():
        weights[name] = random.uniform(-1, 1, (outputs, inputs)) / inputs**0.5
        if name.endswith("score"):
            weights[name] *= 0
        weights[f"{name} bias"] = np.zeros(outputs)
    return Network(weights, random)


def _training(network: Network, task: Task, steps: Sequence[Step], epochs: int) -> Iterator[None]:
    """AdamW at a rate that rises briefly and then falls to nothing. It pauses after each epoch."""
    learned = [weights.requires_grad_() for name, weights in network.weights.items() if name not in ("mean", "spread")]
    optimiser = torch.optim.AdamW(learned, weight_decay=DECAY, fused=True)
    total = epochs * len(steps)
    for epoch in range(epochs):
        for done, number in enumerate(network.random.permutation(len(steps)), epoch * len(steps)):
            optimiser.param_groups[0]["lr"] = task.rate * min((done + 1) / (WARM_UP * total), 1 - done / total)
            optimiser.zero_grad()
            torch.stack([task.loss(network, example) for example in steps[number]]).sum().backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            optimiser.step()
        yield


def fit_networks(
    task: Task, shapes: Shapes, seed: int, examples: list[Any], documents: Sequence[Document], sources: Sequence[str]
) -> OutOfFold[Weights]:
    """Each network leaves a fold of the documents out. With a single fold there is one network, which sees them all.

    `examples` has a list for each document.
    """

    def fit_each(training_sets: list[list[Any]]) -> list[Weights]:
        lessons = [task.steps([example for document in own for example in document]) for own in training_sets]
        scale = _scale_of([example.batch.vectors for steps in lessons for step in steps for example in step])
        epochs = max(task.epochs, FEWEST_STEPS // max(1, *map(len, lessons)))
        networks = [_untrained(shapes, scale, np.random.default_rng([seed, fold])) for fold in range(len(lessons))]
        runs = [_training(network, task, steps, epochs) for network, steps in zip(networks, lessons, strict=True)]
        with workers() as pool:
            for _ in progress(range(epochs), task.name, epochs):
                list(pool.map(next, runs))
        return [{name: array.detach().cpu().half().numpy() for name, array in n.weights.items()} for n in networks]

    found = out_of_fold(examples, folds(documents, sources, FOLDS), fit_each)
    if found.models:
        return found
    (network,) = fit_each([examples])
    return OutOfFold([network], dict.fromkeys(range(len(examples)), network))


def outputs(weights: Sequence[Weights], function: Callable[[Network, Batch], Tensor], batches: Sequence[Batch]) -> Any:
    """What the networks give for all the batches, on average."""

    def of_one(own: Weights) -> Any:
        network = Network(own)
        return np.concatenate([np.zeros(0), *(function(network, batch).cpu().numpy() for batch in batches)])

    with workers() as pool:
        return np.mean(list(pool.map(of_one, weights)), axis=0).round(4)


def as_texts(networks: Sequence[Weights]) -> list[str]:
    return [base64.b64encode(safetensors.numpy.save(weights)).decode() for weights in networks]


def from_texts(texts: Sequence[str], shapes: Shapes, width: int) -> list[Weights]:
    try:
        networks: list[Weights] = [safetensors.numpy.load(base64.b64decode(text)) for text in texts]
    except safetensors.SafetensorError as error:
        raise ValueError(str(error)) from None
    if not networks:
        raise ValueError("it has no networks")
    wanted: dict[str, tuple[int, ...]] = {"mean": (width,), "spread": (width,)}
    for name, (inputs, outputs) in shapes.items():
        wanted |= {name: (outputs, inputs), f"{name} bias": (outputs,)}
    for weights in networks:
        if {name: array.shape for name, array in weights.items()} != wanted:
            raise ValueError("a network has other layers than it should")
        if not all(np.isfinite(array).all() for array in weights.values()) or not weights["spread"].all():
            raise ValueError("a weight of a network is not a number")
    return networks
