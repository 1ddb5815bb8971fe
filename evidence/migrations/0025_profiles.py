import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import common.prose


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0024_sign_offs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalProfile",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        blank=True, help_text="What they do here, such as “Labour editor”.", max_length=120
                    ),
                ),
                ("biography", common.prose.ProseField(blank=True)),
                (
                    "interests",
                    common.prose.ProseField(
                        blank=True,
                        help_text="Jobs, shares, fees or ties that a reader would want to know of. If there are none, say so.",
                        verbose_name="declared interests",
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The end of its address, after /people/. Leave it empty to make one. An old address keeps working.",
                        max_length=100,
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        default=False,
                        help_text="Only with their agreement. Their bylines then link to it, and each save is public at once.",
                        verbose_name="shown to readers",
                    ),
                ),
                ("created_at", models.DateTimeField(blank=True, editable=False)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "contributor",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="evidence.contributor",
                    ),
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
                "verbose_name": "historical profile",
                "verbose_name_plural": "historical profiles",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        blank=True, help_text="What they do here, such as “Labour editor”.", max_length=120
                    ),
                ),
                ("biography", common.prose.ProseField(blank=True)),
                (
                    "interests",
                    common.prose.ProseField(
                        blank=True,
                        help_text="Jobs, shares, fees or ties that a reader would want to know of. If there are none, say so.",
                        verbose_name="declared interests",
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The end of its address, after /people/. Leave it empty to make one. An old address keeps working.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        default=False,
                        help_text="Only with their agreement. Their bylines then link to it, and each save is public at once.",
                        verbose_name="shown to readers",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("hidden_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "contributor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="profile", to="evidence.contributor"
                    ),
                ),
            ],
            options={
                "ordering": ["contributor__name", "pk"],
                "default_permissions": ("add", "change", "view"),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(models.Q(("slug", ""), _negated=True)), name="profile_has_slug"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hidden_at", None), ("is_public", False), _connector="OR"),
                        name="hidden_profile_is_private",
                    ),
                ],
            },
        ),
    ]
