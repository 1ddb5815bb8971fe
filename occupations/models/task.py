from collections.abc import Iterable, Mapping
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.slugs import SlugField, free_slug
from occupations.models.catalogue import Statement

REPEATED_TITLE = "There is already a task “{}”. Reword this one, or remove it."
MOST_TASKS = 40
TOO_MANY_TASKS = f"An occupation has at most {MOST_TASKS} current tasks, and this would make {{}}. Join or retire some."


def is_too_many(tasks: int, *, before: int) -> bool:
    """An occupation that is over the limit already can still be edited."""
    return tasks > max(MOST_TASKS, before)


def title_key(title: str) -> str:
    """Titles with the same key read as the same task."""
    return " ".join(title.casefold().split()).rstrip(".")


class TaskQuerySet(models.QuerySet["Task"]):
    def current(self) -> Self:
        return self.filter(retired=False)


@Declaration(public=True, frozen=False)
class Task(models.Model):
    """A piece of one occupation, in an editor's plain words. Retired, never deleted."""

    occupation = models.ForeignKey("Occupation", models.PROTECT, related_name="tasks")
    # Links and exports name a task by this, so it outlives changes of wording.
    slug = SlugField(editable=False)
    title = models.CharField(max_length=200, help_text="Short and plain: “Building and tuning the model”.")
    description = models.CharField(max_length=500, help_text="One sentence on what the work is.")
    order = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(999)], help_text="Lowest first. A new task left at 0 goes last."
    )
    retired = models.BooleanField(
        default=False, help_text="No longer part of the job. Its judgements and evidence stay on file."
    )
    statements = models.ManyToManyField(
        Statement, blank=True, related_name="tasks", verbose_name="O*NET statements covered"
    )

    objects = TaskQuerySet.as_manager()
    history = HistoricalRecords()

    class Meta:
        ordering = ["order", "pk"]
        constraints = [
            filled("title", "slug"),
            models.UniqueConstraint(fields=["occupation", "slug"], name="task_slug_is_unique_in_occupation"),
        ]

    def __str__(self) -> str:
        return f"{self.occupation}: {self.title}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        siblings = self.occupation.tasks
        if self._state.adding:
            self.order = self.order or (siblings.aggregate(last=models.Max("order"))["last"] or 0) + 1
        elif not siblings.filter(pk=self.pk).exists():
            # Published editions and judgements would silently come to be about another job.
            raise ValidationError("A task stays with its occupation. Retire it, and add one to the other occupation.")
        self.slug = self.slug or free_slug(self.title, is_taken=lambda slug: siblings.filter(slug=slug).exists())
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"{self.occupation.get_absolute_url()}#task-{self.slug}"

    @property
    def reference(self) -> str:
        """How files and the API name the task: `occupation-slug/task-slug`."""
        return f"{self.occupation.slug}/{self.slug}"


@Declaration(public=True, frozen=False)
class AwaitedStatement(models.Model):
    """A statement that a task covers and the catalogue lacks, so that the two can be loaded in either order."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="awaited")
    number = models.PositiveIntegerField("O*NET task ID")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["task", "number"], name="task_awaits_statement_once")]

    def __str__(self) -> str:
        return str(self.number)


def cover_statements(numbers: Mapping[Task, Iterable[int]]) -> None:
    """Has each task cover exactly those O*NET statements, whether or not the catalogue has brought them yet."""
    Task.statements.through.objects.filter(task__in=list(numbers)).delete()
    AwaitedStatement.objects.filter(task__in=list(numbers)).delete()
    add_statements(numbers)


def add_statements(numbers: Mapping[Task, Iterable[int]]) -> None:
    """The same, for tasks that cover none yet."""
    link = Task.statements.through
    wanted = [(task.pk, number) for task, each in numbers.items() for number in sorted(set(each))]
    known = set(Statement.objects.filter(pk__in={number for _, number in wanted}).values_list("pk", flat=True))
    link.objects.bulk_create(link(task_id=task, statement_id=number) for task, number in wanted if number in known)
    AwaitedStatement.objects.bulk_create(
        AwaitedStatement(task_id=task, number=number) for task, number in wanted if number not in known
    )


def link_awaited_statements() -> None:
    """Call after importing statements."""
    arrived = AwaitedStatement.objects.filter(number__in=Statement.objects.values("pk"))
    link = Task.statements.through
    if links := [link(task_id=each.task_id, statement_id=each.number) for each in arrived]:
        link.objects.bulk_create(links, ignore_conflicts=True)
        arrived.delete()
