from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    """A started stage keeps the venues that it has now, and a rejudge copies its stage."""
    Venue = apps.get_model("contests", "Venue")
    for stage in apps.get_model("contests", "Stage").objects.filter(started_at__isnull=False):
        venues = Venue._base_manager.filter(competition=stage.competition_id, is_replaced=False)
        ids = {(venue.is_hidden, venue.index): venue.pk for venue in venues.defer("document")}
        stage.venue_ids = [ids[is_hidden, index] for is_hidden, index in stage.slots]
        stage.save(update_fields=["venue_ids"])
    for rejudge in apps.get_model("contests", "Rejudge").objects.all():
        stage = rejudge.stage
        rejudge.definition, rejudge.field = stage.definition, stage.field
        rejudge.venue_ids = stage.venue_ids
        rejudge.save()


class Migration(migrations.Migration):
    dependencies = [("contests", "0004_rounds_and_rehearsals")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
