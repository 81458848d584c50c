"""An organizer uploads a map, on the page and through the API."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.api.rig import Calls, refusal
from tests.factories import make_user
from tests.maps.drawing import LAP_M, YAML, ring_files
from tests.readers.packing import zipped


@pytest.fixture
def owner(db):
    user = make_user(organizer=True)
    basics = {
        "discipline": "f1tenth",
        "template": "f1tenth-time-trial",
        "title": "Cup",
        "slug": "cup",
    }
    Calls(user)("POST /competitions", **basics, numbers={"venues": 1}, baselines=[])
    return user


def test_the_api_takes_a_zip_and_names_the_fault_of_a_wrong_one(owner):
    calls, data = Calls(owner), zipped(ring_files())
    venue = calls("POST venues", is_hidden=True, index=0, file=("ring.zip", data))
    assert calls(f"GET venues/{venue['id']}")["facts"]["length_m"] == pytest.approx(LAP_M, rel=0.02)
    for wrong, cause in (
        (zipped({"ring.yaml": YAML}), "'ring.png', is missing"),
        (data[:-30], "archive is damaged"),
        (data[:200] + bytes(50) + data[250:], "archive is damaged"),
    ):
        status, detail = refusal(
            calls.attempt("POST venues", is_hidden=True, index=0, file=("ring.zip", wrong))
        )
        assert (status, cause in detail) == (422, True)


def test_the_page_takes_a_zip_and_a_circuit_by_name(owner, client):
    client.force_login(owner)

    def send(**form):
        place = {"is_hidden": "hidden", "index": 0}
        return client.post(reverse("control_venues", args=["cup"]), place | form, follow=True).text

    data = zipped(ring_files())
    assert "derived from the map" in send(action="upload", file=SimpleUploadedFile("a.zip", data))
    lone = SimpleUploadedFile("ring.yaml", YAML.encode())
    assert "Upload a zip of the YAML file and its image" in send(action="upload", file=lone)
    assert "Harbour is now hidden map 1" in send(action="built_in", name="harbour")
