"""A competition in each further discipline, from upload to publication, on one site."""

import re

import pytest
from playwright.sync_api import expect

from simulation.registry import get_discipline
from simulation.training.source import joined
from tests.e2e.steps import (
    assert_fits,
    create_competition,
    download,
    first_organizer,
    follow,
    open_page,
    open_tab,
    press,
    row_of,
    running_order,
    running_site,
    see,
    sign_up,
    upload,
)
from tests.site_process import racecraft

# As f1tenth_gym's users write them. It aims at the farthest point ahead.
GYM_DRIVER = """
import numpy as np


class Farthest:
    def process_lidar(self, ranges):
        room = np.convolve(np.minimum(ranges[180:900], 4), np.ones(120), "same")
        return 2.5, (np.argmax(room) - 360) * 4.7 / 1079 / 2
"""
HESITANT = """
Creeper = Controller


class Controller(Creeper):
    def reset(self, info):
        super().reset(info)
        self.waits = 10

    def act(self, obs):
        self.waits -= 1
        return {} if self.waits >= 0 else super().act(obs)
"""


class Crew:
    """An organizer, and two entrants of whom Ada has the better controller."""

    def __init__(self, site, browser):
        self.site = site
        self.chair = first_organizer(site, browser, "chair")
        self.visitor = open_page(browser, site.url, width=360)
        self.entrants = {}
        for name in "bea", "ada":
            self.entrants[name] = page = open_page(browser, f"{site.url}/accounts/signup/")
            sign_up(page, name)

    def collect(self, discipline, template, numbers, **sources):
        values = {"Title": discipline, "Enter the sample controllers as baselines": False}
        create_competition(self.chair, values | numbers, discipline, template)
        self.address = self.chair.url.partition("control")[0]
        for name, page in self.entrants.items():
            page.goto(self.address)
            upload(page, sources[name])
            see(page, "It passed its check.")
            page.goto("about:blank")  # a viewer that nobody watches takes a core
        see(self.chair, "2 entrants have a ready version")
        press(self.chair, "Close entries")

    def run(self, stage, button="Run this stage"):
        press(self.chair, button)
        see(self.chair, f"Standings after {stage}")

    def publish(self, folder):
        follow(self.chair, "Release")
        press(self.chair, "Release them")
        press(self.chair, "Publish")
        see(self.chair, "Final standings")
        verified = racecraft("verify", download(self.chair, "The archive", folder))
        assert verified.returncode == 0, verified.stdout + verified.stderr
        self.chair.goto(self.site.url + "/accounts/tokens/")

        self.visitor.goto(self.address)
        open_tab(self.visitor, "Leaderboard")
        names = self.visitor.locator(".standings").get_by_role("rowheader").get_by_role("link")
        expect(names).to_have_text(["ada", "bea"])
        assert_fits(self.visitor)

    def watch_the_last_match(self, seats):
        open_tab(self.visitor, "Matches")
        self.visitor.locator("tbody a[href*='/matches/']").first.click()
        viewer = self.visitor.locator("[data-viewer]")
        expect(viewer).to_have_attribute("data-tick", re.compile(r"[3-9]|\d\d"))
        expect(running_order(self.visitor)).to_have_count(seats)
        assert_fits(self.visitor)
        self.visitor.goto("about:blank")


@pytest.fixture(scope="module")
def crew(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site"), "--no-demo") as (site, browser):
        yield Crew(site, browser)


def sample(discipline, name):
    """As one file."""
    return joined(get_discipline(discipline).sample(name))


def test_f1tenth_from_a_gym_driver_to_a_knockout(crew, tmp_path):
    numbers = {"Hidden maps": 1, "Qualifying runs per map": 1, "Laps": 1}
    ada = sample("f1tenth", "simple")
    crew.collect("F1TENTH", "F1TENTH head-to-head", numbers, ada=ada, bea=GYM_DRIVER)
    crew.run("Qualifying")
    crew.run("Knockout", "Run without broadcast")
    crew.publish(tmp_path)
    crew.watch_the_last_match(seats=2)


def test_a_racetrack_course_shows_the_gap_to_the_optimum(crew, tmp_path):
    numbers = {
        "Assessed tracks": 1,
        "Runs per track": 2,
        "Episodes per run": 10,
        "Practice runs per track": 1,
    }
    creeper = sample("racetrack", "cautious")
    sources = {"ada": creeper, "bea": creeper + HESITANT}
    crew.collect("Grid racetrack", "Racetrack course", numbers, **sources)
    crew.run("Assessment", "Run without broadcast")
    crew.publish(tmp_path)
    expect(crew.visitor.get_by_role("columnheader").filter(has_text="Gap")).to_be_visible()
    ada, bea = (
        float(re.search(r"[\d.]+", row_of(crew.visitor, name).locator(".total").inner_text())[0])
        for name in ("ada", "bea")
    )
    assert 0 < ada < bea
    crew.watch_the_last_match(seats=1)


def test_a_soccer_league_and_its_cup(crew, tmp_path):
    numbers = {"Seconds in a half": 10, "Practice matches per sample": 1}
    files = get_discipline("soccer").sample("simple").files
    team = re.sub(rb"from skills import (\([^)]*\)|.*)", b"", files["controller.py"])
    sources = {"ada": (files["skills.py"] + team).decode(), "bea": sample("soccer", "idle")}
    crew.collect("Robot soccer", "Soccer league and cup", numbers, **sources)
    crew.run("League")
    crew.run("Cup", "Run without broadcast")
    crew.publish(tmp_path)
    follow(crew.visitor.get_by_role("navigation", name="Stage"), "League")
    expect(row_of(crew.visitor, "ada").locator("[data-label=P]")).to_have_text("2")
    assert_fits(crew.visitor)
    open_tab(crew.visitor, "Matches")
    expect(crew.visitor.locator("[data-label=Result]").first).to_have_text(
        re.compile(r"\d\u2013\d")
    )
    crew.watch_the_last_match(seats=2)


def test_the_arena_from_solo_lives_to_a_shared_final(crew, tmp_path):
    numbers = {
        "Hidden arenas": 1,
        "Lives per arena": 2,
        "Final matches per arena": 2,
        "Longest life, in ticks": 590,
    }
    sources = {"ada": sample("arena", "simple"), "bea": sample("arena", "idle")}
    crew.collect("Arena", "Arena survival and final", numbers, **sources)
    crew.run("Survival")
    crew.run("Final", "Run without broadcast")
    crew.publish(tmp_path)
    crew.watch_the_last_match(seats=2)
