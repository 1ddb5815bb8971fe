"""Reading and storing the crosswalk from fields of study (CIP 2020) to occupations (SOC 2018)."""

import re
from collections import Counter
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from common.db.syncing import sync_rows
from common.imports.runs import ImportReport, Problems
from common.imports.tables import Layout, Table
from common.prose import tidy
from common.slugs import free_slug
from occupations.codes import soc_code
from occupations.models import Degree, DegreeLink

NAME = "Fields of study (CIP to SOC crosswalk)"
ADDRESS = "https://nces.ed.gov/ipeds/cipcode/Files/CIP2020_SOC2018_Crosswalk.xlsx"
LAYOUT = Layout(required=["CIP2020Code", "CIP2020Title", "SOC2018Code"], optional=["SOC2018Title"])
# The file's made-up codes for a field that leads to no occupation, and an occupation that no field leads to.
NO_MATCH = {"99-9999", "99.9999"}
TITLE_LIMIT = 300


@dataclass
class DegreeFile:
    titles: dict[str, str] = field(default_factory=dict)
    links: set[tuple[str, str]] = field(default_factory=set)


def read_degrees(table: Table) -> DegreeFile:
    file = DegreeFile()
    with Problems() as problems:
        for row in table.rows:
            with problems.at(row.place()):
                cip, soc = _cip_code(row["CIP2020Code"]), soc_code(row["SOC2018Code"])
                title = " ".join(tidy(row["CIP2020Title"]).split()).removesuffix(".")
                if not 0 < len(title) <= TITLE_LIMIT:
                    raise ValidationError(f"CIP2020Title must have 1 to {TITLE_LIMIT} characters.")
                if NO_MATCH.isdisjoint((cip, soc)):
                    file.titles[cip] = title
                    file.links.add((cip, soc))
    if not file.links:
        raise ValidationError("It links no field of study to an occupation.")
    return file


def _cip_code(text: str) -> str:
    """A spreadsheet makes a number of it, so that 01.0100 arrives as 1.01."""
    if match := re.fullmatch(r"([0-9]{1,2})(?:[.,]([0-9]{1,4}))?", text):
        return f"{match[1]:0>2}.{match[2] or '':0<4}"
    raise ValidationError(f"“{text[:40]}” is not a CIP code, such as 11.0701.")


@register_lock()
def load_degrees(file: DegreeFile) -> ImportReport:
    """A field keeps its address when its title changes."""
    stored = Degree.objects.in_bulk(field_name="code")
    slugs, new, reworded = {degree.slug for degree in stored.values()}, [], []
    for code, title in sorted(file.titles.items()):
        if code not in stored:
            slugs.add(slug := free_slug(title, is_taken=slugs.__contains__))
            new.append(Degree(code=code, title=title, slug=slug))
        elif stored[code].title != title:
            stored[code].title = title
            reworded.append(stored[code])
    Degree.objects.bulk_create(new)
    Degree.objects.bulk_update(reworded, ["title"])
    ids = dict(Degree.objects.values_list("code", "pk"))
    links = sync_rows(DegreeLink, ["degree_id", "soc_code"], [(ids[cip], soc) for cip, soc in sorted(file.links)])
    gone = [stored[code].pk for code in stored.keys() - file.titles.keys()]
    Degree.objects.filter(pk__in=gone).delete()
    counts = {"degrees added": len(new), "degrees reworded": len(reworded), "degrees removed": len(gone)}
    return ImportReport(Counter(counts | {f"links {what}": count for what, count in links.items()}))
