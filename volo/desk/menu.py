"""The admin's menu, arranged by the work that an editor came to do rather than by Django's apps."""

from typing import Any

from django.utils.text import slugify

SECTIONS = {
    "Evidence": ["Record", "Source", "Note"],
    "Occupations": ["AssessmentDraft", "Occupation", "Task", "Move", "BusinessFunction"],
    "Judging": ["TaskToJudge", "Judgement", "Answer", "EmptySearch"],
    "Sent in": ["Report", "Correction", "SourceAlert"],
}
# For every model that is not named above.
LAST_SECTION = "People and vocabulary"


def in_sections(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes and gives the shape of `AdminSite.get_app_list`."""
    left = {model["object_name"]: model for app in apps for model in app["models"]}
    sections = {title: [left.pop(name) for name in names if name in left] for title, names in SECTIONS.items()}
    sections[LAST_SECTION] = list(left.values())
    return [
        {"name": title, "app_label": slugify(title), "app_url": models[0]["admin_url"], "models": models}
        for title, models in sections.items()
        if models
    ]
