"""Bringing what is stored into line with one of the Commission's files, by writing only what differs."""

from collections.abc import Callable, Mapping

from common.db.syncing import sync_rows
from common.imports.runs import ImportReport
from occupations.esco.parsing import EscoFile
from occupations.models import Concept, ConceptFile, ConceptLabel, ConceptLink


def load_esco(file: EscoFile, *, on_new_titles: Callable[[], object]) -> ImportReport:
    changes: dict[str, tuple[int, Mapping[str, int]]] = {}
    if file.concepts:
        columns = ["uri", "code", "title"]
        changes["codes"] = len(file.concepts), sync_rows(Concept, columns, file.concepts, scheme=file.scheme)
    if file.labels:
        columns = ["uri", "text", "preferred"]
        changes["titles"] = len(file.labels), sync_rows(ConceptLabel, columns, file.labels, language=file.language)
    if file.links:
        changes["links"] = len(file.links), sync_rows(ConceptLink, ["onet_code", "uri", "relation"], file.links)
    if not ConceptFile.objects.filter(name=file.name, version=file.version).exists():
        ConceptFile.objects.update_or_create(name=file.name, defaults={"version": file.version})

    report = ImportReport()
    for noun, (rows, counts) in changes.items():
        report.counts.update({noun: rows, **{f"{noun} {how}": count for how, count in counts.items()}})
    if any(any(counts.values()) for _, counts in changes.values()):
        on_new_titles()
    return report
