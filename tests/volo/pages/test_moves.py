from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from evidence import acts
from evidence.models import Move
from occupations.models import Figure
from tests import factories as make
from tests import forms
from tests.occupations.releases import KITES, LAMPS, page_of, run
from tests.occupations.world import write_world
from tests.volo.pages.reader import read, words

ADD = "/admin/evidence/move/add/"
WORDS = {"cost": "A year of evening classes.", "to_try": "Shadow a baker for a morning."}


@pytest.fixture
def clerk():
    return make.task(of=make.occupation("Clerk")).occupation


@pytest.fixture
def baker():
    return make.occupation("Baker")


@pytest.fixture
def editor():
    return make.signed_in(make.user("Editor", first_name="Ada", last_name="Okoro"))


def moves_of(occupation, query=""):
    return [words(each) for each in read(occupation.get_absolute_url() + query).select(".moves > li")]


def compared(occupation):
    return [words(each) for each in read(occupation.get_absolute_url() + "details/").select(".compared > li")]


def add(editor, origin, to, **changes):
    return forms.Form(editor, ADD).fill(occupation=origin.pk, to=to.pk, **WORDS | changes).press()


def test_an_editors_move_shows_its_cost_its_trial_and_who_wrote_it(editor, clerk, baker):
    add(editor, clerk, baker, to_try="Ask a <b>baker</b>.")

    [shown] = moves_of(clerk)
    assert shown.startswith("Baker What it costs. A year of evening classes. Try this week. Ask a <b>baker</b>.")
    assert "by Ada Okoro" in shown
    assert "no editor has assessed it" in compared(clerk)[0]
    assert moves_of(baker) == []


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"cost": " "}, "This field is required"),
        ({"to_try": ""}, "This field is required"),
        ({"cost": "Little, and it is a safer job."}, "without “safer”"),
        ({"cost": "A year. Safe from robots."}, "without “Safe”"),
        ({"to_try": "Read why it is AI-proof."}, "without “AI-proof”"),
    ],
)
def test_no_move_lacks_its_cost_or_is_called_safe(editor, clerk, baker, changes, refusal):
    assert refusal in forms.words(add(editor, clerk, baker, **changes))
    with pytest.raises(ValidationError):
        acts.save_move(move=Move(occupation=clerk, to=baker, **WORDS | changes), by=make.author())
    assert moves_of(clerk) == []


def test_a_safety_certificate_can_be_a_cost(editor, clerk, baker):
    add(editor, clerk, baker, cost="A food safety course and Gas Safe registration.")
    assert "Gas Safe" in moves_of(clerk)[0]


def test_a_move_leads_elsewhere_and_is_written_once(editor, clerk, baker):
    add(editor, clerk, baker)

    assert "Choose two different ones" in forms.words(add(editor, clerk, clerk))
    assert "already a move between these two" in forms.words(add(editor, clerk, baker, cost="Less."))
    with pytest.raises(IntegrityError), transaction.atomic():
        Move.objects.update(cost="")
    move = Move.objects.get()
    move.to = make.occupation()
    with pytest.raises(ValidationError, match="stays between"):
        acts.save_move(move=move, by=make.author())


def test_only_an_editor_adds_a_move_and_nobody_deletes_one(editor, clerk, baker):
    add(editor, clerk, baker)

    assert make.signed_in(make.user("Contributor")).get(ADD).status_code == 403
    assert make.signed_in(make.user()).get(f"/admin/evidence/move/{Move.objects.get().pk}/delete/").status_code == 403


def test_an_earlier_day_keeps_a_move_as_it_was_worded(time_machine, clerk, baker):
    start = timezone.now()
    time_machine.move_to(start + timedelta(days=1))
    acts.save_move(move=Move(occupation=clerk, to=baker, **WORDS), by=make.author())
    for days, changes in ((2, {"cost": "Two years."}), (3, {"withdrawn": "on"})):
        time_machine.move_to(start + timedelta(days=days))
        editor = make.signed_in(make.user("Editor", first_name=f"Day{days}"))
        forms.Form(editor, f"/admin/evidence/move/{Move.objects.get().pk}/change/").fill(**changes).press()

    before, [first], [second] = (moves_of(clerk, f"?as_of={start.date() + timedelta(days=n)}") for n in range(3))

    assert before == moves_of(clerk) == []
    assert "A year of evening classes." in first
    assert "by Test model (model)" in first
    assert "Two years." in second
    assert "by Day2" in second
    assert Move.objects.get().author.name == "Day2"


def test_related_jobs_stand_side_by_side_with_their_cost_and_judgements(tmp_path):
    run("import_catalogue", write_world(tmp_path))
    make.judgement(make.task("Trimming wicks", of=page_of(LAMPS)), "human-led")

    [cost], [shown] = moves_of(page_of(KITES)), compared(page_of(KITES))

    assert cost.startswith("Lamplighters It usually needs no formal qualification.")
    assert "Education neededBachelor’s degreeNo formal educational credential" in shown
    assert "BLS’s ten-year forecast of US jobs\N{MINUS SIGN}4.5%0%" in shown
    assert "Work that they share Clean work areas." in shown
    assert "Trimming wicks Still human-led ≈ Platform inference" in shown


def test_a_move_that_needs_more_study_says_so(tmp_path):
    related = [["O*NET-SOC Code", "Related O*NET-SOC Code", "Index"], [LAMPS, KITES, 1]]
    run("import_catalogue", write_world(tmp_path, tables={"Related Occupations": related}))
    assert moves_of(page_of(LAMPS)) == []
    Figure.objects.filter(value__lt=0).update(value=1)
    Figure.objects.filter(measure__column="A_MEDIAN").delete()

    assert "More study: it usually needs a bachelor’s degree. Then apprenticeship." in moves_of(page_of(LAMPS))[0]


@pytest.mark.parametrize(
    ("zones", "shown"), [({}, 1), ({"Job Zones": [["O*NET-SOC Code", "Job Zone"], [KITES, 2]]}, 0)]
)
def test_a_related_job_is_no_move_until_its_cost_is_known(tmp_path, zones, shown):
    run("import_catalogue", write_world(tmp_path, {"bls/occupation.csv": None}, zones))

    assert ["School." in each for each in moves_of(page_of(KITES))] == [True] * shown
