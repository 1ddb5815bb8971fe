"""What each model says of itself: whether readers can see its rows, and whether those may be rewritten.

The page cache's triggers, the freezing triggers and the roles' permissions are all made from these declarations.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.apps import AppConfig, apps
from django.conf import settings
from django.core import checks
from django.db.models import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, kw_only=True)
class Frozen:
    """The finer terms on which a table is frozen. Each `no_…` is SQL on the OLD or NEW row that refuses the write."""

    # The fields that may be given a value later, and those that may change at any time. No other may.
    set_once: tuple[str, ...] = ()
    changeable: tuple[str, ...] = ()
    no_update: tuple[str, ...] = ()
    no_insert: str = ""
    no_delete: str = "TRUE"


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """A model's decorator. A subclass does not inherit it, so that no table goes without being thought about."""

    # Whether a public answer reads the table. Where only some rows are public, the SQL that is true of such a `{row}`.
    public: bool | str
    # Whether the database refuses to change or delete a row, whatever program tries.
    frozen: bool | Frozen
    # By many-to-many field, where its link table needs finer terms than a plain yes or no like its model's.
    links: Mapping[str, "Declaration"] = field(default_factory=dict)

    def __call__(self, model: type[M]) -> type[M]:
        _declared[model] = self
        return model


_declared: dict[type[Model], Declaration] = {}


def declaration_of(model: type[Model]) -> Declaration | None:
    """A proxy, a link table and a history go with the model that they belong to. A library's models have none."""
    model = model._meta.concrete_model or model
    # simple-history names a history's model in `instance_type`, and Django a link table's in `auto_created`.
    subject, owner = getattr(model, "instance_type", None), model._meta.auto_created
    if subject and (said := declaration_of(subject)):
        return Declaration(public=said.public, frozen=False)
    if isinstance(owner, type) and (said := declaration_of(owner)):
        name = next(each.name for each in owner._meta.many_to_many if each.remote_field.through is model)
        return said.links.get(name, Declaration(public=bool(said.public), frozen=bool(said.frozen)))
    return _declared.get(model)


def declarations() -> dict[type[Model], Declaration]:
    return {model: said for model in apps.get_models(include_auto_created=True) if (said := declaration_of(model))}


def check_declarations(app_configs: Iterable[AppConfig] | None, **options: Any) -> list[checks.CheckMessage]:
    return [
        checks.Error(
            "This model does not say whether it is public, and whether it is frozen.",
            hint="Decorate it with common.db.declarations.Declaration(public=…, frozen=…).",
            obj=model,
            id="common.E001",
        )
        for app in app_configs or apps.get_app_configs()
        if app.name.partition(".")[0] in settings.PROJECT_PACKAGES
        for model in app.get_models()
        if model._meta.managed and not declaration_of(model)
    ]
