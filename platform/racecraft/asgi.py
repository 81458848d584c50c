"""The site as one ASGI application: pages, the API and the live stream."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "racecraft.settings")
pages = get_asgi_application()

# These read models and settings, which need the set-up above.
from competitions.matches.live.routing import websocket_urlpatterns  # noqa: E402
from racecraft.accounts.sockets import LazyUser  # noqa: E402
from racecraft.pipeline.bodies import BodyLimit  # noqa: E402
from racecraft.pipeline.guards import SameOrigin, SocketLimit  # noqa: E402
from racecraft.pipeline.visitors import BehindProxies  # noqa: E402

sockets = CookieMiddleware(LazyUser(URLRouter(websocket_urlpatterns)))
application = BehindProxies(
    ProtocolTypeRouter({"http": BodyLimit(pages), "websocket": SameOrigin(SocketLimit(sockets))})
)
