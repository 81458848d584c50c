from django.conf import settings
from django.db import models

from competitions.contests.models import Competition, Entrant
from competitions.mail.models import Delivery

# The rows that an organizer wrote, as against those of people who came by themselves.
ON_ROSTER = ~models.Q(external_id="", email="")


class Participant(models.Model):
    """A person who takes part or is asked to. Their account may see the competition.

    Their ID, name and email are the organizers' own records, and nobody else's to see.
    """

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="participants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="participations"
    )
    external_id = models.CharField(max_length=100, blank=True)
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    # Holds their place until they have an account, and from then on repeats their membership.
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="participants")
    # The team whose uploads they had a share in, if they left it.
    former_entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    invited_at = models.DateTimeField(null=True)
    delivery = models.ForeignKey(Delivery, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_row_per_account", fields=["competition", "user"]),
            models.UniqueConstraint(
                name="one_row_per_id",
                fields=["competition", "external_id"],
                condition=~models.Q(external_id=""),
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.external_id or self.email or str(self.user or "Deleted account")

    @property
    def is_on_roster(self) -> bool:
        return bool(self.external_id or self.email)

    @property
    def is_alone(self) -> bool:
        """In a team of one."""
        return self.entrant is not None and self.entrant.participants.count() == 1

    @property
    def invitation_state(self) -> str:
        if self.user_id:
            return "Accepted"
        if self.delivery and self.delivery.problem:
            return "Mail not sent"
        return "Invited" if self.invited_at else "Not invited"

    @property
    def reference(self) -> str:
        """For the audit log, which outlives accounts and so holds no more than it needs."""
        return self.external_id or str(self.user or self.email)


class PersonalLink(models.Model):
    """Ties one account to a row of the roster. Using it spends all of that row's links."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="links")
    secret_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    issued_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    is_mailed = models.BooleanField(default=False)  # and shown to nobody else

    def __str__(self) -> str:
        return f"Link for {self.participant}"


class JoinLink(models.Model):
    """Lets whoever has it into the competition."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Join link of {self.competition}"


class TeamInvitation(models.Model):
    """A team's offer of a place, to one account or to the first who uses its link."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="invitations")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    secret_hash = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_invitation_per_person", fields=["entrant", "user"])
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.entrant}"


class RosterDraft(models.Model):
    """An uploaded roster, kept between its preview and its import."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    filename = models.CharField(max_length=200)
    data = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.filename


class CodeComparison(models.Model):
    """The latest search for teams with the same code, which takes too long for a page."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    findings = models.JSONField(null=True)
    digest = models.CharField(max_length=64, blank=True)  # of the entries that they are about
    running_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Similar code in {self.competition}"
