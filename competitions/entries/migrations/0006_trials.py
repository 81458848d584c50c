from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0008_task_of_a_venue"),
        ("entries", "0005_request_hash"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_per_version",
        ),
        migrations.AddField(
            model_name="entry",
            name="is_trial",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("entrant", "version", "is_trial"), name="one_entry_per_number"
            ),
        ),
    ]
