"""The trial itself, which runs inside VOLO on an empty register and prints its tables as JSON."""

import io
import json
import sys
import time
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import compress
from pathlib import Path
from random import Random
from statistics import median
from threading import Thread

import pypdfium2 as pdfium
from django.core.management import call_command
from django.template.defaultfilters import pluralize
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from benchmarks.copies.articles import Article, Asked, altered, articles_in, f1, refurnished, revised
from benchmarks.verdicts import at_least, at_most
from evidence import acts
from evidence import models as m
from evidence.sources.lookups import Sought, lookups_of
from volo.server.setup import migrate

ALTERED, PAGES, REVIEWS = 1000, 300, 30
# It says nothing that could help to find a number.
OF = "something"
Rows = list[list[str]]
served: dict[str, bytes] = {}


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200 if self.path in served else 404)
        self.end_headers()
        self.wfile.write(served.get(self.path, b""))

    def log_message(self, format: str, *args: object) -> None:
        pass


class Trial:
    def __init__(self, folder: Path, address: str) -> None:
        self.folder, self.address = folder, address
        self.user = User.objects.create_superuser("editor")
        self.editor = m.Contributor.for_user(self.user)
        self.articles = articles_in(folder / "articles")
        self.figures = {each: figure for each in self.articles if (figure := each.figure_to_cite())}
        self.sources = {each: self.serve(each.name, each.html.encode()) for each in self.articles}
        for article, source in self.sources.items():
            cited = [self.figures[article].value] if article in self.figures else []
            acts.publish(self.submit(source, cited), by=self.editor)
        self.pdfs = {file.name: self.serve(file.name, file.read_bytes()) for file in sorted(folder.glob("pdfs/*.pdf"))}
        self.report = self.serve("report.pdf", _long_report(folder))
        for source in (*self.pdfs.values(), self.report):
            acts.publish(self.submit(source, []), by=self.editor)
        _copy_sources()
        self.copies = m.Copy.objects.best_by_source(m.Source.objects.values_list("pk", flat=True))
        self.figures = {each: figure for each, figure in self.figures.items() if self.sources[each].pk in self.copies}

    def serve(self, name: str, content: bytes) -> m.Source:
        served[f"/{name}"] = content
        return acts.add_source(source=m.Source(title=name, url=f"{self.address}/{name}"))

    def submit(self, source: m.Source, values: list[str]) -> m.Edition:
        today = timezone.localdate()
        record = m.Record(
            headline=f"A record of {source.title[:8].replace('.', ' ')}x",
            stage=m.Stage.objects.first(),
            technology=m.Technology.objects.first(),
            event_date="2024",
            scope=m.Scope.ALL,
            interpreted_by=self.editor,
            interpreted_on=today,
            **dict.fromkeys(m.PROSE_SECTIONS, "Of 1,250 people, 16.9% said so and 4.5% did not."),
        )
        acts.create_draft(
            record=record,
            occupations=[],
            bearings=[],
            citations=[
                m.Citation(source=source, tier="primary", verified_by=self.editor, verified_on=today, read="All")
            ],
            measures=[m.Measure(source=source, value=value, of=OF, where="The text") for value in values],
            by=self.editor,
        )
        return acts.submit(record=record, by=self.editor)

    def found(self, article: Article, sought: list[Sought]) -> list[bool]:
        if not (copy := self.copies.get(self.sources[article].pk)):
            return [False] * len(sought)
        lookups = lookups_of({copy: sought})
        return [bool(lookups[copy, each].found) for each in sought]

    def text(self, article: Article, **which: bool) -> str:
        pages = m.CopyPage.objects.filter(copy=self.copies.get(self.sources[article].pk), **which)
        return "\n".join(pages.values_list("text", flat=True))

    def finding(self) -> Rows:
        alone: list[tuple[Asked, bool]] = []
        quoted: list[bool] = []
        wrong: set[tuple[int, str]] = set()
        chance = Random(0)
        for place, article in enumerate(self.articles):
            numbers, page = article.numbers(), f"{article.true_text}\n{self.text(article)}"
            alone += zip(numbers, self.found(article, [Sought(each.value, OF) for each in numbers]), strict=True)
            quoted += self.found(article, [Sought(each.value, OF, each.quote) for each in numbers])
            wrong |= {(place, value) for each in numbers for value in altered(each.value, page, chance)}
        chosen = chance.sample(sorted(wrong), min(ALTERED, len(wrong)))
        mistaken = []
        for place, article in enumerate(self.articles):
            sought = [Sought(value, OF) for at, value in chosen if at == place]
            mistaken += [f"{each.value} in {article.name}" for each in compress(sought, self.found(article, sought))]
        _list("Not found", (asked.quote for asked, found in alone if not found))
        _list("Wrongly found", mistaken)
        shares = {
            "True numbers, by their value alone": [found for _, found in alone],
            "True numbers, with a quote": quoted,
        }
        copied = sum(source.pk in self.copies for source in self.sources.values())
        score = f1([(each.true_text, self.text(each, is_rest=False)) for each in self.articles])
        return [
            ["", "Of", "Result"],
            ["Pages that gave a copy", str(len(self.articles)), str(copied)],
            *(
                [f"{name}: % found", str(len(each)), at_least(100 * sum(each) / len(each), 99)]
                for name, each in shares.items()
            ),
            ["Altered numbers found", f"{len(chosen):,}", at_most(len(mistaken), 0)],
            ["F1 of the article’s text", str(len(self.articles)), at_least(score, 0.95)],
        ]

    def reading_pdfs(self) -> Rows:
        outcomes = {
            name: f"{copy.page_count} page{pluralize(copy.page_count)}"
            if (copy := self.copies.get(source.pk))
            else str(source.copy_attempt)
            for name, source in self.pdfs.items()
        }
        return [["File", "Gave"], *map(list, outcomes.items())]

    def reviewing(self) -> Rows:
        """Two records that differ only in whether their source has a copy. CPU time, so that other work counts less."""
        values = ["1", "2", "4", "8.9 million", "83.9", "16.9%", "$1.2bn", "43,949", "two thirds", "10–20%"]
        client, pages, submitting = Client(), [], []
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        for source in acts.add_source(source=m.Source(title="Never copied")), self.report:
            started = time.process_time()
            edition = self.submit(source, values)
            submitting.append(time.process_time() - started)
            pages.append(reverse("admin:evidence_record_review", args=[edition.record_id, edition.pk]))

        def cost(page: str) -> float:
            started = time.process_time()
            assert client.get(page).status_code == 200
            return time.process_time() - started

        # Another edition's page, so that neither of the two pays for compiling the templates.
        cost(reverse("admin:evidence_record_review", args=m.Edition.objects.values_list("record", "pk").earliest("pk")))
        runs = [[cost(page) for page in pages] for _ in range(REVIEWS)]
        without, copied = map(median, zip(*runs, strict=True))
        size = sum(map(len, self.copies[self.report.pk].pages.values_list("text", flat=True)))
        return [
            ["CPU milliseconds", "No copy", f"{PAGES} pages, {size:,} characters", "× no copy"],
            ["Review", f"{1000 * without:.0f}", f"{1000 * copied:.0f}", at_most(copied / without, 1.5)],
            ["Its first opening", *(f"{1000 * each:.0f}" for each in runs[0]), at_most(runs[0][1] / runs[0][0], 1.5)],
            ["Drafting and submitting, which looks up", *(f"{1000 * each:.0f}" for each in submitting), ""],
        ]

    def noticing(self) -> Rows:
        at_first = self.raised()
        served.update({f"/{each.name}": refurnished(each.html).encode() for each in self.figures})
        _copy_sources("--refresh")
        needless = self.raised() - at_first
        _list("Raised needlessly", m.SourceAlert.objects.values_list("detail", flat=True))
        served.update({f"/{each.name}": revised(each.html, figure).encode() for each, figure in self.figures.items()})
        _copy_sources("--refresh")
        missed = {self.sources[each].pk for each in self.figures} - (self.raised() - at_first - needless)
        _list(
            "Not raised",
            (
                f"{cited.quote} in {each.name}"
                for each, cited in self.figures.items()
                if self.sources[each].pk in missed
            ),
        )
        return [
            ["Pages whose figure is cited", "Of", "Result"],
            ["Raised by the first copy", str(len(self.figures)), at_most(len(at_first), 0)],
            ["Raised by new menus, dates and advertisements", str(len(self.figures)), at_most(len(needless), 0)],
            ["Not raised by a changed figure", str(len(self.figures)), at_most(len(missed), 0)],
        ]

    def raised(self) -> set[int]:
        return set(m.SourceAlert.objects.values_list("source", flat=True))


def _list(fault: str, cases: Iterable[str]) -> None:
    for case in cases:
        print(f"{fault}: {case}", file=sys.stderr)


def _copy_sources(*options: str) -> None:
    call_command("copy_sources", *options, stdout=io.StringIO(), stderr=io.StringIO())


def _long_report(folder: Path) -> bytes:
    """Those of the PDFs that are typeset papers, over and over."""
    report = pdfium.PdfDocument.new()
    papers = [pdfium.PdfDocument(folder / "pdfs" / name) for name in ("multicolumn.pdf", "pdflatex-4-pages.pdf")]
    while len(report) < PAGES:
        for paper in papers:
            if wanted := list(range(min(len(paper), PAGES - len(report)))):
                report.import_pages(paper, wanted)
    report.save(file := io.BytesIO())
    return file.getvalue()


def main(folder: str) -> None:
    migrate()
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        trial = Trial(Path(folder), f"http://127.0.0.1:{server.server_port}")
        tables = {
            "Finding numbers": trial.finding(),
            "PDFs": trial.reading_pdfs(),
            "Review": trial.reviewing(),
            "Noticing changes": trial.noticing(),
        }
        server.shutdown()
    print(json.dumps(tables))
