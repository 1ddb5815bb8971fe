"""The ready-made groups. Each role includes the one before it."""

from typing import Any

from django.contrib.auth.models import Group, Permission

from common.db.declarations import declarations

# Permissions by codename. Staff also view every declared model, unless a later role names that permission.
ROLES: dict[str, tuple[str, ...]] = {
    "Staff": (),
    "Contributor": (
        *("add_record", "change_record", "submit_record"),
        *("add_citation", "change_citation", "delete_citation"),
        *("add_bearing", "change_bearing", "delete_bearing"),
        *("add_finding", "change_finding", "delete_finding"),
        *("add_measure", "change_measure", "delete_measure"),
        *("view_lead", "add_lead"),
        *("add_source", "change_source"),
        *("add_note", "change_note", "add_notesection", "change_notesection", "delete_notesection"),
        *("add_assessmentdraft", "change_assessmentdraft"),
    ),
    "Editor": (
        *("cosign_record", "publish_record", "retract_record", "delete_record", "publish_assessmentdraft"),
        *("publish_note", "delete_note", "add_businessfunction", "change_businessfunction"),
        *("retract_source", "merge_source", "delete_source", "delete_copy"),
        *("add_judgement", "add_emptysearch", "change_report", "add_contributor", "add_signoff"),
        *("change_lead", "view_watch", "add_watch", "change_watch", "delete_watch"),
        *("add_move", "change_move"),
        *("add_occupation", "change_occupation", "add_task", "change_task"),
        *("add_occupationcode", "change_occupationcode", "delete_occupationcode"),
        *("add_jobtitle", "change_jobtitle", "delete_jobtitle", "change_synonymlist"),
        *("add_standingpage", "change_standingpage", "delete_standingpage", "publish_standingpage"),
        *("add_profile", "change_profile", "view_profile"),
    ),
    "Managing editor": (
        *("add_stage", "change_stage", "add_technology", "change_technology", "change_contributor"),
        *("add_token", "change_token", "view_token", "withdraw_any_signoff"),
        *("add_user", "change_user", "view_user"),
        *("change_sitesettings", "view_sitesettings"),
    ),
}


def create_roles(*, using: str = "default", **signal: Any) -> None:
    """Runs after every migration, so that an upgrade's new permissions reach the roles."""
    app_labels = {model._meta.app_label for model in declarations()}
    permissions = Permission.objects.using(using).filter(content_type__app_label__in=app_labels)
    named = [codename for codenames in ROLES.values() for codename in codenames]
    granted = list(permissions.filter(codename__startswith="view_").exclude(codename__in=named))
    for name, codenames in ROLES.items():
        granted += permissions.filter(codename__in=codenames)
        Group.objects.using(using).get_or_create(name=name)[0].permissions.set(granted)
