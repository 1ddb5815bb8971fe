"""Made-up files of every other publisher, about the made-up release, under their real headings."""

from tests.occupations.figure_files import GPTS, PAY
from tests.occupations.releases import CLOCKS, CODE, KITES, LAMPS, STUNT_KITES, write_csv, write_release

ESCO = "http://data.europa.eu/esco"
KITE, BOX_KITE, PAPER_KITE, LAMP, CLOCK = (f"{ESCO}/occupation/{name}" for name in ("k", "bk", "pk", "l", "c"))
FURTHER_TABLES = {
    "GWAs to IWAs to DWAs": [
        ["DWA Element ID", "DWA Element Name"],
        ["4.a.1", "Cut fabrics."],
        ["4.a.2", "Clean work areas."],
    ],
    "Tasks to DWAs": [
        [CODE, "Task ID", "DWA Element ID"],
        [KITES, 1, "4.a.1"],
        [KITES, 3, "4.a.2"],
        [LAMPS, 5, "4.a.2"],
    ],
    "Job Zone Reference": [["Job Zone", "Name", "Education"], [2, "Some preparation", "School."]],
    "Job Zones": [[CODE, "Job Zone"], [KITES, 2], [LAMPS, 2]],
}
PROJECTIONS = [
    ["Table 1.2 Occupational projections"],
    [
        *("2024 National Employment Matrix title", "2024 National Employment Matrix code", "Occupation type"),
        *("Employment change, percent, 2024–34", "Occupational openings, 2024–34 annual average"),
        *("Typical education needed for entry", "Work experience in a related occupation"),
        "Typical on-the-job training needed to attain competency in the occupation",
    ],
    ["Total", "00-0000", "Summary", 3, 900, "—", "—", "—"],
    ["  Kite makers", "51-9901", "Line item", -4.5, 1.2, "Bachelor's degree", "None", "Apprenticeship"],
    ["  Lamplighters", "37-9902", "Line item", 0, "—", "No formal educational credential", "None", "None"],
    ["Footnotes:"],
]
_LABELS = ["conceptUri", "iscoGroup", "preferredLabel", "altLabels"]
ENGLISH = [
    [*_LABELS, "code"],
    [KITE, 7319, "kite artisan", "kite sewer\nsail stitcher", "7319.1"],
    [BOX_KITE, 7319, "box kite framer", "", "7319.1.1"],
    [PAPER_KITE, 7319, "paper glider folder", "", "7319.1.2"],
    [LAMP, 9629, "lantern keeper", "", "9629.4"],
    [CLOCK, 1439, "belfry warden", "", "1439.2"],
]
GERMAN = [
    _LABELS,
    [KITE, 7319, "Drachenbauer/Drachenbauerin", "Segelnäher/in"],
    [LAMP, 9629, "Laternenanzünder/Laternenanzünderin", "LampenputzerIn"],
]
FRENCH = [_LABELS, [LAMP, 9629, "allumeur de réverbères/allumeuse de réverbères", "agent d’éclairage"]]
GROUPS = [
    ["conceptUri", "code", "preferredLabel"],
    [f"{ESCO}/isco/C7319", 7319, "Handicraft workers"],
    [f"{ESCO}/isco/C9629", 9629, "Elementary workers"],
    [f"{ESCO}/isco/C1439", 1439, "Tower managers"],
    [f"{ESCO}/isco/C0110", 110, "Officers"],
]
CROSSWALK = [
    ["Mapping project name", "Made up"],
    ["O*NET Id", "ESCO or ISCO URI", "Type of Match"],
    [KITES, BOX_KITE, "broadMatch"],
    [KITES, KITE, "exactMatch"],
    [STUNT_KITES, KITE, "closeMatch"],
    [LAMPS, LAMP, "exactMatch"],
    [CLOCKS, f"{ESCO}/isco/C1439", "exactISCO"],
]
FILES = {
    "bls/national_M2025_dl.csv": PAY,
    "bls/occupation.csv": PROJECTIONS,
    "studies/deep/er/occ_level.csv": GPTS,
    "ESCO v1.2.1/occupations_en.csv": ENGLISH,
    "ESCO v1.2.1/ISCOGroups_en.csv": GROUPS,
    "occupations_de.csv": GERMAN,
    "occupations_fr.csv": FRENCH,
    "crosswalk.csv": CROSSWALK,
}


def write_world(folder, files=None, tables=None):
    """A folder of downloads, with some files replaced or, given as None, left out."""
    write_release(folder / "onet", {**FURTHER_TABLES, **(tables or {})})
    for name, rows in {**FILES, **(files or {})}.items():
        if rows is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_csv(folder / name, rows)
    return folder
