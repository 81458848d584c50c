"""A competition whose stages have run on a hidden track, with a person in every role."""

from dataclasses import dataclass
from html.parser import HTMLParser

from django.test import Client

from competitions.contests.models import Competition, Rejudge
from competitions.contests.rejudging import drop_rejudge, start_rejudge
from competitions.entries.models import Entry
from competitions.standings.services import publish
from tests.factories import make_competition, make_user, run_stages, upload, work

ROLES = ("anonymous", "entrant", "rival", "organizer", "outsider")
MARKUP = "<script>alert(1)</script>"
# Only ranked matches have laps, so the second of these is printed on hidden tracks alone.
PUBLIC_SECRET, HIDDEN_SECRET = "PRINTED-IN-PRACTICE", "PRINTED-IN-THE-FINAL"

TALKER = f"""\
class Controller:
    def reset(self, info):
        self.is_final = bool(info["rules"]["laps"])
        self.words = "printed-in-the-final" if self.is_final else "printed-in-practice"
        print(self.words.upper(), "{MARKUP}")

    def act(self, obs):
        if self.is_final and obs["distRaced"] > 20:
            raise ValueError(self.words.upper())
        return {{"accel": 0.5, "steer": 2 * obs["angle"] - 0.5 * obs["trackPos"]}}
"""


@dataclass
class Scene:
    competition: Competition
    users: dict
    entry: Entry
    rejudge: Rejudge  # of the final: played, then dropped

    def client(self, role):
        return client_of(self.users.get(role))

    def match(self, key):
        """The entrant's match in that stage, or the check."""
        matches = self.competition.matches.filter(seats__entry=self.entry)
        return matches.filter(key__startswith=f"{key}/").first()


def make_scene(*, is_fuller=False):
    """A fuller one has an earlier version of the entry, and a team that copied the rival."""
    users = {
        "entrant": make_user("ada"),
        "rival": make_user("bea"),
        "organizer": make_user("chair", organizer=True),
        "outsider": make_user("other-chair", organizer=True),
    }
    # Generated names can coincide, and the outsider may read those of their own tracks.
    make_competition(users["outsider"]).venues.update(name="Elsewhere")
    competition = make_competition(users["organizer"], slug="cup", title=f"Cup {MARKUP}")
    for _ in range(1 + is_fuller):
        entry = upload(users["entrant"], competition, TALKER, filename="<img src=x>.py")
    upload(users["rival"], competition)
    if is_fuller:
        upload(make_user("copycat"), competition)
    run_stages(competition)
    publish(actor=users["organizer"], competition=competition)
    rejudge = start_rejudge(actor=users["organizer"], stage=competition.stages.get(key="stage-2"))
    work()
    drop_rejudge(actor=users["organizer"], rejudge=rejudge)
    entry.refresh_from_db()
    return Scene(competition, users, entry, rejudge)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


class Page(HTMLParser):
    """A response's text, with spaces collapsed, and its links."""

    def __init__(self, response):
        super().__init__()
        self.links, self._texts = [], []
        self.feed(response.text)
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        if tag in ("a", "img"):
            self.links.append(dict(attributes).get("href" if tag == "a" else "src") or "")

    def handle_data(self, data):
        self._texts.append(data)


def text_at(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return Page(response).text
