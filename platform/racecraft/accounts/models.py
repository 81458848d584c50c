from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from racecraft.accounts.names import folded, validate_name


class User(AbstractUser):
    username = models.CharField(max_length=60, unique=True, validators=[validate_name])
    folded_name = models.TextField(unique=True, editable=False, blank=True)
    is_organizer = models.BooleanField(default=False)
    # The organizer whose invitation created it. Accepting one later does not count.
    created_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    promoted_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)


class Token(models.Model):
    """Lets a program use the API as its user."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that creates accounts, whether or not sign-up is open."""

    class Kind(models.TextChoices):
        ENTRANT = "entrant"
        FIRST_ORGANIZER = "first_organizer"  # good only while the site has no organizer
        COMPETITION = "competition"  # counts the accounts that a roster's or a team's link creates

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.ENTRANT)
    note = models.CharField(max_length=60)
    secret_hash = models.CharField(max_length=64, unique=True)
    places_left = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField(null=True)
    created_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note


class ResetLink(models.Model):
    """Sets a new password, once. An organizer hands it out."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    issued_by = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Reset link for {self.user}"


class AccountEvent(models.Model):
    """Something that was done to an account, for its owner to read."""

    user = models.ForeignKey(User, models.CASCADE, related_name="events")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class SignupChoice(models.Model):
    """An organizer's choice, in one row. Without it, the site's address decides."""

    is_open = models.BooleanField()

    def __str__(self) -> str:
        return "open" if self.is_open else "by invitation"


class Installation(models.Model):
    """What all machines of a site must have in common, in one row. SQLite uses only `files`."""

    secret_key = models.TextField()
    mark = models.TextField()  # also left in the site's files and broker, to know them by
    files = models.TextField()  # where the first web process had them
    broker = models.TextField()  # its Redis without the password, or empty

    def __str__(self) -> str:
        return f"Installation {self.mark}"
