import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import common.prose


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0003_scope_measures_and_saved_drafts"),
        ("occupations", "0003_mend_imported_wording"),
    ]

    operations = [
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("content", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("public_note", common.prose.ProseField()),
                ("offered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent-back", "Sent back"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("note", common.prose.ProseField(blank=True, verbose_name="editor’s note")),
            ],
            options={
                "verbose_name": "offered correction",
                "ordering": ["-pk"],
                "default_permissions": ("view",),
            },
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(fields=["scope", "event_date"], name="edition_by_scope"),
        ),
        migrations.AddField(
            model_name="correction",
            name="based_on",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evidence.edition",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evidence.contributor",
                verbose_name="offered by",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="evidence.record"
            ),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("public_note", ""), _negated=True)), name="correction_has_public_note"
            ),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=models.CheckConstraint(
                condition=models.Q(("state__in", ["waiting", "sent-back", "accepted", "declined", "withdrawn"])),
                name="correction_state_is_known",
            ),
        ),
    ]
