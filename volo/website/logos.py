"""Turns an uploaded picture into a small PNG. Only its pixels are kept, so nothing in the file can reach a browser."""

from hashlib import sha256
from io import BytesIO
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 4000 * 4000
# Several times the size at which it is shown, for sharp screens.
LARGEST_KEPT = (640, 160)
# Of 255. A logo that has nothing darker is lost on the page.
PALEST_SEEN = 235
TOO_PALE = "That picture would not show on the light ground that a logo has here. Choose a dark or coloured version."
UNREADABLE = "That is not a whole PNG, JPEG, WebP or GIF picture. If your logo is an SVG or a PDF, export it as a PNG."
TOO_LARGE = f"That picture has more than {MOST_PIXELS // 10**6} million pixels. Export a smaller one."


class Picture(NamedTuple):
    png: bytes = b""
    width: int = 0
    height: int = 0

    @property
    def digest(self) -> str:
        return sha256(self.png).hexdigest()[:16] if self.png else ""


def redrawn(file: IO[bytes]) -> Picture:
    from PIL import Image, ImageOps  # Here, so that only a worker that is sent a logo loads it.

    try:
        with Image.open(file, formats=FORMATS) as opened:
            # Only the header has been read so far. A JPEG, such as a phone's, can be decoded at a fraction of its size.
            opened.draft(None, (max(LARGEST_KEPT), max(LARGEST_KEPT)))
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except Exception:  # Pillow has no one error for a damaged file.
        raise ValidationError(UNREADABLE) from None
    # A transparent margin would only make it small.
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(LARGEST_KEPT)
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    if not any(on_white.histogram()[:PALEST_SEEN]):
        raise ValidationError(TOO_PALE)
    picture.info.clear()
    picture.save(png := BytesIO(), "PNG")
    return Picture(png.getvalue(), *picture.size)
