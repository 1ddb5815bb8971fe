"""A browser that is signed in to the admin, without the cost of typing a password."""

from contextlib import contextmanager

from tests import factories as make


@contextmanager
def admin_page(new_context, live_server, account, **options):
    context = new_context(base_url=live_server.url, **options)
    session = make.signed_in(account).cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page, errors = context.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", errors.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    assert not errors, errors


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
