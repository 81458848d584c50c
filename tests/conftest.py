import gc

import pytest

# With Django and Numba loaded, the default spends a tenth of the run on looking for garbage.
gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips((yield))


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process has a data folder of its own, whose database must keep its name."""


def _no_skips(report):
    """A test that cannot run here has shown nothing, so it fails."""
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"Skipped, which counts as a failure: {report.longrepr}"
    return report
