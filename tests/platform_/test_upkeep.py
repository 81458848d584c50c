from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from racecraft.launcher.upkeep import Sweeper


def session_lasting(seconds):
    session = SessionStore()
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_the_sweep_clears_expired_sessions_but_not_at_every_turn(db):
    sweeper, _, current = Sweeper(), session_lasting(-1), session_lasting(600)
    sweeper.take_turn()
    later = session_lasting(-1)
    sweeper.take_turn()
    assert set(Session.objects.values_list("pk", flat=True)) == {current, later}
