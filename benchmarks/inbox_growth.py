"""What the inbox costs as it fills. The register is empty, so that nothing else hides the leads' share."""

import json
import re
import time
from collections.abc import Callable
from html import unescape
from random import Random
from typing import Any

from django.db import connection
from django.db.models import Model
from django.test import Client

from accounts.models import User
from benchmarks.verdicts import at_most
from benchmarks.wording import Writer
from common.db.locking import register_lock
from common.seen import stamp
from evidence import acts
from evidence.models import Contributor, Lead, LeadOrigin, LeadStatus, OriginKind, Token
from occupations.models import Occupation
from volo.server.setup import migrate

FEW, MANY = 1000, 100_000
REQUESTS = 20
INBOX = "/admin/evidence/lead/"


def main() -> None:
    migrate()
    account = User.objects.create_user("editor", is_staff=True, is_superuser=True)
    editor = Contributor.for_user(account)
    acts.issue_token(token=(token := Token(contributor=editor, label="Benchmark")), by=editor)
    client = Client(headers={"Authorization": f"Bearer {token.secret}"})
    client.force_login(account, "django.contrib.auth.backends.ModelBackend")
    _fill(editor)
    few = _costs(client)
    _multiply()
    many = _costs(client)
    rows = [[name, f"{few[name]:.1f}", f"{many[name]:.1f}", at_most(many[name] / few[name], 2)] for name in few]
    print(json.dumps([["CPU milliseconds", f"{FEW:,} leads", f"{MANY:,} leads", "× as much"], *rows]))


@register_lock()
def _fill(editor: Contributor) -> None:
    """All are open but one in twenty, which is kept."""
    write = Writer(chance := Random(23))
    jobs = [Occupation.objects.create(title=f"Occupation {number}") for number in range(20)]
    leads = Lead.objects.bulk_create(
        Lead(
            title=write.line(10),
            url=f"https://example.org/{number}",
            abstract=write.prose(7),
            authors=[write.name(), write.name()],
            score=chance.random(),
            why=write.line(5),
        )
        for number in range(FEW)
    )
    LeadOrigin.objects.bulk_create(LeadOrigin(lead=lead, kind=OriginKind.FILE, name="A file") for lead in leads)
    acts.suggest_occupations(suggestions={lead.pk: [chance.choice(jobs).pk] for lead in leads}, suggested_from="made")
    acts.decide_open_leads(leads=leads[::20], status=LeadStatus.KEPT, by=editor)


@register_lock()
def _multiply() -> None:
    for shift in range(FEW, MANY, FEW):
        _copy(Lead, "id", shift, score=f"score * {1 - shift / MANY / 100}")
        _copy(LeadOrigin, "lead_id", shift)
        _copy(Lead.occupations.through, "lead_id", shift)


def _copy(model: type[Model], lead: str, shift: int, **changed: str) -> None:
    """The first leads' rows again, for the leads whose ids are that much higher."""
    columns = {field.attname: f'"{field.column}"' for field in model._meta.fields if not field.primary_key}
    columns |= {lead: f"{lead} + {shift}", **changed}
    table, names, values = model._meta.db_table, '", "'.join(columns), ", ".join(columns.values())
    with connection.cursor() as cursor:
        cursor.execute(f'INSERT INTO {table} ("{names}") SELECT {values} FROM {table} WHERE {lead} <= {FEW}')


def _costs(client: Client) -> dict[str, float]:
    second_page = INBOX + unescape(re.findall(r'rel="next" href="(.*?)"', client.get(INBOX).text)[0])
    waiting = iter(Lead.objects.filter(status=LeadStatus.OPEN)[100 : 100 + REQUESTS])

    def dismiss() -> Any:
        pressed = {"decision": "dismiss", "seen": stamp(lead := next(waiting))}
        return client.post(f"{INBOX}{lead.pk}/decide/", pressed, headers={"X-Requested-With": "fetch"})

    return {
        "The inbox": _cost(lambda: client.get(INBOX)),
        "Its second page": _cost(lambda: client.get(second_page)),
        "A decision": _cost(dismiss),
        "The desk": _cost(lambda: client.get("/admin/")),
        "API list": _cost(lambda: client.get("/api/v1/leads/")),
    }


def _cost(request: Callable[[], Any]) -> float:
    """The least, since whatever else the machine is doing only adds to it."""
    times = []
    for _ in range(REQUESTS):
        started = time.process_time()
        if (status := request().status_code) != 200:
            raise SystemExit(f"A request was answered with {status}.")
        times.append(1000 * (time.process_time() - started))
    return min(times)
