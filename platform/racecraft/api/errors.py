"""Every refusal is JSON with a string `detail`."""

from functools import partial

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from competitions.errors import FileRefused, Refused, TooManyUploads

# With no text of our own, the exception's is shown.
ANSWERS: dict[type[Exception], tuple[int, str]] = {
    MultiPartParserError: (400, "The body is not valid multipart/form-data."),
    SuspiciousOperation: (400, "The body has too many fields or files, or too long a field."),
    AuthenticationError: (401, "Send a valid API token as `Authorization: Bearer TOKEN`."),
    PermissionDenied: (403, "You may not do that."),
    Refused: (409, ""),
    FileRefused: (422, ""),
    TooManyUploads: (429, ""),
}


def problem(status: int, detail: str) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def answer_errors(api: NinjaAPI) -> None:
    for kind, answer in ANSWERS.items():
        api.add_exception_handler(kind, partial(_refuse, *answer))
    api.exception_handler(ValidationError)(_invalid)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return problem(404, "There is no such call. /api/v1/openapi.json lists them.")


def _refuse(status: int, detail: str, request: HttpRequest, error: object) -> HttpResponse:
    return problem(status, detail or str(error))


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"The {f['loc'][0]} field `{f['loc'][-1]}`: {f['msg']}." for f in error.errors)
    return problem(422, " ".join(faults))
