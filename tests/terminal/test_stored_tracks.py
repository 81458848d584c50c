"""The track files of a kit."""

import pytest
from pydantic_core import to_json

from simulation.circuit.discipline import DISCIPLINE
from simulation.errors import BadInput


@pytest.mark.parametrize("name", [*DISCIPLINE.venue_names(), "generated:7"])
def test_a_stored_track_reads_back_the_same(name):
    venue = DISCIPLINE.load_venue(name)
    assert DISCIPLINE.read_venue("venue-1.json", b"\xef\xbb\xbf" + to_json(venue)) == venue


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"\xff", b'{"name": "A", "document": {}}', b"[" * 9999], ids=range(5)
)
def test_other_json_is_refused_by_name(data):
    with pytest.raises(BadInput, match=r"^other\.json: "):
        DISCIPLINE.read_venue("other.json", data)
