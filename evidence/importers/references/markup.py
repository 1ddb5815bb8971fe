"""Titles as plain text, without the HTML, JATS and MathML in which Zotero and Crossref wrap them."""

import html
import re

SUPERSCRIPT = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
SUBSCRIPT = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")

_PREFIX = re.compile(r"(</?)(?:mml|jats):")
_ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*)?"
_HTML = "i|b|u|em|strong|sub|sup|scp|span|tt|ovl"
_JATS = "italic|bold|sc|underline|monospace|roman|p|title|inline-formula|inline-graphic|alternatives|tex-math|ext-link"
_MATHML = "math|semantics|m(?:i|n|o|text|row|style|space|padded|sub|sup|subsup|frac|sqrt|over|under|fenced)"
# Only these: a title may well speak of <C> or say that p<0.05.
_TAG = re.compile(rf"</?(?:{_HTML}|{_JATS}|{_MATHML}){_ATTRIBUTES}\s*/?>")
_PREFIXED_TAG = re.compile(r"</?(?:mml|jats):[^<>]*>")
_FORMULA = re.compile(r"<math[\s>].*?</math>", re.DOTALL)
# A formula may be given a second time, in TeX.
_IN_TEX_TOO = re.compile(r"<(annotation|tex-math)[\s>][^<]*(?:<!\[CDATA\[.*?]]>\s*)?</\1>", re.DOTALL)
_TOKEN = r"<m(?:[ino]|text)\b[^<>]*>[^<>]*</m(?:[ino]|text)>"
_PART = rf"{_TOKEN}|<mrow>(?:{_TOKEN})*</mrow>"
_TWO_PARTS = re.compile(rf"<(msup|mfrac){_ATTRIBUTES}>({_PART})({_PART})</\1>")
_RAISED = re.compile(r"(?<=[0-9])<sup>([-−+]?[0-9]+)</sup>")


def without_markup(text: str) -> str:
    if "<" in text:
        text = _PREFIXED_TAG.sub(lambda tag: _known(_PREFIX.sub(r"\1", tag[0])), text)
        text = _IN_TEX_TOO.sub("", text) if _FORMULA.search(text) else text
        text = _FORMULA.sub(lambda formula: _TWO_PARTS.sub(_joined, re.sub(r">\s+<", "><", formula[0])), text)
        # Or 10⁶ would become 106.
        text = _TAG.sub("", _RAISED.sub(lambda power: power[1].translate(SUPERSCRIPT), text))
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _known(tag: str) -> str:
    return tag if _TAG.fullmatch(tag) or "annotation" in tag else ""


def _joined(pair: re.Match[str]) -> str:
    first, second = _TAG.sub("", pair[2]), _TAG.sub("", pair[3])
    return f"{first}/{second}" if pair[1] == "mfrac" else first + second.translate(SUPERSCRIPT)
