"""Downloading a publisher's file, with its progress shown."""

from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from tqdm import tqdm

from common import http
from common.imports.files import MEGABYTE, SIZE_LIMIT, InputFile

TIME_LIMIT = 600  # Seconds.
WANTS_CONTACT = ". Some publishers want an email address: give one as the contact in Site settings, or in VOLO_CONTACT"


def download(url: str) -> InputFile:
    if not url.lower().startswith(("http://", "https://")):
        raise ValidationError(f"Cannot download {url}: only http and https addresses are read.")
    try:
        answer = _with_progress(url)
    except http.TooLongError:
        raise ValidationError(f"{url} is larger than the limit of {SIZE_LIMIT // MEGABYTE} MB.") from None
    except http.NoAnswerError as error:
        raise _refusal(url, str(error)) from None
    if not answer.ok:
        nameless = answer.status == HTTPStatus.FORBIDDEN and not settings.CONTACT_EMAIL
        advice = WANTS_CONTACT if nameless else ""
        raise _refusal(url, f"it answered with the status {answer.status}{advice}")
    return InputFile(PurePosixPath(unquote(urlsplit(url).path)).name or url, answer.body)


def _with_progress(url: str) -> http.Answer:
    with tqdm(desc="Downloading", unit="B", unit_scale=True, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return http.Client(url, pause=0, time_limit=TIME_LIMIT).get(url, limit=SIZE_LIMIT, progress=show)


def _refusal(url: str, cause: str) -> ValidationError:
    return ValidationError(f"Cannot download {url}: {cause}. You can download it yourself, and import the file.")
