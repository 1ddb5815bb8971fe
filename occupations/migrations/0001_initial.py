import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.prose


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CatalogueFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.CharField(max_length=50, unique=True)),
                ("release", models.CharField(blank=True, max_length=20)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Dataset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(unique=True)),
                ("title", models.CharField(max_length=200)),
                ("publisher", models.CharField(max_length=200)),
                ("date", models.CharField(max_length=50)),
                ("licence", models.CharField(max_length=100)),
                ("url", models.URLField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=10, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("retired", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["code"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EntryTitle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=300)),
                ("short_title", models.CharField(blank=True, max_length=300)),
                ("reported", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="titles", to="occupations.entry"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="HistoricalOccupation",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "title",
                    models.CharField(help_text="As people say it, in the singular: “Truck driver”.", max_length=200),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The page’s address. Leave it empty to make one from the title. Old addresses redirect.",
                        max_length=100,
                    ),
                ),
                (
                    "summary",
                    common.prose.ProseField(
                        blank=True, help_text="One or two sentences on what the job is. Goes live on save."
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("11", "Management"),
                            ("13", "Business and finance"),
                            ("15", "Computing and mathematics"),
                            ("17", "Engineering and architecture"),
                            ("19", "Science"),
                            ("21", "Community and social work"),
                            ("23", "Law"),
                            ("25", "Education and libraries"),
                            ("27", "Arts, design, media and sport"),
                            ("29", "Healthcare"),
                            ("31", "Care and health support"),
                            ("33", "Policing, rescue and security"),
                            ("35", "Food and drink"),
                            ("37", "Cleaning and grounds"),
                            ("39", "Personal services"),
                            ("41", "Sales and retail"),
                            ("43", "Office work and customer service"),
                            ("45", "Farming, forestry and fishing"),
                            ("47", "Construction and mining"),
                            ("49", "Installation and repair"),
                            ("51", "Manufacturing"),
                            ("53", "Transport and warehousing"),
                            ("55", "Armed forces"),
                        ],
                        max_length=2,
                    ),
                ),
                ("from_catalogue", models.BooleanField(default=False, editable=False)),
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
                "verbose_name": "historical occupation",
                "verbose_name_plural": "historical occupations",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Measure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("column", models.CharField(max_length=50)),
                ("name", models.CharField(max_length=100)),
                ("meaning", models.TextField()),
                (
                    "unit",
                    models.CharField(
                        choices=[
                            ("jobs", "Jobs"),
                            ("dollars", "Dollars"),
                            ("score", "Score"),
                            ("category", "Category"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="measures", to="occupations.dataset"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Occupation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "title",
                    models.CharField(help_text="As people say it, in the singular: “Truck driver”.", max_length=200),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The page’s address. Leave it empty to make one from the title. Old addresses redirect.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                (
                    "summary",
                    common.prose.ProseField(
                        blank=True, help_text="One or two sentences on what the job is. Goes live on save."
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("11", "Management"),
                            ("13", "Business and finance"),
                            ("15", "Computing and mathematics"),
                            ("17", "Engineering and architecture"),
                            ("19", "Science"),
                            ("21", "Community and social work"),
                            ("23", "Law"),
                            ("25", "Education and libraries"),
                            ("27", "Arts, design, media and sport"),
                            ("29", "Healthcare"),
                            ("31", "Care and health support"),
                            ("33", "Policing, rescue and security"),
                            ("35", "Food and drink"),
                            ("37", "Cleaning and grounds"),
                            ("39", "Personal services"),
                            ("41", "Sales and retail"),
                            ("43", "Office work and customer service"),
                            ("45", "Farming, forestry and fishing"),
                            ("47", "Construction and mining"),
                            ("49", "Installation and repair"),
                            ("51", "Manufacturing"),
                            ("53", "Transport and warehousing"),
                            ("55", "Armed forces"),
                        ],
                        max_length=2,
                    ),
                ),
                ("from_catalogue", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "ordering": ["title", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("title", ""), _negated=True), models.Q(("slug", ""), _negated=True)
                        ),
                        name="occupation_has_title",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "group__in",
                                [
                                    "11",
                                    "13",
                                    "15",
                                    "17",
                                    "19",
                                    "21",
                                    "23",
                                    "25",
                                    "27",
                                    "29",
                                    "31",
                                    "33",
                                    "35",
                                    "37",
                                    "39",
                                    "41",
                                    "43",
                                    "45",
                                    "47",
                                    "49",
                                    "51",
                                    "53",
                                    "55",
                                    "",
                                ],
                            )
                        ),
                        name="occupation_group_is_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="JobTitle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "title",
                    models.CharField(help_text="What people would type: “lorry driver”, “HGV driver”.", max_length=200),
                ),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="job_titles",
                        to="occupations.occupation",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalTask",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, editable=False, max_length=100)),
                (
                    "title",
                    models.CharField(help_text="Short and plain: “Building and tuning the model”.", max_length=200),
                ),
                ("description", models.CharField(help_text="One sentence on what the work is.", max_length=500)),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Lowest first. A new task left at 0 goes last.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer part of the job. Its judgements and evidence stay on file."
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
                (
                    "occupation",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="occupations.occupation",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical task",
                "verbose_name_plural": "historical tasks",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.AddField(
            model_name="entry",
            name="occupation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="occupations.occupation"
            ),
        ),
        migrations.CreateModel(
            name="OccupationCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("onet-soc", "O*NET-SOC"),
                            ("soc", "US SOC"),
                            ("uk-soc", "UK SOC"),
                            ("isco", "ISCO"),
                            ("esco", "ESCO"),
                        ],
                        default="onet-soc",
                        max_length=20,
                    ),
                ),
                (
                    "edition",
                    models.CharField(default="2019", help_text="Codes are reused between editions.", max_length=20),
                ),
                ("code", models.CharField(db_index=True, max_length=20)),
                (
                    "fit",
                    models.CharField(
                        choices=[("exact", "exact"), ("nearest", "nearest")],
                        help_text="Exact only where the classification means this very job.",
                        max_length=10,
                    ),
                ),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="codes", to="occupations.occupation"
                    ),
                ),
            ],
            options={
                "verbose_name": "classification code",
                "ordering": ["scheme", "fit", "-edition", "code"],
            },
        ),
        migrations.CreateModel(
            name="OccupationSlug",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="slugs", to="occupations.occupation"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RelatedEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField(help_text="1 is the closest.")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="related", to="occupations.entry"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="occupations.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                ("id", models.PositiveIntegerField(primary_key=True, serialize=False, verbose_name="O*NET task ID")),
                ("text", models.CharField(max_length=1000)),
                (
                    "kind",
                    models.CharField(
                        blank=True, choices=[("core", "Core"), ("supplemental", "Supplemental")], max_length=12
                    ),
                ),
                ("order", models.PositiveIntegerField(default=0)),
                ("retired", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="statements", to="occupations.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["entry_id", "order", "id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Figure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(db_index=True, max_length=1000)),
                ("subject_title", models.CharField(blank=True, max_length=300)),
                ("value", models.FloatField(null=True)),
                ("label", models.CharField(blank=True, max_length=100)),
                (
                    "measure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="figures", to="occupations.measure"
                    ),
                ),
                (
                    "statement",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="figures",
                        to="occupations.statement",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, editable=False, max_length=100)),
                (
                    "title",
                    models.CharField(help_text="Short and plain: “Building and tuning the model”.", max_length=200),
                ),
                ("description", models.CharField(help_text="One sentence on what the work is.", max_length=500)),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Lowest first. A new task left at 0 goes last.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer part of the job. Its judgements and evidence stay on file."
                    ),
                ),
                (
                    "occupation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tasks", to="occupations.occupation"
                    ),
                ),
                (
                    "statements",
                    models.ManyToManyField(
                        blank=True,
                        related_name="tasks",
                        to="occupations.statement",
                        verbose_name="O*NET statements covered",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="measure",
            constraint=models.UniqueConstraint(fields=("dataset", "column"), name="dataset_has_column_once"),
        ),
        migrations.AddConstraint(
            model_name="jobtitle",
            constraint=models.UniqueConstraint(fields=("occupation", "title"), name="occupation_has_title_once"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("code", ""), _negated=True), models.Q(("title", ""), _negated=True)),
                name="entry_has_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="occupationcode",
            constraint=models.CheckConstraint(
                condition=models.Q(("fit__in", ["exact", "nearest"])), name="occupationcode_fit_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="occupationcode",
            constraint=models.UniqueConstraint(
                models.F("occupation"),
                models.F("scheme"),
                models.F("edition"),
                models.F("code"),
                name="occupation_has_code_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="occupationcode",
            constraint=models.UniqueConstraint(
                condition=models.Q(("fit", "exact")),
                fields=("scheme", "edition", "code"),
                name="one_exact_occupation_per_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("title", ""), _negated=True), models.Q(("slug", ""), _negated=True)),
                name="task_has_title",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(fields=("occupation", "slug"), name="task_slug_is_unique_in_occupation"),
        ),
    ]
