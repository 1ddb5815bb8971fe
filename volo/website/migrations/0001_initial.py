import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("evidence", "0024_sign_offs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalSiteSettings",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        default="VOLO",
                        help_text="On every page, and in feeds, citations, downloads and mail.",
                        max_length=60,
                    ),
                ),
                (
                    "tagline",
                    models.CharField(
                        blank=True, help_text="One line, shown under the name and to search engines.", max_length=120
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email address or a link, for the footer. An email address is also given to the sites and services that this one reads, so that they can reach you.",
                        max_length=200,
                    ),
                ),
                ("logo_digest", models.CharField(blank=True, editable=False, max_length=16, verbose_name="logo")),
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
                "verbose_name": "historical site settings",
                "verbose_name_plural": "historical site settings",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalStandingPage",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("about", "About"),
                            ("funding", "Funding"),
                            ("corrections", "Corrections policy"),
                            ("privacy", "Privacy"),
                            ("method", "Introduction to the method"),
                        ],
                        max_length=12,
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The end of its address, after /about/. Leave it empty to make one. An old address keeps working.",
                        max_length=100,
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
                "verbose_name": "historical standing page",
                "verbose_name_plural": "historical standing pages",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        default="VOLO",
                        help_text="On every page, and in feeds, citations, downloads and mail.",
                        max_length=60,
                    ),
                ),
                (
                    "tagline",
                    models.CharField(
                        blank=True, help_text="One line, shown under the name and to search engines.", max_length=120
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email address or a link, for the footer. An email address is also given to the sites and services that this one reads, so that they can reach you.",
                        max_length=200,
                    ),
                ),
                ("logo", models.BinaryField(default=bytes)),
                ("logo_digest", models.CharField(blank=True, editable=False, max_length=16, verbose_name="logo")),
                ("logo_width", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("logo_height", models.PositiveSmallIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ("change", "view"),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="only_one_site"),
                    models.CheckConstraint(condition=models.Q(("name", ""), _negated=True), name="site_has_a_name"),
                ],
            },
        ),
        migrations.CreateModel(
            name="StandingPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("about", "About"),
                            ("funding", "Funding"),
                            ("corrections", "Corrections policy"),
                            ("privacy", "Privacy"),
                            ("method", "Introduction to the method"),
                        ],
                        max_length=12,
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="The end of its address, after /about/. Leave it empty to make one. An old address keeps working.",
                        max_length=100,
                        unique=True,
                    ),
                ),
            ],
            options={
                "ordering": ["title", "pk"],
                "permissions": [("publish_standingpage", "Can publish or take down a standing page")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("title", ""), _negated=True), models.Q(("slug", ""), _negated=True)
                        ),
                        name="standingpage_has_title",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["about", "funding", "corrections", "privacy", "method", ""])),
                        name="standingpage_kind_is_known",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", ""), _negated=True),
                        fields=("kind",),
                        name="one_page_of_each_kind",
                        violation_error_message="That page is begun already. Open it from the list, and add your text.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PageVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("about", "About"),
                            ("funding", "Funding"),
                            ("corrections", "Corrections policy"),
                            ("privacy", "Privacy"),
                            ("method", "Introduction to the method"),
                        ],
                        max_length=12,
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("slug", models.SlugField(allow_unicode=True, max_length=100)),
                ("published_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "published_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evidence.contributor"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="website.standingpage"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("title", ""), _negated=True),
                            models.Q(("slug", ""), _negated=True),
                            models.Q(("text", ""), _negated=True),
                        ),
                        name="pageversion_has_title",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["about", "funding", "corrections", "privacy", "method", ""])),
                        name="pageversion_kind_is_known",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)), fields=("page",), name="page_has_one_live_version"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)), fields=("slug",), name="address_has_one_live_page"
                    ),
                ],
            },
        ),
    ]
