from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("website", "0002_followers")]

    operations = [
        migrations.AddField(model_name="follower", name="refused_since", field=models.DateTimeField(null=True)),
    ]
