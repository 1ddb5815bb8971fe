import csv
import json
import re
from collections import Counter
from functools import cache

import pytest

from evidence import acts
from evidence.importers.starter import files, offer_starter
from evidence.models import Act, Answer, AssessmentDraft, Contributor, Edition, Ground, Judgement, Record
from occupations.figures.employment import Employment
from occupations.models import Occupation, Task
from occupations.models.task import AwaitedStatement
from tests import factories as make
from tests.occupations.releases import run

read_folder = cache(files.read_folder)
# That belongs in a citation's `read`.
ON_READING = re.compile(
    r"\b(we (have )?(read(?! (this|it|that) as)|saw|opened|(did )?not (see|open|read|check|view))|our reading went"
    r"|(text|part|source as) read|(was|were) (not opened|read only|the only part)|only the \w+ (was|were) read)",
    re.IGNORECASE,
)
EXPOSURE_STUDIES = ["gpts-are-gpts-2023", "copilot-usage-by-occupation-2025"]
# Written from excerpts of their sources, and not from a lead.
WITHOUT_A_LEAD = {
    *("chipotle-kitchen-robots-2024", "dhl-unloading-robots-2025", "marriott-housekeeping-app-2018"),
    *("office-software-and-support-jobs-2016", "rand-teachers-ai-use-2024", "uk-civil-service-copilot-trial-2024"),
    *("walmart-autonomous-forklifts-2024", "walmart-digital-shelf-labels-2024"),
}


def test_it_loads_as_a_models_unreviewed_work(starter):
    author = Contributor.objects.get()
    assert (author.kind, author.user) == ("model", None)
    assert set(Act.objects.values_list("by", flat=True)) == {author.pk}
    assert Edition.objects.live().count() == 114
    assert Edition.objects.awaiting_cosignature().count() == 46
    assert Record.objects.filter(editions=None).count() == 25

    assert Occupation.objects.count() == Answer.objects.shown().filter(approved_by=None).count() == 101
    assert Judgement.objects.current().filter(approved_by=None).count() == Task.objects.count()
    assert not Ground.objects.filter(edition__slug__in=EXPOSURE_STUDIES).exists()
    assert not AssessmentDraft.objects.open().exists()
    assert not Judgement.objects.flagged().exists()

    first_account = make.person()
    for edition in Edition.objects.awaiting_cosignature():
        acts.cosign(edition=edition, by=first_account)
        acts.publish(edition=edition, by=first_account)
    assert Edition.objects.live().count() == 160

    counts = +offer_starter().counts
    assert (counts["occupations with nothing new"], counts["records with nothing new"]) == (101, 185)


def test_every_occupation_is_whole():
    occupations = read_folder("occupations")
    for slug, job in occupations.items():
        assert all(job[name] for name in ("summary", "answer", "check", "onet_code", "job_titles")), slug
        assert 5 <= len(job["tasks"]) <= 8, slug
        assert all(task["judgement"][name] for task in job["tasks"] for name in ("reason", "limits", "would_change"))
    titles = Counter(title.casefold() for job in occupations.values() for title in job["job_titles"])
    assert titles.most_common(1)[0][1] == 1


def test_each_statement_is_one_of_its_occupations_own(shared):
    with (shared / "data" / "onet-30.3-text" / "Task Statements.txt").open(encoding="utf-8") as file:
        codes = {int(row["Task ID"]): row["O*NET-SOC Code"] for row in csv.DictReader(file, delimiter="\t")}
    for slug, job in read_folder("occupations").items():
        under = {codes[number] for task in job["tasks"] for number in task.get("statements", [])}
        assert under == {job["onet_code"]} or (not under and job["onet_fit"] == "nearest"), slug


@pytest.mark.usefixtures("starter")
def test_it_covers_half_of_employment_and_its_statements_link_up(shared):
    awaited = set(AwaitedStatement.objects.values_list("task", "number"))
    run("import_onet", shared / "data" / "onet-30.3-text")
    run("import_figures", shared / "data" / "bls-oews" / "national_M2025_dl.xlsx")

    assert Employment.load().percent_covered >= 50
    assert len(awaited) > 1000
    assert set(Task.statements.through.objects.values_list("task", "statement")) == awaited
    assert not AwaitedStatement.objects.exists()


def leads_in(shared, *parts):
    texts = ((shared / f"evidence-leads{part}.jsonl").read_text("utf-8") for part in parts)
    lines = [json.loads(line) for text in texts for line in text.splitlines()]
    return {line.get("replaces_source_of") or line.get("corrects") or line["id"]: line for line in lines}


def test_each_record_keeps_to_its_lead(shared):
    leads = leads_in(shared, "", "-2", "-3")
    records, occupations = read_folder("records"), read_folder("occupations")
    assert records.keys() == leads.keys() | WITHOUT_A_LEAD

    for slug, lead in leads.items():
        record = records[slug]
        citation = next(each for each in record["citations"] if each["title"] == lead["source"]["title"])
        assert (record["stage"], record.get("follows")) == (lead["stage"], lead["follows"]), slug
        # Where a lead gives the period that was measured, the record is dated by that.
        assert record["event_date"] == lead["event_date"] or "event_end" in record, slug
        named = {*record["occupations"], *(occupations[each]["title"] for each in record["occupations"])}
        assert all(each.get("slug", each["title"]) in named for each in lead["occupations"]), slug
        # One lead names a folder that a reader could not open.
        read = re.sub(r"shared/\S+, itself copied from ", "", lead["checked"]["read"])
        assert (citation["read"], citation["tier"]) == (read, lead["source"]["tier"]), slug
        assert ("verified_on" in citation) == lead["checked"]["source_opened"], slug


def test_the_newest_leads_set_their_records_state_scope_authors_and_figures(shared):
    for slug, lead in leads_in(shared, "-3").items():
        record, source = read_folder("records")[slug], lead["source"]
        own = next(each for each in record["citations"] if each["title"] == source["title"])
        if_opened = "published" if source["tier"] == "primary" else "submitted"
        assert record["state"] == (if_opened if lead["checked"]["source_opened"] else "draft"), slug
        assert (record.get("scope"), own.get("authors", [])) == (lead.get("scope"), source.get("authors") or []), slug
        for citation in record["citations"]:
            for value in (measure["value"] for measure in citation.get("measures", [])):
                assert value in json.dumps(lead, ensure_ascii=False), (slug, value)
                # What was seen at no other address was seen in the source, or in a copy of it.
                places = [each["seen_in"] for each in lead["figures"] if each["value"] == value]
                assert not places or any(
                    citation["url"] in place if "http" in place else citation is own for place in places
                ), (slug, value)


def test_prose_names_its_records_and_what_waits_says_where_to_look():
    records = read_folder("records")
    published = {slug for slug, record in records.items() if record["state"] == "published"}
    for slug, job in read_folder("occupations").items():
        for prose in job, *(task["judgement"] for task in job["tasks"]):
            assert {*prose["draws_on"]} <= published, slug
    for slug, record in records.items():
        assert slug in published or record["look_for"], slug
        assert ("correction" in record) == ("corrected_on" in record), slug


def test_no_prose_remarks_on_what_was_read():
    assert ON_READING.search("The abstract is the part we read.")
    prose = ("headline", "applies", "means", "not_shown", "check", "interested_party", "findings")
    texts = {slug: [record.get(name) for name in prose] for slug, record in read_folder("records").items()}
    texts |= read_folder("occupations") | read_folder("notes")
    assert {slug: found[0] for slug, text in texts.items() if (found := ON_READING.search(str(text)))} == {}
