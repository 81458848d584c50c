from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from competitions.contests.models import Entrant


class Versions(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(is_trial=False)


class Trials(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(is_trial=True)


class Entry(models.Model):
    """One uploaded version of a controller, or the code of a trial. Its files never change."""

    class Status(models.TextChoices):
        CHECKING = "checking"
        READY = "ready"
        REJECTED = "rejected"

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="entries")
    is_trial = models.BooleanField(default=False, db_default=False)
    version = models.PositiveIntegerField()  # from 1; trials are numbered apart
    filename = models.CharField(max_length=200)  # as uploaded
    archive = models.CharField(max_length=200)  # its name in `default_storage`
    build = models.CharField(max_length=200, blank=True)  # likewise, once a program is built
    sha256 = models.CharField(max_length=64)
    # A hash of the request that made it, if that had a key, by which a repeat of it is known.
    request_hash = models.CharField(max_length=64, blank=True, db_default="")
    # The class that its author chose to drive, as the archive also records it.
    class_name = models.CharField(max_length=100, blank=True)
    class_choices = models.JSONField(default=list)  # if it was rejected for want of that choice
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    # Why it waits, why it was rejected, or its warnings. Private to the team and the organizers.
    detail = models.TextField(blank=True)
    is_practice_only = models.BooleanField(default=False)  # it came after entries closed
    is_pinned = models.BooleanField(default=False)  # the version that the ranked stages use
    is_chosen = models.BooleanField(default=False)  # by its team, as the version that counts
    is_extra_try = models.BooleanField(default=False)  # it came once the quota was used up
    # The mean of its venues' medians. None until its practice is over, or if a median is void.
    practice_score = models.FloatField(null=True)
    failed_practice = models.BooleanField(default=False)  # its controller did, in every run
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)  # when it arrived

    # The default, as in `entrant.entries`, so that nothing takes a trial for a version.
    objects = Versions()
    trials = Trials()
    ever = models.Manager()  # noqa: DJ012

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                name="one_entry_per_number", fields=["entrant", "version", "is_trial"]
            ),
            models.UniqueConstraint(
                name="one_pinned_entry", fields=["entrant"], condition=models.Q(is_pinned=True)
            ),
            models.UniqueConstraint(
                name="one_chosen_entry", fields=["entrant"], condition=models.Q(is_chosen=True)
            ),
            models.CheckConstraint(
                name="pinned_entry_is_ready_and_on_time",
                condition=models.Q(is_pinned=False)
                | models.Q(status="ready", is_practice_only=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entrant} v{self.version}"

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])

    @property
    def shown_practice_score(self) -> float | None:
        # Selectors mark it, while a show holds one of its practice runs.
        return None if getattr(self, "is_score_held", False) else self.practice_score

    @property
    def source(self) -> str:
        return f"{self.filename}:{self.class_name}" if self.class_name else self.filename

    @property
    def download_name(self) -> str:
        return f"{slugify(self.entrant.name) or 'entry'}-v{self.version}.zip"
