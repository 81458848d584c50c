"""The states that the table's rows need. A row is tried `once` its state is reached."""

from competitions.contests.disqualification import disqualify
from competitions.contests.interruptions import cancel_stage, pause_stage
from competitions.contests.rehearsals import start_rehearsal
from competitions.contests.rejudging import start_rejudge
from competitions.contests.services import run_stage
from competitions.contests.stages import add_stage, edit_stage
from competitions.contests.venues import choose_built_in_venue
from competitions.entries.closing import reopen_entries
from competitions.entries.counting import choose_version
from competitions.entries.models import Entry
from competitions.entries.services import add_baseline
from competitions.entries.trials import start_trial
from competitions.matches.models import Match
from competitions.standings.services import freeze
from competitions.teams.imports.services import keep_draft
from competitions.teams.services import invite_to_team, make_team_link
from racecraft.accounts.roles import promote
from tests.factories import DRIVER, work

FILES = {"files": {"controller.py": DRIVER}}


def final_to_come(world):
    cancel_stage(actor=world.owner, stage=world.stage("stage-2"), reason="Again")


def final_running(world):
    final_to_come(world)
    run_stage(actor=world.owner, stage=world.stage("stage-2"))


def final_paused(world):
    final_running(world)
    pause_stage(actor=world.owner, stage=world.stage("stage-2"))


def faulted(world):
    final_running(world)
    world.stage("stage-2").matches.update(state=Match.State.PLATFORM_FAULT)


def nothing_run(world):
    final_to_come(world)
    cancel_stage(actor=world.owner, stage=world.stage("stage-1"), reason="Again")


def reopened(world):
    nothing_run(world)
    reopen_entries(actor=world.owner, competition=world.cup)


def rejudging(world):
    start_rejudge(actor=world.owner, stage=world.stage("stage-2"))
    work()


def rival_disqualified(world):
    disqualify(actor=world.owner, entrant=world.users["rival"].entrants.get(), reason="Copied")


def frozen(world):
    freeze(actor=world.owner, competition=world.cup)


def nothing_published(world):
    world.cup.publications.all().delete()


def third_stage(world):
    add_stage(actor=world.owner, competition=world.cup)


def ladder_running(world):
    final_to_come(world)
    stage = edit_stage(actor=world.owner, stage=world.stage("stage-2"), kind="ladder")
    run_stage(actor=world.owner, stage=stage)


def spare_venue(world):
    choose_built_in_venue(
        actor=world.owner, competition=world.cup, is_hidden=True, index=1, name="speedway"
    )
    nothing_run(world)
    nothing_published(world)


def with_baseline(world):
    nothing_run(world)
    add_baseline(competition=world.cup, sample="idle")


def rehearsing(world):
    with_baseline(world)
    start_rehearsal(actor=world.owner, competition=world.cup)


def chosen(world):
    reopened(world)
    choose_version(actor=world.users["entrant"], entry=world.entry)


def tried(world):
    reopened(world)
    start_trial(actor=world.users["entrant"], competition=world.cup, **FILES)
    work()


def undecided(world):
    reopened(world)
    Entry.objects.filter(pk=world.entry.pk).update(status="rejected", class_choices=["Controller"])


def invited_to_team(world):
    reopened(world)
    invite_to_team(actor=world.users["entrant"], competition=world.cup, username="assistant")


def guest_promoted(world):
    promote(actor=world.owner, user=world.guest)


def rehearsed(world):
    rehearsing(world)
    work()


def knockout_running(world):
    final_to_come(world)
    stage = edit_stage(actor=world.owner, stage=world.stage("stage-2"), kind="knockout")
    run_stage(actor=world.owner, stage=stage)


def roster_uploaded(world):
    keep_draft(actor=world.owner, competition=world.cup, filename="class.csv", data=b"ID\ns9\n")


def team_link_made(world):
    reopened(world)
    world.secrets["team_link"] = make_team_link(actor=world.users["entrant"], competition=world.cup)
