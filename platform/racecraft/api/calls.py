"""What every call is made from: its router, its paging, and the bases of its schemas."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet, TextChoices
from ninja import Field, Router, Schema
from pydantic import BaseModel, ConfigDict, WithJsonSchema

from racecraft.api.access import TokenAuth, no_token

T = TypeVar("T")

COMPETITION = "/competitions/{slug:slug}"
STAGE = f"{COMPETITION}/stages/{{slug:key}}"
ENTRANT = f"{COMPETITION}/entrants/{{int:id}}"

PUBLIC: dict[str, Any] = {"auth": [TokenAuth(), no_token], "openapi_extra": {"security": [{}]}}

Id = Annotated[int, Field(ge=1, le=2**63 - 1)]
Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
PagePath = Annotated[
    str, Field(validation_alias="get_absolute_url", description="Its path on the site.")
]


class In(BaseModel):
    """A request's body. A misspelt field is refused, or its sender would think that it was set."""

    model_config = ConfigDict(extra="forbid")

    def given(self) -> dict[str, Any]:
        """Only the fields that were sent, so that the others stay as they are."""
        return self.model_dump(exclude_unset=True)


def example(**body: object) -> ConfigDict:
    """For a body of optional fields, all of which the docs page would otherwise offer to send."""
    return ConfigDict(json_schema_extra={"examples": [body]})  # type: ignore[list-item]


def in_place(choices: type[TextChoices]) -> WithJsonSchema:
    """For one whose name another type has. Ninja would describe both by the later one."""
    return WithJsonSchema({"type": "string", "enum": choices.values})


class ReasonIn(In):
    reason: str = Field(description="It goes into the audit log.")


class OptionalReasonIn(In):
    reason: str = Field("", description="It goes into the audit log.")


NO_REASON = OptionalReasonIn()


class Plain(BaseModel):
    """For an answer's many small parts. It reads attributes far faster than ninja's `Schema`."""

    model_config = ConfigDict(from_attributes=True)


class Problem(Schema):
    detail: str = Field(description="What went wrong, for a person to read.")


class CountOut(Schema):
    count: int


class LinkOut(Schema):
    link: str = Field(description="A secret, shown this once.")


class Page(Plain, Generic[T]):
    items: list[T]
    count: int = Field(description="On all pages together.")


class Paging(Schema):
    limit: int = Field(default=100, ge=1, le=100)
    offset: int = Field(default=0, ge=0, le=2**31)

    def of(
        self, items: QuerySet[Any] | Sequence[Any], shown: Callable[[Any], Iterable[Any]] = list
    ) -> dict[str, Any]:
        """A `Page`. `shown` makes its items from that part of the list."""
        count = items.count() if isinstance(items, QuerySet) else len(items)
        return {"items": list(shown(items[self.offset : self.offset + self.limit])), "count": count}


class Area(Router):
    """Its calls go by their functions' names, and publish their docstrings in openapi.json."""

    def __init__(self, title: str) -> None:
        super().__init__(tags=[title])

    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        name = view_func.__name__
        options |= {"operation_id": name, "summary": name.replace("_", " ").capitalize()}
        super().add_api_operation(path, methods, view_func, **options)

    def download(
        self, path: str, kind: str = "application/octet-stream", **options: Any
    ) -> Callable[[T], T]:
        """Like `get`, for a call that answers with a file."""
        content = {kind: {"schema": {"type": "string", "format": "binary"}}}
        extra = options.pop("openapi_extra", {}) | {"responses": {200: {"content": content}}}
        return self.get(path, openapi_extra=extra, **options)  # type: ignore[return-value]
