from django.contrib.sitemaps import views as sitemap_views
from django.urls import path, re_path

from common.slugs import SLUG_PATTERN
from volo.pages import (
    changes,
    crawling,
    home_and_method,
    notes,
    occupation,
    occupation_list,
    occupation_sets,
    people,
    record,
    record_list,
    series,
    standing_pages,
    week,
)

# Slugs may be in any script.
_SLUG = rf"(?P<slug>{SLUG_PATTERN})"
_EDITION = rf"records/{_SLUG}/editions/(?P<number>[0-9]{{1,9}})"
_CITATION = r"citation\.(?P<extension>bib|ris)"
_SITEMAPS = {"sitemaps": crawling.SITEMAPS}

urlpatterns = [
    path("", home_and_method.home, name="home"),
    path("method/", home_and_method.method, name="method"),
    path("occupations/", occupation_list.occupations, name="occupations"),
    re_path(rf"^occupations/{_SLUG}/\Z", occupation.occupation, name="occupation"),
    re_path(rf"^occupations/{_SLUG}/details/\Z", occupation.details, name="occupation-details"),
    re_path(rf"^occupations/{_SLUG}/{_CITATION}\Z", occupation.citation, name="occupation-citation"),
    path("records/", record_list.records, name="records"),
    re_path(rf"^records/{_SLUG}/\Z", record.record, name="record"),
    re_path(rf"^{_EDITION}/\Z", record.edition, name="edition"),
    re_path(rf"^{_EDITION}/comparison/\Z", record.comparison, name="comparison"),
    re_path(rf"^{_EDITION}/{_CITATION}\Z", record.citation, name="citation"),
    path("functions/", occupation_sets.functions, name="functions"),
    re_path(rf"^functions/{_SLUG}/\Z", occupation_sets.function, name="function"),
    path("degrees/", occupation_sets.degrees, name="degrees"),
    re_path(rf"^degrees/{_SLUG}/\Z", occupation_sets.degree, name="degree"),
    path("notes/", notes.notes, name="notes"),
    re_path(rf"^notes/{_SLUG}/\Z", notes.note, name="note"),
    re_path(rf"^notes/{_SLUG}/versions/(?P<number>[0-9]{{1,9}})/\Z", notes.version, name="note-version"),
    path("week/", week.week, name="this-week"),
    path("week/<str:name>/", week.week, name="week"),
    path("changes/", changes.changes, name="changes"),
    re_path(r"^series/(?P<slug>[-\w]+)/\Z", series.series, name="series"),
    path("about/", standing_pages.about, name="about"),
    re_path(rf"^about/{_SLUG}/\Z", standing_pages.standing_page, name="standing-page"),
    re_path(rf"^people/{_SLUG}/\Z", people.person, name="person"),
    path("logo/<slug:digest>.png", standing_pages.logo, name="logo"),
    path("robots.txt", crawling.robots),
    path("sitemap.xml", sitemap_views.index, {**_SITEMAPS, "sitemap_url_name": "sitemap-section"}, name="sitemap"),
    path("sitemap-<slug:section>.xml", crawling.section, _SITEMAPS, name="sitemap-section"),
]
