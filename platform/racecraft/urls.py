from django.urls import include, path

from racecraft.api.v1 import api
from racecraft.monitoring.metrics import metrics
from racecraft.pipeline.outages import health
from racecraft.viewer_script import viewer_script

handler429 = "racecraft.pipeline.limits.too_many"
handler500 = "racecraft.pipeline.outages.server_error"

urlpatterns = [
    path("healthz", health),
    path("metrics", metrics),
    path("viewer.js", viewer_script),
    path("accounts/", include("racecraft.accounts.urls")),
    path("api/v1/", api.urls),
    path("", include("racecraft.pages.urls")),
]
