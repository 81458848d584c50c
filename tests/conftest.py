import gc
import threading

import pytest
from django.db import connection, connections

# With Django and Numba loaded, the default spends a tenth of the run on looking for garbage.
gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips((yield))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever uses the database runs on both sizes, unless its subject is the browser."""
    for item in items:
        fixtures = set(item.fixturenames)
        uses_database = item.get_closest_marker("django_db") or "django_db_setup" in fixtures
        uses_database = uses_database or fixtures & {"db", "transactional_db"}
        uses_browser = hasattr(item.module, "chromium") or "studio" in fixtures
        if uses_database and not uses_browser and not _is_run_apart(item):
            item.add_marker("both_sizes")


def _is_run_apart(item):
    return any(map(item.get_closest_marker, ["conformance", "small_only"]))


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """TRUNCATE makes new files for every table and index, which takes longer than most tests."""
    if connection.vendor == "postgresql":
        type(connection.ops).sql_flush = lambda ops, style, tables, **_: [
            "; ".join(f"DELETE FROM {ops.quote_name(table)}" for table in tables)
        ]


@pytest.fixture(scope="session", autouse=True)
def _no_renewal_from_outside_a_tests_transaction():
    """A heartbeat's thread cannot see the match there, and waits 20 s for SQLite's lock."""
    from competitions.matches import leases

    tests_own, renew = connections["default"], leases.renew

    def renew_if_visible(*arguments):
        is_outside = threading.current_thread() is not threading.main_thread()
        return (is_outside and tests_own.in_atomic_block) or renew(*arguments)

    leases.renew = renew_if_visible


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process has a data folder of its own, whose database must keep its name."""


def _no_skips(report):
    """A test that cannot run here has shown nothing, so it fails."""
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"Skipped, which counts as a failure: {report.longrepr}"
    return report
