"""Shows: the screen, the control page and the API."""

from competitions.shows import services
from tests.access.rules import EVERYBODY, ITS_ORGANIZERS, delete, form, get, patch, post, socket

DESK = "/competitions/cup/control/show/"
SHOW = "/api/v1/competitions/cup/show"
ITEM = f"{SHOW}/queue/{{show_item}}"


def queued(world):
    matches = [world.match(key).pk for key in ("stage-2", "practice")]
    services.queue_matches(actor=world.owner, competition=world.cup, match_ids=matches)


def started(world):
    queued(world)
    services.start(actor=world.owner, competition=world.cup, confirm=True)


def paused(world):
    started(world)
    services.pause(actor=world.owner, competition=world.cup)


ROWS = [
    get("/s/{show_code}", EVERYBODY, once=paused),
    socket("/ws/show/cup/", EVERYBODY, once=queued),
    *form(DESK, ITS_ORGANIZERS, {"action": "resume"}, once=paused),
    get(f"{DESK}matches/", ITS_ORGANIZERS, once=queued),
    get(SHOW, EVERYBODY, once=paused),
    get(f"{SHOW}/queue", ITS_ORGANIZERS, once=paused),
    post(f"{SHOW}/queue/matches", ITS_ORGANIZERS, {"matches": ["{final}"]}),
    post(f"{SHOW}/queue/stage", ITS_ORGANIZERS, {"stage": "stage-1", "ghost_place": 0}),
    patch(ITEM, ITS_ORGANIZERS, {"position": 0}, once=queued),
    delete(ITEM, ITS_ORGANIZERS, once=queued),
    post(f"{SHOW}/start", ITS_ORGANIZERS, {"confirm": True}, once=queued),
    post(f"{SHOW}/pause", ITS_ORGANIZERS, once=started),
    post(f"{SHOW}/resume", ITS_ORGANIZERS, once=paused),
    post(f"{SHOW}/speed", ITS_ORGANIZERS, {"speed": 2}, once=paused),
    post(f"{SHOW}/skip", ITS_ORGANIZERS, once=paused),
    post(f"{SHOW}/end", ITS_ORGANIZERS, once=paused),
]
