"""Trains WoxBot's perceptrons, and writes them into its source."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulation.arena.floor import floor_of
from simulation.arena.rules import Rules
from simulation.arena.samples import simple
from simulation.arena.samples.simple import ANSWERS, Perceptron, retinas
from simulation.arena.training.views import Labels, labelled_views
from simulation.discipline import Json, Venue
from simulation.entry.model import Entry
from simulation.seeds import derive_seed
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Trained

KINDS = ("pyramids", "cubes")
PLACES = ("none", "left", "centre", "right")
TEST_SHARE = 0.2
BATCH = 256
DECIMALS = 2
GOOD_ENOUGH = 0.9
_RENDERING_SHARE = 0.5  # of the time
_WEIGHTS_BEGIN = '\nWEIGHTS = """\n'

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Lesson:
    """Views as the two perceptrons get them, and the right answers."""

    retinas: Floats
    labels: Labels

    @classmethod
    def of(cls, venue: Venue, rules: Rules, seed: int, count: int) -> "Lesson":
        batches = labelled_views(floor_of(venue), rules, seed, count)
        return cls.joined([cls(retinas(images), labels) for images, labels in batches])

    @classmethod
    def joined(cls, lessons: list["Lesson"]) -> "Lesson":
        return cls(
            np.concatenate([lesson.retinas for lesson in lessons], axis=1),
            np.concatenate([lesson.labels for lesson in lessons], axis=1),
        )

    def marks(self, kind: int, perceptron: Perceptron) -> NDArray[np.bool_]:
        """Which views it gets right."""
        return np.equal(perceptron.answer(self.retinas[kind]), self.labels[kind])


def train(job: Job) -> Trained:
    settings, rules, share = job.settings, Rules(**job.rules), _RENDERING_SHARE / len(job.venues)
    views_each = -(-settings.views // len(job.venues))
    tests_each = int(np.ceil(views_each * TEST_SHARE))
    lessons, tests = [], []
    for index, venue in enumerate(job.venues):
        lessons.append(Lesson.of(venue, rules, derive_seed(job.seed, "learn", index), views_each))
        tests.append(Lesson.of(venue, rules, derive_seed(job.seed, "test", index), tests_each))
        job.progress(share * len(lessons))
    lesson, test = Lesson.joined(lessons), Lesson.joined(tests)

    learners = [_epochs(job, kind, lesson) for kind in range(len(KINDS))]
    history = []
    for epoch, weights in enumerate(zip(*learners, strict=True)):
        pair = list(map(Perceptron, weights))
        history.append([test.marks(*each).mean() for each in enumerate(pair)])
        job.progress(_RENDERING_SHARE + (1 - _RENDERING_SHARE) * epoch / settings.epochs)

    figures = [_figures(venue, each, pair) for venue, each in zip(job.venues, tests, strict=True)]
    return Trained(
        entry=Entry({"controller.py": _source(np.array(weights)).encode()}),
        curves=(_curve(np.array(history)),),
        ticks=(views_each + tests_each) * len(job.venues),
        evaluations=settings.epochs,
        best_fitness=float(np.mean(history[-1])),
        venues=tuple(figures),
        warnings=tuple(_warnings(test, pair)),
    )


def _epochs(job: Job, kind: int, lesson: Lesson) -> Iterator[Floats]:
    """Adam on the cross-entropy. Gives the weights at first, and after each epoch as written."""
    inputs, labels = lesson.retinas[kind], lesson.labels[kind]
    rng = np.random.default_rng(derive_seed(job.seed, "weights", kind))
    weights = rng.uniform(-0.3, 0.3, Perceptron.SIZE)
    mean, mean_square = np.zeros((2, Perceptron.SIZE))
    batches, step = -(-len(labels) // BATCH), 0
    yield weights.copy()
    for _ in range(job.settings.epochs):
        for batch in np.array_split(rng.permutation(len(labels)), batches):
            rate = job.settings.learning_rate * (1 - step / (batches * job.settings.epochs))
            step += 1
            slope = gradient(Perceptron(weights), inputs[batch], labels[batch])
            mean += 0.1 * (slope - mean)
            mean_square += 0.001 * (slope * slope - mean_square)
            spread = np.sqrt(mean_square / (1 - 0.999**step)) + 1e-8
            weights -= rate * mean / (1 - 0.9**step) / spread
        yield weights.round(DECIMALS) + 0.0  # never -0.0


def gradient(perceptron: Perceptron, inputs: Floats, labels: NDArray[np.int64]) -> Floats:
    """Of the mean cross-entropy, by back-propagation, in the order of the weights."""
    hidden, outputs = perceptron.activate(inputs)
    odds = np.exp(outputs - outputs.max(axis=1, keepdims=True))
    at_outputs = odds / odds.sum(axis=1, keepdims=True) - np.eye(ANSWERS)[labels]
    at_hidden = at_outputs @ perceptron.second[:-1].T * (1 - hidden * hidden)
    parts = (
        inputs.T @ at_hidden,
        at_hidden.sum(axis=0),
        hidden.T @ at_outputs,
        at_outputs.sum(axis=0),
    )
    return np.concatenate(parts, axis=None) / len(labels)


def _source(weights: Floats) -> str:
    code = Path(simple.__file__).read_text("utf-8").partition(_WEIGHTS_BEGIN)[0]
    blocks = (textwrap.fill(" ".join(f"{w:g}" for w in row), 100) for row in weights)
    return code + _WEIGHTS_BEGIN + "\n\n".join(blocks) + '\n"""\n'


def _figures(venue: Venue, test: Lesson, pair: list[Perceptron]) -> Json:
    right = {
        f"{name}_right": test.marks(kind, pair[kind]).mean() for kind, name in enumerate(KINDS)
    }
    return {"name": venue.name} | {name: round(float(share), 6) for name, share in right.items()}


def _warnings(test: Lesson, pair: list[Perceptron]) -> Iterator[str]:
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
