"""The button with which a reader asks for an occupation to be assessed."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from evidence import acts
from occupations.models import Occupation
from volo.feedback.senders import sender_of


# The button is on a cached page, and sets no cookie. Browsers say when a form comes from another site.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def request_occupation(request: HttpRequest, slug: str) -> HttpResponse:
    occupation = Occupation.objects.with_assessed().filter(slugs__slug=slug).first()
    if occupation is None:
        raise Http404
    if request.method != "POST" or occupation.is_assessed or request.headers.get("Sec-Fetch-Site") == "cross-site":
        return redirect(occupation)
    try:
        acts.request_occupation(occupation=occupation, sender=sender_of(request))
    except ValidationError as too_many:
        context = {"occupation": occupation, "refusal": too_many.message}
        return render(request, "occupations/requested.html", context, status=429)
    return render(request, "occupations/requested.html", {"occupation": occupation})
