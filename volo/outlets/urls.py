from django.http import HttpRequest, HttpResponse
from django.urls import path


def unbuilt(request: HttpRequest, **kwargs: str) -> HttpResponse:
    return HttpResponse("Not built yet.", status=501)


urlpatterns = [
    path("records.csv", unbuilt, name="records-csv"),
    path("records.atom", unbuilt, name="records-feed"),
    path("changes.atom", unbuilt, name="changes-feed"),
    path("occupations/<str:slug>.atom", unbuilt, name="occupation-feed"),
    path("data/", unbuilt, name="data"),
    path("data/register.zip", unbuilt, name="bundle"),
]
