import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import OperationalError, connection
from django.test import Client

from common.imports.files import MEGABYTE, UPLOAD_LIMIT
from tests import factories
from tests.forms import Form
from volo.server.logs import DiscreetFormatter

pytestmark = pytest.mark.django_db


def assert_styled(response, status, words):
    assert response.status_code == status
    assert words in response.text
    assert "volo/site.css" in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


def post_claiming(client, address, size):
    return client.post(address, "", content_type="application/x-www-form-urlencoded", CONTENT_LENGTH=str(size))


def failing_with(error):
    def fail(*query):
        raise error

    return connection.execute_wrapper(fail)


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


def test_a_missing_right():
    client = factories.signed_in(factories.user("Staff"))
    assert_styled(client.get("/admin/occupations/occupation/add/"), 403, "lacks the right")


def test_an_expired_form():
    assert_styled(Client(enforce_csrf_checks=True).post("/admin/login/"), 403, "Nothing was saved")


def test_a_long_address(client):
    assert_styled(client.get("/records/", {"q": "x" * 4000}), 414, "4,000 characters")
    assert "4,000 characters" in client.get("/api/v1/records/", {"q": "x" * 4000}).json()["detail"]


@pytest.mark.parametrize("address", ["/records/a%00b/", "/admin/evidence/source/?q=a%00b"])
def test_a_nul_in_an_address(editor_client, address):
    assert_styled(editor_client.get(address), 400, "NUL")


@pytest.mark.parametrize("address", ["/admin/login/", "/admin/evidence/source/add/"])
def test_a_large_form(editor_client, address):
    assert_styled(post_claiming(editor_client, address, 3 * MEGABYTE), 413, "up to 2 MB")


@pytest.mark.parametrize("address", ["/admin/evidence/source/import/", "/admin/evidence/record/import/"])
def test_only_staff_may_send_an_importer_a_large_file(client, editor_client, address, tmp_path):
    (tmp_path / "large.txt").write_text("\n" * 3 * MEGABYTE)
    with (tmp_path / "large.txt").open() as file:
        assert editor_client.post(address, {"file": file}).status_code == 200
    assert_styled(post_claiming(editor_client, address, 2 * UPLOAD_LIMIT), 413, "up to 10 MB")
    assert_styled(post_claiming(client, address, 3 * MEGABYTE), 413, "up to 2 MB")


@pytest.mark.parametrize("address", ["/", "/records/", "/admin/"])
def test_a_database_that_is_away(editor_client, address, log):
    editor_client.raise_request_exception = False
    with failing_with(OperationalError("connection refused")):
        response = editor_client.get(address)
    assert_styled(response, 503, "briefly unavailable")
    assert response["Retry-After"]
    assert "connection refused" in log.text
    assert "Traceback" not in log.text


def test_health_follows_the_database_whatever_the_host(client):
    assert client.get("/healthz", headers={"Host": "balancer.example"}).status_code == 200
    connection.cursor().execute("ALTER TABLE volo_token RENAME TO out_of_reach")
    assert client.get("/healthz").status_code == 503


def test_a_failed_write(editor_client, transactional_db):
    editor_client.raise_request_exception = False
    source = factories.source()
    deleting = Form(editor_client, f"/admin/evidence/source/{source.pk}/delete/")
    read_only = {"sqlite": "PRAGMA query_only = on", "postgresql": "SET default_transaction_read_only = on"}
    connection.cursor().execute(read_only[connection.vendor])
    try:
        response = deleting.press()
    finally:
        connection.close()
    assert_styled(response, 503, "could not be saved")
    source.refresh_from_db()


def test_a_fault_in_the_code_is_logged_in_full_and_not_shown(log):
    with failing_with(ZeroDivisionError("our own fault")):
        response = Client(raise_request_exception=False).get("/records/")
    assert_styled(response, 500, "")
    assert "our own fault" not in response.text
    assert "Traceback" in log.text


def test_an_unknown_host_is_logged_with_its_remedy(client, log):
    assert_styled(client.get("/", headers={"Host": "elsewhere.example"}), 400, "")
    assert "add 'elsewhere.example' to VOLO_ALLOWED_HOSTS" in log.text
    assert "Traceback" not in log.text


def test_a_password_reset_link_stays_out_of_the_log(log):
    token = default_token_generator.make_token(factories.user())
    Client(enforce_csrf_checks=True).post(f"/admin/password-reset/MQ/{token}/")
    assert "/admin/password-reset/MQ/[hidden]/" in log.text
    assert token not in log.text
