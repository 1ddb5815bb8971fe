"""What holds for every form, in the admin and out of it."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest, QueryDict

from common.prose import without_controls


class UncutRenderer(DjangoTemplates):
    """Leaves out `maxlength`, with which a browser cuts pasted text and says nothing. The field itself refuses it."""

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> Any:
        if "widget" in context:
            context["widget"]["attrs"].pop("maxlength", None)
        return super().render(template_name, context, request)


def cleaned(posted: QueryDict) -> QueryDict:
    """What was posted, without control characters. A password is whatever was typed."""
    data = posted.copy()
    for name, values in posted.lists():
        if "password" not in name:
            data.setlist(name, [without_controls(value) for value in values])
    return data
