import pytest

from tests.mail_server import serving_mail


@pytest.fixture
def smtp(settings):
    yield from serving_mail(settings)
