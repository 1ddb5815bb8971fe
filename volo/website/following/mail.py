"""Handing mail to the server at most once, and knowing whether it was taken.

Django's backend does not say how far a failed message got. So it opens the connection, and the three steps of SMTP are
taken here. A server's own words may quote the address, so only their code is ever passed on.
"""

import smtplib
from collections.abc import Callable
from contextlib import suppress
from email.generator import BytesGenerator
from email.utils import formataddr, parseaddr
from enum import Enum
from io import BytesIO
from typing import Any, Self

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.smtp import EmailBackend as SmtpBackend
from django.core.mail.message import sanitize_address
from django.template.loader import render_to_string

from volo.website.identity import this_site


class Outcome(Enum):
    SENT = "sent"
    # The server has said that it did not take it: for good, or for now.
    REFUSED = "refused"
    PUT_OFF = "put off"
    # The line was lost as the text went. It may have been taken, so it must not be sent again.
    IN_DOUBT = "in doubt"
    # Another process had sent it, or its reader had just left.
    NOT_OURS = "no longer due"


class MailServerError(Exception):
    """It can take no mail at present. Nothing was claimed."""


def compose(template: str, context: dict[str, Any], *, to: str, subject: str, html: str = "") -> EmailMessage:
    """`html` is the template of a formatted version. Links are made with `origin`."""
    context = context | {"origin": settings.SITE_URL, "site": this_site(), "subject": subject}
    shown_as, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    message = EmailMultiAlternatives(
        " ".join(subject.split()),
        render_to_string(template, context),
        formataddr((shown_as or this_site().name, sanitize_address(address, "utf-8"))),
        [to],
        headers={"Auto-Submitted": "auto-generated"},
    )
    if html:
        message.attach_alternative(render_to_string(html, context), "text/html")
    return message


class Outbox:
    """One connection for many messages. It opens when it is first needed, and again if it was lost."""

    def __init__(self) -> None:
        self._backend = get_connection()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._hang_up()

    def send(self, message: EmailMessage, claim: Callable[[], object]) -> Outcome:
        """`claim` must note for good that the message has gone, or answer false if it is no longer to go.

        It is called at the last moment before the text leaves. Undo it if the outcome is REFUSED or PUT_OFF.
        """
        if not isinstance(self._backend, SmtpBackend):
            return Outcome.SENT if claim() and self._backend.send_messages([message]) else Outcome.NOT_OURS
        outcome = _deliver(self._begin(self._backend, message), message.to[0], _as_bytes(message), claim)
        if outcome != Outcome.SENT:
            self._hang_up()
        return outcome

    def _begin(self, backend: SmtpBackend, message: EmailMessage) -> smtplib.SMTP:
        # Twice, since a server may end a connection that has carried its share of messages.
        for _attempt in range(2):
            try:
                backend.open()
                assert backend.connection
                backend.connection.ehlo_or_helo_if_needed()
                code, _words = backend.connection.mail(message.from_email)
                if code == 250:
                    return backend.connection
                fault = f"It refused the sender, VOLO_MAIL_FROM, with the code {code}."
            except smtplib.SMTPResponseException as error:
                fault = f"It answered with the code {error.smtp_code}. Check EMAIL_URL."
            except OSError as error:
                fault = f"It could not be reached: {error}."
            self._hang_up()
        raise MailServerError(f"The mail server is taking no mail. {fault}")

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._backend.close()


def _as_bytes(message: EmailMessage) -> bytes:
    """With headers as long as SMTP allows, so that no mail program has to unfold the link to unsubscribe."""
    text = BytesIO()
    BytesGenerator(text, mangle_from_=False, maxheaderlen=998).flatten(message.message(), linesep="\r\n")
    return text.getvalue()


def _deliver(server: smtplib.SMTP, to: str, text: bytes, claim: Callable[[], object]) -> Outcome:
    try:
        code, _words = server.rcpt(to)
    except OSError:
        return Outcome.PUT_OFF
    if _outcome(code) != Outcome.SENT:
        return _outcome(code)
    if not claim():
        return Outcome.NOT_OURS
    try:
        return _outcome(server.data(text)[0])
    except smtplib.SMTPDataError as error:
        return Outcome.REFUSED if error.smtp_code >= 500 else Outcome.PUT_OFF
    except OSError:
        return Outcome.IN_DOUBT


def _outcome(code: int) -> Outcome:
    return {2: Outcome.SENT, 4: Outcome.PUT_OFF, 5: Outcome.REFUSED}.get(code // 100, Outcome.IN_DOUBT)
