from django.urls import path

from volo.reports import requests, views

urlpatterns = [
    path("records/<str:slug>/report/", views.report, name="report"),
    path("occupations/<str:slug>/request/", requests.request_occupation, name="request-occupation"),
    path("records/<str:slug>/editions/<int:number>/report/", views.report, name="report"),
]
