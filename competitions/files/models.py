from django.db import models


class DiscardedFile(models.Model):
    """No row names it any more, but a backup that is under way may still need it."""

    name = models.CharField(max_length=200)  # in `default_storage`

    def __str__(self) -> str:
        return self.name
