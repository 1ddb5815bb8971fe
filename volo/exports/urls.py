from django.urls import path, re_path

from common.slugs import SLUG_PATTERN
from volo.exports import downloads, feeds, spreadsheets

urlpatterns = [
    path("records.csv", downloads.records_csv, name="records-csv"),
    path("records.atom", feeds.records, name="records-feed"),
    path("measures.csv", spreadsheets.measures, name="measures-csv"),
    path("changes.csv", spreadsheets.changes, name="changes-csv"),
    re_path(r"^series/(?P<slug>[-\w]+)\.csv\Z", spreadsheets.series, name="series-csv"),
    path("changes.atom", feeds.changes, name="changes-feed"),
    re_path(rf"^occupations/(?P<slug>{SLUG_PATTERN})\.atom$", feeds.occupation, name="occupation-feed"),
    path("week.atom", feeds.weeks, name="week-feed"),
    path("notes.atom", feeds.notes, name="notes-feed"),
    path("data/", downloads.guide, name="data"),
    path("data/register.zip", downloads.bundle, name="bundle"),
]
