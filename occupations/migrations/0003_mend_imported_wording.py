"""Mends what an earlier release stored beside imported figures, so that nobody need import them again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BETA = (
    "A weighted share of the job’s tasks. One whose time a language model could halve counts in full, and one where "
    "that would take more software counts half. Core tasks weigh twice as much as the rest."
)
MEANINGS = {
    "human_rating_beta": f"{BETA} It is an opinion about what is possible.",
    "dv_rating_beta": f"{BETA} Here GPT-4 was the rater.",
}


def mend(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    measures = apps.get_model("occupations", "Measure").objects.using(database)
    for column, meaning in MEANINGS.items():
        measures.filter(dataset__slug="gpts-occupations", column=column).update(meaning=meaning)
    figures = apps.get_model("occupations", "Figure").objects.using(database)
    undated = figures.filter(measure__dataset__slug="bls-oews", measure__dataset__date="year not stated")
    undated.filter(label__startswith="At least $").update(label="Above the highest wage that BLS publishes")


class Migration(migrations.Migration):
    dependencies = [("occupations", "0002_awaited_statements")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
