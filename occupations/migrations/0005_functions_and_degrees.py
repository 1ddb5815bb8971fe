import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.prose


class Migration(migrations.Migration):
    dependencies = [
        ("occupations", "0004_activities_zones_and_esco"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Degree",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=7, unique=True, verbose_name="CIP code")),
                ("title", models.CharField(max_length=300)),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
            ],
            options={
                "ordering": ["code"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="HistoricalBusinessFunction",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "title",
                    models.CharField(
                        db_index=True, help_text="As an employer would say it: “Customer service”.", max_length=100
                    ),
                ),
                ("slug", models.SlugField(help_text="Names it in links and filters, so it cannot change later.")),
                (
                    "summary",
                    common.prose.ProseField(
                        blank=True, help_text="What work it takes in, not what is happening to it. Goes live on save."
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical business function",
                "verbose_name_plural": "historical business functions",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="BusinessFunction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "title",
                    models.CharField(
                        help_text="As an employer would say it: “Customer service”.", max_length=100, unique=True
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="Names it in links and filters, so it cannot change later.", unique=True
                    ),
                ),
                (
                    "summary",
                    common.prose.ProseField(
                        blank=True, help_text="What work it takes in, not what is happening to it. Goes live on save."
                    ),
                ),
                ("occupations", models.ManyToManyField(related_name="functions", to="occupations.occupation")),
            ],
            options={
                "ordering": ["title"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("title", ""), _negated=True), models.Q(("slug", ""), _negated=True)
                        ),
                        name="businessfunction_has_title",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DegreeLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("soc_code", models.CharField(db_index=True, max_length=7)),
                (
                    "degree",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="occupations.degree"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("degree", "soc_code"), name="degree_leads_to_code_once")
                ],
            },
        ),
    ]
