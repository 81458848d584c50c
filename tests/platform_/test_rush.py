"""What keeps verdicts coming when every worker is busy and everybody uploads at once."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest
from django.http import HttpRequest
from django.utils import timezone

from competitions.entries.models import Entry
from competitions.matches import leases
from competitions.matches.models import Match, Worker
from racecraft.launcher import checkers
from racecraft.launcher.children import Child, stop_all
from racecraft.pipeline.turnstile import AT_ONCE, Turnstile, arrival_of
from tests.factories import make_competition, make_user, upload
from tests.site_process import wait_for


@pytest.mark.django_db(transaction=True)
def test_a_check_worker_stands_by_during_a_long_match_and_goes_after_it(monkeypatch, tmp_path):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "racecraft.settings")
    for pause in ("TIME_TO_START_S", "KEPT_FOR_S"):
        monkeypatch.setattr(checkers, pause, 0)
    start = partial(Child, "A checker", "racecraft.launcher.check_worker", temporary=tmp_path)
    cup, extra = make_competition(baselines=["simple"]), checkers.Checkers(2, start)
    long_match = leases.claim().held
    try:
        long_match.update(started_at=timezone.now() - timedelta(minutes=1))
        extra.look_at_queue()
        extra.tend()
        extra.tend()
        assert len(extra.children) == 1

        entry = upload(make_user(), cup)
        wait_for(Entry.objects.filter(pk=entry.pk, status="ready").exists, timeout=200)
        assert Worker.objects.get().only_checks

        leases.hand_back(long_match)
        extra.look_at_queue()
        wait_for(lambda: extra.tend() or not extra.children)
        assert [match.kind for match in Match.objects.filter(state="finished")] == ["check"]
    finally:
        stop_all(extra.children)


def test_requests_pass_a_few_at_a_time_in_order_and_keep_their_time_of_arrival():
    requests, inside = [HttpRequest() for _ in range(3 * AT_ONCE)], []

    async def rush():
        go = asyncio.Event()

        async def view(request):
            inside.append(request)
            await go.wait()

        everybody = asyncio.gather(*map(Turnstile(view), requests))
        await asyncio.sleep(0)
        assert len(inside) == AT_ONCE
        opened_at = timezone.now()
        go.set()
        await everybody
        return opened_at

    opened_at = asyncio.run(rush())
    assert inside == requests
    assert max(map(arrival_of, requests)) <= opened_at
