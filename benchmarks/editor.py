"""An editor, working through the admin's own forms."""

import html
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from benchmarks.data import in_volo
from benchmarks.processes import MANAGE, PATIENCE_SECONDS, Command, Settings

RECORDS = "/admin/evidence/record/"
CSRF_SECRET = "b" * 32
IMPORT_ROWS = 20
SIGN_IN = """
from django.test import Client
from accounts.models import User
for name in {names!r}:
    account, _ = User.objects.get_or_create(username=name, is_staff=True, is_superuser=True)
    client = Client()
    client.force_login(account, "django.contrib.auth.backends.ModelBackend")
    print(client.cookies["sessionid"].value)
"""


def session_cookies(count: int, settings: Settings, manage: Command = MANAGE) -> list[str]:
    """Of that many accounts, each with every right."""
    sessions = in_volo(SIGN_IN.format(names=[f"editor-{number}" for number in range(count)]), settings, manage)
    return [f"sessionid={session}; csrftoken={CSRF_SECRET}" for session in sessions.split()]


class RefusedError(Exception):
    def __init__(self, status: int, page: str) -> None:
        reasons = " ".join(re.findall(r'<ul class="(?:errorlist|messagelist).*?</ul>', page, re.DOTALL)) or page
        super().__init__(f"{status}: {' '.join(re.sub('<.*?>', ' ', reasons).split())[:1000]}")
        self.status, self.page = status, page


@dataclass(frozen=True)
class Editor:
    """Each method returns only once the site has acknowledged the act."""

    url: str
    cookie: str

    def submit(self, slug: str) -> str:
        """Writes and submits a record. Returns the address of its review page."""
        fields = {"slug": slug, "headline": slug, "event_date": "2024-03", "scope": "occupations", "_submit": ""}
        fields |= dict.fromkeys(["applies", "means", "not_shown", "to_check", "citations-0-read"], "Some words.")
        # The first of each, in the synthetic register.
        fields |= dict.fromkeys(["stage", "technology", "occupations", "interpreted_by"], "1")
        fields |= dict.fromkeys(["citations-0-source", "citations-0-verified_by", "bearings-0-task"], "1")
        fields |= {"citations-0-tier": "primary", "bearings-0-effect": "automation"}
        for rows, count in {"citations": 1, "bearings": 1, "findings": 0, "measures": 0}.items():
            fields |= {f"{rows}-TOTAL_FORMS": str(count), f"{rows}-INITIAL_FORMS": "0"}
        return self._send(f"{RECORDS}add/", fields)

    def publish(self, review_page: str) -> None:
        self._send(review_page, {"decision": "publish"})

    def retract(self, review_page: str) -> None:
        record = review_page.removeprefix(RECORDS).partition("/")[0]
        self._send(f"{RECORDS}{record}/retract/", {"note": "It did not happen."})

    def import_drafts(self, batch: str) -> None:
        rows = "".join(f"{batch} row {n},occupation-1,{batch} source {n}\n" for n in range(IMPORT_ROWS))
        part = 'Content-Disposition: form-data; name="file"; filename="drafts.csv"'
        upload = f"--edge\r\n{part}\r\n\r\nheadline,occupations,source_title\n{rows}\r\n--edge--\r\n"
        _, preview = self._post(f"{RECORDS}import/", upload, "multipart/form-data; boundary=edge", expected=200)
        if not (previewed := re.search(r'name="previewed" value="(.*?)"', preview)):
            raise RefusedError(200, preview)
        self._send(f"{RECORDS}import/", {"previewed": html.unescape(previewed[1]), "_confirm": ""})

    def _send(self, path: str, fields: dict[str, str]) -> str:
        return self._post(path, urlencode(fields), "application/x-www-form-urlencoded", expected=302)[0]

    def _post(self, path: str, body: str, content_type: str, *, expected: int) -> tuple[str, str]:
        headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF_SECRET, "Content-Type": content_type}
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST", path, body, headers)
            response = connection.getresponse()
            location, page = response.getheader("Location", ""), response.read().decode()
        if response.status != expected or "/login/" in location:
            raise RefusedError(response.status, page)
        return location, page
