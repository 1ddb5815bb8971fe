"""One document is one lead, and what becomes of it."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from common.seen import stamp
from evidence import acts
from evidence.models import Lead, LeadKey, LeadOrigin, LeadStatus
from tests import factories as make
from tests.evidence.inbox.feeds import arrive
from tests.occupations.releases import run

pytestmark = pytest.mark.django_db
TITLE = "Robots and the wages of welders"
A, B = "https://a.example/paper", "https://b.example/news/1"

SAME = [
    ({"url": "https://arxiv.org/abs/2410.07095"}, {"url": "http://www.arxiv.org/pdf/2410.07095v2?utm_source=x"}),
    ({"url": "https://arxiv.org/abs/2410.07095v3"}, {"identifier": "10.48550/arXiv.2410.07095"}),
    ({"identifier": "doi:10.1234/ABC"}, {"url": "https://doi.org/10.1234/abc"}),
    ({"url": "https://press.example/article/10.1234/abc.pdf"}, {"identifier": "10.1234/abc"}),
    ({"url": "https://www.nber.org/papers/w35164#fromrss"}, {"identifier": "doi:10.3386/w35164"}),
    ({"title": "Old headline", "url": A}, {"title": "New one", "url": f"{A}/?utm_medium=rss#top"}),
    ({"title": TITLE, "url": A}, {"title": f"{TITLE.upper()}.", "url": B}),
    ({"title": TITLE, "identifier": "arXiv:2410.07095"}, {"title": TITLE, "identifier": "doi:10.1234/abc"}),
    ({"title": TITLE}, {"title": TITLE, "url": A}),
    ({"title": "Robots"}, {"title": "robots"}),
]
DIFFERENT = [
    ({"title": TITLE, "url": f"{A}?id=1"}, {"title": TITLE, "url": f"{A}?id=2"}),
    ({"title": TITLE, "identifier": "10.1234/a"}, {"title": TITLE, "identifier": "10.1234/b"}),
    ({"url": A, "identifier": "10.1234/a"}, {"url": A, "identifier": "10.1234/b"}),
    ({"title": "Annual report", "url": A}, {"title": "Annual report", "url": B}),
    ({"title": TITLE, "url": A, "authors": ["A. Lovelace"]}, {"title": TITLE, "url": B, "authors": ["A. Turing"]}),
    ({"title": TITLE, "published": "2019"}, {"title": TITLE, "published": "2024"}),
    (
        {"title": "Jobs in May", "url": A, "published": "2024-06-07"},
        {"title": "In June", "url": A, "published": "2024-07"},
    ),
    ({"url": "https://press.example/10.1234/qje/a1/77"}, {"url": "https://press.example/10.1234/qje/a2/78"}),
]


@pytest.mark.parametrize(("pairs", "count"), [(SAME, 1), (DIFFERENT, 2)])
def test_documents_are_told_apart_in_either_order_together_or_again(pairs, count):
    for pair in [*pairs, *(pair[::-1] for pair in pairs)]:
        for batches in [pair], [pair[:1], pair[1:]]:
            with transaction.atomic():
                for batch in batches * 2:
                    acts.add_leads(leads=[Lead(**each) for each in batch], origin=LeadOrigin(kind="file"))
                assert (Lead.objects.count(), LeadOrigin.objects.count()) == (count, count), pair
                transaction.set_rollback(True)


def test_the_database_refuses_a_second_lead_with_one_key():
    arrive(identifier="10.1234/abc")
    with pytest.raises(IntegrityError):
        LeadKey.objects.create(lead=arrive("Another"), key="doi:10.1234/abc")


def test_an_arrival_that_shows_two_leads_to_be_one_merges_them_into_the_decided_one(editor):
    arrive(url=A, by_way_of="file", abstract="Wages fell.")
    dismissed = arrive(identifier="10.1234/abc")
    acts.decide_lead(lead=dismissed, status=LeadStatus.DISMISSED, by=editor)
    assert arrive(TITLE, A, identifier="10.1234/abc") == arrive(url=A) == dismissed
    lead = Lead.objects.get()
    assert (lead.title, lead.url, lead.abstract, lead.status) == (TITLE, A, "Wages fell.", "dismissed")
    assert {origin.kind for origin in lead.origins.all()} == {"file", "pasted"}


def test_a_stranger_changes_nothing_that_a_lead_says_and_is_overruled(editor):
    lead = arrive(TITLE)
    assert arrive(TITLE, B, abstract="Buy now.", by_way_of="reader") == lead
    assert (*Lead.objects.values_list("url", "abstract").get(), lead.origins.last().url) == ("", "", B)

    suggested = arrive("Buy now", A, abstract="Cheap.", by_way_of="token")
    assert arrive("The real title", A, by_way_of="file") == arrive("A third title", A) == suggested
    suggested.refresh_from_db()
    assert (suggested.title, suggested.abstract, suggested.from_stranger) == ("The real title", "", False)


def test_a_stranger_cannot_bury_a_paper_under_a_dismissed_link(editor):
    spam = arrive(TITLE, B, identifier="10.1234/abc", by_way_of="reader")
    acts.decide_lead(lead=spam, status=LeadStatus.DISMISSED, by=editor)
    assert arrive(TITLE, A, identifier="10.1234/abc", by_way_of="file").status == "open"


def test_a_decision_can_be_undone_and_does_not_overrule_one_that_was_not_seen(editor):
    lead, other = arrive(TITLE), make.person(first_name="Ada")
    seen = stamp(lead)
    run("fetch_leads")
    acts.decide_lead(lead=lead, status=LeadStatus.KEPT, by=other, seen=seen)
    acts.decide_lead(lead=lead, status=LeadStatus.KEPT, by=editor, seen=seen)
    with pytest.raises(ValidationError, match="Ada has just kept it"):
        acts.decide_lead(lead=lead, status=LeadStatus.DISMISSED, by=editor, seen=seen)
    assert lead.decided_by == other
    acts.decide_lead(lead=lead, status=LeadStatus.OPEN, by=other, seen=stamp(lead))
    assert Lead.objects.values_list("status", "decided_by", "decided_at").get() == ("open", None, None)
    with pytest.raises(ValidationError, match="by publishing"):
        acts.decide_lead(lead=lead, status=LeadStatus.RECORDED, by=editor)


def test_publishing_records_the_lead_and_only_a_new_version_reopens_it(editor):
    lead = arrive(TITLE, "https://arxiv.org/abs/2410.07095v2")
    source = make.source(url="", identifier="arXiv:2410.07095")
    edition = make.submitted(source=source)
    run("fetch_leads")
    lead.refresh_from_db()
    assert (lead.status, lead.source) == ("open", source)

    acts.publish(edition, by=editor)
    lead = arrive(url="https://arxiv.org/pdf/2410.07095v2")
    assert (lead.status, lead.record, lead.decided_by, lead.is_new_version) == (
        "recorded",
        edition.record,
        editor,
        False,
    )
    assert arrive(url="https://arxiv.org/abs/2410.07095v9", by_way_of="reader").status == "recorded"
    lead = arrive(url="https://arxiv.org/abs/2410.07095v3")
    assert (lead.status, lead.is_new_version, lead.url[-2:]) == ("open", True, "v3")

    acts.decide_lead(lead=lead, status=LeadStatus.DISMISSED, by=editor)
    assert arrive(url="https://arxiv.org/abs/2410.07095v4").status == "dismissed"


def test_a_lead_says_that_it_is_a_source_even_after_a_merge(editor):
    cited, twin = make.source(url="https://arxiv.org/abs/2410.07095v2"), make.source(url=A)
    make.published(source=cited)
    same_version, other = arrive(url="https://arxiv.org/pdf/2410.07095v2"), arrive(url=f"{A}?utm_source=x")
    assert [(each.source, each.is_new_version) for each in (same_version, other)] == [(cited, False), (twin, False)]
    acts.merge_sources(kept=cited, twin=twin, by=editor)
    assert cited.leads.count() == 2


def test_occupations_are_suggested_only_where_a_job_is_named():
    nurse, practitioner, model, driver = map(make.occupation, ["Nurse", "Nurse practitioner", "Model", "Truck driver"])
    driver.job_titles.create(title="Driver")
    for title, abstract, expected in [
        ("AI scribes and nurse practitioners", "", [practitioner]),
        ("A trial", "We follow 300 nurses, and truck drivers’ pay.", [nurse, driver]),
        ("Language models as drivers of growth", "Firms nurse their losses.", []),
    ]:
        assert set(arrive(title, abstract=abstract).occupations.all()) == set(expected)
    lead = arrive("Welders and robots")
    welder = make.occupation("Welder")
    run("fetch_leads")
    assert list(lead.occupations.all()) == [welder]
    assert not Lead.objects.filter(occupations=model).exists()


def test_no_lead_reaches_a_reader(client):
    job = make.occupation("Welder")
    edition = make.published(tasks=[make.task(of=job)], source=make.source(url=A))
    lead = arrive("Zanzibar welders", A, abstract="Zanzibar again.")
    assert (lead.source_id, list(lead.occupations.all())) == (edition.citations.get().source_id, [job])
    pages = ["/", "/records/", f"/records/{edition.slug}/", job.get_absolute_url(), "/search/?q=welders"]
    for path in *pages, "/api/v1/records/", "/sitemap.xml", "/records.csv":
        response = client.get(path, follow=True)
        assert (response.status_code, b"anzibar" in response.getvalue()) == (200, False), path
