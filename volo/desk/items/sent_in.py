"""What others have sent in, and what the regular checks have found."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format

from common.prose import ProseFormField
from common.seen import stamp
from evidence import acts
from evidence.acts.correcting import as_corrected
from evidence.admin.alerts import records_citing
from evidence.admin.assessments.addresses import draft_url
from evidence.admin.assessments.state import Subject
from evidence.admin.work_queue import Choice, Item
from evidence.assessments.differences import differences
from evidence.models import AlertKind, AssessmentDraft, Correction, DraftStatus, Report, SourceAlert, Watch
from evidence.records.comparison import compare
from volo.desk.items.parts import Case, Happening, NoteForm, link, page

RECORDS_SHOWN = 12


class OutcomeForm(forms.Form):
    outcome = ProseFormField(label="What you did about it", rows=1)


class DismissalForm(forms.Form):
    note = ProseFormField(label="Why, if you dismiss it", required=False, rows=1)


def assessment_item(case: Case, draft: AssessmentDraft) -> Item:
    subject = Subject.of_draft(draft)
    plan, is_waiting = subject.now, draft.status == DraftStatus.WAITING
    choices = [link("Amend", "e", draft_url(draft))]
    # Anything less needs a tick or a repair, which only its own screen takes.
    is_whole = all(task.judgement or plan.live.has_task(task.slug) for task in plan.page.current_tasks)
    if is_waiting and is_whole and not (subject.is_stale or plan.problems()):
        done = f"Published: {draft}"
        choices.insert(
            0, Choice("publish", "Publish", "a", lambda _: acts.publish_assessment(draft=draft, by=case.by), done)
        )
    choices += case.refusals(draft, ["withdraw" if draft.proposed_by == case.by else "send-back"])

    def happened() -> Iterator[Happening]:
        job = plan.occupation
        what = f"{draft.proposed_by} drafted it on {date_format(draft.received_at.date())}"
        yield Happening(what, job or "", job.get_absolute_url() if job else "")
        if draft.note and not is_waiting:
            yield Happening(f"{draft.decided_by} sent it back", detail=draft.note)
        if subject.is_stale:
            yield Happening("The register has changed since", detail=" ".join(plan.changes_since(subject.written)))

    return Item(
        str(draft),
        case.tray.why,
        choices,
        seen=stamp(draft),
        form=NoteForm,
        details=lambda: {
            "happened": list(happened()),
            "earlier": subject.earlier if is_waiting else None,
            "missing": [problem.message for problem in plan.problems()],
            "concerns": plan.warnings(),
            "differences": list(differences(subject.live, subject.page)),
            "frame": page("assessmentdraft_preview", draft.pk),
        },
    )


def correction_item(case: Case, correction: Correction) -> Item:
    record, what = correction.record, f"{correction.by} offered it on {date_format(correction.offered_at.date())}"
    accept = link("Review and accept", "a", page("correction_change", correction.pk))
    return Item(
        str(correction),
        case.tray.why,
        [accept, *case.refusals(correction, ["send-back", "decline"])],
        seen=stamp(correction),
        form=NoteForm,
        details=lambda: {
            "happened": [Happening(what, record, page("record_change", record.pk), correction.public_note)],
            "differences": compare(record, as_corrected(correction)[0]),
            "frame": page("record_preview", record.pk),
        },
    )


def report_item(case: Case, report: Report) -> Item:
    edition, pk = report.edition, report.edition.record_id
    choices = [
        Choice(
            "close",
            "Close it",
            "a",
            lambda data: acts.close_report(report=report, by=case.by, **data),
            f"Closed: {report}",
        ),
        link("Correct the record", "e", page("record_change", pk)),
    ]
    if case.may("retract_record") and edition.record.editions.live().exists():
        choices.append(link("Put up a notice", "n", page("record_notice", pk)))
    what = (
        f"{report.contact or 'A reader'} wrote on {date_format(report.received_at.date())}, of edition {edition.number}"
    )
    shown = {
        "happened": [Happening(what, edition, page("record_change", pk), report.text)],
        "frame": page("record_preview", pk, edition.pk),
    }
    return Item(str(report), case.tray.why, choices, form=OutcomeForm, details=lambda: shown)


def gravest_first(alerts: QuerySet[SourceAlert]) -> list[int]:
    return [pk for pk, kind in sorted(alerts.values_list("pk", "kind"), key=lambda row: AlertKind.values.index(row[1]))]


def alert_item(case: Case, alert: SourceAlert) -> Item:
    source, own_page = page("source_change", alert.source_id), page("sourcealert_change", alert.pk)
    if alert.offers_a_copy:
        done = f"Readers now see the archive copy of “{alert.source.title}”."
        main = Choice(
            "accept", "Accept the copy", "a", lambda _: acts.accept_archive_copy(alert=alert, by=case.by), done
        )
    elif alert.kind == AlertKind.RETRACTION and case.may("retract_source"):
        main = link("Mark retracted", "r", page("source_retract", alert.source_id))
    elif alert.is_about_a_work:
        main = link("Compare the passages" if alert.kind == AlertKind.CHANGED else "Warn readers", "e", own_page)
    else:
        main = link("Mend the link", "e", source)
    dismiss = Choice(
        "dismiss",
        "Dismiss",
        "d",
        lambda data: acts.dismiss_alert(alert=alert, by=case.by, **data),
        f"Dismissed. {alert}",
    )

    def happened() -> Iterator[Happening]:
        yield Happening(f"Checked {alert.subject}", alert.source, source, alert.detail)
        yield from (Happening(str(change)) for change in alert.changes.all() if str(change) not in alert.detail)
        if alert.link:
            what = "The notice" if alert.is_about_a_work else "An archive copy. Check that it shows the document"
            yield Happening(what, alert.link, alert.link)
        for record in records_citing(alert.source_id)[:RECORDS_SHOWN]:
            yield Happening("Cited by", record, page("record_change", record.pk))

    return Item(
        str(alert),
        case.tray.why,
        [main, dismiss],
        seen=stamp(alert),
        form=DismissalForm,
        details=lambda: {"happened": list(happened())},
    )


def watch_item(case: Case, watch: Watch) -> Item:
    def turn_off(nothing: dict[str, Any]) -> None:
        watch.is_on = False
        acts.save_watch(watch=watch)

    form = page("watch_change", watch.pk)
    choices = [link("Mend it", "e", form), Choice("off", "Turn it off", "d", turn_off, f"Turned off: {watch}")]
    since = date_format(watch.failing_since.date()) if watch.failing_since else "lately"
    shown = {"happened": [Happening(f"Failing since {since}", watch.query, form, watch.failure)]}
    return Item(str(watch), case.tray.why, choices, seen=stamp(watch.terms), details=lambda: shown)
