"""Fills a competition quickly: one team really plays, and the others get copies of its rows."""

import random
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone

from competitions.bulk import insert_copies
from competitions.contests.disqualification import disqualify
from competitions.contests.models import Competition, Entrant, Membership
from competitions.contests.progress import advance
from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat, Result, SeatResult
from competitions.standings.history import MAX_RECORDS
from competitions.standings.services import publish
from competitions.standings.snapshots import refresh_tables
from competitions.teams.models import Participant
from tests.addresses import addresses_of, routes
from tests.factories import make_competition, make_user, upload, work

User = get_user_model()


@dataclass
class Crowd:
    competition: Competition
    entrant: User
    entry: Entry

    def users(self):
        return {"visitor": None, "entrant": self.entrant, "organizer": self.competition.owner}

    def addresses(self):
        values, queries = self._values(), self._queries()
        plain = [address for route in routes() for address in addresses_of(route, values)]
        return plain + [
            f"{address}?{query}"
            for ending, each in queries.items()
            for address in plain
            if address.endswith(ending)
            for query in each
        ]

    def _values(self):
        competition, own = (
            self.competition,
            self.competition.matches.filter(seats__entry=self.entry),
        )
        team = [self.entry.entrant_id]
        return {
            "slug": [competition.slug],
            "key": [stage.key for stage in competition.stages.all()],
            "number": [competition.publications.first().number],
            "suffix": ["csv", "xlsx", "tex"],
            "matches": [own.first().pk, own.last().pk, competition.matches.last().pk],
            "entries": [self.entry.pk],
            "venues": [competition.venues.first().pk],
            "people": [self.entrant.pk],
            "roster": [competition.participants.first().pk],
            **dict.fromkeys(("disqualify", "reinstate", "entrants", "teams", "extensions"), team),
        }

    def _queries(self):
        """Searches, filters and last pages, by the end of the path that takes them."""
        entry, venue = self.entry, self.competition.venues.first().pk
        pair = f"first={entry.entrant}&second={self.competition.entrants.last()}"
        table = ["page=9999", "q=team"]
        return {
            "/matches/": [
                "page=99999",
                "stage=practice&edition=1",
                "stage=stage-1&page=99999",
                f"stage=stage-1&edition=1&entry={entry.pk}",
                f"entrant={entry.entrant_id}",
                f"venue={venue}&page=99999",
            ],
            "/matches": [
                "offset=99000",
                "state=queued",
                "stage=stage-1",
                f"entrant={entry.entrant_id}",
            ],
            "/practice/": table,
            "/leaderboard/": [*table, "stage=stage-1"],
            "/head-to-head/": [pair, f"{pair}&stage=practice"],
            "/ranks/": ["stage=practice"],
            "/entries/": ["page=9999"],
        }


def make_crowd(slug, *, teams, versions, runs):
    """Entries have closed, the first stage is published twice, and the second is under way.

    Each team has `10 * versions + 3 * runs` matches.
    """
    chance = random.Random(0)
    competition = make_competition(
        make_user(f"{slug}-chair", organizer=True),
        slug=slug,
        practice_stays_open=True,
        venues=3,
        runs=runs,
        practice_runs=3,
        grids=10,
    )
    user = make_user(f"{slug}-entrant")
    entry = upload(user, competition)
    work()
    entry.refresh_from_db()
    with transaction.atomic():
        _practise(entry, enter_copies(entry, teams - 1, versions), chance)
    refresh_tables(competition)
    _remember_ranks(competition, chance)

    steps = {"actor": competition.owner, "competition": competition}
    close_entries(**steps)
    first, second = competition.stages.exclude(state="open")
    run_stage(actor=competition.owner, stage=first)
    with transaction.atomic():
        _finish(first.matches.all(), entry, chance)
    advance(first)
    publish(**steps)
    disqualify(actor=competition.owner, entrant=competition.entrants.all()[1], reason="Copied")
    publish(**steps, note="One team is disqualified.")
    run_stage(actor=competition.owner, stage=second)
    _finish(second.matches.filter(repeat__lt=5), entry, chance)
    # No worker takes the rest, so the stage stays under way.
    second.matches.update(available_at=timezone.now() + timedelta(days=1))
    refresh_tables(competition)
    return Crowd(competition, user, entry)


def _copy(original, changes):
    """Inserts a copy for each dict of changed columns, and gives their ids."""
    model = type(original)
    last = model.objects.order_by("pk").last().pk
    insert_copies(original, changes)
    return list(model.objects.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True))


def enter_copies(entry, count, versions):
    """Gives the new teams' entries, each with its team."""
    team, numbers = entry.entrant, range(count)
    slug = team.competition.slug
    users = [User.objects.create(username=f"{slug}-student{n}") for n in numbers]
    teams = Entrant.objects.bulk_create(
        Entrant(competition=team.competition, name=f"Team {n}", external_id=f"G{n}")
        for n in numbers
    )
    people = [
        {"competition": team.competition, "user": user, "entrant": own}
        for user, own in zip(users, teams, strict=True)
    ]
    Membership.objects.bulk_create(Membership(**person) for person in people)
    Participant.objects.bulk_create(
        Participant(**person, external_id=f"s{n}", name=f"Student {n}", email=f"s{n}@example.org")
        for n, person in enumerate(people)
    )
    uploads = [{"entrant_id": t.pk, "version": v + 1} for v in range(versions) for t in teams]
    return list(zip(_copy(entry, uploads), (each["entrant_id"] for each in uploads), strict=True))


def _practise(entry, entries, chance):
    seats = list(entry.seats.select_related("match").order_by("pk"))
    for seat in seats:
        key = seat.match.key
        matches = _copy(seat.match, [{"key": f"{key}/{pk}", "team_id": t} for pk, t in entries])
        _copy(
            seat,
            [{"match_id": m, "entry_id": e} for m, (e, _) in zip(matches, entries, strict=True)],
        )
    _finish(entry.entrant.competition.matches.filter(results=None), entry, chance)


def _finish(matches, entry, chance):
    played = SeatResult.objects.filter(seat__entry=entry).first()
    ids = list(matches.values_list("pk", flat=True))
    seats = list(
        MatchSeat.objects.filter(match__in=matches).values_list("pk", "match", "entry", "index")
    )
    matches.update(state=Match.State.FINISHED, finished_at=timezone.now())
    result = Result.objects.get(pk=played.result_id)
    results = dict(zip(ids, _copy(result, [{"match_id": pk} for pk in ids]), strict=True))
    _copy(
        played,
        [
            {
                "result_id": results[match],
                "seat_id": seat,
                "score": chance.gauss(5000 + entry_id % 97 * 30, 200),
                "position": index + 1,
            }
            for seat, match, entry_id, index in seats
        ],
    )


def _remember_ranks(competition, chance):
    """As full a history as is ever kept."""
    latest = competition.rank_records.last()
    for hours in range(1, MAX_RECORDS):
        ranks = dict(
            zip(
                latest.ranks,
                chance.sample(list(latest.ranks.values()), len(latest.ranks)),
                strict=True,
            )
        )
        at = latest.recorded_at - timedelta(hours=hours)
        competition.rank_records.create(stage=latest.stage, recorded_at=at, ranks=ranks)
