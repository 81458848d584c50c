"""A researcher trains a controller, enters it from a terminal, mends it and cites its result."""

import json
import os
import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from racecraft import run as run_locally
from tests.e2e.steps import (
    create_competition,
    download,
    fill,
    first_organizer,
    follow,
    new_token,
    open_page,
    open_tab,
    press,
    row_of,
    running_site,
    see,
    sign_up_to_enter,
)
from tests.site_process import racecraft

TICKS, FAILING_TICK = 1000, 700
CONTROLLER = """\
import numpy as np

from policy import drive


class Controller:
    def reset(self, info):
        self.weights = np.load("weights.npy")
        self.history = np.zeros({memory})
        self.tick = 0

    def act(self, obs):
        self.history[self.tick] = obs["speedX"]
        self.tick += 1
        return drive(self.weights, obs)
"""
POLICY = """\
def drive(weights, obs):
    steer = weights[0] * obs["angle"] - weights[1] * obs["trackPos"]
    return {"steer": max(-1, min(1, steer)), "accel": 0.5 * (obs["speedX"] < weights[2])}
"""


@pytest.fixture
def terminal(tmp_path):
    """Runs a command in the researcher's folder, and gives what it printed."""
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "config")}

    def run(*arguments, **options):
        done = racecraft(*arguments, cwd=tmp_path, env=environment, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    return run


def test_the_researchers_day(tmp_path, terminal):
    run_a_baseline(terminal, tmp_path)
    with running_site(tmp_path, "--no-demo") as (site, browser):
        chair = first_organizer(site, browser, "chair")
        announce(chair)
        ada = open_page(browser, site.url)
        driver = fetch_the_kit(ada, tmp_path)
        train(driver)

        (driver / "controller.py").write_text(CONTROLLER.format(memory=FAILING_TICK))
        log_in(ada, terminal, site.url)
        failed = submit(terminal, driver, version=1)
        assert {run["status"] for run in failed} == {"error"}
        traceback = open_the_failing_tick(ada, failed[0])
        reproduce(terminal, driver, failed, traceback)

        (driver / "controller.py").write_text(CONTROLLER.format(memory=TICKS))
        mended = submit(terminal, driver, version=2)
        assert {run["status"] for run in mended} == {"ok"}
        assert outcomes(practise(terminal, driver)[0]) == outcomes(mended)

        np.save(driver / "weights.npy", [2, 0.5, 15])
        crawling = submit(terminal, driver, version=3)
        compare_and_choose(ada, mended, crawling)
        finish(chair)
        cite(ada, chair, browser)


def run_a_baseline(terminal, folder):
    done = terminal("run", "circuit", "speedway", "sample:simple", "--laps", 1, "--json")
    [result] = json.loads(done.stdout)["results"]
    assert result["status"] == "ok" and result["finished"]
    assert list(folder.iterdir()) == []


def announce(chair):
    create_competition(
        chair,
        {
            "Title": "Open Cup",
            "Enter the sample controllers as baselines": False,
            "Hidden tracks": 1,
            "Solo runs per track": 2,
            "Ticks per solo run": TICKS,
            "Practice runs per track": 2,
        },
    )


def fetch_the_kit(ada, folder):
    sign_up_to_enter(ada, "ada")
    with zipfile.ZipFile(download(ada, "Python kit", folder)) as kit:
        kit.extractall(folder / "kit")
    return next((folder / "kit").rglob("controller.py")).parent


def train(driver):
    """A search over the target speed, on one of the kit's tracks."""
    (driver / "controller.py").write_text(CONTROLLER.format(memory=TICKS))
    (driver / "policy.py").write_text(POLICY)
    track = min(driver.glob(".racecraft/venue-*.json"))

    def episode(speed, seed=1):
        np.save(driver / "weights.npy", [2, 0.5, speed])
        return run_locally("circuit", track, driver, ticks=TICKS, seed=seed, trusted=True)

    episodes = {speed: episode(speed) for speed in (20, 35, 50)}
    best = max(episodes, key=lambda speed: episodes[speed].results[0].outcome.score)
    assert best == 50
    assert episode(best, seed=2).digest != episodes[best].digest == episode(best).digest


def log_in(ada, terminal, address):
    terminal("login", address, input=new_token(ada, "ada"))


def submit(terminal, driver, version):
    """Gives its practice runs."""
    done = terminal("submit", driver, "--json")
    assert "Uploading 3 files" in done.stderr
    entry = json.loads(done.stdout)
    assert (entry["version"], entry["status"], len(entry["practice"])) == (version, "ready", 6)
    return entry["practice"]


def practise(terminal, driver):
    done = terminal("practice", driver, "--json")
    return json.loads(done.stdout)["practice"], done.stderr


def outcomes(runs):
    facts = "venue", "repeat", "status", "detail", "score", "digest"
    return [[run[fact] for fact in facts] for run in runs]


def open_the_failing_tick(ada, run):
    """Gives the traceback that the page shows."""
    ada.goto(run["url"])
    follow(ada, f"Retired at tick {FAILING_TICK}")
    viewer = ada.locator("[data-viewer][data-mode=replay][data-paused]")
    expect(viewer).to_have_attribute("data-tick", str(FAILING_TICK))
    traceback = ada.get_by_role("region", name="What the controller printed").inner_text()
    assert re.search(r'controller\.py", line 13.*IndexError', traceback, re.DOTALL)
    return traceback


def reproduce(terminal, driver, on_the_site, traceback):
    local, printed = practise(terminal, driver)
    assert outcomes(local) == outcomes(on_the_site)
    assert traceback.strip() in printed


def compare_and_choose(ada, mended, crawling):
    open_tab(ada, "My team")
    expect(row_of(ada, "Version 3")).to_contain_text("Counts")
    follow(ada, "Compare ada v2")
    fill(ada, {"Compare with": "Version 3"})
    press(ada, "Compare")
    see(ada, "Version 2 scores higher than version 3, by more than the seeds explain.")
    gain = np.mean([a["score"] - b["score"] for a, b in zip(mended, crawling, strict=True)])
    # A mean of whole centimetres may end on a half, and the order of its sum then decides.
    shown = "|".join(f"{gain + last_bits:.2f}" for last_bits in (-1e-9, 1e-9))
    expect(row_of(ada, "Overall")).to_contain_text(re.compile(rf"\+({shown})\sm\s*±\d"))

    open_tab(ada, "My team")
    press(ada, "Choose version 2")
    open_tab(ada, "My team")
    expect(row_of(ada, "Version 2")).to_contain_text("Counts by choice")


def finish(chair):
    press(chair, "Close entries")
    press(chair, "Run this stage")
    press(chair, "Publish as provisional")
    see(chair, "Provisional standings")


def cite(ada, chair, browser):
    open_tab(ada, "Leaderboard")
    address = ada.get_by_role("link", name="/leaderboard/1/").inner_text()
    score = row_of(ada, "ada").locator(".total a").inner_text()

    open_tab(chair, "Control")
    follow(chair, "Release early")
    press(chair, "Release them")
    follow(chair, "Publish again")
    fill(chair, {"What changed": "The tracks have their names."})
    press(chair, "Publish")
    see(chair, "Publication 2")

    reader = open_page(browser, address)
    see(reader, "These stay here as they were published.")
    expect(row_of(reader, "ada")).to_contain_text("v2")
    expect(row_of(reader, "ada").locator(".total a")).to_have_text(score)
