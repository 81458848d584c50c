"""The words in which the access table is written."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

TEAM = ("entrant", "team mate")
ORGANIZERS = ("organizer", "co-organizer")
TEAMS = (*TEAM, "rival")
INSIDERS = (*TEAMS, *ORGANIZERS)
SIGNED_IN = (*INSIDERS, "stranger", "other organizer")
ROLES = ("anonymous", *SIGNED_IN)

SIGN_IN = "sign in"  # a page that leads to the sign-in form, or the API's 401
DONE = "done"  # a write that was accepted and changed something


@dataclass(frozen=True)
class Rule:
    """Who gets through, and what the rest get. `but` names the roles that get something else."""

    roles: tuple[str, ...]
    anonymous: int | str = SIGN_IN
    others: int | str = 403
    but: tuple[tuple[str, int | str], ...] = ()
    ignores_account: bool = False  # whatever is shut to a visitor is shut to all

    def excepting(self, roles, outcome):
        return replace(self, but=(*self.but, *((role, outcome) for role in roles)))


EVERYBODY = Rule(ROLES)
ANY_ACCOUNT = Rule(SIGNED_IN)
SITE_ORGANIZERS = Rule(("organizer", "other organizer"))
ITS_ORGANIZERS = Rule(ORGANIZERS)
ITS_OWNER = Rule(("organizer",))
ITS_TEAM = Rule((*TEAM, *ORGANIZERS), others=404)
TEAM_ALONE = Rule(TEAM, others=404)
OWNER = Rule(("entrant",), others=404)
# These need no account, so a visitor is refused like anybody else.
HIDDEN = Rule(ORGANIZERS, anonymous=403)
OWN_SEAT = Rule((*TEAM, *ORGANIZERS), anonymous=403)
PRIVATE_MATCH = Rule((*TEAM, *ORGANIZERS), anonymous=404, others=404)
TRIED_MATCH = Rule(TEAM, anonymous=404, others=404)
AS_A_VISITOR = Rule(ROLES, ignores_account=True)
NOT_PUBLIC = Rule((), anonymous=404, others=404)
REJUDGED_MATCH = Rule(ORGANIZERS, anonymous=404, others=404)


@dataclass(frozen=True)
class Row:
    """In `address` and in the strings of `data`, `{name}` is that property of the world."""

    method: str
    address: str
    rule: Rule
    data: dict | None = None
    once: Callable | None = None  # brings the world to where the request can succeed
    gives: int | str = 200  # to those who get through
    keeps: str = ""  # a table that it may write to in passing

    def __str__(self):
        return f"{self.method} {self.address}"

    @property
    def path(self):
        """Good for finding its route."""
        return self.address.format_map(defaultdict(lambda: 1)).partition("?")[0]

    def expected(self, role):
        if role in dict(self.rule.but):
            return dict(self.rule.but)[role]
        if role in self.rule.roles:
            return self.gives
        return self.rule.anonymous if role == "anonymous" else self.rule.others


def get(address, rule, **more):
    return Row("GET", address, rule, **more)


def write(method, address, rule, data=None, *, gives=DONE, **more):
    return Row(method, address, rule, data, gives=gives, **more)


post, put, patch, delete = (partial(write, method) for method in ("POST", "PUT", "PATCH", "DELETE"))


def form(address, rule, data=None, **more):
    """A page, and the post of its form."""
    return get(address, rule, **more), post(address, rule, data, **more)


def socket(address, rule, **more):
    """200 stands for a replay being shown, and 404 for nothing but a notice."""
    return Row("SOCKET", address, rule, **more)
