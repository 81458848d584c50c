"""Series of stages of every kind, as the site runs them."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from competitions.contests.disqualification import disqualify, reinstate
from competitions.contests.interruptions import cancel_stage, end_ladder, pause_stage, resume_stage
from competitions.contests.progress import advance_after, advance_all
from competitions.contests.rehearsals import discard_rehearsal, start_rehearsal
from competitions.contests.rejudging import Replacement, apply_rejudge, drop_rejudge, start_rejudge
from competitions.contests.stages import add_stage, edit_stage
from competitions.entries.closing import close_entries
from competitions.errors import Refused
from competitions.matches import leases
from competitions.matches.selectors import describe, visible_matches
from competitions.standings.continuous import table_so_far
from competitions.standings.exports.archiving import archive_for
from competitions.standings.exports.verification import verify_archive
from competitions.standings.previews import preview_of, rehearsed_standings
from competitions.standings.services import publish
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import (
    HARBOUR,
    SKILL,
    actions,
    by_skill,
    order,
    play,
    rule,
    stage,
    start,
    upset,
)
from tests.factories import DRIVER, make_competition, make_user, upload, work
from tests.pages.scene import client_of


def redesign(cup, number, **design):
    edit_stage(actor=cup.owner, stage=stage(cup, number), **design)


def settle(score=by_skill):
    """As the workers and the sweep would."""
    finish_all(score)
    advance_all()
    finish_all(score)


def enter(cup, name):
    entrant = cup.entrants.filter(name=name).first()
    return upload(
        entrant.members.get() if entrant else make_user(name),
        cup,
        f"{DRIVER}# {cup.matches.count()}",
    )


def on_ladder(cup):
    versions = {e.pk: str(e) for team in cup.entrants.all() for e in team.entries.all()}
    return [versions[placing.competitor] for placing in table_so_far(stage(cup))]


@pytest.fixture
def ladder(cup):
    redesign(cup, 1, kind="ladder", repeats=4)
    redesign(cup, 2, field_size=3)
    for name in ("cy", "ben", "ann"):
        enter(cup, name)
    settle()
    return cup


def test_a_ladder_starts_rests_wakes_and_ends_by_itself(
    ladder, chair, django_assert_max_num_queries
):
    assert on_ladder(ladder) == ["ann v1", "ben v1", "cy v1"] and stage(ladder).is_resting
    played = stage(ladder).matches.count()
    with django_assert_max_num_queries(15):
        advance_all()
    assert leases.claim() is None

    enter(ladder, "cy")
    settle(lambda entry: by_skill(entry) * entry.version**3)
    assert on_ladder(ladder) == ["cy v2", "ann v1", "ben v1"]
    assert stage(ladder).matches.count() == played + 4 * 2

    close_entries(actor=chair, competition=ladder)
    advance_all()
    assert order(ladder) == ["cy", "ann", "ben"]
    start(ladder, 2)
    assert stage(ladder, 2).field == [placing.competitor for placing in stage(ladder).placings]


def test_a_ladder_waits_behind_uploads_and_hides_its_venues(ladder, visitor):
    enter(ladder, "di")
    finish_all(by_skill)
    advance_all()
    enter(ladder, "ann")
    assert [finish(leases.claim()).kind for _ in range(5)] == ["check", *["practice"] * 3, "ranked"]
    views = describe(visitor, visible_matches(visitor, stage=stage(ladder)))
    assert {(view.venue_name, view.is_aired, view.seats[0].score) for view in views} == {
        ("Hidden track 1", False, None)
    }


def test_a_ladder_that_is_ended_drops_its_open_round_and_seeds_teams(ladder, chair):
    before = stage(ladder).placings
    enter(ladder, "di")
    newer = enter(ladder, "ben")
    finish_all(by_skill)
    advance_all()
    finish(leases.claim(), upset)
    end_ladder(actor=chair, stage=stage(ladder))
    assert (stage(ladder).state, stage(ladder).placings) == ("finished", before)
    assert leases.claim() is None

    close_entries(actor=chair, competition=ladder)
    play(ladder, 2)
    assert stage(ladder, 2).field[1] == newer.pk
    assert order(ladder) == ["ann", "ben", "cy"]


def test_the_disqualified_leave_a_ladder_and_come_back(ladder, chair):
    before = stage(ladder).placings
    rule(disqualify, ladder, "ann")
    pause_stage(actor=chair, stage=stage(ladder))
    resume_stage(actor=chair, stage=stage(ladder))
    settle()
    assert on_ladder(ladder) == ["ben v1", "cy v1"]
    rule(reinstate, ladder, "ann")
    settle()
    assert stage(ladder).placings == before


def test_a_cancelled_ladder_waits_for_its_organizer(ladder, chair):
    cancel_stage(actor=chair, stage=stage(ladder), reason="Wrong rules")
    advance_all()
    assert (stage(ladder).state, on_ladder(ladder)) == ("waiting", [])


def test_a_stage_starts_at_its_time_or_as_soon_as_it_can(four, chair):
    now = timezone.now()
    four.stages.filter(key="stage-1").update(starts_at=now + timedelta(hours=1))
    four.stages.filter(key="stage-2").update(starts_at=now)
    advance_all()
    assert stage(four).state == "waiting"
    page = client_of(chair).get(reverse("control", args=[four.slug])).text
    assert "as soon as it can. Stage 1: time trial must finish first." in page
    assert "4 matches, expected to take" in page

    four.stages.filter(key="stage-1").update(starts_at=now)
    settle()
    settle()
    assert order(four) == list(SKILL) and four.audit_events.first().actor == ""
    cancel_stage(actor=chair, stage=stage(four, 2), reason="Wrong track")
    advance_all()
    assert stage(four, 2).state == "waiting"


def test_a_stages_own_baseline_comes_on_top_of_the_cut(four):
    redesign(four, 2, baselines=["idle"])
    finish_all()
    play(four, 1)
    assert order(four) == list(SKILL)
    play(four, 2, score=lambda entry: SKILL.get(entry.entrant.name, 35))
    assert order(four) == ["ann", "sample:idle", "ben", "cy", "di"]


@pytest.fixture
def knockout(four):
    redesign(four, 2, kind="knockout", field_size=4)
    play(four, 1)
    return four


def test_one_disqualified_in_a_knockout_plays_no_further(knockout):
    start(knockout, 2)
    rule(disqualify, knockout, "ann")
    finish_all(by_skill)
    assert order(knockout) == ["ben", "cy", "di"]
    assert stage(knockout, 2).ties()[-1][0].decider == "walkover"


def test_a_rejudged_knockout_follows_its_own_bracket(knockout, chair):
    play(knockout, 2)
    rejudge = start_rejudge(actor=chair, stage=stage(knockout, 2))
    finish_all(upset)
    assert "The bracket as it would be" in client_of(chair).get(rejudge.get_absolute_url()).text
    rule(disqualify, knockout, "ben")
    apply_rejudge(actor=chair, rejudge=rejudge, reason="Slow worker")
    assert order(knockout) == ["di", "cy", "ann"]
    finalists = (
        stage(knockout, 2).matches.filter(round=1).values_list("seats__entry__entrant__name")
    )
    assert set(finalists) == {("di",), ("cy",)}


def test_a_bracket_is_private_until_it_is_published(knockout, chair):
    play(knockout, 2)
    address = reverse("bracket", args=[knockout.slug, "stage-2"])
    assert "Semi-finals" in client_of(chair).get(address).text
    assert "Semi-finals" not in client_of(None).get(address).text
    assert client_of(None).get(f"{address}0/1/").status_code == 404
    publish(actor=chair, competition=knockout)
    assert "Semi-finals" in client_of(None).get(f"{address}0/1/").text
    assert client_of(None).get(f"{address}0/2/").status_code == 404


def test_a_faulty_venue_is_replaced_only_when_its_rejudge_is_applied(four, chair):
    play(four, 1, 2)
    faulty = four.venues.get(is_hidden=True)

    def fix(place=0, data=HARBOUR):
        replacement = Replacement(place, "harbour.toml", data)
        return start_rejudge(actor=chair, stage=stage(four), replacement=replacement)

    for wrong in ({"place": 1}, {"place": -1}, {"data": b"nonsense"}):
        with pytest.raises(Refused):
            fix(**wrong)
    drop_rejudge(actor=chair, rejudge=fix())
    assert four.venues.get(is_hidden=True) == faulty

    rejudge = fix()
    finish_all(upset)
    assert preview_of(chair, rejudge).also_to_rejudge == ["Stage 2: races"]
    apply_rejudge(actor=chair, rejudge=rejudge, reason="A wall on the road")
    fixed = four.venues.get(is_hidden=True)
    assert actions(four)[-1].endswith(f"with a new {fixed.name} for the old {faulty.name}")
    assert (stage(four).venues(), stage(four, 2).venues()) == ([fixed], [faulty])
    assert start_rejudge(actor=chair, stage=stage(four, 2)).venues() == [fixed]


def test_a_rehearsal_plays_every_stage_unseen_and_spoils_nothing(chair, ada):
    cup = make_competition(chair, ("simple", "idle", "fast"), finalists=2)
    upload(ada, cup)
    finish_all()
    seen = list(visible_matches(ada))
    start_rehearsal(actor=chair, competition=cup)
    advance_after(finish(leases.claim()))
    start_rehearsal(actor=chair, competition=cup)
    finish_all()
    first, final = (stage(cup, n).rejudges.get(state="rehearsal") for n in (1, 2))
    assert [len(rehearsed_standings(chair, each).rows) for each in (first, final)] == [3, 2]
    assert "sample:" in client_of(chair).get(final.get_absolute_url()).text
    assert list(visible_matches(ada)) == seen
    with pytest.raises(Refused, match="never counts"):
        apply_rejudge(actor=chair, rejudge=final, reason="It went well")

    redesign(cup, 1, repeats=2)
    close_entries(actor=chair, competition=cup)
    start(cup)
    assert not stage(cup).matches.filter(seed__in=first.matches.values("seed")).exists()
    discard_rehearsal(actor=chair, competition=cup)
    assert actions(cup)[-1] == "Discarded the rehearsal"


def test_a_rehearsal_needs_baselines(cup, chair):
    with pytest.raises(Refused, match="needs baselines"):
        start_rehearsal(actor=chair, competition=cup)


def test_an_archive_of_every_kind_verifies(chair, tmp_path):
    cup = make_competition(chair, ("simple", "idle"), ticks=100)
    short = {"rules": {"ticks": 100}, "repeats": 1}
    redesign(cup, 1, kind="ladder", **short)
    redesign(cup, 2, grid_size=2, field_size=3, baselines=["cautious"], **short)
    venues = [cup.venues.first().pk]
    add_stage(
        actor=chair,
        competition=cup,
        title="League",
        kind="round_robin",
        field_size=3,
        venues=venues,
        **short,
    )
    add_stage(actor=chair, competition=cup, title="Cup", kind="knockout", venues=venues, **short)
    for _ in range(2):
        enter(cup, "ann")
        work()
        advance_all()
        work()
    close_entries(actor=chair, competition=cup)
    cup.stages.update(starts_at=timezone.now())
    for _ in range(4):
        advance_all()
        work()
    for number, replacement in ((1, None), (2, Replacement(0, "harbour.toml", HARBOUR))):
        rejudge = start_rejudge(actor=chair, stage=stage(cup, number), replacement=replacement)
        work()
        apply_rejudge(actor=chair, rejudge=rejudge, reason="To be sure")

    (tmp_path / "archive").write_bytes(b"".join(archive_for(chair, cup)))
    verified = verify_archive(tmp_path / "archive")
    assert verified.board.is_final and len(verified.board.stages) == 4
    assert verified.replays == cup.matches.filter(kind="ranked", stage__isnull=False).count()
