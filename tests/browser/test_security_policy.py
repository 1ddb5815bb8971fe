"""The content security policy blocks what it should, and nothing that the site or the admin needs."""

from django.contrib import admin
from django.urls import reverse

from tests import factories

NOTE_VIOLATIONS = "blocked = []; addEventListener('securitypolicyviolation', e => blocked.push(e.violatedDirective))"


def admin_addresses():
    """Every model's list and, where it has a row, its form."""
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{route}_changelist")
        if row := model.objects.first():
            yield reverse(f"{route}_change", args=[row.pk])


def test_no_page_breaks_it(page, live_server, editor_client):
    task = factories.task()
    edition = factories.published(tasks=[task])
    factories.judgement(task, cites=[edition])
    session = editor_client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.add_init_script(NOTE_VIOLATIONS)

    public = ("/", "/records/", f"/records/{edition.slug}/", task.occupation.get_absolute_url(), "/changes/")
    for address in (*public, "/admin/", "/admin/evidence/record/import/", *admin_addresses()):
        assert page.goto(live_server.url + address).ok, address
        assert page.evaluate("blocked") == [], address


def test_an_injected_script_does_not_run(page, live_server):
    page.goto(f"{live_server.url}/admin/login/")
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None
