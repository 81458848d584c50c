"""`racecraft watch` and `racecraft run --watch`."""

import csv
import json
import signal
import socket
import zipfile

import httpx
import pytest
from click.testing import CliRunner

import racecraft
from racecraft.cli import racecraft as command
from tests.portable.rig import CHATTY, SECRET, TICKS, open_viewer, watching


def watch(*arguments):
    return CliRunner().invoke(command, ["watch", *map(str, arguments)], catch_exceptions=False)


def test_a_replay_is_watched_and_its_page_outlives_the_command(race, browser, tmp_path):
    with watching("watch", race[1], "--tick", 1500, "--seat", 2, "--json") as (process, url):
        about = json.loads(process.stdout.readline())
        assert (about["url"], about["ticks"], about["names"][1]) == (url, TICKS, "fast")
        viewer = open_viewer(browser, url)
        viewer.shows(mode="replay", tick=1500, followed=2)
        viewer.seek(2400)
        assert viewer.download("the replay file", tmp_path).read_bytes() == race[1].read_bytes()
        home = url.partition("?")[0]
        assert httpx.get(f"{home}telemetry/2/ticks/3").json()["sensed"]["track"]
        assert httpx.get(f"{home}telemetry/3/about").status_code == 404

        with viewer.root.page.expect_navigation():
            process.send_signal(signal.SIGINT)
        process.wait(30)
    viewer.shows(tick=2400, followed=2, connection="open")
    viewer.seek(10)


def test_a_run_goes_live_and_becomes_a_replay_with_what_it_printed(browser, tmp_path):
    (driver := tmp_path / "chatty.py").write_text(CHATTY)
    run = ("run", "circuit", "harbour", driver, "sample:fast", "--ticks", 300, "--json")
    with watching(*run, "--watch", "--replay", tmp_path / "run.replay") as (process, url):
        viewer = open_viewer(browser, url)
        viewer.shows(mode="live")
        digest = json.loads(process.stdout.readline())["digest"]
        assert racecraft.verify(tmp_path / "run.replay").digest == digest
        viewer.shows(mode="replay", tick=300, paused="true")
        viewer.seek(120)
        viewer.root.locator("summary", has_text="Telemetry").click()
        viewer.says(SECRET)
        assert SECRET not in viewer.download("offline page", tmp_path).read_text("utf-8")
        viewer.root.page.close()


def test_solo_runs_are_laid_over_each_other_and_named_by_their_files(race, browser, tmp_path):
    paths = [tmp_path / "before.replay", tmp_path / "after.replay"]
    for seed, path in enumerate(paths):
        racecraft.run(
            "circuit", "harbour", "sample:fast", ticks=300, seed=seed, trusted=True, replay=path
        )
    done = watch(*paths, "--html", tmp_path / "both.html", "--json")
    assert json.loads(done.stdout)["names"] == ["before", "after"]
    viewer = open_viewer(browser, (tmp_path / "both.html").as_uri())
    viewer.says("before")
    viewer.says("after")
    refused = watch(paths[0], race[1])
    assert refused.exit_code == 2 and "solo" in refused.stderr


def test_a_seats_telemetry_is_written_as_csv(race, tmp_path):
    table = tmp_path / "fast.csv"
    assert "1 is fast" in watch(race[1], "--csv", table).stderr and not table.exists()
    assert watch(race[1], "--csv", table, "--seat", 1).exit_code == 0
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [row["tick"] for row in rows] == [str(tick) for tick in range(TICKS + 1)]


def _without(path, member):
    copy = path.with_name("copy.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in set(source.namelist()) - {member}:
            target.writestr(name, source.read(name))
    return copy.read_bytes()


def _flipped(path):
    data = bytearray(path.read_bytes())
    data[zipfile.ZipFile(path).getinfo("frames/2").header_offset + 200] ^= 0xFF
    return data


@pytest.mark.parametrize(
    "content",
    [
        lambda path: b"",
        lambda path: b"<!DOCTYPE html><title>Sign in</title>",
        lambda path: path.read_bytes()[:-2000],
        lambda path: _without(path, "frames/1"),
        lambda path: _without(path, "record.json"),
        _flipped,
    ],
)
def test_a_damaged_replay_is_refused_by_name(race, tmp_path, content):
    (tmp_path / "bad.replay").write_bytes(content(race[1]))
    done = watch(tmp_path / "bad.replay", "--html", tmp_path / "bad.html")
    assert (
        done.exit_code == 2 and "bad.replay: This is not a replay, or it is damaged" in done.stderr
    )
    assert not (tmp_path / "bad.html").exists()


def test_wrong_arguments_are_refused_and_overwrite_nothing(race, tmp_path):
    before = race[1].read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, words in [
            ([tmp_path / "missing.replay"], "No such file"),
            ([tmp_path], "cannot be read"),
            ([race[1], "--tick", TICKS + 1], f"0 to {TICKS}"),
            ([race[1], "--html", race[1]], "overwrite"),
            ([race[1], "--html", tmp_path / "no" / "race.html"], "cannot be written"),
            ([race[1], "--port", taken.getsockname()[1]], "is taken"),
        ]:
            done = watch(*arguments)
            assert done.exit_code == 2 and words in done.stderr, done.stderr
    assert race[1].read_bytes() == before
