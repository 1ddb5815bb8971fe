from occupations.models.occupation import Fit, Group, JobTitle, Occupation, OccupationCode, OccupationSlug
from occupations.models.task import Task

__all__ = ["Fit", "Group", "JobTitle", "Occupation", "OccupationCode", "OccupationSlug", "Task"]
