"""A real SMTP server on loopback, which can refuse, put off, hang up or stall when it is told to."""

import asyncio
import re
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.servers import free_port

SITE_URL = "https://register.example"


class MailServer:
    def __init__(self):
        self.port, self.received = free_port(), []
        # By address, a reply to give in place of 250, or "hang up". `at_data` may also say "stall".
        self.at_rcpt, self.at_data = {}, {}
        self.stalled, self.may_go_on = threading.Event(), threading.Event()
        self.controller = None

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="mail.example")
        self.controller.start()

    def stop(self):
        self.may_go_on.set()
        if self.controller:
            self.controller.stop()
        self.controller = None

    def taken(self):
        """The messages since it was last asked."""
        messages, self.received = self.received, []
        return messages

    async def handle_RCPT(self, server, session, envelope, address, options):
        if (reply := self.at_rcpt.get(address)) == "hang up":
            server.transport.close()
        envelope.rcpt_tos.append(address)
        return reply or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        reply = self.at_data.get(envelope.rcpt_tos[0])
        if reply and reply[0].isdigit():
            return reply
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        if reply == "hang up":
            server.transport.close()
        elif reply == "stall":
            self.stalled.set()
            await asyncio.to_thread(self.may_go_on.wait)
        return "250 OK"


def serving_mail(settings):
    server = MailServer()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, SITE_URL
    settings.DEFAULT_FROM_EMAIL = "desk@register.example"
    server.start()
    yield server
    server.stop()


def text_of(message, kind="plain"):
    return message.get_body([kind]).get_content().replace("\r\n", "\n")


def path_in(message, kind):
    """Of its link to `confirm` or `unsubscribe`."""
    return re.search(rf"{re.escape(SITE_URL)}(/follow/{kind}/\w+/)", text_of(message))[1]
