from competitions.contests.models import Competition, Stage


def locked(competition: Competition) -> Competition:
    """A fresh copy, held until the transaction ends.

    Uploading, closing, starting, releasing and publishing all take this one lock, so each sees the
    others whole.
    """
    return Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)


def locked_stage(stage: Stage) -> Stage:
    """A fresh copy, under its competition's lock."""
    return locked(stage.competition).stages.get(pk=stage.pk)
