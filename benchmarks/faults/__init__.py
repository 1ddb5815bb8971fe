"""Kills, crowds, outages and failed writes, done to a real server on each database."""

import json
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import sites
from benchmarks.data import in_volo
from benchmarks.editor import Editor, RefusedError, session_cookies
from benchmarks.faults.crowd import PAGES, Crowd, status_of
from benchmarks.postgres import Postgres, postgres
from benchmarks.processes import MANAGE, WORK, Server, Settings, Table, run

EDITORS, READERS, CROWD_SECONDS = 8, 8, 20

# What was seen, and whether the promise held.
Finding = tuple[str, bool]


@dataclass(frozen=True)
class Site:
    home: Path
    settings: Settings
    editors: list[str]
    database: Postgres | None

    def audit(self, crowd: Crowd) -> Finding:
        ledger = self.home / "ledger.json"
        ledger.write_text(json.dumps(crowd.acknowledged))
        report = in_volo(f"from benchmarks.faults.audit import audit; audit({str(ledger)!r})", self.settings)
        lost, half_done = map(int, report.split())
        seen = f"{len(crowd.acknowledged):,} acts acknowledged, {lost} lost, {half_done} half-done"
        return seen, bool(crowd.acknowledged) and not lost and not half_done


def all_faults(*, kills: int) -> Table:
    yield ["Fault", "Database", "Seen", "Promise"]
    broken = False
    with postgres() as own_server:
        for name, database in (("SQLite", None), ("PostgreSQL", own_server)):
            with _site(database) as site:
                faults = {
                    f"{kills} kills amid publishing and importing": _kills(site, kills),
                    f"{EDITORS} editors and {READERS} readers": _crowding(site),
                    "A write fails": _failed_write(site),
                    "Backup and restore while serving": _restore_while_serving(site),
                    **({"The database stops and comes back": _outage(site, database)} if database else {}),
                }
                for fault, steps in faults.items():
                    seen, held = zip(*steps, strict=True)
                    broken |= not all(held)
                    yield [fault, name, "; ".join(seen), "kept" if all(held) else "**broken**"]
    if broken:
        raise SystemExit(f"A promise was broken. The servers' logs are in {WORK}.")


@contextmanager
def _site(database: Postgres | None) -> Iterator[Site]:
    with TemporaryDirectory(dir=WORK) as home:
        settings = {"VOLO_HOME": home, "DATABASE_URL": database.url if database else ""}
        run([*MANAGE, "migrate", "--verbosity=0"], settings)
        in_volo("from benchmarks.register import fill; fill(records=200, occupations=20)", settings)
        yield Site(Path(home), settings, session_cookies(EDITORS, settings), database)


def _kills(site: Site, kills: int) -> Iterator[Finding]:
    crowd, chance = Crowd(), Random(1)
    for _ in range(kills):
        with sites.volo(site.settings) as server, crowd.at_work(server, editors=site.editors[:4]):
            crowd.wait_for_an_act()
            time.sleep(chance.uniform(0, 0.8))
            server.kill()
    yield f"{len(crowd.unanswered)} requests cut off, {len(crowd.refusals)} refused", not crowd.refusals
    yield site.audit(crowd)


def _crowding(site: Site) -> Iterator[Finding]:
    crowd = Crowd()
    with sites.volo(site.settings) as server, crowd.at_work(server, editors=site.editors, readers=READERS):
        time.sleep(CROWD_SECONDS)
    failures = crowd.failures
    locked = server.log.read_text().count("database is locked")
    yield f"{len(crowd.statuses):,} pages read, {failures} errors, {locked} “database is locked”", not failures + locked
    yield site.audit(crowd)


def _failed_write(site: Site) -> Iterator[Finding]:
    with sites.volo(site.settings) as server:
        editor = Editor(server.url, site.editors[0])
        review_page = editor.submit("unwritable")
        try:
            with _unwritable(server, site.database):
                editor.publish(review_page)
        except RefusedError as refusal:
            clear = "Your change could not be saved" in refusal.page
            yield f"{refusal.status}, {'with' if clear else 'without'} advice", refusal.status == 503 and clear
        else:
            yield "acknowledged", False
            return
        before = status_of(server, "/records/unwritable/")
        editor.publish(review_page)
        after = status_of(server, "/records/unwritable/")
        yield f"its page is {before} until it is sent again, then {after}", (before, after) == (404, 200)


@contextmanager
def _unwritable(server: Server, database: Postgres | None) -> Iterator[None]:
    """SQLite meets a limit on file size, as on a full disk. PostgreSQL turns read-only, as after a failover."""

    def refuse_writes(refuse: bool) -> None:
        if database:
            database.execute(f"ALTER SYSTEM SET default_transaction_read_only = {refuse}")
            database.call("pg_ctl", "reload")
            time.sleep(0.5)
        else:
            unlimited = resource.RLIM_INFINITY
            for worker in server.workers:
                resource.prlimit(worker, resource.RLIMIT_FSIZE, (0 if refuse else unlimited, unlimited))

    refuse_writes(True)
    try:
        yield
    finally:
        refuse_writes(False)


def _restore_while_serving(site: Site) -> Iterator[Finding]:
    crowd, file = Crowd(), site.home / "backup.zip"
    with sites.volo(site.settings) as server, crowd.at_work(server, editors=[], readers=2):
        with crowd.at_work(server, editors=site.editors[:2]):
            crowd.wait_for_an_act()
            before_backup = Crowd(acknowledged=list(crowd.acknowledged))
            run([*MANAGE, "backup", file], site.settings)
        editor = Editor(server.url, site.editors[0])
        editor.publish(editor.submit("since-the-backup"))
        before = status_of(server, "/records/since-the-backup/")
        run([*MANAGE, "restore", file, "--replace"], site.settings)
        after = status_of(server, "/records/since-the-backup/")
    site.editors[:] = session_cookies(EDITORS, site.settings)  # A restore signs everybody out.
    failures = crowd.failures
    yield f"{len(crowd.statuses):,} pages read, {failures} errors", not failures
    yield f"a later record goes from {before} to {after}", (before, after) == (200, 404)
    yield site.audit(before_backup)


def _outage(site: Site, database: Postgres) -> Iterator[Finding]:
    crowd, paths = Crowd(), [*PAGES, "/healthz", "/api/v1/records/"]
    with sites.volo(site.settings) as server:
        with crowd.at_work(server, editors=site.editors[:2], readers=4):
            crowd.wait_for_an_act()
            database.stop()
            meanwhile = {status_of(server, path) for path in paths}
            database.start()
            time.sleep(2)
        afterwards = {status_of(server, path) for path in paths * 5}
    failures = {*crowd.statuses, *(refusal.status for refusal in crowd.refusals)} - {200} | meanwhile
    yield f"every failure is {_listed(failures)}", failures == {503} and not crowd.unanswered
    yield f"afterwards {_listed(afterwards)}, with no restart", afterwards == {200}
    yield site.audit(crowd)


def _listed(statuses: set[int]) -> str:
    return " or ".join(map(str, sorted(statuses)))
