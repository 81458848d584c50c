from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0011_trials"),
    ]

    operations = [
        migrations.AddField(
            model_name="worker",
            name="is_starting",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
