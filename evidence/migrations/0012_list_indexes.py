from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0001_squashed_0011_moves"),
        ("occupations", "0005_functions_and_degrees"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="record",
            name="record_facets",
        ),
        migrations.AddIndex(
            model_name="edition",
            index=models.Index(
                condition=models.Q(("cosigned_by__isnull", False)), fields=["cosigned_by"], name="edition_by_cosigner"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                fields=["stage", "event_date", "event_end", "technology", "scope", "countries"], name="record_counts"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["scope", "groups"], name="record_by_scope"),
        ),
    ]
