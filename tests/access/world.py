"""The competition that the table is tried on, with a person in every role."""

from dataclasses import replace

from competitions.contests.models import Competition, Rejudge
from competitions.contests.rejudging import drop_rejudge
from competitions.entries.counting import choose_version
from competitions.standings.services import publish
from competitions.teams import invitations
from competitions.teams.details import Details
from competitions.teams.models import RosterDraft
from competitions.teams.placing import participant_for, place
from competitions.teams.roster import add_person
from racecraft.accounts import services as accounts
from racecraft.accounts.models import Invitation
from racecraft.accounts.resets import hand_out_link
from tests.access.asking import rolled_back
from tests.access.given import rejudging, reopened
from tests.factories import make_competition, make_user, run_stages, upload
from tests.pages.scene import TALKER, client_of, make_scene

ON_ROSTER = Details("ID-4711", "Enid Rosterly", "enid@example.org")
NOT_YET_IN = Details("ID-4712", "Walter Waiting", "walter@example.org")


class World:
    """It reads all from the database anew, so it stays true through every rollback."""

    def __init__(self):
        scene = make_scene(is_fuller=True)
        self.users = scene.users | {
            "other organizer": scene.users["outsider"],
            "team mate": make_user("team-mate-of-ada"),
            "co-organizer": make_user("assistant"),
            "stranger": make_user("passer-by"),
        }
        self.owner, self.entry = self.users["organizer"], scene.entry
        self.cup.co_organizers.add(self.users["co-organizer"])
        place(participant_for(self.users["team mate"], self.cup), self.entry.entrant)
        self.enrolled = make_user("enrolled")
        add_person(actor=self.owner, competition=self.cup, details=ON_ROSTER)
        add_person(actor=self.owner, competition=self.cup, details=NOT_YET_IN)
        own, waiting = invitations.hand_out_links(actor=self.owner, competition=self.cup)
        invitations.accept_personal_link(actor=self.enrolled, secret=own.secret)
        self.guest = make_user("guest")  # the owner's invitation created this account
        self.guest.created_by = self.owner
        self.guest.save()
        self.secrets = {
            "personal_link": waiting.secret,
            "join_link": invitations.make_join_link(actor=self.owner, competition=self.cup),
            "reset_link": hand_out_link(actor=self.owner, user=self.guest).split("/")[-2],
            "invitation": accounts.invite(actor=self.owner, note="Class", places=5).split("/")[-2],
        }
        self.tokens = {
            role: accounts.create_token(user=user, name="test") for role, user in self.users.items()
        }
        self.sessions = {
            role: client_of(user).session.session_key for role, user in self.users.items()
        }

    @property
    def cup(self):
        return Competition.objects.get(slug="cup")

    def stage(self, key):
        return self.cup.stages.get(key=key)

    def match(self, key):
        """The entrant's latest match in that stage, or the check."""
        matches = self.cup.matches.filter(seats__entry=self.entry, key__startswith=f"{key}/")
        return matches.last()

    def each_in_its_state(self, rows):
        """Gives each row, filled, while the world is as it needs. A state is reached once."""
        by_state = {}
        for row in rows:
            by_state.setdefault(row.once, []).append(row)
        for reach, alike in by_state.items():
            with rolled_back():
                if reach:
                    reach(self)
                yield from map(self.filled, alike)

    def filled(self, row):
        """With the world's ids and secrets in place of their names."""

        def fill(value):
            if isinstance(value, list):
                return list(map(fill, value))
            return value.format_map(self) if isinstance(value, str) else value

        data = {name: fill(value) for name, value in (row.data or {}).items()}
        return replace(row, address=row.address.format_map(self), data=data)

    def __getitem__(self, name):
        return self.secrets.get(name) or NAMES[name](self)

    def change(self, **fields):
        Competition.objects.filter(slug="cup").update(**fields)

    def grow(self):
        """More of everything that a page or a call lists."""
        reopened(self)
        make_competition(self.owner)
        for number in range(3):
            user = make_user()
            upload(user, self.cup, TALKER)
            upload(self.users["entrant"], self.cup, TALKER)
            accounts.create_token(user=self.users["entrant"], name="more")
            accounts.invite(actor=self.owner, note="More", places=1)
            self.cup.co_organizers.add(make_user())
            add_person(actor=self.owner, competition=self.cup, details=Details(f"s{number}"))
        choose_version(actor=self.users["entrant"], entry=self.entry)
        run_stages(self.cup)
        publish(actor=self.owner, competition=self.cup)
        rejudging(self)
        drop_rejudge(actor=self.owner, rejudge=Rejudge.objects.last())


NAMES = {
    "entry": lambda world: world.entry.pk,
    "older_entry": lambda world: world.entry.entrant.entries.last().pk,
    "team": lambda world: world.entry.entrant_id,
    "rival_team": lambda world: world.users["rival"].entrants.get().pk,
    "venue": lambda world: world.cup.venues.filter(is_hidden=False).first().pk,
    "hidden_venue": lambda world: world.cup.venues.filter(is_hidden=True).first().pk,
    "check": lambda world: world.match("check").pk,
    "practice": lambda world: world.match("practice").pk,
    "trial": lambda world: world.match("stage-1").pk,
    "tried": lambda world: world.cup.matches.filter(kind="trial").last().pk,
    "final": lambda world: world.match("stage-2").pk,
    "rejudge": lambda world: Rejudge.objects.last().pk,
    "rejudged": lambda world: Rejudge.objects.last().matches.first().pk,
    "publication": lambda world: world.cup.publications.first().number,
    "token": lambda world: world.users["entrant"].tokens.first().pk,
    "last_venue": lambda world: world.cup.venues.last().pk,
    "baseline": lambda world: world.cup.entrants.filter(is_baseline=True).last().pk,
    "person": lambda world: world.enrolled.participations.get().pk,
    "team_invitation": lambda world: world.entry.entrant.invitations.last().pk,
    "guest": lambda world: world.guest.pk,
    "draft": lambda world: RosterDraft.objects.get().pk,
    "show_code": lambda world: world.cup.shows.last().code,
    "show_item": lambda world: world.cup.shows.last().items.last().pk,
    "invitation_id": lambda world: Invitation.objects.filter(kind="entrant").first().pk,
}
