from abc import ABC, abstractmethod
from collections.abc import Callable

from asgiref.sync import markcoroutinefunction
from django.http import HttpRequest, HttpResponse


class AsyncMiddleware(ABC):
    """Django awaits it, so it takes no thread."""

    async_capable = True
    sync_capable = False

    def __init__(self, get_response: Callable) -> None:
        self.get_response = get_response
        markcoroutinefunction(self)

    @abstractmethod
    async def __call__(self, request: HttpRequest) -> HttpResponse: ...
