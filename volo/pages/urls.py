from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path


def unbuilt(request: HttpRequest, **kwargs: str) -> HttpResponse:
    return HttpResponse("Not built yet.", status=501)


# Slugs may be in any script.
_SLUG = r"(?P<slug>[-\w]+)"
_EDITION = rf"records/{_SLUG}/editions/(?P<number>[0-9]{{1,9}})"

urlpatterns = [
    path("", unbuilt, name="home"),
    path("occupations/", unbuilt, name="occupations"),
    re_path(rf"^occupations/{_SLUG}/\Z", unbuilt, name="occupation"),
    path("records/", unbuilt, name="records"),
    re_path(rf"^records/{_SLUG}/\Z", unbuilt, name="record"),
    re_path(rf"^{_EDITION}/\Z", unbuilt, name="edition"),
    path("method/", unbuilt, name="method"),
    path("changes/", unbuilt, name="changes"),
]
