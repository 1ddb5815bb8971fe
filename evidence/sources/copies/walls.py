"""Telling a page that stands in front of a document from the document. A number must never be sought in one."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from evidence.identity import words_key
from evidence.sources.checks.missing_pages import PARTS, why_gone
from evidence.sources.copies.parsed import WebPage

SIGN_IN = "the page asks its reader to sign in"
COOKIES = "the page asks for consent to cookies before it shows anything"
CHALLENGE = "the site turns programs away"
PAYWALL = "the page shows only its opening, and the rest is for subscribers"
SHELL = "the page has no text until its scripts are run"

# In characters of the article: the most that a wall says, that a paywall lets through, and that an abstract runs to.
WALL, TEASER, ABSTRACT = 5000, 1500, 6000
# All of these are matched against `words_key`, which has no case or punctuation.
_IN = r"(?:sign|log)(?:g?ed)? ?(?:in|on)"
_HEADINGS = {
    SIGN_IN: rf"(?:please |user |member |institutional )?{_IN}(?: required| or \w+| to (?:\w+ ?){{1,4}})?",
    COOKIES: r"before you continue(?: to .*)?|cookies? (?:consent|wall|required|absent|disabled)|we value your privacy",
    CHALLENGE: r"just a moment|attention required|access denied|are you a (?:robot|human)|pardon our interruption"
    r"|(?:security|bot|human) (?:check|verification)|checking your browser.*|request rejected|(?:403 )?forbidden",
}
# What a wall must say somewhere, and what most of its lines are about.
_TALK = {
    SIGN_IN: (rf"{_IN} to|(?:please|must|must be|need to) {_IN}|your password", rf"{_IN}|password|account|subscri"),
    COOKIES: (
        r"(?:we|site|website|partners) (?:\w+ ){0,3}uses? cookies|(?:accept|enable|allow|reject) (?:all|cookies)",
        r"cookie|consent|partners|privacy|personali[sz]ed|(?:accept|reject) all",
    ),
    CHALLENGE: (
        r"(?:you are|you re) (?:a human|human|not a robot)|unusual (?:traffic|activity)|enable javascript and cookies",
        r"human|robot|unusual|javascript|browser|security|captcha",
    ),
    SHELL: (r"(?:enable|requires?|turn on) javascript|javascript is (?:required|disabled)", r"javascript|browser"),
}
_JOIN = rf"(?:subscribe|register|{_IN}|become a (?:member|subscriber)|create (?:a free|an) account)"
_READ_ON = r"to (?:(?:continue|keep) reading|(?:read|unlock) (?:the (?:full|rest)|this (?:article|story)))"
_PAYWALL = re.compile(
    rf"{_JOIN} (?:\w+ ){{0,5}}{_READ_ON}|{_READ_ON} (?:\w+ ){{0,5}}{_JOIN}|subscribe to (?:continue|read|unlock)"
    r"|this (?:article|story|content|post) is (?:\w+ ){0,3}(?:to|for) (?:\w+ )?(?:subscribers|members)"
)
_WALL_ADDRESSES = {
    SIGN_IN: re.compile(r"\b(?:log-?in|sign-?in|sso|idp)(?:[./]|$)"),
    COOKIES: re.compile(r"\b(?:consent|cookie-?(?:wall|absent|consent))(?:[./]|$)"),
}
_SECTION = re.compile(r"(?:[\divx.]+ )?(?:results|discussion|conclusions?|methods|findings)\b.{0,30}")


def why_walled(page: WebPage, trail: Sequence[str], titles: Sequence[str]) -> str:
    """Empty if it seems to be the document."""
    text = f"{page.article}\n{page.rest}"
    if cause := why_gone(page.headed("title", "h1", "h2"), text, trail, titles):
        return cause
    if len(page.article) < WALL:
        is_headed_as_cited = any(words_key(title) in words_key(each) for title in titles for each in page.headed("h1"))
        if not is_headed_as_cited and (cause := _by_address(trail) or _by_heading(page) or _by_talk(page)):
            return cause
    if len(page.article) < TEASER and not is_abstract(page) and _PAYWALL.search(words_key(text[:50_000])):
        return PAYWALL
    if page.is_shell:
        return SHELL
    return "" if text.strip() else "it has no text"


def is_abstract(page: WebPage) -> bool:
    """A paper's page that does not hold the paper."""
    headings = [words_key(each) for each in page.headed("h1", "h2", "h3")]
    has_abstract, has_sections = "abstract" in headings, any(map(_SECTION.fullmatch, headings))
    if len(page.article) < ABSTRACT:
        return page.is_scholarly or has_abstract
    # Its references may be what makes it long.
    return page.is_scholarly and has_abstract and not has_sections


def _by_address(trail: Sequence[str]) -> str:
    places = [f"{parts.hostname}{parts.path}".lower() for parts in map(urlsplit, trail)]
    led_to = (
        cause for cause, wall in _WALL_ADDRESSES.items() if wall.search(places[-1]) and not wall.search(places[0])
    )
    return next(led_to, "") if places else ""


def _by_heading(page: WebPage) -> str:
    # A page's first <h1> may head a box for signing in, beside an article.
    heads = page.headed("title")[:1] + (page.headed("h1") if len(page.headed("h1")) == 1 else [])
    parts = [words_key(part) for head in heads for part in PARTS.split(head)]
    return next((cause for cause, says in _HEADINGS.items() if any(re.fullmatch(says, part) for part in parts)), "")


def _by_talk(page: WebPage) -> str:
    lines = [words_key(line) for line in page.article.split("\n")]
    for cause, (says, is_about) in _TALK.items():
        talk = sum(len(line) for line in lines if re.search(is_about, line))
        if talk > 0.7 * sum(map(len, lines)) and any(re.search(says, line) for line in lines):
            return cause
    return SIGN_IN if page.asks_for_password and len(page.article) < 200 else ""
