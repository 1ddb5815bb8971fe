"""The addresses of a record's admin pages."""

RECORDS = "/admin/evidence/record/"


def form_url(record):
    return f"{RECORDS}{record.pk}/change/"


def review_url(edition):
    return f"{RECORDS}{edition.record_id}/editions/{edition.pk}/"


def judge_url(task):
    return f"/admin/evidence/judgement/add/?task={task.pk}"
