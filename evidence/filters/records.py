"""Every filter on records. An entry in `FILTERS` reaches the site, downloads, feeds, the API and the staff's list."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy as _
from django_countries import countries
from django_stubs_ext import StrOrPromise

from common.db.codes import any_of
from evidence.dates import PartialDate
from evidence.filters import counts, look_ups
from evidence.filters.base import Among, Filter
from evidence.filters.newer import NEWER_THAN
from evidence.filters.parameters import NamesField, PeriodField, YesField
from evidence.filters.reviewed import REVIEWED_RECORDS
from evidence.models import Edition, EditionBearing, Effect, Scope
from evidence.models.content import Design
from evidence.public.as_of import as_it_stood
from evidence.public.names import country_name
from evidence.public.occupations.functions import functions, members_of
from evidence.public.periods import began, between, during
from evidence.public.vocabulary import TermName, in_order, vocabulary
from occupations.models import BusinessFunction, Group, Occupation, Task


def _choice_filter(name: str, choices: type[TextChoices], label: StrOrPromise) -> Filter:
    """For a column that holds one of a few choices."""
    return Filter(
        {name: NamesField(label, look_up=look_ups.members(choices))},
        lambda among, chosen: Q(**{f"{name}__in": chosen}),
        title=name,
        choices=lambda: [(each.value, each.value, each.label) for each in choices],
        counts=partial(counts.by_column, name),
    )


def _term_filter(name: str, terms: Callable[[], Mapping[int, TermName]], label: StrOrPromise) -> Filter:
    return Filter(
        {name: NamesField(label, look_up=lambda slugs: {term.slug: term for term in terms().values()})},
        lambda among, chosen: Q(**{f"{name}__in": [term.pk for term in chosen]}),
        title=name,
        choices=lambda: [(term.pk, term.slug, term.name) for term in in_order(terms())],
        counts=partial(counts.by_column, name),
    )


def _groups(label: StrOrPromise, wording: StrOrPromise = "{}") -> NamesField:
    return NamesField(label, wording, look_up=look_ups.members(Group))


def _either(conditions: Iterable[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


def _naming_one_in(among: Among, groups: list[Group]) -> Q:
    return among.naming(as_it_stood(Occupation, among.moment).filter(group__in=groups).values("id"))


def _borrowed_by(among: Among, groups: list[Group]) -> Q:
    return _either(Q(groups__contains=group) & ~_naming_one_in(among, [group]) for group in groups)


def _bearing_on(among: Among, tasks: list[Task], effects: list[Effect]) -> Q:
    bearings = EditionBearing.objects.filter(effect__in=effects or set(Effect) - {Effect.UNTESTED})
    return among.published(Q(pk__in=(bearings.filter(task__in=tasks) if tasks else bearings).values("edition")))


def _published(among: Among, start: PartialDate | None, end: PartialDate | None, first: str) -> Q:
    if not (then := between("published_at", start, end)):
        return Q()
    return among.published(Q(record__in=Edition.objects.filter(then, number=1).values("record")) if first else then)


OCCUPATION = NamesField(
    _("Occupations, by slug"),
    look_up=look_ups.occupations,
    advice=_("Use the last part of the address of an occupation’s page."),
)

FILTERS = [
    Filter(
        {"occupation": OCCUPATION},
        Among.naming,
        title="occupation",
        choices=lambda: Occupation.objects.values_list("pk", "slug", "title"),
        counts=counts.by_occupation,
    ),
    _term_filter("stage", lambda: vocabulary().stages, _("Stages, by slug")),
    _term_filter("technology", lambda: vocabulary().technologies, _("Technologies, by slug")),
    Filter(
        {
            "country": NamesField(
                _("Countries, by two-letter ISO code"),
                look_up=look_ups.countries,
                advice=_("Use a country’s two-letter ISO code, such as IE, US or GB."),
            )
        },
        lambda among, chosen: any_of("countries", (country.slug for country in chosen)),
        title="country",
        choices=lambda: [(code, code, country_name(code)) for code in sorted(countries.countries, key=country_name)],
        counts=counts.by_country,
    ),
    Filter(
        {
            "function": NamesField(
                _("Business functions, by slug: records that name one of their occupations"),
                look_up=lambda slugs: {each.slug: each for each in BusinessFunction.objects.all()},
            )
        },
        lambda among, chosen: among.naming(members_of(chosen, among.moment)),
        title="function",
        choices=lambda: [(each.pk, each.slug, each.title) for each in functions(None).values()],
        counts=partial(counts.by_occupation, path="occupation__functions"),
    ),
    Filter(
        {"group": _groups(_("SOC major groups, such as 43: the record’s own, or those of its occupations"))},
        lambda among, groups: any_of("groups", groups) | _naming_one_in(among, groups),
        title="group",
        choices=lambda: [(each.value, each.value, each.label) for each in Group],
        counts=counts.by_group,
    ),
    Filter(
        {"names_group": _groups(_("Groups in which the record names an occupation"), _("Names a job in {}"))},
        _naming_one_in,
    ),
    Filter(
        {"borrowed_by": _groups(_("Groups that it is about, naming none of their occupations"), _("Borrowed by {}"))},
        _borrowed_by,
    ),
    _choice_filter("scope", Scope, _("Whom the record is about: occupations, groups or all")),
    _choice_filter(
        "design", Design, _("How it was found out: randomised, quasi-experimental, observational, survey, self-report")
    ),
    Filter(
        {
            "task": NamesField(
                _("Tasks that the record tests, as occupation-slug/task-slug"),
                look_up=look_ups.tasks,
                advice=_("Name a task as occupation-slug/task-slug."),
            ),
            "bearing": NamesField(
                _("How it bears on those tasks, or on any: automation, augmentation, against, mixed or untested"),
                look_up=look_ups.members(Effect),
            ),
        },
        _bearing_on,
    ),
    Filter(
        {
            "from": PeriodField(_("Events in or after 2024, 2024-03 or 2024-03-15"), _("From {}")),
            "to": PeriodField(_("Events in or before 2024, 2024-03 or 2024-03-15"), _("To {}")),
            "within": YesField(_("Only events that lie wholly inside those dates"), _("Wholly inside the dates")),
        },
        lambda among, start, end, within: during(start, end, within=bool(within)),
        title="event date",
    ),
    Filter(
        {
            "began_from": PeriodField(
                _("Events whose first day is in or after this year, month or day"), _("Began in or after {}")
            ),
            "began_to": PeriodField(
                _("Events whose first day is in or before this year, month or day"), _("Began in or before {}")
            ),
        },
        lambda among, start, end: began(start, end),
    ),
    Filter(
        {
            "quarter": NamesField(
                _("Quarters in which the event began, as 2025-Q3, or 2025-unknown if it is dated only by year"),
                look_up=look_ups.quarters,
                advice=_("Write a quarter as 2025-Q3, or 2025-unknown for events dated only by year."),
            )
        },
        lambda among, quarters: _either(quarter.holds_event() for quarter in quarters),
    ),
    Filter(
        {
            "published_from": PeriodField(
                _("Editions published in or after this year, month or day (UTC)"), _("Published from {}")
            ),
            "published_to": PeriodField(
                _("Editions published in or before this year, month or day (UTC)"), _("Published to {}")
            ),
            "first_published": YesField(
                _("Put those two dates to each record’s first edition, not to its latest"),
                _("By date of first publication"),
            ),
        },
        _published,
        title="date published",
    ),
    REVIEWED_RECORDS,
    NEWER_THAN,
]
