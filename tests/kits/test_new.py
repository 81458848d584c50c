"""`racecraft new`."""

import shlex

import pytest
from click.testing import CliRunner

from racecraft.cli import racecraft
from simulation.circuit.discipline import DISCIPLINE


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    return CliRunner().invoke(racecraft, arguments)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_default_is_the_simple_sample_and_the_advice_races_it(tmp_path):
    assert command("new").exit_code == 0
    assert files_in(tmp_path / "driver") == DISCIPLINE.sample("simple").files

    advice = command("new", "my drivers/first").output
    line = advice.partition("racecraft ")[2].splitlines()[0]
    raced = command(*shlex.split(line), "--ticks", "50", "--json")
    assert '"status": "ok"' in raced.output


@pytest.mark.parametrize(
    ("spelling", "language"), [("cpp", "cpp"), ("C++", "cpp"), ("Java", "java")]
)
def test_a_program_is_written_whole_beside_other_files(tmp_path, spelling, language):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    starter = DISCIPLINE.starters()[language]
    assert starter.file_to_edit in command("new", ".", "--language", spelling).output
    assert files_in(tmp_path) == {"notes.txt": b"mine", **starter.entry.files}
    assert {"entry.toml", starter.file_to_edit} <= starter.entry.files.keys()


@pytest.mark.parametrize("name", ["driver.h", "controller.py"])
def test_nothing_is_written_over_or_beside_an_entry(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    result = command("new", ".", "--language", "cpp")
    assert result.exit_code == 2 and f"{name} already exists" in result.output
    assert files_in(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--language", "cobol"], "Choose from: python, cpp, java"),
        (["--discipline", "chess"], "There is no discipline 'chess'"),
        (["file"], "file cannot be written"),
        (["file/below"], "cannot be written"),
    ],
)
def test_bad_input_is_refused(tmp_path, arguments, message):
    (tmp_path / "file").write_bytes(b"mine")
    result = command("new", *arguments)
    assert result.exit_code == 2 and message in result.output
    assert files_in(tmp_path) == {"file": b"mine"}
