import re
from typing import Any

import django.core.serializers.json
import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
from django.conf import settings
from django.db import migrations, models

import common.db.codes
import common.prose
import evidence.dates
from common.slugs import slug_from


def mark_automatic_addresses(apps: Any, schema_editor: Any) -> None:
    """An unpublished record whose address is its headline's goes on following the headline."""
    drafts = apps.get_model("evidence", "Record").objects.using(schema_editor.connection.alias).filter(slugs=None)
    for pk, slug, headline in list(drafts.values_list("pk", "slug", "headline")):
        if re.fullmatch(rf"{re.escape(slug_from(headline))}(-\d)?", slug):
            drafts.filter(pk=pk).update(automatic_slug=slug)


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0002_answers_and_credit"),
        ("occupations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EditionFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=300, verbose_name="finding")),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EditionMeasure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.CharField(help_text="As the source gives it: “16.9%”.", max_length=60)),
                ("of", models.CharField(help_text="What it measures.", max_length=300)),
                ("where", models.CharField(help_text="The page, table or section.", max_length=300)),
                (
                    "sample",
                    models.CharField(
                        blank=True, help_text="Whom or what it was measured on: “200 staff”.", max_length=200
                    ),
                ),
                ("quote", models.CharField(blank=True, help_text="The source’s own words.", max_length=500)),
                (
                    "series",
                    models.SlugField(
                        blank=True,
                        help_text="Numbers that share a series are charted together over time.",
                        max_length=60,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=300, verbose_name="finding")),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Measure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.CharField(help_text="As the source gives it: “16.9%”.", max_length=60)),
                ("of", models.CharField(help_text="What it measures.", max_length=300)),
                ("where", models.CharField(help_text="The page, table or section.", max_length=300)),
                (
                    "sample",
                    models.CharField(
                        blank=True, help_text="Whom or what it was measured on: “200 staff”.", max_length=200
                    ),
                ),
                ("quote", models.CharField(blank=True, help_text="The source’s own words.", max_length=500)),
                (
                    "series",
                    models.SlugField(
                        blank=True,
                        help_text="Numbers that share a series are charted together over time.",
                        max_length=60,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SavedDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("content", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("next_kind", models.CharField(blank=True, max_length=12)),
                ("next_note", common.prose.ProseField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="edition",
            name="edition_state_matches_its_times",
        ),
        migrations.AddField(
            model_name="citation",
            name="opened",
            field=models.CharField(
                blank=True,
                choices=[("whole", "All of it"), ("part", "Part of it"), ("no", "Not opened")],
                help_text="How much of the source was seen.",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="contributor",
            name="same_as",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="twins",
                to="evidence.contributor",
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="countries",
            field=common.db.codes.CodesField(blank=True, default=tuple, help_text="Where it happened or was measured."),
        ),
        migrations.AddField(
            model_name="edition",
            name="event_end",
            field=evidence.dates.PartialDateField(
                blank=True,
                help_text="When it ended, if it ran for a period.",
                max_length=10,
                validators=[evidence.dates.validate_not_future],
                verbose_name="end date",
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="groups",
            field=common.db.codes.CodesField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name="edition",
            name="scope",
            field=models.CharField(
                choices=[
                    ("occupations", "Named occupations"),
                    ("groups", "Whole groups of occupations"),
                    ("all", "All work"),
                ],
                default="occupations",
                help_text="Whom it is about. It counts only for the occupations that it names, and is shown as borrowed on the rest.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="editioncitation",
            name="opened",
            field=models.CharField(
                blank=True,
                choices=[("whole", "All of it"), ("part", "Part of it"), ("no", "Not opened")],
                help_text="How much of the source was seen.",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="historicalcontributor",
            name="same_as",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="evidence.contributor",
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="automatic_slug",
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="record",
            name="countries",
            field=common.db.codes.CodesField(blank=True, default=tuple, help_text="Where it happened or was measured."),
        ),
        migrations.AddField(
            model_name="record",
            name="event_end",
            field=evidence.dates.PartialDateField(
                blank=True,
                help_text="When it ended, if it ran for a period.",
                max_length=10,
                validators=[evidence.dates.validate_not_future],
                verbose_name="end date",
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="groups",
            field=common.db.codes.CodesField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name="record",
            name="scope",
            field=models.CharField(
                choices=[
                    ("occupations", "Named occupations"),
                    ("groups", "Whole groups of occupations"),
                    ("all", "All work"),
                ],
                default="occupations",
                help_text="Whom it is about. It counts only for the occupations that it names, and is shown as borrowed on the rest.",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("drafted", "Drafted"),
                    ("edited", "Edited"),
                    ("restored", "Restored earlier text"),
                    ("submitted", "Submitted"),
                    ("sent-back", "Sent back"),
                    ("withdrawn", "Withdrew the submission"),
                    ("declined", "Declined"),
                    ("cosigned", "Co-signed"),
                    ("published", "Published"),
                    ("retracted", "Retracted"),
                    ("notice", "Put up a notice"),
                    ("cited", "Cited in a judgement"),
                    ("source-changed", "Changed a source"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="edition",
            name="region",
            field=models.CharField(blank=True, help_text="A state, city or other finer detail.", max_length=200),
        ),
        migrations.AlterField(
            model_name="edition",
            name="state",
            field=models.CharField(
                choices=[
                    ("pending", "Submitted"),
                    ("sent-back", "Sent back"),
                    ("void", "Void"),
                    ("withdrawn", "Withdrawn"),
                    ("declined", "Declined"),
                    ("live", "Live"),
                    ("superseded", "Superseded"),
                    ("retracted", "Retracted"),
                ],
                default="pending",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="record",
            name="region",
            field=models.CharField(blank=True, help_text="A state, city or other finer detail.", max_length=200),
        ),
        migrations.AlterField(
            model_name="record",
            name="slug",
            field=models.SlugField(
                allow_unicode=True,
                blank=True,
                help_text="The page’s address. Unless you type one, it follows the headline until first publication. Old addresses redirect.",
                max_length=100,
                unique=True,
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.CheckConstraint(
                condition=models.Q(("opened__in", ["whole", "part", "no", ""])), name="citation_opened_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.CheckConstraint(
                condition=models.Q(("verified_by", None), models.Q(("opened", "no"), _negated=True), _connector="OR"),
                name="citation_was_opened_if_verified",
                violation_error_message="A source that was not opened is not verified. Take the verification off.",
            ),
        ),
        migrations.AddConstraint(
            model_name="contributor",
            constraint=models.CheckConstraint(
                condition=models.Q(("same_as", None), models.Q(("kind", "person"), ("user", None)), _connector="OR"),
                name="twin_is_a_person_with_no_account",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_end", ""),
                    models.Q(
                        django.db.models.lookups.In(django.db.models.functions.text.Length("event_end"), [4, 7, 10]),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("event_end", 5, 2), ["", "-0", "-1"]
                        ),
                        ("event_end__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="edition_event_end_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("scope__in", ["occupations", "groups", "all"])), name="edition_scope_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_end", ""),
                    models.Q(
                        models.Q(("event_date", ""), _negated=True),
                        (
                            "event_end__gte",
                            django.db.models.functions.text.Substr(
                                "event_date", 1, django.db.models.functions.text.Length("event_end")
                            ),
                        ),
                    ),
                    _connector="OR",
                ),
                name="edition_ends_after_it_starts",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("groups", ""), ("scope", "groups"), _connector="OR"),
                name="edition_groups_suit_scope",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("groups", ""), ("scope", "groups"), _negated=True), name="edition_names_its_groups"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("ended_at", None),
                        ("published_at", None),
                        ("state__in", ("pending", "sent-back", "void", "withdrawn", "declined")),
                    ),
                    models.Q(("ended_at", None), ("published_at__isnull", False), ("state", "live")),
                    models.Q(
                        ("ended_at__isnull", False),
                        ("published_at__isnull", False),
                        ("state__in", ("superseded", "retracted")),
                    ),
                    _connector="OR",
                ),
                name="edition_state_matches_its_times",
            ),
        ),
        migrations.AddConstraint(
            model_name="editioncitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("opened__in", ["whole", "part", "no", ""])), name="editioncitation_opened_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="editioncitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("verified_by", None), models.Q(("opened", "no"), _negated=True), _connector="OR"),
                name="editioncitation_was_opened_if_verified",
                violation_error_message="A source that was not opened is not verified. Take the verification off.",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_end", ""),
                    models.Q(
                        django.db.models.lookups.In(django.db.models.functions.text.Length("event_end"), [4, 7, 10]),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("event_end", 5, 2), ["", "-0", "-1"]
                        ),
                        ("event_end__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="record_event_end_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(("scope__in", ["occupations", "groups", "all"])), name="record_scope_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_end", ""),
                    models.Q(
                        models.Q(("event_date", ""), _negated=True),
                        (
                            "event_end__gte",
                            django.db.models.functions.text.Substr(
                                "event_date", 1, django.db.models.functions.text.Length("event_end")
                            ),
                        ),
                    ),
                    _connector="OR",
                ),
                name="record_ends_after_it_starts",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(("groups", ""), ("scope", "groups"), _connector="OR"),
                name="record_groups_suit_scope",
            ),
        ),
        migrations.AddField(
            model_name="editionfinding",
            name="edition",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="evidence.edition"
            ),
        ),
        migrations.AddField(
            model_name="editionfinding",
            name="occupation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="occupations.occupation"
            ),
        ),
        migrations.AddField(
            model_name="editionmeasure",
            name="citation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="evidence.editioncitation"
            ),
        ),
        migrations.AddField(
            model_name="editionmeasure",
            name="edition",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="evidence.edition"
            ),
        ),
        migrations.AddField(
            model_name="finding",
            name="occupation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="occupations.occupation"
            ),
        ),
        migrations.AddField(
            model_name="finding",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="evidence.record"
            ),
        ),
        migrations.AddField(
            model_name="measure",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="evidence.record"
            ),
        ),
        migrations.AddField(
            model_name="measure",
            name="source",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source"),
        ),
        migrations.AddField(
            model_name="saveddraft",
            name="act",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="draft", to="evidence.act"
            ),
        ),
        migrations.AddConstraint(
            model_name="editionfinding",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("text", ""), _negated=True)), name="editionfinding_has_text"
            ),
        ),
        migrations.AddConstraint(
            model_name="editionmeasure",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("value", ""), _negated=True),
                    models.Q(("of", ""), _negated=True),
                    models.Q(("where", ""), _negated=True),
                ),
                name="editionmeasure_has_value",
            ),
        ),
        migrations.AddConstraint(
            model_name="finding",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("text", ""), _negated=True)), name="finding_has_text"
            ),
        ),
        migrations.AddConstraint(
            model_name="finding",
            constraint=models.UniqueConstraint(
                fields=("record", "occupation"), name="record_finds_once_per_occupation"
            ),
        ),
        migrations.AddConstraint(
            model_name="measure",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("value", ""), _negated=True),
                    models.Q(("of", ""), _negated=True),
                    models.Q(("where", ""), _negated=True),
                ),
                name="measure_has_value",
            ),
        ),
        migrations.RunPython(mark_automatic_addresses, migrations.RunPython.noop),
    ]
