from occupations.admin.occupations import OccupationAdmin
from occupations.admin.tasks import TaskAdmin

__all__ = ["OccupationAdmin", "TaskAdmin"]
