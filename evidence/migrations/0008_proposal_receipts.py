import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evidence", "0007_forget_guessed_dois"),
    ]

    operations = [
        migrations.CreateModel(
            name="TokenUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="proposal",
            name="correction",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="proposal",
                to="evidence.correction",
            ),
        ),
        migrations.AddField(
            model_name="proposal",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="proposal",
            name="sent",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="proposal",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="proposal",
            name="warnings",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="proposal",
            name="record",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="proposal", to="evidence.record"
            ),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.CheckConstraint(
                condition=models.Q(("record", None), ("correction", None), _connector="OR"),
                name="proposal_has_one_subject",
            ),
        ),
        migrations.AddField(
            model_name="tokenuse",
            name="token",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="evidence.token"),
        ),
    ]
