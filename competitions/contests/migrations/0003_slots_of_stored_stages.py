from typing import Any

from django.db import migrations


def fill_slots(apps: Any, schema_editor: Any) -> None:
    """A stage without slots played the first few venues of its kind."""
    for stage in apps.get_model("contests", "Stage").objects.all():
        spec = stage.definition
        stage.slots = [[spec["ranked"], index] for index in range(spec["venue_count"])]
        stage.save(update_fields=["slots"])


class Migration(migrations.Migration):
    dependencies = [("contests", "0002_settings_of_a_course")]
    operations = [migrations.RunPython(fill_slots)]
