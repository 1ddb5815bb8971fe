from django.urls import re_path

from common.slugs import SLUG_PATTERN
from volo.pages.cards import views

urlpatterns = [
    re_path(rf"^(?P<kind>\w+)/(?P<slug>{SLUG_PATTERN})/(?P<digest>\w+)\.png\Z", views.card, name="card"),
]
