"""Tells an outage, which passes and is nobody's doing, from an error that would only recur."""

import errno
import sqlite3

from django import db

# PostgreSQL's SQLSTATEs: a failed connection, and a server that is stopping or starting.
_GONE = ("08", "57P")
# A transaction left idle, a deadlock, a full disk or memory, a lock not had, a cancelled query,
# a failed read or write.
_PASSING = ("25P03", "40", "53", "55P03", "57", "58")
_SQLITE_PASSING = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


def will_pass(error: BaseException | None) -> bool:
    if not isinstance(error, db.Error):
        # A bucket that does not answer raises the second.
        return is_disk_full(error) or type(error) is ConnectionError
    if isinstance(error.__cause__, sqlite3.Error):
        return getattr(error.__cause__, "sqlite_errorname", "").startswith(_SQLITE_PASSING)
    return is_connection_lost(error) or _sqlstate(error).startswith(_PASSING)


def is_disk_full(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def is_connection_lost(error: BaseException | None) -> bool:
    if not isinstance(error, db.OperationalError | db.InterfaceError):
        return False
    state = _sqlstate(error)
    return db.connection.vendor == "postgresql" and (not state or state.startswith(_GONE))


def _sqlstate(error: BaseException) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""
