from django.urls import path

from racecraft.pages.routes import COMPETITION
from racecraft.pages.views import allowances, challenges, editor, entries

EDITOR = f"{COMPETITION}editor/"

urlpatterns = [
    path(EDITOR, editor.page, name="editor"),
    # Its script finds these from the page's own address.
    path(f"{EDITOR}run/", editor.run),
    path(f"{EDITOR}submit/", editor.submit),
    path(f"{EDITOR}download/", editor.download),
    path(f"{EDITOR}versions/<int:version>/", editor.version_files),
    path(f"{EDITOR}trials/<int:pk>/", editor.trial),
    path(f"{EDITOR}trials/<int:pk>/files/", editor.trial_files),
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
