"""A conference's chair runs the WCCI 2008 protocol, from its rules to the tables for the paper."""

import json
import re
import zipfile
from datetime import date

from playwright.sync_api import expect

from tests.e2e.steps import (
    assert_cars_move,
    assert_fits,
    choose_file,
    create_competition,
    csv_rows,
    download,
    fill,
    first_organizer,
    follow,
    open_control,
    open_page,
    open_tab,
    press,
    row_of,
    running_order,
    running_site,
    see,
    sign_up_to_enter,
    upload,
)
from tests.site_process import racecraft, wait_for
from tests.tracks.files import torcs

PROTOCOL = {"Hidden tracks": "3", "Solo runs per track": "10", "Ticks per solo run": "10000"}
SMALLER = {
    "Hidden tracks": 1,
    "Solo runs per track": 3,
    "Ticks per solo run": 600,
    "Finalists": 3,
    "Races per track": 2,
    "Laps per race": 1,
    "Practice runs per track": 1,
}
RULES = """## Eligibility

One entry **per laboratory**. <script>alert("rules")</script>

| Place | Prize |
|---|---|
| First | $500 |
"""
YEAR = date.today().year + 1
REASON = "The road was 7 m wide, and should have been 12."
# It stands still on the faulty track, and loads slowly enough for a worker to be caught at it.
SECOND_VERSION = """
import time

time.sleep(0.5)
Starter = Controller


class Controller(Starter):
    def act(self, obs):
        is_narrow = obs["track"][0] + obs["track"][18] < 9
        return {} if is_narrow else super().act(obs)
"""


def test_the_chairs_day(tmp_path):
    with running_site(tmp_path, "--no-demo") as (site, browser):
        chair = first_organizer(site, browser, "chair")
        start_from_the_template(chair)
        write_the_rules(chair)
        visitor = open_page(browser, site.url, width=360, dark=True, timezone_id="Europe/Berlin")
        read_the_call(visitor)
        field = rehearse(chair) + 1
        ada = enter(open_page(browser, site.url), tmp_path)
        close_and_freeze(chair, ada, visitor)
        run_the_time_trial_and_lose_a_worker(chair, site, field)
        fix_the_track(chair, visitor, field)
        show_the_final(chair, visitor)
        standings = publish(chair, visitor, field)
        download_for_the_paper(chair, standings, tmp_path)
        read_the_audit_log(chair)


def start_from_the_template(chair):
    follow(chair, "Racecraft")
    follow(chair, "Create the first")
    expect(chair.get_by_role("heading", name="WCCI 2008 protocol", exact=True)).to_be_visible()
    for label, value in PROTOCOL.items():
        expect(chair.get_by_label(label)).to_have_value(value)
    deadline = {"Time zone": "Anywhere on Earth", "Entries close": f"{YEAR}-05-31T23:59"}
    create_competition(chair, {"Title": "Spring Cup", **deadline, **SMALLER})

    open_control(chair, "Tracks")
    hidden = chair.get_by_role("listitem").filter(has_text="Hidden track 1")
    hidden.get_by_text("Replace it").click()
    choose_file(hidden, re.compile("File to replace"), "paperclip.xml", torcs(width=7))
    press(hidden, "Replace")
    expect(hidden.get_by_role("heading")).to_have_text("Paperclip")


def write_the_rules(chair):
    open_control(chair, "Settings")
    fill(chair, {"Description": "Held at the *spring* conference.", "Rules": RULES})
    press(chair, "Preview")
    expect(chair.get_by_role("heading", name="Eligibility")).to_be_visible()
    press(chair, "Save the settings")


def read_the_call(visitor):
    follow(visitor, "Spring Cup")
    expect(visitor.get_by_role("heading", name="Eligibility")).to_be_visible()
    expect(visitor.get_by_role("cell", name="$500")).to_be_visible()
    see(visitor, '<script>alert("rules")</script>')
    deadline = visitor.get_by_text(f"31 May {YEAR}, 23:59 Anywhere on Earth").first
    expect(deadline).to_have_attribute("data-local", "1 Jun, 13:59")
    see(visitor, "Ties go to fewer failed runs")
    see(visitor, "Secret until released")
    assert_fits(visitor)


def rehearse(chair):
    """Gives the number of baselines."""
    open_tab(chair, "Control")
    press(chair, "Rehearse")
    chair.get_by_role("link", name=re.compile("Rehearsal.*time trial")).click()
    table = chair.get_by_role("region", name="Standings of the rehearsal")
    table.wait_for()
    baselines = table.get_by_role("rowheader").count()
    assert baselines > SMALLER["Finalists"]
    open_tab(chair, "Control")
    see(chair, "2 of 2 played")
    see(chair, "When a stage has run, its standings appear here")
    return baselines


def enter(ada, folder):
    sign_up_to_enter(ada, "ada")
    starter = download(ada, "Download the starter", folder).read_text()
    for source in starter, starter + SECOND_VERSION:
        upload(ada, source)
        see(ada, "It passed its check.")
    return ada


