"""A small competition with scripted scores, for tests of organizers stepping in."""

from pathlib import Path

from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.standings.selectors import current_board
from simulation import circuit
from tests.competitions.scripted import finish_all
from tests.factories import make_competition, make_user, upload

HARBOUR = (Path(circuit.__file__).parent / "tracks" / "harbour.toml").read_bytes()
SKILL = {"ann": 40, "ben": 30, "cy": 20, "di": 10}


def by_skill(entry):
    return SKILL[entry.entrant.name]


def upset(entry):
    return 100 - by_skill(entry)


def make_field(owner):
    """Four entrants, of whom two reach the final. Entries are closed."""
    cup = make_competition(owner, finalists=2)
    for name in SKILL:
        upload(make_user(name), cup)
    finish_all()
    close_entries(actor=owner, competition=cup)
    return cup


def stage(cup, number=1):
    return cup.stages.get(key=f"stage-{number}")


def start(cup, number=1):
    run_stage(actor=cup.owner, stage=stage(cup, number))


def play(cup, *numbers, score=by_skill):
    for number in numbers:
        start(cup, number)
        finish_all(score)


def rule(ruling, cup, name, reason="Copied code"):
    ruling(actor=cup.owner, entrant=cup.entrants.get(name=name), reason=reason)


def ranks(cup):
    return [(row.rank, row.entrant) for row in current_board(cup.owner, cup).overall.rows]


def order(cup):
    return [name for _, name in ranks(cup)]


def actions(cup):
    return [event.action for event in cup.audit_events.reverse()]
