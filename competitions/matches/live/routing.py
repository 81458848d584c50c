from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from competitions.matches.live.consumers import ChannelSpectator, MatchSpectator

websocket_urlpatterns = [
    re_path(r"^ws/matches/(?P<match_id>[0-9]{1,18})/$", MatchSpectator.as_asgi()),
    re_path(r"^ws/channel/(?:(?P<slug>[-\w]{1,50})/)?$", ChannelSpectator.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
