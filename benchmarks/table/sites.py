"""A match on a real `racecraft up`, reached over HTTP alone."""

import json
import shutil
from contextlib import contextmanager

import httpx

from benchmarks.table.cases import CASES
from benchmarks.table.rows import kept_folder
from benchmarks.waits.sites import wait_until_idle
from simulation.registry import get_discipline
from tests.site_process import SiteProcess, wait_for

HOME = "/competitions/cup"
POLL_S = 0.04


class _Person:
    def __init__(self, site, account):
        self.account = account
        self.api = httpx.Client(
            base_url=f"{site.url}/api/v1",
            headers={"Authorization": f"Bearer {account['token']}"},
            timeout=120,
        )

    def call(self, method, path, **options):
        answer = self.api.request(method, path, **options)
        assert answer.is_success, answer.text
        return answer.json()

    def practise(self, driver):
        """The ids of the practice matches, once they have all finished."""
        entry = self.call("POST", f"{HOME}/entries", files={"file": ("a.py", driver.read_bytes())})

        def finished():
            runs = self.call("GET", f"/entries/{entry['id']}/practice")["items"]
            return all(run["state"] == "finished" for run in runs) and [run["id"] for run in runs]

        return wait_for(finished, timeout=300, every=POLL_S)

    def design(self, method, path, **fields):
        return self.call(method, f"{HOME}/stages{path}", json=fields)

    def check(self, case, size, ids):
        """All together, since the site chooses the seeds and one match may have no goal."""
        matches = [self.call("GET", f"/matches/{each}") for each in ids]
        [ticks] = {match["ticks"] for match in matches}
        seats = [seat | seat["measures"] for match in matches for seat in match["seats"]]
        case.check(size, ticks, seats)


def _accounts(data):
    """Fills `data` with a site that has an organizer and a second entrant."""
    kept = kept_folder() / "two-accounts"
    if not kept.exists():
        site = SiteProcess(kept / "data")
        accounts = [site.add_user("chair", organizer=True), site.add_user("rival")]
        (kept / "accounts").write_text(json.dumps(accounts))
    shutil.copytree(kept / "data", data)
    return json.loads((kept / "accounts").read_text())


@contextmanager
def _competition(case, practice_size, folder):
    """Its practice is one match on the case's venue. Gives the site, that venue, and the people."""
    accounts = _accounts(folder / "data")
    venue = get_discipline(case.name).load_venue(case.venue)
    file = "venue.json", json.dumps({"name": venue.name, "document": venue.document})
    with SiteProcess(folder / "data", "--no-demo") as site:
        people = chair, _ = [_Person(site, account) for account in accounts]
        plan = {"discipline": case.name, "template": "blank", "title": "Cup", "slug": "cup"}
        chair.call("POST", "/competitions", json=plan)
        place = {"is_hidden": False, "index": 0}
        venues = [chair.call("POST", f"{HOME}/venues", data=place, files={"file": file})["id"]]
        sparring = {"opponents": ["chaser"]} if case.seats > 1 else {}
        rules = case.rules(practice_size)
        chair.design("PATCH", "/practice", venues=venues, repeats=1, rules=rules, **sparring)
        yield site, venues, people


def upload_to_result(name, size, meter, folder):
    case = CASES[name]
    with _competition(case, size, folder) as (site, _, (chair, _)):
        wait_until_idle(site)
        with meter(myself=False):
            ids = chair.practise(case.driver)
        chair.check(case, size, ids)


def click_to_result(name, size, meter, folder):
    case = CASES[name]
    with _competition(case, case.match_size[0] // 10, folder) as (site, venues, people):
        chair = people[0]
        design = {"title": "Final", "kind": case.stage_kind, "rules": case.rules(size)}
        key = chair.design("POST", "", venues=venues, repeats=1, **design)["key"]
        for person in people[: case.seats]:
            person.practise(case.driver)
        chair.call("POST", f"{HOME}/close")

        with httpx.Client(base_url=site.url, follow_redirects=True, timeout=120) as browser:

            def submit(path, **fields):
                token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                return browser.post(path, data=fields | token).raise_for_status()

            def has_standings():
                return chair.api.get(f"{HOME}/standings", params={"stage": key}).is_success

            browser.get("/accounts/login/")
            submit("/accounts/login/", login="chair", password=chair.account["password"])
            browser.get(f"{HOME}/control/").raise_for_status()
            wait_until_idle(site)
            with meter(myself=False):
                submit(f"{HOME}/control/run/{key}/")
                wait_for(has_standings, timeout=300, every=POLL_S)
                browser.get(f"{HOME}/control/review/").raise_for_status()
        played = chair.call("GET", f"{HOME}/matches", params={"stage": key})["items"]
        chair.check(case, size, [match["id"] for match in played])
