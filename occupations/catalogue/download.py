import time
from http.client import HTTPException
from pathlib import PurePosixPath
from urllib import request
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.imports.files import MEGABYTE, InputFile, check_size

SILENCE_LIMIT = 30  # Seconds.
TIME_LIMIT = 600
# urlopen's own handlers without those for ftp, file and data, so that no redirect can lead to one.
_HANDLERS = (
    request.ProxyHandler,
    request.UnknownHandler,
    request.HTTPHandler,
    request.HTTPSHandler,
    request.HTTPRedirectHandler,
    request.HTTPDefaultErrorHandler,
    request.HTTPErrorProcessor,
)


def download(url: str) -> InputFile:
    if not url.lower().startswith(("http://", "https://")):
        raise ValidationError(f"Cannot download {url}: only http and https addresses are read.")
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", "VOLO")]
    for handler in _HANDLERS:
        opener.add_handler(handler())

    data, deadline = bytearray(), time.monotonic() + TIME_LIMIT
    try:
        with opener.open(url, timeout=SILENCE_LIMIT) as response:
            check_size(url, response.length or 0)
            with tqdm(desc="Downloading", total=response.length, unit="B", unit_scale=True, disable=None) as bar:
                while chunk := response.read1(MEGABYTE):
                    data += chunk
                    bar.update(len(chunk))
                    check_size(url, len(data))
                    if time.monotonic() > deadline:
                        raise TimeoutError(f"not finished after {TIME_LIMIT} seconds")
            if response.length:
                raise ConnectionError("the connection closed before the end of the file")
    except (OSError, HTTPException, ValueError) as error:
        raise ValidationError(f"Cannot download {url}: {error}. Download it yourself, and import the file.") from None
    return InputFile(PurePosixPath(unquote(urlsplit(url).path)).name or url, bytes(data))
