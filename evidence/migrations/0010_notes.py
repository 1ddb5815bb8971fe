import django.db.models.deletion
from django.db import migrations, models

import common.prose


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0009_correction_kind"),
    ]

    operations = [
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
            ],
            options={
                "ordering": ["-pk"],
                "permissions": [("publish_note", "Can publish or retract a note")],
            },
        ),
        migrations.CreateModel(
            name="NoteFlag",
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
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="NoteSection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("heading", models.CharField(max_length=200)),
                ("text", common.prose.ProseField()),
                ("order", models.PositiveSmallIntegerField(default=0, help_text="Lowest first.")),
            ],
            options={
                "verbose_name": "section",
                "ordering": ["order", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NoteVersion",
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
            ],
            options={
                "ordering": ["-published_at", "-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="NoteVersionSection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("heading", models.CharField(max_length=200)),
                ("text", common.prose.ProseField()),
                ("order", models.PositiveSmallIntegerField(default=0, help_text="Lowest first.")),
            ],
            options={
                "ordering": ["order", "pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="change",
            name="change_has_one_subject",
        ),
        migrations.AlterField(
            model_name="change",
            name="kind",
            field=models.CharField(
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
        migrations.AddField(
            model_name="note",
            name="writers",
            field=models.ManyToManyField(editable=False, related_name="+", to="evidence.contributor"),
        ),
        migrations.AddField(
            model_name="noteflag",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.record"
            ),
        ),
        migrations.AddField(
            model_name="notesection",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="evidence.note"
            ),
        ),
        migrations.AddField(
            model_name="notesection",
            name="records",
            field=models.ManyToManyField(
                blank=True,
                help_text="Publishing cites the edition of each that is then live.",
                limit_choices_to={"slugs__isnull": False},
                related_name="+",
                to="evidence.record",
                verbose_name="records cited",
            ),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="approved_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evidence.contributor",
            ),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
            ),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="evidence.note"
            ),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="writers",
            field=models.ManyToManyField(blank=True, related_name="+", to="evidence.contributor"),
        ),
        migrations.AddField(
            model_name="noteflag",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="flags", to="evidence.noteversion"
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="note_version",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="changes",
                to="evidence.noteversion",
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("edition__isnull", False), ("judgement", None), ("note_version", None)),
                    models.Q(("edition", None), ("judgement__isnull", False), ("note_version", None)),
                    models.Q(("edition", None), ("judgement", None), ("note_version__isnull", False)),
                    _connector="OR",
                ),
                name="change_has_one_subject",
            ),
        ),
        migrations.AddField(
            model_name="noteversionsection",
            name="editions",
            field=models.ManyToManyField(related_name="note_sections", to="evidence.edition"),
        ),
        migrations.AddField(
            model_name="noteversionsection",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="evidence.noteversion"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("question", ""), _negated=True), models.Q(("slug", ""), _negated=True)),
                name="note_has_question",
            ),
        ),
        migrations.AddConstraint(
            model_name="notesection",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("heading", ""), _negated=True), models.Q(("text", ""), _negated=True)),
                name="notesection_has_heading",
            ),
        ),
        migrations.AddConstraint(
            model_name="noteversion",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("question", ""), _negated=True),
                    models.Q(("answer", ""), _negated=True),
                    models.Q(("not_shown", ""), _negated=True),
                ),
                name="noteversion_has_question",
            ),
        ),
        migrations.AddConstraint(
            model_name="noteversion",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["first", "typo", "update", "correction"])),
                name="noteversion_kind_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="noteversion",
            constraint=models.UniqueConstraint(fields=("note", "number"), name="note_has_version_once"),
        ),
        migrations.AddConstraint(
            model_name="noteversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "live")), fields=("note",), name="one_live_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="noteversion",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at", None), ("state", "live")),
                    models.Q(("ended_at__isnull", False), ("state__in", ("superseded", "retracted"))),
                    _connector="OR",
                ),
                name="version_state_matches_its_end",
            ),
        ),
        migrations.AddConstraint(
            model_name="noteversionsection",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("heading", ""), _negated=True), models.Q(("text", ""), _negated=True)),
                name="noteversionsection_has_heading",
            ),
        ),
    ]
