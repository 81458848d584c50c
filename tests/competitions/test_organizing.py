import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests import services
from competitions.contests.models import Competition
from competitions.contests.selectors import stage_progress
from competitions.entries import closing
from competitions.errors import Refused
from competitions.matches import leases
from competitions.matches.services import retry_faulted, sweep
from competitions.standings.selectors import current_board, publication, table_for
from competitions.standings.services import publish
from tests.competitions.scripted import finish, finish_all
from tests.factories import make_competition, make_user, upload


def run(competition, key, **options):
    stage = competition.stages.get(key=key)
    services.run_stage(actor=competition.owner, stage=stage, **options)
    return stage


def close(competition):
    closing.close_entries(actor=competition.owner, competition=competition)


@pytest.fixture
def closed(chair):
    competition = make_competition(chair, ["simple", "idle"], runs=2)
    finish_all()
    close(competition)
    return competition


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"slug": "TAKEN"}, "slug"),
        ({"slug": "a/b"}, "slug"),
        ({"title": "  "}, "title"),
        ({"title": "x" * 121}, "title"),
        ({"baselines": ["nobody"]}, "baselines"),
        ({"runs": 0}, "runs"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_bad_competition_is_refused_by_its_field(chair, given, field):
    make_competition(chair, slug="taken")
    with pytest.raises(Refused) as refusal:
        make_competition(chair, **given)
    assert refusal.value.field == field
    assert Competition.objects.count() == 1


def test_only_organizers_create_and_only_the_owner_manages(ada, closed, visitor):
    with pytest.raises(PermissionDenied):
        make_competition(ada)
    for actor in (ada, visitor, make_user(organizer=True)):
        for action in (
            closing.close_entries,
            closing.reopen_entries,
            services.release_venues,
            retry_faulted,
            publish,
        ):
            with pytest.raises(PermissionDenied):
                action(actor=actor, competition=closed)
        with pytest.raises(PermissionDenied):
            services.run_stage(actor=actor, stage=closed.stages.get(key="stage-1"))


def test_nothing_runs_or_is_released_while_new_code_could_get_in(ada, chair, cup):
    upload(ada, cup)
    for reason in ("Close entries first", "Still checking 1 upload"):
        with pytest.raises(Refused, match=reason):
            run(cup, "stage-1", broadcast=True)
        with pytest.raises(Refused, match=reason):
            services.release_venues(actor=chair, competition=cup)
        close(cup)
    finish_all()

    services.release_venues(actor=chair, competition=cup)

    assert cup.is_released
    with pytest.raises(Refused, match="released"):
        closing.reopen_entries(actor=chair, competition=cup)


def test_stages_need_entries_and_run_in_order(chair, closed, cup):
    close(cup)
    with pytest.raises(Refused, match="Nobody"):
        run(cup, "stage-1")
    with pytest.raises(Refused, match="by itself"):
        run(closed, "practice")
    run(closed, "stage-1")
    with pytest.raises(Refused, match="must finish first"):
        run(closed, "stage-2", broadcast=True)
    with pytest.raises(Refused, match="has started"):
        closing.reopen_entries(actor=chair, competition=closed)
    assert not Competition.objects.get(pk=closed.pk).is_released


def test_a_double_click_runs_a_stage_once(chair, closed, django_assert_num_queries):
    stale = closed.stages.get(key="stage-1")
    run(closed, "stage-1")
    services.run_stage(actor=chair, stage=stale)
    finish(leases.claim())
    leases.claim()

    with django_assert_num_queries(2):
        progress = stage_progress(stale)

    assert (progress.state, progress.total, progress.percent) == ("running", 4, 25)
    assert (progress.finished, progress.running, progress.queued) == (1, 1, 2)


def test_a_sweep_finishes_a_stage_whose_last_worker_died_after_saving(closed):
    stage = run(closed, "stage-1")
    while lease := leases.claim():
        sweep()
        finish(lease)
    stage.refresh_from_db()
    assert stage.state == "running"

    sweep()

    stage.refresh_from_db()
    assert (stage.state, len(stage.placings)) == ("finished", 2)


def test_the_best_go_on_and_the_rest_keep_their_order(chair):
    competition = make_competition(chair, finalists=2)
    solo = {"a": 10, "b": 40, "c": 20, "d": 30}
    for name in solo:
        upload(make_user(name), competition)
    finish_all()
    close(competition)
    run(competition, "stage-1")
    finish_all(lambda entry: solo[entry.entrant.name])
    run(competition, "stage-2")
    finish_all(lambda entry: -solo[entry.entrant.name])

    board = current_board(chair, competition)

    assert [row.entrant for row in board.stages[0].rows] == ["b", "d", "c", "a"]
    assert [(row.rank, row.entrant, row.score) for row in board.overall.rows] == [
        (1, "d", 10),
        (2, "b", 8),
        (3, "c", None),
        (4, "a", None),
    ]


def test_publications_are_numbered_and_never_change(ada, chair, closed, visitor):
    with pytest.raises(Refused, match="nothing to publish"):
        publish(actor=chair, competition=closed)
    run(closed, "stage-1")
    finish_all()
    assert table_for(ada, closed) is current_board(ada, closed) is None

    first = publish(actor=chair, competition=closed)
    assert publish(actor=chair, competition=closed) == first
    run(closed, "stage-2")
    finish_all()
    assert table_for(visitor, closed).stage_key == "stage-1"
    assert table_for(chair, closed).stage_key == "stage-2"
    second = publish(actor=chair, competition=closed)

    assert [(p.number, p.is_final) for p in (first, second)] == [(1, False), (2, True)]
    assert table_for(visitor, closed) == table_for(chair, closed)
    closed.entrants.filter(name="sample:idle").update(name="renamed")
    assert publication(closed, 1).board == first.board
    with pytest.raises(TypeError, match="cannot be changed"):
        first.save()
