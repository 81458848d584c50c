import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
        ("entries", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.PositiveIntegerField(default=1)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("check", "Check"),
                            ("practice", "Practice"),
                            ("exhibition", "Exhibition"),
                            ("ranked", "Ranked"),
                            ("rejudge", "Rejudge"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("repeat", models.PositiveSmallIntegerField(default=0)),
                ("seed", models.BigIntegerField()),
                ("rules", models.JSONField()),
                ("is_aired", models.BooleanField(default=False)),
                (
                    "priority",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Check"),
                            (1, "Awaited"),
                            (2, "Ranked"),
                            (3, "Practice"),
                            (4, "Baseline Practice"),
                        ]
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("platform_fault", "Platform Fault"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("is_paused", models.BooleanField(default=False)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("faults", models.PositiveSmallIntegerField(default=0)),
                ("note", models.TextField(blank=True)),
                ("worker", models.CharField(blank=True, max_length=100)),
                ("available_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease_expires_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="contests.competition",
                    ),
                ),
                (
                    "former_stage",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.stage",
                    ),
                ),
                (
                    "rejudge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="contests.rejudge",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="contests.stage",
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="matches",
                        to="contests.venue",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="MatchSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("had_second_chance", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="entries.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("engine_version", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                ("ticks", models.PositiveIntegerField()),
                ("sim_seconds", models.FloatField()),
                ("wall_seconds", models.FloatField()),
                ("replay", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("status", models.CharField(max_length=20)),
                ("verdict", models.CharField(blank=True, max_length=200)),
                ("failed_at_tick", models.PositiveIntegerField(null=True)),
                ("score", models.FloatField()),
                ("position", models.PositiveSmallIntegerField()),
                ("finished", models.BooleanField()),
                ("measures", models.JSONField()),
                ("detail", models.TextField(blank=True)),
                ("output", models.TextField(blank=True)),
                ("cpu_seconds", models.FloatField(null=True)),
                ("typical_tick_seconds", models.FloatField(null=True)),
                ("worst_tick_seconds", models.FloatField(null=True)),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.result",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="matches.matchseat",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["state", "priority", "id"], name="match_queue"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["stage", "state"], name="match_progress"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("competition", "key"), name="one_match_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="matchseat",
            constraint=models.UniqueConstraint(
                fields=("match", "index"), name="one_seat_per_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("match",), name="one_result_per_match"),
        ),
        migrations.AddConstraint(
            model_name="seatresult",
            constraint=models.UniqueConstraint(
                fields=("result", "seat"), name="one_result_per_seat"
            ),
        ),
    ]
