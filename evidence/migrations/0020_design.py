from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0019_mark_proposed_sources"),
        ("occupations", "0006_function_members_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="design",
            field=models.CharField(
                blank=True,
                choices=[
                    ("randomised", "Randomised"),
                    ("quasi-experimental", "Quasi-experimental"),
                    ("observational", "Observational"),
                    ("survey", "Survey"),
                    ("self-report", "Self-report"),
                ],
                help_text="How it was found out. Empty means not stated.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="design",
            field=models.CharField(
                blank=True,
                choices=[
                    ("randomised", "Randomised"),
                    ("quasi-experimental", "Quasi-experimental"),
                    ("observational", "Observational"),
                    ("survey", "Survey"),
                    ("self-report", "Self-report"),
                ],
                help_text="How it was found out. Empty means not stated.",
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("design__in", ["randomised", "quasi-experimental", "observational", "survey", "self-report", ""])
                ),
                name="edition_design_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("design__in", ["randomised", "quasi-experimental", "observational", "survey", "self-report", ""])
                ),
                name="record_design_is_known",
            ),
        ),
    ]
