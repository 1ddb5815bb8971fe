import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.prose
import volo.search.synonyms


class Migration(migrations.Migration):
    dependencies = [
        ("search", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalSynonymList",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "lines",
                    common.prose.ProseField(
                        blank=True,
                        help_text="A line for each meaning, with commas between its terms: “layoffs, job cuts, redundancies”. A search for any of them also finds the others. Plurals and British spellings need no term. Goes live on save.",
                        validators=[volo.search.synonyms.check_synonyms],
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
                "verbose_name": "historical list of synonyms",
                "verbose_name_plural": "historical search synonyms",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="SynonymList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "lines",
                    common.prose.ProseField(
                        blank=True,
                        help_text="A line for each meaning, with commas between its terms: “layoffs, job cuts, redundancies”. A search for any of them also finds the others. Plurals and British spellings need no term. Goes live on save.",
                        validators=[volo.search.synonyms.check_synonyms],
                    ),
                ),
            ],
            options={
                "verbose_name": "list of synonyms",
                "verbose_name_plural": "search synonyms",
                "default_permissions": ("view", "change"),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_synonym_list")],
            },
        ),
    ]
