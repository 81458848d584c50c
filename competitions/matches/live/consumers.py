"""One spectator's websocket. docs/reference/stream.md describes what passes over it."""

import asyncio
import logging
import re
from contextlib import suppress

from channels.db import database_sync_to_async
from django.core.exceptions import PermissionDenied

from competitions.contests.permissions import require
from competitions.errors import Refused
from competitions.matches.live import programmes, replays, services
from competitions.matches.live.admission import admits
from competitions.matches.live.connection import ViewerSocket
from competitions.matches.live.feed import Feed
from competitions.matches.live.hub import RESTART_SECONDS, listen
from competitions.matches.live.places import log_of
from competitions.matches.live.playback import Reel
from competitions.matches.live.programmes import Programme, Showing
from competitions.matches.live.station import Station
from simulation.errors import BadInput

logger = logging.getLogger(__name__)

_UNREADABLE = Programme(notice="This replay cannot be read.")


class BroadcastFeed(Feed):
    """If its log is lost, the programme changes to the match's replay."""

    def __init__(self, broadcast_id: int) -> None:
        super().__init__(log_of(broadcast_id))
        self._broadcast_id = broadcast_id

    async def ran_dry(self) -> None:
        # In a thread of its own, since it may wait for Redis.
        drop = database_sync_to_async(services.drop_if_lost, thread_sensitive=False)
        await drop(broadcast_id=self._broadcast_id)


class Spectator(ViewerSocket):
    """Passes on a programme, and the frames of the match that it names."""

    is_channel: bool

    def __init__(self) -> None:
        super().__init__()
        self._delivery: asyncio.Task[None] | None = None
        self._show: str | None = None
        self._replaying: Showing | None = None

    async def present(self, programme: Programme, showing: Showing | None, *, live: bool) -> None:
        if showing is None:
            mode, show = "waiting" if programme.is_waiting else "off", None
        elif live:
            mode, show = "live", f"live-{showing.broadcast_id}"
        else:
            mode, show = "replay", f"replay-{showing.result_id}"
        is_new, self._show = show != self._show, show
        if is_new and self._delivery:
            self._delivery.cancel()
        self._replaying = None if live else showing
        await self.send_json(
            type="programme",
            mode=mode,
            show=show,
            channel=self.is_channel,
            notice=programme.notice,
            show_url=programme.show_url,
            **(showing.as_json() if showing else {}),
        )
        if is_new and showing and live:
            self._delivery = self.start(self.relay(showing.broadcast_id, feed=BroadcastFeed))
        elif is_new and showing:
            self._delivery = self.start(self._serve(showing))

    async def open_reel(self, showing: Showing) -> Reel:
        open_reel = database_sync_to_async(replays.open_reel)
        return replays.reel_in_use(showing) or await open_reel(self.scope["user"], showing)

    async def confirm_access(self) -> None:
        match_id = self._replaying and self._replaying.match_id
        require(await admits(replays.may_replay, self.scope["user"], match_id))

    async def _await_reel(self, showing: Showing) -> Reel:
        while True:
            with suppress(ConnectionError):  # the storage is away
                return await self.open_reel(showing)
            await asyncio.sleep(RESTART_SECONDS)

    async def _serve(self, showing: Showing) -> None:
        try:
            await self.play_back(await self._await_reel(showing))
        except ConnectionError:
            raise  # the spectator has left, and the file is not at fault
        except PermissionDenied:
            self.start(self.present(programmes.UNAVAILABLE, None, live=False))
        except (BadInput, OSError, Refused) as error:
            logger.warning("The replay of match %s cannot be read: %s", showing.match_id, error)
            self.start(self.present(_UNREADABLE, None, live=False))


class MatchSpectator(Spectator):
    """Live during the match's air time, unless the replay is asked for; then the replay."""

    is_channel = False

    async def follow_programme(self) -> None:
        address = self.scope["url_route"]["kwargs"]
        match_id, slug = int(address["match_id"]), address.get("slug", "")
        wants_replay = self.scope["query_string"] == b"replay=1"
        async with listen(Station, programmes.match_programme, match_id) as changes:
            while programme := await changes.get():
                if not await admits(programmes.may_watch, self.scope["user"], match_id, slug):
                    await self.present(programmes.UNAVAILABLE, None, live=False)
                    return
                showing = next(iter(programme.showings), None)
                on_air = bool(showing and showing.broadcast_id)
                replayed = bool(showing and showing.result_id and wants_replay)
                await self.present(programme, showing, live=on_air and not replayed)


class ChannelSpectator(Spectator):
    """The featured match; between those, the public replay whose turn the spectator asks for."""

    is_channel = True

    async def follow_programme(self) -> None:
        slug = self.scope["url_route"]["kwargs"].get("slug")
        asked = re.fullmatch(rb"turn=([0-9]{1,9})", self.scope["query_string"])
        turn = int(asked[1]) if asked else 0
        held: tuple[int, ...] = ()
        async with listen(Station, programmes.channel_programme, slug) as changes:
            while programme := await changes.get():
                if not await admits(programmes.may_tune_in, self.scope["user"], slug):
                    await self.present(programmes.NO_CHANNEL, None, live=False)
                    return
                showings = programme.showings
                showing = showings[turn % len(showings)] if showings else None
                live = bool(showing and showing.broadcast_id)
                # A newer replay waits for its turn; only a live match cuts in, or a show's queue.
                is_newly_held, held = bool({*programme.held} - {*held}), programme.held
                if live or not showing or not self._replaying or is_newly_held:
                    await self.present(programme, showing, live=live)
