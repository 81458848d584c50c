"""The caller's own account and tokens."""

from datetime import datetime

from ninja import Field, Query, Schema

from racecraft.accounts import services
from racecraft.accounts.views.own import export_response
from racecraft.api.access import SignedRequest
from racecraft.api.calls import Area, Page, Paging
from racecraft.api.lookups import found
from racecraft.pipeline.limits import EXPORTS

router = Area("Account")


class AccountOut(Schema):
    username: str
    is_organizer: bool = Field(description="It may create competitions.")


class TokenOut(Schema):
    id: int
    name: str
    created_at: datetime
    last_used_at: datetime | None


@router.get("/me", response=AccountOut)
def get_account(request: SignedRequest) -> object:
    """The account that the token acts as."""
    return request.auth


@router.download("/me/export", "application/zip", throttle=EXPORTS)
def export_account(request: SignedRequest) -> object:
    """A zip of all that the site holds about you. Deleting an account takes its password, so
    that is done on the site."""
    return export_response(request.auth)


@router.get("/me/tokens", response=Page[TokenOut])
def list_tokens(request: SignedRequest, paging: Query[Paging]) -> object:
    """Your tokens, newest first, without their secrets."""
    return paging.of(request.auth.tokens.all())


@router.delete("/me/tokens/{int:id}", response={204: None})
def revoke_token(request: SignedRequest, id: int) -> None:
    """One of your tokens stops working at once."""
    token = found(request.auth.tokens.filter(pk=id).first(), f"token {id} of yours")
    services.revoke_token(user=request.auth, pk=token.pk)
