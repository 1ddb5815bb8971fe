"""Answers that are files, not pages."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def attachment(content: object, media_type: str, filename: str) -> HttpResponse:
    saved_as = content_disposition_header(True, filename)
    return HttpResponse(content, f"{media_type}; charset=utf-8", headers={"Content-Disposition": saved_as})


def xml_text(text: str) -> str:
    """With a space for each character that XML cannot hold, even escaped."""
    return _NOT_XML.sub(" ", text)
