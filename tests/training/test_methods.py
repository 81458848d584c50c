"""What holds for every method that searches, and for the examples in the docs."""

import pytest

import racecraft
from simulation.registry import discipline_names, get_discipline
from simulation.training.settings import SearchSettings

SEARCHES = [
    (discipline.name, name)
    for discipline in map(get_discipline, discipline_names())
    for name, method in discipline.methods().items()
    if issubclass(method.settings_model, SearchSettings) and name != "tune"
]
BRIEF = {"population": 4, "generations": 2, "repeats": 1, "ticks": 400}
ALONE = {"validation": (), "opponents": (), "coevolution": 0}


@pytest.mark.parametrize(("discipline", "method"), SEARCHES)
def test_an_entry_is_the_same_on_more_workers_and_scores_the_same_in_the_sandbox(
    discipline, method, tmp_path
):
    venue, given = get_discipline(discipline).ordinary_venue, BRIEF | ALONE | {"method": method}
    one, three = (
        racecraft.train(discipline, venue, out=tmp_path / f"{n}.py", seed=4, workers=n, **given)
        for n in (1, 3)
    )
    assert one.out.read_bytes() == three.out.read_bytes()
    (figures,) = one.venues[0]["matches"]
    (result,) = racecraft.run(discipline, venue, one.out, seed=figures["seed"], **one.rules).results
    assert (result.status, result.outcome.score) == ("ok", figures["score"])
