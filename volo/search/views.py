from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from volo.search.titles import resolve


def search(request: HttpRequest) -> HttpResponse:
    q = request.GET.get("q", "")
    return render(request, "search/results.html", {"q": q, "job": resolve(q)})
