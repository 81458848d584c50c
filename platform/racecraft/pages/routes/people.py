from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import exports, joining, roster, roster_import, similarity, teams

ROSTER = f"{CONTROL}roster/"

urlpatterns = [
    path(f"{COMPETITION}entrants/", teams.entrants, name="entrants"),
    path(f"{COMPETITION}team/", teams.my_team, name="my_team"),
    path("join/team/<str:secret>/", joining.team_link, name="team_link"),
    path("join/person/<str:secret>/", joining.personal_link, name="personal_link"),
    path("join/<str:secret>/", joining.join_link, name="join_link"),
    path(ROSTER, roster.overview, name="control_roster"),
    path(f"{ROSTER}add/", roster.add, name="control_roster_add"),
    path(f"{ROSTER}<int:pk>/", roster.person, name="control_person"),
    path(f"{ROSTER}teams/<int:pk>/", roster.team, name="control_team"),
    path(f"{ROSTER}invitations/", roster.invite, name="control_invite"),
    path(f"{ROSTER}import/", roster_import.upload, name="control_import"),
    path(f"{ROSTER}import/<int:pk>/", roster_import.preview, name="control_import_preview"),
    path(f"{ROSTER}grades.<slug:suffix>", exports.grades, name="grades_file"),
    path(f"{CONTROL}review/standings.<slug:suffix>", exports.current, name="review_file"),
    path(f"{CONTROL}similar/", similarity.report, name="similarity"),
    path(f"{COMPETITION}archive/", exports.archive, name="archive"),
    path(
        f"{COMPETITION}leaderboard/<int:number>/standings.<slug:suffix>",
        exports.published,
        name="publication_file",
    ),
]
