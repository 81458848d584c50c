"""A lecturer runs a course of 120 students, from the first start to the grades."""

import re
import time
import zipfile
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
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
    new_token,
    open_control,
    open_page,
    open_tab,
    prepare_upload,
    press,
    row_of,
    running_order,
    running_site,
    see,
    sign_up,
    upload,
)

ZONE = "Australia/Darwin"  # half an hour off most others, and its clocks never change
IDS = [f"{number:07}" for number in range(41001, 41121)]
# They come first in the class, and are the only ones who accept their invitations.
NAMES = {
    "zoe": "Zoë Müller",
    "sean": "Seán O'Brien",
    "mei": "Mei Tanaka",
    "omar": "Omar Haddad",
    "ines": "Inês Araújo",
}
ID_OF = dict(zip(NAMES, IDS, strict=False))

# Its check cannot end before the deadline, but afterwards it starts at once.
LAST_SECOND = """
import time


def dawdle():
    time.sleep(max(0, min(4, {deadline} + 1 - time.time())))


dawdle()
Starter = Controller


class Controller(Starter):
    def reset(self, info):
        dawdle()
        super().reset(info)
"""


def test_the_lecturers_day(tmp_path):
    with running_site(tmp_path) as (site, browser):
        lecturer = first_organizer(site, browser, "lecturer", timezone_id=ZONE)
        see_a_sample_finish(lecturer)
        create_the_course(lecturer, open_page(browser, site.url))
        import_the_class(lecturer)
        students = invite(lecturer, browser, tmp_path)
        starter = starter_from_the_kit(students["zoe"], tmp_path)
        see_who_has_no_working_entry(lecturer, students, starter)
        pass_the_deadline(site, lecturer, students, starter)
        grant_an_extension(lecturer, students, starter)
        projected = grade_and_project(lecturer)
        export_the_grades(lecturer, projected, tmp_path)


def see_a_sample_finish(lecturer):
    follow(lecturer, "Racecraft")
    follow(lecturer, "WCCI 2008 demo · Exhibition")
    lecturer.get_by_role("heading", name="Results").wait_for()
    sample = row_of(lecturer.get_by_role("region", name="Results"), "sample:hacked")
    expect(sample).to_contain_text("OK")
    expect(sample).not_to_contain_text("Did not finish")

    # The rest of the demo would keep every core busy for minutes.
    open_tab(lecturer, "Control")
    press(lecturer, "Pause")
    lecturer.get_by_role("button", name="Resume").wait_for()


def create_the_course(lecturer, outsider):
    next_week = datetime.now(ZoneInfo(ZONE)) + timedelta(days=7)
    create_competition(
        lecturer,
        {
            "Title": "Robotics 101",
            "Visibility": "By invitation: only people on its roster",
            "Entries close": f"{next_week:%Y-%m-%d}T17:00",
            "Tries a day": 5,
            "Enter the sample controllers as baselines": False,
            "Hidden tracks": 2,
            "Solo runs per track": 1,
            "Ticks per solo run": 1000,
            "Races per track": 1,
            "Laps per race": 1,
            "Practice runs per track": 1,
        },
    )
    # The form has taken the zone from the lecturer's browser.
    see(lecturer, f"{next_week.day} {next_week:%b %Y}, 17:00 {ZONE}")
    open_control(lecturer, "Tracks")
    expect(lecturer.get_by_text("Played in Practice.")).to_have_count(3)
    expect(lecturer.get_by_text("Played in Stage 1: time trial, Stage 2: races.")).to_have_count(2)

    outsider.reload()
    see(outsider, "WCCI 2008 demo")
    expect(outsider.get_by_text("Robotics 101")).to_have_count(0)
    assert outsider.request.get(f"{outsider.url}competitions/robotics-101/").status == 404
    outsider.close()


def class_list():
    """As a registrar exports it: a title, surnames first, leading zeros, a BOM and CRLF."""
    names = [*NAMES.values(), *(f"Student Number{n}" for n in range(len(NAMES), len(IDS)))]
    lines = ["Enrolment for ROB101", "", "Student ID,Student Name,E-mail Address,Programme"]
    for number, name in zip(IDS, names, strict=True):
        first, last = name.split()
        lines.append(f'{number},"{last}, {first}",s{number}@example.edu,BSc')
    return "\ufeff" + "\r\n".join(lines) + "\r\n"


