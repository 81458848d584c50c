from contextlib import suppress
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet
from django.http import Http404

Row = TypeVar("Row", bound=Model)


def row_at(rows: QuerySet[Row], pk: str) -> Row:
    """The one that a query string names by its id, whatever the string holds."""
    with suppress(ValueError, ObjectDoesNotExist):
        return rows.get(pk=pk)
    raise Http404
