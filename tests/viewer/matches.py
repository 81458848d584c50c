"""Real matches to watch, played by the real worker."""

from itertools import count
from unittest.mock import patch

from competitions.contests.models import Venue
from competitions.entries.models import Entry
from competitions.matches import leases, worker
from competitions.matches.live import recorder
from competitions.matches.models import Match, MatchSeat
from simulation.registry import get_discipline
from tests.factories import make_competition

_keys = count()


def quiet_competition(samples=("simple", "fast", "idle")):
    """It has entrants and no matches."""
    competition = make_competition(baselines=samples)
    competition.matches.all().delete()
    return competition


def queue_match(competition, seats=2, *, hidden=False, track=None, aired=True, **rules):
    circuit = get_discipline("circuit")
    venue = competition.venues.filter(is_hidden=hidden).first()
    if track:
        loaded = circuit.load_venue(track)
        venue = Venue.objects.create(
            competition=competition,
            is_hidden=hidden,
            index=100 + next(_keys),
            name=loaded.name,
            document=loaded.document,
        )
    match = Match.objects.create(
        competition=competition,
        kind=Match.Kind.EXHIBITION,
        key=f"watched/{next(_keys)}",
        venue=venue,
        seed=7,
        rules=rules or {"ticks": 3000},
        priority=Match.Priority.AWAITED,
        is_aired=aired,
    )
    entries = list(Entry.objects.filter(entrant__competition=competition).order_by("pk"))
    for index in range(seats):
        MatchSeat.objects.create(match=match, index=index, entry=entries[index % len(entries)])
    return match


def play_next(began_ago=0.0):
    """Play the next match in the queue, as if it had gone on air that many seconds ago."""
    with patch.object(
        recorder, "DELAY_SECONDS", -began_ago if began_ago else recorder.DELAY_SECONDS
    ):
        lease = leases.claim()
        worker.attempt(lease)
    match = Match.objects.get(pk=lease.match_id)
    assert match.state == Match.State.FINISHED, match.note
    return match


def played(competition, seats=2, *, began_ago=0.0, **options):
    queue_match(competition, seats, **options)
    return play_next(began_ago)
