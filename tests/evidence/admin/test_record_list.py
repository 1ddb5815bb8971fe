import csv
import io
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.admin.filters import SEVERAL
from evidence.models import Edition
from evidence.records.queues import RECORD_QUEUES
from tests import factories as make
from tests.evidence.admin.pages import RECORDS
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db

EVERY_PANEL = "&".join(f"open={name}" for name in SEVERAL)


@pytest.fixture
def register():
    nurse, porter = make.occupation("Nurse"), make.occupation("Porter")
    tasks = [make.task(of=nurse), make.task(of=porter)]
    make.published("A", stage="pilot", event_date="2024-03", tasks=tasks)
    make.published("B", stage="deployment", event_date="2024-03-18", occupations=[nurse], technology="self-service")
    make.submitted("C", stage="forecast", event_date="2024", occupations=[porter], tier="secondary")
    make.draft("D", stage="pilot", event_date="2023-12-31", occupations=[nurse])


def listed(page):
    return "".join(sorted(words(page, ".field-headline").split()))


def download(client, url):
    text = b"".join(client.get(url).streaming_content).decode("utf-8-sig")
    return "".join(sorted(row["headline"] for row in csv.DictReader(io.StringIO(text))))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "ABCD"),
        ("stage=pilot&stage=deployment", "ABD"),
        ("from=2024-03-15&to=2024-03-20", "ABC"),
        ("from=2024-04-01&to=2024-04-15", "C"),
        ("from=2024-03-18&to=2024-03-18&stage=deployment", "B"),
        ("from=&to=2023", "D"),
        ("from=2020&from=2024-04&to=2024", "C"),
        ("technology=self-service", "B"),
        ("occupation=nurse&occupation=porter", "ABCD"),
        ("occupation=porter&status=published", "A"),
        ("status=draft&status=awaiting-cosignature", "CD"),
    ],
)
def test_staff_filter_the_list_and_download_the_same_rows(register, query, expected):
    staff = make.signed_in(make.user("Staff"))
    page = staff.get(f"{RECORDS}?{query}")
    assert listed(page) == expected
    assert download(staff, soup(page).find("a", string="Download this list as CSV")["href"]) == expected


def test_each_count_allows_for_the_other_filters(register, editor_client):
    opened = "open=technology&open=occupation&open=status"
    page = editor_client.get(f"{RECORDS}?stage=pilot&stage=deployment&from=2024-03-15&to=2024-03-20&{opened}")
    panel = words(page, "#changelist-filter")
    for count in ("Pilot (1)", "Deployment (1)", "Forecast (1)", "Capability (0)", "Self-service (1)"):
        assert count in panel
    for count in ("Nurse (2)", "Porter (1)", "Published (2)", "Draft (0)"):
        assert count in panel


@pytest.mark.parametrize("query", ["", "stage=pilot&from=2023&to=2024", "status=published&q=a"])
def test_each_status_counts_the_rows_that_it_would_list(register, editor, editor_client, query):
    acts.send_back(make.submitted(stage="pilot", event_date="2024", by=editor), by=editor, note="More, please.")
    make.edit(make.published(stage="pilot", event_date="2024").record, region="Wales")
    acts.retract(record=make.published(stage="pilot", event_date="2024").record, by=editor, note="Wrong.")
    shown = words(editor_client.get(f"{RECORDS}?{query}&open=status"), "[data-filter-title=status]")

    others = query.removeprefix("status=published")
    for name, queue in RECORD_QUEUES.items():
        count = editor_client.get(f"{RECORDS}?status={name}&{others}").context["cl"].result_count
        assert f"{queue.label} ({count})" in shown


def test_a_closed_panel_is_counted_by_its_link_and_stays_open_while_in_use(register, editor_client):
    closed = soup(editor_client.get(f"{RECORDS}?stage=pilot&q=a")).select_one("#by-status:not([open])")
    address = RECORDS + closed.find("a", string="Show the choices")["href"]

    page = editor_client.get(address)
    assert listed(page) == "A"
    assert not soup(page).select("a[href*=open]:not(.uncounted), input[name=open]")
    opened = soup(page).select_one("#by-status[open]")
    assert soup(editor_client.get(address, headers={"Volo-Panel-Alone": "true"})).select("details") == [opened]

    chosen = editor_client.get(RECORDS + opened.find("a", string="Draft (0)")["href"])
    assert listed(chosen) == ""
    assert "Published (1)" in words(chosen, "#by-status[open]")


