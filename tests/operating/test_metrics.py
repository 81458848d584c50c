import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from competitions.contests.models import Competition
from competitions.matches import presence
from competitions.matches.models import Match, Worker
from tests.factories import work
from tests.manual.pages import page_at
from tests.operating.rig import fail_next

TOKEN = "a token of the test"


@pytest.fixture
def scrape(db, client, settings):
    settings.METRICS_TOKEN = TOKEN

    def samples():
        response = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        assert response["Content-Type"].startswith("text/plain; version=")
        return {
            " ".join(
                [sample.name.removeprefix("racecraft_"), *sample.labels.values()]
            ): sample.value
            for family in text_string_to_metric_families(response.text)
            for sample in family.samples
        }

    return samples


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer wrong", f"Basic {TOKEN}", "Bearer é"])
def test_only_the_token_opens_the_metrics(chair, client, settings, header):
    client.force_login(chair)
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 404

    settings.METRICS_TOKEN = TOKEN
    refusal = client.get("/metrics", headers={"Authorization": header})
    assert (refusal.status_code, refusal["WWW-Authenticate"]) == (401, "Bearer")


def test_metrics_follow_the_work_and_counters_outlive_it(cup, scrape):
    presence.report()
    before = scrape()
    assert (before["matches_waiting check"], before["workers idle"]) == (1, 1)
    assert before["oldest_wait_seconds check"] > before["matches_finished_total"] == 0

    fail_next()
    work(1)
    Worker.objects.update(engines={})
    after = scrape()
    assert (after["matches_waiting check"], after["workers other_engine"]) == (0, 1)
    assert (after["matches_finished_total"], after["faults_total"]) == (1, 1)
    assert after["played_seconds_total"] > 0

    Match.objects.all().delete()
    Competition.objects.all().delete()
    Worker.objects.all().delete()
    emptied = scrape()
    assert all(emptied[name] == after[name] for name in after if name.endswith("_total"))
    # So no label can hold anybody's text, and no alert loses its series.
    assert list(emptied) == list(after) == list(before)


def test_the_manual_names_exactly_the_metrics_that_there_are(scrape):
    manual = page_at("docs/reference/monitoring.md").text

    assert set(re.findall(r"racecraft_(\w+)", manual)) == {name.split()[0] for name in scrape()}
