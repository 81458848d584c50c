"""What holds for every method that searches, and for the examples in the docs."""

import re
import subprocess
import sys
from pathlib import Path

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


def test_the_examples_of_tuning_work(tmp_path):
    page = (Path(__file__).parents[2] / "docs/training.md").read_text()
    plain, compiled, script, _ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (driver := tmp_path / "driver.py").write_text(plain)
    tuner = racecraft.Tuner("circuit", "parkland", controller=driver, ticks=500, validation=())
    assert tuner.fitness([200, 2]) > tuner.fitness([50, 2]) > 0

    driver.write_text(compiled)
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    before, after = (
        racecraft.run("circuit", "parkland", tmp_path / name, ticks=3000).results[0].outcome.score
        for name in ("driver.py", "tuned.py")
    )
    assert after > before > 1000
