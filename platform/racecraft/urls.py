from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache

from racecraft.api.v1 import api
from racecraft.viewer_script import viewer_script


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("healthz", health),
    path("viewer.js", viewer_script),
    path("accounts/", include("racecraft.accounts.urls")),
    path("api/v1/", api.urls),
    path("", include("racecraft.pages.urls")),
]
