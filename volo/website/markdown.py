"""Editors' Markdown as HTML. Raw HTML stays text, and nothing in it can run a script or load from another site."""

import re
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A link that begins in any other way stays as it was typed.
_SAFE_LINK = re.compile(r"https?://|mailto:|tel:|[/#]", re.IGNORECASE)


def to_html(text: str, top_level: int = 2) -> Markup:
    """Its largest heading becomes one of `top_level`, so that it sits under the page's own."""
    parser = _parser()
    tokens = parser.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    sizes = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(top_level + sizes.index(token.tag), 6)}"
    for token in tokens:
        # How a table's column is aligned, which the content security policy would refuse.
        token.attrs.pop("style", None)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Here, so that a worker starts without it.
    from markdown_it.common.utils import escapeHtml

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return _SAFE_LINK.match(url) is not None

    parser = Parser("js-default", {"html": False, "breaks": True})
    parser.add_render_rule("image", lambda renderer, tokens, index, *rest: escapeHtml(tokens[index].content))
    # A wide table scrolls by itself, and the keyboard must be able to reach what scrolls.
    parser.add_render_rule("table_open", lambda *token: '<table tabindex="0">')
    return parser
