from occupations.admin.functions import BusinessFunctionAdmin
from occupations.admin.occupations import OccupationAdmin
from occupations.admin.tasks import TaskAdmin
