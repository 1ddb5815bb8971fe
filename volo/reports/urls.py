from django.urls import path

from volo.reports import views

urlpatterns = [path("records/<str:slug>/report/", views.report, name="report")]
