from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0006_brackets"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="former_names",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
