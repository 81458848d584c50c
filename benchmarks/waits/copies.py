"""Exports and backups, and checking them."""

import io
import json
import os
import sqlite3
import subprocess
import zipfile
from contextlib import closing

from benchmarks.table.meter import Meter
from benchmarks.table.rows import kept_folder
from benchmarks.waits.sites import (
    PLAYED_RUNS,
    RUNS,
    VENUES,
    copy_of,
    crowded,
    kept_site,
    played,
    running,
)
from tests.site_process import racecraft

CARS = ("sample:cautious", "sample:novice", "sample:steady", "sample:reckless")


def spreadsheet(teams, meter, folder):
    import openpyxl

    with running(copy_of(crowded, teams, folder), "web") as client, meter(myself=False):
        book = client.get("standings/export", params={"format": "xlsx"}).content
    assert openpyxl.load_workbook(io.BytesIO(book)).active.max_row == teams + 1


def archive(teams, meter, folder):
    data = copy_of(crowded, teams, folder)
    with running(data, "web") as client, meter(myself=False):
        path = _download_archive(client, folder)
    assert _count_members(path, "replays/") == teams * VENUES * RUNS


def zip_replays(teams, meter, folder):
    """The same number of the same files, with no results or standings."""
    files, path = kept_site(crowded, teams) / "files", folder / "replays.zip"
    names = [f"replays/{number + 1}.zip" for number in range(teams * VENUES * RUNS)]
    with meter(myself=False):
        listing = "\n".join(names).encode()
        subprocess.run(["zip", "-q0@", path], input=listing, cwd=files, check=True)
    assert _count_members(path, "replays/") == len(names)


def verify_replay(ticks, meter, folder):
    replay = folder / "race.replay"
    rules = ["--ticks", ticks, "--set", "damage=off", "--set", "fuel=off"]
    _json_of("run", "circuit", "generated:77", *CARS, *rules, "--trusted", "--replay", replay)
    with meter(myself=False):
        verified = _json_of("verify", replay)
    assert verified["ticks"] == ticks


def verify_archive(teams, meter, folder):
    with running(copy_of(played, teams, folder), "web") as client:
        path = _download_archive(client, folder)
    with meter(myself=False):
        verified = _json_of("verify", path)
    assert verified["replays"] == teams * VENUES * PLAYED_RUNS


def backup(teams, meter, _):
    data = kept_site(crowded, teams)
    os.sync()
    with meter(myself=False):
        made = _json_of("backup", _kept_backup(teams, "racecraft"), "--data", data)
    assert made["files"] > 100 * teams


def restore(teams, meter, folder):
    if not (path := _kept_backup(teams, "racecraft")).exists():
        backup(teams, Meter(), folder)
    os.sync()
    with meter(myself=False):
        restored = _json_of("restore", path, "--data", folder / "data")
    assert restored["files"] > 100 * teams


def tar_site(teams, meter, folder):
    """As an operator would by hand. It has no checksum, and restores only to SQLite."""
    data, path = kept_site(crowded, teams), _kept_backup(teams, "tar")
    os.sync()
    with (
        closing(sqlite3.connect(data / "racecraft.sqlite3")) as database,
        closing(sqlite3.connect(folder / "copy.sqlite3")) as copy,
        meter(),
    ):
        database.backup(copy)
        members = ["-C", folder, "copy.sqlite3", "-C", data, "files"]
        subprocess.run(["tar", "-cf", path, *members], check=True)
        subprocess.run(["sync", path], check=True)


def untar_site(teams, meter, folder):
    if not (path := _kept_backup(teams, "tar")).exists():
        tar_site(teams, Meter(), folder)
    os.sync()
    with meter(myself=False):
        subprocess.run(["tar", "-xf", path, "-C", folder], check=True)
        os.sync()
    assert len(list((folder / "files" / "replays").iterdir())) > 100 * teams


def _kept_backup(teams, maker):
    return kept_folder() / f"{maker}-{teams}.backup"


def _json_of(*arguments):
    done = racecraft(*arguments, "--json", timeout=600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _download_archive(client, folder):
    path = folder / "cup.archive"
    with client.stream("GET", "archive") as response, path.open("wb") as file:
        file.writelines(response.iter_bytes())
    return path


def _count_members(path, prefix):
    with zipfile.ZipFile(path) as opened:
        return sum(name.startswith(prefix) for name in opened.namelist())
