import pytest


@pytest.fixture(autouse=True)
def _register(vocabulary):
    pass
