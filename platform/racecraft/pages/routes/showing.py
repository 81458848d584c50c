from django.urls import path

from racecraft.pages.routes import CONTROL
from racecraft.pages.views import shows

urlpatterns = [
    path("s/<slug:code>", shows.screen, name="show_screen"),
    path(f"{CONTROL}show/", shows.control, name="control_show"),
    path(f"{CONTROL}show/matches/", shows.choose, name="control_show_matches"),
]
