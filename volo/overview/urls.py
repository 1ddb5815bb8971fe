from django.urls import path

from volo.overview import lists, views

urlpatterns = [
    path("", views.overview, name="overview"),
    path("tasks/", lists.tasks, name="overview-tasks"),
    path("jobs/", lists.jobs, name="overview-jobs"),
    path("jobs/assessed/", lists.jobs, {"assessed": True}, name="overview-assessed"),
    path("period/<slug:key>/", lists.period, name="overview-period"),
    path("<slug:slug>.<slug:extension>", views.download, name="overview-chart"),
]
