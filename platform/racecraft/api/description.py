"""The API's description of itself: openapi.json, and the page that shows it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from racecraft.api.calls import Problem


class DescribedAPI(NinjaAPI):
    _description: Any = None

    def get_openapi_schema(self, **options: Any) -> Any:
        """Made once, since that takes far longer than any call."""
        if self._description is None:
            description = super().get_openapi_schema(**options)
            description["components"]["schemas"]["Problem"] = Problem.json_schema()
            content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
            for calls in description["paths"].values():
                for call in calls.values():
                    call["responses"]["4XX"] = {"description": "Refused", "content": content}
                    call["responses"]["503"] = {"description": "Try again", "content": content}
                    if {} in call["security"]:
                        call["summary"] += " (needs no token)"
            self._description = description
        return self._description


class DocsPage(DocsBase):
    """Swagger UI, from the files that ninja ships, inside the site's own frame."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        return render(request, "api/docs.html", {"description": self.get_openapi_url(api, kwargs)})
