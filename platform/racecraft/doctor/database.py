import time

from django.conf import settings
from django.db import Error, connection, transaction

from racecraft.configuration.datafolder import DataFolder
from racecraft.doctor.findings import Finding, failure
from racecraft.doctor.surroundings import DISK_MENDS
from racecraft.startup import schema

# Each machine judges deadlines, and who is alive, by its own clock.
CLOCK_TOLERANCE_S = 2.0

_RESTORE = "Stop the site, and put a backup in its place with `racecraft restore`."
_SQLITE_MENDS = DISK_MENDS | {
    "not a database|malformed": _RESTORE,
    "locked": "End the program that holds a transaction open in it, such as an sqlite3 shell.",
    "": "Give the site's user the right to write to it, and keep it on a local disk.",
}
_POSTGRES_MENDS = {
    "password|role .* does not exist": "Correct the user and password in DATABASE_URL.",
    "database .* does not exist": "Create it with `createdb`, or correct its name in DATABASE_URL.",
    "pg_hba": "Let this machine in, in the server's pg_hba.conf.",
    "too many|slots": "Raise the server's max_connections, or run fewer processes.",
    "read-only": "Point DATABASE_URL at the primary server, with a user that may write.",
    "permission denied": "Make the user of DATABASE_URL the owner of the database.",
    "NotSupported": "Give Racecraft a UTF8 database on PostgreSQL 14 or later.",
    "No space": "Make room on the server's disk.",
    "": "Start PostgreSQL, or correct the host and port in DATABASE_URL. Its listen_addresses and "
    "any firewall must let this machine in.",
}


def check_database() -> Finding:
    name, is_sqlite = schema.database_name(), connection.vendor == "sqlite"
    # Connecting would create it.
    if is_sqlite and not DataFolder(settings.DATA_DIR).database.exists():
        return Finding("failed", f"{name} is missing.", _RESTORE)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TABLE racecraft_doctor (number integer)")
            cursor.execute("INSERT INTO racecraft_doctor VALUES (1)")
            transaction.set_rollback(True)
    except Error as error:
        return failure(f"Cannot use {name}", error, _SQLITE_MENDS if is_sqlite else _POSTGRES_MENDS)
    return Finding("ok", f"{connection.display_name} took a write in {name}, and rolled it back.")


def check_migrations() -> Finding:
    is_up_to_date = schema.is_up_to_date()
    schema.refuse_to_pass_over_a_site(DataFolder(settings.DATA_DIR))
    if is_up_to_date:
        return Finding("ok", "The database is up to date.")
    start = "`racecraft up` or `racecraft web`"
    if not connection.introspection.table_names():
        mend = f"Start one with {start}. If you expected one here, check --data and DATABASE_URL."
        return Finding("warning", "The database holds no site yet.", mend)
    mend = f"Make a backup, then start {start}, which migrates it."
    return Finding("failed", "The database is that of an older version.", mend)


def check_clock() -> Finding:
    if connection.vendor == "sqlite":
        return Finding("ok", "A site on one machine has one clock.")
    with connection.cursor() as cursor:
        asked = time.time()
        cursor.execute("SELECT clock_timestamp()")
        answered, theirs = time.time(), cursor.fetchone()[0].timestamp()
    # Only what the round trip cannot explain.
    apart_s = max(asked - theirs, theirs - answered, 0)
    if apart_s <= CLOCK_TOLERANCE_S:
        return Finding("ok", f"It is {apart_s:.1f} s from the database server's.")
    side = "ahead of" if asked > theirs else "behind"
    return Finding(
        "failed",
        f"It is {apart_s:.0f} s {side} the database server's.",
        "Turn on time synchronization on every machine: `timedatectl set-ntp true`.",
    )
