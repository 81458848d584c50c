from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import front, leaderboards, matches

urlpatterns = [
    path(f"{CONTROL}review/", leaderboards.review, name="review"),
    path(f"{COMPETITION}matches/", matches.listing, name="matches"),
    path(f"{COMPETITION}practice/", leaderboards.practice, name="practice"),
    path(f"{COMPETITION}leaderboard/", leaderboards.latest, name="leaderboard"),
    path(f"{COMPETITION}leaderboard/<int:number>/", leaderboards.publication, name="publication"),
    path("", front.home, name="home"),
    path("competitions/", front.competitions, name="competitions"),
    path("matches/<int:pk>/", matches.detail, name="match"),
    path("matches/<int:pk>/download/", matches.download, name="match_download"),
]
