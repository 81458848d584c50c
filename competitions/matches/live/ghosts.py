"""The websocket of a ghost race."""

import asyncio

from channels.db import database_sync_to_async
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from competitions.contests.permissions import User, require
from competitions.contests.selectors import competition_for
from competitions.errors import Refused
from competitions.matches.ghosts import Race, may_watch_all, race_of
from competitions.matches.live.admission import admits
from competitions.matches.live.connection import ViewerSocket
from competitions.matches.live.playback import Reel
from simulation.recording import CHUNK_TICKS
from simulation.replay import Replay

_UNAVAILABLE = "These runs cannot be shown."


class GhostSpectator(ViewerSocket):
    async def follow_programme(self) -> None:
        address = self.scope["url_route"]["kwargs"]
        self._slug, self._ids = address["slug"], tuple(map(int, address["runs"].split("-")))
        try:
            race = await database_sync_to_async(self._race)()
            replay = Replay(await asyncio.to_thread(race.open))
            await self.send_json(
                type="programme",
                mode="replay",
                show=f"ghosts-{address['runs']}",
                url=reverse("ghosts", args=[self._slug], query={"run": self._ids}),
                frames=replay.frame_count,
                chunk_frames=CHUNK_TICKS,
            )
            await self.play_back(Reel(replay))
        except PermissionDenied:
            await self.send_json(type="programme", mode="off", show=None, notice=_UNAVAILABLE)
        except Refused as refusal:
            await self.send_json(type="programme", mode="off", show=None, notice=str(refusal))

    async def confirm_access(self) -> None:
        require(await admits(_may_watch, self.scope["user"], self._slug, self._ids))

    def _race(self) -> Race:
        competition = competition_for(self.scope["user"], self._slug)
        if not competition:
            raise PermissionDenied
        return race_of(self.scope["user"], competition, self._ids)


def _may_watch(user: User, slug: str, ids: tuple[int, ...]) -> bool:
    competition = competition_for(user, slug)
    return competition is not None and may_watch_all(user, competition, ids)
