"""The stored site, and ways to look into any site that share no code with the product's."""

import base64
import gzip
import hashlib
import io
import json
import os
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.services import SERVER_VARIABLES, shared_services

STORED = Path(__file__).with_name("stored")
FIRST = STORED / "first"  # made by the first release
EXPECTED = json.loads((FIRST / "expected.json").read_text())
BACKUP = STORED / "format-1.backup"  # of that release's site, untouched
# What belongs to a site's processes, and not to its users.
PASSING = {"accounts_installation", "files_discardedfile", "live_broadcast", "matches_worker"}
# Whatever size the test run has, a command gets only the servers that a test names.
NO_SERVERS = dict.fromkeys(SERVER_VARIABLES, "")


def quietly(*_):
    pass


def environment(servers=None):
    return os.environ | NO_SERVERS | (servers or {})


def unpack_first_site(folder):
    # Debian's Python 3.11 has no extraction filters, and later ones warn without one.
    Path(folder).mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "xof", FIRST / "data.tar.xz", "-C", folder], check=True)
    return folder / "data"


def tables_of(data, servers=None):
    """Each table's rows, as dicts in the order of their first column."""
    if url := (servers or {}).get("DATABASE_URL"):
        import psycopg
        from psycopg.types.string import TextLoader

        database = psycopg.connect(url)
        database.adapters.register_loader("json", TextLoader)
        query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        database = sqlite3.connect(data / "racecraft.sqlite3")
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"

    def rows(table):
        cursor = database.execute(f"SELECT * FROM {table} ORDER BY 1")
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, map(_plain, row), strict=True)) for row in cursor]

    with closing(database):
        return {name: rows(name) for [name] in database.execute(query).fetchall()}


def _plain(value):
    return str(value.astimezone(UTC).replace(tzinfo=None)) if isinstance(value, datetime) else value


def tables_in(backup):
    tables = {}
    for name, content in members_of(backup):
        if name.startswith("tables/"):
            columns, rows = json.loads(
                gzip.decompress(content), object_hook=lambda it: base64.b64decode(it["base64"])
            )
            found = tables.setdefault(name.split("/")[1], [])
            found += [dict(zip(columns, row, strict=True)) for row in rows]
            found.sort(key=lambda row: row[columns[0]])
    return tables


def assert_holds(tables, earlier):
    """Every value of `earlier`, but that running matches are queued. An upgrade may have added
    tables, columns, and Django's own rows about those."""
    for name in earlier.keys() - PASSING:
        wanted = [
            row | {"state": "queued", "lease_expires_at": None}
            if name == "matches_match" and row["state"] == "running"
            else row
            for row in earlier[name]
        ]
        found = tables[name]
        if name in ("auth_permission", "django_content_type", "django_migrations"):
            found = found[: len(wanted)]
        assert len(found) == len(wanted), name
        assert [{key: row[key] for key in wanted[0]} for row in found] == wanted, name


def files_of(data, servers=None):
    if bucket := (servers or {}).get("RACECRAFT_FILES", "").removeprefix("s3://"):
        client, (bucket, _, prefix) = shared_services().minio.client, bucket.partition("/")
        keys = [each["Key"] for each in client.list_objects_v2(Bucket=bucket).get("Contents", [])]
        bodies = {key: client.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}
        return {key.removeprefix(f"{prefix}/"): body for key, body in bodies.items()}
    paths = (path for path in (data / "files").rglob("*") if path.is_file())
    return {str(path.relative_to(data / "files")): path.read_bytes() for path in paths}


def named_files(tables):
    entries, results = tables["entries_entry"], tables["matches_result"]
    names = {row[key] for row in entries for key in ("archive", "build")}
    return (names | {row["replay"] for row in results}) - {""}


def members_of(backup):
    with tarfile.open(backup) as tar:
        return [(member.name, tar.extractfile(member).read()) for member in tar]


def write_backup(path, members):
    """By the documented format, with a checksum that holds. A member's name may be a `TarInfo`."""
    body = io.BytesIO()

    def add(name, content):
        member = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
        member.size = len(content)
        body.write(member.tobuf() + content + bytes(-len(content) % 512))

    for name, content in members:
        if name != "sha256":
            add(name, content)
    add("sha256", hashlib.sha256(body.getvalue()).hexdigest().encode())
    path.write_bytes(body.getvalue() + bytes(1024))
    return path
