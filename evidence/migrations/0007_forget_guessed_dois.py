"""A DOI is no longer guessed from a publisher's link, so the keys that were are made afresh."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from evidence.identity import identifier_key, part_key


def make_keys_afresh(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    sources = apps.get_model("evidence", "Source").objects.using(schema_editor.connection.alias)
    for source in sources.filter(identifier_key__startswith="doi:").order_by("pk"):
        key = identifier_key(source.identifier, source.url)
        if key == source.identifier_key:
            continue
        changes: dict[str, object] = {"identifier_key": key}
        # Without the query that was taken for part of its DOI, it may prove to be a twin. Merging is for an editor.
        twins = sources.filter(identifier_key=key, **({} if key else {"url_key": source.url_key}))
        if twins.filter(part_key="").exists():
            changes |= {"shared": True, "part_key": part_key(source.title)}
        if not twins.filter(part_key=changes.get("part_key", "")).exists():
            sources.filter(pk=source.pk).update(**changes)


class Migration(migrations.Migration):
    dependencies = [("evidence", "0006_shared_sources_and_checks")]

    operations = [migrations.RunPython(make_keys_afresh, migrations.RunPython.noop)]
