import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.prose
import evidence.dates


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("occupations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Stage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Names it in links, files and the API, so it cannot change later.", unique=True
                    ),
                ),
                ("definition", common.prose.ProseField(help_text="Shown to readers. Goes live on save.")),
                ("order", models.PositiveSmallIntegerField(default=0)),
                (
                    "can_move",
                    models.BooleanField(
                        default=False,
                        help_text="Turning this off puts the judgements that rest on records of this stage under review.",
                        verbose_name="can move a judgement",
                    ),
                ),
                (
                    "on_ladder",
                    models.BooleanField(
                        default=False,
                        help_text="Among these, in their order, an occupation’s page reports the furthest stage reached.",
                        verbose_name="is a step towards real effect",
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("violet", "Violet"),
                            ("blue", "Blue"),
                            ("teal", "Teal"),
                            ("green", "Green"),
                            ("ochre", "Ochre"),
                            ("rust", "Rust"),
                            ("rose", "Rose"),
                            ("slate", "Slate"),
                        ],
                        default="slate",
                        max_length=10,
                    ),
                ),
            ],
            options={
                "ordering": ["order", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Technology",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Names it in links, files and the API, so it cannot change later.", unique=True
                    ),
                ),
                ("definition", common.prose.ProseField(help_text="Shown to readers. Goes live on save.")),
                ("order", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "technologies",
                "ordering": ["order", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TaskToJudge",
            fields=[],
            options={
                "verbose_name": "task to judge",
                "verbose_name_plural": "tasks to judge",
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("occupations.task",),
        ),
        migrations.CreateModel(
            name="Contributor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(help_text="Shown to readers beside everything that they sign.", max_length=310),
                ),
                ("kind", models.CharField(choices=[("person", "person"), ("model", "model")], max_length=10)),
                (
                    "user",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contributor",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "headline",
                    models.CharField(help_text="What happened, in one line that the source supports.", max_length=300),
                ),
                (
                    "event_date",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it happened, no more exactly than you know: 2024, 2024-03 or 2024-03-15.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "reported_date",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it became public, if that was another day.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "region",
                    models.CharField(blank=True, help_text="Where it happened or was measured.", max_length=200),
                ),
                (
                    "interested_party",
                    models.CharField(
                        blank=True,
                        help_text="Who gains if the claim is believed, such as a vendor testing its product.",
                        max_length=500,
                    ),
                ),
                (
                    "applies",
                    common.prose.ProseField(
                        blank=True,
                        help_text="What was measured, on whom, its limits, and who gains from the claim. Say if a figure is self-reported.",
                        verbose_name="where this applies",
                    ),
                ),
                (
                    "means",
                    common.prose.ProseField(
                        blank=True,
                        help_text="What somebody in this job should take from it, and no more than the source supports.",
                        verbose_name="what this means",
                    ),
                ),
                (
                    "not_shown",
                    common.prose.ProseField(
                        blank=True,
                        help_text="The conclusion that a hurried reader would wrongly draw. Exposure, postings and workload equivalents are not jobs lost.",
                        verbose_name="what it does not yet show",
                    ),
                ),
                (
                    "to_check",
                    common.prose.ProseField(
                        blank=True,
                        help_text="One concrete thing that a reader can test against their own work. It is also shown alone, on the occupation’s page.",
                        verbose_name="what you can check",
                    ),
                ),
                (
                    "interpreted_on",
                    models.DateField(blank=True, null=True, validators=[evidence.dates.validate_not_future]),
                ),
                (
                    "relation",
                    models.CharField(
                        blank=True,
                        choices=[("updates", "updates"), ("reverses", "reverses"), ("contradicts", "contradicts")],
                        help_text="Once this is published, a record that it reverses no longer stands as evidence.",
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Submitted"),
                            ("sent-back", "Sent back"),
                            ("void", "Void"),
                            ("live", "Live"),
                            ("superseded", "Superseded"),
                            ("retracted", "Retracted"),
                        ],
                        default="pending",
                        max_length=12,
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first", "First publication"),
                            ("typo", "Typo fix"),
                            ("update", "Update"),
                            ("correction", "Correction"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", common.prose.ProseField(blank=True, verbose_name="public note")),
                ("slug", models.SlugField(allow_unicode=True, max_length=100)),
                ("tier", models.CharField(choices=[("primary", "Primary"), ("secondary", "Secondary")], max_length=10)),
                ("submitted_at", models.DateTimeField()),
                ("cosigned_at", models.DateTimeField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "cosigned_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "interpreted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("occupations", models.ManyToManyField(related_name="editions", to="occupations.occupation")),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("writers", models.ManyToManyField(related_name="+", to="evidence.contributor")),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EditionBearing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("automation", "Points to automation"),
                            ("augmentation", "Points to augmentation"),
                            ("against", "Cuts against automation"),
                            ("mixed", "Mixed"),
                            ("untested", "Does not test this task"),
                        ],
                        max_length=20,
                        verbose_name="bearing",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bearings", to="evidence.edition"
                    ),
                ),
                ("task", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="occupations.task")),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EmptySearch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "searched_on",
                    models.DateField(
                        default=django.utils.timezone.localdate, validators=[evidence.dates.validate_not_future]
                    ),
                ),
                (
                    "note",
                    common.prose.ProseField(blank=True, help_text="Shown to readers.", verbose_name="where you looked"),
                ),
                ("noted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="empty_searches",
                        to="occupations.task",
                    ),
                ),
            ],
            options={
                "verbose_name": "search that found nothing",
                "verbose_name_plural": "searches that found nothing",
                "ordering": ["-searched_on", "-pk"],
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.CreateModel(
            name="Ground",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stood", models.BooleanField()),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="grounds", to="evidence.edition"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="HistoricalContributor",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "name",
                    models.CharField(help_text="Shown to readers beside everything that they sign.", max_length=310),
                ),
                ("kind", models.CharField(choices=[("person", "person"), ("model", "model")], max_length=10)),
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
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical contributor",
                "verbose_name_plural": "historical contributors",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalSource",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("title", models.CharField(max_length=500)),
                (
                    "title_reconstructed",
                    models.BooleanField(default=False, help_text="The exact title was not seen. Readers are told so."),
                ),
                ("publisher", models.CharField(blank=True, max_length=300)),
                (
                    "published",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="As exactly as known: 2024, 2024-03 or 2024-03-15.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "url",
                    models.CharField(
                        blank=True,
                        max_length=1000,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                        verbose_name="URL",
                    ),
                ),
                (
                    "identifier",
                    models.CharField(blank=True, help_text="A DOI, arXiv id or case number.", max_length=300),
                ),
                (
                    "archive_url",
                    models.CharField(
                        blank=True,
                        help_text="A saved copy, in case the page moves or changes.",
                        max_length=1000,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                        verbose_name="archive URL",
                    ),
                ),
                ("retracted_at", models.DateTimeField(editable=False, null=True)),
                ("retraction_note", common.prose.ProseField(blank=True, editable=False)),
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
                "verbose_name": "historical source",
                "verbose_name_plural": "historical sources",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalStage",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=60)),
                (
                    "slug",
                    models.SlugField(help_text="Names it in links, files and the API, so it cannot change later."),
                ),
                ("definition", common.prose.ProseField(help_text="Shown to readers. Goes live on save.")),
                ("order", models.PositiveSmallIntegerField(default=0)),
                (
                    "can_move",
                    models.BooleanField(
                        default=False,
                        help_text="Turning this off puts the judgements that rest on records of this stage under review.",
                        verbose_name="can move a judgement",
                    ),
                ),
                (
                    "on_ladder",
                    models.BooleanField(
                        default=False,
                        help_text="Among these, in their order, an occupation’s page reports the furthest stage reached.",
                        verbose_name="is a step towards real effect",
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("violet", "Violet"),
                            ("blue", "Blue"),
                            ("teal", "Teal"),
                            ("green", "Green"),
                            ("ochre", "Ochre"),
                            ("rust", "Rust"),
                            ("rose", "Rose"),
                            ("slate", "Slate"),
                        ],
                        default="slate",
                        max_length=10,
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
                "verbose_name": "historical stage",
                "verbose_name_plural": "historical stages",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalTechnology",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=60)),
                (
                    "slug",
                    models.SlugField(help_text="Names it in links, files and the API, so it cannot change later."),
                ),
                ("definition", common.prose.ProseField(help_text="Shown to readers. Goes live on save.")),
                ("order", models.PositiveSmallIntegerField(default=0)),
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
                "verbose_name": "historical technology",
                "verbose_name_plural": "historical technologies",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "direction",
                    models.CharField(
                        choices=[
                            ("automating", "Automating"),
                            ("augmented", "Being augmented"),
                            ("human-led", "Still human-led"),
                            ("new", "New task"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[("evidenced", "Evidenced"), ("inference", "≈ Platform inference")], max_length=12
                    ),
                ),
                (
                    "reason",
                    common.prose.ProseField(
                        help_text="Why, in words that somebody who does this task can follow. Shown to readers."
                    ),
                ),
                (
                    "would_change",
                    common.prose.ProseField(
                        help_text="The evidence that would make you judge otherwise.",
                        verbose_name="what would change it",
                    ),
                ),
                (
                    "withdrawal_reason",
                    common.prose.ProseField(
                        blank=True,
                        help_text="Needed only when you cite nothing although the current judgement’s evidence still stands. Tell readers why it no longer persuades you.",
                    ),
                ),
                ("made_at", models.DateTimeField()),
                (
                    "review_on",
                    models.DateField(
                        help_text="After this day the desk asks for another look.", verbose_name="review date"
                    ),
                ),
                ("replaced_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "editions",
                    models.ManyToManyField(related_name="judgements", through="evidence.Ground", to="evidence.edition"),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="next",
                        to="evidence.judgement",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="judgements", to="occupations.task"
                    ),
                ),
            ],
            options={
                "ordering": ["-made_at", "-pk"],
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.AddField(
            model_name="ground",
            name="judgement",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="grounds", to="evidence.judgement"
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("typo", "Typo fix"),
                            ("update", "Update"),
                            ("correction", "Correction"),
                            ("retraction", "Retraction"),
                            ("notice", "Notice"),
                            ("judgement", "Judgement"),
                            ("reaffirmation", "Judgement reaffirmed"),
                            ("withdrawal", "Evidence withdrawn"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("note", common.prose.ProseField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="evidence.edition",
                    ),
                ),
                (
                    "judgement",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="change",
                        to="evidence.judgement",
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "headline",
                    models.CharField(help_text="What happened, in one line that the source supports.", max_length=300),
                ),
                (
                    "event_date",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it happened, no more exactly than you know: 2024, 2024-03 or 2024-03-15.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "reported_date",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it became public, if that was another day.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "region",
                    models.CharField(blank=True, help_text="Where it happened or was measured.", max_length=200),
                ),
                (
                    "interested_party",
                    models.CharField(
                        blank=True,
                        help_text="Who gains if the claim is believed, such as a vendor testing its product.",
                        max_length=500,
                    ),
                ),
                (
                    "applies",
                    common.prose.ProseField(
                        blank=True,
                        help_text="What was measured, on whom, its limits, and who gains from the claim. Say if a figure is self-reported.",
                        verbose_name="where this applies",
                    ),
                ),
                (
                    "means",
                    common.prose.ProseField(
                        blank=True,
                        help_text="What somebody in this job should take from it, and no more than the source supports.",
                        verbose_name="what this means",
                    ),
                ),
                (
                    "not_shown",
                    common.prose.ProseField(
                        blank=True,
                        help_text="The conclusion that a hurried reader would wrongly draw. Exposure, postings and workload equivalents are not jobs lost.",
                        verbose_name="what it does not yet show",
                    ),
                ),
                (
                    "to_check",
                    common.prose.ProseField(
                        blank=True,
                        help_text="One concrete thing that a reader can test against their own work. It is also shown alone, on the occupation’s page.",
                        verbose_name="what you can check",
                    ),
                ),
                (
                    "interpreted_on",
                    models.DateField(blank=True, null=True, validators=[evidence.dates.validate_not_future]),
                ),
                (
                    "relation",
                    models.CharField(
                        blank=True,
                        choices=[("updates", "updates"), ("reverses", "reverses"), ("contradicts", "contradicts")],
                        help_text="Once this is published, a record that it reverses no longer stands as evidence.",
                        max_length=20,
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The page’s address. Leave it empty to make one from the headline. Old addresses redirect.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                (
                    "next_kind",
                    models.CharField(
                        blank=True,
                        choices=[("typo", "Typo fix"), ("update", "Update"), ("correction", "Correction")],
                        help_text="A typo fix leaves the meaning alone. An update adds what happened since. A correction mends something that was wrong.",
                        max_length=12,
                        verbose_name="kind of change",
                    ),
                ),
                (
                    "next_note",
                    common.prose.ProseField(
                        blank=True, help_text="Tell readers what changed and why.", verbose_name="public note"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "follows",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.record",
                        verbose_name="earlier record",
                    ),
                ),
                (
                    "interpreted_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who answers for the reading given in the four sections.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "occupations",
                    models.ManyToManyField(blank=True, related_name="records", to="occupations.occupation"),
                ),
                ("writers", models.ManyToManyField(editable=False, related_name="+", to="evidence.contributor")),
                (
                    "stage",
                    models.ForeignKey(
                        blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="evidence.stage"
                    ),
                ),
                (
                    "technology",
                    models.ForeignKey(
                        blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="evidence.technology"
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("submit_record", "Can submit a record"),
                    ("cosign_record", "Can co-sign a record"),
                    ("publish_record", "Can publish or send back a record"),
                    ("retract_record", "Can retract a record or put a notice on it"),
                ],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="follows",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="followers", to="evidence.record"
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.record"
            ),
        ),
        migrations.CreateModel(
            name="Bearing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("automation", "Points to automation"),
                            ("augmentation", "Points to augmentation"),
                            ("against", "Cuts against automation"),
                            ("mixed", "Mixed"),
                            ("untested", "Does not test this task"),
                        ],
                        max_length=20,
                        verbose_name="bearing",
                    ),
                ),
                ("task", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="occupations.task")),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bearings", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("drafted", "Drafted"),
                            ("edited", "Edited"),
                            ("restored", "Restored an edition"),
                            ("submitted", "Submitted"),
                            ("sent-back", "Sent back"),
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
                ("at", models.DateTimeField()),
                ("note", common.prose.ProseField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="acts",
                        to="evidence.edition",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="acts", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RecordSlug",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="slugs", to="evidence.record"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", common.prose.ProseField()),
                ("contact", models.EmailField(blank=True, max_length=254)),
                ("sender", models.CharField(db_index=True, max_length=64)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("outcome", common.prose.ProseField(blank=True)),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="evidence.edition"
                    ),
                ),
            ],
            options={
                "verbose_name": "reader report",
                "ordering": ["-pk"],
                "default_permissions": ("change", "view"),
            },
        ),
        migrations.CreateModel(
            name="ReviewFlag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("corrected", "A record that it cites was corrected"),
                            ("changed", "A record that it cites changed its stage, tasks or sources"),
                            ("retracted", "A record that it cites was retracted"),
                            ("reversed", "A record that it cites was reversed by a later one"),
                            ("source-retracted", "A source behind it was retracted"),
                            ("stage-demoted", "The stage of a record that it cites can no longer move a judgement"),
                        ],
                        max_length=20,
                    ),
                ),
                ("raised_at", models.DateTimeField()),
                (
                    "judgement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="flags", to="evidence.judgement"
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=500)),
                (
                    "title_reconstructed",
                    models.BooleanField(default=False, help_text="The exact title was not seen. Readers are told so."),
                ),
                ("publisher", models.CharField(blank=True, max_length=300)),
                (
                    "published",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="As exactly as known: 2024, 2024-03 or 2024-03-15.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                    ),
                ),
                (
                    "url",
                    models.CharField(
                        blank=True,
                        max_length=1000,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                        verbose_name="URL",
                    ),
                ),
                (
                    "identifier",
                    models.CharField(blank=True, help_text="A DOI, arXiv id or case number.", max_length=300),
                ),
                (
                    "archive_url",
                    models.CharField(
                        blank=True,
                        help_text="A saved copy, in case the page moves or changes.",
                        max_length=1000,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                        verbose_name="archive URL",
                    ),
                ),
                ("retracted_at", models.DateTimeField(editable=False, null=True)),
                ("retraction_note", common.prose.ProseField(blank=True, editable=False)),
                ("identifier_key", models.TextField(db_index=True, editable=False)),
                ("url_key", models.TextField(db_index=True, editable=False)),
            ],
            options={
                "ordering": ["-pk"],
                "permissions": [
                    ("retract_source", "Can mark a source retracted"),
                    ("merge_source", "Can merge sources"),
                ],
                "indexes": [
                    models.Index(
                        condition=models.Q(("retracted_at__isnull", False)),
                        fields=["retracted_at"],
                        name="source_retractions",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("title", ""), _negated=True)), name="source_has_title"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("published", ""),
                            models.Q(
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Length("published"), [4, 7, 10]
                                ),
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Substr("published", 5, 2), ["", "-0", "-1"]
                                ),
                                ("published__range", ("0001", "9999-12-31")),
                            ),
                            _connector="OR",
                        ),
                        name="source_published_is_a_date",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("url", ""),
                            ("url__istartswith", "http://"),
                            ("url__istartswith", "https://"),
                            _connector="OR",
                        ),
                        name="source_url_is_web",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("archive_url", ""),
                            ("archive_url__istartswith", "http://"),
                            ("archive_url__istartswith", "https://"),
                            _connector="OR",
                        ),
                        name="source_archive_url_is_web",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("identifier_key", ""), _negated=True),
                        fields=("identifier_key",),
                        name="one_source_per_identifier",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("identifier_key", ""), models.Q(("url_key", ""), _negated=True)),
                        fields=("url_key",),
                        name="one_source_per_bare_url",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="EditionCitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "tier",
                    models.CharField(
                        choices=[("primary", "Primary"), ("secondary", "Secondary")],
                        help_text="Primary: from the party that acted, or the authority of record. Anything else is secondary.",
                        max_length=10,
                    ),
                ),
                (
                    "verified_on",
                    models.DateField(blank=True, null=True, validators=[evidence.dates.validate_not_future]),
                ),
                (
                    "read",
                    common.prose.ProseField(
                        blank=True,
                        help_text="Exactly what: “the abstract and table 2”, “the full ruling”.",
                        verbose_name="what was read",
                    ),
                ),
                ("details", models.JSONField()),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="citations", to="evidence.edition"
                    ),
                ),
                (
                    "verified_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who opened the source and checked the record against it. Empty until somebody has.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("source", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source")),
            ],
            options={
                "ordering": ["tier", "pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "tier",
                    models.CharField(
                        choices=[("primary", "Primary"), ("secondary", "Secondary")],
                        help_text="Primary: from the party that acted, or the authority of record. Anything else is secondary.",
                        max_length=10,
                    ),
                ),
                (
                    "verified_on",
                    models.DateField(blank=True, null=True, validators=[evidence.dates.validate_not_future]),
                ),
                (
                    "read",
                    common.prose.ProseField(
                        blank=True,
                        help_text="Exactly what: “the abstract and table 2”, “the full ruling”.",
                        verbose_name="what was read",
                    ),
                ),
                (
                    "verified_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Who opened the source and checked the record against it. Empty until somebody has.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="citations", to="evidence.record"
                    ),
                ),
                ("source", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source")),
            ],
            options={
                "ordering": ["tier", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SourceAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=500)),
                ("publisher", models.CharField(blank=True, max_length=300)),
                ("published", evidence.dates.PartialDateField(blank=True, max_length=10)),
                ("identifier_key", models.TextField(db_index=True)),
                ("url_key", models.TextField(db_index=True)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="evidence.source"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.stage"
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="technology",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.technology"
            ),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(help_text="What uses it, so that you know which one to revoke.", max_length=100),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("revoked_at", models.DateTimeField(editable=False, null=True)),
                (
                    "contributor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tokens", to="evidence.contributor"
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "ordering": ["-pk"],
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=64, unique=True)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "record",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="proposal", to="evidence.record"
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="proposals", to="evidence.token"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddConstraint(
            model_name="contributor",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("name", ""), _negated=True)), name="contributor_has_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="contributor",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["person", "model"])), name="contributor_kind_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="contributor",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("kind", "person"), _connector="OR"), name="only_people_sign_in"
            ),
        ),
        migrations.AddIndex(
            model_name="editionbearing",
            index=models.Index(fields=["task", "effect", "edition"], name="bearing_by_task"),
        ),
        migrations.AddConstraint(
            model_name="editionbearing",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect__in", ["automation", "augmentation", "against", "mixed", "untested"])),
                name="editionbearing_effect_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="editionbearing",
            constraint=models.UniqueConstraint(fields=("edition", "task"), name="edition_bears_on_task_once"),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(fields=["made_at", "id"], name="judgement_by_time"),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("reason", ""), _negated=True), models.Q(("would_change", ""), _negated=True)
                ),
                name="judgement_has_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.CheckConstraint(
                condition=models.Q(("direction__in", ["automating", "augmented", "human-led", "new"])),
                name="judgement_direction_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.CheckConstraint(
                condition=models.Q(("basis__in", ["evidenced", "inference"])), name="judgement_basis_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced_at", None)), fields=("task",), name="one_current_judgement"
            ),
        ),
        migrations.AddConstraint(
            model_name="ground",
            constraint=models.UniqueConstraint(fields=("judgement", "edition"), name="judgement_cites_edition_once"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["at", "id"], name="change_by_time"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(("note", ""), _negated=True), name="change_has_a_note"
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("edition", None), ("judgement__isnull", False)),
                    models.Q(("edition__isnull", False), ("judgement", None)),
                    _connector="OR",
                ),
                name="change_has_one_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="bearing",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect__in", ["automation", "augmentation", "against", "mixed", "untested"])),
                name="bearing_effect_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="bearing",
            constraint=models.UniqueConstraint(fields=("record", "task"), name="record_bears_on_task_once"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("text", ""), _negated=True)), name="report_has_text"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("closed_at__isnull", True), ("closed_by__isnull", True)),
                    models.Q(("closed_at__isnull", False), ("closed_by__isnull", False)),
                    _connector="OR",
                ),
                name="report_closed_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="editioncitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("tier__in", ["primary", "secondary"])), name="editioncitation_tier_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="editioncitation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("verified_by__isnull", True), ("verified_on__isnull", True)),
                    models.Q(("verified_by__isnull", False), ("verified_on__isnull", False)),
                    _connector="OR",
                ),
                name="editioncitation_verified_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="editioncitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("verified_by", None), models.Q(("read", ""), _negated=True), _connector="OR"),
                name="editioncitation_says_what_was_read",
                violation_error_message="Say what was read when the source was verified.",
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.CheckConstraint(
                condition=models.Q(("tier__in", ["primary", "secondary"])), name="citation_tier_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("verified_by__isnull", True), ("verified_on__isnull", True)),
                    models.Q(("verified_by__isnull", False), ("verified_on__isnull", False)),
                    _connector="OR",
                ),
                name="citation_verified_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.CheckConstraint(
                condition=models.Q(("verified_by", None), models.Q(("read", ""), _negated=True), _connector="OR"),
                name="citation_says_what_was_read",
                violation_error_message="Say what was read when the source was verified.",
            ),
        ),
        migrations.AddConstraint(
            model_name="citation",
            constraint=models.UniqueConstraint(fields=("record", "source"), name="record_cites_source_once"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["event_date", "id", "stage", "technology"], name="record_by_date"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["stage", "event_date", "technology"], name="record_facets"),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_date", ""),
                    models.Q(
                        django.db.models.lookups.In(django.db.models.functions.text.Length("event_date"), [4, 7, 10]),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("event_date", 5, 2), ["", "-0", "-1"]
                        ),
                        ("event_date__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="record_event_date_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("reported_date", ""),
                    models.Q(
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Length("reported_date"), [4, 7, 10]
                        ),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("reported_date", 5, 2), ["", "-0", "-1"]
                        ),
                        ("reported_date__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="record_reported_date_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(("relation__in", ["updates", "reverses", "contradicts", ""])),
                name="record_relation_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("follows", None), ("relation", "")),
                    models.Q(("follows__isnull", False), models.Q(("relation", ""), _negated=True)),
                    _connector="OR",
                ),
                name="record_link_is_complete",
                violation_error_message="To link an earlier record, choose both the record and the relation.",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("headline", ""), _negated=True), models.Q(("slug", ""), _negated=True)),
                name="record_has_headline",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("interpreted_by__isnull", True), ("interpreted_on__isnull", True)),
                    models.Q(("interpreted_by__isnull", False), ("interpreted_on__isnull", False)),
                    _connector="OR",
                ),
                name="record_interpreted_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(("follows", models.F("id")), _negated=True),
                name="record_follows_another",
                violation_error_message="A record cannot follow itself. Choose an earlier one.",
            ),
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(fields=["event_date", "id", "state", "stage", "technology"], name="edition_by_date"),
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(
                models.F("stage"),
                models.F("technology"),
                models.Func("event_date", output_field=models.CharField(), template="SUBSTR(%(expressions)s, 1, 4)"),
                models.F("event_date"),
                models.F("state"),
                name="edition_facets",
            ),
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(fields=["published_at", "id", "state"], name="edition_by_publication"),
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(fields=["record", "state"], name="edition_by_record"),
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(
                condition=models.Q(
                    ("state", "pending"), ("state", "sent-back"), ("state", "retracted"), _connector="OR"
                ),
                fields=["state"],
                name="edition_queue",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("event_date", ""),
                    models.Q(
                        django.db.models.lookups.In(django.db.models.functions.text.Length("event_date"), [4, 7, 10]),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("event_date", 5, 2), ["", "-0", "-1"]
                        ),
                        ("event_date__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="edition_event_date_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("reported_date", ""),
                    models.Q(
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Length("reported_date"), [4, 7, 10]
                        ),
                        django.db.models.lookups.In(
                            django.db.models.functions.text.Substr("reported_date", 5, 2), ["", "-0", "-1"]
                        ),
                        ("reported_date__range", ("0001", "9999-12-31")),
                    ),
                    _connector="OR",
                ),
                name="edition_reported_date_is_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("relation__in", ["updates", "reverses", "contradicts", ""])),
                name="edition_relation_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("follows", None), ("relation", "")),
                    models.Q(("follows__isnull", False), models.Q(("relation", ""), _negated=True)),
                    _connector="OR",
                ),
                name="edition_link_is_complete",
                violation_error_message="To link an earlier record, choose both the record and the relation.",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("headline", ""), _negated=True),
                    models.Q(("slug", ""), _negated=True),
                    models.Q(("event_date", ""), _negated=True),
                    models.Q(("applies", ""), _negated=True),
                    models.Q(("means", ""), _negated=True),
                    models.Q(("not_shown", ""), _negated=True),
                    models.Q(("to_check", ""), _negated=True),
                ),
                name="edition_has_headline",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["first", "typo", "update", "correction"])),
                name="edition_kind_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(("tier__in", ["primary", "secondary"])), name="edition_tier_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("cosigned_at__isnull", True), ("cosigned_by__isnull", True)),
                    models.Q(("cosigned_at__isnull", False), ("cosigned_by__isnull", False)),
                    _connector="OR",
                ),
                name="edition_cosigned_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("number__isnull", True), ("published_at__isnull", True), ("published_by__isnull", True)),
                    models.Q(
                        ("number__isnull", False), ("published_at__isnull", False), ("published_by__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="edition_published_by_is_complete",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(fields=("record", "number"), name="edition_number_is_unique"),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "live")), fields=("record",), name="one_live_edition"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ("pending", "sent-back"))), fields=("record",), name="one_open_edition"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("ended_at", None), ("published_at", None), ("state__in", ("pending", "sent-back", "void"))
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
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "first"), models.Q(("number", None), ("number", 1), _connector="OR")),
                    models.Q(models.Q(("kind", "first"), _negated=True), models.Q(("note", ""), _negated=True)),
                    _connector="OR",
                ),
                name="later_edition_has_a_note",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("published_at", None), ("tier", "primary"), ("cosigned_by__isnull", False), _connector="OR"
                ),
                name="secondary_edition_is_cosigned",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("cosigned_by", None),
                    models.Q(
                        ("cosigned_by", models.F("submitted_by")),
                        ("cosigned_by", models.F("interpreted_by")),
                        _connector="OR",
                        _negated=True,
                    ),
                    _connector="OR",
                ),
                name="cosigner_is_another_person",
            ),
        ),
    ]
