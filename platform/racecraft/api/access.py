"""Who is calling."""

import math

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from ninja.errors import Throttled
from ninja.security import HttpBearer

from racecraft.accounts.models import User
from racecraft.accounts.services import use_token
from racecraft.pipeline.limits import WRONG_TOKENS
from racecraft.pipeline.visitors import visitor_at


class ApiRequest(HttpRequest):
    auth: User | AnonymousUser


class SignedRequest(ApiRequest):
    auth: User


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        """A right token always passes, or one stale script would lock out a whole class."""
        user = use_token(token.strip())
        if not user and not WRONG_TOKENS.admits(visitor_at(request.META["REMOTE_ADDR"])):
            raise Throttled(wait=math.ceil(WRONG_TOKENS.wait()))
        return user


def no_token(request: HttpRequest) -> AnonymousUser | None:
    """For public calls. A wrong token is still refused, or its owner would never find out."""
    return None if request.headers.get("Authorization") else AnonymousUser()
