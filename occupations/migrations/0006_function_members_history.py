from typing import Any

import django.db.models.deletion
import simple_history.models
from django.db import migrations, models


def keep_members(apps: Any, schema_editor: Any) -> None:
    """Earlier members are not known, so every past version gets today's, and past dates answer as they did."""
    versions = apps.get_model("occupations", "HistoricalBusinessFunction").objects
    links = apps.get_model("occupations", "BusinessFunction").occupations.through.objects
    member = apps.get_model("occupations", "HistoricalBusinessFunction_occupations")
    member.objects.bulk_create(
        member(history=version, **link)
        for version in versions.order_by("history_id")
        for link in links.filter(businessfunction=version.id).values("id", "businessfunction_id", "occupation_id")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("occupations", "0005_functions_and_degrees"),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalBusinessFunction_occupations",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("m2m_history_id", models.AutoField(primary_key=True, serialize=False)),
                (
                    "businessfunction",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_tablespace="",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="occupations.businessfunction",
                    ),
                ),
                (
                    "history",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="occupations.historicalbusinessfunction",
                    ),
                ),
                (
                    "occupation",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_tablespace="",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="occupations.occupation",
                    ),
                ),
            ],
            options={
                "verbose_name": "HistoricalBusinessFunction_occupations",
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.RunPython(keep_members, migrations.RunPython.noop),
    ]
