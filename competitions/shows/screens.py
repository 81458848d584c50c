"""One screen's websocket. docs/reference/shows.md describes what passes over it."""

import asyncio
from dataclasses import asdict, dataclass

from competitions.matches.live.admission import admits
from competitions.matches.live.connection import ViewerSocket
from competitions.matches.live.hub import listen
from competitions.matches.live.programmes import Programme, may_tune_in
from competitions.matches.live.station import Station
from competitions.shows import director
from competitions.shows.logs import ShowLog
from competitions.shows.models import Show
from competitions.shows.pace import Pace
from competitions.shows.selectors import Scene, scene_of

_UNREADABLE = "This replay cannot be read. The show will go on without its picture."


@dataclass(frozen=True)
class Bill(Programme):
    """It changes with the phase and the pace, and not as the clock runs."""

    scene: Scene | None = None
    airing_id: int | None = None
    replays: tuple[str, ...] = ()
    pace: Pace | None = None  # of the race


NO_SHOW = Bill(notice="There is no show here.")


def bill_of(slug: str) -> Bill:
    """The same for everybody. Looking moves the show on, if that is due."""
    show = Show.objects.filter(competition__slug=slug).select_related("competition").last()
    if not show:
        return NO_SHOW
    director.advance(show)
    scene = scene_of(show)
    airing = director.on_air(show) if show.has_picture else None
    pace = None
    if show.phase == Show.Phase.RACE:
        pace = show.pace
    elif airing:
        # It stands on the grid, or safely past the last frame.
        pace = Pace(seconds=0 if show.is_before_flag else 2 * airing.seconds + 1)
    return Bill(
        notice=scene.notice,
        is_waiting=show.phase != Show.Phase.ENDED,
        scene=scene,
        airing_id=airing.pk if airing else None,
        replays=tuple(airing.replays) if airing else (),
        pace=pace,
    )


class Screen(ViewerSocket):
    """It answers no request for frames: they come only as the show's clock reaches them."""

    def __init__(self) -> None:
        super().__init__()
        self._bill = NO_SHOW
        self._delivery: asyncio.Task[None] | None = None

    async def follow_programme(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        async with listen(Station, bill_of, slug) as changes:
            while bill := await changes.get():
                assert isinstance(bill, Bill)
                if not await admits(may_tune_in, self.scope["user"], slug):
                    await self._present(NO_SHOW)
                    return
                await self._present(bill)

    async def _present(self, bill: Bill) -> None:
        before, self._bill = self._bill, bill
        is_new = (bill.airing_id, bill.pace) != (before.airing_id, before.pace)
        if is_new and self._delivery:
            self._delivery.cancel()
        await self._announce(bill.notice)
        if is_new and bill.airing_id:
            self._delivery = self.start(self._deliver(bill))

    async def _announce(self, notice: str) -> None:
        bill = self._bill
        await self.send_json(
            type="programme",
            mode="live" if bill.airing_id else "waiting" if bill.is_waiting else "off",
            show=bill.airing_id and f"show-{bill.airing_id}",
            channel=False,
            notice=notice,
            pace=bill.pace and asdict(bill.pace),
            scene=bill.scene and asdict(bill.scene),
        )

    async def _deliver(self, bill: Bill) -> None:
        async with listen(ShowLog, bill.replays) as written:
            if log := await written.get():
                await self.relay(log, bill.pace)
            else:
                await self._announce(_UNREADABLE)
