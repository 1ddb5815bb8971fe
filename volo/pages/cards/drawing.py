"""A card's picture: the site's name, any warnings, the finding, and below it what that rests on."""

from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from volo.overview.chart_files import PALETTE
from volo.pages.cards.card import Card
from volo.pages.cards.typesetting import BOLD, SANS, SERIF, Block, fitted, legible

LEFT, RIGHT = 64, Card.width - 64
WIDTH = RIGHT - LEFT
# From the top: the middle of the masthead, where the finding may begin, and where the panel below it does.
MASTHEAD, TOP, PANEL = 62, 108, 448
MOST_BLOCKS = 14


def draw(card: Card, logo: bytes = b"") -> bytes:
    picture = Image.new("RGB", (card.width, card.height), PALETTE["paper"])
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, card.width, 11), PALETTE[card.standing.colour])
    _masthead(pen, card, left=_paste_logo(picture, logo) if logo else LEFT)
    _finding(pen, card, top=_warnings(pen, card) if card.warnings else TOP)
    _panel(pen, card)
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _write(pen: ImageDraw.ImageDraw, block: Block, x: float, top: float, colour: str, align: str = "l") -> None:
    for place, line in enumerate(block.lines):
        pen.text((x, top + (place + 0.5) * block.leading), line, PALETTE[colour], block.font, anchor=f"{align}m")


def _paste_logo(picture: Image.Image, png: bytes) -> int:
    """Returns where the name may begin."""
    logo = Image.open(BytesIO(png)).convert("RGBA")
    logo.thumbnail((200, 56))
    picture.paste(logo, (LEFT, MASTHEAD - logo.height // 2), logo)
    return LEFT + logo.width + 18


def _masthead(pen: ImageDraw.ImageDraw, card: Card, left: int) -> None:
    name = fitted(card.site, SERIF, (36, 30, 26), RIGHT - 200 - left)
    kicker = fitted(card.kicker, SANS, (28,), 180)
    _write(pen, name, left, MASTHEAD - name.height / 2, "ink")
    _write(pen, kicker, RIGHT, MASTHEAD - kicker.height / 2, "muted", "r")


def _warnings(pen: ImageDraw.ImageDraw, card: Card) -> int:
    """Returns where the finding may begin."""
    x, size = float(LEFT), 28 if len(card.warnings) < 4 else 24
    for colour, text in card.warnings:
        words = fitted(text, BOLD, (size,), WIDTH)
        pen.rounded_rectangle((x, TOP, x + words.width + 32, TOP + 46), 6, PALETTE[colour])
        _write(pen, words, x + 16, TOP + 22 - words.height / 2, "paper")
        x += words.width + 44
    return TOP + 58


def _finding(pen: ImageDraw.ImageDraw, card: Card, top: int) -> None:
    room = PANEL - 20 - top
    title = card.title if legible(card.title, SERIF) else _("Open the link to read this")
    if legible(card.finding, SANS):
        heading = fitted(title, SERIF, (60, 52, 46, 40, 34), WIDTH, 96, 1.16)
    else:
        heading = fitted(title, SERIF, (68, 60, 54, 48, 42, 36), WIDTH, room, 1.16)
    body = fitted(card.finding, SANS, (36, 33, 30, 27, 24), WIDTH, room - heading.height - 12)
    # A little above the middle looks like the middle.
    y = top + (room - heading.height - 12 - body.height) * 0.4
    _write(pen, heading, LEFT, y, "ink")
    _write(pen, body, LEFT, y + heading.height + 12, "ink")


def _panel(pen: ImageDraw.ImageDraw, card: Card) -> None:
    pen.rectangle((0, PANEL, card.width, card.height), PALETTE["wash"])
    pen.line((0, PANEL, card.width, PANEL), PALETTE["rule"], 2)
    middle, x = PANEL + 40, LEFT
    blocks = card.blocks if len(card.blocks) <= MOST_BLOCKS else ()
    for colour, is_evidenced in blocks:
        box = (x, middle - 11, x + 24, middle + 13)
        pen.rounded_rectangle(box, 3, PALETTE[colour if is_evidenced else "paper"], PALETTE[colour], 2)
        x += 29
    x += 10 if blocks else 0
    date = fitted(card.date, BOLD, (28, 24), 440)
    standing = fitted(card.standing.text, BOLD, (34, 28, 24), RIGHT - x - date.width - 24)
    _write(pen, standing, x, middle - standing.height / 2, card.standing.colour)
    _write(pen, date, RIGHT, middle - date.height / 2, "ink", "r")
    weight = fitted(card.weight, SANS, (28, 26, 22), WIDTH, 62, 1.2)
    _write(pen, weight, LEFT, PANEL + 66, "ink")
    _write(pen, fitted(card.credit, SANS, (26,), WIDTH), LEFT, PANEL + 70 + weight.height, "muted")
