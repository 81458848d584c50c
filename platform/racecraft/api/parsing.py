"""Reads requests, and keeps out what a database cannot store."""

import re
from typing import Any

from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from ninja.errors import HttpError
from ninja.parser import Parser
from pydantic_core import from_json

_ESCAPED_NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        """Unlike `json`, this refuses NaN, half a surrogate pair and very deep nesting."""
        if _ESCAPED_NUL.search(request.body):
            raise ValueError("it holds a NUL character")
        return from_json(request.body, allow_inf_nan=False)

    def parse_querydict(
        self, data: MultiValueDict[str, Any], list_fields: list[str], request: HttpRequest
    ) -> dict[str, Any]:
        for name, values in data.lists():
            if any(isinstance(value, str) and "\0" in value for value in values):
                raise HttpError(422, f"Field `{name}` holds a NUL character.")
        return super().parse_querydict(data, list_fields, request)
