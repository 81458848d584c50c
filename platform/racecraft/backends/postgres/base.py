"""Django's PostgreSQL engine, changed so that a site means the same on both sizes.

Here and not in each model, so that no field or query can forget it.
"""

import json
from functools import partial
from typing import Any

from django.db import NotSupportedError
from django.db.backends.postgresql import base, operations
from psycopg.adapt import AdaptersMap, Buffer
from psycopg.types.json import Json
from psycopg.types.string import StrDumperUnknown, TextLoader

from racecraft.backends.postgres.patience import ImpatientConnection

_STOCK = base.DatabaseWrapper
_TEXT_FIELDS = ("CharField", "SlugField", "TextField")
# Sorts by code point and knows the case of A to Z alone, whatever the database's locale.
_NO_LOCALE = 'COLLATE "C"'
_TIME_LIMITS = ("statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout")


class TextWithoutNul(StrDumperUnknown):
    """PostgreSQL refuses NUL even in a search, which should only find nothing."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> Json:  # type: ignore[override]
        return Json(value, dumps=partial(json.dumps, cls=encoder))


class DatabaseWrapper(_STOCK):
    ops_class = DatabaseOperations
    data_types = _STOCK.data_types | {
        # jsonb would sort an object's keys, and give back 1e22 as an integer and -0.0 as 0.0.
        # The price is that a query cannot compare or group by JSON, only by a key's text (`KT`).
        "JSONField": "json",
        # Services check lengths. What SQLite took must fit here too.
        "CharField": "varchar",
        "SlugField": "varchar",
    }
    data_types_suffix = _STOCK.data_types_suffix | dict.fromkeys(_TEXT_FIELDS, _NO_LOCALE)
    operators = {
        name: sql.replace("UPPER(%s)", f"UPPER(%s {_NO_LOCALE})")
        for name, sql in _STOCK.operators.items()
    }

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        adapters = AdaptersMap(parameters["context"])
        adapters.register_loader("json", TextLoader)  # the field parses it
        adapters.register_dumper(str, TextWithoutNul)
        return parameters | {"context": adapters, "client_encoding": "UTF8"}

    def check_database_version_supported(self) -> None:
        super().check_database_version_supported()
        encoding = self.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise NotSupportedError(
                f"its encoding is {encoding}, which cannot hold every name. "
                "Create it with `createdb --encoding=UTF8 --template=template0`"
            )

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(
            # Compiling a query takes longer than running any of ours.
            "SET jit = off;"
            # The operator's defaults must not round scores, or change what a lock's holder sees.
            "SET extra_float_digits = 1;"
            "SET default_transaction_isolation = 'read committed'"
        )
        if isinstance(connection, ImpatientConnection):
            connection.follow_statement_timeout()
        else:  # outside the pool
            connection.execute(";".join(f"SET {limit} = 0" for limit in _TIME_LIMITS))
        return True
