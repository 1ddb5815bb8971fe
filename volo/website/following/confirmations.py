"""The mail that asks whether an address's owner wants to follow."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from volo.website.following.acts import follower_at
from volo.website.following.jobs import in_words
from volo.website.following.mail import MailServerError, Outbox, Outcome, compose
from volo.website.identity import this_site
from volo.website.models import FollowRequest

logger = logging.getLogger(__name__)

# Its one thread starts when it is first needed, so each worker has its own.
_background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="confirmations")


def send_soon(request: FollowRequest) -> None:
    """No reader waits for the mail server, nor can time it. What is not sent now waits for `send_digests`."""
    transaction.on_commit(lambda: _background.submit(_send_in_background, request.pk))


def send_confirmation(request: FollowRequest, outbox: Outbox) -> Outcome:
    jobs = in_words(request.jobs)
    context = {"asked": request, "jobs": jobs, "follower": follower_at(request.email)}
    subject = _("Confirm that you want to follow %(jobs)s on %(site)s") % {"jobs": jobs, "site": this_site().name}
    message = compose("following/confirmation.txt", context, to=request.email, subject=subject)
    row, now = FollowRequest.objects.filter(pk=request.pk), timezone.now()
    outcome = outbox.send(message, claim=lambda: row.to_mail().update(mailed_at=now))
    if outcome == Outcome.PUT_OFF:
        row.filter(mailed_at=now).update(mailed_at=None)
    elif outcome == Outcome.REFUSED:
        row.update(email="")
    return outcome


def _send_in_background(pk: int) -> None:
    try:
        with Outbox() as outbox:
            for request in FollowRequest.objects.to_mail().filter(pk=pk):
                if (outcome := send_confirmation(request, outbox)) not in (Outcome.SENT, Outcome.NOT_OURS):
                    logger.warning("The confirmation of request %s was %s.", pk, outcome.value)
    except MailServerError as error:
        logger.warning("A confirmation waits for send_digests. %s", error)
    except Exception:  # Nothing else would report it.
        logger.exception("The confirmation of request %s failed.", pk)
    finally:
        connection.close()
