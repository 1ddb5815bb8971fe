"""The public templates, in templates/public/, are Jinja2's. The admin's are Django's own."""

import re
from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

import jinja2
from django.conf import settings
from django.http import HttpRequest
from django.template.backends import jinja2 as backend
from django.templatetags.static import static
from django.test.signals import template_rendered
from django.utils import translation
from django.utils.html import urlize
from django.utils.text import normalize_newlines
from markupsafe import Markup, escape

from common.addresses import path_of
from occupations.catalogue import queries
from occupations.models import Group
from volo.pages import template_helpers as helpers
from volo.pages.evidence_countries import short_name
from volo.web.addresses import dated, with_query
from volo.website import following, identity, markdown

gettext = cache(translation.gettext)  # The site has one language.
static_url = cache(static)
_BLANK_LINES = re.compile("\n\n+")


class Context(jinja2.runtime.Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Most calls only look up words or an address, which is quicker than asking whether they want the context."""
        if function is gettext or function is path_of or function is static_url:
            return function(*args)
        return super().call(function, *args, **kwargs)


class Environment(jinja2.Environment):
    context_class = Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, which every import and include reads much faster than the usual ChainMap."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> jinja2.Environment:
    """There is no context processor, so the 500 page, which has no request, can use it too."""
    # As in Django's own templates, whatever is missing is empty.
    options.update(autoescape=True, undefined=jinja2.ChainableUndefined, extensions=["jinja2.ext.i18n"])
    env = Environment(**options)
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(
        _=gettext,
        gettext=gettext,
        ngettext=translation.ngettext,
        language=settings.LANGUAGE_CODE,
        url=path_of,
        static=static_url,
        querystring=querystring,
        this_site=identity.this_site,
        site_if_possible=identity.site_if_possible,
        last_known_site=identity.last_known_site,
        can_follow=following.is_offered,
        navigation=helpers.navigation,
        catalogue_releases=queries.releases,
        related_occupations=helpers.related_occupations,
    )
    env.filters.update(
        byline=helpers.byline,
        country=short_name,
        dated=dated,
        group_name=lambda code: Group(code).label if code else "",
        intcomma="{:,}".format,
        is_over=helpers.is_over,
        json_ld=helpers.json_ld,
        linebreaks=linebreaks,
        linebreaksbr=linebreaksbr,
        markdown=markdown.to_html,
        on_site=helpers.on_site,
        one_line=lambda block: Markup(" ".join(str(escape(block)).split()).replace('"', "&quot;")),
        period=helpers.period,
        truncatewords=truncatewords,
        urlize=lambda text: Markup(urlize(text, nofollow=True, autoescape=True)),
    )
    return env


def querystring(request: HttpRequest, **changes: object) -> str:
    """The request's own, with those changes. An empty value takes a parameter off."""
    return with_query("", {**dict(request.GET.lists()), **changes})


def linebreaksbr(text: str) -> Markup:
    return Markup(_escaped_lines(text).replace("\n", "<br>"))


def linebreaks(text: str) -> Markup:
    """Blank lines make paragraphs."""
    paragraphs = (each.replace("\n", "<br>") for each in _BLANK_LINES.split(_escaped_lines(text)))
    return Markup("<p>" + "</p>\n\n<p>".join(paragraphs) + "</p>")


def truncatewords(text: str, count: int) -> str:
    words = text.split(maxsplit=count)
    return " ".join(words[:count]) + (" …" if len(words) > count else "")


def _escaped_lines(text: str) -> str:
    return str(escape(normalize_newlines(text) if "\r" in text else text))


class Template(backend.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> Any:
        # As Django's own engine does under test, so that the test client has a response's context.
        template_rendered.send(self, template=self.template, context=context or {})
        return super().render(context, request)


class Jinja2(backend.Jinja2):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
