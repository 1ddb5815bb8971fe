import pytest
from django.core.management import CommandError, call_command

from occupations.models import Task
from tests import factories


@pytest.mark.parametrize(
    "command",
    ["clean_old_history --auto --days 0", "clean_duplicate_history --auto", "populate_history occupations.Task"],
)
def test_no_command_removes_or_makes_up_past_wording(db, command):
    task = factories.task("Reading scans")
    task.save()
    task.title = "Reading X-rays"
    task.save()

    with pytest.raises(CommandError, match=r"\?as_of="):
        call_command(*command.split())

    assert [each.title for each in Task.history.all()] == ["Reading X-rays", "Reading scans", "Reading scans"]
