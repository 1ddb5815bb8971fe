from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from evidence.starter import load_starter, load_vocabulary
from tests import factories

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def vocabulary(db):
    load_vocabulary()


@pytest.fixture
def starter(vocabulary):
    load_starter()


@pytest.fixture
def editor(db):
    """The contributor behind `editor_client`, with every right."""
    return factories.person()


@pytest.fixture
def editor_client(editor):
    return factories.signed_in(editor.user)


@pytest.fixture(scope="session")
def shared():
    """The folder of real inputs beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real input files in ../shared are not here")
    return folder
