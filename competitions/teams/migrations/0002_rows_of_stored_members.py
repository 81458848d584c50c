from typing import Any

from django.db import migrations


def add_rows(apps: Any, schema_editor: Any) -> None:
    participant = apps.get_model("teams", "Participant")
    members = apps.get_model("contests", "Membership").objects.order_by("pk")
    participant.objects.bulk_create(
        participant(**member)
        for member in members.values("competition_id", "user_id", "entrant_id")
    )


class Migration(migrations.Migration):
    dependencies = [("teams", "0001_initial")]

    operations = [migrations.RunPython(add_rows, migrations.RunPython.noop)]
