import pkgutil

import pytest

from common import child_process


@pytest.fixture
def real_child_process():
    """Ask for this to have feeds parsed as they are in earnest. Each then costs the start of a process."""


@pytest.fixture(autouse=True)
def _parse_in_this_process(request, monkeypatch):
    if "real_child_process" not in request.fixturenames:
        monkeypatch.setattr(child_process, "run", lambda name, *args, **bounds: pkgutil.resolve_name(name)(*args))
