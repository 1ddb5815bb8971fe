"""A new database takes this one step, which is several times as fast. An existing one takes those it replaces."""

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.db.codes
import common.prose
import evidence.dates
import evidence.models.move


class Migration(migrations.Migration):
    replaces = [
        ("evidence", "0001_initial"),
        ("evidence", "0002_answers_and_credit"),
        ("evidence", "0003_scope_measures_and_saved_drafts"),
        ("evidence", "0004_corrections"),
        ("evidence", "0005_assessment_drafts"),
        ("evidence", "0006_shared_sources_and_checks"),
        ("evidence", "0007_forget_guessed_dois"),
        ("evidence", "0008_proposal_receipts"),
        ("evidence", "0009_correction_kind"),
        ("evidence", "0010_notes"),
        ("evidence", "0011_moves"),
    ]

    initial = True

    dependencies = [
        ("occupations", "0005_functions_and_degrees"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
                (
                    "same_as",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="twins",
                        to="evidence.contributor",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("name", ""), _negated=True)), name="contributor_has_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["person", "model"])), name="contributor_kind_is_known"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("user", None), ("kind", "person"), _connector="OR"),
                        name="only_people_sign_in",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("same_as", None), models.Q(("kind", "person"), ("user", None)), _connector="OR"
                        ),
                        name="twin_is_a_person_with_no_account",
                    ),
                ],
            },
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
                (
                    "shared",
                    models.BooleanField(
                        default=False,
                        help_text="Another document has the same one, as two chapters of a book or two courts’ cases may.",
                        verbose_name="shares its address or identifier",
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
                (
                    "shared",
                    models.BooleanField(
                        default=False,
                        help_text="Another document has the same one, as two chapters of a book or two courts’ cases may.",
                        verbose_name="shares its address or identifier",
                    ),
                ),
                ("retracted_at", models.DateTimeField(editable=False, null=True)),
                ("retraction_note", common.prose.ProseField(blank=True, editable=False)),
                ("identifier_key", models.TextField(db_index=True, editable=False)),
                ("url_key", models.TextField(db_index=True, editable=False)),
                ("part_key", models.TextField(default="", editable=False)),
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
                        fields=("identifier_key", "part_key"),
                        name="one_source_per_identifier",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("identifier_key", ""), models.Q(("url_key", ""), _negated=True)),
                        fields=("url_key", "part_key"),
                        name="one_source_per_bare_url",
                    ),
                ],
            },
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
            },
            bases=("occupations.task",),
        ),
        migrations.CreateModel(
            name="OccupationRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="occupations.occupation",
                    ),
                ),
                ("hour", models.DateTimeField()),
                ("count", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("hour", "occupation"), name="one_request_count_an_hour")
                ],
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
                (
                    "same_as",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="evidence.contributor",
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
                "verbose_name": "historical contributor",
                "verbose_name_plural": "historical contributors",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="ArchiveCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("original", models.CharField(max_length=1000)),
                ("url_key", models.TextField(editable=False, unique=True)),
                (
                    "url",
                    models.CharField(
                        max_length=1100,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                        verbose_name="URL",
                    ),
                ),
                ("captured_on", models.DateField()),
                (
                    "accepted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("accepted_at", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "archive copies",
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("original", ""), _negated=True), models.Q(("url_key", ""), _negated=True)
                        ),
                        name="archivecopy_has_original",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("url__istartswith", "http://"), ("url__istartswith", "https://"), _connector="OR"
                        ),
                        name="archivecopy_url_is_web",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "approved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="judgements", to="occupations.task"
                    ),
                ),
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
                    "limits",
                    common.prose.ProseField(
                        blank=True, help_text="What this judgement does not establish. Shown to readers."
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
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="next",
                        to="evidence.judgement",
                    ),
                ),
                ("replaced_at", models.DateTimeField(null=True)),
                ("writers", models.ManyToManyField(blank=True, related_name="+", to="evidence.contributor")),
            ],
            options={
                "ordering": ["-made_at", "-pk"],
                "default_permissions": ("add", "view"),
                "indexes": [models.Index(fields=["made_at", "id"], name="judgement_by_time")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("reason", ""), _negated=True), models.Q(("would_change", ""), _negated=True)
                        ),
                        name="judgement_has_reason",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("direction__in", ["automating", "augmented", "human-led", "new"])),
                        name="judgement_direction_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("basis__in", ["evidenced", "inference"])), name="judgement_basis_is_known"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("replaced_at", None)), fields=("task",), name="one_current_judgement"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="EmptySearch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="empty_searches",
                        to="occupations.task",
                    ),
                ),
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
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("noted_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "search that found nothing",
                "verbose_name_plural": "searches that found nothing",
                "ordering": ["-searched_on", "-pk"],
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "approved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="answers", to="occupations.occupation"
                    ),
                ),
                (
                    "text",
                    common.prose.ProseField(
                        help_text="Two plain sentences on what is happening to this job.", verbose_name="answer"
                    ),
                ),
                (
                    "to_check",
                    common.prose.ProseField(
                        blank=True,
                        help_text="One thing that a reader can check in their own work.",
                        verbose_name="check",
                    ),
                ),
                ("made_at", models.DateTimeField()),
                ("replaced_at", models.DateTimeField(blank=True, null=True)),
                ("writers", models.ManyToManyField(blank=True, related_name="+", to="evidence.contributor")),
            ],
            options={
                "ordering": ["-made_at", "-pk"],
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("text", ""), _negated=True)), name="answer_has_text"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("replaced_at", None)), fields=("occupation",), name="one_current_answer"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "contributor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tokens", to="evidence.contributor"
                    ),
                ),
                (
                    "label",
                    models.CharField(help_text="What uses it, so that you know which one to revoke.", max_length=100),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("revoked_at", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "API token",
                "ordering": ["-pk"],
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "question",
                    models.CharField(help_text="As a reader would ask it: “Has AI cost jobs so far?”", max_length=200),
                ),
                (
                    "answer",
                    common.prose.ProseField(
                        blank=True,
                        help_text="A few sentences, and no more than the sections show.",
                        verbose_name="short answer",
                    ),
                ),
                (
                    "not_shown",
                    common.prose.ProseField(
                        blank=True,
                        help_text="The conclusion that a hurried reader would wrongly draw.",
                        verbose_name="what it does not show",
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The page’s address, which cannot change once it is published. Leave it empty to make one.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                ("writers", models.ManyToManyField(editable=False, related_name="+", to="evidence.contributor")),
            ],
            options={
                "ordering": ["-pk"],
                "permissions": [("publish_note", "Can publish or retract a note")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("question", ""), _negated=True), models.Q(("slug", ""), _negated=True)
                        ),
                        name="note_has_question",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalMove",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "cost",
                    common.prose.ProseField(
                        help_text="In time, money, study or pay. Readers see it as soon as you save.",
                        validators=[evidence.models.move.validate_no_promise],
                        verbose_name="what it costs",
                    ),
                ),
                (
                    "to_try",
                    common.prose.ProseField(
                        help_text="Something small, which commits the reader to nothing.",
                        validators=[evidence.models.move.validate_no_promise],
                        verbose_name="one thing to try this week",
                    ),
                ),
                (
                    "withdrawn",
                    models.BooleanField(
                        default=False,
                        help_text="Takes it off the page. The page as it stood on an earlier day still shows it.",
                    ),
                ),
                ("written_at", models.DateTimeField(editable=False)),
                (
                    "occupation",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="occupations.occupation",
                        verbose_name="from",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="occupations.occupation",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="evidence.contributor",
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
                "verbose_name": "historical move",
                "verbose_name_plural": "historical moves",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="occupations.occupation",
                        verbose_name="from",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="occupations.occupation"
                    ),
                ),
                (
                    "cost",
                    common.prose.ProseField(
                        help_text="In time, money, study or pay. Readers see it as soon as you save.",
                        validators=[evidence.models.move.validate_no_promise],
                        verbose_name="what it costs",
                    ),
                ),
                (
                    "to_try",
                    common.prose.ProseField(
                        help_text="Something small, which commits the reader to nothing.",
                        validators=[evidence.models.move.validate_no_promise],
                        verbose_name="one thing to try this week",
                    ),
                ),
                (
                    "withdrawn",
                    models.BooleanField(
                        default=False,
                        help_text="Takes it off the page. The page as it stood on an earlier day still shows it.",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("written_at", models.DateTimeField(editable=False)),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": ("view", "add", "change"),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("cost", ""), _negated=True), models.Q(("to_try", ""), _negated=True)
                        ),
                        name="move_has_cost",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("to", models.F("occupation")), _negated=True),
                        name="move_leads_elsewhere",
                        violation_error_message="A move leads to another occupation. Choose two different ones.",
                    ),
                    models.UniqueConstraint(
                        fields=("occupation", "to"),
                        name="move_is_written_once",
                        violation_error_message="There is already a move between these two. Open it from the list of moves.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SourceAlert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="alerts", to="evidence.source"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("retraction", "Reported retraction"),
                            ("dead", "Dead link"),
                            ("archive", "Archive copy"),
                        ],
                        max_length=12,
                    ),
                ),
                ("subject", models.TextField()),
                ("subject_key", models.TextField(editable=False)),
                ("detail", models.TextField()),
                (
                    "link",
                    models.CharField(
                        blank=True,
                        max_length=1100,
                        validators=[
                            django.core.validators.URLValidator(
                                message="Enter an http:// or https:// address.", schemes=["http", "https"]
                            )
                        ],
                    ),
                ),
                ("dated", models.DateField(blank=True, null=True)),
                ("seen_at", models.DateTimeField()),
                ("raised_at", models.DateTimeField(blank=True, null=True, verbose_name="found")),
                ("cleared_at", models.DateTimeField(blank=True, null=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("outcome", common.prose.ProseField(blank=True)),
            ],
            options={
                "verbose_name": "source check",
                "ordering": ["-pk"],
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["retraction", "dead", "archive"])),
                        name="sourcealert_kind_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("decided_at__isnull", True), ("decided_by__isnull", True)),
                            models.Q(("decided_at__isnull", False), ("decided_by__isnull", False)),
                            _connector="OR",
                        ),
                        name="sourcealert_decided_by_is_complete",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("cleared_at", None)),
                        fields=("source", "kind", "subject_key"),
                        name="one_alert_at_a_time",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SourceAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="evidence.source"
                    ),
                ),
                ("title", models.CharField(max_length=500)),
                ("publisher", models.CharField(blank=True, max_length=300)),
                ("published", evidence.dates.PartialDateField(blank=True, max_length=10)),
                ("identifier_key", models.TextField(db_index=True)),
                ("url_key", models.TextField(db_index=True)),
            ],
            options={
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
                    "event_end",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it ended, if it ran for a period.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                        verbose_name="end date",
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
                    "countries",
                    common.db.codes.CodesField(
                        blank=True, default=tuple, help_text="Where it happened or was measured."
                    ),
                ),
                (
                    "region",
                    models.CharField(blank=True, help_text="A state, city or other finer detail.", max_length=200),
                ),
                (
                    "scope",
                    models.CharField(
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
                ("groups", common.db.codes.CodesField(blank=True, default=tuple)),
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
                        help_text="The page’s address. Unless you type one, it follows the headline until first publication. Old addresses redirect.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                ("automatic_slug", models.CharField(blank=True, editable=False, max_length=100)),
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
                    "occupations",
                    models.ManyToManyField(blank=True, related_name="records", to="occupations.occupation"),
                ),
                ("writers", models.ManyToManyField(editable=False, related_name="+", to="evidence.contributor")),
            ],
            options={
                "permissions": [
                    ("submit_record", "Can submit a record"),
                    ("cosign_record", "Can co-sign a record"),
                    ("publish_record", "Can publish or send back a record"),
                    ("retract_record", "Can retract a record or put a notice on it"),
                ],
                "abstract": False,
                "indexes": [
                    models.Index(fields=["event_date", "id", "stage", "technology"], name="record_by_date"),
                    models.Index(fields=["stage", "event_date", "technology"], name="record_facets"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("event_date", ""),
                            models.Q(
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Length("event_date"), [4, 7, 10]
                                ),
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Substr("event_date", 5, 2), ["", "-0", "-1"]
                                ),
                                ("event_date__range", ("0001", "9999-12-31")),
                            ),
                            _connector="OR",
                        ),
                        name="record_event_date_is_a_date",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("event_end", ""),
                            models.Q(
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Length("event_end"), [4, 7, 10]
                                ),
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Substr("event_end", 5, 2), ["", "-0", "-1"]
                                ),
                                ("event_end__range", ("0001", "9999-12-31")),
                            ),
                            _connector="OR",
                        ),
                        name="record_event_end_is_a_date",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("scope__in", ["occupations", "groups", "all"])),
                        name="record_scope_is_known",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("groups", ""), ("scope", "groups"), _connector="OR"),
                        name="record_groups_suit_scope",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("relation__in", ["updates", "reverses", "contradicts", ""])),
                        name="record_relation_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("follows", None), ("relation", "")),
                            models.Q(("follows__isnull", False), models.Q(("relation", ""), _negated=True)),
                            _connector="OR",
                        ),
                        name="record_link_is_complete",
                        violation_error_message="To link an earlier record, choose both the record and the relation.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("headline", ""), _negated=True), models.Q(("slug", ""), _negated=True)
                        ),
                        name="record_has_headline",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("interpreted_by__isnull", True), ("interpreted_on__isnull", True)),
                            models.Q(("interpreted_by__isnull", False), ("interpreted_on__isnull", False)),
                            _connector="OR",
                        ),
                        name="record_interpreted_by_is_complete",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("follows", models.F("id")), _negated=True),
                        name="record_follows_another",
                        violation_error_message="A record cannot follow itself. Choose an earlier one.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="TokenUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "token",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="evidence.token"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="AssessmentDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "occupation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drafts",
                        to="occupations.occupation",
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent-back", "Sent back"),
                            ("published", "Published"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="drafts",
                        to="evidence.token",
                    ),
                ),
                ("origin", models.CharField(blank=True, help_text="The file that it came from.", max_length=255)),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("note", common.prose.ProseField(blank=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
                "permissions": [("publish_assessmentdraft", "Can publish, send back or decline an assessment draft")],
                "default_permissions": ("add", "change", "view"),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status__in", ["waiting", "sent-back", "published", "declined", "withdrawn"])
                        ),
                        name="assessmentdraft_status_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("note", ""), ("status__in", ("sent-back", "declined")), _negated=True),
                        name="returned_draft_has_a_note",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="NoteVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "approved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                (
                    "question",
                    models.CharField(help_text="As a reader would ask it: “Has AI cost jobs so far?”", max_length=200),
                ),
                (
                    "answer",
                    common.prose.ProseField(
                        blank=True,
                        help_text="A few sentences, and no more than the sections show.",
                        verbose_name="short answer",
                    ),
                ),
                (
                    "not_shown",
                    common.prose.ProseField(
                        blank=True,
                        help_text="The conclusion that a hurried reader would wrongly draw.",
                        verbose_name="what it does not show",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="evidence.note"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=100)),
                ("number", models.PositiveIntegerField()),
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
                (
                    "state",
                    models.CharField(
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
                        default="live",
                        max_length=12,
                    ),
                ),
                ("published_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("writers", models.ManyToManyField(blank=True, related_name="+", to="evidence.contributor")),
            ],
            options={
                "ordering": ["-published_at", "-pk"],
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("question", ""), _negated=True),
                            models.Q(("answer", ""), _negated=True),
                            models.Q(("not_shown", ""), _negated=True),
                        ),
                        name="noteversion_has_question",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["first", "typo", "update", "correction"])),
                        name="noteversion_kind_is_known",
                    ),
                    models.UniqueConstraint(fields=("note", "number"), name="note_has_version_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "live")), fields=("note",), name="one_live_version"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("ended_at", None), ("state", "live")),
                            models.Q(("ended_at__isnull", False), ("state__in", ("superseded", "retracted"))),
                            _connector="OR",
                        ),
                        name="version_state_matches_its_end",
                    ),
                ],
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
            name="Citation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source")),
                (
                    "tier",
                    models.CharField(
                        choices=[("primary", "Primary"), ("secondary", "Secondary")],
                        help_text="Primary: from the party that acted, or the authority of record. Anything else is secondary.",
                        max_length=10,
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
                    "opened",
                    models.CharField(
                        blank=True,
                        choices=[("whole", "All of it"), ("part", "Part of it"), ("no", "Not opened")],
                        help_text="How much of the source was seen.",
                        max_length=5,
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="citations", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["tier", "pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tier__in", ["primary", "secondary"])), name="citation_tier_is_known"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("opened__in", ["whole", "part", "no", ""])), name="citation_opened_is_known"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("verified_by__isnull", True), ("verified_on__isnull", True)),
                            models.Q(("verified_by__isnull", False), ("verified_on__isnull", False)),
                            _connector="OR",
                        ),
                        name="citation_verified_by_is_complete",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("verified_by", None), models.Q(("opened", "no"), _negated=True), _connector="OR"
                        ),
                        name="citation_was_opened_if_verified",
                        violation_error_message="A source that was not opened is not verified. Take the verification off.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("verified_by", None), models.Q(("read", ""), _negated=True), _connector="OR"
                        ),
                        name="citation_says_what_was_read",
                        violation_error_message="Say what was read when the source was verified.",
                    ),
                    models.UniqueConstraint(fields=("record", "source"), name="record_cites_source_once"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Bearing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="occupations.task")),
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
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bearings", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("effect__in", ["automation", "augmentation", "against", "mixed", "untested"])
                        ),
                        name="bearing_effect_is_known",
                    ),
                    models.UniqueConstraint(fields=("record", "task"), name="record_bears_on_task_once"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="occupations.occupation"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="finding")),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="evidence.record"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("text", ""), _negated=True)), name="finding_has_text"
                    ),
                    models.UniqueConstraint(fields=("record", "occupation"), name="record_finds_once_per_occupation"),
                ],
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
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="evidence.record"
                    ),
                ),
                ("source", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source")),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("value", ""), _negated=True),
                            models.Q(("of", ""), _negated=True),
                            models.Q(("where", ""), _negated=True),
                        ),
                        name="measure_has_value",
                    )
                ],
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
                    "event_end",
                    evidence.dates.PartialDateField(
                        blank=True,
                        help_text="When it ended, if it ran for a period.",
                        max_length=10,
                        validators=[evidence.dates.validate_not_future],
                        verbose_name="end date",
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
                    "countries",
                    common.db.codes.CodesField(
                        blank=True, default=tuple, help_text="Where it happened or was measured."
                    ),
                ),
                (
                    "region",
                    models.CharField(blank=True, help_text="A state, city or other finer detail.", max_length=200),
                ),
                (
                    "scope",
                    models.CharField(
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
                ("groups", common.db.codes.CodesField(blank=True, default=tuple)),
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
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.record"
                    ),
                ),
                (
                    "state",
                    models.CharField(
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
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.stage"
                    ),
                ),
                (
                    "technology",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="evidence.technology"
                    ),
                ),
                (
                    "interpreted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="followers",
                        to="evidence.record",
                    ),
                ),
                ("tier", models.CharField(choices=[("primary", "Primary"), ("secondary", "Secondary")], max_length=10)),
                (
                    "submitted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("submitted_at", models.DateTimeField()),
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
                ("cosigned_at", models.DateTimeField(null=True)),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("published_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("occupations", models.ManyToManyField(related_name="editions", to="occupations.occupation")),
                ("writers", models.ManyToManyField(related_name="+", to="evidence.contributor")),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["event_date", "id", "state", "stage", "technology"], name="edition_by_date"),
                    models.Index(
                        models.F("stage"),
                        models.F("technology"),
                        models.Func(
                            "event_date", output_field=models.CharField(), template="SUBSTR(%(expressions)s, 1, 4)"
                        ),
                        models.F("event_date"),
                        models.F("state"),
                        name="edition_facets",
                    ),
                    models.Index(fields=["published_at", "id", "state"], name="edition_by_publication"),
                    models.Index(fields=["record", "state"], name="edition_by_record"),
                    models.Index(fields=["scope", "event_date"], name="edition_by_scope"),
                    models.Index(
                        condition=models.Q(
                            ("state", "pending"), ("state", "sent-back"), ("state", "retracted"), _connector="OR"
                        ),
                        fields=["state"],
                        name="edition_queue",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("event_date", ""),
                            models.Q(
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Length("event_date"), [4, 7, 10]
                                ),
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Substr("event_date", 5, 2), ["", "-0", "-1"]
                                ),
                                ("event_date__range", ("0001", "9999-12-31")),
                            ),
                            _connector="OR",
                        ),
                        name="edition_event_date_is_a_date",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("event_end", ""),
                            models.Q(
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Length("event_end"), [4, 7, 10]
                                ),
                                django.db.models.lookups.In(
                                    django.db.models.functions.text.Substr("event_end", 5, 2), ["", "-0", "-1"]
                                ),
                                ("event_end__range", ("0001", "9999-12-31")),
                            ),
                            _connector="OR",
                        ),
                        name="edition_event_end_is_a_date",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("scope__in", ["occupations", "groups", "all"])),
                        name="edition_scope_is_known",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("groups", ""), ("scope", "groups"), _connector="OR"),
                        name="edition_groups_suit_scope",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("relation__in", ["updates", "reverses", "contradicts", ""])),
                        name="edition_relation_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("follows", None), ("relation", "")),
                            models.Q(("follows__isnull", False), models.Q(("relation", ""), _negated=True)),
                            _connector="OR",
                        ),
                        name="edition_link_is_complete",
                        violation_error_message="To link an earlier record, choose both the record and the relation.",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["first", "typo", "update", "correction"])),
                        name="edition_kind_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("groups", ""), ("scope", "groups"), _negated=True),
                        name="edition_names_its_groups",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("tier__in", ["primary", "secondary"])), name="edition_tier_is_known"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("cosigned_at__isnull", True), ("cosigned_by__isnull", True)),
                            models.Q(("cosigned_at__isnull", False), ("cosigned_by__isnull", False)),
                            _connector="OR",
                        ),
                        name="edition_cosigned_by_is_complete",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("number__isnull", True), ("published_at__isnull", True), ("published_by__isnull", True)
                            ),
                            models.Q(
                                ("number__isnull", False),
                                ("published_at__isnull", False),
                                ("published_by__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="edition_published_by_is_complete",
                    ),
                    models.UniqueConstraint(fields=("record", "number"), name="edition_number_is_unique"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "live")), fields=("record",), name="one_live_edition"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state__in", ("pending", "sent-back"))),
                        fields=("record",),
                        name="one_open_edition",
                    ),
                    models.CheckConstraint(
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
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "first"), models.Q(("number", None), ("number", 1), _connector="OR")),
                            models.Q(models.Q(("kind", "first"), _negated=True), models.Q(("note", ""), _negated=True)),
                            _connector="OR",
                        ),
                        name="later_edition_has_a_note",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("published_at", None), ("tier", "primary"), ("cosigned_by__isnull", False), _connector="OR"
                        ),
                        name="secondary_edition_is_cosigned",
                    ),
                    models.CheckConstraint(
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
                ],
            },
        ),
        migrations.CreateModel(
            name="ReviewFlag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="StarterOffer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "record",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="evidence.record"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("name", "fingerprint"), name="starter_offers_version_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="NoteSection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("heading", models.CharField(max_length=200)),
                ("text", common.prose.ProseField()),
                ("order", models.PositiveSmallIntegerField(default=0, help_text="Lowest first.")),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="evidence.note"
                    ),
                ),
                (
                    "records",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Publishing cites the edition of each that is then live.",
                        limit_choices_to={"slugs__isnull": False},
                        related_name="+",
                        to="evidence.record",
                        verbose_name="records cited",
                    ),
                ),
            ],
            options={
                "verbose_name": "section",
                "ordering": ["order", "pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("heading", ""), _negated=True), models.Q(("text", ""), _negated=True)
                        ),
                        name="notesection_has_heading",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DraftRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="evidence.assessmentdraft",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("baseline", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_written", models.BooleanField(default=True)),
            ],
            options={
                "ordering": ["number"],
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("draft", "number"), name="draft_has_revision_once")],
            },
        ),
        migrations.CreateModel(
            name="NoteFlag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="flags", to="evidence.noteversion"
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.record"
                    ),
                ),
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
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EditionCitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evidence.source")),
                (
                    "tier",
                    models.CharField(
                        choices=[("primary", "Primary"), ("secondary", "Secondary")],
                        help_text="Primary: from the party that acted, or the authority of record. Anything else is secondary.",
                        max_length=10,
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
                    "opened",
                    models.CharField(
                        blank=True,
                        choices=[("whole", "All of it"), ("part", "Part of it"), ("no", "Not opened")],
                        help_text="How much of the source was seen.",
                        max_length=5,
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="citations", to="evidence.edition"
                    ),
                ),
                ("details", models.JSONField()),
            ],
            options={
                "ordering": ["tier", "pk"],
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tier__in", ["primary", "secondary"])), name="editioncitation_tier_is_known"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("opened__in", ["whole", "part", "no", ""])),
                        name="editioncitation_opened_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("verified_by__isnull", True), ("verified_on__isnull", True)),
                            models.Q(("verified_by__isnull", False), ("verified_on__isnull", False)),
                            _connector="OR",
                        ),
                        name="editioncitation_verified_by_is_complete",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("verified_by", None), models.Q(("opened", "no"), _negated=True), _connector="OR"
                        ),
                        name="editioncitation_was_opened_if_verified",
                        violation_error_message="A source that was not opened is not verified. Take the verification off.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("verified_by", None), models.Q(("read", ""), _negated=True), _connector="OR"
                        ),
                        name="editioncitation_says_what_was_read",
                        violation_error_message="Say what was read when the source was verified.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="EditionBearing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="occupations.task")),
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
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
                "indexes": [models.Index(fields=["task", "effect", "edition"], name="bearing_by_task")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("effect__in", ["automation", "augmentation", "against", "mixed", "untested"])
                        ),
                        name="editionbearing_effect_is_known",
                    ),
                    models.UniqueConstraint(fields=("edition", "task"), name="edition_bears_on_task_once"),
                ],
            },
        ),
        migrations.CreateModel(
            name="EditionFinding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="occupations.occupation"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="finding")),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="evidence.edition"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("text", ""), _negated=True)), name="editionfinding_has_text"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Ground",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "judgement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="grounds", to="evidence.judgement"
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="grounds", to="evidence.edition"
                    ),
                ),
                ("stood", models.BooleanField()),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("judgement", "edition"), name="judgement_cites_edition_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="evidence.record"
                    ),
                ),
                (
                    "based_on",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.edition",
                    ),
                ),
                ("content", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first", "First publication"),
                            ("typo", "Typo fix"),
                            ("update", "Update"),
                            ("correction", "Correction"),
                        ],
                        default="correction",
                        max_length=12,
                    ),
                ),
                ("public_note", common.prose.ProseField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                        verbose_name="offered by",
                    ),
                ),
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
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("public_note", ""), _negated=True)),
                        name="correction_has_public_note",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("state__in", ["waiting", "sent-back", "accepted", "declined", "withdrawn"])
                        ),
                        name="correction_state_is_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="NoteVersionSection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("heading", models.CharField(max_length=200)),
                ("text", common.prose.ProseField()),
                ("order", models.PositiveSmallIntegerField(default=0, help_text="Lowest first.")),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="evidence.noteversion"
                    ),
                ),
                ("editions", models.ManyToManyField(related_name="note_sections", to="evidence.edition")),
            ],
            options={
                "ordering": ["order", "pk"],
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("heading", ""), _negated=True), models.Q(("text", ""), _negated=True)
                        ),
                        name="noteversionsection_has_heading",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="acts", to="evidence.record"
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
                    "kind",
                    models.CharField(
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
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("note", common.prose.ProseField(blank=True)),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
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
                            ("note", "Note published"),
                            ("replacement", "Evidence replaced"),
                        ],
                        max_length=20,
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
                (
                    "note_version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="evidence.noteversion",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("note", common.prose.ProseField()),
            ],
            options={
                "ordering": ["-at", "-pk"],
                "default_permissions": (),
                "indexes": [models.Index(fields=["at", "id"], name="change_by_time")],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("note", ""), _negated=True), name="change_has_a_note"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("edition__isnull", False), ("judgement", None), ("note_version", None)),
                            models.Q(("edition", None), ("judgement__isnull", False), ("note_version", None)),
                            models.Q(("edition", None), ("judgement", None), ("note_version__isnull", False)),
                            _connector="OR",
                        ),
                        name="change_has_one_subject",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="evidence.edition"
                    ),
                ),
                ("text", common.prose.ProseField()),
                ("contact", models.EmailField(blank=True, max_length=254)),
                ("sender", models.CharField(db_index=True, max_length=64)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evidence.contributor",
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("outcome", common.prose.ProseField(blank=True)),
            ],
            options={
                "verbose_name": "reader report",
                "ordering": ["-pk"],
                "default_permissions": ("change", "view"),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("text", ""), _negated=True)), name="report_has_text"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("closed_at__isnull", True), ("closed_by__isnull", True)),
                            models.Q(("closed_at__isnull", False), ("closed_by__isnull", False)),
                            _connector="OR",
                        ),
                        name="report_closed_by_is_complete",
                    ),
                ],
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
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="evidence.edition"
                    ),
                ),
                (
                    "citation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="measures",
                        to="evidence.editioncitation",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("value", ""), _negated=True),
                            models.Q(("of", ""), _negated=True),
                            models.Q(("where", ""), _negated=True),
                        ),
                        name="editionmeasure_has_value",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "token",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="proposals", to="evidence.token"
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="proposal",
                        to="evidence.record",
                    ),
                ),
                (
                    "correction",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="proposal",
                        to="evidence.correction",
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64, unique=True)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sent", models.JSONField(default=dict)),
                ("warnings", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=1)),
                ("is_withdrawn", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("record", None), ("correction", None), _connector="OR"),
                        name="proposal_has_one_subject",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SavedDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "act",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draft", to="evidence.act"
                    ),
                ),
                ("content", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("next_kind", models.CharField(blank=True, max_length=12)),
                ("next_note", common.prose.ProseField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="judgement",
            name="editions",
            field=models.ManyToManyField(related_name="judgements", through="evidence.Ground", to="evidence.edition"),
        ),
    ]
