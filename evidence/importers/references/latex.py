"""LaTeX as plain text, with every word and sign kept."""

import logging
import re
from typing import Any

from django.core.exceptions import ValidationError
from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from evidence.importers.references.markup import SUBSCRIPT, SUPERSCRIPT

logging.getLogger("pylatexenc").setLevel(logging.ERROR)

# What pylatexenc lacks or would drop: each command's arguments, and the text that it stands for.
_COMMANDS = {
    **{name: ("", name) for name in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "ConTeXt")},
    **dict.fromkeys(("enquote", "mkbibquote", "textquote"), ("*{", "“%(2)s”")),
    **dict.fromkeys(("mbox", "hbox", "textsf", "texttt", "textup", "textmd", "textnormal", "url"), ("{", "%s")),
    **dict.fromkeys(("mkbibemph", "mkbibitalic", "mkbibbold", "NoCaseChange", "nolinkurl", "uline"), ("{", "%s")),
    **dict.fromkeys(("href", "foreignlanguage"), ("{{", "%(2)s")),
    **dict.fromkeys(("em", "it", "bf", "sc", "sl", "rm", "sf", "tt", "itshape", "bfseries", "scshape"), ("", "")),
    **dict.fromkeys(("relax", "protect", "xspace", "allowbreak", "nobreak", "/", "@", "-"), ("", "")),
    "noopsort": ("{", ""),
    "texorpdfstring": ("{{", "%(1)s"),
    "mkbibparens": ("{", "(%s)"),
    "textless": ("", "<"),
    "textgreater": ("", ">"),
    "textbar": ("", "|"),
    "textunderscore": ("", "_"),
    "pounds": ("", "£"),
    **dict.fromkeys(("cite", "citep", "citet"), ("*[[{", "[%(4)s]")),
    "slash": ("", "/"),
    "hyphen": ("", "-"),
}
_SCRIPTS = {"textsuperscript": SUPERSCRIPT, "textsubscript": SUBSCRIPT}
_SPECIAL = re.compile(r"[\\~$`]|--|''|\{\{\{")
# People leave these bare. LaTeX would drop a % with the rest of the title, and take the ~ of “~5%” for a space.
_BARE = re.compile(r"(?<!\\)(?:[%&]|\$(?=[0-9][^$]*(?:$|\$[0-9])))")
_ROUGHLY = re.compile(r"(?<![^\s({])~(?=[0-9\\$£€])")
_ADDRESS = re.compile(r"https?://[^\s{}\\]+")
_TILDE = r"\textasciitilde{}"

_GRAMMAR, _MEANINGS = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
_GRAMMAR.add_context_category(
    "volo",
    prepend=True,
    macros=[
        *(MacroSpec(name, arguments) for name, (arguments, _) in _COMMANDS.items()),
        *(MacroSpec(name, "{") for name in _SCRIPTS),
    ],
)
_MEANINGS.add_context_category(
    "volo", prepend=True, macros=[latex2text.MacroTextSpec(name, text) for name, (_, text) in _COMMANDS.items()]
)


# pylatexenc has no annotations, which mypy would hold against every call to an inherited method.
_Base: Any = latex2text.LatexNodes2Text


class _Writer(_Base):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(latex_context=_MEANINGS, math_mode="verbatim")
        self.unknown: list[str] = []

    def macro_node_to_text(self, node: latexwalker.LatexMacroNode) -> str:
        name = node.macroname
        if name in _SCRIPTS:
            return str(self.nodelist_to_text(node.nodeargd.argnlist)).translate(_SCRIPTS[name])
        if _MEANINGS.get_macro_spec(name) is None:
            self.unknown.append(f"\\{name}")
            arguments = node.nodeargd.argnlist if node.nodeargd else []
            return f"\\{name} {self.nodelist_to_text([each for each in arguments if each])}"
        text = str(super().macro_node_to_text(node))
        # LaTeX swallows the space after a command. That suits “Stra\ss e”, but not “\LaTeX at work”.
        is_word_or_sign = len(text) > 1 or (text and not text.isalpha())
        return text + node.macro_post_space if is_word_or_sign and not node.nodeargd.argnlist else text


def to_text(latex: str) -> tuple[str, list[str]]:
    """The text, and the commands in it that are unknown and so are kept as they were written."""
    if not _SPECIAL.search(latex):
        return re.sub("[{}]", "", latex), []
    writer = _Writer()
    escaped = _ADDRESS.sub(lambda url: url[0].replace("--", "-{}-").replace("~", _TILDE), latex)
    escaped = _ROUGHLY.sub(lambda _: _TILDE, _BARE.sub(r"\\\g<0>", escaped))
    try:
        return str(writer.latex_to_text(escaped, latex_context=_GRAMMAR)), writer.unknown
    except (RecursionError, LookupError, TypeError, AttributeError, ValueError):
        raise ValidationError(f"The LaTeX in “{latex[:60]}” cannot be read.") from None
