"""The form, and the two pages that links in mail lead to. Scanners open every link, so only a POST changes anything."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from common.forms import cleaned
from evidence.filters.records import OCCUPATION
from occupations.models import Occupation
from volo.feedback.senders import sender_of
from volo.web.addresses import with_query
from volo.web.parameters import read
from volo.web.routes import takes
from volo.website.following import acts, is_offered
from volo.website.following.addresses import AddressField
from volo.website.following.confirmations import send_soon
from volo.website.following.jobs import in_words, jobs_named
from volo.website.models import Follower, FollowRequest
from volo.website.models.follower import EVERYTHING


class FollowForm(forms.Form):
    occupation = forms.CharField(
        label=_("What to follow"),
        help_text=_("For a job that is not listed, use “Follow this job” on its page."),
        required=False,
        widget=forms.Select,
    )
    email = AddressField(
        label=_("Your email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})
        jobs = {*jobs_named([self["occupation"].value() or ""]), *Occupation.objects.for_a_menu()}
        menu = [(job.slug, job.title) for job in sorted(jobs, key=lambda job: job.title.casefold())]
        self.fields["occupation"].widget.choices = [(EVERYTHING, _("Everything in the register")), *menu]

    def clean_occupation(self) -> str:
        if not (slug := self.cleaned_data["occupation"]):
            return EVERYTHING
        if not (found := jobs_named([slug])):
            raise ValidationError(_("That job is not in the register. Choose one from the list."))
        return found[0].slug


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@takes("occupation", "sent")
def follow(request: HttpRequest) -> HttpResponse:
    if not is_offered():
        return render(request, "following/not_offered.html", status=404)
    jobs = read(request.GET, "occupation", OCCUPATION)
    posted = cleaned(request.POST) if request.method == "POST" else None
    form, status = FollowForm(posted, initial={"occupation": jobs[0].slug if jobs else EVERYTHING}), 200
    if form.is_valid():
        email, job = form.cleaned_data["email"], form.cleaned_data["occupation"]
        try:
            send_soon(acts.ask_to_follow(email=email, job=job, sender=sender_of(request)))
            return redirect(with_query(reverse("follow"), {"occupation": job, "sent": 1}))
        except ValidationError as too_many:
            form.add_error(None, too_many)
            status = 429
    context = {"form": form, "job": jobs[0] if jobs else None, "sent": posted is None and "sent" in request.GET}
    return render(request, "following/form.html", context, status=status)


# Here and below, the token in the path is the secret, so no cookie is needed. A mail provider's POST has none.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    asked = FollowRequest.objects.current().filter(token=token).first()
    if asked and asked.follower:
        jobs = in_words([each.job for each in asked.follower.follows.all()])
        return render(request, "following/confirmed.html", {"follower": asked.follower, "jobs": jobs})
    if not asked or not asked.email:
        return render(request, "following/expired.html", status=404)
    if request.method == "POST":
        acts.confirm(token=token)
        return redirect(asked.confirm_path)
    return render(request, "following/confirm.html", {"jobs": in_words(asked.jobs)})


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """It works even once mail is switched off. RFC 8058 forbids answering the POST with a redirect."""
    followers = Follower.objects.filter(token=token)
    if request.method == "POST" and (follower := followers.first()):
        if "stop" in request.POST:
            acts.stop_following(follower=follower, job=str(cleaned(request.POST)["stop"]))
        else:
            acts.unsubscribe(follower=follower)
    if not (follower := followers.first()):
        return render(request, "following/left.html")
    slugs = [each.job for each in follower.follows.all()]
    context = {"jobs": jobs_named(slugs), "everything": EVERYTHING in slugs, "stopped": request.method == "POST"}
    return render(request, "following/unsubscribe.html", context)
