import time
from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.contests.selectors import stage_progress, why_not_run
from competitions.entries.closing import close_entries
from competitions.matches import blame, heartbeat, leases, playing, services, worker
from competitions.matches.models import Match, Result
from simulation.errors import PlatformFault, SandboxUnavailable
from simulation.seats.limits import Limits
from tests.competitions.scripted import finish, finish_all
from tests.factories import DRIVER, make_competition, run_stages, upload, work

SLEEPER = """\
import time

class Controller:
    def act(self, obs):
        time.sleep(60)
"""


def expire_leases():
    Match.objects.update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    services.sweep()


def raising(error):
    def play_match(*_):
        raise error

    return play_match


@pytest.fixture(autouse=True)
def no_pause_after_faults(monkeypatch):
    monkeypatch.setattr(leases, "PAUSE_PER_FAULT", timedelta(0))


def test_a_match_is_claimed_once_and_a_live_lease_is_left_alone(ada, cup):
    upload(ada, cup)
    lease = leases.claim()
    services.sweep()
    assert leases.claim() is None
    assert leases.renew(lease)


def test_a_result_counts_only_from_the_current_lease_and_only_once(ada, cup, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    upload(ada, cup)
    frozen = leases.claim()
    expire_leases()
    current = leases.claim()

    assert not leases.renew(frozen)
    finish(frozen, lambda _: 1)
    assert not Result.objects.exists()
    finish(current, lambda _: 2)
    finish(current, lambda _: 3)

    assert [(r.attempt, r.seats.get().score) for r in Result.objects.all()] == [(2, 2)]
    assert list(tmp_path.glob("replays/*/*")) == [tmp_path / Result.objects.get().replay]


def test_the_state_and_the_result_are_saved_together(ada, cup, monkeypatch):
    upload(ada, cup)
    monkeypatch.setattr("competitions.entries.services.plan_practice", raising(OSError()))
    with pytest.raises(OSError):
        finish(leases.claim())
    assert (Match.objects.get().state, Result.objects.count()) == ("running", 0)


def test_faults_are_retried_then_end_with_a_reason_and_blame_nobody(ada, chair, cup, monkeypatch):
    entry = upload(ada, cup)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "play_match", raising(PlatformFault("no disk")))
        assert work() == leases.MAX_FAULTS

    match = Match.objects.get()
    entry.refresh_from_db()
    assert (match.state, entry.status) == ("platform_fault", "checking")
    assert entry.detail == match.note
    assert "Our fault" in match.note
    close_entries(actor=chair, competition=cup)
    assert "Retry it first" in why_not_run(cup.stages.get(key="stage-1"))

    assert services.retry_faulted(actor=chair, competition=cup) == 1
    work(limit=1)

    entry.refresh_from_db()
    assert (entry.status, entry.detail) == ("ready", "")
    assert services.retry_faulted(actor=chair, competition=cup) == 0


def test_a_stage_waits_for_a_match_whose_workers_all_died(chair):
    competition = make_competition(chair, ["idle"])
    finish_all()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker, "attempt", lambda lease: expire_leases())
        run_stages(competition, "stage-1")

    progress = stage_progress(competition.stages.get(key="stage-1"))
    assert (progress.state, progress.faulted) == ("running", 1)
    assert "stopped answering" in progress.note

    assert services.retry_faulted(actor=chair, competition=competition) == 1
    work()
    assert competition.stages.get(key="stage-1").state == "finished"


def test_a_sweep_makes_up_for_a_lost_message(ada, cup, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as idle:
        services.sweep()
    upload(ada, cup)
    with django_capture_on_commit_callbacks() as waiting:
        services.sweep()
    assert (len(idle), len(waiting)) == (0, 1)


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("sandbox_problem", lambda: "no Landlock"),
        ("play_match", raising(SandboxUnavailable("no Landlock"))),
    ],
)
def test_uploads_wait_for_the_sandbox(ada, cup, monkeypatch, name, broken):
    entry = upload(ada, cup)
    with monkeypatch.context() as patch:
        patch.setattr(worker, name, broken)
        for _ in range(leases.MAX_FAULTS + 1):
            work()
    entry.refresh_from_db()
    assert entry.status == "checking"
    assert "no Landlock" in entry.detail

    work(limit=1)
    entry.refresh_from_db()
    assert entry.status == "ready"


def test_a_stopping_worker_hands_its_match_back_at_no_cost(ada, cup):
    upload(ada, cup)
    lease = leases.claim()
    heartbeat.set_stopping(True)
    try:
        worker.attempt(lease)
        assert work() == 0
    finally:
        heartbeat.set_stopping(False)
    assert list(Match.objects.values_list("state", "faults")) == [("queued", 0)]


@pytest.mark.django_db(transaction=True)
def test_the_lease_is_kept_while_a_controller_starts(ada, cup, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=1))
    play_match = worker.play_match

    def swept_before_saving(*arguments):
        played = play_match(*arguments)
        services.sweep()
        return played

    monkeypatch.setattr(worker, "play_match", swept_before_saving)
    entry = upload(ada, cup, f"import time\ntime.sleep(1.2)\n{DRIVER}")
    work(limit=1)

    entry.refresh_from_db()
    assert entry.status == "ready"


@pytest.mark.django_db(transaction=True)
def test_a_worker_that_lost_its_lease_stops_playing(ada, cup, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    upload(ada, cup)
    lease = leases.claim()
    services.release_leases()
    with heartbeat.Heartbeat(lease) as beat, pytest.raises(heartbeat.Abandoned):
        for _ in range(1000):
            beat.check()
            time.sleep(0.01)


@pytest.mark.django_db(transaction=True)
def test_a_match_is_handed_back_though_its_loop_is_stuck(ada, cup, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(heartbeat, "is_stopping", lambda: True)
    upload(ada, cup)
    lease = leases.claim()
    with heartbeat.Heartbeat(lease):
        deadline = time.monotonic() + 10
        while lease.held.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert list(Match.objects.values_list("state", "faults")) == [("queued", 0)]


def ranked_attempts(competition):
    matches = competition.matches.filter(kind="ranked")
    return list(matches.values_list("attempt", "results__seats__status"))


def test_a_sleeper_gets_second_chances_until_it_is_a_habit(ada, chair, monkeypatch):
    competition = make_competition(chair, runs=blame.HABIT + 2)
    upload(ada, competition, SLEEPER)
    finish_all()
    monkeypatch.setattr(playing, "limits_for", lambda _: Limits(answer_seconds=0.05))

    run_stages(competition, "stage-1")

    assert ranked_attempts(competition) == [(2, "timeout")] * blame.HABIT + [(1, "timeout")] * 2


def test_a_timeout_that_does_not_recur_is_forgotten(ada, chair, monkeypatch):
    competition = make_competition(chair)
    upload(ada, competition, f"import time\ntime.sleep(0.3)\n{DRIVER}")
    finish_all()
    attempt, limits = worker.attempt, iter([Limits(start_seconds=0.1), Limits()])

    def on_a_machine_that_recovers(lease):
        monkeypatch.setattr(playing, "limits_for", lambda _: next(limits))
        attempt(lease)

    monkeypatch.setattr(worker, "attempt", on_a_machine_that_recovers)
    run_stages(competition, "stage-1")

    assert ranked_attempts(competition) == [(2, "ok")]
