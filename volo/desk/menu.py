"""The admin's menu, arranged by the work that an editor came to do rather than by Django's apps."""

from typing import Any

from django.utils.text import slugify

SECTIONS = {
    "Evidence": ["Record", "Source", "Note"],
    "Inbox": ["Lead", "Watch"],
    "Occupations": ["AssessmentDraft", "Occupation", "Task", "Move", "BusinessFunction"],
    "Judging": ["TaskToJudge", "Judgement", "Answer", "EmptySearch", "SignOff"],
    "Sent in": ["Report", "Correction", "SourceAlert"],
    "The site": ["SiteSettings", "StandingPage"],
    "People": ["User", "Contributor", "Profile", "Token"],
}
# For every model that is not named above.
LAST_SECTION = "Vocabulary"
# Seldom needed, so they share one fold under the day's work.
FOLDED = ("The site", "People", LAST_SECTION)


def in_sections(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes and gives the shape of `AdminSite.get_app_list`."""
    left = {model["object_name"]: model for app in apps for model in app["models"]}
    sections = {title: [left.pop(name) for name in names if name in left] for title, names in SECTIONS.items()}
    sections[LAST_SECTION] = list(left.values())
    return [
        {
            "name": title,
            "app_label": slugify(title),
            "app_url": models[0]["admin_url"],
            "models": models,
            "is_folded": title in FOLDED,
        }
        for title, models in sections.items()
        if models
    ]
