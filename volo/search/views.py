from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from volo.parameters import TextField
from volo.search import titles
from volo.search.fulltext import MAX_QUERY_LENGTH


class SearchForm(forms.Form):
    q = TextField(required=False, max_length=MAX_QUERY_LENGTH)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    q = form.cleaned_data["q"] if form.is_valid() else ""
    return render(request, "search/results.html", {"q": q, "job": titles.resolve(q)})


@require_safe
def suggestions(request: HttpRequest) -> JsonResponse:
    form = SearchForm(request.GET)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    found = [
        {
            "title": title,
            "occupation": occupation.title,
            "status": _("Assessed") if occupation.is_assessed else _("Not yet assessed"),
            "url": occupation.get_absolute_url(),
        }
        for title, occupation in titles.suggest(form.cleaned_data["q"])
    ]
    return JsonResponse({"suggestions": found})
