from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_places(apps: Any, schema_editor: Any) -> None:
    """A stage without slots played its venues in the order of their indexes."""
    venue = apps.get_model("contests", "Venue").objects.filter(pk=OuterRef("venue"))
    apps.get_model("matches", "Match").objects.update(place=Subquery(venue.values("index")))


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_places_and_rounds")]
    operations = [migrations.RunPython(fill_places)]
