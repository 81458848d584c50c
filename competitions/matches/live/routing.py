from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from competitions.matches.live.consumers import ChannelSpectator, MatchSpectator
from competitions.matches.live.embedding import EmbeddedSpectator
from competitions.matches.live.ghosts import GhostSpectator
from competitions.shows.screens import Screen

_SLUG = r"(?:(?P<slug>[-\w]{1,50})/)?$"

websocket_urlpatterns = [
    re_path(r"^ws/matches/(?P<match_id>[0-9]{1,18})/" + _SLUG, MatchSpectator.as_asgi()),
    re_path(r"^ws/embed/(?P<match_id>[0-9]{1,18})/" + _SLUG, EmbeddedSpectator.as_asgi()),
    re_path(r"^ws/channel/" + _SLUG, ChannelSpectator.as_asgi()),
    re_path(
        r"^ws/ghosts/(?P<runs>[0-9]{1,18}(?:-[0-9]{1,18}){0,99})/(?P<slug>[-\w]{1,50})/$",
        GhostSpectator.as_asgi(),
    ),
    re_path(r"^ws/show/(?P<slug>[-\w]{1,50})/$", Screen.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
