"""Working through a queue one item at a time: what it is, why it is here, a few decisions with keys, then the next.

Each item has its own address, so Back and a second tab show it as it is now. An item that one editor has open is not
handed to another, and one that they skip is not handed to them again until they ask.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common.db.locking import register_lock
from common.once import RESUME
from evidence.admin.base import attempt
from evidence.models import QueuePlace

HELD_FOR = timedelta(minutes=30)
SKIPPED_FOR = timedelta(hours=12)
SKIP = "skip"
GONE = "That item is no longer there, so nothing was done to it."
OVERTAKEN = "It changed while you had it open, so nothing was done. Here it is as it is now."


class Choice(NamedTuple):
    """A button. It does `act` with the form's cleaned data and moves on, or else leads to `url`."""

    name: str
    label: str
    key: str = ""
    act: Callable[[dict[str, Any]], object] | None = None
    # Said afterwards, above the next item. So it should name this one.
    done: str = ""
    url: str = ""
    moves_on: bool = True


@dataclass(frozen=True)
class Item:
    title: str
    why: str
    # The first is the main one. Skip, with the key S, is added to them.
    choices: Sequence[Choice]
    # The stamp of what is shown. An act gets it back from `seen(request)`.
    seen: str = ""
    form: type[forms.Form] = forms.Form
    # More for the template. It is asked only when the page is drawn.
    details: Callable[[], Mapping[str, Any]] = dict


class WorkQueue:
    """Route it twice under one name, with and without `<slug:key>/`. The view checks rights, and calls `respond`."""

    # Editors share places in the queues that have the same name.
    name: str
    title: str
    template = "admin/evidence/work_queue.html"
    # Its fields are read from the address, which keeps them from item to item.
    narrowing_form: ClassVar[type[forms.Form]] = forms.Form

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.user = request, cast(User, request.user)
        self.narrowing = self.narrowing_form(request.GET)
        if not self.narrowing.is_valid():
            raise BadRequest(self.narrowing.errors.as_text())

    def keys(self) -> Sequence[str]:
        """The items that wait, first first."""
        raise NotImplementedError

    def item(self, key: str) -> Item | None:
        """Whether or not it still waits. None if there is no such thing."""
        raise NotImplementedError

    def total(self) -> int | None:
        """With those that are done, where the queue knows of them."""
        return None

    def respond(self, key: str = "") -> HttpResponse:
        if not key:
            return self._begin()
        if (item := self.item(key)) is None:
            messages.warning(self.request, GONE)
            return self._move_on()
        form = item.form(self.request.POST if self.request.method == "POST" else None)
        if form.is_bound and (onwards := self._decide(key, item, form)):
            return onwards
        is_waiting = key in self._waiting
        rival = self._hold(key) if is_waiting else None
        return self._page(item=item, form=form, is_waiting=is_waiting, rival=rival, **item.details())

    def url(self, key: str = "") -> str:
        route = self.request.resolver_match
        assert route
        kwargs = {name: value for name, value in route.kwargs.items() if name != "key"} | ({"key": key} if key else {})
        chosen = {name: value for name in self.narrowing.fields if (value := self.request.GET.get(name))}
        return reverse(route.view_name, kwargs=kwargs, query=chosen)

    @cached_property
    def _waiting(self) -> Sequence[str]:
        """Not to be asked before an act."""
        return self.keys()

    def _begin(self) -> HttpResponse:
        if self.request.method == "POST":
            self._places().filter(user=self.user, is_skipped=True).delete()
            return self._move_on()
        if key := self._take_next():
            return redirect(self.url(key))
        skipped = set(self._places().filter(user=self.user, is_skipped=True).values_list("item", flat=True))
        mine = len(skipped.intersection(self._waiting))
        return self._page(skipped=mine, with_others=len(self._waiting) - mine)

    def _decide(self, key: str, item: Item, form: forms.Form) -> HttpResponse | None:
        pressed = self.request.POST.get("decision")
        if RESUME in self.request.POST:
            return None
        if pressed == SKIP:
            if key in self._waiting:
                self._place(key, is_skipped=True)
            return self._move_on()
        choice = next((each for each in item.choices if each.name == pressed), None)
        if choice is None or (act := choice.act) is None:
            form.add_error(None, OVERTAKEN)
        elif attempt(self.request, form, lambda: act(form.cleaned_data), choice.done):
            return self._move_on() if choice.moves_on else redirect(self.url(key))
        return None

    def _move_on(self) -> HttpResponse:
        """Straight to the next item, so that one press costs one page."""
        return redirect(self.url(self._take_next()))

    @register_lock()
    def _take_next(self) -> str:
        """The one that this editor has open, or else the first that is free."""
        places = list(self._places())
        held = {each.item for each in places if each.user_id == self.user.pk and not each.is_skipped}
        closed = {each.item for each in places if each.is_skipped == (each.user_id == self.user.pk)}
        free = [key for key in self._waiting if key not in closed]
        if key := min(free, key=lambda key: key not in held, default=""):
            self._place(key, is_skipped=False)
        return key

    @register_lock()
    def _hold(self, key: str) -> User | None:
        """Unless somebody else has it open, who is returned."""
        holder = self._places().filter(item=key, is_skipped=False).select_related("user").first()
        if holder and holder.user != self.user:
            return holder.user
        self._place(key, is_skipped=False)
        return None

    def _place(self, key: str, *, is_skipped: bool) -> None:
        now, places = timezone.now(), QueuePlace.objects.filter(queue=self.name)
        mine = places.filter(user=self.user)
        (places.filter(until__lte=now) | mine.filter(is_skipped=False) | mine.filter(item=key)).delete()
        until = now + (SKIPPED_FOR if is_skipped else HELD_FOR)
        QueuePlace.objects.create(queue=self.name, item=key, user=self.user, is_skipped=is_skipped, until=until)

    def _places(self) -> QuerySet[QueuePlace]:
        return QueuePlace.objects.filter(queue=self.name, until__gt=timezone.now())

    def _page(self, **context: Any) -> HttpResponse:
        left, total = len(self._waiting), self.total()
        progress = {"left": left, "total": total, "done": total and total - left}
        frame = {"queue": self, "start": self.url().partition("?")[0]}
        return TemplateResponse(self.request, self.template, frame | progress | context)
