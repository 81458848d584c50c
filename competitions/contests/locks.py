from competitions.contests.models import Competition


def locked(competition: Competition) -> Competition:
    """A fresh copy, held until the transaction ends.

    Uploading, closing, starting, releasing and publishing all take this one lock, so each sees the
    others whole.
    """
    return Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)
