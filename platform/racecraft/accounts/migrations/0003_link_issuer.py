from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_resets_and_history")]

    operations = [
        migrations.AlterField(
            model_name="resetlink",
            name="issued_by",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
