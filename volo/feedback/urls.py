from django.urls import path

from volo.feedback import reports, requests, suggestions

urlpatterns = [
    path("records/<str:slug>/report/", reports.report, name="report"),
    path("occupations/<str:slug>/request/", requests.request_occupation, name="request-occupation"),
    path("records/<str:slug>/editions/<int:number>/report/", reports.report, name="report"),
    path("suggest/", suggestions.suggest, name="suggest"),
]
