from django.urls import path

from volo.search import views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("search/tasks/", views.search_tasks, name="search-tasks"),
    path("search/occupations/", views.search_occupations, name="search-occupations"),
    path("search/suggestions/", views.suggestions, name="search-suggestions"),
]
