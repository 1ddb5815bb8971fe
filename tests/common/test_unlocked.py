"""Slow work in an admin POST holds no lock, and the form still acts once."""

import pytest
from django.contrib import admin
from django.db import connection
from django.http import HttpResponseRedirect

from common.admin.unlocked import unlocked
from evidence.models import Source
from tests import factories as make


@pytest.fixture
def post(rf, editor):
    def _post(view):
        request = rf.post("/admin/page/", {"csrfmiddlewaretoken": "one copy of a form"})
        request.user, request.session, request._dont_enforce_csrf_checks = editor.user, editor_session, True
        return admin.site.admin_view(view)(request)

    editor_session = make.signed_in(editor.user).session
    return _post


def test_the_work_is_done_outside_the_lock_and_the_view_writes_once(post, monkeypatch):
    monkeypatch.setattr("common.once._waiting_messages", lambda request: [])
    outermost, seen = len(connection.atomic_blocks), []

    def work():
        seen.append((len(connection.atomic_blocks), Source.objects.count()))
        return "Fetched"

    def view(request):
        make.source(title="Before")
        make.source(title=unlocked(request, work))
        with pytest.raises(ZeroDivisionError):
            unlocked(request, lambda: 1 / 0, key="another")
        return HttpResponseRedirect("/done/")

    assert post(view).url == post(view).url == "/done/"
    assert seen == [(outermost, 0)]
    assert sorted(Source.objects.values_list("title", flat=True)) == ["Before", "Fetched"]
