"""Every refusal is JSON with a string `detail`."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from competitions.errors import FileRefused, Refused, TooManyUploads

REFUSAL_STATUS = {Refused: 409, FileRefused: 422, TooManyUploads: 429}


def problem(status: int, detail: str) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status)


def is_api(path: str) -> bool:
    return path.startswith("/api/")


def answer_errors(api: NinjaAPI) -> None:
    for kind, status in REFUSAL_STATUS.items():
        api.add_exception_handler(kind, partial(_refused, status))
    api.exception_handler(AuthenticationError)(_unauthenticated)
    api.exception_handler(ValidationError)(_invalid)


class JsonErrors(MiddlewareMixin):
    """For what Django answers by itself: no such call, a wrong method, a broken body, a crash."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_error = is_api(request.path) and response.status_code >= 400
        if is_error and not response["Content-Type"].startswith("application/json"):
            detail = f"{response.reason_phrase}. /api/v1/openapi.json describes the calls."
            response.content = problem(response.status_code, detail).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response


def _refused(status: int, request: HttpRequest, refusal: object) -> HttpResponse:
    return problem(status, str(refusal))


def _unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = problem(401, "Send a valid API token as `Authorization: Bearer TOKEN`.")
    response["WWW-Authenticate"] = "Bearer"
    return response


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"Field `{fault['loc'][-1]}`: {fault['msg']}." for fault in error.errors)
    return problem(422, " ".join(faults))
