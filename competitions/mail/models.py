from django.db import models
from django.utils import timezone

INTERRUPTED = "Sending was interrupted, most likely by a restart of the site."


class Delivery(models.Model):
    """How one mail fared. Its address and text are never stored: the text holds a secret link."""

    is_sent = models.BooleanField(default=False)  # the mail server has accepted it
    error = models.CharField(max_length=300, blank=True)
    # Its sender keeps moving this on, so a mail that is overdue has lost its sender.
    due_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return "Sent" if self.is_sent else "Not sent" if self.problem else "Sending"

    @property
    def problem(self) -> str:
        """Why it will not arrive. Empty once it is sent, and while it still may be."""
        if self.is_sent:
            return ""
        return self.error or (INTERRUPTED if self.due_at < timezone.now() else "")
