"""A new app's model says what it is, and the page cache, the freezing, the roles and the backups all follow."""

import sys

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core import checks
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, transaction

from common.db.freshness import current_token
from volo.backup.tables import stored_models

MODELS = """
from django.db import models
from common.db.declarations import Declaration

@Declaration(public=False, frozen=False)
class Subscriber(models.Model):
    email = models.TextField()

@Declaration(public=True, frozen=True)
class Bulletin(models.Model):
    text = models.TextField()
    sent_to = models.ManyToManyField(Subscriber)

@Declaration(public="{row}.shown", frozen=False)
class Banner(models.Model):
    shown = models.BooleanField()

class Silent(models.Model):
    pass
"""


@pytest.fixture
def app(settings, tmp_path, monkeypatch):
    (tmp_path / "gazette").mkdir()
    (tmp_path / "gazette" / "__init__.py").touch()
    (tmp_path / "gazette" / "models.py").write_text(MODELS)
    monkeypatch.syspath_prepend(tmp_path)
    settings.PROJECT_PACKAGES = [*settings.PROJECT_PACKAGES, "gazette"]
    settings.INSTALLED_APPS = ["gazette", *settings.INSTALLED_APPS]
    yield apps.get_app_config("gazette")
    del apps.all_models["gazette"], sys.modules["gazette"], sys.modules["gazette.models"]
    ContentType.objects.clear_cache()


@pytest.fixture
def gazette(db, app):
    """Its models, with tables that last until the test's transaction is rolled back."""
    editor = connection.schema_editor()  # Not entered: SQLite refuses that inside a transaction.
    with connection.cursor() as cursor:
        for model in app.get_models(include_auto_created=True):
            editor.deferred_sql = []
            cursor.execute(editor.table_sql(model)[0])
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    return app.models_module


def renews_the_token(write):
    before = current_token()
    write()
    return current_token() != before


def test_a_model_that_does_not_say_is_refused(app):
    errors = [each for each in checks.run_checks(tags=[checks.Tags.models]) if each.id == "common.E001"]
    assert [(each.obj._meta.label, each.is_serious()) for each in errors] == [("gazette.Silent", True)]


def test_everything_follows_from_a_new_model_s_declaration(gazette):
    assert renews_the_token(lambda: gazette.Bulletin.objects.create(text="News"))
    assert not renews_the_token(lambda: gazette.Subscriber.objects.create(email="ada@example.org"))
    assert not renews_the_token(lambda: gazette.Banner.objects.create(shown=False))
    assert renews_the_token(lambda: gazette.Banner.objects.update(shown=True))
    bulletin = gazette.Bulletin.objects.get()
    assert renews_the_token(lambda: bulletin.sent_to.add(gazette.Subscriber.objects.get()))

    for write in (lambda: gazette.Bulletin.objects.update(text="Rewritten"), bulletin.sent_to.clear, bulletin.delete):
        with pytest.raises(IntegrityError, match="This is frozen"), transaction.atomic():
            write()
    assert gazette.Subscriber.objects.update(email="grace@example.org") == 1

    staff = Group.objects.get(name="Staff").permissions
    assert staff.filter(codename="view_bulletin").exists()
    assert not staff.filter(codename__in=["change_bulletin", "view_token", "view_user"]).exists()
    assert {gazette.Bulletin, gazette.Bulletin.sent_to.through, gazette.Subscriber} <= set(stored_models(apps))