def preview(lecturer, text):
    follow(lecturer, "Import a file")
    choose_file(lecturer, "Roster", "ROB101.csv", text.encode())
    press(lecturer, "Preview")


def import_the_class(lecturer):
    mended = class_list()
    faulty = mended.replace(f"\n{IDS[30]},", "\n,").replace(f"s{IDS[77]}@", f"s{IDS[77]} at ")
    open_tab(lecturer, "Control")
    follow(lecturer, "The roster")
    preview(lecturer, faulty)
    see(lecturer, "118 new, 2 wrong")
    expect(row_of(lecturer, "Student Number30")).to_contain_text(["The ID is missing."])
    expect(row_of(lecturer, IDS[77])).to_contain_text(["email address"])
    press(lecturer, "Import all but the wrong rows")
    see(lecturer, "Everybody 118")

    preview(lecturer, mended)
    see(lecturer, "2 new, 118 unchanged")
    press(lecturer, "Import")
    see(lecturer, "Everybody 120")


def invite(lecturer, browser, folder):
    follow(lecturer, "Invite")
    rows = csv_rows(download(lecturer, "Download links as CSV", folder, "button"))
    links = {row["ID"]: row["Link"] for row in rows}
    assert sorted(links) == IDS and len(set(links.values())) == len(IDS)

    students = {}
    for username, name in NAMES.items():
        page = students[username] = open_page(browser, links[ID_OF[username]], width=360)
        see(page, f"This invitation is for {name}.")
        follow(page, "Sign up" if username == "ines" else "Create an account")
        sign_up(page, username)
        press(page, "Accept the invitation")
        see(page, "You are in.")
        assert_fits(page)
        open_tab(page, "Upload")
    return students


def starter_from_the_kit(student, folder):
    with zipfile.ZipFile(download(student, "Python kit", folder)) as kit:
        assert sum("venue-" in name for name in kit.namelist()) == 3  # the practice tracks alone
        [name] = [name for name in kit.namelist() if name.endswith("controller.py")]
        return kit.read(name).decode()


def with_top_speed(starter, speed):
    assert "TOP_SPEED = 190" in starter
    return starter.replace("TOP_SPEED = 190", f"TOP_SPEED = {speed}")


def see_who_has_no_working_entry(lecturer, students, starter):
    zoe, omar = students["zoe"], students["omar"]
    open_tab(zoe, "My team")
    follow(zoe, "Name and members")
    fill(zoe, {"Team name": "Late Apex"})
    press(zoe, "Create team")
    upload(zoe, with_top_speed(starter, 50))
    upload(omar, f"import tensorflow\n{starter}")
    see(zoe, "It passed its check.")
    see(omar, "It failed its check.")
    for page, tries in (zoe, 4), (omar, 5):
        open_tab(page, "Upload")
        see(page, f"{tries} of 5 tries left today")

    open_control(lecturer, "Roster")
    see(lecturer, "Not accepted 115")
    follow(lecturer, "No working entry 119")
    expect(row_of(lecturer, NAMES["omar"])).to_contain_text("No working entry")
    expect(row_of(lecturer, NAMES["ines"])).to_contain_text("No upload")
    expect(row_of(lecturer, NAMES["zoe"])).to_have_count(0)


def typed(moment):
    return f"{datetime.fromtimestamp(moment, ZoneInfo(ZONE)):%Y-%m-%dT%H:%M}"


def sleep_until(moment):
    time.sleep(max(0, moment - time.time()))


