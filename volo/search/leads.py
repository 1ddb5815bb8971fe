"""Suggesting the occupations of a lead or a new record, from the job titles that its text names."""

from typing import Any
from zlib import crc32

from django.db.models import QuerySet
from tqdm import tqdm

from common.db.freshness import current_token
from evidence import acts
from evidence.models import Lead
from volo.search.job_titles.in_text import Finder
from volo.search.job_titles.index_table import stored_version
from volo.search.job_titles.loading import current_lexicon

BATCH = 500


def occupations_in(title: str, text: str, **signal: Any) -> list[int]:
    return Finder(current_lexicon()).occupations(title, text)


def suggest_occupations(leads: QuerySet[Lead], **signal: Any) -> None:
    """For those that are new, or were last looked at before the job titles changed."""
    titles = repr([stored_version(), current_token("catalogue"), current_token("job_titles")])
    suggested_from = f"{crc32(titles.encode()):x}"
    if not (ids := list(leads.exclude(suggested_from=suggested_from).order_by().values_list("pk", flat=True))):
        return
    finder = Finder(current_lexicon())
    for start in tqdm(range(0, len(ids), BATCH), "Occupations", disable=None, delay=1):
        texts = Lead.objects.filter(pk__in=ids[start : start + BATCH]).values_list("pk", "title", "abstract")
        suggestions = {pk: finder.occupations(title, abstract) for pk, title, abstract in texts}
        acts.suggest_occupations(suggestions=suggestions, suggested_from=suggested_from)
