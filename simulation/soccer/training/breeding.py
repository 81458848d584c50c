"""Genetic programming as an optimizer, with DEAP's trees and operators."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from deap import gp

from simulation.soccer.samples.trees import INPUT
from simulation.soccer.training.programs import DECIMALS, Anatomy, Tree, codes_of
from simulation.soccer.training.settings import Genetic
from simulation.training.optimizers.base import WORST, Optimizer
from simulation.training.space import Vector

SURVIVORS, NOISY_SURVIVORS = 0.02, 0.4  # the share that is reproduced unchanged
MEMORY = 0.95  # how much a trial counts a generation later, when the median has risen
DOUBT = 10  # so many trials with the generation's median are added to a program's own
FIRST_HEIGHTS = 1, 4
LEAF_SHARE = 0.1  # of the points of crossover, as Koza has it
TERM_WEIGHT = 0.4  # its standard deviation


class Individual(NamedTuple):
    """No tree is changed once it is in one, so a child shares all but one with its parent.
    That saves the deep copies which DEAP's own algorithms make."""

    trees: tuple[Tree, ...]
    codes: tuple[list[float], ...]  # of each

    def with_tree(self, place: int, tree: Tree) -> "Individual":
        trees, codes = list(self.trees), list(self.codes)
        trees[place], codes[place] = tree, codes_of(tree)
        return Individual(tuple(trees), tuple(codes))


class Breeder(Optimizer):
    """Where trials change, one trial says more of a program's luck than of its skill. More programs
    then live on, to be tried again, and each is ranked by all the trials that it has had."""

    def __init__(self, settings: Genetic, anatomy: Anatomy, *, is_noisy: bool) -> None:
        self._settings, self._anatomy, self._is_noisy = settings, anatomy, is_noisy
        assert settings.population, "`for_task` fills it in"
        self._population = [self._founder() for _ in range(settings.population)]
        self._totals, self._trials = np.zeros((2, settings.population))

    def ask(self) -> list[Vector]:
        self._asked = [self._anatomy.parameters(each.codes) for each in self._population]
        return self._asked

    def champion(self, fitnesses: Sequence[float]) -> int:
        return self._ranking(fitnesses)[0]

    def tell(self, fitnesses: Sequence[float]) -> None:
        order = self._ranking(fitnesses)
        ranked = [self._population[at] for at in order]
        count = max(round((NOISY_SURVIVORS if self._is_noisy else SURVIVORS) * len(order)), 1)
        self._population = ranked[:count] + [self._child(ranked) for _ in ranked[count:]]
        self._totals = MEMORY * (self._totals + _leads(fitnesses))[order]
        self._trials = MEMORY * (self._trials + 1)[order]
        self._totals[count:] = self._trials[count:] = 0

    def _ranking(self, fitnesses: Sequence[float]) -> list[int]:
        """Of two that are equally good, the shorter comes first."""
        merits = np.array(fitnesses)
        if self._is_noisy:
            merits = (self._totals + _leads(fitnesses)) / (self._trials + 1 + DOUBT)
        return np.lexsort((np.array([len(each) for each in self._asked]), -merits)).tolist()

    def _founder(self) -> Individual:
        trees = tuple(map(self._random_tree, self._anatomy.node_sets))
        return Individual(trees, tuple(map(codes_of, trees)))

    def _random_tree(self, nodes: Any) -> Tree:
        while len(tree := gp.genHalfAndHalf(nodes, *FIRST_HEIGHTS)) > self._settings.nodes:
            pass
        return gp.PrimitiveTree(tree)

    def _parent(self, ranked: Sequence[Individual]) -> Individual:
        return ranked[min(random.choices(range(len(ranked)), k=self._settings.tournament))]

    def _child(self, ranked: Sequence[Individual]) -> Individual:
        """One tree differs from its parent's, unless that would have grown too large."""
        parent, node_sets = self._parent(ranked), self._anatomy.node_sets
        place = random.choice(self._anatomy.used(parent.codes))
        tree, nodes = gp.PrimitiveTree(parent.trees[place]), node_sets[place]
        if random.random() < self._settings.crossover:
            alike = [at for at, each in enumerate(node_sets) if each is nodes]
            donor = self._parent(ranked).trees[random.choice(alike)]
            tree[_crossing_point(tree)] = donor[_crossing_point(donor)]
        else:
            _mutate(tree, nodes)
        return parent.with_tree(place, tree) if len(tree) <= self._settings.nodes else parent


def _leads(fitnesses: Sequence[float]) -> Vector:
    """Over the median, since some generations' trials are easier than others."""
    return np.array(fitnesses) - median([each for each in fitnesses if each > WORST] or [0.0])


def _crossing_point(tree: Tree) -> slice:
    """DEAP's crossovers spare the root, so one wheel's whole tree could never reach the other."""
    wants_leaf = len(tree) == 1 or random.random() < LEAF_SHARE
    while (tree[at := random.randrange(len(tree))].arity == 0) != wants_leaf:
        pass
    return tree.searchSubtree(at)


def _mutate(tree: Tree, nodes: Any) -> None:
    (mutation,) = random.choices(list(_MUTATIONS), list(_MUTATIONS.values()))
    mutation(tree, nodes)


def _add_a_term(tree: Tree, nodes: Any) -> None:
    """The one change of shape whose effect is small, so that a program can improve by degrees."""
    part = tree.searchSubtree(random.choice((0, random.randrange(len(tree)))))
    weight = _constant(nodes, random.gauss(0, TERM_WEIGHT))
    term = [nodes.mapping["*"], weight, *gp.genGrow(nodes, 0, 1)]
    tree[part] = [nodes.mapping["+"], *tree[part], *term]


def _nudge_a_constant(tree: Tree, nodes: Any) -> None:
    if places := [at for at, node in enumerate(tree) if node.name == "constant"]:
        value = tree[at := random.choice(places)].value
        tree[at] = _constant(nodes, random.gauss(value, 0.05 + 0.3 * abs(value)))
    else:
        _add_a_term(tree, nodes)


def _constant(nodes: Any, value: float) -> Any:
    node = nodes.mapping["constant"]()
    node.value = round(max(1 - INPUT, min(INPUT - 1, value)), DECIMALS) + 0.0  # never -0
    return node


# With how often each is chosen.
_MUTATIONS: dict[Callable[[Tree, Any], Any], int] = {
    gp.mutNodeReplacement: 1,
    gp.mutInsert: 1,
    lambda tree, nodes: gp.mutShrink(tree): 1,
    lambda tree, nodes: gp.mutUniform(tree, partial(gp.genGrow, min_=0, max_=2), nodes): 1,
    _nudge_a_constant: 2,
    _add_a_term: 4,
}
