import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_faults_and_tallies")]

    operations = [
        # With no default, so that the replays already stored never expire.
        migrations.AddField("result", "replay_wanted_at", models.DateTimeField(null=True)),
        # Only Python knows the default, and SQLite would copy the whole table to change it.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "result",
                    "replay_wanted_at",
                    models.DateTimeField(default=django.utils.timezone.now, null=True),
                )
            ]
        ),
        migrations.AddIndex(
            "result", models.Index(fields=["replay_wanted_at"], name="replay_expiry")
        ),
    ]
