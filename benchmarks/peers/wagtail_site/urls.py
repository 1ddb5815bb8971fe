from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import include, path

from wagtail_site.models import SEARCHED, RecordPage


def records(request: HttpRequest) -> HttpResponse:
    dates = (request.GET["from"], request.GET["to"])
    found = RecordPage.objects.live().filter(stage=request.GET["stage"], event_date__range=dates)
    counts = [found.order_by().values_list(name).annotate(Count("pk")) for name in ("stage", "technology")]
    page = Paginator(found.defer(*SEARCHED).order_by("-event_date"), settings.PAGE_SIZE).page(1)
    return render(request, "wagtail_site/list.html", {"page": page, "counts": counts})


def search(request: HttpRequest) -> HttpResponse:
    found = RecordPage.objects.live().search(request.GET["q"], operator="and")
    return render(request, "wagtail_site/list.html", {"page": Paginator(found, settings.PAGE_SIZE).page(1)})


urlpatterns = [path("records/", records), path("search/", search), path("", include("wagtail.urls"))]
