from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from evidence.dates import AmbiguousDateError, PartialDate, overlapping
from evidence.models import Record
from tests import factories as make


@pytest.mark.parametrize(
    ("typed", "stored", "shown"),
    [
        ("2024", "2024", "2024"),
        ("2024-3", "2024-03", "March 2024"),
        ("03/2024", "2024-03", "March 2024"),
        ("SEPT 2024", "2024-09", "September 2024"),
        ("2024/03/15", "2024-03-15", "15 March 2024"),
        ("15th Mar 2024", "2024-03-15", "15 March 2024"),
        ("March 15, 2024", "2024-03-15", "15 March 2024"),
        ("15.03.2024", "2024-03-15", "15 March 2024"),
        ("3/15/2024", "2024-03-15", "15 March 2024"),
        ("2024-03-15T09:30:00Z", "2024-03-15", "15 March 2024"),
    ],
)
def test_a_date_keeps_the_precision_it_was_typed_with(typed, stored, shown):
    parsed = PartialDate.parse(typed)
    assert (parsed, parsed.label) == (stored, shown)


@pytest.mark.parametrize(
    "typed", ["2023-02-29", "2024-13", "0000", "24", "Nov-11", "soon", "2024-2025", "-2024", "२०२४"]
)
def test_what_is_not_a_date_is_refused_by_name(typed):
    with pytest.raises(ValidationError, match="is not a date") as refusal:
        PartialDate.parse(typed)
    assert typed in refusal.value.messages[0]


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDateError, match="2025-04-03 or 2025-03-04"):
        PartialDate.parse("03/04/2025")
    assert PartialDate.parse("03/04/2025", day_first=True) == "2025-04-03"
    assert PartialDate.parse("03/04/2025", day_first=False) == "2025-03-04"


@given(st.text() | st.text("0123456789-/. marT:", max_size=14))
def test_any_text_is_a_date_or_a_refusal(text):
    try:
        parsed = PartialDate.parse(text)
    except ValidationError:
        return
    assert PartialDate.parse(parsed) == parsed
    assert parsed.start <= parsed.end


def test_today_in_auckland_is_not_the_future(db, time_machine):
    time_machine.move_to(datetime(2025, 6, 1, 13, tzinfo=UTC))
    assert make.draft(event_date="2025-06-02").event_date == "2025-06-02"
    with pytest.raises(ValidationError, match="in the future"):
        make.draft(event_date="2025-06-03")


periods = st.builds(
    lambda day, length: PartialDate(day.isoformat()[:length]),
    st.dates(date(2023, 11, 1), date(2024, 4, 30)),
    st.sampled_from([4, 7, 10]),
)


@given(
    events=st.lists(periods | st.just(PartialDate()), max_size=8), start=st.none() | periods, end=st.none() | periods
)
def test_a_range_matches_exactly_the_periods_that_overlap_it(db, events, start, end):
    Record.objects.all().delete()
    Record.objects.bulk_create(Record(slug=f"r{n}", headline="A", event_date=each) for n, each in enumerate(events))

    found = Record.objects.filter(overlapping("event_date", start, end)).values_list("event_date", flat=True)

    def overlaps(event):
        return event and (not start or event.end >= start.start) and (not end or event.start <= end.end)

    assert sorted(found) == sorted(filter(overlaps, events) if start or end else events)
