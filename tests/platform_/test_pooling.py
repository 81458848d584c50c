import pytest
from django.db import connection

from racecraft.pages.views.exports import archive_response
from tests.access.asking import text_of
from tests.factories import make_competition

pytestmark = [pytest.mark.large, pytest.mark.django_db(transaction=True)]


def test_no_connection_is_held_while_an_answer_is_sent(client):
    """The test client, unlike a server, closes none at the end of a request."""
    assert client.get(make_competition().get_absolute_url()).status_code == 200
    assert connection.connection is None


def test_no_connection_is_held_between_the_pieces_of_a_download():
    cup = make_competition()

    def pieces():
        yield b"It has "  # made by the view, whose connection the test above follows
        yield b"%d stages, " % cup.stages.count()
        yield b"held" if connection.connection else b"given back"

    assert text_of(archive_response(cup, pieces())) == "It has 3 stages, given back"
