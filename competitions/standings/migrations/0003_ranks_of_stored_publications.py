from typing import Any

from django.db import migrations


def record_ranks(apps: Any, schema_editor: Any) -> None:
    for publication in apps.get_model("standings", "Publication").objects.iterator(chunk_size=10):
        rows = publication.document["overall"]["rows"]
        apps.get_model("standings", "RankRecord").objects.create(
            competition_id=publication.competition_id,
            recorded_at=publication.created_at,
            ranks={f"e{row['entrant_id']}": row["rank"] for row in rows},
        )


class Migration(migrations.Migration):
    dependencies = [("standings", "0002_live_tables_and_ranks")]

    operations = [migrations.RunPython(record_ranks, migrations.RunPython.noop)]
