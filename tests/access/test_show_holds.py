"""Whichever way a match comes out, every role fetches the same until its flag."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from itertools import product
from unittest.mock import patch
from zipfile import ZipFile, is_zipfile

import pytest
from django.core.cache import cache
from django.utils import timezone

from competitions.contests.progress import advance_after
from competitions.contests.rejudging import drop_rejudge, start_rejudge
from competitions.contests.services import release_venues, run_stage
from competitions.contests.stages import edit_stage
from competitions.matches import leases
from competitions.matches.live.programmes import channel_programme
from competitions.matches.models import Match, Result
from competitions.matches.recording import record_result
from competitions.shows import services
from competitions.shows.screens import bill_of
from competitions.standings import scoring, selectors
from competitions.standings.models import _board
from competitions.standings.services import publish
from competitions.standings.snapshots import refresh_tables
from simulation.results import Failure, MatchResult, SeatResult
from simulation.seats.base import SeatReport, Verdict
from simulation.world import Outcome
from tests.access import given
from tests.access.asking import ids_given_back, rolled_back
from tests.access.rules import ITS_ORGANIZERS
from tests.access.table import ROWS
from tests.factories import upload

pytestmark = pytest.mark.small_only

# The others have the rights of one of these, as test_table.py shows.
ROLES = ("anonymous", "entrant", "rival", "organizer")
# Files of the product, and pages about accounts.
READS_NO_MATCH = r"openapi|/docs$|starter|/kit|\.png$|\.js$|^/join/|^/accounts/(?!export)"
SKILL = {"ada": 30, "bea": 20, "copycat": 10}


def play(upset):
    """Finishes all that is queued. In the matches that `upset` picks, the best one crashes."""
    while lease := leases.claim():
        match = Match.objects.get(pk=lease.match_id)
        seats = list(match.seats.select_related("entry__entrant"))
        scores = [SKILL[seat.entry.entrant.name] for seat in seats]
        crashed = scores.index(max(scores)) if upset(match) else None
        scores = [0 if index == crashed else score for index, score in enumerate(scores)]
        results = tuple(
            SeatResult(
                "",
                Outcome(score, sorted(scores, reverse=True).index(score) + 1, index != crashed),
                Failure(index, 5, Verdict.FAILED_TO_START) if index == crashed else None,
                report=SeatReport(output=f"I scored {score}"),
            )
            for index, score in enumerate(scores)
        )
        ticks = 1000 * sum(scores) + 1
        played = MatchResult(ticks, ticks / 50, ticks / 900, f"digest{scores}", results)
        record_result(lease, match, seats, played, f"replay of {scores}".encode())
        advance_after(match)
    refresh_tables()


def run(world, key, upset):
    run_stage(actor=world.owner, stage=world.stage(key))
    play(upset)


def chair(world):
    return {"actor": world.owner, "competition": world.cup}


def a_ghost_race_that_decides_the_finalists(world, is_upset):
    """It is queued before it is run, and the show has not started."""

    def upset(match):
        return is_upset and match.stage.key == "stage-1" and match.seats.get().entry == world.entry

    given.nothing_run(world)
    edit_stage(actor=world.owner, stage=world.stage("stage-2"), field_size=2)
    release_venues(**chair(world))
    services.queue_stage(actor=world.owner, stage=world.stage("stage-1"), ghost_place=0)
    run(world, "stage-1", upset)
    run(world, "stage-2", upset)


def a_semi_final_that_was_published(world, is_upset):
    """It was rejudged too, and its title card is on the screens."""

    def upset(match):
        return is_upset and (match.round, match.repeat) == (0, 0)

    given.final_to_come(world)
    edit_stage(actor=world.owner, stage=world.stage("stage-2"), kind="knockout")
    run(world, "stage-2", upset)
    publish(**chair(world))
    rejudge = start_rejudge(actor=world.owner, stage=world.stage("stage-2"))
    play(upset)
    drop_rejudge(actor=world.owner, rejudge=rejudge)
    services.queue_matches(**chair(world), match_ids=[world.stage("stage-2").matches.first().pk])
    services.start(**chair(world), confirm=True)
    services.pause(**chair(world))


def a_practice_run(world, is_upset):
    given.reopened(world)
    entry = upload(world.users["entrant"], world.cup)
    play(lambda match: is_upset and match.kind == "practice" and match.venue.index == 0)
    held = world.cup.matches.filter(seats__entry=entry, kind="practice", venue__index=0)
    services.queue_matches(**chair(world), match_ids=[match.pk for match in held])


def requests(world, since):
    """Each read of the table, with each kind of new match and each team wherever it takes one."""
    new = world.cup.matches.filter(pk__gt=since).exclude(kind="check").reverse()
    matches = {(match.stage_id, match.round, match.kind): match.pk for match in new}.values()
    entries = [world.users[role].entrants.get().entries.first().pk for role in ROLES[1:3]]
    found = {}
    for row, match, entry in product(ROWS, matches, entries):
        is_read = row.method in ("GET", "SOCKET") or row.address == "/accounts/export/"
        is_read &= not re.search(READS_NO_MATCH, row.address)
        address = re.sub(r"\{(practice|trial|final)\}", str(match), row.address)
        address = address.replace("{entry}", str(entry))
        # The others name something that only their own state has, such as an invitation.
        if is_read and not (row.once and re.search(r"\{(?!show_|rejudge)", address)):
            found.setdefault(address, replace(row, address=address))
    return list(map(world.filled, found.values()))


def is_shut_out(row, role):
    """By who they are, before anything is looked up."""
    return row.rule == ITS_ORGANIZERS and role != "organizer"


def content_of(response):
    content = b"".join(response) if response.streaming else response.content
    if is_zipfile(file := BytesIO(content)):
        archive = ZipFile(file)
        return {name: archive.read(name) for name in archive.namelist()}
    return re.sub(r'(name="csrfmiddlewaretoken"|data-csrf)[^>]*', "", content.decode("latin-1"))


def everything(asker, rows):
    # These caches go by ids and times, which the two outcomes share.
    for remembered in (scoring._board, selectors._stored_standings, _board):
        remembered.cache_clear()
    bill = bill_of("cup")
    seen = {
        "channels": [channel_programme(slug) for slug in (None, "cup")],
        "screens": (bill.scene, bill.pace, bill.notice),
    }
    cache.clear()
    for row, role in product(rows, ROLES):
        if row.method == "SOCKET":
            seen[str(row), role] = asker.outcome(row, role)
        elif not is_shut_out(row, role):
            with rolled_back():
                response = asker.send(row.method, row.address, role, row.data)
                seen[str(row), role] = response.status_code, content_of(response)
    return seen


@contextmanager
def at(moment):
    with (
        patch("django.utils.timezone.now", return_value=moment),
        # Its default holds on to the real clock.
        patch.object(Result._meta.get_field("replay_wanted_at"), "get_default", lambda: moment),
        patch("competitions.shows.services._new_code", return_value="CODE22"),
    ):
        yield


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize(
    "prepare",
    [a_ghost_race_that_decides_the_finalists, a_semi_final_that_was_published, a_practice_run],
)
def test_every_role_fetches_the_same_whatever_the_outcome(world, asker, prepare):
    held, opened = [], []
    moment, since = timezone.now() + timedelta(hours=1), Match.objects.last().pk
    for is_upset in (False, True):
        with ids_given_back(), rolled_back(), at(moment):
            scoring._board.cache_clear()
            prepare(world, is_upset)
            rows = requests(world, since)
            held.append(everything(asker, rows))
            services.end(**chair(world))
            telling = [row for row in rows if re.search(r"/matches/\d+/?$", row.address)]
            opened.append(everything(asker, telling))

    statuses = [answer[0] for answer in held[0].values() if isinstance(answer, tuple)]
    assert statuses.count(200) > 200
    assert not {429, 500} & {status for status in statuses if isinstance(status, int)}
    leaks = [key for key in held[0] | held[1] if held[0].get(key) != held[1].get(key)]
    assert not leaks, json.dumps(leaks, indent=1)
    assert opened[0] != opened[1], "The outcomes do not differ, so nothing has been shown."
