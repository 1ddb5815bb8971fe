"""A parser that hangs, swells or crashes costs its caller only a refusal."""

import pytest

from common.child_process import UnreadableError, run

# As on macOS, where the kernel sets no limit.
SWELL_UNCHECKED = """
import resource, time
resource.setrlimit(resource.RLIMIT_DATA, (resource.getrlimit(resource.RLIMIT_DATA)[1],) * 2)
held = []
while len(held) < 1000:
    held.append(b"x" * 2**20)
time.sleep(30)
"""


def test_the_result_comes_back_whatever_is_printed():
    assert run("builtins:eval", "print('noise') or {'pages': [1, 2]}") == {"pages": [1, 2]}


@pytest.mark.parametrize(
    ("code", "bounds", "refusal"),
    [
        ("import time; time.sleep(30)", {"seconds": 1}, "took over 1 seconds"),
        ("b'x' * 2**30", {"megabytes": 50}, "took over 50 MB"),
        (SWELL_UNCHECKED, {"megabytes": 50}, "took over 50 MB"),
        ("import os; os.kill(os.getpid(), 9)", {}, "may be damaged"),
        ("1 / 0", {}, "may be damaged"),
    ],
    ids=["hangs", "swells", "swells unchecked", "is killed", "raises"],
)
def test_a_failure_is_a_refusal(code, bounds, refusal):
    with pytest.raises(UnreadableError, match=refusal):
        run("builtins:exec", code, **bounds)
