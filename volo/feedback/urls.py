from django.urls import path

from volo.feedback import following, reports, requests, suggestions

urlpatterns = [
    path("follow/", following.follow, name="follow"),
    path("follow/confirm/<slug:token>/", following.confirm, name="follow-confirm"),
    path("follow/unsubscribe/<slug:token>/", following.unsubscribe, name="unsubscribe"),
    path("records/<str:slug>/report/", reports.report, name="report"),
    path("occupations/<str:slug>/request/", requests.request_occupation, name="request-occupation"),
    path("records/<str:slug>/editions/<int:number>/report/", reports.report, name="report"),
    path("suggest/", suggestions.suggest, name="suggest"),
]
