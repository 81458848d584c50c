from django.urls import URLPattern, URLResolver, include, path

from racecraft.pages.views import (
    competition,
    control,
    creation,
    entries,
    front,
    leaderboards,
    matches,
    venues,
)

_control = [
    path("", control.overview, name="control"),
    path("close/", control.close, name="control_close"),
    path("reopen/", control.reopen, name="control_reopen"),
    path("run/<slug:key>/", control.run, name="control_run"),
    path("broadcast/<slug:key>/", control.broadcast, name="control_broadcast"),
    path("retry/", control.retry, name="control_retry"),
    path("release/", control.release, name="control_release"),
    path("publish/", control.publish, name="control_publish"),
    path("venues/", venues.overview, name="control_venues"),
    path("review/", leaderboards.review, name="review"),
]

_competition: list[URLPattern | URLResolver] = [
    path("", competition.overview, name="competition"),
    path("entrants/", competition.entrants, name="entrants"),
    path("venues/<int:pk>.png", competition.venue_picture, name="venue_picture"),
    path("enter/", entries.enter, name="enter"),
    path("starter/", entries.starter, name="starter"),
    path("entries/", entries.listing, name="entries"),
    path("matches/", matches.listing, name="matches"),
    path("practice/", leaderboards.practice, name="practice"),
    path("leaderboard/", leaderboards.latest, name="leaderboard"),
    path("leaderboard/<int:number>/", leaderboards.publication, name="publication"),
    path("control/", include(_control)),
]

urlpatterns = [
    path("", front.home, name="home"),
    path("new/", creation.create, name="competition_create"),
    path("competitions/", front.competitions, name="competitions"),
    path("competitions/<slug:slug>/", include(_competition)),
    path("entries/<int:pk>/", entries.detail, name="entry"),
    path("entries/<int:pk>/code/", entries.code, name="entry_code"),
    path("matches/<int:pk>/", matches.detail, name="match"),
    path("matches/<int:pk>/download/", matches.download, name="match_download"),
]
