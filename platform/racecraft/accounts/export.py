"""All that the site holds about one account, as a zip."""

import json
import shutil
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any

from allauth.socialaccount.models import SocialAccount
from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder

from competitions.contests.models import Entrant
from competitions.entries.models import Entry
from competitions.entries.selectors import stored_archive
from competitions.entries.trials import trials_of
from competitions.errors import Refused
from competitions.matches.selectors import describe, visible_matches
from competitions.teams.selectors import records_of
from racecraft.accounts.addresses import has_confirmed_address
from racecraft.accounts.models import User

MATCHES_AT_ONCE = 500


def write_export(user: User, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as export:

        def add(name: str, value: Any) -> None:
            text = json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            export.writestr(name, text)

        add("account.json", _account(user))
        for team in user.entrants.select_related("competition"):
            folder = team.competition.slug
            add(f"{folder}/team.json", _team(team))
            add(f"{folder}/results.json", list(_results(user, team)))
            for entry in team.entries.all():
                _add_code(export, f"{folder}/v{entry.version}", entry)
            for entry in Entry.trials.filter(entrant=team):
                _add_code(export, f"{folder}/trial-{entry.version}", entry)


def _add_code(export: zipfile.ZipFile, name: str, entry: Entry) -> None:
    member = zipfile.ZipInfo(f"{name}.zip")  # stored: it is a zip
    try:
        with stored_archive(entry) as code, export.open(member, "w") as copy:
            shutil.copyfileobj(code, copy)
    except Refused as missing:
        export.writestr(f"{name}-missing.txt", str(missing))


def _account(user: User) -> dict[str, Any]:
    identities = SocialAccount.objects.filter(user=user)
    return {
        "username": user.username,
        "email": user.email,
        "email_is_confirmed": has_confirmed_address(user),
        "is_organizer": user.is_organizer,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "single_sign_on": list(identities.values_list("extra_data", flat=True)),
        "tokens": list(user.tokens.values("name", "created_at", "last_used_at")),
        "history": list(user.events.values("created_at", "text")),
        "owns": list(user.competitions.values_list("slug", flat=True)),
        "co_organizes": list(user.co_organized.values_list("slug", flat=True)),
        "rosters": records_of(user),
    }


def _team(team: Entrant) -> dict[str, Any]:
    fields = ("version", "filename", "sha256", "status", "detail", "created_at")
    return {
        "competition": team.competition.title,
        "name": team.name,
        "disqualification": team.disqualification,
        "entries": list(team.entries.order_by("version").values(*fields)),
    }


def _results(user: User, team: Entrant) -> Iterator[dict[str, Any]]:
    """The team's own seats, with as much of each as its match's page shows to this user."""
    matches = visible_matches(user, entrant=team) | trials_of(user, team.competition)
    for page in Paginator(matches.order_by("pk"), MATCHES_AT_ONCE):
        for match in describe(user, page):
            about = {"match": match.pk, "kind": match.kind, "state": match.state}
            for seat in match.seats:
                if seat.entrant_id == team.pk:
                    yield {**about, "venue": match.venue_name, **asdict(seat)}
