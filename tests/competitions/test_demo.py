from django.core.management import call_command

from competitions.contests.creation import create_demos
from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage, managed_by
from competitions.matches import leases
from competitions.matches.selectors import public_matches
from competitions.matches.services import release_leases, sweep
from competitions.standings.selectors import practice_standings, table_for
from simulation.circuit.templates import ENTRIES_OF_2008
from tests.competitions.scripted import finish, finish_all
from tests.factories import SHORT, upload


def test_the_demo_is_made_once_and_opens_with_a_public_race(ada, chair):
    call_command("create_demo")
    call_command("create_demo")

    demo = Competition.objects.get()
    samples = {f"sample:{name}" for name in ENTRIES_OF_2008}
    assert demo.slug == "wcci-2008"
    assert {entrant.name for entrant in demo.entrants.all()} == samples
    first = public_matches().get(pk=leases.claim().match_id)
    assert (first.kind, first.is_aired, first.seats.count()) == ("exhibition", True, len(samples))
    assert (can_manage(chair, demo), list(managed_by(chair))) == (True, [demo])
    assert (can_manage(ada, demo), list(managed_by(ada))) == (False, [])


def test_the_demo_publishes_itself_though_its_workers_die_after_every_match(ada, visitor):
    [demo] = create_demos(numbers=SHORT)
    while leases.claim():
        release_leases()
        finish(leases.claim())
        sweep()
    sweep()

    demo.refresh_from_db()
    assert demo.is_released
    assert [(p.number, p.is_final) for p in demo.publications.all()] == [(1, True)]

    upload(ada, demo)
    finish_all()
    assert "ada" in [row.entrant for row in practice_standings(demo).rows]
    assert "ada" not in [row.entrant for row in table_for(visitor, demo).rows]
