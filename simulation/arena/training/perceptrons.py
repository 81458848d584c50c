"""Trains WoxBot's perceptrons, and writes them into its source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.arena.discipline import DISCIPLINE
from simulation.arena.floor import floor_of
from simulation.arena.rules import Rules
from simulation.arena.samples import eyes
from simulation.arena.training.views import Labels, labelled_views
from simulation.discipline import Json, Venue
from simulation.entry.model import Entry
from simulation.seeds import derive_seed
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Trained
from simulation.training.source import joined, with_parameters

KINDS = ("pyramids", "cubes")
PLACES = ("none", "left", "centre", "right")
WEIGHT_COUNT = eyes.FIRST_LAYER + eyes.SECOND_LAYER
TEST_SHARE = 0.2
BATCH = 256
DECIMALS = 2
GOOD_ENOUGH = 0.9
CHECKPOINTS = 100  # at most, from which a run can resume
_RENDERING_SHARE = 0.5  # of the time

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Lesson:
    """Views as the two perceptrons get them, and the right answers."""

    retinas: Floats
    labels: Labels

    @classmethod
    def of(cls, venue: Venue, rules: Rules, seed: int, count: int) -> "Lesson":
        batches = labelled_views(floor_of(venue), rules, seed, count)
        return cls.joined([cls(_retinas(images), labels) for images, labels in batches])

    @classmethod
    def joined(cls, lessons: list["Lesson"]) -> "Lesson":
        return cls(
            np.concatenate([lesson.retinas for lesson in lessons], axis=1),
            np.concatenate([lesson.labels for lesson in lessons], axis=1),
        )

    def marks(self, kind: int, weights: Floats) -> NDArray[np.bool_]:
        """Which views a perceptron gets right."""
        _, outputs = eyes.activate(eyes.perceptron(weights), self.retinas[kind])
        return np.equal(outputs.argmax(axis=1), self.labels[kind])


def _retinas(images: NDArray[np.uint8]) -> Floats:
    pooling = eyes.pooling_for(width=images.shape[2])
    kinds = zip(*map(eyes.filters, images), strict=True)
    return np.array([[eyes.retina(pixels, pooling) for pixels in kind] for kind in kinds])


def train(job: Job) -> Trained:
    settings, rules, share = job.settings, Rules.of(job.rules), _RENDERING_SHARE / len(job.venues)
    views_each = -(-settings.views // len(job.venues))
    tests_each = int(np.ceil(views_each * TEST_SHARE))
    lessons, tests = [], []
    for index, venue in enumerate(job.venues):
        lessons.append(Lesson.of(venue, rules, derive_seed(job.seed, "learn", index), views_each))
        tests.append(Lesson.of(venue, rules, derive_seed(job.seed, "test", index), tests_each))
        job.progress(share * len(lessons))
    lesson, test = Lesson.joined(lessons), Lesson.joined(tests)

    pair, history = _learn(job, lesson, test)
    figures = [_figures(venue, each, pair) for venue, each in zip(job.venues, tests, strict=True)]
    return Trained(
        entry=_entry(pair, job.command),
        curves=(_curve(np.array(history)),),
        ticks=(views_each + tests_each) * len(job.venues),
        evaluations=settings.epochs,
        best_fitness=float(np.mean(history[-1])),
        venues=tuple(figures),
        warnings=tuple(_warnings(test, pair)),
    )


class _Learner:
    """One perceptron, and Adam on its cross-entropy."""

    def __init__(self, job: Job, kind: int, lesson: Lesson) -> None:
        self._settings = job.settings
        self._inputs, self._labels = lesson.retinas[kind], lesson.labels[kind]
        self.rng = np.random.default_rng(derive_seed(job.seed, "weights", kind))
        # The weights, and the running means of their slopes and of those squared.
        self.numbers = np.zeros((3, WEIGHT_COUNT))
        self.numbers[0] = self.rng.uniform(-0.3, 0.3, WEIGHT_COUNT)

    @property
    def written(self) -> Floats:
        return self.numbers[0].round(DECIMALS) + 0.0  # never -0.0

    def learn(self, epoch: int) -> None:
        (weights, mean, mean_square), settings = self.numbers, self._settings
        batches = -(-len(self._labels) // BATCH)
        order = np.array_split(self.rng.permutation(len(self._labels)), batches)
        for step, batch in enumerate(order, epoch * batches + 1):
            rate = settings.learning_rate * (1 - (step - 1) / (batches * settings.epochs))
            slope = gradient(weights, self._inputs[batch], self._labels[batch])
            mean += 0.1 * (slope - mean)
            mean_square += 0.001 * (slope * slope - mean_square)
            spread = np.sqrt(mean_square / (1 - 0.999**step)) + 1e-8
            weights -= rate * mean / (1 - 0.9**step) / spread


def _learn(job: Job, lesson: Lesson, test: Lesson) -> tuple[list[Floats], list[list[float]]]:
    """The weights, and the shares of right answers at first and after each epoch."""
    learners = [_Learner(job, kind, lesson) for kind in range(len(KINDS))]
    epochs = range(job.settings.epochs)

    def marks() -> list[float]:
        return [float(test.marks(kind, each.written).mean()) for kind, each in enumerate(learners)]

    def go_through(stretch: range) -> tuple[list[list[float]], list[Any]]:
        shares = []
        for epoch in stretch:
            for learner in learners:
                learner.learn(epoch)
            shares.append(marks())
            job.progress(_RENDERING_SHARE + (1 - _RENDERING_SHARE) * (epoch + 1) / len(epochs))
        return shares, [(each.numbers.tolist(), each.rng.bit_generator.state) for each in learners]

    history, length = [marks()], -(-len(epochs) // CHECKPOINTS)
    for first in epochs[::length]:
        given = (each.numbers.tobytes() for each in learners)
        shares, states = job.journal.step(given, partial(go_through, epochs[first:][:length]))
        history += shares
        for learner, (numbers, rng_state) in zip(learners, states, strict=True):
            learner.numbers[:], learner.rng.bit_generator.state = numbers, rng_state
    return [each.written for each in learners], history


def gradient(weights: Floats, inputs: Floats, labels: NDArray[np.int64]) -> Floats:
    """Of the mean cross-entropy, by back-propagation, in the order of the weights."""
    layers = eyes.perceptron(weights)
    hidden, outputs = eyes.activate(layers, inputs)
    odds = np.exp(outputs - outputs.max(axis=1, keepdims=True))
    at_outputs = odds / odds.sum(axis=1, keepdims=True) - np.eye(eyes.ANSWERS)[labels]
    at_hidden = at_outputs @ layers[2].T * (1 - hidden * hidden)
    parts = (
        inputs.T @ at_hidden,
        at_hidden.sum(axis=0),
        hidden.T @ at_outputs,
        at_outputs.sum(axis=0),
    )
    return np.concatenate(parts, axis=None) / len(labels)


def _entry(pair: Sequence[Floats], command: str) -> Entry:
    weights, source = dict(zip(KINDS, pair, strict=True)), joined(DISCIPLINE.sample("simple"))
    source = with_parameters(source, weights, weights, command, "WEIGHTS")
    return Entry({"controller.py": source.encode()})


def _figures(venue: Venue, test: Lesson, pair: Sequence[Floats]) -> Json:
    right = {
        f"{name}_right": test.marks(kind, pair[kind]).mean() for kind, name in enumerate(KINDS)
    }
    return {"name": venue.name} | {name: round(float(share), 6) for name, share in right.items()}


def _warnings(test: Lesson, pair: Sequence[Floats]) -> Iterator[str]:
    for kind, name in enumerate(KINDS):
        marks = test.marks(kind, pair[kind])
        if missing := [place for at, place in enumerate(PLACES) if at not in test.labels[kind]]:
            yield (
                f"For {name}, no test view had the answer {' or '.join(missing)}, so it may not "
                "have been learned. Add views, or another arena."
            )
        elif marks.mean() < GOOD_ENOUGH:
            yield f"For {name}, only {marks.mean():.0%} of answers are right. Add views or epochs."


def _curve(history: Floats) -> Curve:
    return Curve(
        venue="All arenas",
        x=Column("epoch", range(len(history)), "Epoch"),
        columns=tuple(
            Column(f"{name}_wrong_percent", (100 - 100 * shares).tolist(), name.capitalize())
            for name, shares in zip(KINDS, history.T, strict=True)
        ),
        y_label="Wrong answers on unseen views (%)",
    )
