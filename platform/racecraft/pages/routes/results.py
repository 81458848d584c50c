from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import front, ghosts, leaderboards, matches, rivalry, telemetry

urlpatterns = [
    path(f"{CONTROL}review/", leaderboards.review, name="review"),
    path(f"{CONTROL}freeze/", leaderboards.freeze, name="control_freeze"),
    path(f"{CONTROL}unfreeze/", leaderboards.unfreeze, name="control_unfreeze"),
    path(f"{COMPETITION}matches/", matches.listing, name="matches"),
    path(f"{COMPETITION}ghosts/", ghosts.picker, name="ghosts"),
    path(f"{COMPETITION}ghosts/<slug:key>/", ghosts.stage_race, name="stage_race"),
    path(f"{COMPETITION}practice/", leaderboards.live, name="practice"),
    path(f"{COMPETITION}tables/<slug:key>/", leaderboards.live, name="live_table"),
    path(f"{COMPETITION}head-to-head/", rivalry.versus, name="head_to_head"),
    path(f"{COMPETITION}ranks/", rivalry.history, name="rank_history"),
    path(f"{COMPETITION}leaderboard/", leaderboards.latest, name="leaderboard"),
    path(f"{COMPETITION}leaderboard/<int:number>/", leaderboards.publication, name="publication"),
    path("", front.home, name="home"),
    path("competitions/", front.competitions, name="competitions"),
    path("matches/<int:pk>/", matches.detail, name="match"),
    path("matches/<int:pk>/download/", matches.download, name="match_download"),
    path(
        "matches/<int:pk>/telemetry/<int:seat>/<path:path>", telemetry.part, name="match_telemetry"
    ),
]
