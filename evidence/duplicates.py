"""Finding the source that is already on file for a document."""

from django.db.models import Q

from evidence.identity import identifier_key, url_key
from evidence.models import Source, SourceAlias


def on_file(source: Source) -> Source | None:
    """Another source for the same document, or the one that such a source was merged into."""
    identifier, address = identifier_key(source.identifier, source.url), url_key(source.url)
    if identifier or address:
        tests = [Q(identifier_key=identifier)] if identifier else []
        if address:
            # Different identifiers are different sources, even at one URL.
            tests += [Q(url_key=address, identifier_key="")] + ([] if identifier else [Q(url_key=address)])
    else:
        # A title alone is too weak: every firm has an “Annual report”.
        year = Q(published__startswith=source.published[:4]) if source.published else Q(published="")
        tests = [Q(year, title__iexact=source.title, publisher__iexact=source.publisher)]

    for test in tests:
        if found := Source.objects.filter(test).exclude(pk=source.pk).order_by("pk").first():
            return found
        if alias := SourceAlias.objects.filter(test).exclude(source=source.pk).select_related("source").first():
            return alias.source
    return None
