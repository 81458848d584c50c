"""Settings, clones, stages, venues and baselines, through their services."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db.models import F
from django.utils import timezone

from competitions.contests import venues
from competitions.contests.baselines import remove_baseline, upload_baseline
from competitions.contests.configuration import change_settings
from competitions.contests.creation import clone_competition, create_competition
from competitions.contests.deletion import delete_competition
from competitions.contests.estimates import estimates_for
from competitions.contests.models import Competition
from competitions.contests.organizers import add_co_organizer, remove_co_organizer
from competitions.contests.permissions import can_manage
from competitions.contests.services import release_venues, run_stage
from competitions.contests.stages import add_stage, edit_stage, move_stage, remove_stage
from competitions.entries.closing import close_entries
from competitions.entries.counting import counting_entries
from competitions.errors import Refused
from competitions.matches.models import Result, SeatResult
from competitions.standings.services import publish
from tests.competitions.scripted import finish_all
from tests.factories import (
    CIRCUIT_KINDS,
    DRIVER,
    make_competition,
    make_user,
    run_stages,
    upload,
    work,
)
from tests.tracks.files import egg, table

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


@pytest.fixture
def cup():
    return make_competition()


def by_owner(service, competition, **arguments):
    return service(actor=competition.owner, competition=competition, **arguments)


def on_stage(service, competition, key, **arguments):
    return service(actor=competition.owner, stage=competition.stages.get(key=key), **arguments)


def run(competition, key):
    by_owner(close_entries, competition)
    on_stage(run_stage, competition, key)


def players(competition, key):
    seats = competition.stages.get(key=key).matches.values_list("seats__entry__entrant__name")
    return {name for (name,) in seats}


def test_each_changed_setting_is_audited_and_the_others_are_not(cup):
    changed = by_owner(change_settings, cup, title=cup.title, uploads_per_day=5, rules="Be fair.")

    assert changed == ["uploads_per_day", "rules"]
    assert [event.action for event in cup.audit_events.all()] == [
        "Changed the rules",
        "Changed the tries a day from none to 5",
        "Created the competition",
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("title", "\u200b"),
        ("title", None),
        ("visibility", "secret"),
        ("time_zone", "../etc/passwd"),
        ("uploads_per_day", 0),
        ("max_team_size", 10**12),
        ("rules", "x" * 50_001),
        ("closes_at", timezone.now() - DAY),
        ("closes_at", (timezone.now() + DAY).replace(tzinfo=None)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_setting_is_named_and_changes_nothing(cup, name, value):
    with pytest.raises(Refused) as refusal:
        by_owner(change_settings, cup, description="New", **{name: value})

    assert refusal.value.field == name
    assert Competition.objects.get().description != "New"


def test_a_new_closing_time_reopens_entries_until_a_stage_starts():
    cup = make_competition(baselines=["idle"])
    by_owner(close_entries, cup)
    by_owner(change_settings, cup, closes_at=timezone.now() + DAY)
    assert not cup.is_closed

    run(cup, "stage-1")
    with pytest.raises(Refused, match="closed for good"):
        by_owner(change_settings, cup, closes_at=timezone.now() + 2 * DAY)


def test_changing_the_rule_after_closing_pins_another_version(cup):
    ada = make_user()
    good = upload(ada, cup)
    upload(ada, cup, DRIVER.replace("0.6", "0.1"))
    work()
    by_owner(close_entries, cup)

    by_owner(change_settings, cup, counting="best")

    assert good.entrant.entries.get(is_pinned=True) == good


def test_only_the_owner_chooses_co_organizers_but_each_may_leave(cup):
    ann, bob, student = make_user(), make_user(), make_user()
    upload(student, cup)
    for user in (ann, bob):
        by_owner(add_co_organizer, cup, user=user)

    for service, user in [
        (add_co_organizer, make_user()),
        (remove_co_organizer, bob),
        (remove_co_organizer, cup.owner),
    ]:
        with pytest.raises(PermissionDenied):
            service(actor=ann, competition=cup, user=user)
    with pytest.raises(PermissionDenied):
        delete_competition(actor=ann, competition=cup, confirmation=cup.slug)
    with pytest.raises(Refused, match="competes here"):
        by_owner(add_co_organizer, cup, user=student)
    remove_co_organizer(actor=ann, competition=cup, user=ann)
    assert [can_manage(user, cup) for user in (ann, bob)] == [False, True]


def test_deleting_takes_the_files_and_is_refused_after_a_publication(
    cup, django_capture_on_commit_callbacks
):
    entry = upload(make_user(), cup)
    run_stages(cup, "stage-1")
    files = [entry.archive, *Result.objects.values_list("replay", flat=True)]
    with pytest.raises(Refused, match="to confirm"):
        by_owner(delete_competition, cup, confirmation="yes")
    with django_capture_on_commit_callbacks(execute=True):
        by_owner(delete_competition, cup, confirmation=cup.slug)
    assert not Competition.objects.exists() and not any(map(default_storage.exists, files))

    cited = make_competition(baselines=["idle"])
    run(cited, "stage-1")
    finish_all()
    by_owner(publish, cited)
    with pytest.raises(Refused, match="published standings"):
        by_owner(delete_competition, cited, confirmation=cited.slug)


def test_a_clone_has_the_design_but_no_people_dates_or_known_secrets():
    cup = make_competition(baselines=["idle"], venues=2)
    egg_file = {"filename": "Egg.csv", "data": table(egg()).encode()}
    by_owner(venues.upload_venue, cup, is_hidden=True, index=0, **egg_file)
    by_owner(change_settings, cup, visibility="invitation", closes_at=timezone.now() + DAY)
    by_owner(add_co_organizer, cup, user=make_user())
    on_stage(edit_stage, cup, "stage-2", starts_at=timezone.now() + DAY)
    upload(cup.owner, cup)
    work()

    def shared(clone):
        pairs = zip(cup.venues.all(), clone.venues.all(), strict=True)
        return [ours.document == theirs.document for ours, theirs in pairs]

    clone = by_owner(clone_competition, cup, title="Next year", slug="next")
    assert (clone.visibility, clone.closes_at) == ("invitation", None)
    assert clone.secret != cup.secret and not clone.co_organizers.exists()
    assert [entrant.name for entrant in clone.entrants.all()] == ["sample:idle"]
    assert [(s.spec, s.slots, s.starts_at) for s in clone.stages.all()] == [
        (s.spec, s.slots, None) for s in cup.stages.all()
    ]
    assert shared(clone) == [True, True, True, True, False]

    by_owner(close_entries, cup)
    by_owner(release_venues, cup)
    assert shared(by_owner(clone_competition, cup, title="After", slug="after"))[3:] == [False] * 2
    with pytest.raises(PermissionDenied):
        clone_competition(actor=make_user(organizer=True), competition=cup, title="X", slug="x")


@pytest.mark.parametrize("kind", CIRCUIT_KINDS)
def test_a_stage_of_each_kind_plays_as_many_matches_as_estimated(kind):
    cup = create_competition(
        actor=make_user(organizer=True),
        discipline="circuit",
        template="blank",
        title="Blank",
        slug="blank",
        baselines=["idle", "simple", "fast", "steady"],
    )
    stage = by_owner(add_stage, cup, kind=kind, repeats=2)
    expected = estimates_for(cup)[stage.pk]

    run(cup, stage.key)
    finish_all()

    assert (expected.field_size, expected.matches) == (4, stage.matches.count())
    assert expected.is_rough


def test_an_estimate_goes_by_what_was_measured(cup):
    on_stage(edit_stage, cup, "practice", repeats=4)
    upload(make_user(), cup)
    work()
    stage = cup.stages.get(key="stage-1")
    Result.objects.update(wall_seconds=F("ticks") / 10)

    estimate = estimates_for(cup)[stage.pk]

    assert not estimate.is_rough and estimate.seconds == pytest.approx(200 / 10, rel=0.01)


def test_a_stage_is_played_under_its_own_limits(cup):
    upload(make_user(), cup, f"ballast = bytearray(200 * 2**20)\n{DRIVER}")
    on_stage(edit_stage, cup, "stage-1", limits={"memory_bytes": 128 * 2**20})

    run_stages(cup, "stage-1")

    statuses = cup.matches.values_list("kind", "results__seats__status")
    assert set(statuses) == {("check", "ok"), ("practice", "ok"), ("ranked", "memory")}


@pytest.mark.parametrize(
    ("key", "design", "field"),
    [
        ("practice", {"kind": "races"}, "kind"),
        ("stage-1", {"kind": "lottery"}, "kind"),
        ("stage-1", {"title": "practice"}, "title"),
        ("stage-1", {"field_size": 4}, "field_size"),
        ("stage-1", {"venues": []}, "venues"),
        ("stage-1", {"rules": {"ticks": "many"}}, "rules"),
        ("stage-1", {"rules": {"laps": 1000}}, "rules"),
        ("stage-1", {"limits": {"memory_bytes": 2**40}}, "memory_bytes"),
        ("stage-1", {"limits": {"tasks": 10**6}}, "limits"),
        ("stage-1", {"baselines": ["../x"]}, "baselines"),
        ("stage-1", {"starts_at": timezone.now() - DAY}, "starts_at"),
        ("stage-2", {"points": [1, 5]}, "points"),
    ],
)
def test_a_bad_design_is_named(cup, key, design, field):
    with pytest.raises(Refused) as refusal:
        on_stage(edit_stage, cup, key, **design)
    assert refusal.value.field == field


def test_a_stage_takes_no_venue_that_would_give_a_secret_away(cup):
    hidden = [cup.venues.get(is_hidden=True).pk]
    with pytest.raises(Refused, match="give a hidden track away"):
        on_stage(edit_stage, cup, "practice", venues=hidden)
    with pytest.raises(Refused, match="this competition's"):
        on_stage(edit_stage, make_competition(), "stage-1", venues=hidden)


def test_practice_starts_again_only_when_what_it_plays_has_changed():
    cup = make_competition(baselines=["idle"])
    finish_all()
    on_stage(edit_stage, cup, "practice", title="Warm-up", rules={"ticks": "200"})
    assert not cup.matches.filter(state="queued").exists()

    practice = on_stage(edit_stage, cup, "practice", rules={"ticks": 300})
    assert list(practice.matches.values_list("state", "rules")) == [("queued", {"ticks": 300})] * 3


def test_stages_are_reordered_and_removed_until_they_start():
    cup = make_competition(baselines=["idle", "simple"])
    by_owner(add_stage, cup, title="Extra")
    assert "Dropped the cut of 10" in on_stage(move_stage, cup, "stage-2", index=1)
    on_stage(remove_stage, cup, "stage-1")
    order = [("practice", 0), ("stage-2", 1), ("stage-3", 2)]
    assert list(cup.stages.values_list("key", "index")) == order

    run(cup, "stage-2")
    for service, key, arguments in [
        (remove_stage, "practice", {}),
        (remove_stage, "stage-2", {}),
        (edit_stage, "stage-2", {"repeats": 2}),
        (move_stage, "stage-3", {"index": 1}),
        (move_stage, "stage-3", {"index": 0}),
    ]:
        with pytest.raises(Refused):
            on_stage(service, cup, key, **arguments)


def test_each_stage_has_its_own_baselines():
    cup = make_competition(baselines=["idle"])
    on_stage(edit_stage, cup, "practice", baselines=["steady"])
    on_stage(edit_stage, cup, "stage-2", baselines=["fast"])
    own = {"filename": "controller.py", "data": DRIVER.encode()}
    by_owner(upload_baseline, cup, name="Pass mark", **own)
    by_owner(upload_baseline, cup, name="Mistake", **own)
    work()
    by_owner(remove_baseline, cup, name="Mistake")

    run(cup, "stage-1")
    work()
    run(cup, "stage-2")

    assert players(cup, "practice") == {"sample:steady", "Pass mark"}
    assert players(cup, "stage-1") == {"sample:idle", "Pass mark"}
    assert players(cup, "stage-2") == {"sample:idle", "sample:fast", "Pass mark"}


def test_a_stage_chooses_among_the_uploaded_baselines():
    cup = make_competition(baselines=["simple"], finalists=2)
    own = {"filename": "controller.py", "data": DRIVER.encode()}
    by_owner(upload_baseline, cup, name="Course baseline", **own)
    on_stage(edit_stage, cup, "stage-1", baselines=["simple"])
    on_stage(edit_stage, cup, "stage-2", baselines=["Course baseline"])
    by_owner(upload_baseline, cup, name="Later", **own)
    with pytest.raises(Refused, match="has that name"):
        by_owner(upload_baseline, cup, name="fast", **own)
    work()

    run(cup, "stage-1")
    work()
    run(cup, "stage-2")

    assert players(cup, "stage-1") == {"sample:simple", "Later"}
    assert players(cup, "stage-2") == {"sample:simple", "Later", "Course baseline"}
    clone = by_owner(clone_competition, cup, title="Again", slug="again")
    assert not clone.stages.get(key="stage-2").spec.guests


def test_removing_an_unused_venue_leaves_each_stage_its_own():
    cup = make_competition(venues=3)
    first, *others = cup.venues.filter(is_hidden=True)
    place = {"is_hidden": True, "index": 0, "name": first.name}
    with pytest.raises(Refused, match="is played in Stage 1"):
        by_owner(venues.remove_venue, cup, **place)
    for key, venue in zip(("stage-1", "stage-2"), others, strict=True):
        on_stage(edit_stage, cup, key, venues=[venue.pk])

    by_owner(venues.remove_venue, cup, **place)

    assert [stage.venues() for stage in cup.stages.all()[1:]] == [[venue] for venue in others]
    assert [str(v) for v in cup.venues.filter(is_hidden=True)] == [
        "Hidden track 1",
        "Hidden track 2",
    ]
    with pytest.raises(Refused, match="no such track"):
        by_owner(venues.remove_venue, cup, **place)


def test_a_built_in_venue_is_never_a_path(cup, tmp_path):
    (path := tmp_path / "egg.csv").write_text(table(egg()))
    with pytest.raises(Refused, match="Choose one of"):
        by_owner(venues.choose_built_in_venue, cup, is_hidden=True, index=0, name=str(path))


def test_practice_of_laps_counts_the_version_with_the_lowest_time(cup, ada):
    by_owner(change_settings, cup, counting="best")
    practice = cup.stages.get(key="practice")
    laps = {"laps": 1, "ticks": None}
    on_stage(edit_stage, cup, "practice", rules=laps, venues=[practice.venues()[0].pk])
    quick = upload(ada, cup, DRIVER.replace("< 60", "< 70"))
    upload(ada, cup)
    work()

    [counted] = counting_entries(Competition.objects.get(pk=cup.pk))
    [lap] = SeatResult.objects.filter(seat__entry=quick, seat__match__stage=practice)
    assert (counted, counted.practice_score) == (quick, lap.measures["finish_time_s"])