def close_and_freeze(chair, ada, visitor):
    press(chair, "Close entries")
    see(chair, "Entries are closed")
    press(chair, "Freeze")
    see(chair, "You see everything")

    open_tab(ada, "My team")
    expect(row_of(ada, "Version 2")).to_contain_text("Counts")
    expect(row_of(ada, "Version 1")).not_to_contain_text("Counts")
    expect(ada.get_by_role("button", name="Choose version")).to_have_count(0)
    ada.close()
    open_tab(visitor, "Matches")
    see(visitor, "The board is frozen")


def kill_a_busy_worker(chair, site):
    """Each is held still while the page is read, so that it cannot finish its match meanwhile."""
    for worker in site.processes("celery_worker"):
        worker.suspend()
        try:
            chair.reload()
            listed = chair.get_by_role("listitem").filter(has_text=re.compile(rf":{worker.pid}\b"))
            if listed.filter(has_text="Busy").count():
                worker.kill()
                return worker
        finally:
            if worker.is_running():
                worker.resume()
    return None


def run_the_time_trial_and_lose_a_worker(chair, site, field):
    matches = field * SMALLER["Solo runs per track"]
    workers = len(site.processes("celery_worker"))
    see(chair, f"{matches} matches")
    press(chair, "Run this stage")
    killed = wait_for(lambda: kill_a_busy_worker(chair, site))

    see(chair, "Standings after Stage 1: time trial")
    see(chair, f"{matches} of {matches} matches played.")
    expect(chair.get_by_text("failed")).to_have_count(0)
    alive = site.processes("celery_worker")
    assert len(alive) == workers and killed not in alive


def fix_the_track(chair, visitor, field):
    adas_place = row_of(chair, "ada").get_by_role("cell").first
    expect(adas_place).to_have_text(str(field))
    follow(chair, "Fix a track of Stage 1: time trial")
    choose_file(chair, "Replacement file", "paperclip.xml", torcs(width=12))
    press(chair, "Rejudge with this track")
    see(chair, "It plays the new Paperclip in place of the old.")
    move = row_of(chair.get_by_role("region", name="Who moves"), "ada")
    before, after = map(int, re.findall(r"P(\d+)", move.inner_text()))
    assert after < before == field

    open_tab(chair, "Control")
    expect(adas_place).to_have_text(str(before))
    follow(chair, "A rejudge of Stage 1: time trial")
    fill(chair, {"Reason": REASON})
    press(chair, "Apply all results")
    open_tab(chair, "Control")
    expect(adas_place).to_have_text(str(after))

    for tab in "Matches", "Leaderboard", "Overview":
        open_tab(visitor, tab)
        see(visitor, "The board is frozen")
        assert "Paperclip" not in visitor.content()


def show_the_final(chair, visitor):
    follow(chair, "Broadcast the final")
    press(chair, "Release and broadcast")
    see(visitor.get_by_role("region", name="Match viewer"), "Paperclip")
    assert_cars_move(visitor, "live")
    expect(running_order(visitor)).to_have_count(SMALLER["Finalists"])


def publish(chair, visitor, field):
    """Gives the entrants in their published order."""
    press(chair, "Publish")
    see(chair, "Final standings")
    visitor.goto(chair.url)
    expect(visitor.get_by_role("link", name="Sign in")).to_be_visible()
    expect(visitor.get_by_text("The board is frozen")).to_have_count(0)
    entrants = visitor.locator(".standings").get_by_role("rowheader").get_by_role("link")
    expect(entrants).to_have_count(field)
    order = entrants.all_inner_texts()
    assert_fits(visitor)

    follow(visitor, "Stage 1: time trial")
    visitor.wait_for_url("**?stage=stage-1")
    ada = row_of(visitor, "ada")
    expect(ada).to_contain_text(re.compile(r"v2.*\d to \d.*", re.DOTALL))
    ada.locator(".total a").click()
    follow(visitor, "Run 1 on Paperclip")
    assert_cars_move(visitor, "replay")
    expect(running_order(visitor)).to_contain_text(["ada"])
    assert_fits(visitor)
    visitor.close()
    return order


def download_for_the_paper(chair, standings, folder):
    assert [row["Entrant"] for row in csv_rows(download(chair, "CSV", folder))] == standings
    latex = download(chair, "LaTeX", folder).read_text()
    assert r"\begin{tabular}" in latex and sorted(standings, key=latex.index) == standings

    archive = download(chair, "The archive", folder)
    verified = racecraft("verify", archive, "--json")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    report = json.loads(verified.stdout)
    assert [row["entrant"] for row in report["board"]["overall"]["rows"]] == standings
    solo_runs = len(standings) * SMALLER["Solo runs per track"]
    assert report["replays"] == solo_runs + SMALLER["Races per track"]
    with zipfile.ZipFile(archive) as files:
        settings = json.loads(files.read("competition.json"))
    assert [stage["rules"] for stage in settings["stages"]] == [{"ticks": 600}, {"laps": 1}]
    versions = {entry["entrant"]: entry["version"] for entry in settings["entries"].values()}
    assert versions == dict.fromkeys(standings, 1) | {"ada": 2}


def read_the_audit_log(chair):
    open_control(chair, "Audit log")
    newest_first = ["publication 1", "Released", REASON, "Froze", "Closed entries", "rehearsal"]
    expect(chair.get_by_role("main").get_by_role("listitem")).to_contain_text(newest_first)
