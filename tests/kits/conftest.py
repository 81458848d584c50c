import pytest


@pytest.fixture(autouse=True)
def no_telemetry(monkeypatch):
    """Even if the code under test should forget to turn it off."""
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
