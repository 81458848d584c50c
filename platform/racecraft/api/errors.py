"""Every refusal is JSON with a string `detail`."""

import math
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from competitions.errors import Refused, TooManyUploads
from simulation.errors import BadInput

MAX_FAULTS_NAMED = 10


def problem(status: int, detail: str) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status)


def refusal(path: str, status: int, detail: str, retry_after_s: float = 0) -> HttpResponse:
    """As JSON or as a page, whichever belongs at `path`. It needs no database."""
    if is_api(path):
        response = problem(status, detail)
    else:
        page = render_to_string(f"{status}.html", {"detail": detail})
        response = HttpResponse(page, status=status)
    if retry_after_s:
        response["Retry-After"] = math.ceil(retry_after_s)
    return response


def is_api(path: str) -> bool:
    return path.startswith("/api/")


def answer_errors(api: NinjaAPI) -> None:
    api.exception_handler(Refused)(refused)
    api.exception_handler(BadInput)(_bad_input)
    api.exception_handler(PermissionDenied)(_forbidden)
    api.exception_handler(HttpError)(_failed)
    api.exception_handler(AuthenticationError)(unauthenticated)
    api.exception_handler(Throttled)(_throttled)
    api.exception_handler(ValidationError)(_invalid)


class JsonErrors(MiddlewareMixin):
    """For what Django answers by itself: no such call, a wrong method, a broken body, a crash."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_error = is_api(request.path) and response.status_code >= 400
        if is_error and not response["Content-Type"].startswith("application/json"):
            detail = f"{response.reason_phrase}. /api/v1/docs describes the calls."
            response.content = problem(response.status_code, detail).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response


def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    """Either a field is at fault, or the state of things is."""
    if isinstance(error, TooManyUploads):
        return problem(429, str(error))
    if error.field:
        return JsonResponse({"detail": str(error), "field": error.field}, status=422)
    return problem(409, str(error))


def _bad_input(request: HttpRequest, error: BadInput) -> HttpResponse:
    return problem(422, str(error))


def _forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return problem(403, "You may not do this. /api/v1/docs says who may.")


def _failed(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises, and leaves out its words.
    cause = f": {error.__cause__}." if isinstance(error.__cause__, ValueError) else ""
    return problem(error.status_code, f"{error}{cause}")


def _throttled(request: HttpRequest, error: Throttled) -> HttpResponse:
    return refusal(request.path, 429, str(error), error.wait or 0)


def unauthenticated(*_: object) -> HttpResponse:
    response = problem(401, "Send a valid API token as `Authorization: Bearer TOKEN`.")
    response["WWW-Authenticate"] = "Bearer"
    return response


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return problem(422, " ".join(map(_fault, error.errors[:MAX_FAULTS_NAMED])))


def _fault(fault: dict[str, Any]) -> str:
    source, *path = fault["loc"]
    if source == "body":
        path = path[1:]  # the name of the function's argument
    if not path:
        return "Send a JSON object as the body."
    return f"Field `{'.'.join(map(str, path))}`: {fault['msg']}."
