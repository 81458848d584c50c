from django.urls import URLPattern, URLResolver, include, path

from racecraft.pages.views import (
    competition,
    control,
    creation,
    entries,
    exports,
    front,
    leaderboards,
    matches,
    similarity,
    stewarding,
    venues,
)

_control = [
    path("", control.overview, name="control"),
    path("close/", control.close, name="control_close"),
    path("reopen/", control.reopen, name="control_reopen"),
    path("run/<slug:key>/", control.run, name="control_run"),
    path("broadcast/<slug:key>/", control.broadcast, name="control_broadcast"),
    path("pause/<slug:key>/", stewarding.pause, name="control_pause"),
    path("resume/<slug:key>/", stewarding.resume, name="control_resume"),
    path("cancel/<slug:key>/", stewarding.cancel, name="control_cancel"),
    path("disqualify/<int:pk>/", stewarding.disqualify, name="control_disqualify"),
    path("reinstate/<int:pk>/", stewarding.reinstate, name="control_reinstate"),
    path("rejudge/<slug:key>/", stewarding.start_rejudge, name="control_start_rejudge"),
    path("rejudges/<int:pk>/", stewarding.rejudge, name="control_rejudge"),
    path("log/", control.log, name="audit_log"),
    path("retry/", control.retry, name="control_retry"),
    path("release/", control.release, name="control_release"),
    path("publish/", control.publish, name="control_publish"),
    path("venues/", venues.overview, name="control_venues"),
    path("review/", leaderboards.review, name="review"),
    path("review/standings.<slug:suffix>", exports.current, name="review_file"),
    path("similar/", similarity.report, name="similarity"),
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
    path("archive/", exports.archive, name="archive"),
    path("leaderboard/<int:number>/", leaderboards.publication, name="publication"),
    path(
        "leaderboard/<int:number>/standings.<slug:suffix>",
        exports.published,
        name="publication_file",
    ),
    path("control/", include(_control)),
]

urlpatterns = [
    path("", front.home, name="home"),
    path("new/", creation.create, name="competition_create"),
    path("competitions/", front.competitions, name="competitions"),
    path("competitions/<slug:slug>/", include(_competition)),
    path("entries/<int:pk>/", entries.detail, name="entry"),
    path("entries/<int:pk>/compare/", entries.comparison, name="entry_compare"),
    path("entries/<int:pk>/code/", entries.code, name="entry_code"),
    path("matches/<int:pk>/", matches.detail, name="match"),
    path("matches/<int:pk>/download/", matches.download, name="match_download"),
]
