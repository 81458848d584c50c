from django.urls import path

from racecraft.pages.views import sharing

urlpatterns = [
    path("matches/<int:pk>/offline/", sharing.offline, name="match_offline"),
    path("matches/<int:pk>/embed/", sharing.embed, name="match_embed"),
]
