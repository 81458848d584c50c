"""What a newcomer gets wrong at the terminal, and what they are told."""

import socket
from pathlib import Path

import pytest

from tests.factories import DRIVER
from tests.terminal.rig import command


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_driver(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("driver.py").write_text(DRIVER)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("rnu", "Did you mean 'run'?"),
        ("run driver.py", "racecraft run circuit parkland driver.py"),
        ("user add", "racecraft user add ada"),
        ("train circuit parkland", "--method neat --out"),
        ("run circuit driver.py parkland", "as in: racecraft run circuit parkland driver.py"),
        ("run soccer sample:simple sample:idle", "racecraft run soccer standard sample:simple"),
        ("run circuit parkland simple", "write sample:simple"),
        ("run circuit parkland driver.py laps=2", "write --set laps=2"),
        ("new mine.py", "leave out the .py: racecraft new mine"),
        ("list sokker", "soccer"),
        ("login 127.0.0.1:8000", "Write it as http://127.0.0.1:8000"),
        ("login race.example.org/c", "Write it as https://race.example.org/c"),
        ("login http://127.0.0.1:8000 --token=", "http://127.0.0.1:8000/accounts/tokens/"),
        ("submit driver.py", "racecraft login URL"),
    ],
)
def test_a_slip_is_answered_with_what_to_type(typed, told):
    done = command(*typed.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert told in done.stderr


def test_a_file_may_have_a_samples_name():
    Path("simple").mkdir()
    Path("simple/controller.py").write_text(DRIVER)
    assert command("run", "circuit", "parkland", "simple", "--ticks", 1).exit_code == 0


def test_a_site_that_was_not_started_is_named_as_the_cause():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = command("login", f"http://127.0.0.1:{deaf.getsockname()[1]}", "--token", "abc")
    assert (done.exit_code, "Is `racecraft up` running" in done.stderr) == (3, True)


def test_help_is_a_word_too():
    assert command("help").output == command("--help").output
    assert command("help", "new").output == command("new", "--help").output


def test_a_folder_named_after_a_discipline_does_not_pass_for_choosing_it():
    assert "add --discipline soccer" in command("new", "soccer").stderr
    assert command("new", "arena", "--discipline", "arena").stderr == ""


def test_a_driver_of_another_discipline_learns_the_sensors_and_goals_are_whole():
    done = command("run", "soccer", "standard", "driver.py", "sample:idle", "--ticks", 5)
    assert "obs has the keys: ball, team, opponents, score, time." in done.stderr
    assert [line.split()[3] for line in done.stdout.splitlines()[1:3]] == ["3", "0"]
