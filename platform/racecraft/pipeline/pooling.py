"""Gives a request's pooled connection back before its answer is sent.

Django keeps it until the last byte has left, so a few slow downloads would take the whole pool.
"""

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


def give_back_connection() -> None:
    """The next query takes another."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


class GivesBackConnection(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        give_back_connection()
        return response
