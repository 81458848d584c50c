"""Track files, and the tracks that are shipped or generated."""

import json

import pytest
from click.testing import CliRunner
from PIL import Image

from racecraft.cli import racecraft
from simulation.errors import BadInput
from simulation.racetrack.discipline import DISCIPLINE
from simulation.racetrack.track import track_of
from tests.racetrack.driving import venue_of

GRID = ["#FF#", "....", "S..."]
CLEAN = "3,4\n#FF#\n....\nS...\n"
SPACED = "4\n3\nXGGX\n    \nS   \n"


def grid_of(data):
    data = data.encode() if isinstance(data, str) else data
    return DISCIPLINE.read_venue("t.txt", data).document["grid"]


@pytest.mark.parametrize(
    "data",
    [
        *(text.replace("\n", end) for text in (CLEAN, SPACED) for end in ("\r\n", "\r", "\r\r\n")),
        *(text.replace("\n", end) for text in (CLEAN, SPACED) for end in ("\n\n", " \t\n")),
        *(CLEAN.replace("3,4", header) for header in ("3 4", "3; 4", "3\t4", "3x4", '"3,4"')),
        *(CLEAN.lower(), CLEAN.strip(), f"\n \n{CLEAN}\n \n"),
        *(SPACED.removesuffix("\n"), f"\n{SPACED}\n    \n", SPACED.replace(" ", "o")),
        "dim: 3 4\nxggx\n....\ns...",
    ],
)
def test_a_file_gives_the_same_grid_however_it_was_saved(data):
    assert grid_of(data) == GRID


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1: The file is empty"),
        ("\n#FF#\nS...", "Line 2: The header must give"),
        (CLEAN.replace("3,4", "4,3"), "Line 1: .* The two numbers are swapped"),
        (CLEAN.replace("3,4", "5,4"), "Line 1: The header gives 5 rows, but the grid has 3"),
        (CLEAN.replace("3,4", "2,4"), "Line 1: The header gives 2 rows, but the grid has 3"),
        (CLEAN.replace("3,4", "3,9"), "Line 1: .* 9 columns"),
        (CLEAN.replace("3,4", "3,501"), "Line 1: A track may have 1 to 500"),
        (CLEAN.replace("....", "\n..."), "Line 4: This row has 3 cells"),
        (CLEAN.replace("....", ". .."), "Line 3, column 2: ' ' is not a cell"),
        (CLEAN.replace("S", "\u017f"), "Line 4, column 1: .* is not a cell"),
        (SPACED.replace("S   ", "S"), "Line 5: This row has 1 cell,"),
        (CLEAN.replace("S", "."), "Line 2 to line 4: There is no start"),
        (CLEAN.replace("F", "."), "Line 2 to line 4: There is no finish"),
        (CLEAN.replace("....", "####"), "Line 2, column 2: .* unreachable .* line 4, column 1"),
        ("1,5\nSF.#S", "unreachable from the start on line 2, column 5"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        grid_of(text)


@pytest.mark.parametrize("rows", [(), ("",), ("SF", "."), ("S?F",), ("S#F",), (1,)])
def test_a_forged_document_never_reaches_a_kernel(rows):
    with pytest.raises(BadInput):
        DISCIPLINE.world(venue_of(*rows), DISCIPLINE.rules({}), 0, [{}])


def test_generated_tracks_are_valid_long_and_all_different():
    tracks = [track_of(DISCIPLINE.generate_venue(seed)) for seed in range(30)]
    assert len({track.grid for track in tracks}) == len(tracks)
    assert all(track.distances[y, x] > 200 for track in tracks for x, y in track.starts)
    assert DISCIPLINE.generate_venue(3).document["grid"] == list(tracks[3].grid)


def test_the_command_gives_the_optimum_under_the_rules_and_a_picture(tmp_path):
    file, png = tmp_path / "line.txt", tmp_path / "line.png"
    file.write_text("1,3\nS.F")
    options = ["--set", "failure=0.5", "--set", "crash=restart", "--json", "--png", str(png)]
    done = CliRunner().invoke(racecraft, ["venue", "racetrack", str(file), *options])
    assert json.loads(done.stdout)["optimal_moves"] == 3  # two tries to move off, and one move
    with Image.open(png) as picture:
        assert picture.size == (1200, 400)
