import json
from collections import Counter

from evidence import acts
from evidence.models import Act, Contributor, Edition, Ground, Judgement, Record
from occupations.models import Occupation
from tests import factories as make

EXPOSURE_STUDIES = ["gpts-are-gpts-2023", "copilot-usage-by-occupation-2025"]


def test_it_loads_as_a_models_unreviewed_work(starter):
    author = Contributor.objects.get()
    assert (author.kind, author.user) == ("model", None)
    assert set(Act.objects.values_list("by", flat=True)) == {author.pk}
    assert Edition.objects.live().count() == 35
    assert Edition.objects.awaiting_cosignature().count() == 17
    assert Record.objects.filter(editions=None, citations__verified_by=None).count() == 9

    occupations = Occupation.objects.prefetch_related("tasks", "codes", "job_titles")
    assert len(occupations) == 23
    assert all(5 <= len(each.tasks.all()) <= 8 and each.onet_code and each.job_titles.all() for each in occupations)
    assert Judgement.objects.current().count() == sum(len(each.tasks.all()) for each in occupations)
    assert not Ground.objects.filter(edition__slug__in=EXPOSURE_STUDIES).exists()

    first_account = make.person()
    for edition in Edition.objects.awaiting_cosignature():
        acts.cosign(edition=edition, by=first_account)
        acts.publish(edition=edition, by=first_account)
    assert Edition.objects.live().count() == 52


def test_each_record_keeps_to_its_lead(shared, starter):
    leads = [json.loads(line) for line in (shared / "evidence-leads.jsonl").read_text("utf-8").splitlines()]
    assert Counter(Record.objects.values_list("slug", flat=True)) == Counter(lead["id"] for lead in leads)
    for lead in leads:
        record = Record.objects.get(slug=lead["id"])
        citation = record.citations.get(source__title=lead["source"]["title"])
        assert (record.event_date, record.stage.slug) == (lead["event_date"], lead["stage"])
        assert (record.follows and record.follows.slug) == lead["follows"]
        assert {each.title for each in record.occupations.all()} == {each["title"] for each in lead["occupations"]}
        assert (citation.read, citation.tier) == (lead["checked"]["read"], lead["source"]["tier"])
        assert bool(citation.verified_by) == lead["checked"]["source_opened"]
