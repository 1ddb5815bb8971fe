"""The sections of an occupation's second page. The first page links to each, from the anchor that has its name."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _


class Section(NamedTuple):
    id: str
    title: str
    template: str


def sections_of(page: dict[str, Any]) -> list[Section]:
    """Those that have something to show, given the pages' context. What others have published comes below evidence."""
    job, on_file, tasks, as_of, profiles = (page[name] for name in ("job", "on_file", "tasks", "as_of", "profiles"))
    broad = page["borrowed"].edition_ids if page["borrowed"] else []
    # Today's unassessed page has little else, so it shows what is general, similar and borrowed itself.
    is_bare = not (tasks or as_of)
    sections: list[tuple[str, str, str, object]] = [
        ("map", _("Evidence map"), "occupations/map.html", tasks),
        ("timeline", _("Timeline"), "occupations/timeline.html", on_file.events),
        ("whole-job", _("Whole-job records"), "occupations/general.html", on_file.general and not is_bare),
        ("checks", _("More checks"), "occupations/checks.html", on_file.checks),
        ("earlier", _("Earlier judgements"), "occupations/earlier.html", any(row.earlier for row in job.tasks)),
        ("retired", _("Retired tasks"), "occupations/retired.html", page["retired"]),
        ("similar", _("Similar work"), "occupations/similar.html", page["similar"] and not is_bare),
        ("borrowed", _("Borrowed records"), "occupations/borrowed.html", broad and not is_bare),
        ("all-borrowed", _("All borrowed records"), "occupations/borrowed.html", broad[2:] and is_bare),
        ("compared", _("Jobs side by side"), "occupations/compared.html", page["moves"] and not as_of),
        (
            "statements",
            _("What it involves"),
            "catalogue/involves.html",
            (tasks and job.summary) or any(each.entry for each in profiles),
        ),
        ("figures", _("Pay and estimates"), "catalogue/figures.html", any(each.figures for each in profiles)),
        ("related", _("Evidence on related jobs"), "catalogue/related.html", profiles and not tasks),
        ("degrees", _("Degrees"), "occupations/degrees.html", page["degrees"]),
        ("functions", _("Business functions"), "occupations/functions.html", page["functions"]),
        (
            "classifications",
            _("ISCO and ESCO codes"),
            "catalogue/classifications.html",
            job.classifications and not as_of,
        ),
    ]
    return [Section(name, title, template) for name, title, template, has_content in sections if has_content]
