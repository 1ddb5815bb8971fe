from django.contrib import admin

from evidence.models import Source
from occupations.admin_base import RegisterAdmin


@admin.register(Source)
class SourceAdmin(RegisterAdmin[Source]):
    list_display = ["title", "publisher", "published", "identifier"]
    search_fields = ["title", "publisher", "identifier", "url"]
