"""A record is one page with no related tables, which is the cheapest way for Wagtail to hold it."""

from django.db import models
from wagtail.models import Page
from wagtail.search import index

SEARCHED = ("applies", "means", "not_shown", "to_check", "region", "interested_party", "source")


class RecordPage(Page):
    stage = models.CharField(max_length=50)
    technology = models.CharField(max_length=50)
    event_date = models.CharField(max_length=10, db_index=True)
    region = models.TextField()
    interested_party = models.TextField()
    applies = models.TextField()
    means = models.TextField()
    not_shown = models.TextField()
    to_check = models.TextField()
    occupations = models.TextField()
    tasks = models.TextField(blank=True)
    source = models.TextField()

    search_auto_update = False
    search_fields = [*Page.search_fields, *map(index.SearchField, SEARCHED)]

    class Meta:
        indexes = [models.Index(fields=["stage", "event_date", "technology"])]
