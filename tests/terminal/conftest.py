import pytest


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    """The file of logins, in a config folder of the test's own."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("RACECRAFT_TOKEN", raising=False)
    return tmp_path / "config/racecraft/logins.json"
