"""/metrics, for Prometheus. All is read from the database, so every web process says the same."""

from collections import Counter
from collections.abc import Iterator

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from competitions.matches.queue import WorkerView, worker_views
from racecraft.monitoring import work

WORKER_STATES = ("idle", "busy", "other_engine", "only_checks")


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        refusal = "Send RACECRAFT_METRICS_TOKEN as `Authorization: Bearer TOKEN`.\n"
        return HttpResponse(refusal, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(_Site()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        states = Counter(map(_state, worker_views()))
        workers = {state: states[state] for state in WORKER_STATES}
        yield _gauges("workers", "Workers that are alive.", "state", workers)

        queue = work.queue()
        for name, field, meaning in (
            ("matches_waiting", "waiting", "Matches in the queue, without paused ones."),
            ("matches_running", "running", "Matches that a worker holds."),
            ("oldest_wait_seconds", "oldest_wait_s", "The age of the oldest waiting match."),
        ):
            values = {each.name: getattr(each, field) for each in queue.classes}
            yield _gauges(name, meaning, "class", values)
        for name, value, meaning in (
            ("matches_paused", queue.paused, "Waiting matches of paused stages."),
            ("matches_given_up", queue.given_up, "Matches set aside after too many faults."),
        ):
            yield GaugeMetricFamily(f"racecraft_{name}", meaning, value)

        totals = work.totals()
        for name, field, meaning in (
            ("matches_finished", "matches", "Matches that got their result."),
            ("played_seconds", "seconds", "Their wall time, from first tick to last."),
            ("faults", "faults", "Attempts that failed through no entrant's doing."),
        ):
            yield CounterMetricFamily(f"racecraft_{name}", meaning, totals[field])


def _state(worker: WorkerView) -> str:
    if worker.mismatched:
        return "other_engine"
    if worker.only_checks:
        return "only_checks"
    return "busy" if worker.is_busy or worker.is_starting else "idle"


def _gauges(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"racecraft_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
