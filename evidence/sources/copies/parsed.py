"""What the parsers hand back from their child process. They are apart from it, so that no web worker imports them."""

from typing import Any, NamedTuple


class Pdf(NamedTuple):
    pages: list[str]
    metadata: dict[str, Any]


class WebPage(NamedTuple):
    """Or plain text, which is all `article`."""

    article: str
    rest: str
    metadata: dict[str, Any]
    is_markup: bool = False
    # Its <title> and each heading down to <h3>, with their tags.
    headings: tuple[tuple[str, str], ...] = ()
    # Addresses as the page gives them, which may be relative.
    pdf_url: str = ""
    forwards_to: str = ""
    is_scholarly: bool = False
    asks_for_password: bool = False
    # It has scripts, and next to no words outside its links.
    is_shell: bool = False

    def headed(self, *tags: str) -> list[str]:
        return [text for tag, text in self.headings if tag in tags]
