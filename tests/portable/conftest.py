import pytest

import racecraft
from tests.browser import chromium
from tests.portable.rig import CHATTY, MARKUP, TICKS


@pytest.fixture(autouse=True)
def _as_in_a_users_shell(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")


@pytest.fixture(scope="session")
def race(tmp_path_factory):
    """The result, and its replay's path. The first seat prints, and its name is markup."""
    folder = tmp_path_factory.mktemp("portable")
    (driver := folder / f"{MARKUP}.py").write_text(CHATTY)
    path = folder / "race.replay"
    drivers = (driver, "sample:fast", "sample:simple")
    return racecraft.run(
        "circuit", "harbour", *drivers, ticks=TICKS, seed=987654321, replay=path
    ), path


@pytest.fixture(scope="module")
def _shared_browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(_shared_browser):
    yield _shared_browser
    errors, _shared_browser.errors = _shared_browser.errors, []
    for context in _shared_browser._browser.contexts:
        context.close()
    assert not errors
