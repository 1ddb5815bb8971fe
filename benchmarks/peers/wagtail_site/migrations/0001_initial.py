import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("wagtailcore", "0098_apitoken"),
    ]

    operations = [
        migrations.CreateModel(
            name="RecordPage",
            fields=[
                (
                    "page_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to=settings.WAGTAIL_PAGE_MODEL,
                    ),
                ),
                ("stage", models.CharField(max_length=50)),
                ("technology", models.CharField(max_length=50)),
                ("event_date", models.CharField(db_index=True, max_length=10)),
                ("region", models.TextField()),
                ("interested_party", models.TextField()),
                ("applies", models.TextField()),
                ("means", models.TextField()),
                ("not_shown", models.TextField()),
                ("to_check", models.TextField()),
                ("occupations", models.TextField()),
                ("tasks", models.TextField(blank=True)),
                ("source", models.TextField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["stage", "event_date", "technology"], name="wagtail_sit_stage_22b69c_idx")
                ],
            },
            bases=("wagtailcore.page",),
        ),
    ]
