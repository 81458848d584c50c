from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import competition, creation, venues

urlpatterns = [
    path(f"{CONTROL}venues/", venues.overview, name="control_venues"),
    path(COMPETITION, competition.overview, name="competition"),
    path(f"{COMPETITION}entrants/", competition.entrants, name="entrants"),
    path(f"{COMPETITION}venues/<int:pk>.png", competition.venue_picture, name="venue_picture"),
    path("new/", creation.create, name="competition_create"),
]
