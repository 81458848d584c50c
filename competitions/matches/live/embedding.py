"""The websocket of a viewer that is framed by another site."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from competitions.matches.live.consumers import MatchSpectator


class EmbeddedSpectator(MatchSpectator):
    """It gets what a visitor with no account would, whoever is signed in."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await super().__call__({**scope, "user": AnonymousUser()}, receive, send)
