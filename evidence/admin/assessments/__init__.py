from evidence.admin.assessments.answers import AnswerAdmin
from evidence.admin.assessments.model_admin import AssessmentDraftAdmin
