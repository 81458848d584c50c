from django.urls import include, path

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("", include("competitions.matches.live.urls")),
    path("", include("racecraft.pages.urls")),
]
