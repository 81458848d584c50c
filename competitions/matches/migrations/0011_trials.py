from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0010_replay_expiry"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[
                    ("check", "Check"),
                    ("practice", "Practice"),
                    ("trial", "Trial"),
                    ("exhibition", "Exhibition"),
                    ("challenge", "Challenge"),
                    ("ranked", "Ranked"),
                    ("rejudge", "Rejudge"),
                ],
                max_length=10,
            ),
        ),
    ]
