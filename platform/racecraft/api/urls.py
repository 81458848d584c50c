from django.urls import path, re_path

from racecraft.api.errors import no_such_call
from racecraft.api.v1 import api

urlpatterns = [path("v1/", api.urls), re_path("", no_such_call)]
