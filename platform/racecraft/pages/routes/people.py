from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import exports, similarity

urlpatterns = [
    path(f"{CONTROL}review/standings.<slug:suffix>", exports.current, name="review_file"),
    path(f"{CONTROL}similar/", similarity.report, name="similarity"),
    path(f"{COMPETITION}archive/", exports.archive, name="archive"),
    path(
        f"{COMPETITION}leaderboard/<int:number>/standings.<slug:suffix>",
        exports.published,
        name="publication_file",
    ),
]
