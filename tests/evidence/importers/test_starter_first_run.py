"""The first run writes its drafts in batches, and holds them to the same rules as one at a time."""

import pytest
from django.core.exceptions import ValidationError

from evidence.importers.starter import load_starter
from occupations.models import Occupation
from tests.evidence.importers.test_starter_offers import files  # noqa: F401

MEASURE = {"value": "41%", "number": 14, "of": "charts", "where": "page 3"}


@pytest.mark.parametrize(
    ("fault", "citation", "refusal"),
    [
        (
            {"bearings": [{"task": "dental-hygienist/x", "effect": "mixed"}]},
            {},
            "charts: It names “dental-hygienist/x”",
        ),
        ({"follows": "missing", "relation": "updates"}, {}, "records/charts: It names “missing”"),
        ({"event_end": "2020"}, {}, "records/charts, event_end: It cannot end before it starts"),
        ({}, {"url": "ftp://example.org"}, "records/charts, url: Enter an http"),
        ({}, {"measures": [MEASURE]}, "records/charts, number: “41%” does not give 14"),
        ({}, {"tier": "secondary"}, "records/charts: No verified, unretracted primary source"),
        ({"state": "draft"}, {}, "dental-hygienist, tasks.0.judgement.cites: There is no live record “charts”"),
    ],
)
def test_a_faulty_file_is_named_and_nothing_is_kept(files, fault, citation, refusal):  # noqa: F811
    _, record = files
    record |= fault
    record["citations"][0] |= citation

    with pytest.raises(ValidationError, match=refusal):
        load_starter()
    assert not Occupation.objects.exists()