def pass_the_deadline(site, lecturer, students, starter):
    zoe, sean = students["zoe"], students["sean"]
    upload(sean, with_top_speed(starter, 70))

    # Through the API, since the form takes whole minutes, and the test would wait for one.
    token = new_token(lecturer, "lecturer")
    lecturer.goto(f"{site.url}/competitions/robotics-101/")
    deadline = time.time() + 14
    prepare_upload(zoe, starter + LAST_SECOND.format(deadline=deadline))
    httpx.patch(
        f"{site.url}/api/v1/competitions/robotics-101",
        json={"closes_at": datetime.fromtimestamp(deadline, UTC).isoformat()},
        headers={"Authorization": f"Bearer {token}"},
    ).raise_for_status()
    open_tab(lecturer, "Control")

    sleep_until(deadline - 6)
    press(zoe, "Upload and check")
    see(lecturer, "Entries are closed")
    see(zoe, "It passed its check")
    open_tab(zoe, "My team")
    expect(row_of(zoe, "Version 2")).to_contain_text("Counts")
    expect(row_of(zoe, "Version 1")).not_to_contain_text("Counts")
    see(lecturer, "2 entrants have a ready version.")


def grant_an_extension(lecturer, students, starter):
    mei, ines = students["mei"], students["ines"]
    mei.reload()
    see(mei, re.compile(rf"have closed\. The deadline was on .* {ZONE}"))

    open_control(lecturer, "Extensions")
    lecturer.get_by_label("Find a team").fill(ID_OF["mei"])
    press(lecturer, "Find")
    follow(lecturer, NAMES["mei"])
    fill(lecturer, {"Their own deadline": typed(time.time() + 86_400), "Reason": "Doctor's note"})
    press(lecturer, "Save")
    see(lecturer, "They see it on the upload page.")

    mei.reload()
    see(mei, "Your team has an extension until")
    upload(mei, with_top_speed(starter, 90))
    see(mei, "It passed its check.")
    ines.reload()
    expect(ines.get_by_role("heading", name="Entries have closed")).to_be_visible()
    for page in students.values():
        page.close()

    # Grading waits for an extension. This one has been used, so the lecturer ends it.
    open_tab(lecturer, "Control")
    see(lecturer, "has an extension until")
    follow(lecturer, "End an extension")
    row_of(lecturer, NAMES["mei"]).get_by_role("link").click()
    fill(lecturer, {"Their own deadline": ""})
    press(lecturer, "Save")
    see(lecturer, "Nothing has been granted.")


def grade_and_project(lecturer):
    """Gives the text that the class sees."""
    open_tab(lecturer, "Control")
    press(lecturer, "Run this stage")
    see(lecturer, "6 of 6 matches played.")
    follow(lecturer, "Broadcast the final")
    see(lecturer, "Everybody on the roster can watch it live, on this competition's page.")
    press(lecturer, "Release and broadcast")
    see(lecturer, "Standings after Stage 2: races")

    open_tab(lecturer, "Overview")
    press(lecturer, "Full screen")
    lecturer.locator("[data-viewer]:fullscreen").wait_for()
    assert_cars_move(lecturer, "live")
    expect(running_order(lecturer)).to_have_count(3)
    projected = lecturer.get_by_role("region", name="Match viewer").inner_text()
    for private in *NAMES.values(), *ID_OF.values(), *NAMES:
        assert not re.search(rf"\b{private}\b", projected)
    press(lecturer, "Full screen")
    return projected


def export_the_grades(lecturer, projected, folder):
    open_control(lecturer, "Roster")
    rows = csv_rows(download(lecturer, "Grades as CSV", folder))
    assert sorted(row["ID"] for row in rows) == IDS

    # Zoë's first version was the slowest of all, so it is her last-second one that has won.
    ranked, unranked = rows[:3], {row["ID"]: row for row in rows[3:]}
    assert [(row["Rank"], row["ID"], row["Name"], row["Version"]) for row in ranked] == [
        ("1", ID_OF["zoe"], NAMES["zoe"], "2"),
        ("2", ID_OF["mei"], NAMES["mei"], "1"),
        ("3", ID_OF["sean"], NAMES["sean"], "1"),
    ]
    assert ranked[0]["Team"] == "Late Apex"
    assert all(row["Team"] in projected for row in ranked)
    assert unranked.pop(ID_OF["omar"])["Status"] == "No working entry in time"
    assert {(row["Status"], row["Rank"]) for row in unranked.values()} == {("Never submitted", "")}
