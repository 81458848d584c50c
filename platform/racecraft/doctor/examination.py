"""Runs the checks, each in a process of its own, which can be ended whatever it waits for."""

import logging
import multiprocessing
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import django

from racecraft.backends.unpooled import outside_pool
from racecraft.configuration import backends
from racecraft.configuration.redaction import redacted
from racecraft.doctor import surroundings
from racecraft.doctor.findings import Finding, failure
from simulation.errors import BadInput

Check = Callable[[], Finding]


def examine(data: Path | None, *, mail_to: str, timeout_s: int) -> Iterator[tuple[str, Finding]]:
    # Libraries log what the findings tell better, and may quote a password in it.
    logging.disable()
    with surroundings.data_folder(data) as (folder_finding, in_real_words):
        for name, finding in _findings(folder_finding, mail_to, timeout_s):
            detail, mend = (redacted(in_real_words(it)) for it in (finding.detail, finding.mend))
            yield name, Finding(finding.status, detail, mend)


def _findings(folder: Finding, mail_to: str, timeout_s: int) -> Iterator[tuple[str, Finding]]:
    found = {"folder": folder, **surroundings.load_settings()}
    yield from ((name, found[name]) for name in ("settings", "folder"))
    for name, check, needs in _checks(mail_to):
        if name not in found:
            unmet = next((need for need in needs if found[need].status != "ok"), None)
            skipped = Finding("skipped", f"It needs the check `{unmet}` to pass.")
            found[name] = skipped if unmet else _within(timeout_s, check)
        yield name, found[name]


def _checks(mail_to: str) -> Iterator[tuple[str, Check, list[str]]]:
    """Each with the checks that must have passed before it."""
    django.setup()
    from racecraft.doctor import broker, database, mail, sandbox, storage, workers

    def unless(server: str) -> list[str]:
        return [] if server else ["folder"]

    yield "sandbox", sandbox.check_sandbox, []
    yield "programs", sandbox.check_programs, ["sandbox"]
    yield "database", database.check_database, unless(backends.database_url())
    yield "migrations", database.check_migrations, ["database"]
    yield "clock", database.check_clock, ["database"]
    yield "broker", broker.check_broker, unless(backends.redis_url())
    yield "storage", storage.check_storage, unless(os.environ.get("RACECRAFT_FILES", ""))
    yield "space", storage.check_space, ["folder"]
    yield "files", storage.check_files, ["migrations", "storage"]
    yield "sharing", workers.check_sharing, ["migrations", "storage", "broker"]
    yield "workers", workers.check_workers, ["migrations"]
    yield "mail", partial(mail.check_mail, mail_to), []


def _within(timeout_s: int, check: Check) -> Finding:
    forking = multiprocessing.get_context("fork")
    ours, theirs = forking.Pipe(duplex=False)
    process = forking.Process(target=lambda: theirs.send(_tried(check)))
    process.start()
    theirs.close()
    try:
        if ours.poll(timeout_s):
            return ours.recv()
        return Finding(
            "failed",
            f"It had no answer in {timeout_s} s.",
            "See that its server or disk is not hung, and that no firewall drops the traffic. "
            "On a busy machine, allow more time with --timeout.",
        )
    except EOFError:
        return Finding("failed", "Its process died.", "Look for the cause in `dmesg`.")
    finally:
        process.kill()
        process.join(1)


def _tried(check: Check) -> Finding:
    try:
        with outside_pool():
            return check()
    except BadInput as refusal:
        return surroundings.refused(refusal)
    except Exception as error:
        mend = "Mend what this names, and run `racecraft doctor` again."
        return failure(f"It raised {type(error).__name__}", error, {"": mend})
