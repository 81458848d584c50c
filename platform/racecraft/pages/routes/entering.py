from django.urls import path

from racecraft.pages.routes import COMPETITION
from racecraft.pages.views import allowances, challenges, entries

urlpatterns = [
    path(f"{COMPETITION}enter/", entries.enter, name="enter"),
    path(f"{COMPETITION}starter/", entries.starter, name="starter"),
    path(f"{COMPETITION}entries/", entries.listing, name="entries"),
    path(f"{COMPETITION}challenges/", challenges.overview, name="challenges"),
    path(f"{COMPETITION}control/allowances/", allowances.overview, name="control_allowances"),
    path("entries/<int:pk>/", entries.detail, name="entry"),
    path("entries/<int:pk>/compare/", entries.comparison, name="entry_compare"),
    path("entries/<int:pk>/choose/", entries.choose, name="entry_choose"),
    path("entries/<int:pk>/class/", entries.name_class, name="entry_class"),
    path("entries/<int:pk>/code/", entries.code, name="entry_code"),
]