def test_a_row_leads_to_its_form_and_back_to_the_same_list(register, editor_client):
    link = soup(editor_client.get(f"{RECORDS}?stage=forecast&from=2024")).select_one(".field-headline a")
    assert parse_qs(urlsplit(link["href"]).query) == {"_changelist_filters": ["stage=forecast&from=2024"]}


def test_a_stage_is_added_or_taken_off_by_its_link(register, editor_client):
    panel = soup(editor_client.get(f"{RECORDS}?stage=pilot&from=2024")).select_one("#changelist-filter")
    assert listed(editor_client.get(RECORDS + panel.find("a", string="Forecast (1)")["href"])) == "AC"
    assert listed(editor_client.get(RECORDS + panel.find("a", string="Pilot (1)")["href"])) == "ABC"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("stage=bogus", "There is no stage “bogus”"),
        ("occupation=a+b", "There is no occupation"),
        ("status=bogus", "There is no status “bogus”"),
        ("from=2025-02-30", "“2025-02-30” is not a date"),
        ("from=2025&to=2024", "“From” (2025) is later than “to” (2024)"),
    ],
)
def test_a_bad_value_is_named_and_never_lists_everything(register, editor_client, query, message):
    page = editor_client.get(f"{RECORDS}?{query}")
    assert message in words(page, ".messagelist")
    assert listed(page) == ""
    assert message in words(editor_client.get(f"{RECORDS}export/?{query}", follow=True), ".messagelist")


@pytest.mark.parametrize(
    ("url", "queries"),
    [
        (RECORDS, 12),
        (f"{RECORDS}?stage=pilot&stage=deployment&from=2020&to=2030", 13),
        (f"{RECORDS}?{EVERY_PANEL}", 42),
        ("/admin/evidence/tasktojudge/", 9),
        ("/admin/", 54),
    ],
)
def test_the_number_of_queries_does_not_grow(register, editor_client, url, queries):
    for _ in range(2):
        with CaptureQueriesContext(connection) as captured:
            assert editor_client.get(url).status_code == 200
        assert len(captured) == queries
        task = make.task()
        make.judgement(task, cites=[make.published(tasks=[task]), make.published(tasks=[task])])


def select(client, action, *records):
    return Form(client, RECORDS).fill(action=action, _selected_action=[record.pk for record in records])


def test_bulk_publishing_refuses_by_name_and_carries_on(editor_client):
    ready, sourceless = make.submitted("Ready"), make.draft("Sourceless")
    sourceless.citations.all().delete()

    page = select(editor_client, "publish", sourceless, ready.record).press("index", "0")

    assert Edition.objects.live().get() == ready
    assert "“Sourceless” was not published" in words(page, ".error")
    assert "Cite a verified source" in words(page, ".error")


def test_bulk_submitting_freezes_the_complete_ones(editor_client):
    page = select(editor_client, "submit", make.draft("Whole"), make.draft("Partial", means="")).press("index", "0")
    assert Edition.objects.ready().get().headline == "Whole"
    assert "“Partial” was not submitted. Write “What this means”." in words(page, ".error")


def test_bulk_publishing_leaves_out_what_the_editor_has_not_seen(editor_client):
    task = make.task()
    cited, late = make.published("Cited", tasks=[task]), make.draft("Late")
    make.judgement(task, cites=[cited])
    acts.submit(record=make.edit(cited.record, region="Wales"), by=make.author(), kind="correction", note="Where.")
    form = select(editor_client, "publish", cited.record, late)
    acts.submit(record=late, by=make.author())

    refusals = words(form.press("index", "0"), ".error")

    assert "“Late” was not published. It was submitted after you opened this list." in refusals
    assert "“Cited” was not published. It would put 1 judgement under review." in refusals
