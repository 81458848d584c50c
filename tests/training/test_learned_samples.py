import pytest

import racecraft

SAMPLES = ["sample:neat", "sample:rules", "sample:td"]


@pytest.mark.parametrize("preset", ["scr", "2008"])
def test_they_finish_a_race_together_on_a_track_that_none_has_seen(preset):
    match = racecraft.run(
        "circuit", "crossover", *SAMPLES[::-1], laps=1, preset=preset, trusted=True
    )
    assert [result.outcome.finished for result in match.results] == [True] * 3
